//! The files that are built into the binary, so that it runs from anywhere.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::{Content, Fault, FileError, Source, Tag};

/// Content, presets, demonstrations and art.
pub static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// In the order in which they build on each other.
const PACKS: [&str; 18] = [
    "conditions",
    "enchantments",
    "house-conditions",
    "monsters/elementals",
    "spells",
    "features",
    "arms",
    "items",
    "pieces",
    "magic-items",
    "injuries",
    "backgrounds",
    "classes",
    "heroes",
    "monsters/folk",
    "monsters/beasts",
    "monsters/undead",
    "monsters/monstrous",
];

const DUNGEONS: [&str; 6] = ["cellars", "mill", "hollow", "barrow", "deepworks", "rimefast"];

fn source(file: &include_dir::File) -> Source {
    Source::new(file.path(), String::from_utf8_lossy(file.contents()))
}

/// A RON file under `assets/`, by its folder and its name without the ending.
pub fn asset(folder: &str, name: &str) -> Option<Source> {
    ASSETS.get_file(format!("{folder}/{name}.ron")).map(source)
}

/// Checks that a folder of `assets/art` has a picture of this name, or numbered variants of one.
pub fn check_picture(folder: &str, what: &str, name: &Tag) -> Result<(), Fault> {
    let files = ASSETS.get_dir(format!("art/{folder}")).into_iter().flat_map(|folder| folder.files());
    let known: Vec<&str> =
        files.filter_map(|file| file.path().file_stem()?.to_str()).map(picture_kind).collect();
    if known.contains(&name.as_ref()) { Ok(()) } else { Err(Fault::unknown(what, name.as_ref(), known)) }
}

/// A picture's name without the number of its variant.
pub fn picture_kind(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '-')
}

/// The game's own content.
pub fn content() -> Result<Arc<Content>, FileError> {
    static CONTENT: LazyLock<Result<Arc<Content>, FileError>> = LazyLock::new(|| {
        let mut packs = PACKS.iter().filter_map(|name| asset("content", name));
        packs.try_fold(Arc::default(), |content: Arc<Content>, file| content.with_source(&file))
    });
    CONTENT.clone()
}

/// The dungeons that come with the game, the first to play first.
pub fn levels() -> Vec<Source> {
    DUNGEONS.iter().filter_map(|name| LEVELS.get_file(format!("{name}.ron"))).map(source).collect()
}

/// The campaigns that come with the game.
pub fn campaigns() -> Vec<Source> {
    ASSETS.get_dir("campaigns").into_iter().flat_map(|folder| folder.files()).map(source).collect()
}

/// The file at `path`, or else the dungeon or the campaign of that name that comes with the game.
pub fn adventure_or_file(path: &Path) -> Result<Source, FileError> {
    file_or_one_of(path, levels().into_iter().chain(campaigns()).collect())
}

/// The names of the fights that come with the Lab, the first to try first.
pub const FIGHTS: [&str; 3] = ["ogres-at-the-chasm", "crypt-ambush", "guards-and-goblins"];

/// Those fights.
pub fn fights() -> Vec<Source> {
    FIGHTS.iter().filter_map(|name| asset("fights", name)).collect()
}

/// The file at `path`, or else the dungeon or the fight of that name that comes with the game.
pub fn subject_or_file(path: &Path) -> Result<Source, FileError> {
    file_or_one_of(path, levels().into_iter().chain(fights()).chain(campaigns()).collect())
}

/// The file at `path`, or else the dungeon of that name that comes with the game.
pub fn level_or_file(path: &Path) -> Result<Source, FileError> {
    file_or_one_of(path, levels())
}

/// Only a bare name stands for something built in. With an ending or a folder it means a file, and to play
/// another in place of a missing one would hide the slip.
fn file_or_one_of(path: &Path, own: Vec<Source>) -> Result<Source, FileError> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_name = path.file_stem() == Some(path.as_os_str()) && !path.is_file();
    if let Some(found) = own.iter().find(|level| is_name && stem(&level.path) == stem(path)) {
        return Ok(found.clone());
    }
    Source::read(path).map_err(|mut error| {
        if !path.exists() {
            error.cause += &super::suggest(&stem(path), own.iter().map(|level| stem(&level.path)));
        }
        error
    })
}
