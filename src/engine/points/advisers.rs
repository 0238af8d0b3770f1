//! The hooks that checks, previews and the computer's players consult. They change nothing.
//!
//! [`Test`](crate::engine::d20::Test) is one too, consulted before every d20.

use std::sync::Arc;

use crate::content::{Ability, ConditionId, Cost, Dice, Duration, PowerDef, Tag};
use crate::content::{ClassId, CreatureDef, PowerId, Rest, Trait};
use crate::engine::Seconds;
use crate::engine::attack::Prospect;
use crate::engine::conditions::Active;
use crate::engine::d20::Test;
use crate::engine::d20::{Chance, Modifier};
use crate::engine::damage::Blow;
use crate::engine::journal::Reason;
use crate::engine::jump::Leap;
use crate::engine::preview::Preview;
use crate::engine::{Creature, Id, Verdict};
use crate::grid::{Feet, Metric, Space};

/// How the table is run. Consulted once, whenever the rules change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    pub metric: Metric,
    /// Everybody's movement comes back at the top of the round, not on their own turn.
    pub refill_by_round: bool,
    /// Outside combat, heroes have a turn's movement and action, and monsters wait for a [`Lull`].
    pub metered_exploring: bool,
    /// Death saves come as a turn ends, and not as it starts.
    pub late_death_saves: bool,
    /// The level of exhaustion that kills, if a rule has a scale of its own in place of the six levels.
    pub fatal_exhaustion: Option<u8>,
}

/// May a creature move at all, just now?
pub struct MayMove {
    pub who: Id,
    /// What the cost of each step is multiplied by, after all else.
    pub toll: i32,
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
    pub key: Option<char>,
    pub verdict: Verdict,
    /// An action that is aimed at a creature is offered once for each.
    pub target: Option<Id>,
    /// What a preview says of it.
    pub odds: String,
    pub cost: Cost,
    /// What it is worth in hit points. The computer takes only what is worth more than 0.
    pub worth: i32,
}

impl Offer {
    /// One with no target, which costs nothing and which the computer passes over.
    pub fn new(id: Tag, name: &'static str, text: &'static str, verdict: Verdict) -> Offer {
        Offer {
            id,
            name,
            text,
            key: None,
            verdict,
            target: None,
            odds: String::new(),
            cost: Cost::Free,
            worth: 0,
        }
    }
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

/// Something that an attacker may say before the roll, such as a called shot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub id: Tag,
    pub name: &'static str,
    pub text: String,
    pub verdict: Verdict,
}

/// What may a creature declare with a weapon attack?
pub struct Declarations {
    pub who: Id,
    pub list: Vec<Declaration>,
}

/// An attack has all that the base game gives it. Is it allowed, and what else is true of it?
pub struct Aiming {
    pub attack: Prospect,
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

/// Does a weapon that is not light count as light, for fighting with two?
pub struct Heft {
    pub natural: bool,
    pub light: bool,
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
pub struct Gaining {
    pub who: Id,
    pub wanted: ConditionId,
    pub given: Option<ConditionId>,
    /// The rule that the log names for it.
    pub changed_by: Option<&'static crate::engine::Rule>,
}

/// How long does a condition last, which a power or a harm is giving?
pub struct Lasting {
    pub duration: Duration,
    /// The save that was made against it, and its DC.
    pub save: Option<(Ability, i32)>,
    pub active: Active,
    /// The rule that has changed it.
    pub changed_by: Option<&'static crate::engine::Rule>,
}

/// How many more spells of a level can a creature pay for?
pub struct SlotsLeft {
    pub who: Id,
    pub level: u8,
    pub left: u8,
}

/// May a creature cast a spell?
pub struct MayCast {
    pub who: Id,
    pub spell: Arc<PowerDef>,
    pub verdict: Verdict,
}

/// Something that a creature has a number of, and spends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub id: Tag,
    pub name: String,
    pub left: i32,
    pub most: Option<i32>,
    pub text: String,
}

/// What does a creature have to spend? The window shows each.
pub struct Purse {
    pub who: Id,
    pub pools: Vec<Pool>,
}

/// Something of a rule's that the DM, or an `Outcome::Rule`, can set off.
pub struct Invocation {
    pub id: Tag,
    pub name: &'static str,
    pub text: &'static str,
}

/// What can the DM set off on a creature?
pub struct Invocations {
    pub who: Id,
    pub list: Vec<Invocation>,
}

/// Which offers do the rules make, that a person could settle once and for all?
pub struct Topics(pub Vec<String>);

/// How much of a monster's stat block is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Depth {
    Looks,
    /// Its type and its armour class.
    Armour,
    Defences,
    Everything,
}

/// How much does the party know of a monster?
pub struct Lore {
    pub about: Id,
    pub depth: Depth,
}

/// What is a creature's stat block? Asked whenever its gear, its conditions or the rules change.
pub struct Outfitting {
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
    pub test: Test,
    /// It stabilises, and no injury has set its DC.
    pub is_ordinary: bool,
}

/// How long does a rest take?
pub struct RestLength {
    pub kind: Rest,
    pub lasts: Seconds,
}

/// Would a rest do a hero any good?
pub struct MayRecover {
    pub who: Id,
    pub kind: Rest,
    pub verdict: Verdict,
}

/// What does an item's card say, and what can its bearer do with it?
pub struct Examining {
    pub who: Id,
    pub item: Id,
    pub facts: Vec<String>,
    /// Each is taken through `Perform`, with the item as its target.
    pub offers: Vec<Offer>,
    /// The fraction of its price that it is worth.
    pub share: (u8, u8),
}

/// How much does a creature carry?
pub struct Burden {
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
pub struct Tongues {
    pub who: Id,
    /// Its own first, of which it speaks the first `most`.
    pub own: Vec<Tag>,
    pub most: usize,
    /// Those of its background, which come on top.
    pub extra: Vec<Tag>,
    pub reads: bool,
}

/// May a hero take a class, an ancestry, a background, a spell or an item, by its id?
pub struct Vetting {
    pub option: String,
    pub verdict: Verdict,
}

/// May a hero play at this table?
pub struct Admission {
    pub who: Id,
    pub verdict: Verdict,
    /// A background of the player's own making counts, with gear worth less than this.
    pub custom: Option<crate::content::Gold>,
}

/// Which spells can a class learn, beyond its own list?
pub struct Curriculum {
    pub class: ClassId,
    pub more: Vec<PowerId>,
}

/// How many heroes does the country feed today, with no check?
pub struct Provisions(pub usize);
