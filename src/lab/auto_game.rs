//! The computer plays both sides, until a fight or a delve is decided or has stalled.

use std::sync::Arc;

use bevy::prelude::World;
use serde::Serialize;

use super::LoadedScenario;
use super::day::Reserves;
use super::delve_summary::DelveSummary;
use crate::ai::Autopilot;
use crate::content::Side;
use crate::engine::commands::Command;
use crate::engine::dungeon::encounters;
use crate::engine::events::{GameEvent, JournalEntry};
use crate::engine::game::Game;
use crate::engine::state::{Creature, Ending, Fog, WorldExt, campaign};

/// How many commands a delve may go without laying a tile or defeating a monster before it has stalled.
const PATIENCE: u32 = 6000;

/// How many rounds a fight may go without a new low in total hit points before it has stalled.
const IDLE_ROUNDS: u32 = 100;

/// How many rounds a fight may last in all before it counts as stalled.
const MOST_ROUNDS: u32 = 2000;

/// How a fight or a delve ended, or that it stalled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Victory,
    Defeat,
    Retreat,
    Stalled,
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Outcome {
        match ending {
            Ending::Victory => Outcome::Victory,
            Ending::Defeat => Outcome::Defeat,
            Ending::Retreat => Outcome::Retreat,
        }
    }
}

/// How much of a game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Span {
    /// One fight. Holds the round that it was in when the computer took over.
    Fight(u32),
    /// The whole delve. Holds how many creatures there were at the start, so that later arrivals are not
    /// counted.
    Delve(usize),
}

/// Has the computer play one game, and detects when it ends or stalls.
pub struct AutoGame {
    pilot: Autopilot,
    span: Span,
    /// The best progress so far, and the round or command count at which it was reached.
    best: (i64, u32),
    commands: u32,
    /// How many journal entries have been examined.
    read: usize,
    /// The scenario, if it is fought several times in a row, and how many of its fights have been won.
    series: Option<(Arc<LoadedScenario>, u8)>,
    /// Whether a fight of the series has been won, and the next has yet to start.
    is_between_fights: bool,
    /// What the party had left as each fight of the series began.
    pub reserves: Vec<Reserves>,
}

impl AutoGame {
    /// Prepares to play the rest of the current fight or, outside a fight, the rest of the delve.
    pub fn new(game: &Game) -> AutoGame {
        let fight = game.world().fight().map(|fight| (Span::Fight(fight.round), (i64::MIN, fight.round)));
        fight.map_or_else(|| AutoGame::delve(game), |(span, best)| AutoGame::of(span, best))
    }

    fn of(span: Span, best: (i64, u32)) -> AutoGame {
        AutoGame {
            pilot: Autopilot::default(),
            span,
            best,
            commands: 0,
            read: 0,
            series: None,
            is_between_fights: false,
            reserves: Vec::new(),
        }
    }

    /// Has a won fight followed by another, as often as a scenario's day says.
    pub fn in_series(self, series: Option<Arc<LoadedScenario>>) -> AutoGame {
        AutoGame { series: series.map(|it| (it, 0)), ..self }
    }

    /// Prepares to play the rest of the delve, whether or not a fight is on.
    pub fn delve(game: &Game) -> AutoGame {
        AutoGame::of(Span::Delve(game.world().creatures().count()), (0, 0))
    }

    /// Whether play goes on to the end of the delve, not just of one fight.
    pub fn is_delve(&self) -> bool {
        matches!(self.span, Span::Delve(_))
    }

    /// Returns the computer's next planned command, if there is one.
    pub fn upcoming(&self) -> Option<&Command> {
        self.pilot.upcoming()
    }

    /// Records the progress at time `now`, and returns how long it is since progress last improved.
    fn idle_for(&mut self, progress: i64, now: u32) -> u32 {
        if progress > self.best.0 {
            self.best = (progress, now);
        }
        now.saturating_sub(self.best.1)
    }

