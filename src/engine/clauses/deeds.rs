//! The effects that are done to a creature, and that the log shows.

use bevy::prelude::World;

use super::effects::{Firing, contest, first_attack};
use super::scope::Scope;
use super::{prices, worth};
use crate::content::language::{Amount, RuleEffect, RuleTrigger};
use crate::content::{Ability, DamageKind, Dice, Outcome};
use crate::engine::character::{gear, status};
use crate::engine::combat::{
    attack_rolls, conditions, corrosion, d20_rolls, damage, death, dropped_weapons, extra_turns, heads,
    healing, initiative, spending,
};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::dungeon::encounters;
use crate::engine::events::{Note, message};
use crate::engine::magic::{concentration, outcomes, powers, slots};
use crate::engine::movement::falling;
use crate::engine::plans::{D20Test, Damage, DamageSource};
use crate::engine::questions::{Choice, ChoiceOption, ask};
use crate::engine::state::conditions::{FLED, STABLE};
use crate::engine::state::{Id, OutcomeSet, Spent, StatBlock, Statistics, TurnBudget, WorldExt};
use crate::grid::Feet;

fn spend_hit_dice(world: &mut World, who: Id, most: i32) {
    for count in 0..most {
        let hero = world.creature(who);
        let (die, missing) = (
            Dice::new(1, hero.next_hit_die().into()).plus(hero.modifier(Ability::Con)),
            hero.max_hp() - hero.hp(),
        );
        if hero.spent().hit_dice >= hero.sheet.level || missing == 0 {
            return;
        }
        let options = vec![ChoiceOption::word("more", "Spend another"), ChoiceOption::word("stop", "Stop")];
        let (prompt, usual) = (
            message!("more-hit-dice", "{who} is {missing} hit points short.", missing).about(who),
            usize::from(missing <= die.average() / 2),
        );
        if count > 0
            && ask::ask(world, Choice { who, prompt, options, suggested: usual, passive: usual }) == 1
        {
            return;
        }
        world.edit(who, |spent: &mut Spent| spent.hit_dice += 1);
        world.resource_mut::<Statistics>().add(Statistics::HIT_DICE);
        let thrown = throw::roll(world, Some(who), RollPurpose::Other, &die, "hit die");
        healing::heal(world, who, thrown.total(), Some(thrown));
    }
}

fn break_shield(world: &mut World, scope: Scope) {
    let who = world.creature(scope.it);
    let worn =
        who.gear().find(|it| it.1.shield.is_some() && who.sheet.worn.contains(&it.1.id)).map(|it| it.0);
    let mut sheet = crate::content::CreatureDef::clone(who.unmodified_sheet());
    if worn.is_some() || sheet.shield {
        scope.say(world, Note::ShieldBroken);
    }
    if let Some(item) = worn {
        gear::consume(world, scope.it, item);
    } else if std::mem::take(&mut sheet.shield) {
        sheet.ac = sheet.ac.saturating_sub(2);
        world.set(scope.it, StatBlock(sheet.into()));
        status::refresh(world, scope.it);
    }
}

fn flee(world: &mut World, who: Id) {
    if !world.creature(who).is_hero() {
        conditions::give(world, who, &FLED);
        concentration::break_concentration(world, who);
        death::release_victims(world, who);
        encounters::send_offstage(world, who);
    }
}

