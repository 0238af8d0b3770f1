//! Applying and removing conditions, including exhaustion.

use bevy::prelude::World;

use super::{death, grappling, healing, injuries};
use crate::content::{ConditionId, Effect, Standing};
use crate::engine::character::status::refresh;
use crate::engine::events::{GameEvent, Note, WriteJournal};
use crate::engine::hooks::{BeforeExhaustion, ConditionGain, GearChanged, RunHooks};
use crate::engine::magic::{concentration, shapes};
use crate::engine::movement::falling;
use crate::engine::state::conditions::{PARALYZED, PRONE, RESTRAINED, UNCONSCIOUS};
use crate::engine::state::{ActiveCondition, Conditions, Creature, Health, Id, Until, WorldExt};
use crate::grid::{Feet, Size};

/// Applies a condition to a creature, unless it is immune, with consequences such as falling prone or losing
/// concentration.
pub fn add(world: &mut World, who: Id, active: ActiveCondition) {
    let before = world.creature(who);
    let (was_unfettered, size, mount) = (before.is(&Effect::Unfettered), before.sheet.size, before.mount());
    if add_without_consequences(world, who, active) {
        follow_shape(world, who, size, mount);
        if !was_unfettered {
            end_magical_restraints(world, who);
        }
        follow_up(world, who);
        if world.creature(who).status.is_injured {
            set_exhaustion(world, who, world.creature(who).health().exhaustion);
            world.announce(GearChanged(who));
        }
    }
}

/// Returns the condition that the rules in force apply in place of `wanted`, which may be the same one or
/// none.
pub fn as_given(who: Creature, wanted: &ConditionId) -> Option<ConditionId> {
    gaining(who, wanted).given
}

fn gaining(who: Creature, wanted: &ConditionId) -> ConditionGain {
    let given = match who.game_state.content().conditions.get(wanted).map(|def| &def.standing) {
        Some(Standing::House) => None,
        Some(Standing::HouseOr(other)) => Some(other.clone()),
        _ => Some(wanted.clone()),
    };
    who.consult(ConditionGain { who: who.id, wanted: wanted.clone(), given, changed_by: None })
}

/// Whether a creature is immune to a condition, or to one that it includes. No creature is immune to dying.
pub fn is_immune(who: Creature<impl Copy>, id: &ConditionId) -> bool {
    let bars = |effect: &Effect| matches!(effect, Effect::ImmuneTo(own) if who.game_state.content().implies(id, own));
    who.hp() > 0 && who.effects().any(bars) || who.is(&Effect::ImmuneTo(id.clone()))
}

/// Whether `Effect::Unfettered` protects a creature from a condition that is caused by magic.
fn is_free_of(who: Creature, id: &ConditionId) -> bool {
    who.is(&Effect::Unfettered)
        && [&PARALYZED, &RESTRAINED].iter().any(|it| who.game_state.content().implies(id, it))
}

/// Ends the conditions that `Effect::Unfettered` protects a creature from. A condition with no source counts
/// as magical.
fn end_magical_restraints(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let is_shed =
        |it: &&ActiveCondition| (it.is_magic() || it.source.is_none()) && is_free_of(creature, &it.id);
    let shed: Vec<ActiveCondition> = creature.active_conditions().iter().filter(is_shed).cloned().collect();
    remove_where(world, who, |active| shed.contains(active));
}

/// Applies or removes a condition, so that the creature has it exactly when `on` is true.
pub fn set(world: &mut World, who: Id, condition: &ConditionId, on: bool) {
    match (world.creature(who).has(condition), on) {
        (false, true) => give(world, who, condition),
        (true, false) => remove(world, who, condition),
        _ => {}
    }
}

