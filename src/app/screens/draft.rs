//! The choices for a new game, while they are being made.

use std::sync::Arc;

use bevy::prelude::{Res, ResMut, Resource};

use crate::app::Launch;
use crate::app::files::{self, Trouble};
use crate::content::{CreatureDef, FileError, Level, Party, Source, embedded};
use crate::engine::Seat;
use crate::engine::{Game, Ruleset, Start};
use crate::lab;

/// A level that has been read and checked.
pub struct Dungeon {
    source: Source,
    pub level: Arc<Level>,
    /// The rules that it starts with.
    rules: Ruleset,
    pub heroes: Vec<Arc<CreatureDef>>,
}

#[derive(Resource, Default)]
pub struct Draft {
    pub dungeons: Vec<Dungeon>,
    pub chosen: usize,
    pub start: Start,
    /// The seed, as it is being typed.
    pub seed: String,
    /// The players' table opens with the game.
    pub table: bool,
}

impl Draft {
    /// Adds a level to the list, in place of an earlier reading of its file, and chooses it.
    pub fn offer(&mut self, source: Source, rules: Option<&Ruleset>) -> Result<(), FileError> {
        let (level, own) = lab::read_level(&source)?;
        let content = embedded::content()?.with(&level.content).map_err(|fault| source.blame(fault))?;
        let heroes = level.party.iter().filter_map(|id| content.creatures.get(id).cloned()).collect();
        self.dungeons.retain(|old| old.source.path != source.path);
        self.dungeons.push(Dungeon { source, level, rules: rules.cloned().unwrap_or(own), heroes });
        self.choose(self.dungeons.len() - 1);
        Ok(())
    }

    /// Chooses a dungeon. The rules and the party go back to its own, unless the last one had the same.
    pub fn choose(&mut self, index: usize) {
        let Some(new) = self.dungeons.get(index) else { return };
        let old = self.dungeons.get(self.chosen).filter(|_| self.chosen != index).map(|old| &old.level);
        if old.is_none_or(|old| old.rules != new.level.rules) {
            self.start.rules = new.rules.clone();
        }
        if self.start.party.is_none() && old.is_none_or(|old| old.party != new.level.party) {
            self.start.marching = (0..new.heroes.len()).map(|hero| (hero, Seat::Person)).collect();
        }
        self.chosen = index;
    }

    /// The heroes who are to go in.
    pub fn heroes(&self) -> &[Arc<CreatureDef>] {
        self.start
            .party
            .as_ref()
            .or(self.dungeons.get(self.chosen).map(|it| &it.heroes))
            .map_or(&[], Vec::as_slice)
    }

    /// Takes a party in place of the dungeon's own, or goes back to that.
    pub fn bring(&mut self, party: Option<Party>) {
        self.start.party = party.map(|party| party.0.into_iter().map(Arc::new).collect());
        self.start.marching = (0..self.heroes().len()).map(|hero| (hero, Seat::Person)).collect();
    }

    /// The seed, if what has been typed is one.
    pub fn seed(&self) -> Option<u64> {
        self.seed.trim().parse().ok()
    }

    /// The game that these choices make.
    pub fn game(&self) -> Option<Result<Game, FileError>> {
        let (dungeon, seed) = (self.dungeons.get(self.chosen)?, self.seed()?);
        Some(lab::open_level(&dungeon.source, dungeon.level.clone(), Start { seed, ..self.start.clone() }))
    }
}

/// Draws a new seed and lists the dungeons: ours, the player's own folder, and any that were opened.
pub fn refresh(mut draft: ResMut<Draft>, launch: Res<Launch>, mut trouble: ResMut<Trouble>) {
    draft.seed = lab::fresh_seed().to_string();
    let before = (draft.dungeons.get(draft.chosen).map(|it| it.source.path.clone()), draft.start.clone());
    let own = files::listed("levels", "ron").into_iter().map(|path| Source::read(&path));
    let mut opened = std::mem::take(&mut draft.dungeons);
    for source in embedded::levels().into_iter().map(Ok).chain(own) {
        trouble.unless(source.and_then(|source| draft.offer(source, launch.rules.as_ref())));
    }
    opened.retain(|old| draft.dungeons.iter().all(|new| new.source.path != old.source.path));
    draft.dungeons.extend(opened);
    match draft.dungeons.iter().position(|it| Some(&it.source.path) == before.0.as_ref()) {
        Some(index)
            if before.1.party.is_some() || draft.dungeons[index].heroes.len() == before.1.marching.len() =>
        {
            (draft.chosen, draft.start) = (index, before.1)
        }
        index => {
            draft.chosen = index.unwrap_or(0);
            draft.choose(index.unwrap_or(0));
        }
    }
}
