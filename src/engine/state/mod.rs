//! The state of a game: its creatures, fixtures, clock and players. This module holds no rules.

mod budget;
pub mod campaign;
pub mod clock;
pub mod conditions;
mod counters;
mod creature;
mod creature_parts;
mod creature_state;
mod dice_rng;
mod dm_maps;
mod drawing;
mod dungeon;
mod effect_kinds;
mod fixtures;
pub mod game_state;
mod id;
mod injury;
mod items;
mod marker;
mod occupancy;
mod outcome_set;
mod params;
mod progress;
mod readied;
mod roster;
pub mod rule_components;
pub mod rule_systems;
mod seats;
pub mod statistics;
mod status;
pub mod tally;
mod world_ext;
pub mod zone;

pub use budget::{Called, TurnActions, TurnBudget};
pub use campaign::{CampaignState, PartyLocation, StoredDungeon, Trip};
pub use clock::Seconds;
pub use conditions::{ActiveCondition, Conditions, Form, Until};
pub use counters::{CounterOwner, Counters};
pub use creature::{Creature, CreatureData};
pub use creature_parts::{
    Gear, Health, HeroBuild, Identity, KeptInjuries, Naming, Offstage, Position, RolledAhead, Sighting,
    Spent, Stance, StatBlock,
};
pub use creature_state::CreatureState;
pub use dice_rng::{DiceRng, RollPurpose};
pub use dm_maps::{DmMaps, MapId, StoredMap};
pub use drawing::{Drawing, Drawings, EdgeKind, Figure, KeptTemplate, PEN_STEPS, PenPoint};
pub use dungeon::{DmNotes, Dungeon, Fog};
pub use fixtures::{Chest, Door, DoorState, Trap, TrapState};
pub use game_state::{EffectChain, GameOptions, GameState};
pub use id::Id;
pub use injury::{Injury, InjuryId};
pub use items::{Item, ItemState, OnFloor};
pub use marker::Marker;
pub use outcome_set::OutcomeSet;
pub use params::{Creatures, Planner, QueryById};
pub use progress::{Ending, Fight, KnownTurn, Progress};
pub use readied::{BasicAction, Paid, Readied, ReadyState, ReadyTrigger};
pub use roster::SightChange;
pub use rule_components::{ComponentCopy, RuleComponent, RuleComponents};
pub use rule_systems::{MutatingHookSystem, Priority, ReadOnlyHookSystem, RunCondition, Systems};
pub use seats::{Dm, Habit, Roller, Seat, Seats};
pub use statistics::Statistics;
pub use status::{ActiveClause, ActiveEffect, Hands, Status};
pub use world_ext::WorldExt;
pub use zone::Zone;
