//! The options of a question.

use serde::Serialize;

use crate::content::Tag;
use crate::engine::events::Label;
use crate::engine::state::{Creature, Id};

/// The meaning of an option, independent of its label.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum OptionId {
    Word(Tag),
    Creature(Id),
    /// A slot level, an amount, or an index in a list.
    Number(i32),
}

/// One option of a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ChoiceOption {
    pub id: OptionId,
    /// The text of the option's button, which a script's `Choose` also matches.
    pub label: Label,
}

impl ChoiceOption {
    /// Creates an option with a fixed id and label.
    pub const fn word(id: &'static str, label: &'static str) -> ChoiceOption {
        ChoiceOption { id: OptionId::Word(Tag::of(id)), label: Label::Fixed(label) }
    }

    /// Creates an option that picks a creature.
    pub fn creature(who: Creature) -> ChoiceOption {
        ChoiceOption { id: OptionId::Creature(who.id), label: who.name().into() }
    }

    /// Creates an option that picks a number.
    pub fn number(number: impl Into<i32>, label: impl Into<Label>) -> ChoiceOption {
        ChoiceOption { id: OptionId::Number(number.into()), label: label.into() }
    }

    /// Creates an option for each label, identified by its index.
    pub fn numbered(labels: impl IntoIterator<Item = impl Into<Label>>) -> Vec<ChoiceOption> {
        (0..).zip(labels).map(|(place, label): (i32, _)| ChoiceOption::number(place, label)).collect()
    }
}
