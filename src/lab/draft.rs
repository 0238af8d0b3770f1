//! A rule, a monster, a spell, a feature or an item that is being made in the Lab's forms.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::open::LoadedScenario;
use crate::content::language::{RuleFile, RuleTopic, english};
use crate::content::schema::Schema;
use crate::content::words::capitalised;
use crate::content::{Content, CreatureId, Effect, Pack, Placed, Side, Trait, to_ron};
use crate::engine::ruleset::Rule;
use crate::engine::text::stat_blocks::{attack_in_words, item_in_words, price_in_words};
use crate::grid::Square;
use crate::rules::files;

/// What a draft makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DraftKind {
    #[default]
    Rule,
    Monster,
    Spell,
    Feature,
    Item,
}

impl DraftKind {
    pub const ALL: [DraftKind; 5] = [Self::Rule, Self::Monster, Self::Spell, Self::Feature, Self::Item];

    /// Returns the name of the definition's type in the schema.
    pub fn schema(self) -> &'static str {
        ["Rule", "CreatureDef", "PowerDef", "Trait", "ItemDef"][self as usize]
    }

    /// Returns the JSON pointer to the definition in a draft's value.
    pub fn pointer(self) -> &'static str {
        ["", "/creatures/0", "/powers/0", "/definitions/0", "/items/0"][self as usize]
    }

    /// Returns the other lists of its pack that the definition may need, each with the name of its type.
    pub fn other_lists(self) -> &'static [(&'static str, &'static str)] {
        let all = &[("conditions", "ConditionDef"), ("counters", "CounterDef"), ("powers", "PowerDef")];
        match self {
            DraftKind::Rule => &[],
            DraftKind::Spell => &all[..2],
            _ => all,
        }
    }

    /// Returns the name and the value of each definition that a draft can start from.
    pub fn models(self, content: &Content) -> Vec<(String, Value)> {
        fn named(name: &str, def: &impl Serialize) -> (String, Value) {
            (name.into(), json!(def))
        }
        let is_monster = |id: &CreatureId| !content.heroes.contains_key(id);
        match self {
            DraftKind::Rule => {
                crate::content::embedded::rule_files().iter().map(|it| named(&it.name, it)).collect()
            }
            DraftKind::Monster => content
                .creatures
                .values()
                .filter(|it| is_monster(&it.id))
                .map(|it| named(&it.name, it))
                .collect(),
            DraftKind::Spell => content
                .powers
                .values()
                .filter(|it| it.spell.is_some())
                .map(|it| named(&it.name, it))
                .collect(),
            DraftKind::Feature => content.definitions.values().map(|it| named(&it.name, it)).collect(),
            DraftKind::Item => content.items.values().map(|it| named(&it.name, it)).collect(),
        }
    }
}

/// What a sound draft has made.
#[derive(Clone)]
pub enum Drafted {
    Rule(&'static Rule),
    /// A pack, and a fight in which its definition is tried.
    Pack(Box<Pack>, Box<LoadedScenario>),
}

impl Drafted {
    /// Returns a line about each thing in a pack, with its numbers and effects but not its clauses.
    pub fn figures(&self) -> Vec<String> {
        let Drafted::Pack(pack, _) = self else { return Vec::new() };
        let listed = |schema: &str, all: Value| {
            let words = english::phrase(&Schema::List(Schema::named(schema).into()), &all, "the target");
            all.get(0).map(|_| capitalised(&words))
        };
        let line = |name: &str, parts: Vec<String>| format!("{name}. {}", parts.join(". ")).trim().into();
        let creatures = pack.creatures.iter().map(|def| {
            let attacks = def.attacks.iter().map(|it| {
                format!("{}: {}", capitalised(&it.name), attack_in_words(it).trim_end_matches('.'))
            });
            line(
                &def.name,
                [format!("AC {}, {} hit points", def.ac, def.hp)].into_iter().chain(attacks).collect(),
            )
        });
        let powers = pack.powers.iter().map(|def| {
            line(
                &def.name,
                [price_in_words(def)].into_iter().chain(listed("Outcome", json!(def.outcomes))).collect(),
            )
        });
        let items = pack.items.iter().map(|def| {
            line(
                &def.name,
                item_in_words(def).into_iter().chain(listed("Effect", json!(def.effects))).collect(),
            )
        });
        let features = pack
            .definitions
            .iter()
            .map(|def| line(&def.name, listed("Effect", json!(def.effects)).into_iter().collect()));
        creatures.chain(items).chain(features).chain(powers).collect()
    }

