//! The choices for a new game, while they are being made.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::{Res, ResMut, Resource};

use super::file_errors::FileErrors;
use super::files;
use super::files::content;
use super::launch::Launch;
use crate::client::GameSetup;
use crate::content::{Content, CreatureDef, CreatureId, FileError, Level, Look, Party, Source, embedded};
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Dm, Seat};
use crate::generate::Recipe;
use crate::lab::{self, Opened};

/// The file name that stands for the random dungeon.
const RANDOM: &str = "Random dungeon";

/// The most ready-made heroes that the new-game screen seats.
pub const MOST_HEROES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdventureKind {
    Dungeon,
    Campaign,
    Endless,
}

impl AdventureKind {
    pub fn of(opened: &Opened) -> AdventureKind {
        match &opened.region {
            None => AdventureKind::Dungeon,
            Some(it) if it.campaign.endless => AdventureKind::Endless,
            Some(_) => AdventureKind::Campaign,
        }
    }
}

/// The choices on the new-game screen.
#[derive(Resource, Default)]
pub struct NewGameDraft {
    pub dungeons: Vec<Opened>,
    pub chosen: usize,
    pub start: GameSetup,
    /// The ready-made heroes in the party, used unless the player has brought a party.
    lineup: Vec<CreatureId>,
    /// The level of the ready-made heroes.
    pub level: u8,
    /// The levels of the heroes that were opened from files, which they keep until the party's level is changed.
    pub own_levels: std::collections::BTreeMap<CreatureId, u8>,
    /// The seed, as it is being typed.
    pub seed: String,
    /// Whether the players' table opens with the game.
    pub table: bool,
    /// A hero who has just been made or opened, and is to take a place in the party.
    pub recruit: Option<CreatureId>,
    /// What the new-game screen should open with, if not what was chosen last.
    pub wanted: Option<AdventureKind>,
    /// Whether the seed stays as it is when the screen next opens, since a hero or a party is being made for this game.
    pub keeps_seed: bool,
    /// Whether the house rules' switches are showing.
    pub shows_rules: bool,
    /// The recipe that generated the listed random dungeon.
    pub recipe: Recipe,
    /// The errors of the levels in the player's folder that cannot be played yet.
    pub unfinished: Vec<FileError>,
}

fn read(source: &Source, content: &Arc<Content>, rules: Option<&Ruleset>) -> Result<Opened, FileError> {
    lab::read_adventure(source, content).map(|it| Opened { rules: rules.cloned().unwrap_or(it.rules), ..it })
}

impl NewGameDraft {
    /// Adds a level to the list, replacing any earlier copy from the same file, and chooses it.
    pub fn offer(&mut self, source: &Source, launch: &Launch) -> Result<(), FileError> {
        let opened = read(source, &content(launch)?, launch.rules.as_ref())?;
        self.dungeons.retain(|old| old.source.path != source.path);
        self.dungeons.push(opened);
        self.chosen = self.dungeons.len() - 1;
        self.choose(self.chosen);
        Ok(())
    }

    /// Chooses a dungeon. The rules and the party reset to its defaults, unless the previous dungeon had the
    /// same defaults. A party with a hero of the player's own stays.
    pub fn choose(&mut self, index: usize) {
        let Some(new) = self.dungeons.get(index) else { return };
        let old = self.dungeons.get(self.chosen).filter(|_| self.chosen != index).map(|old| &old.level);
        if old.is_none_or(|old| old.rules != new.level.rules) {
            self.start.rules = new.rules.clone();
        }
        if AdventureKind::of(new) == AdventureKind::Endless {
            (self.level, self.start.dm, self.start.monsters) =
                (new.level.party_level, Dm::Absent, Seat::Computer);
        }
        if old.is_none_or(|old| old.party_level != new.level.party_level) {
            self.level = new.level.party_level;
        }
        let is_stale = self.lineup.iter().any(|id| !new.content.creatures.contains_key(id));
        let heroes = &new.content.heroes;
        let is_players_own =
            |id| heroes.contains_key(id) && !heroes.is_built_in(id) && !new.level.party.contains(id);
        if is_stale
            || (!self.lineup.iter().any(is_players_own) && old.is_none_or(|old| old.party != new.level.party))
        {
            self.lineup = new.level.party.clone();
            if self.start.party.is_none() {
                self.start.marching = (0..self.lineup.len()).map(|hero| (hero, Seat::Person)).collect();
            }
        }
        self.chosen = index;
    }

