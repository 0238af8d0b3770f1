//! The summary statistics of a delve.

use serde::Serialize;

use super::auto_game::Outcome;
use crate::content::Side;
use crate::engine::campaign::descent;
use crate::engine::game::Game;
use crate::engine::state::{Fog, Statistics, WorldExt, campaign, clock, statistics};
use crate::rules::delving::{exploration_turns, unexpected_events};

const TURNS: &str = "Exploration Turns";

const EVENTS: &str = "Unexpected events";

/// A summary of how a delve went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DelveSummary {
    pub outcome: Outcome,
    pub exploration_turns: u32,
    pub event_rolls: u32,
    pub unexpected_events: u32,
    pub fights: u32,
    pub tiles_laid: usize,
    pub tiles_total: usize,
    pub monsters_slain: usize,
    pub heroes_dead: usize,
    /// The minutes that have passed in the game world.
    pub minutes: u32,
    /// How many dungeons have been won, or `None` outside a campaign.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dungeons_won: Option<usize>,
    /// The score, in an endless campaign.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
}

impl DelveSummary {
    /// Summarises a game so far.
    pub fn of(game: &Game) -> DelveSummary {
        let world = game.world();
        let (tally, laid) = (world.resource::<Statistics>(), &world.resource::<Fog>().laid);
        let (journey, (laid_elsewhere, elsewhere)) =
            (campaign::of(world), campaign::of(world).tiles_elsewhere());
        let dead = |side: Side| {
            world
                .creatures()
                .chain(journey.monsters_elsewhere().map(|id| world.creature(id)))
                .filter(|it| it.side() == side && if it.is_hero() { it.is_dead() } else { it.is_down() })
                .count()
        };
        DelveSummary {
            outcome: world.progress().ending.map_or(Outcome::Stalled, Outcome::from),
            exploration_turns: tally.of(&exploration_turns::TURNS),
            event_rolls: tally.of(&unexpected_events::ROLLS),
            unexpected_events: tally.of(&unexpected_events::EVENTS),
            fights: tally.of(&statistics::FIGHTS),
            // A level with no tiles of its own is one tile, laid from the start.
            tiles_laid: (laid.iter().filter(|&&laid| laid).count() + laid_elsewhere).max(1),
            tiles_total: (laid.len() + elsewhere).max(1),
            monsters_slain: if campaign::is_endless(world) {
                descent::monsters_beaten(world)
            } else {
                dead(Side::Foes)
            },
            heroes_dead: dead(Side::Party) + tally.of(&statistics::BURIED) as usize,
            dungeons_won: campaign::region(world).map(|_| journey.won.len()),
            minutes: world.progress().clock.0 / 60,
            score: campaign::is_endless(world).then(|| descent::score(world)),
        }
    }

    /// Returns the labelled statistics, except those of rules that never came into play.
    pub fn highlights(&self) -> impl Iterator<Item = (&'static str, String)> {
        let idle = [(TURNS, self.exploration_turns), (EVENTS, self.event_rolls)];
        self.figures().into_iter().filter(move |it| !idle.contains(&(it.0, 0)))
    }

    /// Returns each statistic as a label and a value for display.
    pub fn figures(&self) -> [(&'static str, String); 7] {
        [
            ("Tiles laid", format!("{} of {}", self.tiles_laid, self.tiles_total)),
            (TURNS, self.exploration_turns.to_string()),
            (EVENTS, format!("{} out of {}", self.unexpected_events, self.event_rolls)),
            ("Fights", self.fights.to_string()),
            ("Monsters slain", self.monsters_slain.to_string()),
            ("Heroes dead", self.heroes_dead.to_string()),
            match (self.dungeons_won, self.score) {
                (Some(won), Some(score)) => ("Floors won", format!("{won}, for a score of {score}")),
                (Some(won), None) => {
                    ("Dungeons won", format!("{won} in {}", clock::days(self.minutes / (24 * 60))))
                }
                (None, _) => ("Time below", format!("{} h {:02} min", self.minutes / 60, self.minutes % 60)),
            },
        ]
    }
}
