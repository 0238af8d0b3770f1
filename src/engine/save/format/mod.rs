//! The newest version of the save format: every name that is written in a file is in this folder.
//!
//! To change what a save holds, change it here, raise [`VERSION`], and add a step to `migration`.

mod commands;
mod creatures;
mod dm;
mod journal;
mod saved;
pub mod state;
mod world;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use commands::WaitingCommand;
pub use saved::Saved;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::language::RuleFile;
use crate::content::picture_copy::PictureCopy;
use crate::content::{Content, Level, Region, RuleId};

/// The version of the format that new saves use.
pub const VERSION: u32 = 7;

/// The version number of a save, which is the one field that every version has.
#[derive(Deserialize)]
pub struct Header {
    pub rushlight_save: u32,
}

/// A whole save.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveFile {
    pub rushlight_save: u32,
    /// Each rule in force, with its settings in full, so that a changed default does not affect the save.
    pub rules: BTreeMap<RuleId, String>,
    /// The rules in force that are not built in.
    pub rule_files: Vec<RuleFile>,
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
    /// Each level's picture, keyed by the path where it was found.
    pub pictures: BTreeMap<PathBuf, Arc<PictureCopy>>,
    /// The extra field that makes a save a crash report. `lab::Incident` reads it.
    #[serde(default, skip_serializing, rename = "incident")]
    pub _incident: serde::de::IgnoredAny,
}
