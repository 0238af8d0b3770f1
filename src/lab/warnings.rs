//! Finds slips: mistakes that leave a file playable but silently wrong, such as a tag that nothing looks for
//! or an effect that can never act where it is put. `check` rejects them. Other commands warn, so that old
//! files still open.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::open::{read_adventure, read_scenario};
use super::script;
use crate::content::language::RuleFile;
use crate::content::{
    Campaign, Content, Fault, FileError, HeroFile, LANGUAGES, Level, Pack, Party, PathStep, PowerDef,
    Scenario, Source, Tag, embedded, suggest,
};
use crate::engine::ruleset::Ruleset;
use crate::rules::{self, settings, tags, written};

/// The effects that work only in a condition, because they end it or need its source.
const OF_CONDITIONS: [&str; 22] = [
    "Controlled",
    "CarriesSource",
    "CuredFromLevel",
    "OneAtATime",
    "Latched",
    "BlindToSource",
    "EndsWithSource",
    "EndsOnLanding",
    "FadesWithSleep",
    "SavesOnDamage",
    "DamageOnFailedSave",
    "SpentBy",
    "EndsOnDamage",
    "EndsOnHealing",
    "EndsOnDeed",
    "NeedsFooting",
    "FearsSource",
    "SparesSource",
    "Rides",
    "Bleeds",
    "Useless",
    "Lost",
];

/// The effects that `OnRoll` can hold.
const OF_ROLLS: [&str; 7] =
    ["SpentBy", "Advantage", "Disadvantage", "Bonus", "BonusDice", "PenaltyDice", "Fails"];

/// The outcomes that work only in a power aimed at a square.
const OF_POWERS: [&str; 2] = ["Teleport", "Summon"];

/// The names of attacks and declarations that belong to no item or power.
const USUAL_ATTACKS: [&str; 10] =
    ["unarmed-strike", "bite", "claw", "claws", "slam", "tail", "gore", "fist", "sting", "spare"];
/// The SRD's languages that no hero picks.
const RARE_LANGUAGES: [&str; 11] = [
    "abyssal",
    "aquan",
    "auran",
    "celestial",
    "deep-speech",
    "druidic",
    "ignan",
    "infernal",
    "primordial",
    "terran",
    "undercommon",
];

/// A search of a file's definitions as JSON values, which reaches effects and outcomes however deeply nested.
struct Search<'c> {
    content: &'c Content,
    /// The tags that an `IfTagged` or a `Tagged` looks for.
    sought: Vec<String>,
    /// The names of the file's own offers and attacks, in kebab-case.
    names: Vec<String>,
    found: Vec<Fault>,
}

/// Splits a serialised effect or outcome into its variant name and its fields.
fn variant(value: &Value) -> (&str, &Value) {
    match value.as_object().and_then(|it| it.iter().next()) {
        Some((name, fields)) => (name, fields),
        None => (value.as_str().unwrap_or_default(), &Value::Null),
    }
}

