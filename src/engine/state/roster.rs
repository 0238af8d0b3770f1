//! The store of every creature in a game, and the indexes that make queries over all of them fast.
//!
//! A fight looks up creatures' positions tens of thousands of times. One array is several times as fast as a
//! component lookup for each creature, so the state that every creature has is stored only here.

use bevy::prelude::Entity;
use smallvec::SmallVec;

use super::creature_state::{CreaturePart, CreatureState};
use super::id::Id;
use super::occupancy::{Occupancy, Occupants};
use super::status::Status;
use crate::content::{ConditionId, Effect, Side};
use crate::grid::{Feet, Footprint, Space, Square};

/// A summary of what is true of at least one creature, which lets the engine skip most loops over creatures.
#[derive(Default)]
pub struct RosterSummary {
    /// Each condition that a living creature has.
    pub conditions: Vec<ConditionId>,
    /// Whether any living creature clings to another.
    pub rides: bool,
    /// Whether any creature has an aura.
    pub radiates: bool,
    /// Whether any creature has a condition that a zone or an aura gives.
    pub is_inside: bool,
    /// Whether any living creature has an injury.
    pub is_injured: bool,
    /// Whether any living creature is of a kind that can be ridden, as a humanoid cannot.
    pub has_mounts: bool,
    /// The longest melee reach of any living creature.
    pub reach: Feet,
    /// Whether any living monster is waiting off the board.
    pub is_offstage: bool,
    /// Whether any summoned creature is in the game, alive or dead.
    pub is_summoned: bool,
    /// The triggers of every creature's clauses, as a set of bits.
    pub clause_triggers: u64,
    /// The triggers of those clauses that watch other creatures.
    pub watching_triggers: u64,
    /// For the party and then the foes, whether any of them is on the board with nothing to hinder its sight.
    has_eyes: [bool; 2],
}

impl RosterSummary {
    /// Whether any of a side is on the board with nothing to hinder its sight.
    pub fn has_eyes(&self, side: Side) -> bool {
        self.has_eyes[Roster::list_of(side) - 1]
    }
}

fn has_eyes(status: &Status) -> bool {
    !status.effects.iter().any(|it| matches!(it.effect, Effect::Blind | Effect::BlindToSource))
}

/// The changes that affect sight since visibility was last updated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SightChange {
    Nothing,
    /// One creature of this side has moved, and it carries no light.
    Move(Side, Id),
    #[default]
    Anything,
}

/// The facts about a creature that the indexes and sight depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct IndexedFacts {
    space: Space,
    side: Side,
    is_at_zero: bool,
    is_hidden: bool,
}

impl IndexedFacts {
    #[inline(always)]
    fn of(creature: &CreatureState) -> IndexedFacts {
        IndexedFacts {
            space: creature.position.0,
            side: creature.identity.side,
            is_at_zero: creature.health.hp == 0,
            is_hidden: creature.sighting.hidden,
        }
    }
}

/// The creatures of a game, in id order. Every change goes through the roster, so its indexes stay correct.
#[derive(Default)]
pub struct Roster {
    /// The entity of each id, which holds the components of a creature, an item or a fixture.
    pub entities: Vec<Entity>,
    pub sight_change: SightChange,
    creatures: Vec<CreatureState>,
    /// The index in `creatures` of each id.
    places: Vec<Option<u32>>,
    /// The indexes of the living creatures on the board, in three lists: all, the party and the foes.
    present: [Vec<u32>; 3],
    census: RosterSummary,
    occupancy: Occupancy,
}

impl Roster {
    fn place(&self, id: Id) -> Option<usize> {
        self.places.get(id.0 as usize).copied().flatten().map(|place| place as usize)
    }

