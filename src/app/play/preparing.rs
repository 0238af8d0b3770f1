//! The dialog in which a hero prepares spells.

use bevy_egui::egui::{Context, ScrollArea};
use egui_phosphor::fill as icon;

use crate::app::panels::level_up_form;
use crate::app::state::{Dialog, Session};
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{keys, widgets};
use crate::content::PowerId;
use crate::engine::commands::{CampaignCommand, Command};
use crate::engine::state::Id;

/// Shows the dialog, and returns the next one once it closes.
pub fn show(ctx: &Context, session: &mut Session, who: Id, prepared: &mut Vec<PowerId>) -> Option<Dialog> {
    let lists = session.client().hero_preparations(who);
    widgets::dialog(ctx, "Prepare spells", 720.0, |ui| {
        ui.label(aside("Spells that the class always has prepared are not listed. Any places that you leave open are filled for you."));
        let height = (ctx.content_rect().height() - 220.0).min(460.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| level_up_form::preparing(ui, &lists, prepared));
        ui.add_space(10.0);
        let command = Command::Campaign(CampaignCommand::Prepare(who, prepared.clone()));
        let row = ui.horizontal(|ui| {
            let button =
                Button::new(icon::BOOK_OPEN, "Prepare").key(keys::CONFIRM).size(170.0, 34.0).lit(true);
            let is_done = button.disabled(session.client().check(&command).err()).used(ui)
                && session.submit_now(command).is_ok();
            is_done || Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 34.0).used(ui)
        });
        row.inner.then(|| Dialog::sheet(who))
    })
}
