//! The scenario format: one small fight, its script and its right results.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::abilities::SomeAbilities;
use super::level::{Height, Lamp};
use super::level_check::{MOST_THINGS, claim};
use super::*;
use crate::grid::{Feet, Size, Square};

/// A scenario file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub map: Vec<String>,
    pub creatures: Vec<Placed>,
    #[serde(default)]
    pub rules: Vec<String>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub order: Vec<String>,
    /// The faces that come up next, by purpose.
    #[serde(default)]
    pub dice: BTreeMap<Tag, Vec<u32>>,
    #[serde(default)]
    pub script: Vec<Step>,
    #[serde(default)]
    pub expect: Option<Vec<Expectation>>,
    /// It opens as a delve does, with no fight begun.
    #[serde(default)]
    pub exploring: bool,
    #[serde(default)]
    walls: Vec<(Square, Square)>,
    #[serde(default)]
    tiles: Vec<TileDef>,
    #[serde(default)]
    heights: Vec<Height>,
    #[serde(default)]
    doors: Vec<DoorDef>,
    #[serde(default)]
    traps: Vec<TrapDef>,
    #[serde(default)]
    chests: Vec<ChestDef>,
    #[serde(default)]
    lights: Vec<Lamp>,
    #[serde(default)]
    events: Vec<EventDef>,
    #[serde(default)]
    pub content: Pack,
    #[serde(default)]
    pub packs: Vec<String>,
}

/// A creature in a scenario: a base, and whatever differs from it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    pub id: String,
    pub side: Side,
    pub at: Square,
    #[serde(default)]
    pub altitude: Feet,
    #[serde(default)]
    pub conditions: Vec<ConditionId>,
    /// Hit points that it has already lost.
    #[serde(default)]
    pub wounds: u16,
    #[serde(default)]
    pub exhaustion: u8,
    #[serde(default)]
    pub ambush: bool,
    base: Option<CreatureId>,
    size: Option<Size>,
    level: Option<u8>,
    hp: Option<u16>,
    ac: Option<u8>,
    armour: Option<Armour>,
    speed: Option<Feet>,
    fly: Option<Feet>,
    darkvision: Option<Feet>,
    #[serde(default)]
    abilities: SomeAbilities,
    skills: Option<Vec<Skill>>,
    attacks: Option<Vec<AttackDef>>,
    traits: Option<Vec<Trait>>,
    slots: Option<Vec<u8>>,
    powers: Option<Vec<PowerId>>,
    gear: Option<Vec<ItemId>>,
    kind: Option<CreatureKind>,
    multiattack: Option<u8>,
    characteristics: Option<Vec<Characteristic>>,
}

impl Placed {
    /// Its stat block.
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
        replace!(kind, multiattack, characteristics);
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
    /// The dungeon that it takes place in.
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
            events: self.events.clone(),
            party: Vec::new(),
            ..Level::default()
        }
    }

    /// Checks the map and the creatures, and works out the map.
    pub fn check(&self, content: &Content) -> Result<Layout, Fault> {
        let layout = self.level().check_dungeon(content)?;
        if !(1..=MOST_THINGS).contains(&self.creatures.len()) {
            return Err(Fault::near("creatures:", format!("a scenario has 1 to {MOST_THINGS} creatures")));
        }
        let mut taken = Vec::new();
        for (index, placed) in self.creatures.iter().enumerate() {
            if self.creatures[..index].iter().any(|earlier| same_name(&earlier.id, &placed.id)) {
                return Err(Fault::at(placed.at, format!("two creatures have the id \"{}\"", placed.id)));
            }
            let sheet = placed.sheet(content)?;
            claim(&layout.map, &mut taken, &placed.id, (placed.at, placed.altitude), sheet.size)
                .map_err(|it| it.under("creatures:"))?;
            placed.conditions.iter().try_for_each(|id| content.find_condition(id).map(drop))?;
        }
        Ok(layout)
    }
}
