//! The dialog in which players set a standing answer (ask, always or never) to each recurring offer or
//! reaction.

use bevy_egui::egui::{Context, ScrollArea};

use crate::app::state::{Dialog, Session};
use crate::app::ui::fields::Search;
use crate::app::ui::widgets::{Button, aside};
use crate::app::ui::{fields, keys, widgets};
use crate::engine::commands::{Command, DmCommand};
use crate::engine::state::Habit;

pub fn show(ctx: &Context, session: &mut Session) -> Option<Dialog> {
    widgets::dialog(ctx, "Offers and reactions", 440.0, |ui| {
        let (topics, mut seats) = (session.client().habit_topics(), session.client().seats().clone());
        ui.label(aside(match topics.len() {
            _ if session.client().has_question() => "Answer the open question first.",
            0 => "Nothing in this game interrupts you with an offer.",
            _ => "The game can stop to ask, or answer for you. This goes for everyone at the table.",
        }));
        let search = Search::if_long(ui, "Search the offers", topics.len(), 8);
        ScrollArea::vertical().max_height(ctx.content_rect().height() - 220.0).show(ui, |ui| {
            for topic in topics.into_iter().filter(|it| search.finds(&it.name)) {
                let habits = [(Habit::Ask, "Ask"), (Habit::Always, "Always"), (Habit::Never, "Never")];
                let now = seats.habits.get(&topic.id).copied().unwrap_or_default();
                let picked =
                    fields::captioned(ui, &topic.name, 170.0, |ui| fields::choice(ui, &now, &habits));
                seats.habits.extend(picked.map(|habit| (topic.id, habit)));
            }
        });
        if seats != *session.client().seats() {
            _ = session.submit_now(Command::Dm(DmCommand::Seats(seats)));
        }
        Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui).then_some(Dialog::None)
    })
}
