//! The mutating hooks, which are announced as things happen. Their systems may change the world.

use std::sync::Arc;

use crate::content::{
    Ability, ConditionId, DamageKind, Dice, InjuryDef, Leg, Outcome, Part, PowerDef, Rest, Row, RuleId, Tag,
};
use crate::engine::commands::Care;
use crate::engine::events::{D20Roll, DamagePart, DiceRoll};
use crate::engine::plans::{AttackPlan, D20Test, Damage, JumpPlan, PowerUse};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::state::{ActiveCondition, Health, Id, Seconds};
use crate::grid::{Feet, Shape, Space};

/// Hook announced before the rules change. Holds the new ruleset.
pub struct RulesChanging(pub Arc<Ruleset>);

/// Hook announced at the start of a creature's turn, in or out of combat.
pub struct TurnStart(pub Id);

/// Hook announced at the end of a creature's turn, in or out of combat.
pub struct TurnEnd(pub Id);

/// Hook that decides which creature takes the next turn.
pub struct NextTurn {
    pub ended: Id,
    /// The creatures yet to act, in initiative order, or all of them when a round is over.
    pub waiting: Vec<Id>,
    pub next: Id,
}

/// Hook announced when the party ends a turn outside combat.
pub struct ExplorationTurnEnd {
    pub lasted: Seconds,
}

/// Hook announced after the clock advances.
pub struct TimePassed(pub Seconds);

/// Hook announced after a creature takes a step with its own movement.
pub struct Stepped {
    pub who: Id,
    pub length: Feet,
}

/// Hook announced when a creature leaves the ground in a jump.
pub struct Jumping {
    pub leap: JumpPlan,
    /// Whether a rule has decided where the creature lands.
    pub settled: bool,
}

/// Hook announced when a creature loses its support, before it falls.
pub struct BeforeFall {
    pub who: Id,
    /// Whether a rule has taken over the fall, so that the creature does not drop yet.
    pub deferred: bool,
}

/// Hook announced after a creature takes damage.
pub struct AfterDamage {
    pub blow: Damage,
    /// The damage of each type, after resistance.
    pub taken: Vec<(i32, DamageKind)>,
    /// The target's space when it took the damage.
    pub stood: Space,
    /// The body part that was hit, once a rule has decided it.
    pub part: Option<Part>,
}

impl AfterDamage {
    /// Returns the damage taken of one type.
    pub fn of(&self, kind: DamageKind) -> i32 {
        self.taken.iter().filter(|it| it.1 == kind).map(|it| it.0).sum()
    }
}

/// Hook announced when the party begins a rest. A fight that starts during the hook interrupts the rest.
pub struct RestStart {
    pub kind: Rest,
}

/// Hook announced when a hero finishes a rest.
pub struct RestEnd {
    /// Whether the hero has had nothing to eat.
    pub is_hungry: bool,
    pub who: Id,
    pub kind: Rest,
}

/// Hook announced when a creature takes an action that a rule offered.
pub struct OfferTaken {
    pub who: Id,
    pub action: Tag,
    pub target: Option<Id>,
}

/// Hook announced when the DM, a level or a power triggers a house rule's effect on a creature.
pub struct RuleTriggered {
    pub what: Tag,
    pub who: Id,
    pub by: Option<Id>,
}

/// Hook announced before a d20 is rolled.
pub struct BeforeRoll(pub D20Test);

/// Hook announced after a d20 is rolled. Changes to `roll` decide the result.
pub struct AfterRoll {
    pub test: D20Test,
    pub roll: D20Roll,
}

/// Hook announced before an attack roll. Rules pay for the attack's declarations here.
pub struct BeforeAttack(pub AttackPlan);

/// Hook announced after an attack hits or misses.
pub struct AfterAttack {
    pub attack: AttackPlan,
    pub roll: D20Roll,
    /// The target's health before the attack.
    pub before: Health,
    /// The damage of each type after resistance, or `None` on a miss.
    pub taken: Option<Vec<(i32, DamageKind)>>,
}

/// Hook announced after damage dice are rolled.
pub struct DamageRolled {
    pub roller: Option<Id>,
    pub thrown: DiceRoll,
    /// Whether rules must ignore the faces that the dice show.
    pub steady: bool,
    pub wound: DamagePart,
}

