//! The Add tab: a bestiary to search.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Response, Sense, Stroke, StrokeKind, Ui, vec2};

use super::{Desk, Implement};
use crate::app::board::token;
use crate::app::widgets::aside;
use crate::app::{fields, landmarks, theme};
use crate::client::DmClient;
use crate::content::{CreatureDef, Side};

#[derive(Default)]
pub struct Page {
    search: String,
    /// Monsters are added hidden.
    pub hidden: bool,
}

/// Whether each word is in its name, its description, its type or its challenge.
pub fn is_found(def: &CreatureDef, search: &str) -> bool {
    let text = format!("{} {} {:?} {:?} cr{}", def.name, def.about, def.size, def.kind, def.challenge())
        .to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

pub fn show(ui: &mut Ui, dm: DmClient, desk: &mut Desk) {
    let page = &mut desk.bestiary;
    let search = fields::text(ui, "Search the bestiary", &mut page.search, ui.available_width() - 10.0);
    fields::switch(ui, "Add them hidden", &mut page.hidden);
    let mut found = dm.bestiary();
    found.retain(|def| is_found(def, &page.search));
    found.sort_by_key(|def| &def.name);
    ui.label(aside(match desk.implement {
        Implement::Monster(_) => "Click the board to place it. Esc stops.",
        _ if found.is_empty() => "No monster has those words.",
        _ => "Pick one, and then click the board.",
    }));
    let is_entered = search.lost_focus() && crate::app::keys::CONFIRM.pressed(ui.ctx());
    for (place, def) in found.into_iter().enumerate() {
        let implement = Implement::Monster(def.id.clone());
        let is_lit = desk.implement == implement;
        let response = entry(ui, def, Side::Foes, is_lit);
        if response.clicked() || (is_entered && place == 0) {
            desk.implement = if is_lit && !is_entered { Implement::Hand } else { implement };
        }
    }
}

/// One creature of a list.
pub fn entry(ui: &mut Ui, def: &CreatureDef, side: Side, is_lit: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::CLICK);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter_at(rect);
    let edge = Stroke::new(1.0, if is_lit || response.hovered() { theme::BRASS } else { theme::EDGE });
    painter.rect(rect, 5, if is_lit { theme::RAISED } else { theme::LEATHER }, edge, StrokeKind::Inside);
    token::disc(&painter, rect.left_center() + vec2(22.0, 0.0), 14.0, side, &def.face());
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
