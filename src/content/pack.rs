//! Content packs, and the library that they add up to.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::derived::{Derived, Subclass};
use super::language::{CounterDef, RuleFile};
use super::{
    AncestryDef, AncestryId, BackgroundDef, BackgroundId, ClassDef, ClassId, ConditionDef, ConditionId,
    CounterId, CreatureDef, CreatureId, Fault, FeatureDef, FileError, HeroDef, ItemDef, ItemId, PowerDef,
    PowerId, Source, Tag, Trait, pack_check,
};

/// The most packs that one file or one command names.
const MOST_PACKS: usize = 50;

/// A file of definitions. A definition whose id is already known replaces the earlier one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pack {
    /// The version of this format.
    pub version: u32,
    /// The book that the pack is from, which a ruleset may allow or not. Empty means the DM's own.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub backgrounds: Vec<BackgroundDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<ConditionDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub powers: Vec<PowerDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<ItemDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub creatures: Vec<CreatureDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<ClassDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ancestries: Vec<AncestryDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heroes: Vec<HeroDef>,
    /// The features that a player picks, such as fighting styles and feats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<FeatureDef>,
    /// The named sets of effects and clauses that `Named("id")`, or a word such as `PackTactics`, stands for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<Trait>,
    /// The counters that the clauses of traits, conditions and items use.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<CounterDef>,
    /// The definitions that start from others, which are made in order after the rest.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub derived: Vec<Derived>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub subclasses: Vec<Subclass>,
}

impl Pack {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// Whether the pack replaces anything built in that a hero could pick.
    fn replaces_options(&self, content: &Content) -> bool {
        self.classes.iter().any(|it| content.classes.is_built_in(&it.id))
            || self.ancestries.iter().any(|it| content.ancestries.is_built_in(&it.id))
            || self.backgrounds.iter().any(|it| content.backgrounds.is_built_in(&it.id))
            || self.features.iter().any(|it| content.features.is_built_in(&it.id))
            || self.items.iter().any(|it| content.items.is_built_in(&it.id))
    }

    /// Returns the ids of everything in the pack that a hero could pick.
    fn options(&self) -> impl Iterator<Item = &str> {
        (self.classes.iter().map(|it| it.id.as_ref()))
            .chain(self.ancestries.iter().map(|it| it.id.as_ref()))
            .chain(self.backgrounds.iter().map(|it| it.id.as_ref()))
            .chain(self.powers.iter().map(|it| it.id.as_ref()))
            .chain(self.items.iter().map(|it| it.id.as_ref()))
            .chain(self.features.iter().map(|it| it.id.as_ref()))
    }
}

impl Default for Pack {
    fn default() -> Pack {
        Pack {
            version: Pack::VERSION,
            source: String::new(),
            backgrounds: vec![],
            conditions: vec![],
            powers: vec![],
            items: vec![],
            creatures: vec![],
            classes: vec![],
            ancestries: vec![],
            heroes: vec![],
            features: vec![],
            definitions: vec![],
            counters: vec![],
            derived: vec![],
            subclasses: vec![],
        }
    }
}

/// Every definition that a game can use, by id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Content {
    pub conditions: Catalog<ConditionId, ConditionDef>,
    pub powers: Catalog<PowerId, PowerDef>,
    pub items: Catalog<ItemId, ItemDef>,
    /// The stat blocks, including the ready-made heroes at their default level.
    pub creatures: Catalog<CreatureId, CreatureDef>,
    #[serde(default)]
    pub classes: Catalog<ClassId, ClassDef>,
    #[serde(default)]
    pub ancestries: Catalog<AncestryId, AncestryDef>,
    #[serde(default)]
    pub heroes: Catalog<CreatureId, HeroDef>,
    #[serde(default)]
    pub backgrounds: Catalog<BackgroundId, BackgroundDef>,
    /// The source book of each character option that has one, by the option's id.
    #[serde(default)]
    pub sources: BTreeMap<String, String>,
    #[serde(default)]
    pub definitions: Catalog<Tag, Trait>,
    #[serde(default)]
    pub counters: Catalog<CounterId, CounterDef>,
    #[serde(default)]
    pub features: Catalog<Tag, FeatureDef>,
}

fn find<'c, K: Ord + Clone + AsRef<str>, V>(
    what: &str,
    all: &'c Catalog<K, V>,
    id: &K,
) -> Result<&'c Arc<V>, Fault> {
    all.get(id).ok_or_else(|| Fault::unknown(what, id.as_ref(), all.keys()))
}

/// Adds a pack's list of definitions to the library, refusing unnamed and duplicate ones.
fn add_definitions<K: Ord + Clone + AsRef<str>, V: Clone>(
    all: &mut Catalog<K, V>,
    (field, list): (&str, &[V]),
    label: impl Fn(&V) -> (&K, &String),
) -> Result<(), Fault> {
    let mut own = BTreeMap::new();
    Fault::check_items(field, list, |def| {
        let (id, name) = label(def);
        pack_check::check_named(id.as_ref(), name)?;
        match own.insert(id.clone(), def.clone().into()) {
            Some(_) => Err(Fault::at_field("id", format!("\"{}\" is defined twice", id.as_ref()))),
            None => Ok(()),
        }
    })?;
    own.into_iter().for_each(|(id, def)| all.insert(id, def));
    Ok(())
}

