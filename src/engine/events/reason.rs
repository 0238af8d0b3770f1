//! Modifiers to rolls, and the reasons for them.

use serde::Serialize;

use super::label::Label;
use crate::content::RuleId;

/// A number added to a roll, and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Modifier {
    pub value: i32,
    pub reason: Reason,
}

/// The source of a modifier, of advantage or of another change to a roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    pub label: Label,
    /// The house rule that the reason comes from.
    pub rule: Option<RuleId>,
}

impl<T: Into<Label>> From<T> for Reason {
    fn from(label: T) -> Reason {
        Reason { label: label.into(), rule: None }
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
