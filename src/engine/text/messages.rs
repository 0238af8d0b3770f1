//! A house rule's [`Message`] as a sentence.

use crate::engine::events::{Message, MessageValue};

fn in_words(value: &MessageValue) -> String {
    match value {
        MessageValue::Number(number) => number.to_string(),
        MessageValue::Distance(feet) => feet.to_string(),
        MessageValue::Dice(dice) => dice.to_string(),
        MessageValue::BodyPart(part) => part.to_string(),
        MessageValue::Refusal(refusal) => refusal.to_string(),
        MessageValue::Words(words) => words.to_string(),
    }
}

/// Returns a message with its fields filled in. `{who}` and `{other}` are left for the caller to replace with
/// names.
pub fn sentence(message: &Message) -> String {
    let fill = |text: String, (field, value): &(&str, MessageValue)| {
        text.replace(&format!("{{{field}}}"), &in_words(value))
    };
    message.fields.iter().fold(message.template.into(), fill)
}
