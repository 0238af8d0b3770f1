//! The conditions that a creature has, and how long each lasts.

use bevy::prelude::Component;

use super::clock::Seconds;
use super::id::Id;
use super::injury::Injury;
use crate::content::{Ability, ConditionId, CreatureId, Duration, PowerId, RuleId};

macro_rules! named {
    ($($name:ident = $id:literal),* $(,)?) => {$(
        #[doc = concat!("The condition `", $id, "`.")]
        pub static $name: ConditionId = ConditionId::of($id);
    )*};
}

named! {
    BLINDED = "blinded", CASTING = "casting",
    CHARMED = "charmed", DEAD = "dead", DISENGAGED = "disengaged", DISTRACTED = "distracted",
    DODGING = "dodging",
    DYING = "dying", FLYING = "flying", GRAPPLED = "grappled", GRAPPLING = "grappling", HANGING = "hanging",
    HELPED = "helped", HIDING = "hiding", INCAPACITATED = "incapacitated", PETRIFIED = "petrified",
    POISONED = "poisoned", PRONE = "prone", READYING = "readying", RESTRAINED = "restrained",
    SHIELD_SLUNG = "shield-slung", SQUEEZING = "squeezing", STABLE = "stable", SUMMONED = "summoned",
    SURPRISED = "surprised", STUNNED = "stunned", FRIGHTENED = "frightened", UNCONSCIOUS = "unconscious", DEAFENED = "deafened",
    PARALYZED = "paralyzed",
    RIDING = "riding", REINED = "reined", UNDERWATER = "underwater",
UNBOUND = "unbound", DISARMED = "disarmed", FLED = "fled",
}

/// The level of exhaustion that kills, in the base game.
pub const FATAL_EXHAUSTION: u8 = 6;

/// When a condition ends by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Removed,
    Time(Seconds),
    TurnStarts(Id),
    TurnEnds(Id),
    /// Until the end of that creature's next turn. Becomes `TurnEnds` when that turn starts.
    NextTurnEnds(Id),
    RoundEnds,
    /// Until the creature escapes, which takes an action and a check.
    Escaped,
    /// Until the creature finishes a short or long rest.
    Rest,
    LongRest,
    /// Until the creature is outside every zone or aura that gives the condition.
    Outside,
}

/// A condition on a creature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActiveCondition {
    pub id: ConditionId,
    pub until: Until,
    /// The creature that caused the condition.
    pub source: Option<Id>,
    /// Whether the condition ends with its source's concentration.
    pub concentration: bool,
    /// The ability and DC of the saving throw that ends the condition, repeated as each of the target's turns
    /// ends.
    pub escape: Option<(Ability, i32)>,
    /// The DC of the check that ends the condition, such as to escape a grapple or to find a hiding creature.
    pub dc: Option<i32>,
    /// The level of the spell that caused the condition.
    pub spell: Option<u8>,
    /// The house rule whose table caused the condition.
    pub rule: Option<RuleId>,
    pub injury: Option<Box<Injury>>,
    /// The power that caused the condition.
    pub power: Option<PowerId>,
    /// Whether the condition comes from magic other than a spell.
    pub magical: bool,
    /// The number of slot levels that the spell was upcast by, or the condition's number of stacks.
    pub steps: Option<u8>,
    /// The ability and DC of the first saving throw against the condition.
    pub save: Option<(Ability, i32)>,
    /// The weapon that the condition applies to.
    pub weapon: Option<String>,
    /// The position of the floating weapon that the condition lets the creature attack with, or of the weapon
    /// that it has dropped.
    pub at: Option<crate::grid::Space>,
    /// The damage taken by the web or net that holds the creature.
    pub damage: Option<u16>,
    /// When the condition began. Set only for a condition with a daily effect.
    pub since: Option<Seconds>,
    /// The form that the condition gives the creature.
    pub form: Option<Form>,
}

/// Another creature's form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub creature: CreatureId,
    /// The hit points that the creature turns back with, if the form has its own.
    pub own_hp: Option<i32>,
}

impl ActiveCondition {
    /// Creates a condition with no source.
    pub fn new(id: &ConditionId, until: Until) -> ActiveCondition {
        ActiveCondition {
            id: id.clone(),
            until,
            source: None,
            concentration: false,
            escape: None,
            dc: None,
            spell: None,
            rule: None,
            injury: None,
            power: None,
            magical: false,
            steps: None,
            save: None,
            weapon: None,
            since: None,
            form: None,
            damage: None,
            at: None,
        }
    }

    /// Whether the condition comes from a spell or other magic.
    pub fn is_magic(&self) -> bool {
        self.magical || self.spell.is_some()
    }

    /// Returns this condition with a creature as its source.
    pub fn by(self, source: Id) -> ActiveCondition {
        ActiveCondition { source: Some(source), ..self }
    }
}

impl Until {
    /// Whether the duration is counted in turns or rounds, and so does not outlast a fight.
    pub fn is_by_turns(self) -> bool {
        matches!(self, Until::TurnStarts(_) | Until::TurnEnds(_) | Until::NextTurnEnds(_) | Until::RoundEnds)
    }

    /// Returns the end of a duration that starts at `now`.
    pub fn after(duration: Duration, now: Seconds, user: Id, victim: Id) -> Until {
        match duration {
            Duration::Lasting | Duration::UntilSaved => Until::Removed,
            Duration::UntilNextTurn | Duration::LingeringUntilTurn => Until::TurnStarts(victim),
            Duration::Rest => Until::Rest,
            Duration::Rounds(count) => Until::Time(now.plus(Seconds::ROUND.times(count.into()))),
            Duration::Minutes(count) | Duration::MinutesOrSave(count) => {
                Until::Time(now.plus(Seconds::minutes(count)))
            }
            Duration::UsersNextTurn => Until::TurnStarts(user),
            Duration::ThroughUsersNextTurn | Duration::LingeringForUser => Until::NextTurnEnds(user),
            Duration::ThroughNextTurn | Duration::Lingering | Duration::LingeringAt(..) => {
                Until::NextTurnEnds(victim)
            }
            Duration::ThisTurn => Until::TurnEnds(victim),
            Duration::ThisRound => Until::RoundEnds,
            Duration::LongRest => Until::LongRest,
        }
    }
}

/// The conditions that a creature has been given.
#[derive(Component, Clone, Debug, Default)]
pub struct Conditions(pub Vec<ActiveCondition>);
