//! How an amount of damage was worked out, in words.

use crate::engine::events::DamageStep;

/// The text that the DM reads in place of the dice of an amended result. The players are not told.
pub const RULING: &str = "the DM's ruling";

/// Describes the dice behind some damage, and whatever changed it: "Longsword 1d8+3 [5], halved by
/// resistance".
pub fn in_words(steps: &[DamageStep]) -> String {
    let of_step = |step: &DamageStep| match step {
        DamageStep::Rolled(source, roll) => format!("{source} {roll}"),
        DamageStep::Source(words) => words.to_string(),
        DamageStep::Ruling => RULING.into(),
        DamageStep::Changed(reason) => format!(", {reason}"),
        DamageStep::HalvedBy(power) => format!(", halved by {power}"),
        DamageStep::Extra(faces, reason) => format!(", and {faces:?} {reason}"),
        DamageStep::Absorbed(amount) => format!(", {amount} from temporary hit points"),
        DamageStep::Plus => " + ".into(),
    };
    steps.iter().map(of_step).collect()
}
