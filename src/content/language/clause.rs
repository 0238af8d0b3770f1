//! A clause: when, if, then.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amount, Requirement, RuleEffect, RuleTrigger, english};
use crate::content::{CounterId, ItemId, Side, Tag, interned, is_usual};
use crate::grid::Feet;

super::words! {
    /// One creature or several, as seen from the clause's own, even inside `To`.
    #[derive(Copy, Default)]
    pub enum Who {
        /// The clause's own creature: any creature under a house rule, or else the one that has the clause.
        #[default]
        Me = "the creature",
        /// The creature that makes the attack or deals the damage, if there is one.
        Attacker = "the attacker" [Attacker],
        /// The creature that an attack, some damage or an action is aimed at.
        Target = "the target" [Target],
        /// The creature that the trigger is about, in a clause that has `of`.
        Subject = "that other creature",
        /// The creature that gave the condition that the clause is part of.
        Source = "the condition's source",
        Allies(Feet) = "each ally within {0} ft",
        MeAndAllies(Feet) = "the creature and each ally within {0} ft",
        Enemies(Feet) = "each enemy within {0} ft",
        Others(Feet) = "each other creature within {0} ft",
        /// Neither the target nor the clause's own creature is among them.
        NearTarget(Feet) = "each other creature within {0} ft of the target" [Target],
        Side(Side) = "each of the {0}",
    }
}

super::words! {
    /// One part of what an offer costs.
    pub enum Price {
        Action = "an action",
        BonusAction = "a bonus action",
        Reaction = "a reaction",
        /// One of the attacks of the Attack action.
        Attack = "one attack",
        Movement(Amount) = "{0} ft of movement",
        Counter(CounterId, Amount) = "{1} of {0}",
        /// The player picks the slot, and the amount `slot` is its level.
        Slot(u8) = "a spell slot of level {0} or higher",
        HitDice(Amount) = "{0} hit dice",
        Charges(ItemId, Amount) = "{1} of the charges of its {0}",
    }
}

super::words! {
    /// The creature that an offered action is aimed at.
    #[derive(Copy)]
    pub enum OfferTarget {
        EnemyInReach = "an enemy in reach",
        Enemy(Feet) = "an enemy within {0} ft",
        Ally(Feet) = "an ally within {0} ft",
    }
}

/// The choice that makes a clause optional: an action, a box to tick before an attack, or a question.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClauseOffer {
    /// The words on the button. In kebab-case, they are the id that a script uses.
    pub name: String,
    /// Everything that taking the offer costs.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub costs: Vec<Price>,
    /// The creature that an `Action` is aimed at, if any.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub target: Option<OfferTarget>,
    /// What the question says that the creature can do, as in "add 1d8". Without it, the game puts `then` into words.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub text: String,
}

/// A clause in English, and its offer's id.
#[derive(Clone, Debug)]
pub struct ClauseWords {
    pub sentence: &'static str,
    /// Each requirement, as the reason that the clause does not apply.
    pub unmet: Vec<&'static str>,
    /// The question that makes the offer, in which `{other}` is the creature that the trigger is about.
    pub question: &'static str,
    pub offer_name: &'static str,
    pub offer_id: Tag,
}

/// A clause's words, once they are first needed. They are no part of its identity.
#[derive(Clone, Default)]
pub struct CachedWords(OnceLock<ClauseWords>);

impl std::fmt::Debug for CachedWords {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("CachedWords")
    }
}

impl PartialEq for CachedWords {
    fn eq(&self, _: &CachedWords) -> bool {
        true
    }
}

impl Eq for CachedWords {}

/// One "when, if, then" of a house rule, a trait, a condition or an item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    /// The moment at which the clause applies.
    pub when: RuleTrigger,
    /// Whom that has to happen to, if not to the clause's own creature. Two such clauses do not both change one roll.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub of: Who,
    /// The requirements, which must all hold.
    #[serde(default, rename = "if", skip_serializing_if = "is_usual")]
    pub requirements: Vec<Requirement>,
    /// The choice, if the creature's player decides whether the clause applies.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub offer: Option<ClauseOffer>,
    /// An id, if the clause applies once in a turn, together with any others that have that id. Before an attack, only a
    /// hit counts.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub once_per_turn: Option<Tag>,
    /// What the clause does, in order.
    pub then: Vec<RuleEffect>,
    #[serde(skip)]
    pub words: CachedWords,
}

impl Clause {
    /// Creates a clause that always applies at a trigger, and does nothing.
    pub fn at(when: RuleTrigger) -> Clause {
        let (of, requirements, offer, then, words) = Default::default();
        Clause { when, of, requirements, offer, once_per_turn: None, then, words }
    }

    /// Whether the clause asks about an attack's advantage, and so waits until every other rule has had its say.
    pub fn is_late(&self) -> bool {
        matches!(self.when, RuleTrigger::Attacking | RuleTrigger::Attacked)
            && (self.requirements.iter().any(Requirement::reads_advantage)
                || matches!(self.then[..], [RuleEffect::NoAdvantage, ..]))
    }

    /// Returns the clause's trigger, and whether it is late, as a set of bits.
    pub fn bits(&self) -> u64 {
        self.when.bit() | if self.is_late() { RuleTrigger::LATE } else { 0 }
    }

    /// Whether the clause's offer is put to its player as a question, and is no button or box to tick.
    pub fn is_question(&self) -> bool {
        self.offer.is_some() && !matches!(self.when, RuleTrigger::Action | RuleTrigger::Attacking)
    }

    /// Whether any of some words is in the clause, or in one of its amounts.
    pub fn mentions(&self, words: &[&str]) -> bool {
        let text = serde_json::to_string(self).unwrap_or_default();
        text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| words.contains(&it))
    }

    /// Whether a step could change what the clause does, other than by flanking.
    pub fn depends_on_position(&self) -> bool {
        let places = ["Behind", "InFront", "AllyWithin", "EnemyWithin", "InLight", "Seen"];
        let amounts = ["height", "height_above", "distance", "cover", "allies_beside", "enemies_beside"];
        self.of != Who::Me || self.mentions(&places) || self.mentions(&amounts)
    }

    /// Returns the clause in English.
    pub fn words(&self) -> &ClauseWords {
        self.words.0.get_or_init(|| {
            let name = self.offer.as_ref().map_or("", |it| it.name.trim());
            ClauseWords {
                sentence: interned(&english::sentence(self)),
                unmet: self.requirements.iter().map(|it| interned(&english::unmet(it))).collect(),
                question: interned(&english::question(self)),
                offer_name: interned(name),
                offer_id: name.to_string().into(),
            }
        })
    }
}
