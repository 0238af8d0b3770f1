//! Resources that persist between runs, each as a RON file in the player's settings folder.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::file_errors::FileErrors;
use super::files;
use crate::content::{FileError, Source, write_atomically};

/// Reads a resource from its file now, and writes it whenever it changes.
pub fn keep<T>(app: &mut App, file: &str)
where
    T: Resource<Mutability = Mutable> + Clone + Default + PartialEq + Serialize + DeserializeOwned,
{
    let path = files::preferences().join(file);
    let read =
        if path.exists() { Source::read(&path).and_then(|file| file.parse()) } else { Ok(T::default()) };
    // A file that could not be read is left alone until there is something new to put in it.
    let mut stored: T =
        app.world_mut().get_resource_or_init::<FileErrors>().ok_or_show(read).unwrap_or_default();
    app.insert_resource(stored.clone()).add_systems(
        Last,
        move |now: Res<T>, mut file_errors: ResMut<FileErrors>| {
            if *now != stored {
                stored = now.clone();
                let text = ron::ser::to_string_pretty(&stored, Default::default());
                let text = text.map_err(|error| FileError::new(&path, error));
                file_errors.show_once(&path, text.and_then(|text| write_atomically(&path, text.as_bytes())));
            }
        },
    );
}
