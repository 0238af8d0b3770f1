//! Copying components for a snapshot, and the registry of components that house rules add.

use std::sync::Arc;

use bevy::prelude::{Component, Resource, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::id::Id;
use super::world_ext::WorldExt;

/// Returns a copy of every component of one type, in id order.
pub fn copy<T: Component + Clone>(world: &World) -> Vec<(Id, T)> {
    world.with_component::<T>().map(|(id, component)| (id, component.clone())).collect()
}

/// Replaces all components of one type with the ones in a [`copy`].
pub fn restore<T: Component + Clone>(world: &mut World, copy: &[(Id, T)]) {
    // An entity that keeps its set of components stays where it is in its table, which is much faster.
    let is_stale = |id: &Id| copy.binary_search_by_key(id, |it| it.0).is_err();
    for id in world.with_component::<T>().map(|it| it.0).filter(is_stale).collect::<Vec<_>>() {
        world.remove_component::<T>(id);
    }
    copy.iter().for_each(|(id, component)| world.insert_component(*id, component.clone()));
}

/// A [`copy`] of a house rule's component, whose type the engine does not know.
pub trait ComponentCopy: Send + Sync {
    /// Puts the copied components back in a world.
    fn restore(&self, world: &mut World);

    /// Serialises the components for a save.
    fn to_json(&self) -> serde_json::Result<Value>;
}

impl<T: Component + Clone + Serialize> ComponentCopy for Vec<(Id, T)> {
    fn restore(&self, world: &mut World) {
        restore(world, self);
    }

    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }
}

/// The functions that copy, load and clear one component type of a house rule.
pub struct RuleComponent {
    /// The component's name in a save, which never changes.
    pub key: Arc<str>,
    pub copy: fn(&World) -> Arc<dyn ComponentCopy>,
    pub from_json: fn(Value) -> serde_json::Result<Arc<dyn ComponentCopy>>,
    pub clear: fn(&mut World),
}

impl RuleComponent {
    /// Creates the entry for a component type, which is saved under `key`.
    pub fn of<T: Component + Clone + Serialize + DeserializeOwned>(key: &str) -> RuleComponent {
        RuleComponent {
            key: key.into(),
            copy: |world| Arc::new(copy::<T>(world)),
            from_json: |json| Ok(Arc::new(serde_json::from_value::<Vec<(Id, T)>>(json)?)),
            clear: |world| restore::<T>(world, &[]),
        }
    }
}

/// The components that the house rules in force keep in saves and undo.
#[derive(Resource, Default)]
pub struct RuleComponents(pub Vec<RuleComponent>);
