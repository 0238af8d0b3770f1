//! What can be asked about a creature, wherever content says "only if".

use serde::{Deserialize, Serialize};

use super::{AncestryId, ConditionId, CreatureKind, DamageKind, Tag};
use crate::grid::Size;

/// Something that is true of a creature or not. It is asked of a target, and "the user" is whoever has the
/// power, the attack or the effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Is {
    Kind(CreatureKind),
    Ancestry(AncestryId),
    Tagged(Tag),
    Has(ConditionId),
    /// It has this condition by the user's doing.
    HasFromUser(ConditionId),
    /// It is of this size or smaller.
    AtMost(Size),
    ImmuneTo(DamageKind),
    Evil,
    Armoured,
    /// Its armour is medium or heavy, or it is made of metal.
    InMetal,
    /// It is at 0 hit points.
    Down,
    Airborne,
    /// It is in dim light or in darkness.
    InShadow,
    /// It is on a `sunlit` tile, and in no fog or magical darkness.
    InSunlight,
    /// It stands in water, on a tile with `running_water`.
    InRunningWater,
    /// There is no ceiling over it, or it is on a `sunlit` tile.
    Outdoors,
    /// It has at least this many heads left of those that `Heads` gives.
    HasHeads(u8),
    /// It speaks a language that the user speaks.
    UnderstandsUser,
    /// It has used no more than half its speed this turn.
    Unhurried,
    /// It has yet to take a turn in this fight.
    YetToAct,
    /// It was surprised when this fight began, and the first round is not over.
    CaughtOut,
    /// It is not deafened.
    Hearing,
    /// It has a creature grappled.
    Holding,
    /// It has at least this many creatures grappled.
    Holds(u8),
    /// It has yet to move or act this turn.
    Fresh,
    /// It is on the user's side.
    Ally,
    /// It gave the user the condition that this effect is part of.
    Source,
    SeesUser,
    SeenByUser,
    /// It has the user within its blindsight.
    SensesUser,
    /// This is true of the user, with the two changing places.
    User(Box<Is>),
    Not(Box<Is>),
    Any(Vec<Is>),
    All(Vec<Is>),
}
