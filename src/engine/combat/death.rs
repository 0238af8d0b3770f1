//! Dropping to 0 hit points: dying, death saves, death and revival.

use bevy::prelude::World;

use super::{conditions, healing, injury_cures};
use crate::content::language::RuleTrigger;
use crate::content::{DamageKind, Effect};
use crate::engine::character::status;
use crate::engine::clauses;
use crate::engine::clauses::trace::{self, Subject};
use crate::engine::dungeon::encounters;
use crate::engine::events::{GameEvent, Note, WriteJournal, journal};
use crate::engine::hooks::{
    AfterDeath, BeforeDeath, DeathSavesCounted, Dropping, KillingBlow, RunHooks, Slaying, ZeroHitPoints,
};
use crate::engine::magic::{concentration, shapes};
use crate::engine::movement::falling;
use crate::engine::plans::{D20Kind, D20Test, Damage};
use crate::engine::state::conditions::{DEAD, DYING, STABLE};
use crate::engine::state::{
    ActiveCondition, Conditions, Creature, Health, Id, KeptInjuries, Seconds, Until, WorldExt, campaign,
};

/// Handles a creature that is left at 0 hit points. It had `before`, and has lost `damage` of all that it has `taken`.
pub fn drop_to_zero(world: &mut World, blow: &Damage, damage: i32, before: i32, taken: &[(i32, DamageKind)]) {
    let (who, creature) = (blow.target, world.creature(blow.target));
    let (is_character, massive) = (creature.is_character(), damage - before >= creature.max_hp());

    if before > 0 && world.game_state().has_systems::<Dropping>() {
        world.announce(Dropping { blow: blow.clone(), taken: taken.to_vec() });
        if world.creature(who).hp() > 0 {
            return;
        }
    }
    injury_cures::on_dropping(world, who);
    if world.creature(who).is(&Effect::RegeneratesFromZero) && !is_character {
        return conditions::set(world, who, &STABLE, true);
    }
    let nonlethal = before > 0 && world.announce(KillingBlow(blow.clone())).0.nonlethal;
    let dropping = trace::after(
        world,
        who,
        Subject::Damage,
        ZeroHitPoints {
            blow: Damage { nonlethal, ..blow.clone() },
            taken: taken.to_vec(),
            was_down: before == 0,
            massive,
            settled: false,
        },
    );
    if dropping.settled {
    } else if dropping.blow.nonlethal && before > 0 {
        world.say(who, Note::KnockedOut);
        conditions::give(world, who, &STABLE);
    } else if !is_character || massive {
        kill(world, who);
    } else {
        conditions::give(world, who, &DYING);
        conditions::remove(world, who, &STABLE);
        if before == 0 {
            mark_saves(world, who, 0, 1 + u8::from(blow.critical));
        }
    }
}

/// Whether a creature is spared a hit that would kill it by the body part struck, as it is knocked out or the
/// hit is nonlethal.
pub fn is_spared(world: &mut World, blow: &Damage) -> bool {
    world.creature(blow.target).has(&STABLE) || world.announce(KillingBlow(blow.clone())).0.nonlethal
}

/// Kills a creature by something other than damage, unless it is warded against death.
pub fn slay(world: &mut World, who: Id) {
    if !world.announce(Slaying { who, is_averted: false }).is_averted {
        kill(world, who);
    }
}

/// Kills a creature outright.
pub fn kill(world: &mut World, who: Id) {
    if world.creature(who).is_dead() || world.announce(BeforeDeath { who, averted: false }).averted {
        return;
    }
    conditions::remove_where(world, who, |it| it.form.is_some());
    let now = world.progress().clock;
    world.edit(who, |health: &mut Health| (health.hp, health.temporary, health.died) = (0, 0, Some(now)));
    let lapsing = clauses::Lapsing::of(world.creature(who), RuleTrigger::Dies);
    // A corpse's lasting injuries are stored apart from its conditions, to come back if it is revived.
    let is_kept = |it: &&ActiveCondition| {
        it.injury.as_ref().is_some_and(|it| it.bleed().is_none())
            && world.content().conditions.get(&it.id).is_some_and(|def| def.injury)
    };
    let scars =
        KeptInjuries(world.creature(who).active_conditions().iter().filter(is_kept).cloned().collect());
    if !scars.0.is_empty() {
        world.insert_component(who, scars);
    }
    for active in world.creature(who).active_conditions().to_vec() {
        shapes::trade_slots(world, who, &active);
    }
    world.set(who, Conditions(vec![ActiveCondition::new(&DEAD, Until::Removed)]));
    status::refresh(world, who);
    world.record(GameEvent::Gained { who, condition: DEAD.clone(), hurt: None });
    concentration::break_concentration(world, who);
    release_victims(world, who);
    let mut hook = world.announce(AfterDeath(who));
    lapsing.apply(world, &mut hook);
    falling::check_support(world, who);
}

