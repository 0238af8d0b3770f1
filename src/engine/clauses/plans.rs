//! The read-only hooks that clauses can change. Previews and the computer see these changes too.

use bevy::prelude::World;

use super::run::ClauseHook;
use super::scope::Scope;
use super::situation::Situation;
use super::worth;
use crate::content::language::{Requirement, RuleEffect, RuleTrigger};
use crate::content::{Aim, Cost, Dice, PowerDef, Side, Trait};
use crate::engine::combat::attack::LONG_RANGE;
use crate::engine::commands::Verdict;
use crate::engine::events::Modifier;
use crate::engine::hooks::{
    BuildStatBlock, ConditionDuration, Opportunity, PlanAttack, PlanObjectAttack, PowerNumbers, RestTerms,
    StepCost, UseTerms,
};
use crate::engine::plans::{AttackOccasion, AttackPlan, D20Test, DamageSource, OtherDice};
use crate::engine::query::flanking;
use crate::engine::state::{Id, Seconds, Until, WorldExt};
use crate::grid::Feet;

fn forbid(verdict: &mut Verdict, scope: Scope, effect: &RuleEffect) {
    if let (RuleEffect::Forbid(why), Ok(())) = (effect, &verdict) {
        *verdict = Err(scope.refusal(why));
    }
}

impl ClauseHook for D20Test {
    fn subject(&self, _: RuleTrigger) -> Option<Id> {
        Some(self.who)
    }

    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_test(self))
    }

    fn change_plan(&mut self, world: &World, scope: Scope, effect: &RuleEffect) {
        match effect {
            RuleEffect::Bonus(amount) => {
                let amount = scope.dice(world, amount);
                self.add(amount.added.bonus(), scope.reason());
                for (list, dice) in
                    [(&mut self.bonus_dice, amount.added.bare()), (&mut self.penalty_dice, amount.subtracted)]
                {
                    list.extend((!dice.is_nothing()).then(|| (dice, scope.reason())));
                }
            }
            RuleEffect::Advantage => self.advantage.push(scope.reason()),
            RuleEffect::Disadvantage => self.disadvantage.push(scope.reason()),
            RuleEffect::Fail => self.fails = Some(scope.reason()),
            RuleEffect::CriticalOn(face) => {
                self.critical_on = self.critical_on.min(scope.number(world, face))
            }
            RuleEffect::RollWith(dice, low, high) => {
                let dice = OtherDice {
                    dice: dice.clone(),
                    low: (*low).into(),
                    high: (*high).into(),
                    reason: scope.reason(),
                };
                self.other_dice = Some(dice.into());
            }
            RuleEffect::DieAtLeast(face) => {
                let face = scope.number(world, face).clamp(1, 20);
                self.floor =
                    self.floor.take().filter(|it| it.0 >= face).or(Some((face, scope.active.name.clone())));
            }
            RuleEffect::TargetRolls => self.is_defended = true,
            RuleEffect::Secret => self.is_secret = true,
            _ => {}
        }
    }
}

/// Returns twice the dice and twice the flat part, which stand for doubled damage in a plan.
fn doubled(dice: &Dice) -> Dice {
    Dice::default().and(dice, 2)
}

/// Applies an effect that changes what an attack's hit does.
pub fn change_hit(attack: &mut AttackPlan, world: &World, scope: Scope, effect: &RuleEffect) {
    let (amount, kind) = match effect {
        RuleEffect::ExtraDamage(amount) => (amount, attack.damage.first().map(|it| it.1)),
        RuleEffect::ExtraDamageOf(amount, kind) => (amount, Some(*kind)),
        RuleEffect::MakeCritical => return attack.auto_critical = Some(scope.reason()),
        RuleEffect::HalfDice => return attack.damage.iter_mut().take(1).for_each(|it| it.0 = it.0.halved()),
        RuleEffect::DoubleDamage => return attack.damage.iter_mut().for_each(|it| it.0 = doubled(&it.0)),
        RuleEffect::Maximise => return attack.is_maximised = true,
        RuleEffect::IgnoreLongRange => return attack.test.disadvantage.retain(|it| *it != LONG_RANGE.into()),
        RuleEffect::NoAdvantage => return attack.test.advantage.clear(),
        RuleEffect::ExtraWeaponDice(count) => {
            return attack.extra_dice = attack.extra_dice.saturating_add(scope.count(world, count));
        }
        RuleEffect::RerollDamage(count, highest) => {
            return attack.rerolls =
                attack.rerolls.max((scope.count(world, count), scope.count(world, highest)));
        }
        RuleEffect::DamageBecomes(kind) => {
            return attack.damage.iter_mut().take(1).for_each(|it| it.1 = *kind);
        }
        RuleEffect::MakeMagical => return attack.mundane = false,
        _ => return,
    };
    let dice = scope.dice(world, amount).as_dice();
    match (kind, attack.damage.first_mut()) {
        // Each part of the damage is at least 0, so a penalty has to come off the weapon's own.
        (_, Some(first)) if dice.most() < 0 => first.0 = first.0.clone().and(&dice, 1),
        (Some(kind), _) if !dice.is_nothing() => attack.damage.push((dice, kind, scope.label())),
        _ => {}
    }
}

