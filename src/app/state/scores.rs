//! The best runs of endless campaigns, which last from one game to the next.

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::client::DescentView;
use crate::content::Difficulty;

/// The most runs that are kept for each difficulty.
const KEPT: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub score: u32,
    pub floors: u32,
    pub seed: u64,
    pub difficulty: Difficulty,
}

/// The best runs, the best first. They are saved in `scores.ron`.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores(Vec<Run>);

impl Scores {
    /// Adds a run that is over, unless it is there already or is not among the best.
    pub fn record(&mut self, run: &DescentView) {
        let run =
            Run { score: run.score, floors: run.floors_won, seed: run.seed, difficulty: run.difficulty };
        if !self.0.contains(&run) {
            self.0.insert(self.0.partition_point(|it| it.score >= run.score), run);
            let mut counts = [0; Difficulty::ALL.len()];
            self.0.retain(|it| {
                counts[it.difficulty as usize] += 1;
                counts[it.difficulty as usize] <= KEPT
            });
        }
    }

    pub fn at(&self, difficulty: Difficulty) -> impl Iterator<Item = &Run> {
        self.0.iter().filter(move |it| it.difficulty == difficulty)
    }

    pub fn best(&self, difficulty: Difficulty) -> u32 {
        self.at(difficulty).next().map_or(0, |it| it.score)
    }
}
