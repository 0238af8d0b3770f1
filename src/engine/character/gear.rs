//! A creature's items: gaining them, losing them, and the text of their cards.

use bevy::prelude::World;

use super::{attunement, spellbook, status};
use crate::content::{Dice, Gold, ItemDef, ItemId};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::hooks::{GearChanged, ItemCard, ItemFound, RunHooks};
use crate::engine::query::{items, weapons};
use crate::engine::state::{Creature, Gear, Id, Item, ItemState, OnFloor, Spent, StatBlock, WorldExt, tally};

/// Returns an item's definition with its corrosion penalty taken off, and without the magic of a weapon that is not attuned.
fn weakened(world: &World, item: Id, def: &ItemDef) -> ItemDef {
    let (mut def, penalty) = (def.clone(), items::state(world, item).corroded);
    if let Some(weapon) = &mut def.weapon {
        if def.attunement.is_some() && items::state(world, item).is_unattuned {
            (weapon.enchantment, weapon.plus, weapon.rider) = Default::default();
        }
        for dice in [&mut weapon.damage].into_iter().chain(&mut weapon.versatile) {
            *dice = dice.clone().plus(-i32::from(penalty));
        }
    }
    def.shield = def.shield.map(|bonus| bonus.saturating_sub(penalty));
    def.armour.iter_mut().for_each(|armour| armour.ac = armour.ac.saturating_sub(penalty));
    def
}

/// Returns the line about corrosion on an item's card.
fn fact(who: Creature, item: Id) -> Option<String> {
    let penalty = Some(items::state(who.world, item).corroded).filter(|&it| it > 0)?;
    let what = if items::kind(who.world, item)?.weapon.is_some() { "damage" } else { "armour class" };
    Some(format!("Corroded: -{penalty} {what}."))
}

/// Sets an item's state, and updates its bearer's stat block.
pub fn set_state(world: &mut World, who: Id, item: Id, state: ItemState) {
    world.insert_component(item, state);
    update_stat_block(world, who);
}

/// Returns the card of an item that a creature carries, including what the rules in force add.
pub fn card(who: Creature, item: Id) -> ItemCard {
    let facts = attunement::fact(who, item)
        .into_iter()
        .chain(weapons::fact(who, item))
        .chain(fact(who, item))
        .collect();
    who.consult(ItemCard {
        who: who.id,
        item,
        facts,
        offers: spellbook::offer(who, item).into_iter().collect(),
        share: (1, 1),
    })
}

/// Returns what a merchant pays for an item: half its price, or the full price for a valuable.
pub fn worth(who: Creature, item: Id) -> Gold {
    let Some(def) = items::kind(who.world, item) else { return Gold(0) };
    let left =
        def.charges.map_or((1, 1), |most| (most.saturating_sub(items::state(who.world, item).drawn), most));
    def.price.share(card(who, item).share).share(left).share((1, if def.valuable { 1 } else { 2 }))
}

/// Recomputes a hero's attacks and armour class from the gear that it has in use.
pub fn update_stat_block(world: &mut World, who: Id) {
    let hero = world.creature(who);
    let mut sheet = crate::content::CreatureDef::clone(hero.unmodified_sheet());
    let gear: Vec<ItemDef> = hero.gear_in_use().map(|(item, def)| weakened(world, item, def)).collect();
    sheet.outfit(&gear.iter().collect::<Vec<_>>());
    world.set(who, StatBlock(sheet.into()));
    refresh(world, who);
}

/// Refreshes a creature's status after a change of items that does not affect its weapons or armour.
pub fn refresh(world: &mut World, who: Id) {
    status::refresh(world, who);
    world.announce(GearChanged(who));
}

/// Spawns an item and gives it to a creature.
pub fn grant(world: &mut World, who: Id, kind: &ItemId) {
    let item = world.spawn_with_id(Item(kind.clone()));
    receive(world, who, item);
}

