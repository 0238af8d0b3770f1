//! Hiding in a fight, and being found.

use bevy::prelude::World;

use crate::content::{Basic, Cost, Effect, Skill};
use crate::engine::combat::{conditions, spending};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::dungeon::noticing;
use crate::engine::events::{Note, WriteJournal};
use crate::engine::plans::D20Test;
use crate::engine::query::cover::cover_behind;
use crate::engine::query::{Cover, budget};
use crate::engine::state::conditions::HIDING;
use crate::engine::state::{ActiveCondition, Creature, Id, Until, WorldExt};

/// Returns the enemies that a creature has to hide from.
fn watchers(who: Creature<'_>) -> impl Iterator<Item = Creature<'_>> {
    who.enemies().filter(|enemy| !enemy.is_incapacitated() && enemy.is_met())
}

fn is_in_plain_sight(who: Creature) -> bool {
    let is_bigger = |other: Creature| who.is(&Effect::Nimble) && other.sheet.size > who.sheet.size;
    watchers(who).any(|enemy| enemy.would_see(who) && cover_behind(enemy, who, is_bigger) == Cover::None)
}

/// Returns the cost of the Hide action and its Stealth check, if the creature can hide.
pub fn plan(who: Creature) -> Result<(Cost, D20Test), Refusal> {
    require(who.game_state.fight().is_some(), Refusal::NoFight)?;
    require(!who.has(&HIDING), Refusal::Condition(HIDING.to_string()))?;
    let cost = budget::price(who, Basic::Hide)?;
    require(!is_in_plain_sight(who), Refusal::InPlainSight)?;
    Ok((cost, test(who)))
}

/// Returns the Stealth check to hide, which must beat the best passive Perception among the enemies.
pub fn test(who: Creature) -> D20Test {
    D20Test::skill(who, Skill::Stealth)
        .against(watchers(who).map(Creature::passive_hearing).max().unwrap_or(0).max(0) + 1)
}

pub fn hide(world: &mut World, who: Id) -> Verdict {
    plan(world.creature(who)).map(|(cost, test)| attempt(world, who, cost, test))
}

/// Pays for the Hide action and rolls its check, without checking that the creature can hide.
pub fn attempt(world: &mut World, who: Id, cost: Cost, test: D20Test) {
    spending::pay_for_basic(world, who, cost);
    let roll = test.roll(world);
    if roll.success {
        conditions::add(
            world,
            who,
            ActiveCondition { dc: Some(roll.total), ..ActiveCondition::new(&HIDING, Until::Removed) },
        );
    }
}

/// Reveals each hiding enemy in line of sight whose Stealth a search's `total` meets. Returns whether any was
/// found.
pub fn seek(world: &mut World, who: Id, total: i32) -> bool {
    let seeker = world.creature(who);
    let is_found = |enemy: &Creature| {
        enemy.active_conditions().iter().any(|it| it.id == HIDING && it.dc <= Some(total))
            && seeker.game_state.has_line(seeker.space, enemy.space)
    };
    let found: Vec<Id> = seeker.enemies().filter(is_found).map(|it| it.id).collect();
    for &enemy in &found {
        conditions::remove(world, enemy, &HIDING);
        noticing::reveal_position(world, enemy);
        noticing::look_for(world, enemy);
        world.say_of_two(who, enemy, Note::FoundHider);
    }
    !found.is_empty()
}

/// Ends the hiding of each creature that is in plain sight, or of all if there is no fight.
pub fn sweep(world: &mut World) {
    if !world.game_state().anyone_has(&HIDING) {
        return;
    }
    let is_out = |it: &Creature| it.has(&HIDING) && (world.fight().is_none() || is_in_plain_sight(*it));
    for who in world.present().filter(is_out).map(|it| it.id).collect::<Vec<_>>() {
        conditions::remove(world, who, &HIDING);
    }
}
