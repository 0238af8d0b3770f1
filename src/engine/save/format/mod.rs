//! The newest version of the save format: every name that is written in a file is in this folder.
//!
//! To change what a save holds, change it here, raise [`VERSION`], and add a step to `migration`.

mod commands;
mod creatures;
mod journal;
mod saved;
pub mod state;
mod world;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use commands::WaitingCommand;
pub use saved::Saved;

use crate::content::picture_copy::PictureCopy;
use crate::content::{Content, Level, Region, RuleId};

/// The version that is written.
pub const VERSION: u32 = 3;

/// The one field that every version has.
#[derive(Deserialize)]
pub struct Header {
    pub rushlight_save: u32,
}

/// A whole save.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveFile {
    pub rushlight_save: u32,
    /// Each rule in force, with its settings in full, so that a later default changes nothing.
    pub rules: BTreeMap<RuleId, String>,
    pub level: Arc<Level>,
    pub content: Arc<Content>,
    #[serde(deserialize_with = "Deserialize::deserialize")]
    pub region: Option<Arc<Region>>,
    /// How many ids have been given out.
    pub things: usize,
    /// The game's state, under the keys that [`state`] lists.
    pub state: BTreeMap<String, Value>,
    pub journal: Vec<journal::SavedJournalEntry>,
    #[serde(deserialize_with = "Deserialize::deserialize")]
    pub waiting: Option<commands::SavedWaitingCommand>,
    /// The picture of each level that has one, by the path that it was found at.
    pub pictures: BTreeMap<PathBuf, Arc<PictureCopy>>,
    /// A crash report is a save with this one more field, which `lab::Incident` reads.
    #[serde(default, skip_serializing, rename = "incident")]
    pub _incident: serde::de::IgnoredAny,
}
