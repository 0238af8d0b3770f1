//! What a house rule is, and how a set of them is plugged into a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::system::ReadOnlySystem;
use bevy::prelude::{Component, InMut, IntoSystem, Resource, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::hooks::{self, Gate, Systems};
use super::points::{Conventions, Topics};
use super::snapshot::{Kept, Registry};
use super::{Hooks, Order, Parts, Refusal, Verdict};
use crate::content::{ConditionId, RuleId, parse_ron};

/// One of the five published sets that the rules come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    ForgottenLands,
    Legacy,
    LimbWounds,
    Lynx,
    Overworld,
}

impl Set {
    /// All five.
    pub const ALL: [Set; 5] = [Set::ForgottenLands, Set::Legacy, Set::LimbWounds, Set::Lynx, Set::Overworld];

    /// Its two-letter tag.
    pub fn tag(self) -> &'static str {
        ["FL", "LR", "LW", "WL", "OW"][self as usize]
    }

    /// The id of its preset.
    pub fn preset(self) -> &'static str {
        ["forgotten-lands", "legacy", "limb-wounds", "lynx", "overworld"][self as usize]
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Set::ForgottenLands => "Forgotten Lands variant rules",
            Set::Legacy => "Legacy of the Realms house rules",
            Set::LimbWounds => "Limb Wounds/Conditions variant rule",
            Set::Lynx => "The Wandering Lynx's house rules",
            Set::Overworld => "The Overworld campaign's house rules",
        }
    }
}

/// What a house rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Delving,
    Initiative,
    Movement,
    Flight,
    Combat,
    Dice,
    Resources,
    Wounds,
    Mind,
    Conditions,
    Fortune,
    Gear,
    Rest,
    Travel,
    Heroes,
}

/// A house rule.
#[derive(Debug)]
pub struct Rule {
    pub id: RuleId,
    pub name: &'static str,
    pub topic: Topic,
    pub sets: &'static [Set],
    /// Its set's preset leaves it out.
    pub opt_in: bool,
    pub needs: &'static [RuleId],
    pub excludes: &'static [RuleId],
    /// One line.
    pub summary: &'static str,
    /// What its set says, in our words.
    pub clauses: &'static [&'static str],
    /// What Rushlight decides where the set does not.
    pub rulings: &'static [&'static str],
    /// Reads its settings from RON and writes them out in full: [`settings`] or [`no_settings`].
    pub settings: fn(&str) -> Result<String, String>,
    /// What each of those settings means, by its field.
    pub glosses: &'static [(&'static str, &'static str)],
    pub plugin: fn(&mut Plug),
}

impl Rule {
    /// Whether it is in force in a game.
    pub fn is_on(&self, world: &World) -> bool {
        world.resource::<InForce>().0.has(self)
    }

    /// Whether the two cannot both be on.
    pub fn clashes_with(&self, other: &Rule) -> bool {
        self.excludes.contains(&other.id) || other.excludes.contains(&self.id)
    }

    /// Counts one of its firings. Only a rule that does not sign the journal has to.
    pub fn count(&self, world: &mut World) {
        world.resource_mut::<super::Tally>().add(self.id.clone().into());
    }

    /// Says no in this rule's name, unless something holds.
    pub fn require(&self, holds: bool, otherwise: &'static str) -> Verdict {
        if holds { Ok(()) } else { self.refuse(otherwise) }
    }

    /// Says no in this rule's name.
    pub fn refuse(&self, why: impl Into<std::borrow::Cow<'static, str>>) -> Verdict {
        Err(Refusal::Rule { rule: self.id.clone(), why: why.into() })
    }
}

/// [`Rule::settings`] for a rule whose settings are an `S`.
pub fn settings<S: Serialize + DeserializeOwned>(text: &str) -> Result<String, String> {
    let read: S = parse_ron(text).map_err(|(_, cause)| cause)?;
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron::ser::to_string_pretty(&read, one_line).map_err(|error| error.to_string())
}

/// [`Rule::settings`] for a rule that has none.
pub fn no_settings(text: &str) -> Result<String, String> {
    settings::<()>(text).map_err(|_| "this rule has no settings".into())
}

