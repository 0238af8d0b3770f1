//! Saves: a versioned snapshot in JSON, with the level and the content that it uses.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::migration;
use crate::content::picture_copy::{self, PictureCopy};
use crate::content::{Content, Fault, FileError, Layout, Level, RuleId, Source, embedded, write_source};
use crate::engine::campaign::commands;
use crate::engine::dungeon::setup;
use crate::engine::events::{Journal, JournalEntry};
use crate::engine::game::dispatch::check;
use crate::engine::game::{CommandRecord, Game};
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::snapshot::Snapshot;
use crate::engine::state::{
    Conditions, Dungeon, Fog, Gear, Health, Id, Identity, Position, SavedParts, Sighting, Spent, StatBlock,
    Summoned, TurnBudget, WorldExt, zone,
};

/// The newest version of the format.
const VERSION: u32 = 2;

/// How much of the journal a save keeps.
const ENTRIES_KEPT: usize = 2000;

/// More things than any game holds.
const MOST_THINGS: usize = 200_000;

#[derive(Deserialize)]
struct Header {
    rushlight_save: u32,
}

#[derive(Serialize, Deserialize)]
struct Save {
    rushlight_save: u32,
    /// Each rule in force, with its settings in full, so that a later default changes nothing.
    rules: BTreeMap<RuleId, String>,
    level: Arc<Level>,
    content: Arc<Content>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    region: Option<Arc<crate::content::Region>>,
    things: usize,
    state: BTreeMap<Arc<str>, Value>,
    journal: Vec<JournalEntry>,
    /// A command that is waiting for an answer.
    waiting: Option<CommandRecord>,
    /// The picture of each level that has one, by the path that it was found at.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pictures: BTreeMap<PathBuf, Arc<PictureCopy>>,
}

impl Game {
    /// The game as the text of a save.
    pub fn to_save(&self) -> serde_json::Result<String> {
        let snapshot = self.snapshot();
        let in_full = |rule: &&Rule| (rule.id.clone(), snapshot.ruleset.settings_of(rule));
        let state = snapshot.columns.iter().map(|(key, column)| Ok((key.clone(), column.to_json()?)));
        let Dungeon { level, region, .. } = &snapshot.dungeon;
        let levels = region.iter().flat_map(|it| it.levels.values()).chain([level]);
        let pictures = levels.filter_map(|it| it.picture.as_ref()?.found.as_ref());
        serde_json::to_string(&Save {
            pictures: pictures.filter_map(|path| Some((path.clone(), picture_copy::of(path)?))).collect(),
            rushlight_save: VERSION,
            rules: snapshot.ruleset.rules.iter().map(in_full).collect(),
            level: snapshot.dungeon.level.clone(),
            region: snapshot.dungeon.region.clone(),
            content: self.world.content().clone(),
            things: snapshot.things,
            state: state.collect::<serde_json::Result<_>>()?,
            journal: self.journal()[snapshot.journal.saturating_sub(ENTRIES_KEPT)..snapshot.journal].to_vec(),
            waiting: self.pending.as_ref().map(|(run, _)| run.take.clone()),
        })
    }

    /// Writes a save. Whatever goes wrong, an earlier file of that name stays whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let unsaved =
            |cause: &dyn std::fmt::Display| FileError::new(path, format!("the game was not saved: {cause}"));
        write_source(path, &self.to_save().map_err(|it| unsaved(&it))?).map_err(|it| unsaved(&it.cause))
    }

    /// Opens a save. `catalogue` is every rule that it may name.
    pub fn load(source: &Source, catalogue: &[&'static Rule]) -> Result<Game, FileError> {
        let unreadable = |error: serde_json::Error| FileError {
            file: source.path.clone(),
            line: Some(error.line().max(1)),
            cause: format!("this is not a whole Rushlight save: {error}"),
        };
        let blame = |fault| source.blame(fault);
        let header: Header = serde_json::from_str(&source.text).map_err(unreadable)?;
        Fault::check_version(header.rushlight_save, VERSION).map_err(blame)?;
        let mut save: Save = serde_json::from_str(&source.text).map_err(unreadable)?;
        if header.rushlight_save == 1 {
            migration::drop_built_in_definitions(&source.text, Arc::make_mut(&mut save.content))
                .map_err(unreadable)?;
        }

        for (id, settings) in &save.rules {
            let unknown = || Fault::unknown("rule", id.as_ref(), catalogue.iter().map(|rule| &rule.id));
            let rule = catalogue.iter().find(|rule| rule.id == *id).ok_or_else(unknown).map_err(blame)?;
            (rule.settings)(settings).map_err(|cause| blame(Fault::quoting(id.as_ref(), cause)))?;
        }
        let rules = catalogue.iter().copied().filter(|rule| save.rules.contains_key(&rule.id)).collect();
        let ruleset = Arc::new(Ruleset { rules, settings: save.rules, ..Default::default() });
        // What the game has gained since is added.
        let content = save.content.over(&*embedded::content()?).into();
        let layout = Layout::new(&save.level).map_err(blame)?.into();
        let dungeon = Dungeon { level: save.level, layout, content, region: save.region };
        let mut world = setup::empty(dungeon.clone(), ruleset.clone(), 0);

        let mut columns = BTreeMap::new();
        for kept in world.resource::<SavedParts>().all() {
            if let Some(json) = save.state.remove(&kept.key) {
                columns.insert(kept.key.clone(), (kept.read)(json).map_err(unreadable)?);
            }
        }
        let snapshot =
            Snapshot { dungeon, ruleset, things: save.things.min(MOST_THINGS), journal: usize::MAX, columns };
        snapshot.unpack(&mut world);
        if !is_whole(&world) {
            return Err(blame(Fault::near(
                "\"state\"",
                "this save is damaged: a creature is missing or incomplete",
            )));
        }
        snapshot.restore(&mut world);
        save.pictures.into_iter().for_each(|(path, copy)| picture_copy::keep(path, copy));
        world.insert_resource(Journal { entries: save.journal, is_screened: false });

        let mut game = Game::new(world);
        if let Some(take) = save.waiting {
            // If a corrected rule now refuses it, the game opens just before that command.
            _ = check(&game.world, &take.command).and_then(|()| game.run(take));
        }
        Ok(game)
    }
}

/// Whether every id that the engine will trust names a creature with all its parts.
fn is_whole(world: &World) -> bool {
    let complete = |id: Id| {
        let Some(entity) = world.entity_of(id).map(|entity| world.entity(entity)) else { return false };
        entity.contains::<StatBlock>()
            && entity.contains::<Identity>()
            && entity.contains::<Health>()
            && entity.contains::<Spent>()
            && entity.contains::<Gear>()
            && entity.contains::<Sighting>()
            && entity.contains::<TurnBudget>()
            && entity.contains::<Conditions>()
            && entity.get::<Position>().is_some_and(|body| (1..=4).contains(&body.0.span))
    };
    let fighters =
        world.fight().into_iter().flat_map(|fight| fight.order.iter().map(|it| it.0).chain([fight.current]));
    let casters = zone::all(world).iter().filter_map(|zone| zone.delivery.by);
    let named = fighters.chain(casters).chain(world.all::<Summoned>().map(|it| it.1.0));

    let fog = world.resource::<Fog>();
    world.creatures().next().is_some()
        && world.all::<StatBlock>().map(|it| it.0).chain(named).all(complete)
        && commands::is_whole(world)
        && [fog.laid.len(), fog.searches.len()] == [world.level().tiles.len(); 2]
}