/// Returns a string value, or the string that a tuple starts with.
fn first_word(value: &Value) -> &str {
    value.as_str().or(value[0].as_str()).unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Calls `visit` on every field, passing the path to its struct, its name, its value and the struct itself.
fn each_field<'v>(
    value: &'v Value,
    path: &mut Vec<PathStep>,
    visit: &mut impl FnMut(&[PathStep], &'v str, &'v Value, &'v Value),
) {
    // A definition is located by its id, which is the same in the file and in this JSON copy.
    let id = value["id"].as_str().map(|id| PathStep::WithId(id.into()));
    let depth = path.len();
    path.extend(id);
    items(value).iter().for_each(|it| each_field(it, path, visit));
    for (name, field) in value.as_object().into_iter().flatten() {
        visit(path, name, field, value);
        each_field(field, path, visit);
    }
    path.truncate(depth);
}

impl Search<'_> {
    fn one_of(&mut self, what: &str, word: &str, known: &[&str]) {
        self.found.extend((!known.contains(&word)).then(|| Fault::unknown(what, word, known)));
    }

    /// Reports a word that is within two letters of a known one. Any other may be somebody's own.
    fn near_miss(&mut self, what: &str, word: &str, known: &[&str]) {
        let nearest = known.iter().map(|it| strsim::damerau_levenshtein(word, it)).min().unwrap_or(0);
        if nearest == 1 || (nearest == 2 && word.len() > 6) {
            self.found.push(Fault::unknown(what, word, known));
        }
    }

    fn language(&mut self, word: &str) {
        self.near_miss("language", word, &[&LANGUAGES[..], &RARE_LANGUAGES].concat());
    }

    fn misplaced(&mut self, word: &str, why: &str) {
        self.found.push(Fault::at_word(word, format!("{word} can never act here: {why}")));
    }

    fn outside_a_condition(&mut self, effects: &Value) {
        for (name, fields) in items(effects).iter().map(variant) {
            if name == "If" {
                self.outside_a_condition(&fields[1]);
            } else if OF_CONDITIONS.contains(&name) {
                self.misplaced(name, "it belongs in a condition, and not in a trait or an item");
            }
        }
    }

    /// Reports outcomes that can never act. `owner` is the power or the harm that has them.
    fn outcomes(&mut self, outcomes: &Value, owner: &Value) {
        let (resolve, _) = variant(&owner["resolve"]);
        let has_save = !owner["save"].is_null() || resolve.starts_with("Save");
        for (name, fields) in items(outcomes).iter().map(variant) {
            if matches!(name, "OnSave" | "FailedBy") && !has_save {
                self.misplaced(name, "there is no save");
            } else if matches!(name, "If" | "IfUser" | "FailedBy") {
                items(fields).iter().skip(1).for_each(|inner| self.outcomes(inner, owner));
            } else if OF_POWERS.contains(&name) && owner["aim"] != "Square" {
                self.misplaced(name, "it needs a power with `aim: Square`");
            } else if name == "Apply" && variant(&fields[1]).0.contains("Save") && !has_save {
                self.misplaced(variant(&fields[1]).0, "there is no save to repeat");
            } else if name == "Revive" && owner["id"].is_null() {
                self.misplaced(name, "only a power reaches the dead");
            }
        }
        if owner["half"] == true && !has_save {
            self.misplaced("half", "there is no save to halve the damage");
        }
        if !items(outcomes).is_empty() && owner["zone"]["on"].as_array().is_some_and(Vec::is_empty) {
            self.misplaced("zone", "its outcomes need a moment, such as `on: [Enter]`");
        }
    }

    fn reaction(&mut self, power: &Value) {
        if let Some(def) = serde_json::from_value(power.clone()).ok().filter(PowerDef::is_reaction_on_enemies)
        {
            let cause = "this reaction is aimed at enemies, but a power's trigger has no enemy as its target, so it is never \
                offered; give a trait a clause such as (when: Damaged, offer: (name: \"Rebuke\", costs: [Reaction]), \
                then: [To(Attacker, [Damage(\"2d10\", Fire)])])";
            self.found.push(Fault::quoting(def.id.as_ref(), cause));
        }
    }

    fn field(&mut self, name: &str, field: &Value, owner: &Value) {
        let word = first_word(field);
        match name {
            "Tag" | "Rating" if !self.sought.iter().any(|it| it == word) => {
                let hint = suggest(word, &self.sought);
                self.found.push(Fault::quoting(word, format!("nothing looks for the tag \"{word}\"{hint}")));
            }
            "Rule" => self.one_of("house rule effect", word, &tags::OF_OUTCOMES),
            "powers" => items(field).iter().for_each(|it| self.reaction(it)),
            "Lift" | "RuleOn" => self.found.extend(rules::find(&word.to_string().into()).err()),
            "fuel" if !field.is_null() => self.one_of("pool of fuel", word, &tags::OF_FUEL),
            "like"
                if !field.is_null()
                    && self.content.items.by_name(word).is_none_or(|it| it.weapon.is_none()) =>
            {
                let weapons = self.content.items.values().filter(|it| it.weapon.is_some());
                self.one_of("weapon", word, &weapons.map(|it| it.id.as_ref()).collect::<Vec<_>>());
            }
            "language" => self.language(word),
            "Declared" | "With" => {
                let content = self.content;
                let (names, ids) = (
                    self.names.clone(),
                    content.items.keys().map(AsRef::as_ref).chain(content.powers.keys().map(AsRef::as_ref)),
                );
                let known: Vec<&str> =
                    names.iter().map(String::as_str).chain(ids).chain(USUAL_ATTACKS).collect();
                self.near_miss(
                    if name == "With" { "attack" } else { "offer" },
                    &Tag::normalised(word),
                    &known,
                );
            }
            "languages" => items(field).iter().for_each(|it| self.language(first_word(it))),
            "traits" | "items" => items(field).iter().for_each(|it| self.outside_a_condition(&it["effects"])),
            "feature" => self.outside_a_condition(&field["effects"]),
            "outcomes" => self.outcomes(field, owner),
            "options" => items(field).iter().for_each(|it| self.outcomes(&it[1], owner)),
            "OnRoll" if !OF_ROLLS.contains(&variant(&field[1]).0) => {
                self.misplaced(
                    variant(&field[1]).0,
                    "`OnRoll` takes an effect on a roll, such as `Advantage`",
                );
            }
            "Blocks" => self.found.extend(self.content.find_power(&word.to_string().into()).err()),
            _ => {}
        }
    }
}

