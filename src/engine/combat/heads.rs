//! A hydra's heads: losing one to a turn's damage, and growing two in its place.

use bevy::prelude::World;

use super::{death, healing};
use crate::engine::character::status;
use crate::engine::events::{Note, WriteJournal};
use crate::engine::state::{Heads, Health, Id, WorldExt};

/// The most heads that a creature can have.
const MOST: u8 = 99;

fn set(world: &mut World, who: Id, heads: Heads) {
    world.edit(who, |health: &mut Health| health.heads = Some(heads));
    status::refresh(world, who);
}

/// Counts damage towards the loss of a head. A creature that loses its last head dies.
pub(super) fn wound(world: &mut World, who: Id, amount: i32, has_fire: bool) {
    let creature = world.creature(who);
    let Some((alive, limit, _)) = creature.status.heads.filter(|_| !creature.is_dead()) else { return };
    let mut heads = creature.health().heads.unwrap_or(Heads { alive, ..Heads::default() });
    let turn = (world.progress().clock, world.fight().map(|it| it.current));
    let before = if heads.turn == turn { heads.damage } else { 0 };
    (heads.turn, heads.damage, heads.is_burnt) =
        (turn, before.saturating_add(amount), heads.is_burnt || has_fire);
    if before < limit.into() && heads.damage >= limit.into() {
        (heads.alive, heads.lost) = (heads.alive.saturating_sub(1), heads.lost.saturating_add(1));
        world.say(who, Note::LostHead { left: heads.alive });
    }
    if heads.alive == 0 {
        // Reset, so that a revived creature has all its heads again.
        world.edit(who, |health: &mut Health| health.heads = None);
        return death::kill(world, who);
    }
    set(world, who, heads);
}

/// Grows two heads for each one lost since the creature's last turn, unless it took fire damage. Runs as its
/// turn ends.
pub(super) fn regrow(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let Some((heads, (.., healing))) = creature.health().heads.zip(creature.status.heads) else { return };
    let is_able = !heads.is_burnt && creature.hp() > 0;
    let grown = if is_able { heads.lost.saturating_mul(2).min(MOST.saturating_sub(heads.alive)) } else { 0 };
    set(world, who, Heads { alive: heads.alive + grown, lost: 0, is_burnt: false, ..heads });
    if grown > 0 {
        world.say(who, Note::GrewHeads { grown, alive: heads.alive + grown });
        healing::heal(world, who, i32::from(grown) * i32::from(healing), None);
    } else if heads.lost > 0 && heads.is_burnt {
        world.say(who, Note::GrewNoHead);
    }
}
