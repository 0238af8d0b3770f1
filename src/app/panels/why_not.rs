//! "Why not?": the clauses that looked at a line of the log, and what stopped each.

use bevy_egui::egui::{CursorIcon, Label, Sense, Ui};

use crate::app::ui::widgets::{aside, styled};
use crate::app::ui::{landmarks, theme};
use crate::client::ClauseLook;

/// The most looks that are listed under one line.
const MOST: usize = 30;

/// Shows a link under the line of a journal entry, which opens and shuts the list of its looks.
pub fn show(ui: &mut Ui, entry: usize, looks: &[&ClauseLook]) {
    let key = ui.id().with("why not");
    let mut is_open = ui.data(|data| data.get_temp(key)) == Some(Some(entry));
    let sign = if is_open { "▾" } else { "▸" };
    let link = ui.add(
        Label::new(styled(format!("{sign} Why not?"), theme::text(12.0), theme::SKY)).sense(Sense::CLICK),
    );
    if ui.is_rect_visible(link.rect) {
        landmarks::note(ui.ctx(), "Why not?", link.rect.center());
    }
    if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        is_open = !is_open;
        ui.data_mut(|data| data.insert_temp(key, is_open.then_some(entry)));
    }
    for look in looks.iter().take(if is_open { MOST } else { 0 }) {
        let (result, colour) =
            look.stopped_by.as_deref().map_or(("It applied.", theme::GOOD), |why| (why, theme::BRASS));
        let words = format!("{}, for {}: {result}", look.name, look.whose);
        let label = ui.label(aside(&words).size(12.0).color(colour)).on_hover_text(look.sentence);
        landmarks::note(ui.ctx(), words, label.rect.center());
    }
}
