//! A player's preferences, which last from one game to the next.

use std::collections::BTreeSet;

use bevy::prelude::{App, Query, Res, Resource, Single, Update, Window, With};
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContext, PrimaryEguiContext};
use serde::{Deserialize, Serialize};

use super::screen::SMALLEST;
use super::stored;
use crate::app::ui::keys::Keymap;
use crate::app::ui::theme;
use crate::client::Lesson;

/// The window size above which the interface scales up with the window.
const ROOMY: [f32; 2] = [1600.0, 900.0];

/// The speed of the board's animations.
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

    /// Returns the seconds of animation that pass in one real second.
    pub fn rate(self) -> f32 {
        [0.5, 1.0, 2.2, 200.0][self as usize]
    }
}

/// A percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Percent(pub u8);

impl Percent {
    /// Returns the percentage as a fraction, where 100% is 1.
    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

/// The player's preferences, saved in `settings.ron`.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub speed: Speed,
    /// Whether to pause when an enemy is about to close on a hero who would gain by moving.
    pub pause_when_closed_on: bool,
    pub hide_hints: bool,
    /// Whether the log is folded away for a DM and in camp.
    pub hide_log: bool,
    /// Whether the log is open beside a players' board.
    pub unfold_log: bool,
    /// The lessons whose moves the player has made, or has waved away.
    pub learnt: BTreeSet<Lesson>,
    /// The interface scale, relative to the automatic scale for the window.
    pub scale: Percent,
    /// Whether motion is reduced, so that nothing slides, floats, pulses or flickers.
    pub reduce_motion: bool,
    pub volume: Percent,
    pub mute: bool,
    pub no_ambience: bool,
    /// The key bindings of the play screen.
    pub keys: Keymap,
    pub lab_keys: Keymap,
    pub editor_keys: Keymap,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            speed: Speed::Normal,
            pause_when_closed_on: true,
            unfold_log: false,
            learnt: BTreeSet::new(),
            hide_hints: false,
            hide_log: false,
            scale: Percent(100),
            reduce_motion: false,
            volume: Percent(60),
            mute: false,
            no_ambience: false,
            keys: Keymap::default(),
            lab_keys: Keymap::default(),
            editor_keys: Keymap::default(),
        }
    }
}

impl Settings {
    /// Returns the interface's zoom factor for a window size, limited so that the interface fits.
    fn zoom(&self, width: f32, height: f32) -> f32 {
        let times = |[across, down]: [f32; 2]| (width / across).min(height / down);
        (times(ROOMY).max(1.0) * self.scale.share()).min(times(SMALLEST)).max(0.5)
    }
}

pub fn plugin(app: &mut App) {
    stored::keep::<Settings>(app, "settings.ron");
    app.add_systems(Update, (zoom, apply_reduced_motion));
}

fn zoom(
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    context.get_mut().set_zoom_factor(settings.zoom(window.width(), window.height()));
}

fn apply_reduced_motion(settings: Res<Settings>, mut contexts: Query<&mut EguiContext>) {
    contexts
        .iter_mut()
        .for_each(|mut context| theme::set_reduced_motion(context.get_mut(), settings.reduce_motion));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_grows_with_the_window_and_always_fits() {
        let zoom = |scale, width, height| {
            Settings { scale: Percent(scale), ..Settings::default() }.zoom(width, height)
        };
        assert_eq!([zoom(100, 1280.0, 720.0), zoom(100, 3200.0, 1800.0)], [1.0, 2.0]);
        assert_eq!([zoom(150, 1280.0, 720.0), zoom(0, 1280.0, 720.0)], [720.0 / 640.0, 0.5]);
    }
}
