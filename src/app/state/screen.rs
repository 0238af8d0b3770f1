//! Which screen is showing, and the order in which a frame's systems run.

use bevy::prelude::*;

/// The screen that fills the main window.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Title,
    NewGame,
    /// The screen for entering a group's own characters.
    Party,
    /// The character creation screen.
    HeroMaker,
    Play,
    Lab,
    Editor,
}

/// The system sets of a frame, in order. The panels are drawn after them, and so agree with the tiles.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The game takes its next command.
    Play,
    /// The boards animate the journal.
    Animate,
    /// What follows the animation, such as sound, catches up with it.
    Show,
}

/// The layers of the main window's interface, from back to front.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Board,
    /// The DM's tools on the board.
    BoardTools,
    /// Panning and zooming, which get the drags that nothing else has taken.
    Camera,
    DmPanel,
    Campaign,
    Panels,
    Dialogs,
}

/// The minimum window width and height that every screen fits in, in points.
pub const SMALLEST: [f32; 2] = [1100.0, 640.0];
