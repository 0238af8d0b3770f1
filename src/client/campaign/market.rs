//! The town's market, for one buyer.

use std::sync::Arc;

use serde::Serialize;

use crate::client::{Client, ItemView, LoadView};
use crate::content::{CreatureDef, Gold, ItemDef, ItemId, Side, same_name};
use crate::engine::campaign::town;
use crate::engine::commands::CampaignCommand;
use crate::engine::query::items;
use crate::engine::state::{Creature, Id, WorldExt};

/// The items of one sort that are for sale.
#[derive(Clone, Debug, Serialize)]
pub struct Shelf {
    pub name: &'static str,
    pub items: Vec<(ItemId, ItemView)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct MarketView {
    /// The heroes who could be the buyer, each with its name.
    pub heroes: Vec<(Id, String)>,
    pub load: LoadView,
    pub shelves: [Shelf; 4],
    /// Food for the whole party for a day and for a week, each as its length and price, and its command.
    pub food: [(String, CampaignCommand); 2],
}

fn shelf_name(def: &ItemDef) -> &'static str {
    match def {
        ItemDef { rarity: Some(_), .. } if def.icon.as_ref().is_none_or(|it| it.as_ref() != "flask") => {
            "Magic"
        }
        ItemDef { weapon: Some(_), .. } => "Weapons",
        _ if def.armour.is_some() || def.piece.is_some() || def.shield.is_some() => "Armour",
        _ => "Supplies",
    }
}

/// What a weapon or some armour would do in a hero's hands.
fn in_hands(who: Creature, def: &ItemDef) -> Option<String> {
    let mut sheet = CreatureDef::clone(who.unmodified_sheet());
    sheet.outfit(&who.gear_in_use().map(|it| &**it.1).chain([def]).collect::<Vec<_>>());
    let words = match sheet.attacks.iter().find(|it| same_name(it.weapon(), &def.name)) {
        Some(attack) => format!("{:+} to hit for {}", attack.to_hit, attack.damage),
        None if def.armour.is_none() && def.shield.is_none() => return None,
        None if sheet.worn.contains(&def.id) && sheet.ac > who.unmodified_sheet().ac => {
            format!("+{} armour class", sheet.ac - who.unmodified_sheet().ac)
        }
        None => "no better, or not trained in it".into(),
    };
    Some(format!("For {}: {words}.", who.name()))
}

impl Client<'_> {
    /// The market, if the party is in town.
    pub fn market(self, buyer: Id) -> Option<MarketView> {
        let (world, who) = (self.world(), self.hero(buyer)?);
        let (town, load) = (town::here(world)?, items::encumbrance(who));
        let card = |def: &Arc<ItemDef>| {
            let weight = match load.steps[..] {
                [] => format!("{} lb", def.pounds),
                _ => format!("Weight {}", (load.weigh)(def.pounds)),
            };
            (def.id.clone(), ItemView::known(def, &def.name, "", vec![def.price.to_string(), weight]))
        };
        let stock = || town.stock.iter().filter_map(|id| world.content().items.get(id));
        let shelf =
            |name| Shelf { name, items: stock().filter(|it| shelf_name(it) == name).map(card).collect() };
        let food = |(span, days): (&str, u16)| {
            let rations = days * world.heroes().len() as u16;
            (
                format!("{span}, {}", Gold(town::RATION.0 * u32::from(rations))),
                CampaignCommand::Rations(rations),
            )
        };
        Some(MarketView {
            heroes: world.side(Side::Party).map(|it| (it.id, it.name().to_string())).collect(),
            load: LoadView::of(who),
            shelves: ["Supplies", "Weapons", "Armour", "Magic"].map(shelf),
            food: [("A day", 1), ("A week", 7)].map(food),
        })
    }

    /// What an item would do for a buyer, if it is a weapon or armour, and how many the buyer has.
    pub fn buying_advice(self, buyer: Id, item: &ItemId) -> Option<(Option<String>, String)> {
        let (who, def) = (self.hero(buyer)?, self.world().content().items.get(item)?);
        let carried = who.gear().filter(|it| it.1.id == def.id).count();
        Some((in_hands(who, def), format!("{} carries {carried}.", who.name())))
    }
}
