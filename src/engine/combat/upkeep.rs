//! The effects that apply to a creature at the start and the end of its turn.

use bevy::prelude::World;

use super::{death, healing, injuries};
use crate::content::{Ability, Dice, Effect, ZoneTrigger};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{Note, WriteJournal, journal};
use crate::engine::hooks::{DayPassed, RunHooks, SaveRepeated};
use crate::engine::magic::{summons, zones};
use crate::engine::plans::D20Test;
use crate::engine::plans::d20_test::SaveCause;
use crate::engine::state::{
    ActiveCondition, ActiveEffect, Creature, Health, Id, Seconds, Spent, Until, WorldExt,
};

pub(super) fn start(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let (is_injured, has_called) = (creature.status.is_injured, !creature.budget().called.is_empty());
    if has_turn_start_effects(creature) {
        apply_turn_start_effects(world, who);
    }
    if has_called {
        summons::place_reinforcements(world, who);
    }
    if is_injured {
        injuries::tick(world, who);
    }
}

/// Whether a creature could have anything to apply as its turn starts. Most have nothing.
fn has_turn_start_effects(creature: Creature) -> bool {
    creature.effects().any(|it| matches!(it, Effect::Regenerates(..) | Effect::RegeneratesFromZero))
        || creature.health().cannot_regenerate
        || !creature.game_state.zones().is_empty()
        || !creature.spent().uses.is_empty()
}

fn apply_turn_start_effects(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let amounts = creature
        .effects()
        .filter_map(|it| if let Effect::Regenerates(amount, _) = it { Some(*amount) } else { None });
    let (amounts, is_seared): (Vec<u8>, _) = (amounts.collect(), creature.health().cannot_regenerate);
    if creature.hp() == 0
        && !creature.is_character()
        && creature.is(&Effect::RegeneratesFromZero)
        && (is_seared || creature.is(&Effect::NoHealing))
    {
        world.say(who, Note::DidNotRegenerate);
        return death::kill(world, who);
    }
    for amount in amounts {
        let creature = world.creature(who);
        // A creature at 0 hit points regenerates only if it is a hero or is able to rise again.
        if is_seared || creature.is(&Effect::NoRegeneration) {
            world.say(who, Note::DidNotRegenerate);
        } else if creature.hp() > 0 || creature.is_character() || creature.will_regenerate() {
            healing::heal(world, who, amount.into(), None);
        }
    }
    world.edit(who, |health: &mut Health| health.cannot_regenerate = false);
    recharge(world, who);
    zones::touch(world, who, ZoneTrigger::TurnStart);
}

fn recharge(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let spent = creature.spent().uses.keys().filter_map(|id| world.content().powers.get(id));
    for def in spent.filter(|def| def.recharge.is_some()).cloned().collect::<Vec<_>>() {
        let what = format!("recharging {}", def.name);
        let roll = |world: &mut World| {
            throw::roll_and_record(world, None, Some(who), RollPurpose::Other, &Dice::new(1, 6), &what)
        };
        let face = if world.creature(who).is_hero() { roll(world) } else { journal::in_secret(world, roll) };
        if Some(face) >= def.recharge.map(i32::from) {
            world.edit(who, |spent: &mut Spent| _ = spent.uses.remove(&def.id));
        }
    }
}

/// Announces each day that ended within the last `time`: those of the clock, and those that each condition counts.
fn count_days(world: &mut World, time: Seconds) {
    if !world.game_state().has_systems::<DayPassed>() {
        return;
    }
    let now = world.progress().clock;
    let days_since = |start: Seconds| {
        now.since(start).0 / Seconds::DAY.0 - now.since(start).since(time).0 / Seconds::DAY.0
    };
    let mut due = Vec::new();
    for who in world.creatures().filter(|it| !it.is_dead()) {
        let conditions = who.active_conditions().iter().filter_map(|it| Some((Some(&it.id), it.since?)));
        for (condition, start) in conditions.chain([(None, Seconds(0))]) {
            due.extend(
                (0..days_since(start)).map(|_| DayPassed { who: who.id, condition: condition.cloned() }),
            );
        }
    }
    due.into_iter().for_each(|day| _ = world.announce(day));
}

