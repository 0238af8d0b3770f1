//! The town's market.

use bevy::prelude::World;
use bevy_egui::egui::{Context, Key, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::{offer, purse};
use crate::app::keys::{self, Shortcut};
use crate::app::panels::cards::{self, Card};
use crate::app::panels::sheet::Leaf;
use crate::app::panels::{Dialog, log};
use crate::app::session::Session;
use crate::app::widgets::{self, Button, aside, styled};
use crate::app::{fields, theme};
use crate::content::{CreatureDef, Gold, ItemDef, ItemId, Side};
use crate::engine::campaign::town;
use crate::engine::commands::CampaignCommand;
use crate::engine::query::items;
use crate::engine::state::{Creature, Id, WorldExt};

const SHELVES: [&str; 4] = ["Supplies", "Weapons", "Armour", "Magic"];

/// The buttons that buy food for the whole party.
fn food(ui: &mut Ui, world: &World) -> Option<CampaignCommand> {
    let mouths = world.heroes().len() as u16;
    let bought = [("A day", 1, Shortcut::Plain(Key::R)), ("A week", 7, Shortcut::Shift(Key::R))].map(
        |(span, days, key)| {
            let name = format!("{span}, {}", Gold(town::RATION.0 * u32::from(days * mouths)));
            offer(
                ui,
                world,
                Button::new(icon::BREAD, &name).key(key).size(0.0, 32.0),
                CampaignCommand::Rations(days * mouths),
            )
        },
    );
    bought.into_iter().flatten().next()
}

fn shelf(def: &ItemDef) -> usize {
    match def {
        ItemDef { rarity: Some(_), .. } if def.icon.as_ref().is_none_or(|it| it.as_ref() != "flask") => 3,
        ItemDef { weapon: Some(_), .. } => 1,
        _ if def.armour.is_some() || def.piece.is_some() || def.shield.is_some() => 2,
        _ => 0,
    }
}

fn card<'c>(who: Creature, def: &'c ItemDef) -> Card<'c> {
    let burden = items::encumbrance(who);
    let weight = if burden.steps.is_empty() {
        format!("{} lb", def.pounds)
    } else {
        format!("Weight {}", (burden.weigh)(def.pounds))
    };
    Card { def, name: &def.name, is_unknown: false, state: "", facts: vec![def.price.to_string(), weight] }
}

/// What a weapon or some armour would do in a hero's hands.
fn trial(ui: &mut Ui, who: Creature, def: &ItemDef) {
    let mut sheet = CreatureDef::clone(who.own_sheet());
    sheet.outfit(&who.gear_in_use().map(|it| &**it.1).chain([def]).collect::<Vec<_>>());
    let attack = sheet.attacks.iter().find(|it| crate::content::same_name(it.weapon(), &def.name));
    let words = match attack {
        Some(it) => format!("{:+} to hit for {}", it.to_hit, it.damage),
        None if def.armour.is_none() && def.shield.is_none() => return,
        None if sheet.worn.contains(&def.id) && sheet.ac > who.own_sheet().ac => {
            format!("+{} armour class", sheet.ac - who.own_sheet().ac)
        }
        None => "no better, or not trained in it".into(),
    };
    ui.label(styled(format!("For {}: {words}.", who.name()), theme::text(14.0), theme::SKY));
}

pub fn show(
    ctx: &Context,
    session: &Session,
    buyer: &mut Id,
    chosen: &mut Option<ItemId>,
) -> (Option<CampaignCommand>, Option<Dialog>) {
    let world = session.game().world();
    let Some((town, who)) = town::here(world).zip(world.find(*buyer)) else {
        return (None, Some(Dialog::None));
    };
    let height = (ctx.content_rect().height() - 290.0).min(430.0);
    widgets::dialog(ctx, "The market", 900.0, |ui| {
        let (key, mut venture) = (ui.id().with("shelf"), None);
        let mut open = ui.data(|data| data.get_temp(key)).unwrap_or(0);
        ui.horizontal(|ui| {
            for (place, name) in SHELVES.into_iter().enumerate() {
                open = if Button::new("", name)
                    .key(Shortcut::numbered(place))
                    .size(110.0, 26.0)
                    .lit(place == open)
                    .used(ui)
                {
                    place
                } else {
                    open
                };
            }
            ui.label(styled(format!("  {}", purse(world)), theme::bold(15.0), theme::BRASS));
        });
        ui.data_mut(|data| data.insert_temp(key, open));
        let mut buyers = vec![*buyer];
        let heroes =
            world.side(Side::Party).map(|it| (it.id, widgets::shortened(it.name(), 16), String::new()));
        fields::captioned(ui, "Buying for", 70.0, |ui| fields::several(ui, &mut buyers, 1, heroes));
        *buyer = buyers.pop().unwrap_or(*buyer);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(cards::ROW);
                ScrollArea::vertical()
                    .id_salt(open)
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.horizontal_wrapped(|ui| {
                            for def in town
                                .stock
                                .iter()
                                .filter_map(|id| world.content().items.get(id))
                                .filter(|it| shelf(it) == open)
                            {
                                if card(who, def).show(ui, 1, chosen.as_ref() == Some(&def.id)) {
                                    *chosen = Some(def.id.clone());
                                }
                            }
                        });
                    });
            });
            ui.vertical(|ui| {
                cards::load_bar(ui, &items::encumbrance(who), ui.available_width());
                let Some(def) = chosen.as_ref().and_then(|id| world.content().items.get(id)) else {
                    ui.label(aside("Click a card. Selling and the smith are on a hero's Gear page."));
                    return;
                };
                card(who, def).describe(ui);
                trial(ui, who, def);
                ui.label(aside(format!(
                    "{} carries {}.",
                    who.name(),
                    who.gear().filter(|it| it.1.id == def.id).count()
                )));
                let buy = Button::new(icon::COINS, "Buy")
                    .key(keys::CONFIRM)
                    .size(ui.available_width(), 32.0)
                    .lit(true);
                venture =
                    offer(ui, world, buy, CampaignCommand::Buy(who.id, def.id.clone())).or(venture.take());
            });
        });
        let row = ui.horizontal(|ui| {
            let is_closed = Button::new("", "Close").key(keys::CANCEL).size(140.0, 32.0).used(ui);
            let sells =
                Button::new(icon::BACKPACK, "Sell and repair").key(keys::GEAR).size(180.0, 32.0).used(ui);
            venture = venture.take().or(food(ui, world));
            log::latest(ui, session);
            sells.then_some(Dialog::Sheet(who.id, Leaf::Gear)).or(is_closed.then_some(Dialog::None))
        });
        (venture, row.inner)
    })
}
