//! The conditions that a creature has, and how long each lasts.

use bevy::prelude::Component;

use super::clock::Seconds;
use super::id::Id;
use super::injury::Injury;
use crate::content::{Ability, ConditionId, Duration, PowerId, RuleId};

macro_rules! named {
    ($($name:ident = $id:literal),* $(,)?) => {$(
        #[doc = concat!("The condition `", $id, "`.")]
        pub static $name: ConditionId = ConditionId::of($id);
    )*};
}

named! {
    BLINDED = "blinded", CASTING = "casting",
    CHARMED = "charmed", DEAD = "dead", DISENGAGED = "disengaged", DISTRACTED = "distracted",
    DODGING = "dodging", DOUBLED_OVER = "doubled-over",
    DYING = "dying", FLYING = "flying", GRAPPLED = "grappled", GRAPPLING = "grappling", HANGING = "hanging",
    HELPED = "helped", HIDING = "hiding", INCAPACITATED = "incapacitated", PETRIFIED = "petrified",
    POISONED = "poisoned", PRONE = "prone", READYING = "readying", RESTRAINED = "restrained",
    SHIELD_SLUNG = "shield-slung", SQUEEZING = "squeezing", STABLE = "stable", SUMMONED = "summoned",
    SURPRISED = "surprised", STUNNED = "stunned", FRIGHTENED = "frightened", UNCONSCIOUS = "unconscious", DEAFENED = "deafened",
    PARALYZED = "paralyzed",
    UNBOUND = "unbound",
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
    /// Becomes `TurnEnds` when that creature's turn next starts.
    NextTurnEnds(Id),
    RoundEnds,
    /// It takes an action and a check to get out of.
    Escaped,
    /// A short rest or a long one.
    Rest,
    LongRest,
    /// It lasts while the creature is inside a zone or an aura that gives it.
    Outside,
}

/// A condition on a creature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActiveCondition {
    pub id: ConditionId,
    pub until: Until,
    /// Who caused it.
    pub source: Option<Id>,
    /// It ends with its source's concentration.
    pub concentration: bool,
    /// The save and DC that end it, tried as each of the victim's turns ends.
    pub escape: Option<(Ability, i32)>,
    /// The DC of the check that ends it: to escape a hold, or to find one who hides.
    pub dc: Option<i32>,
    /// The level of the spell that gave it.
    pub spell: Option<u8>,
    /// The house rule whose table gave it.
    pub rule: Option<RuleId>,
    pub injury: Option<Box<Injury>>,
    /// The power that gave it.
    pub power: Option<PowerId>,
    /// It is magic, though no spell.
    pub magical: bool,
    /// How many slot levels its spell was raised by, or how much of it has piled up.
    pub steps: Option<u8>,
    /// The save and the DC that it was first resisted with.
    pub save: Option<(Ability, i32)>,
    /// The weapon that it is on.
    pub weapon: Option<String>,
    /// Where the thing floats that it lets the creature strike with.
    pub at: Option<crate::grid::Space>,
    /// The damage that its web or its net has taken.
    pub damage: Option<u16>,
    /// When it began, if that matters to it.
    pub since: Option<Seconds>,
}

impl ActiveCondition {
    /// A condition with no source.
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
            damage: None,
            at: None,
        }
    }

    /// Whether a spell or other magic keeps it up.
    pub fn is_magic(&self) -> bool {
        self.magical || self.spell.is_some()
    }

    /// The same, as a creature's doing.
    pub fn by(self, source: Id) -> ActiveCondition {
        ActiveCondition { source: Some(source), ..self }
    }
}

impl Until {
    /// Whether it is counted in turns, and so does not outlast a fight.
    pub fn is_by_turns(self) -> bool {
        matches!(self, Until::TurnStarts(_) | Until::TurnEnds(_) | Until::NextTurnEnds(_) | Until::RoundEnds)
    }

    /// When a duration that starts now is over.
    pub fn after(duration: Duration, now: Seconds, user: Id, victim: Id) -> Until {
        match duration {
            Duration::Lasting | Duration::UntilSaved => Until::Removed,
            Duration::UntilNextTurn | Duration::LingeringUntilTurn => Until::TurnStarts(victim),
            Duration::Rest => Until::Rest,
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
