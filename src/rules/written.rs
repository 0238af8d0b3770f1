//! A ruleset in writing: as a short list, as a ruleset file, and as a handout for the players.

use std::collections::BTreeMap;

use html_escape::encode_safe as escaped;
use ron::value::RawValue;

use super::choose::presets;
use super::settings;
use super::settings::{Setting, plain};
use super::wording::worded;
use crate::content::language::RuleFile;
use crate::content::{RuleId, RulesetFile, to_ron};
use crate::engine::ruleset::{Rule, RuleSource, Ruleset};

/// Roughly how many characters fit on the handout's page. A longer handout gives only each rule's summary.
const PAGE: usize = 7000;

/// Returns a short `--rules` list for a ruleset: the nearest preset, any other presets that it wholly
/// contains, and the rules that differ from those.
pub fn list(ruleset: &Ruleset) -> Vec<String> {
    let from = |(id, preset): &(&str, Ruleset)| {
        let mut list =
            Vec::from_iter((!preset.rules.is_empty() || ruleset.rules.is_empty()).then(|| id.to_string()));
        list.extend(
            preset.rules.iter().filter(|rule| !ruleset.has(rule)).map(|rule| format!("-{}", rule.id)),
        );
        let mut added: Vec<_> = ruleset.rules.iter().filter(|rule| !preset.has(rule)).collect();
        for (id, other) in presets().iter().filter(|it| it.1.rules.iter().all(|rule| ruleset.has(rule))) {
            if added.iter().filter(|rule| other.has(rule)).count() > 1 {
                list.push(id.to_string());
                added.retain(|rule| !other.has(rule));
            }
        }
        list.into_iter().chain(added.iter().map(|rule| rule.id.to_string())).collect::<Vec<_>>()
    };
    presets().iter().map(from).min_by_key(Vec::len).unwrap_or_default()
}

fn changes(ruleset: &Ruleset, rule: &Rule) -> Vec<Setting> {
    let is_touched = ruleset.settings.contains_key(&rule.id);
    let all = if is_touched { settings::settings(ruleset, rule) } else { Vec::new() };
    all.into_iter().filter(Setting::is_changed).collect()
}

/// Returns the settings that differ from the rulebook's defaults, for the rules that are on.
pub fn settings(ruleset: &Ruleset) -> BTreeMap<RuleId, Box<RawValue>> {
    let entry = |rule: &&Rule| {
        let changed = Some(changes(ruleset, rule)).filter(|it| !it.is_empty())?;
        Some((rule.id.clone(), RawValue::from_boxed_ron(settings::as_ron(&changed).into()).ok()?))
    };
    ruleset.rules.iter().filter_map(entry).collect()
}

/// Returns a ruleset's label in a table of results.
pub fn label(ruleset: &Ruleset) -> String {
    let rules = match settings(ruleset).len() {
        _ if !ruleset.name.trim().is_empty() => ruleset.name.trim().into(),
        0 => list(ruleset).join(","),
        _ => format!("{} (adjusted)", list(ruleset).join(",")),
    };
    ruleset.packs.iter().fold(rules, |label, (name, _)| format!("{label},{name}"))
}

/// Returns labels for two rulesets being compared. If they would be the same, each notes how its ruleset
/// differs.
pub fn labels(a: &Ruleset, b: &Ruleset) -> [String; 2] {
    let plain_labels = [a, b].map(label);
    if plain_labels[0] != plain_labels[1] {
        return plain_labels;
    }
    let difference = differences(a, b).first().copied();
    [(a, b, "first"), (b, a, "second")].map(|(own, other, place)| {
        let mark = match difference {
            None => place.to_string(),
            Some(rule) if !own.has(rule) => format!("without {}", rule.id),
            Some(rule) if !other.has(rule) => format!("with {}", rule.id),
            Some(rule) => {
                let mut pairs =
                    settings::settings(own, rule).into_iter().zip(settings::settings(other, rule));
                let short =
                    pairs.find(|(own, other)| own != other && own.value.len().max(other.value.len()) < 20);
                short.map_or(place.into(), |(it, _)| format!("{}.{}={}", rule.id, it.field, plain(&it.value)))
            }
        };
        format!("{} ({mark})", plain_labels[0].trim_end_matches(" (adjusted)"))
    })
}

