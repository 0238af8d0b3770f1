//! One of the options of a question.

use serde::Serialize;

use crate::content::Tag;
use crate::engine::events::Label;
use crate::engine::state::{Creature, Id};

/// What an option stands for, whatever its button says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum OptionId {
    Word(Tag),
    Creature(Id),
    /// A slot's level, an amount, or a place in a list.
    Number(i32),
}

/// One option of a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ChoiceOption {
    pub id: OptionId,
    /// What its button says, and what a script's `Choose` names.
    pub label: Label,
}

impl ChoiceOption {
    /// An option that is written in the code.
    pub const fn word(id: &'static str, label: &'static str) -> ChoiceOption {
        ChoiceOption { id: OptionId::Word(Tag::of(id)), label: Label::Fixed(label) }
    }

    /// The option of picking a creature.
    pub fn creature(who: Creature) -> ChoiceOption {
        ChoiceOption { id: OptionId::Creature(who.id), label: who.name().into() }
    }

    /// The option of picking a number.
    pub fn number(number: impl Into<i32>, label: impl Into<Label>) -> ChoiceOption {
        ChoiceOption { id: OptionId::Number(number.into()), label: label.into() }
    }

    /// An option for each of some names from the content, known by its place among them.
    pub fn numbered(labels: impl IntoIterator<Item = impl Into<Label>>) -> Vec<ChoiceOption> {
        (0..).zip(labels).map(|(place, label): (i32, _)| ChoiceOption::number(place, label)).collect()
    }
}
