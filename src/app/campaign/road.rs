//! The travel dialog: the road ahead, the rations that it takes, and each hero's travel role.

use bevy_egui::egui::Context;
use egui_phosphor::fill as icon;

use super::offer;
use crate::app::state::Dialog;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, landmarks, theme, widgets};
use crate::client::Client;
use crate::content::{Role, SiteId};
use crate::engine::commands::CampaignCommand;

pub fn show(ctx: &Context, client: Client, to: &SiteId) -> (Option<CampaignCommand>, Option<Dialog>) {
    let Some(road) = client.road(to) else { return (None, Some(Dialog::None)) };
    widgets::dialog(ctx, &format!("The road to {}", road.destination), 680.0, |ui| {
        ui.label(styled(&road.country, theme::story(16.0), theme::CREAM));
        let (needs, has) = (road.rations_needed, road.rations);
        let food =
            format!("{} It takes {needs} rations if all goes well, and the party has {has}.", icon::BREAD);
        ui.label(styled(food, theme::text(15.0), if needs > has { theme::BAD } else { theme::CREAM }));

        let mut command = None;
        if !road.travellers.is_empty() {
            widgets::heading(ui, "Roles");
        }
        for hero in &road.travellers {
            fields::captioned(ui, &widgets::shortened(&hero.name, 16), 120.0, |ui| {
                for option in &hero.options {
                    let (role, name) = (option.role, format!("{:?} {:+}", option.role, option.bonus));
                    let button = Button::new("", &name).size(130.0, 28.0).lit(role == hero.role);
                    let shown = button.with_tooltip(ui, |ui| _ = ui.label(&option.text));
                    landmarks::note(
                        ctx,
                        format_args!("{} as {role:?}", hero.name),
                        shown.response.rect.center(),
                    );
                    command = command.take().or(shown.used.then_some(CampaignCommand::Role(hero.id, role)));
                }
            });
        }
        if !road.travellers.is_empty() && road.travellers.iter().all(|it| it.role != Role::Navigator) {
            ui.label(aside("With no navigator, the party will get lost.").color(theme::BAD));
        }
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            let go = Button::new(icon::SIGNPOST, "Set out").key(keys::CONFIRM).size(170.0, 34.0).lit(true);
            let travel = offer(ui, client, go, CampaignCommand::Travel(to.clone()));
            let is_closed =
                Button::new("", "Cancel").key(keys::CANCEL).size(140.0, 34.0).used(ui) || travel.is_some();
            (travel.or(command), is_closed.then_some(Dialog::None))
        });
        row.inner
    })
}
