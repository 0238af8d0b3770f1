//! Resolving an attack: the attack roll, the damage, and any other effects of a hit.

use bevy::prelude::World;

use super::{attack, conditions, damage, reactions};
use crate::content::DamageKind;
use crate::content::language::RuleTrigger;
use crate::engine::clauses;
use crate::engine::clauses::trace::{self, Subject};
use crate::engine::commands::Refusal;
use crate::engine::commands::refusal::require;
use crate::engine::dungeon::noticing;
use crate::engine::events::{DamagePart, GameEvent, Label, Note, WriteJournal};
use crate::engine::hooks::{AfterAttack, AttackHit, BeforeAttack, PlanAttack, RunHooks};
use crate::engine::magic::outcomes;
use crate::engine::plans::{AttackPlan, WeaponAttack};
use crate::engine::query::weapons;
use crate::engine::state::conditions::SHIELD_SLUNG;
use crate::engine::state::{ActiveCondition, Id, TurnBudget, Until, WorldExt};

/// The damage of each type that a hit has dealt.
type DamageDealt = Vec<(i32, DamageKind)>;

impl AttackPlan {
    /// Rolls the attack and deals its damage, then calls `then` with whoever it has hit. Returns whether it hit.
    pub fn resolve(self, world: &mut World, then: impl FnOnce(&mut World, Id, &DamageDealt)) -> bool {
        let (who, aimed_at, before) = (self.test.who, self.target, *world.creature(self.target).health());
        let kind = self.damage.first().map(|it| it.1).unwrap_or_default();
        noticing::reveal(world, who);
        let attacker = world.creature(who);
        let (was_able, triggers) = (
            !attacker.is_incapacitated(),
            attacker.game_state.triggers_for([attacker, attacker.other(aimed_at)]),
        );
        let is_awaited = attacker.game_state.has_systems_for::<BeforeAttack>(triggers);
        trace::plan(world, who, || PlanAttack { attack: self.clone(), verdict: Ok(()) });
        let mut attack = if is_awaited { trace::before(world, who, BeforeAttack(self)).0 } else { self };
        if is_awaited && was_able && world.creature(who).is_incapacitated() {
            return false;
        }
        let target = attack.target;
        let before = if target == aimed_at { before } else { *world.creature(target).health() };
        world.record(GameEvent::Aimed { who, target, ranged: !attack.is_melee(), kind });
        let mut roll = attack.test.roll(world);
        let margin = (roll.total - roll.needs.unwrap_or(0)).max(0);
        let mut hits = roll.success
            && !reactions::offer_armour_reaction(world, &attack, (!roll.critical).then_some(margin));
        if hits && world.game_state().has_systems::<AttackHit>() {
            AttackHit { attack, roll } = world.announce(AttackHit { attack, roll });
            hits = roll.success;
        }
        let lapsing = clauses::Lapsing::of(world.creature(target), RuleTrigger::AfterAttacked);
        let taken = hits.then(|| attack.land(world, roll.critical));
        if let Some(taken) = &taken {
            then(world, target, taken);
        }
        let mut hook = trace::after(world, who, Subject::Attack, AfterAttack { attack, roll, before, taken });
        lapsing.apply(world, &mut hook);
        hits
    }

    fn land(&self, world: &mut World, rolled_critical: bool) -> DamageDealt {
        let (who, critical) = (self.test.who, rolled_critical || self.auto_critical.is_some());
        if let Some(why) = self.auto_critical.as_ref().filter(|_| !rolled_critical) {
            world.say(self.target, Note::SureCritical { why: why.clone() });
        }
        for (who, id) in &self.once {
            world.edit(*who, |budget: &mut TurnBudget| budget.once.push(id.clone()));
        }
        let dice: Vec<_> = self.dice(world.creature(who), critical).collect();
        let rolled =
            |(dice, kind, label): (_, _, &Label)| damage::roll_as(world, Some(who), &dice, kind, label);
        let wounds: Vec<DamagePart> = dice.into_iter().map(rolled).collect();
        let mut blow = self.blow(wounds, critical);
        reactions::offer_to_halve(world, who, &mut blow);
        damage::deal(world, blow)
    }
}

/// Makes a weapon attack that is already paid for, if it is legal. Returns whether it hit.
pub fn with_weapon(world: &mut World, by: Id, target: Id, with: &WeaponAttack) -> Result<bool, Refusal> {
    require(world.creature(by).is_present() && world.creature(target).is_present(), Refusal::NoSuchCreature)?;
    AttackPlan::weapon(world.creature(by), world.creature(target), with)
        .map(|it| strike(world, it, with.with))
}

/// Resolves a planned weapon attack, including its riders and ammunition. Returns whether it hit.
pub fn strike(world: &mut World, attack_plan: AttackPlan, with: usize) -> bool {
    let (by, target) = (attack_plan.test.who, attack_plan.target);
    let attacker = world.creature(by);
    let attack = &attacker.sheet.attacks[with];
    let charge = attack.charge.iter().filter(|_| attack::is_charging(attacker, attack)).map(|it| &it.1);
    let (harms, name): (Vec<_>, _) =
        (charge.chain(&attack.rider).cloned().collect(), attack_plan.test.label.clone());

    let (slings, is_tracked) = (weapons::slings_shield(attacker, attack), attacker.sheet.training.is_some());
    let is_counted = is_tracked || attack.count.is_some();
    if slings {
        conditions::add(world, by, ActiveCondition::new(&SHIELD_SLUNG, Until::TurnStarts(by)));
    }
    if is_tracked {
        crate::engine::character::weapons::draw(world, by, with);
    }
    if is_counted && !attack_plan.is_melee() {
        crate::engine::character::weapons::spend_shot(world, by, with, world.creature(target).space.at);
    }
    attack_plan.resolve(world, |world, target, taken| {
        harms.iter().for_each(|harm| outcomes::ride(world, harm, &name, by, target, taken));
    })
}
