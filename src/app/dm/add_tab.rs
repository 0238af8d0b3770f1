//! The DM panel's Add tab: a searchable bestiary from which to place monsters, and a nameless token.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as icon;

use super::edit_group::STANCES;
use super::{DmPanel, DmTool};
use crate::app::panels::bestiary::{entry, is_found, rank};
use crate::app::ui::fields::{self, ROW};
use crate::app::ui::keys;
use crate::app::ui::widgets::{Button, aside};
use crate::client::DmClient;
use crate::content::{CreatureDef, CreatureId, Side};
use crate::engine::state::Stance;

/// The state of the Add tab.
pub struct Page {
    search: String,
    /// Whether monsters are added hidden.
    pub hidden: bool,
    pub stance: Stance,
    /// The stat block of the nameless token.
    token: CreatureDef,
}

impl Default for Page {
    fn default() -> Page {
        let token = CreatureDef {
            id: CreatureId::of("token"),
            name: "Token".into(),
            hp: 10,
            ac: 12,
            ..CreatureDef::default()
        };
        Page { search: String::new(), hidden: false, stance: Stance::Foe, token }
    }
}

fn nameless_token(ui: &mut Ui, token: &mut CreatureDef, tool: &mut DmTool) {
    let was_taken = matches!(tool, DmTool::Place(def) if **def == *token);
    ui.horizontal(|ui| {
        let is_pressed = Button::new(icon::CIRCLE, "Token")
            .size(76.0, ROW)
            .lit(was_taken)
            .with_tooltip(ui, |ui| _ = ui.label("A creature with only hit points and an armour class."))
            .used;
        fields::number(ui, "The token's hit points", &mut token.hp, 1..=9999);
        ui.label(aside("hp"));
        fields::number(ui, "The token's armour class", &mut token.ac, 1..=40);
        ui.label(aside("AC"));
        if is_pressed || was_taken {
            *tool =
                if is_pressed && was_taken { DmTool::Pointer } else { DmTool::Place(token.clone().into()) };
        }
    });
}

pub fn show(ui: &mut Ui, dm: DmClient, panel: &mut DmPanel) {
    let page = &mut panel.bestiary;
    let search = fields::text(ui, "Search the bestiary", &mut page.search, ui.available_width() - 10.0);
    page.stance = fields::choice(ui, &page.stance, &STANCES).unwrap_or(page.stance);
    ui.add_enabled_ui(page.stance != Stance::Ally, |ui| {
        fields::switch(ui, "Add them hidden", &mut page.hidden)
    });
    nameless_token(ui, &mut page.token, &mut panel.tool);
    let mut found = dm.bestiary();
    found.retain(|def| is_found(def, &page.search));
    found.sort_by_key(|def| rank(def, &page.search));
    ui.label(aside(match panel.tool {
        DmTool::Place(_) => "Click the board to place it. Esc stops.",
        _ if found.is_empty() => "No monster has those words.",
        _ => "Pick one, and then click the board.",
    }));
    let is_entered = search.lost_focus() && keys::CONFIRM.pressed(ui.ctx());
    for (place, def) in found.into_iter().enumerate() {
        let is_lit = matches!(&panel.tool, DmTool::Place(taken) if taken.id == def.id);
        let response =
            entry(ui, def, if page.stance == Stance::Ally { Side::Party } else { Side::Foes }, is_lit);
        if response.clicked() || (is_entered && place == 0) {
            panel.tool =
                if is_lit && !is_entered { DmTool::Pointer } else { DmTool::Place(def.clone().into()) };
        }
    }
}
