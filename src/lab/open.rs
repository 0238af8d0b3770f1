//! Turns files into games, or says what is wrong with them.

use std::sync::Arc;

use super::script::Script;
use crate::content::{Fault, FileError, Level, Pack, Party, Source, embedded, suggest};
use crate::engine::{Game, Ruleset, Start};
use crate::rules;

/// Reads and checks a level, and the rules that it asks for.
pub fn read_level(source: &Source) -> Result<(Arc<Level>, Ruleset), FileError> {
    let level: Level = source.parse()?;
    let content = embedded::content()?.with(&level.content);
    content.and_then(|content| level.check(&content)).map_err(|fault| source.blame(fault))?;
    let rules = rules::choose_for(source, &level.rules)?;
    Ok((level.into(), rules))
}

/// Starts a delve in a level that has been read from `source`.
pub fn open_level(source: &Source, level: Arc<Level>, start: Start) -> Result<Game, FileError> {
    Game::delve(level, embedded::content()?, start).map_err(|fault| source.blame(fault))
}

/// Opens a save.
pub fn open_save(source: &Source) -> Result<Game, FileError> {
    Game::load(source, rules::CATALOGUE)
}

/// Checks a file of any kind, and says which kind it is.
pub fn check_file(source: &Source) -> Result<&'static str, FileError> {
    let kind = source.kind();
    match kind.as_str() {
        _ if source.is_json() => open_save(source).map(|_| "save"),
        "level" => read_level(source).map(|_| "level"),
        "scenario" => Script::open(source, None, None).map(|_| "scenario"),
        "ruleset" => rules::from_file(source).map(|_| "ruleset"),
        "party" => Party::read(source).map(|_| "party"),
        "pack" => embedded::content()?
            .with(&source.parse::<Pack>()?)
            .map(|_| "content pack")
            .map_err(|it| source.blame(it)),
        _ if source.text.trim().is_empty() => Err(FileError::new(&source.path, "the file is empty")),
        _ => {
            let hint = suggest(&kind, ["Level", "Scenario", "Ruleset", "Pack", "Party"]);
            let cause =
                format!("a file opens with Level(, Scenario(, Ruleset(, Pack( or Party(, or is a save{hint}");
            Err(source.blame(Fault::near("", cause)))
        }
    }
}

/// A seed for a game that was given none: short enough to pass on, and new each time.
pub fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_micros().into())
}
