//! The one way out: everything that happens is an entry here, with its outcome.

use bevy::prelude::{Resource, World};
use serde::{Deserialize, Serialize};

use super::d20::Roll;
use super::damage::Wound;
use super::luck::Thrown;
use super::{Ending, Id, Label, Parts, Rule};
use crate::content::{ConditionId, DamageKind, RuleId, Side, TileIndex};
use crate::grid::{Space, Square};

/// How a creature got from one space to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    Step,
    Jump,
    Thrown,
    Fall,
    Teleport,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happened {
    Moved {
        who: Id,
        from: Space,
        to: Space,
        manner: Manner,
    },
    Rolled(Box<Roll>),
    /// Dice other than a d20. The dungeon's own are rolled in the middle of the table.
    Threw {
        who: Option<Id>,
        what: String,
        thrown: Thrown,
    },
    /// A swing, a shot or a bolt sets out.
    Aimed {
        who: Id,
        target: Id,
        ranged: bool,
        kind: DamageKind,
    },
    /// A power or a trap goes off over these squares.
    Covered {
        squares: Vec<Square>,
        kind: Option<DamageKind>,
    },
    Damaged {
        who: Id,
        wounds: Vec<Wound>,
        hp: i32,
    },
    Healed {
        who: Id,
        amount: i32,
        thrown: Option<Thrown>,
        hp: i32,
    },
    Gained {
        who: Id,
        condition: ConditionId,
        /// Of an injury: what it is called where it is, and what it costs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hurt: Option<Box<[String; 2]>>,
    },
    Lost {
        who: Id,
        condition: ConditionId,
    },
    Appeared {
        who: Id,
    },
    /// A hero finds a trap or a secret door.
    Found {
        who: Id,
        what: String,
    },
    TileLaid(TileIndex),
    /// The party has set out, gone below or come back up. Nothing before this is about the map that it is on.
    Chapter(String),
    FightBegan,
    FightEnded,
    RoundBegan(u32),
    TurnBegan(Id),
    /// A turn outside combat has opened, where such turns are counted.
    LullBegan(u32),
    /// In `text`, `{who}` and `{other}` stand for the two names.
    Said {
        who: Option<Id>,
        other: Option<Id>,
        text: String,
    },
    /// Words to read out to the players.
    Proclaimed(String),
    Ended(Ending),
}

impl Happened {
    /// The creatures that it is about.
    pub fn cast(&self) -> [Option<Id>; 2] {
        use Happened::*;
        match *self {
            Rolled(ref roll) => [Some(roll.who), roll.against],
            Aimed { who, target, .. } => [Some(who), Some(target)],
            Said { who, other, .. } => [who, other],
            Threw { who, .. } => [who, None],
            Moved { who, .. }
            | Damaged { who, .. }
            | Healed { who, .. }
            | Gained { who, .. }
            | Lost { who, .. }
            | Appeared { who }
            | Found { who, .. }
            | TurnBegan(who) => [Some(who), None],
            _ => [None; 2],
        }
    }
}

/// One entry of the journal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub what: Happened,
    /// The house rule behind it.
    pub rule: Option<RuleId>,
    /// Those of its cast whom the party could not see at the time.
    pub unseen: Vec<Id>,
    /// Only the DM knows of it.
    pub secret: bool,
}

impl Entry {
    /// Every house rule that had a part in it. One may be listed more than once.
    pub fn rules(&self) -> impl Iterator<Item = &RuleId> {
        let roll = if let Happened::Rolled(roll) = &self.what { Some(roll) } else { None };
        let reasons = roll.into_iter().flat_map(|roll| {
            let numbers = roll.modifiers.iter().chain(&roll.raised).map(|it| &it.reason);
            numbers.chain(&roll.advantage).chain(&roll.disadvantage).chain(&roll.fails)
        });
        self.rule.iter().chain(reasons.filter_map(|reason| reason.rule.as_ref()))
    }
}

#[derive(Resource, Default)]
pub(super) struct Journal {
    pub entries: Vec<Entry>,
    /// Things are being done behind the DM's screen.
    pub is_screened: bool,
}