/// Returns the rules that are on in only one of two rulesets, or have different settings in each.
pub fn differences(a: &Ruleset, b: &Ruleset) -> Vec<&'static Rule> {
    let differs =
        |rule: &&Rule| a.has(rule) != b.has(rule) || (a.has(rule) && changes(a, rule) != changes(b, rule));
    let is_rewritten = |rule: &&Rule| b.rules.iter().any(|it| it.id == rule.id && it.file != rule.file);
    super::in_either(a, b).into_iter().filter(|it| differs(it) || is_rewritten(it)).collect()
}

/// Returns the rules of a ruleset that a file has to write out in full, since they are not built in.
pub fn own_rules(ruleset: &Ruleset) -> Vec<RuleFile> {
    ruleset.rules.iter().filter_map(|it| it.own_file()).cloned().collect()
}

/// Returns the text of a ruleset file. The file names each rule, so that it stays the same when a preset
/// grows.
pub fn file(ruleset: &Ruleset) -> Result<String, ron::Error> {
    let (name, about) = (ruleset.name.trim().into(), ruleset.about.trim().into());
    let rules = ruleset.rules.iter().map(|rule| rule.id.to_string()).collect();
    to_ron(
        "Ruleset",
        &RulesetFile {
            name,
            about,
            rules,
            own_rules: own_rules(ruleset),
            settings: settings(ruleset),
            ..Default::default()
        },
    )
}

fn change_in_html(setting: &Setting) -> String {
    let Some(rows) = &setting.rows else {
        let change = match plain(&setting.value) {
            "true" => "<b>yes</b>".into(),
            "false" => "<b>no</b>".into(),
            value => format!("<b>{}</b>", escaped(value)),
        };
        return format!("<p class=\"ours\">{}: {change}.</p>\n", escaped(setting.help));
    };
    let mut last = 0;
    let rows = rows.iter().filter(|row| row.faces > 0).map(|row| {
        let first = last + 1;
        last += u32::from(row.faces);
        let faces = if first == last { first.to_string() } else { format!("{first}–{last}") };
        format!(" <b>{faces}</b> {}", escaped(&row.text.replace("{who}", "The hero")))
    });
    format!("<p class=\"ours\">{}:{}</p>\n", escaped(setting.help), rows.collect::<String>())
}

/// Returns an HTML page that tells players the rules of their table.
pub fn handout(ruleset: &Ruleset) -> String {
    let length: usize = ruleset.rules.iter().flat_map(|rule| rule.clauses).map(|it| it.len() + 50).sum();
    let section = |rule: &&Rule| {
        let lines = if length <= PAGE { rule.clauses } else { std::slice::from_ref(&rule.summary) };
        let lines: String =
            lines.iter().map(|line| format!("<p>{}</p>\n", escaped(&worded(ruleset, rule, line)))).collect();
        let ours: String = changes(ruleset, rule).iter().map(change_in_html).collect();
        format!("<section>\n<h2>{}</h2>\n{lines}{ours}</section>\n", escaped(rule.name))
    };
    let mut sections: String = ruleset.rules.iter().map(section).collect();
    if sections.is_empty() {
        sections += "<p>We play the base game, with no house rules.</p>\n";
    }
    let is_used = |set: &RuleSource| ruleset.rules.iter().any(|rule| rule.sets.contains(set));
    let sets: Vec<_> = RuleSource::ALL.into_iter().filter(is_used).map(|set| escaped(set.name())).collect();
    let credit = if sets.is_empty() { String::new() } else { format!("From {}. ", sets.join("; ")) };
    let title = escaped(Some(ruleset.name.trim()).filter(|it| !it.is_empty()).unwrap_or("House rules"));
    let (about, style) = (escaped(ruleset.about.trim()), include_str!("handout.css"));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{style}</style>\n\
         <header>\n<h1>{title}</h1>\n<p>{about}</p>\n</header>\n<main>\n{sections}</main>\n\
         <footer>{credit}Made with Rushlight, and compatible with 5e.</footer>\n</html>\n"
    )
}
