//! Keys, and what they are called.

use std::fmt;

use bevy_egui::egui::{Context, Event, Key};

/// A key, alone or with one held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Plain(Key),
    Shift(Key),
    Ctrl(Key),
}

pub const END_TURN: Shortcut = Shortcut::Plain(Key::Space);
pub const INTERRUPT: Shortcut = Shortcut::Plain(Key::I);
pub const FOLLOW: Shortcut = Shortcut::Plain(Key::F);
pub const NEXT_HERO: Shortcut = Shortcut::Plain(Key::Tab);
pub const CONFIRM: Shortcut = Shortcut::Plain(Key::Enter);
pub const CANCEL: Shortcut = Shortcut::Plain(Key::Escape);
pub const SHEET: Shortcut = Shortcut::Plain(Key::C);
pub const SLOT: Shortcut = Shortcut::Plain(Key::S);
pub const GEAR: Shortcut = Shortcut::Shift(Key::A);
pub const HELP: Shortcut = Shortcut::Plain(Key::F1);
pub const LOG: Shortcut = Shortcut::Plain(Key::F2);
pub const AUTO_PAUSE: Shortcut = Shortcut::Shift(Key::I);
pub const CENTRE: Shortcut = Shortcut::Plain(Key::Home);
pub const UNDO: Shortcut = Shortcut::Ctrl(Key::Z);
pub const REDO: Shortcut = Shortcut::Ctrl(Key::Y);
pub const SUGGEST: Shortcut = Shortcut::Plain(Key::Y);
pub const HAND_OVER: Shortcut = Shortcut::Shift(Key::Y);
pub const BLACKOUT: Shortcut = Shortcut::Shift(Key::B);
pub const FREEZE: Shortcut = Shortcut::Shift(Key::F);
pub const HABITS: Shortcut = Shortcut::Plain(Key::O);
pub const LAB: Shortcut = Shortcut::Plain(Key::L);
pub const TRY_OUT: Shortcut = Shortcut::Plain(Key::F9);
pub const SAVE: Shortcut = Shortcut::Ctrl(Key::S);
pub const LOAD: Shortcut = Shortcut::Ctrl(Key::L);

impl Shortcut {
    /// The key of a place in a row: 1 to 0, and then the same with Shift.
    pub fn numbered(index: usize) -> Option<Shortcut> {
        let digit = Key::from_name(&((index + 1) % 10).to_string())?;
        [Shortcut::Plain(digit), Shortcut::Shift(digit)].get(index / 10).copied()
    }

    /// Whether it was pressed in this frame. Nothing that asks later sees the same press.
    pub fn pressed(self, ctx: &Context) -> bool {
        let (Shortcut::Plain(wanted) | Shortcut::Shift(wanted) | Shortcut::Ctrl(wanted)) = self;
        // With Shift, a digit's key types something else, and what it types depends on the layout.
        let is_digit = wanted.name().parse::<u8>().is_ok();
        let is_it = |event: &Event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
                (key == wanted || (is_digit && physical_key == Some(wanted)))
                    && modifiers.shift == matches!(self, Shortcut::Shift(_))
                    && modifiers.command == matches!(self, Shortcut::Ctrl(_))
            }
            _ => false,
        };
        ctx.input_mut(|input| input.events.iter().position(is_it).map(|at| input.events.remove(at)).is_some())
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Shortcut::Plain(Key::Escape) => f.write_str("Esc"),
            Shortcut::Plain(key) => f.write_str(key.name()),
            Shortcut::Shift(key) => write!(f, "⇧{}", key.name()),
            Shortcut::Ctrl(key) => write!(f, "Ctrl+{}", key.name()),
        }
    }
}
