//! The hooks that checks, previews and the computer's players consult. They change nothing.
//!
//! [`Test`](crate::engine::d20::Test) is one too, consulted before every d20.

use std::sync::Arc;

use crate::content::{
    Ability, ClassId, ConditionId, CreatureDef, Dice, Duration, PowerDef, PowerId, Rest, Tag, Trait,
};
use crate::engine::commands::Verdict;
use crate::engine::dice::Chance;
use crate::engine::events::{Modifier, Reason};
use crate::engine::plans::{
    AttackPlan, D20Test, Damage, Declaration, DmAction, JumpPlan, Offer, Pool, Preview,
};
use crate::engine::ruleset::Rule;
use crate::engine::state::{ActiveCondition, Creature, Id, Seconds};
use crate::grid::{Feet, Space};

impl DamageDice {
    /// Everything that is rolled and added.
    pub fn all(&self) -> Dice {
        self.critical.iter().fold(self.dice.clone(), |dice, more| dice.and(more, 1))
    }
}

/// May a creature move at all, just now?
pub struct MayMove {
    pub who: Id,
    /// What the cost of each step is multiplied by, after all else.
    pub cost_multiplier: i32,
    /// Whether a rule lets the creature move on others' turns, even if not at this very moment.
    pub off_turn: bool,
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
    pub leap: JumpPlan,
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

/// Which actions do the rules offer a creature?
pub struct Offers {
    pub who: Id,
    pub list: Vec<Offer>,
}

/// What would come of a blow?
pub struct PreviewDamage {
    pub blow: Damage,
    pub preview: Preview,
}

/// What would come of a creature's ending its turn like this?
pub struct PreviewTurnEnd {
    pub who: Id,
    /// What is about to go wrong.
    pub warnings: Vec<String>,
    /// An offered action that would avert it.
    pub remedy: Option<Tag>,
}

/// What may a creature declare with a weapon attack?
pub struct Declarations {
    pub who: Id,
    pub list: Vec<Declaration>,
}

/// An attack has all that the base game gives it. Is it allowed, and what else is true of it?
pub struct PlanAttack {
    pub attack: AttackPlan,
    pub verdict: Verdict,
}

/// Which dice does a hit roll?
#[derive(Clone, Debug, Default)]
pub struct DamageDice {
    pub by: Option<Id>,
    pub dice: Dice,
    /// What a critical hit adds to them.
    pub critical: Option<Dice>,
    pub declared: Vec<Tag>,
    /// Nothing is to be made of the faces that come up.
    pub steady: bool,
    /// Why they are not as the stat block has them.
    pub notes: Vec<Reason>,
}

/// What does an opportunity attack take?
pub struct Opportunity {
    pub who: Id,
    pub target: Id,
    /// It uses no reaction.
    pub free: bool,
    pub allowed: bool,
}

/// Which condition does a creature really get?
pub struct ConditionGain {
    pub who: Id,
    pub wanted: ConditionId,
    pub given: Option<ConditionId>,
    /// The rule that the log names for it.
    pub changed_by: Option<&'static Rule>,
}

/// How long does a condition last, which a power or a harm is giving?
pub struct ConditionDuration {
    pub duration: Duration,
    /// The save that was made against it, and its DC.
    pub save: Option<(Ability, i32)>,
    pub active: ActiveCondition,
    /// The rule that has changed it.
    pub changed_by: Option<&'static Rule>,
}

/// How many more spells of a level can a creature pay for?
pub struct SlotsLeft {
    pub who: Id,
    pub level: u8,
    pub left: u8,
}

/// What does a creature have to spend? The window shows each.
pub struct Pools {
    pub who: Id,
    pub pools: Vec<Pool>,
}

/// What can the DM set off on a creature?
pub struct DmActions {
    pub who: Id,
    pub list: Vec<DmAction>,
}

/// How much of a monster's stat block is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Knowledge {
    Looks,
    /// Its type and its armour class.
    Armour,
    Defences,
    Everything,
}

/// How much does the party know of a monster?
pub struct MonsterKnowledge {
    pub about: Id,
    pub depth: Knowledge,
}

/// What is a creature's stat block? Asked whenever its gear, its conditions or the rules change.
pub struct BuildStatBlock {
    pub who: Id,
    /// With its scores as they are now.
    pub sheet: Arc<CreatureDef>,
    pub exhaustion: u8,
    /// What else it has.
    pub traits: Vec<Trait>,
}

/// May a creature get up from the floor, and what would that cost it besides movement?
pub struct MayStand {
    pub who: Id,
    pub verdict: Verdict,
    pub takes_turn: bool,
    /// Those who would get an opportunity attack.
    pub provokes: Vec<Id>,
}

impl MayStand {
    /// What the rules in force say of a creature's getting up now.
    pub fn of(who: Creature) -> MayStand {
        who.consult(MayStand { who: who.id, verdict: Ok(()), takes_turn: false, provokes: Vec::new() })
    }
}

/// May a creature use a power, of its own or of an item?
pub struct MayUse {
    pub who: Id,
    pub power: Arc<PowerDef>,
    pub item: Option<Id>,
    pub verdict: Verdict,
}

/// What is the Medicine check to treat a wound?
pub struct Treatment {
    pub test: D20Test,
    /// It stabilises, and no injury has set its DC.
    pub is_ordinary: bool,
}

/// How long does a rest take, and does it do a hero any good?
pub struct RestTerms {
    pub kind: Rest,
    /// The hero that `verdict` is about. There is none when only the length is wanted.
    pub who: Option<Id>,
    pub lasts: Seconds,
    pub verdict: Verdict,
}

/// What does an item's card say, and what can its bearer do with it?
pub struct ItemCard {
    pub who: Id,
    pub item: Id,
    pub facts: Vec<String>,
    /// Each is taken through `Perform`, with the item as its target.
    pub offers: Vec<Offer>,
    /// The fraction of its price that it is worth.
    pub share: (u8, u8),
}

/// How much does a creature carry?
pub struct Encumbrance {
    pub who: Id,
    pub carried: i32,
    pub unit: &'static str,
    /// The most that it can carry.
    pub capacity: i32,
    /// Each load above which it is the worse, and how.
    pub steps: Vec<(i32, &'static str)>,
    /// What one more item, of these pounds, would add.
    pub weigh: fn(u16) -> i32,
}

/// Which languages does a creature have?
pub struct Languages {
    pub who: Id,
    /// Its own first, of which it speaks the first `most`.
    pub own: Vec<Tag>,
    pub most: usize,
    /// Those of its background, which come on top.
    pub extra: Vec<Tag>,
    pub reads: bool,
}

/// May a hero take a class, an ancestry, a background, a spell or an item, by its id?
pub struct MayChoose {
    pub option: String,
    pub verdict: Verdict,
}

/// May a hero play at this table?
pub struct MayJoin {
    pub who: Id,
    pub verdict: Verdict,
    /// A background of the player's own making counts, with gear worth less than this.
    pub custom: Option<crate::content::Gold>,
}

/// Which spells can a class learn, beyond its own list?
pub struct ClassSpellList {
    pub class: ClassId,
    pub more: Vec<PowerId>,
}
