//! Spells that are cast now and take effect later, as in a glyph or a contingency.

use std::sync::Arc;

use bevy::prelude::World;

use super::powers::price::SLOT;
use super::powers::{self};
use crate::content::{Aim, Cost, Outcome, PowerDef, PowerId, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{Label, Note, WriteJournal, message};
use crate::engine::hooks::{Paying, RunHooks};
use crate::engine::query::powers::{known, slots_left};
use crate::engine::questions::{Choice, ChoiceOption, ask};
use crate::engine::state::{CounterOwner, Counters, Creature, Id, Spent, WorldExt};

/// Returns how the counters of one store begin. The spell's id follows, and the value is its slot.
fn prefix(store: &Tag) -> String {
    format!(":stored-{store}-")
}

/// Returns the spell in a creature's store, with its slot.
fn held(world: &World, holder: Id, store: &Tag) -> Option<(PowerId, u8)> {
    let prefix = prefix(store);
    let mut own = world.resource::<Counters>().0.iter().filter(|it| it.0.1 == CounterOwner::Creature(holder));
    own.find_map(|(key, &slot)| Some((key.0.as_ref().strip_prefix(&prefix)?.to_string().into(), slot as u8)))
}

/// Takes the spell out of a creature's store, and returns it with its slot.
fn take(world: &mut World, holder: Id, store: &Tag) -> Option<(PowerId, u8)> {
    let spell = held(world, holder, store)?;
    let key = (format!("{}{}", prefix(store), spell.0).into(), CounterOwner::Creature(holder));
    world.resource_mut::<Counters>().0.remove(&key);
    Some(spell)
}

/// Checks that the target of a power which releases a stored spell is within that spell's own range.
pub(super) fn may_release(holder: Creature, def: &PowerDef, target: Creature) -> Verdict {
    let Some(Outcome::ReleaseSpell(store)) = def.outcomes.first() else { return Ok(()) };
    let spell =
        held(holder.world, holder.id, store).and_then(|it| holder.game_state.content().powers.get(&it.0));
    let is_aimed = |spell: &PowerDef| {
        if let Aim::Area(shape) = spell.aim { shape.is_placed() } else { spell.aim != Aim::Myself }
    };
    require(
        spell.is_none_or(|it| !is_aimed(it) || holder.reaches(target.space, it.range)),
        Refusal::OutOfRange,
    )
}

/// Has a caster spend a slot on a spell of up to level `most` that it picks. The spell replaces any in `holder`'s store.
pub(super) fn store(world: &mut World, who: Id, holder: Id, store: &Tag, most: u8) {
    let caster = world.creature(who);
    let is_plain = |def: &PowerDef| def.cost == Cost::Action && def.casting_minutes.is_none() && !def.story;
    let mut open: Vec<(Arc<PowerDef>, u8)> = known(caster)
        .filter(|it| it.def.spell.is_some() && is_plain(it.def))
        .filter_map(|it| {
            Some((it.def.clone(), (it.lowest_slot()?..=most).find(|&level| slots_left(caster, level) > 0)?))
        })
        .collect();
    open.sort_by_key(|it| std::cmp::Reverse(it.1));
    let options = ChoiceOption::numbered(open.iter().map(|it| &it.0.name));
    let prompt = message!("stored-spell", "Which spell does {who} store?").about(who);
    let picked = ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 });
    let Some((spell, slot)) = open.get(picked).cloned() else { return world.say(who, Note::FoundNothing) };
    world.edit(who, |Spent { slots, .. }| {
        slots[usize::from(slot) - 1] = slots[usize::from(slot) - 1].saturating_add(1)
    });
    world.announce(Paying { who, pool: SLOT, amount: slot });
    take(world, holder, store);
    let key = (format!("{}{}", prefix(store), spell.id).into(), CounterOwner::Creature(holder));
    world.resource_mut::<Counters>().0.insert(key, slot.into());
    world.say(who, Note::StoredSpell { spell: Label::new(&spell.name) });
}

/// Has a creature cast the spell in its store on a target, at no cost.
pub(super) fn release(world: &mut World, holder: Id, store: &Tag, on: Id) {
    let Some((id, slot)) = take(world, holder, store) else { return };
    if let Some(power) = world.content().powers.get(&id).map(|it| Label::new(&it.name)) {
        world.say(holder, Note::UsedPrepaid { power });
        powers::use_freely(world, holder, &id, on, Some(slot));
    }
}
