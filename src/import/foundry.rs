//! Imports a character of Foundry VTT's dnd5e system as a hero, whose figures the game works out.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{Imported, Made};
use crate::content::{
    Ability, Advance, AncestryId, Chosen, ClassId, Content, CreatureDef, Effect, Fault, HIGHEST_LEVEL,
    HeroDef, HeroFile, ItemId, LANGUAGES, Limits, PowerId, Skill, Tag, Trait, same_name,
};
use crate::import::numbers::AnyNumber;

/// The most items, features and spells of a character.
const MOST_ITEMS: usize = 2000;
/// The most copies of one item that a hero is given.
const MOST_COPIES: u64 = 10;
const SKILLS: [(&str, Skill); 18] = [
    ("acr", Skill::Acrobatics),
    ("ani", Skill::AnimalHandling),
    ("arc", Skill::Arcana),
    ("ath", Skill::Athletics),
    ("dec", Skill::Deception),
    ("his", Skill::History),
    ("ins", Skill::Insight),
    ("itm", Skill::Intimidation),
    ("inv", Skill::Investigation),
    ("med", Skill::Medicine),
    ("nat", Skill::Nature),
    ("prc", Skill::Perception),
    ("prf", Skill::Performance),
    ("per", Skill::Persuasion),
    ("rel", Skill::Religion),
    ("slt", Skill::SleightOfHand),
    ("ste", Skill::Stealth),
    ("sur", Skill::Survival),
];

#[derive(Deserialize)]
pub struct Actor {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    system: Value,
    items: Vec<Item>,
    #[serde(default)]
    effects: Vec<Value>,
}

/// A class, an ancestry, a feature, a spell or a piece of gear.
#[derive(Deserialize)]
struct Item {
    #[serde(default, rename = "_id")]
    id: String,
    name: String,
    #[serde(rename = "type")]
    kind: String,
    system: Value,
}

impl Item {
    /// Returns the ids that the item might have here, the likeliest first.
    fn ids<I: From<String>>(&self) -> impl Iterator<Item = I> {
        let name = self.name.to_lowercase().replace(['\'', '’'], "");
        let last_part = name.rsplit([':', '-']).next().unwrap_or_default().to_string();
        let bare = name.split(['(', '/']).next().unwrap_or_default().to_string();
        let own = self.system["identifier"].as_str().unwrap_or_default().to_string();
        let all = [
            name.replace('/', " "),
            bare.replace(" armor", ""),
            bare.replace("armor", "armour"),
            bare,
            own,
            last_part,
        ];
        all.into_iter().map(|it| I::from(it.trim().to_string()))
    }

    fn is_prepared(&self) -> bool {
        self.system["preparation"]["prepared"] == true || self.system["prepared"] == 1
    }

    /// Whether a spell is had without being prepared.
    fn is_always_known(&self) -> bool {
        let mode = self.system["preparation"]["mode"].as_str().or(self.system["method"].as_str());
        self.system["level"] == 0
            || self.system["prepared"] == 2
            || mode.is_some_and(|it| !["prepared", "spell"].contains(&it))
    }
}

struct Conversion<'c> {
    actor: &'c Actor,
    content: &'c Content,
    hero: HeroDef,
    report: Vec<String>,
}

impl<'c> Conversion<'c> {
    fn items(&self, kinds: &'static [&str]) -> impl Iterator<Item = &'c Item> + use<'c> {
        self.actor.items.iter().filter(move |it| kinds.contains(&it.kind.as_str()))
    }

    fn list(&mut self, heading: &str, names: Vec<&str>) {
        self.report.extend((!names.is_empty()).then(|| format!("{heading}: {}", names.join(", "))));
    }

