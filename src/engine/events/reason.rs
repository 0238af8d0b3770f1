//! Why a number is what it is.

use serde::Serialize;

use super::label::Label;
use crate::content::RuleId;

/// A number added to a roll, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Modifier {
    pub value: i32,
    pub reason: Reason,
}

/// Why a number is what it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.rule {
            Some(rule) if *self.label != *rule.as_ref() => write!(f, "{} ({rule})", self.label),
            _ => f.write_str(&self.label),
        }
    }
}
