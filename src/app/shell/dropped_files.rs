//! Opens the files that are dropped on the window.

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

use crate::app::state::{EditorRequest, FileErrors, Opener, Screen, Session};
use crate::content::Source;
use crate::import;

pub fn plugin(app: &mut App) {
    app.init_resource::<FileErrors>().add_systems(Update, open_dropped_files);
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    mut opener: Opener,
    session: Option<Res<Session>>,
) {
    // The party screen handles a dropped file itself, as a token's picture.
    for drop in drops.read().filter(|_| *screen != Screen::Party) {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            if *screen == Screen::Lab {
                opener.open_file_in_lab(Source::read(path_buf));
            } else if *screen == Screen::Editor && import::ends_in(path_buf, &["ron"]) {
                opener
                    .file_errors
                    .ok_or_show(Source::read(path_buf))
                    .into_iter()
                    .for_each(|it| opener.edit(EditorRequest::Open(it)));
            } else if *screen == Screen::Play && session.as_ref().is_some_and(|it| it.is_dm()) {
                opener.add_to_game(path_buf);
            } else {
                opener.open(path_buf);
            }
        }
    }
}