impl Firing<'_> {
    /// Applies an outcome of a content pack to the creature that a scope is turned to.
    fn deliver(&self, world: &mut World, scope: Scope, outcome: Outcome) {
        self.origin(scope).also(world, scope.it, &[outcome], &[]);
    }

    fn deal_damage(&self, world: &mut World, scope: Scope, amount: &Amount, kind: DamageKind) {
        let dice = scope.dice(world, amount).as_dice();
        let wounds = vec![damage::roll(world, Some(scope.me), &dice, kind, scope.label())];
        let blow = match self
            .origin
            .as_ref()
            .filter(|it| it.power.is_some() && scope.situation.target == Some(scope.it))
        {
            Some(power) => {
                let wounds = power.damage_for(world.creature(scope.it), self.has_saved, &wounds);
                Damage { saved: self.has_saved, ..power.blow(world, scope.it, wounds) }
            }
            None => {
                let from = Some((scope.me, world.creature(scope.me).space.footprint()))
                    .filter(|_| scope.it != scope.me);
                // Such damage throws nobody, since it has no weapon or area behind it.
                Damage {
                    from,
                    means: if from.is_some() { DamageSource::Power } else { DamageSource::Other },
                    gentle: true,
                    ..Damage::new(scope.it, wounds)
                }
            }
        };
        damage::deal(world, blow);
    }

    /// Does an effect that the log shows to a creature that is alive and on the board.
    pub(super) fn apply_deed(&mut self, world: &mut World, scope: Scope, effect: &RuleEffect) {
        let who = scope.it;
        match effect {
            RuleEffect::Damage(amount, kind) => self.deal_damage(world, scope, amount, *kind),
            RuleEffect::Heal(amount) => {
                let dice = scope.dice(world, amount).as_dice();
                let thrown = throw::roll(world, Some(scope.me), RollPurpose::Other, &dice, scope.label());
                healing::heal_by(world, who, scope.me, thrown.total(), Some(thrown));
            }
            RuleEffect::HitPoints(amount) => {
                match (scope.roll(world, amount).max(1), world.creature(who).hp()) {
                    (wanted, now) if wanted > now => healing::restore(world, who, wanted - now, None),
                    (wanted, now) => {
                        damage::lose(world, who, &Dice::flat(now - wanted), wanted, scope.label())
                    }
                }
            }
            RuleEffect::TemporaryHitPoints(amount) => {
                let amount = scope.roll(world, amount).max(0);
                healing::give_temporary_hit_points(world, who, amount, None);
            }
            RuleEffect::Give(id, duration) => {
                self.deliver(world, scope, Outcome::Apply(id.clone(), *duration))
            }
            RuleEffect::Outcome(outcome) => self.deliver(world, scope, outcome.clone()),
            RuleEffect::Exhaust(levels) => match scope.roll(world, levels).clamp(-20, 20) {
                more @ 0.. => (0..more).for_each(|_| conditions::exhaust(world, who)),
                fewer => (fewer..0).for_each(|_| self.deliver(world, scope, Outcome::Refresh)),
            },
            RuleEffect::Push(feet) => {
                let distance = Feet(scope.roll(world, feet).clamp(0, 500)).floored();
                if let Some(from) =
                    [Some(scope.me), scope.situation.attacker].into_iter().flatten().find(|it| *it != who)
                {
                    falling::push(world, who, world.creature(from).space.footprint(), distance);
                }
            }
            RuleEffect::Attack(targets) => {
                for target in scope.each(world, *targets) {
                    let (me, other) = (world.creature(who), world.creature(target));
                    let is_able = me.is_present() && !me.is_incapacitated() && other.is_present();
                    if let Some((with, plan)) = is_able.then(|| first_attack(me, other, false)).flatten() {
                        attack_rolls::strike(world, plan, with);
                    }
                }
            }
            RuleEffect::ExtraMovement(feet) => {
                let more = Feet(scope.roll(world, feet).clamp(-500, 500));
                world.edit(who, |budget: &mut TurnBudget| {
                    budget.moved = (budget.moved - more).max(Feet(-500))
                });
            }
            RuleEffect::ChangeInitiative(amount) => {
                let by = scope.roll(world, amount);
                initiative::change(world, who, by);
                initiative::of(world.creature(who))
                    .into_iter()
                    .for_each(|total| scope.say(world, Note::InitiativeSet { total }));
            }
            RuleEffect::SpendHitDice(most) => spend_hit_dice(world, who, scope.number(world, most)),
            RuleEffect::Stabilise => {
                death::stabilise(world, who);
                if world.creature(who).hp() == 0 && scope.active.clause.when == RuleTrigger::DropsToZero {
                    conditions::set(world, who, &STABLE, true);
                }
            }
            RuleEffect::BreakConcentration => concentration::break_concentration(world, who),
            RuleEffect::Die => death::slay(world, who),
            RuleEffect::Flee => flee(world, who),
            RuleEffect::DropWeapon => dropped_weapons::drop_weapon(world, who),
            RuleEffect::BreakShield => break_shield(world, scope),
            RuleEffect::CorrodeWeapon => {
                let attack = scope.weapon(world).filter(|_| scope.situation.attacker == Some(who)).cloned();
                attack.iter().for_each(|it| corrosion::corrode_weapon(world, who, it));
            }
            RuleEffect::Lose(amount) => {
                damage::lose(world, who, &scope.dice(world, amount).as_dice(), 1, scope.label())
            }
            RuleEffect::Bleed(amount) => {
                damage::lose(world, who, &scope.dice(world, amount).as_dice(), 0, scope.label())
            }
            RuleEffect::Halt => spending::halt(world, who),
            RuleEffect::Spend(cost) => spending::pay(world, who, *cost),
            RuleEffect::GrowHeads(amount) => {
                let more = scope.roll(world, amount);
                heads::grow(world, who, more);
            }
            RuleEffect::RollAtLeast(dice, least, then) => {
                let rolled = scope.roll(world, dice);
                if rolled >= scope.number(world, least) {
                    self.apply(world, scope, then);
                }
            }
            RuleEffect::Use(id) => powers::use_freely(world, scope.me, id, who, None),
            RuleEffect::Repeat => {
                scope.situation.used.iter().for_each(|used| powers::repeat(world, used, who))
            }
            RuleEffect::DestroyItem(id) => {
                let item = world.creature(who).gear().find(|it| it.1.id == *id).map(|it| it.0);
                item.into_iter().for_each(|item| gear::consume(world, who, item));
            }
            RuleEffect::DropToZero => {
                damage::lose(world, who, &Dice::flat(world.creature(who).hp()), 0, scope.label())
            }
            RuleEffect::Recharge(id, amount) => {
                let (count, item) = (scope.roll(world, amount), prices::charged(world.creature(who), id));
                item.into_iter().for_each(|item| gear::add_charges(world, who, item, count));
            }
            RuleEffect::ExtraTurnAt(initiative) => {
                extra_turns::grant_at(world, who, scope.number(world, initiative))
            }
            RuleEffect::DelayTurn => extra_turns::delay(world, who),
            RuleEffect::ExtraTurns(count) => {
                let count = scope.roll(world, count);
                extra_turns::grant(world, who, count);
            }
            RuleEffect::RecoverSlots(levels) => {
                _ = slots::recover_slots(world, who, scope.number(world, levels).clamp(0, 99) as u8)
            }
            RuleEffect::Harm(harm) => {
                // What a condition does to its own creature is the doing of its source.
                let is_suffered = who == scope.me && scope.active.clause.when != RuleTrigger::Dies;
                let by = if is_suffered { scope.active.source } else { Some(scope.me) };
                outcomes::harm(world, harm, &scope.active.name, by, who);
            }
            RuleEffect::Either(first, then, second, otherwise) => {
                let sign = if world.creature(who).side() == world.creature(scope.me).side() { 1 } else { -1 };
                let [one, other] = [then, otherwise].map(|it| sign * worth::of_effects(world, scope, it, 0));
                let (options, name) =
                    (ChoiceOption::numbered([first, second]), scope.active.name.to_string());
                let prompt = message!("either", "{other}'s {name} gives {who} a choice.", name)
                    .about_two(who, scope.me);
                let picked = ask::ask(
                    world,
                    Choice { who, prompt, options, suggested: usize::from(other > one), passive: 0 },
                );
                self.apply(world, scope, if picked == 0 { then } else { otherwise });
            }
            RuleEffect::Save(ability, dc, failure) => {
                let mut test = D20Test::save(world.creature(who), *ability).against(scope.number(world, dc));
                for id in failure
                    .iter()
                    .filter_map(|it| if let RuleEffect::Give(id, _) = it { Some(id) } else { None })
                {
                    test.resist(world.creature(who), id);
                }
                test.is_serious = true;
                let save = test.needs.map(|dc| (*ability, dc));
                if !test.roll(world).success {
                    let outer = self.origin.replace(OutcomeSet { save, half: false, ..self.origin(scope) });
                    self.apply(world, scope, failure);
                    self.origin = outer;
                }
            }
            RuleEffect::Try(roll, dc, success, failure) => {
                let succeeds = D20Test::of(world.creature(who), *roll)
                    .against(scope.number(world, dc))
                    .roll(world)
                    .success;
                self.apply(world, scope, if succeeds { success } else { failure });
            }
            RuleEffect::Contest(roll, skills, win) => {
                let wins = contest(world, scope, *roll, skills)
                    .is_some_and(|(own, other)| d20_rolls::contest(world, own, other));
                self.apply(world, scope, if wins { win } else { &[] });
            }
            _ => {}
        }
    }
}

