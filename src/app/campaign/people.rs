//! The dialog in which the party talks to the town's people, and takes their jobs.

use bevy_egui::egui::{Context, Key, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::fill as icon;

use super::offer;
use crate::app::board::disc;
use crate::app::panels::log;
use crate::app::state::Dialog;
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{keys, theme, widgets};
use crate::client::{Client, JobView, PersonView};
use crate::content::Side;
use crate::engine::commands::{CampaignCommand, Command};

fn job(ui: &mut Ui, client: Client, job: &JobView, key: Option<Shortcut>) -> Option<CampaignCommand> {
    ui.separator();
    let sign = if job.next.is_some() { icon::FLAG_PENNANT } else { icon::CHECK_FAT };
    ui.label(styled(format!("{sign} {}", job.name), theme::bold(15.0), theme::BRASS));
    ui.label(styled(format!("“{}”", job.text), theme::story(14.5), theme::CREAM));
    let (name, command) = job.next.clone()?;
    widgets::entry(ui, &job.task, &format!("Reward: {}", job.reward));
    offer(ui, client, Button::new("", name).key(key).size(170.0, 28.0).lit(true), command)
}

fn talk(ui: &mut Ui, client: Client, person: &PersonView) -> Option<CampaignCommand> {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(60.0, 60.0), Sense::hover());
        disc::disc(ui.painter(), rect.center(), 26.0, Side::Party, &person.face);
        ui.vertical(|ui| {
            ui.label(styled(&person.name, theme::display(19.0), theme::CREAM));
            ui.label(aside(&person.about));
        });
    });
    ui.label(styled(format!("“{}”", person.says), theme::story(16.0), theme::CREAM));
    let is_ready = |it: &JobView| {
        it.next.as_ref().is_some_and(|it| client.check(&Command::Campaign(it.1.clone())).is_ok())
    };
    let first = person.jobs.iter().position(is_ready);
    let pressed = person.jobs.iter().enumerate().map(|(place, it)| {
        job(ui, client, it, (Some(place) == first).then_some(Shortcut::Plain(Key::Enter)))
    });
    pressed.fold(None, Option::or)
}

pub fn show(ctx: &Context, client: Client, chosen: &mut usize) -> (Option<CampaignCommand>, Option<Dialog>) {
    let (people, height) = (client.people(), (ctx.content_rect().height() - 220.0).min(380.0));
    widgets::dialog(ctx, "People", 800.0, |ui| {
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ScrollArea::vertical().id_salt("people").max_height(height).min_scrolled_height(height).show(
                    ui,
                    |ui| {
                        for (place, person) in people.iter().enumerate() {
                            let (sign, name) = (
                                if person.has_business { icon::FLAG_PENNANT } else { "" },
                                widgets::shortened(&person.name, 22),
                            );
                            if Button::new(sign, &name)
                                .key(Shortcut::numbered(place))
                                .size(220.0, 32.0)
                                .lit(place == *chosen)
                                .used(ui)
                            {
                                *chosen = place;
                            }
                        }
                    },
                )
            });
            let scroll = ScrollArea::vertical()
                .id_salt("talk")
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            ui.vertical(|ui| scroll.show(ui, |ui| talk(ui, client, people.get(*chosen)?)).inner).inner
        });
        let foot = ui.horizontal(|ui| {
            let is_closed = Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui);
            log::latest(ui, client);
            is_closed
        });
        (row.inner, foot.inner.then_some(Dialog::None))
    })
}
