//! What the Lab plays: a scenario, a level, or a checkpoint of a real game.

use std::sync::Arc;

use super::Day;
use super::auto_game::AutoGame;
use super::open::{LoadedScenario, Opened, open_save, read_adventure, read_scenario};
use crate::content::{Content, CreatureDef, FileError, Party, Scenario, SideTactics, Source};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::{Checkpoint, Game};
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Seats, WorldExt, campaign};

/// A starting point that can be played repeatedly, under any rules.
#[derive(Clone)]
pub enum Subject {
    Scenario(Box<LoadedScenario>),
    /// A level or campaign, and any heroes that replace its party.
    Level(Opened, Option<Vec<Arc<CreatureDef>>>),
    /// A checkpoint of a game, with its display name.
    Moment(String, Checkpoint),
}

/// The subject and rules that the Lab opens with.
pub struct Request {
    pub subject: Subject,
    pub rules: Ruleset,
    /// A second ruleset to compare with `rules`.
    pub other: Option<Ruleset>,
    /// The seed of a run to play on the board.
    pub watch: Option<u64>,
    /// The computer's tactics in that run, in place of the subject's own.
    pub tactics: Option<SideTactics>,
    /// Whether the user named the subject, in which case the gallery is skipped.
    pub is_named: bool,
}

impl Subject {
    /// Reads a scenario, a level or a save. `rules`, if given, replace the file's own.
    pub fn read(
        source: &Source,
        content: &Arc<Content>,
        rules: Option<Ruleset>,
    ) -> Result<(Subject, Ruleset), FileError> {
        let kind = source.kind();
        // RON lets a file leave out its opening type name.
        let is_scenario = kind == "scenario" || (kind.is_empty() && source.parse::<Scenario>().is_ok());
        if source.is_json() {
            let game = open_save(source)?;
            Ok((Subject::of(&game), rules.unwrap_or_else(|| Ruleset::clone(game.rules()))))
        } else if is_scenario {
            let loaded = read_scenario(source, content, rules)?;
            let (rules, subject) = (loaded.rules.clone(), Subject::Scenario(loaded.into()));
            subject.under(&rules).map(|_| (subject, rules))
        } else if ["rule", "ruleset", "pack", "party", "hero"].contains(&kind.as_str()) {
            Err(FileError::new(
                &source.path,
                format!("this is a {kind}; the Lab plays a scenario, a level or a save"),
            ))
        } else {
            read_adventure(source, content)
                .map(|opened| (Subject::Level(opened.clone(), None), rules.unwrap_or(opened.rules)))
        }
    }

    /// Makes a subject from a game's current state.
    pub fn of(game: &Game) -> Subject {
        let world = game.world();
        let when = world.fight().map_or("between fights".into(), |fight| format!("round {}", fight.round));
        Subject::Moment(format!("{}, {when}", world.level().name), game.checkpoint())
    }

    /// Returns the subject with `party` in place of its heroes. Fails for a checkpoint, whose party is fixed.
    pub fn with_party(&self, party: &Party) -> Result<Subject, FileError> {
        match self {
            Subject::Scenario(loaded) => loaded.with_party(party).map(|it| Subject::Scenario(it.into())),
            Subject::Level(opened, _) => {
                Ok(Subject::Level(opened.clone(), Some(party.0.iter().cloned().map(Arc::new).collect())))
            }
            Subject::Moment(name, _) => {
                Err(FileError::new(name.as_ref(), "a game under way has its own party"))
            }
        }
    }

    /// Returns the subject with its fight played some times in a row.
    pub fn with_day(&self, day: Day) -> Result<Subject, String> {
        match self {
            Subject::Scenario(it) if self.is_one_fight() => {
                Ok(Subject::Scenario(LoadedScenario { day, ..*it.clone() }.into()))
            }
            _ if day.fights == 1 => Ok(self.clone()),
            _ => Err("only a scenario that opens in a fight can be fought several times in a row".into()),
        }
    }

    /// Whether the subject is a scenario that opens in a fight.
    pub fn is_one_fight(&self) -> bool {
        matches!(self, Subject::Scenario(it) if !it.scenario.exploring)
    }

    pub fn day(&self) -> Day {
        if let Subject::Scenario(it) = self { it.day } else { Day::default() }
    }

    /// Returns how well the computer plays the subject, unless it is told otherwise.
    pub fn tactics(&self) -> SideTactics {
        if let Subject::Moment(_, moment) = self { moment.tactics() } else { SideTactics::default() }
    }

