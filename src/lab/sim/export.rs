//! Formats an experiment's results as text, JSON and CSV.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::creatures::CreatureTotals;
use super::plans::Plan;
use super::results::{Results, Totals};
use super::sample::Measure;
use super::stats::{Change, Estimate};
use super::{Experiment, Variant};
use crate::content::Side;
use crate::engine::ruleset::Rule;
use crate::lab::auto_game::Outcome;

impl Measure {
    /// Formats a number in this measure's unit. A change shows its sign, and a change in a share is in
    /// percentage points.
    pub fn number(self, figure: f64, is_change: bool) -> String {
        let figure = if self.is_share() { 100.0 * figure } else { figure };
        let digits = if self.is_share() || matches!(self, Measure::DamageDealt | Measure::DamageTaken) {
            1
        } else {
            2
        };
        match is_change {
            _ if !figure.is_finite() => "?".into(),
            true => format!("{figure:+.digits$}"),
            false => format!("{figure:.digits$}{}", if self.is_share() { "%" } else { "" }),
        }
    }

    /// Formats an estimate's interval, in brackets.
    pub fn interval(self, figure: Estimate, is_change: bool) -> String {
        format!(
            "({} to {})",
            self.number(figure.low, is_change).trim_end_matches('%'),
            self.number(figure.high, is_change)
        )
    }

    /// Formats an estimate's value and its interval.
    pub fn in_words(self, figure: Estimate, is_change: bool) -> String {
        format!("{} {}", self.number(figure.value, is_change), self.interval(figure, is_change))
    }
}

impl Experiment {
    /// Returns the plural noun for the runs: "delves", "fights", or "days" of fights in a row.
    pub fn unit(&self) -> &'static str {
        let has_days = self.subject.day().fights > 1
            || matches!(&self.plan, Plan::Sweep(it) if it.of == super::Swept::Fights);
        if self.is_delve {
            "delves"
        } else if has_days {
            "days"
        } else {
            "fights"
        }
    }

    /// Returns the rule that a ranking's variant at index `place` leaves out.
    pub fn left_out(&self, place: usize) -> &'static Rule {
        self.variants[0].rules.rules[place - 1]
    }

    /// Returns the results as `sim --json` prints them.
    pub fn json(&self, results: &Results) -> Value {
        let variants = self.variants.iter().zip(&results.totals).enumerate();
        let variants: Vec<_> = variants
            .map(|(place, (variant, totals))| variant_json(variant, totals, results.runs, place > 0))
            .collect();
        let mut all = json!({
            "subject": self.subject.name(), "runs": results.runs, "seed": self.seed, "seconds": results.took.as_secs_f64(),
            "finding": self.finding(results, None), "never_fired": self.untested(results).iter().map(|rule| &rule.id).collect::<Vec<_>>(),
        "variants": variants,
        });
        for (place, budget) in self.budgets.iter().enumerate() {
            all["variants"][place]["label_by_wins"] =
                super::difficulty(results.totals[place].figure(Measure::Wins).value).into();
            all["variants"][place]["label_by_experience"] = json!(budget);
        }
        if let Plan::Rank(by) = self.plan {
            let entry = |place: usize| {
                let effect = changes_json(|measure| results.totals[place].change(measure).reversed());
                json!({ "rule": self.left_out(place).id, "variant": place, "effect": effect })
            };
            all["ranking"] = results.ranked(by).into_iter().map(entry).collect();
        }
        all
    }

    /// Returns the results as `sim --csv` prints them, with a row for each ruleset and measure.
    pub fn csv(&self, results: &Results) -> std::io::Result<Vec<u8>> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let head = [
            "subject",
            "rules",
            "runs",
            "measure",
            "value",
            "low",
            "high",
            "change",
            "change_low",
            "change_high",
            "verdict",
        ];
        sheet.write_record(head)?;
        let cells = |it: Estimate| {
            [it.value, it.low, it.high]
                .map(|it| if it.is_finite() { format!("{it:.6}") } else { String::new() })
        };
        for (place, (variant, totals)) in self.variants.iter().zip(&results.totals).enumerate() {
            let measures = Measure::all()
                .map(|it| (it.key().into(), totals.figure(it), (place > 0).then(|| totals.change(it))));
            let firings =
                totals.firings(variant).map(|(rule, times, _)| (format!("fired:{}", rule.id), times, None));
            for (measure, figure, change) in measures.into_iter().chain(firings) {
                let start = [
                    as_text(&self.subject.name()),
                    as_text(&variant.label),
                    results.runs.to_string(),
                    measure,
                ];
                let (by, verdict) = change
                    .map(|it| (cells(it.by), self.verdict(results, place, it).to_string()))
                    .unwrap_or_default();
                sheet.write_record(start.into_iter().chain(cells(figure)).chain(by).chain([verdict]))?;
            }
        }
        sheet.into_inner().map_err(|error| error.into_error())
    }
}

