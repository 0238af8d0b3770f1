//! Joins egui's copy, cut and paste to the system's clipboard.
//!
//! bevy_egui's own clipboard hands pasted text over as if it were typed, so a stat block could not be told from
//! keys.

use arboard::Clipboard;
use bevy_egui::egui::{Context, Event, FullOutput, Key, OutputCommand, Plugin, RawInput};

/// An egui plugin for Ctrl+C, Ctrl+X and Ctrl+V. On a system with no clipboard they do nothing.
#[derive(Default)]
pub struct SystemClipboard(Option<Clipboard>);

impl SystemClipboard {
    /// Returns the clipboard. It stays open, because on X11 copied text lasts only as long as its owner.
    fn open(&mut self) -> Option<&mut Clipboard> {
        self.0 = self.0.take().or_else(|| Clipboard::new().ok());
        self.0.as_mut()
    }

    fn event_for(&mut self, event: &Event) -> Option<Event> {
        let Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        match key {
            _ if !modifiers.command => None,
            Key::C => Some(Event::Copy),
            Key::X => Some(Event::Cut),
            Key::V => self.open()?.get_text().ok().map(Event::Paste),
            _ => None,
        }
    }
}

impl Plugin for SystemClipboard {
    fn debug_name(&self) -> &'static str {
        "system clipboard"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let events: Vec<Event> = input.events.iter().filter_map(|event| self.event_for(event)).collect();
        input.events.extend(events);
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command
                && let Some(clipboard) = self.open()
            {
                _ = clipboard.set_text(text);
            }
        }
    }
}
