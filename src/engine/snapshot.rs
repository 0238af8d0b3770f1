//! Copies of a game's whole state: for undo, for questions, and for saves.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::{Component, Resource, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::journal::Journal;
use super::roster::Glance;
use super::rule::{InForce, install};
use super::*;

/// A copy of one resource, or of one component of every thing that has it.
pub(super) trait Column: Send + Sync {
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

/// A field of the [`Scene`] that is part of a game's state.
trait OfScene: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    fn of(scene: &Scene) -> &Self;
    fn put_in(self, scene: &mut Scene);
}

impl OfScene for Flow {
    fn of(scene: &Scene) -> &Flow {
        &scene.flow
    }

    fn put_in(self, scene: &mut Scene) {
        scene.flow = self;
    }
}

impl OfScene for Vec<zones::Zone> {
    fn of(scene: &Scene) -> &Self {
        &scene.zones
    }

    fn put_in(self, scene: &mut Scene) {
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
pub(super) struct Kept {
    pub key: Arc<str>,
    copy: fn(&World) -> Arc<dyn Column>,
    pub read: fn(Value) -> serde_json::Result<Arc<dyn Column>>,
    pub clear: fn(&mut World),
}

impl Kept {
    pub fn component<T: Component + Clone + Serialize + DeserializeOwned>(key: &str) -> Kept {
        Kept {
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

    fn resource<T: Resource + Clone + Serialize + DeserializeOwned>(key: &str) -> Kept {
        Kept {
            key: key.into(),
            copy: |world| Arc::new(Single(world.resource::<T>().clone())),
            read: |json| Ok(Arc::new(Single::<T>(serde_json::from_value(json)?))),
            clear: |_| {},
        }
    }

    fn of_scene<T: OfScene>(key: &str) -> Kept {
        Kept {
            key: key.into(),
            copy: |world| Arc::new(Field(T::of(world.scene()).clone())),
            read: |json| Ok(Arc::new(Field::<T>(serde_json::from_value(json)?))),
            clear: |_| {},
        }
    }
}

/// Every type that is part of a game's state. Whatever is not here is worked out from what is.
#[derive(Resource)]
pub(super) struct Registry {
    of_engine: Vec<Kept>,
    pub of_rules: Vec<Kept>,
}

impl Registry {
    pub fn all(&self) -> impl Iterator<Item = &Kept> {
        self.of_engine.iter().chain(&self.of_rules)
    }
}

impl Default for Registry {
    fn default() -> Registry {
        let of_engine = vec![
            Kept::of_scene::<Flow>("flow"),
            Kept::resource::<Fog>("fog"),
            Kept::resource::<Tally>("tally"),
            Kept::resource::<luck::Luck>("luck"),
            Kept::resource::<Seats>("seats"),
            Kept::resource::<dm::Notes>("notes"),
            Kept::resource::<journey::Journey>("journey"),
            Kept::component::<heroes::Build>("build"),
            Kept::component::<death::Scars>("scars"),
            Kept::component::<gear::ItemState>("item-state"),
            Kept::component::<gear::Lying>("lying"),
            Kept::of_scene::<Vec<zones::Zone>>("zones"),
            Kept::component::<summons::Summoned>("summoned"),
            Kept::component::<Readied>("readied"),
            Kept::component::<super::readying::Waiting>("waiting"),
            Kept::component::<Identity>("identity"),
            Kept::component::<Sheet>("sheet"),
            Kept::component::<Body>("body"),
            Kept::component::<Health>("health"),
            Kept::component::<Spent>("spent"),
            Kept::component::<Gear>("gear"),
            Kept::component::<Item>("item"),
            Kept::component::<Trace>("trace"),
            Kept::component::<Offstage>("offstage"),
            Kept::component::<Gone>("gone"),
            Kept::component::<budget::Budget>("budget"),
            Kept::component::<conditions::Conditions>("conditions"),
            Kept::component::<initiative::RolledAhead>("rolled-ahead"),
            Kept::component::<fixtures::Door>("door"),
            Kept::component::<fixtures::Trap>("trap"),
            Kept::component::<fixtures::Chest>("chest"),
        ];
        Registry { of_engine, of_rules: Vec::new() }
    }
}

/// A game's state at one moment, dice and fog included. The journal only grows, so its length is
/// enough to go back to.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) dungeon: Dungeon,
    pub(super) ruleset: Arc<Ruleset>,
    pub(super) things: usize,
    pub(super) journal: usize,
    pub(super) columns: BTreeMap<Arc<str>, Arc<dyn Column>>,
}

impl Snapshot {
    pub(super) fn of(world: &World) -> Snapshot {
        let kept = world.resource::<Registry>().all();
        Snapshot {
            dungeon: world.scene().dungeon.clone(),
            ruleset: world.resource::<InForce>().0.clone(),
            things: world.scene().roster.entities.len(),
            journal: world.resource::<Journal>().entries.len(),
            columns: kept.map(|kept| (kept.key.clone(), (kept.copy)(world))).collect(),
        }
    }

    /// Puts the kept state back, and nothing that is worked out from it.
    pub(super) fn unpack(&self, world: &mut World) {
        if !Arc::ptr_eq(&self.ruleset, &world.resource::<InForce>().0) {
            install(world, self.ruleset.clone());
        }
        if !Arc::ptr_eq(&self.dungeon.level, world.level()) {
            world.scene_mut().dungeon = self.dungeon.clone();
        }
        let mut entities = std::mem::take(&mut world.scene_mut().roster.entities);
        entities.drain(self.things.min(entities.len())..).for_each(|entity| _ = world.despawn(entity));
        let missing = entities.len() as u32..self.things as u32;
        entities.extend(missing.map(|id| world.spawn(Id(id)).id()));
        world.scene_mut().roster.entities = entities;
        self.columns.values().for_each(|column| column.restore(world));
        let entities = (0..).map(Id).zip(&world.scene().roster.entities);
        let glances = entities.filter_map(|(id, &entity)| Glance::of(id, world.entity(entity))).collect();
        world.scene_mut().roster.fill(glances);
        world.resource_mut::<Journal>().entries.truncate(self.journal);
    }

    pub(super) fn restore(&self, world: &mut World) {
        self.unpack(world);
        fixtures::rebuild_board(world);
        for id in world.all::<Sheet>().map(|(id, _)| id).collect::<Vec<_>>() {
            conditions::refresh(world, id);
        }
    }
}
