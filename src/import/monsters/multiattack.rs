//! Reads the routines of a Multiattack from its text, for the formats that do not list them.

use serde_json::json;

use super::entry::Feature;
use super::prose;
use crate::content::same_name;

const NUMBERS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
/// Words that put a condition or a substitution on a routine, which is then only played in part.
const CATCHES: [&str; 8] =
    ["if ", "can replace", "in place of", "only one", "can't", "instead", "while ", "as many"];

/// Attacks by name, each with how many times it is made.
type Routine = Vec<(String, usize)>;

/// Returns the attack whose name starts some words, in the singular or the plural.
fn named<'a>(words: &str, attacks: &[&'a Feature]) -> Option<&'a Feature> {
    let fits = |it: &&Feature| words.starts_with(it.title().to_lowercase().trim_end_matches('s'));
    attacks.iter().copied().filter(fits).max_by_key(|it| it.title().len())
}

/// Returns the routines that one alternative allows, such as "two with its claws and one with its bite".
fn routines(text: &str, attacks: &[&Feature]) -> Vec<Routine> {
    let words: Vec<&str> = text
        .split(|it: char| it.is_whitespace() || ",:-—".contains(it))
        .filter(|it| !it.is_empty())
        .take(80)
        .collect();
    let (mut routine, mut total) = (Routine::new(), None);
    for (place, word) in words.iter().enumerate() {
        let Some(count) = NUMBERS.iter().position(|it| it == word).map(|it| it + 1) else { continue };
        let filler = ["attack", "attacks", "melee", "ranged", "with", "its", "a", "to"];
        let rest: Vec<&str> =
            words[place + 1..].iter().copied().skip_while(|it| filler.contains(it)).collect();
        match named(&rest.join(" "), attacks) {
            Some(attack) => routine.push((attack.title().into(), count)),
            None if total.is_none() && routine.is_empty() => {
                total = Some((count, words.get(place + 1).copied().unwrap_or_default()))
            }
            None => routine.push((String::new(), count)),
        }
    }
    match total.filter(|_| routine.is_empty()) {
        None => vec![routine],
        Some((count, kind)) => {
            let is_allowed = |it: &&&Feature| match kind {
                "melee" | "ranged" => {
                    it.desc.split(':').next().is_some_and(|it| it.to_lowercase().contains(kind))
                }
                _ => kind.starts_with("attack") || kind == "weapon",
            };
            attacks.iter().filter(is_allowed).map(|it| vec![(it.title().into(), count)]).collect()
        }
    }
}

/// Lists the parts of each Multiattack among some actions. A part with no name stands for text that was not understood.
pub fn read_in(actions: &mut [Feature]) {
    let others = actions.to_vec();
    let attacks: Vec<&Feature> = others.iter().filter(|it| it.attack_bonus.is_some()).collect();
    for action in actions.iter_mut().filter(|it| same_name(it.title(), "multiattack")) {
        let text = prose::plain(&action.desc).replace("can use its frightful presence", "");
        let ways = text
            .split('.')
            .flat_map(|it| it.split(" or "))
            .filter(|it| CATCHES.iter().all(|catch| !it.contains(catch)));
        let mut all: Vec<Routine> =
            ways.take(8).flat_map(|it| routines(it, &attacks)).filter(|it| !it.is_empty()).collect();
        if CATCHES.iter().chain(&["use"]).any(|it| text.contains(it)) {
            all.iter_mut().take(1).for_each(|it| it.push((String::new(), 1)));
        }
        let option = |routine: Routine| json!({"items": Vec::from_iter(routine.into_iter().map(|(name, count)| json!({"action_name": name, "count": count})))});
        action.action_options = json!({"from": {"options": Vec::from_iter(all.into_iter().map(option))}});
    }
}