/// Returns the slips in any value that holds definitions. `content` is all the content that it is played
/// with.
pub fn slips_in(definitions: &impl Serialize, content: &Content) -> Vec<Fault> {
    let own = serde_json::to_value(definitions).unwrap_or_default();
    let mut search = Search {
        content,
        sought: [rules::files::tags_sought(&rules::known(&Ruleset::default())), embedded::tags_sought()]
            .concat(),
        names: Vec::new(),
        found: Vec::new(),
    };
    let mut note = |_: &[PathStep], name: &str, field: &Value, _: &Value| {
        search.names.extend(field.as_str().filter(|_| name == "name").map(Tag::normalised));
        search.sought.extend((name == "IfTagged" || name == "Tagged").then(|| first_word(field).into()));
    };
    each_field(&own, &mut Vec::new(), &mut note);
    // A pack's tag may be looked for by a condition or an item of another pack.
    each_field(
        &serde_json::to_value((&content.conditions, &content.items, &content.powers)).unwrap_or_default(),
        &mut Vec::new(),
        &mut note,
    );
    each_field(&own, &mut Vec::new(), &mut |path, name, field, owner| {
        let before = search.found.len();
        search.field(name, field, owner);
        search.found[before..].iter_mut().for_each(|fault| _ = fault.path.splice(0..0, path.iter().cloned()));
    });
    search.found.dedup();
    search.found
}

/// Returns the rows of every table that a ruleset's settings change.
fn tables(ruleset: &Ruleset) -> Vec<Vec<crate::content::Row>> {
    let changed = ruleset.rules.iter().filter(|rule| ruleset.settings.contains_key(&rule.id));
    let settings =
        changed.flat_map(|rule| settings::settings(ruleset, rule)).filter(settings::Setting::is_changed);
    settings.filter_map(|it| it.rows).collect()
}

fn parsed<T: DeserializeOwned + Serialize>(source: &Source, content: &Content) -> Option<Vec<Fault>> {
    Some(slips_in(&source.parse::<T>().ok()?, content))
}

fn faults(source: &Source, content: &Arc<Content>) -> Option<Vec<Fault>> {
    match source.kind().as_str() {
        "pack" => parsed::<Pack>(source, &*content.clone().with_source(source).ok()?),
        "level" => parsed::<Level>(source, &read_adventure(source, content).ok()?.content),
        "campaign" => {
            let opened = read_adventure(source, content).ok()?;
            let levels = slips_in(&opened.region?.levels, &opened.content);
            Some([parsed::<Campaign>(source, &opened.content)?, levels].concat())
        }
        "rule" => {
            parsed::<RuleFile>(source, &content.clone().with_rule(rules::files::read(source).ok()?.file?))
        }
        "hero" => parsed::<HeroFile>(source, content),
        "party" => Some(slips_in(&Party::read(source, content).ok()?.0, content)),
        "ruleset" => Some(slips_in(&tables(&rules::from_file(source).ok()?), content)),
        "scenario" => {
            let loaded = read_scenario(source, content, None).ok()?;
            let content = loaded.content.clone().with(&loaded.scenario.content).ok()?;
            let definitions = Scenario {
                settings: Default::default(),
                own_rules: written::own_rules(&loaded.rules),
                ..loaded.scenario.clone()
            };
            let slips = slips_in(&(definitions, tables(&loaded.rules)), &content);
            Some([slips, script::unknown_choices(&loaded)].concat())
        }
        _ => None,
    }
}

/// Returns the slips in a file of any kind. A file that cannot be opened has none, since it has an error
/// instead.
pub fn slips(source: &Source, content: &Arc<Content>) -> Vec<FileError> {
    source.blame_all(faults(source, content).unwrap_or_default())
}
