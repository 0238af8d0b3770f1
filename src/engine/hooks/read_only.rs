//! The read-only hooks, which command checks, previews and computer players consult.
//!
//! [`D20Test`] is also a read-only hook, consulted before every d20 roll.

use std::sync::Arc;

use crate::content::{
    Ability, AttackDef, ClassId, ConditionId, Cost, CreatureDef, DamageKind, Dice, Duration, PowerDef,
    PowerId, Rest, Tag, Trait,
};
use crate::engine::commands::Verdict;
use crate::engine::dice::Chance;
use crate::engine::events::{Modifier, Reason};
use crate::engine::plans::{
    AttackPlan, D20Test, Damage, Declaration, DmAction, JumpPlan, Offer, Pool, PowerUse, Preview,
};
use crate::engine::ruleset::Rule;
use crate::engine::state::{ActiveCondition, Creature, Id, Seconds};
use crate::grid::{Feet, Space};

impl DamageDice {
    /// Returns all the damage dice and bonuses, including a critical hit's.
    pub fn all(&self) -> Dice {
        self.critical.iter().fold(self.dice.clone(), |dice, more| dice.and(more, 1))
    }
}

/// Hook that decides whether a creature may move at this moment.
pub struct MayMove {
    pub who: Id,
    /// The multiplier on the cost of each step, applied last.
    pub cost_multiplier: i32,
    /// Whether a rule lets the creature move on other creatures' turns, even if not at this moment.
    pub off_turn: bool,
    pub verdict: Verdict,
}

/// Hook that decides the cost of one step, and where it ends.
pub struct StepCost {
    pub who: Id,
    pub from: Space,
    pub to: Space,
    /// The step's length before terrain.
    pub length: Feet,
    /// The total length of the earlier steps in the same path.
    pub travelled: Feet,
    pub cost: Feet,
    pub verdict: Verdict,
}

/// Hook that decides whether a creature may take off from a space.
pub struct TakeOff {
    pub who: Id,
    pub from: Space,
    pub verdict: Verdict,
}

/// Hook that decides whether an airborne creature stays aloft.
pub struct StaysAloft {
    pub who: Id,
    pub holds: bool,
}

/// Hook that decides whether a jump may be attempted, and its odds.
pub struct JumpOdds {
    pub leap: JumpPlan,
    pub verdict: Verdict,
    /// The chance of reaching the far side.
    pub across: Chance,
    /// Each possible result and its chance, for the preview.
    pub results: Vec<(&'static str, Chance)>,
}

/// Hook that decides the ability and modifiers of a creature's initiative.
pub struct InitiativeBasis {
    pub who: Id,
    pub ability: Ability,
    pub extra: Vec<Modifier>,
    /// A fixed number that replaces the d20 roll.
    pub fixed_roll: Option<Modifier>,
}

/// Hook that collects the actions that house rules offer a creature.
pub struct Offers {
    pub who: Id,
    pub list: Vec<Offer>,
}

/// Hook that adds the consequences of damage to a preview.
pub struct PreviewDamage {
    pub blow: Damage,
    pub preview: Preview,
}

/// Hook that adds to the preview of a step off an edge.
pub struct PreviewFall {
    pub who: Id,
    pub lines: Vec<String>,
}

/// Hook that collects warnings about ending a creature's turn in its current state.
pub struct PreviewTurnEnd {
    pub who: Id,
    /// The warnings about what will go wrong if the turn ends.
    pub warnings: Vec<String>,
    /// The id of an offered action that would avoid the problem.
    pub remedy: Option<Tag>,
}

/// Hook that collects the declarations that a creature may make with a weapon attack.
pub struct Declarations {
    pub who: Id,
    pub list: Vec<Declaration>,
}

/// Hook that allows, refuses or modifies an attack after the base game has planned it.
pub struct PlanAttack {
    pub attack: AttackPlan,
    pub verdict: Verdict,
}

/// Hook that modifies a weapon attack on an object.
pub struct PlanObjectAttack {
    pub test: D20Test,
    /// The damage dice of an ordinary hit, the weapon's own first.
    pub damage: Vec<(Dice, DamageKind)>,
    pub weapon: AttackDef,
    pub is_off_hand: bool,
}

/// Hook that decides the damage dice of a hit.
#[derive(Clone, Debug, Default)]
pub struct DamageDice {
    pub by: Option<Id>,
    pub dice: Dice,
    /// The extra dice of a critical hit.
    pub critical: Option<Dice>,
    pub declared: Vec<Tag>,
    /// Whether rules must ignore the faces that the dice show.
    pub steady: bool,
    /// The most dice to roll again, and the highest face that is.
    pub rerolls: (u8, u8),
    /// The reasons why the dice differ from the stat block's.
    pub notes: Vec<Reason>,
}

/// Hook that decides whether an opportunity attack is allowed, and whether it costs a reaction.
pub struct Opportunity {
    pub who: Id,
    pub target: Id,
    /// Whether the attack costs no reaction.
    pub free: bool,
    pub allowed: bool,
}

/// Hook that can replace or prevent a condition that a creature is about to gain.
pub struct ConditionGain {
    pub who: Id,
    pub wanted: ConditionId,
    pub given: Option<ConditionId>,
    /// The rule that the log credits with the change.
    pub changed_by: Option<&'static Rule>,
}

/// Hook that decides the duration of a condition that a power or another effect is applying.
pub struct ConditionDuration {
    pub who: Id,
    pub duration: Duration,
    /// The ability and DC of the saving throw against the condition.
    pub save: Option<(Ability, i32)>,
    pub active: ActiveCondition,
    /// The rule that changed the duration.
    pub changed_by: Option<&'static Rule>,
}

/// Hook that decides how many more spells of a level a creature can pay for.
pub struct SlotsLeft {
    pub who: Id,
    pub level: u8,
    pub left: u8,
}

/// Hook that collects a creature's resource pools, which the window displays.
pub struct Pools {
    pub who: Id,
    pub pools: Vec<Pool>,
}

/// Hook that collects the house rule effects that the DM can trigger on a creature.
pub struct DmActions {
    pub who: Id,
    pub list: Vec<DmAction>,
}

/// How much of a monster's stat block is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Knowledge {
    #[serde(rename = "Looks")]
    Looks,
    /// The monster's type and armour class.
    #[serde(rename = "Armour")]
    Armour,
    #[serde(rename = "Defences")]
    Defences,
    #[serde(rename = "Everything")]
    Everything,
}

