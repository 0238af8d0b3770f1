//! The files that are built into the binary, so that it runs from anywhere.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::catalog::{BuiltIn, Catalog};
use super::language::RuleFile;
use super::{
    AncestryId, BackgroundId, ClassId, ConditionId, Content, CounterId, CreatureId, Fault, FileError, ItemId,
    PowerId, Source, Tag, parse_ron,
};

/// The built-in content, presets, demonstrations and art.
pub static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// Each definition in `assets/content`, as `build.rs` has indexed it: the list that it is in, its id and its text.
static DEFINITIONS: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/definitions.rs"));

const DUNGEONS: [&str; 10] = [
    "cellars",
    "mill",
    "hollow",
    "barrow",
    "deepworks",
    "rimefast",
    "chainfoot",
    "eyrie",
    "underfire",
    "stormcrown",
];

const CAMPAIGNS: [&str; 3] = ["long-winter", "sundered-sky", "descent"];

fn source(file: &include_dir::File) -> Source {
    Source::new(file.path(), String::from_utf8_lossy(file.contents()))
}

/// Returns a RON file under `assets/`, by its folder and its name without the extension.
pub fn asset(folder: &str, name: &str) -> Option<Source> {
    ASSETS.get_file(format!("{folder}/{name}.ron")).map(source)
}

/// The names of the pictures in each folder of `assets/art`, by their kind: `stone` holds `stone-0`, `stone-1` and so on.
static PICTURES: LazyLock<BTreeMap<&str, BTreeMap<&str, Vec<&str>>>> = LazyLock::new(|| {
    let kinds = |folder: &'static Dir| {
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        let names = folder.files().filter_map(|it| it.path().file_stem()?.to_str());
        names.for_each(|it| kinds.entry(picture_kind(it)).or_default().push(it));
        Some((folder.path().file_name()?.to_str()?, kinds))
    };
    ASSETS.get_dir("art").into_iter().flat_map(Dir::dirs).filter_map(kinds).collect()
});

/// Returns the names of a picture's variants in a folder of `assets/art`.
pub fn pictures(folder: &str, kind: &str) -> &'static [&'static str] {
    PICTURES.get(folder).and_then(|it| it.get(kind)).map_or(&[], Vec::as_slice)
}

/// Checks that a folder of `assets/art` has a picture of this name, or numbered variants of one.
pub fn check_picture(folder: &str, what: &str, name: &Tag) -> Result<(), Fault> {
    let known = PICTURES.get(folder).into_iter().flat_map(|it| it.keys().copied());
    if pictures(folder, name.as_ref()).is_empty() {
        Err(Fault::unknown(what, name.as_ref(), known))
    } else {
        Ok(())
    }
}

/// Returns a picture's name without its variant number.
fn picture_kind(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '-')
}

fn listed<K, V>(
    list: &str,
    id: fn(&'static str) -> K,
    read: fn(&K, &str) -> Option<V>,
) -> Vec<BuiltIn<K, V>> {
    DEFINITIONS.iter().filter(|it| it.0 == list).map(|it| BuiltIn::new(id(it.1), it.2, read)).collect()
}

fn catalog<K: Ord + Clone + AsRef<str>, V: DeserializeOwned>(
    list: &str,
    id: fn(&'static str) -> K,
) -> Catalog<K, V> {
    Catalog::of(listed(list, id, |_, text| parse_ron(text).ok()))
}

/// The built-in content. A test checks every file of it.
static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let heroes =
        listed("heroes", CreatureId::of, |id, _| CONTENT.heroes.get(id)?.at_usual_level(&CONTENT).ok());
    let creatures = listed("creatures", CreatureId::of, |_, text| parse_ron(text).ok());
    Arc::new(Content {
        conditions: catalog("conditions", ConditionId::of),
        powers: catalog("powers", PowerId::of),
        items: catalog("items", ItemId::of),
        creatures: Catalog::of(creatures.into_iter().chain(heroes).collect()),
        classes: catalog("classes", ClassId::of),
        ancestries: catalog("ancestries", AncestryId::of),
        heroes: catalog("heroes", CreatureId::of),
        backgrounds: catalog("backgrounds", BackgroundId::of),
        sources: Default::default(),
        features: catalog("features", Tag::of),
        definitions: catalog("definitions", Tag::of),
        counters: catalog("counters", CounterId::of),
    })
});

/// Returns the built-in content.
pub fn content() -> Arc<Content> {
    CONTENT.clone()
}

/// Returns the tags that the built-in content looks for.
pub fn tags_sought() -> Vec<String> {
    let tags: &[&str] = include!(concat!(env!("OUT_DIR"), "/tags.rs"));
    tags.iter().map(ToString::to_string).collect()
}

/// Returns the built-in house rules that are written in the rule language. A test checks each file.
pub fn rule_files() -> &'static [RuleFile] {
    static FILES: LazyLock<Vec<RuleFile>> = LazyLock::new(|| {
        let files = ASSETS.get_dir("rules").into_iter().flat_map(|folder| folder.files());
        files.filter_map(|file| source(file).parse().ok()).collect()
    });
    &FILES
}

/// Returns the built-in dungeons in order of play.
pub fn levels() -> Vec<Source> {
    DUNGEONS.iter().filter_map(|name| LEVELS.get_file(format!("{name}.ron"))).map(source).collect()
}

/// Returns the built-in campaigns.
pub fn campaigns() -> Vec<Source> {
    CAMPAIGNS.iter().filter_map(|name| asset("campaigns", name)).collect()
}

/// Reads the file at `path`, or else the built-in dungeon or campaign of that name.
pub fn adventure_or_file(path: &Path) -> Result<Source, FileError> {
    file_or_one_of(path, levels().into_iter().chain(campaigns()).collect())
}

/// The names of the Lab's built-in fights, in the order to try them.
pub const FIGHTS: [&str; 3] = ["ogres-at-the-chasm", "crypt-ambush", "guards-and-goblins"];

/// Returns the Lab's built-in fights.
pub fn fights() -> Vec<Source> {
    FIGHTS.iter().filter_map(|name| asset("fights", name)).collect()
}

/// Reads the file at `path`, or else the built-in dungeon, fight or campaign of that name.
pub fn subject_or_file(path: &Path) -> Result<Source, FileError> {
    file_or_one_of(path, levels().into_iter().chain(fights()).chain(campaigns()).collect())
}

/// Reads the file at `path`, or else the built-in dungeon of that name.
pub fn level_or_file(path: &Path) -> Result<Source, FileError> {
    file_or_one_of(path, levels())
}

/// Reads the file at `path`, or else the source in `own` of that name.
///
/// Only a bare name stands for something built in. A path with an extension or a folder means a file, and
/// playing another in place of a missing one would hide the mistake.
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
