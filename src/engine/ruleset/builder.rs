//! Adding a house rule's systems and state to a game.

use std::sync::Arc;

use bevy::ecs::system::ReadOnlySystem;
use bevy::prelude::{Component, InMut, IntoSystem, Resource, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::in_force::{InForce, Ruleset};
use super::rule::Rule;
use crate::content::{ConditionId, parse_ron};
use crate::content::{PowerDef, Tag};
use crate::engine::hooks::RunHooks;
use crate::engine::state::{Conventions, Gate, Priority, Systems, WorldExt, game_state, rule_systems};
use crate::engine::state::{RuleComponent, RuleComponents};
use std::borrow::Cow;

/// The conditions that mean nothing without their rule.
#[derive(Resource, Clone, Default)]
pub struct RuleConditions(pub Vec<(&'static Rule, ConditionId)>);

/// An offer that keeps coming up, which people can answer once and for all.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct HabitTopic {
    /// What the answer is kept under. For a reaction, it is the power's id.
    pub id: Tag,
    /// What the button that takes the offer says.
    pub name: Cow<'static, str>,
}

impl HabitTopic {
    /// A topic that is written in the code.
    pub const fn new(id: &'static str, name: &'static str) -> HabitTopic {
        HabitTopic { id: Tag::of(id), name: Cow::Borrowed(name) }
    }

    /// The topic of using a power as a reaction.
    pub fn of_power(power: &PowerDef) -> HabitTopic {
        HabitTopic { id: power.id.clone().into(), name: power.name.clone().into() }
    }
}

/// The offers that the house rules in force make.
#[derive(Resource, Default)]
pub struct RuleHabits(pub Vec<HabitTopic>);

/// How to remove the settings of each house rule in force. A rule that is off has none in the world.
#[derive(Resource, Default)]
struct RuleSettings(Vec<fn(&mut World)>);

/// What a rule's plugin adds itself to.
pub struct RuleBuilder<'w> {
    world: &'w mut World,
    rule: &'static Rule,
    settings: Option<&'w str>,
    gate: Gate,
}

impl RuleBuilder<'_> {
    /// Makes the rule's settings a resource.
    pub fn settings<S: Resource + Default + DeserializeOwned>(&mut self) -> &mut Self {
        // A ruleset's settings were checked when it was read.
        let settings: S = self.settings.and_then(|text| parse_ron(text).ok()).unwrap_or_default();
        self.world.insert_resource(settings);
        self.world.resource_mut::<RuleSettings>().0.push(|world| _ = world.remove_resource::<S>());
        self
    }

    /// Has saves and undo keep a component. It is removed when the rule is switched off.
    pub fn save_component<T: Component + Clone + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
    ) -> &mut Self {
        let kept = RuleComponent::of::<T>(&format!("{}/{name}", self.rule.id));
        self.world.resource_mut::<RuleComponents>().0.push(kept);
        self
    }

    /// Has a condition end when the rule is switched off.
    pub fn owns_condition(&mut self, condition: &ConditionId) -> &mut Self {
        self.world.resource_mut::<RuleConditions>().0.push((self.rule, condition.clone()));
        self
    }

    /// Lists an offer that the rule makes, so that people can settle it once and for all.
    pub fn add_habit_topic(&mut self, topic: HabitTopic) -> &mut Self {
        self.world.resource_mut::<RuleHabits>().0.push(topic);
        self
    }

    /// Has the systems that are added after this run only while somebody has one of some conditions, which
    /// saves their time in most fights.
    pub fn while_anyone_has<const N: usize>(&mut self, conditions: [&'static ConditionId; N]) -> &mut Self {
        self.gate = conditions.into();
        self
    }

    /// Adds a system that amends an answer, and only reads the world.
    pub fn add_read_only_system<H: 'static, M, S>(&mut self, order: Priority, system: S) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, (), M, System: ReadOnlySystem>,
    {
        rule_systems::add_read_only(self.world, self.rule.id.clone(), order, self.gate.clone(), system);
        self
    }

    /// Adds a system that reacts to something, and may change the world.
    pub fn add_system<H: 'static, M, S>(&mut self, order: Priority, system: S) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, (), M> + Copy + Send + Sync + 'static,
    {
        rule_systems::add_mutating(self.world, self.rule.id.clone(), order, self.gate.clone(), system);
        self
    }
}

/// Unplugs the rules in force, and plugs these in.
pub fn install(world: &mut World, ruleset: Arc<Ruleset>) {
    world.game_state_mut().systems = Systems::default();
    world.insert_resource(RuleConditions::default());
    world.insert_resource(RuleHabits::default());
    let old_settings = std::mem::take(&mut world.get_resource_or_init::<RuleSettings>().0);
    old_settings.into_iter().for_each(|remove| remove(world));
    let before = std::mem::take(&mut world.resource_mut::<RuleComponents>().0);
    for &rule in &ruleset.rules {
        (rule.plugin)(&mut RuleBuilder {
            world,
            rule,
            settings: ruleset.settings.get(&rule.id).map(String::as_str),
            gate: Gate::new(),
        });
    }
    for kept in before {
        if world.resource::<RuleComponents>().0.iter().all(|still| still.key != kept.key) {
            (kept.clear)(world);
        }
    }
    let conventions = world.consult(Conventions::default());
    world.game_state_mut().conventions = conventions;
    game_state::mark_sight_changed(world);
    world.insert_resource(InForce(ruleset));
}
