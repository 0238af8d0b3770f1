//! Predicates on a creature, used wherever content says "only if".

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, AncestryId, Challenge, ConditionId, CreatureKind, DamageKind, Tag};
use crate::grid::{Feet, Size};

/// A predicate on a creature, called the target. "The user" is the creature that has the power, the attack or
/// the effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Is {
    #[schemars(title = "{it} is of the {0} type")]
    Kind(CreatureKind),
    #[schemars(title = "{it} is of the {0} ancestry")]
    Ancestry(AncestryId),
    #[schemars(title = "{it} is tagged {0}")]
    Tagged(Tag),
    #[schemars(title = "{it} is {0}")]
    Has(ConditionId),
    /// The target has this condition, and the user is its source.
    #[schemars(title = "{it} is {0} by the user")]
    HasFromUser(ConditionId),
    /// The target is of this size or smaller.
    #[schemars(title = "{it} is {0} or smaller")]
    AtMost(Size),
    #[schemars(title = "{it} is immune to {0} damage")]
    ImmuneTo(DamageKind),
    #[schemars(title = "{it} is evil")]
    Evil,
    #[schemars(title = "{it} is good")]
    Good,
    #[schemars(title = "{it} is immune to being {0}")]
    ImmuneToCondition(ConditionId),
    /// There is a fight.
    #[schemars(title = "there is a fight")]
    InFight,
    /// The target's score in this ability is this or lower.
    #[schemars(title = "{its} {0} is {1} or lower")]
    ScoreAtMost(Ability, u8),
    /// The target's challenge rating, or its level, is this or lower.
    #[schemars(title = "{its} challenge or level is {0} or lower")]
    ChallengeAtMost(Challenge),
    /// The target has this many hit points or fewer.
    #[schemars(title = "{it} has {0} hit points or fewer")]
    HitPointsAtMost(u16),
    /// The target stands or swims in water.
    #[schemars(title = "{it} is in water")]
    InWater,
    /// A body that `Animate` could raise lies within this distance of the target, and died within this many minutes.
    #[schemars(title = "{it} has a body to raise within {0} ft")]
    NearCorpse(Feet, u16),
    #[schemars(title = "{it} has a swimming speed")]
    Swims,
    /// The target's tile, or else its level, has the `look` of `Snow`.
    #[schemars(title = "{it} is on snow")]
    OnSnow,
    #[schemars(title = "{it} is beside a wall")]
    BesideWall,
    /// No total cover lies between the user and the target.
    #[schemars(title = "{it} is not behind total cover")]
    InClearLine,
    /// The target is the user.
    #[schemars(title = "{it} is the user")]
    Myself,
    #[schemars(title = "{it} is in armour")]
    Armoured,
    /// The target wears medium or heavy armour, or is made of metal.
    #[schemars(title = "{it} is in metal")]
    InMetal,
    /// The target is at 0 hit points.
    #[schemars(title = "{it} is at 0 hit points")]
    Down,
    #[schemars(title = "{it} is in the air")]
    Airborne,
    /// The target is in dim light or in darkness.
    #[schemars(title = "{it} is in dim light or darkness")]
    InShadow,
    /// The target is on a `sunlit` tile, and in no fog or magical darkness.
    #[schemars(title = "{it} is in sunlight")]
    InSunlight,
    /// The target stands in water, on a tile with `running_water`.
    #[schemars(title = "{it} is in running water")]
    InRunningWater,
    /// The target has no ceiling over it, or is on a `sunlit` tile.
    #[schemars(title = "{it} is outdoors")]
    Outdoors,
    /// The target has at least this many heads left of those that `HeadCount` gives.
    #[schemars(title = "{it} has {0} head(s) or more")]
    HasHeads(u8),
    /// The target speaks a language that the user speaks.
    #[schemars(title = "{it} is able to understand the user")]
    UnderstandsUser,
    /// The target has used no more than half its speed this turn.
    #[schemars(title = "{it} is moving at half speed or less")]
    Unhurried,
    /// The target has yet to take a turn in this fight.
    #[schemars(title = "{it} is yet to take a turn")]
    YetToAct,
    /// The target began this fight surprised, and the first round is not over.
    #[schemars(title = "{it} is surprised in this round")]
    CaughtOut,
    /// The target is not deafened.
    #[schemars(title = "{it} is able to hear")]
    Hearing,
    /// The target is grappling a creature.
    #[schemars(title = "{it} is grappling")]
    Holding,
    /// The target is grappling at least this many creatures.
    #[schemars(title = "{it} is grappling {0} creature(s) or more")]
    Holds(u8),
    /// The target has yet to move or act this turn.
    #[schemars(title = "{it} is yet to move or act")]
    Fresh,
    /// The target is on the user's side.
    #[schemars(title = "{it} is on the user's side")]
    Ally,
    /// The target gave the user the condition that this effect is part of.
    #[schemars(title = "{it} is the condition's source")]
    Source,
    #[schemars(title = "{it} is able to see the user")]
    SeesUser,
    #[schemars(title = "{it} is seen by the user")]
    SeenByUser,
    /// The target has the user within its blindsight.
    #[schemars(title = "{it} is able to sense the user")]
    SensesUser,
    /// The inner predicate holds with the user and the target swapped.
    #[schemars(title = "{0}")]
    User(Box<Is>),
    #[schemars(title = "it is not so that {0}")]
    Not(Box<Is>),
    #[schemars(title = "either {0}")]
    Any(Vec<Is>),
    #[schemars(title = "{0}")]
    All(Vec<Is>),
}
