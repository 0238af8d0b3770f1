//! Why a command is not allowed.

use std::borrow::Cow;

use crate::content::RuleId;
use crate::grid::{Feet, Square};

/// The answer of a check.
pub type Verdict = Result<(), Refusal>;

/// Why a command is not allowed. It reads as a sentence, for the interface to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("A question is waiting for its answer.")]
    QuestionOpen,
    #[error("That answers no question.")]
    NoSuchAnswer,
    #[error("That takes {}.", if *.0 == 1 { "one number".into() } else { format!("{} numbers, with spaces between", .0) })]
    FaceCount(usize),
    #[error("A d{sides} has no {face}.")]
    NoSuchFace { face: u32, sides: u32 },
    #[error("There is no such creature on the board.")]
    NoSuchCreature,
    #[error("It is not their turn.")]
    NotYourTurn,
    #[error("Not during a fight.")]
    InFight,
    #[error("Only during a fight.")]
    NoFight,
    #[error("Not while {}.", .0.to_lowercase().replace("exhaustion", "exhausted"))]
    Condition(String),
    #[error("The action for this turn is spent.")]
    NoAction,
    #[error("The bonus action for this turn is spent.")]
    NoBonusAction,
    #[error("There is no reaction to spend.")]
    NoReaction,
    #[error("This is a reaction: it is offered when an attack hits.")]
    OnlyAsReaction,
    #[error("That takes {needs} of movement, and {left} is left.")]
    TooFar { needs: Feet, left: Feet },
    #[error("There is no movement left.")]
    NoMovement,
    #[error("That goes nowhere.")]
    GoesNowhere,
    #[error("{0} is not next to the square before it.")]
    NotAStep(Square),
    #[error("The way to {0} is blocked.")]
    Blocked(Square),
    #[error("Someone is in the way at {0}.")]
    Occupied(Square),
    #[error("No known way leads there.")]
    NoWay,
    #[error("Too frightened to go any closer.")]
    Afraid,
    #[error("They have no flying speed.")]
    CannotFly,
    #[error("They cannot fly in this armour.")]
    ArmourTooHeavy,
    #[error("There is no room at that height.")]
    NoRoom,
    #[error("They are on their feet already.")]
    NotProne,
    #[error("A jump runs in a straight line and clears at least one square.")]
    CrookedJump,
    #[error("They can jump a gap of {0} from here.")]
    JumpTooLong(Feet),
    #[error("There is nothing to climb there.")]
    NothingToClimb,
    #[error("They have no such attack, spell or action.")]
    NotKnown,
    #[error("Out of reach.")]
    OutOfReach,
    #[error("Out of range.")]
    OutOfRange,
    #[error("There is no clear line to it.")]
    NoLine,
    #[error("They cannot see it.")]
    Unseen,
    #[error("That is no target for this.")]
    BadTarget,
    #[error("Choose from 1 to {0} targets.")]
    TargetCount(u8),
    #[error("They will not harm their charmer.")]
    Charmed,
    #[error("It is too big to shove.")]
    TooBig,
    #[error("No spell slot of that level is left.")]
    NoSlot,
    #[error("It is used up until they rest.")]
    UsedUp,
    #[error("With a bonus-action spell, a turn's only other spell is a cantrip.")]
    TwoSpells,
    #[error("That cannot be done to it.")]
    CannotHandle,
    #[error("It is stuck: force it.")]
    Stuck,
    #[error("It is locked: find the key, pick the lock or force it.")]
    Locked,
    #[error("That takes thieves' tools.")]
    NoTools,
    #[error("A long rest needs a secure room with its doors shut.")]
    Insecure,
    #[error("The party has had its long rest today.")]
    RestedToday,
    #[error("They are dead. Give them hit points first.")]
    Dead,
    #[error("The party needs one hero.")]
    LastHero,
    #[error("Only a monster can be hidden.")]
    OnlyMonsters,
    #[error("It needs a name.")]
    NoName,
    #[error("That takes at most {0} characters.")]
    TooLong(usize),
    #[error("That condition follows from hit points, exhaustion, height or room. Set those.")]
    NotSettable,
    #[error("A hero is standing on it.")]
    HeroOnTile,
    #[error("Every monster has its initiative.")]
    AllRolled,
    #[error("The game is not over.")]
    NotOver,
    #[error("There is nothing there to overrule.")]
    NothingToOverrule,
    #[error("That is no result that can be changed in this way.")]
    NoResult,
    #[error("That result is too far back to change.")]
    TooLate,
    /// A house rule says no.
    #[error("{why}")]
    Rule { rule: RuleId, why: Cow<'static, str> },
}

/// Refuses unless something holds.
pub fn require(holds: bool, otherwise: Refusal) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}
