//! Estimates how good or bad a condition is, for one whose author has not said.

use super::{RuleEffect, RuleTrigger};
use crate::content::{ConditionDef, Content, Effect, Rolls};

/// Returns 1 for the creature's own rolls, and -1 for attacks against it.
fn side(rolls: Rolls) -> i32 {
    let is_against = matches!(
        rolls,
        Rolls::AttacksAgainst | Rolls::AttacksAgainstFromNear | Rolls::AttacksAgainstFromAfar
    );
    if is_against { -1 } else { 1 }
}

fn of_effect(effect: &Effect) -> i32 {
    match effect {
        Effect::Advantage(rolls) => 3 * side(*rolls),
        Effect::Disadvantage(rolls) | Effect::Fails(rolls) => -3 * side(*rolls),
        Effect::Bonus(rolls, bonus) => i32::from(*bonus) * side(*rolls),
        Effect::BonusDice(rolls, dice) => dice.average() * side(*rolls),
        Effect::PenaltyDice(rolls, dice) => -dice.average() * side(*rolls),
        Effect::ArmourClass(bonus) | Effect::WeaponDamage(bonus) => 2 * i32::from(*bonus),
        Effect::DamageEachTurn(dice, _) | Effect::DamageAtTurnEnd(dice, _) => -2 * dice.average(),
        Effect::Regenerates(amount, _) => 2 * i32::from(*amount),
        Effect::Speed(feet) => feet.0 / 10,
        Effect::ResistsAll
        | Effect::ImmuneToAll
        | Effect::Hasted
        | Effect::ExtraAttack
        | Effect::Invisible => 8,
        Effect::Resists(_) | Effect::Immune(_) | Effect::ResistsMundane => 2,
        Effect::NoActions | Effect::NoAction | Effect::OnlyFlees => -10,
        Effect::NoSpeed | Effect::Blind | Effect::NoSpells | Effect::NoHealing | Effect::Vulnerable(_) => -3,
        Effect::HalfSpeed | Effect::NoReactions | Effect::OneAttack | Effect::OneOrOther => -2,
        _ => 0,
    }
}

/// Returns the worth of a clause's effect to the creature that it helps: the attacker, or the roller.
fn of_rule_effect(effect: &RuleEffect) -> i32 {
    match effect {
        RuleEffect::Advantage | RuleEffect::ExtraDamage(_) | RuleEffect::ExtraDamageOf(..) => 3,
        RuleEffect::Bonus(amount) if amount.text.starts_with('-') => -2,
        RuleEffect::Bonus(_) | RuleEffect::Heal(_) | RuleEffect::TemporaryHitPoints(_) => 2,
        RuleEffect::Disadvantage | RuleEffect::Fail | RuleEffect::Forbid(_) | RuleEffect::Damage(..) => -3,
        RuleEffect::NoDamage | RuleEffect::Miss | RuleEffect::SetDamage(_) => -4,
        _ => 0,
    }
}

impl ConditionDef {
    /// Estimates the condition's `worth` from what it does.
    pub fn estimated_worth(&self, content: &Content) -> i8 {
        let included =
            self.includes.iter().filter_map(|id| content.conditions.get(id)).map(|it| it.worth.into());
        let clauses = self.clauses.iter().map(|clause| {
            let helps_attacker = matches!(
                clause.when,
                RuleTrigger::Attacked | RuleTrigger::BeingHit | RuleTrigger::TakingDamage
            );
            clause.then.iter().map(of_rule_effect).sum::<i32>() * if helps_attacker { -1 } else { 1 }
        });
        self.effects.iter().map(of_effect).chain(included).chain(clauses).sum::<i32>().clamp(-20, 20) as i8
    }
}
