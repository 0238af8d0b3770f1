//! The hooks that are announced as things happen. Their systems may change the world.

use std::sync::Arc;

use crate::content::{DamageKind, PowerDef, Rest, Tag};
use crate::engine::attack::Prospect;
use crate::engine::d20::{Kind, Roll, Test};
use crate::engine::damage::{Blow, Wound};
use crate::engine::jump::Leap;
use crate::engine::luck::Thrown;
use crate::engine::{Health, Id, Ruleset, Seconds};
use crate::grid::Feet;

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
    pub target: Option<Id>,
}

/// The DM, a level or a power sets off something of a rule's on a creature.
pub struct Invoked {
    pub what: Tag,
    pub who: Id,
    pub by: Option<Id>,
}

/// A d20 is about to be rolled.
pub struct Rolling(pub Test);

/// A d20 has been rolled. What follows goes by `roll` as the rules leave it.
pub struct Rolled {
    pub kind: Kind,
    pub roll: Roll,
}

/// An attack is about to be rolled. What was declared with it is paid for now.
pub struct Attacking(pub Prospect);

/// An attack has hit or missed.
pub struct Attacked {
    pub attack: Prospect,
    pub roll: Roll,
    /// How the target was before it.
    pub before: Health,
    /// If it hit, the damage of each type after resistance.
    pub taken: Option<Vec<(i32, DamageKind)>>,
}

/// Damage dice have been rolled.
pub struct DamageRolled {
    pub roller: Option<Id>,
    pub thrown: Thrown,
    /// Nothing is to be made of its faces.
    pub steady: bool,
    pub wound: Wound,
}

/// A blow has left a creature at 0 hit points.
pub struct Dropping {
    pub blow: Blow,
    /// It was at 0 already.
    pub was_down: bool,
    /// What was left over is as much as its maximum.
    pub massive: bool,
    /// A rule has said what becomes of it.
    pub settled: bool,
}

/// A creature's death saves have been counted up, and it is still making them.
pub struct StillDying {
    pub who: Id,
    pub failed: u8,
}

/// A creature is about to die.
pub struct Dying {
    pub who: Id,
    pub averted: bool,
}

/// A creature begins a spell.
pub struct Casting {
    pub who: Id,
    pub spell: Arc<PowerDef>,
    /// It loses the action, and keeps the slot.
    pub fails: bool,
}

/// A creature pays for a power from a rule's pool.
pub struct Paying {
    pub who: Id,
    pub pool: Tag,
    pub amount: u8,
}

/// A faller has come down on another creature, and has yet to take the damage.
pub struct Landing {
    pub who: Id,
    pub on: Id,
    pub wound: Wound,
}

/// Everybody has taken in whatever has changed.
pub struct Noticing;

/// A command is over. The journal has it from the entry `since`.
pub struct Acted {
    pub since: usize,
}

/// A fight has ended.
pub struct FightOver;
