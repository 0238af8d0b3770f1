//! The effects that apply to a creature at the start and the end of its turn.

use std::sync::Arc;

use bevy::prelude::World;

use super::{damage, death, heads, healing, injuries, latching};
use crate::content::{Ability, DamageKind, Dice, Effect, ZoneTrigger};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{Label, Note, WriteJournal, journal};
use crate::engine::magic::{outcomes, summons, zones};
use crate::engine::plans::{D20Test, Damage};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::{
    ActiveCondition, ActiveEffect, Creature, Health, Id, Seconds, Spent, Until, WorldExt, conditions,
};

const AVERTING: crate::content::ConditionId = crate::content::ConditionId::of("averting");

pub(super) fn start(world: &mut World, who: Id) {
    let is_injured = world.creature(who).status.is_injured;
    apply_turn_start_effects(world, who);
    latching::drink(world, who);
    summons::place_reinforcements(world, who);
    if is_injured {
        injuries::tick(world, who);
    }
}

fn apply_turn_start_effects(world: &mut World, who: Id) {
    let is_upkeep = |it: &&ActiveEffect| {
        matches!(it.effect, Effect::DamageEachTurn(..) | Effect::Regenerates(..) | Effect::EachTurn(_))
    };
    let creature = world.creature(who);
    // Most turns start with nothing to apply, so they return early.
    let has_aura =
        |enemy: Creature| enemy.effects().any(|it| matches!(it, Effect::Aura(..) | Effect::Gaze(..)));
    let due: Vec<_> = creature.status.effects.iter().filter(is_upkeep).cloned().collect();
    let is_quiet =
        due.is_empty() && !creature.health().cannot_regenerate && creature.game_state.zones().is_empty();
    if creature.hp() == 0
        && !creature.is_character()
        && creature.is(&Effect::RegeneratesFromZero)
        && (creature.health().cannot_regenerate || creature.is(&Effect::NoHealing))
    {
        world.say(who, Note::DidNotRegenerate);
        return death::kill(world, who);
    }
    if is_quiet && creature.spent().uses.is_empty() && !creature.present().any(has_aura) {
        return;
    }
    for applied in due {
        let creature = world.creature(who);
        match &applied.effect {
            Effect::DamageEachTurn(dice, kind) => {
                let wound = damage::roll(world, Some(who), dice, *kind, &applied.name);
                damage::deal(world, Damage::new(who, vec![wound]));
            }
            Effect::EachTurn(harm) => outcomes::harm(world, harm, &applied.name, applied.source, who),
            _ if creature.health().cannot_regenerate || creature.is(&Effect::NoRegeneration) => {
                world.say(who, Note::DidNotRegenerate)
            }
            // A creature at 0 hit points regenerates only if it is a hero or is able to rise again.
            Effect::Regenerates(amount, _)
                if creature.hp() > 0 || creature.is_character() || creature.will_regenerate() =>
            {
                healing::heal(world, who, (*amount).into(), None)
            }
            _ => {}
        }
    }
    world.edit(who, |health: &mut Health| health.cannot_regenerate = false);
    recharge(world, who);
    auras(world, who);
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

fn auras(world: &mut World, who: Id) {
    let victim = world.creature(who);
    let mut due = Vec::new();
    for enemy in victim.present().filter(|enemy| {
        enemy.id != who
            && !enemy.is_hidden()
            && enemy.hp() > 0
            && victim.hp() > 0
            && victim.game_state.fight().is_some()
    }) {
        for applied in &enemy.status.effects {
            let is_met = || !enemy.is_incapacitated() && enemy.sees(victim) && victim.sees(enemy);
            if let Effect::Aura(radius, harm) | Effect::Gaze(radius, harm) = &applied.effect
                && (matches!(applied.effect, Effect::Aura(..)) || is_met())
                && enemy.reaches(victim.space, *radius)
                && (harm.anyone || enemy.side() != victim.side())
                && harm.needs.as_ref().is_none_or(|is| victim.meets(is, Some(enemy)))
            {
                due.push((
                    enemy.id,
                    applied.name.clone(),
                    harm.clone(),
                    matches!(applied.effect, Effect::Gaze(..)),
                ));
            }
        }
    }
    for (enemy, name, harm, is_gaze) in due {
        if is_gaze && looks_away(world, who, enemy) {
            continue;
        }
        world.say_of_two(who, enemy, Note::NearAura { name: Label::new(&name) });
        outcomes::harm(world, &harm, &name, Some(enemy), who);
    }
}

/// Lets a creature that is not surprised avert its eyes from a gaze. Returns whether it did.
fn looks_away(world: &mut World, who: Id, gazer: Id) -> bool {
    let creature = world.creature(who);
    if creature.has(&conditions::SURPRISED) || creature.is_incapacitated() {
        return false;
    }
    let prompt = Prompt::AvertEyes { who, gazer };
    let options = vec![ChoiceOption::word("meet", "Meet it"), ChoiceOption::word("avert", "Look away")];
    let looks_away = ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 }) == 1;
    if looks_away {
        super::conditions::add(world, who, ActiveCondition::new(&AVERTING, Until::TurnStarts(who)).by(gazer));
    }
    looks_away
}

