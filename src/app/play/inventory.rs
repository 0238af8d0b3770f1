//! A hero's gear as cards, and what can be done with each.

use bevy_egui::egui::{ScrollArea, Ui};

use crate::app::board::icons;
use crate::app::panels::item_card;
use crate::app::ui::widgets::{self, Button, aside};
use crate::client::{Client, ItemPile};
use crate::engine::commands::Command;
use crate::engine::state::Id;

fn piles(ui: &mut Ui, piles: &[ItemPile], chosen: &mut Option<Id>) {
    ui.horizontal_wrapped(|ui| {
        for ItemPile { card, items } in piles {
            if item_card::show(ui, card, items.len(), chosen.is_some_and(|it| items.contains(&it))) {
                *chosen = items.last().copied();
            }
        }
    });
}

fn offers(ui: &mut Ui, client: Client, who: Id, item: Id, may_act: bool) -> Option<Command> {
    let mut taken = None;
    for offer in client.item_offers(who, item) {
        let disabled = match offer.verdict {
            _ if !may_act => Some("This is not the moment.".into()),
            verdict => verdict.err().map(|it| it.to_string()),
        };
        let name = widgets::shortened(&offer.name, 40);
        let button =
            Button::new(icons::glyph(&offer.icon), &name).size(ui.available_width(), 27.0).disabled(disabled);
        if button.with_tooltip(ui, |ui| _ = ui.label(offer.text)).used {
            taken = Some(offer.command);
        }
    }
    taken
}

/// Shows a creature's gear, and returns the command that a person has picked. The item actions are disabled
/// unless `may_act`.
pub fn show(ui: &mut Ui, client: Client, who: Id, may_act: bool, height: f32) -> Option<Command> {
    let (gear, key) = (client.gear(who)?, ui.id().with("chosen item"));
    let pile_of =
        |item: Id| gear.carried.iter().chain(&gear.within_reach).find(|it| it.items.contains(&item));
    let mut chosen =
        ui.data(|data| data.get_temp::<Option<Id>>(key)).flatten().filter(|&it| pile_of(it).is_some());
    let row = ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(item_card::ROW);
            item_card::load_bar(ui, &gear.load, item_card::ROW - 16.0);
            let list = ScrollArea::vertical().id_salt("cards").auto_shrink(false);
            list.max_height(height - 30.0).min_scrolled_height(height - 30.0).show(ui, |ui| {
                piles(ui, &gear.carried, &mut chosen);
                if !gear.within_reach.is_empty() {
                    widgets::heading(ui, "Within reach");
                    piles(ui, &gear.within_reach, &mut chosen);
                }
            });
        });
        let detail = |ui: &mut Ui| {
            let Some((item, pile)) = chosen.and_then(|it| Some((it, pile_of(it)?))) else {
                let help = "Click a card. A hero wears the best armour, and wields every weapon, that is not packed away.";
                ui.label(aside(help));
                return None;
            };
            item_card::describe(ui, &pile.card); item_card::compare(ui, &client.compare_item(item));
            offers(ui, client, who, item, may_act)
        };
        ScrollArea::vertical().id_salt("detail").max_height(height).show(ui, |ui| ui.vertical(detail).inner).inner
    });
    ui.data_mut(|data| data.insert_temp(key, chosen));
    row.inner
}
