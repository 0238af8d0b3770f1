//! What a game is: its creatures, fixtures, clock and players. It holds no rules.

mod budget;
pub mod campaign;
pub mod clock;
pub mod conditions;
mod creature;
mod creature_parts;
mod dungeon;
mod fixtures;
pub mod game_state;
mod id;
mod injury;
mod items;
mod occupancy;
mod outcome_set;
mod progress;
mod readied;
mod roster;
pub mod rule_systems;
mod saved_parts;
mod seats;
pub mod statistics;
mod status;
mod world_ext;
pub mod zone;

pub use budget::{Called, TurnActions, TurnBudget};
pub use campaign::{CampaignState, PartyLocation, StoredDungeon, Trip};
pub use clock::Seconds;
pub use conditions::{ActiveCondition, Conditions, Until};
pub use creature::Creature;
pub use creature_parts::{
    Gear, Heads, Health, HeroBuild, Identity, KeptInjuries, Naming, Offstage, Position, Removed, RolledAhead,
    Sighting, Spent, StatBlock, Summoned,
};
pub use dungeon::{DmNotes, Dungeon, Fog};
pub use fixtures::{Chest, Door, DoorState, Trap, TrapState};
pub use game_state::{Chain, Conventions, GameState};
pub use id::Id;
pub use injury::{Injury, InjuryId};
pub use items::{Item, ItemState, OnFloor};
pub use outcome_set::OutcomeSet;
pub use progress::{Ending, Fight, KnownTurn, Progress};
pub use readied::{BasicAction, Paid, Readied, ReadyState, ReadyTrigger};
pub use roster::{CreatureState, SightChange};
pub use rule_systems::{Adviser, Gate, Priority, Reactor, Systems};
pub use saved_parts::{Column, OfScene, SavedPart, SavedParts};
pub use seats::{Dm, Habit, Roller, Seat, Seats};
pub use statistics::Statistics;
pub use status::{ActiveEffect, Hands, Status};
pub use world_ext::WorldExt;
pub use zone::Zone;
