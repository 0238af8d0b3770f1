//! Predicates on a creature, used wherever content says "only if".

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, AncestryId, Challenge, ConditionId, CreatureKind, DamageKind, Tag};
use crate::grid::{Feet, Size};

/// A predicate on a creature, called the target. "The user" is the creature that has the power, the attack or
/// the effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Is {
    Kind(CreatureKind),
    Ancestry(AncestryId),
    Tagged(Tag),
    Has(ConditionId),
    /// The target has this condition, and the user is its source.
    HasFromUser(ConditionId),
    /// The target is of this size or smaller.
    AtMost(Size),
    ImmuneTo(DamageKind),
    Evil,
    Good,
    ImmuneToCondition(ConditionId),
    /// There is a fight.
    InFight,
    /// The target's score in this ability is this or lower.
    ScoreAtMost(Ability, u8),
    /// The target's challenge rating, or its level, is this or lower.
    ChallengeAtMost(Challenge),
    /// The target has this many hit points or fewer.
    HitPointsAtMost(u16),
    /// The target stands or swims in water.
    InWater,
    /// A body that `Animate` could raise lies within this distance of the target, and died within this many minutes.
    NearCorpse(Feet, u16),
    /// The target is the user.
    Myself,
    Armoured,
    /// The target wears medium or heavy armour, or is made of metal.
    InMetal,
    /// The target is at 0 hit points.
    Down,
    Airborne,
    /// The target is in dim light or in darkness.
    InShadow,
    /// The target is on a `sunlit` tile, and in no fog or magical darkness.
    InSunlight,
    /// The target stands in water, on a tile with `running_water`.
    InRunningWater,
    /// The target has no ceiling over it, or is on a `sunlit` tile.
    Outdoors,
    /// The target has at least this many heads left of those that `Heads` gives.
    HasHeads(u8),
    /// The target speaks a language that the user speaks.
    UnderstandsUser,
    /// The target has used no more than half its speed this turn.
    Unhurried,
    /// The target has yet to take a turn in this fight.
    YetToAct,
    /// The target began this fight surprised, and the first round is not over.
    CaughtOut,
    /// The target is not deafened.
    Hearing,
    /// The target is grappling a creature.
    Holding,
    /// The target is grappling at least this many creatures.
    Holds(u8),
    /// The target has yet to move or act this turn.
    Fresh,
    /// The target is on the user's side.
    Ally,
    /// The target gave the user the condition that this effect is part of.
    Source,
    SeesUser,
    SeenByUser,
    /// The target has the user within its blindsight.
    SensesUser,
    /// The inner predicate holds with the user and the target swapped.
    User(Box<Is>),
    Not(Box<Is>),
    Any(Vec<Is>),
    All(Vec<Is>),
}
