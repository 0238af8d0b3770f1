//! System parameters, with which a house rule's system says what it reads.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Component, Query, Res};

use super::creature::CreatureData;
use super::game_state::GameState;
use super::id::Id;
use crate::content::Side;

/// Reads creatures: their sheets, conditions and places, and what they see.
#[derive(SystemParam)]
pub struct Creatures<'w> {
    state: Res<'w, GameState>,
}

impl Creatures<'_> {
    /// The creature with an id that a hook has given.
    pub fn get(&self, id: Id) -> CreatureData<'_> {
        self.state.creature((), id)
    }

    /// The living creatures of one side that are on the board.
    pub fn side(&self, side: Side) -> impl Iterator<Item = CreatureData<'_>> {
        self.state.on_the_board((), Some(side))
    }
}

/// A [`Query`] for one component, which takes the game's [`Id`] in place of an `Entity`.
#[derive(SystemParam)]
pub struct QueryById<'w, 's, T: Component> {
    state: Res<'w, GameState>,
    query: Query<'w, 's, &'static T>,
}

impl<T: Component> QueryById<'_, '_, T> {
    /// The component of a creature or an item, if it has one.
    pub fn get(&self, id: Id) -> Option<&T> {
        self.query.get(self.state.entity(id)?).ok()
    }
}