    /// Returns the text of its file.
    pub fn to_file(&self) -> Result<String, ron::Error> {
        match self {
            Drafted::Rule(rule) => to_ron("Rule", &rule.file),
            Drafted::Pack(pack, _) => to_ron("Pack", pack),
        }
    }
}

/// A rule file or a small pack, as a value that need not be sound yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub kind: DraftKind,
    pub value: Value,
    /// Whether the id stays as it is when the name changes, since other files may use it.
    pub keeps_id: bool,
}

impl Draft {
    /// Creates a draft with little in it.
    pub fn blank(kind: DraftKind) -> Draft {
        let definition = match kind {
            DraftKind::Rule => json!({"name": "My rule", "clauses": [{"when": "Attacking", "then": []}]}),
            DraftKind::Monster => json!({
                "name": "My monster", "hp": 30, "ac": 12, "abilities": crate::content::Abilities::default(),
                "attacks": [{"name": "claws", "to_hit": 4, "damage": "2d6", "kind": "Slashing"}],
            }),
            DraftKind::Spell => json!({
                "name": "My spell", "spell": 1, "range": 60, "aim": {"Creatures": 1}, "resolve": "Attack",
                "outcomes": [{"Damage": ["3d6", "Fire"]}],
            }),
            DraftKind::Feature => json!({"name": "My feature", "clauses": [{"when": "Hitting", "then": []}]}),
            DraftKind::Item => json!({"name": "My item"}),
        };
        Draft::of(kind, definition)
    }

    /// Creates a draft of a new definition that starts as a copy of another.
    pub fn copy_of(kind: DraftKind, mut definition: Value) -> Draft {
        definition["name"] =
            format!("My {}", definition["name"].as_str().unwrap_or_default().to_lowercase()).into();
        match kind {
            DraftKind::Rule => definition["topic"] = json!(RuleTopic::Yours),
            DraftKind::Feature => definition["word"] = Value::Null,
            _ => {}
        }
        Draft::of(kind, definition)
    }

    /// Creates a draft that edits a player's own rule.
    pub fn editing(rule: &RuleFile) -> Draft {
        Draft { kind: DraftKind::Rule, value: json!(rule), keeps_id: true }
    }

    fn of(kind: DraftKind, definition: Value) -> Draft {
        let value = match kind.pointer().split('/').nth(1) {
            Some(list) => json!({list: [definition]}),
            None => definition,
        };
        let mut draft = Draft { kind, value, keeps_id: false };
        draft.complete();
        draft
    }

    /// Returns the definition's name.
    pub fn name(&self) -> &str {
        self.value.pointer(self.kind.pointer()).and_then(|it| it["name"].as_str()).unwrap_or_default()
    }

    /// Gives each word that has no counter yet the draft's first. With none, adds one of a use for each fight.
    fn supply_counter(&mut self) {
        fn fill(value: &mut Value, id: &str) -> bool {
            let word = ["Counter", "Set", "Add"].into_iter().find(|word| value[word][0] == "");
            match (word, value) {
                (Some(word), value) => {
                    value[word][0] = id.into();
                    true
                }
                (_, Value::Array(each)) => each.iter_mut().any(|it| fill(it, id)),
                (_, Value::Object(fields)) => fields.values_mut().any(|it| fill(it, id)),
                _ => false,
            }
        }
        let first = self.value["counters"][0]["id"].as_str().map(String::from);
        // The counters of packs share one set of ids, so each takes its definition's.
        let id = self
            .value
            .pointer(self.kind.pointer())
            .and_then(|it| it["id"].as_str())
            .filter(|_| self.kind != DraftKind::Rule);
        let own = id.map_or("uses".into(), |it| format!("uses-of-{it}"));
        if fill(&mut self.value, first.as_ref().unwrap_or(&own)) && first.is_none() {
            let mut counter = json!({"id": own, "start": 1, "refills": ["FightEnds"]});
            if self.kind == DraftKind::Rule {
                (counter["name"], counter["shown_if"]) = (self.name().into(), json!(["Hero"]));
            }
            self.value["counters"] = json!([counter]);
        }
    }

