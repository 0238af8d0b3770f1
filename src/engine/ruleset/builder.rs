//! Adding a house rule's systems and state to a game.

use std::borrow::Cow;
use std::sync::Arc;

use bevy::ecs::system::ReadOnlySystem;
use bevy::prelude::{Component, InMut, IntoSystem, Resource, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::in_force::{InForce, Ruleset};
use super::rule::Rule;
use crate::content::{ConditionId, PowerDef, Tag, parse_ron};
use crate::engine::state::rule_systems::SystemResult;
use crate::engine::state::{
    Priority, RuleComponent, RuleComponents, RunCondition, Systems, WorldExt, rule_systems,
};

/// The conditions that house rules own, each of which ends when its rule is switched off.
#[derive(Resource, Clone, Default)]
pub struct RuleConditions(pub Vec<(&'static Rule, ConditionId)>);

/// A recurring offer, to which a player can give a standing answer.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct HabitTopic {
    /// The key that the standing answer is stored under. For a reaction, it is the power's id.
    pub id: Tag,
    /// The label of the button that accepts the offer.
    pub name: Cow<'static, str>,
}

impl HabitTopic {
    /// Creates a topic with a fixed id and name.
    pub const fn new(id: &'static str, name: &'static str) -> HabitTopic {
        HabitTopic { id: Tag::of(id), name: Cow::Borrowed(name) }
    }

    /// Creates the topic for using a power as a reaction.
    pub fn of_power(power: &PowerDef) -> HabitTopic {
        HabitTopic { id: power.id.clone().into(), name: power.name.clone().into() }
    }
}

/// The recurring offers that the house rules in force make.
#[derive(Resource, Default)]
pub struct RuleHabits(pub Vec<HabitTopic>);

/// The functions that remove each house rule's settings resource, so that a rule that is off has none.
#[derive(Resource, Default)]
struct RuleSettings(Vec<fn(&mut World)>);

/// The builder that a house rule's plugin uses to register its systems, settings and components.
pub struct RuleBuilder<'w> {
    pub(in crate::engine) world: &'w mut World,
    pub(in crate::engine) rule: &'static Rule,
    pub(in crate::engine) settings: Option<&'w str>,
    gate: RunCondition,
}

impl RuleBuilder<'_> {
    /// Inserts the rule's settings as a resource.
    pub fn settings<S: Resource + Default + DeserializeOwned>(&mut self) -> &mut Self {
        // A ruleset's settings were checked when it was read.
        let settings: S = self.settings.and_then(|text| parse_ron(text).ok()).unwrap_or_default();
        self.world.insert_resource(settings);
        self.world.resource_mut::<RuleSettings>().0.push(|world| _ = world.remove_resource::<S>());
        self
    }

    /// Registers a component for saves and undo. It is removed when the rule is switched off.
    pub fn save_component<T: Component + Clone + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
    ) -> &mut Self {
        let kept = RuleComponent::of::<T>(&format!("{}/{name}", self.rule.id));
        self.world.resource_mut::<RuleComponents>().0.push(kept);
        self
    }

    /// Registers a condition that ends when the rule is switched off.
    pub fn owns_condition(&mut self, condition: &ConditionId) -> &mut Self {
        self.world.resource_mut::<RuleConditions>().0.push((self.rule, condition.clone()));
        self
    }

    /// Registers a recurring offer of the rule, so that a player can give it a standing answer.
    pub fn add_habit_topic(&mut self, topic: HabitTopic) -> &mut Self {
        self.world.resource_mut::<RuleHabits>().0.push(topic);
        self
    }

    /// Makes the systems added after this call run only while some creature has one of these conditions,
    /// which saves time in most fights.
    pub fn while_anyone_has<const N: usize>(&mut self, conditions: [&'static ConditionId; N]) -> &mut Self {
        self.gate = RunCondition::AnyoneHas(conditions.into());
        self
    }

    /// Adds a read-only system, which may modify its hook but only reads the world.
    pub fn add_read_only_system<H: 'static, O: SystemResult, M, S>(
        &mut self,
        order: Priority,
        system: S,
    ) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, O, M, System: ReadOnlySystem>,
    {
        rule_systems::add_read_only(self.world, self.rule.id.clone(), order, self.gate.clone(), system);
        self
    }

    /// Adds a mutating system, which reacts to its hook and may change the world.
    pub fn add_system<H: 'static, O: SystemResult, M, S>(&mut self, order: Priority, system: S) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, O, M> + Copy + Send + Sync + 'static,
    {
        rule_systems::add_mutating(self.world, self.rule.id.clone(), order, self.gate.clone(), system);
        self
    }
}

/// Replaces the systems, settings and components of the house rules in force with those of a ruleset.
pub fn replace_rules(world: &mut World, ruleset: Arc<Ruleset>) {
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
            gate: RunCondition::Always,
        });
    }
    for kept in before {
        if world.resource::<RuleComponents>().0.iter().all(|still| still.key != kept.key) {
            (kept.clear)(world);
        }
    }

    world.insert_resource(InForce(ruleset));
}
