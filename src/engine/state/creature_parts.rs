//! The parts of a creature's state: its name, stat block, position, health and gear.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Component;

use super::clock::Seconds;
use super::conditions::ActiveCondition;
use super::id::Id;
use crate::content::{CreatureDef, HeroDef, PowerId, Side, Tag};
use crate::grid::{Space, Square};

/// The injuries of a dead creature, which return if it is raised.
#[derive(bevy::prelude::Component, Clone)]
pub struct KeptInjuries(pub(in crate::engine) Vec<ActiveCondition>);

/// The choices that a hero was created with. Each new level adds to them.
#[derive(Component, Clone, Debug)]
pub struct HeroBuild(pub Arc<HeroDef>);

/// An initiative that was rolled before the fight.
#[derive(Component, Clone, Copy, Debug)]
pub struct RolledAhead(pub(in crate::engine) i32);

/// A creature's name and side.
#[derive(Clone, Debug)]
pub struct Identity {
    pub name: Arc<str>,
    pub side: Side,
    pub naming: Naming,
    /// Whether the creature came into the game as a monster, so that it is no player character on any side.
    pub is_monster: bool,
    /// Whether the creature, which is then on the foes' side, is nobody's ally or enemy.
    pub is_neutral: bool,
}

/// How a creature stands towards the party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Stance {
    Ally,
    Neutral,
    #[default]
    Foe,
}

impl From<Side> for Stance {
    fn from(side: Side) -> Stance {
        if side == Side::Party { Stance::Ally } else { Stance::Foe }
    }
}

/// Where a creature's name comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Naming {
    Given,
    /// The name is the creature's kind and a number, assigned when the party first sees it.
    Numbered,
    /// The DM renamed the creature. Holds the previous name.
    Renamed(Arc<str>),
}

/// A creature's stat block.
#[derive(Clone, Debug)]
pub struct StatBlock(pub Arc<CreatureDef>);

impl StatBlock {
    /// The id of the trait that holds the DM's change to an armour class, which a change of armour then keeps.
    pub const RULING: Tag = Tag::of("dm-armour-class");
}

/// The space that a creature occupies.
#[derive(Clone, Copy, Debug)]
pub struct Position(pub Space);

/// A creature's hit points, exhaustion and death saving throws.
#[derive(Clone, Copy, Debug, Default)]
pub struct Health {
    pub hp: i32,
    pub temporary: i32,
    /// When the temporary hit points expire.
    pub temporary_until: Option<Seconds>,
    /// The amount by which the hit point maximum is reduced.
    pub drained: i32,
    /// Whether the creature has taken damage that stops its next regeneration.
    pub cannot_regenerate: bool,
    /// When the creature died.
    pub died: Option<Seconds>,
    /// Whether the creature is dead and cannot be raised.
    pub is_beyond_recall: bool,
    pub exhaustion: u8,
    pub saves_passed: u8,
    pub saves_failed: u8,
    /// The creature's heads, once it has lost or grown one.
    pub heads: Option<u8>,
}

/// What a creature has used up since it last rested.
#[derive(Clone, Debug, Default)]
pub struct Spent {
    pub slots: [u8; 9],
    pub uses: BTreeMap<PowerId, u8>,
    pub hit_dice: u8,

    /// The number of times that each weapon has been thrown or shot in this fight.
    pub shots: BTreeMap<Tag, u8>,
    /// The ammunition that the creature has failed to recover since it was last in a town.
    pub lost_shots: u8,
    /// The weapons that the creature has thrown in this fight, and the square where each lies.
    pub thrown: Vec<(Tag, Square)>,
}

/// The items that a creature carries.
#[derive(Clone, Debug, Default)]
pub struct Gear(pub Vec<Id>);

/// What the other side knows of a creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sighting {
    /// Whether the other side can see the creature.
    pub seen: bool,
    /// Whether the other side has ever seen the creature.
    pub met: bool,
    /// The square where the other side last saw or heard the creature.
    pub last: Option<Square>,
    /// Whether the DM is hiding the creature from the party. While hidden, it is nobody's ally or enemy.
    pub hidden: bool,
    /// The hit points that the other side has seen the creature lose, less those that it has seen it regain.
    pub lost: i32,
}

/// The state of a monster that is waiting off the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offstage {
    pub ambush: bool,
    pub unwary: bool,
    /// Whether the monster lost the party in an earlier fight, so that only sight brings it back.
    pub lost: bool,
}