/// The rules in force, in the order of the rulebook, and the settings that differ from theirs.
#[derive(Clone, Debug, Default)]
pub struct Ruleset {
    /// What its file calls it, if it has one.
    pub name: String,
    pub about: String,
    pub rules: Vec<&'static Rule>,
    pub settings: BTreeMap<RuleId, String>,
}

impl Ruleset {
    /// Whether a rule is on.
    pub fn has(&self, rule: &Rule) -> bool {
        self.rules.iter().any(|own| own.id == rule.id)
    }

    /// A rule's settings, as RON with every field.
    pub fn settings_of(&self, rule: &Rule) -> String {
        let typed = self.settings.get(&rule.id).map_or("()", String::as_str);
        (rule.settings)(typed).unwrap_or_else(|_| typed.into())
    }
}

#[derive(Resource, Default)]
pub(super) struct InForce(pub Arc<Ruleset>);

/// The conditions that mean nothing without their rule.
#[derive(Resource, Clone, Default)]
pub(super) struct Owned(pub Vec<(&'static Rule, ConditionId)>);

/// What a rule's plugin adds itself to.
pub struct Plug<'w> {
    world: &'w mut World,
    rule: &'static Rule,
    settings: Option<&'w str>,
    gate: Gate,
}

impl Plug<'_> {
    /// Makes the rule's settings a resource.
    pub fn settings<S: Resource + Default + DeserializeOwned>(&mut self) -> &mut Self {
        // A ruleset's settings were checked when it was read.
        let settings: S = self.settings.and_then(|text| parse_ron(text).ok()).unwrap_or_default();
        self.world.insert_resource(settings);
        self
    }

    /// Has saves and undo keep a component. It is removed when the rule is switched off.
    pub fn keeps<T: Component + Clone + Serialize + DeserializeOwned>(&mut self, name: &str) -> &mut Self {
        let kept = Kept::component::<T>(&format!("{}/{name}", self.rule.id));
        self.world.resource_mut::<Registry>().of_rules.push(kept);
        self
    }

    /// Has a condition end when the rule is switched off.
    pub fn owns(&mut self, condition: &ConditionId) -> &mut Self {
        self.world.resource_mut::<Owned>().0.push((self.rule, condition.clone()));
        self
    }

    /// Lists an offer that the rule makes, so that people can settle it once and for all.
    pub fn asks(&mut self, topic: &'static str) -> &mut Self {
        self.advises(Order::Normal, move |InMut(Topics(topics)): InMut<Topics>| topics.push(topic.into()))
    }

    /// Has the systems that are added after this run only while somebody has one of some conditions, which
    /// saves their time in most fights.
    pub fn while_anyone_has<const N: usize>(&mut self, conditions: [&'static ConditionId; N]) -> &mut Self {
        self.gate = conditions.into();
        self
    }

    /// Adds a system that amends an answer, and only reads the world.
    pub fn advises<H: 'static, M, S>(&mut self, order: Order, system: S) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, (), M, System: ReadOnlySystem>,
    {
        hooks::add_adviser(self.world, order, self.gate.clone(), system);
        self
    }

    /// Adds a system that reacts to something, and may change the world.
    pub fn on<H: 'static, M, S>(&mut self, order: Order, system: S) -> &mut Self
    where
        S: IntoSystem<InMut<'static, H>, (), M> + Copy + Send + Sync + 'static,
    {
        hooks::add_reactor(self.world, order, self.gate.clone(), system);
        self
    }
}

/// Unplugs the rules in force, and plugs these in.
pub(super) fn install(world: &mut World, ruleset: Arc<Ruleset>) {
    world.scene_mut().systems = Systems::default();
    world.insert_resource(Owned::default());
    let before = std::mem::take(&mut world.resource_mut::<Registry>().of_rules);
    for &rule in &ruleset.rules {
        (rule.plugin)(&mut Plug {
            world,
            rule,
            settings: ruleset.settings.get(&rule.id).map(String::as_str),
            gate: Gate::new(),
        });
    }
    for kept in before {
        if world.resource::<Registry>().of_rules.iter().all(|still| still.key != kept.key) {
            (kept.clear)(world);
        }
    }
    let conventions = world.consult(Conventions::default());
    world.scene_mut().conventions = conventions;
    super::senses::stir(world);
    world.insert_resource(InForce(ruleset));
}
