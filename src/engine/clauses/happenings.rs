//! The mutating hooks that clauses can join, and the changes that they can make to each.

use bevy::prelude::World;

use super::plans::{change_hit, rest_minutes};
use super::run::ClauseHook;
use super::scope::Scope;
use super::situation::Situation;
use crate::content::language::{Requirement, RuleEffect, RuleTrigger};
use crate::content::{Dice, Rest};
use crate::engine::combat::damage;
use crate::engine::events::{DamageStep, Ignored, Journal, Modifier, Note, damage_part};
use crate::engine::hooks::{
    AfterAttack, AfterChange, AfterDamage, AfterDeath, AfterFall, AfterPower, AfterRoll, AttackHit,
    BeforeAttack, BeforeDamage, BeforeRoll, Casting, Dashed, DayPassed, DeathSavesCounted, Dropping, Entered,
    FightOver, FightStart, HealingRoll, InitiativeRoll, LevelGained, NewTurnOrder, PlanAttack, PowerUsed,
    RestEnd, RestStart, RoundStart, SaveRepeated, Slaying, Stepped, StoodUp, TakingAction, Targeted, TurnEnd,
    TurnStart, ZeroHitPoints,
};
use crate::engine::plans::AttackPlan;
use crate::engine::state::WorldExt;
use crate::engine::state::conditions::STABLE;

/// Implements [`ClauseHook`] for hooks that no effect changes, from the situation that each describes.
macro_rules! unchanging {
    ($($hook:ty: |$it:pat_param, $trigger:pat_param| $situation:expr;)*) => {$(
        impl ClauseHook for $hook {
            fn situation(&self, _: &World, $trigger: RuleTrigger) -> Option<Situation> {
                let $it = self;
                $situation.into()
            }
        }
    )*};
}

unchanging! {

    AfterAttack: |it, trigger| Situation {
        damage: it.taken.clone().unwrap_or_default(),
        ..Situation::of_attack(&it.attack, trigger == RuleTrigger::AfterAttacking)
            .after(&crate::engine::events::D20Roll { success: it.taken.is_some(), ..it.roll.clone() })
    };
    AfterDamage: |it, trigger| Situation::of_damage(&it.blow, trigger == RuleTrigger::DealtDamage)
        .map(|situation| Situation { damage: it.taken.clone(), ..situation })
        .filter(|situation| situation.total_damage() > 0);
    DeathSavesCounted: |it, _| Situation::of(it.who);
    AfterDeath: |it, _| Situation::of(it.0);
    AfterPower: |it, _| Situation { healed: it.healed, ..Situation::of_use(&it.used) };
    Dashed: |it, _| Situation::of(it.0);
    Entered: |it, _| Situation { target: Some(it.other), ..Situation::of(it.who) };
    SaveRepeated: |it, _| Situation { condition: Some(it.condition.clone()), ..Situation::of(it.roll.who).after(&it.roll) };
    Stepped: |it, _| Situation { feet: it.length, ..Situation::of(it.who) };
    AfterFall: |it, _| Situation { feet: it.height, ..Situation::of(it.who) };
    StoodUp: |it, _| Situation::of(it.0);
    TurnStart: |it, trigger| if trigger == RuleTrigger::AnyTurnStarts { Situation::default() } else { Situation::of(it.0) };
    DayPassed: |it, _| Situation { condition: it.condition.clone(), ..Situation::of(it.who) };
    TurnEnd: |it, _| Situation::of(it.0);
    LevelGained: |it, _| Situation::of(it.0);
    RestEnd: |it, trigger| (trigger == RuleTrigger::RestEnds || it.kind == Rest::Long)
        .then(|| Situation { rest: Some(it.kind), ..Situation::of(it.who) });
    FightStart: |_, _| Situation::default();
    FightOver: |_, _| Situation::default();
    NewTurnOrder: |_, _| Situation::default();

}

impl ClauseHook for BeforeRoll {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_test(&self.0))
    }

    /// The plan has the changes of every clause but those that had to be asked about.
    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        if scope.active.clause.is_question() {
            self.0.change_plan(world, scope, effect);
        }
    }
}

impl ClauseHook for BeforeAttack {
    fn situation(&self, _: &World, trigger: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_attack(&self.0, trigger == RuleTrigger::Attacking))
    }

    /// The plan has the changes of every clause but those that had to be asked about.
    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        if let RuleEffect::Retarget(who) = *effect {
            let (by, strike) = (self.0.test.who, self.0.strike.clone());
            let other = scope.each(world, who).into_iter().find(|&it| it != self.0.target && it != by);
            let replan = |(id, strike)| {
                AttackPlan::regardless(
                    world.creature(by).as_if_at(self.0.test.from),
                    world.creature(id),
                    &strike,
                )
                .ok()
            };
            if let Some((attack, _)) = other.zip(strike).and_then(replan) {
                scope.about(attack.target).say(world, Note::Retargeted);
                self.0 = attack;
            }
        } else if scope.active.clause.is_question() {
            let mut plan = PlanAttack { attack: self.0.clone(), verdict: Ok(()) };
            plan.change_plan(world, scope, effect);
            self.0 = plan.attack;
        }
    }
}

