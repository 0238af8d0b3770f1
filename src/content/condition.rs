//! A condition's definition.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::language::Clause;
use super::{Ability, ConditionId, Cure, Duration, Effect, Part, Tag};

/// The definition of a condition, an injury or a spell's ongoing effect on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConditionDef {
    pub id: ConditionId,
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// The icon on a token's badge. `None` shows no badge.
    #[serde(default)]
    pub icon: Option<Tag>,
    /// The conditions that begin and end together with this one.
    #[serde(default)]
    pub includes: Vec<ConditionId>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What the condition does, in the rule language.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Arc<Clause>>,
    /// The condition's value to the AI, in hit points. A negative value is harmful. For a condition that has
    /// clauses or belongs to a rule file, it is estimated if left out.
    #[serde(default)]
    pub worth: i8,
    /// Whether the condition is an injury that outlasts its fight, which the Lab counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub injury: bool,
    /// The body part affected, unless whatever inflicts the condition names another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Part>,
    /// The cures, any one of which ends the condition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cures: Vec<Cure>,
    /// The condition left behind when this one ends, and its duration.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaves: Option<(ConditionId, Duration)>,
    /// The condition that this one becomes when a repeated saving throw against it fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worsens: Option<ConditionId>,
    /// The minutes that the `worsens` condition lasts. `None` means until something ends it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worsens_for: Option<u16>,
    /// The effects added for each step: a slot level above the spell's own, or a point that `Stack` gives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub per_step: Vec<Effect>,
    /// The number of slot levels in a step, and the most steps that count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<(u8, u8)>,
    /// The abilities whose plain check escapes the condition as a hold. An adjacent creature can try too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub escape: Vec<Ability>,
    /// The web or net that causes the condition. Destroying the object ends the condition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object: Option<super::ObjectDef>,
    /// Whether the condition is nonmagical, even when a spell caused it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mundane: bool,
    /// Whether the condition is ordinary, managed by the game or in need of a house rule.
    #[serde(default)]
    pub standing: Standing,
}

impl ConditionDef {
    /// Returns the condition's `usual` effects, with those of some steps added.
    pub fn effects_at<'e>(&self, usual: &'e [Effect], steps: Option<u8>) -> Cow<'e, [Effect]> {
        let ((levels, most), mut all) = (self.steps.unwrap_or((1, u8::MAX)), Cow::Borrowed(usual));
        let steps = (steps.unwrap_or(0) / levels.max(1)).min(most);
        for more in self.per_step.iter().filter(|_| steps > 0).map(|it| it.times(steps)) {
            match all.iter().enumerate().find_map(|(place, it)| Some((place, it.joined(&more)?))) {
                Some((place, sum)) => all.to_mut()[place] = sum,
                None => all.to_mut().push(more),
            }
        }
        all
    }
}

/// The circumstances in which a condition can be applied.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Standing {
    #[default]
    Ordinary,
    /// Only the game applies the condition, since it follows from other state.
    Managed,
    /// The condition needs a house rule. Without the rule, applying it does nothing.
    House,
    /// The condition needs a house rule. Without the rule, this other condition is applied instead.
    HouseOr(ConditionId),
}
