//! How a save holds the journal's entries.

use super::saved::{Saved, saved_enum, saved_struct};
use crate::content::{ConditionId, DamageKind, Dice, RuleId, TileIndex};
use crate::engine::events::{
    D20Roll, DamagePart, DamageStep, DamageSteps, DiceRoll, GameEvent, JournalEntry, Label, Modifier,
    MoveKind, Note, Reason,
};
use crate::engine::state::{Ending, Id};
use crate::engine::text::{damage, notes};
use crate::grid::{Feet, Space, Square};

saved_struct! {
    JournalEntry as SavedJournalEntry {
        "what" => what: GameEvent,
        "rule" => rule: Option<RuleId>,
        "unseen" => unseen: Vec<Id>,
        "secret" => secret: bool,
    }
}

saved_enum! {
    GameEvent as SavedGameEvent {
        "Moved" => Moved {
            "who" => who: Id,
            "from" => from: Space,
            "to" => to: Space,
            "manner" => manner: MoveKind,
            "cost" => cost: Feet,
        },
        "Rolled" => Rolled(a: Box<D20Roll>),
        "Threw" => Threw {
            "who" => who: Option<Id>,
            "what" => what: Label,
            "thrown" => thrown: DiceRoll,
        },
        "Aimed" => Aimed {
            "who" => who: Id,
            "target" => target: Id,
            "ranged" => ranged: bool,
            "kind" => kind: DamageKind,
        },
        "Covered" => Covered { "squares" => squares: Vec<Square>, "kind" => kind: Option<DamageKind> },
        "Damaged" => Damaged { "who" => who: Id, "wounds" => wounds: Vec<DamagePart>, "hp" => hp: i32 },
        "Healed" => Healed {
            "who" => who: Id,
            "amount" => amount: i32,
            "thrown" => thrown: Option<DiceRoll>,
            "hp" => hp: i32,
        },
        "Gained" => Gained {
            "who" => who: Id,
            "condition" => condition: ConditionId,
            "hurt" => hurt: Option<Box<[String; 2]>>,
        },
        "Lost" => Lost { "who" => who: Id, "condition" => condition: ConditionId },
        "Appeared" => Appeared { "who" => who: Id },
        "Found" => Found { "who" => who: Id, "what" => what: String },
        "TileLaid" => TileLaid(a: TileIndex),
        "Threshold" => Threshold(a: TileIndex),
        "Described" => Described(a: TileIndex),
        "Uneventful" => Uneventful,
        "Chapter" => Chapter(a: String),
        "FightBegan" => FightBegan,
        "FightEnded" => FightEnded,
        "RoundBegan" => RoundBegan(a: u32),
        "TurnBegan" => TurnBegan(a: Id),
        "LullBegan" => ExplorationTurnBegan(a: u32),
        "Said" => Note {
            "who" => who: Option<Id>,
            "other" => other: Option<Id>,
            "text" => note: Note,
        },
        "Proclaimed" => Proclaimed(a: String),
        "Ended" => Ended(a: Ending),
    }
}

saved_enum! {
    MoveKind as SavedMoveKind {
        "Step" => Step,
        "Jump" => Jump,
        "Thrown" => Thrown,
        "Fall" => Fall,
        "Teleport" => Teleport,
    }
}

saved_struct! {
    D20Roll as SavedD20Roll {
        "who" => who: Id,
        "against" => against: Option<Id>,
        "label" => label: Label,
        "faces" => faces: Vec<i32>,
        "face" => face: i32,
        "other_dice" => other_dice: Option<Box<(Dice, i32)>>,
        "modifiers" => modifiers: Vec<Modifier>,
        "advantage" => advantage: Vec<Reason>,
        "disadvantage" => disadvantage: Vec<Reason>,
        "fails" => fails: Option<Reason>,
        "total" => total: i32,
        "needs" => needs: Option<i32>,
        "raised" => raised: Vec<Modifier>,
        "success" => success: bool,
        "critical" => critical: bool,
        "amended" => amended: bool,
    }
}

saved_struct! {
    Modifier as SavedModifier {
        "value" => value: i32,
        "reason" => reason: Reason,
    }
}

saved_struct! {
    Reason as SavedReason {
        "label" => label: Label,
        "rule" => rule: Option<RuleId>,
    }
}

saved_struct! {
    DiceRoll as SavedDiceRoll {
        "dice" => dice: Dice,
        "faces" => faces: Vec<u32>,
    }
}

saved_struct! {
    DamagePart as SavedDamagePart {
        "amount" => amount: i32,
        "kind" => kind: DamageKind,
        "working" => working: DamageSteps,
        "mundane" => mundane: bool,
        "is_loss" => is_loss: bool,
    }
    not saved: magical, most, ignores
}

impl Saved for Label {
    type File = String;

    fn to_file(&self) -> String {
        self.to_string()
    }

    fn from_file(words: String) -> Label {
        words.into()
    }
}

/// A past note is only ever displayed, so a save holds its sentence.
impl Saved for Note {
    type File = String;

    fn to_file(&self) -> String {
        notes::sentence(self)
    }

    fn from_file(words: String) -> Note {
        Note::Written(words)
    }
}

/// The prefix of saved damage steps if the DM set the amount. The players are not shown such steps.
const RULING: &str = "the DM's ruling";

/// Damage steps are saved as text, as a note is.
impl Saved for DamageSteps {
    type File = String;

    fn to_file(&self) -> String {
        match self.0.split_first() {
            Some((DamageStep::Ruling, rest)) => format!("{RULING}{}", damage::in_words(rest)),
            _ => damage::in_words(&self.0),
        }
    }

    fn from_file(words: String) -> DamageSteps {
        DamageSteps(match words.strip_prefix(RULING) {
            Some(rest) => vec![DamageStep::Ruling, DamageStep::Source(Label::new(rest))],
            None => vec![DamageStep::Source(words.into())],
        })
    }
}
