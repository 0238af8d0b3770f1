//! How far a creature is from things, and what it can touch.

use bevy::prelude::World;

use crate::engine::state::conditions::RIDING;
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::{Feet, Field, Place, Size, Space, Square};

impl<'w, W: Copy> Creature<'w, W> {
    /// Returns the space that the creature reaches from. A rider leans out from any side of its mount.
    #[inline]
    pub fn reaching_from(self) -> Space {
        match self.mount().filter(|_| self.has(&RIDING)).and_then(|id| self.game_state.find((), id)) {
            Some(mount) => mount.space,
            None => self.space,
        }
    }

    /// Returns the distance to another creature.
    pub fn distance_to(self, other: Self) -> Feet {
        self.game_state.metric().distance(self.reaching_from(), other.space)
    }

    /// Whether a space is within `reach` of the creature, with no wall between.
    pub fn reaches(self, other: Space, reach: Feet) -> bool {
        let from = self.reaching_from();
        self.game_state.metric().reaches(from, other, reach) && self.game_state.has_line(from, other)
    }

    /// Returns the creature's longest melee reach.
    pub fn reach(self) -> Feet {
        self.status.reach
    }

    /// Whether another creature is within 5 ft, with no wall between them.
    pub fn is_beside(self, other: Self) -> bool {
        self.reaches(other.space, Feet::SQUARE)
    }
}

/// Returns a creature in a space, other than `except` and its mount or rider.
pub fn occupant(world: &World, space: Space, except: Id) -> Option<Creature<'_>> {
    let is_joined = |other: Creature| world.find(except).is_some_and(|it| it.is_joined_to(other));
    world.present().find(|&other| other.id != except && other.space.overlaps(space) && !is_joined(other))
}

/// Returns the nearest free space on the floor for a creature of this size. Pits count only if `near` is in
/// one.
pub fn nearest_free(world: &World, near: Square, size: Size, except: Id) -> Option<Space> {
    let map = world.map();
    let level = |space: &Space| map.cell(near).is_pit() || !map.cell(space.at).is_pit();
    let free =
        |at: Square| map.standing(at, size).filter(|&it| level(&it) && occupant(world, it, except).is_none());
    let mut found = None;
    let ways = |from: Square| {
        let open = from.neighbours().into_iter().filter(|&to| map.can_shift(from.into(), to));
        open.map(|to| (to, 2 + u32::from(to.x != from.x && to.y != from.y))).collect()
    };
    Field::spread(map, &[near], ways, |at, _| {
        found = free(at);
        found.is_some()
    });
    found
}

/// Whether a creature can touch something at a place.
pub fn within_reach(who: Creature, place: Place) -> bool {
    place.squares().into_iter().any(|square| {
        let at_hand = who.reaches(Space::cube(square, who.game_state.map().cell(square).floor), Feet::SQUARE);
        if matches!(place, Place::In(_)) {
            at_hand
        } else {
            at_hand && who.space.footprint().contains(square)
        }
    })
}
