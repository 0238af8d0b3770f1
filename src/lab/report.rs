//! The state at the end of a scenario, as `run --json` prints it.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::content::{ConditionId, Fault, ItemId, Tag};
use crate::engine::dice::{DiceRng, RollPurpose};
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::query::budget;
use crate::engine::state::{WorldExt, zone};
use crate::engine::text::{log_lines, prompts};
use crate::grid::{Feet, Square};

/// A step that the rules refused.
#[derive(Debug, Serialize)]
pub struct Refused {
    pub step: usize,
    pub reason: String,
}

/// One creature's state at the end of a scenario.
#[derive(Debug, Serialize)]
pub struct State {
    pub at: Square,
    pub altitude: Feet,
    /// The height of the creature's feet, which is below 0 in a pit.
    pub elevation: Feet,
    pub hp: i32,
    pub max_hp: i32,
    pub armour_class: i32,
    pub gear: Vec<ItemId>,
    pub speed: Feet,
    pub movement: Feet,
    pub exhaustion: u8,
    pub conditions: Vec<ConditionId>,
    pub initiative: Option<i32>,
    pub temporary_hp: i32,
    /// What is left of the creature's spell slots, and of any pools that house rules add.
    pub pools: BTreeMap<Tag, i32>,
}

/// An area that a spell has left on the board.
#[derive(Debug, Serialize)]
pub struct ZoneReport {
    pub name: String,
    pub squares: Vec<Square>,
}

/// The state of a game at the end of a scenario.
#[derive(Debug, Serialize)]
pub struct Report {
    pub order: Vec<String>,
    pub round: u32,
    /// The name of the creature whose turn it is.
    pub turn: Option<String>,
    /// The question that the game is waiting on.
    pub question: Option<String>,
    pub creatures: BTreeMap<String, State>,
    pub zones: Vec<ZoneReport>,
    pub refused: Vec<Refused>,
    pub dice_left: BTreeMap<&'static str, Vec<u32>>,
    /// Each `Choose` that no question has offered.
    pub choices_left: Vec<String>,
    pub log: Vec<String>,
    /// Each expectation that did not hold.
    #[serde(serialize_with = "causes")]
    pub failures: Vec<Fault>,
}

impl Report {
    /// Reports a game's current state, along with the script steps that were refused.
    pub fn of(game: &Game, refused: Vec<Refused>) -> Report {
        let world = game.world();
        let order = world.fight().map_or(&[][..], |fight| &fight.order);
        // Two creatures in a save can share a name, so duplicates are numbered to keep both in the report.
        let mut names = BTreeMap::new();
        for it in world.creatures() {
            let numbered = (2..).map(|number| format!("{} ({number})", it.name()));
            let free = [it.name().to_string()]
                .into_iter()
                .chain(numbered)
                .find(|it| !names.values().any(|own| own == it));
            names.extend(free.map(|name| (it.id, name)));
        }
        let name = |id| names.get(&id).cloned().unwrap_or_default();
        let creatures = world.creatures().map(|it| {
            let state = State {
                at: it.space.at,
                altitude: it.altitude(),
                elevation: it.space.z,
                hp: it.hp(),
                max_hp: it.max_hp(),
                armour_class: it.armour_class(),
                gear: it.gear().map(|(_, item)| item.id.clone()).collect(),
                speed: it.walking_speed(),
                movement: it.movement_left(),
                exhaustion: it.exhaustion(),
                temporary_hp: it.health().temporary,
                pools: budget::pools(it).into_iter().map(|pool| (pool.id, pool.left)).collect(),
                conditions: it.conditions().to_vec(),
                initiative: order.iter().find(|place| place.0 == it.id).map(|place| place.1),
            };
            (name(it.id), state)
        });
        let forced = &world.resource::<DiceRng>().forced;
        let queues = RollPurpose::NAMED
            .iter()
            .filter_map(|(name, purpose)| Some((*name, forced.get(purpose)?.iter().copied().collect())));
        let lines = game.journal().iter().filter_map(|entry| log_lines::line(world, entry, Viewer::Dm));
        Report {
            order: order.iter().map(|place| name(place.0)).collect(),
            round: world.fight().map_or(0, |fight| fight.round),
            turn: world.fight().map(|fight| name(fight.current)),
            question: game.question().map(|it| prompts::sentence(world, &it.prompt)),
            creatures: creatures.collect(),
            zones: zone::all(world)
                .iter()
                .map(|it| ZoneReport { name: it.outcome_set.name.to_string(), squares: it.squares.clone() })
                .collect(),
            refused,
            dice_left: queues.collect(),
            choices_left: game.choices_left().to_vec(),
            log: lines.map(|line| line.to_string()).collect(),
            failures: Vec::new(),
        }
    }
}

fn causes<S: serde::Serializer>(faults: &[Fault], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(faults.iter().map(|fault| &fault.cause))
}
