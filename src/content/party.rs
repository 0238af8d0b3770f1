//! The party format: a group's own characters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Content, CreatureDef, Fault, FileError, Portrait, Source, same_name, write_atomically};

/// The newest version of the format.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Party", deny_unknown_fields)]
struct PartyFile {
    #[serde(default = "newest")]
    version: u32,
    #[serde(default)]
    heroes: Vec<CreatureDef>,
    /// Each hero's picture file, relative to the party file's folder, by the hero's name.
    #[serde(default)]
    #[serde(deserialize_with = "super::unique_keys")]
    tokens: BTreeMap<String, PathBuf>,
}

fn newest() -> u32 {
    VERSION
}

/// A list of heroes who replace a level's own party.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Party(pub Vec<CreatureDef>);

impl Party {
    /// The most heroes in a party.
    pub const MOST: usize = 12;

    /// Reads and checks a party file, and its pictures.
    pub fn read(source: &Source, content: &Content) -> Result<Party, FileError> {
        let file: PartyFile = source.parse()?;
        Fault::check_version(file.version, VERSION).map_err(|fault| source.blame(fault))?;
        let mut party = Party(file.heroes);
        party.check(content).map_err(|fault| source.blame(fault))?;
        for (name, token) in file.tokens {
            let unknown =
                || Fault::unknown("hero", &name, party.0.iter().map(|it| &it.name)).in_field("tokens");
            let hero = party.0.iter().position(|it| same_name(&it.name, &name));
            let hero = hero.ok_or_else(unknown).map_err(|fault| source.blame(fault))?;
            let portrait = Portrait::read(&source.path.with_file_name(token));
            let here =
                |error: FileError| source.blame(Fault::quoting(&name, error.to_string()).in_field("tokens"));
            party.0[hero].portrait = Some(portrait.map_err(here)?);
        }
        Ok(party)
    }

    /// Checks that the party can be played: its size, its names and its stat blocks.
    pub fn check(&self, content: &Content) -> Result<(), Fault> {
        if !(1..=Party::MOST).contains(&self.0.len()) {
            return Err(Fault::at_field("heroes", format!("a party has 1 to {} heroes", Party::MOST)));
        }

        for (index, hero) in self.0.iter().enumerate() {
            let name = &hero.name;
            if name.trim().is_empty() {
                return Err(Fault::new(format!("hero {} has no name", index + 1)).in_item("heroes", index));
            }
            if self.0[..index].iter().any(|earlier| same_name(&earlier.name, name)) {
                return Err(Fault::quoting(name, format!("two heroes are called \"{name}\""))
                    .in_item("heroes", index));
            }
            content
                .check_creature(&CreatureDef { id: name.clone().into(), ..hero.clone() })
                .map_err(|it| it.in_item("heroes", index))?;
        }
        Ok(())
    }

    /// Writes the party file, with the portraits as PNG files beside it.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut file = PartyFile { version: VERSION, heroes: self.0.clone(), tokens: BTreeMap::new() };
        for (number, hero) in (1..).zip(&mut file.heroes) {
            if let Some(png) = hero.portrait.take().and_then(|portrait| portrait.png()) {
                let token = PathBuf::from(format!("{stem}.{number}.png"));
                write_atomically(&path.with_file_name(&token), &png)?;
                file.tokens.insert(hero.name.clone(), token);
            }
        }
        let style = ron::ser::PrettyConfig::new().depth_limit(3);
        let options =
            ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let text = options.to_string_pretty(&file, style).map_err(|error| FileError::new(path, error))?;
        super::write_source(path, &format!("Party{text}\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_party_reads_back_whole_with_its_portraits() {
        let (folder, content) = (tempfile::tempdir().unwrap(), crate::content::embedded::content());
        let mut party =
            Party(content.creatures.values().take(Party::MOST).map(|def| (**def).clone()).collect());
        party.0[1].name = "Zoë \"the) Bold\"".into();
        party.0[1].portrait = Some(Portrait::read(Path::new("tests/formats/v1/party.1.png")).unwrap());
        let path = folder.path().join("Friday.ron");
        party.save(&path).unwrap();
        assert_eq!(Party::read(&Source::read(&path).unwrap(), &content).unwrap(), party);
    }
}
