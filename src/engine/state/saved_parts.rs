//! Which components and resources a snapshot copies.

use std::sync::Arc;

use bevy::prelude::{Component, Resource, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::game_state::GameState;
use super::id::Id;
use super::progress::Progress;
use super::world_ext::WorldExt;
use super::zone::Zone;

/// A copy of one resource, or of one component of every thing that has it.
pub trait Column: Send + Sync {
    fn restore(&self, world: &mut World);
    fn to_json(&self) -> serde_json::Result<Value>;
}

struct Components<T>(Vec<(Id, T)>);

impl<T: Component + Clone + Serialize> Column for Components<T> {
    fn restore(&self, world: &mut World) {
        // An entity that keeps its set of components stays where it is in its table, which is much faster.
        let is_kept = |id: &Id| self.0.binary_search_by_key(id, |it| it.0).is_ok();
        let stale = world.all::<T>().filter(|it| !is_kept(&it.0)).filter_map(|it| world.entity_of(it.0));
        stale.collect::<Vec<_>>().into_iter().for_each(|entity| _ = world.entity_mut(entity).remove::<T>());
        for (id, part) in &self.0 {
            world
                .entity_of(*id)
                .into_iter()
                .for_each(|entity| _ = world.entity_mut(entity).insert(part.clone()));
        }
    }

    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(&self.0)
    }
}

struct Single<T>(T);

impl<T: Resource + Clone + Serialize> Column for Single<T> {
    fn restore(&self, world: &mut World) {
        world.insert_resource(self.0.clone());
    }

    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(&self.0)
    }
}

/// A field of the [`GameState`] that is part of a game's state.
pub trait OfScene: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    fn of(scene: &GameState) -> &Self;
    fn put_in(self, scene: &mut GameState);
}

impl OfScene for Progress {
    fn of(scene: &GameState) -> &Progress {
        &scene.flow
    }

    fn put_in(self, scene: &mut GameState) {
        scene.flow = self;
    }
}

impl OfScene for Vec<Zone> {
    fn of(scene: &GameState) -> &Self {
        &scene.zones
    }

    fn put_in(self, scene: &mut GameState) {
        scene.zones = self;
    }
}

struct Field<T>(T);

impl<T: OfScene> Column for Field<T> {
    fn restore(&self, world: &mut World) {
        self.0.clone().put_in(world.scene_mut());
    }

    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(&self.0)
    }
}

/// How to keep one type. Its key is its name in a save, so it never changes.
#[derive(Clone)]
pub struct SavedPart {
    pub key: Arc<str>,
    pub(in crate::engine) copy: fn(&World) -> Arc<dyn Column>,
    pub read: fn(Value) -> serde_json::Result<Arc<dyn Column>>,
    pub clear: fn(&mut World),
}

impl SavedPart {
    pub fn component<T: Component + Clone + Serialize + DeserializeOwned>(key: &str) -> SavedPart {
        SavedPart {
            key: key.into(),
            copy: |world| {
                Arc::new(Components(world.all::<T>().map(|(id, part)| (id, part.clone())).collect()))
            },
            read: |json| Ok(Arc::new(Components::<T>(serde_json::from_value(json)?))),
            clear: |world| {
                let holders: Vec<Id> = world.all::<T>().map(|(id, _)| id).collect();
                holders.into_iter().for_each(|id| drop(world.take::<T>(id)));
            },
        }
    }

    pub fn resource<T: Resource + Clone + Serialize + DeserializeOwned>(key: &str) -> SavedPart {
        SavedPart {
            key: key.into(),
            copy: |world| Arc::new(Single(world.resource::<T>().clone())),
            read: |json| Ok(Arc::new(Single::<T>(serde_json::from_value(json)?))),
            clear: |_| {},
        }
    }

    pub fn of_scene<T: OfScene>(key: &str) -> SavedPart {
        SavedPart {
            key: key.into(),
            copy: |world| Arc::new(Field(T::of(world.scene()).clone())),
            read: |json| Ok(Arc::new(Field::<T>(serde_json::from_value(json)?))),
            clear: |_| {},
        }
    }
}

/// Every type that is part of a game's state. Whatever is not here is worked out from what is.
#[derive(Resource)]
pub struct SavedParts {
    pub of_engine: Vec<SavedPart>,
    pub of_rules: Vec<SavedPart>,
}

impl SavedParts {
    pub fn all(&self) -> impl Iterator<Item = &SavedPart> {
        self.of_engine.iter().chain(&self.of_rules)
    }
}