/// Whether an effect is done to a creature, and is not a change to a hook.
pub fn is_deed(effect: &RuleEffect) -> bool {
    use RuleEffect as E;
    matches!(
        effect,
        E::Damage(..)
            | E::Heal(_)
            | E::HitPoints(_)
            | E::TemporaryHitPoints(_)
            | E::Give(..)
            | E::Outcome(_)
            | E::Exhaust(_)
            | E::Push(_)
            | E::Attack(_)
            | E::ExtraMovement(_)
            | E::ChangeInitiative(_)
            | E::SpendHitDice(_)
            | E::Stabilise
            | E::Die
            | E::BreakConcentration
            | E::Flee
            | E::DropWeapon
            | E::BreakShield
            | E::Save(..)
            | E::Try(..)
            | E::Contest(..)
            | E::CorrodeWeapon
            | E::DestroyItem(_)
            | E::Use(_)
            | E::Lose(_)
            | E::Bleed(_)
            | E::Halt
            | E::Spend(_)
            | E::GrowHeads(_)
            | E::RollAtLeast(..)
            | E::DelayTurn
            | E::Repeat
            | E::DropToZero
            | E::Recharge(..)
            | E::ExtraTurnAt(_)
            | E::ExtraTurns(_)
            | E::RecoverSlots(_)
            | E::Harm(_)
            | E::Either(..)
    )
}

/// Whether an effect is a deed, or holds one.
pub fn has_deed(effect: &RuleEffect) -> bool {
    match effect {
        RuleEffect::To(_, then) | RuleEffect::ToOneOf(_, then) | RuleEffect::If(_, then) => {
            then.iter().any(has_deed)
        }
        RuleEffect::IfElse(_, then, otherwise) => then.iter().chain(otherwise).any(has_deed),
        other => is_deed(other),
    }
}
