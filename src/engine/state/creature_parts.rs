//! The parts of a creature's state: its name, stat block, position, health and gear.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Component;

use super::clock::Seconds;
use super::conditions::ActiveCondition;
use super::id::Id;
use crate::content::{CreatureDef, HeroDef, PowerId, Side, Tag};
use crate::grid::{Space, Square};

/// The injuries of a dead creature, which it has again if it is raised.
#[derive(bevy::prelude::Component, Clone)]
pub struct KeptInjuries(pub(in crate::engine) Vec<ActiveCondition>);

/// How a creature's heads stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heads {
    pub alive: u8,
    /// The heads that have died since its last turn.
    pub(in crate::engine) lost: u8,
    /// It has taken fire damage since its last turn.
    pub(in crate::engine) is_burnt: bool,
    /// The damage that it has taken in `turn`.
    pub(in crate::engine) damage: i32,
    /// The clock, and whose turn it was, when it last took damage.
    pub(in crate::engine) turn: (Seconds, Option<Id>),
}

/// The choices that a hero was made with, which a new level adds to.
#[derive(Component, Clone, Debug)]
pub struct HeroBuild(pub Arc<HeroDef>);

/// An initiative that was rolled before the fight.
#[derive(Component, Clone, Copy, Debug)]
pub struct RolledAhead(pub(in crate::engine) i32);

/// Who a creature is.
#[derive(Clone, Debug)]
pub struct Identity {
    pub name: Arc<str>,
    pub side: Side,
    pub naming: Naming,
}

/// Where a creature's name comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Naming {
    Given,
    /// Its kind and a number, which is settled when the party first sees it.
    Numbered,
    /// The DM gave it, in place of this one.
    Renamed(Arc<str>),
}

/// A creature's stat block.
#[derive(Clone, Debug)]
pub struct StatBlock(pub Arc<CreatureDef>);

/// Where a creature is.
#[derive(Clone, Copy, Debug)]
pub struct Position(pub Space);

/// How a creature is faring.
#[derive(Clone, Copy, Debug, Default)]
pub struct Health {
    pub hp: i32,
    pub temporary: i32,
    /// When those run out.
    pub temporary_until: Option<Seconds>,
    /// How far its maximum has been drained.
    pub drained: i32,
    /// It has taken damage that stops its next regeneration.
    pub cannot_regenerate: bool,
    /// When it died.
    pub died: Option<Seconds>,
    /// Nothing can bring it back from that.
    pub is_beyond_recall: bool,
    pub exhaustion: u8,
    pub saves_passed: u8,
    pub saves_failed: u8,
    /// How its heads stand, once a creature that can lose them has been hurt.
    pub heads: Option<Heads>,
}

/// What a creature has used up since it last rested.
#[derive(Clone, Debug, Default)]
pub struct Spent {
    pub slots: [u8; 9],
    pub uses: BTreeMap<PowerId, u8>,
    pub hit_dice: u8,
    pub slot_recovery: bool,
    /// What it has thrown or shot in this fight.
    pub shots: BTreeMap<Tag, u8>,
    /// The ammunition that it did not find again, since it was last in a town.
    pub lost_shots: u8,
    /// Where each weapon lies that it has thrown in this fight.
    pub thrown: Vec<(Tag, Square)>,
}

/// The items that a creature carries.
#[derive(Clone, Debug, Default)]
pub struct Gear(pub Vec<Id>);

/// What the other side knows of a creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sighting {
    /// One of them sees it now.
    pub seen: bool,
    /// One of them has seen it.
    pub met: bool,
    /// Where they last saw or heard it.
    pub last: Option<Square>,
    /// The DM keeps it from them. Until that ends it counts as nobody's ally or enemy.
    pub hidden: bool,
}

/// A monster that is not on the board yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offstage {
    pub ambush: bool,
    pub unwary: bool,
    /// It lost the party in an earlier fight, and only sight brings it back.
    pub lost: bool,
}
