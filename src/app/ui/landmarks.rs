//! Lets a program that clicks through the window find things in it. If `RUSHLIGHT_LANDMARKS` names a
//! file, that file always holds a JSON object of what can be clicked, and where. Under
//! `frame` it counts the frames drawn, and it has `at rest` while nothing moves.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use bevy_egui::egui::{Context, Id, Pos2};

pub type Landmarks = BTreeMap<String, [i32; 2]>;

pub static FILE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("RUSHLIGHT_LANDMARKS").map(Into::into));

/// Whether a program is reading them.
pub fn are_wanted() -> bool {
    FILE.is_some()
}

/// Notes where something is in this frame.
pub fn note(ctx: &Context, name: impl std::fmt::Display, at: Pos2) {
    if FILE.is_some() {
        let pixel = (at * ctx.pixels_per_point()).round();
        let place = [pixel.x as i32, pixel.y as i32];
        ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Landmarks>(Id::NULL).insert(name.to_string(), place)
        });
    }
}
