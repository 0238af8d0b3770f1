//! The value of actions to the computer, in hundredths of a hit point.

use super::judgement;
use crate::content::language::Expression;
use crate::content::{
    ConditionId, Cost, CreatureDef, Cure, Effect, Harm, Is, Outcome, PowerDef, Rest, Uses, ZoneTrigger,
};
use crate::engine::clauses;
use crate::engine::combat::{
    actions, attack, conditions, damage, first_aid, grappling, injuries, injury_cures,
};
use crate::engine::dice::Chance;
use crate::engine::hooks::PreviewDamage;
use crate::engine::magic::outcomes::healing_pool;
use crate::engine::magic::{PowerPlan, concentration, shapes, zones};
use crate::engine::movement::falling;
use crate::engine::movement::planning::LEDGE;
use crate::engine::plans::{AttackPlan, BoardMark, Damage, Preview};
use crate::engine::query::{corpses, powers};
use crate::engine::state::conditions::UNCONSCIOUS;
use crate::engine::state::{ActiveCondition, Creature, OutcomeSet, Until, WorldExt, Zone};
use crate::grid::Feet;

/// The value of one hit point.
pub const POINT: i32 = 100;

/// The thrift at which slots, uses and items have their usual price.
pub const USUAL_THRIFT: i32 = 4;
/// The round after which a fight is taken to be stuck.
pub const LONG_FIGHT: u32 = 20;

/// Whether a hero at 0 hit points is worth finishing off: it will regenerate, or it is awake and so keeps a long fight open.
pub fn needs_finishing(who: Creature) -> bool {
    let regenerates =
        !who.is(&Effect::NoHealing) && who.effects().any(|it| matches!(it, Effect::Regenerates(..)));
    let drags_on = !who.is_incapacitated() && who.game_state.fight().is_some_and(|it| it.round > LONG_FIGHT);
    who.is_character() && (regenerates || drags_on)
}

/// Returns the value of dealing `damage` to a target, with a bonus for bringing it to or near 0 hit points.
fn harm(by: Creature, target: Creature, damage: i32) -> i32 {
    let hp = target.hp_known_to(by.side());
    let finishing = if damage >= hp { 4 * POINT } else { 3 * POINT * damage / hp.max(1) };
    // Damage to an unconscious creature is worth less, since waking it gives the enemy a creature back.
    if hp == 0 {
        if needs_finishing(target) { 5 * POINT } else { 0 }
    } else {
        (damage.min(hp) * POINT + finishing) / (1 + 2 * i32::from(target.has(&UNCONSCIOUS)))
    }
}

/// Returns the value of damage to a target, as its dealer sees it. A sharp one goes for whoever deals most and has least left.
fn harm_by(by: Creature, target: Creature, damage: i32) -> i32 {
    if !judgement::is_sharp(by) || target.hp() == 0 || target.has(&UNCONSCIOUS) {
        return harm(by, target, damage);
    }
    let hp = target.hp_known_to(by.side());
    // Dice spread from about half their average to half as much again.
    let kills = (POINT * (3 * damage / 2 + 1 - hp) / (damage + 1)).clamp(0, POINT);
    damage.min(hp) * judgement::stake(target, hp) + kills * (3 * POINT + judgement::output(target)) / POINT
}

/// Returns the value of the falls in a preview. Besides the damage, a creature in a pit loses its next turn.
fn falls(by: Creature, preview: &Preview) -> i32 {
    let fall = |mark: &BoardMark| match *mark {
        BoardMark::Landing { who, fall, .. } if fall >= LEDGE => {
            harm(by, by.other(who), falling::fall_dice(fall).average()) + 6 * POINT
        }
        _ => 0,
    };
    preview.marks.iter().map(fall).sum()
}

fn blow(by: Creature, blow: Damage) -> i32 {
    let target = by.other(blow.target);
    if target.will_regenerate() {
        let sears = |it: &Effect| matches!(it, Effect::Regenerates(_, kinds) if blow.wounds.iter().any(|it| kinds.contains(&it.kind)));
        return if target.effects().any(sears) { 40 * POINT } else { 0 };
    }
    let damage = damage::expected_by(by.side(), target, &blow.wounds);
    // A creature on bare floor, with more all round it, cannot be knocked into a fall.
    let is_safe = || {
        target.drop() == Feet::ZERO
            && by.game_state.map().is_bare_around(target.space.at, target.space.span + damage)
    };
    if !by.game_state.has_read_only_systems::<PreviewDamage>() || is_safe() {
        return harm_by(by, target, damage);
    }
    let mut preview = Preview::default();
    preview.blow(by.world, blow);
    harm_by(by, target, damage) + falls(by, &preview)
}

