//! Who gains from a change of rules: how each creature's figures differ from those of the same run under the first ruleset.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::CreatureTotals;
use super::sample::{Measure, Sample};
use super::stats::{Change, Sums};
use crate::content::Side;

/// Each figure that is compared: its heading, its JSON key, and a measure in the same unit.
const FIGURES: [(&str, &str, Measure); 3] = [
    ("Dealt", "mean_damage_dealt", Measure::DamageDealt),
    ("Taken", "mean_damage_taken", Measure::DamageTaken),
    ("Downed", "mean_times_downed", Measure::HeroesDowned),
];

/// A creature by its name or, with none, its whole side.
type Who = (Side, Option<Arc<str>>);

/// The sums of each creature's and each side's differences, run by run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gains(BTreeMap<Who, [Sums; 3]>);

fn name((side, name): &Who) -> &str {
    name.as_deref().unwrap_or(if *side == Side::Party { "The party" } else { "The foes" })
}

impl Gains {
    pub(super) fn add(&mut self, sample: &Sample, first: &Sample) {
        let mut changes = BTreeMap::<Who, [i64; 3]>::new();
        for (sign, sample) in [(1, sample), (-1, first)] {
            for ((side, name), CreatureTotals { damage_dealt, damage_taken, times_downed, .. }) in
                &sample.creatures
            {
                for who in [(*side, Some(name.clone())), (*side, None)] {
                    let figures = changes.entry(who).or_default().iter_mut();
                    figures
                        .zip([damage_dealt, damage_taken, times_downed])
                        .for_each(|(sum, it)| *sum += sign * it);
                }
            }
        }
        for (who, figures) in changes {
            self.0.entry(who).or_default().iter_mut().zip(figures).for_each(|(sums, it)| sums.add(it));
        }
    }

    /// Returns each side's changes, followed by those of its creatures. The intervals of one figure all hold together.
    fn changes(&self, runs: u32, looks: usize) -> impl Iterator<Item = (&Who, [Change; 3])> {
        let change = move |sums: Sums, unit: Measure| {
            sums.with_zeros_up_to(runs).change_in_mean(unit.step(1), self.0.len() * looks)
        };
        self.0.iter().map(move |(who, sums)| (who, [0, 1, 2].map(|it| change(sums[it], FIGURES[it].2))))
    }

    /// Returns a table with a head and a row for each side and creature. An arrow marks a change that is more than noise.
    pub fn table(&self, runs: u32, looks: usize) -> Vec<Vec<String>> {
        let cell = |(change, (.., unit)): (Change, (_, _, Measure))| {
            let arrow = if change.is_noise() {
                ""
            } else if change.by.value > 0.0 {
                " ▲"
            } else {
                " ▼"
            };
            format!("{}{arrow}", unit.in_words(change.by, true))
        };
        let rows = self
            .changes(runs, looks)
            .map(|(who, changes)| super::row(name(who), changes.into_iter().zip(FIGURES).map(cell)));
        self.0
            .first_key_value()
            .map(|_| super::row("Who gains", FIGURES.map(|it| it.0.into())))
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// Adds a `difference` to each creature and side of a variant's JSON.
    pub(super) fn add_to_json(&self, variant: &mut Value, runs: u32, looks: usize) {
        for ((side, name), changes) in self.changes(runs, looks) {
            let figures =
                FIGURES.iter().zip(changes).map(|(it, change)| (it.1, super::export::change_json(change)));
            let own = match name {
                Some(name) => variant["creatures"].get_mut(&**name),
                None => variant["sides"].get_mut(if *side == Side::Party { "party" } else { "foes" }),
            };
            own.into_iter()
                .zip([Value::from_iter(figures)])
                .for_each(|(own, figures)| own["difference"] = figures);
        }
    }
}