    /// Whether an endless campaign is chosen, which is played for a score.
    pub fn is_endless(&self) -> bool {
        self.dungeons.get(self.chosen).map(AdventureKind::of) == Some(AdventureKind::Endless)
    }

    /// Returns the index of the random dungeon in the list.
    pub fn random(&self) -> Option<usize> {
        self.dungeons.iter().position(|it| it.source.path == Path::new(RANDOM))
    }

    /// Returns `shape` with the current seed, party level and party size.
    pub fn fitted(&self, shape: &Recipe) -> Recipe {
        let heroes = self.heroes();
        let levels: usize = heroes.iter().map(|it| usize::from(it.level)).sum();
        let (seed, party_level) = (self.seed().unwrap_or(shape.seed), (levels / heroes.len().max(1)) as u8);
        Recipe { seed, party_level, heroes: heroes.len() as u8, ..shape.clone() }
    }

    /// Generates the random dungeon and chooses it. The party and the rules stay as they are.
    pub fn roll(&mut self, recipe: Recipe, launch: &Launch) -> Result<(), FileError> {
        self.recipe = recipe;
        let (content, name) = (content(launch)?, Path::new(RANDOM));
        let level = self.recipe.dungeon(&content).map_err(|fault| FileError::new(name, fault))?;
        let text = level.to_text().map_err(|error| FileError::new(name, error))?;
        let opened = read(&Source::new(name, text), &content, launch.rules.as_ref())?;
        self.dungeons.retain(|it| it.source.path != name);
        self.chosen = self.dungeons.len();
        self.dungeons.push(opened);
        Ok(())
    }

    fn content(&self) -> Option<&Content> {
        self.dungeons.get(self.chosen).map(|it| &*it.content)
    }

    /// Returns the highest level that every ready-made hero in the party can reach, or `None` if the party
    /// has none.
    pub fn top_level(&self) -> Option<u8> {
        let content = self.content().filter(|_| self.start.party.is_none())?;
        let heroes = self.lineup.iter().filter_map(|id| content.heroes.get(id));
        heroes.filter_map(|hero| content.classes.get(&hero.class)).map(|class| class.top_level()).min()
    }

    /// Returns the heroes who will start the game.
    pub fn heroes(&self) -> Vec<Arc<CreatureDef>> {
        let level = self.top_level().map(|top| top.min(self.level));
        let ready_made = || {
            self.lineup
                .iter()
                .filter_map(|id| self.content()?.sheet(id, self.own_levels.get(id).copied().or(level)).ok())
                .collect()
        };
        self.start.party.clone().unwrap_or_else(ready_made)
    }

    /// Returns the ready-made heroes who are not in the party, each with its name and what it is.
    pub fn stand_ins(&self) -> Vec<(CreatureId, String)> {
        let heroes = self
            .content()
            .into_iter()
            .flat_map(|it| it.heroes.values())
            .filter(|it| !self.lineup.contains(&it.id));
        heroes.map(|it| (it.id.clone(), format!("{}, {}", it.name, it.class))).collect()
    }

    /// Replaces the hero at `place` with another ready-made one.
    pub fn swap(&mut self, place: usize, id: CreatureId) {
        self.lineup.get_mut(place).into_iter().for_each(|it| *it = id.clone());
    }

    /// Whether the party is of ready-made heroes, who can be added and left out one by one.
    pub fn is_ready_made(&self) -> bool {
        self.start.party.is_none()
    }

    /// Returns a ready-made hero who could join the party, of a class that it lacks if there is one.
    pub fn newcomer(&self) -> Option<&CreatureId> {
        let content = self.content().filter(|_| self.is_ready_made() && self.lineup.len() < MOST_HEROES)?;
        let class = |id: &CreatureId| content.heroes.get(id).map(|it| &it.class);
        let others = content.heroes.keys().filter(|id| !self.lineup.contains(id));
        others.min_by_key(|id| self.lineup.iter().any(|it| class(it) == class(id)))
    }

    /// Adds the next ready-made hero at the back of the marching order.
    pub fn add_hero(&mut self) {
        if let Some(id) = self.newcomer().cloned() {
            self.start.marching.push((self.lineup.len(), Seat::Person));
            self.lineup.push(id);
        }
    }

    /// Leaves out the ready-made hero at `place`, unless they are the last.
    pub fn leave_out(&mut self, place: usize) {
        if self.lineup.len() > 1 && place < self.lineup.len() {
            self.lineup.remove(place);
            self.start.marching.retain(|it| it.0 != place);
            self.start.marching.iter_mut().for_each(|it| it.0 -= usize::from(it.0 > place));
        }
    }

