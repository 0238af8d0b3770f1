//! Why a command is not allowed.

use std::borrow::Cow;

use crate::content::RuleId;
use crate::grid::{Feet, Square};

/// The answer of a check.
pub type Verdict = Result<(), Refusal>;

/// Why a command is not allowed. It reads as a sentence, for the interface to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[repr(u8)]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("A question is waiting for its answer.")]
    QuestionOpen,
    #[error("That answers no question.")]
    NoSuchAnswer,
    #[error("Pick one of the marked squares.")]
    NotMarked,
    #[error("There is nothing there to break.")]
    NoObject,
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
    #[error("{}", in_the_way(.0))]
    Condition(String),
    #[error("The action for this turn is spent.")]
    NoAction,
    #[error("The bonus action for this turn is spent.")]
    NoBonusAction,
    #[error("There is no reaction to spend.")]
    NoReaction,
    #[error("This is offered when its moment comes.")]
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
    #[error("{}", if *.0 == 1 { "Choose one target.".into() } else { format!("Choose from 1 to {} targets.", .0) })]
    TargetCount(u8),
    #[error("They will not harm their charmer.")]
    Charmed,
    #[error("It is too big to shove or grapple.")]
    TooBig,
    #[error("They cannot cast a spell of that level now.")]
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
    #[error("That attack is not among those left in this action.")]
    NotInRoutine,
    #[error("Nobody there has died lately enough.")]
    NobodyToRaise,
    #[error("It would do nothing to that creature.")]
    Unaffected,
    #[error("That Dash has to be towards an enemy.")]
    NotCharging,
    #[error("The action is spent, and an off-hand attack takes a second light weapon and no shield.")]
    NoOffHand,
    #[error("It has yet to recharge.")]
    NotRecharged,
    #[error("A legendary action is taken on another's turn, once, while enough are left.")]
    NotLegendary,
    #[error("The rules in force do not let them do that here.")]
    NoSuchRule,
    #[error("Nothing holds them that they could escape.")]
    NotHeld,
    #[error("They have hold of nobody.")]
    NotHolding,
    #[error("An enemy has a clear view of them.")]
    InPlainSight,
    #[error("Only a move, or something that takes one action, can be readied.")]
    CannotReady,
    #[error("They cannot use that now: {0}.")]
    CannotWield(String),
    #[error("{0}: an action takes the whole turn.")]
    WholeTurn(String),
    #[error("They have none left to throw or shoot.")]
    NoneLeft,
    #[error("They have no hand free for that.")]
    NoFreeHand,
    #[error("That weapon is not in their hand.")]
    NotInHand,
    #[error("They have already changed weapons, or handled a door or an item, this turn.")]
    NoTimeToDraw,
    #[error("That spell is not on their class's list, so they cannot read the scroll.")]
    CannotRead,
    #[error("It takes a willing creature.")]
    Unwilling,
    #[error("Its targets have to be within {0} of each other.")]
    TooFarApart(Feet),
    #[error("They cannot carry that as well.")]
    TooHeavy,
    #[error("They do not have that.")]
    NoSuchItem,
    #[error("Armour is not changed during a fight.")]
    NoTimeForArmour,
    #[error("Nobody knows what it is yet.")]
    Unidentified,
    #[error(
        "A healer or a helper has one patient, and a patient one healer. A helper is trained in Medicine."
    )]
    BadCare,
    #[error("This game is no campaign.")]
    NoCampaign,
    #[error("Only in town.")]
    NotInTown,
    #[error("Only between dungeons.")]
    NotInCamp,
    #[error("The party is not in a dungeon.")]
    NothingToLeave,
    #[error("That costs {0}, and the party has less.")]
    TooDear(crate::content::Gold),
    #[error("Nobody here deals in that.")]
    NotTraded,
    #[error("It would do them no good.")]
    NoUse,
    #[error("They have no level to gain.")]
    NoLevelDue,
    #[error("Those are not choices that this level gives.")]
    BadChoices,
    /// With what is wrong.
    #[error("{0}")]
    NotAdmitted(String),
    /// A house rule says no.
    #[error("{why}")]
    Rule { rule: RuleId, why: Cow<'static, str> },
}

/// A condition's name reads after "Not while" only if it is a participle, or a clause already.
fn in_the_way(name: &str) -> String {
    let words = name.to_lowercase().replace("exhaustion", "exhausted");
    let reads_on = ["ed", "ing", "ous", "prone", "asleep", "dead"].iter().any(|it| words.ends_with(it))
        || words.contains(" is ");
    if reads_on { format!("Not while {words}.") } else { format!("{name} rules that out.") }
}

/// Refuses unless something holds.
#[inline(always)]
pub fn require(holds: bool, otherwise: Refusal) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}
