//! Which of a creature's actions could do some good now. The rest are kept off the short bar.

use super::Basic;
use crate::content::{Aim, AttackDef, ConditionId, Cost, Effect, Outcome, PowerDef, Side, Targets};
use crate::engine::commands::Interaction;
use crate::engine::magic::powers;
use crate::engine::query::budget;
use crate::engine::state::conditions::PRONE;
use crate::engine::state::{Creature, WorldExt};

/// Whether an attack is the creature's best in melee, or its best at range.
pub(super) fn of_attack(who: Creature, with: usize) -> bool {
    let attacks = &who.sheet.attacks;
    let is_like = |it: &(usize, &AttackDef)| {
        it.1.range.is_some() == attacks[with].range.is_some()
            && budget::attack_payment(who, Some(it.0)).is_ok()
    };
    let best = attacks
        .iter()
        .enumerate()
        .filter(is_like)
        .rev()
        .max_by_key(|it| it.1.damage.average() + i32::from(it.1.to_hit));
    who.game_state.fight().is_some() && (!who.is_hero() || best.is_some_and(|it| it.0 == with))
}

/// Whether there is anybody that a power would help or harm.
pub(super) fn of_power(who: Creature, def: &PowerDef) -> bool {
    let friends = || who.world.creatures().filter(|it| it.side() == who.side());
    let living = || friends().filter(|it| it.is_present());
    let is_fighting = who.game_state.fight().is_some();
    let is_open = |it: Creature| {
        (def.only.is_empty() || def.only.contains(&it.sheet.kind)) && !def.never.contains(&it.sheet.kind)
    };
    match def.every_outcome().next() {
        Some(Outcome::Heal(_) | Outcome::HealWithAbility(_) | Outcome::ShareHealing(_)) => {
            living().any(|it| it.hp() < it.max_hp())
        }
        Some(Outcome::Stabilise) => living().any(Creature::is_dying),
        Some(Outcome::Revive(_)) => friends().any(Creature::is_dead),
        Some(Outcome::Cure(_) | Outcome::Restore) => {
            let is_bad = |id: &ConditionId| {
                *id != PRONE && who.game_state.content().conditions.get(id).is_some_and(|it| it.worth < 0)
            };
            living().any(|it| it.conditions().iter().any(is_bad))
        }
        _ if def.story
            || def.improvised
                && def
                    .every_outcome()
                    .all(|it| matches!(it, Outcome::Damage(dice, _) if dice.most() <= 1)) =>
        {
            false
        }
        _ if powers::gives_light(who.world, def) => {
            !is_fighting && !living().any(|it| it.effects().any(|it| matches!(it, Effect::Light(_))))
        }
        _ if def.aim == Aim::Myself && def.spell.is_none() => is_fighting || def.casting_minutes.is_some(),
        _ if def.targets == Targets::Allies || def.aim == Aim::Myself => {
            !is_fighting || def.casting_minutes.is_none()
        }
        _ if is_fighting => who.enemies().any(is_open),
        _ => !def
            .every_outcome()
            .any(|it| matches!(it, Outcome::Damage(..) | Outcome::Apply(..) | Outcome::Hold(..))),
    }
}

pub(super) fn of_basic(who: Creature, action: Basic) -> bool {
    let is_engaged = || who.enemies().any(|it| it.is_known_to(who.side()) && who.is_beside(it));
    match action {
        Basic::Dash | Basic::Dodge => who.game_state.fight().is_some(),
        Basic::Disengage | Basic::Shove => is_engaged(),
        Basic::Hide => budget::price(who, crate::content::Basic::Hide) == Ok(Cost::BonusAction),
        Basic::ShortRest => who.world.side(Side::Party).any(|it| it.hp() < it.max_hp()),
        Basic::Help
        | Basic::Trip
        | Basic::Grapple
        | Basic::Ready
        | Basic::Jump
        | Basic::DropProne
        | Basic::Leave
        | Basic::Interact(Interaction::Close | Interaction::Smash) => false,
        _ => true,
    }
}
