//! Turns a list such as `lynx,knockback,-flanking` into a ruleset.

use std::collections::BTreeMap;
use std::path::Path;

use ron::value::RawValue;

use super::{catalogue, files, known, order};
use crate::content::language::RuleFile;
use crate::content::{Fault, FileError, Pack, RuleId, RulesetFile, Scenario, Source, embedded};
use crate::engine::ruleset::{Rule, RuleSource, Ruleset};

/// How deep ruleset files may include each other.
const DEEPEST: usize = 4;

/// The most entries in one list of rules.
const LONGEST: usize = 200;

/// The id of every preset. A rule source's preset is built from its rules; the others are files in
/// `assets/presets`.
pub const PRESETS: [&str; 7] =
    ["house", "core", "forgotten-lands", "legacy", "limb-wounds", "lynx", "overworld"];

/// An error in a list of rules.
#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    /// A fault in the list itself.
    #[error(transparent)]
    List(#[from] Fault),
    /// A fault in a file that the list names.
    #[error(transparent)]
    File(#[from] FileError),
}

impl ChoiceError {
    fn in_file(self, source: &Source) -> FileError {
        match self {
            ChoiceError::List(fault) => source.blame(fault),
            ChoiceError::File(error) => error,
        }
    }
}

/// Returns the built-in rule or the player's own with an id, or a fault that suggests similar ids.
pub fn find(id: &RuleId) -> Result<&'static Rule, Fault> {
    find_for(&Ruleset::default(), id)
}

/// Returns the rule with an id, which may be one of a ruleset's own.
pub fn find_for(ruleset: &Ruleset, id: &RuleId) -> Result<&'static Rule, Fault> {
    let is_it = |rule: &&'static Rule| rule.id == *id;
    let near = ruleset.rules.iter().chain(catalogue()).copied().find(is_it);
    near.or_else(|| known(ruleset).into_iter().find(is_it)).ok_or_else(|| {
        let mut fault = Fault::unknown(
            "rule or preset",
            id.as_ref(),
            known(ruleset).iter().map(|it| it.id.as_ref()).chain(PRESETS),
        );
        // The rule may be in one of the player's files that cannot be read.
        files::at_home()
            .iter()
            .filter_map(|it| it.rule.as_ref().err())
            .for_each(|error| fault.cause += &format!("\n{error}"));
        fault
    })
}

/// Switches a rule as [`switch`] does, and switches off the rules that clash with it. Returns a sentence
/// explaining each other rule that changed.
pub fn toggle(ruleset: &mut Ruleset, rule: &'static Rule, on: bool) -> Vec<String> {
    let before = ruleset.clone();
    switch(ruleset, rule, on);
    let added: Vec<_> =
        ruleset.rules.iter().copied().filter(|it| on && (it.id == rule.id || !before.has(it))).collect();
    let clashing = before.rules.iter().filter(|other| added.iter().any(|it| it.clashes_with(other)));
    clashing.for_each(|other| switch(ruleset, other, false));
    let all = super::in_either(&before, ruleset);
    let changed = all.iter().filter(|other| other.id != rule.id && before.has(other) != ruleset.has(other));
    let why = |other: &&Rule| match on {
        true if ruleset.has(other) => {
            format!("{} is now on too, because {} needs it.", other.name, rule.name)
        }
        true => format!("{} is now off, because it and {} exclude each other.", other.name, rule.name),
        false => format!("{} is now off too, because it needs {}.", other.name, rule.name),
    };
    changed.map(why).collect()
}

/// Adds the rules of another ruleset, with their settings. Returns a sentence for each rule that this
/// switched off.
pub fn add(ruleset: &mut Ruleset, more: &Ruleset) -> Vec<String> {
    let before = ruleset.clone();
    more.rules.iter().for_each(|rule| _ = toggle(ruleset, rule, true));
    ruleset.settings.extend(more.settings.clone());
    let gone = before.rules.iter().filter(|it| !ruleset.has(it));
    gone.map(|it| format!("{} is now off, because a rule that was added excludes it.", it.name)).collect()
}