/// Hook announced when damage leaves a creature at 0 hit points.
pub struct ZeroHitPoints {
    pub blow: Damage,
    /// The damage of each type, after resistance.
    pub taken: Vec<(i32, DamageKind)>,
    /// Whether the creature was already at 0 hit points.
    pub was_down: bool,
    /// Whether this is massive damage: the remainder equals or exceeds the hit point maximum.
    pub massive: bool,
    /// Whether a rule has decided what happens to the creature.
    pub settled: bool,
}

/// Hook announced after a creature's death saving throws are counted, if it is still dying.
pub struct DeathSavesCounted {
    pub who: Id,
    pub failed: u8,
}

/// Hook announced before a creature dies.
pub struct BeforeDeath {
    pub who: Id,
    pub averted: bool,
}

/// Hook announced when a creature begins to cast a spell.
pub struct BeforeCast {
    pub who: Id,
    pub spell: Arc<PowerDef>,
    /// Whether the casting fails. The caster loses the action but keeps the slot.
    pub fails: bool,
}

/// Hook announced when a creature pays for a power from a house rule's pool.
pub struct Paying {
    pub who: Id,
    pub pool: Tag,
    pub amount: u8,
}

/// Hook announced when a falling creature lands on another, before it takes the falling damage.
pub struct LandedOnCreature {
    pub who: Id,
    pub on: Id,
    pub wound: DamagePart,
}

/// Hook announced after creatures have noticed whatever has changed.
pub struct AfterChange;

/// Hook announced after a command finishes. Its journal entries start at index `since`.
pub struct AfterCommand {
    pub since: usize,
}

/// Hook announced when a fight ends.
pub struct FightOver;

