//! Regaining spell slots.

use bevy::prelude::World;

use crate::engine::events::{Note, WriteJournal};
use crate::engine::hooks::{RunHooks, SlotRecovery, SlotsLeft};
use crate::engine::state::{Creature, Id, Spent, WorldExt};

/// Restores the highest spent spell slot of level `most` or lower.
pub(super) fn recover_slot(world: &mut World, who: Id, most: u8) {
    let spent = world.creature(who).spent().slots;
    let level = (1..=most.min(9)).rev().find(|&level| spent[usize::from(level) - 1] > 0);
    // Under a house rule that prices slots from a pool, the full value is refunded.
    let is_priced = world.game_state().has_read_only_systems::<SlotsLeft>();
    recover_slots(world, who, level.filter(|_| !is_priced).unwrap_or(most));
}

/// Restores spent spell slots of up to 5th level, highest first, whose levels add up to at most `levels`.
/// Returns whether anything was regained.
pub fn recover_slots(world: &mut World, who: Id, levels: u8) -> bool {
    let (mut levels, mut regained) = (usize::from(levels), Vec::new());
    world.edit(who, |spent: &mut Spent| {
        while let Some(level) = (1..=levels.min(5)).rev().find(|level| spent.slots[level - 1] > 0) {
            spent.slots[level - 1] -= 1;
            levels -= level;
            regained.push(level);
        }
    });
    let is_paid = levels > 0 && world.announce(SlotRecovery { who, levels: levels as u8 }).levels == 0;
    if regained.is_empty() && (is_paid || world.creature(who).sheet.slots.is_empty()) {
        return is_paid;
    }

    world.say(who, Note::RecoveredSlots { levels: regained.clone() });
    is_paid || !regained.is_empty()
}

/// Whether [`recover_slots`] would give a creature anything. A house rule that prices slots from a pool takes any level.
pub fn can_recover(who: Creature, levels: i32) -> bool {
    let most = if who.game_state.has_read_only_systems::<SlotsLeft>() { 9 } else { levels.min(5) };
    (1..=most).zip(who.spent().slots).any(|it| it.1 > 0)
}
