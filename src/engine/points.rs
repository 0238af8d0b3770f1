//! The hooks: every point at which a house rule can have its say.
//!
//! [`Test`](super::d20::Test) is a hook too, consulted before every d20.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::d20::{Chance, Modifier};
use super::damage::Blow;
use super::jump::Leap;
use super::preview::Preview;
use super::{Id, Ruleset, Seconds, Verdict};
use crate::content::{Ability, DamageKind, Rest, Tag};
use crate::grid::{Feet, Metric, Space};

// Advisers: these are consulted by checks and previews, and change nothing.

/// How the table is run. Consulted once, whenever the rules change.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Conventions {
    pub metric: Metric,
    /// Everybody's movement comes back at the top of the round, not on their own turn.
    pub refill_by_round: bool,
    /// Outside combat, heroes have a turn's movement and action, and monsters wait for a [`Lull`].
    pub metered_exploring: bool,
}

/// May a creature move at all, just now?
pub struct MayMove {
    pub who: Id,
    pub verdict: Verdict,
}

/// What does one step cost, and where does it end?
pub struct StepCost {
    pub who: Id,
    pub from: Space,
    pub to: Space,
    /// The step's length before terrain.
    pub length: Feet,
    /// The length of the steps before it in the same path.
    pub travelled: Feet,
    pub cost: Feet,
    pub verdict: Verdict,
}

/// May a creature take off from this space?
pub struct TakeOff {
    pub who: Id,
    pub from: Space,
    pub verdict: Verdict,
}

/// Does a creature that is off the ground stay up?
pub struct Support {
    pub who: Id,
    pub holds: bool,
}

/// May a jump be tried, and how will it go?
pub struct JumpOdds {
    pub leap: Leap,
    pub verdict: Verdict,
    /// The chance of reaching the far side.
    pub across: Chance,
    /// Each possible result, for the preview.
    pub results: Vec<(&'static str, Chance)>,
}

/// What is a creature's initiative made of?
pub struct InitiativeBasis {
    pub who: Id,
    pub ability: Ability,
    pub extra: Vec<Modifier>,
    /// A number that stands in for the d20.
    pub instead_of_die: Option<Modifier>,
}

/// An action that a rule offers. The action bar shows it and the computer's players weigh it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub id: Tag,
    pub name: &'static str,
    pub text: &'static str,
    /// The letter that it would like as its key.
    pub key: char,
    pub verdict: Verdict,
}

/// Which actions do the rules offer a creature?
pub struct Offers {
    pub who: Id,
    pub list: Vec<Offer>,
}

/// What would come of a blow?
pub struct ForeseeBlow {
    pub blow: Blow,
    pub preview: Preview,
}

/// What would come of a creature's ending its turn like this?
pub struct ForeseeTurnEnd {
    pub who: Id,
    /// What is about to go wrong.
    pub warnings: Vec<String>,
    /// An offered action that would avert it.
    pub remedy: Option<Tag>,
}

// Reactors: these are announced as things happen.

/// The rules are about to change to these.
pub struct RulesChanging(pub Arc<Ruleset>);

/// A creature's turn has opened, in a fight or outside one.
pub struct TurnStart(pub Id);

/// A creature's turn is closing, in a fight or outside one.
pub struct TurnEnd(pub Id);

/// Who goes next?
pub struct NextTurn {
    pub ended: Id,
    /// Those yet to act, in initiative order. When a round is over, everybody.
    pub waiting: Vec<Id>,
    pub next: Id,
}

/// The party has ended a turn outside combat.
pub struct Lull {
    pub lasted: Seconds,
}

/// The clock has moved on.
pub struct TimePassed(pub Seconds);

/// A creature has taken a step of its own.
pub struct Stepped {
    pub who: Id,
    pub length: Feet,
}

/// A creature has left the ground in a jump.
pub struct Jumping {
    pub leap: Leap,
    /// A rule has settled where it comes down.
    pub settled: bool,
}

/// A creature has lost its support.
pub struct Falling {
    pub who: Id,
    /// A rule has taken charge, so it does not drop now.
    pub deferred: bool,
}

/// A blow has landed.
pub struct AfterDamage {
    pub blow: Blow,
    /// The damage of each type, after resistance.
    pub taken: Vec<(i32, DamageKind)>,
}

/// The party is settling down. A fight that starts now spoils the rest.
pub struct Resting {
    pub kind: Rest,
}

/// A hero has finished a rest.
pub struct Rested {
    pub who: Id,
    pub kind: Rest,
}

/// A creature takes an action that a rule offered.
pub struct Perform {
    pub who: Id,
    pub action: Tag,
}
