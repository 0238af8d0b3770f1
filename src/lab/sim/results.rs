//! The accumulated results of an experiment. Their size does not grow with the number of runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use super::Variant;
use super::creatures::{CreatureRow, CreatureTotals, Creatures};
use super::each_fight::EachFight;
use super::gains::Gains;
use super::heat_map::HeatMap;
use super::sample::{Measure, Sample};
use super::stats::{Change, Estimate, Sums};
use crate::content::Side;
use crate::engine::ruleset::Rule;
use crate::lab::auto_game::Outcome;

/// A reason why a run is worth watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notable {
    WorstDefeat,
    NarrowestWin,
    EasiestWin,
    Longest,
    Stalemate,
    /// The party won the run under the first ruleset, but not under this one.
    TurnedToLoss,
    TurnedToWin,
}

impl Notable {
    /// Returns the display name.
    pub fn name(self) -> &'static str {
        let names = [
            "Worst defeat",
            "Narrowest win",
            "Easiest win",
            "Longest",
            "Stalemate",
            "Turned to a loss",
            "Turned to a win",
        ];
        names[self as usize]
    }
}

/// The accumulated results of the runs under one ruleset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// How many runs ended in each [`Outcome`].
    outcomes: [u32; 4],
    /// The size of the party.
    heroes: i64,
    /// How many variants are compared with the first. The more there are, the likelier one is to stand out by
    /// chance.
    comparisons: usize,
    /// How often the experiment may look at its results to see whether it can stop. Each look is another chance to be misled.
    pub(super) looks: usize,
    figures: [Sums; Measure::COUNT],
    /// For each measure, the sums of each run's difference from the same run under the first ruleset.
    changes: [Sums; Measure::COUNT],
    /// For each rule in force, the sums of how often it fired in a run and of whether it fired at all.
    firings: Vec<[Sums; 2]>,
    pub creatures: Creatures,
    pub(super) gains: Gains,
    pub(super) each_fight: EachFight,
    pub heat_map: HeatMap,
    /// For each number of rounds, how many runs took that many, and the lowest seed among them.
    pub rounds: BTreeMap<i64, (u32, u64)>,
    /// For each number of hero deaths, how many runs had that many, and the lowest seed among them.
    pub deaths: BTreeMap<i64, (u32, u64)>,
    /// The score and seed of the best run of each notable kind. A tie goes to the lowest seed.
    notable: BTreeMap<Notable, ((i64, i64), Reverse<u64>)>,
}

impl Totals {
    fn add(&mut self, seed: u64, sample: &Sample, first: &Sample) {
        self.outcomes[sample.outcome as usize] += 1;
        self.heroes = self.heroes.max(sample.heroes);
        for measure in Measure::all() {
            self.figures[measure as usize].add(sample[measure]);
            self.changes[measure as usize].add(sample[measure] - first[measure]);
        }
        for ([times, ever], &count) in self.firings.iter_mut().zip(&sample.firings) {
            times.add(count);
            ever.add(count.min(1));
        }
        for (who, more) in &sample.creatures {
            self.creatures.entry(who.clone()).or_default().add(more);
        }
        self.heat_map.add(&sample.heat_map);
        self.each_fight.add(sample);
        if self.comparisons == 1 && !std::ptr::eq(sample, first) {
            self.gains.add(sample, first);
        }
        let (deaths, rounds, margin) = (sample[Measure::HeroDeaths], sample[Measure::Rounds], sample.margin);
        for (spread, figure) in [(&mut self.rounds, rounds), (&mut self.deaths, deaths)] {
            let (count, earliest) = spread.entry(figure).or_insert((0, seed));
            (*count, *earliest) = (*count + 1, seed.min(*earliest));
        }
        let (won, had_won) = (sample.outcome == Outcome::Victory, first.outcome == Outcome::Victory);
        let swing = ((margin - first.margin).abs(), 0);
        for (notable, is_one, score) in [
            (Notable::WorstDefeat, sample.outcome == Outcome::Defeat, (deaths, -margin)),
            (Notable::NarrowestWin, won, (deaths, -margin)),
            (Notable::EasiestWin, won, (margin, -rounds)),
            (Notable::Longest, sample.outcome != Outcome::Stalled, (rounds, 0)),
            (Notable::Stalemate, sample.outcome == Outcome::Stalled, (0, 0)),
            (Notable::TurnedToLoss, had_won && !won, swing),
            (Notable::TurnedToWin, won && !had_won, swing),
        ] {
            if is_one {
                let best = self.notable.entry(notable).or_insert((score, Reverse(seed)));
                *best = (score, Reverse(seed)).max(*best);
            }
        }
    }

    /// Returns how many runs ended in `outcome`.
    pub fn count(&self, outcome: Outcome) -> u32 {
        self.outcomes[outcome as usize]
    }

