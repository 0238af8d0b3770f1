//! What a question asks, as data. `text::prompts` has the sentence for each.

use serde::Serialize;

use crate::engine::events::{Label, Message};
use crate::engine::state::Id;
use crate::grid::Feet;

/// What dice are being rolled for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum RollReason {
    Named(Label),
    /// The damage of a weapon or a power.
    Damage(Label),
    /// An attack roll, a save or a check. `edge` is 1 with advantage and -1 with disadvantage.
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

/// What a question asks. An answer is given only to a question whose prompt is equal to its own.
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
    AvertEyes {
        who: Id,
        gazer: Id,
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
    PowerSquare {
        power: Label,
    },
    /// One of the creatures that an area reaches, or with `is_left_out` that it does not.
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
    /// This message as a question about no creature.
    pub fn asked(self) -> Prompt {
        Prompt::Rule { message: self, who: None, other: None }
    }

    /// This message as a question about `{who}`.
    pub fn about(self, who: Id) -> Prompt {
        Prompt::Rule { message: self, who: Some(who), other: None }
    }

    /// This message as a question about `{who}` and `{other}`.
    pub fn about_two(self, who: Id, other: Id) -> Prompt {
        Prompt::Rule { message: self, who: Some(who), other: Some(other) }
    }
}
