//! A stat block as it is printed, in lines of text. Every format but the 5e database's is read into one.

use std::collections::BTreeMap;

use serde_json::Value;

use super::entry::{Entry, Feature, Named, Proficiency, Usage};
use super::{multiattack, prose, spell_lists};

/// The list of a stat block that a trait or an action is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Traits,
    Actions,
    Reactions,
    Legendary,
}

#[derive(Default)]
pub struct Printed {
    pub name: String,
    pub size: String,
    pub kind: String,
    pub alignment: String,
    pub armour_class: String,
    /// The hit points, and any hit dice in brackets.
    pub hit_points: String,
    pub speed: String,
    pub scores: Vec<u8>,
    pub saves: String,
    pub skills: String,
    pub vulnerabilities: String,
    pub resistances: String,
    pub immunities: String,
    pub condition_immunities: String,
    pub senses: String,
    pub languages: String,
    pub challenge: String,
    /// The section, name and text of each trait and action.
    pub features: Vec<(Section, String, String)>,
    /// What the reader of the format had to guess.
    pub doubts: Vec<String>,
}

/// Returns a text with plain dashes and no Markdown emphasis.
pub fn tidied(text: &str) -> String {
    text.replace(['−', '–', '‐', '‑'], "-")
        .replace("--", "-")
        .replace(['*', '_', '\u{ad}'], "")
        .replace('\u{a0}', " ")
        .trim()
        .into()
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|it| it.chars().any(char::is_alphanumeric) && !it.eq_ignore_ascii_case("none"))
}

/// Parses a line such as "30 ft., fly 60 ft." into its parts by name. A part with no name is `unnamed`.
fn distances(text: &str, unnamed: &str) -> BTreeMap<String, Value> {
    let (text, mut found) = (text.to_lowercase(), BTreeMap::new());
    // What is in brackets holds for another form, or says more of the part before it.
    let outside: String = text.split(['(', ')']).step_by(2).collect();
    for part in parts(&outside) {
        let name =
            part.split(|it: char| !it.is_alphabetic()).next().filter(|it| !it.is_empty()).unwrap_or(unnamed);
        let is_blind = name == "blindsight" && text.contains("blind beyond");
        found
            .entry(name.into())
            .or_insert(format!("{part}{}", if is_blind { ", blind beyond" } else { "" }).into());
    }
    found.extend(text.contains("hover").then(|| ("hover".into(), true.into())));
    found
}

/// Splits a line of resistances, keeping "bludgeoning, piercing, and slashing from nonmagical attacks" whole.
fn defences(text: &str) -> Vec<String> {
    let of_group = |group: &str| {
        let is_qualified = parts(group).any(|it| it.trim_start_matches("and ").contains(' '));
        let rest = group.find("bludgeoning").or(group.find("piercing")).filter(|_| is_qualified);
        let (plain, rest) = group.split_at(rest.unwrap_or(if is_qualified { 0 } else { group.len() }));
        let all = parts(plain).map(|it| it.trim_start_matches("and ")).chain([rest.trim()]);
        all.filter(|it| !it.is_empty()).map(String::from).collect::<Vec<_>>()
    };
    text.to_lowercase().split(';').flat_map(of_group).collect()
}

fn proficiencies<'t>(kind: &'t str, text: &'t str) -> impl Iterator<Item = Proficiency> + 't {
    parts(text).filter_map(move |part| {
        let (name, bonus) = part.split_at(part.find(['+', '-'])?);
        Some(Proficiency {
            value: bonus.replace(' ', "").parse().ok()?,
            proficiency: Named { name: format!("{kind}: {}", name.trim()) },
        })
    })
}

/// Parses the limit in a name such as "Fire Breath (Recharge 5-6)" or "Enslave (3/Day)".
fn usage(name: &str) -> Option<Usage> {
    let note = name.split_once('(')?.1.to_lowercase();
    let number = prose::number(&note).and_then(|it| it.try_into().ok());
    let kind = [("rest", "recharge after rest"), ("recharge", "recharge on roll"), ("/day", "per day")];
    Some(Usage {
        kind: kind.iter().find(|it| note.contains(it.0))?.1.into(),
        times: number,
        min_value: number,
    })
}

