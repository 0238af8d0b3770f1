//! Brings a save of version 1 up to date.
//!
//! A save holds every definition that it was played with. Those that version 1 had built in have since been
//! corrected, so they give way to the game's own. A pack's, or an edited one, is kept as it is.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::content::Content;

/// The [`fingerprint`] of each definition that version 1 had built in, in hexadecimal.
const BUILT_IN: &str = include_str!("migration-v1.txt");

type Definitions<'t> = BTreeMap<String, &'t RawValue>;

#[derive(Deserialize)]
struct Written<'t> {
    #[serde(borrow)]
    content: BTreeMap<String, Definitions<'t>>,
}

/// The FNV-1a hash of a definition as a save writes it, spacing aside.
fn fingerprint(json: &str) -> String {
    let bytes = json.bytes().filter(|it| !it.is_ascii_whitespace());
    format!(
        "{:016x}",
        bytes
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, it| (hash ^ u64::from(it)).wrapping_mul(0x100_0000_01b3))
    )
}

/// Takes out of a save's content whatever its `text` shows to be version 1's own.
pub(super) fn drop_built_in_definitions(text: &str, content: &mut Content) -> serde_json::Result<()> {
    let (written, built_in): (Written, BTreeSet<&str>) =
        (serde_json::from_str(text)?, BUILT_IN.split_whitespace().collect());
    let is_own = |kind: &str, id: &dyn AsRef<str>| {
        let definition = written.content.get(kind).and_then(|all| all.get(id.as_ref()));
        definition.is_none_or(|it| !built_in.contains(fingerprint(it.get()).as_str()))
    };
    content.conditions.retain(|id, _| is_own("conditions", id));
    content.powers.retain(|id, _| is_own("powers", id));
    content.items.retain(|id, _| is_own("items", id));
    content.creatures.retain(|id, _| is_own("creatures", id));
    content.classes.retain(|id, _| is_own("classes", id));
    content.ancestries.retain(|id, _| is_own("ancestries", id));
    content.heroes.retain(|id, _| is_own("heroes", id));
    Ok(())
}