    /// Returns a measure's mean or, for wins and stalemates, its share of the runs.
    pub fn figure(&self, measure: Measure) -> Estimate {
        let sums = self.figures[measure as usize];
        if measure.is_share() {
            sums.share(self.looks)
        } else {
            sums.mean(measure.step(self.heroes), self.looks)
        }
    }

    /// Returns how a measure differs from its value under the first ruleset.
    pub fn change(&self, measure: Measure) -> Change {
        let sums = self.changes[measure as usize];
        if measure.is_share() {
            sums.change_in_share(self.comparisons * self.looks)
        } else {
            sums.change_in_mean(measure.step(self.heroes), self.comparisons * self.looks)
        }
    }

    /// Returns each rule of `variant`, with its mean firings per run and the share of runs in which it fired.
    pub fn firings(&self, variant: &Variant) -> impl Iterator<Item = (&'static Rule, Estimate, Estimate)> {
        variant
            .rules
            .rules
            .iter()
            .zip(&self.firings)
            .map(|(&rule, [times, ever])| (rule, times.mean(1, self.looks), ever.share(self.looks)))
    }

    /// Returns the sums of all of a side's creatures.
    pub fn side(&self, side: Side) -> CreatureTotals {
        let mut all = CreatureTotals::default();
        self.creatures.iter().filter(|it| it.0.0 == side).for_each(|it| all.add(it.1));
        all
    }

    /// Returns a row for each side, followed by one for each of its creatures.
    pub fn creature_rows(&self, runs: u32) -> impl Iterator<Item = CreatureRow> {
        [(Side::Party, "The party"), (Side::Foes, "The foes")].into_iter().flat_map(move |(side, name)| {
            let own = self.creatures.iter().filter(move |it| it.0.0 == side);
            [self.side(side).row(side, name.into(), runs)]
                .into_iter()
                .chain(own.map(move |it| it.1.row(side, it.0.1.clone(), runs)))
        })
    }

    /// Returns the tables that only some experiments have, each with its title: who gains, and each of several fights in a row.
    pub fn further_tables(&self, runs: u32) -> impl Iterator<Item = (&'static str, Vec<Vec<String>>)> {
        let gains = ("Each creature's difference from the first ruleset", self.gains.table(runs, self.looks));
        [gains, ("Each fight in turn", self.each_fight.table(self.looks))]
            .into_iter()
            .filter(|it| !it.1.is_empty())
    }

    /// Returns the seeds of the runs that are worth watching.
    pub fn notable(&self) -> impl Iterator<Item = (Notable, u64)> {
        self.notable.iter().map(|(&notable, &(_, Reverse(seed)))| (notable, seed))
    }
}

/// The results of the runs that have been played under every ruleset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub runs: u32,
    /// How long the runs took. No other result depends on the machine.
    pub took: Duration,
    /// The totals for each variant, in the variants' order.
    pub totals: Vec<Totals>,
}

impl Results {
    pub(super) fn new(variants: &[Variant], looks: usize) -> Results {
        let totals = |it: &Variant| Totals {
            firings: vec![Default::default(); it.rules.rules.len()],
            comparisons: variants.len().saturating_sub(1),
            looks,
            ..Default::default()
        };
        Results { runs: 0, took: Duration::ZERO, totals: variants.iter().map(totals).collect() }
    }

    pub(super) fn add(&mut self, seed: u64, samples: &[Sample], took: Duration) {
        (self.runs, self.took) = (self.runs + 1, took.max(self.took));
        self.totals
            .iter_mut()
            .zip(samples)
            .for_each(|(totals, sample)| totals.add(seed, sample, &samples[0]));
    }

    /// Returns the measures worth showing: wins, deaths, rounds, and any other but turns that is not always
    /// zero.
    pub fn telling(&self) -> impl Iterator<Item = Measure> {
        let is_usual = |measure| matches!(measure, Measure::Wins | Measure::HeroDeaths | Measure::Rounds);
        let has_some = |measure| self.totals.iter().any(|totals| totals.figure(measure).value > 0.0);
        Measure::all()
            .into_iter()
            .filter(move |&measure| is_usual(measure) || (has_some(measure) && measure != Measure::Turns))
    }

    /// Returns the index of each variant after the first, sorted by how much it changes `by`, largest change
    /// first.
    pub fn ranked(&self, by: Measure) -> Vec<usize> {
        let size = |place: usize| {
            [by, Measure::HeroDeaths, Measure::DamageTaken]
                .map(|it| self.totals[place].change(it).by.value.abs())
        };
        let mut places: Vec<usize> = (1..self.totals.len()).collect();
        places.sort_by(|&a, &b| size(b).partial_cmp(&size(a)).unwrap_or(std::cmp::Ordering::Equal));
        places
    }
}
