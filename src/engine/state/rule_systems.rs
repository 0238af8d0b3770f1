//! The systems of the house rules in force, listed by the hook that each is on.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::sync::{Mutex, OnceLock};

use bevy::ecs::system::{BoxedReadOnlySystem, BoxedSystem, ReadOnlySystem, RunSystemError};
use bevy::platform::hash::NoOpHash;
use bevy::prelude::{InMut, IntoSystem, System, World};
use bevy::utils::TypeIdMap;

use super::game_state::GameState;
use super::world_ext::WorldExt;
use crate::content::{ConditionId, RuleId};

/// The order of a system among the systems on its hook. Equal priorities run in rulebook order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Early,
    Normal,
    Late,
}

/// Whether a house rule applied to a hook. `Err` has the condition that stopped it, which the Lab's "Why not?" shows after the
/// words "Only if".
pub type Applies = Result<(), &'static str>;

/// Stops a house rule's system unless a condition holds. The words say what that is, as in "the attack is in melee".
pub fn only_if(holds: bool, condition: &'static str) -> Applies {
    if holds { Ok(()) } else { Err(condition) }
}

/// What a house rule's system may return: [`Applies`], or nothing if it has no condition to report.
pub trait SystemResult: Send + Sync + 'static {
    /// Returns what the system has said, if anything.
    fn said(self) -> Option<Applies>;
}

impl SystemResult for () {
    fn said(self) -> Option<Applies> {
        None
    }
}

impl SystemResult for Applies {
    fn said(self) -> Option<Applies> {
        Some(self)
    }
}

/// A mutating system on the hook `H`.
pub type BoxedHookSystem<H> = BoxedSystem<InMut<'static, H>, Option<Applies>>;

/// What must be true for a system to run.
#[derive(Clone, Default)]
pub enum RunCondition {
    #[default]
    Always,
    /// Some creature has one of these conditions.
    AnyoneHas(Vec<&'static ConditionId>),
    /// Some creature has a clause with one of these triggers, which are a set of bits.
    AnyoneHasClause(u64),
}

/// A system on a hook, with its priority, its [`RunCondition`] and its house rule.
pub struct HookSystem<T> {
    order: Priority,
    gate: RunCondition,
    /// The house rule that added the system.
    pub rule: RuleId,
    pub(in crate::engine) system: T,
}

impl<T> HookSystem<T> {
    /// Whether the system's [`RunCondition`] lets it run.
    pub fn is_due(&self, game_state: &GameState) -> bool {
        self.is_due_for(game_state, game_state.census().clause_triggers)
    }

    /// Whether the system would run if the only clauses had these triggers.
    pub fn is_due_for(&self, game_state: &GameState, clause_triggers: u64) -> bool {
        match &self.gate {
            RunCondition::Always => true,
            RunCondition::AnyoneHas(conditions) => conditions.iter().any(|it| game_state.anyone_has(it)),
            RunCondition::AnyoneHasClause(triggers) => {
                (clause_triggers | game_state.systems.refills) & triggers != 0
            }
        }
    }
}

pub type ReadOnlyHookSystem<H> = Mutex<BoxedReadOnlySystem<InMut<'static, H>, Option<Applies>>>;

/// A mutating system on a hook: a constructor and a pool of idle instances.
pub struct MutatingHookSystem<H: 'static> {
    pub(in crate::engine) make: Box<dyn Fn() -> BoxedHookSystem<H> + Send + Sync>,
    /// The instances that are not running. A hook that triggers itself gets a new instance.
    pub(in crate::engine) idle: Vec<BoxedHookSystem<H>>,
}

/// The triggers that would make any system on a hook due, as a set of bits for each hook. Finding a hook's list is slow, and
/// most have nothing due. Hooks whose hashes collide share a set, which costs only that search.
struct Gates([u64; 512]);

impl Default for Gates {
    fn default() -> Gates {
        Gates([0; _])
    }
}

impl Gates {
    /// The set of a hook with a system that waits for no trigger.
    const OPEN: u64 = u64::MAX;

