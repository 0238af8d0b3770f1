//! The sentence for each [`Refusal`].

use std::fmt;

use crate::engine::commands::Refusal;

impl std::error::Error for Refusal {}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::GameOver => write!(f, "The game is over."),
            Refusal::QuestionOpen => write!(f, "A question is waiting for its answer."),
            Refusal::UnderWay => write!(f, "Wait a moment."),
            Refusal::NoSuchAnswer => write!(f, "That answers no question."),
            Refusal::NotMarked => write!(f, "Pick one of the marked squares."),
            Refusal::NoObject => write!(f, "There is nothing there to break."),
            Refusal::FaceCount(it) => write!(
                f,
                "That takes {}.",
                if *it == 1 { "one number".into() } else { format!("{} numbers, with spaces between", it) }
            ),
            Refusal::NoSuchFace { face, sides } => write!(f, "A d{sides} has no {face}."),
            Refusal::NoSuchCreature => write!(f, "There is no such creature on the board."),
            Refusal::NotYourTurn => write!(f, "It is not their turn."),
            Refusal::InFight => write!(f, "Not during a fight."),
            Refusal::NoFight => write!(f, "Only during a fight."),
            Refusal::Condition(it) => write!(f, "{}", condition_refusal(it)),
            Refusal::NoAction => write!(f, "The action for this turn is spent."),
            Refusal::NoBonusAction => write!(f, "The bonus action for this turn is spent."),
            Refusal::NoReaction => write!(f, "There is no reaction to spend."),
            Refusal::OnlyAsReaction => write!(f, "This is offered when its moment comes."),
            Refusal::TooFar { needs, left } => {
                write!(f, "That takes {needs} of movement, and {left} is left.")
            }
            Refusal::NoMovement => write!(f, "There is no movement left."),
            Refusal::GoesNowhere => write!(f, "That goes nowhere."),
            Refusal::NotAStep(_) => write!(f, "A square of that path is not next to the one before it."),
            Refusal::Blocked(_) => write!(f, "The way is blocked."),
            Refusal::Occupied(_) => write!(f, "Someone is in the way."),
            Refusal::JobNotDone => write!(f, "That job is not done yet."),
            Refusal::JobToHandIn => write!(f, "Collect your pay for the last one first."),
            Refusal::OneLife => write!(f, "Not in the Descent: there is one life, and the only way is down."),
            Refusal::NoWay => write!(f, "No known way leads there."),
            Refusal::Afraid => write!(f, "Too frightened to go any closer."),
            Refusal::CannotFly => write!(f, "They have no flying speed."),
            Refusal::ArmourTooHeavy => write!(f, "They cannot fly in this armour."),
            Refusal::NoRoom => write!(f, "There is no room at that height."),
            Refusal::NotProne => write!(f, "They are on their feet already."),
            Refusal::CrookedJump => {
                write!(f, "A jump runs in a straight line and clears at least one square.")
            }
            Refusal::JumpTooLong(it) => write!(f, "They can jump a gap of {it} from here."),
            Refusal::NothingToClimb => write!(f, "There is nothing to climb there."),
            Refusal::NotKnown => write!(f, "They have no such attack, spell or action."),
            Refusal::OutOfReach => write!(f, "Out of reach."),
            Refusal::OutOfRange => write!(f, "Out of range."),
            Refusal::NoLine => write!(f, "There is no clear line to it."),
            Refusal::Unseen => write!(f, "They cannot see it."),
            Refusal::BadTarget => write!(f, "That is no target for this."),
            Refusal::TargetCount(it) => write!(
                f,
                "{}",
                if *it == 1 {
                    "Choose one target.".into()
                } else {
                    format!("Choose from 1 to {} targets.", it)
                }
            ),
            Refusal::Charmed => write!(f, "They will not harm their charmer."),
            Refusal::TooBig => write!(f, "It is too big to shove or grapple."),
            Refusal::NoComponent(gold) => {
                write!(f, "Its component costs {gold}, which the party does not have.")
            }
            Refusal::TooLateToPrepare => {
                write!(f, "Spells are prepared after a long rest, before any slot is spent.")
            }
            Refusal::NoSlot => write!(f, "They cannot cast a spell of that level now."),
            Refusal::UsedUp => write!(f, "It is used up until they rest."),
            Refusal::TwoSpells => {
                write!(f, "With a bonus-action spell, a turn's only other spell is a cantrip.")
            }
            Refusal::CannotHandle => write!(f, "That cannot be done to it."),
            Refusal::Stuck => write!(f, "It is stuck: force it."),
            Refusal::Locked => write!(f, "It is locked: find the key, pick the lock or force it."),
            Refusal::NoTools => write!(f, "That takes thieves' tools."),
            Refusal::Insecure => write!(f, "A long rest needs a secure room with its doors shut."),
            Refusal::RestedToday => write!(f, "The party has had its long rest today."),
            Refusal::Dead => write!(f, "They are dead. Give them hit points first."),
            Refusal::LastHero => write!(f, "The party needs one hero."),
            Refusal::OnlyMonsters => write!(f, "Only a monster can be hidden."),
            Refusal::NoName => write!(f, "It needs a name."),
            Refusal::TooLong(it) => write!(f, "That takes at most {it} characters."),
            Refusal::NotSettable => {
                write!(f, "That condition follows from hit points, exhaustion, height or room. Set those.")
            }
            Refusal::HeroOnTile => write!(f, "A hero is standing on it."),
            Refusal::CannotDraw => write!(f, "That cannot be drawn there, or is a label with no words."),
            Refusal::NeedsAWall => write!(f, "A secret door goes in a wall."),
            Refusal::TooManyDrawings(most) => write!(f, "A map holds at most {most} drawings."),
            Refusal::NoEffect => write!(f, "It has no effect yet."),
            Refusal::NoSuchMap => write!(f, "The party is on that map, or the game does not have it."),
            Refusal::FirstMap => write!(f, "The game keeps the map that it began on."),
            Refusal::TooManyMaps(most) => write!(f, "A game holds at most {most} maps."),
            Refusal::InCampaign => write!(f, "A campaign's party travels on the campaign's own map."),
            Refusal::NeedsTheParty => write!(f, "Bring the party to this map first."),
            Refusal::Unsound(cause) => write!(f, "{}.", crate::content::words::capitalised(cause)),
            Refusal::AllRolled => write!(f, "Every monster has its initiative."),
            Refusal::NotOver => write!(f, "The game is not over."),
            Refusal::NothingToOverrule => write!(f, "There is nothing there to overrule."),
            Refusal::NoResult => write!(f, "That is no result that can be changed in this way."),
            Refusal::TooLate => write!(f, "That result is too far back to change."),
            Refusal::NotInRoutine => write!(f, "That attack is not among those left in this action."),
            Refusal::NobodyToRaise => write!(f, "Nobody there has died lately enough."),
            Refusal::Unaffected => write!(f, "It would do nothing to that creature."),
            Refusal::NotCharging => write!(f, "That Dash has to be towards an enemy."),
            Refusal::NoOffHand => write!(
                f,
                "The action is spent, and an off-hand attack takes a second light weapon and no shield."
            ),
            Refusal::NotRecharged => write!(f, "It has yet to recharge."),
            Refusal::NotLegendary => {
                write!(f, "A legendary action is taken on another's turn, once, while enough are left.")
            }
            Refusal::NoSuchRule => write!(f, "The rules in force do not let them do that here."),
            Refusal::NotHeld => write!(f, "Nothing holds them that they could escape."),
            Refusal::NotHolding => write!(f, "They have hold of nobody."),
            Refusal::InPlainSight => write!(f, "An enemy has a clear view of them."),
            Refusal::CannotReady => {
                write!(f, "Only a move, or something that takes one action, can be readied.")
            }
            Refusal::CannotWield(it) => write!(f, "They cannot use that now: {it}."),
            Refusal::WholeTurn(it) => write!(f, "{it}: an action takes the whole turn."),
            Refusal::NoneLeft => write!(f, "They have none left to throw or shoot."),
            Refusal::NoFreeHand => write!(f, "They have no hand free for that."),
            Refusal::NotInHand => write!(f, "That weapon is not in their hand."),
            Refusal::NoTimeToDraw => {
                write!(f, "They have already changed weapons, or handled a door or an item, this turn.")
            }
            Refusal::CannotRead => {
                write!(f, "That spell is not on their class's list, so they cannot read the scroll.")
            }
            Refusal::Unwilling => write!(f, "It takes a willing creature."),
            Refusal::TooFarApart(it) => write!(f, "Its targets have to be within {it} of each other."),
            Refusal::TooHeavy => write!(f, "They cannot carry that as well."),
            Refusal::NoSuchItem => write!(f, "They do not have that."),
            Refusal::NoTimeForArmour => write!(f, "Armour is not changed during a fight."),
            Refusal::Unidentified => write!(f, "Nobody knows what it is yet."),
            Refusal::BadCare => write!(
                f,
                "A healer or a helper has one patient, and a patient one healer. A helper is trained in Medicine."
            ),
            Refusal::NoCampaign => write!(f, "This game is no campaign."),
            Refusal::NotInTown => write!(f, "Only in town."),
            Refusal::NotInCamp => write!(f, "Only between dungeons."),
            Refusal::NothingToLeave => write!(f, "The party is not in a dungeon."),
            Refusal::TooDear(it) => write!(f, "That costs {it}, and the party has less."),
            Refusal::NotTraded => write!(f, "Nobody here deals in that."),
            Refusal::NoUse => write!(f, "It would do them no good."),
            Refusal::NoLevelDue => write!(f, "They have no level to gain."),
            Refusal::BadChoices => write!(f, "Those are not choices that this level gives."),
            Refusal::NotAdmitted(it) => write!(f, "{it}"),
            Refusal::RuleFailed { rule, cause } => {
                write!(f, "The house rule \"{rule}\" has failed. Switch it off to play on. {cause}")
            }
            Refusal::Rule { rule: _, why } => write!(f, "{why}"),
        }
    }
}

/// Returns the refusal for a condition. "Not while" fits its name only if that is a participle or a clause.
fn condition_refusal(name: &str) -> String {
    let words = name.to_lowercase().replace("exhaustion", "exhausted");
    let reads_on = ["ed", "ing", "ous", "prone", "asleep", "dead"].iter().any(|it| words.ends_with(it))
        || words.contains(" is ");
    if reads_on { format!("Not while {words}.") } else { format!("{name} rules that out.") }
}
