//! An item as the party knows it, and how much a hero carries.

use serde::Serialize;

use super::icons;
use crate::content::{ItemDef, Rarity, Tag};
use crate::engine::hooks::Encumbrance;
use crate::engine::query::items;
use crate::engine::state::Creature;
use crate::engine::text::stat_blocks::item_in_words;

/// What an item's card shows. That of an unidentified item gives nothing away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ItemView {
    pub name: String,
    pub icon: Tag,
    pub is_magic: bool,
    pub rarity: Option<Rarity>,
    pub story: String,
    /// What the item does as a weapon or as armour, a line for each.
    pub rules: Vec<String>,
    /// A word for the card's corner, such as "Worn".
    pub state: &'static str,
    /// Short facts, such as the weight and the charges.
    pub facts: Vec<String>,
}

impl ItemView {
    pub(super) fn known(def: &ItemDef, name: &str, state: &'static str, facts: Vec<String>) -> ItemView {
        ItemView {
            name: name.into(),
            icon: icons::of_item(def),
            is_magic: def.rarity.is_some(),
            rarity: def.rarity,
            story: def.text.clone(),
            rules: item_in_words(def),
            state,
            facts,
        }
    }

    /// The card for an item that nobody has studied.
    pub(super) fn unidentified(self) -> ItemView {
        let rules = vec!["It is magic, and does nothing until somebody has studied it.".into()];
        ItemView { rarity: None, story: String::new(), rules, state: "?", ..self }
    }
}

/// How much a creature carries, against what it can.
#[derive(Clone, Debug, Serialize)]
pub struct LoadView {
    pub carried: i32,
    pub capacity: i32,
    pub unit: &'static str,
    /// Each load above which the creature is slowed, with the name of that state.
    pub steps: Vec<(i32, &'static str)>,
}

impl LoadView {
    pub(super) fn of(who: Creature) -> LoadView {
        let Encumbrance { carried, capacity, unit, steps, .. } = items::encumbrance(who);
        LoadView { carried, capacity, unit, steps }
    }
}