/// Returns the value to a creature of gaining a condition. The higher its level, the more the condition
/// matters.
fn condition(by: Creature, who: Creature, id: &ConditionId) -> i32 {
    let given = conditions::as_given(who, id).filter(|id| {
        !who.has(id) && who.hp() > 0 && !conditions::is_immune(who, id) && !only_delays(who, id)
    });
    given.map_or(0, |id| {
        (listed(who, &id) * i32::from(who.sheet.level.max(4)) / 4)
            .max(-who.hp_known_to(by.side()) * POINT - 4 * POINT)
    })
}

/// Whether a condition would seal away the last of a side, which only puts off the end of the fight.
fn only_delays(who: Creature, id: &ConditionId) -> bool {
    let fights_on = |it: Creature| {
        it.id != who.id && it.is_met() && it.is_present() && !it.is_down() && !it.is(&Effect::Sealed)
    };
    who.game_state.content().conditions.get(id).is_some_and(|def| def.effects.contains(&Effect::Sealed))
        && !who.world.side(who.side()).any(fights_on)
}

fn listed(who: Creature, id: &ConditionId) -> i32 {
    who.game_state.content().conditions.get(id).map_or(0, |def| i32::from(def.worth) * POINT)
}

/// Whether a target meets a test, as far as a creature's side can tell.
fn seems_to_meet(by: Creature, target: Creature, is: &Is, source: Option<Creature>) -> bool {
    match is {
        Is::HitPointsAtMost(most) => target.hp_known_to(by.side()) <= (*most).into(),
        Is::Not(it) => !seems_to_meet(by, target, it, source),
        Is::Any(all) => all.iter().any(|it| seems_to_meet(by, target, it, source)),
        Is::All(all) => all.iter().all(|it| seems_to_meet(by, target, it, source)),
        _ => target.meets(is, source),
    }
}

/// Returns the value of a hit's extra effect, assuming that a saving throw succeeds half the time.
fn rider(by: Creature, target: Creature, harm: &Harm) -> i32 {
    if harm.needs.as_ref().is_some_and(|is| !seems_to_meet(by, target, is, None)) {
        return 0;
    }
    let one = |outcome: &Outcome| match outcome {
        Outcome::Damage(dice, _) => dice.average().min(target.hp_known_to(by.side())) * POINT,
        Outcome::Apply(id, _) | Outcome::Hold(id, _) => -condition(by, target, id),
        _ => 0,
    };
    harm.outcomes.iter().map(one).sum::<i32>() / (1 + i32::from(harm.save.is_some()))
}

/// Returns the expected value of an attack, less the cost of its declarations.
pub fn attack(by: Creature, attack_plan: &AttackPlan) -> i32 {
    let weapon = attack_plan.strike.as_ref().and_then(|strike| by.sheet.attacks.get(strike.with));
    let more = weapon
        .and_then(|it| it.rider.as_ref())
        .map_or(0, |harm| rider(by, by.other(attack_plan.target), harm));
    let charge = weapon.filter(|it| attack::is_charging(by, it)).and_then(|it| it.charge.as_ref());
    let more = more + charge.map_or(0, |it| rider(by, by.other(attack_plan.target), &it.1));
    attack_plan.chance().of(blow(by, attack_plan.average_damage(by)) + more) - attack_plan.price * POINT
}

/// Returns the value of several attacks on one target, each of which is worth `one`. Those after it has fallen go to another at best.
pub fn attacks(by: Creature, target: Creature, one: i32, times: i32) -> i32 {
    if times == 1 || !judgement::is_sharp(by) {
        return times * one;
    }
    let most = harm_by(by, target, target.hp_known_to(by.side())).max(one);
    (times * one).min(most + (times * one - most) / 4)
}

/// Returns the value of a grapple, which is 0 unless it brings the target out of the air.
pub fn grapple(by: Creature, target: Creature) -> i32 {
    let is_grounded = target.is_airborne()
        && !target.is(&Effect::Hovers)
        && !target.has(&crate::engine::state::conditions::GRAPPLED);
    if is_grounded {
        actions::shove_chance(by, target)
            .of(harm(by, target, falling::fall_dice(target.drop()).average()) + 4 * POINT)
    } else {
        0
    }
}

