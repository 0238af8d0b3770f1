//! Matches the words of a trait or an action against a wording's pattern, and captures its figures.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::super::prose;
use crate::content::{Ability, DamageKind, Dice, Skill};
use crate::grid::Size;

/// The most words that `*` passes over.
const LONGEST_GAP: usize = 16;
const CONDITIONS: [&str; 14] = [
    "blinded",
    "charmed",
    "deafened",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];
/// The words that change a rule, besides figures and the names of conditions, damage types and abilities.
const RULE_WORDS: [&str; 27] = [
    "advantage",
    "bonus",
    "can't",
    "cannot",
    "cursed",
    "damage",
    "dies",
    "disadvantage",
    "disease",
    "diseased",
    "except",
    "exhaustion",
    "half",
    "halved",
    "if",
    "immune",
    "instead",
    "only",
    "pulled",
    "pushed",
    "reaction",
    "regains",
    "resistance",
    "saving",
    "twice",
    "unless",
    "until",
];
/// The most words that `_` passes over, and the words that are in no name.
const LONGEST_NAME: usize = 4;
const JOINING_WORDS: [&str; 14] =
    ["and", "can", "can't", "has", "if", "in", "is", "it", "or", "that", "unless", "when", "while", "with"];

const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const SIZES: [Size; 6] = [Size::Tiny, Size::Small, Size::Medium, Size::Large, Size::Huge, Size::Gargantuan];

/// Splits a text into words in lower case, with no punctuation. "7 (2d6)" is the one word "2d6".
pub fn words(text: &str) -> Vec<String> {
    let mut all = Vec::<String>::new();
    for piece in prose::plain(text).split(['(', ')']) {
        if let Some(dice) = piece.parse::<Dice>().ok().filter(|it| it.each().next().is_some()) {
            all.pop_if(|it| it.parse::<u32>().is_ok());
            all.push(dice.to_string().replace(' ', ""));
        } else {
            let split = piece.split(|it: char| !it.is_alphanumeric() && it != '\'');
            all.extend(split.map(|it| it.trim_matches('\'')).filter(|it| !it.is_empty()).map(String::from));
        }
    }
    all
}

/// One part of a pattern.
enum Part {
    /// One of these words.
    Word(Vec<String>),
    /// A few words that carry no rule.
    Gap,
    /// A monster's name, or none.
    Name,
    /// Any words at all.
    Anything,
    Capture(String),
    /// The start of a stretch that may be missing, with its number of parts.
    Optional(usize),
}

pub struct Pattern(Vec<Part>);

/// The text that each capture stands for, as it is written in RON.
pub type Captures = BTreeMap<String, String>;

/// What a pattern is matched against.
pub struct Subject<'s> {
    pub words: &'s [String],
    /// The monster's own things that a text can name: the kind of capture, the words of the name, and the id.
    pub names: &'s [(&'static str, Vec<String>, String)],
    /// The steps of matching that are left, so that no text takes long.
    pub fuel: Cell<u32>,
}

/// Returns the member of `all` that a word names, as it is written in RON.
fn variant<T: std::fmt::Debug>(all: &[T], word: &str) -> Option<String> {
    all.iter().map(|it| format!("{it:?}")).find(|it| it.eq_ignore_ascii_case(word))
}

fn ability(word: &str) -> Option<String> {
    Ability::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(word)).map(|it| format!("{it:?}"))
}

fn carries_a_rule(word: &str) -> bool {
    word.contains(|it: char| it.is_ascii_digit())
        || RULE_WORDS.contains(&word)
        || CONDITIONS.contains(&word)
        || ability(word).is_some()
        || DamageKind::ALL.iter().any(|it| it.to_string() == word)
}

/// Returns the kind of a capture, which is its name without a closing number.
fn kind_of(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit())
}

const KINDS: [&str; 11] =
    ["n", "dc", "ft", "dice", "ability", "kind", "size", "skill", "condition", "attack", "power"];

