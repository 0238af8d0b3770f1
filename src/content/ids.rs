//! Typed ids for content, so that a spell's id cannot stand in for a monster's.

use std::fmt;

use bevy::ecs::intern::Interner;
use serde::{Deserialize, Serialize};

/// Every id that has been read, interned for the life of the process so that an id costs nothing to copy.
static NAMES: Interner<str> = Interner::new();

/// Converts a name to kebab-case, so that "Fire Bolt", "fire_bolt" and " fire-bolt" are one id.
fn kebab(typed: &str) -> impl Iterator<Item = char> {
    let words = typed.split(|it: char| it == '_' || it.is_whitespace()).filter(|it| !it.is_empty());
    words.flat_map(|word| ['-'].into_iter().chain(word.chars().flat_map(char::to_lowercase))).skip(1)
}

/// Returns text that lasts as long as the process. Equal texts share their memory.
pub fn interned(text: &str) -> &'static str {
    NAMES.intern(text).0
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
                pub struct $name(&'static str);

        #[allow(dead_code, reason = "not every kind of id is also named in code")]
        impl $name {
            /// Creates an id from a literal, which must already be in kebab-case.
            pub const fn of(id: &'static str) -> Self {
                Self(id)
            }
        }

        impl From<String> for $name {
            fn from(typed: String) -> Self {
                Self(NAMES.intern(&kebab(&typed).collect::<String>()).0)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                String::deserialize(reader).map(Self::from)
            }
        }

// A derived `Serialize` would put brackets round the id in RON, which would not read back.
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.0)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "format": stringify!($name)})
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
    /// The id of an ancestry.
    AncestryId,
/// The id of a background.
    BackgroundId,
    /// The id of a class.
    ClassId,
    /// The id of a condition.
    ConditionId,
    /// The id of a counter of the rule language.
    CounterId,
    /// The id of a stat block or a ready-made hero.
    CreatureId,
    /// The id of a kind of item.
    ItemId,
    /// The id of a spell, a feature or an item's power.
    PowerId,
    /// The id of a house rule.
    RuleId,
    /// The id of a setting of a rule file.
    SettingId,
    /// The id of a table of a rule file.
    TableId,
    /// The id of a campaign's town or one of its dungeons.
    SiteId,
    /// A label that content gives something, for a rule to look for.
    Tag,
}

impl From<RuleId> for Tag {
    fn from(rule: RuleId) -> Tag {
        Tag(rule.0)
    }
}

impl From<CounterId> for Tag {
    fn from(counter: CounterId) -> Tag {
        Tag(counter.0)
    }
}

impl From<PowerId> for Tag {
    fn from(power: PowerId) -> Tag {
        Tag(power.0)
    }
}

impl Tag {
    /// Returns the text of a typed name's id. Unlike creating an id, this interns nothing.
    pub fn normalised(typed: &str) -> String {
        kebab(typed).collect()
    }

    /// Whether this is a typed name's id. Creating an id to compare with would take a lock that every thread shares.
    pub fn is_id_of(&self, typed: &str) -> bool {
        self.0.eq_ignore_ascii_case(typed) || kebab(typed).eq(self.0.chars())
    }
}
