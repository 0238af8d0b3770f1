//! Reading a file that a person typed, and saying where it is wrong.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Component, Path, PathBuf};

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::{DeserializeOwned, MapAccess, Visitor};

use super::files;
use crate::grid::Square;

/// The most bytes in a level, a scenario or any other file that people type.
const BIGGEST: u64 = 16 << 20;
/// The most bytes in a content pack, which holds the biggest monster list that can be imported.
const BIGGEST_PACK: u64 = 128 << 20;
/// The most bytes in a save.
const BIGGEST_SAVE: u64 = 512 << 20;
/// How many bytes may be read again to mend letter case, before the next slip is an error.
const MENDING_BUDGET: usize = 32 << 20;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    /// Something wrong with a file as a whole.
    pub fn new(file: &Path, cause: impl fmt::Display) -> FileError {
        FileError { file: file.into(), line: None, cause: cause.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file.display(), self.cause),
            None => write!(f, "{}: {}", self.file.display(), self.cause),
        }
    }
}

/// Something wrong with data that has been parsed, and a bit of text by which to find its line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub needle: String,
    /// The field under which to look first.
    pub field: &'static str,
    pub cause: String,
    /// Where on the map it is.
    pub square: Option<Square>,
}

impl Fault {
    /// A fault on the first line that holds `needle`, spacing and letter case aside.
    pub fn near(needle: &str, cause: impl Into<String>) -> Fault {
        Fault { needle: needle.into(), field: "", cause: cause.into(), square: None }
    }

    /// The same fault, in the list that this field holds.
    pub fn under(self, field: &'static str) -> Fault {
        Fault { field, ..self }
    }

    /// A fault where this string is written.
    pub fn quoting(string: &str, cause: impl Into<String>) -> Fault {
        Fault::near(&format!("\"{string}\""), cause)
    }

    /// A fault where this square is written.
    pub fn at(square: Square, cause: impl Into<String>) -> Fault {
        Fault::near(&square.to_string(), cause).on(square)
    }

    /// The same fault, at this square of the map.
    pub fn on(self, square: Square) -> Fault {
        Fault { square: Some(square), ..self }
    }

    /// A name that is none of those known.
    pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Fault {
        Fault::quoting(name, format!("there is no {what} \"{name}\"{}", suggest(name, known)))
    }

    /// Refuses a file from a later release.
    pub fn check_version(found: u32, newest: u32) -> Result<(), Fault> {
        let cause = format!("this file is version {found}, and this Rushlight reads versions 1 to {newest}");
        if (1..=newest).contains(&found) { Ok(()) } else { Err(Fault::near("version:", cause)) }
    }
}

/// `; did you mean "…"?` for the known name nearest to a misspelt one, or nothing.
pub fn suggest(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let typed: String = typed.to_lowercase().chars().take(80).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    let close = |name: &str| {
        let name = name.to_lowercase();
        let holds_every_word = typed.len() > 3 && typed.split('-').all(|word| name.contains(word));
        distance(&name) <= name.len().div_ceil(3)
            || holds_every_word
            || (name.len() > 2 && typed.starts_with(&name))
    };
    (known.into_iter().filter(|name| close(name.as_ref())).min_by_key(|name| distance(name.as_ref())))
        .map(|name| format!("; did you mean \"{}\"?", name.as_ref()))
        .unwrap_or_default()
}

