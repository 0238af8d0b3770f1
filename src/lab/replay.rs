//! A game that is watched: played a beat at a time, and wound back by playing it again.

use super::auto_game::{AutoGame, Outcome};
use super::open::Staging;
use super::report::Refused;
use super::script::Script;
use super::subject::Subject;
use crate::content::FileError;
use crate::engine::commands::Command;
use crate::engine::events::GameEvent;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;

/// Who plays a reel.
#[derive(Clone)]
pub enum Take {
    /// A scenario's own script, with its own dice.
    Script(Box<Staging>),
    /// The computer, as in the run of an experiment that has this seed.
    Computer(Subject, u64),
}

enum Player {
    Script(Box<Script>),
    Computer(Box<Game>, Box<AutoGame>, Option<Outcome>),
}

/// A take under some rules, and how far it has got. A beat is one step of a script or one deed of the computer's.
pub struct Replay {
    take: Take,
    rules: Ruleset,
    player: Player,
    beat: usize,
}

impl Replay {
    /// One at its start.
    pub fn new(take: Take, rules: Ruleset) -> Result<Replay, FileError> {
        let player = match &take {
            Take::Script(staging) => Player::Script(Script::open(staging, rules.clone())?.into()),
            Take::Computer(subject, seed) => {
                let prepared = subject.under(&rules)?;
                let game = prepared.start(*seed, None)?;
                let auto_game = prepared.auto_game(&game);
                Player::Computer(game.into(), auto_game.into(), None)
            }
        };
        Ok(Replay { take, rules, player, beat: 0 })
    }

    /// Its game, as far as it has got.
    pub fn game(&self) -> &Game {
        match &self.player {
            Player::Script(script) => script.game(),
            Player::Computer(game, ..) => game,
        }
    }

    /// How many beats have been played.
    pub fn beat(&self) -> usize {
        self.beat
    }

    /// How the computer's game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Player::Computer(.., outcome) = self.player { outcome } else { None }
    }

    /// The steps of its script that the rules have refused.
    pub fn refusals(&self) -> &[Refused] {
        if let Player::Script(script) = &self.player { &script.refused } else { &[] }
    }

    /// Why the rules refused the step of its script that was played last, if they did.
    pub fn last_refusal(&self) -> Option<&str> {
        let Player::Script(script) = &self.player else { return None };
        script.refused.last().filter(|it| it.step + 1 == script.played).map(|it| it.reason.as_str())
    }

    /// Whether it has no beat left.
    pub fn is_over(&self) -> bool {
        match &self.player {
            Player::Script(script) => script.is_over(),
            Player::Computer(.., outcome) => outcome.is_some(),
        }
    }

    /// Plays one beat, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        self.beat += 1;
        match &mut self.player {
            // A step that only prepares the next, by forcing a die or choosing ahead, is part of its beat.
            Player::Script(script) => {
                let extent = |script: &Script| (script.game().journal().len(), script.refused.len());
                let before = extent(script);
                while !script.is_over() && extent(script) == before {
                    script.step();
                }
            }
            // Where a move is cut up depends on the rules, and two reels have to keep in step.
            Player::Computer(game, auto_game, outcome) => loop {
                let mover = |auto_game: &AutoGame| {
                    auto_game
                        .upcoming()
                        .filter(|it| matches!(it, Command::Move { .. }))
                        .and_then(Command::actor)
                };
                *outcome = auto_game.step(game).or_else(|| auto_game.judge(game.world()));
                let last = game.journal().last().map(|entry| &entry.what);
                let has_stepped =
                    matches!(last, Some(&GameEvent::Moved { who, .. }) if Some(who) == mover(auto_game));
                if outcome.is_some() || !has_stepped {
                    break;
                }
            },
        }
        true
    }

    /// Goes to a beat, or to its end if it has fewer.
    pub fn wind_to(&mut self, beat: usize) -> Result<(), FileError> {
        if beat < self.beat {
            *self = Replay::new(self.take.clone(), self.rules.clone())?;
        }
        while self.beat < beat && self.advance() {}
        Ok(())
    }
}
