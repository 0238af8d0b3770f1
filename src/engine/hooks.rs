//! Runs the systems that house rules add.
//!
//! A hook is a type from [`points`](super::points). A rule's system takes it as `InMut<Hook>`, beside
//! any other system parameters. There are two kinds:
//!
//! - An *adviser* only reads the world, so checks and previews can consult it through `&World`.
//! - A *reactor* may change the world, and may set off further hooks, itself included.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex};

use bevy::ecs::system::{BoxedReadOnlySystem, BoxedSystem, ReadOnlySystem};
use bevy::prelude::{InMut, IntoSystem, Resource, System, World};
use bevy::utils::TypeIdMap;

/// When a system runs among those on its hook. Equals run in the order of the rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    Early,
    Normal,
    Late,
}

type Adviser<H> = Mutex<BoxedReadOnlySystem<InMut<'static, H>>>;

struct Reactor<H: 'static> {
    make: Box<dyn Fn() -> BoxedSystem<InMut<'static, H>> + Send + Sync>,
    /// A running system is out of this list, so a hook that sets itself off gets a fresh one.
    idle: Mutex<Vec<BoxedSystem<InMut<'static, H>>>>,
}

/// The systems of the rules in force: for each type of entry, a `Vec<(Order, Arc<Entry>)>`.
#[derive(Resource, Default)]
pub(super) struct Systems(TypeIdMap<Box<dyn Any + Send + Sync>>);

impl Systems {
    fn list<T: 'static>(&self) -> &[(Order, Arc<T>)] {
        let list = self.0.get(&TypeId::of::<T>()).and_then(|list| list.downcast_ref::<Vec<_>>());
        list.map_or(&[], Vec::as_slice)
    }

    fn add<T: Send + Sync + 'static>(&mut self, order: Order, entry: T) {
        let mut list = self.list::<T>().to_vec();
        list.push((order, Arc::new(entry)));
        list.sort_by_key(|(order, _)| *order);
        self.0.insert(TypeId::of::<T>(), Box::new(list));
    }
}

pub(super) fn add_adviser<H: 'static, M, S>(world: &mut World, order: Order, system: S)
where
    S: IntoSystem<InMut<'static, H>, (), M, System: ReadOnlySystem>,
{
    let mut system = IntoSystem::into_system(system);
    system.initialize(world);
    world.resource_mut::<Systems>().add::<Adviser<H>>(order, Mutex::new(Box::new(system)));
}

pub(super) fn add_reactor<H: 'static, M, S>(world: &mut World, order: Order, system: S)
where
    S: IntoSystem<InMut<'static, H>, (), M> + Copy + Send + Sync + 'static,
{
    let make = Box::new(move || Box::new(IntoSystem::into_system(system)) as BoxedSystem<_>);
    world.resource_mut::<Systems>().add(order, Reactor::<H> { make, idle: Mutex::default() });
}

/// Running hooks.
pub trait Hooks {
    /// Lets the rules in force amend an answer.
    fn consult<H: 'static>(&self, hook: H) -> H;
    /// Lets the rules in force react to something.
    fn announce<H: 'static>(&mut self, hook: H) -> H;
}

impl Hooks for World {
    fn consult<H: 'static>(&self, mut hook: H) -> H {
        for (_, adviser) in self.resource::<Systems>().list::<Adviser<H>>() {
            // An adviser that asks its own question gets the answer without itself.
            if let Ok(mut system) = adviser.try_lock() {
                let ran = system.run_readonly(&mut hook, self);
                debug_assert!(ran.is_ok(), "a rule's system lacks a parameter: {ran:?}");
            }
        }
        hook
    }

    fn announce<H: 'static>(&mut self, mut hook: H) -> H {
        for (_, reactor) in self.resource::<Systems>().list::<Reactor<H>>().to_vec() {
            let idle = reactor.idle.lock().ok().and_then(|mut idle| idle.pop());
            let mut system = idle.unwrap_or_else(|| {
                let mut system = (reactor.make)();
                system.initialize(self);
                system
            });
            let ran = system.run(&mut hook, self);
            debug_assert!(ran.is_ok(), "a rule's system lacks a parameter: {ran:?}");
            if let Ok(mut idle) = reactor.idle.lock() {
                idle.push(system);
            }
        }
        hook
    }
}
