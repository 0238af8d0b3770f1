//! Reads stat blocks that are written in Markdown, or pasted as plain text.

use super::printed::{Printed, Section, tidied};

const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];
const ARMOUR: [&str; 3] = ["armor class", "armour class", "ac "];
/// The most words in the name of a trait or an action, apart from those in brackets.
const LONGEST_NAME: usize = 6;

/// A line that has some words.
struct Line<'t> {
    number: usize,
    raw: &'t str,
    /// The words, without Markdown.
    text: String,
}

impl Line<'_> {
    /// Returns what follows one of some labels, if the line starts with it.
    fn after(&self, labels: &[&str]) -> Option<&str> {
        let rest = |label: &&str| {
            self.text.split_at_checked(label.len()).filter(|it| it.0.eq_ignore_ascii_case(label))
        };
        labels.iter().find_map(rest).map(|it| it.1.trim_start_matches([':', '.']).trim())
    }

    fn section(&self) -> Option<Option<Section>> {
        Some(match self.text.to_lowercase().trim_end_matches([':', '.']) {
            "traits" | "bonus actions" | "lair actions" => Some(Section::Traits),
            "actions" => Some(Section::Actions),
            "reactions" => Some(Section::Reactions),
            "legendary actions" => Some(Section::Legendary),
            "description" => None,
            _ => return None,
        })
    }

    /// Returns the name and the text of a trait or an action that starts on this line.
    fn feature(&self) -> Option<(&str, &str)> {
        let (name, text) = self.text.split_once(". ").or(self.text.strip_suffix('.').map(|it| (it, "")))?;
        let words: Vec<&str> = name.split('(').next()?.split_whitespace().collect();
        let is_capital = |word: &&str| word.starts_with(char::is_uppercase);
        let is_title = words.first().is_some_and(is_capital)
            && words.iter().all(|it| is_capital(it) || it.len() <= 4)
            && words.last().is_some_and(is_capital);
        let is_marked = self.raw.starts_with("**") || self.raw.starts_with("__");
        (words.len() <= LONGEST_NAME && !name.contains(':') && (is_marked || is_title && !text.is_empty()))
            .then_some((name, text))
    }
}

impl Printed {
    fn field(&mut self, line: &Line) -> Option<&mut String> {
        let fields: [(&[&str], &mut String); 12] = [
            (&ARMOUR, &mut self.armour_class),
            (&["hit points", "hp "], &mut self.hit_points),
            (&["speed"], &mut self.speed),
            (&["saving throws", "saves"], &mut self.saves),
            (&["skills"], &mut self.skills),
            (&["damage vulnerabilities", "vulnerabilities"], &mut self.vulnerabilities),
            (&["damage resistances", "damage resistance", "resistances"], &mut self.resistances),
            (&["damage immunities", "immunities"], &mut self.immunities),
            (&["condition immunities"], &mut self.condition_immunities),
            (&["senses"], &mut self.senses),
            (&["languages"], &mut self.languages),
            (&["challenge rating", "challenge", "cr "], &mut self.challenge),
        ];
        let (rest, field) =
            fields.into_iter().find_map(|(labels, field)| Some((line.after(labels)?, field)))?;
        *field = rest.into();
        Some(field)
    }

    fn read_figures(&mut self, lines: &[Line]) {
        let mut last: Option<(&Line, String)> = None;
        for line in lines {
            if let Some(field) = self.field(line) {
                last = Some((line, field.clone())).filter(|_| line.after(&["speed"]).is_none());
            } else if let Some((first, so_far)) = &mut last {
                // A long line has been wrapped.
                *so_far += &format!(" {}", line.text);
                self.field(first).into_iter().for_each(|it| it.clone_from(so_far));
            } else {
                let words = line
                    .text
                    .split(|it: char| it.is_whitespace() || it == '|')
                    .filter_map(|it| it.split('(').next());
                self.scores
                    .extend(words.filter(|it| !it.starts_with('+')).filter_map(|it| it.parse::<u8>().ok()));
            }
        }
    }

    fn read_features(&mut self, lines: &[Line]) {
        let (mut section, mut is_open) = (Some(Section::Traits), false);
        for (line, before) in lines.iter().skip(1).zip(lines) {
            if let Some(next) = line.section() {
                (section, is_open) = (next, false);
            } else if let Some((section, (name, text))) = section.zip(line.feature()) {
                self.features.push((section, name.into(), text.into()));
                is_open = true;
            } else if line.raw.starts_with("**") || line.raw.starts_with('#') {
                // A paragraph of lore follows the last action.
                is_open = false;
            } else if let Some(last) = self.features.last_mut().filter(|_| is_open) {
                last.2 +=
                    &format!("{}{}", if line.number > before.number + 1 { "\n" } else { " " }, line.text);
            }
        }
    }
}

/// Reads one block, from the line of its name on. An error has the line where the block starts.
fn block(lines: &[Line]) -> Result<Printed, (usize, String)> {
    let fail = |cause: &str| (lines[0].number, format!("{}: {cause}", lines[0].text));
    let (size, rest) = lines[1].text.split_once(' ').unwrap_or((&lines[1].text, ""));
    let (kind, alignment) =
        rest.rsplit_once(',').filter(|it| !it.1.contains(')') || it.1.contains('(')).unwrap_or((rest, ""));
    let name = &lines[0].text;
    let mut printed = Printed {
        name: if name.contains(char::is_lowercase) {
            name.clone()
        } else {
            crate::content::words::capitalised(&name.to_lowercase())
        },
        size: size.into(),
        kind: kind.into(),
        alignment: alignment.trim().into(),
        ..Printed::default()
    };
    let end = lines
        .iter()
        .skip(2)
        .position(|it| it.after(&["challenge", "cr "]).is_some())
        .ok_or_else(|| fail("it has no line for its Challenge"))?
        + 2;
    printed.read_figures(&lines[2..=end]);
    printed.read_features(&lines[end..]);
    Ok(printed)
}

/// Returns each stat block in a text, with its first line. A block has its name, its size and its armour class on lines in a row.
pub fn read(text: &str) -> Result<Vec<(usize, Printed)>, (usize, String)> {
    let line = |(number, raw): (usize, _)| {
        let raw = str::trim_start_matches(raw, ['>', ' ', '\t']).trim_start_matches("- ");
        let text = tidied(raw.trim_start_matches('#')).split_whitespace().collect::<Vec<_>>().join(" ");
        text.contains(char::is_alphanumeric).then_some(Line { number, raw, text })
    };
    let lines: Vec<Line> = (1..).zip(text.lines()).filter_map(line).collect();
    let is_start = |three: &[Line]| three[1].after(&SIZES).is_some() && three[2].after(&ARMOUR).is_some();
    let starts: Vec<usize> =
        lines.windows(3).enumerate().filter(|it| is_start(it.1)).map(|it| it.0).collect();
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    let blocks = starts.iter().zip(ends).map(|(&start, end)| &lines[start..end.max(start + 3)]);
    blocks.map(|it| Ok((it[0].number, block(it)?))).collect()
}