    /// Returns the class of each of the hero's levels. The file does not say in what order they were taken.
    fn classes(&mut self) -> Result<Vec<ClassId>, String> {
        let (mut classes, mut levels): (Vec<&Item>, _) = (self.items(&["class"]).collect(), Vec::new());
        classes.sort_by_key(|it| self.actor.system["details"]["originalClass"] != it.id.as_str());
        for class in classes {
            let id = class.ids::<ClassId>().find(|it| self.content.classes.contains_key(it));
            let id =
                id.ok_or_else(|| format!("the game has no class \"{}\"; a pack can add it", class.name))?;
            levels.extend(std::iter::repeat_n(
                id,
                class.system["levels"].count().unwrap_or(1).min(99) as usize,
            ));
        }
        if !(1..=HIGHEST_LEVEL.into()).contains(&levels.len()) {
            return Err(format!(
                "a hero has 1 to {HIGHEST_LEVEL} class levels, and this one has {}",
                levels.len()
            ));
        }
        let ours: Vec<String> = levels
            .iter()
            .filter_map(|it| self.content.classes.get(it))
            .map(|it| it.subclass.to_lowercase())
            .collect();
        let is_other = |it: &&Item| {
            !ours
                .iter()
                .any(|own| !own.is_empty() && it.name.to_lowercase().contains(own.trim_end_matches("er")))
        };
        self.list(
            "Played with the game's own subclass in place of",
            self.items(&["subclass"]).filter(is_other).map(|it| it.name.as_str()).collect(),
        );
        Ok(levels)
    }

    fn ancestry(&mut self) -> AncestryId {
        let own = self
            .items(&["race"])
            .next()
            .map(|it| it.name.as_str())
            .or(self.actor.system["details"]["race"].as_str())
            .unwrap_or("no ancestry");
        let is_named = |it: &&Arc<crate::content::AncestryDef>| {
            same_name(&it.name, own) || same_name(it.id.as_ref(), own)
        };
        if let Some(same) = self.content.ancestries.values().find(is_named) {
            return same.id.clone();
        }
        let nearest = own
            .split([' ', '(', ')', ','])
            .filter_map(|it| self.content.ancestries.get(&it.to_string().into()))
            .next();
        let (id, name) = nearest.map_or((AncestryId::of("human"), "Human"), |it| (it.id.clone(), &it.name));
        self.report.push(format!("{own} is played as {name}, with the file's own scores and skills"));
        id
    }

    fn feature(&self, item: &Item) -> Option<Tag> {
        let of_ancestry = item.ids::<String>().map(|it| Tag::from(format!("{it} {}", self.hero.ancestry)));
        let is_named = |it: &&Arc<crate::content::FeatureDef>| same_name(&it.name, &item.name);
        let by_id = item.ids::<Tag>().chain(of_ancestry).find(|it| self.content.features.contains_key(it));
        by_id.or_else(|| self.content.features.values().find(is_named).map(|it| it.id.clone()))
    }

