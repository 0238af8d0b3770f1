//! The scenario format: one small fight, its script and its expected results.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::abilities::SomeAbilities;
use super::language::RuleFile;
use super::level::{Height, Lamp};
use super::level_check::{MOST_THINGS, claim};
use super::{
    Alignment, Anatomy, Armour, AttackDef, Characteristic, ChestDef, ConditionId, Content, CreatureDef,
    CreatureId, CreatureKind, DoorDef, EventDef, Expectation, Fault, ItemId, Layout, Level, Pack, Past,
    PowerId, RuleId, Side, Skill, Step, Tag, TileDef, Trait, TrapDef, is_usual, same_name,
};
use crate::content::Effect;
use crate::grid::{Feet, Size, Square};

/// A scenario file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub map: Vec<String>,
    pub creatures: Vec<Placed>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub rules: Vec<String>,
    /// Rules that are written out in full, and are in force too.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub own_rules: Vec<RuleFile>,
    /// The settings of the scenario's rules, written as in a ruleset file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(deserialize_with = "super::unique_keys")]
    pub settings: BTreeMap<RuleId, Box<ron::value::RawValue>>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub seed: u64,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub order: Vec<String>,
    /// The forced results of the next dice rolled, by purpose.
    #[serde(default, skip_serializing_if = "is_usual")]
    #[serde(deserialize_with = "super::unique_keys")]
    pub dice: BTreeMap<Tag, Vec<u32>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub script: Vec<Step>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect: Option<Vec<Expectation>>,
    /// Whether the scenario opens as a delve does, with no fight begun.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub exploring: bool,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub walls: Vec<(Square, Square)>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub tiles: Vec<TileDef>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub heights: Vec<Height>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub doors: Vec<DoorDef>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub traps: Vec<TrapDef>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub chests: Vec<ChestDef>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub lights: Vec<Lamp>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub inscriptions: Vec<super::level::Inscription>,
    /// The party's food for the road.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub rations: u32,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub events: Vec<EventDef>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub content: Pack,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub packs: Vec<String>,
}

/// A creature in a scenario: a base stat block, and whatever differs from it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    pub id: String,
    pub side: Side,
    pub at: Square,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub altitude: Feet,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub conditions: Vec<ConditionId>,
    /// The hit points that the creature has already lost.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub wounds: u16,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub exhaustion: u8,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub ambush: bool,
    #[serde(skip_serializing_if = "is_usual")]
    pub base: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_usual")]
    pub size: Option<Size>,
    #[serde(skip_serializing_if = "is_usual")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "is_usual")]
    pub hp: Option<u16>,
    #[serde(skip_serializing_if = "is_usual")]
    pub ac: Option<u8>,
    #[serde(skip_serializing_if = "is_usual")]
    pub armour: Option<Armour>,
    #[serde(skip_serializing_if = "is_usual")]
    pub speed: Option<Feet>,
    #[serde(skip_serializing_if = "is_usual")]
    pub fly: Option<Feet>,
    #[serde(skip_serializing_if = "is_usual")]
    pub darkvision: Option<Feet>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub abilities: SomeAbilities,
    #[serde(skip_serializing_if = "is_usual")]
    pub skills: Option<Vec<Skill>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub attacks: Option<Vec<AttackDef>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub traits: Option<Vec<Trait>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub slots: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub powers: Option<Vec<PowerId>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub gear: Option<Vec<ItemId>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub kind: Option<CreatureKind>,
    #[serde(skip_serializing_if = "is_usual")]
    pub multiattack: Option<u8>,
    #[serde(skip_serializing_if = "is_usual")]
    pub characteristics: Option<Vec<Characteristic>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub body: Option<Anatomy>,
    #[serde(skip_serializing_if = "is_usual")]
    pub alignment: Option<Alignment>,
    #[serde(skip_serializing_if = "is_usual")]
    pub languages: Option<Vec<Tag>>,
    #[serde(skip_serializing_if = "is_usual")]
    pub background: Option<Past>,
}

impl Placed {
    /// Builds and checks the creature's stat block.
    pub fn sheet(&self, content: &Content) -> Result<Arc<CreatureDef>, Fault> {
        let mut def = match &self.base {
            Some(base) => Arc::unwrap_or_clone(content.sheet(base, self.level)?),
            None => CreatureDef { id: self.id.clone().into(), name: self.id.clone(), ..Default::default() },
        };
        macro_rules! replace {
            ($($field:ident),*) => {$(
                if let Some(value) = &self.$field {
                    def.$field.clone_from(value);
                }
            )*};
        }
        replace!(size, level, hp, speed, fly, darkvision, skills, traits, slots, powers, gear);
        replace!(kind, multiattack, characteristics, body, languages);
        def.alignment = self.alignment.or(def.alignment);
        if let Some(past) = &self.background {
            def.take_up(past, content)?;
        }
        def.abilities = self.abilities.over(def.abilities);
        def.challenge = def.challenge.filter(|_| self.level.is_none());
        let gear = def.gear.iter().map(|id| content.find_item(id).map(|it| &**it));
        def.outfit(&gear.collect::<Result<Vec<_>, _>>()?);
        replace!(ac, armour, attacks);
        content.check_creature(&def)?;
        Ok(def.into())
    }
}

impl Scenario {
    /// Sets one character of the scenario's map, and returns whether the map changed.
    pub fn draw(&mut self, at: Square, character: char) -> bool {
        let row = usize::try_from(at.y).ok().and_then(|y| self.map.get_mut(y));
        let Some((row, x)) = row.zip(usize::try_from(at.x).ok()) else { return false };
        let drawn: String =
            row.chars().enumerate().map(|(place, old)| if place == x { character } else { old }).collect();
        std::mem::replace(row, drawn) != *row
    }

    /// Returns the level that the scenario takes place in.
    pub fn level(&self) -> Level {
        Level {
            name: "Scenario".into(),
            rules: self.rules.clone(),
            map: self.map.clone(),
            walls: self.walls.clone(),
            tiles: self.tiles.clone(),
            heights: self.heights.clone(),
            doors: self.doors.clone(),
            traps: self.traps.clone(),
            chests: self.chests.clone(),
            lights: self.lights.clone(),
            inscriptions: self.inscriptions.clone(),
            events: self.events.clone(),
            party: Vec::new(),
            ..Level::default()
        }
    }

    /// Checks the map and the creatures, and returns the layout.
    pub fn check(&self, content: &Content) -> Result<Layout, Fault> {
        let layout = self.level().check_dungeon(content)?;
        if !(1..=MOST_THINGS).contains(&self.creatures.len()) {
            return Err(Fault::at_field("creatures", format!("a scenario has 1 to {MOST_THINGS} creatures")));
        }
        let (mut taken, mut ids) = (Vec::new(), Vec::<String>::new());
        Fault::check_items("creatures", &self.creatures, |placed| {
            if ids.iter().any(|earlier| same_name(earlier, &placed.id)) {
                return Err(Fault::at_field("id", format!("two creatures have the id \"{}\"", placed.id))
                    .on(placed.at));
            }
            ids.push(placed.id.clone());
            let sheet = placed.sheet(content)?;
            let mut effects = sheet.traits.iter().flat_map(|it| &it.effects);
            let shares = effects.any(|it| matches!(it, Effect::EntersSpaces | Effect::SharesSpaces));
            let others = if shares { &mut Vec::new() } else { &mut taken };
            claim(&layout.map, others, &placed.id, (placed.at, placed.altitude), sheet.size)?;
            placed.conditions.iter().try_for_each(|id| content.find_condition(id).map(drop))
        })?;
        Ok(layout)
    }
}
