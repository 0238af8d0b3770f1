//! Imports files from other programs: Universal VTT maps, plain battle maps and monster lists.

mod crossings;
mod enclosures;
mod monsters;
pub mod picture_map;
pub mod rooms;
mod vtt;

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use crate::content::{Content, FileError, Level, Pack, picture, to_ron, write_source};

/// The file extensions that can be imported.
pub const ENDINGS: [&str; 8] = ["dd2vtt", "uvtt", "df2vtt", "json", "png", "jpg", "jpeg", "webp"];
/// The biggest file that is read, in bytes.
pub const BIGGEST: u64 = 400 << 20;
/// The biggest monster list that is read, in bytes. This is room for over ten thousand monsters.
const BIGGEST_LIST: usize = 50 << 20;

/// The bytes of a picture file that is known to decode.
pub struct Drawing {
    bytes: Vec<u8>,
    ending: &'static str,
    size: (u32, u32),
}

impl Drawing {
    fn new(bytes: Vec<u8>) -> Result<Drawing, String> {
        let (whole, format) = picture::decode(&bytes)?;
        let ending = format.and_then(|it| it.extensions_str().first()).unwrap_or(&"png");
        Ok(Drawing { size: (whole.width(), whole.height()), ending, bytes })
    }
}

/// The level or content pack that a file has been converted to.
pub enum Made {
    Level(Box<Level>, Option<Drawing>),
    Pack(Box<Pack>),
}

/// A file that has been converted, and not yet written.
pub struct Imported {
    pub made: Made,
    /// A few words on what the file holds.
    pub summary: String,
    /// Notes on what could not be converted or needs checking.
    pub report: Vec<String>,
}

/// Whether a path has one of these extensions, ignoring case.
pub fn ends_in(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)))
}

/// Whether a file's extension marks it as a map. `.json` does not, since it may be a save.
pub fn is_a_map(path: &Path) -> bool {
    ends_in(path, &ENDINGS) && !ends_in(path, &["json"])
}

fn from_json<'t, T: Deserialize<'t>>(text: &'t str, path: &Path, what: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| FileError {
        line: Some(error.line().max(1)),
        ..FileError::new(
            path,
            format!(
                "this is not a whole {what}: {}",
                error.to_string().chars().take(200).collect::<String>()
            ),
        )
    })
}

/// Converts a file. Nothing is written.
pub fn read(path: &Path, content: &Arc<Content>) -> Result<Imported, FileError> {
    let error = |cause: String| FileError::new(path, cause);
    let bytes = crate::content::read_up_to(path, BIGGEST)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
    let name = crate::content::words::capitalised(name.trim());
    if ends_in(path, &picture::ENDINGS) {
        return picture_map::convert(name, Drawing::new(bytes).map_err(error)?).map_err(error);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    match text.trim_start().chars().next() {
        Some('[') if text.len() > BIGGEST_LIST => Err(error(format!("a monster list has at most {} MB", BIGGEST_LIST >> 20))),
        Some('[') => monsters::convert(from_json(&text, path, "monster list")?, content).map_err(error),
        Some('{') => {
            let (survey, encoded) = from_json::<vtt::File>(&text, path, "Universal VTT map")?.open().map_err(error)?;
            // The text takes most of the memory, so it is freed before the picture is decoded.
            drop(text);
            drop(bytes);
            let drawing = encoded.map(Drawing::new).transpose().map_err(|cause| error(format!("its picture is no good: {cause}")))?;
            survey.convert(name, drawing, content).map_err(error)
        }
        None => Err(error("the file is empty".into())),
        _ => Err(error("this is neither a Universal VTT map nor a monster list, which are JSON, nor a .png, .jpg or .webp picture".into())),
    }
}

impl Imported {
    /// Writes the level or pack to `path`, and a level's picture beside it. No other file is overwritten.
    pub fn write(&mut self, path: &Path) -> Result<(), FileError> {
        match &mut self.made {
            Made::Pack(pack) => {
                write_source(path, &to_ron("Pack", pack).map_err(|it| FileError::new(path, it))?)
            }
            Made::Level(level, None) => level.write(path),
            Made::Level(level, Some(drawing)) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace([':', '\\'], "-");
                let (file, is_new) = crate::content::write_beside(
                    path,
                    &format!("{stem}.{}", drawing.ending),
                    &drawing.bytes,
                )?;
                level.picture.iter_mut().for_each(|it| it.file = file.clone());
                level
                    .write(path)
                    .inspect_err(|_| _ = is_new.then(|| std::fs::remove_file(path.with_file_name(&file))))
            }
        }
    }
}
