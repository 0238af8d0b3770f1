//! Healing, temporary hit points and drained hit points.

use bevy::prelude::World;

use super::{death, injury_cures};
use crate::content::Effect;
use crate::engine::character::status;
use crate::engine::dice::amendments;
use crate::engine::events::{DiceRoll, GameEvent, Label, Note, WriteJournal};
use crate::engine::hooks::{BeforeHealing, RunHooks};
use crate::engine::state::tally::Contribution;
use crate::engine::state::{Health, Id, Seconds, WorldExt, tally};

/// Applies magical healing, which may also cure injuries or be spent on one.
pub fn heal_by_magic(world: &mut World, who: Id, by: Option<Id>, mut amount: i32, thrown: Option<DiceRoll>) {
    let patient = world.creature(who);
    if patient.status.is_injured && !patient.is(&Effect::NoHealing) {
        amount = world.announce(BeforeHealing { who, by, amount }).amount;
        if amount == 0 {
            return;
        }
        injury_cures::soak(world, who, amount);
    }
    heal_by(world, who, by.unwrap_or(who), amount, thrown);
}

/// Heals a creature with a spell, a feature or an item of `by`, who gets the credit in the summaries.
pub fn heal_by(world: &mut World, who: Id, by: Id, amount: i32, thrown: Option<DiceRoll>) {
    let before = world.creature(who).hp();
    heal(world, who, amount, thrown);
    tally::add(world, by, Contribution::Healing, world.creature(who).hp() - before);
}

/// Heals a creature, unless an effect prevents its healing.
pub fn heal(world: &mut World, who: Id, amount: i32, thrown: Option<DiceRoll>) {
    match world.creature(who).why(&Effect::NoHealing) {
        None => restore(world, who, amount, thrown),
        Some(why) if thrown.is_some() && !world.creature(who).is_dead() => {
            world.say(who, Note::CannotBeHealed { why: Label::new(why) })
        }
        Some(_) => {}
    }
}

/// Restores a living creature's hit points, even if an effect prevents its healing.
pub fn restore(world: &mut World, who: Id, amount: i32, thrown: Option<DiceRoll>) {
    let creature = world.creature(who);
    let amount =
        amendments::next_figure(world).unwrap_or(amount).min(creature.max_hp() - creature.hp()).max(0);
    let hp = creature.hp() + amount;
    if !creature.is_dead() {
        world.record(GameEvent::Healed { who, amount, thrown, hp });
        if amount > 0 {
            super::damage::note_loss(world, who, -amount);
            death::get_up(world, who, hp);
            injury_cures::by_healing(world, who);
        }
    }
}

/// Grants temporary hit points, unless the creature already has more. They last for `minutes`, or else until
/// a long rest.
pub fn give_temporary_hit_points(world: &mut World, who: Id, amount: i32, minutes: Option<u16>) {
    if world.creature(who).is(&Effect::NoTemporaryHitPoints) {
        return world.say(who, Note::NoTemporaryHitPoints);
    }
    let until = minutes.map(|it| world.progress().clock.plus(Seconds::minutes(it)));
    if amount >= world.creature(who).health().temporary {
        world.edit(who, |health: &mut Health| (health.temporary, health.temporary_until) = (amount, until));
    }
    world.say(who, Note::TemporaryHitPoints { amount });
}

/// Lowers a creature's hit point maximum. The creature dies if that reaches 0.
pub fn drain(world: &mut World, who: Id, amount: i32) {
    let is_fatal = amount >= world.creature(who).max_hp();
    if amount > 0 {
        world.say(who, Note::Drained { amount });
        world.edit(who, |health: &mut Health| health.drained += amount);
        status::refresh(world, who);
    }
    if is_fatal {
        death::slay(world, who);
    }
}
