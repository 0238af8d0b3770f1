//! Which screen is showing, and the order in which a frame's systems run.

use bevy::prelude::*;

/// What fills the main window.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Title,
    NewGame,
    /// Entering a group's own characters.
    Party,
    /// Making a hero.
    HeroMaker,
    Play,
    Lab,
    Editor,
}

/// The steps of a frame, in order. The panels come after them, and so draw what the tiles show.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The game takes its next command.
    Play,
    /// The boards act out the journal.
    Animate,
    /// Cameras and tiles catch up.
    Show,
}

/// The layers of the main window's interface, from the back.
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

/// The least width and height that every screen fits in, in points.
pub const SMALLEST: [f32; 2] = [1100.0, 640.0];
