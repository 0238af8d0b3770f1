//! Opens the window, if this build has one.

use super::{Failure, GlobalChoices};
use crate::content::Source;
use crate::engine::game::Game;
use crate::lab::Request;

/// What the window opens on.
pub enum Opening {
    Title,
    /// A game, whether the players' window opens too, and the address at which to invite phones.
    Game(Box<Game>, bool, Option<std::net::SocketAddr>),
    Lab(Box<Request>),
    /// The editor, on the given level or else on the last one edited.
    Editor(Option<Source>),
}

#[cfg(feature = "window")]
pub fn open(GlobalChoices { rules, content }: GlobalChoices, opening: Opening) -> Result<(), Failure> {
    let mut launch = crate::app::Launch { rules, content, ..Default::default() };
    match opening {
        Opening::Title => {}
        Opening::Game(game, table, listen) => {
            (launch.game, launch.table, launch.listen) = (Some(*game), Some(table), listen)
        }
        Opening::Lab(request) => launch.lab = Some(*request),
        Opening::Editor(source) => {
            launch.editor =
                Some(source.map_or(crate::app::EditorRequest::Resume, crate::app::EditorRequest::Open))
        }
    }
    crate::app::run(launch).map_err(|error| Failure::Message(error.to_string()))
}

#[cfg(not(feature = "window"))]
pub fn open(_: GlobalChoices, _: Opening) -> Result<(), Failure> {
    Err(Failure::Message(
        "This Rushlight was built without the `window` feature; see `rushlight --help`.".into(),
    ))
}