impl Subject<'_> {
    /// Returns each value that a capture could take at a word, with the number of words that it uses.
    fn readings(&self, kind: &str, at: usize) -> Vec<(String, usize)> {
        let Some(word) = self.words.get(at).map(String::as_str) else { return Vec::new() };
        let number =
            || word.parse::<u16>().ok().or(NUMBERS.iter().position(|it| *it == word).map(|it| it as u16 + 1));
        let one = match kind {
            "n" | "dc" | "ft" => number().map(|it| it.to_string()),
            "dice" => word.parse::<Dice>().ok().map(|_| word.into()),
            "ability" => ability(word),
            "kind" => variant(&DamageKind::ALL, word),
            "size" => variant(&SIZES, word),
            "skill" => variant(&Skill::ALL, word),
            "condition" => CONDITIONS.contains(&word).then(|| word.into()),
            _ => None,
        };
        let is_next = |name: &[String]| {
            let next = self.words.get(at..at + name.len()).unwrap_or_default();
            next.len() == name.len()
                && next.iter().zip(name).all(|(a, b)| a.trim_end_matches('s') == b.trim_end_matches('s'))
        };
        let named = self
            .names
            .iter()
            .filter(|it| it.0 == kind && is_next(&it.1))
            .map(|it| (it.2.clone(), it.1.len()));
        one.map(|it| (it, 1)).into_iter().chain(named).collect()
    }

    /// Adds each way in which some parts match from a word on: the word that it ends before, and its captures.
    fn gather(&self, parts: &[Part], at: usize, captures: &Captures, found: &mut Vec<(usize, Captures)>) {
        let Some(fuel) = self.fuel.get().checked_sub(1) else { return };
        self.fuel.set(fuel);
        let Some((part, rest)) = parts.split_first() else { return found.push((at, captures.clone())) };
        match part {
            Part::Word(any) if self.words.get(at).is_some_and(|it| any.contains(it)) => {
                self.gather(rest, at + 1, captures, found)
            }
            Part::Word(_) => {}
            Part::Gap => {
                let free =
                    self.words[at..].iter().take(LONGEST_GAP).take_while(|it| !carries_a_rule(it)).count();
                (at..=at + free).for_each(|at| self.gather(rest, at, captures, found));
            }
            Part::Name => {
                let is_in_a_name = |it: &&String| {
                    !JOINING_WORDS.contains(&it.as_str()) && !it.contains(|it: char| it.is_ascii_digit())
                };
                let free = self.words[at..].iter().take(LONGEST_NAME).take_while(is_in_a_name).count();
                (at..=at + free).for_each(|at| self.gather(rest, at, captures, found));
            }
            Part::Anything => (at..=self.words.len()).for_each(|at| self.gather(rest, at, captures, found)),
            Part::Optional(count) => {
                [rest, &rest[*count..]].into_iter().for_each(|rest| self.gather(rest, at, captures, found))
            }
            Part::Capture(name) => {
                for (value, length) in self.readings(kind_of(name), at) {
                    let mut captures = captures.clone();
                    if *captures.entry(name.clone()).or_insert(value.clone()) == value {
                        self.gather(rest, at + length, &captures, found);
                    }
                }
            }
        }
    }

    /// Returns each way in which a pattern matches from a word on, the longest first.
    pub fn matches(&self, pattern: &Pattern, at: usize) -> Vec<(usize, Captures)> {
        let mut found = Vec::new();
        self.gather(&pattern.0, at, &Captures::new(), &mut found);
        found.retain(|it| it.0 > at);
        found.sort_by_key(|it| std::cmp::Reverse(it.0));
        found.dedup();
        found
    }
}

impl Pattern {
    /// Parses a pattern. Only that of a story may have `**`.
    pub fn new(text: &str, is_story: bool) -> Result<Pattern, String> {
        let (mut parts, mut open) = (Vec::new(), Vec::new());
        for word in text.to_lowercase().replace('[', " [ ").replace(']', " ] ").split_whitespace() {
            let part = match word {
                "[" => {
                    open.push(parts.len());
                    Part::Optional(0)
                }
                "]" => {
                    let start = open.pop().ok_or("a ] has no [ before it")?;
                    parts[start] = Part::Optional(parts.len() - start - 1);
                    continue;
                }
                "*" => Part::Gap,
                "_" => Part::Name,
                "**" if is_story => Part::Anything,
                "**" => return Err("** could pass over a rule, so only a `story` may have it".into()),
                _ => match word.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
                    Some(name) if KINDS.contains(&kind_of(name)) => Part::Capture(name.into()),
                    Some(name) => return Err(format!("{{{name}}} is none of {}", KINDS.join(", "))),
                    None => Part::Word(word.split('|').map(String::from).collect()),
                },
            };
            parts.push(part);
        }
        if open.is_empty() { Ok(Pattern(parts)) } else { Err("a [ has no ] after it".into()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole_match(pattern: &str, text: &str) -> Option<Vec<String>> {
        let words = words(text);
        let subject = Subject { words: &words, names: &[], fuel: 10_000.into() };
        let found = subject
            .matches(&Pattern::new(pattern, false).unwrap(), 0)
            .into_iter()
            .find(|it| it.0 == words.len());
        found.map(|it| it.1.into_values().collect())
    }

    #[test]
    fn a_name_may_hold_a_type_of_damage_but_no_proviso() {
        assert!(whole_match("the _ has advantage", "The fire giant has advantage.").is_some());
        assert!(whole_match("the _ has advantage", "The grum, while underwater, has advantage.").is_none());
    }

    #[test]
    fn a_gap_passes_over_description_but_never_over_a_rule() {
        let pattern = "* takes {dice} {kind} damage [within {ft} ft] *";
        assert_eq!(
            whole_match(pattern, "Whoever licks the toad takes 7 (2d6) poison damage.").unwrap(),
            ["2d6", "Poison"]
        );
        assert_eq!(
            whole_match(pattern, "It takes 5 (1d6 + 2) fire damage within 10 feet of it.").unwrap(),
            ["1d6+2", "10", "Fire"]
        );
        assert_eq!(whole_match(pattern, "It takes 7 (2d6) poison damage unless it is a frog."), None);
        assert_eq!(whole_match(pattern, "It takes 7 (2d6) poison damage and falls prone."), None);
    }
}
