//! The figures of each of several fights in a row: how often it is reached and won, and with what.

use serde_json::{Value, json};

use super::sample::{Measure, Sample};
use super::stats::Sums;
use crate::lab::Outcome;
use crate::lab::day::Reserves;

/// The sums of each fight, over the runs that reach it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EachFight(Vec<(Sums, Reserves)>);

fn share([left, most]: [i64; 2]) -> Option<f64> {
    (most > 0).then(|| left as f64 / most as f64)
}

impl EachFight {
    pub(super) fn add(&mut self, sample: &Sample) {
        self.0.resize(self.0.len().max(sample.reserves.len()), Default::default());
        for (place, ((wins, all), &reserves)) in self.0.iter_mut().zip(&sample.reserves).enumerate() {
            wins.add((place + 1 < sample.reserves.len() || sample.outcome == Outcome::Victory).into());
            all.add(reserves);
        }
    }

    /// Returns a table with a head and a row for each fight, or nothing for a lone fight.
    pub fn table(&self, looks: usize) -> Vec<Vec<String>> {
        let head =
            ["Fight", "Runs that reach it", "Won, once reached", "Hit points left", "Spell levels left"];
        let percent = |it| share(it).map_or(String::new(), |it| format!("{:.0}%", 100.0 * it));
        let rows = (1..).zip(&self.0).map(|(number, (wins, left)): (u8, _)| {
            let won = Measure::Wins.in_words(wins.share(looks), false);
            vec![
                number.to_string(),
                wins.count().to_string(),
                won,
                percent(left.hit_points),
                percent(left.spell_levels),
            ]
        });
        self.0.first().map(|_| head.map(String::from).into()).into_iter().chain(rows).collect()
    }

    /// Returns a sentence about the last fight that any run has reached, unless that is the first.
    pub(super) fn finding(&self) -> Option<String> {
        let (wins, left) = self.0.last().filter(|_| self.0.len() > 1)?;
        let (won, hit_points) =
            (Measure::Wins.number(wins.share(1).value, false), 100.0 * share(left.hit_points)?);
        Some(format!(
            "Where it gets to fight {}, with {hit_points:.0}% of its hit points, it wins {won}.",
            self.0.len()
        ))
    }

    pub(super) fn json(&self, looks: usize) -> Value {
        let fight = |(wins, left): &(Sums, Reserves)| {
            let won = wins.share(looks);
            json!({
                "reached": wins.count(), "win_rate": won.value, "win_rate_ci95": [won.low, won.high],
                "hit_points_left": share(left.hit_points), "spell_levels_left": share(left.spell_levels),
            })
        };
        self.0.iter().map(fight).collect()
    }
}
