//! The components and resources of a game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::prelude::{Component, Resource};
use serde::{Deserialize, Serialize};

use crate::content::{Content, CreatureDef, ItemId, Layout, Level, PowerId, Side, Tag, TileIndex};
use crate::grid::{Space, Square};

/// Names a creature, a door, a trap, a chest or an item. Unlike an `Entity`, it survives a save.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub(super) u32);

/// Who a creature is.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    pub name: Arc<str>,
    pub side: Side,
    pub naming: Naming,
}

/// Where a creature's name comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Naming {
    Given,
    /// Its kind and a number, which is settled when the party first sees it.
    Numbered,
    /// The DM gave it, in place of this one.
    Renamed(Arc<str>),
}

/// A creature that the DM has taken out of the game. The journal can still name it.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Gone;

/// A creature's stat block.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Sheet(pub Arc<CreatureDef>);

/// Where a creature is.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body(pub Space);

/// How a creature is faring.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    pub hp: i32,
    pub temporary: i32,
    /// When those run out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temporary_until: Option<Seconds>,
    /// How far its maximum has been drained.
    pub drained: i32,
    /// It has taken damage that stops its next regeneration.
    pub seared: bool,
    /// When it died.
    pub died: Option<Seconds>,
    /// Nothing can bring it back from that.
    pub is_beyond_recall: bool,
    pub exhaustion: u8,
    pub saves_passed: u8,
    pub saves_failed: u8,
    /// How its heads stand, once a creature that can lose them has been hurt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heads: Option<super::heads::Heads>,
}

/// What a creature has used up since it last rested.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Spent {
    pub slots: [u8; 9],
    pub uses: BTreeMap<PowerId, u8>,
    pub hit_dice: u8,
    pub slot_recovery: bool,
    /// What it has thrown or shot in this fight.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub shots: BTreeMap<Tag, u8>,
    /// The ammunition that it did not find again, since it was last in a town.
    #[serde(default)]
    pub lost_shots: u8,
    /// Where each weapon lies that it has thrown in this fight.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thrown: Vec<(Tag, Square)>,
}

/// The items that a creature carries.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gear(pub Vec<Id>);

/// An item, and its kind.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Item(pub ItemId);

/// What the other side knows of a creature.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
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
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Offstage {
    pub ambush: bool,
    pub unwary: bool,
    /// It lost the party in an earlier fight, and only sight brings it back.
    pub lost: bool,
}

/// Time in the game world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seconds(pub u32);

impl Seconds {
    /// One round of combat.
    pub const ROUND: Seconds = Seconds(6);
    /// One hour.
    pub const HOUR: Seconds = Seconds::minutes(60);
    /// One day.
    pub const DAY: Seconds = Seconds::minutes(24 * 60);

    /// This many minutes.
    pub const fn minutes(minutes: u16) -> Seconds {
        Seconds(minutes as u32 * 60)
    }

    /// This time, so many times over.
    pub fn times(self, count: u32) -> Seconds {
        Seconds(self.0.saturating_mul(count))
    }

    /// This time, and `more`.
    pub fn plus(self, more: Seconds) -> Seconds {
        Seconds(self.0.saturating_add(more.0))
    }

    /// How long after `earlier` this is, or nothing if it is not.
    pub fn since(self, earlier: Seconds) -> Seconds {
        Seconds(self.0.saturating_sub(earlier.0))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Victory,
    Defeat,
    Retreat,
}

/// A fight in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    /// Everyone in it and their initiative, highest first.
    pub order: Vec<(Id, i32)>,
    pub round: u32,
    /// Whose turn it is.
    pub current: Id,
    /// Who has had a turn this round, or is having it.
    pub acted: Vec<Id>,
    /// How many rounds have begun since the sides last saw each other.
    pub quiet: u8,
    /// The DM began it, and it goes on although no enemy has shown yet.
    pub called: bool,
    /// The last turn that the party knows of, which is what it sees during one that it does not.
    pub known: Option<KnownTurn>,
}

/// A fight's `current`, `round` and `acted`, as they were.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownTurn {
    pub current: Id,
    pub round: u32,
    pub acted: Vec<Id>,
}

/// Where the game has got to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Flow {
    pub fight: Option<Fight>,
    pub ending: Option<Ending>,
    pub clock: Seconds,
    pub last_long_rest: Option<Seconds>,
    /// How many turns have ended outside combat.
    pub lulls: u32,
    /// The game is one fight, whose turns go on for as long as anyone plays them.
    pub arena: bool,
    /// The DM is playing on past a victory or a defeat.
    pub endless: bool,
}

/// What the party has explored, tile by tile.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fog {
    pub laid: Vec<bool>,
    pub searches: Vec<u16>,
    /// The tiles that the DM has taken back, which sight alone does not lay again.
    pub withheld: BTreeSet<TileIndex>,
    /// The inscriptions that the party has come to, by their places in the level's list, and whether it could read each.
    #[serde(default)]
    pub inscriptions: BTreeMap<usize, bool>,
}

impl Fog {
    /// That of a level which nobody has entered.
    pub(super) fn over(level: &Level) -> Fog {
        Fog {
            laid: vec![false; level.tiles.len()],
            searches: vec![0; level.tiles.len()],
            ..Default::default()
        }
    }

    /// Whether a tile is on the table.
    pub fn is_laid(&self, tile: TileIndex) -> bool {
        self.laid.get(tile.0).is_some_and(|&laid| laid)
    }
}

/// How often things have happened, for reports.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally(BTreeMap<Tag, u32>);

impl Tally {
    /// The levels of the spells that heroes have paid for.
    pub const SPELL_LEVELS: Tag = Tag::of("spell-levels");
    /// The heroes' uses of whatever a rest gives back.
    pub const USES: Tag = Tag::of("uses");
    /// The items that heroes have used up.
    pub const ITEMS: Tag = Tag::of("items");
    /// The hit dice that heroes have spent.
    pub const HIT_DICE: Tag = Tag::of("hit-dice");

    /// Counts one more.
    pub fn add(&mut self, what: Tag) {
        self.add_up(what, 1);
    }

    /// Counts several more.
    pub fn add_up(&mut self, what: Tag, more: u32) {
        let count = self.0.entry(what).or_default();
        *count = count.saturating_add(more);
    }

    /// The count so far.
    pub fn of(&self, what: &Tag) -> u32 {
        self.0.get(what).copied().unwrap_or(0)
    }
}

/// Where a game is played. It changes only in a campaign.
#[derive(Clone)]
pub struct Dungeon {
    pub level: Arc<Level>,
    pub layout: Arc<Layout>,
    pub content: Arc<Content>,
    pub region: Option<Arc<crate::content::Region>>,
}
