//! What a question asks, as data. `text::prompts` has the sentence for each.

use serde::Serialize;

use crate::engine::events::{Label, Message};
use crate::engine::state::Id;
use crate::grid::Feet;

/// The reason for a roll, shown to a person who rolls real dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum RollReason {
    Named(Label),
    /// The damage of a weapon or a power.
    Damage(Label),
    /// An attack roll, a saving throw or a check. `edge` is 1 with advantage and -1 with disadvantage.
    D20 {
        test: Label,
        target: Option<Id>,
        edge: i32,
    },
}

impl<T: Into<Label>> From<T> for RollReason {
    fn from(label: T) -> RollReason {
        RollReason::Named(label.into())
    }
}

/// The content of a question. A recorded answer is reused only for a question with an equal prompt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prompt {
    /// A house rule's question, about up to two creatures.
    Rule {
        message: Message,
        who: Option<Id>,
        other: Option<Id>,
    },
    RealDice {
        roller: Option<Id>,
        reason: RollReason,
    },

    OpportunityAttack {
        attacker: Id,
        target: Id,
    },
    BlockPower {
        target: Id,
        power: Label,
        reaction: Label,
    },
    RaiseArmourClass {
        target: Id,
        reaction: Label,
        turns_the_hit: bool,
    },
    HalveDamage {
        target: Id,
        damage: i32,
    },
    FailedSave {
        who: Id,
        test: Label,
    },
    Falling {
        who: Id,
        height: Feet,
    },
    Counter {
        caster: Id,
        spell: Label,
        level: u8,
    },

    ReadyTrigger {
        who: Id,
        action: Label,
    },
    ReleaseReadied {
        who: Id,
    },
    ReadiedMove {
        who: Id,
    },

    Slot {
        who: Id,
        spell: Label,
    },
    PowerOption {
        who: Id,
        power: Label,
    },
    PowerCost {
        who: Id,
        power: Label,
    },
    PowerSquare {
        power: Label,
    },
    /// Asks for a creature that an area affects or, if `is_left_out` is set, that it leaves out.
    PickTarget {
        power: Label,
        is_left_out: bool,
        number: usize,
        count: usize,
    },
    EnchantedWeapon {
        power: Label,
    },
    BurningSide {
        wall: Label,
    },
    PushedByWall {
        wall: Label,
        who: Id,
    },
    EscapeWall {
        wall: Label,
        who: Id,
    },
    FlyTo {
        who: Id,
    },
    ShareHealing {
        power: Label,
        pool: i32,
    },
    HealingAmount {
        patient: Id,
    },

    RollOrChooseRow {
        who: Id,
        table: Label,
    },
    ChooseRow {
        who: Id,
        table: Label,
    },
}

impl Message {
    /// Turns the message into a question about no creature.
    pub fn asked(self) -> Prompt {
        Prompt::Rule { message: self, who: None, other: None }
    }

    /// Turns the message into a question about `{who}`.
    pub fn about(self, who: Id) -> Prompt {
        Prompt::Rule { message: self, who: Some(who), other: None }
    }

    /// Turns the message into a question about `{who}` and `{other}`.
    pub fn about_two(self, who: Id, other: Id) -> Prompt {
        Prompt::Rule { message: self, who: Some(who), other: Some(other) }
    }
}
