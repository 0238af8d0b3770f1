//! Which rulesets an experiment plays: one, a pair, each rule left out in turn, or a setting swept.

use std::str::FromStr;

use super::Variant;
use super::sample::Measure;
use crate::content::RuleId;
use crate::engine::ruleset::{Rule, Ruleset};
use crate::generate::LEVELS;
use crate::lab::{Day, MOST_FIGHTS, Subject};
use crate::rules::{self, settings, written};

/// The most values that a sweep may try.
const MOST_VALUES: usize = 50;

/// The most of one creature that a sweep may ask for.
const MOST_OF_A_KIND: usize = 200;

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

/// What a sweep varies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swept {
    /// A rule's setting, by its field.
    Setting(RuleId, String),
    /// How many there are of the creature with this id.
    Count(String),
    PartyLevel,
    /// How many fights there are in a row.
    Fights,
}

/// Something to vary, and the values to try for it.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub of: Swept,
    pub values: Vec<String>,
    /// The percentage of wins that a sweep of counts or levels looks for.
    pub least_wins: u8,
}

impl std::fmt::Display for Swept {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Swept::Setting(rule, field) => write!(out, "{rule}.{field}"),
            Swept::Count(id) => write!(out, "count.{id}"),
            Swept::PartyLevel => write!(out, "party-level"),
            Swept::Fights => write!(out, "fights"),
        }
    }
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
    pub fn new(of: Swept, typed: &str) -> Result<Sweep, String> {
        let sweep = Sweep { of, values: values(typed)?, least_wins: super::FAIR_WINS };
        if matches!(&sweep.of, Swept::Setting(rule, _) if rules::find(rule).is_ok_and(|it| it.file.is_none()))
        {
            sweep.variants(&Ruleset::default())?;
        }
        Ok(sweep)
    }

    fn variants(&self, base: &Ruleset) -> Result<Vec<Variant>, String> {
        let variant = |value: &String| {
            let (mut label, mut rules) = (format!("{}={value}", self.of), base.clone());
            if let Swept::Setting(rule, field) = &self.of {
                let rule = rules::find_for(base, rule).map_err(|fault| fault.cause)?;
                label = format!("{}.{field}={value}", rule.id);
                rules::toggle(&mut rules, rule, true);
                settings::set(&mut rules, rule, field, value).map_err(|cause| format!("{label}: {cause}"))?;
            }
            Ok(Variant { label, rules })
        };
        self.values.iter().map(variant).collect()
    }

    /// Returns the subject as one of the values changes it.
    fn subject(&self, base: &Subject, value: &str) -> Result<Subject, String> {
        let (count, level) = (
            value.parse().ok().filter(|it| *it <= MOST_OF_A_KIND),
            value.parse().ok().filter(|it| LEVELS.contains(it)),
        );
        let subject = match (&self.of, count, level) {
            (Swept::Setting(..), ..) => Ok(base.clone()),
            (Swept::Fights, ..) => match value.parse() {
                Ok(fights @ 1..=MOST_FIGHTS) => base.with_day(Day { fights, ..base.day() }),
                _ => Err(format!("there are from 1 to {MOST_FIGHTS} fights in a row")),
            },
            (Swept::Count(id), Some(count), _) => base.with_count(id, count),
            (Swept::Count(_), None, _) => Err(format!("a count is from 0 to {MOST_OF_A_KIND}")),
            (Swept::PartyLevel, _, Some(level)) => base.with_party_level(level),
            (Swept::PartyLevel, _, None) => {
                Err(format!("a level is from {} to {}", LEVELS.start(), LEVELS.end()))
            }
        };
        subject.map_err(|cause| format!("{}={value}: {cause}", self.of))
    }
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(typed: &str) -> Result<Sweep, String> {
        let usage = "write RULE.SETTING=VALUES, such as flanking.bonus=0..4, count.ogre=1..8, party-level=3..7 or fights=1..5";
        let (name, values) = typed.split_once('=').ok_or(usage)?;
        let of = match name.split_once('.') {
            None if name.trim().eq_ignore_ascii_case("party-level") => Swept::PartyLevel,
            None if name.trim().eq_ignore_ascii_case("fights") => Swept::Fights,
            None => return Err(usage.into()),
            Some((first, id)) if first.trim().eq_ignore_ascii_case("count") => Swept::Count(id.trim().into()),
            Some((rule, field)) => Swept::Setting(rule.to_string().into(), field.trim().into()),
        };
        Sweep::new(of, values)
    }
}

impl Plan {
    /// Returns the subject that the variant at index `place` plays.
    pub fn subject(&self, base: &Subject, place: usize) -> Result<Subject, String> {
        match self {
            Plan::Sweep(sweep) => sweep.subject(base, &sweep.values[place]),
            _ => Ok(base.clone()),
        }
    }

    /// Whether the variants differ in who fights, and not in their rules.
    pub fn changes_the_sides(&self) -> bool {
        matches!(self, Plan::Sweep(Sweep { of: Swept::Count(_) | Swept::PartyLevel | Swept::Fights, .. }))
    }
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
