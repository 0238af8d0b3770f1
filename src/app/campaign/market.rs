//! The town's market.

use bevy_egui::egui::{Context, Key, ScrollArea};
use egui_phosphor::fill as icon;

use super::{CampaignCommand, ItemId, offer};
use crate::app::panels::{item_card, log, region_map};
use crate::app::state::{Dialog, SheetTab};
use crate::app::ui::fields::Search;
use crate::app::ui::keys::Shortcut;
use crate::app::ui::widgets::{Button, aside, styled};
use crate::app::ui::{fields, keys, theme, widgets};
use crate::client::{CampaignView, Client};
use crate::engine::state::Id;

pub fn show(
    ctx: &Context,
    client: Client,
    campaign: &CampaignView,
    buyer: &mut Id,
    chosen: &mut Option<ItemId>,
) -> (Option<CampaignCommand>, Option<Dialog>) {
    let who = *buyer;
    let Some(market) = client.market(who) else { return (None, Some(Dialog::None)) };
    let height = (ctx.content_rect().height() - 290.0).min(430.0);
    widgets::dialog(ctx, "The market", 900.0, |ui| {
        let (key, mut command) = (ui.id().with("shelf"), None);
        let mut open = ui.data(|data| data.get_temp(key)).unwrap_or(0);
        ui.horizontal(|ui| {
            for (index, shelf) in market.shelves.iter().enumerate() {
                if Button::new("", shelf.name)
                    .key(Shortcut::numbered(index))
                    .size(110.0, 26.0)
                    .lit(index == open)
                    .used(ui)
                {
                    open = index;
                }
            }
            ui.label(styled(format!("  {}", region_map::purse(campaign)), theme::bold(15.0), theme::BRASS));
        });
        ui.data_mut(|data| data.insert_temp(key, open));
        let mut buyers = vec![who];
        let heroes =
            market.heroes.iter().map(|(id, name)| (*id, widgets::shortened(name, 16), String::new()));
        fields::captioned(ui, "Buying for", 70.0, |ui| fields::several(ui, &mut buyers, 1, heroes));
        *buyer = buyers.pop().unwrap_or(who);

        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(item_card::ROW);
                let stock = || {
                    market
                        .shelves
                        .iter()
                        .enumerate()
                        .flat_map(|(place, shelf)| shelf.items.iter().map(move |it| (place, it)))
                };
                let (search, height) =
                    (Search::if_long(ui, "Search every shelf", stock().count(), 0), height - 30.0);
                let found =
                    stock().filter(
                        |(place, it)| {
                            if search.is_empty() { *place == open } else { search.finds(&it.1.name) }
                        },
                    );
                let list = ScrollArea::vertical().id_salt(open).auto_shrink(false);
                list.max_height(height).min_scrolled_height(height).show(ui, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        for (_, (id, card)) in found {
                            if item_card::show(ui, card, 1, chosen.as_ref() == Some(id)) {
                                *chosen = Some(id.clone());
                            }
                        }
                    });
                });
            });
            ui.vertical(|ui| {
                item_card::load_bar(ui, &market.load, ui.available_width());
                let mut stock = market.shelves.iter().flat_map(|it| &it.items);
                let Some((id, card)) = stock.find(|it| Some(&it.0) == chosen.as_ref()) else {
                    ui.label(aside("Click a card. Selling and the smith are on a hero's Gear page."));
                    return;
                };
                item_card::describe(ui, card);
                if let Some((in_hands, carried)) = client.buying_advice(who, id) {
                    in_hands
                        .into_iter()
                        .for_each(|it| _ = ui.label(styled(it, theme::text(14.0), theme::SKY)));
                    ui.label(aside(carried));
                }
                let buy = Button::new(icon::COINS, "Buy").key(keys::CONFIRM).size(ui.available_width(), 32.0);
                command = offer(ui, client, buy.lit(true), CampaignCommand::Buy(who, id.clone()));
            });
        });
        let row = ui.horizontal(|ui| {
            let is_closed = Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui);
            let sells =
                Button::new(icon::BACKPACK, "Sell and repair").key(keys::GEAR).size(180.0, 32.0).used(ui);
            for ((name, buy), key) in
                market.food.iter().zip([Shortcut::Plain(Key::R), Shortcut::Shift(Key::R)])
            {
                let button = Button::new(icon::BREAD, name).key(key).size(0.0, 32.0);
                command = offer(ui, client, button, buy.clone()).or(command.take());
            }
            log::latest(ui, client);
            sells.then_some(Dialog::Sheet(who, SheetTab::Gear)).or(is_closed.then_some(Dialog::None))
        });
        (command, row.inner)
    })
}