impl ClauseHook for PlanAttack {
    fn subject(&self, trigger: RuleTrigger) -> Option<Id> {
        Some(if trigger == RuleTrigger::Attacking { self.attack.test.who } else { self.attack.target })
    }

    fn situation(&self, _: &World, trigger: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_attack(&self.attack, trigger == RuleTrigger::Attacking))
    }

    fn change_plan(&mut self, world: &World, scope: Scope, effect: &RuleEffect) {
        let (attack, clause) = (&mut self.attack, &scope.active.clause);
        if clause.then.first().is_some_and(|first| std::ptr::eq(first, effect)) {
            attack.once.extend(clause.once_per_turn.clone().map(|id| (scope.me, id)));
            attack.price += clause.offer.as_ref().map_or(0, |_| worth::price_of_box(world, scope));
            let flanks = scope.attack(world).filter(|_| clause.requirements.contains(&Requirement::Flanking));
            attack
                .test
                .helpers
                .extend(flanks.and_then(|(by, target)| flanking::partner(by, target)).map(|it| it.id));
        }
        if let RuleEffect::ArmourClass(amount) = effect
            && let value = scope.number(world, amount)
            && value != 0
        {
            attack.test.raised.push(Modifier { value, reason: scope.reason() });
            attack.test.needs = attack.test.needs.map(|it| it + value);
        }
        attack.test.change_plan(world, scope, effect);
        change_hit(attack, world, scope, effect);
        forbid(&mut self.verdict, scope, effect);
    }
}

impl ClauseHook for PlanObjectAttack {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        let is_melee = self.weapon.range.is_none();
        Some(Situation {
            attacker: Some(self.test.who),
            is_melee: Some(is_melee),
            means: Some(if is_melee { DamageSource::Melee } else { DamageSource::Shot }),
            occasion: Some(if self.is_off_hand { AttackOccasion::OffHand } else { AttackOccasion::Turn }),
            properties: Some(self.weapon.properties.clone().into()),
            name: Some((&self.weapon.name).into()),

            ..Situation::of_test(&self.test)
        })
    }

    fn change_plan(&mut self, world: &World, scope: Scope, effect: &RuleEffect) {
        match (effect, self.damage.first_mut()) {
            (RuleEffect::HalfDice, Some(first)) => first.0 = first.0.halved(),
            (RuleEffect::ExtraDamage(amount), Some(first)) => {
                first.0 = first.0.clone().and(&scope.dice(world, amount).as_dice(), 1)
            }
            (RuleEffect::DoubleDamage, _) => self.damage.iter_mut().for_each(|it| it.0 = doubled(&it.0)),
            (RuleEffect::Maximise, Some(first)) => first.0 = Dice::flat(first.0.most()),
            (RuleEffect::ExtraDamageOf(amount, kind), _) => {
                self.damage.push((scope.dice(world, amount).as_dice(), *kind))
            }
            _ => self.test.change_plan(world, scope, effect),
        }
    }
}

impl ClauseHook for UseTerms {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_use(&self.used))
    }

    fn change_plan(&mut self, _: &World, scope: Scope, effect: &RuleEffect) {
        match effect {
            RuleEffect::Costs(cost) => self.used.cost = *cost,
            RuleEffect::MayCost(cost) => self.alternative = Some(*cost),
            RuleEffect::AllowWithBonusSpell => self.shares_turn = true,
            _ => forbid(&mut self.verdict, scope, effect),
        }
    }
}

