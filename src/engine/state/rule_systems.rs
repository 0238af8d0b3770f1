//! The systems of the house rules in force, listed by the hook that each is on.

use std::any::{Any, TypeId};
use std::sync::Mutex;

use bevy::ecs::system::{BoxedReadOnlySystem, BoxedSystem, ReadOnlySystem};
use bevy::prelude::{InMut, IntoSystem, System, World};
use bevy::utils::TypeIdMap;

use super::game_state::GameState;
use super::world_ext::WorldExt;
use crate::content::ConditionId;

/// When a system runs among those on its hook. Equals run in the order of the rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Early,
    Normal,
    Late,
}

/// The conditions of which somebody has to have one, for a system to run. With none, it always does.
pub type Gate = Vec<&'static ConditionId>;

pub struct Hooked<T> {
    order: Priority,
    gate: Gate,
    pub(in crate::engine) system: T,
}

impl<T> Hooked<T> {
    pub fn is_due(&self, scene: &GameState) -> bool {
        self.gate.is_empty() || self.gate.iter().any(|condition| scene.anyone_has(condition))
    }
}

pub type Adviser<H> = Mutex<BoxedReadOnlySystem<InMut<'static, H>>>;

pub struct Reactor<H: 'static> {
    pub(in crate::engine) make: Box<dyn Fn() -> BoxedSystem<InMut<'static, H>> + Send + Sync>,
    /// A running system is out of this list, so a hook that sets itself off gets a fresh one.
    pub(in crate::engine) idle: Vec<BoxedSystem<InMut<'static, H>>>,
}

/// The systems of the rules in force: for each type of system, a `Vec<Hooked<_>>`.
#[derive(Default)]
pub struct Systems(TypeIdMap<Box<dyn Any + Send + Sync>>);

impl Systems {
    #[inline]
    pub fn list<T: 'static>(&self) -> &[Hooked<T>] {
        if self.0.is_empty() {
            return &[];
        }
        let list = self.0.get(&TypeId::of::<T>()).and_then(|list| list.downcast_ref::<Vec<_>>());
        list.map_or(&[], Vec::as_slice)
    }

    fn list_mut<T: 'static>(&mut self) -> Option<&mut Vec<Hooked<T>>> {
        self.0.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    fn add<T: Send + Sync + 'static>(&mut self, hooked: Hooked<T>) {
        self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(Vec::<Hooked<T>>::new()));
        if let Some(list) = self.list_mut() {
            list.insert(list.partition_point(|it| it.order <= hooked.order), hooked);
        }
    }

    pub fn reactor<H: 'static>(&mut self, place: usize) -> Option<&mut Reactor<H>> {
        Some(&mut self.list_mut()?.get_mut(place)?.system)
    }
}

pub fn add_adviser<H: 'static, M, S>(world: &mut World, order: Priority, gate: Gate, system: S)
where
    S: IntoSystem<InMut<'static, H>, (), M, System: ReadOnlySystem>,
{
    let mut system = IntoSystem::into_system(system);
    system.initialize(world);
    world.scene_mut().systems.add::<Adviser<H>>(Hooked { order, gate, system: Mutex::new(Box::new(system)) });
}

pub fn add_reactor<H: 'static, M, S>(world: &mut World, order: Priority, gate: Gate, system: S)
where
    S: IntoSystem<InMut<'static, H>, (), M> + Copy + Send + Sync + 'static,
{
    let make = Box::new(move || Box::new(IntoSystem::into_system(system)) as BoxedSystem<_>);
    world.scene_mut().systems.add(Hooked { order, gate, system: Reactor::<H> { make, idle: Vec::new() } });
}
