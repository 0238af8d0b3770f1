//! The text of a file that a person typed.

use std::path::{Component, Path, PathBuf};

use serde::de::DeserializeOwned;

use super::fault::Fault;
use super::file_error::FileError;
use super::files;
use super::ron_spans::Node;
use super::ron_text::parse_ron;

/// The most bytes in a level, a scenario or any other file that people type.
const BIGGEST: u64 = 16 << 20;
/// The most bytes in a content pack: enough for the biggest monster list that can be imported.
const BIGGEST_PACK: u64 = 128 << 20;
/// The most bytes in a save.
const BIGGEST_SAVE: u64 = 512 << 20;

/// The text of a file, and its path.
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
            let start = source.text.find('\u{fffd}').unwrap_or(0);
            let cause = "this is not UTF-8 text; save the file as UTF-8".into();
            return Err(FileError::at_span(&source, start..start + '\u{fffd}'.len_utf8(), cause));
        }
        Ok(source)
    }

    /// Creates a source from text that comes from no file on disk.
    pub fn new(name: impl Into<PathBuf>, text: impl Into<String>) -> Source {
        Source { path: name.into(), text: text.into() }
    }

    /// Returns the folder that paths in the file are relative to.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Resolves a path named in the file, which must lead into the file's own folder or below it.
    pub fn beside(&self, name: &str) -> Result<PathBuf, Fault> {
        let name_anywhere = name.trim().replace('\\', "/");
        let (relative, folder) = (Path::new(&name_anywhere), Path::new(".").join(self.folder()));
        let only_descends =
            relative.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        let path = self.folder().join(relative);
        // A symbolic link may lead out of the folder too.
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

    /// Returns the file's lines, numbered from 1, without blank lines or comment lines.
    fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(self.text.lines().map(str::trim));
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("//") && !line.starts_with("#!"))
    }

    /// Returns the word that the file opens with, in lower case, such as "level" or "scenario".
    pub fn kind(&self) -> String {
        let mut lines = self.lines().map(|(_, line)| line).peekable();
        if lines.peek().is_some_and(|line| line.starts_with("/*")) {
            lines.find(|line| line.ends_with("*/"));
        }
        let first = lines.next().unwrap_or_default();
        first.chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase()
    }

    /// Whether the file is JSON, as a save is.
    pub fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{')
    }

    /// Parses the file as RON.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        if self.lines().next().is_none() {
            return Err(FileError::new(&self.path, "the file is empty"));
        }
        parse_ron(&self.text).map_err(|(line, cause)| FileError::on_line(self, line, cause))
    }

    /// Converts a fault to an error that points at its span in the file.
    pub fn blame(&self, fault: Fault) -> FileError {
        self.locate(Node::root(&self.text).as_ref(), fault)
    }

    /// Converts several faults to errors that point at their spans, parsing the file once.
    pub fn blame_all(&self, faults: Vec<Fault>) -> Vec<FileError> {
        let root = (!faults.is_empty()).then(|| Node::root(&self.text)).flatten();
        faults.into_iter().map(|fault| self.locate(root.as_ref(), fault)).collect()
    }

    fn locate(&self, root: Option<&Node>, fault: Fault) -> FileError {
        match root {
            Some(root) => FileError::at_span(self, root.find(&fault.path), fault.cause),
            None => FileError::on_line(self, self.lines().next().map_or(1, |it| it.0), fault.cause),
        }
    }
}

/// Returns the size limit for a file that starts with these bytes. Saves and imported packs are written by
/// the game, and grow far past anything that a person types.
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
    files::write_atomically(path, text.as_bytes())
}