impl ClauseHook for PowerNumbers {
    fn subject(&self, _: RuleTrigger) -> Option<Id> {
        Some(self.used.who)
    }

    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_use(&self.used))
    }

    fn change_plan(&mut self, world: &World, scope: Scope, effect: &RuleEffect) {
        let more = |dice: &Dice, amount| dice.clone().and(&scope.dice(world, amount).as_dice(), 1);
        match effect {
            RuleEffect::ExtraDamage(amount) => self.damage = more(&self.damage, amount),
            RuleEffect::ExtraHealing(amount) => self.healing = more(&self.healing, amount),
            RuleEffect::ExtraDc(amount) => self.dc += scope.number(world, amount),
            RuleEffect::RerollDamage(count, highest) => {
                self.rerolls = (scope.count(world, count), scope.count(world, highest))
            }
            RuleEffect::ExtraRange(_) | RuleEffect::ExtraTargets(_) | RuleEffect::DoubleDuration => {
                let def = self.altered.get_or_insert_with(|| Box::new(PowerDef::clone(&self.used.power)));
                match (effect, &mut def.aim) {
                    (RuleEffect::ExtraRange(feet), _) => {
                        def.melee |= def.range <= Feet::SQUARE;
                        def.range = (def.range + Feet(scope.number(world, feet))).max(Feet::ZERO);
                    }
                    (RuleEffect::ExtraTargets(more), Aim::Creatures(count) | Aim::Missiles(count)) => {
                        *count = count.saturating_add(scope.count(world, more))
                    }
                    (RuleEffect::DoubleDuration, _) => def.double_duration(),
                    _ => {}
                }
            }
            RuleEffect::Maximise => self.is_maximised = true,
            RuleEffect::HalfOnSave => self.is_half_on_save = true,
            RuleEffect::SpareAllies(count) => {
                self.spared_allies = self.spared_allies.max(scope.number(world, count).clamp(0, 255) as u8)
            }
            _ => {}
        }
    }
}

impl ClauseHook for StepCost {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation {
            from: Some((self.who, self.to)),
            stepped_from: Some(self.from),
            feet: self.length,
            ..Situation::of(self.who)
        })
    }

    fn change_plan(&mut self, world: &World, scope: Scope, effect: &RuleEffect) {
        if let RuleEffect::ExtraMovementCost(feet) = effect {
            self.cost = (self.cost + Feet(scope.number(world, feet))).max(Feet::SQUARE);
        }
        forbid(&mut self.verdict, scope, effect);
    }
}

impl ClauseHook for Opportunity {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation { attacker: Some(self.who), target: Some(self.target), ..Situation::of(self.who) })
    }

    fn change_plan(&mut self, _: &World, _: Scope, effect: &RuleEffect) {
        match effect {
            RuleEffect::Forbid(_) => self.allowed = false,
            RuleEffect::Costs(cost) => self.free = *cost == Cost::Free,
            _ => {}
        }
    }
}

/// Returns the length that an effect gives a rest, if it gives one.
pub fn rest_minutes(world: &World, scope: Scope, effect: &RuleEffect) -> Option<u32> {
    match effect {
        RuleEffect::Hours(hours) => Some(60 * scope.number(world, hours).max(0) as u32),
        RuleEffect::Minutes(minutes) => Some(scope.number(world, minutes).max(0) as u32),
        _ => None,
    }
}

impl ClauseHook for RestTerms {
    fn situation(&self, world: &World, _: RuleTrigger) -> Option<Situation> {
        let who = self.who.or_else(|| world.side(Side::Party).next().map(|it| it.id))?;
        Some(Situation { rest: Some(self.kind), ..Situation::of(who) })
    }

    fn change_plan(&mut self, world: &World, scope: Scope, effect: &RuleEffect) {
        if let Some(minutes) = rest_minutes(world, scope, effect) {
            self.lasts = Seconds::minutes(1).times(minutes);
        }
        forbid(&mut self.verdict, scope, effect);
    }
}

impl ClauseHook for ConditionDuration {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation { condition: Some(self.active.id.clone()), ..Situation::of(self.who) })
    }

    fn change_plan(&mut self, world: &World, scope: Scope, effect: &RuleEffect) {
        if let RuleEffect::Lasts(duration) = *effect {
            self.duration = duration;
            self.active.until = Until::after(
                duration,
                world.progress().clock,
                self.active.source.unwrap_or(self.who),
                self.who,
            );
            self.active.escape = self.save.filter(|_| duration.repeats_save());
            self.changed_by = scope.rule.map(|it| it.rule);
        }
    }
}

impl ClauseHook for BuildStatBlock {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of(self.who))
    }

    fn change_plan(&mut self, _: &World, scope: Scope, effect: &RuleEffect) {
        if let RuleEffect::Gain(effect) = effect {
            self.traits.push(Trait::new(&*scope.active.name, "", vec![effect.clone()]));
        }
    }
}