/// Hook announced before a creature takes damage.
pub struct BeforeDamage {
    pub blow: Damage,
    /// The table rows to apply to the target after the damage, each with its rule.
    pub sequels: Vec<(&'static Rule, Row)>,
}

/// Hook announced before a creature gains an injury.
pub struct BeforeInjury {
    pub who: Id,
    pub injury: InjuryDef,
    /// The amount of damage that caused the injury.
    pub dealt: i32,
    /// The rule that inflicts the injury.
    pub rule: Option<RuleId>,
    /// The outcomes to apply after the injury.
    pub then: Vec<Outcome>,
}

/// Hook announced after a creature gains an injury.
pub struct AfterInjury {
    pub who: Id,
    pub active: ActiveCondition,
}

/// Hook announced when an injury is first treated, or is cured without earlier treatment.
pub struct AfterTreatment {
    pub who: Id,
    pub active: ActiveCondition,
}

/// Hook announced before a healer rolls a Medicine check on a patient.
pub struct BeforeTreatment {
    pub by: Id,
    pub is_barred: bool,
}

/// Hook announced before an injured creature gets magical healing. The `amount` left restores hit points.
pub struct BeforeHealing {
    pub who: Id,
    pub by: Option<Id>,
    pub amount: i32,
}

/// Hook announced after a falling creature lands and takes the damage.
pub struct AfterFall {
    pub who: Id,
    pub height: Feet,
}

/// Hook announced after a creature stands up from prone.
pub struct StoodUp(pub Id);

/// Hook announced before a creature gains a level of exhaustion.
pub struct BeforeExhaustion {
    pub who: Id,
    pub is_prevented: bool,
}

/// Hook announced at the end of a long rest, with what a hero is about to recover.
pub struct LongRestRecovery {
    pub who: Id,
    /// Whether the hero has had nothing to eat.
    pub is_hungry: bool,
    /// The care that the hero received during the rest.
    pub care: Option<Care>,
    pub hit_dice: u8,
    pub exhaustion: u8,
    pub hit_points: i32,
}

/// Hook announced when a hero enters the game.
pub struct HeroJoined(pub Id);

/// Hook announced when a creature's gear or injuries change, or the rules do.
pub struct GearChanged(pub Id);

/// Hook announced when a hero finds an item, before the log names it.
pub struct ItemFound {
    pub item: Id,
}

/// Hook announced when a caster recovers slot levels that fit no spent slot. A rule that uses them sets
/// `levels` to 0.
pub struct SlotRecovery {
    pub who: Id,
    pub levels: u8,
}

/// Hook announced before damage kills a creature. Setting `nonlethal` knocks it out instead.
pub struct KillingBlow(pub Damage);

/// Hook announced when the party sets out on a leg of a journey.
pub struct Travelling {
    pub leg: Leg,
    /// The passive Stealth of the creatures that the party might meet.
    pub stealth: Option<i32>,
    /// The number of times in a row that the party has got lost.
    pub lost: u8,
    /// The number of days that pass.
    pub days: u8,
    /// The days of travel still to go, if the party gets lost.
    pub left: Option<u8>,
    /// Whether the party ends up at the wrong place.
    pub is_astray: bool,
    pub meets_threat: bool,
    pub surprises_threat: bool,
    pub follows_trail: bool,
}

/// Hook announced when an attack has hit, before its damage is rolled.
pub struct AttackHit {
    pub attack: AttackPlan,
    /// The attack roll. Changes to `success` and `critical` decide the result.
    pub roll: D20Roll,
}

/// Hook announced before the healing of a spell, a feature or an item is rolled.
pub struct HealingRoll {
    pub who: Id,
    pub used: Option<PowerUse>,
    pub dice: Dice,
}

/// Hook announced after a creature dies.
pub struct AfterDeath(pub Id);

/// Hook announced when a creature has paid for a spell, a feature or an item.
pub struct PowerUsed(pub PowerUse);

/// Hook announced when a fight begins, before its first round.
pub struct FightStart;

/// Hook announced when a round begins, before its first turn.
pub struct RoundStart {
    /// Whether every creature rolls initiative again.
    pub rerolls: bool,
}

/// Hook announced before every creature in a fight rolls initiative.
pub struct NewTurnOrder;

/// Hook announced for each creature that joins the turn order, the party first, before any of them rolls.
pub struct InitiativeRoll {
    pub who: Id,
    /// The creature's initiative, if a rule decides it without the usual roll.
    pub total: Option<i32>,
    pub ability: Option<Ability>,
    /// What is added to the initiative, however that is decided.
    pub bonus: i32,
    /// Whether Dexterity is ignored in a tie.
    pub ties_as_listed: bool,
}

/// Hook announced after a hero gains a level.
pub struct LevelGained(pub Id);

/// Hook announced when a creature's hit points have run out, before it counts as dropping to 0. Giving it a hit
/// point keeps it up.
pub struct Dropping {
    pub blow: Damage,
    /// The damage of each type, after resistance.
    pub taken: Vec<(i32, DamageKind)>,
}

/// Hook announced when a spell, a feature or an item has done all that it does at once.
pub struct AfterPower {
    pub used: PowerUse,
    /// The hit points that creatures other than the user have regained.
    pub healed: i32,
}

/// Hook announced when anything but damage is about to kill a creature.
pub struct Slaying {
    pub who: Id,
    pub is_averted: bool,
}

/// Hook announced after a creature takes the Dash action.
pub struct Dashed(pub Id);

/// Hook announced the first time in a turn that a creature enters another's space.
pub struct Entered {
    pub who: Id,
    pub other: Id,
}

/// Hook announced after a creature repeats its saving throw against a condition, before a success ends the condition.
pub struct SaveRepeated {
    pub condition: ConditionId,
    pub roll: D20Roll,
}

/// Hook announced when a spell is about to take effect on its only target, or on each creature in its area.
pub struct Targeted {
    pub target: Id,
    pub used: PowerUse,
    pub area: Option<Shape>,
    pub is_negated: bool,
}

/// Hook announced before a creature's first action of a turn in a fight.
pub struct TakingAction {
    pub who: Id,
    /// Whether the action is spent for nothing.
    pub is_wasted: bool,
}

/// Hook announced when a spell that is not from an item has been paid for, and has not been countered.
pub struct Casting {
    pub used: PowerUse,
    /// Whether the spell does nothing.
    pub is_wasted: bool,
    /// Whether the caster has to finish the spell with its next turn's action.
    pub is_postponed: bool,
}

/// Hook announced for each creature when a day of the clock ends, or a day of one of its conditions.
pub struct DayPassed {
    pub who: Id,
    pub condition: Option<ConditionId>,
}
