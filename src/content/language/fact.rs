//! What a trigger provides, and so which requirements, amounts and effects can be used with it.

use serde::{Deserialize, Serialize};

/// Something that is known, or can be changed, at a trigger. A word needs any one of the facts that it lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    /// The state that changes from moment to moment, such as hit points and positions.
    Now,
    /// Something is really happening, so effects can change the game.
    Acts,
    Attacker,
    Target,
    Roll,
    RollResult,
    Attack,
    Damage,
    Power,
    Rest,
    Condition,
    /// The length of a step or a fall.
    Feet,
    /// The hit points that a power has restored to others.
    Healed,
    // The rest are what an effect can still change.
    Passive,
    RollPlan,
    RollOutcome,
    AttackPlan,
    Hit,
    DamageAmount,
    Healing,
    UseTerms,
    PowerNumbers,
    StepTerms,
    RestTerms,
    OpportunityTerms,
    Initiative,
    TurnOrder,
    Death,
    Spell,
    Dropping,
    Attempt,
    Casting,
}

impl Fact {
    /// Whether the fact is a plan that previews show. A plan cannot depend on dice that are rolled later.
    pub fn is_plan(self) -> bool {
        matches!(self, Fact::RollPlan | Fact::AttackPlan | Fact::UseTerms | Fact::StepTerms | Fact::RestTerms)
    }
}
