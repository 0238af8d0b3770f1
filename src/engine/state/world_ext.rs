//! Shortcuts for reading a game's world, and the only methods that change its components.

use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::prelude::{Bundle, Component, Entity, World};

use super::creature::Creature;
use super::creature_parts::Offstage;
use super::creature_state::CreaturePart;
use super::game_state::{GameOptions, GameState};
use super::id::Id;
use super::progress::{Fight, Progress};
use super::roster::SightChange;
use crate::content::{Content, Layout, Level, Side};
use crate::grid::{Map, Metric};

/// Shortcuts for reading and changing the parts of a game's `World`.
pub trait WorldExt {
    /// Returns the world.
    fn world(&self) -> &World;
    /// Returns the world mutably.
    fn world_mut(&mut self) -> &mut World;

    /// Returns the [`GameState`] resource.
    fn game_state(&self) -> &GameState {
        self.world().resource()
    }

    /// Returns the [`GameState`] resource mutably, for the engine to change.
    fn game_state_mut(&mut self) -> &mut GameState {
        self.world_mut().resource_mut::<GameState>().into_inner()
    }

    /// Returns the entity for an id.
    fn entity_of(&self, id: Id) -> Option<Entity> {
        self.game_state().entity(id)
    }

    /// Returns a component of a creature, an item or a fixture.
    fn component<T: Component>(&self, id: Id) -> Option<&T> {
        self.world().get(self.entity_of(id)?)
    }

    /// Returns every component of one type with its owner's id, in id order.
    fn with_component<T: Component>(&self) -> impl Iterator<Item = (Id, &T)> {
        let (world, mut all) = (self.world(), Vec::new());
        // Building a query takes far longer than finding the few entities that it would match.
        let kinds = world.component_id::<T>().and_then(|it| world.archetypes().component_index().get(&it));
        for holder in
            kinds.into_iter().flat_map(|it| it.keys()).flat_map(|&it| world.archetypes()[it].entities())
        {
            let entity = world.entity(holder.id());
            all.extend(entity.get::<Id>().copied().zip(entity.get::<T>()));
        }
        all.sort_by_key(|it| it.0);
        all.into_iter()
    }

    /// Changes a component, if the entity has it.
    fn edit_component<T: Component<Mutability = Mutable>>(&mut self, id: Id, change: impl FnOnce(&mut T)) {
        if let Some(mut component) = self.entity_of(id).and_then(|entity| self.world_mut().get_mut(entity)) {
            change(&mut component);
        }
    }

    /// Inserts components on an entity, replacing any of the same types.
    fn insert_component(&mut self, id: Id, components: impl Bundle) {
        if let Some(entity) = self.entity_of(id) {
            self.world_mut().entity_mut(entity).insert(components);
        }
    }

    /// Removes a component from an entity and returns it.
    fn remove_component<T: Component>(&mut self, id: Id) -> Option<T> {
        let entity = self.entity_of(id).filter(|&it| self.world().entity(it).contains::<T>())?;
        self.world_mut().entity_mut(entity).take()
    }

    /// Spawns an entity with the next id, and returns that id.
    fn spawn_with_id(&mut self, components: impl Bundle) -> Id {
        let id = Id(self.game_state().roster.entities.len() as u32);
        let entity = self.world_mut().spawn((id, components)).id();
        self.game_state_mut().roster.entities.push(entity);
        id
    }

    /// Changes one part of a creature, such as its `Health`.
    #[inline]
    fn edit<T: CreaturePart>(&mut self, who: Id, change: impl FnOnce(&mut T)) {
        self.game_state_mut().roster.edit(who, change);
    }

    /// Replaces one part of a creature.
    fn set<T: CreaturePart>(&mut self, who: Id, part: T) {
        self.edit(who, |own: &mut T| *own = part);
        self.game_state_mut().roster.sight_change = SightChange::Anything;
    }

    /// Takes a creature off the board to wait, or puts it back if `offstage` is `None`.
    fn set_offstage(&mut self, who: Id, offstage: Option<Offstage>) {
        self.game_state_mut().roster.edit_presence(who, |creature| creature.offstage = offstage);
    }

    /// Takes a creature out of the game, or puts it back.
    fn set_removed(&mut self, who: Id, is_removed: bool) {
        self.game_state_mut().roster.edit_presence(who, |creature| creature.is_removed = is_removed);
    }

    /// Returns the creature with an id, if there is one. Use this for ids from outside the engine.
    fn find(&self, id: Id) -> Option<Creature<'_>> {
        self.game_state().find(self.world(), id)
    }

    /// Returns the creature with an engine-issued or validated id. Panics if there is none.
    fn creature(&self, id: Id) -> Creature<'_> {
        self.game_state().creature(self.world(), id)
    }

    /// Returns every creature in the game, including dead and offstage ones.
    fn creatures(&self) -> impl Iterator<Item = Creature<'_>> {
        let (world, game_state) = (self.world(), self.game_state());
        game_state
            .roster
            .all()
            .iter()
            .filter(|it| !it.is_removed)
            .map(move |it| Creature::new(world, game_state, it))
    }

    /// Returns every living creature on the board.
    fn present(&self) -> impl Iterator<Item = Creature<'_>> {
        self.game_state().on_the_board(self.world(), None)
    }

    /// Returns the living creatures of one side that are on the board.
    fn side(&self, side: Side) -> impl Iterator<Item = Creature<'_>> {
        self.game_state().on_the_board(self.world(), Some(side))
    }

    /// Returns the ids of the living heroes, excluding summoned creatures.
    fn heroes(&self) -> Vec<Id> {
        self.present().filter(|it| it.is_character()).map(|hero| hero.id).collect()
    }

    /// Returns the map, with the current state of its doors and zones.
    fn map(&self) -> &Map {
        self.game_state().map()
    }

    /// Returns the level that is being played.
    fn level(&self) -> &Arc<Level> {
        &self.game_state().dungeon.level
    }

    /// Returns the layout of the level's tiles, square by square.
    fn layout(&self) -> &Arc<Layout> {
        &self.game_state().dungeon.layout
    }

    /// Returns the game's content definitions.
    fn content(&self) -> &Arc<Content> {
        &self.game_state().dungeon.content
    }

    /// Returns the game-wide options that the house rules have set.
    fn options(&self) -> &GameOptions {
        self.game_state().options()
    }

    /// Returns how diagonals are measured.
    fn metric(&self) -> Metric {
        self.options().metric
    }

    /// Returns the game's current fight, ending and clock.
    fn progress(&self) -> &Progress {
        self.game_state().progress()
    }

    /// Returns the current fight, if there is one.
    fn fight(&self) -> Option<&Fight> {
        self.progress().fight.as_ref()
    }
}

impl WorldExt for World {
    fn world(&self) -> &World {
        self
    }

    fn world_mut(&mut self) -> &mut World {
        self
    }
}
