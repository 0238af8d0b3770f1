//! What a creature carries, and how each item stands.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, World};

use crate::content::{Ability, ItemDef};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::hooks::Encumbrance;
use crate::engine::state::{Creature, CreatureData, GameState, Id, Item, ItemState, QueryById, WorldExt};

impl<'w> Creature<'w> {
    /// The items that it carries.
    pub fn gear(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        let def = move |&id: &Id| {
            Some((id, self.game_state.content().items.get(&self.world.component::<Item>(id)?.0)?))
        };
        self.carried().iter().filter_map(def)
    }

    /// Those of them that are neither stowed nor unidentified.
    pub fn gear_in_use(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        self.gear().filter(move |it| state(self.world, it.0).is_in_use())
    }

    /// Those of them whose effects and powers work for it: all but those that it would have to attune to first.
    pub fn gear_at_work(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        self.gear_in_use()
            .filter(move |it| it.1.attunement.is_none() || !state(self.world, it.0).is_unattuned)
    }

    /// The first item in use that an attack is made with.
    pub fn weapon_of(self, attack: &crate::content::AttackDef) -> Option<(Id, &'w Arc<ItemDef>)> {
        self.gear_in_use()
            .find(|it| it.1.weapon.is_some() && crate::content::same_name(&it.1.name, attack.weapon()))
    }

    /// The weight of its gear, in pounds.
    pub fn load(self) -> i32 {
        self.gear().map(|(_, item)| i32::from(item.pounds)).sum()
    }
}

/// How an item stands.
pub fn state(world: &World, item: Id) -> ItemState {
    world.component(item).copied().unwrap_or_default()
}

/// An item's kind.
pub fn kind(world: &World, item: Id) -> Option<&Arc<ItemDef>> {
    world.content().items.get(&world.component::<Item>(item)?.0)
}

/// What the party calls an item.
pub fn name(world: &World, item: Id) -> &str {
    match kind(world, item) {
        Some(def) if !state(world, item).is_unknown => &def.name,
        Some(def) if !def.looks.is_empty() => &def.looks,
        _ => "Something strange",
    }
}

/// The pounds that a creature can carry: 15 for each point of Strength, doubled for each size above Medium.
pub fn capacity(sheet: &crate::content::CreatureDef) -> i32 {
    let pounds = 15 * sheet.abilities.score(Ability::Str);
    if sheet.size == crate::grid::Size::Tiny { pounds / 2 } else { pounds << (sheet.size.span() - 1) }
}

/// How much a creature carries. In the base game that is pounds.
pub fn encumbrance(who: Creature) -> Encumbrance {
    let capacity = capacity(who.sheet);
    who.consult(Encumbrance {
        who: who.id,
        carried: who.load(),
        unit: "lb",
        capacity,
        steps: Vec::new(),
        weigh: i32::from,
    })
}

/// Whether a creature could take on one more item.
pub fn has_room(who: Creature, def: &ItemDef) -> Verdict {
    let burden = encumbrance(who);
    let more = (burden.weigh)(def.pounds);
    require(more == 0 || burden.carried + more <= burden.capacity, Refusal::TooHeavy)
}

/// Reads the items that creatures carry.
#[derive(SystemParam)]
pub struct Items<'w, 's> {
    game: Res<'w, GameState>,
    kinds: QueryById<'w, 's, Item>,
    states: QueryById<'w, 's, ItemState>,
}

impl Items<'_, '_> {
    /// An item's definition.
    pub fn kind(&self, item: Id) -> Option<&ItemDef> {
        self.game.content().items.get(&self.kinds.get(item)?.0).map(|def| &**def)
    }

    /// The definition of each item that a creature carries.
    pub fn carried_by(&self, who: CreatureData) -> Vec<&ItemDef> {
        who.carried().iter().filter_map(|&item| self.kind(item)).collect()
    }

    /// The definition of each item that a creature has in use: neither packed away nor unidentified.
    pub fn used_by(&self, who: CreatureData) -> Vec<&ItemDef> {
        let in_use =
            who.carried().iter().filter(|&&item| self.states.get(item).is_none_or(|it| it.is_in_use()));
        in_use.filter_map(|&item| self.kind(item)).collect()
    }
}
