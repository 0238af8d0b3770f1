//! Plays one subject thousands of times under several rulesets, with the same seeds for each ruleset.
//!
//! Every sum is an integer, so neither the order of the runs nor the number of threads changes the results.

mod budget;
mod creatures;
mod each_fight;
mod export;
mod finding;
mod forecast;
mod gains;
mod heat_map;
mod page;
mod plans;
mod results;
mod rosters;
mod sample;
mod stats;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use creatures::CreatureTotals;
pub use finding::{FAIR_WINS, difficulty};
pub use forecast::{Encounter, Forecast};
pub use heat_map::Happening;
pub use page::row;
pub use plans::{Plan, Sweep, Swept};
use rayon::prelude::*;
pub use results::Results;
pub use sample::Measure;
use sample::Sample;
#[cfg(test)]
pub use sample::firings;
pub use stats::{Change, Estimate};

use super::subject::{Prepared, Subject};
use crate::content::{FileError, SideTactics};
use crate::engine::game::Game;
use crate::engine::ruleset::{Rule, Ruleset};
use crate::engine::state::WorldExt;

/// The most runs that one experiment may have.
pub const MOST_RUNS: u32 = 10_000_000;

/// How many runs an experiment plays before it first looks whether its answer is clear. It looks again each time that they double.
const FIRST_LOOK: u32 = 100;

/// One ruleset of an experiment.
#[derive(Clone, Debug)]
pub struct Variant {
    pub label: String,
    pub rules: Ruleset,
}

/// Why an experiment cannot be run.
#[derive(Debug, thiserror::Error)]
pub enum SimError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Plan(String),
    #[error("no thread could be started: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// A batch of runs of a subject. Other threads can read the results as they fill in, and can cancel the
/// batch.
pub struct Experiment {
    pub subject: Subject,
    pub plan: Plan,
    /// The rulesets to play. Every later variant is compared with the first.
    pub variants: Vec<Variant>,
    pub runs: u32,
    /// The first run's seed. Each later run uses the next number.
    pub seed: u64,
    /// Whether each run is a whole delve rather than one fight.
    pub is_delve: bool,
    /// How well the computer plays, in place of what the subject says.
    pub tactics: Option<SideTactics>,
    /// Whether the results hold a heat map, which takes a little time.
    pub has_heat_map: bool,
    has_fixed_order: bool,
    /// The experience budget's word for each variant, where it has one.
    budgets: Vec<Option<&'static str>>,
    /// The numbers of runs after which the experiment stops if its answer is clear. The last is all of them.
    looks: Vec<u32>,
    prepared: Vec<Prepared>,
    results: Mutex<Results>,
    cancelled: AtomicBool,
}

impl Experiment {
    /// Sets up an experiment with `rules` as its base ruleset.
    pub fn new(
        subject: Subject,
        rules: &Ruleset,
        plan: Plan,
        runs: u32,
        seed: u64,
    ) -> Result<Experiment, SimError> {
        let variants = plan.variants(rules).map_err(SimError::Plan)?;
        let prepare = |(place, it): (usize, &Variant)| -> Result<Prepared, SimError> {
            Ok(plan.subject(&subject, place).map_err(SimError::Plan)?.under(&it.rules)?)
        };
        let prepared = variants.iter().enumerate().map(prepare).collect::<Result<Vec<_>, _>>()?;
        let first = subject.under(rules)?;
        let start = first.start(seed, None)?;
        if start.world().progress().ending.is_some() {
            return Err(SimError::Plan("that game is over, so there is nothing left to play".into()));
        }
        let (is_delve, has_fixed_order) = (first.auto_game(&start).is_delve(), subject.has_fixed_order());
        let (results, cancelled) = (Results::new(&variants, 1).into(), false.into());
        let budget =
            |it: &Prepared| (!is_delve).then(|| budget::label(it.start(seed, None).ok()?.world()))?;
        let (budgets, looks) = (prepared.iter().map(budget).collect(), vec![runs]);
        Ok(Experiment {
            subject,
            plan,
            variants,
            runs,
            seed,
            is_delve,
            tactics: None,
            has_heat_map: false,
            has_fixed_order,
            budgets,
            looks,
            prepared,
            results,
            cancelled,
        })
    }

    /// Has the computer play with these tactics, in place of the subject's own.
    pub fn with_tactics(mut self, tactics: SideTactics) -> Experiment {
        self.tactics = Some(tactics);
        Experiment {
            prepared: self.prepared.into_iter().map(|it| it.with_tactics(tactics)).collect(),
            ..self
        }
    }

    /// Has the experiment count where things happen, unless its runs go from map to map.
    pub fn with_heat_map(self) -> Experiment {
        Experiment { has_heat_map: self.subject.has_one_map(), ..self }
    }

    /// Returns a variant's game as one of its runs starts.
    pub fn start(&self, variant: usize, seed: u64) -> Result<Game, FileError> {
        self.prepared[variant].start(seed, None)
    }

    /// Has the experiment stop once its answer is clear. Its intervals are widened, so that they hold wherever it stops.
    pub fn until_clear(self) -> Experiment {
        let early =
            std::iter::successors(Some(FIRST_LOOK), |it| Some(2 * it)).take_while(|&it| it < self.runs);
        let looks: Vec<u32> = early.chain([self.runs]).collect();
        Experiment { results: Results::new(&self.variants, looks.len()).into(), looks, ..self }
    }

    /// Whether the experiment was cancelled, and did not end by itself.
    pub fn was_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Plays one run under the first ruleset, and returns the finished game.
    pub fn play(&self, seed: u64) -> Result<Game, FileError> {
        let mut game = self.start(0, seed)?;
        self.prepared[0].auto_game(&game).finish(&mut game);
        Ok(game)
    }

    /// Locks and returns the results so far.
    pub fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops the experiment once the games in progress have finished.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Plays the runs on `jobs` threads, and calls `progress` after each run.
    pub fn run(&self, jobs: NonZeroUsize, progress: impl Fn() + Sync) -> Result<(), SimError> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs.get()).build()?;
        let start = std::time::Instant::now();
        let spares = || self.prepared.iter().map(|_| None).collect::<Vec<_>>();
        let play = |spares: &mut Vec<Option<Game>>, run: u32| {
            let (seed, mut samples) = (self.seed.wrapping_add(run.into()), Vec::with_capacity(spares.len()));
            for (prepared, spare) in self.prepared.iter().zip(spares) {
                if self.was_cancelled() {
                    return Err(None);
                }
                let game = prepared.start(seed, spare.take())?;
                let auto_game = prepared.auto_game(&game);
                let game = spare.insert(game);
                let sample = samples.push_mut(Sample::play(game, auto_game));
                if self.has_heat_map {
                    sample.heat_map = heat_map::HeatMap::of(game);
                }
            }
            self.results().add(seed, &samples, start.elapsed());
            progress();
            Ok::<_, Option<FileError>>(())
        };
        for (first, &end) in [0].into_iter().chain(self.looks.iter().copied()).zip(&self.looks) {
            match threads.install(|| (first..end).into_par_iter().try_for_each_init(spares, play)) {
                Err(Some(error)) => return Err(error.into()),
                Ok(()) if !self.is_clear(&self.results()) => {}
                _ => break,
            }
        }
        Ok(())
    }
}

impl Experiment {
    /// Returns every rule that is on in the first variant or the last.
    pub fn rules(&self) -> Vec<&'static Rule> {
        let ends = self.variants.first().zip(self.variants.last());
        ends.map(|(first, last)| crate::rules::in_either(&first.rules, &last.rules)).unwrap_or_default()
    }
}
