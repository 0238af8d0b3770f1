//! From version 1 to 2: the definitions that were built in are dropped.
//!
//! A save holds every definition that it was played with. Version 1's built-in definitions have errors, so
//! the game's own replace them. A definition that is edited or from a pack is kept.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// The [`fingerprint`] of each definition that version 1 had built in, in hexadecimal.
const BUILT_IN: &str = include_str!("version-1-definitions.txt");

type Definitions<'t> = BTreeMap<String, &'t RawValue>;

#[derive(Deserialize)]
struct Written<'t> {
    #[serde(borrow)]
    content: BTreeMap<String, Definitions<'t>>,
}

/// Returns the FNV-1a hash of a definition as a save writes it, ignoring whitespace.
fn fingerprint(json: &str) -> String {
    let bytes = json.bytes().filter(|it| !it.is_ascii_whitespace());
    format!(
        "{:016x}",
        bytes
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, it| (hash ^ u64::from(it)).wrapping_mul(0x100_0000_01b3))
    )
}

/// Removes version 1's built-in definitions from a save's content. `text` is the save as written, for the
/// fingerprints.
pub fn migrate(text: &str, save: &mut Value) -> serde_json::Result<()> {
    let (written, built_in): (Written, BTreeSet<&str>) =
        (serde_json::from_str(text)?, BUILT_IN.split_whitespace().collect());
    for kind in ["conditions", "powers", "items", "creatures", "classes", "ancestries", "heroes"] {
        let is_own = |id: &String| {
            let definition = written.content.get(kind).and_then(|all| all.get(id));
            definition.is_none_or(|it| !built_in.contains(fingerprint(it.get()).as_str()))
        };
        if let Some(Value::Object(definitions)) = save.pointer_mut(&format!("/content/{kind}")) {
            definitions.retain(|id, _| is_own(id));
        }
    }
    Ok(())
}
