//! System parameters that give a house rule's system read access to the game.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Component, Query, Res, World};

use super::creature::CreatureData;
use super::game_state::GameState;
use super::id::Id;
use super::{Creature, WorldExt};
use crate::content::Side;

/// A system parameter that reads creatures: their stat blocks, conditions and positions, and what they see.
#[derive(SystemParam)]
pub struct Creatures<'w> {
    state: Res<'w, GameState>,
}

impl Creatures<'_> {
    /// Returns the creature with an id from a hook. Panics if there is none.
    pub fn get(&self, id: Id) -> CreatureData<'_> {
        self.state.creature((), id)
    }

    /// Returns the living creatures of one side that are on the board.
    pub fn side(&self, side: Side) -> impl Iterator<Item = CreatureData<'_>> {
        self.state.on_the_board((), Some(side))
    }
}

/// A system parameter for planning: the creatures that it returns can be asked what they could do, and at what odds.
///
/// A plan runs every other rule's systems, which may read anything, so this has read access to the whole world. A system
/// that needs no plan takes [`Creatures`].
#[derive(SystemParam)]
pub struct Planner<'w> {
    world: &'w World,
}

impl<'w> Planner<'w> {
    /// Returns the creature with an id from a hook. Panics if there is none.
    pub fn get(&self, id: Id) -> Creature<'w> {
        self.world.creature(id)
    }

    /// Returns the living creatures of one side that are on the board.
    pub fn side(&self, side: Side) -> impl Iterator<Item = Creature<'w>> + use<'w> {
        self.game().on_the_board(self.world, Some(side))
    }

    /// Returns the map, the fight and the content.
    pub fn game(&self) -> &'w GameState {
        self.world.resource()
    }
}

/// A [`Query`] for one component, which takes the game's [`Id`] in place of an `Entity`.
#[derive(SystemParam)]
pub struct QueryById<'w, 's, T: Component> {
    state: Res<'w, GameState>,
    query: Query<'w, 's, &'static T>,
}

impl<T: Component> QueryById<'_, '_, T> {
    /// Returns the component of a creature or an item, if it has one.
    pub fn get(&self, id: Id) -> Option<&T> {
        self.query.get(self.state.entity(id)?).ok()
    }
}