    /// Whether every run stays on the map that it starts on.
    pub fn has_one_map(&self) -> bool {
        match self {
            Subject::Scenario(_) => true,
            Subject::Level(it, _) => it.region.is_none(),
            Subject::Moment(_, moment) => {
                self.has_fixed_order() || campaign::region(moment.resume().world()).is_none()
            }
        }
    }

    /// Returns the subject's display name.
    pub fn name(&self) -> String {
        match self {
            Subject::Scenario(it) => {
                let party = if it.spent.is_empty() { "" } else { ", with a saved party" };
                format!(
                    "{}{party}{}",
                    it.source.path.file_stem().unwrap_or_default().display(),
                    it.day.in_words()
                )
            }
            Subject::Level(it, _) => it.level.name.clone(),
            Subject::Moment(name, _) => name.clone(),
        }
    }

    /// Whether the turn order is already fixed, so that no initiative rule can have an effect.
    pub fn has_fixed_order(&self) -> bool {
        match self {
            Subject::Scenario(it) => !it.scenario.order.is_empty() && !it.scenario.exploring,
            Subject::Level(..) => false,
            Subject::Moment(_, moment) => moment.resume().world().fight().is_some(),
        }
    }

    /// Returns the ids of the kinds of foe in a scenario or a level.
    pub fn foes(&self) -> std::collections::BTreeSet<String> {
        match self {
            Subject::Scenario(it) => {
                let foes = it.scenario.creatures.iter().filter(|it| it.side == crate::content::Side::Foes);
                foes.map(|it| it.base.as_ref().map_or(it.id.clone(), ToString::to_string)).collect()
            }
            Subject::Level(it, _) => it.level.monsters.iter().map(|it| it.base.to_string()).collect(),
            Subject::Moment(..) => Default::default(),
        }
    }

    /// Returns the default seed of the first run.
    pub fn seed(&self) -> u64 {
        if let Subject::Scenario(it) = self { it.scenario.seed } else { 0 }
    }

    /// Prepares the subject for the computer to play under `rules`.
    pub fn under(&self, rules: &Ruleset) -> Result<Prepared, FileError> {
        Ok(match self {
            Subject::Level(opened, party) => Prepared::Level(
                opened.clone(),
                GameSetup { rules: rules.clone(), party: party.clone(), ..GameSetup::default() }.into(),
            ),
            Subject::Scenario(it) => {
                let staged = Game::staged(&it.scenario, it.content.clone(), rules.clone(), &it.spent);
                let series = (it.day.fights > 1).then(|| Arc::new(*it.clone()));
                Prepared::Moment(staged.map_err(|fault| it.source.blame(fault))?, series)
            }
            Subject::Moment(name, _) if !rules.packs.is_empty() => {
                return Err(FileError::new(
                    name.as_ref(),
                    "a game under way has its own content, and takes no pack",
                ));
            }
            Subject::Moment(_, moment) => {
                let mut game = moment.resume();
                game.reseat(Seats::default());
                // Changing the rules fails only while a question is open, and the computer is never asked
                // one.
                _ = game.set_rules(rules.clone());
                Prepared::Moment(game.checkpoint(), None)
            }
        })
    }
}

/// A subject with its rules applied, which needs only a seed to start.
#[derive(Clone)]
pub enum Prepared {
    Level(Opened, Box<GameSetup>),
    /// A checkpoint, with its scenario if that is fought several times in a row.
    Moment(Checkpoint, Option<Arc<LoadedScenario>>),
}

impl Prepared {
    /// Returns the subject with the computer's tactics set.
    pub fn with_tactics(self, tactics: SideTactics) -> Prepared {
        match self {
            Prepared::Level(opened, start) => {
                Prepared::Level(opened, GameSetup { tactics: Some(tactics), ..*start }.into())
            }
            Prepared::Moment(moment, series) => Prepared::Moment(moment.with_tactics(tactics), series),
        }
    }
    /// Returns the [`AutoGame`] for a game from `start`. A level is played to its end, even if it opens in a
    /// fight.
    pub fn auto_game(&self, game: &Game) -> AutoGame {
        match self {
            Prepared::Level(..) => AutoGame::delve(game),
            Prepared::Moment(_, series) => AutoGame::new(game).in_series(series.clone()),
        }
    }

    /// Starts a game with this seed. `spare` is a game from an earlier call, whose world can be reused.
    pub fn start(&self, seed: u64, spare: Option<Game>) -> Result<Game, FileError> {
        match self {
            Prepared::Level(opened, start) => opened.start(GameSetup { seed, ..GameSetup::clone(start) }),
            Prepared::Moment(moment, _) => {
                let mut game = spare.unwrap_or_else(|| moment.resume());
                moment.replay(&mut game, seed);
                Ok(game)
            }
        }
    }
}
