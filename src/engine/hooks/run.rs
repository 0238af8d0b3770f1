//! Runs the systems that house rules add.
//!
//! A hook is a type from [`points`](super::points). A rule's system takes it as `InMut<Hook>`, beside
//! any other system parameters. There are two kinds:
//!
//! - An *adviser* only reads the world, so checks and previews can consult it through `&World`.
//! - A *reactor* may change the world, and may set off further hooks, itself included.

use bevy::ecs::system::BoxedSystem;
use bevy::prelude::{InMut, World};

use crate::engine::state::{Adviser, GameState, Reactor, WorldExt};

impl GameState {
    /// Whether any rule could react to this kind of thing now.
    pub fn is_heeded<H: 'static>(&self) -> bool {
        self.systems.list::<Reactor<H>>().iter().any(|it| it.is_due(self))
    }

    /// Whether any rule could amend this kind of answer now.
    pub fn is_advised<H: 'static>(&self) -> bool {
        self.systems.list::<Adviser<H>>().iter().any(|it| it.is_due(self))
    }

    #[inline]
    pub fn consult<H: 'static>(&self, world: &World, hook: &mut H) {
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
pub trait RunHooks {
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

impl RunHooks for World {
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
