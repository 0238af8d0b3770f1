//! Fills a ruleset's own settings into a rule's text.
//!
//! | in the text | stands for |
//! | --- | --- |
//! | `{dc}` | That setting, of the rule or of one that it needs. A list is given in words. |
//! | `{limb.2}` | One part of a list or a tuple, counting from 0. |
//! | `{table@Hangs}` | The number that a table pairs with a word. |
//! | `{monsters?this\|that}` | The first words, unless the setting is `false` or `None`. |

use super::choose::find;
use super::settings;
use super::settings::Setting;
use crate::engine::ruleset::{Rule, Ruleset};

/// Returns the numbers, dice and words in a setting's value, however they are nested.
fn parts(value: &str) -> Vec<&str> {
    let parts = value.split([',', '[', ']', '(', ')']).map(|it| it.trim().trim_matches('"'));
    parts.filter(|it| !it.is_empty() && *it != "Some").collect()
}

/// Returns a value worded for a sentence: "5", or "bludgeoning and force".
fn in_words(value: &str) -> String {
    match &parts(value)[..] {
        [] => "none".into(),
        [one] if !value.starts_with('[') => (*one).into(),
        [one] => one.to_lowercase(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")).to_lowercase(),
    }
}

/// Returns the text for the placeholder between a pair of braces, if it names a setting.
fn filled(slot: &str, settings: &[Setting]) -> Option<String> {
    let (field, rest) = slot.split_at(slot.find(['.', '@', '?']).unwrap_or(slot.len()));
    let value = &settings.iter().find(|it| it.field == field)?.value;
    Some(match rest.split_at_checked(1) {
        None => in_words(value),
        Some((".", place)) => (*parts(value).get(place.parse::<usize>().ok()?)?).into(),
        Some(("@", word)) => {
            parts(value).windows(2).find(|it| it[1] == word).map_or("no total", |it| it[0]).into()
        }
        Some((_, both)) => {
            let (on, off) = both.split_once('|')?;
            if value == "false" || value == "None" { off } else { on }.into()
        }
    })
}

/// Returns a line of a rule's text, with a ruleset's own values in place of its placeholders.
pub fn worded(ruleset: &Ruleset, rule: &Rule, line: &str) -> String {
    let needed = rule.needs.iter().filter_map(|id| find(id).ok());
    let rules = [rule].into_iter().chain(needed).filter(|_| line.contains('{'));
    let settings: Vec<Setting> = rules.flat_map(|it| settings::settings(ruleset, it)).collect();
    let mut line = line.to_string();
    // Working from the end fills a nested placeholder before the one that contains it.
    for start in line.rmatch_indices('{').map(|it| it.0).collect::<Vec<_>>() {
        let Some(end) = line[start..].find('}').map(|it| start + it) else { continue };
        if let Some(words) = filled(&line[start + 1..end], &settings) {
            line.replace_range(start..=end, &words);
        }
    }
    // Tidy the double sign that a negative bonus or penalty leaves.
    line.replace("+-", "-").replace(" --", " +")
}
