//! What the computer takes an offer to be worth, in hit points, from what its effects would do.

use bevy::prelude::World;

use super::scope::Scope;
use super::situation::Situation;
use super::{deeds, effects, prices};
use crate::content::language::{Requirement, RuleEffect};
use crate::content::{Ability, CheckOrSave, ConditionId, Cost, Outcome, Side};
use crate::engine::combat::{conditions, damage};
use crate::engine::dice::Chance;
use crate::engine::events::DamagePart;
use crate::engine::magic::concentration;
use crate::engine::plans::d20_test;
use crate::engine::state::{ActiveClause, Creature, Id, WorldExt};

/// The extra worth of a creature's staying up, or of its going down.
const KNOCKOUT: i32 = 10;
/// The worth of keeping a shield for the fights to come.
const SHIELD: i32 = 10;
/// How many tables deep an estimate looks, since a row may roll on its own table.
const DEEPEST: u8 = 1;

/// Returns how much some damage harms a creature, as far as a side can tell.
fn harm(side: Side, who: Creature, amount: i32) -> i32 {
    let hp = who.hp_known_to(side);
    amount.clamp(0, hp) + if hp > 0 && amount >= hp { KNOCKOUT } else { 0 }
}

/// Returns how much some healing helps a creature. It is worth an action only to one that is badly hurt.
fn healing(who: Creature, amount: i32) -> i32 {
    let mended = amount.clamp(0, who.max_hp() - who.hp());
    match who.hp() {
        0 if amount > 0 => mended + KNOCKOUT,
        hp if hp * 3 <= who.max_hp() => mended * 3 / 2,
        hp if hp * 2 <= who.max_hp() => mended * 3 / 4,
        _ => 0,
    }
}

fn listed(who: Creature, id: &ConditionId) -> i32 {
    who.game_state.content().conditions.get(id).map_or(0, |it| it.worth.into())
}

/// Returns how much one of a pack's outcomes helps a creature.
fn of_outcome(side: Side, who: Creature, outcome: &Outcome) -> i32 {
    match outcome {
        Outcome::Damage(dice, _) => -harm(side, who, dice.average()),
        Outcome::Heal(dice) | Outcome::HealWithAbility(dice) => healing(who, dice.average()),
        Outcome::Apply(id, _) | Outcome::Hold(id, _) if !who.has(id) && !conditions::is_immune(who, id) => {
            listed(who, id)
        }
        _ => 0,
    }
}

/// Returns the chance of `needed` or more, taking each result from `least` to `most` to be as likely.
fn chance_to_reach(needed: i32, least: i32, most: i32) -> Chance {
    Chance((Chance::CERTAIN.0 * (most + 1 - needed) / (most + 1 - least).max(1)).clamp(0, Chance::CERTAIN.0))
}

/// Returns how much an effect on a roll that has been made helps the roller.
fn of_changed_roll(world: &World, scope: Scope, effect: &RuleEffect) -> i32 {
    let Some((result, needs)) = scope.situation.result.and_then(|it| Some((it, it.needs?))) else { return 0 };
    let succeeds = match effect {
        RuleEffect::Bonus(_) if result.is_fixed => return 0,
        RuleEffect::Bonus(amount) => {
            let amount = scope.dice(world, amount);
            let (least, most) = (
                amount.added.least() - amount.subtracted.most(),
                amount.added.most() - amount.subtracted.least(),
            );
            chance_to_reach(needs - result.total, least, most)
        }
        RuleEffect::Reroll => chance_to_reach(needs - result.total + result.face, 1, 20),
        RuleEffect::Succeed => Chance::CERTAIN,
        _ => Chance(0),
    };
    let stake = if scope.situation.is_serious {
        14
    } else if scope.situation.target.is_some() {
        8
    } else {
        4
    };
    succeeds.of(stake) - if result.success { stake } else { 0 }
}

