//! A creature's gear, and what can be done with each item.

use serde::Serialize;

use super::{Client, ItemView, LoadView};
use crate::content::{ItemDef, ItemId, Tag};
use crate::engine::campaign::town;
use crate::engine::character::gear;
use crate::engine::commands::{CampaignCommand, Command, ItemAction, Verdict};
use crate::engine::dungeon::items::within_reach;
use crate::engine::hooks::Knowledge;
use crate::engine::query::items;
use crate::engine::state::{Creature, Id};
use crate::engine::view::viewer;

/// Items of one kind whose cards look the same.
#[derive(Clone, Debug, Serialize)]
pub struct ItemPile {
    pub card: ItemView,
    pub items: Vec<Id>,
}

#[derive(Clone, Debug, Serialize)]
pub struct GearView {
    pub load: LoadView,
    pub carried: Vec<ItemPile>,
    /// What the creature could pick up.
    pub within_reach: Vec<ItemPile>,
}

/// Something that can be done with an item.
#[derive(Clone, Debug, Serialize)]
pub struct ItemOffer {
    pub icon: Tag,
    pub name: String,
    pub text: &'static str,
    pub command: Command,
    pub verdict: Verdict,
}

pub(super) fn card(who: Creature, item: Id, def: &ItemDef) -> ItemView {
    let (state, mut facts) = (items::state(who.world, item), gear::card(who, item).facts);
    if items::encumbrance(who).steps.is_empty() {
        facts.insert(0, format!("{} lb", def.pounds));
    }
    let charges = def.charges.filter(|_| !state.is_unknown);
    facts.extend(charges.map(|most| format!("{} left", most.saturating_sub(state.drawn))));
    let is_first = who.gear_in_use().find(|it| it.1.id == def.id).is_some_and(|it| it.0 == item);
    let word = match (state.is_stowed, is_first && who.sheet.worn.contains(&def.id)) {
        (true, _) => "Packed",
        (false, true) => "Worn",
        (false, false) => "",
    };
    let card = ItemView::known(def, items::name(who.world, item), word, facts);
    if state.is_unknown { card.unidentified() } else { card }
}

fn piles(who: Creature, all: impl Iterator<Item = Id>) -> Vec<ItemPile> {
    let mut piles: Vec<(&ItemId, ItemPile)> = Vec::new();
    for (item, def) in all.filter_map(|it| Some((it, items::kind(who.world, it)?))) {
        let card = card(who, item, def);
        match piles.iter_mut().find(|(kind, pile)| **kind == def.id && pile.card == card) {
            Some((_, pile)) => pile.items.push(item),
            None => piles.push((&def.id, ItemPile { card, items: vec![item] })),
        }
    }
    piles.into_iter().map(|it| it.1).collect()
}

impl<'g> Client<'g> {
    /// The creature with an id, if the viewer knows all about it.
    fn fully_known(self, id: Id) -> Option<Creature<'g>> {
        self.seen(id).filter(|&it| viewer::knowledge(it, self.viewer) == Knowledge::Everything)
    }

    pub fn gear(self, id: Id) -> Option<GearView> {
        self.fully_known(id).map(|who| GearView {
            load: LoadView::of(who),
            carried: piles(who, who.gear().map(|it| it.0)),
            within_reach: piles(who, within_reach(who).into_iter().map(|it| it.0).filter(|_| !who.is_dead())),
        })
    }

    pub fn item_offers(self, by: Id, item: Id) -> Vec<ItemOffer> {
        let Some(who) = self.fully_known(by) else { return Vec::new() };
        let offer = |icon, name: &str, text, command: Command| ItemOffer {
            icon: Tag::of(icon),
            name: name.into(),
            text,
            verdict: self.check(&command),
            command,
        };
        let doing = |deed| Command::Item { by, item, deed };
        if who.gear().all(|it| it.0 != item) {
            return vec![offer("take", "Take", "Pick it up.", doing(ItemAction::Take))];
        }
        let (state, mut list) = (items::state(who.world, item), Vec::new());
        for it in gear::card(who, item).offers {
            let name = if it.odds.is_empty() { it.name.into() } else { format!("{}: {}", it.name, it.odds) };
            list.push(offer("sparkle", &name, it.text, doing(ItemAction::Special(it.id))));
        }
        if town::is_here(who.world) {
            let name =
                if state.is_unknown { "Sell".into() } else { format!("Sell for {}", gear::worth(who, item)) };
            let sell = Command::Campaign(CampaignCommand::Sell { by, item });
            list.push(offer("coins", &name, "Gear fetches half its price.", sell));
        }
        for other in who.allies().filter(|it| it.summoner().is_none()) {
            let (name, give) = (format!("Give to {}", other.name()), doing(ItemAction::Give(other.id)));
            list.push(offer("give", &name, "In a fight, they have to be side by side.", give));
        }
        list.push(if state.is_stowed {
            offer(
                "backpack",
                "Get it out",
                "Wear it or wield it, if it is the best at hand.",
                doing(ItemAction::Ready),
            )
        } else {
            offer(
                "backpack",
                "Pack it away",
                "Carry it, and neither wear nor wield it.",
                doing(ItemAction::Stow),
            )
        });
        list.push(offer("put-down", "Drop", "Leave it on the floor.", doing(ItemAction::Drop)));
        list
    }
}
