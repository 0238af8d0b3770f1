//! Acid that eats into weapons and armour, as a black pudding's does.

use bevy::prelude::World;

use super::dropped_weapons;
use crate::engine::character::{gear, weapons};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::query::items;
use crate::engine::state::{Id, ItemState, WorldExt};

/// The penalty to damage at which a weapon is destroyed.
const RUINED_WEAPON: u8 = 5;

/// The armour class at which a suit of armour is destroyed.
const RUINED_ARMOUR: u8 = 10;

/// Adds 1 to an item's corrosion penalty, and destroys the item if the penalty reaches `most`.
fn corrode_item(world: &mut World, who: Id, item: Id, most: u8) {
    let (state, name) = (items::state(world, item), items::name(world, item).to_lowercase());
    let corroded = state.corroded.saturating_add(1);
    if corroded >= most {
        world.say(who, Note::EatenAway { name: Label::new(&name) });
        gear::consume(world, who, item);
    } else {
        world.say(who, Note::Corroded { name: Label::new(&name), corroded });
        gear::set_state(world, who, item, ItemState { corroded, ..state });
    }
}

/// Corrodes the weapon of an attack that has hit. A weapon that fires ammunition loses that instead.
pub fn corrode_weapon(world: &mut World, who: Id, attack: &crate::content::AttackDef) {
    if !weapons::lose_shot(world, who, attack)
        && let Some((item, _)) = world.creature(who).weapon_of(attack).filter(|it| it.1.rarity.is_none())
        && !attack.damage.is_nothing()
    {
        corrode_item(world, who, item, RUINED_WEAPON);
    }
}

/// Corrodes the armour that a creature is wearing, unless it is magical.
pub fn corrode_armour(world: &mut World, who: Id) {
    let wearer = world.creature(who);
    let mut worn =
        wearer.gear_in_use().filter(|it| wearer.sheet.worn.contains(&it.1.id) && it.1.rarity.is_none());
    if let Some((item, ac)) = worn.find_map(|(item, def)| Some((item, def.armour.as_ref()?.ac))) {
        drop(worn);
        corrode_item(world, who, item, ac.saturating_sub(RUINED_ARMOUR));
    }
}

/// Corrodes the shield that a creature carries, unless it is magical.
pub fn corrode_shield(world: &mut World, who: Id) {
    let bearer = world.creature(who);
    let plain =
        bearer.gear_in_use().filter(|it| bearer.sheet.worn.contains(&it.1.id) && it.1.rarity.is_none());
    if let Some((item, bonus)) = plain.filter_map(|(item, def)| Some((item, def.shield?))).last() {
        corrode_item(world, who, item, bonus);
    }
}

/// Corrodes the weapon in a creature's hand, unless it is magical or wooden.
pub fn corrode_held_weapon(world: &mut World, who: Id) {
    let bearer = world.creature(who);
    let held = dropped_weapons::weapon_in_hand(bearer).and_then(|it| bearer.weapon_of(it));
    if let Some((item, _)) =
        held.filter(|it| it.1.rarity.is_none() && it.1.weapon.as_ref().is_some_and(|it| !it.wooden))
    {
        corrode_item(world, who, item, RUINED_WEAPON);
    }
}
