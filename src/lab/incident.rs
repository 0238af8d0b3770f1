//! Crash reports: a save, the panic message, and the commands that led from the save to the panic.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::open::open_save;
use crate::content::{FileError, Source, write_atomically};
use crate::engine::commands::Command;
use crate::engine::events::Viewer;
use crate::engine::game::Game;
use crate::engine::state::WorldExt;
use crate::engine::view::View;

/// A crash report, which `rushlight replay` plays again.
#[derive(Serialize, Deserialize)]
pub struct Incident {
    pub version: String,
    pub fault: String,
    pub commands: Vec<Command>,
}

#[derive(Serialize, Deserialize)]
struct File {
    incident: Incident,
    #[serde(flatten)]
    save: Map<String, Value>,
}

impl Incident {
    pub fn new(fault: String, commands: Vec<Command>) -> Incident {
        Incident { version: env!("CARGO_PKG_VERSION").into(), fault, commands }
    }

    /// Writes the report. `save` is the text of the save that it starts from, if a game was open.
    pub fn write(self, path: &Path, save: Option<&str>) -> Result<(), FileError> {
        let save = serde_json::from_str(save.unwrap_or("{}"));
        let text = save.and_then(|save| serde_json::to_vec(&File { incident: self, save }));
        write_atomically(path, &text.map_err(|it| FileError::new(path, it))?)
    }

    /// Reads a report, and the game that it starts from if it has one.
    pub fn read(source: &Source) -> Result<(Incident, Option<Game>), FileError> {
        let unreadable = |error: serde_json::Error| FileError {
            line: Some(error.line().max(1)),
            ..FileError::new(&source.path, format!("this is not a whole report: {error}"))
        };
        let File { incident, save } = serde_json::from_str(&source.text).map_err(unreadable)?;
        Ok((incident, (!save.is_empty()).then(|| open_save(source)).transpose()?))
    }

    /// Submits the report's commands, then computes the views and the suggestion that the window would need
    /// next. A bug that is still there panics again.
    pub fn replay(&self, game: &mut Game) {
        self.commands.iter().for_each(|command| _ = game.submit(command));
        [Viewer::Party, Viewer::Dm].into_iter().for_each(|viewer| drop(View::of(game.world(), viewer)));
        if game.question().is_none() && game.world().progress().ending.is_none() {
            crate::ai::suggestion(game.world());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Incident;
    use crate::ai::suggestion;
    use crate::content::Source;
    use crate::engine::commands::Command;
    use crate::tests::secrets::duel;

    #[test]
    fn a_report_leads_to_the_same_game_and_opens_as_a_save() {
        let (mut game, folder) = (duel(), tempfile::tempdir().unwrap());
        let (save, path) = (game.to_save().unwrap(), folder.path().join("report.json"));
        let mut commands = suggestion(game.world());
        commands.push(Command::EndTurn);
        commands.iter().for_each(|it| _ = game.submit(it));
        Incident::new("a fault".into(), commands).write(&path, Some(&save)).unwrap();

        let (incident, Some(mut again)) = Incident::read(&Source::read(&path).unwrap()).unwrap() else {
            panic!()
        };
        assert!(again.to_save().unwrap() == save);
        incident.replay(&mut again);
        assert!(again.to_save().unwrap() == game.to_save().unwrap() && again.to_save().unwrap() != save);
    }
}
