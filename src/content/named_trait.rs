//! A creature's traits.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::language::Clause;
use super::{Effect, Tag};

/// A named set of effects that a creature always has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    /// The id by which a later level's trait replaces this one. Defaults to the name in kebab-case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Tag>,
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// For one of a pack's `definitions`, the word that it defines, with a sample of each value that the word takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub word: Option<Effect>,
    /// For one of a pack's `definitions`, whether only one use of its word counts: the first with the highest numbers.
    #[serde(default, skip_serializing_if = "super::is_usual")]
    #[schemars(skip)]
    pub single: bool,
    /// The trait's effects. A trait that has no effects or clauses is shown as one that the game does not play.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What the trait does, in the rule language.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Arc<Clause>>,
}

impl Trait {
    /// Creates a trait whose id comes from its name.
    pub fn new(name: impl Into<String>, text: impl Into<String>, effects: Vec<Effect>) -> Trait {
        Trait {
            id: None,
            word: None,
            single: false,
            name: name.into(),
            text: text.into(),
            effects,
            clauses: Vec::new(),
        }
    }

    /// Whether the trait has any effect or clause.
    pub fn is_played(&self) -> bool {
        !self.effects.is_empty() || !self.clauses.is_empty()
    }

    /// Whether the trait is only talk or story, as its text says.
    pub fn is_story(&self) -> bool {
        !self.is_played() && self.text.contains("A DM rules")
    }

    /// Returns the id that tells the trait from a creature's others.
    pub fn id(&self) -> Tag {
        self.id.clone().unwrap_or_else(|| self.name.clone().into())
    }
}
