//! Which creatures play sharply, how much each one matters to its side, and how much a fight deserves to have spent on it.

use super::worth::{POINT, USUAL_THRIFT};
use crate::content::{Ability, Property, Tactics};
use crate::engine::state::Creature;
use crate::engine::state::conditions::UNCONSCIOUS;
use crate::engine::state::statistics::MoreFights;

/// The least Intelligence of a monster that plays sharply. Beasts, zombies and ogres have less.
const CUNNING: i32 = 7;

/// Whether a creature weighs the enemy's answer. A dull monster does not, whatever its side's tactics.
pub fn is_sharp(who: Creature) -> bool {
    who.game_state.progress().tactics.of(who.side()) == Tactics::Sharp
        && (who.sheet.class.is_some() || who.score(Ability::Int) >= CUNNING)
}

/// Returns roughly what a creature's spells deal in a round, in hundredths of a hit point.
pub fn spell_output(who: Creature) -> i32 {
    let highest = who.sheet.slots.iter().rposition(|&count| count > 0);
    highest.map_or(0, |index| (4 * index as i32 + 5) * POINT)
}

/// Returns roughly what a creature deals in a round to a usual enemy, in hundredths of a hit point.
pub fn output(who: Creature) -> i32 {
    let weapons = who.sheet.attacks.iter().filter(|it| !it.is(Property::Unlisted)).map(|attack| {
        let damage = attack.damage.average() + attack.plus.iter().map(|it| it.0.average()).sum::<i32>();
        damage * (35 + 5 * i32::from(attack.to_hit)).clamp(20, 85) * i32::from(who.sheet.multiattack.max(1))
    });
    // Class features, such as Sneak Attack and Rage, are in no attack's dice.
    let features = if who.sheet.class.is_some() { 50 * i32::from(who.sheet.level) } else { 0 };
    (weapons.max().unwrap_or(0) + features).max(spell_output(who))
}

/// Returns what one of a creature's hit points is worth, in hundredths. It is high if the creature deals much and has few, `hp`, left.
pub fn stake(who: Creature, hp: i32) -> i32 {
    // What it would deal counts as spread over the hit points that it has left.
    let share = if who.is_incapacitated() { 70 } else { 140 };
    (55 + share * output(who) / POINT / hp.max(3)).min(3 * POINT)
}

/// Returns how dear a creature holds its slots, uses and items now, in quarters of their usual price.
pub fn thrift(who: Creature) -> i32 {
    let is_last_fight = !who.is_hero()
        || (who.game_state.progress().arena
            && !who.world.get_resource::<MoreFights>().is_some_and(|it| it.0));
    if is_last_fight {
        return if is_sharp(who) { USUAL_THRIFT / 2 } else { USUAL_THRIFT };
    }
    let sum = |all: &mut dyn Iterator<Item = Creature>| {
        all.filter(|it| !it.is_down()).fold((0, 0), |sum, it| {
            (
                sum.0 + i64::from(it.hp_known_to(who.side())),
                sum.1 + if it.has(&UNCONSCIOUS) { 0 } else { i64::from(output(it)) },
            )
        })
    };
    let (ours, theirs) = (
        sum(&mut who.allies().chain([who])),
        sum(&mut who.enemies().filter(|it| it.is_known_to(who.side()))),
    );
    // By Lanchester's square law, a side's strength is its hit points times its damage.
    match 100 * theirs.0 * theirs.1 / (ours.0 * ours.1).max(1) {
        ..10 => 2 * USUAL_THRIFT,
        40.. if is_sharp(who) => USUAL_THRIFT / 2,
        _ => USUAL_THRIFT,
    }
}
