//! Commits a text field before a click elsewhere takes effect, so that the text goes to what the field was
//! editing.
//!
//! A field commits its text when it loses the focus, and the click that takes the focus away may also load
//! another creature into the form. So that click is delayed by a frame, until the field has committed.

use bevy_egui::egui::{Context, Event, Id, Plugin, RawInput, Ui};

/// An egui plugin that holds back a click outside the field that is being typed in.
#[derive(Default)]
pub struct EnterBeforeClicking {
    held: Vec<Event>,
    /// The field that is to lose the focus in this pass.
    leaving: Option<Id>,
    /// Whether a field has just lost the focus. A field that takes the focus straight back must not delay the
    /// click for ever.
    has_left: bool,
}

impl Plugin for EnterBeforeClicking {
    fn debug_name(&self) -> &'static str {
        "enter before clicking"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.held.drain(..));
        if std::mem::take(&mut self.has_left) {
            return;
        }
        let focused = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let Some(field) = focused.and_then(|id| ctx.read_response(id)) else { return };
        let is_outside = |event: &Event| matches!(event, Event::PointerButton { pressed: true, pos, .. } if !field.rect.contains(*pos));
        let Some(click) = input.events.iter().position(is_outside) else { return };
        self.held = input.events.split_off(click);
        // Keys that came before the click still need the field.
        let has_keys =
            input.events.iter().any(|it| matches!(it, Event::Text(_) | Event::Key { .. } | Event::Paste(_)));
        self.leaving = (!has_keys).then_some(field.id);
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if let Some(field) = self.leaving.take() {
            self.has_left = true;
            ui.memory_mut(|memory| memory.surrender_focus(field));
        }
        if !self.held.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
