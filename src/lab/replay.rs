//! Replays for watching: a game advances one beat at a time, and rewinds by playing again from the start.

use super::auto_game::{AutoGame, Outcome};
use super::open::LoadedScenario;
use super::report::Refused;
use super::script::Script;
use super::subject::Subject;
use crate::content::{FileError, SideTactics};
use crate::engine::commands::Command;
use crate::engine::events::GameEvent;
use crate::engine::game::Game;
use crate::engine::ruleset::Ruleset;

/// What a [`Replay`] plays: a script, or a run by the computer.
#[derive(Clone)]
pub enum Playback {
    /// A scenario's own script, with its own dice.
    Script(Box<LoadedScenario>),
    /// The computer's play of a subject, as in the experiment run with this seed and any tactics of its own.
    Computer(Box<Subject>, u64, Option<SideTactics>),
}

enum Player {
    Script(Box<Script>),
    Computer(Box<Game>, Box<AutoGame>, Option<Outcome>),
}

/// A [`Playback`] being played under a ruleset. A beat is one step of a script, or one action or move by the
/// computer.
pub struct Replay {
    playback: Playback,
    rules: Ruleset,
    player: Player,
    beat: usize,
}

impl Replay {
    /// Creates a replay at beat 0.
    pub fn new(playback: Playback, rules: Ruleset) -> Result<Replay, FileError> {
        let mut player = match &playback {
            Playback::Script(loaded) => Player::Script(Script::open(loaded, rules.clone())?.into()),
            Playback::Computer(subject, seed, tactics) => {
                let prepared =
                    tactics.iter().fold(subject.under(&rules)?, |it, &tactics| it.with_tactics(tactics));
                let game = prepared.start(*seed, None)?;
                let auto_game = prepared.auto_game(&game);
                Player::Computer(game.into(), auto_game.into(), None)
            }
        };
        match &mut player {
            Player::Script(script) => script.trace_clauses(),
            Player::Computer(game, ..) => game.trace_clauses(),
        }
        Ok(Replay { playback, rules, player, beat: 0 })
    }

    /// Returns the game in its current state.
    pub fn game(&self) -> &Game {
        match &self.player {
            Player::Script(script) => script.game(),
            Player::Computer(game, ..) => game,
        }
    }

    /// Returns how many beats have been played.
    pub fn beat(&self) -> usize {
        self.beat
    }

    /// Returns the outcome of the computer's game, if it has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Player::Computer(.., outcome) = self.player { outcome } else { None }
    }

    /// Returns the script steps that the rules have refused.
    pub fn refusals(&self) -> &[Refused] {
        if let Player::Script(script) = &self.player { &script.refused } else { &[] }
    }

    /// Returns why the rules refused the latest script step, if they did.
    pub fn last_refusal(&self) -> Option<&str> {
        let Player::Script(script) = &self.player else { return None };
        script.refused.last().filter(|it| it.step + 1 == script.played).map(|it| it.reason.as_str())
    }

    /// Whether the nearest legal thing was played in place of the latest script step.
    pub fn has_improvised(&self) -> bool {
        matches!(&self.player, Player::Script(script) if script.has_improvised)
    }

    /// Whether there are no beats left.
    pub fn is_over(&self) -> bool {
        match &self.player {
            Player::Script(script) => script.is_over(),
            Player::Computer(.., outcome) => outcome.is_some(),
        }
    }

    /// Plays one beat. Returns false if none was left.
    pub fn advance(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        self.beat += 1;
        match &mut self.player {
            // A step that only forces a die or chooses ahead shares a beat with the step after it.
            Player::Script(script) => {
                let extent = |script: &Script| (script.game().journal().len(), script.refused.len());
                let before = extent(script);
                while !script.is_over() && extent(script) == before {
                    script.step();
                }
            }
            // A whole move is one beat: the rules decide how it is split into commands, and two replays must
            // stay in step.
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

    /// Seeks to a beat, or to the end if the replay is shorter.
    pub fn seek_to(&mut self, beat: usize) -> Result<(), FileError> {
        if beat < self.beat {
            *self = Replay::new(self.playback.clone(), self.rules.clone())?;
        }
        while self.beat < beat && self.advance() {}
        Ok(())
    }
}
