//! What the Lab plays: a scenario, a level, or a moment of a real game.

use std::sync::Arc;

use super::{Opened, Staging, open_save, read_level, read_scenario};
use crate::content::{Content, FileError, Source};
use crate::engine::{Game, Moment, Parts, Ruleset, Seats, Start};

/// Something that can be played again and again, under any rules.
#[derive(Clone)]
pub enum Subject {
    Scenario(Box<Staging>),
    Level(Opened),
    /// With what to call it.
    Moment(String, Moment),
}

impl Subject {
    /// Reads a scenario, a level or a save. `rules` replace its own.
    pub fn read(source: &Source, content: &Arc<Content>, rules: Option<Ruleset>) -> Result<(Subject, Ruleset), FileError> {
        let kind = source.kind();
        // RON lets a file leave its name out, and only a scenario lists creatures before any content.
        let is_scenario = kind == "scenario" || (kind.is_empty() && source.parse::<crate::content::Scenario>().is_ok());
        if source.is_json() {
            let game = open_save(source)?;
            Ok((Subject::of(&game), rules.unwrap_or_else(|| Ruleset::clone(game.rules()))))
        } else if is_scenario {
            let staging = read_scenario(source, content, rules)?;
            let (rules, subject) = (staging.rules.clone(), Subject::Scenario(staging.into()));
            subject.under(&rules).map(|_| (subject, rules))
        } else if ["ruleset", "pack", "party"].contains(&kind.as_str()) {
            Err(FileError::new(&source.path, format!("this is a {kind}; the Lab plays a scenario, a level or a save")))
        } else {
            read_level(source, content).map(|opened| (Subject::Level(opened.clone()), rules.unwrap_or(opened.rules)))
        }
    }

    /// A game as it is now.
    pub fn of(game: &Game) -> Subject {
        let world = game.world();
        let when = world.fight().map_or("between fights".into(), |fight| format!("round {}", fight.round));
        Subject::Moment(format!("{}, {when}", world.level().name), game.moment())
    }

    /// What to call it.
    pub fn name(&self) -> String {
        match self {
            Subject::Scenario(it) => it.source.path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Subject::Level(it) => it.level.name.clone(),
            Subject::Moment(name, _) => name.clone(),
        }
    }

    /// The seed of its first run, unless another is chosen.
    pub fn seed(&self) -> u64 {
        if let Subject::Scenario(it) = self { it.scenario.seed } else { 0 }
    }

    /// Gets it ready for the computer to play under some rules.
    pub fn under(&self, rules: &Ruleset) -> Result<Prepared, FileError> {
        Ok(match self {
            Subject::Level(opened) => Prepared::Level(Opened { rules: rules.clone(), ..opened.clone() }),
            Subject::Scenario(it) => {
                let staged = Game::staged(&it.scenario, it.content.clone(), rules.clone());
                Prepared::Moment(staged.map_err(|fault| it.source.blame(fault))?)
            }
            Subject::Moment(_, moment) => {
                let mut game = moment.resume();
                game.reseat(Seats::default());
                // Only an open question refuses that, and the computer is asked none.
                _ = game.set_rules(rules.clone());
                Prepared::Moment(game.moment())
            }
        })
    }
}

/// A subject and its rules, which need only a seed.
#[derive(Clone)]
pub enum Prepared {
    Level(Opened),
    Moment(Moment),
}

impl Prepared {
    /// A game at its start. `spare` is one that this gave before, whose world can be used again.
    pub fn start(&self, seed: u64, spare: Option<Game>) -> Result<Game, FileError> {
        match self {
            Prepared::Level(opened) => opened.start(Start { rules: opened.rules.clone(), seed, ..Start::default() }),
            Prepared::Moment(moment) => {
                let mut game = spare.unwrap_or_else(|| moment.resume());
                moment.replay(&mut game, seed);
                Ok(game)
            }
        }
    }
}
