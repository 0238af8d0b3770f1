//! The RON files: levels, scenarios, creatures, items, spells and rulesets. Reading them, and good
//! errors.

mod abilities;
mod creature;
mod dice;
mod effect;
pub mod embedded;
mod ids;
mod level;
mod level_check;
mod level_map;
mod pack;
mod party;
pub mod picture;
mod power;
mod ruleset;
mod scenario;
mod source;

pub use abilities::{Abilities, Ability, Skill, Trial};
pub use creature::{Armour, AttackDef, CreatureDef, CreatureKind, Face, ItemDef, Property, Side};
pub use dice::Dice;
pub use effect::{Basic, ConditionDef, DamageKind, Effect, Rolls, Trait, When};
pub use ids::{ConditionId, CreatureId, ItemId, PowerId, RuleId, Tag};
pub use level::{
    ChestDef, DoorDef, DoorKind, EventDef, Goal, Happening, Harm, Level, Light, Look, TileDef, TileIndex,
    TrapDef,
};
pub use level_check::same_name;
pub use level_map::Layout;
pub use pack::{Content, Pack};
pub use party::Party;
pub use picture::Portrait;
pub use power::{Aim, Cost, Duration, Outcome, PowerDef, Resolve, Rest, Targets};
pub use ruleset::RulesetFile;
pub use scenario::{DmStep, Expectation, Scenario, ShoveWay, Step};
pub use source::{Fault, FileError, Source, parse_ron, suggest, write_whole};
