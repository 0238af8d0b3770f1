//! Adjusts a stat block for changed ability scores and injured hands.

use crate::content::{Abilities, Ability, CreatureDef, Half, Property};
use crate::engine::state::{Creature, Hands};

/// Changes an ability score, and the attacks and armour class that depend on it.
pub(super) fn change_score(sheet: &mut CreatureDef, ability: Ability, change: i8) {
    let before: Abilities = sheet.abilities;
    let score = sheet.abilities.score_mut(ability);
    *score = score.saturating_add_signed(change).max(1);
    let [old, new] = [before, sheet.abilities].map(|it| it.modifier(ability));
    for attack in sheet.attacks.iter_mut().filter(|it| it.ability(&before) == ability) {
        attack.to_hit = attack.to_hit.saturating_add((new - old) as i8);
        if !attack.damage.is_nothing() {
            attack.damage = attack.damage.clone().plus(new - old);
        }
    }
    if ability == Ability::Dex {
        let change = sheet.armour.dexterity_bonus(new) - sheet.armour.dexterity_bonus(old);
        sheet.ac = sheet.ac.saturating_add_signed(change as i8);
    }
}

/// Removes the shield, and bars the attacks, that a creature's hands cannot manage.
pub(super) fn fit_hands(sheet: &mut CreatureDef, who: Creature, hands: &Hands) {
    let Some(why) = hands.hindrance() else { return };
    let ([left, right], items) = (&hands.useless, &who.game_state.content().items);
    let unarmed = left.as_ref().and(right.as_ref()).or(hands.empty[Half::Right as usize].as_ref());
    let has_swapped = right.is_some() && unarmed.is_none();
    if left.is_some() || has_swapped || hands.is_empty(Half::Left) || hands.single.is_some() {
        let shields = sheet.worn.extract_if(.., |id| items.get(id).is_some_and(|it| it.shield.is_some()));
        sheet.ac = shields.filter_map(|id| items.get(&id)?.shield).fold(sheet.ac, u8::saturating_sub);
    }
    for attack in sheet.attacks.iter_mut().filter(|it| !it.is(Property::Natural)) {
        let weapon = who.weapon_of(attack).and_then(|it| it.1.weapon.as_ref());
        if let Some((weapon, both)) = weapon.and_then(|it| Some((it, it.versatile.as_ref()?)))
            && attack.is(Property::TwoHanded)
        {
            attack.damage = weapon.damage.clone().plus(attack.damage.bonus() - both.bonus());
            attack.properties.retain(|it| *it != Property::TwoHanded);
        }
        attack.barred =
            attack.barred.take().or(unarmed.or(attack.is(Property::TwoHanded).then_some(why)).cloned());
        attack.properties.extend(has_swapped.then_some(Property::LeftHand));
    }
}
