//! A party from a file for a subject: a party file's heroes, who are fresh, or a save's, with their wounds and all that they have spent.

use super::{LoadedScenario, Subject, open_save};
use crate::content::{Content, CreatureDef, FileError, Party, Source};
use crate::engine::state::{Creature, Spent, WorldExt};

impl Subject {
    /// Returns the subject with the heroes of a party file or a save in place of its own.
    pub fn with_party_of(&self, source: &Source, content: &Content) -> Result<Subject, FileError> {
        match self {
            _ if !source.is_json() => self.with_party(&Party::read(source, content)?),
            Subject::Scenario(loaded) => {
                loaded.with_party_of_save(source).map(|it| Subject::Scenario(it.into()))
            }
            _ => Err(FileError::new(
                &source.path,
                "a save's party can be put only into a scenario; pick a fight first",
            )),
        }
    }
}

impl LoadedScenario {
    fn with_party_of_save(&self, save: &Source) -> Result<LoadedScenario, FileError> {
        let game = open_save(save)?;
        let heroes = Vec::from_iter(game.world().present().filter(|it| it.is_character() && it.hp() > 0));
        if heroes.is_empty() {
            return Err(FileError::new(&save.path, "no hero in this save is on their feet"));
        }
        let sheet = |hero: &Creature| CreatureDef {
            name: hero.name().to_string(),
            gear: hero.gear().map(|it| it.1.id.clone()).collect(),
            ..CreatureDef::clone(hero.unmodified_sheet())
        };
        let content = self.content.over(game.world().content()).into();
        let mut loaded = LoadedScenario { content, ..self.clone() }
            .with_party(&Party(heroes.iter().map(sheet).collect()))?;
        // The heroes were the last to be added.
        for (placed, hero) in loaded.scenario.creatures.iter_mut().rev().zip(heroes.iter().rev()) {
            // A hero whose maximum was raised by a spell has lost that.
            let most = hero.max_hp().min(hero.unmodified_sheet().hp.into());
            (placed.wounds, placed.exhaustion) = ((most - hero.hp()).max(0) as u16, hero.health().exhaustion);
            let spent = Spent { shots: Default::default(), thrown: Vec::new(), ..hero.spent().clone() };
            loaded.spent.push((placed.id.clone(), spent));
        }
        Ok(loaded)
    }
}
