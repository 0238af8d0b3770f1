//! Imports files from other programs: maps, dungeons, monsters and characters.

mod crossings;
mod enclosures;
mod format;
mod foundry;
mod monsters;
mod numbers;
pub mod picture_map;
pub mod rooms;
mod vtt;
mod watabou;

use std::path::Path;
use std::sync::Arc;

use crate::content::{Content, FileError, HeroFile, Level, Pack, picture, to_ron, write_source};
use crate::generate::Recipe;

/// The file extensions that can be imported.
pub const ENDINGS: [&str; 10] =
    ["dd2vtt", "uvtt", "df2vtt", "json", "md", "txt", "png", "jpg", "jpeg", "webp"];
/// The biggest file that is read, in bytes.
pub const BIGGEST: u64 = 400 << 20;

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

/// The level, content pack or hero that a file has been converted to.
pub enum Made {
    Level(Box<Level>, Option<Drawing>),
    Pack(Box<Pack>),
    Hero(Box<HeroFile>),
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
    ends_in(path, &ENDINGS) && !ends_in(path, &["json", "md", "txt"])
}

/// Whether a text is another program's: JSON that is no save, or a stat block.
pub fn is_foreign(text: &str) -> bool {
    match text.trim_start().chars().next() {
        Some('[') => true,
        Some('{') => text.trim_end().ends_with('}') && !text.contains("\"rushlight_"),
        _ => monsters::has_a_stat_block(text),
    }
}

/// Converts a text that has been pasted. Nothing is written.
pub fn read_pasted(text: &str, content: &Arc<Content>) -> Result<Imported, FileError> {
    format::convert(text, "A pasted dungeon".into(), Path::new("the pasted text"), content)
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
    if !(format::is_vtt(&text) || is_a_map(path) && text.trim_start().starts_with('{')) {
        return format::convert(&text, name, path, content);
    }
    let (survey, encoded) =
        format::from_json::<vtt::File>(&text, path, "Universal VTT map")?.open().map_err(error)?;
    // The text takes most of the memory, so it is freed before the picture is decoded.
    drop(text);
    drop(bytes);
    let drawing = encoded
        .map(Drawing::new)
        .transpose()
        .map_err(|cause| error(format!("its picture is no good: {cause}")))?;
    survey.convert(name, drawing, content).map_err(error)
}

impl Imported {
    /// Adds monsters, treasure and events to an imported map.
    pub fn stock(&mut self, recipe: &Recipe, content: &Content) -> Result<(), String> {
        let Made::Level(level, _) = &mut self.made else {
            return Err("only a map or a dungeon can be stocked".into());
        };
        recipe.stock(level, content).map_err(|it| it.cause)?;
        self.report.insert(
            0,
            format!(
                "Stocked for level {}; monsters: {}, chests: {}",
                level.party_level,
                level.monsters.len(),
                level.chests.len()
            ),
        );
        Ok(())
    }

    /// Writes the level, pack or hero to `path`, and a level's picture beside it. No other file is overwritten.
    pub fn write(&mut self, path: &Path) -> Result<(), FileError> {
        match &mut self.made {
            Made::Pack(pack) => {
                write_source(path, &to_ron("Pack", pack).map_err(|it| FileError::new(path, it))?)
            }
            Made::Hero(hero) => hero.save(path),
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
