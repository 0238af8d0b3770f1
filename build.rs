//! Indexes the built-in content, so that the game can parse each definition alone, when it is first needed.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use ron::value::RawValue;
use serde::Deserialize;

type Definitions = Vec<Box<RawValue>>;

/// The lists that a built-in pack can have.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Pack {
    ancestries: Definitions,
    backgrounds: Definitions,
    classes: Definitions,
    conditions: Definitions,
    counters: Definitions,
    creatures: Definitions,
    definitions: Definitions,
    features: Definitions,
    heroes: Definitions,
    items: Definitions,
    powers: Definitions,
}

/// Returns the paths of the files in a folder and the folders inside it.
fn files(folder: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        found.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    Ok(found)
}

/// Returns the quoted text that follows each `prefix`.
fn quoted_after<'t>(text: &'t str, prefix: &'t str) -> impl Iterator<Item = &'t str> {
    text.split(prefix).skip(1).filter_map(|it| it.split('"').next())
}

/// Returns the id of a definition, which starts with its `id` or else with the `name` that gives it one.
fn id_of(text: &str) -> Option<String> {
    let start = text.get(text.find('(')? + 1..)?.trim_start();
    let quoted = start.strip_prefix("id: \"").or(start.strip_prefix("name: \""))?;
    Some(quoted.split('"').next()?.to_lowercase().replace(' ', "-"))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    let (mut index, mut tags) = (BTreeMap::new(), BTreeSet::new());
    for path in files(Path::new("assets/content"))? {
        let text = fs::read_to_string(&path)?;
        let pack: Pack = ron::from_str(&text).map_err(|error| format!("{}:{error}", path.display()))?;
        tags.extend(quoted_after(&text, "Tagged(\"").map(String::from));
        let lists = [
            ("ancestries", pack.ancestries),
            ("backgrounds", pack.backgrounds),
            ("classes", pack.classes),
            ("conditions", pack.conditions),
            ("counters", pack.counters),
            ("creatures", pack.creatures),
            ("definitions", pack.definitions),
            ("features", pack.features),
            ("heroes", pack.heroes),
            ("items", pack.items),
            ("powers", pack.powers),
        ];
        for (list, def) in
            lists.iter().flat_map(|(list, all)| all.iter().map(move |def| (*list, def.trim().get_ron())))
        {
            let id = id_of(def).ok_or_else(|| {
                format!("{}: a definition does not start with its id: {def:.60}", path.display())
            })?;
            if index.insert((list, id.clone()), def.to_string()).is_some() {
                return Err(
                    format!("{}: \"{id}\" is among the {list} of another file too", path.display()).into()
                );
            }
        }
    }
    let entries: Vec<_> = index.iter().map(|((list, id), text)| (list, id, text)).collect();
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    fs::write(out.join("definitions.rs"), format!("&{entries:?}"))?;
    fs::write(out.join("tags.rs"), format!("&{:?}", Vec::from_iter(tags)))?;
    Ok(())
}