/// Applies a condition without the consequences that [`add`] brings. Each source keeps its own duration.
/// Returns whether the condition is new.
pub fn add_without_consequences(world: &mut World, who: Id, active: ActiveCondition) -> bool {
    let creature = world.creature(who);
    let ConditionGain { given, changed_by, .. } = gaining(creature, &active.id);
    let Some(id) = given.filter(|_| !creature.is_dead()) else { return false };
    if is_immune(creature, &id) || (active.is_magic() && is_free_of(creature, &id)) {
        world.say(who, Note::ImmuneToCondition { id: id.clone() });
        return false;
    }
    let mut active = ActiveCondition { id, ..active };
    injuries::attach_injury(creature, &mut active);
    // Bleeds stack. Any other injury occurs once per body part.
    let is_same = |own: &ActiveCondition| {
        own.id == active.id
            && own
                .injury
                .as_ref()
                .zip(active.injury.as_ref())
                .is_none_or(|(old, new)| old.at == new.at && new.bleed().is_none())
    };
    let (condition, is_new) = (active.id.clone(), !creature.active_conditions().iter().any(is_same));
    let outlasts = |own: Until| match (active.until, own) {
        (Until::Time(new), Until::Time(old)) => new >= old,
        (new, old) => new == old,
    };
    let is_replaced = |own: &ActiveCondition| {
        is_same(own) && own.source == active.source && outlasts(own.until) && own.steps <= active.steps
    };
    let lent = |it: Creature| {
        it.effects()
            .map(|it| if let Effect::MoreHitPoints(more) = *it { more.into() } else { 0 })
            .sum::<i32>()
    };
    let before = lent(creature);
    world.edit(who, |Conditions(list)| {
        list.retain(|own| !is_replaced(own));
        list.push(active.clone());
    });
    if is_new {
        shapes::trade_slots(world, who, &active);
    }
    refresh(world, who);
    let creature = world.creature(who);
    if let gained @ 1.. = lent(creature) - before
        && (creature.hp() > 0 || !creature.is(&Effect::NoHealing))
    {
        healing::restore(world, who, gained, None);
    }
    if is_new {
        let hurt = active
            .injury
            .as_ref()
            .map(|it| [injuries::name(world.content(), &active), injuries::cost_in_words(it)].into());
        world.record_for(changed_by, GameEvent::Gained { who, condition, hurt });
    }
    is_new
}

/// Moves a creature whose conditions have changed its `size`, or put it inside another or let it out of its `mount`.
fn follow_shape(world: &mut World, who: Id, size: Size, mount: Option<Id>) {
    let mut creature = world.creature(who);
    if creature.sheet.size != size && creature.is_present() {
        shapes::fit_space(world, who);
        creature = world.creature(who);
    }
    if creature.mount() != mount && creature.status.is_sealed {
        grappling::take_in(world, who);
    }
}

fn follow_up(world: &mut World, who: Id) {
    let creature = world.creature(who);

    let (out_cold, helpless) = (creature.has(&UNCONSCIOUS), creature.is_incapacitated());
    if helpless || creature.walking_speed().max(creature.flying_speed()) == Feet::ZERO {
        remove_with(world, who, &Effect::NeedsFooting);
    }
    if helpless {
        concentration::break_concentration(world, who);
    }
    if out_cold {
        knock_prone(world, who);
    }
    falling::check_support(world, who);
}

/// Applies a condition that lasts until something removes it.
pub fn give(world: &mut World, who: Id, condition: &ConditionId) {
    add(world, who, ActiveCondition::new(condition, Until::Removed));
}

/// Knocks a creature prone, unless it is immune or already prone.
pub fn knock_prone(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if !creature.has(&PRONE) && !creature.is(&Effect::ImmuneTo(PRONE.clone())) {
        give(world, who, &PRONE);
    }
}

/// Removes each of a creature's conditions for which `ends` is true.
pub fn remove_where(world: &mut World, who: Id, ends: impl Fn(&ActiveCondition) -> bool) {
    if !world.find(who).is_some_and(|it| it.active_conditions().iter().any(&ends)) {
        return;
    }
    let before = world.creature(who);
    let (size, mount, was_sealed) = (before.sheet.size, before.mount(), before.status.is_sealed);
    let mut ended = Vec::new();
    world.edit(who, |Conditions(list)| ended.extend(list.extract_if(.., |active| ends(active))));
    ended.iter().for_each(|active| shapes::trade_slots(world, who, active));
    refresh(world, who);
    let (mut lost, was_injured) =
        (Vec::<(ConditionId, Option<Id>)>::new(), ended.iter().any(|it| it.injury.is_some()));
    let forms: Vec<_> = ended.iter().filter_map(|it| it.form.clone()).collect();
    for ActiveCondition { id, source, .. } in ended {
        if lost.iter().all(|it| it.0 != id)
            && world.creature(who).active_conditions().iter().all(|kept| kept.id != id)
        {
            lost.push((id, source));
        }
    }
    for (condition, source) in lost {
        let left = world.content().conditions.get(&condition).and_then(|def| def.leaves.clone());
        world.record(GameEvent::Lost { who, condition });
        // `add_without_consequences` is used, not `add`, so that two conditions that leave each other behind cannot loop for
        // ever.
        if let Some((id, duration)) = left {
            add_without_consequences(
                world,
                who,
                ActiveCondition {
                    source,
                    ..ActiveCondition::new(&id, Until::after(duration, world.progress().clock, who, who))
                },
            );
        }
    }
    forms.iter().for_each(|form| shapes::end(world, who, form));
    follow_shape(world, who, size, mount);
    if was_sealed && !world.creature(who).status.is_sealed {
        falling::come_to_rest(world, who);
    }
    if was_injured {
        world.announce(GearChanged(who));
    }
}

