//! What the Lab plays: a scenario, a level, or a moment of a real game.

use std::sync::Arc;

use super::auto_game::AutoGame;
use super::open::{Opened, Staging, open_save, read_adventure, read_scenario};
use crate::content::{Content, CreatureDef, FileError, Party, Scenario, Source};
use crate::engine::dungeon::GameSetup;
use crate::engine::game::{Checkpoint, Game};
use crate::engine::ruleset::Ruleset;
use crate::engine::state::{Seats, WorldExt};

/// Something that can be played again and again, under any rules.
#[derive(Clone)]
pub enum Subject {
    Scenario(Box<Staging>),
    /// With heroes in place of its own.
    Level(Opened, Option<Vec<Arc<CreatureDef>>>),
    /// With what to call it.
    Moment(String, Checkpoint),
}

/// What the Lab is to open with.
pub struct Request {
    pub subject: Subject,
    pub rules: Ruleset,
    /// The rules to compare those with.
    pub other: Option<Ruleset>,
    /// The seed of a run to play on the board.
    pub watch: Option<u64>,
    /// Somebody chose the subject, and so has not come for the gallery.
    pub is_named: bool,
}

impl Subject {
    /// Reads a scenario, a level or a save. `rules` replace its own.
    pub fn read(
        source: &Source,
        content: &Arc<Content>,
        rules: Option<Ruleset>,
    ) -> Result<(Subject, Ruleset), FileError> {
        let kind = source.kind();
        // RON lets a file leave out the word that it opens with.
        let is_scenario = kind == "scenario" || (kind.is_empty() && source.parse::<Scenario>().is_ok());
        if source.is_json() {
            let game = open_save(source)?;
            Ok((Subject::of(&game), rules.unwrap_or_else(|| Ruleset::clone(game.rules()))))
        } else if is_scenario {
            let staging = read_scenario(source, content, rules)?;
            let (rules, subject) = (staging.rules.clone(), Subject::Scenario(staging.into()));
            subject.under(&rules).map(|_| (subject, rules))
        } else if ["ruleset", "pack", "party", "hero"].contains(&kind.as_str()) {
            Err(FileError::new(
                &source.path,
                format!("this is a {kind}; the Lab plays a scenario, a level or a save"),
            ))
        } else {
            read_adventure(source, content)
                .map(|opened| (Subject::Level(opened.clone(), None), rules.unwrap_or(opened.rules)))
        }
    }

    /// A game as it is now.
    pub fn of(game: &Game) -> Subject {
        let world = game.world();
        let when = world.fight().map_or("between fights".into(), |fight| format!("round {}", fight.round));
        Subject::Moment(format!("{}, {when}", world.level().name), game.checkpoint())
    }

    /// The same with a group's own heroes. A moment has the heroes that it has.
    pub fn with_party(&self, party: &Party) -> Result<Subject, FileError> {
        match self {
            Subject::Scenario(staging) => staging.with_party(party).map(|it| Subject::Scenario(it.into())),
            Subject::Level(opened, _) => {
                Ok(Subject::Level(opened.clone(), Some(party.0.iter().cloned().map(Arc::new).collect())))
            }
            Subject::Moment(name, _) => {
                Err(FileError::new(name.as_ref(), "a game under way has its own party"))
            }
        }
    }

    /// What to call it.
    pub fn name(&self) -> String {
        match self {
            Subject::Scenario(it) => it.source.path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Subject::Level(it, _) => it.level.name.clone(),
            Subject::Moment(name, _) => name.clone(),
        }
    }

    /// Whether its turn order is settled already, so that no rule of initiative can show.
    pub fn has_fixed_order(&self) -> bool {
        match self {
            Subject::Scenario(it) => !it.scenario.order.is_empty() && !it.scenario.exploring,
            Subject::Level(..) => false,
            Subject::Moment(_, moment) => moment.resume().world().fight().is_some(),
        }
    }

    /// The seed of its first run, unless another is chosen.
    pub fn seed(&self) -> u64 {
        if let Subject::Scenario(it) = self { it.scenario.seed } else { 0 }
    }

    /// Gets it ready for the computer to play under some rules.
    pub fn under(&self, rules: &Ruleset) -> Result<Prepared, FileError> {
        Ok(match self {
            Subject::Level(opened, party) => Prepared::Level(
                opened.clone(),
                GameSetup { rules: rules.clone(), party: party.clone(), ..GameSetup::default() }.into(),
            ),
            Subject::Scenario(it) => {
                let staged = Game::staged(&it.scenario, it.content.clone(), rules.clone());
                Prepared::Moment(staged.map_err(|fault| it.source.blame(fault))?)
            }
            Subject::Moment(_, moment) => {
                let mut game = moment.resume();
                game.reseat(Seats::default());
                // Only an open question refuses that, and the computer is asked none.
                _ = game.set_rules(rules.clone());
                Prepared::Moment(game.checkpoint())
            }
        })
    }
}

/// A subject and its rules, which need only a seed.
#[derive(Clone)]
pub enum Prepared {
    Level(Opened, Box<GameSetup>),
    Moment(Checkpoint),
}

impl Prepared {
    /// The computer's play of a game that this has started. A level is played to its end, even if it opens in a fight.
    pub fn auto_game(&self, game: &Game) -> AutoGame {
        if let Prepared::Level(..) = self { AutoGame::delve(game) } else { AutoGame::new(game) }
    }

    /// A game at its start. `spare` is one that this gave before, whose world can be used again.
    pub fn start(&self, seed: u64, spare: Option<Game>) -> Result<Game, FileError> {
        match self {
            Prepared::Level(opened, start) => opened.start(GameSetup { seed, ..GameSetup::clone(start) }),
            Prepared::Moment(moment) => {
                let mut game = spare.unwrap_or_else(|| moment.resume());
                moment.replay(&mut game, seed);
                Ok(game)
            }
        }
    }
}