/// The entries from one on.
pub fn since(world: &World, first: usize) -> &[Entry] {
    world.resource::<Journal>().entries.get(first..).unwrap_or_default()
}

/// The first entry that is about the map that the party is on.
pub fn chapter(entries: &[Entry]) -> usize {
    entries.iter().rposition(|it| matches!(it.what, Happened::Chapter(_))).unwrap_or(0)
}

/// Does something behind the DM's screen: the game rolls its dice, and only the DM reads of it.
pub fn in_secret<T>(world: &mut World, deed: impl FnOnce(&mut World) -> T) -> T {
    let before = std::mem::replace(&mut world.resource_mut::<Journal>().is_screened, true);
    let result = deed(world);
    world.resource_mut::<Journal>().is_screened = before;
    result
}

/// Writing in the journal.
pub trait Record {
    /// Notes something, and the rule behind it.
    fn record_for(&mut self, rule: Option<&Rule>, what: Happened);

    /// Notes a sentence that only the DM reads.
    fn confide(&mut self, who: Option<Id>, text: impl Into<String>);

    /// Notes what the house rule with an id did to `{who}`.
    fn record_as(&mut self, rule: RuleId, who: Id, text: String);

    /// Notes something that the base game did.
    fn record(&mut self, what: Happened) {
        self.record_for(None, what);
    }

    /// Notes a sentence about a creature, whose name stands in for `{who}`.
    fn say(&mut self, who: Id, text: impl Into<String>) {
        self.record(Happened::Said { who: Some(who), other: None, text: text.into() });
    }

    /// Notes a sentence about `{who}` and `{other}`.
    fn say_of_two(&mut self, who: Id, other: Id, text: impl Into<String>) {
        self.record(Happened::Said { who: Some(who), other: Some(other), text: text.into() });
    }

    /// Notes a sentence about nobody in particular.
    fn narrate(&mut self, text: impl Into<String>) {
        self.record(Happened::Said { who: None, other: None, text: text.into() });
    }

    /// Notes what a house rule did to `{who}` and `{other}`.
    fn explain_of_two(&mut self, rule: &Rule, who: Id, other: Id, text: impl Into<String>) {
        self.record_for(Some(rule), Happened::Said { who: Some(who), other: Some(other), text: text.into() });
    }

    /// Notes what a house rule did to `{who}`.
    fn explain(&mut self, rule: &Rule, who: Id, text: impl Into<String>) {
        self.record_for(Some(rule), Happened::Said { who: Some(who), other: None, text: text.into() });
    }
}

impl Record for World {
    fn record_for(&mut self, rule: Option<&Rule>, what: Happened) {
        let roster = &self.scene().roster;
        let hidden = |&id: &Id| roster.glance(id).is_some_and(|it| it.side != Side::Party && !it.trace.seen);
        let unseen = what.cast().into_iter().flatten().filter(hidden).collect();
        let journal = self.resource_mut::<Journal>().into_inner();
        let entry =
            Entry { what, rule: rule.map(|rule| rule.id.clone()), unseen, secret: journal.is_screened };
        journal.entries.push(entry);
    }

    fn record_as(&mut self, rule: RuleId, who: Id, text: String) {
        self.say(who, text);
        self.resource_mut::<Journal>()
            .entries
            .last_mut()
            .into_iter()
            .for_each(|entry| entry.rule = Some(rule.clone()));
    }

    fn confide(&mut self, who: Option<Id>, text: impl Into<String>) {
        in_secret(self, |world| world.record(Happened::Said { who, other: None, text: text.into() }));
    }
}

/// Why a number is what it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub label: Label,
    /// The house rule that gave it.
    pub rule: Option<RuleId>,
}

impl<T: Into<Label>> From<T> for Reason {
    fn from(label: T) -> Reason {
        Reason { label: label.into(), rule: None }
    }
}

impl Rule {
    /// A reason in this rule's name.
    pub fn reason(&self, label: impl Into<Label>) -> Reason {
        Reason { label: label.into(), rule: Some(self.id.clone()) }
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.rule {
            Some(rule) if *self.label != *rule.as_ref() => write!(f, "{} ({rule})", self.label),
            _ => f.write_str(&self.label),
        }
    }
}