/// Returns the worth of some effects to the side of the clause's own creature.
pub fn of_effects(world: &World, scope: Scope, all: &[RuleEffect], depth: u8) -> i32 {
    let (me, it, situation) = (world.creature(scope.me), world.creature(scope.it), scope.situation);
    let good_for = |who: Option<Id>, worth: i32| {
        who.map_or(0, |id| if me.other(id).side() == me.side() { worth } else { -worth })
    };
    let own = |worth: i32| good_for(Some(it.id), worth);
    let (side, hp) = (me.side(), it.hp_known_to(me.side()));
    let harm = |who, amount| harm(side, who, amount);
    let (number, inner) =
        (|amount| scope.number(world, amount), |then| of_effects(world, scope, then, depth));
    let (target, dealt) = (situation.target.map(|id| me.other(id)), situation.total_damage());
    let damage_becomes =
        |amount: i32| target.map_or(0, |it| good_for(Some(it.id), harm(it, dealt) - harm(it, amount)));
    let one = |effect| match effect {
        &RuleEffect::To(who, ref then) => {
            scope.each(world, who).into_iter().map(|id| of_effects(world, scope.about(id), then, depth)).sum()
        }
        &RuleEffect::ToOneOf(who, ref then) => {
            let each = scope.each(world, who);
            each.iter().map(|&id| of_effects(world, scope.about(id), then, depth)).sum::<i32>()
                / each.len().max(1) as i32
        }
        RuleEffect::If(..) | RuleEffect::IfElse(..) => inner(scope.branch(world, effect)),
        RuleEffect::BreakConcentration if concentration::is_held(world, it.id) => own(-8),
        RuleEffect::Save(ability, dc, failure) => {
            effects::chance_of(world, scope, CheckOrSave::Save(*ability), dc).not().of(inner(failure))
        }
        RuleEffect::Try(roll, dc, success, failure) => {
            let chance = effects::chance_of(world, scope, *roll, dc);
            chance.of(inner(success)) + chance.not().of(inner(failure))
        }
        RuleEffect::Contest(roll, skills, win) => effects::contest(world, scope, *roll, skills)
            .map_or(0, |(own, other)| d20_test::contest_chance(&own, &other).of(inner(win))),
        RuleEffect::RollOn(id) if depth < DEEPEST => {
            let rows = || {
                scope
                    .rule
                    .iter()
                    .flat_map(|it| &it.file.tables)
                    .filter(|it| it.id == *id)
                    .flat_map(|it| &it.rows)
            };
            let all: i32 = rows()
                .map(|it| {
                    i32::from(it.faces) * of_effects(world, scope, &it.then, depth + 1).clamp(-999, 999)
                })
                .sum();
            all / rows().map(|it| i32::from(it.faces)).sum::<i32>().max(1)
        }

        RuleEffect::Bonus(amount) if situation.result.is_none() => {
            good_for(situation.subject, number(amount))
        }
        RuleEffect::Bonus(_) | RuleEffect::Reroll | RuleEffect::Succeed | RuleEffect::Fail => {
            good_for(situation.subject, of_changed_roll(world, scope, effect))
        }
        RuleEffect::ExtraDamage(amount) | RuleEffect::ExtraDamageOf(amount, _) => {
            damage_becomes(dealt + number(amount) * (1 + i32::from(situation.is_critical)))
        }
        RuleEffect::Maximise if target.is_none() => good_for(situation.subject, 4),
        RuleEffect::MakeCritical | RuleEffect::Maximise if !situation.is_critical => {
            damage_becomes(dealt * 8 / 5)
        }
        RuleEffect::NoDamage | RuleEffect::Miss => damage_becomes(0),
        RuleEffect::HalfDamage => damage_becomes(dealt / 2),
        RuleEffect::SetDamage(amount) => damage_becomes(number(amount)),

        RuleEffect::Damage(amount, kind) => own(-harm(
            it,
            damage::expected_by(side, it, &[DamagePart::new(number(amount), *kind, Vec::new())]),
        )),
        RuleEffect::HitPoints(amount) => {
            own(healing(it, number(amount) - hp) - harm(it, hp - number(amount).max(1)))
        }
        RuleEffect::Heal(amount) => own(healing(it, number(amount))),
        RuleEffect::TemporaryHitPoints(amount) => {
            own((number(amount) - it.health().temporary).max(0) * 3 / 4)
        }
        RuleEffect::SpendHitDice(most) => {
            let count = number(most).min(i32::from(it.sheet.level) - i32::from(it.spent().hit_dice));
            own(healing(it, count * (i32::from(it.sheet.hit_die) / 2 + 1 + it.modifier(Ability::Con))))
        }
        RuleEffect::Give(id, _) | RuleEffect::Outcome(Outcome::Apply(id, _) | Outcome::Hold(id, _)) => {
            if it.has(id) || conditions::is_immune(it, id) { 0 } else { own(listed(it, id)) }
        }
        RuleEffect::End(id) | RuleEffect::Outcome(Outcome::Cure(id)) if it.has(id) => own(-listed(it, id)),
        RuleEffect::Exhaust(levels) => own(-8 * number(levels).max(-i32::from(it.exhaustion()))),
        RuleEffect::Attack(who) => {
            let attack = |id| {
                let plan = effects::first_attack(it, me.other(id), false)?.1;
                let dealt = damage::expected_by(side, me.other(id), &plan.average_damage(it).wounds);
                Some(good_for(Some(id), -plan.chance().of(harm(me.other(id), dealt))))
            };
            scope.each(world, *who).into_iter().filter_map(attack).sum()
        }
        RuleEffect::Outcome(Outcome::ExtraAction) => own(8),
        RuleEffect::Outcome(Outcome::RecoverSlot(level)) if it.spent().slots != [0; 9] => {
            own(2 + 3 * i32::from(*level))
        }
        RuleEffect::Stabilise if it.hp() == 0 => own(5),
        RuleEffect::RerollDamage(..) | RuleEffect::ExtraWeaponDice(_) => damage_becomes(dealt + 3),
        RuleEffect::Use(id) => {
            let outcomes =
                me.game_state.content().powers.get(id).into_iter().flat_map(|def| def.every_outcome());
            own(outcomes.map(|outcome| of_outcome(side, it, outcome)).sum::<i32>() * 3 / 4)
        }
        RuleEffect::Advantage => {
            good_for(situation.attacker.filter(|_| target.is_some()).or(situation.subject), 3)
        }
        RuleEffect::Disadvantage => {
            good_for(situation.attacker.filter(|_| target.is_some()).or(situation.subject), -3)
        }
        RuleEffect::Negate => good_for(situation.attacker, -4 - 3 * i32::from(situation.slot)),
        RuleEffect::Survive | RuleEffect::StayConscious => own(KNOCKOUT),
        RuleEffect::Lose(amount) => own(-number(amount).clamp(0, (hp - 1).max(0))),
        RuleEffect::Bleed(amount) => own(-harm(it, number(amount))),
        RuleEffect::RollAtLeast(dice, least, then) => {
            let dice = scope.dice(world, dice).as_dice();
            chance_to_reach(number(least), dice.least(), dice.most()).of(inner(then))
        }
        RuleEffect::Waste | RuleEffect::Postpone => good_for(situation.subject, -8),
        RuleEffect::Spend(cost) if *cost != Cost::Free => own(-4),
        RuleEffect::Halt => own(-2),
        RuleEffect::GrowHeads(count) => own(8 * number(count)),
        RuleEffect::ExtraTurns(count) => own(12 * number(count).min(4)),
        RuleEffect::RecoverSlots(levels) if it.spent().slots != [0; 9] => own(2 + 3 * number(levels).min(5)),
        RuleEffect::Either(_, first, _, second) => own(own(inner(first)).max(own(inner(second)))),
        RuleEffect::Harm(def) => {
            own(def.outcomes.iter().map(|outcome| of_outcome(side, it, outcome)).sum::<i32>()
                / (1 + i32::from(def.save.is_some())))
        }
        RuleEffect::DoubleDamage => damage_becomes(dealt * 2),
        RuleEffect::ExtraTurnAt(_) => own(12),
        RuleEffect::Recharge(_, count) => own(2 * number(count).clamp(-2, 2)),
        // Turning a blow is worth it if it moves to an enemy, or to a sturdier friend.
        &RuleEffect::Retarget(who) => {
            scope.each(world, who).first().zip(situation.subject).map_or(0, |(&to, from)| {
                let (to, from) = (me.other(to), me.other(from));
                if to.side() != me.side() { 8 } else { 3 * (to.hp() - from.hp()).signum() }
            })
        }
        RuleEffect::Die | RuleEffect::Flee | RuleEffect::DropToZero => own(-harm(it, hp)),
        RuleEffect::BreakShield => own(-SHIELD),
        RuleEffect::DropWeapon | RuleEffect::Push(_) => own(-2),
        _ => 0,
    };
    all.iter().map(one).fold(0, i32::saturating_add).clamp(-100_000, 100_000)
}