/// Applies each condition's daily effects, once for each day that ended within the last `time`.
fn count_days(world: &mut World, time: Seconds) {
    let (now, mut due) = (world.progress().clock, Vec::new());
    for who in world.creatures().filter(|it| !it.is_dead()) {
        for (active, since) in who.active_conditions().iter().filter_map(|it| Some((it, it.since?))) {
            let age = now.since(since);
            let days = age.0 / Seconds::DAY.0 - age.since(time).0 / Seconds::DAY.0;
            let Some(def) = world.content().conditions.get(&active.id) else { continue };
            let harms = def
                .effects
                .iter()
                .filter_map(|it| if let Effect::EachDay(harm) = it { Some(harm) } else { None });
            due.extend(
                harms.flat_map(|harm| (0..days).map(move |_| (who.id, def.name.clone(), harm.clone()))),
            );
        }
    }
    due.into_iter().for_each(|(who, name, harm)| outcomes::harm(world, &harm, &name, None, who));
}

/// Deals a creature the damage of the effects that `picks` selects. Effects of one name and damage type share
/// a roll.
fn take_damage(world: &mut World, who: Id, picks: impl Fn(&ActiveEffect) -> Option<(Dice, DamageKind)>) {
    let mut due = Vec::<(Arc<str>, Dice, DamageKind)>::new();
    for applied in &world.creature(who).status.effects {
        let Some((dice, kind)) = picks(applied) else { continue };
        match due.iter_mut().find(|it| it.0 == applied.name && it.2 == kind) {
            Some(same) => same.1 = same.1.clone().and(&dice, 1),
            None => due.push((applied.name.clone(), dice, kind)),
        }
    }
    for (name, dice, kind) in due {
        let wound = damage::roll(world, Some(who), &dice, kind, &name);
        damage::deal(world, Damage::new(who, vec![wound]));
    }
}

/// Has a creature repeat its saving throw against a condition. Returns whether it succeeded.
fn saves_again(world: &mut World, who: Id, active: &ActiveCondition, (ability, dc): (Ability, i32)) -> bool {
    let creature = world.creature(who);
    let mut test = D20Test::save(creature, ability).against(dc);
    test.resist(creature, &active.id);
    if active.is_magic() {
        test.against_magic(creature);
    }
    test.is_serious = true;
    test.roll(world).success
}

/// Applies the end of a creature's turn: regrown heads, zones, ongoing damage and repeated saving throws.
pub(super) fn end(world: &mut World, who: Id) {
    heads::regrow(world, who);
    zones::touch(world, who, ZoneTrigger::TurnEnd);
    take_damage(world, who, |it| {
        if let Effect::DamageAtTurnEnd(dice, kind) = &it.effect { Some((dice.clone(), *kind)) } else { None }
    });
    let open: Vec<ActiveCondition> =
        world.creature(who).active_conditions().iter().filter(|it| it.escape.is_some()).cloned().collect();
    for active in open {
        let Some(save) = active.escape.filter(|_| world.creature(who).has(&active.id)) else { continue };
        let worse = world.content().conditions.get(&active.id).and_then(|def| def.worsens.clone());
        let is_free = saves_again(world, who, &active, save);
        take_damage(world, who, |it| match &it.effect {
            Effect::DamageOnFailedSave(dice, kind)
                if !is_free && it.condition.as_ref() == Some(&active.id) =>
            {
                Some((dice.clone(), *kind))
            }
            _ => None,
        });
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
