//! Reads house rules that are written in the rule language: those of a file, and those in the player's folder.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use super::choose::PRESETS;
use super::{IN_RUST, catalogue, tags};
use crate::content::language::RuleFile;
use crate::content::language::check::BIGGEST_FILE;
use crate::content::{Content, Fault, FileError, Source, embedded};
use crate::engine::clauses;
use crate::engine::ruleset::Rule;

/// The player's folder of rule files, and the content of the command line that they may name.
static HOME: OnceLock<(PathBuf, Arc<Content>)> = OnceLock::new();

/// The rule files that a command line or a scenario has named.
static NAMED: Mutex<Vec<RuleOnDisk>> = Mutex::new(Vec::new());

/// A rule file, as it was when it was last read.
#[derive(Clone)]
pub struct RuleOnDisk {
    pub path: PathBuf,
    /// When the file was changed, and its size.
    stamp: Option<(SystemTime, u64)>,
    pub rule: Result<&'static Rule, FileError>,
}

/// Names the player's folder of rule files, and the content that rule files are checked against.
pub fn set_home(folder: PathBuf, content: Arc<Content>) {
    HOME.get_or_init(|| (folder, content));
}

/// Returns the content that rule files are checked against.
pub(super) fn content() -> Arc<Content> {
    HOME.get().map_or_else(embedded::content, |it| it.1.clone())
}

/// Checks a rule, and returns it as a house rule.
pub fn checked(file: &RuleFile) -> Result<&'static Rule, Fault> {
    file.check(&content())?;
    if IN_RUST.iter().any(|it| it.id == file.id) || PRESETS.contains(&file.id.as_ref()) {
        return Err(Fault::at_field("id", format!("\"{}\" is built in; pick another id", file.id)));
    } else if file.needs.iter().chain(&file.excludes).any(|it| *it == file.id) {
        return Err(Fault::at_field("id", "a rule cannot need or exclude itself"));
    }
    Ok(clauses::rule_of(file))
}

/// Reads and checks a rule file.
pub fn read(source: &Source) -> Result<&'static Rule, FileError> {
    if source.text.len() > BIGGEST_FILE {
        return Err(FileError::new(
            &source.path,
            format!("a rule file has at most {} KB", BIGGEST_FILE / 1000),
        ));
    }
    checked(&source.parse()?).map_err(|fault| source.blame(fault))
}

/// Checks a rule for the player's folder, where it cannot take the place of a built-in one.
pub fn own(file: &RuleFile) -> Result<&'static Rule, Fault> {
    match catalogue().iter().any(|it| it.id == file.id) {
        true => Err(Fault::at_field("id", format!("\"{}\" is built in; pick another name and id", file.id))),
        false => checked(file),
    }
}

fn read_at_home(path: &Path) -> Result<&'static Rule, FileError> {
    let source = Source::read(path)?;
    let rule = read(&source)?;
    rule.file.map_or(Ok(rule), own).map_err(|fault| source.blame(fault))
}

/// Returns some rule files as they are now. Only those that have changed since `known` are read again.
fn refreshed(
    known: &mut Vec<RuleOnDisk>,
    paths: Vec<PathBuf>,
    read: fn(&Path) -> Result<&'static Rule, FileError>,
) -> Vec<RuleOnDisk> {
    let current = |path: PathBuf| {
        let stamp = path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        let same = known.iter().find(|it| it.path == path && it.stamp == stamp).cloned();
        same.unwrap_or_else(|| RuleOnDisk { rule: read(&path), path, stamp })
    };
    *known = paths.into_iter().map(current).collect();
    known.clone()
}

/// Reads a rule file that a list of rules names, and adds it to those that are [`watched`].
pub(super) fn read_named(source: &Source) -> Result<&'static Rule, FileError> {
    let (rule, mut named) = (read(source)?, NAMED.lock().unwrap_or_else(PoisonError::into_inner));
    if source.path.is_file() && named.iter().all(|it| it.path != source.path) {
        named.push(RuleOnDisk { path: source.path.clone(), stamp: None, rule: Ok(rule) });
    }
    Ok(rule)
}

/// Returns the files in the player's folder and those that have been named, as they are now.
pub fn watched() -> Vec<RuleOnDisk> {
    let (mut all, mut named) = (at_home(), NAMED.lock().unwrap_or_else(PoisonError::into_inner));
    let paths = named
        .iter()
        .map(|it| it.path.clone())
        .filter(|it| it.is_file() && all.iter().all(|own| own.path != *it))
        .collect();
    all.extend(refreshed(&mut named, paths, |path| read(&Source::read(path)?)));
    all
}

/// Returns the files in the player's folder, in name order.
pub fn at_home() -> Vec<RuleOnDisk> {
    static READ: Mutex<Vec<RuleOnDisk>> = Mutex::new(Vec::new());
    let entries = HOME.get().and_then(|it| it.0.read_dir().ok()).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .map(|it| it.path())
        .filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")))
        .collect();
    paths.sort();
    let mut files = refreshed(&mut READ.lock().unwrap_or_else(PoisonError::into_inner), paths, read_at_home);
    let all = files.clone();
    let id = |it: &RuleOnDisk| it.rule.as_ref().ok().map(|it| it.id.clone());
    for file in &mut files {
        if let Some(other) =
            all.iter().find(|it| it.path != file.path && id(it).is_some() && id(it) == id(file))
        {
            let cause = format!("{} has the same id; give one of them another", other.path.display());
            file.rule = Err(FileError::new(&file.path, cause));
        }
    }
    files
}

/// Returns the tags that the known rules look for in creatures.
pub fn tags_sought(rules: &[&'static Rule]) -> Vec<String> {
    let of_files = rules.iter().filter_map(|it| it.file).flat_map(|it| it.arguments_of("Tagged"));
    of_files.map(|it| it.to_string()).chain(tags::OF_EFFECTS.map(String::from)).collect()
}
