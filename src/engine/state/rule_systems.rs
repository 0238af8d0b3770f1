//! The systems of the house rules in force, listed by the hook that each is on.

use std::any::{Any, TypeId};
use std::sync::{Mutex, OnceLock};

use bevy::ecs::system::{BoxedReadOnlySystem, BoxedSystem, ReadOnlySystem, RunSystemError};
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
        match &self.gate {
            RunCondition::Always => true,
            RunCondition::AnyoneHas(conditions) => conditions.iter().any(|it| game_state.anyone_has(it)),
            RunCondition::AnyoneHasClause(triggers) => {
                (game_state.census().clause_triggers | game_state.systems.refills) & triggers != 0
            }
        }
    }
}

pub type ReadOnlyHookSystem<H> = Mutex<BoxedReadOnlySystem<InMut<'static, H>>>;

/// A mutating system on a hook: a constructor and a pool of idle instances.
pub struct MutatingHookSystem<H: 'static> {
    pub(in crate::engine) make: Box<dyn Fn() -> BoxedSystem<InMut<'static, H>> + Send + Sync>,
    /// The instances that are not running. A hook that triggers itself gets a new instance.
    pub(in crate::engine) idle: Vec<BoxedSystem<InMut<'static, H>>>,
}

/// The systems of the house rules in force.
#[derive(Default)]
pub struct Systems {
    /// A `Vec<HookSystem<_>>` for each type of system.
    lists: TypeIdMap<Box<dyn Any + Send + Sync>>,
    /// The rule and the error of the first system that could not run.
    failure: OnceLock<(RuleId, String)>,
    /// Whether any system can be due. Until a rule adds one or a creature has a clause, hooks cost nothing.
    pub(in crate::engine) is_awake: bool,
    /// The triggers that refill those of the content's counters that have changed, as a set of bits.
    pub(in crate::engine) refills: u64,
}

impl Systems {
    /// Records the error of a system that could not run, so that the game stops and reports it.
    #[inline]
    pub fn record_failure(&self, rule: &RuleId, result: Result<(), RunSystemError>) {
        if let Err(error) = result {
            self.failure.get_or_init(|| (rule.clone(), error.to_string()));
        }
    }

    /// Returns the rule whose system could not run, and the error. The failure lasts until the rules change.
    pub fn failure(&self) -> Option<&(RuleId, String)> {
        self.failure.get()
    }

    #[inline]
    pub fn list<T: 'static>(&self) -> &[HookSystem<T>] {
        if !self.is_awake {
            return &[];
        }
        let list = self.lists.get(&TypeId::of::<T>()).and_then(|list| list.downcast_ref::<Vec<_>>());
        list.map_or(&[], Vec::as_slice)
    }

    /// Returns the house rule of each system on a hook.
    pub fn rules_on<H: 'static>(&self) -> Vec<RuleId> {
        let read_only = self.list::<ReadOnlyHookSystem<H>>().iter().map(|it| it.rule.clone());
        read_only.chain(self.list::<MutatingHookSystem<H>>().iter().map(|it| it.rule.clone())).collect()
    }

    fn list_mut<T: 'static>(&mut self) -> Option<&mut Vec<HookSystem<T>>> {
        self.lists.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    fn add<T: Send + Sync + 'static>(&mut self, hooked: HookSystem<T>) {
        self.is_awake |= !matches!(hooked.gate, RunCondition::AnyoneHasClause(_));
        self.lists.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(Vec::<HookSystem<T>>::new()));
        if let Some(list) = self.list_mut() {
            list.insert(list.partition_point(|it| it.order <= hooked.order), hooked);
        }
    }

    pub fn mutating_system<H: 'static>(&mut self, place: usize) -> Option<&mut MutatingHookSystem<H>> {
        Some(&mut self.list_mut()?.get_mut(place)?.system)
    }
}

pub fn add_read_only<H: 'static, M, S>(
    world: &mut World,
    rule: RuleId,
    order: Priority,
    gate: RunCondition,
    system: S,
) where
    S: IntoSystem<InMut<'static, H>, (), M, System: ReadOnlySystem>,
{
    let mut system = IntoSystem::into_system(system);
    system.initialize(world);
    world.game_state_mut().systems.add::<ReadOnlyHookSystem<H>>(HookSystem {
        rule,
        order,
        gate,
        system: Mutex::new(Box::new(system)),
    });
}

pub fn add_mutating<H: 'static, M, S>(
    world: &mut World,
    rule: RuleId,
    order: Priority,
    gate: RunCondition,
    system: S,
) where
    S: IntoSystem<InMut<'static, H>, (), M> + Copy + Send + Sync + 'static,
{
    let make = Box::new(move || Box::new(IntoSystem::into_system(system)) as BoxedSystem<_>);
    world.game_state_mut().systems.add(HookSystem {
        rule,
        order,
        gate,
        system: MutatingHookSystem::<H> { make, idle: Vec::new() },
    });
}