fn feature(name: &str, text: &str) -> Feature {
    let (name, desc) = (tidied(name).trim_end_matches(['.', ':']).to_string(), tidied(text));
    let plain = prose::plain(&desc);
    let bonus = plain
        .split_once(" to hit")
        .filter(|it| it.0.contains("attack:"))
        .and_then(|it| it.0.rsplit([' ', ':']).next()?.parse().ok());
    Feature {
        attack_bonus: bonus,
        usage: usage(&name),
        options: if is_a_choice(&desc) { true.into() } else { Value::Null },
        spellcasting: name
            .to_lowercase()
            .contains("spellcasting")
            .then(|| spell_lists::read(&plain))
            .flatten(),
        name,
        desc,
        ..Feature::default()
    }
}

fn is_a_choice(text: &str) -> bool {
    text.contains("following breath weapons")
}

/// Parses a challenge rating such as "1/4 (50 XP)" or "0.25".
fn challenge(text: &str) -> Option<f64> {
    let word = text.split(|it: char| it.is_whitespace() || it == '(').find(|it| !it.is_empty())?;
    let (over, under) = word.split_once('/').unwrap_or((word, "1"));
    Some(over.parse::<f64>().ok()? / under.parse::<f64>().ok()?).filter(|it| it.is_finite())
}

impl Printed {
    fn section(&self, section: Section) -> Vec<Feature> {
        let mut list = Vec::<Feature>::new();
        for (_, name, text) in self.features.iter().filter(|it| it.0 == section) {
            let new = feature(name, text);
            // Some formats list the breaths that share one recharge as actions of their own.
            match list.last_mut().filter(|it| is_a_choice(&it.desc) && new.name.ends_with("Breath")) {
                Some(choice) => choice.desc += &format!("\n{}. {}", new.name, new.desc),
                None => list.push(new),
            }
        }
        list
    }

    /// Works out the figures. An error names the monster and what it lacks.
    pub fn entry(self) -> Result<Entry, String> {
        let lacks = |what: &str| format!("{}: its {what} cannot be read", self.name);
        let Ok([strength, dexterity, constitution, intelligence, wisdom, charisma]) =
            <[u8; 6]>::try_from(&self.scores[..])
        else {
            return Err(lacks("six ability scores"));
        };
        let mut actions = self.section(Section::Actions);
        multiattack::read_in(&mut actions);
        let (saves, skills) = (tidied(&self.saves), tidied(&self.skills));
        Ok(Entry {
            index: None,
            armor_class: prose::number(&self.armour_class).ok_or_else(|| lacks("armour class"))?.into(),
            hit_points: prose::number(&self.hit_points).ok_or_else(|| lacks("hit points"))?,
            hit_dice: tidied(self.hit_points.split(['(', ')']).nth(1).unwrap_or_default()),
            speed: distances(&self.speed, "walk"),
            strength,
            dexterity,
            constitution,
            intelligence,
            wisdom,
            charisma,
            proficiencies: proficiencies("Saving Throw", &saves)
                .chain(proficiencies("Skill", &skills))
                .collect(),
            damage_vulnerabilities: defences(&self.vulnerabilities),
            damage_resistances: defences(&self.resistances),
            damage_immunities: defences(&self.immunities),
            condition_immunities: parts(&self.condition_immunities)
                .map(|it| Named { name: it.into() })
                .collect(),
            senses: distances(&self.senses, ""),
            challenge_rating: challenge(&self.challenge).ok_or_else(|| lacks("challenge rating"))?,
            special_abilities: self.section(Section::Traits),
            legendary_actions: self.section(Section::Legendary),
            reactions: self.section(Section::Reactions),
            actions,
            name: self.name,
            size: self.size,
            kind: self.kind.to_lowercase(),
            alignment: self.alignment,
            languages: self.languages,
            doubts: self.doubts,
        })
    }
}