/// Whether a cure for the condition `cure` ends `active`. `level` is the spell's level, if the cure is a
/// spell. A cure for unconsciousness does not end the conditions that come of having 0 hit points.
pub fn cures(who: Creature, cure: &ConditionId, level: Option<u8>, active: &ActiveCondition) -> bool {
    let is_too_weak = who.status.effects.iter().any(|it| {
        matches!(it.effect, Effect::CuredFromLevel(least) if level < Some(least))
            && it.condition.as_ref() == Some(&active.id)
    });
    let is_included =
        who.game_state.content().implies(&active.id, cure) && (who.hp() > 0 || *cure != UNCONSCIOUS);
    !is_too_weak && (active.id == *cure || is_included)
}

/// Removes one condition from a creature.
pub fn remove(world: &mut World, who: Id, condition: &ConditionId) {
    remove_where(world, who, |active| active.id == *condition);
}

/// Removes every condition that gives a creature this effect.
pub fn remove_with(world: &mut World, who: Id, effect: &Effect) {
    let givers =
        world.creature(who).effects_if_any(effect).iter().filter(|applied| applied.effect == *effect);
    let givers: Vec<ConditionId> = givers.filter_map(|applied| applied.condition.clone()).collect();
    if !givers.is_empty() {
        remove_where(world, who, |active| givers.contains(&active.id));
    }
}

/// Removes, from every creature, each condition for which `ends` is true.
pub fn expire(world: &mut World, ends: impl Fn(&ActiveCondition) -> bool) {
    let touched = world
        .game_state()
        .roster
        .all()
        .iter()
        .filter(|it| !it.is_removed && it.conditions.0.iter().any(&ends))
        .map(|it| it.id);
    for who in touched.collect::<Vec<_>>() {
        remove_where(world, who, &ends);
        falling::check_support(world, who);
    }
}

/// Takes one step off each condition that fades with a long rest.
pub fn fade(world: &mut World, who: Id) {
    let content = world.content().clone();
    let fades = |it: &ActiveCondition| {
        content.conditions.get(&it.id).is_some_and(|def| def.effects.contains(&Effect::FadesWithSleep))
    };
    remove_where(world, who, |active| fades(active) && active.steps <= Some(1));
    world.edit(who, |Conditions(list)| {
        list.iter_mut().filter(|it| fades(it)).for_each(|it| it.steps = it.steps.map(|it| it - 1))
    });
    refresh(world, who);
}

/// Adds a level of exhaustion.
pub fn exhaust(world: &mut World, who: Id) {
    let is_immune = world.creature(who).is(&Effect::ImmuneTo(ConditionId::of("exhaustion-1")));
    if !is_immune && !world.announce(BeforeExhaustion { who, is_prevented: false }).is_prevented {
        let creature = world.creature(who);
        let (own, all) = (
            creature.health().exhaustion,
            creature.exhaustion().saturating_add(1).min(creature.fatal_exhaustion()),
        );
        world.say(who, Note::Exhausted { level: all });
        set_exhaustion(world, who, own.saturating_add(1));
    }
}

/// Sets a creature's exhaustion level. Exhaustion from its injuries is added on top.
pub fn set_exhaustion(world: &mut World, who: Id, level: u8) {
    let creature = world.creature(who);
    let fatal = creature.fatal_exhaustion();
    let is_fatal = level.saturating_add(creature.status.injury_exhaustion) >= fatal;
    if creature.health().exhaustion != level {
        world.edit(who, |health: &mut Health| health.exhaustion = level.min(fatal));
        refresh(world, who);
    }
    if is_fatal {
        death::kill(world, who);
    }
    follow_up(world, who);
}