/// Returns the worth of a clause's offer, less what it costs.
pub fn of_offer(world: &World, scope: Scope) -> i32 {
    let situation = Situation {
        slot: prices::lowest_slot(world, scope).max(scope.situation.slot),
        ..scope.situation.clone()
    };
    of_effects(world, Scope { situation: &situation, ..scope }, &scope.active.clause.then, 0)
        - prices::worth(world, scope)
}

/// Returns what ticking a box before an attack costs, beside what it does to the attack's own odds and damage. That
/// includes what other clauses do because it is declared.
pub fn price_of_box(world: &World, scope: Scope) -> i32 {
    let clause = &scope.active.clause;
    let declared = Requirement::Declared(clause.words().offer_id.clone());
    let all = scope.rule.iter().flat_map(|it| &it.clauses).chain(&world.creature(scope.me).status.clauses);
    let later =
        all.map(|it| &it.clause).filter(|it| it.requirements.contains(&declared)).flat_map(|it| &it.then);
    let deeds = clause
        .then
        .iter()
        .chain(later)
        .filter(|it| deeds::is_deed(it) || matches!(it, RuleEffect::To(..) | RuleEffect::RollOn(_)));
    prices::worth(world, scope)
        - deeds.map(|it| of_effects(world, scope, std::slice::from_ref(it), 0)).sum::<i32>()
}

/// Returns the worth of a power's `Do` to its target, when it is cast at a level.
pub fn worth_to_target(user: Creature, target: Creature, effects: &[RuleEffect], slot: u8) -> i32 {
    let active = ActiveClause::bare();
    let situation = Situation { target: Some(target.id), slot, ..Situation::of(user.id) };
    let worth =
        of_effects(user.world, Scope::new(user.id, &active, None, &situation).about(target.id), effects, 0);
    if target.side() == user.side() { worth } else { -worth }
}
