//! Edits a scenario's map, creatures, dice and steps. An edit that would break the scenario is refused, with
//! the cause.

use std::sync::Arc;

use super::open::LoadedScenario;
use super::record;
use super::replay::{Playback, Replay};
use crate::content::{
    ConditionId, Content, CreatureDef, Expectation, Fault, FileError, Height, Party, Placed, Scenario, Side,
    Source, Step, Tag, embedded, to_ron,
};
use crate::engine::commands::Command;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;
use crate::engine::state::WorldExt;
use crate::grid::{Feet, Place, Square};
use crate::rules::written;

/// The allowed width and height of a resized map, in squares.
const SIDES: std::ops::RangeInclusive<usize> = 3..=60;

/// One change to a scenario.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Sets a square to a map character, such as `#`.
    Paint(Square, char),
    Resize {
        width: usize,
        height: usize,
    },
    Drop(Arc<CreatureDef>, Side, Square),
    /// Replaces the creature at this index.
    Change(usize, Box<Placed>),
    Remove(usize),
    /// Gives the creature at this index another stat block, and these conditions.
    Rewrite(usize, Box<CreatureDef>, Vec<ConditionId>),
    /// Raises a square's floor to this height.
    Ledge(Square, Feet),
    /// Answers a question of the last step with the first of these options, in place of any of the others.
    Answer(String, Vec<String>),
    /// Forces the next roll for a purpose to show this face, after the steps so far.
    Force(Tag, u32),
    /// Adds these commands as steps, stopping at the first that the rules refuse.
    Do(Vec<Command>),
    ClearSteps,
}

impl LoadedScenario {
    fn unsaved(scenario: Scenario, rules: Ruleset, content: Arc<Content>) -> LoadedScenario {
        LoadedScenario {
            spent: Vec::new(),
            source: Source::new("sandbox", ""),
            scenario,
            rules,
            content,
            day: Default::default(),
        }
    }

    /// Returns a scenario of an empty room with one hero and one monster.
    pub fn blank(content: Arc<Content>) -> LoadedScenario {
        let placed = |id: &str, base: &str, side, x| Placed {
            id: id.into(),
            base: Some(base.to_string().into()),
            side,
            at: Square::new(x, 4),
            ..Placed::default()
        };
        let row = |y| if y % 9 == 0 { "#".repeat(14) } else { format!("#{}#", ".".repeat(12)) };
        let creatures =
            vec![placed("Maren", "fighter", Side::Party, 4), placed("Ogre", "ogre", Side::Foes, 8)];
        LoadedScenario::unsaved(
            Scenario { map: (0..10).map(row).collect(), creatures, ..Scenario::default() },
            Ruleset::default(),
            content,
        )
    }

    /// Returns a scenario that starts from a game's current state.
    pub fn of(game: &Game) -> LoadedScenario {
        let (scenario, content) = record::scenario(game);
        LoadedScenario::unsaved(scenario, Ruleset::clone(game.rules()), content)
    }

    /// Returns the scenario with `party` in place of its heroes, each on the free square nearest to an
    /// original hero's.
    pub fn with_party(&self, party: &Party) -> Result<LoadedScenario, FileError> {
        let mut loaded = self.clone();
        let scenario = &mut loaded.scenario;
        let mut starts: Vec<Square> =
            scenario.creatures.extract_if(.., |it| it.side == Side::Party).map(|it| it.at).collect();
        starts.extend(starts.is_empty().then_some(Square::default()));
        loaded.spent.clear();
        (scenario.order, scenario.script, scenario.expect) = (Vec::new(), Vec::new(), None);
        for (hero, start) in party.0.iter().zip(starts.into_iter().cycle()) {
            let mut squares: Vec<Square> = start.around(6).collect();
            squares.sort_by_key(|at| at.steps_to(start));
            let seated = squares.into_iter().find_map(|at| {
                loaded.edited(&self.rules, Edit::Drop(hero.clone().into(), Side::Party, at)).ok()
            });
            loaded = seated.ok_or_else(|| {
                FileError::new(&self.source.path, format!("there is no room for {} near {start}", hero.name))
            })?;
        }
        Ok(loaded)
    }

    /// Plays the script to its end under `rules`, and returns the replay.
    pub fn played(&self, rules: &Ruleset) -> Result<Replay, FileError> {
        let mut replay = Replay::new(Playback::Script(self.clone().into()), rules.clone())?;
        replay.seek_to(usize::MAX).map(|()| replay)
    }

