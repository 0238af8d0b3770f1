//! Writes the landmarks of each frame to their file.

use bevy::prelude::{App, IntoScheduleConfigs, Local, Res, Result};
use bevy_egui::egui::Id;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::app::state::{Layer, Motion};
use crate::app::ui::landmarks::{FILE, Landmarks};

pub fn plugin(app: &mut App) {
    if FILE.is_some() {
        app.add_systems(EguiPrimaryContextPass, write.after(Layer::Dialogs));
    }
}

fn write(mut contexts: EguiContexts, mut frame: Local<i32>, motion: Res<Motion>) -> Result {
    let mut now: Landmarks =
        contexts.ctx_mut()?.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
    *frame = frame.wrapping_add(1);
    now.insert("frame".into(), [*frame, 0]);
    now.extend((!motion.0).then(|| ("at rest".into(), [0, 0])));
    // A reader that finds a half-written file reads again, and the next frame retries a failed write.
    if let Some(file) = FILE.as_ref() {
        _ = std::fs::write(file, serde_json::to_string(&now)?);
    }
    Ok(())
}
