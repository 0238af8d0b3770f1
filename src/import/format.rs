//! Tells the format of a text from what it holds, and hands it to that format's reader.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Imported, foundry, monsters, watabou};
use crate::content::{Content, FileError};

/// The biggest file that is read, other than a map with its picture, in bytes. This is room for over ten thousand monsters.
const BIGGEST_LIST: usize = 50 << 20;
const KNOWN: &str = "a Universal VTT map, a One Page Dungeon, a Foundry character, or monsters from 5e-database, Open5e or Tabyltop";

pub fn from_json<'t, T: Deserialize<'t>>(text: &'t str, path: &Path, what: &str) -> Result<T, FileError> {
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

/// Whether a text is a Universal VTT map, or the start of one. Its picture makes it too big to parse twice.
pub fn is_vtt(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && ["\"pixels_per_grid\"", "\"line_of_sight\"", "\"map_size\""].iter().any(|it| text.contains(it))
}

/// Converts any text but a Universal VTT map. `name` is for a dungeon that has none.
pub fn convert(text: &str, name: String, path: &Path, content: &Arc<Content>) -> Result<Imported, FileError> {
    let error = |cause: String| FileError::new(path, cause);
    if text.len() > BIGGEST_LIST {
        return Err(error(format!(
            "a monster list, a character or a dungeon has at most {} MB",
            BIGGEST_LIST >> 20
        )));
    }
    match text.trim_start().chars().next() {
        None => Err(error("the file is empty".into())),
        Some('[') => monsters::from_json(from_json(text, path, "monster list")?, content).map_err(error),
        Some('{') => {
            let keys: BTreeMap<String, IgnoredAny> = from_json(text, path, "JSON file")?;
            let has = |all: &[&str]| all.iter().all(|it| keys.contains_key(*it));
            if has(&["rects", "doors"]) {
                from_json::<watabou::File>(text, path, "One Page Dungeon")?
                    .convert(name, content)
                    .map_err(error)
            } else if has(&["system", "items"]) {
                from_json::<foundry::Actor>(text, path, "Foundry character")?.convert(content).map_err(error)
            } else if monsters::LISTS.iter().chain(&["hit_points", "armor_class"]).any(|it| has(&[it])) {
                monsters::from_json(from_json(text, path, "monster list")?, content).map_err(error)
            } else {
                Err(error(format!("this JSON is none of those that can be imported: {KNOWN}")))
            }
        }
        Some(_) => {
            monsters::from_text(text, content).map_err(|(line, cause)| FileError { line, ..error(cause) })
        }
    }
}
