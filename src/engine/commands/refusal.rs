//! Why a command is not allowed.

use std::borrow::Cow;

use crate::content::{Gold, RuleId};
use crate::grid::{Feet, Square};

/// The result of checking whether something is allowed.
pub type Verdict = Result<(), Refusal>;

/// Why a command is not allowed. `text::refusals` has the sentence for each.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[repr(u8)]
pub enum Refusal {
    GameOver,
    QuestionOpen,
    UnderWay,
    NoSuchAnswer,
    NotMarked,
    NoObject,
    FaceCount(usize),
    NoSuchFace {
        face: u32,
        sides: u32,
    },
    NoSuchCreature,
    NotYourTurn,
    InFight,
    NoFight,
    Condition(String),
    NoAction,
    NoBonusAction,
    NoReaction,
    OnlyAsReaction,
    TooFar {
        needs: Feet,
        left: Feet,
    },
    NoMovement,
    GoesNowhere,
    NotAStep(Square),
    Blocked(Square),
    Occupied(Square),
    JobNotDone,
    JobToHandIn,
    /// An endless campaign allows no DM, and no rest or trade between its floors.
    OneLife,
    NoWay,
    Afraid,
    CannotFly,
    ArmourTooHeavy,
    NoRoom,
    NotProne,
    CrookedJump,
    JumpTooLong(Feet),
    NothingToClimb,
    NotKnown,
    OutOfReach,
    OutOfRange,
    NoLine,
    Unseen,
    BadTarget,
    TargetCount(u8),
    Charmed,
    TooBig,
    NoSlot,
    /// The party cannot pay this much for a spell's component.
    NoComponent(Gold),
    /// A hero has spent a spell slot since its last long rest.
    TooLateToPrepare,
    UsedUp,
    TwoSpells,
    CannotHandle,
    Stuck,
    Locked,
    NoTools,
    Insecure,
    RestedToday,
    Dead,
    LastHero,
    OnlyMonsters,
    NoName,
    TooLong(usize),
    NotSettable,
    HeroOnTile,
    CannotDraw,
    NeedsAWall,
    TooManyDrawings(usize),
    NoEffect,
    NoSuchMap,
    FirstMap,
    TooManyMaps(usize),
    InCampaign,
    NeedsTheParty,
    /// A map, a hero or a pack has a fault, with this cause.
    Unsound(String),
    AllRolled,
    NotOver,
    NothingToOverrule,
    NoResult,
    TooLate,
    NotInRoutine,
    NobodyToRaise,
    Unaffected,
    NotCharging,
    NoOffHand,
    NotRecharged,
    NotLegendary,
    NoSuchRule,
    NotHeld,
    NotHolding,
    InPlainSight,
    CannotReady,
    CannotWield(String),
    WholeTurn(String),
    NoneLeft,
    NoFreeHand,
    NotInHand,
    NoTimeToDraw,
    CannotRead,
    Unwilling,
    TooFarApart(Feet),
    TooHeavy,
    NoSuchItem,
    NoTimeForArmour,
    Unidentified,
    BadCare,
    NoCampaign,
    NotInTown,
    NotInCamp,
    NothingToLeave,
    TooDear(crate::content::Gold),
    NotTraded,
    NoUse,
    NoLevelDue,
    BadChoices,
    /// The hero may not join the game. Holds the reason.
    NotAdmitted(String),
    /// A house rule's system could not run, so no result could be trusted.
    RuleFailed {
        rule: RuleId,
        cause: String,
    },
    /// A house rule forbids the command.
    Rule {
        rule: RuleId,
        why: Cow<'static, str>,
    },
}

/// Returns `Ok` if `holds` is true, and the refusal otherwise.
#[inline(always)]
pub fn require(holds: bool, otherwise: Refusal) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}
