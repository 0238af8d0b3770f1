//! Adding a level, a hero or a pack from a file to the DM's game.

use bevy::prelude::*;

use super::{DmPanel, Sequel, Tab, carry_out};
use crate::app::state::{Launch, Notice, Opener, Session, files};
use crate::client::DmClient;
use crate::content::{FileError, HeroFile, Level, Pack, Source};
use crate::engine::commands::DmCommand;
use crate::lab;

/// Returns the commands that add a file to a game, with the definitions that the game lacks.
fn commands(source: &Source, dm: DmClient, launch: &Launch) -> Result<Vec<DmCommand>, FileError> {
    let content = files::content(launch)?;
    Ok(match source.kind().as_str() {
        "level" => {
            let mut level: Level = source.parse()?;
            let (own, _) = lab::gather(&mut level, source, &content)?;
            level.check_for_a_dm(&own).map_err(|it| source.blame(it))?;
            vec![DmCommand::AddMap(Level { content: own.beyond(dm.content()), ..level }.into())]
        }
        "hero" => {
            let HeroFile { build, level, .. } = HeroFile::read(source, &content)?;
            let missing = dm.content().over(&content).beyond(dm.content());
            vec![
                DmCommand::AddContent(Pack { heroes: Vec::new(), ..missing }.into()),
                DmCommand::Enlist(build.into(), level),
            ]
        }
        _ => vec![DmCommand::AddContent(
            std::sync::Arc::new(dm.content().over(&content)).with_source(source)?.beyond(dm.content()).into(),
        )],
    })
}

/// Adds the file that is waiting, if any. A new map is then the one that the DM prepares.
pub fn take_in(
    mut opener: Opener,
    mut session: ResMut<Session>,
    mut panel: ResMut<DmPanel>,
    mut notice: ResMut<Notice>,
) {
    let (Some(source), Some(dm)) = (opener.launch.addition.take(), session.client().dm()) else { return };
    let Some(commands) = opener.file_errors.ok_or_show(commands(&source, dm, &opener.launch)) else { return };
    let sequel = match commands.last() {
        Some(DmCommand::AddMap(_)) => Some((Tab::Maps, Some(Sequel::Prepare(Some(dm.next_map()))))),
        Some(DmCommand::AddContent(_)) => Some((Tab::Add, None)),
        _ => None,
    };
    panel.tab = sequel.map_or(panel.tab, |it| it.0);
    carry_out(commands, sequel.and_then(|it| it.1), &mut panel, &mut session, &mut notice);
}