/// Escapes a cell so that a spreadsheet will not read it as a formula.
fn as_text(words: &str) -> String {
    let is_risky =
        words.trim_start().starts_with(['=', '+', '-', '@']) || words.starts_with(['\t', '\r', '\n']);
    format!("{}{words}", if is_risky { "'" } else { "" })
}

pub(super) fn change_json(change: Change) -> Value {
    json!({ "change": change.by.value, "ci95": [change.by.low, change.by.high], "within_noise": change.is_noise() })
}

fn changes_json(change: impl Fn(Measure) -> Change) -> Map<String, Value> {
    Measure::all().into_iter().map(|measure| (measure.key().into(), change_json(change(measure)))).collect()
}

fn means_json(counts: &BTreeMap<impl ToString, i64>, runs: u32) -> Value {
    counts.iter().map(|(key, &sum)| (key.to_string(), sum as f64 / f64::from(runs.max(1)))).collect()
}

fn creature_json(side: Side, sums: &CreatureTotals, runs: u32) -> Value {
    let figures = CreatureTotals::KEYS.into_iter().zip(sums.means(runs).map(Value::from));
    let rest = [
        ("side", json!(side)),
        ("powers_used", means_json(&sums.powers, runs)),
        ("rules_fired", means_json(&sums.rules, runs)),
    ];
    figures.chain(rest).collect()
}

fn variant_json(variant: &Variant, totals: &Totals, runs: u32, is_compared: bool) -> Value {
    let creatures = totals
        .creatures
        .iter()
        .map(|((side, name), sums)| (name.to_string(), creature_json(*side, sums, runs)));
    let side = |side| creature_json(side, &totals.side(side), runs);
    let fired = totals.firings(variant).map(|(rule, times, ever)| {
        let figures = json!({
            "mean": times.value, "mean_ci95": [times.low, times.high], "share": ever.value, "share_ci95": [ever.low, ever.high],
        });
        (rule.id.to_string(), figures)
    });
    let notable =
        totals.notable().map(|(it, seed)| (it.name().to_lowercase().replace(' ', "_"), seed.into()));
    let mut all = json!({
        "label": variant.label, "rules": variant.rules.rules.iter().map(|rule| &rule.id).collect::<Vec<_>>(),
        "victories": totals.count(Outcome::Victory), "defeats": totals.count(Outcome::Defeat),
        "retreats": totals.count(Outcome::Retreat), "stalemates": totals.count(Outcome::Stalled),
        "rules_fired": fired.collect::<Map<_, _>>(), "creatures": creatures.collect::<Map<_, _>>(),
        "sides": {"party": side(Side::Party), "foes": side(Side::Foes)},
        "fights": totals.each_fight.json(totals.looks),
        "notable_seeds": notable.collect::<Map<_, _>>(),
    });
    for (measure, figure) in Measure::all().map(|it| (it.key(), totals.figure(it))) {
        all[measure] = figure.value.into();
        all[format!("{measure}_ci95")] = json!([figure.low, figure.high]);
    }
    if is_compared {
        all["difference"] = changes_json(|measure| totals.change(measure)).into();
        totals.gains.add_to_json(&mut all, runs, totals.looks);
    }
    all
}