/// Returns the value of trying to escape whatever holds a creature.
pub fn escape(who: Creature) -> i32 {
    let held = who.active_conditions().iter().find(|active| active.until == Until::Escaped);
    grappling::escape_chance(who).zip(held).map_or(0, |(chance, held)| chance.of(-listed(who, &held.id)))
}

/// Returns the cost to a creature of being in a zone.
pub fn hazard(who: Creature, zone: &Zone) -> i32 {
    hazard_to(who, who, zone)
}

/// Returns the cost to a creature of being in a zone, as far as another's side can tell.
pub fn hazard_to(by: Creature, who: Creature, zone: &Zone) -> i32 {
    let damage = damage::expected_by(by.side(), who, &zone.outcome_set.typical_wounds());
    damage * POINT * 3 / 4 - zone.outcome_set.conditions().map(|id| condition(by, who, id)).sum::<i32>() / 2
}

/// Returns the value of shoving a creature away, which is 0 unless it would fall.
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

/// Returns the value of a summoned creature. One that can neither move nor attack is only in its own side's way.
fn ally(def: &CreatureDef) -> i32 {
    let is_idle = def.speed.max(def.fly) == Feet::ZERO && def.attacks.is_empty();
    if is_idle { 0 } else { i32::from(def.hp) * POINT / 3 }
}

/// Returns the value to a target of a power's outcomes other than damage. A negative value is harm.
fn benefit(by: Creature, planned: &PowerPlan, victim: Creature) -> i32 {
    let spent_levels =
        || (1..=5).zip(victim.spent().slots).map(|(level, count)| level * i32::from(count)).sum::<i32>();
    let hp = victim.hp_known_to(by.side());
    let one = |outcome: &Outcome| match outcome {
        Outcome::Heal(dice) if !victim.is(&Effect::NoHealing) => healing(victim, dice.average()),
        Outcome::Bolster(dice) if victim.health().temporary == 0 => dice.average() * POINT * 3 / 4,
        Outcome::Apply(id, _) | Outcome::Hold(id, _) => condition(by, victim, id),
        Outcome::Cure(id) => {
            2 * ending(victim, |it| conditions::cures(victim, id, planned.outcome_set.spell, it))
        }
        Outcome::Lift(rule) => 2 * ending(victim, |it| it.rule.as_ref() == Some(rule)),
        Outcome::Raise(amount) => healing(victim, (*amount).into()).max(i32::from(*amount) * POINT / 2),
        Outcome::Stabilise if victim.is_dying() => stabilising(victim),
        Outcome::Revive(_) if victim.is_dead() => 60 * POINT,
        Outcome::Refresh => 4 * i32::from(victim.health().exhaustion) * POINT,
        Outcome::Undrain => victim.health().drained / 2 * POINT,
        Outcome::RecoverSlot(most)
            if victim.spent().slots.get(usize::from(*most).wrapping_sub(1)) > Some(&0) =>
        {
            (4 + i32::from(*most)) * POINT
        }
        Outcome::Restore => (victim.health().drained / 2 + 4 * i32::from(victim.health().exhaustion)) * POINT,
        Outcome::Do(effects) => clauses::worth_to_target(by, victim, effects, planned.price.level()) * POINT,
        Outcome::EndSpell | Outcome::Dispel => ending(victim, |it| it.spell.is_some()),
        Outcome::Destroy(most) if victim.sheet.challenge() <= *most => -harm(by, victim, hp),
        Outcome::Summon(_) => planned.outcome_set.summons(by.world).map_or(0, ally),
        Outcome::Transform(forms, id, _) if !victim.is_shaped() => {
            let form = shapes::open_forms(by, victim, forms).into_iter().next();
            let is_stronger = |def: &CreatureDef| {
                victim.hp() * 2 <= victim.max_hp() || 2 * def.challenge().floor() >= victim.sheet.level.into()
            };
            form.map_or(0, |def| match victim.side() == by.side() {
                _ if conditions::is_immune(victim, id) => 0,
                true if is_stronger(&def) => condition(by, victim, id).max(0) + i32::from(def.hp) * POINT / 4,
                true => 0,
                false => -hp.min(60) * POINT / 2,
            })
        }
        Outcome::Conjure(forms, count) => {
            let count = if let Expression::Number(count) = count.expression { count } else { 3 };
            let first =
                forms.among(by.game_state.content(), by.sheet.challenge()).first().map_or(0, |def| ally(def));
            (count * first).min(50 * POINT) * if victim.side() == by.side() { 1 } else { -1 }
        }
        Outcome::If(is, then) if seems_to_meet(by, victim, is, Some(by)) => then
            .iter()
            .map(|it| match it {
                Outcome::Apply(id, _) | Outcome::Hold(id, _) => condition(by, victim, id),
                Outcome::Damage(dice, _) => -harm(by, victim, dice.average()),
                _ => 0,
            })
            .sum(),
        Outcome::Call(base, count, _) => {
            by.game_state.content().creatures.get(base).map_or(0, |def| count.average() * ally(def))
        }
        Outcome::Animate(_, base, range, minutes) if !corpses::near(victim, *range, *minutes).is_empty() => {
            by.game_state.content().creatures.get(base).map_or(0, |def| ally(def))
        }
        Outcome::RecoverSlots(levels) if spent_levels() >= (*levels).into() => {
            (4 + i32::from(*levels)) * POINT
        }
        _ => 0,
    };
    planned.outcome_set.outcomes.iter().map(one).sum::<i32>() + mending(victim, &planned.outcome_set)
}