/// Switches a rule on, with the rules that it needs, or off, with the rules that need it.
fn switch(ruleset: &mut Ruleset, rule: &'static Rule, on: bool) {
    ruleset.rules.retain(|it| it.id != rule.id);
    if on {
        ruleset.rules.insert(ruleset.rules.partition_point(|it| order(it) < order(rule)), rule);
    }
    let others: Vec<_> = match on {
        true => rule.needs.iter().filter_map(|id| find_for(ruleset, id).ok()).collect(),
        false => ruleset.rules.iter().copied().filter(|it| it.needs.contains(&rule.id)).collect(),
    };
    for other in others {
        if ruleset.has(other) != on {
            switch(ruleset, other, on);
        }
    }
}

/// Switches on the rules that a ruleset file or a scenario writes out in full.
fn apply_own(ruleset: &mut Ruleset, source: &Source, own: &[RuleFile]) -> Result<(), FileError> {
    if own.len() > LONGEST {
        return Err(source.blame(Fault::at_field("own_rules", format!("a list has at most {LONGEST} rules"))));
    }
    let added =
        Fault::check_items("own_rules", own, |file| files::checked(file).map(|it| switch(ruleset, it, true)));
    added.map_err(|fault| source.blame(fault))
}

/// Adds a rule file, a content pack or a ruleset file that a list names.
fn apply_any_file(ruleset: &mut Ruleset, source: &Source, depth: usize) -> Result<(), FileError> {
    match source.kind().as_str() {
        "rule" => files::read_named(source).map(|rule| switch(ruleset, rule, true)),
        "pack" => {
            let (pack, name): (Pack, _) =
                (source.parse()?, source.path.file_name().unwrap_or_default().to_string_lossy());
            ruleset.packs.push((name.into(), pack.into()));
            ruleset.content_on(files::content()).map(drop).map_err(|fault| source.blame(fault))
        }
        _ => apply_file(ruleset, source, depth),
    }
}

fn apply(ruleset: &mut Ruleset, items: &[String], folder: &Path, depth: usize) -> Result<(), ChoiceError> {
    if items.len() > LONGEST {
        return Err(Fault::at_field("rules", format!("a list has at most {LONGEST} rules")).into());
    }
    for item in items.iter().flat_map(|item| item.split(',')).map(str::trim).filter(|item| !item.is_empty()) {
        let id = RuleId::from(item.trim_start_matches('-').to_string());
        let looks_like_file = item.to_lowercase().ends_with(".ron") || item.contains(['/', '\\']);
        if item.starts_with('-') && PRESETS.contains(&id.as_ref()) {
            return Err(Fault::quoting(
                item,
                format!("\"{id}\" is a preset, and only single rules can be removed"),
            )
            .into());
        } else if item.starts_with('-') {
            switch(ruleset, find_for(ruleset, &id)?, false);
        } else if let Some(set) = RuleSource::ALL.into_iter().find(|set| set.preset() == id.as_ref()) {
            catalogue()
                .iter()
                .filter(|rule| rule.sets.contains(&set) && !rule.opt_in)
                .for_each(|rule| switch(ruleset, rule, true));
        } else if let Some(preset) = embedded::asset("presets", id.as_ref()) {
            apply_file(ruleset, &preset, 0)?;
        } else if !looks_like_file && (find(&id).is_ok() || !folder.join(item).is_file()) {
            switch(ruleset, find_for(ruleset, &id)?, true);
        } else if depth >= DEEPEST {
            return Err(Fault::quoting(
                item,
                format!("ruleset files include each other more than {DEEPEST} deep"),
            )
            .into());
        } else {
            let file =
                Source::read(&folder.join(item)).map_err(|error| Fault::quoting(item, error.to_string()))?;
            apply_any_file(ruleset, &file, depth + 1)?;
        }
    }
    Ok(())
}

fn apply_file(ruleset: &mut Ruleset, source: &Source, depth: usize) -> Result<(), FileError> {
    let file: RulesetFile = source.parse()?;
    Fault::check_version(file.version, RulesetFile::VERSION).map_err(|fault| source.blame(fault))?;
    apply_own(ruleset, source, &file.own_rules)?;
    apply(ruleset, &file.rules, source.folder(), depth).map_err(|error| error.in_file(source))?;
    if depth > 0 {
        (ruleset.name, ruleset.about) = (file.name, file.about);
    }
    adjust(ruleset, source, &file.settings)
}

