//! The RON files: levels, scenarios, creatures, items, spells and rulesets. Reading them, and good
//! errors.

mod abilities;
mod challenge;
mod creature;
mod dice;
mod effect;
pub mod embedded;
mod hero;
mod ids;
mod item;
mod level;
mod level_check;
mod level_map;
mod pack;
mod pack_check;
mod party;
pub mod picture;
mod power;
mod ruleset;
mod scenario;
mod script;
mod source;
mod table;

pub use abilities::{Abilities, Ability, Skill, Trial};
pub use challenge::Challenge;
pub use creature::{Armour, AttackDef, CreatureDef, CreatureKind, Face, Properties, Property, Side};
pub use dice::Dice;
pub use effect::{Basic, ConditionDef, DamageKind, Effect, Rolls, Standing, Trait, When};
pub use hero::{Advance, AncestryDef, Characteristic, ClassDef, Deed, HeroDef, USUAL_LEVEL};
pub use ids::{AncestryId, ClassId, ConditionId, CreatureId, ItemId, PowerId, RuleId, Tag};
pub use item::{ItemDef, Training};
pub use level::{
    ChestDef, DoorDef, DoorKind, EventDef, Goal, Happening, Harm, Level, Light, Look, TileDef, TileIndex,
    TrapDef,
};
pub use level_check::same_name;
pub use level_map::Layout;
pub use pack::{Content, Pack};
pub use party::Party;
pub use picture::Portrait;
pub use power::{
    Aim, Cost, Duration, Outcome, PowerDef, Resolve, Rest, Stuff, Targets, Touch, Trigger, ZoneDef,
};
pub use ruleset::RulesetFile;
pub use scenario::{Placed, Scenario};
pub use script::{Called, DmStep, Expectation, ShoveWay, Step};
pub use source::{Fault, FileError, Source, parse_ron, suggest, to_ron, write_whole};
pub use table::{Row, Table};
