//! The rows and the search filter of a bestiary list.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Response, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::board::disc;
use crate::app::ui::{landmarks, theme};
use crate::content::{CreatureDef, Side};

/// Whether every word of `search` is in the creature's name, description, size, type or challenge rating.
pub fn is_found(def: &CreatureDef, search: &str) -> bool {
    let text = format!("{} {} {:?} {:?} cr{}", def.name, def.about, def.size, def.kind, def.challenge())
        .to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Returns a key that sorts the creatures found by a search: first the one of that name, then those that start with it.
pub fn rank<'d>(def: &'d CreatureDef, search: &str) -> (bool, bool, &'d str) {
    let (name, search) = (def.name.to_lowercase(), search.trim().to_lowercase());
    (name != search, !name.starts_with(&search), &def.name)
}

/// Shows one creature's row in a bestiary list.
pub fn entry(ui: &mut Ui, def: &CreatureDef, side: Side, is_lit: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::CLICK);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter_at(rect);
    let edge = Stroke::new(1.0, if is_lit || response.hovered() { theme::BRASS } else { theme::EDGE });
    painter.rect(rect, 5, if is_lit { theme::RAISED } else { theme::LEATHER }, edge, StrokeKind::Inside);
    disc::disc(&painter, rect.left_center() + vec2(22.0, 0.0), 14.0, side, &def.face());
    let rank =
        if def.class.is_some() { format!("Level {}", def.level) } else { format!("CR {}", def.challenge()) };
    let figures = format!("{rank}, AC {}, {} hp, {:?}", def.ac, def.hp, def.size);
    for (text, font, ink, top) in
        [(&def.name, theme::bold(14.0), theme::CREAM, 4.0), (&figures, theme::text(12.0), theme::FADED, 21.0)]
    {
        let mut line = LayoutJob::simple_singleline(text.clone(), font, ink);
        line.wrap = TextWrapping::truncate_at_width(rect.width() - 48.0);
        painter.galley(rect.min + vec2(45.0, top), painter.layout_job(line), ink);
    }
    if ui.clip_rect().contains(rect.center()) {
        landmarks::note(ui.ctx(), format_args!("Add {}", def.name), rect.center());
    }
    response
}
