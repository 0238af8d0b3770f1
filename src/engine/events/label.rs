//! A few words that name a roll or a modifier.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::Serialize;

/// A short name from the code or the content. Cloning one allocates nothing, because the computer evaluates
/// hundreds of rolls in a fight.
#[derive(Clone, Serialize)]
#[serde(into = "String")]
pub enum Label {
    Fixed(&'static str),
    Shared(Arc<str>),
}

impl Label {
    /// Creates a label from a copy of a string.
    pub fn new(words: &str) -> Label {
        Label::Shared(words.into())
    }
}

impl From<Cow<'static, str>> for Label {
    fn from(words: Cow<'static, str>) -> Label {
        match words {
            Cow::Borrowed(words) => Label::Fixed(words),
            Cow::Owned(words) => words.into(),
        }
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Label::Fixed(words) => words,
            Label::Shared(words) => words,
        }
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Label) -> bool {
        **self == **other
    }
}

impl Eq for Label {}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl From<&'static str> for Label {
    fn from(words: &'static str) -> Label {
        Label::Fixed(words)
    }
}

impl From<&Arc<str>> for Label {
    fn from(words: &Arc<str>) -> Label {
        Label::Shared(words.clone())
    }
}

impl From<&String> for Label {
    fn from(words: &String) -> Label {
        Label::Shared(words.as_str().into())
    }
}

impl From<String> for Label {
    fn from(words: String) -> Label {
        Label::from(&words)
    }
}

impl From<Label> for String {
    fn from(label: Label) -> String {
        label.to_string()
    }
}
