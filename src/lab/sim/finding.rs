//! The answer to an experiment's question, in a sentence or two.

use super::plans::Plan;
use super::results::Results;
use super::sample::Measure;
use super::stats::Change;
use super::{Experiment, Sweep, Swept};
use crate::engine::ruleset::{Rule, RuleTopic};
use crate::rules::written;

/// The least share of runs that the party wins, of something that is fair.
const FAIR: f64 = FAIR_WINS as f64 / 100.0;
/// The same, in percent.
pub const FAIR_WINS: u8 = 60;

/// Returns the plain word for something of which the party wins this share.
pub fn difficulty(won: f64) -> &'static str {
    match won {
        0.9.. => "easy",
        FAIR.. => "fair",
        0.3.. => "hard",
        _ => "deadly",
    }
}

/// Rates a dungeon's difficulty from the shares of delves that are won and that stall.
fn rating(won: f64, stalled: f64) -> String {
    match stalled > 0.2 {
        true => "Too many stall for a rating: watch one, to see where.".into(),
        false => format!("The dungeon is {}.", difficulty(won)),
    }
}

/// Names the hardest of a sweep's counts or levels at which the party still wins often enough.
fn fair_fight(sweep: &Sweep, results: &Results) -> String {
    let wins = results.totals.iter().map(|it| it.figure(Measure::Wins)).zip(&sweep.values);
    let hardness =
        |value: &str| value.parse().unwrap_or(0) * if sweep.of == Swept::PartyLevel { -1 } else { 1 };
    let wanted = f64::from(sweep.least_wins) / 100.0;
    let least = Measure::Wins.number(wanted, false);
    match wins
        .filter(|it| it.0.value >= wanted)
        .min_by(|a, b| a.0.value.total_cmp(&b.0.value).then(hardness(b.1).cmp(&hardness(a.1))))
    {
        None => format!("None is fair: the party never wins as much as {least}."),
        Some((won, value)) => {
            let hardest = match &sweep.of {
                Swept::Count(id) => format!("{id} × {value}"),
                Swept::PartyLevel => format!("at level {value}"),
                _ => format!("{value} in a row"),
            };
            let doubt =
                if won.low < wanted { format!(" That is within noise of {least}.") } else { String::new() };
            let won = Measure::Wins.number(won.value, false);
            format!(
                "The hardest that the party wins at least {least} of the time is {hardest}: it wins {won}.{doubt}"
            )
        }
    }
}

