//! The hooks that are announced as things happen. Their systems may change the world.

use std::sync::Arc;

use crate::content::{DamageKind, InjuryDef, Leg, Outcome, Part, PowerDef, Rest, Row, RuleId, Tag};
use crate::engine::commands::Care;
use crate::engine::events::{D20Roll, DamagePart, DiceRoll};
use crate::engine::plans::{AttackPlan, D20Kind, D20Test, Damage, JumpPlan};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::state::{ActiveCondition, Health, Id, Seconds};
use crate::grid::{Feet, Space};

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
pub struct ExplorationTurnEnd {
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
    pub leap: JumpPlan,
    /// A rule has settled where it comes down.
    pub settled: bool,
}

/// A creature has lost its support.
pub struct BeforeFall {
    pub who: Id,
    /// A rule has taken charge, so it does not drop now.
    pub deferred: bool,
}

/// A blow has landed.
pub struct AfterDamage {
    pub blow: Damage,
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
pub struct RestStart {
    pub kind: Rest,
}

/// A hero has finished a rest.
pub struct RestEnd {
    /// It has had nothing to eat.
    pub is_hungry: bool,
    pub who: Id,
    pub kind: Rest,
}

/// A creature takes an action that a rule offered.
pub struct OfferTaken {
    pub who: Id,
    pub action: Tag,
    pub target: Option<Id>,
}

/// The DM, a level or a power sets off something of a rule's on a creature.
pub struct RuleTriggered {
    pub what: Tag,
    pub who: Id,
    pub by: Option<Id>,
}

/// A d20 is about to be rolled.
pub struct BeforeRoll(pub D20Test);

/// A d20 has been rolled. What follows goes by `roll` as the rules leave it.
pub struct AfterRoll {
    pub kind: D20Kind,
    pub roll: D20Roll,
}

/// An attack is about to be rolled. What was declared with it is paid for now.
pub struct BeforeAttack(pub AttackPlan);

/// An attack has hit or missed.
pub struct AfterAttack {
    pub attack: AttackPlan,
    pub roll: D20Roll,
    /// How the target was before it.
    pub before: Health,
    /// If it hit, the damage of each type after resistance.
    pub taken: Option<Vec<(i32, DamageKind)>>,
}

/// Damage dice have been rolled.
pub struct DamageRolled {
    pub roller: Option<Id>,
    pub thrown: DiceRoll,
    /// Nothing is to be made of its faces.
    pub steady: bool,
    pub wound: DamagePart,
}

/// A blow has left a creature at 0 hit points.
pub struct ZeroHitPoints {
    pub blow: Damage,
    /// It was at 0 already.
    pub was_down: bool,
    /// What was left over is as much as its maximum.
    pub massive: bool,
    /// A rule has said what becomes of it.
    pub settled: bool,
}

/// A creature's death saves have been counted up, and it is still making them.
pub struct DeathSavesCounted {
    pub who: Id,
    pub failed: u8,
}

/// A creature is about to die.
pub struct BeforeDeath {
    pub who: Id,
    pub averted: bool,
}

/// A creature begins a spell.
pub struct BeforeCast {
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
pub struct LandedOnCreature {
    pub who: Id,
    pub on: Id,
    pub wound: DamagePart,
}

/// Everybody has taken in whatever has changed.
pub struct AfterChange;

/// A command is over. The journal has it from the entry `since`.
pub struct AfterCommand {
    pub since: usize,
}

/// A fight has ended.
pub struct FightOver;

/// A blow is about to land.
pub struct BeforeDamage {
    pub blow: Damage,
    /// Rows of tables that befall the victim once it has.
    pub sequels: Vec<(&'static Rule, Row)>,
}

/// A creature is about to be injured.
pub struct BeforeInjury {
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
pub struct AfterInjury {
    pub who: Id,
    pub active: ActiveCondition,
}

/// An injury has had its first treatment, or its cure.
pub struct AfterTreatment {
    pub who: Id,
    pub active: ActiveCondition,
}

/// A healer is about to roll a Medicine check on a patient.
pub struct BeforeTreatment {
    pub by: Id,
    pub is_barred: bool,
}

/// An injured creature is about to get magical healing. What a rule leaves of it restores hit points.
pub struct BeforeHealing {
    pub who: Id,
    pub by: Option<Id>,
    pub amount: i32,
}

/// A creature has hit the floor, and taken the damage.
pub struct AfterFall {
    pub who: Id,
    pub height: Feet,
}

/// A creature has got to its feet.
pub struct StoodUp(pub Id);

/// A creature is about to gain a level of exhaustion.
pub struct BeforeExhaustion {
    pub who: Id,
    pub is_prevented: bool,
}

/// A long rest has gone by, and is about to give a hero these back.
pub struct LongRestRecovery {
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
pub struct HeroJoined(pub Id);

/// A creature's gear or its injuries have changed, or the rules have.
pub struct GearChanged(pub Id);

/// A hero has found an item, which has yet to be named in the log.
pub struct ItemFound {
    pub item: Id,
}

/// A caster is owed this many levels of slots, and has spent none that small. A rule that pays them sets them to 0.
pub struct SlotRecovery {
    pub who: Id,
    pub levels: u8,
}

/// A blow is about to be the end of a creature, unless it is left `nonlethal`.
pub struct KillingBlow(pub Damage);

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
