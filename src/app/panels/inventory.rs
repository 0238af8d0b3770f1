//! A hero's gear as cards, and what can be done with each.

use bevy_egui::egui::{ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::cards::{self, Card};
use crate::app::widgets::{self, Button, aside};
use crate::engine::campaign::town;
use crate::engine::character::gear;
use crate::engine::commands::{CampaignCommand, Command, ItemAction};
use crate::engine::game::dispatch::check;
use crate::engine::query::items;
use crate::engine::state::{Creature, Id, WorldExt};

fn card(who: Creature<'_>, item: Id) -> Option<Card<'_>> {
    let (def, state) = (items::kind(who.world, item)?, items::state(who.world, item));
    let mut facts = gear::card(who, item).facts;
    if items::encumbrance(who).steps.is_empty() {
        facts.insert(0, format!("{} lb", def.pounds));
    }
    facts.extend(
        def.charges
            .filter(|_| !state.is_unknown)
            .map(|most| format!("{} left", most.saturating_sub(state.drawn))),
    );
    let is_first = who.gear_in_use().find(|it| it.1.id == def.id).is_some_and(|it| it.0 == item);
    let word = match () {
        () if state.is_unknown => "?",
        () if state.is_stowed => "Packed",
        () if is_first && who.sheet.worn.contains(&def.id) => "Worn",
        () => "",
    };
    Some(Card { def, name: items::name(who.world, item), is_unknown: state.is_unknown, state: word, facts })
}

/// Cards that look the same are one pile.
fn piles(ui: &mut Ui, who: Creature, items: impl Iterator<Item = Id>, chosen: &mut Option<Id>) {
    let mut piles: Vec<(Card, Vec<Id>)> = Vec::new();
    for (item, card) in items.filter_map(|it| Some((it, card(who, it)?))) {
        match piles.iter_mut().find(|it| it.0 == card) {
            Some(pile) => pile.1.push(item),
            None => piles.push((card, vec![item])),
        }
    }
    ui.horizontal_wrapped(|ui| {
        for (card, items) in piles {
            if card.show(ui, items.len(), chosen.is_some_and(|it| items.contains(&it))) {
                *chosen = items.last().copied();
            }
        }
    });
}

fn deeds(ui: &mut Ui, who: Creature, item: Id, may_act: bool) -> Option<Command> {
    let (by, world, mut taken) = (who.id, who.world, None);
    let mut button = |ui: &mut Ui, icon, name: &str, text: &str, command: Command| {
        let barred = if may_act {
            check(world, &command).err().map(|it| it.to_string())
        } else {
            Some("This is not the moment.".into())
        };
        let button = Button::new(icon, name).size(ui.available_width(), 27.0).barred(barred);
        if button.explained(ui, |ui| _ = ui.label(text)).used {
            taken = Some(command);
        }
    };
    let doing = |deed| Command::Item { by, item, deed };
    if who.gear().all(|it| it.0 != item) {
        button(ui, icon::HAND_GRABBING, "Take", "Pick it up.", doing(ItemAction::Take));
        return taken;
    }
    for offer in gear::card(who, item).offers {
        let name =
            if offer.odds.is_empty() { offer.name.into() } else { format!("{}: {}", offer.name, offer.odds) };
        button(ui, icon::SPARKLE, &name, offer.text, doing(ItemAction::Special(offer.id)));
    }
    let state = items::state(world, item);
    if town::is_here(world) {
        let name =
            if state.is_unknown { "Sell".into() } else { format!("Sell for {}", gear::worth(who, item)) };
        button(
            ui,
            icon::COINS,
            &name,
            "Gear fetches half its price.",
            Command::Campaign(CampaignCommand::Sell { by, item }),
        );
    }
    for other in who.allies().filter(|it| it.summoner().is_none()) {
        let name = format!("Give to {}", widgets::shortened(other.name(), 18));
        button(
            ui,
            icon::HAND_ARROW_UP,
            &name,
            "In a fight, they have to be side by side.",
            doing(ItemAction::Give(other.id)),
        );
    }
    match state.is_stowed {
        true => button(
            ui,
            icon::BACKPACK,
            "Get it out",
            "Wear it or wield it, if it is the best at hand.",
            doing(ItemAction::Ready),
        ),
        false => button(
            ui,
            icon::BACKPACK,
            "Pack it away",
            "Carry it, and neither wear nor wield it.",
            doing(ItemAction::Stow),
        ),
    }
    button(ui, icon::HAND_ARROW_DOWN, "Drop", "Leave it on the floor.", doing(ItemAction::Drop));
    taken
}

/// Gives the command that a person has picked, if `may_act`.
pub fn show(ui: &mut Ui, who: Creature, may_act: bool, height: f32) -> Option<Command> {
    let key = ui.id().with("chosen item");
    let near: Vec<Id> = crate::engine::dungeon::items::within_reach(who).into_iter().map(|it| it.0).collect();
    let is_there = |item: &Id| near.contains(item) || who.gear().any(|it| it.0 == *item);
    let mut chosen = ui.data(|data| data.get_temp(key)).flatten().filter(is_there);
    let row = ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(cards::ROW);
            cards::load_bar(ui, &items::encumbrance(who), cards::ROW - 16.0);
            ScrollArea::vertical().id_salt("cards").max_height(height - 30.0).min_scrolled_height(height - 30.0).auto_shrink(false).show(ui, |ui| {
                piles(ui, who, who.gear().map(|it| it.0), &mut chosen);
                if !near.is_empty() && !who.is_dead() {
                    widgets::heading(ui, "Within reach");
                    piles(ui, who, near.iter().copied(), &mut chosen);
                }
            });
        });
        let detail = ScrollArea::vertical().id_salt("detail").max_height(height).show(ui, |ui| {
            ui.vertical(|ui| match chosen.and_then(|it| Some((it, card(who, it)?))) {
                Some((item, card)) => {
                    card.describe(ui);
                    deeds(ui, who, item, may_act)
                }
                None => {
                    ui.label(aside("Click a card. A hero wears the best armour, and wields every weapon, that is not packed away."));
                    None
                }
            })
        });
        detail.inner.inner
    });
    ui.data_mut(|data| data.insert_temp(key, chosen));
    row.inner
}
