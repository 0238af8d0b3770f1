//! Reading and writing RON as people type it.

use std::collections::BTreeMap;
use std::fmt;

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{DeserializeOwned, MapAccess, Visitor};

use super::fault::suggest;

/// The most bytes that are parsed again to correct letter case, before the next mistake is an error.
const MENDING_BUDGET: usize = 32 << 20;

/// Reads a map, and refuses a key that is given twice: the second would silently replace the first.
pub fn unique_keys<'de, D, K, V>(reader: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: serde::Deserializer<'de>,
    K: Deserialize<'de> + Ord + serde::Serialize,
    V: Deserialize<'de>,
{
    struct Entries<K, V>(BTreeMap<K, V>);

    impl<'de, K: Deserialize<'de> + Ord + serde::Serialize, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
        type Value = BTreeMap<K, V>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map in curly brackets")
        }

        fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self::Value, M::Error> {
            while let Some(key) = map.next_key()? {
                if self.0.contains_key(&key) {
                    let key = ron::to_string(&key).unwrap_or_default();
                    return Err(serde::de::Error::custom(format!("{key} is given twice; keep one")));
                }
                self.0.insert(key, map.next_value()?);
            }
            Ok(self.0)
        }
    }

    reader.deserialize_map(Entries(BTreeMap::new()))
}

/// The fields of a struct, as names and RON text. RON reads a struct as a map only through `deserialize_any`.
#[derive(Default)]
pub struct Fields(pub Vec<(String, String)>);

impl<'de> Visitor<'de> for Fields {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in brackets, such as (hp: 90)")
    }

    fn visit_unit<E>(self) -> Result<Fields, E> {
        Ok(self)
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Fields, M::Error> {
        while let Some((field, value)) = map.next_entry::<String, Box<RawValue>>()? {
            self.0.push((field, value.trim().get_ron().into()));
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Fields, D::Error> {
        reader.deserialize_any(Fields::default())
    }
}

/// Returns a file's text as a person would write it, starting with `kind`: a line for each field and list
/// entry.
pub fn to_ron(kind: &str, value: &impl serde::Serialize) -> Result<String, ron::Error> {
    to_lines(value, 2).map(|text| format!("{kind}{text}\n"))
}

/// Serialises a value as RON that is broken into lines down to `depth`.
pub(super) fn to_lines(value: &impl serde::Serialize, depth: usize) -> Result<String, ron::Error> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.to_string_pretty(
        value,
        ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n").escape_strings(false),
    )
}

/// Parses RON in which optional values are bare and names may be in any letter case. An error is a line
/// number and a message.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, (usize, String)> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut text = text.to_string();
    let mut tries = MENDING_BUDGET / text.len().max(1);
    loop {
        let SpannedError { code, span } = match options.from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let (found, expected) = match &code {
            Error::NoSuchEnumVariant { expected, found, .. }
            | Error::NoSuchStructField { expected, found, .. } => (found, *expected),
            Error::ExpectedDifferentStructName { expected, found } => (found, std::slice::from_ref(expected)),
            _ => return Err(in_plain_words(&text, &code, span.end)),
        };
        let meant = expected.iter().find(|name| *name != found && name.eq_ignore_ascii_case(found));
        match meant.zip(text[..offset(&text, span.end)].rfind(found.as_str())) {
            Some((meant, start)) if tries > 0 => text.replace_range(start..start + found.len(), meant),
            _ => return Err((span.end.line, unknown_word(&code, found, expected))),
        }
        tries -= 1;
    }
}

/// The most words that a message lists as those that could have been meant.
const MOST_LISTED: usize = 20;

/// Returns the error message for a word that is not among those `expected`.
fn unknown_word(error: &Error, found: &str, expected: &[&str]) -> String {
    let what = match error {
        Error::NoSuchStructField { .. } => "field",
        Error::NoSuchEnumVariant { .. } => "word",
        _ => return format!("{error}{}", suggest(found, expected)),
    };
    let hint = match suggest(found, expected) {
        none if none.is_empty() && (1..=MOST_LISTED).contains(&expected.len()) => {
            format!("; it can be {}", expected.join(", "))
        }
        hint => hint,
    };
    format!("there is no {what} `{found}` here{hint}")
}

/// Returns the first line, up to line `last`, on which a quotation opens and does not close.
fn open_quotation(text: &str, last: usize) -> Option<usize> {
    let is_open = |line: &str| {
        !line.trim_start().starts_with("//") && line.replace("\\\"", "").matches('"').count() % 2 == 1
    };
    text.lines()
        .take(last)
        .position(is_open)
        .map(|it| it + 1)
        .filter(|_| text.lines().filter(|it| is_open(it)).count() % 2 == 1)
}

/// Returns the line number and a plain message for a syntax error.
fn in_plain_words(text: &str, error: &Error, at: Position) -> (usize, String) {
    if let Some(line) = open_quotation(text, at.line)
        .filter(|_| matches!(error, Error::ExpectedComma | Error::ExpectedStringEnd))
    {
        return (line, "a double quote is missing".into());
    }
    let advice = match error {
        Error::ExpectedComma => {
            // The parser reports a missing comma at the next token, which may be lines further on.
            let is_written = |line: &str| !line.trim().is_empty() && !line.trim().starts_with("//");
            let mut before = (1..).zip(text.lines()).take(at.line).map(|(number, line)| {
                let end = if number == at.line {
                    line.chars().take(at.col - 1).map(char::len_utf8).sum()
                } else {
                    line.len()
                };
                (number, &line[..end])
            });
            let line = before.by_ref().filter(|(_, line)| is_written(line)).last().map_or(at.line, |it| it.0);
            return (line, "a comma or a closing bracket is missing".into());
        }
        Error::MissingStructField { field, .. } => {
            return (at.line, format!("the field `{field}` is missing"));
        }
        Error::ExpectedDifferentLength { expected, found } if expected.starts_with("tuple variant") => {
            let word = expected
                .rsplit("::")
                .next()
                .unwrap_or_default()
                .replace(" with ", "` takes ")
                .replace("elements", "values");
            return (at.line, format!("`{word}, and not {found}"));
        }
        Error::ExpectedArray => "; a list goes in square brackets, even a list of one",
        Error::ExpectedString => "; text, names and dice go between straight double quotes",
        Error::ExpectedBoolean => "; write true or false, in small letters",
        Error::ExpectedIdentifier => "; write a bare word here, with no quotes",
        Error::IntegerOutOfBounds => "; it is too big for this field, or below 0",
        Error::ExpectedStructLike => {
            "; a square or a range is a pair in brackets of its own, as in Reach((3, 4))"
        }
        _ => "",
    };
    (at.line, format!("{error}{advice}"))
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    line + text[line..].chars().take(position.col).map(char::len_utf8).sum::<usize>()
}