/// Returns the value of the injuries that a power would end.
pub fn mending(victim: Creature, power: &OutcomeSet) -> i32 {
    let healing: i32 =
        power.outcomes.iter().map(|it| if let Outcome::Heal(dice) = it { dice.average() } else { 0 }).sum();
    let soaks = |cure: &Cure| match *cure {
        Cure::Magic(needs) | Cure::MagicAtOnce(needs) => {
            healing >= needs.into() && (power.spell.is_some() || power.is_item)
        }
        Cure::Healing => healing > 0,
        _ => false,
    };
    let ended = injuries::of(victim).filter(|it| {
        injury_cures::is_cured_by(it.1, power)
            || (it.1.cures.iter().any(soaks) && !victim.is(&Effect::NoHealing))
    });
    ended
        .map(|it| first_aid::worth(victim, it) * if it.1.bleed().is_some() { POINT } else { 3 * POINT })
        .sum()
}

/// Returns the value to a creature of losing the conditions that `ends` selects.
fn ending(victim: Creature, ends: impl Fn(&ActiveCondition) -> bool) -> i32 {
    -victim.active_conditions().iter().filter(|it| ends(it)).map(|it| listed(victim, &it.id)).sum::<i32>()
}

/// Whether a power does anything that the computer knows how to value.
pub fn could_matter(by: Creature, def: &PowerDef) -> bool {
    let is_too_slow = def.casting_minutes.is_some() && by.game_state.fight().is_some();
    def.moves_zone.is_some()
        || !is_too_slow
            && def.every_outcome().any(|outcome| match outcome {
                Outcome::Apply(id, _) => listed(by, id) != 0,
                Outcome::Teleport
                | Outcome::StoreSpell(..)
                | Outcome::Rule(_)
                | Outcome::Unlock
                | Outcome::Lock(_)
                | Outcome::LockOutFoes(_)
                | Outcome::FindTraps(_)
                | Outcome::Move
                | Outcome::Prepay(..) => false,
                _ => true,
            })
}

/// Returns the value of stabilising a dying creature.
pub fn stabilising(patient: Creature) -> i32 {
    (3 + 5 * i32::from(patient.health().saves_failed)) * POINT
}