    /// Puts a hero in the party in place of a ready-made one, of the same class if there is one. With none left, the party grows.
    fn enlist(&mut self, id: CreatureId) {
        let Some(heroes) = self
            .content()
            .map(|it| &it.heroes)
            .filter(|it| it.contains_key(&id) && !self.lineup.contains(&id))
        else {
            return;
        };
        let class = |id: &CreatureId| heroes.get(id).map(|it| &it.class);
        let ready_made = || (0..self.lineup.len()).filter(|&it| heroes.is_built_in(&self.lineup[it]));
        let last = self.lineup.len().checked_sub(1).filter(|_| self.lineup.len() >= MOST_HEROES);
        match ready_made()
            .find(|&it| class(&self.lineup[it]) == class(&id))
            .or(ready_made().next_back())
            .or(last)
        {
            Some(place) => self.lineup[place] = id,
            None => self.lineup.push(id),
        }
        self.bring(None);
    }

    /// Uses the player's party in place of the dungeon's ready-made heroes, or goes back to those with
    /// `None`.
    pub fn bring(&mut self, party: Option<Party>) {
        self.start.party = party.map(|party| party.0.into_iter().map(Arc::new).collect());
        self.start.marching = (0..self.heroes().len()).map(|hero| (hero, Seat::Person)).collect();
    }

    /// Returns the typed seed, if it is valid.
    pub fn seed(&self) -> Option<u64> {
        self.seed.trim().parse().ok()
    }

    /// Starts a DM's game on a blank grid, with the party and the rules of these choices.
    pub fn blank_battle(&self) -> Option<Result<Game, FileError>> {
        let (content, seed) = (self.dungeons.get(self.chosen)?.content.clone(), self.seed()?);
        let level = Level::blank_grid("A blank grid", Level::USUAL_GRID, Look::Stone);
        let start = GameSetup {
            seed,
            party: Some(self.heroes()),
            dm: Dm::Asked,
            monsters: Seat::Person,
            ..self.start.clone()
        };
        Some(
            Game::delve(level.into(), content, start)
                .map_err(|it| FileError::new("A blank grid".as_ref(), it)),
        )
    }

    /// Starts a game from these choices. Returns `None` without a dungeon or a valid seed.
    pub fn game(&self) -> Option<Result<Game, FileError>> {
        let (dungeon, seed) = (self.dungeons.get(self.chosen)?, self.seed()?);
        Some(dungeon.start(GameSetup { seed, party: Some(self.heroes()), ..self.start.clone() }))
    }
}

/// Picks a new seed and lists the dungeons: the built-in ones, those in the player's folder, and any that
/// were opened.
pub fn refresh(mut draft: ResMut<NewGameDraft>, launch: Res<Launch>, mut file_errors: ResMut<FileErrors>) {
    if !std::mem::take(&mut draft.keeps_seed) {
        (draft.seed, draft.shows_rules) = (lab::fresh_seed().to_string(), false);
    }
    let content = file_errors.ok_or_show(content(&launch)).unwrap_or(launch.content.clone());
    let before = draft.dungeons.get(draft.chosen).cloned();
    let own = files::listed("levels", "ron")
        .into_iter()
        .filter_map(|path| file_errors.ok_or_show(Source::read(&path)));
    let mut sources: Vec<Source> =
        embedded::levels().into_iter().chain(embedded::campaigns()).chain(own).collect();
    for old in std::mem::take(&mut draft.dungeons) {
        sources.extend(sources.iter().all(|new| new.path != old.source.path).then_some(old.source));
    }
    draft.unfinished.clear();
    for source in &sources {
        match read(source, &content, launch.rules.as_ref()) {
            Ok(opened) => draft.dungeons.push(opened),
            Err(error) => draft.unfinished.push(error),
        }
    }
    let is_same = |new: &Opened| {
        before
            .as_ref()
            .is_some_and(|old| old.source.path == new.source.path && old.level.party == new.level.party)
    };
    let (kept, lineup) = (draft.dungeons.iter().position(is_same), draft.lineup.len());
    draft.chosen = kept.unwrap_or(0);
    if kept.is_none() || (draft.start.party.is_none() && draft.heroes().len() != lineup) {
        let chosen = draft.chosen;
        draft.choose(chosen);
    }
    draft.recruit.take().into_iter().for_each(|id| draft.enlist(id));
    if let Some(kind) = draft.wanted.take() {
        let first = draft.dungeons.iter().position(|it| AdventureKind::of(it) == kind);
        first.into_iter().for_each(|index| draft.choose(index));
    }
}
