//! Short ways to read a game's world, and the only ways to change its components.

use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::prelude::{Bundle, Component, Entity, World};

use super::creature::Creature;
use super::game_state::{Conventions, GameState};
use super::id::Id;
use super::progress::{Fight, Progress};
use super::roster::{Change, CreatureState};
use crate::content::{Content, Layout, Level, Side};
use crate::grid::{Map, Metric};

/// A thing has gained or lost components, so the roster takes another look at it.
fn look_again(world: &mut World, id: Id, entity: Entity) {
    CreatureState::of(id, world.entity(entity)).into_iter().for_each(|it| world.scene_mut().roster.enter(it));
}

/// Short ways to the parts of a game's world.
pub trait WorldExt {
    /// The world itself.
    fn world(&self) -> &World;
    /// The world itself, to change.
    fn world_mut(&mut self) -> &mut World;

    /// What nearly every question needs.
    fn scene(&self) -> &GameState {
        self.world().resource()
    }

    /// The same, for the engine to change.
    fn scene_mut(&mut self) -> &mut GameState {
        self.world_mut().resource_mut::<GameState>().into_inner()
    }

    /// The entity behind an id.
    fn entity_of(&self, id: Id) -> Option<Entity> {
        self.scene().roster.entities.get(id.0 as usize).copied()
    }

    /// One component of a thing.
    fn part<T: Component>(&self, id: Id) -> Option<&T> {
        self.world().get(self.entity_of(id)?)
    }

    /// Every thing with a component, in the order of their ids.
    fn all<T: Component>(&self) -> impl Iterator<Item = (Id, &T)> {
        let (world, mut all) = (self.world(), Vec::new());
        if let Some(mut query) = world.component_id::<T>().and_then(|_| world.try_query::<(&Id, &T)>()) {
            all.extend(query.iter(world).map(|(&id, part)| (id, part)));
            all.sort_by_key(|it| it.0);
        }
        all.into_iter()
    }

    /// Changes a component, if the thing has it.
    fn edit<T: Component<Mutability = Mutable>>(&mut self, id: Id, change: impl FnOnce(&mut T)) {
        if let Some(mut part) = self.entity_of(id).and_then(|entity| self.world_mut().get_mut(entity)) {
            change(&mut part);
            Change::of(&*part).into_iter().for_each(|it| self.scene_mut().roster.note(id, it));
        }
    }

    /// Gives a thing components, in place of any of the same types.
    fn put(&mut self, id: Id, parts: impl Bundle) {
        if let Some(entity) = self.entity_of(id) {
            self.world_mut().entity_mut(entity).insert(parts);
            look_again(self.world_mut(), id, entity);
        }
    }

    /// Takes a component away from a thing.
    fn take<T: Component>(&mut self, id: Id) -> Option<T> {
        let entity = self.entity_of(id).filter(|&it| self.world().entity(it).contains::<T>())?;
        let part = self.world_mut().entity_mut(entity).take();
        look_again(self.world_mut(), id, entity);
        part
    }

    /// Makes a new thing.
    fn create(&mut self, parts: impl Bundle) -> Id {
        let id = Id(self.scene().roster.entities.len() as u32);
        let entity = self.world_mut().spawn((id, parts)).id();
        self.scene_mut().roster.entities.push(entity);
        look_again(self.world_mut(), id, entity);
        id
    }

    /// The creature with an id that came from outside, if there is one.
    fn find(&self, id: Id) -> Option<Creature<'_>> {
        self.scene().find(self.world(), id)
    }

    /// The creature with an id that the engine gave out, or that a check has passed.
    fn creature(&self, id: Id) -> Creature<'_> {
        self.find(id).expect("commands and saves are checked for ids that name no creature")
    }

    /// Every creature, dead and offstage ones too.
    fn creatures(&self) -> impl Iterator<Item = Creature<'_>> {
        let (world, scene) = (self.world(), self.scene());
        scene.roster.glances.iter().filter(|it| !it.is_gone).map(move |it| Creature::new(world, scene, it))
    }

    /// Every living creature on the board.
    fn present(&self) -> impl Iterator<Item = Creature<'_>> {
        Creature::on_the_board(self.world(), self.scene(), None)
    }

    /// The living creatures of one side that are on the board.
    fn side(&self, side: Side) -> impl Iterator<Item = Creature<'_>> {
        Creature::on_the_board(self.world(), self.scene(), Some(side))
    }

    /// The ids of the living heroes.
    fn heroes(&self) -> Vec<Id> {
        self.present().filter(|it| it.is_character()).map(|hero| hero.id).collect()
    }

    /// The map.
    fn map(&self) -> &Map {
        self.scene().map()
    }

    /// The level.
    fn level(&self) -> &Arc<Level> {
        &self.scene().dungeon.level
    }

    /// The level's tiles, square by square.
    fn layout(&self) -> &Arc<Layout> {
        &self.scene().dungeon.layout
    }

    /// The content.
    fn content(&self) -> &Arc<Content> {
        &self.scene().dungeon.content
    }

    /// What the rules in force have settled about the table.
    fn conventions(&self) -> &Conventions {
        self.scene().conventions()
    }

    /// How diagonals are measured.
    fn metric(&self) -> Metric {
        self.conventions().metric
    }

    /// Where the game has got to.
    fn flow(&self) -> &Progress {
        self.scene().flow()
    }

    /// The fight, if there is one.
    fn fight(&self) -> Option<&Fight> {
        self.flow().fight.as_ref()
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