fn adjust(
    ruleset: &mut Ruleset,
    source: &Source,
    settings: &BTreeMap<RuleId, Box<RawValue>>,
) -> Result<(), FileError> {
    for (id, typed) in settings {
        let here = |cause: String| source.blame(Fault::at_field(id.as_ref(), cause).in_field("settings"));
        let rule = find_for(ruleset, id).map_err(|fault| here(fault.cause))?;
        let in_full = rule
            .full_settings(typed.get_ron())
            .map_err(|cause| here(format!("in the settings of {id}: {cause}")))?;
        ruleset.settings.insert(id.clone(), in_full);
    }
    Ok(())
}

fn compatible(ruleset: Ruleset) -> Result<Ruleset, Fault> {
    for rule in &ruleset.rules {
        if let Some(id) = rule.needs.iter().find(|id| ruleset.rules.iter().all(|it| it.id != **id)) {
            let cause = format!("\"{}\" needs \"{id}\", which is no known rule; list its file too", rule.id);
            return Err(Fault::quoting(id.as_ref(), cause));
        }
        if let Some(other) = ruleset.rules.iter().find(|other| rule.excludes.contains(&other.id)) {
            let cause = format!(
                "\"{}\" and \"{1}\" exclude each other; remove one, as with \"-{1}\"",
                rule.id, other.id
            );
            return Err(Fault::at_field("rules", cause));
        }
    }
    Ok(ruleset)
}

/// Builds a ruleset from a list of presets, rule ids, `-id`s and files. File paths are relative to `folder`.
pub fn choose(items: &[String], folder: &Path) -> Result<Ruleset, ChoiceError> {
    let mut ruleset = Ruleset::default();
    apply(&mut ruleset, items, folder, 0)?;
    Ok(compatible(ruleset)?)
}

/// Builds the ruleset to compare with `first`. A list that starts by removing a rule is applied to a copy of
/// `first`, since an empty ruleset has none to remove.
pub fn choose_against(first: &Ruleset, list: &str) -> Result<Ruleset, ChoiceError> {
    let mut ruleset = Ruleset::default();
    if list.trim_start().starts_with('-') {
        ruleset = Ruleset { name: String::new(), about: String::new(), ..first.clone() };
    }
    apply(&mut ruleset, &[list.into()], Path::new(""), 0)?;
    Ok(compatible(ruleset)?)
}

/// Builds a ruleset from a list of rules found in the file `source`.
pub fn choose_for(source: &Source, items: &[String]) -> Result<Ruleset, FileError> {
    choose(items, source.folder()).map_err(|error| error.in_file(source))
}

/// Builds a ruleset from a ruleset file or a rule file.
pub fn from_file(source: &Source) -> Result<Ruleset, FileError> {
    let mut ruleset = Ruleset::default();
    apply_any_file(&mut ruleset, source, 1)?;
    compatible(ruleset).map_err(|fault| source.blame(fault))
}

/// Builds a scenario's ruleset, with its settings.
pub fn of_scenario(source: &Source, scenario: &Scenario) -> Result<Ruleset, FileError> {
    let mut ruleset = Ruleset::default();
    apply_own(&mut ruleset, source, &scenario.own_rules)?;
    apply(&mut ruleset, &scenario.rules, source.folder(), 0).map_err(|error| error.in_file(source))?;
    let mut ruleset = compatible(ruleset).map_err(|fault| source.blame(fault))?;
    adjust(&mut ruleset, source, &scenario.settings).map(|()| ruleset)
}

/// Returns every preset with its id.
pub fn presets() -> &'static [(&'static str, Ruleset)] {
    static ALL: std::sync::LazyLock<Vec<(&str, Ruleset)>> = std::sync::LazyLock::new(|| {
        PRESETS.into_iter().filter_map(|id| Some((id, choose(&[id.into()], Path::new("")).ok()?))).collect()
    });
    &ALL
}
