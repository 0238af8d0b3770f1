//! Typed names for things in the content, so that a spell's id cannot stand in for a monster's.

use std::fmt;

use bevy::ecs::intern::Interner;
use serde::{Deserialize, Serialize};

/// Every id that has been read, each kept once and for good, so that an id costs nothing to copy.
static NAMES: Interner<str> = Interner::new();

/// "Fire Bolt", "fire_bolt" and " fire-bolt" all name the same thing.
fn kebab(typed: &str) -> String {
    typed.to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<_>>().join("-")
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
                pub struct $name(&'static str);

        #[allow(dead_code, reason = "not every kind of id is also named in code")]
        impl $name {
            /// An id that is written in code, in kebab-case.
            pub const fn of(id: &'static str) -> Self {
                Self(id)
            }
        }

        impl From<String> for $name {
            fn from(typed: String) -> Self {
                Self(NAMES.intern(&kebab(&typed)).0)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                String::deserialize(reader).map(Self::from)
            }
        }

// Derived, it would be written in RON with brackets round it, and not read back.
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.0)
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(self.0)
            }
        }
    )*};
}

ids! {
    /// Names an ancestry.
    AncestryId,
/// Names a background.
    BackgroundId,
    /// Names a class.
    ClassId,
    /// Names a condition.
    ConditionId,
    /// Names a kind of creature.
    CreatureId,
    /// Names a kind of item.
    ItemId,
    /// Names a spell, a feature or the use of an item.
    PowerId,
    /// Names a house rule.
    RuleId,
    /// Names a town or a dungeon of a campaign.
    SiteId,
    /// A label that content gives something, for a rule to look for.
    Tag,
}

impl From<RuleId> for Tag {
    fn from(rule: RuleId) -> Tag {
        Tag(rule.0)
    }
}

impl From<PowerId> for Tag {
    fn from(power: PowerId) -> Tag {
        Tag(power.0)
    }
}

impl Tag {
    /// A typed name as the text of its id. Unlike making an id, this keeps nothing.
    pub fn normalised(typed: &str) -> String {
        kebab(typed)
    }
}
