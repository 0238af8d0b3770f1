//! Widget positions for UI automation. If `RUSHLIGHT_LANDMARKS` names a file, that file always holds a JSON
//! object of what can be clicked, and where. Its `frame` key counts the frames drawn, and its `at rest` key
//! is present while nothing moves.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use bevy_egui::egui::{Context, Id, Pos2};

/// The pixel position of each clickable thing, by name.
pub type Landmarks = BTreeMap<String, [i32; 2]>;

/// The file that the landmarks are written to, from `RUSHLIGHT_LANDMARKS`.
pub static FILE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("RUSHLIGHT_LANDMARKS").map(Into::into));

/// Whether a program has asked for the landmarks.
pub fn are_wanted() -> bool {
    FILE.is_some()
}

/// Records a landmark's position for this frame.
pub fn note(ctx: &Context, name: impl std::fmt::Display, at: Pos2) {
    if FILE.is_some() {
        let pixel = (at * ctx.pixels_per_point()).round();
        let place = [pixel.x as i32, pixel.y as i32];
        ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Landmarks>(Id::NULL).insert(name.to_string(), place)
        });
    }
}
