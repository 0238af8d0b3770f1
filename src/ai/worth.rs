//! What an action is worth, in hundredths of a hit point.

use crate::content::{ConditionId, Outcome, Rest};
use crate::engine::attack::Prospect;
use crate::engine::conditions::{DYING, UNCONSCIOUS};
use crate::engine::d20::Chance;
use crate::engine::damage::Blow;
use crate::engine::powers::Use;
use crate::engine::preview::{Mark, Preview};
use crate::engine::walk::LEDGE;
use crate::engine::*;
use crate::grid::Feet;

/// The worth of one hit point.
pub const POINT: i32 = 100;

/// Taking this much from a creature. Dropping it is worth more, and so is closing in on that.
fn harm(target: Creature, damage: i32) -> i32 {
    let hp = target.hp();
    let finishing = if damage >= hp { 4 * POINT } else { 3 * POINT * damage / hp.max(1) };
    // Waking a sleeper gives the enemy a creature back.
    if hp == 0 {
        0
    } else {
        (damage.min(hp) * POINT + finishing) / (1 + 2 * i32::from(target.has(&UNCONSCIOUS)))
    }
}

/// The falls that a preview holds. Beyond the damage, a creature in a pit loses its next turn.
fn falls(by: Creature, preview: &Preview) -> i32 {
    let fall = |mark: &Mark| match *mark {
        Mark::Landing { who, fall, .. } if fall >= LEDGE => {
            harm(by.world.creature(who), falling::fall_dice(fall).average()) + 6 * POINT
        }
        _ => 0,
    };
    preview.marks.iter().map(fall).sum()
}

fn blow(by: Creature, blow: Blow) -> i32 {
    let target = by.world.creature(blow.target);
    let damage = damage::after_defences(target, &blow.wounds).iter().map(|wound| wound.amount).sum();
    let mut preview = Preview::default();
    preview.blow(by.world, blow);
    harm(target, damage) + falls(by, &preview)
}

/// An attack.
pub fn attack(by: Creature, prospect: &Prospect) -> i32 {
    prospect.chance().of(blow(by, prospect.typical_blow()))
}

/// Shoving a creature away, which is worth something only at an edge.
pub fn shove(by: Creature, target: Creature) -> i32 {
    let mut preview = Preview::default();
    preview.push(by, by.space.footprint(), target, Feet::SQUARE);
    match falls(by, &preview) {
        0 => 0,
        worth => actions::shove_chance(by, target).of(worth),
    }
}

fn healing(patient: Creature, amount: i32) -> i32 {
    let mended = amount.min(patient.max_hp() - patient.hp()) * POINT;
    match patient.hp() {
        0 if amount > 0 => mended + 14 * POINT,
        hp if hp * 3 <= patient.max_hp() => mended * 3 / 2,
        hp if hp * 2 <= patient.max_hp() => mended * 3 / 4,
        _ => 0,
    }
}

/// What a power's outcomes other than damage do for a victim. Below 0 they harm it.
fn benefit(by: Creature, planned: &Use, victim: Creature) -> i32 {
    let worth = |id: &ConditionId| {
        by.world.content().conditions.get(id).map_or(0, |def| i32::from(def.worth) * POINT)
    };
    let one = |outcome: &Outcome| match outcome {
        Outcome::Heal(dice) => healing(victim, dice.average()),
        Outcome::Apply(id, _) if !victim.has(id) && victim.hp() > 0 => {
            worth(id).max(-victim.hp() * POINT - 4 * POINT)
        }
        Outcome::Cure(id) if victim.has(id) => -worth(id),
        Outcome::Stabilise if victim.has(&DYING) => stabilising(victim),
        _ => 0,
    };
    planned.delivery.outcomes.iter().map(one).sum()
}

/// Ending a creature's death saves.
pub fn stabilising(patient: Creature) -> i32 {
    (3 + 5 * i32::from(patient.own::<Health>().saves_failed)) * POINT
}

/// A use of a power, less what it uses up.
pub fn power(by: Creature, planned: &Use) -> i32 {
    let (world, delivery, price) = (by.world, &planned.delivery, &planned.price);
    let victims = planned
        .pool()
        .map_or_else(|| planned.victims.clone(), |pool| planned.overcome(world, pool.average()));
    let known = victims.iter().map(|&id| world.creature(id)).filter(|victim| victim.is_known_to(by.side()));
    let on_victim = |victim: Creature| {
        let lands = benefit(by, planned, victim);
        let good_for_it = match planned.attack(by, victim) {
            Some(prospect) => prospect.chance().of(lands) - attack(by, &prospect),
            None => {
                let fails = delivery.save_for(victim).map_or(Chance::CERTAIN, |save| save.chance().not());
                let wounds = delivery.typical_wounds();
                let hurt =
                    if wounds.is_empty() { 0 } else { blow(by, delivery.blow(world, victim.id, wounds)) };
                fails.of(lands - hurt) - if delivery.half { fails.not().of(hurt) / 2 } else { 0 }
            }
        };
        if victim.side() != by.side() {
            -good_for_it
        } else if good_for_it < 0 {
            2 * good_for_it
        } else {
            good_for_it
        }
    };
    let shared = |outcome: &Outcome| match *outcome {
        Outcome::ShareHealing(pool) => {
            let shares = outcomes::share_out(known.clone(), pool.into());
            shares.into_iter().map(|(who, share)| healing(world.creature(who), share)).sum()
        }
        _ => 0,
    };
    let upkeep = match (price.slot, price.item, price.def.uses) {
        (Some(level), ..) => (2 + 3 * i32::from(level)) * POINT,
        (_, Some(_), _) | (.., Some((_, Rest::Long))) => 6 * POINT,
        _ if powers::uses_left(by, &price.def).is_some() => 3 * POINT,
        _ => 0,
    };
    let breaks_another = price.def.concentration && conditions::is_concentrating(world, by.id);
    let total = known.clone().map(on_victim).sum::<i32>() + delivery.outcomes.iter().map(shared).sum::<i32>();
    total - upkeep - if breaks_another { 20 * POINT } else { 0 }
}
