//! Plays one subject thousands of times under several rulesets, with the same seeds for each ruleset.
//!
//! Every sum is an integer, so neither the order of the runs nor the number of threads changes the results.

mod creatures;
mod export;
mod finding;
mod forecast;
mod plans;
mod results;
mod rosters;
mod sample;
mod stats;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use creatures::CreatureTotals;
pub use finding::difficulty;
pub use forecast::{Encounter, Forecast};
pub use plans::{Plan, Sweep, Swept};
use rayon::prelude::*;
pub use results::Results;
pub use sample::Measure;
use sample::Sample;
#[cfg(test)]
pub use sample::firings;
pub use stats::{Change, Estimate};

use super::subject::{Prepared, Subject};
use crate::content::FileError;
use crate::engine::game::Game;
use crate::engine::ruleset::{Rule, Ruleset};

/// The most runs that one experiment may have.
pub const MOST_RUNS: u32 = 10_000_000;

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
    has_fixed_order: bool,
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
        let (is_delve, has_fixed_order) =
            (first.auto_game(&first.start(seed, None)?).is_delve(), subject.has_fixed_order());
        let (results, cancelled) = (Results::new(&variants).into(), false.into());
        Ok(Experiment {
            subject,
            plan,
            variants,
            runs,
            seed,
            is_delve,
            has_fixed_order,
            prepared,
            results,
            cancelled,
        })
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
                if self.cancelled.load(Ordering::Relaxed) {
                    return Err(None);
                }
                let game = prepared.start(seed, spare.take())?;
                let auto_game = prepared.auto_game(&game);
                samples.push(Sample::play(spare.insert(game), auto_game));
            }
            self.results().add(seed, &samples, start.elapsed());
            progress();
            Ok::<_, Option<FileError>>(())
        };
        let played = threads.install(|| (0..self.runs).into_par_iter().try_for_each_init(spares, play));
        played.err().flatten().map_or(Ok(()), |error| Err(error.into()))
    }
}

impl Experiment {
    /// Returns every rule that is on in the first variant or the last.
    pub fn rules(&self) -> Vec<&'static Rule> {
        let ends = self.variants.first().zip(self.variants.last());
        ends.map(|(first, last)| crate::rules::in_either(&first.rules, &last.rules)).unwrap_or_default()
    }
}