impl ClauseHook for Targeted {
    fn situation(&self, _: &World, trigger: RuleTrigger) -> Option<Situation> {
        let (subject, attacker) = (Some(self.target), Some(self.used.who));
        (!self.is_negated && self.area.is_some() == (trigger == RuleTrigger::Caught)).then(|| Situation {
            subject,
            attacker,
            ..Situation::of_use(&self.used)
        })
    }

    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        self.is_negated |= *effect == RuleEffect::Negate;
        if let RuleEffect::Retarget(who) = *effect
            && let Some(other) =
                scope.each(world, who).into_iter().find(|&it| world.creature(it).is_present())
        {
            self.target = other;
            scope.about(other).say(world, Note::Retargeted);
        }
    }
}

impl ClauseHook for Dropping {
    /// Once one clause has kept the creature up, the others are saved for another time.
    fn situation(&self, world: &World, _: RuleTrigger) -> Option<Situation> {
        let situation =
            Situation::of_damage(&self.blow, false).filter(|_| world.creature(self.blow.target).hp() == 0)?;
        Some(Situation { damage: self.taken.clone(), ..situation })
    }
}

impl ClauseHook for Slaying {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        (!self.is_averted).then(|| Situation::of(self.who))
    }

    fn change(&mut self, _: &mut World, _: Scope, effect: &RuleEffect) {
        self.is_averted |= *effect == RuleEffect::Survive;
    }
}

impl ClauseHook for TakingAction {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        (!self.is_wasted).then(|| Situation::of(self.who))
    }

    fn change(&mut self, _: &mut World, _: Scope, effect: &RuleEffect) {
        self.is_wasted |= *effect == RuleEffect::Waste;
    }
}

impl ClauseHook for Casting {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        (!self.is_wasted && !self.is_postponed).then(|| Situation::of_use(&self.used))
    }

    fn change(&mut self, _: &mut World, _: Scope, effect: &RuleEffect) {
        self.is_wasted |= *effect == RuleEffect::Waste;
        self.is_postponed |= *effect == RuleEffect::Postpone;
    }
}

impl ClauseHook for AfterChange {
    /// A clause that applied after a secret edit would tell the players of it, so it waits for the next change.
    fn situation(&self, world: &World, _: RuleTrigger) -> Option<Situation> {
        (!world.resource::<Journal>().is_dm_editing).then(Situation::default)
    }
}

impl ClauseHook for PowerUsed {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_use(&self.0))
    }

    /// A changed cost or number has no line of its own in the log, so a house rule that changes one is named.
    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        if scope.rule.is_some()
            && scope.active.clause.then.first().is_some_and(|first| std::ptr::eq(first, effect))
        {
            scope.say(world, Note::ClauseApplied { name: scope.label() });
        }
    }
}

impl ClauseHook for RestStart {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation { rest: Some(self.kind), ..Situation::default() })
    }

    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        if let Some(minutes) =
            rest_minutes(world, scope, effect).filter(|_| world.heroes().first() == Some(&scope.me))
        {
            scope.say(world, Note::RestLength { minutes });
        }
    }
}

impl ClauseHook for AfterRoll {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of_test(&self.test).after(&self.roll))
    }

    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        let (AfterRoll { test, roll }, name) = (self, scope.label());
        // The DM's ruling on a result is final.
        if roll.amended {
            return;
        }
        match effect {
            RuleEffect::Bonus(amount) => {
                let mut value = 0;
                test.disclose(world, |world| value = scope.roll(world, amount));
                roll.modifiers.push(Modifier { value, reason: scope.reason() });
                roll.total += value;
                roll.success = test.succeeds(roll.face, roll.total);
            }
            RuleEffect::Reroll => {
                test.disclose(world, |world| scope.say(world, Note::ClauseApplied { name }));
                return *roll = test.throw(world);
            }
            RuleEffect::Succeed => roll.success = true,
            RuleEffect::Fail => (roll.success, roll.critical) = (false, false),
            _ => return,
        }
        let note = Note::RollChanged { name, total: roll.total, success: roll.needs.map(|_| roll.success) };
        test.disclose(world, |world| scope.about(roll.who).say(world, note));
    }
}

impl ClauseHook for AttackHit {
    fn situation(&self, world: &World, trigger: RuleTrigger) -> Option<Situation> {
        let is_critical = self.roll.critical || self.attack.auto_critical.is_some();
        let damage = self
            .attack
            .dice(world.creature(self.attack.test.who), is_critical)
            .map(|(dice, kind, _)| (dice.all().average(), kind))
            .collect();
        let situation = Situation::of_attack(&self.attack, trigger == RuleTrigger::Hitting).after(&self.roll);
        self.roll.success.then_some(Situation { is_critical, damage, ..situation })
    }

    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        match effect {
            RuleEffect::Miss => {
                (self.roll.success, self.roll.critical) = (false, false);
                scope.about(self.attack.target).say(world, Note::MissedAfterAll);
            }
            RuleEffect::NoDamage => self.attack.damage.clear(),
            RuleEffect::NoCritical => (self.roll.critical, self.attack.auto_critical) = (false, None),

            _ => change_hit(&mut self.attack, world, scope, effect),
        }
    }
}