/// Has a creature repeat its saving throw against a condition. Returns whether it succeeded.
fn saves_again(world: &mut World, who: Id, active: &ActiveCondition, (ability, dc): (Ability, i32)) -> bool {
    let creature = world.creature(who);
    let cause =
        SaveCause { by: active.source, is_magic: active.is_magic(), is_spell: active.spell.is_some() };
    let mut test = D20Test::save_from(creature, ability, cause).against(dc);
    test.resist(creature, &active.id);
    if active.is_magic() {
        test.against_magic(creature);
    }
    test.is_serious = true;
    let roll = test.roll(world);
    world.announce(SaveRepeated { condition: active.id.clone(), roll }).roll.success
}

/// Applies the end of a creature's turn: zones and repeated saving throws.
pub(super) fn end(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if creature.active_conditions().is_empty() && creature.game_state.zones().is_empty() {
        return;
    }
    zones::touch(world, who, ZoneTrigger::TurnEnd);

    let open: Vec<ActiveCondition> =
        world.creature(who).active_conditions().iter().filter(|it| it.escape.is_some()).cloned().collect();
    for active in open {
        let Some(save) = active.escape.filter(|_| world.creature(who).has(&active.id)) else { continue };
        let worse = world.content().conditions.get(&active.id).and_then(|def| def.worsens.clone());
        let is_free = saves_again(world, who, &active, save);

        super::conditions::remove_where(world, who, |own| *own == active && (is_free || worse.is_some()));
        if let Some(id) = worse.filter(|_| !is_free) {
            let minutes = world.content().conditions.get(&active.id).and_then(|def| def.worsens_for);
            let until = minutes
                .map_or(Until::Removed, |it| Until::Time(world.progress().clock.plus(Seconds::minutes(it))));
            super::conditions::add(world, who, ActiveCondition { id, until, escape: None, ..active });
        }
    }
}

/// Has a creature repeat the saving throws that taking damage allows. `by` is the damage's source, if any.
pub(super) fn after_damage(world: &mut World, who: Id, by: Option<Id>) {
    let creature = world.creature(who);
    let mut open = Vec::new();
    for applied in &creature.status.effects {
        let Effect::SavesOnDamage(is) = &applied.effect else { continue };
        let source = applied.source.map_or(creature, |id| creature.other(id));
        if by.map_or(creature, |id| creature.other(id)).meets_from(is, source, applied.source) {
            let is_its = |it: &&ActiveCondition| {
                Some(&it.id) == applied.condition.as_ref() && it.source == applied.source
            };
            open.extend(creature.active_conditions().iter().filter(is_its).cloned());
        }
    }
    for active in open {
        if active.save.is_some_and(|save| saves_again(world, who, &active, save)) {
            super::conditions::remove_where(world, who, |own| *own == active);
        }
    }
}

/// Applies the passing of `time`: daily effects, the expiry of temporary hit points, and regeneration outside
/// turns.
pub(super) fn pass_time(world: &mut World, time: Seconds) {
    count_days(world, time);
    let now = world.progress().clock;
    let is_over = |it: &Creature| it.health().temporary_until.is_some_and(|until| until <= now);
    for who in world.creatures().filter(is_over).map(|it| it.id).collect::<Vec<_>>() {
        world.edit(who, |health: &mut Health| (health.temporary, health.temporary_until) = (0, None));
    }
    let regained = |who: Creature| {
        let over = |applied: &ActiveEffect| {
            let Effect::Regenerates(amount, _) = applied.effect else { return 0 };
            let active = who.active_conditions().iter().find(|it| Some(&it.id) == applied.condition.as_ref());
            let ended = if let Some(Until::Time(end)) = active.map(|it| it.until) {
                now.since(end)
            } else {
                Seconds(0)
            };
            (time.since(ended).0 / Seconds::ROUND.0).min(10_000) as i32 * i32::from(amount)
        };
        Some((who.id, who.status.effects.iter().map(over).sum::<i32>()))
            .filter(|it| it.1 > 0 && !who.is(&Effect::NoRegeneration))
    };
    if time > Seconds::ROUND {
        for (who, amount) in world.present().filter_map(regained).collect::<Vec<_>>() {
            healing::heal(world, who, amount, None);
        }
    }
}
