//! A power's outcomes, with everything that its slot and its user add.

use super::price::PowerCost;
use crate::content::{ClassId, Dice, Effect, Outcome, PowerDef, PowerId, Resolve};
use crate::engine::hooks::PowerNumbers;
use crate::engine::query::items;
use crate::engine::state::{Creature, OutcomeSet};

fn numbers(who: Creature, price: &PowerCost) -> PowerNumbers {
    let (damage, healing, dc, is_half_on_save, spared_allies, rerolls, altered, is_maximised) =
        Default::default();
    who.consult(PowerNumbers {
        used: price.power_use(who.id),
        damage,
        healing,
        dc,
        is_half_on_save,
        spared_allies,
        rerolls,
        altered,
        is_maximised,
    })
}

/// Returns a power's outcomes for a roll after its first, which extra damage is not added to.
pub(super) fn later_outcomes(who: Creature, price: &PowerCost) -> Vec<Outcome> {
    outcomes(who, price, &PowerNumbers { damage: Dice::default(), ..numbers(who, price) })
}

/// Returns a creature's level in the class that gives it a power, or else its whole level.
fn level_behind(who: Creature, power: &PowerId) -> u8 {
    let gives = |id: &ClassId| {
        who.game_state
            .content()
            .classes
            .get(id)
            .is_some_and(|it| it.levels.iter().any(|it| it.powers.contains(power)))
    };
    who.sheet.classes.iter().find(|it| gives(&it.0)).map_or(who.sheet.level, |it| it.1)
}

fn outcomes(who: Creature, price: &PowerCost, extra: &PowerNumbers) -> Vec<Outcome> {
    let (def, modifier) = (&price.def, who.modifier(price.ability));
    let times = if def.per_level { level_behind(who, &def.id) } else { 1 };
    let mut is_first = true;
    let worked_out = |outcome: &Outcome| match outcome {
        Outcome::Damage(dice, kind) if std::mem::take(&mut is_first) => {
            let more = modifier * i32::from(def.with_ability);
            Outcome::Damage(price.scaled_dice(dice).plus(more).and(&extra.damage, 1), *kind)
        }
        Outcome::Bolster(dice) if std::mem::take(&mut is_first) => Outcome::Bolster(price.scaled_dice(dice)),
        Outcome::Heal(dice) | Outcome::HealWithAbility(dice) => {
            let dice = if std::mem::take(&mut is_first) { price.scaled_dice(dice) } else { dice.clone() };
            let ability = if matches!(outcome, Outcome::HealWithAbility(_)) { modifier } else { 0 };
            Outcome::Heal(dice.bare().plus(dice.bonus() * i32::from(times) + ability).and(&extra.healing, 1))
        }
        Outcome::ShareHealing(pool) => Outcome::ShareHealing(pool.saturating_mul(times.into())),
        other => other.clone(),
    };
    let added = who.effects().filter_map(|effect| match effect {
        Effect::Improves(id, outcome) if *id == def.id => Some(outcome),
        _ => None,
    });
    let all =
        def.options.get(price.option).into_iter().flat_map(|it| &it.1).chain(&def.outcomes).chain(added);
    let settled = all.flat_map(|outcome| match outcome {
        Outcome::IfUser(is, then, otherwise) => &(if who.meets(is, None) { then } else { otherwise })[..],
        other => std::slice::from_ref(other),
    });
    let at_most = |outcome| match outcome {
        Outcome::Damage(dice, kind) if extra.is_maximised => Outcome::Damage(Dice::flat(dice.most()), kind),
        other => other,
    };
    settled.map(worked_out).map(at_most).collect()
}

/// Returns a power's outcomes and saving throw, before it is aimed.
pub fn outcome_set(who: Creature, price: &PowerCost) -> OutcomeSet {
    with_numbers(who, price, &numbers(who, price))
}

/// Changes a power's range, targets and duration as its user's clauses say, and returns its outcomes.
pub(super) fn alter(who: Creature, price: &mut PowerCost) -> OutcomeSet {
    let mut extra = numbers(who, price);
    if let Some(def) = extra.altered.take() {
        price.def = def.into();
    }
    with_numbers(who, price, &extra)
}

fn with_numbers(who: Creature, price: &PowerCost, extra: &PowerNumbers) -> OutcomeSet {
    let (def, dc) = (&price.def, price.dc(who) + extra.dc);
    let (save, half) = match def.resolve {
        Resolve::Save(ability) => (Some((ability, dc)), extra.is_half_on_save),
        Resolve::SaveForHalf(ability) => (Some((ability, dc)), true),
        _ => (None, false),
    };
    OutcomeSet {
        name: def.name.as_str().into(),
        by: Some(who.id),
        outcomes: outcomes(who, price, extra),
        rerolls: extra.rerolls,
        lasts: def.lasts,
        spared_allies: extra.spared_allies,
        save,
        half,
        explosive: def.explosive,
        concentration: def.concentration,
        spell: def.spell.map(|_| price.level()),
        magical: def.magical
            || price.item.and_then(|it| items::kind(who.world, it)).is_some_and(|it| it.rarity.is_some()),
        steps: price.raised,
        spreads: def.spreads,
        only: def.only.clone(),
        power: Some(def.id.clone()),
        is_item: price.item.is_some(),
        is_potion: price.power_use(who.id).is_potion,
        never: def.never.clone(),
        needs: def.needs.clone(),
        ..Default::default()
    }
}

/// Returns a power's description, with the dice that this creature rolls in place of the base dice.
pub fn text(who: Creature, def: &std::sync::Arc<PowerDef>, slot: Option<u8>) -> String {
    let price = PowerCost::at_slot(who, def, slot);
    let first = def.every_outcome().find_map(|outcome| match outcome {
        Outcome::Damage(dice, _)
        | Outcome::Heal(dice)
        | Outcome::HealWithAbility(dice)
        | Outcome::Bolster(dice) => Some(dice),
        _ => None,
    });
    first.map_or(def.text.clone(), |dice| {
        def.text.replacen(&dice.to_string(), &price.scaled_dice(dice).to_string(), 1)
    })
}