impl Content {
    /// Returns this content with a pack added, after checking that everything the pack refers to exists.
    pub fn with(mut self: Arc<Self>, pack: &Pack) -> Result<Arc<Content>, Fault> {
        if *pack == Pack::default() {
            return Ok(self);
        }
        Fault::check_version(pack.version, Pack::VERSION)?;
        let all = Arc::make_mut(&mut self);
        all.add(pack)?;
        let mut derived = Vec::new();
        Fault::check_items("derived", &pack.derived, |it| {
            let whole = Pack { source: pack.source.clone(), ..it.in_full(all)? };
            all.add(&whole).map(|()| derived.push(whole))
        })?;
        Fault::check_items("subclasses", &pack.subclasses, |it| {
            let whole =
                Pack { source: pack.source.clone(), classes: vec![it.in_full(all)?], ..Pack::default() };
            all.add(&whole).map(|()| derived.push(whole))
        })?;
        // A new class or weapon changes the heroes who have it.
        let changes_heroes = [pack].into_iter().chain(&derived).any(|it| it.replaces_options(all));
        let heroes = all.heroes.keys().filter(|id| changes_heroes || all.heroes.own().contains_key(id));
        for hero in heroes.map(|id| all.heroes[id].clone()).collect::<Vec<_>>() {
            let def = hero.at_usual_level(all)?;
            all.creatures.insert(hero.id.clone(), def.into());
        }
        self.check_pack(pack)?;
        for (place, whole) in derived.iter().enumerate() {
            let (field, place) = match place.checked_sub(pack.derived.len()) {
                Some(place) => ("subclasses", place),
                None => ("derived", place),
            };
            self.check_pack(whole).map_err(|it| Fault::new(it.cause).in_item(field, place))?;
        }
        Ok(self)
    }

    /// Adds a pack's own definitions, without checking what they refer to.
    fn add(&mut self, pack: &Pack) -> Result<(), Fault> {
        add_definitions(&mut self.conditions, ("conditions", &pack.conditions), |it| (&it.id, &it.name))?;
        add_definitions(&mut self.powers, ("powers", &pack.powers), |it| (&it.id, &it.name))?;
        add_definitions(&mut self.items, ("items", &pack.items), |it| (&it.id, &it.name))?;
        add_definitions(&mut self.creatures, ("creatures", &pack.creatures), |it| (&it.id, &it.name))?;
        add_definitions(&mut self.classes, ("classes", &pack.classes), |it| (&it.id, &it.name))?;
        add_definitions(&mut self.ancestries, ("ancestries", &pack.ancestries), |it| (&it.id, &it.name))?;
        add_definitions(&mut self.backgrounds, ("backgrounds", &pack.backgrounds), |it| (&it.id, &it.name))?;
        add_definitions(&mut self.features, ("features", &pack.features), |it| (&it.id, &it.name))?;
        pack.definitions.iter().for_each(|it| self.definitions.insert(it.id(), it.clone().into()));
        pack.counters.iter().for_each(|it| self.counters.insert(it.id.clone(), it.clone().into()));
        pack.conditions.iter().filter(|it| !it.clauses.is_empty()).for_each(|it| self.add_with_worth(it));
        let options = pack.options().filter(|_| !pack.source.trim().is_empty());
        self.sources.extend(options.map(|id| (id.into(), pack.source.trim().into())));
        pack.creatures.iter().for_each(|def| self.heroes.remove(&def.id));
        add_definitions(&mut self.heroes, ("heroes", &pack.heroes), |it| (&it.id, &it.name))
    }

    /// Adds a condition, with an estimate of its worth if it states none.
    fn add_with_worth(&mut self, def: &ConditionDef) {
        let worth = if def.worth == 0 { def.estimated_worth(self) } else { def.worth };
        self.conditions.insert(def.id.clone(), ConditionDef { worth, ..def.clone() }.into());
    }

    /// Returns this content with a rule file's conditions added.
    pub fn with_rule(mut self: Arc<Self>, rule: &RuleFile) -> Arc<Content> {
        for def in &rule.conditions {
            let is_there = |own: &Arc<ConditionDef>| {
                ConditionDef { worth: def.worth, ..ConditionDef::clone(own) } == *def
            };
            if !self.conditions.get(&def.id).is_some_and(is_there) {
                Arc::make_mut(&mut self).add_with_worth(def);
            }
        }
        self
    }

    /// Returns this content with the `content` pack of a level, a scenario or a campaign added.
    pub fn with_own(self: Arc<Self>, pack: &Pack) -> Result<Arc<Content>, Fault> {
        self.with(pack).map_err(|fault| fault.in_field("content"))
    }

