//! Reads the slots and spells of a Spellcasting trait from its text, for the formats that do not list them.

use super::entry::{Named, Spell, Spellcasting, Usage};
use super::prose;

/// The words that start a list of spells.
enum Heading {
    Cantrips,
    AtWill,
    Daily(u8),
    Slots { level: u8, count: u8 },
}

fn small_number(text: &str) -> Option<u8> {
    prose::number(text)?.try_into().ok()
}

/// Splits the text before a colon into what comes before its heading, and that heading.
fn heading(text: &str) -> Option<(&str, Heading)> {
    let word_start = |end: usize| text[..end].trim_end().rfind(char::is_whitespace).unwrap_or(0);
    if let Some(start) = text.rfind("cantrip").filter(|_| text.ends_with("(at will)")) {
        Some((&text[..start], Heading::Cantrips))
    } else if let Some(before) = text.strip_suffix("at will") {
        Some((before, Heading::AtWill))
    } else if text.ends_with("/day") || text.ends_with("/day each") {
        let start = word_start(text.rfind("/day")?);
        Some((&text[..start], Heading::Daily(small_number(&text[start..])?)))
    } else {
        let end = text.rfind("level (").filter(|_| text.ends_with("slots)") || text.ends_with("slot)"))?;
        let start = word_start(end);
        // A warlock's "1st-5th level" has all its slots at the last of those.
        let level = small_number(text[start..end].trim().trim_end_matches('-').rsplit('-').next()?)?;
        Some((&text[..start], Heading::Slots { level, count: small_number(&text[end..])? }))
    }
}

/// Parses the plain text of a trait, if it names a spellcasting ability and some spells.
pub fn read(text: &str) -> Option<Spellcasting> {
    let ability =
        text.split_once("ability is ").map(|it| it.1).or(text.split_once("using ").map(|it| it.1))?;
    let mut casting = Spellcasting {
        level: text
            .split_once("level spellcaster")
            .and_then(|it| small_number(it.0.trim_end().rsplit(' ').next()?)),
        ability: Named { name: ability.chars().take(3).collect() },
        dc: prose::after(text, "dc ").and_then(|it| it.try_into().ok()),
        slots: Default::default(),
        spells: Vec::new(),
    };
    let mut open = None;
    for piece in text.split(':') {
        let (list, next) = heading(piece.trim_end()).map_or((piece, None), |(list, next)| (list, Some(next)));
        let usage = |kind: &str, times| Some(Usage { kind: kind.into(), times, min_value: None });
        let usage = match std::mem::replace(&mut open, next) {
            None => continue,
            Some(Heading::Cantrips) => None,
            Some(Heading::AtWill) => usage("at will", None),
            Some(Heading::Daily(times)) => usage("per day", Some(times)),
            Some(Heading::Slots { level, count }) => casting.slots.insert(level, count).and(None),
        };
        // A footnote may follow the last list.
        let list: String =
            list.split("\n\n").next().unwrap_or_default().split(['(', ')']).step_by(2).collect();
        let names =
            list.split(',').map(|it| it.trim_matches(|it: char| !it.is_alphabetic()).replace('\n', " "));
        casting
            .spells
            .extend(names.filter(|it| !it.is_empty()).map(|name| Spell { name, usage: usage.clone() }));
    }
    Some(casting).filter(|it| !it.spells.is_empty())
}
