//! The effects that change a stat block itself: its scores, size, senses, attacks and armour class.

use std::sync::Arc;

use super::hands::change_score;
use crate::content::{Ability, Armour, AttackDef, Content, CreatureDef, Dice, Effect, Property, Tag};
use crate::engine::state::ActiveEffect;

/// Whether an effect is one that [`change`] applies.
pub(super) fn is_changed_by(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Score(..)
            | Effect::ScoreUpTo(..)
            | Effect::ExtraSlots(..)
            | Effect::ScoreAtLeast(..)
            | Effect::Grows(_)
            | Effect::Becomes(_)
            | Effect::Darkvision(_)
            | Effect::Blindsight(_)
            | Effect::SpeedAtLeast(_)
            | Effect::HitPointsPerLevel(_)
            | Effect::SaveProficiency(_)
            | Effect::Wields(..)
            | Effect::NaturalWeapon(_)
    )
}

/// Has an attack use an ability and some dice, wherever they are better than its own.
fn wield(attack: &mut AttackDef, sheet: &CreatureDef, ability: Ability, dice: &Dice) {
    let gain = (sheet.abilities.modifier(ability)
        - sheet.abilities.modifier(attack.ability(&sheet.abilities)))
    .max(0);
    // An unarmed strike's flat 1 stands for its dice.
    let flat = i32::from(attack.damage.each().next().is_none());
    let own = attack.damage.bare().plus(flat);
    let better = if dice.most() > own.most() { dice.clone() } else { own };
    attack.damage = better.plus(attack.damage.bonus() - flat + gain);
    attack.to_hit = attack.to_hit.saturating_add(gain as i8);
    attack.with = if gain > 0 { Some(ability) } else { attack.with };
    attack.properties.retain(|it| *it != Property::Unlisted);
}

/// Applies the effects that change a stat block. Scores go first, since attacks follow from them.
pub(super) fn change(sheet: &mut Arc<CreatureDef>, effects: &[ActiveEffect]) {
    let mut own: Vec<&Effect> = effects.iter().map(|it| &it.effect).filter(|it| is_changed_by(it)).collect();
    own.sort_by_key(|it| match it {
        Effect::Score(..) | Effect::ScoreUpTo(..) => 0,
        Effect::ScoreAtLeast(..) => 1,
        Effect::Wields(..) => 3,
        _ => 2,
    });
    for effect in own {
        let sheet = Arc::make_mut(sheet);
        match *effect {
            Effect::Score(ability, change) => change_score(sheet, ability, change),
            Effect::ScoreAtLeast(ability, least) => change_score(
                sheet,
                ability,
                (i32::from(least) - sheet.abilities.score(ability)).clamp(0, 127) as i8,
            ),
            Effect::ScoreUpTo(ability, more, most) => change_score(
                sheet,
                ability,
                (i32::from(most) - sheet.abilities.score(ability)).clamp(0, more.min(127).into()) as i8,
            ),
            Effect::ExtraSlots(level @ 1..=9, count) => {
                let (slots, level) = (&mut sheet.slots, usize::from(level));
                slots.resize(slots.len().max(level), 0);
                slots[level - 1] = slots[level - 1].saturating_add(count);
            }
            Effect::Grows(steps) => sheet.size = sheet.size.grown(steps.into()),
            Effect::Becomes(kind) => sheet.kind = kind,
            Effect::Darkvision(feet) => sheet.darkvision = sheet.darkvision.max(feet),
            Effect::Blindsight(feet) => sheet.blindsight = sheet.blindsight.max(feet),
            Effect::SpeedAtLeast(feet) => sheet.speed = sheet.speed.max(feet),
            Effect::HitPointsPerLevel(each) => {
                sheet.hp = sheet.hp.saturating_add_signed(i16::from(each) * i16::from(sheet.level))
            }
            Effect::SaveProficiency(ability) => sheet.saves.push(ability),
            Effect::NaturalWeapon(ref attack) => {
                let modifier = sheet.abilities.modifier(attack.ability(&sheet.abilities));
                let to_hit = attack.to_hit.saturating_add((sheet.proficiency() + modifier) as i8);
                sheet.attacks.push(AttackDef {
                    to_hit,
                    damage: attack.damage.clone().plus(modifier),
                    ..AttackDef::clone(attack)
                });
            }
            Effect::Wields(ref ids, ability, ref dice) => {
                let mut attacks = std::mem::take(&mut sheet.attacks);
                // A magic weapon's name ends with that of the plain one, as in "+1 shortsword".
                let is_named = |it: &&mut AttackDef| {
                    ids.iter()
                        .any(|id| format!("-{}", Tag::normalised(it.weapon())).ends_with(&format!("-{id}")))
                };
                attacks.iter_mut().filter(is_named).for_each(|it| wield(it, sheet, ability, dice));
                sheet.attacks = attacks;
            }
            _ => {}
        }
    }
}

/// Turns each effect that depends on armour, or sets a least armour class, into the plain bonus that it comes to. Of several ways to
/// work out an unarmoured class, only the best counts.
pub(super) fn settle_armour_class(effects: &mut [ActiveEffect], sheet: &CreatureDef, content: &Content) {
    let shields =
        || sheet.worn.iter().filter_map(|id| content.items.get(id)?.shield).map(i32::from).sum::<i32>();
    let gain = |base: i32| base + sheet.abilities.modifier(Ability::Dex) + shields() - i32::from(sheet.ac);
    let mut best: Option<(i32, usize)> = None;
    for (place, applied) in effects.iter_mut().enumerate().filter(|_| sheet.armour == Armour::Unarmoured) {
        match applied.effect {
            Effect::UnarmouredClass(more) => applied.effect = Effect::ArmourClass(more),
            Effect::BaseArmourClass(base) => best = best.max(Some((gain(base.into()), place))),
            Effect::UnarmouredWith(ability, with_shield) if with_shield || shields() == 0 => {
                best = best.max(Some((gain(10 + sheet.abilities.modifier(ability)), place)))
            }
            _ => {}
        }
    }
    best.into_iter()
        .for_each(|(more, place)| effects[place].effect = Effect::ArmourClass(more.clamp(0, 127) as i8));
    for place in 0..effects.len() {
        if let Effect::ArmourClassAtLeast(least) = effects[place].effect {
            let bonuses = effects
                .iter()
                .map(|it| if let Effect::ArmourClass(more) = it.effect { more.into() } else { 0 });
            let short = i32::from(least) - i32::from(sheet.ac) - bonuses.sum::<i32>();
            effects[place].effect = Effect::ArmourClass(short.clamp(0, 127) as i8);
        }
    }
}
