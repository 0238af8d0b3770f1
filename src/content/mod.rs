//! The RON files (levels, scenarios, creatures, items, spells and rulesets): their types, reading them and
//! reporting their errors.

mod abilities;
mod backdrop;
mod background;
mod body;
mod borrowed;
mod campaign;
mod catalog;
mod challenge;
mod choices;
mod condition;
mod creature;
mod damage_kind;
mod definitions;
mod derived;
mod dice;
mod difficulty;
mod effect;
pub mod embedded;
mod fault;
mod feature;
mod file_error;
mod files;
mod form;
mod harm_phrase;
mod hero;
mod hero_sheet;
pub mod home;
mod ids;
mod injury;
mod item;
pub mod language;
mod level;
mod level_check;
mod level_event;
mod level_file;
mod level_map;
mod named_trait;
mod object;
mod outcome;
mod pack;
mod pack_check;
mod party;
mod picking;
pub mod picture;
pub mod picture_copy;
mod power;
mod predicate;
mod preparing;
mod road;
mod ron_spans;
mod ron_text;
mod ruleset;
mod scenario;
pub mod schema;
mod script;
mod source;
mod table;
mod tactics;
mod townsfolk;
mod typed_hero;
pub mod words;
mod zone;

pub use abilities::{Abilities, Ability, CheckOrSave, Skill};
pub use backdrop::{Backdrop, Colour, Pixels};
pub use background::{BackgroundDef, Custom, LANGUAGES, Past};
pub use body::{Alignment, Anatomy, Frame, Half, Part, Spot};
pub use campaign::{Campaign, Region, Route, Site, Town, Variation};
pub use challenge::Challenge;
pub use choices::{Choices, HeroFile};
pub use condition::{ConditionDef, Standing};
pub use creature::{Armour, AttackDef, CreatureDef, CreatureKind, Face, Properties, Property, Routine, Side};
pub use damage_kind::DamageKind;
pub use dice::Dice;
pub use difficulty::Difficulty;
pub use effect::{Barrier, Basic, Effect, Rolls, When};
pub use fault::{Fault, PathStep, suggest};
pub use feature::{FeatureDef, Pick, Prerequisite, SpellChoice, Uses};
pub use file_error::FileError;
pub use files::{read_up_to, was_read, write_atomically, write_beside};
pub use form::{Forms, Shaping};
pub use hero::{
    Advance, AncestryDef, Characteristic, ClassDef, DEFAULT_HERO_LEVEL, Deed, HIGHEST_LEVEL, HeroDef,
};
pub use ids::{
    AncestryId, BackgroundId, ClassId, ConditionId, CounterId, CreatureId, ItemId, PowerId, RuleId,
    SettingId, SiteId, TableId, Tag, interned,
};
pub use injury::{Cure, InjuryDef, Unit};
pub use item::{Attunement, Gold, ItemDef, Piece, Rarity, Training};
pub use level::{
    ChestDef, DoorDef, DoorKind, Goal, Harm, Height, Inscription, Lamp, Level, Light, Look, MonsterDef,
    TileDef, TileIndex, TrapDef,
};
pub use level_check::{Problem, same_name};
pub use level_event::{EventAction, EventDef, EventOption};
pub use level_map::{Ground, LONGEST_SIDE, Layout, Rows};
pub use named_trait::Trait;
pub use object::ObjectDef;
pub use outcome::{Duration, Outcome};
pub use pack::{Content, Pack};
pub use party::Party;
pub use picking::{Chosen, Due, Limits, OpenPick, PickKind};
pub use picture::Portrait;
pub use power::{Aim, Cost, PowerDef, Resolve, Rest, School, Targets, Trigger};
pub use predicate::Is;
pub use preparing::Prepares;
pub use road::{Land, Leg, Role};
pub use ron_text::{Fields, parse_ron, to_ron, unique_keys};
pub use ruleset::RulesetFile;
pub use scenario::{Placed, Scenario};
pub use script::{Called, DmStep, Expectation, ItemStep, ShoveKind, Step};
pub use source::{Source, write_source};
pub use table::{Row, Table};
pub use tactics::{SideTactics, Tactics};
pub use townsfolk::{Job, Person, Speech, Task};
pub use zone::{ZoneDef, ZoneGround, ZoneMaterial, ZoneTrigger};

/// Whether a field has its default value, and so can be left out of a file.
fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