    /// Returns the outcome if the game has ended or stalled.
    pub fn judge(&mut self, world: &World) -> Option<Outcome> {
        let outcome = self.outcome_so_far(world)?;
        self.is_between_fights = outcome == Outcome::Victory && self.has_more_fights();
        (!self.is_between_fights).then_some(outcome)
    }

    fn has_more_fights(&self) -> bool {
        self.series.as_ref().is_some_and(|(loaded, won)| won + 1 < loaded.day.fights)
    }

    fn outcome_so_far(&mut self, world: &World) -> Option<Outcome> {
        let progress = world.progress();
        if let Some(ending) = progress.ending {
            return Some(ending.into());
        }
        let has_stalled = match (self.span, &progress.fight) {
            (Span::Delve(own), _) => {
                // In a campaign, the current map's monsters are not first in the list of creatures.
                let own = if campaign::region(world).is_some() { 0 } else { own };
                let slain = world.creatures().take(own).filter(|it| it.is_down() && !it.is_hero()).count();
                // An endless campaign forgets the floors that it has left, so a win has to outweigh their tiles.
                let elsewhere =
                    campaign::of(world).tiles_elsewhere().0 + 1000 * campaign::of(world).won.len();
                let laid = world.resource::<Fog>().laid.iter().filter(|&&laid| laid).count();
                self.idle_for((slain + laid + elsewhere) as i64, self.commands) >= PATIENCE
            }
            (Span::Fight(_), None) => {
                let got_away = |it: Creature| !it.is_hero() && !it.is_down() && it.has_lost_the_party();
                return Some(if world.creatures().any(got_away) {
                    Outcome::Stalled
                } else {
                    Outcome::Victory
                });
            }
            (Span::Fight(first), Some(fight)) => {
                // In a delve the engine ends the fight, and a rule may affect when.
                let is_lost = encounters::party_is_down(world);
                let is_over = is_lost || world.side(Side::Foes).all(Creature::is_down);
                if progress.arena && is_over && !encounters::anyone_dying(world) {
                    return Some(if is_lost { Outcome::Defeat } else { Outcome::Victory });
                }
                let hp: i64 = world.present().map(|it| i64::from(it.hp())).sum();
                self.idle_for(-hp, fight.round) >= IDLE_ROUNDS
                    || fight.round >= first.saturating_add(MOST_ROUNDS)
            }
        };
        has_stalled.then_some(Outcome::Stalled)
    }

    /// Plays one command. If the game is already over, returns its outcome instead.
    pub fn step(&mut self, game: &mut Game) -> Option<Outcome> {
        let journal = game.journal();
        let is_news = |entry: &JournalEntry| {
            !matches!(
                entry.what,
                GameEvent::Moved { .. }
                    | GameEvent::Aimed { .. }
                    | GameEvent::Rolled(_)
                    | GameEvent::TurnBegan(_)
                    | GameEvent::Note { .. }
            )
        };
        let is_in_doubt = self.commands.is_multiple_of(100) || journal[self.read..].iter().any(is_news);
        self.read = journal.len();
        self.pilot.read_journal(journal);
        let outcome = is_in_doubt.then(|| self.judge(game.world())).flatten();
        if self.commands == 0 && self.series.is_some() {
            game.expect_more_fights(self.has_more_fights());
            self.reserves.push(Reserves::of(game.world()));
        }
        if let Some((loaded, won)) = self.series.take_if(|_| self.is_between_fights) {
            loaded.day.next_fight(game, &loaded.scenario);
            let reserves = std::mem::take(&mut self.reserves);
            *self = AutoGame { reserves, series: Some((loaded, won + 1)), ..AutoGame::new(game) };
        } else if outcome.is_none() {
            self.commands += 1;
            self.pilot.play(game);
        }
        outcome
    }

    /// Plays the game until it ends or stalls.
    pub fn finish(&mut self, game: &mut Game) -> Outcome {
        loop {
            if let Some(outcome) = self.step(game) {
                return outcome;
            }
        }
    }
}

/// Lets the computer play a delve until it ends or stalls.
pub fn play_through(game: &mut Game) -> DelveSummary {
    AutoGame::delve(game).finish(game);
    DelveSummary::of(game)
}