/// Ends the conditions that last only as long as their source, which is this creature.
pub fn release_victims(world: &mut World, source: Id) {
    let content = world.content().clone();
    let is_tied = |it: &ActiveCondition| {
        content.conditions.get(&it.id).is_some_and(|it| it.effects.contains(&Effect::EndsWithSource))
    };
    conditions::expire(world, |active| active.source == Some(source) && is_tied(active));
}

/// Sets a creature's hit points above 0, and ends its dead, dying or stable state.
pub fn get_up(world: &mut World, who: Id, hp: i32) {
    if world.creature(who).is_dead() {
        restore_body(world, who);
    }
    world.edit(who, |health: &mut Health| {
        *health =
            Health { hp, saves_passed: 0, saves_failed: 0, died: None, is_beyond_recall: false, ..*health }
    });
    conditions::remove_where(world, who, |active| [&DEAD, &DYING, &STABLE].contains(&&active.id));
    conditions::remove_with(world, who, &Effect::EndsOnHealing);
}

/// Restores a revived creature's injuries, and lowers its exhaustion to a level that it can survive.
fn restore_body(world: &mut World, who: Id) {
    if let Some(KeptInjuries(scars)) = world.remove_component(who) {
        world.edit(who, |Conditions(list)| list.extend(scars));
        status::refresh(world, who);
    }
    let bearable = world.creature(who).bearable_exhaustion();
    world.edit(who, |health: &mut Health| health.exhaustion = health.exhaustion.min(bearable));
}

/// Whether a creature died within this many minutes, in a way that allows revival.
pub fn can_revive(who: Creature, minutes: u16) -> bool {
    let health = who.health();
    let is_fresh = health.died.is_some_and(|died| {
        minutes == u16::MAX || who.game_state.progress().clock.since(died) <= Seconds::minutes(minutes)
    });
    who.is_dead() && is_fresh && !health.is_beyond_recall
}

/// Revives a dead creature with 1 hit point. It is prone, unless the party is in camp.
pub fn revive(world: &mut World, who: Id) {
    world.edit(who, |health: &mut Health| health.drained = 0);
    get_up(world, who, 1);
    world.record(GameEvent::Healed { who, amount: 1, thrown: None, hp: 1 });
    if world.fight().is_some_and(|fight| fight.order.iter().all(|it| it.0 != who)) {
        encounters::bring_onstage(world, &[who]);
    }
    falling::come_to_rest(world, who);
    if !campaign::is_in_camp(world) {
        conditions::knock_prone(world, who);
    }
}

/// Stabilises a dying creature, which ends its death saves.
pub fn stabilise(world: &mut World, who: Id) {
    if world.creature(who).is(&Effect::NoStabilising) {
        return;
    }
    world.edit(who, |health: &mut Health| (health.saves_passed, health.saves_failed) = (0, 0));
    if world.creature(who).has(&DYING) {
        conditions::give(world, who, &STABLE);
        conditions::remove(world, who, &DYING);
    }
    conditions::remove_with(world, who, &Effect::Failing);
}

/// Has a creature make a death save, if it is dying.
pub(super) fn save(world: &mut World, who: Id) {
    if !world.creature(who).is_dying() {
        return;
    }
    let dcs = world
        .creature(who)
        .effects()
        .filter_map(|it| if let Effect::DeathSaveDc(dc) = *it { Some(dc) } else { None });
    let mut test = D20Test::new(world.creature(who), D20Kind::DeathSave, "death save", &[])
        .against(dcs.max().unwrap_or(10));
    test.is_serious = true;
    let roll = test.roll(world);
    match () {
        () if !world.creature(who).is_dying() => {}
        () if roll.is_natural(20) && !world.creature(who).is(&Effect::NoHealing) => {
            healing::restore(world, who, 1, None)
        }
        () if roll.is_natural(1) => mark_saves(world, who, 0, 2),
        () => mark_saves(world, who, u8::from(roll.success), u8::from(!roll.success)),
    }
}

/// Whether a house rule keeps a creature's death saves, and their count, from the table.
pub fn are_saves_secret(who: Creature) -> bool {
    D20Test::new(who, D20Kind::DeathSave, "death save", &[]).is_hidden(who)
}

/// Records death save successes and failures. Three successes stabilise the creature, and three failures kill
/// it.
pub fn mark_saves(world: &mut World, who: Id, passed: u8, failed: u8) {
    let health = world.creature(who).health();
    let (passed, failed) =
        (health.saves_passed.saturating_add(passed), health.saves_failed.saturating_add(failed).min(3));
    world.edit(who, |health: &mut Health| (health.saves_passed, health.saves_failed) = (passed, failed));
    let count = |world: &mut World| world.say(who, Note::DeathSaves { passed, failed });
    if are_saves_secret(world.creature(who)) {
        journal::in_secret(world, count)
    } else {
        count(world)
    }
    if failed >= 3 {
        kill(world, who);
    } else if passed >= 3 {
        stabilise(world, who);
    } else {
        world.announce(DeathSavesCounted { who, failed });
    }
}
