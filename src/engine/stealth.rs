//! Hiding in a fight, and being found.

use bevy::prelude::World;

use super::attack::{Cover, cover_behind};
use super::conditions::{Active, HIDING, Until};
use super::d20::Test;
use super::journal::Record;
use super::*;
use crate::content::{Basic, Cost, Effect, Skill};

/// The enemies that a creature has to get past.
fn watchers(who: Creature<'_>) -> impl Iterator<Item = Creature<'_>> {
    who.enemies().filter(|enemy| !enemy.is_incapacitated() && enemy.is_met())
}

fn is_in_plain_sight(who: Creature) -> bool {
    let is_bigger = |other: Creature| who.is(&Effect::Nimble) && other.sheet.size > who.sheet.size;
    watchers(who).any(|enemy| enemy.would_see(who) && cover_behind(enemy, who, is_bigger) == Cover::None)
}

/// What hiding would cost a creature, and its check against the sharpest of its enemies.
pub fn plan(who: Creature) -> Result<(Cost, Test), Refusal> {
    require(who.scene.fight().is_some(), Refusal::NoFight)?;
    require(!who.has(&HIDING), Refusal::Condition(HIDING.to_string()))?;
    let cost = budget::price(who, Basic::Hide)?;
    require(!is_in_plain_sight(who), Refusal::InPlainSight)?;
    Ok((cost, test(who)))
}

pub(super) fn test(who: Creature) -> Test {
    Test::skill(who, Skill::Stealth)
        .against(watchers(who).map(Creature::passive_hearing).max().unwrap_or(0).max(0) + 1)
}

pub(super) fn hide(world: &mut World, who: Id) -> Verdict {
    plan(world.creature(who)).map(|(cost, test)| attempt(world, who, cost, test))
}

pub(super) fn attempt(world: &mut World, who: Id, cost: Cost, test: Test) {
    budget::pay_for_basic(world, who, cost);
    let roll = test.roll(world);
    if roll.success {
        conditions::add(world, who, Active { dc: Some(roll.total), ..Active::new(&HIDING, Until::Removed) });
    }
}

/// A search with this total finds each hiding enemy in line whose Stealth it meets. Says whether it did.
pub(super) fn seek(world: &mut World, who: Id, total: i32) -> bool {
    let seeker = world.creature(who);
    let is_found = |enemy: &Creature| {
        enemy.given().iter().any(|it| it.id == HIDING && it.dc <= Some(total))
            && seeker.scene.has_line(seeker.space, enemy.space)
    };
    let found: Vec<Id> = seeker.enemies().filter(is_found).map(|it| it.id).collect();
    for &enemy in &found {
        conditions::remove(world, enemy, &HIDING);
        senses::betray(world, enemy);
        senses::look_for(world, enemy);
        world.say_of_two(who, enemy, "{who} finds {other}.");
    }
    !found.is_empty()
}

/// Whoever is hiding in plain sight, or with no fight on, is hiding no more.
pub(super) fn sweep(world: &mut World) {
    if !world.scene().anyone_has(&HIDING) {
        return;
    }
    let is_out = |it: &Creature| it.has(&HIDING) && (world.fight().is_none() || is_in_plain_sight(*it));
    for who in world.present().filter(is_out).map(|it| it.id).collect::<Vec<_>>() {
        conditions::remove(world, who, &HIDING);
    }
}
