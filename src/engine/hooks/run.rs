//! Runs the systems that house rules add.
//!
//! A hook is a type from [`hooks`](super). A rule's system takes it as `InMut<Hook>`, beside any other system
//! parameters. There are two kinds of system:
//!
//! - A *read-only system* only reads the world, so checks and previews can consult it through `&World`.
//! - A *mutating system* may change the world, and may trigger further hooks, including its own.

use bevy::prelude::World;

use crate::content::RuleId;
use crate::engine::state::rule_systems::{Applies, BoxedHookSystem, HookSystem};
use crate::engine::state::{Creature, GameState, MutatingHookSystem, ReadOnlyHookSystem, WorldExt};

impl GameState {
    #[inline(always)]
    fn waiting<T: 'static>(&self) -> &[HookSystem<T>] {
        self.systems.waiting(self.census().clause_triggers)
    }
    /// Whether any mutating system would run for the hook `H`.
    #[inline]
    pub fn has_systems<H: 'static>(&self) -> bool {
        self.waiting::<MutatingHookSystem<H>>().iter().any(|it| it.is_due(self))
    }

    /// Whether any read-only system would run for the hook `H`.
    #[inline]
    pub fn has_read_only_systems<H: 'static>(&self) -> bool {
        self.waiting::<ReadOnlyHookSystem<H>>().iter().any(|it| it.is_due(self))
    }

    /// Returns the triggers of the clauses that could concern some creatures. Most clauses concern only their own.
    #[inline]
    pub fn triggers_for(&self, creatures: [Creature; 2]) -> u64 {
        creatures.iter().fold(self.census().watching_triggers, |all, it| all | it.status.clause_triggers)
    }

    /// Whether any mutating system would run for the hook `H`, if the only clauses had these triggers.
    #[inline]
    pub fn has_systems_for<H: 'static>(&self, triggers: u64) -> bool {
        self.systems.waiting::<MutatingHookSystem<H>>(triggers).iter().any(|it| it.is_due_for(self, triggers))
    }

    /// Runs the read-only systems on a hook, as if the only clauses had these triggers.
    #[inline]
    pub fn consult_for<H: 'static>(
        &self,
        world: &World,
        triggers: u64,
        hook: &mut H,
        mut listener: impl FnMut(&RuleId, Applies),
    ) {
        for hooked in self
            .systems
            .waiting::<ReadOnlyHookSystem<H>>(triggers)
            .iter()
            .filter(|it| it.is_due_for(self, triggers))
        {
            // A system that consults its own hook is already locked, so the inner call skips it.
            if let Ok(mut system) = hooked.system.try_lock()
                && let Some(applies) = self.systems.check(&hooked.rule, system.run_readonly(hook, world))
            {
                listener(&hooked.rule, applies);
            }
        }
    }

    #[inline]
    pub fn consult<H: 'static>(&self, world: &World, hook: &mut H) {
        self.consult_each(world, hook, |_, _| {});
    }

    /// Runs the read-only systems on a hook, and tells `listener` whether each applied.
    #[inline]
    pub fn consult_each<H: 'static>(
        &self,
        world: &World,
        hook: &mut H,
        listener: impl FnMut(&RuleId, Applies),
    ) {
        self.consult_for(world, self.census().clause_triggers, hook, listener);
    }
}

/// Runs house rules' systems on a hook.
pub trait RunHooks {
    /// Runs the read-only systems on a hook, and returns the hook as they leave it.
    fn consult<H: 'static>(&self, hook: H) -> H;

    /// Runs the mutating systems on a hook, and returns the hook as they leave it.
    #[inline]
    fn announce<H: 'static>(&mut self, hook: H) -> H {
        self.announce_each(hook, |_, _| {})
    }

    /// Runs the mutating systems on a hook as [`announce`](Self::announce) does, and tells `listener` whether each applied.
    fn announce_each<H: 'static>(&mut self, hook: H, listener: impl FnMut(&RuleId, Applies)) -> H;
}

type Running<H> = (usize, BoxedHookSystem<H>);

/// Puts the system in `run` back in its idle pool, and takes out the next system that should run.
fn next_system<H: 'static>(world: &mut World, run: Option<Running<H>>) -> Option<Running<H>> {
    let (game_state, from) = (world.game_state_mut(), run.as_ref().map_or(0, |it| it.0 + 1));
    if let Some((place, system)) = run {
        game_state.systems.mutating_system(place)?.idle.push(system);
    }
    let place = from
        + game_state
            .waiting::<MutatingHookSystem<H>>()
            .get(from..)?
            .iter()
            .position(|it| it.is_due(game_state))?;
    let mutating_system = game_state.systems.mutating_system::<H>(place)?;
    if let Some(system) = mutating_system.idle.pop() {
        return Some((place, system));
    }
    let mut system = (mutating_system.make)();
    system.initialize(world);
    Some((place, system))
}

impl RunHooks for World {
    #[inline]
    fn consult<H: 'static>(&self, mut hook: H) -> H {
        self.game_state().consult(self, &mut hook);
        hook
    }

    #[inline]
    fn announce_each<H: 'static>(&mut self, mut hook: H, mut listener: impl FnMut(&RuleId, Applies)) -> H {
        let mut run = None;
        while let Some((place, mut system)) = next_system(self, run) {
            let result = system.run(&mut hook, self);
            if !matches!(result, Ok(None)) {
                let systems = &self.game_state().systems;
                let rule = &systems.list::<MutatingHookSystem<H>>()[place].rule;
                systems.check(rule, result).into_iter().for_each(|applies| listener(rule, applies));
            }
            run = Some((place, system));
        }
        hook
    }
}

impl Creature<'_> {
    /// Runs the read-only systems on a hook about this creature, and returns the hook as they leave it.
    #[inline(always)]
    pub fn consult<H: 'static>(self, mut hook: H) -> H {
        self.game_state.consult(self.world, &mut hook);
        hook
    }
}
