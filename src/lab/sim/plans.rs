//! Which rulesets an experiment plays: one, a pair, each rule left out in turn, or a setting swept.

use std::str::FromStr;

use super::Variant;
use super::sample::Measure;
use crate::content::RuleId;
use crate::engine::ruleset::{Rule, Ruleset};
use crate::rules::{self, settings, written};

/// The most values that a sweep may try.
const MOST_VALUES: usize = 50;

/// The question that an experiment answers, which decides the rulesets that it plays.
#[derive(Clone, Debug)]
pub enum Plan {
    /// Plays the base ruleset alone.
    Alone,
    /// Compares the base ruleset with this one.
    Versus(Ruleset),
    /// Leaves out each rule in turn, to rank the rules by their effect on this measure.
    Rank(Measure),
    Sweep(Sweep),
}

/// One setting of a rule, and the values to try for it.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub rule: RuleId,
    pub field: String,
    pub values: Vec<String>,
}

fn values(typed: &str) -> Result<Vec<String>, String> {
    let mut values = Vec::new();
    for item in typed.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let Some((first, rest)) = item.split_once("..") else {
            values.push(item.to_string());
            continue;
        };
        let (last, step) =
            rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
        match [first, last, step].map(|it| it.trim().parse::<i32>()) {
            [Ok(first), Ok(last), Ok(step @ 1..)] if first <= last => values
                .extend((first..=last).step_by(step as usize).take(MOST_VALUES + 1).map(|it| it.to_string())),
            _ => return Err(format!("\"{item}\" is no range such as 0..4, or 10..20:5 for every fifth")),
        }
    }
    match values.len() {
        2..=MOST_VALUES => Ok(values),
        _ => Err(format!("a sweep takes from 2 to {MOST_VALUES} values, such as 0..4 or 1d4,1d6,1d8")),
    }
}

impl Sweep {
    /// Parses a sweep from typed values such as `0..4`. Fails if a known rule's setting rejects any of them. Any
    /// other rule may yet come from a file of the ruleset.
    pub fn new(rule: &RuleId, field: &str, typed: &str) -> Result<Sweep, String> {
        let sweep = Sweep { rule: rule.clone(), field: field.trim().into(), values: values(typed)? };
        if rules::find(rule).is_ok_and(|it| it.file.is_none()) {
            sweep.variants(&Ruleset::default())?;
        }
        Ok(sweep)
    }

    fn variants(&self, base: &Ruleset) -> Result<Vec<Variant>, String> {
        let rule = rules::find_for(base, &self.rule).map_err(|fault| fault.cause)?;
        let variant = |value: &String| {
            let (label, mut rules) = (format!("{}.{}={value}", rule.id, self.field), base.clone());
            rules::toggle(&mut rules, rule, true);
            settings::set(&mut rules, rule, &self.field, value)
                .map_err(|cause| format!("{label}: {cause}"))?;
            Ok(Variant { label, rules })
        };
        self.values.iter().map(variant).collect()
    }
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(typed: &str) -> Result<Sweep, String> {
        let parts = typed.split_once('=').and_then(|(name, values)| Some((name.split_once('.')?, values)));
        let ((rule, field), values) =
            parts.ok_or("write RULE.SETTING=VALUES, such as flanking.bonus=0..4")?;
        Sweep::new(&rule.to_string().into(), field, values)
    }
}

impl Plan {
    pub(super) fn variants(&self, base: &Ruleset) -> Result<Vec<Variant>, String> {
        let whole = |rules: &Ruleset| Variant { label: written::label(rules), rules: rules.clone() };
        let without = |rule: &&'static Rule| {
            let mut rules = base.clone();
            rules::toggle(&mut rules, rule, false);
            let others = base.rules.iter().filter(|it| it.id != rule.id && !rules.has(it));
            let gone: Vec<_> = [rule].into_iter().chain(others).map(|it| format!("-{}", it.id)).collect();
            Variant { label: gone.join(","), rules }
        };
        match self {
            Plan::Alone => Ok(vec![whole(base)]),
            Plan::Versus(other) => {
                let labels = written::labels(base, other);
                Ok(labels
                    .into_iter()
                    .zip([base, other])
                    .map(|(label, it)| Variant { label, ..whole(it) })
                    .collect())
            }
            Plan::Rank(_) if base.rules.is_empty() => {
                Err("there is no house rule to rank; choose some".into())
            }
            Plan::Rank(_) => Ok([whole(base)].into_iter().chain(base.rules.iter().map(without)).collect()),
            Plan::Sweep(sweep) => sweep.variants(base),
        }
    }
}