    /// Returns the spells that the hero has learnt, and notes those that it has prepared.
    fn spells(&mut self, classes: &[ClassId]) -> Vec<PowerId> {
        let (mut learnt, mut prepared, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        let prepares =
            |id: &ClassId| self.content.classes.get(id).is_some_and(|it| it.choices.prepares.is_some());
        let from_a_list = classes.iter().all(|it| {
            prepares(it) && self.content.classes.get(it).is_some_and(|it| it.choices.learns.0 == 0)
        });
        for item in self.items(&["spell"]) {
            match item
                .ids::<PowerId>()
                .find(|it| self.content.powers.get(it).is_some_and(|it| it.spell.is_some()))
            {
                None => missing.push(item.name.as_str()),
                Some(id) => {
                    prepared.extend((item.is_prepared() && !item.is_always_known()).then(|| id.clone()));
                    learnt.extend((item.is_always_known() || !from_a_list).then_some(id));
                }
            }
        }
        self.hero.prepared = classes.iter().any(prepares).then_some(prepared);
        self.list("Spells that the game does not have", missing);
        learnt
    }

    fn gear(&mut self) -> Vec<ItemId> {
        let (mut gear, mut missing, mut stowed) = (Vec::new(), Vec::new(), Vec::new());
        for item in
            self.items(&["weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"])
        {
            let is_named = |it: &&Arc<crate::content::ItemDef>| same_name(&it.name, &item.name);
            let def = item
                .ids::<ItemId>()
                .find_map(|it| self.content.items.get(&it))
                .or_else(|| self.content.items.values().find(is_named));
            let is_armour = item.kind == "equipment" && item.system["armor"]["value"].count() > Some(0);
            match def {
                // A bow comes with its own ammunition.
                _ if item.system["type"]["value"] == "ammo" => {}
                Some(_) if is_armour && item.system["equipped"] != true => stowed.push(item.name.as_str()),
                Some(def) => gear.extend(vec![
                    def.id.clone();
                    item.system["quantity"].count().unwrap_or(1).min(MOST_COPIES)
                        as usize
                ]),
                None => missing.push(item.name.as_str()),
            }
        }
        self.list("Gear that the game does not have", missing);
        self.list("Armour that is not worn, and is left behind", stowed);
        gear
    }

    /// Gives each feature and spell to the first level that offers it, and the rest to the last.
    fn choose(&mut self, classes: &[ClassId], mut left: Vec<Chosen>) -> Result<(), Fault> {
        for (level, class) in (1..).zip(classes) {
            let advance = Advance {
                level,
                class: (*class != self.hero.class).then(|| class.clone()),
                ..Advance::default()
            };
            let due = self.hero.due(&advance.with_chosen(left), self.content, Limits::NONE, false)?;
            let rest = due.strays.iter().filter(|_| usize::from(level) == classes.len()).cloned();
            self.hero.choose(advance.with_chosen(due.taken().chain(rest)));
            left = due.strays;
        }
        Ok(())
    }

    /// Sets the scores, skills and languages so that they come to the file's, which has the ancestry's in them already.
    fn match_figures(&mut self, level: u8) -> Result<(), String> {
        let (system, given) =
            (&self.actor.system, self.hero.at_level(level, self.content).map_err(|it| it.cause)?);
        for ability in Ability::ALL {
            let score = system["abilities"][format!("{ability:?}").to_lowercase()]["value"]
                .count()
                .filter(|it| (1..=30).contains(it));
            let score =
                score.ok_or_else(|| format!("its {} is not a number from 1 to 30", ability.name()))?;
            let increase = given.abilities.score(ability) - self.hero.abilities.score(ability);
            *self.hero.abilities.score_mut(ability) = (score as i32 - increase).max(1) as u8;
        }
        for (key, skill) in SKILLS {
            let times = system["skills"][key]["value"].number().unwrap_or(0.0).clamp(0.0, 2.0) as usize;
            let more = times.saturating_sub(given.skills.iter().filter(|it| **it == skill).count());
            self.hero.levels[0].skills.extend(vec![skill; more]);
        }
        let spoken =
            system["traits"]["languages"]["value"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let known = spoken
            .filter_map(|own| LANGUAGES.iter().find(|it| it.split('-').any(|it| it == own)))
            .map(|it| Tag::of(it));
        self.hero.languages = known.filter(|it| !given.languages.contains(it)).collect();
        Ok(())
    }

    /// Returns how many more hit points the file gives than the averages that the game takes.
    fn extra_hit_points(&self, sheet: &CreatureDef) -> i64 {
        if let Some(own) = self.actor.system["attributes"]["hp"]["max"].count() {
            return own.min(9999) as i64 - i64::from(sheet.hp);
        }
        let of_class = |class: &Item| {
            let die = i64::from(class.ids::<ClassId>().find_map(|it| self.content.classes.get(&it))?.hit_die);
            let steps = &class.system["advancement"];
            let mut steps = steps
                .as_array()
                .into_iter()
                .flatten()
                .chain(steps.as_object().into_iter().flat_map(|it| it.values()));
            let rolls = steps.find(|it| it["type"] == "HitPoints")?["value"]
                .as_object()?
                .iter()
                .take(HIGHEST_LEVEL.into());
            let rolled =
                rolls.filter_map(|(level, it)| it.integer().or((it == "max" && level != "1").then_some(die)));
            Some(rolled.map(|it| it.clamp(1, die.max(1)) - (die / 2 + 1)).sum::<i64>())
        };
        self.items(&["class"]).filter_map(of_class).sum()
    }

    /// Reports the features that the hero's sheet does not have, and keeps their names on it.
    fn note_the_rest(&mut self, sheet: &CreatureDef) {
        let powers = sheet.powers.iter().filter_map(|it| self.content.powers.get(it)).map(|it| &it.name);
        let own: Vec<String> =
            sheet.traits.iter().map(|it| &it.name).chain(powers).map(|it| it.to_lowercase()).collect();
        // These only head a choice, which has an item of its own.
        let headings = [
            "Spellcasting",
            "Pact Magic",
            "Fighting Style",
            "Divine Domain",
            "Otherworldly Patron",
            "Expanded Spell List",
            "Bonus Proficiency",
            "Ability Score Improvement",
        ];
        let is_played = |it: &&Item| {
            headings.contains(&it.name.as_str())
                || self.feature(it).is_some()
                || own.iter().any(|own| own.contains(&it.name.to_lowercase()))
        };
        let missing: Vec<&str> =
            self.items(&["feat"]).filter(|it| !is_played(it)).map(|it| it.name.as_str()).collect();
        self.hero.levels[0]
            .traits
            .extend(missing.iter().map(|&it| Trait::new(it, "Not played: a DM rules on it.", Vec::new())));
        self.list("Features that are kept only by name", missing);
        self.list(
            "A background gives only its skills and gear",
            self.items(&["background"]).map(|it| it.name.as_str()).collect(),
        );
        self.list(
            "Active effects, which are left out",
            self.actor.effects.iter().filter_map(|it| it["name"].as_str()).collect(),
        );
        if self.actor.system["attributes"]["ac"]["calc"]
            .as_str()
            .is_some_and(|it| ["flat", "custom", "natural"].contains(&it))
        {
            self.report.push(format!(
                "Its armour class is worked out from its gear, as {}, and not by the file's own formula",
                sheet.ac
            ));
        }
    }
}

impl Actor {
    pub fn convert(&self, content: &Arc<Content>) -> Result<Imported, String> {
        if self.kind != "character" {
            return Err(format!(
                "this Foundry actor is of the type \"{}\", and only a \"character\" can be imported",
                self.kind
            ));
        } else if self.items.len() > MOST_ITEMS {
            return Err(format!("a character has at most {MOST_ITEMS} items"));
        }
        let name =
            self.name.split('(').next().map(str::trim).filter(|it| !it.is_empty()).unwrap_or("Nameless");
        let hero = HeroDef { id: format!("hero {name}").into(), name: name.into(), ..HeroDef::default() };
        let mut made = Conversion { actor: self, content, hero, report: Vec::new() };
        let classes = made.classes()?;
        let level = classes.len() as u8;
        (made.hero.class, made.hero.ancestry) = (classes[0].clone(), made.ancestry());
        made.hero.emblem =
            content.heroes.values().find(|it| it.class == classes[0]).and_then(|it| it.emblem.clone());

        let features: std::collections::BTreeSet<Tag> =
            made.items(&["feat"]).filter_map(|it| made.feature(it)).collect();
        let spells = made.spells(&classes).into_iter().map(Chosen::Power);
        made.choose(&classes, features.into_iter().map(Chosen::Feature).chain(spells).collect())
            .map_err(|it| it.cause)?;
        made.hero.levels[0].gear = made.gear();
        made.match_figures(level)?;
        let sheet = made.hero.at_level(level, content).map_err(|it| it.cause)?;
        let extra = made.extra_hit_points(&sheet).max(1 - i64::from(sheet.hp));
        let rolled = extra.try_into().ok().filter(|_| extra != 0).map(|it| {
            Trait::new(
                "Rolled hit points",
                format!("{extra:+} against the average."),
                vec![Effect::MaxHitPoints(it)],
            )
        });
        made.hero.levels.last_mut().into_iter().for_each(|it| it.traits.extend(rolled.clone()));
        made.note_the_rest(&sheet);

        content.clone().with_hero(&made.hero).map_err(|it| it.cause)?;
        Ok(Imported {
            summary: format!(
                "a hero: {name}, {}, level {level}, with {} hit points",
                sheet.about,
                i64::from(sheet.hp) + extra
            ),
            report: made.report,
            made: Made::Hero(HeroFile::new(made.hero, level).into()),
        })
    }
}
