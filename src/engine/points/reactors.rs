//! The hooks that are announced as things happen. Their systems may change the world.

use std::sync::Arc;

use crate::content::{DamageKind, PowerDef, Rest, Tag};
use crate::content::{InjuryDef, Leg, Outcome, Part, Row, RuleId};
use crate::engine::Rule;
use crate::engine::attack::Prospect;
use crate::engine::conditions::Active;
use crate::engine::d20::{Kind, Roll, Test};
use crate::engine::damage::{Blow, Wound};
use crate::engine::jump::Leap;
use crate::engine::luck::Thrown;
use crate::engine::rest::Care;
use crate::engine::{Health, Id, Ruleset, Seconds};
use crate::grid::Feet;
use crate::grid::Space;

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
    /// Where the victim was when it landed.
    pub stood: Space,
    /// The part that it struck, once a rule has settled that.
    pub part: Option<Part>,
}

impl AfterDamage {
    /// The damage of one type.
    pub fn of(&self, kind: DamageKind) -> i32 {
        self.taken.iter().filter(|it| it.1 == kind).map(|it| it.0).sum()
    }
}

/// The party is settling down. A fight that starts now spoils the rest.
pub struct Resting {
    pub kind: Rest,
}

/// A hero has finished a rest.
pub struct Rested {
    /// It has had nothing to eat.
    pub is_hungry: bool,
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

/// A blow is about to land.
pub struct Harming {
    pub blow: Blow,
    /// Rows of tables that befall the victim once it has.
    pub sequels: Vec<(&'static Rule, Row)>,
}

/// A creature is about to be injured.
pub struct Injuring {
    pub who: Id,
    pub injury: InjuryDef,
    /// The damage of the blow behind it.
    pub dealt: i32,
    /// The rule that inflicts it.
    pub rule: Option<RuleId>,
    /// What is to follow.
    pub then: Vec<Outcome>,
}

/// A creature has been injured.
pub struct Injured {
    pub who: Id,
    pub active: Active,
}

/// An injury has had its first treatment, or its cure.
pub struct Treated {
    pub who: Id,
    pub active: Active,
}

/// A healer is about to roll a Medicine check on a patient.
pub struct Treating {
    pub by: Id,
    pub is_barred: bool,
}

/// An injured creature is about to get magical healing. What a rule leaves of it restores hit points.
pub struct Healing {
    pub who: Id,
    pub by: Option<Id>,
    pub amount: i32,
}

/// A creature has hit the floor, and taken the damage.
pub struct Fallen {
    pub who: Id,
    pub height: Feet,
}

/// A creature has got to its feet.
pub struct Stood(pub Id);

/// A creature is about to gain a level of exhaustion.
pub struct Exhausting {
    pub who: Id,
    pub is_prevented: bool,
}

/// A long rest has gone by, and is about to give a hero these back.
pub struct Recovering {
    pub who: Id,
    /// It has had nothing to eat.
    pub is_hungry: bool,
    /// Who has tended it.
    pub care: Option<Care>,
    pub hit_dice: u8,
    pub exhaustion: u8,
    pub hit_points: i32,
}

/// A hero has entered the game.
pub struct Joined(pub Id);

/// A creature's gear or its injuries have changed, or the rules have.
pub struct Refitted(pub Id);

/// A hero has found an item, which has yet to be named in the log.
pub struct Looting {
    pub item: Id,
}

/// A caster is owed this many levels of slots, and has spent none that small. A rule that pays them sets them to 0.
pub struct Regaining {
    pub who: Id,
    pub levels: u8,
}

/// A blow is about to be the end of a creature, unless it is left `nonlethal`.
pub struct Sparing(pub Blow);

/// The party sets out on a leg of a journey.
pub struct Travelling {
    pub leg: Leg,
    /// The passive Stealth of what it might meet.
    pub stealth: Option<i32>,
    /// How often in a row it has been lost.
    pub lost: u8,
    /// The days that go by.
    pub days: u8,
    /// If it gets lost, the days that are still to go.
    pub left: Option<u8>,
    /// It ends up somewhere else.
    pub is_astray: bool,
    pub meets_threat: bool,
    pub has_the_drop: bool,
    pub follows_trail: bool,
}
