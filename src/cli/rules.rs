//! `rushlight rules`

use std::io::Write;

use serde_json::json;

use super::{Failure, print_json};
use crate::content::RuleId;
use crate::content::language::reference;
use crate::engine::ruleset::{Rule, RuleSource, Ruleset};
use crate::rules::{self, PRESETS, presets, wording, written};

#[derive(clap::Args)]
pub struct Args {
    /// Prints them as JSON
    #[arg(long)]
    json: bool,
    /// Prints the manual's page on them, with every clause, ruling and setting
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Prints the manual's page on the language that rule files are written in
    #[arg(long, conflicts_with_all = ["json", "markdown", "html"])]
    language: bool,
    /// Prints a one-page handout for the players, of the rules that --rules picks
    #[arg(long, conflicts_with_all = ["json", "markdown"], requires = "rules")]
    html: bool,
}

fn tags(rule: &Rule) -> Vec<&'static str> {
    rule.sets.iter().map(|set| set.tag()).collect()
}

/// Returns lines of a rule's text with the ruleset's settings filled in.
fn worded(ruleset: &Ruleset, rule: &Rule, lines: &[&str]) -> Vec<String> {
    lines.iter().map(|line| wording::worded(ruleset, rule, line)).collect()
}

fn in_code<'i>(ids: impl IntoIterator<Item = &'i RuleId>) -> String {
    ids.into_iter().map(|id| format!("`{id}`")).collect::<Vec<_>>().join(", ")
}

fn manual(rules: &[&Rule], chosen: &Ruleset, out: &mut impl Write) -> Result<(), Failure> {
    writeln!(
        out,
        "# House rules\n\n<!-- Written by `rushlight rules --markdown`. Change the rule's source file, not this page. -->\n"
    )?;
    writeln!(
        out,
        "Each rule is a switch on top of [the base game](base-game.md). **Ruling** marks where its set is silent or"
    )?;
    writeln!(
        out,
        "unclear, and Rushlight decides. A [ruleset file](rulesets.md) can change the settings.\n"
    )?;
    writeln!(out, "## Presets\n\n| preset | set | rules |\n| --- | --- | --- |")?;
    for (id, ruleset) in presets() {
        let set = RuleSource::ALL
            .into_iter()
            .find(|set| set.preset() == *id)
            .map(|set| format!("{} ({})", set.name(), set.tag()));
        let held = Some(in_code(ruleset.rules.iter().map(|rule| &rule.id))).filter(|held| !held.is_empty());
        writeln!(out, "| `{id}` | {} | {} |", set.unwrap_or_default(), held.unwrap_or("none".into()))?;
    }
    for rule in rules {
        let origin = match rule.file {
            Some(_) => format!("[a rule file](../assets/rules/{}.ron)", rule.id),
            None => tags(rule).join(" and "),
        };
        write!(out, "\n## {}\n\n`{}`, from {origin}.", rule.name, rule.id)?;
        for (relation, ids) in
            [("Needs", rule.needs), ("Excludes", rule.excludes)].into_iter().filter(|it| !it.1.is_empty())
        {
            write!(out, " {relation} {}.", in_code(ids))?;
        }
        let opt_in = if rule.opt_in { " Its set's preset leaves it out." } else { "" };
        writeln!(out, "{opt_in} See it with `rushlight run assets/demos/{}.ron`.\n", rule.id)?;
        worded(chosen, rule, rule.clauses).iter().try_for_each(|clause| writeln!(out, "- {clause}"))?;
        worded(chosen, rule, rule.rulings)
            .iter()
            .try_for_each(|ruling| writeln!(out, "- **Ruling:** {ruling}"))?;
        if let Some(settings) = Some(chosen.settings_of(rule)).filter(|settings| settings != "()") {
            writeln!(out, "\nSettings: `{settings}`")?;
            writeln!(out)?;
            rule.fields.iter().try_for_each(|field| writeln!(out, "- `{}`: {}.", field.name, field.help))?;
        }
    }
    Ok(())
}

pub fn run(args: &Args, chosen: Option<Ruleset>, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(ruleset) = chosen.as_ref().filter(|_| args.html) {
        return Ok(write!(out, "{}", written::handout(ruleset))?);
    }
    if args.language {
        return Ok(write!(out, "{}", reference::page())?);
    }
    let all = if args.markdown { rules::catalogue().to_vec() } else { rules::known(&Ruleset::default()) };
    for error in rules::files::at_home().into_iter().filter_map(|it| it.rule.err()) {
        eprintln!("{}", error.with_excerpt());
    }
    let chosen = &chosen.unwrap_or(Ruleset { rules: all, ..Ruleset::default() });
    let (rules, summary) = (&chosen.rules, |rule: &Rule| wording::worded(chosen, rule, rule.summary));
    if args.markdown {
        return manual(rules, chosen, out);
    }
    if args.json {
        let entry = |rule: &&Rule| {
            let holders: Vec<_> =
                presets().iter().filter(|(_, ruleset)| ruleset.has(rule)).map(|it| it.0).collect();
            json!({
                "id": rule.id, "name": rule.name, "sets": tags(rule), "presets": holders, "summary": summary(rule),
                "needs": rule.needs, "excludes": rule.excludes, "clauses": worded(chosen, rule, rule.clauses), "rulings": worded(chosen, rule, rule.rulings),
            })
        };
        return Ok(print_json(out, &rules.iter().map(entry).collect::<Vec<_>>())?);
    }
    for rule in rules {
        writeln!(out, "{:<24}{:<4}{}", rule.id.as_ref(), tags(rule).join(" "), summary(rule))?;
    }
    Ok(writeln!(out, "\nPresets: {}", PRESETS.join(", "))?)
}