/// Returns the expected value of using a power, less the resources that it spends at `thrift` quarters of their usual price.
pub fn power(by: Creature, planned: &PowerPlan, thrift: i32) -> i32 {
    let (world, outcome_set, price) = (by.world, &planned.outcome_set, &planned.price);
    let victims = planned.pool().map_or_else(
        || planned.victims.clone(),
        |pool| {
            planned.overcome(world, pool.average(), |it| {
                it.is_known_to(by.side()).then(|| it.hp_known_to(by.side()))
            })
        },
    );
    if planned.floats_to.is_some() && victims.is_empty() {
        return POINT;
    }
    let is_reached = |victim: &Creature| victim.is_known_to(by.side()) && !outcome_set.is_blocked_by(*victim);
    let known = victims.iter().map(|&id| world.creature(id)).filter(is_reached);
    let on_victim = |victim: Creature| {
        let lands = benefit(by, planned, victim);
        let good_for_it = match planned.attack(by, victim).or_else(|| planned.strike(by, victim)?.ok()) {
            Some(attack_plan) => attack_plan.chance().of(lands) - attack(by, &attack_plan),
            None => {
                let fails = outcome_set.save_for(victim).map_or(Chance::CERTAIN, |save| save.chance().not());
                let wounds = outcome_set.typical_wounds();
                let hurt =
                    if wounds.is_empty() { 0 } else { blow(by, outcome_set.blow(world, victim.id, wounds)) };
                let share = |saved| hurt * outcome_set.share(victim, saved).0 / 2;
                fails.of(lands - share(false)) - fails.not().of(share(true))
            }
        };
        if victim.side() != by.side() {
            -good_for_it
        } else if good_for_it < 0 {
            (2 + i32::from(victim.id == by.id)) * good_for_it
        } else {
            good_for_it
        }
    };
    let shared = |outcome: &Outcome| match *outcome {
        Outcome::ShareHealing(pool) => {
            let shares = healing_pool::share_out(known.clone(), pool.into());
            shares.into_iter().map(|(who, share)| healing(world.creature(who), share)).sum()
        }
        _ => 0,
    };
    let upkeep = match (price.slot, price.item, price.def.uses) {
        _ if price.is_paid => 0,
        (Some(level), ..) => (2 + 3 * i32::from(level)) * POINT,
        (_, Some(_), _) if price.level() > 0 => (8 + 4 * i32::from(price.level())) * POINT,
        _ if price.fuel.is_some() => 6 * POINT,
        (_, Some(_), _) | (.., Some((_, Rest::Long))) => 6 * POINT,
        _ if matches!(price.innate, Some(Uses::PerDay(_))) => 4 * POINT,
        // A power recharges only once it is used, so holding it back saves nothing.
        _ if price.def.recharge.is_some() && judgement::is_sharp(by) => 0,
        _ if powers::uses_left(by, &price.def).is_some() => 3 * POINT,
        _ => 0,
    };
    // A zone that is moved catches whoever is there, as it would if it were cast there.
    let moved = price
        .def
        .moves_zone
        .as_ref()
        .and_then(|it| zones::own(by, &it.0))
        .map(|it| &by.game_state.zones()[it]);
    let is_new = |it: &Creature| moved.is_some_and(|zone| !zone.holds(it.space));
    let upkeep = upkeep * thrift / USUAL_THRIFT
        - moved.map_or(0, |zone| {
            known
                .clone()
                .filter(is_new)
                .map(|it| hazard_to(by, it, zone) * if it.side() == by.side() { -2 } else { 1 })
                .sum()
        });
    let breaks_another = price.def.concentration && concentration::is_held(world, by.id);
    // Several missiles cannot do more to an enemy than bring it down.
    let on_each =
        |(place, victim): (usize, Creature)| match victims.iter().filter(|&&it| it == victim.id).count()
            as i32
        {
            1 => on_victim(victim),
            _ if known.clone().take(place).any(|it| it.id == victim.id) => 0,
            times => (times * on_victim(victim)).min(harm_by(by, victim, victim.hp_known_to(by.side()))),
        };
    let total = known.clone().enumerate().map(on_each).sum::<i32>()
        + outcome_set.outcomes.iter().map(shared).sum::<i32>();
    // A zone lasts more than one round, though its targets will try to leave it.
    let halves = price.def.zone.as_ref().map_or(2, |zone| if zone.on.contains(&ZoneTrigger::Cast) && !zone.brief { 3 } else { 2 } + i32::from((zone.difficult && !zone.brief) || outcome_set.area.as_ref().is_some_and(|it| it.0 == by.space.footprint())));
    let legendary = if let Cost::Legendary(count) = price.cost {
        i32::from(count.saturating_sub(1)) * 8 * POINT
    } else {
        0
    };
    // Conditions are worth more at higher levels, so ending one costs more too.
    let broken = if breaks_another { 5 * i32::from(by.sheet.level.max(4)) * POINT } else { 0 };
    total * halves / 2 - legendary - upkeep - clauses::power_terms::worth(by, &price.def) * POINT - broken
}
