//! Runs the systems that house rules add.
//!
//! A hook is a type from [`points`](super::points). A rule's system takes it as `InMut<Hook>`, beside
//! any other system parameters. There are two kinds:
//!
//! - An *adviser* only reads the world, so checks and previews can consult it through `&World`.
//! - A *reactor* may change the world, and may set off further hooks, itself included.

use std::any::{Any, TypeId};
use std::sync::Mutex;

use bevy::ecs::system::{BoxedReadOnlySystem, BoxedSystem, ReadOnlySystem};
use bevy::prelude::{InMut, IntoSystem, System, World};
use bevy::utils::TypeIdMap;

use super::{Parts, Scene};
use crate::content::ConditionId;

/// When a system runs among those on its hook. Equals run in the order of the rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    Early,
    Normal,
    Late,
}

/// The conditions of which somebody has to have one, for a system to run. With none, it always does.
pub(super) type Gate = Vec<&'static ConditionId>;

struct Hooked<T> {
    order: Order,
    gate: Gate,
    system: T,
}

impl<T> Hooked<T> {
    fn is_due(&self, scene: &Scene) -> bool {
        self.gate.is_empty() || self.gate.iter().any(|condition| scene.anyone_has(condition))
    }
}

type Adviser<H> = Mutex<BoxedReadOnlySystem<InMut<'static, H>>>;

struct Reactor<H: 'static> {
    make: Box<dyn Fn() -> BoxedSystem<InMut<'static, H>> + Send + Sync>,
    /// A running system is out of this list, so a hook that sets itself off gets a fresh one.
    idle: Vec<BoxedSystem<InMut<'static, H>>>,
}

/// The systems of the rules in force: for each type of system, a `Vec<Hooked<_>>`.
#[derive(Default)]
pub(super) struct Systems(TypeIdMap<Box<dyn Any + Send + Sync>>);

impl Systems {
    #[inline]
    fn list<T: 'static>(&self) -> &[Hooked<T>] {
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

    fn reactor<H: 'static>(&mut self, place: usize) -> Option<&mut Reactor<H>> {
        Some(&mut self.list_mut()?.get_mut(place)?.system)
    }
}

pub(super) fn add_adviser<H: 'static, M, S>(world: &mut World, order: Order, gate: Gate, system: S)
where
    S: IntoSystem<InMut<'static, H>, (), M, System: ReadOnlySystem>,
{
    let mut system = IntoSystem::into_system(system);
    system.initialize(world);
    world.scene_mut().systems.add::<Adviser<H>>(Hooked { order, gate, system: Mutex::new(Box::new(system)) });
}

pub(super) fn add_reactor<H: 'static, M, S>(world: &mut World, order: Order, gate: Gate, system: S)
where
    S: IntoSystem<InMut<'static, H>, (), M> + Copy + Send + Sync + 'static,
{
    let make = Box::new(move || Box::new(IntoSystem::into_system(system)) as BoxedSystem<_>);
    world.scene_mut().systems.add(Hooked { order, gate, system: Reactor::<H> { make, idle: Vec::new() } });
}

impl Scene {
    /// Whether any rule could react to this kind of thing now.
    pub(super) fn is_heeded<H: 'static>(&self) -> bool {
        self.systems.list::<Reactor<H>>().iter().any(|it| it.is_due(self))
    }

    /// Whether any rule could amend this kind of answer now.
    pub fn is_advised<H: 'static>(&self) -> bool {
        self.systems.list::<Adviser<H>>().iter().any(|it| it.is_due(self))
    }

    #[inline]
    pub(super) fn consult<H: 'static>(&self, world: &World, hook: &mut H) {
        for adviser in self.systems.list::<Adviser<H>>().iter().filter(|it| it.is_due(self)) {
            // An adviser that asks its own question gets the answer without itself.
            if let Ok(mut system) = adviser.system.try_lock() {
                let ran = system.run_readonly(hook, world);
                debug_assert!(ran.is_ok(), "a rule's system lacks a parameter: {ran:?}");
            }
        }
    }
}

/// Running hooks.
pub trait Hooks {
    /// Lets the rules in force amend an answer.
    fn consult<H: 'static>(&self, hook: H) -> H;

    /// Lets the rules in force react to something.
    fn announce<H: 'static>(&mut self, hook: H) -> H;
}

type Running<H> = (usize, BoxedSystem<InMut<'static, H>>);

/// Puts back the reactor that has `run`, and takes out the next that is due.
fn next_reactor<H: 'static>(world: &mut World, run: Option<Running<H>>) -> Option<Running<H>> {
    let (scene, from) = (world.scene_mut(), run.as_ref().map_or(0, |it| it.0 + 1));
    if let Some((place, system)) = run {
        scene.systems.reactor(place)?.idle.push(system);
    }
    let place =
        from + scene.systems.list::<Reactor<H>>().get(from..)?.iter().position(|it| it.is_due(scene))?;
    let reactor = scene.systems.reactor::<H>(place)?;
    if let Some(system) = reactor.idle.pop() {
        return Some((place, system));
    }
    let mut system = (reactor.make)();
    system.initialize(world);
    Some((place, system))
}

impl Hooks for World {
    #[inline]
    fn consult<H: 'static>(&self, mut hook: H) -> H {
        self.scene().consult(self, &mut hook);
        hook
    }

    #[inline]
    fn announce<H: 'static>(&mut self, mut hook: H) -> H {
        let mut run = None;
        while let Some((place, mut system)) = next_reactor(self, run) {
            let ran = system.run(&mut hook, self);
            debug_assert!(ran.is_ok(), "a rule's system lacks a parameter: {ran:?}");
            run = Some((place, system));
        }
        hook
    }
}
