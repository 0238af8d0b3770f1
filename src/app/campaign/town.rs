//! The dialogs for the town's healers and recruits, and for levelling up.

use bevy_egui::egui::{Context, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::offer;
use crate::app::panels::{level_up_form, log};
use crate::app::state::Dialog;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::client::{CampaignView, Client, PatientView};
use crate::content::Advance;
use crate::engine::commands::CampaignCommand;
use crate::engine::state::Id;

fn patient(ui: &mut Ui, client: Client, who: PatientView) -> Option<CampaignCommand> {
    let mut picked = None;
    ui.separator();
    widgets::entry(ui, &who.name, &who.state);
    ui.horizontal_wrapped(|ui| {
        for (name, heal) in who.spells {
            picked =
                offer(ui, client, Button::new(icon::SPARKLE, &name).size(0.0, 26.0), heal).or(picked.take());
        }
    });
    if !who.recruits.is_empty() {
        ui.label(aside("Or bury them, and take on another at the party's level:"));
        ui.horizontal_wrapped(|ui| {
            for (name, replace) in who.recruits {
                if Button::new(icon::USER_PLUS, &widgets::shortened(&name, 40)).size(0.0, 26.0).used(ui) {
                    picked = Some(replace);
                }
            }
        });
    }
    picked
}

pub fn healers(
    ctx: &Context,
    client: Client,
    campaign: &CampaignView,
) -> (Option<CampaignCommand>, Option<Dialog>) {
    let Some(patients) = client.patients() else { return (None, Some(Dialog::None)) };
    widgets::dialog(ctx, "The healers", 760.0, |ui| {
        ui.label(styled(format!("{} {}", icon::COINS, campaign.gold), theme::bold(15.0), theme::BRASS));
        ui.label(aside("Each hero is offered the spells that would do some good. Rest is free."));
        let mut command = None;
        ScrollArea::vertical().max_height(ctx.content_rect().height() - 250.0).show(ui, |ui| {
            patients.into_iter().for_each(|who| command = patient(ui, client, who).or(command.take()));
        });
        let row = ui.horizontal(|ui| {
            let is_closed = Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui);
            log::latest(ui, client);
            is_closed
        });
        (command, row.inner.then_some(Dialog::None))
    })
}

pub fn level_up(
    ctx: &Context,
    client: Client,
    who: Id,
    chosen: &mut Advance,
) -> (Option<CampaignCommand>, Option<Dialog>) {
    let Some((name, level_up)) = client.next_level(who, chosen) else { return (None, Some(Dialog::None)) };
    widgets::dialog(ctx, &format!("{name} rises to level {}", chosen.level), 720.0, |ui| {
        let height = (ctx.content_rect().height() - 200.0).min(480.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| level_up_form::form(ui, &level_up, chosen));
        ui.add_space(10.0);
        let row = ui.horizontal(|ui| {
            let button =
                Button::new(icon::ARROW_FAT_LINES_UP, "Rise").key(keys::CONFIRM).size(170.0, 34.0).lit(true);
            let command =
                offer(ui, client, button, CampaignCommand::Rise(who, level_up.completed.clone().into()));
            (
                command,
                Button::new("", "Later").key(keys::CANCEL).size(140.0, 34.0).used(ui).then_some(Dialog::None),
            )
        });
        row.inner
    })
}
