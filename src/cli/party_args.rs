//! The flags that choose who plays a level, and how hard it is.

use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use crate::content::{Difficulty, HeroFile, Party, SideTactics, Source};
use crate::engine::dungeon::GameSetup;
use crate::lab::Opened;

#[derive(clap::Args)]
pub struct PartyArgs {
    /// A party file, whose heroes take the place of the level's own
    #[arg(long, value_name = "FILE")]
    party: Option<PathBuf>,
    /// A hero file. The heroes of all that are given take the place of the level's own, at its level
    #[arg(long, value_name = "FILE", conflicts_with = "party")]
    hero: Vec<PathBuf>,
    /// The level of the ready-made heroes, in place of the dungeon's own
    #[arg(long, value_name = "N", conflicts_with = "party")]
    party_level: Option<u8>,
    /// How hard the monsters are [default: normal]
    #[arg(long, value_enum, ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// How well the computer plays: plain or sharp, or the party's and then the foes' [default: sharp, with plain foes on easy]
    #[arg(long, value_name = "TACTICS")]
    pub tactics: Option<SideTactics>,
}

impl PartyArgs {
    /// Whether any of the flags is given.
    pub fn is_given(&self) -> bool {
        self.party.is_some()
            || self.party_level.is_some()
            || !self.hero.is_empty()
            || self.difficulty.is_some()
    }

    /// Returns a setup with the chosen party. The builds of its heroes join the adventure's content.
    pub fn setup(&self, opened: &mut Opened) -> Result<GameSetup, Failure> {
        let mut own = match &self.party {
            Some(path) => Party::read(&Source::read(path)?, &opened.content)?.0,
            None => Vec::new(),
        };
        for path in &self.hero {
            let file = Source::read(path)?;
            let build = HeroFile::read(&file, &opened.content)?.build;
            opened.content =
                Arc::clone(&opened.content).with_hero(&build).map_err(|fault| file.blame(fault))?;
            let sheet = opened.content.sheet(&build.id, self.party_level.or(Some(opened.level.party_level)));
            own.push(Arc::unwrap_or_clone(sheet.map_err(|fault| file.blame(fault))?));
        }
        let party = (!own.is_empty()).then(|| own.into_iter().map(Into::into).collect());
        Ok(GameSetup {
            party,
            level: self.party_level,
            difficulty: self.difficulty.unwrap_or_default(),
            tactics: self.tactics,
            ..GameSetup::default()
        })
    }
}