    #[inline(always)]
    fn slot<T: 'static>() -> usize {
        NoOpHash.hash_one(TypeId::of::<T>()) as usize % 512
    }
}

/// The systems of the house rules in force.
#[derive(Default)]
pub struct Systems {
    /// A `Vec<HookSystem<_>>` for each type of system.
    lists: TypeIdMap<Box<dyn Any + Send + Sync>>,
    /// The rule and the error of the first system that could not run.
    failure: OnceLock<(RuleId, String)>,
    gates: Gates,
    /// The triggers that refill those of the content's counters that have changed, as a set of bits.
    pub(in crate::engine) refills: u64,
}

impl Systems {
    /// Passes on what a system has said. If it could not run, records the error, so that the game stops and reports it.
    #[inline]
    pub fn check(&self, rule: &RuleId, result: Result<Option<Applies>, RunSystemError>) -> Option<Applies> {
        result.map_err(|error| self.failure.get_or_init(|| (rule.clone(), error.to_string()))).ok().flatten()
    }

    /// Returns the rule whose system could not run, and the error. The failure lasts until the rules change.
    pub fn failure(&self) -> Option<&(RuleId, String)> {
        self.failure.get()
    }

    /// Returns a hook's systems, or none if it is clear that none is due. `triggers` are those of every creature's clauses.
    #[inline(always)]
    pub fn waiting<T: 'static>(&self, triggers: u64) -> &[HookSystem<T>] {
        let gate = self.gates.0[Gates::slot::<T>()];
        if gate == Gates::OPEN || gate & (triggers | self.refills) != 0 { self.list() } else { &[] }
    }

    /// Returns a hook's systems, in the order in which they run.
    pub fn list<T: 'static>(&self) -> &[HookSystem<T>] {
        let list = self.lists.get(&TypeId::of::<T>()).and_then(|list| list.downcast_ref::<Vec<_>>());
        list.map_or(&[], Vec::as_slice)
    }

    fn list_mut<T: 'static>(&mut self) -> Option<&mut Vec<HookSystem<T>>> {
        self.lists.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    fn add<T: Send + Sync + 'static>(&mut self, hooked: HookSystem<T>) {
        self.gates.0[Gates::slot::<T>()] |=
            if let RunCondition::AnyoneHasClause(triggers) = hooked.gate { triggers } else { Gates::OPEN };
        self.lists.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(Vec::<HookSystem<T>>::new()));
        if let Some(list) = self.list_mut() {
            list.insert(list.partition_point(|it| it.order <= hooked.order), hooked);
        }
    }

    pub fn mutating_system<H: 'static>(&mut self, place: usize) -> Option<&mut MutatingHookSystem<H>> {
        Some(&mut self.list_mut()?.get_mut(place)?.system)
    }
}

pub fn add_read_only<H: 'static, O: SystemResult, M, S>(
    world: &mut World,
    rule: RuleId,
    order: Priority,
    gate: RunCondition,
    system: S,
) where
    S: IntoSystem<InMut<'static, H>, O, M, System: ReadOnlySystem>,
{
    let mut system = IntoSystem::into_system(system.map(O::said));
    system.initialize(world);
    world.game_state_mut().systems.add::<ReadOnlyHookSystem<H>>(HookSystem {
        rule,
        order,
        gate,
        system: Mutex::new(Box::new(system)),
    });
}

pub fn add_mutating<H: 'static, O: SystemResult, M, S>(
    world: &mut World,
    rule: RuleId,
    order: Priority,
    gate: RunCondition,
    system: S,
) where
    S: IntoSystem<InMut<'static, H>, O, M> + Copy + Send + Sync + 'static,
{
    let make = Box::new(move || Box::new(IntoSystem::into_system(system.map(O::said))) as BoxedHookSystem<H>);
    world.game_state_mut().systems.add(HookSystem {
        rule,
        order,
        gate,
        system: MutatingHookSystem::<H> { make, idle: Vec::new() },
    });
}
