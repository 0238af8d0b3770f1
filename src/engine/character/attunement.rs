//! Attuning to magic items. Heroes attune automatically during a rest, so that players need not track it.

use bevy::prelude::World;

use super::gear;
use crate::content::{Attunement, ItemDef, Tag};
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::query::items;
use crate::engine::state::{Creature, Id, ItemState, WorldExt};

/// The most items that a creature can be attuned to.
const MOST: usize = 3;

/// Returns the items that a creature is attuned to.
fn attuned(who: Creature<'_>) -> impl Iterator<Item = (Id, &ItemDef)> {
    let is_attuned =
        move |it: &(Id, &ItemDef)| it.1.attunement.is_some() && !items::state(who.world, it.0).is_unattuned;
    who.gear().map(|(item, def)| (item, &**def)).filter(is_attuned)
}

/// Returns the reason that a creature cannot attune to an item, if there is one.
fn obstacle(who: Creature, def: &ItemDef) -> Option<&'static str> {
    let casts = || {
        who.sheet
            .powers
            .iter()
            .filter_map(|id| who.game_state.content().powers.get(id))
            .any(|it| it.spell.is_some())
    };
    let is_limited = !who.is_tagged(Tag::of("uses-any-item"));
    match def.attunement? {
        Attunement::Spellcaster if is_limited && !casts() && who.sheet.slots.is_empty() => {
            Some("Only a spellcaster can attune to it.")
        }
        _ if is_limited
            && !def.classes.is_empty()
            && who.sheet.class.is_some()
            && !who
                .sheet
                .class
                .iter()
                .chain(who.sheet.classes.iter().map(|it| &it.0))
                .any(|it| def.classes.contains(it)) =>
        {
            Some("Only another class can attune to it.")
        }
        _ if attuned(who).any(|it| it.1.id == def.id) => Some("Nobody can attune to two of one item."),
        _ if attuned(who).count() >= MOST => {
            Some("Three items are attuned. Pack one away before a rest, to make room.")
        }
        _ => None,
    }
}

/// Returns the line about attunement on an item's card.
pub(super) fn fact(who: Creature, item: Id) -> Option<String> {
    let (def, state) = (items::kind(who.world, item)?, items::state(who.world, item));
    def.attunement.filter(|_| !state.is_unknown)?;
    let waits = || obstacle(who, def).unwrap_or("Not attuned: its magic starts to work after a rest.");
    Some(if state.is_unattuned { waits() } else { "Attuned." }.into())
}

fn set(world: &mut World, item: Id, is_attuned: bool) {
    world.insert_component(item, ItemState { is_unattuned: !is_attuned, ..items::state(world, item) });
}

/// Returns the first item in use that a creature could attune to.
fn next(who: Creature) -> Option<Id> {
    let waits = |it: &(Id, _)| items::state(who.world, it.0).is_unattuned;
    who.gear_in_use().filter(waits).find(|it| obstacle(who, it.1).is_none()).map(|it| it.0)
}

/// Attunes a new creature to its starting gear, as far as the limits allow.
pub fn begin(world: &mut World, who: Id) {
    let all: Vec<Id> = attuned(world.creature(who)).map(|it| it.0).collect();
    all.into_iter().for_each(|item| set(world, item, false));
    while let Some(item) = next(world.creature(who)) {
        set(world, item, true);
    }
}

/// Updates a creature's attunement after a rest of `hours`. Attunement to stowed items ends, and each new
/// item takes an hour.
pub fn rest(world: &mut World, who: Id, hours: u32) {
    let packed = attuned(world.creature(who)).map(|it| it.0).filter(|&it| items::state(world, it).is_stowed);
    packed.collect::<Vec<_>>().into_iter().for_each(|item| set(world, item, false));
    for _ in 0..hours.max(1) {
        let Some(item) = next(world.creature(who)) else { break };
        world.say(who, Note::Attuned { item: Label::new(items::name(world, item)) });
        set(world, item, true);
        if items::kind(world, item).is_some_and(|it| it.weapon.is_some()) {
            gear::update_stat_block(world, who)
        } else {
            gear::refresh(world, who)
        }
    }
}

/// Whether a curse binds an item to its bearer.
pub fn is_bound(who: Creature, item: Id) -> bool {
    !who.is_dead() && attuned(who).any(|it| it.0 == item && it.1.cursed)
}

/// Ends a creature's attunement to its cursed items, and stows them so that it does not attune again.
pub fn lift_curses(world: &mut World, who: Id) {
    for item in attuned(world.creature(who)).filter(|it| it.1.cursed).map(|it| it.0).collect::<Vec<_>>() {
        world.say(who, Note::Stowed { name: Label::new(items::name(world, item)), is_stowed: true });
        gear::set_state(
            world,
            who,
            item,
            ItemState { is_unattuned: true, is_stowed: true, ..items::state(world, item) },
        );
    }
}
