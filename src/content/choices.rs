//! The choices that a class offers, and the file that a hero is shared as.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Ability, Content, CreatureId, Fault, FileError, HeroDef, ItemId, Pack, PowerId, Prepares, Skill, Source,
    to_ron, write_atomically,
};
use crate::content::Tag;

/// The choices that a class offers its player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// The abilities in order of importance to the class.
    pub abilities: Vec<Ability>,
    /// The number of skills to pick, and the list to pick from.
    pub skills: (u8, Vec<Skill>),
    /// The levels that grant an Ability Score Improvement of two points.
    pub improves: Vec<u8>,
    /// The levels that grant expertise in two skills.
    pub expertise: Vec<u8>,
    /// The class's spell list, the most useful first.
    pub spells: Vec<PowerId>,
    /// The number of spells learnt at 1st level, and at each later level.
    pub learns: (u8, u8),
    /// Where the class's prepared spells come from. By default it knows those that it has learnt.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub prepares: Option<Prepares>,
    /// Whether each level lets the hero give up a spell that it knows for another.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub swaps: bool,
    /// The groups of features in which each level lets the hero give up one for another.
    #[serde(skip_serializing_if = "super::is_usual")]
    pub swaps_features: Vec<Tag>,
    /// The sets of starting gear, each with its name.
    pub kits: Vec<(String, Vec<ItemId>)>,
}

/// The newest version of the format.
const VERSION: u32 = 1;

/// A hero file: a build and its level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Hero", default, deny_unknown_fields)]
pub struct HeroFile {
    version: u32,
    pub level: u8,
    pub build: HeroDef,
}

impl Default for HeroFile {
    fn default() -> HeroFile {
        HeroFile::new(HeroDef::default(), 1)
    }
}

impl HeroFile {
    /// Creates a hero file for a build at a level.
    pub fn new(build: HeroDef, level: u8) -> HeroFile {
        HeroFile { version: VERSION, level, build }
    }

    /// Reads and checks a hero file. A hero with no id gets one made from its name.
    pub fn read(source: &Source, content: &Arc<Content>) -> Result<HeroFile, FileError> {
        let mut file: HeroFile = source.parse()?;
        if file.build.id == CreatureId::default() {
            file.build.id = format!("hero {}", file.build.name).into();
        }
        let check = || {
            Fault::check_version(file.version, VERSION)?;
            content.clone().with_hero(&file.build)?;
            file.build.at_level(file.level, content)
        };
        check().map_err(|fault| source.blame(fault))?;
        Ok(file)
    }

    /// Writes the hero file to `path`.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, to_ron("Hero", self).map_err(|error| FileError::new(path, error))?.as_bytes())
    }
}

impl Content {
    /// Returns this content with one more ready-made hero, who can be played at any level.
    pub fn with_hero(self: Arc<Self>, hero: &HeroDef) -> Result<Arc<Content>, Fault> {
        let hero = hero.filled_to(self.find_class(&hero.class)?.top_level(), &self)?;
        self.with(&Pack { heroes: vec![hero], ..Pack::default() })
    }
}