    /// Returns this content with pack files added in order. The paths are relative to `folder`.
    pub fn with_files(
        self: Arc<Self>,
        paths: &[impl AsRef<Path>],
        folder: &Path,
    ) -> Result<Arc<Content>, FileError> {
        if let Some(path) = paths.get(MOST_PACKS) {
            return Err(FileError::new(path.as_ref(), format!("a game takes at most {MOST_PACKS} packs")));
        }
        paths.iter().try_fold(self, |content, path| content.with_source(&Source::read(&folder.join(path))?))
    }

    /// Returns this content with the pack in a file added.
    pub fn with_source(self: Arc<Self>, file: &Source) -> Result<Arc<Content>, FileError> {
        self.with(&file.parse()?).map_err(|fault| file.blame(fault))
    }

    /// Returns this content plus the definitions that only `older` has.
    pub fn over(&self, older: &Content) -> Content {
        let mut all = older.clone();
        all.conditions.add_all(&self.conditions);
        all.powers.add_all(&self.powers);
        all.items.add_all(&self.items);
        all.creatures.add_all(&self.creatures);
        all.classes.add_all(&self.classes);
        all.ancestries.add_all(&self.ancestries);
        all.heroes.add_all(&self.heroes);
        all.backgrounds.add_all(&self.backgrounds);
        all.sources.append(&mut self.sources.clone());
        all.definitions.add_all(&self.definitions);
        all.counters.add_all(&self.counters);
        all.features.add_all(&self.features);
        all
    }

    /// Returns a pack of the definitions that `older` lacks or defines differently.
    pub fn beyond(&self, older: &Content) -> Pack {
        fn news<K: Ord + Clone + AsRef<str>, V: Clone + PartialEq>(
            own: &Catalog<K, V>,
            older: &Catalog<K, V>,
        ) -> Vec<V> {
            own.own().iter().filter(|(id, def)| older.get(id) != Some(def)).map(|it| V::clone(it.1)).collect()
        }
        let mut creatures = news(&self.creatures, &older.creatures);
        creatures.retain(|def| !self.heroes.contains_key(&def.id));
        Pack {
            backgrounds: news(&self.backgrounds, &older.backgrounds),
            conditions: news(&self.conditions, &older.conditions),
            powers: news(&self.powers, &older.powers),
            items: news(&self.items, &older.items),
            creatures,
            classes: news(&self.classes, &older.classes),
            ancestries: news(&self.ancestries, &older.ancestries),
            heroes: news(&self.heroes, &older.heroes),
            definitions: news(&self.definitions, &older.definitions),
            counters: news(&self.counters, &older.counters),
            features: news(&self.features, &older.features),
            ..Pack::default()
        }
    }

    /// Returns a creature's stat block. A ready-made hero's is built at `level`, if one is given.
    pub fn sheet(&self, id: &CreatureId, level: Option<u8>) -> Result<Arc<CreatureDef>, Fault> {
        match self.heroes.get(id).zip(level) {
            Some((hero, level)) => hero.at_level(level, self).map(Arc::new),
            None => self.find_creature(id).cloned(),
        }
    }

    /// Returns the condition with this id, or a fault that suggests the nearest id.
    pub fn find_condition(&self, id: &ConditionId) -> Result<&Arc<ConditionDef>, Fault> {
        find("condition", &self.conditions, id)
    }

    /// Returns the power with this id, or a fault that suggests the nearest id.
    pub fn find_power(&self, id: &PowerId) -> Result<&Arc<PowerDef>, Fault> {
        find("spell or feature", &self.powers, id)
    }

    /// Returns the item with this id, or a fault that suggests the nearest id.
    pub fn find_item(&self, id: &ItemId) -> Result<&Arc<ItemDef>, Fault> {
        find("item", &self.items, id)
    }

    /// Returns the creature with this id, or a fault that suggests the nearest id.
    pub fn find_creature(&self, id: &CreatureId) -> Result<&Arc<CreatureDef>, Fault> {
        find("creature", &self.creatures, id)
    }

    pub(super) fn find_class(&self, id: &ClassId) -> Result<&Arc<ClassDef>, Fault> {
        find("class", &self.classes, id)
    }

    pub(super) fn find_feature(&self, id: &Tag) -> Result<&Arc<FeatureDef>, Fault> {
        find("feature", &self.features, id)
    }

    pub(super) fn find_background(&self, id: &BackgroundId) -> Result<&Arc<BackgroundDef>, Fault> {
        find("background", &self.backgrounds, id)
    }

    pub(super) fn find_ancestry(&self, id: &AncestryId) -> Result<&Arc<AncestryDef>, Fault> {
        find("ancestry", &self.ancestries, id)
    }

    /// Whether `condition` is `other`, or includes it directly or indirectly.
    pub fn implies(&self, condition: &ConditionId, other: &ConditionId) -> bool {
        let includes =
            |id: &ConditionId| self.conditions.get(id).into_iter().flat_map(|def| def.includes.clone());
        pathfinding::prelude::dfs_reach(condition.clone(), includes).any(|id| id == *other)
    }
}
