//! A player's preferences, which last from one game to the next.

use std::path::PathBuf;

use bevy::prelude::{App, IntoScheduleConfigs, Last, Res, ResMut, Resource, Startup, resource_changed};
use serde::{Deserialize, Serialize};

use super::files::{self, Trouble};
use crate::content::{FileError, Source};

/// How fast the board acts things out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Speed; 4] = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];

    /// How many seconds of animation pass in one second.
    pub fn rate(self) -> f32 {
        [0.5, 1.0, 2.2, 200.0][self as usize]
    }
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub speed: Speed,
    /// Pause when an enemy is about to close on a hero who can still move.
    pub pause_when_closed_on: bool,
    pub hide_hints: bool,
    pub hide_log: bool,
}

/// The settings as the file has them, so that a file that could not be read is not written over unasked.
#[derive(Resource, Default)]
struct Stored(Settings);

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>()
        .init_resource::<Stored>()
        .add_systems(Startup, read)
        .add_systems(Last, write.run_if(resource_changed::<Settings>));
}

fn path() -> PathBuf {
    files::home().join("settings.ron")
}

fn read(mut settings: ResMut<Settings>, mut stored: ResMut<Stored>, mut trouble: ResMut<Trouble>) {
    if path().exists() {
        *settings = trouble.unless(Source::read(&path()).and_then(|file| file.parse())).unwrap_or_default();
        stored.0 = *settings;
    }
}

fn write(settings: Res<Settings>, mut stored: ResMut<Stored>, mut trouble: ResMut<Trouble>) {
    if stored.0 != *settings {
        stored.0 = *settings;
        let text = ron::ser::to_string_pretty(&*settings, Default::default()).map_err(std::io::Error::other);
        let written = std::fs::create_dir_all(files::home()).and_then(|()| std::fs::write(path(), text?));
        trouble.unless(written.map_err(|error| FileError::new(&path(), error)));
    }
}
