//! Adding a house rule's systems and state to a game.

use std::sync::Arc;

use bevy::ecs::system::ReadOnlySystem;
use bevy::prelude::{Component, InMut, IntoSystem, Resource, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::in_force::{InForce, Ruleset};
use super::rule::Rule;
use crate::content::{ConditionId, parse_ron};
use crate::engine::hooks::RunHooks;
use crate::engine::state::{
    Conventions, Gate, Priority, SavedPart, SavedParts, Systems, WorldExt, game_state, rule_systems,
};

/// The conditions that mean nothing without their rule.
#[derive(Resource, Clone, Default)]
pub struct RuleConditions(pub Vec<(&'static Rule, ConditionId)>);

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
        self
    }

    /// Has saves and undo keep a component. It is removed when the rule is switched off.
    pub fn keeps<T: Component + Clone + Serialize + DeserializeOwned>(&mut self, name: &str) -> &mut Self {
        let kept = SavedPart::component::<T>(&format!("{}/{name}", self.rule.id));
        self.world.resource_mut::<SavedParts>().of_rules.push(kept);
        self
    }

    /// Has a condition end when the rule is switched off.
    pub fn owns(&mut self, condition: &ConditionId) -> &mut Self {
        self.world.resource_mut::<RuleConditions>().0.push((self.rule, condition.clone()));
        self
    }

    /// Has the systems that are added after this run only while somebody has one of some conditions, which
    /// saves their time in most fights.
    pub fn while_anyone_has<const N: usize>(&mut self, conditions: [&'static ConditionId; N]) -> &mut Self {
        self.gate = conditions.into();
        self
    }

    /// Adds a system that amends an answer, and only reads the world.
    pub fn advises<H: 'static, M, S>(&mut self, order: Priority, system: S) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, (), M, System: ReadOnlySystem>,
    {
        rule_systems::add_adviser(self.world, order, self.gate.clone(), system);
        self
    }

    /// Adds a system that reacts to something, and may change the world.
    pub fn on<H: 'static, M, S>(&mut self, order: Priority, system: S) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, (), M> + Copy + Send + Sync + 'static,
    {
        rule_systems::add_reactor(self.world, order, self.gate.clone(), system);
        self
    }
}

/// Unplugs the rules in force, and plugs these in.
pub fn install(world: &mut World, ruleset: Arc<Ruleset>) {
    world.scene_mut().systems = Systems::default();
    world.insert_resource(RuleConditions::default());
    let before = std::mem::take(&mut world.resource_mut::<SavedParts>().of_rules);
    for &rule in &ruleset.rules {
        (rule.plugin)(&mut RuleBuilder {
            world,
            rule,
            settings: ruleset.settings.get(&rule.id).map(String::as_str),
            gate: Gate::new(),
        });
    }
    for kept in before {
        if world.resource::<SavedParts>().of_rules.iter().all(|still| still.key != kept.key) {
            (kept.clear)(world);
        }
    }
    let conventions = world.consult(Conventions::default());
    world.scene_mut().conventions = conventions;
    game_state::mark_sight_changed(world);
    world.insert_resource(InForce(ruleset));
}