    /// Returns the creature with an id.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&CreatureState> {
        self.creatures.get(self.place(id)?)
    }

    /// Returns every creature, including removed ones.
    pub fn all(&self) -> &[CreatureState] {
        &self.creatures
    }

    /// Returns the living creatures on the board, of one side or of both.
    pub fn present(&self, side: Option<Side>) -> impl Iterator<Item = &CreatureState> + Clone {
        let list = match side {
            None => 0,
            Some(side) => Roster::list_of(side),
        };
        self.present[list].iter().map(|&place| &self.creatures[place as usize])
    }

    fn list_of(side: Side) -> usize {
        if side == Side::Party { 1 } else { 2 }
    }

    /// Returns the summary of what is true of at least one creature.
    pub fn census(&self) -> &RosterSummary {
        &self.census
    }

    /// Whether a square is certainly unoccupied at every height. An empty square may still return `false`.
    #[inline]
    pub fn is_empty_at(&self, square: Square) -> bool {
        matches!(self.occupancy.at(square), Occupants::Nobody)
    }

    /// Returns the indexes of the creatures that might be in a rectangle, in order, unless a square of it is crowded.
    fn occupants(&self, first: Square, last: Square) -> Option<SmallVec<[u32; 8]>> {
        let mut places = SmallVec::<[u32; 8]>::new();
        for square in Square::rectangle(first, last) {
            match self.occupancy.at(square) {
                Occupants::Nobody => {}
                Occupants::AtMost(place) => places.push(place),
                Occupants::Several => return None,
            }
        }
        places.sort_unstable();
        places.dedup();
        Some(places)
    }

    /// Returns the living creatures on the board, of one side or of both, that overlap a rectangle.
    #[inline]
    pub fn within(&self, side: Option<Side>, first: Square, last: Square) -> SmallVec<[&CreatureState; 4]> {
        let listed = &self.present[side.map_or(0, Roster::list_of)];
        let area = (last.x - first.x + 1).saturating_mul(last.y - first.y + 1);
        let (near, only);
        let places: &[u32] = match self.occupancy.at(first) {
            Occupants::Nobody if area == 1 => return SmallVec::new(),
            Occupants::AtMost(place) if area == 1 => {
                only = [place];
                &only
            }
            _ if area < listed.len() as i32 / 2 => {
                near = self.occupants(first, last);
                near.as_deref().unwrap_or(listed)
            }
            _ => listed,
        };
        let mut found = SmallVec::new();
        for &place in places {
            let creature = &self.creatures[place as usize];
            let Space { at, span, .. } = creature.position.0;
            let is_in =
                (at.x <= last.x) & (at.y <= last.y) & (at.x + span > first.x) & (at.y + span > first.y);
            if is_in && side.is_none_or(|it| it == creature.identity.side) {
                found.push(creature);
            }
        }
        found
    }

    /// Whether a creature of a side might be within some steps of a footprint, at any height. In a crowd the answer is always yes.
    #[inline]
    pub fn may_be_near(&self, side: Side, footprint: Footprint, steps: i32) -> bool {
        let listed = &self.present[Roster::list_of(side)];
        listed.len() > 12
            || listed
                .iter()
                .any(|&it| footprint.is_within(steps, self.creatures[it as usize].position.0.footprint()))
    }

    /// Changes one part of a creature.
    #[inline(always)]
    pub fn edit<T: CreaturePart>(&mut self, id: Id, change: impl FnOnce(&mut T)) {
        let Some(place) = self.place(id) else { return };
        let creature = &mut self.creatures[place];
        let before = IndexedFacts::of(creature);
        change(T::of(creature));
        if T::AFFECTS_SIGHT && IndexedFacts::of(creature) != before {
            self.update_indexes(place, before);
        }
    }

    fn update_indexes(&mut self, place: usize, before: IndexedFacts) {
        let creature = &self.creatures[place];
        let now = IndexedFacts::of(creature);
        if now.space != before.space && creature.is_present() {
            self.occupancy.count(place as u32, before.space.footprint(), -1);
            self.occupancy.count(place as u32, now.space.footprint(), 1);
        }
        let has_only_moved =
            IndexedFacts { space: now.space, ..before } == now && creature.status.light_radius == Feet::ZERO;
        let moves = SightChange::Move(now.side, creature.id);
        let is_all = has_only_moved && [SightChange::Nothing, moves].contains(&self.sight_change);
        self.sight_change = if is_all { moves } else { SightChange::Anything };
        if now.side != before.side {
            self.relist();
        }
    }

    /// Changes whether a creature is in the game or on the board, and rebuilds the indexes.
    pub fn edit_presence(&mut self, id: Id, change: impl FnOnce(&mut CreatureState)) {
        if let Some(place) = self.place(id) {
            change(&mut self.creatures[place]);
            self.recount();
        }
    }

    /// Sets a creature's derived [`Status`], and rebuilds the indexes if they depend on the change.
    pub fn set_status(&mut self, id: Id, mut status: Status) {
        status.index_effects();
        self.sight_change = SightChange::Anything;
        let Some(place) = self.place(id) else { return };
        let was_present = self.creatures[place].is_present();
        let now = &mut self.creatures[place].status;
        let before = std::mem::replace(now, status);
        let counted = |it: &Status| {
            (
                it.mount,
                it.is_rideable,
                it.reach,
                it.radiates,
                it.is_inside,
                it.clause_triggers,
                it.watching_triggers,
                has_eyes(it),
            )
        };
        if before.is_dead != now.is_dead {
            let creature = &self.creatures[place];
            if creature.is_present() != was_present {
                self.occupancy.count(
                    place as u32,
                    creature.position.0.footprint(),
                    if was_present { -1 } else { 1 },
                );
            }
            self.relist();
        } else if before.conditions != now.conditions || counted(&before) != counted(now) {
            self.take_census();
        }
    }

    /// Adds a creature. Its id must be higher than every other creature's.
    pub fn add(&mut self, creature: CreatureState) {
        self.push(creature);
        self.recount();
    }

    /// Replaces every creature. The new creatures must be in id order.
    pub fn replace_all(&mut self, creatures: impl Iterator<Item = CreatureState>) {
        self.places.clear();
        self.creatures.clear();
        creatures.for_each(|creature| self.push(creature));
        self.recount();
    }

    fn push(&mut self, creature: CreatureState) {
        self.places.resize(creature.id.0 as usize, None);
        self.places.push(Some(self.creatures.len() as u32));
        self.creatures.push(creature);
    }

    fn recount(&mut self) {
        self.relist();
        self.occupancy.clear();
        for &place in &self.present[0] {
            self.occupancy.count(place, self.creatures[place as usize].position.0.footprint(), 1);
        }
    }

    fn relist(&mut self) {
        self.sight_change = SightChange::Anything;
        self.present.iter_mut().for_each(Vec::clear);
        for (place, it) in (0..).zip(&self.creatures).filter(|(_, it)| it.is_present()) {
            self.present[0].push(place);
            self.present[Roster::list_of(it.identity.side)].push(place);
        }
        self.take_census();
    }

    fn take_census(&mut self) {
        let mut conditions = std::mem::take(&mut self.census.conditions);
        conditions.clear();
        self.census = RosterSummary { conditions, ..RosterSummary::default() };
        let census = &mut self.census;
        for it in &self.creatures {
            census.radiates |= it.status.radiates;
            census.watching_triggers |= it.status.watching_triggers;
            census.clause_triggers |= it.status.clause_triggers;
            census.is_inside |= it.status.is_inside;
            census.is_summoned |= it.summoner.is_some() && !it.is_removed;
            if it.is_removed || it.status.is_dead {
                continue;
            }
            let eyes = &mut census.has_eyes[Roster::list_of(it.identity.side) - 1];
            *eyes = *eyes || (it.offstage.is_none() && has_eyes(&it.status));
            census.rides |= it.status.mount.is_some();
            census.has_mounts |= it.status.is_rideable;
            census.is_injured |= it.status.is_injured;
            census.is_offstage |= it.offstage.is_some();
            census.reach = census.reach.max(it.status.reach);
            for condition in &it.status.conditions {
                if !census.conditions.contains(condition) {
                    census.conditions.push(condition.clone());
                }
            }
        }
    }
}