/// Hook that decides how much the party knows of a monster.
pub struct MonsterKnowledge {
    pub about: Id,
    pub depth: Knowledge,
}

/// Hook that modifies a creature's stat block. Consulted whenever its gear, its conditions or the rules
/// change.
pub struct BuildStatBlock {
    pub who: Id,
    /// The stat block, with the creature's current ability scores.
    pub sheet: Arc<CreatureDef>,
    pub exhaustion: u8,
    /// The extra traits that rules give the creature.
    pub traits: Vec<Trait>,
}

/// Hook that decides whether a prone creature may stand up, and what that costs besides movement.
pub struct MayStand {
    pub who: Id,
    pub verdict: Verdict,
    pub takes_turn: bool,
    /// The creatures that would get an opportunity attack.
    pub provokes: Vec<Id>,
}

impl MayStand {
    /// Consults the rules in force about a creature standing up.
    pub fn of(who: Creature) -> MayStand {
        who.consult(MayStand { who: who.id, verdict: Ok(()), takes_turn: false, provokes: Vec::new() })
    }
}

/// Hook that decides whether a creature may use a power, its own or an item's.
pub struct MayUse {
    pub who: Id,
    pub power: Arc<PowerDef>,
    pub item: Option<Id>,
    pub verdict: Verdict,
}

/// Hook that modifies the Medicine check to stabilise a creature or treat an injury.
pub struct TreatmentCheck {
    pub test: D20Test,
    /// Whether the check is to stabilise a creature, with no DC set by an injury.
    pub is_ordinary: bool,
}

/// Hook that decides how long a rest takes, and whether a hero benefits from it.
pub struct RestTerms {
    pub kind: Rest,
    /// The hero that `verdict` is about, or `None` if it is about whether the party may rest at all.
    pub who: Option<Id>,
    pub lasts: Seconds,
    pub verdict: Verdict,
}

/// Hook that collects the facts on an item's card, and the actions that its bearer can take with it.
pub struct ItemCard {
    pub who: Id,
    pub item: Id,
    pub facts: Vec<String>,
    /// The actions offered. Each is taken through `OfferTaken`, with the item as its target.
    pub offers: Vec<Offer>,
    /// The item's value as a fraction of its price: numerator and denominator.
    pub share: (u8, u8),
}

/// Hook that decides a creature's load and carrying capacity.
pub struct Encumbrance {
    pub who: Id,
    pub carried: i32,
    pub unit: &'static str,
    /// The creature's carrying capacity.
    pub capacity: i32,
    /// Each encumbrance threshold, and the name of the penalty for a load above it.
    pub steps: Vec<(i32, &'static str)>,
    /// Converts an item's weight in pounds to the load that it adds.
    pub weigh: fn(u16) -> i32,
}

/// Hook that decides which languages a creature knows.
pub struct Languages {
    pub who: Id,
    /// The creature's languages, native ones first. It speaks only the first `most`.
    pub own: Vec<Tag>,
    pub most: usize,
    /// The languages from the creature's background, which do not count towards `most`.
    pub extra: Vec<Tag>,
    pub reads: bool,
}

/// Hook that decides whether a hero may choose a class, an ancestry, a background, a spell or an item, by id.
pub struct MayChoose {
    pub option: String,
    pub verdict: Verdict,
}

/// Hook that decides whether a hero may join a game with these rules.
pub struct MayJoin {
    pub who: Id,
    pub verdict: Verdict,
    /// The limit that a custom background's gear must cost less than, if custom backgrounds are allowed.
    pub custom: Option<crate::content::Gold>,
}

/// Hook that collects the spells that a class can learn beyond its own list.
pub struct ClassSpellList {
    pub class: ClassId,
    pub more: Vec<PowerId>,
}

/// Hook that decides what kind of action a spell, a feature or an item takes, and whether it is allowed.
pub struct UseTerms {
    pub used: PowerUse,
    /// Another cost that the user may pay instead.
    pub alternative: Option<Cost>,
    /// Whether the limit on casting other spells in the turn of a bonus action spell is lifted.
    pub shares_turn: bool,
    pub verdict: Verdict,
}

/// Hook that changes the numbers of a spell, a feature or an item, as one creature uses it.
pub struct PowerNumbers {
    pub used: PowerUse,
    /// What is added to one damage roll.
    pub damage: Dice,
    /// What is added to each roll of healing.
    pub healing: Dice,
    /// What is added to the save DC.
    pub dc: i32,
    /// Whether a target that saves takes half the damage, where it would take none.
    pub is_half_on_save: bool,
    /// How many of the user's allies an area of damage can leave out.
    pub spared_allies: u8,
    /// The most damage dice to roll again, and the highest face that is.
    pub rerolls: (u8, u8),
    /// The power with its range, targets or duration changed, if any is.
    pub altered: Option<Box<PowerDef>>,
    /// Whether every damage die counts as its maximum.
    pub is_maximised: bool,
}