/// The text of a file, and its name.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// Reads a file, with or without a byte order mark.
    pub fn read(path: &Path) -> Result<Source, FileError> {
        let bytes = files::read_within(path, size_limit)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Source { path: path.into(), text: text.replace("\r\n", "\n").replace('\r', "\n") };
        if malformed {
            return Err(
                source.blame(Fault::near("\u{fffd}", "this is not UTF-8 text; save the file as UTF-8"))
            );
        }
        Ok(source)
    }

    /// Text that comes from no file on disk.
    pub fn new(name: impl Into<PathBuf>, text: impl Into<String>) -> Source {
        Source { path: name.into(), text: text.into() }
    }

    /// The folder in which the files that it names are looked for.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The path of a file that it names, which has to be in its own folder or below that.
    pub fn beside(&self, name: &str) -> Result<PathBuf, Fault> {
        let name_anywhere = name.trim().replace('\\', "/");
        let (relative, folder) = (Path::new(&name_anywhere), Path::new(".").join(self.folder()));
        let only_descends =
            relative.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        let path = self.folder().join(relative);
        // A link may lead out too.
        let stays = || {
            path.canonicalize()
                .ok()
                .zip(folder.canonicalize().ok())
                .is_none_or(|(it, top)| it.starts_with(top))
        };
        if only_descends && !name.contains(':') && stays() {
            Ok(path)
        } else {
            Err(Fault::quoting(
                name,
                format!("\"{name}\" is outside this file's folder; put it in that folder, or one below it"),
            ))
        }
    }

    /// Its lines, numbered from 1, without comment lines.
    fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(self.text.lines().map(str::trim));
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("//") && !line.starts_with("#!"))
    }

    /// The word that it opens with, in lower case, such as "level" or "scenario".
    pub fn kind(&self) -> String {
        let mut lines = self.lines().map(|(_, line)| line).peekable();
        if lines.peek().is_some_and(|line| line.starts_with("/*")) {
            lines.find(|line| line.ends_with("*/"));
        }
        let first = lines.next().unwrap_or_default();
        first.chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase()
    }

    /// Whether it is JSON, as a save is.
    pub fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }

    /// Parses it as RON.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        if self.lines().next().is_none() {
            return Err(FileError::new(&self.path, "the file is empty"));
        }
        parse_ron(&self.text).map_err(|(line, cause)| FileError {
            file: self.path.clone(),
            line: Some(line),
            cause,
        })
    }

    /// Finds the line that a fault is on.
    pub fn blame(&self, fault: Fault) -> FileError {
        let squeeze = |text: &str| text.to_lowercase().replace([' ', '\t', '_', '-', '\\'], "");
        let needle = squeeze(&fault.needle);
        let field = squeeze(fault.field);
        let under = self.lines().skip_while(|(_, line)| !squeeze(line).contains(&field));
        let found = under.chain(self.lines()).find(|(_, line)| squeeze(line).contains(&needle));
        let line = found.or_else(|| self.lines().next()).map(|(number, _)| number);
        FileError { file: self.path.clone(), line, cause: fault.cause }
    }
}

/// The most bytes in a file that starts like this. Saves and imported packs are written by the game, and
/// grow far past anything that a person types.
fn size_limit(start: &[u8]) -> u64 {
    let start = Source::new("", encoding_rs::UTF_8.decode(&start[..start.len().min(8192)]).0);
    match start.kind().as_str() {
        _ if start.is_json() => BIGGEST_SAVE,
        "pack" => BIGGEST_PACK,
        _ => BIGGEST,
    }
}

/// Writes a file that [`Source::read`] is to open again, unless it is too big for that.
pub fn write_source(path: &Path, text: &str) -> Result<(), FileError> {
    let most = size_limit(text.as_bytes());
    if text.len() as u64 > most {
        let cause = format!("it would be over {} MB, and too big to open again", most >> 20);
        return Err(FileError::new(path, cause));
    }
    files::write_whole(path, text.as_bytes())
}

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

/// Writes the text of a file of some kind as a person would: a line for each field, and for each entry of a list.
pub fn to_ron(kind: &str, value: &impl serde::Serialize) -> Result<String, ron::Error> {
    to_lines(value, 2).map(|text| format!("{kind}{text}\n"))
}

/// RON that is broken into lines down to some depth.
pub(super) fn to_lines(value: &impl serde::Serialize, depth: usize) -> Result<String, ron::Error> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.to_string_pretty(
        value,
        ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n").escape_strings(false),
    )
}

/// Parses RON in which optional values are bare and names may be in any letter case. An error is a
/// line and a cause.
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

/// The cause of a word that is none of those `expected` in its place.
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

/// The first line, up to some line, on which a quotation opens and does not close.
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

/// The line and the cause of a slip in the punctuation.
fn in_plain_words(text: &str, error: &Error, at: Position) -> (usize, String) {
    if let Some(line) = open_quotation(text, at.line)
        .filter(|_| matches!(error, Error::ExpectedComma | Error::ExpectedStringEnd))
    {
        return (line, "a double quote is missing".into());
    }
    let advice = match error {
        Error::ExpectedComma => {
            // The parser notices at the next thing, which may be lines further on.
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