    /// Fills in what follows from the rest: the id from the name, a counter where one is needed, and an offer for
    /// each action.
    pub fn complete(&mut self) {
        self.supply_counter();
        let words =
            self.name().split(|it: char| !it.is_alphanumeric() && it != '\'').filter(|it| !it.is_empty());
        let id = words.collect::<Vec<_>>().join("-").replace('\'', "").to_lowercase();
        let Some(Value::Object(fields)) = self.value.pointer_mut(self.kind.pointer()) else { return };
        if !self.keeps_id {
            fields.insert("id".into(), id.into());
        }
        let offer = json!({"name": fields.get("name"), "costs": ["Action"]});
        let clauses = fields.get_mut("clauses").and_then(Value::as_array_mut).into_iter().flatten();
        clauses
            .filter(|it| it["when"] == "Action" && it["offer"].is_null())
            .for_each(|it| it["offer"] = offer.clone());
    }

    /// Checks the draft, and returns what it makes or else the first thing that is wrong with it.
    pub fn made(&self, content: &Arc<Content>) -> Result<Drafted, String> {
        if self.kind == DraftKind::Rule {
            let file: RuleFile = serde_json::from_value(self.value.clone()).map_err(|it| it.to_string())?;
            return files::own(&file).map(Drafted::Rule).map_err(|it| it.cause);
        }
        let pack: Pack = serde_json::from_value(self.value.clone()).map_err(|it| it.to_string())?;
        let scene = self.scene(&pack, &*content.clone().with(&pack).map_err(|it| it.cause)?, content)?;
        Ok(Drafted::Pack(pack.into(), scene.into()))
    }

    /// Returns a small fight in which a hero has the pack's definition or, if it is a monster, meets it.
    fn scene(
        &self,
        pack: &Pack,
        with_pack: &Content,
        content: &Arc<Content>,
    ) -> Result<LoadedScenario, String> {
        let mut scene = LoadedScenario::blank(content.clone());
        let [hero, foe] = &mut scene.scenario.creatures[..] else { return Ok(scene) };
        let sheet = hero.sheet(with_pack).map_err(|it| it.cause)?;
        match (
            self.kind,
            pack.creatures.first(),
            pack.powers.first(),
            pack.definitions.first(),
            pack.items.first(),
        ) {
            (DraftKind::Monster, Some(def), ..) => {
                (foe.id, foe.base) = (def.name.clone(), Some(def.id.clone()))
            }
            (DraftKind::Spell, _, Some(def), ..) => {
                let level = usize::from(def.spell.unwrap_or(0).min(9));
                let slots = (1..=level).map(|it| if it == level { 3 } else { 0 }).collect();
                (hero.id, hero.base) = ("Wizard".into(), Some(CreatureId::of("wizard")));
                (hero.powers, hero.slots) = (Some(vec![def.id.clone()]), Some(slots));
            }
            (DraftKind::Feature, .., Some(def), _) => {
                let feature = Trait::new(def.name.as_str(), def.text.as_str(), vec![Effect::Named(def.id())]);
                hero.traits = Some(sheet.traits.iter().cloned().chain([feature]).collect());
            }
            (DraftKind::Item, .., Some(def)) => {
                hero.gear = Some([def.id.clone()].into_iter().chain(sheet.gear.clone()).collect())
            }
            _ => {}
        }
        let base = Some(CreatureId::of("cleric"));
        scene.scenario.creatures.push(Placed {
            id: "Odda".into(),
            side: Side::Party,
            at: Square::new(4, 6),
            base,
            ..Placed::default()
        });
        (scene.scenario.content, scene.source.path) = (pack.clone(), self.name().into());
        Ok(scene)
    }
}