impl ClauseHook for BeforeDamage {
    fn situation(&self, _: &World, trigger: RuleTrigger) -> Option<Situation> {
        Situation::of_damage(&self.blow, trigger == RuleTrigger::DealingDamage)
            .filter(|it| it.total_damage() > 0)
    }

    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        let wounds = &mut self.blow.wounds;
        let (total, Some(first)) = (wounds.iter().map(|it| it.amount).sum::<i32>(), wounds.first().cloned())
        else {
            return;
        };
        let wanted = match effect {
            RuleEffect::NoDamage => 0,
            RuleEffect::HalfDamage => {
                return *wounds =
                    damage_part::halved(std::mem::take(wounds), DamageStep::Changed(scope.reason()));
            }
            RuleEffect::DoubleDamage => {
                return wounds
                    .iter_mut()
                    .for_each(|it| *it = it.clone().scaled(4, DamageStep::Changed(scope.reason())));
            }
            RuleEffect::IgnoreResistance => {
                return wounds.iter_mut().for_each(|it| it.ignores = it.ignores.max(Ignored::Resistance));
            }
            RuleEffect::IgnoreImmunity => {
                return wounds.iter_mut().for_each(|it| it.ignores = Ignored::Immunity);
            }
            RuleEffect::SetDamage(amount) => scope.roll(world, amount),
            RuleEffect::ExtraDamage(amount) | RuleEffect::ExtraDamageOf(amount, _) => {
                let kind = if let RuleEffect::ExtraDamageOf(_, kind) = effect { *kind } else { first.kind };
                let dice = scope.dice(world, amount).as_dice();
                if dice.most() >= 0 {
                    let dice = dice.clone().and(&dice.bare(), self.blow.critical.into());
                    let extra = damage::roll(world, Some(scope.me), &dice, kind, scope.label());
                    return wounds.push(crate::engine::events::DamagePart {
                        mundane: first.mundane,
                        magical: first.magical,
                        ..extra
                    });
                }
                total + dice.average()
            }
            _ => return,
        };
        // The change falls first on a type that the clause names, and last on one that the target is immune to.
        let (mut change, target) = (wanted.max(0) - total, world.creature(self.blow.target));
        let mut in_order: Vec<_> = wounds.iter_mut().rev().collect();
        in_order.sort_by_key(|it| {
            let is_named = scope.active.clause.requirements.contains(&Requirement::DamageType(it.kind));
            (!is_named, damage::total_after_defences(target, std::slice::from_ref(it)) == 0)
        });
        for wound in in_order {
            let own = change.max(-wound.amount);
            (wound.amount, change) = (wound.amount + own, change - own);
            wound.working.0.extend((own != 0).then(|| DamageStep::Changed(scope.reason())));
        }
    }
}

impl ClauseHook for HealingRoll {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation {
            subject: Some(self.who),
            ..self.used.as_ref().map(Situation::of_use).unwrap_or_default()
        })
    }

    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        self.dice = match effect {
            RuleEffect::Maximise => Dice::flat(self.dice.most()),
            RuleEffect::Bonus(amount) => self.dice.clone().and(&scope.dice(world, amount).as_dice(), 1),
            _ => return,
        };
        scope.say(world, Note::ClauseApplied { name: scope.label() });
    }
}

impl ClauseHook for ZeroHitPoints {
    fn situation(&self, _: &World, trigger: RuleTrigger) -> Option<Situation> {
        let situation = Situation { damage: self.taken.clone(), ..Situation::of_damage(&self.blow, false)? };
        (self.was_down == (trigger == RuleTrigger::HurtAtZero)).then_some(situation)
    }

    fn change(&mut self, _: &mut World, _: Scope, effect: &RuleEffect) {
        self.settled |= *effect == RuleEffect::StayConscious;
    }

    fn finish(&mut self, world: &World) {
        let who = world.creature(self.blow.target);
        self.settled |= who.hp() > 0 || who.is_dead() || (!self.was_down && who.has(&STABLE));
    }
}

impl ClauseHook for RoundStart {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::default())
    }

    fn change(&mut self, _: &mut World, _: Scope, effect: &RuleEffect) {
        self.rerolls |= *effect == RuleEffect::RerollInitiative;
    }
}

impl ClauseHook for InitiativeRoll {
    fn situation(&self, _: &World, _: RuleTrigger) -> Option<Situation> {
        Some(Situation::of(self.who))
    }

    fn change(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        match effect {
            RuleEffect::Initiative(amount) => {
                let total = scope.roll(world, amount);
                scope.about(self.who).say(world, Note::InitiativeSet { total });
                self.total = Some(total);
            }
            RuleEffect::ChangeInitiative(amount) => self.bonus += scope.roll(world, amount),
            RuleEffect::InitiativeWith(ability) => self.ability = Some(*ability),
            RuleEffect::TiesAsListed => self.ties_as_listed = true,
            _ => {}
        }
    }
}
