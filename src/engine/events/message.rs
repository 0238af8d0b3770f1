//! A house rule's log lines and questions, kept as data until they are displayed.

use std::sync::Arc;

use serde::Serialize;

use super::label::Label;
use crate::content::{Dice, Part, Tag};
use crate::engine::commands::Refusal;
use crate::grid::Feet;

/// A house rule's line for the log, or its question. Make one with [`message!`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Message {
    /// The id that distinguishes the message from its rule's other messages.
    pub id: &'static str,
    /// The sentence, with `{who}`, `{other}` and each field's name in braces.
    pub template: &'static str,
    pub fields: Vec<(&'static str, MessageValue)>,
}

/// The value of one of a [`Message`]'s fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum MessageValue {
    Number(i64),
    Distance(Feet),
    Dice(Dice),
    BodyPart(Part),
    Refusal(Refusal),
    /// A name, or text from a file.
    Words(Label),
}

macro_rules! values {
    ($($variant:ident: $($from:ty),+;)*) => {$($(
        impl From<$from> for MessageValue {
            fn from(value: $from) -> MessageValue {
                MessageValue::$variant(value.into())
            }
        }
    )+)*};
}

values! {
    Number: u8, u16, u32, i32;
    Distance: Feet;
    Dice: Dice;
    BodyPart: Part;
    Refusal: Refusal;
    Words: Label, String, &String, &Arc<str>;
}

impl From<&str> for MessageValue {
    fn from(words: &str) -> MessageValue {
        MessageValue::Words(Label::new(words))
    }
}

impl From<&Tag> for MessageValue {
    fn from(tag: &Tag) -> MessageValue {
        tag.as_ref().into()
    }
}

/// Makes a [`Message`] from an id, a sentence and its fields: `message!("drops", "{who} drops {distance}.", distance)`.
macro_rules! message {
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
    ($id:literal, $template:literal $(, $field:ident $(= $value:expr)?)* $(,)?) => {
        $crate::engine::events::Message {
            id: $id,
            template: $template,
            fields: vec![$((stringify!($field), message!(@value $field $($value)?).into())),*],
        }
    };
}

pub(crate) use message;
