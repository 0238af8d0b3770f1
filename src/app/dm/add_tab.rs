//! The DM panel's Add tab: a searchable bestiary from which to place monsters.

use bevy_egui::egui::Ui;

use super::{DmPanel, DmTool};
use crate::app::panels::bestiary::{entry, is_found, rank};
use crate::app::ui::widgets::aside;
use crate::app::ui::{fields, keys};
use crate::client::DmClient;
use crate::content::Side;

/// The state of the Add tab.
#[derive(Default)]
pub struct Page {
    search: String,
    /// Whether monsters are added hidden.
    pub hidden: bool,
}

pub fn show(ui: &mut Ui, dm: DmClient, panel: &mut DmPanel) {
    let page = &mut panel.bestiary;
    let search = fields::text(ui, "Search the bestiary", &mut page.search, ui.available_width() - 10.0);
    fields::switch(ui, "Add them hidden", &mut page.hidden);
    let mut found = dm.bestiary();
    found.retain(|def| is_found(def, &page.search));
    found.sort_by_key(|def| rank(def, &page.search));
    ui.label(aside(match panel.tool {
        DmTool::Monster(_) => "Click the board to place it. Esc stops.",
        _ if found.is_empty() => "No monster has those words.",
        _ => "Pick one, and then click the board.",
    }));
    let is_entered = search.lost_focus() && keys::CONFIRM.pressed(ui.ctx());
    for (place, def) in found.into_iter().enumerate() {
        let tool = DmTool::Monster(def.id.clone());
        let is_lit = panel.tool == tool;
        let response = entry(ui, def, Side::Foes, is_lit);
        if response.clicked() || (is_entered && place == 0) {
            panel.tool = if is_lit && !is_entered { DmTool::Pointer } else { tool };
        }
    }
}