impl Experiment {
    /// Returns the rules under test that never fired, about which the runs say nothing.
    pub fn untested(&self, results: &Results) -> Vec<&'static Rule> {
        let tested = match &self.plan {
            Plan::Alone | Plan::Rank(_) => self.variants[0].rules.rules.clone(),
            Plan::Versus(other) => written::differences(&self.variants[0].rules, other),
            Plan::Sweep(sweep) => self
                .rules()
                .into_iter()
                .filter(|it| matches!(&sweep.of, Swept::Setting(rule, _) if it.id == *rule))
                .collect(),
        };
        let fired = |rule: &Rule| {
            let mut firings =
                self.variants.iter().zip(&results.totals).flat_map(|(it, totals)| totals.firings(it));
            firings.any(|(own, times, _)| own.id == rule.id && times.value > 0.0)
        };
        // A rule that only forbids or permits has nothing to count, so changed runs are its only sign.
        let has_changed = results
            .totals
            .iter()
            .skip(1)
            .any(|it| results.telling().any(|measure| !it.change(measure).is_nil));
        let is_uncounted =
            |rule: &Rule| rule.file.is_some_and(|file| file.clauses.iter().any(|it| it.when.is_planned()));
        let is_shown = |rule: &Rule| {
            has_changed && matches!(self.plan, Plan::Versus(_) | Plan::Sweep(_)) && is_uncounted(rule)
        };
        tested.into_iter().filter(|rule| !fired(rule) && !is_shown(rule)).collect()
    }

    /// Describes a change between the first variant and the variant at index `place`, in a word or two.
    pub fn verdict(&self, results: &Results, place: usize, change: Change) -> &'static str {
        let is_untested = || {
            let differing = written::differences(&self.variants[0].rules, &self.variants[place].rules);
            let untested = self.untested(results);
            !differing.is_empty() && differing.iter().all(|rule| untested.iter().any(|it| it.id == rule.id))
        };
        if change.is_nil && is_untested() { "never fired" } else { change.verdict() }
    }

    /// Returns a sentence about the rules that never fired, if there are any.
    fn warning(&self, results: &Results) -> Option<String> {
        let untested = self.untested(results);
        let (names, them) = match untested[..] {
            [] => return None,
            [rule] => (rule.name.into(), "it"),
            [first, second] => (format!("{} and {}", first.name, second.name), "them"),
            [first, ..] => (format!("{} and {} other rules", first.name, untested.len() - 1), "them"),
        };
        let is_hidden = self.has_fixed_order && untested.iter().any(|it| it.topic == RuleTopic::Initiative);
        let hint = if is_hidden { " The turn order is fixed here, so no initiative is rolled." } else { "" };
        Some(format!("{names} never fired, so this says nothing about {them}.{hint}"))
    }

    /// Describes the clear change, in a measure other than wins, that is the greatest share of that measure. What the party
    /// spends counts only if nothing changes in how the fight goes.
    fn other_change(results: &Results, place: usize) -> Option<String> {
        let is_clear = |it: &Measure| *it != Measure::Wins && !results.totals[place].change(*it).is_noise();
        let size = |measure: &Measure| {
            let [from, to] = [0, place].map(|it| results.totals[it].figure(*measure).value);
            (to - from).abs() / from.max(to)
        };
        let is_outcome = |it: &Measure| {
            !matches!(it, Measure::SpellLevels | Measure::FeatureUses | Measure::ItemsUsed | Measure::HitDice)
        };
        let measure = results
            .telling()
            .filter(is_clear)
            .max_by(|a, b| is_outcome(a).cmp(&is_outcome(b)).then(size(a).total_cmp(&size(b))))?;
        let [from, to] = [0, place].map(|it| measure.number(results.totals[it].figure(measure).value, false));
        let unit = if measure.is_share() { "" } else { " a run" };
        Some(format!(
            "The greatest other change is in {}, from {from} to {to}{unit}.",
            measure.name().to_lowercase()
        ))
    }

    fn comparison(&self, results: &Results) -> String {
        let wins =
            |place: usize| Measure::Wins.number(results.totals[place].figure(Measure::Wins).value, false);
        let (label, last) = (|place: usize| &self.variants[place].label, self.variants.len() - 1);
        let change = results.totals[last].change(Measure::Wins);
        let is_same =
            |place: usize| Measure::all().into_iter().all(|it| results.totals[place].change(it).is_nil);
        let (other, warning) = (Experiment::other_change(results, last), self.warning(results));
        let verdict = match &self.plan {
            Plan::Versus(rules) if written::differences(&self.variants[0].rules, rules).is_empty() => {
                Some("The two rulesets are the same.")
            }
            _ if (1..=last).all(is_same) => warning.is_none().then_some("No run goes differently."),
            _ if !change.is_noise() => Some("That is more than noise."),

            _ => Some("That difference is within noise."),
        };
        let first = format!(
            "The party wins {} under {}, and {} under {}.",
            wins(0),
            label(0),
            wins(last),
            label(last)
        );
        let rest = [verdict.map(String::from), other, warning];
        [first].into_iter().chain(rest.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }

    fn ranking(&self, results: &Results, by: Measure) -> String {
        let (name, unit) = (by.name().to_lowercase(), if by.is_share() { " points" } else { "" });
        let most = |rises: bool| {
            let effect = |place: usize| (place, results.totals[place].change(by).reversed());
            let mut effects = results.ranked(by).into_iter().map(effect);
            let (place, it) = effects.find(|it| !it.1.is_noise() && (it.1.by.value > 0.0) == rises)?;
            Some((self.left_out(place).name, by.number(it.by.value, true) + unit))
        };
        let finding = match (most(true), most(false)) {
            (None, None) => format!("Every rule's effect on {name} is within noise."),
            (Some((up, gain)), None) => format!("{up} raises {name} most: {gain}."),
            (None, Some((down, loss))) => {
                format!("{down} lowers {name} most: {loss}. No rule clearly adds any.")
            }
            (Some((up, gain)), Some((down, loss))) => {
                format!("{up} raises {name} most: {gain}. {down} takes most off: {loss}.")
            }
        };
        self.warning(results).into_iter().fold(finding, |finding, warning| format!("{finding} {warning}"))
    }

    /// Returns the plain word for how hard a variant is, with the experience budget's beside it.
    pub fn rating(&self, results: &Results, place: usize) -> String {
        let own = difficulty(results.totals[place].figure(Measure::Wins).value);
        self.budgets[place].map_or(own.into(), |budget| format!("{own} (by experience points, {budget})"))
    }

    /// Whether more runs would add little: each comparison of wins, or else each rating, is settled or within 2 points.
    pub(super) fn is_clear(&self, results: &Results) -> bool {
        let is_narrow = |it: super::Estimate| it.high - it.low <= 0.04;
        if self.variants.len() == 1 || self.plan.changes_the_sides() {
            let mut wins = results.totals.iter().map(|it| it.figure(Measure::Wins));
            let wanted =
                if let Plan::Sweep(sweep) = &self.plan { f64::from(sweep.least_wins) / 100.0 } else { FAIR };
            let is_settled = |it: super::Estimate| {
                difficulty(it.low) == difficulty(it.high) && !(it.low..it.high).contains(&wanted)
            };
            return wins.all(|it| is_settled(it) || is_narrow(it));
        }
        results.totals[1..]
            .iter()
            .map(|it| it.change(Measure::Wins))
            .all(|it| !it.is_noise() || is_narrow(it.by))
    }

    /// Returns a sentence on why an experiment that may stop early has ended, once it has.
    pub fn why_it_stopped(&self, results: &Results) -> Option<&'static str> {
        (self.looks.len() > 1 && self.looks.contains(&results.runs)).then_some(())?;
        let is_last = results.runs == self.runs;
        if self.is_clear(results) {
            Some("The answer is clear.")
        } else {
            is_last.then_some("The runs ran out before the answer was clear.")
        }
    }

    /// Returns the experiment's conclusion in words. `ranked_by` replaces a ranking's own measure.
    pub fn finding(&self, results: &Results, ranked_by: Option<Measure>) -> String {
        let share = |measure| results.totals[0].figure(measure).value;
        let wins = Measure::Wins.number(share(Measure::Wins), false);
        match &self.plan {
            Plan::Alone if self.is_delve => {
                let rating = rating(share(Measure::Wins), share(Measure::Stalemates));
                format!("The party wins {wins} of its delves. {rating}")
            }
            Plan::Alone => {
                let last =
                    results.totals[0].each_fight.finding().map(|it| format!(" {it}")).unwrap_or_default();
                format!(
                    "The party wins {wins} of its {}. It is {}.{last}",
                    self.unit(),
                    self.rating(results, 0)
                )
            }
            Plan::Sweep(sweep) if self.plan.changes_the_sides() => fair_fight(sweep, results),
            Plan::Versus(_) | Plan::Sweep(_) => self.comparison(results),
            &Plan::Rank(by) => self.ranking(results, ranked_by.unwrap_or(by)),
        }
    }
}
