//! What a creature carries, and the state of each item.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, World};

use crate::content::{Ability, Effect, ItemDef};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::hooks::Encumbrance;
use crate::engine::state::{
    ActiveEffect, Creature, CreatureData, GameState, Id, Item, ItemState, QueryById, WorldExt,
};

impl<'w> Creature<'w> {
    /// Returns the items that the creature carries.
    pub fn gear(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        let def = move |&id: &Id| {
            Some((
                id,
                self.game_state
                    .content()
                    .items
                    .get(&self.world.get::<Item>(self.game_state.entity(id)?)?.0)?,
            ))
        };
        self.carried().iter().filter_map(def)
    }

    /// Returns the carried items that are neither stowed nor unidentified.
    pub fn gear_in_use(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        let state = move |id| self.world.get::<ItemState>(self.game_state.entity(id)?).copied();
        self.gear().filter(move |it| state(it.0).unwrap_or_default().is_in_use())
    }

    /// Returns the items whose effects and powers work for the creature: those in use that need no further
    /// attunement.
    pub fn active_gear(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        self.usable_gear().filter(move |it| self.status.allows_item(it.1))
    }

    /// Returns the items in use that need no further attunement, even if they are out of reach or their magic is stopped.
    pub fn usable_gear(self) -> impl Iterator<Item = (Id, &'w Arc<ItemDef>)> {
        self.gear_in_use()
            .filter(move |it| it.1.attunement.is_none() || !state(self.world, it.0).is_unattuned)
    }

    /// Returns the first item in use that is the weapon for an attack.
    pub fn weapon_of(self, attack: &crate::content::AttackDef) -> Option<(Id, &'w Arc<ItemDef>)> {
        let is_it =
            |def: &ItemDef| def.weapon.is_some() && crate::content::same_name(&def.name, attack.weapon());
        self.gear().find(|it| is_it(it.1) && state(self.world, it.0).is_in_use())
    }

    /// Returns the weight of the creature's gear, in pounds.
    pub fn load(self) -> i32 {
        self.gear().map(|(_, item)| i32::from(item.pounds)).sum()
    }
}

/// Returns an item's state.
pub fn state(world: &World, item: Id) -> ItemState {
    world.component(item).copied().unwrap_or_default()
}

/// Returns an item's definition.
pub fn kind(world: &World, item: Id) -> Option<&Arc<ItemDef>> {
    world.content().items.get(&world.component::<Item>(item)?.0)
}

/// Returns how many charges an item has left.
pub fn charges_left(world: &World, item: Id) -> u8 {
    kind(world, item).and_then(|it| it.charges).unwrap_or(0).saturating_sub(state(world, item).drawn)
}

/// Returns an item's name, or its appearance if it is unidentified.
pub fn name(world: &World, item: Id) -> &str {
    match kind(world, item) {
        Some(def) if !state(world, item).is_unknown => &def.name,
        Some(def) if !def.looks.is_empty() => &def.looks,
        _ => "Something strange",
    }
}

/// Returns a creature's carrying capacity in pounds: 15 for each point of Strength, doubled for each size
/// above Medium and halved if Tiny.
pub fn capacity(sheet: &crate::content::CreatureDef, effects: &[ActiveEffect]) -> i32 {
    let is_doubled = effects.iter().any(|it| matches!(it.effect, Effect::DoubleCapacity));
    let pounds = 15 * sheet.abilities.score(Ability::Str) * (1 + i32::from(is_doubled));
    let more = effects
        .iter()
        .map(|it| if let Effect::ExtraCapacity(more) = it.effect { i32::from(more) } else { 0 });
    more.sum::<i32>()
        + if sheet.size == crate::grid::Size::Tiny { pounds / 2 } else { pounds << (sheet.size.span() - 1) }
}

/// Returns a creature's load and carrying capacity. The base game counts them in pounds.
pub fn encumbrance(who: Creature) -> Encumbrance {
    let capacity = capacity(who.sheet, &who.status.effects);
    who.consult(Encumbrance {
        who: who.id,
        carried: who.load(),
        unit: "lb",
        capacity,
        steps: Vec::new(),
        weigh: i32::from,
    })
}

/// Checks that a creature can carry one more item.
pub fn has_room(who: Creature, def: &ItemDef) -> Verdict {
    let burden = encumbrance(who);
    let more = (burden.weigh)(def.pounds);
    require(more == 0 || burden.carried + more <= burden.capacity, Refusal::TooHeavy)
}

/// A system parameter that reads the items that creatures carry.
#[derive(SystemParam)]
pub struct Items<'w, 's> {
    game: Res<'w, GameState>,
    kinds: QueryById<'w, 's, Item>,
    states: QueryById<'w, 's, ItemState>,
}

impl Items<'_, '_> {
    /// Returns an item's definition.
    pub fn kind(&self, item: Id) -> Option<&ItemDef> {
        self.game.content().items.get(&self.kinds.get(item)?.0).map(|def| &**def)
    }

    /// Returns the definition of each item that a creature carries.
    pub fn carried_by(&self, who: CreatureData) -> Vec<&ItemDef> {
        who.carried().iter().filter_map(|&item| self.kind(item)).collect()
    }

    /// Returns the definition of each item that a creature has in use: neither stowed nor unidentified.
    pub fn used_by(&self, who: CreatureData) -> Vec<&ItemDef> {
        let in_use =
            who.carried().iter().filter(|&&item| self.states.get(item).is_none_or(|it| it.is_in_use()));
        in_use.filter_map(|&item| self.kind(item)).collect()
    }
}
