//! Lets a program that clicks through the window find things in it. If `RUSHLIGHT_LANDMARKS` names a
//! file, that file always holds a JSON object of what can be clicked, and where. Under
//! `frame` it counts the frames drawn, and it has `at rest` while nothing moves.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use bevy::prelude::{App, IntoScheduleConfigs, Local, Res, Result};
use bevy_egui::egui::{Context, Id, Pos2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::Layer;
use super::idle::Motion;

type Landmarks = BTreeMap<String, [i32; 2]>;

static FILE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("RUSHLIGHT_LANDMARKS").map(Into::into));

pub fn plugin(app: &mut App) {
    if FILE.is_some() {
        app.add_systems(EguiPrimaryContextPass, write.after(Layer::Dialogs));
    }
}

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

fn write(mut contexts: EguiContexts, mut frame: Local<i32>, motion: Res<Motion>) -> Result {
    let mut now: Landmarks =
        contexts.ctx_mut()?.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    *frame = frame.wrapping_add(1);
    now.insert("frame".into(), [*frame, 0]);
    now.extend((!motion.0).then(|| ("at rest".into(), [0, 0])));
    // A reader that meets a half-written file reads again, and the next frame mends a write that failed.
    if let Some(file) = FILE.as_ref() {
        _ = std::fs::write(file, serde_json::to_string(&now)?);
    }
    Ok(())
}
