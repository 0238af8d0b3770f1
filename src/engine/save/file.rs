//! Saving and loading a game.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::World;

use super::format::{Header, SaveFile, Saved, VERSION, WaitingCommand};
use super::{format, migration};
use crate::content::{Content, Fault, FileError, Layout, Source, embedded, picture_copy, write_source};
use crate::engine::clauses;
use crate::engine::commands::Command;
use crate::engine::dm::maps;
use crate::engine::dungeon::{drawings, setup};
use crate::engine::events::{Journal, JournalEntry};
use crate::engine::game::{CommandRecord, Game};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::snapshot::Snapshot;
use crate::engine::state::{Dungeon, Fog, WorldExt};

/// How many of the journal's latest entries a save keeps.
const ENTRIES_KEPT: usize = 2000;

/// The most ids that a save may hold, which is more than any game gives out.
const MOST_IDS: usize = 200_000;

impl Game {
    /// Returns the game as the text of a save.
    pub fn to_save(&self) -> serde_json::Result<String> {
        let Snapshot { dungeon: Dungeon { level, region, .. }, ruleset, journal, state } = self.snapshot();
        let levels = region.iter().flat_map(|it| it.levels.values()).chain([&level]);
        let other_maps: Vec<_> = state.dm_maps.others.values().map(|it| it.level.clone()).collect();
        let levels = levels.chain(&other_maps);
        let pictures = levels.filter_map(|it| it.picture.as_ref()?.found.as_ref());
        let waiting = self.pending.as_ref().map(|(run, _)| WaitingCommand {
            command: run.record.command.clone(),
            answers: run.record.answers.iter().map(|(_, answer)| answer.clone()).collect(),
            amendments: run.record.amendments.clone(),
        });
        let (things, state) = (state.ids, format::state::write(&state)?);
        let content = self.world.content().adopting_for(&(&state, &level, &region)).into();
        serde_json::to_string(&SaveFile {
            pictures: pictures.filter_map(|path| Some((path.clone(), picture_copy::of(path)?))).collect(),
            rushlight_save: VERSION,
            _incident: Default::default(),
            rules: ruleset.rules.iter().map(|rule| (rule.id.clone(), ruleset.settings_of(rule))).collect(),
            level,
            region,
            content,
            rule_files: ruleset.rules.iter().filter_map(|it| it.own_file()).cloned().collect(),
            things,
            state,
            journal: self.journal()[journal.saturating_sub(ENTRIES_KEPT)..journal]
                .iter()
                .map(JournalEntry::to_file)
                .collect(),
            waiting: waiting.to_file(),
        })
    }

    /// Writes a save. If that fails, any earlier file of that name stays intact.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let unsaved =
            |cause: &dyn std::fmt::Display| FileError::new(path, format!("the game was not saved: {cause}"));
        write_source(path, &self.to_save().map_err(|it| unsaved(&it))?).map_err(|it| unsaved(&it.cause))
    }

    /// Loads a save of any version. `catalogue` lists every rule that the save may name.
    pub fn load(source: &Source, catalogue: &[&'static Rule]) -> Result<Game, FileError> {
        let unreadable = |error: serde_json::Error| FileError {
            line: Some(error.line().max(1)),
            ..FileError::new(&source.path, format!("this is not a whole Rushlight save: {error}"))
        };
        let blame = |fault| source.blame(fault);
        let Header { rushlight_save: version } = serde_json::from_str(&source.text).map_err(unreadable)?;
        Fault::check_version(version, VERSION).map_err(blame)?;
        let save = migration::read(&source.text, version).map_err(unreadable)?;
        if save.things > MOST_IDS {
            return Err(blame(Fault::at_field("things", format!("a save holds at most {MOST_IDS} things"))));
        }

        // Built-in definitions that the save lacks are added.
        let content = save.content.over(&embedded::content()).into();
        let ruleset = Arc::new(ruleset_of(&save, catalogue, &content).map_err(blame)?);
        let layout = Layout::new(&save.level).map_err(blame)?.into();
        let dungeon = Dungeon { level: save.level, layout, content, region: save.region };
        let mut world = setup::empty(dungeon.clone(), ruleset.clone(), 0);
        let state = format::state::read(save.state, save.things, world.resource()).map_err(unreadable)?;
        let damaged = |cause: &str| blame(Fault::at_field("state", format!("this save is damaged: {cause}")));
        let layout = drawings::layout_with(&dungeon.level, &state.drawings)
            .ok_or_else(|| damaged("a drawing does not fit its map"))?
            .into();
        let snapshot = Snapshot {
            dungeon: Dungeon { layout, ..dungeon },
            ruleset,
            journal: usize::MAX,
            state: state.into(),
        };
        snapshot.unpack(&mut world);
        if !is_whole(&world) {
            return Err(damaged("a creature is missing or incomplete"));
        }
        snapshot.restore(&mut world);
        save.pictures.into_iter().for_each(|(path, copy)| picture_copy::keep(path, copy));
        world.insert_resource(Journal { entries: Saved::from_file(save.journal), ..Journal::default() });

        let mut game = Game::new(world);
        if let Some(waiting) = Saved::from_file(save.waiting) {
            game.resume(waiting);
        }
        Ok(game)
    }

    /// Replays a saved command up to its open question. If a corrected rule refuses the command or one of its
    /// answers, the game stops just before that.
    fn resume(&mut self, WaitingCommand { command, answers, amendments }: WaitingCommand) {
        let record = CommandRecord { command, answers: Vec::new(), amendments };
        if self.check(&record.command).and_then(|()| self.run(record)).is_ok() {
            _ = answers.into_iter().try_for_each(|answer| self.submit(&Command::Answer(answer)));
        }
    }
}

fn ruleset_of(save: &SaveFile, built_in: &[&'static Rule], content: &Arc<Content>) -> Result<Ruleset, Fault> {
    let mut catalogue = built_in.to_vec();
    for file in &save.rule_files {
        file.check(content).map_err(|it| it.in_field("rule_files"))?;
        catalogue.retain(|it| it.id != file.id || it.file.is_none());
        catalogue.push(clauses::rule_of(file));
    }
    for (id, settings) in &save.rules {
        let unknown = || Fault::unknown("rule", id.as_ref(), catalogue.iter().map(|rule| &rule.id));
        let rule = catalogue.iter().find(|rule| rule.id == *id).ok_or_else(unknown)?;
        rule.full_settings(settings).map_err(|cause| Fault::quoting(id.as_ref(), cause))?;
    }
    let rules = catalogue.iter().copied().filter(|rule| save.rules.contains_key(&rule.id)).collect();
    Ok(Ruleset { rules, settings: save.rules.clone(), ..Default::default() })
}

/// Whether a loaded world is consistent: every id that the engine trusts names a creature, and the fog fits
/// the level.
fn is_whole(world: &World) -> bool {
    let (game, fog) = (world.game_state(), world.resource::<Fog>());
    let fighters =
        game.fight().into_iter().flat_map(|fight| fight.order.iter().map(|it| it.0).chain([fight.current]));
    let casters = game.zones().iter().filter_map(|zone| zone.outcome_set.by);
    let summoners = game.roster.all().iter().filter_map(|it| it.summoner);
    world.creatures().next().is_some()
        && game.roster.all().iter().all(|it| (1..=4).contains(&it.position.0.span))
        && fighters.chain(casters).chain(summoners).all(|id| world.find(id).is_some())
        && crate::engine::campaign::commands::is_whole(world)
        && maps::is_whole(world)
        && [fog.laid.len(), fog.searches.len()] == [world.level().tiles.len(); 2]
}