/// Adds an existing item to a creature's gear. The item keeps its spent uses, and starts unattuned.
pub fn receive(world: &mut World, who: Id, item: Id) {
    world.remove_component::<OnFloor>(item);
    let spent = items::state(world, item).spent;
    if let Some(power) = items::kind(world, item).and_then(|it| it.power.clone()).filter(|_| spent > 0) {
        world.edit(who, |Spent { uses, .. }| {
            _ = uses.entry(power).and_modify(|own| *own = spent.max(*own)).or_insert(spent)
        });
    }
    if items::kind(world, item).is_some_and(|it| it.attunement.is_some()) {
        world.insert_component(item, ItemState { is_unattuned: true, ..items::state(world, item) });
    }
    world.edit(who, |Gear(gear)| gear.push(item));
    update_stat_block(world, who);
}

/// Removes an item from a creature's gear, without destroying it.
pub fn remove_item(world: &mut World, who: Id, item: Id) {
    let power = items::kind(world, item).and_then(|it| it.power.as_ref());
    let spent = power.and_then(|id| world.creature(who).spent().uses.get(id)).copied().unwrap_or(0);
    if spent != items::state(world, item).spent {
        world.insert_component(item, ItemState { spent, ..items::state(world, item) });
    }
    world.edit(who, |Gear(gear)| gear.retain(|&carried| carried != item));
    // Only weapons, armour and shields rebuild the stat block, so that attacks written into it survive the
    // loss of a potion.
    if items::kind(world, item)
        .is_some_and(|it| it.weapon.is_some() || it.armour.is_some() || it.shield.is_some())
    {
        update_stat_block(world, who);
    } else {
        refresh(world, who);
    }
}

/// Destroys an item that a creature carries.
pub fn consume(world: &mut World, who: Id, item: Id) {
    remove_item(world, who, item);
    world.remove_component::<Item>(item);
}

/// Spends some of an item's charges. The last destroys an item that does not regain them, and may destroy one that `crumbles`.
pub fn use_charges(world: &mut World, who: Id, item: Id, count: u8) {
    let Some(def) = items::kind(world, item).cloned().filter(|_| count > 0) else { return };
    let state = items::state(world, item);
    let drawn = state.drawn.saturating_add(count);
    world.insert_component(item, ItemState { drawn, ..state });
    let crumbles = |world: &mut World| {
        throw::roll_and_record(world, None, Some(who), RollPurpose::Other, &Dice::new(1, 20), &def.name) == 1
    };
    if drawn >= def.charges.unwrap_or(1) && (def.regains.is_none() || (def.crumbles && crumbles(world))) {
        consume(world, who, item);
    }
}

/// Gives an item some charges back, or spends them if the count is negative.
pub fn add_charges(world: &mut World, who: Id, item: Id, count: i32) {
    let (state, size) = (items::state(world, item), count.unsigned_abs().min(255) as u8);
    if count < 0 {
        use_charges(world, who, item, size.min(items::charges_left(world, item)));
    } else {
        world.insert_component(item, ItemState { drawn: state.drawn.saturating_sub(size), ..state });
    }
}

/// Restores the charges that a creature's items regain each day.
pub fn recharge(world: &mut World, who: Id) {
    let drawn = world.creature(who).gear().filter(|it| items::state(world, it.0).drawn > 0);
    for (item, def) in drawn.map(|(item, def)| (item, def.clone())).collect::<Vec<_>>() {
        let Some(dice) = &def.regains else { continue };
        let regained = throw::roll(world, Some(who), RollPurpose::Other, dice, &def.name).total();
        add_charges(world, who, item, regained.max(0));
    }
}

/// Has a creature find a new item. If the creature has no room for it, the item stays on the floor.
pub fn find(world: &mut World, who: Id, kind: &ItemId) {
    let item = world.spawn_with_id((Item(kind.clone()), OnFloor(world.creature(who).space.at)));
    world.announce(ItemFound { item });
    tally::add_find(world, item);
    let has_room =
        items::kind(world, item).is_some_and(|def| items::has_room(world.creature(who), def).is_ok());

    world.say(who, Note::FoundItem { item: Label::new(items::name(world, item)), has_room });
    if has_room {
        receive(world, who, item);
    }
}