    /// Returns a copy of the scenario with an edit applied, or the reason why the edit is refused.
    pub fn edited(&self, rules: &Ruleset, edit: Edit) -> Result<LoadedScenario, String> {
        let mut loaded = self.clone();
        let scenario = &mut loaded.scenario;
        scenario.expect = None;
        // Changing the creatures changes the turn order, which makes the recorded steps meaningless.
        if matches!(
            edit,
            Edit::Drop(..) | Edit::Change(..) | Edit::Rewrite(..) | Edit::Remove(_) | Edit::ClearSteps
        ) {
            scenario.script.clear();
        }
        match edit {
            Edit::Paint(at, character) => {
                scenario.draw(at, character);
                scenario.heights.retain(|it| (it.from, it.to) != (at, at));
                scenario.doors.retain(|door| door.place() != Place::In(at) || character == '+');
            }
            Edit::Resize { width, height } if SIDES.contains(&width) && SIDES.contains(&height) => {
                resize(&mut scenario.map, width, height)
            }
            Edit::Resize { .. } => {
                return Err(format!(
                    "a side is resized to from {} to {} squares",
                    SIDES.start(),
                    SIDES.end()
                ));
            }
            Edit::Drop(def, side, at) => record::enlist(
                scenario,
                &self.content,
                &def,
                Placed { id: def.name.clone(), side, at, ..Placed::default() },
            ),
            Edit::Change(place, placed) => {
                scenario.creatures.get_mut(place).into_iter().for_each(|it| *it = *placed.clone())
            }
            Edit::Remove(place) => {
                let gone = (place < scenario.creatures.len()).then(|| scenario.creatures.remove(place));
                scenario.order.retain(|id| gone.iter().all(|it| !crate::content::same_name(id, &it.id)));
            }
            Edit::Rewrite(place, sheet, conditions) => loaded.rewrite(place, &sheet, conditions)?,
            Edit::Ledge(at, floor) => {
                scenario.heights.retain(|it| (it.from, it.to) != (at, at));
                scenario.heights.push(Height { from: at, to: at, floor: Some(floor), ceiling: None });
            }
            Edit::Answer(option, others) => {
                let last = scenario.script.pop();
                let first = scenario
                    .script
                    .iter()
                    .rposition(|it| !matches!(it, Step::Choose(_)))
                    .map_or(0, |it| it + 1);
                scenario
                    .script
                    .extract_if(first.., |it| matches!(it, Step::Choose(old) if others.contains(old)))
                    .for_each(drop);
                scenario.script.extend([Step::Choose(option)].into_iter().chain(last));
            }
            Edit::Force(purpose, face) => scenario.script.push(Step::Dice(purpose, vec![face])),
            Edit::Do(commands) => return self.doing(rules, &commands),
            Edit::ClearSteps => scenario.dice.clear(),
        }
        loaded.played(rules).map(|_| loaded).map_err(|error| error.cause)
    }

    /// Returns the content that the scenario is played with, its own included.
    pub fn whole_content(&self, rules: &Ruleset) -> Result<Arc<Content>, Fault> {
        rules.content_on(self.content.clone())?.with(&self.scenario.content)
    }

    fn rewrite(
        &mut self,
        place: usize,
        sheet: &CreatureDef,
        conditions: Vec<ConditionId>,
    ) -> Result<(), String> {
        let content = self.whole_content(&self.rules).map_err(|it| it.cause)?;
        let creatures = &mut self.scenario.creatures;
        let Some(old) = (place < creatures.len()).then(|| creatures.remove(place)) else { return Ok(()) };
        let before = old.sheet(&content).map_err(|it| it.cause)?;
        // A hero's armour class and attacks follow its gear, unless they have been typed in.
        let ac = (sheet.ac != before.ac || old.ac.is_some()).then_some(sheet.ac);
        let attacks =
            (sheet.attacks != before.attacks || old.attacks.is_some()).then(|| sheet.attacks.clone());
        let Placed { id, side, at, altitude, wounds, exhaustion, ambush, .. } = old;
        let placed = Placed {
            id,
            side,
            at,
            altitude,
            wounds,
            exhaustion,
            ambush,
            conditions,
            ac,
            attacks,
            ..Placed::default()
        };
        record::enlist(&mut self.scenario, &self.content, sheet, placed);
        self.scenario.creatures[place..].rotate_right(1);
        Ok(())
    }

    fn doing(&self, rules: &Ruleset, commands: &[Command]) -> Result<LoadedScenario, String> {
        let mut loaded = self.clone();
        loaded.scenario.expect = None;
        for (place, command) in commands.iter().enumerate() {
            let replay = loaded.played(rules).map_err(|error| error.cause)?;
            match replay.game().check(command) {
                Ok(()) => loaded.scenario.script.extend(record::step(replay.game().world(), command)),
                Err(why) if place == 0 => return Err(why.to_string()),
                Err(_) => break,
            }
        }
        Ok(loaded)
    }

    /// Returns the text of a self-contained scenario file. It includes these rules and their settings, any
    /// content that is not built in, and the results of the steps as expectations.
    pub fn to_file(&self, rules: &Ruleset) -> Result<String, FileError> {
        let mut scenario = self.scenario.clone();
        let blame = |fault| self.source.blame(fault);
        scenario.content =
            self.content.clone().with(&scenario.content).map_err(blame)?.beyond(&embedded::content());
        (scenario.rules, scenario.settings, scenario.packs) =
            (written::list(rules), written::settings(rules), Vec::new());
        scenario.own_rules = written::own_rules(rules);
        let (replay, script) = (self.played(rules)?, &scenario.script);
        let placed = replay.game().world().creatures().take(scenario.creatures.len());
        let ends = placed.flat_map(|it| {
            [
                Expectation::Hp(it.name().to_string(), it.hp()),
                Expectation::At(it.name().to_string(), it.space.at),
            ]
        });
        scenario.expect = (!script.is_empty())
            .then(|| ends.chain(replay.refusals().iter().map(|it| Expectation::Refused(it.step))).collect());
        to_ron("Scenario", &scenario).map_err(|error| FileError::new(&self.source.path, error))
    }
}

/// Resizes a map by adding or removing rows and columns just before the last, so that an outer wall stays
/// intact.
fn resize(map: &mut Vec<String>, width: usize, height: usize) {
    fn stretch<T: Clone>(list: &mut Vec<T>, length: usize) {
        let Some(last) = list.pop() else { return };
        list.resize(length - 1, list.last().unwrap_or(&last).clone());
        list.push(last);
    }
    for row in &mut *map {
        let mut characters: Vec<char> = row.chars().collect();
        stretch(&mut characters, width);
        *row = characters.into_iter().collect();
    }
    stretch(map, height);
}
