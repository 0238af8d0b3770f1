//! What a creature has in its hands, and what it has left to throw or shoot.

use super::{grapples, items};
use crate::content::{AttackDef, Property, Tag};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::plans::Pool;
use crate::engine::state::{Creature, Id, Spent, Until, conditions};

/// The id of the ammunition pool that bows, crossbows and slings share.
pub const AMMUNITION: Tag = Tag::of("ammunition");

/// The ammunition that comes with a weapon whose owner has no quiver.
const ONE_QUIVER: u8 = 20;

/// Returns the id of the pool that an attack uses up, and its size when full.
pub fn stock(who: Creature, attack: &AttackDef) -> Option<(Tag, u8)> {
    let (supply, most) = supply(who, attack)?;
    Some((if supply == Supply::Ammunition { AMMUNITION } else { attack.weapon().to_string().into() }, most))
}

/// What an attack uses up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Supply {
    Ammunition,
    /// The weapon itself, as a javelin or a manticore's spike is.
    Weapon,
}

fn supply(who: Creature, attack: &AttackDef) -> Option<(Supply, u8)> {
    if let Some(count) = attack.count {
        let is_own = attack.is(Property::Thrown) || attack.is(Property::Natural);
        return Some((if is_own { Supply::Weapon } else { Supply::Ammunition }, count));
    }
    who.sheet.training.as_ref()?;
    let (_, item) = who.weapon_of(attack)?;
    let weapon = item.weapon.as_ref()?;
    if weapon.thrown.is_some() || attack.is(Property::Thrown) || attack.is(Property::Sole) {
        return Some((
            Supply::Weapon,
            who.gear_in_use().filter(|it| it.1.id == item.id).count().min(255) as u8,
        ));
    }
    let quivers = || who.gear().map(|it| it.1.ammunition).fold(0, u8::saturating_add);
    weapon.range.map(|_| (Supply::Ammunition, quivers().max(ONE_QUIVER)))
}

/// Returns how many more times a creature can throw or shoot with an attack, if that is counted.
pub fn left(who: Creature, attack: &AttackDef) -> Option<u8> {
    let Spent { shots, lost_shots, .. } = who.spent();
    let (supply, most) = supply(who, attack)?;
    let spent = match supply {
        Supply::Ammunition => shots.get(&AMMUNITION).map_or(*lost_shots, |it| it.saturating_add(*lost_shots)),
        Supply::Weapon => shots.iter().find(|it| it.0.is_id_of(attack.weapon())).map_or(0, |it| *it.1),
    };
    Some(most.saturating_sub(spent))
}

/// Whether a creature has run out of ammunition or thrown weapons for an attack.
#[inline]
pub fn is_out_of(who: Creature, attack: &AttackDef) -> bool {
    // Counting a hero's gear is slow, and it has a quiver's worth of anything that it shoots.
    let may_be_out = || {
        let Spent { shots, lost_shots, .. } = who.spent();
        let shot = || shots.get(&AMMUNITION).map_or(*lost_shots, |it| it.saturating_add(*lost_shots));
        shots.keys().any(|it| *it != AMMUNITION) || shot() >= attack.count.unwrap_or(ONE_QUIVER).max(1)
    };
    (attack.count.is_some() || who.sheet.training.is_some()) && may_be_out() && left(who, attack) == Some(0)
}

/// Returns a creature's pools of ammunition and thrown weapons, for its sheet and for scripts.
pub(super) fn pools(who: Creature) -> Vec<Pool> {
    let mut pools = Vec::<Pool>::new();
    for attack in who.sheet.attacks.iter().filter(|it| it.range.is_some()) {
        let Some((id, most)) = stock(who, attack).filter(|it| pools.iter().all(|pool| pool.id != it.0))
        else {
            continue;
        };
        let (name, text) = match id == AMMUNITION {
            true => {
                ("Ammunition".into(), "Half of what is shot is found again after a fight. A town has more.")
            }
            false => (
                crate::content::words::capitalised(attack.weapon()),
                "What is thrown can be picked up where it fell, and is gathered after the fight.",
            ),
        };
        pools.push(Pool {
            id,
            name,
            left: left(who, attack).unwrap_or(0).into(),
            most: Some(most.into()),
            text: text.into(),
        });
    }
    pools
}

/// Returns the line on a quiver's item card that says how many shots are left.
pub fn fact(who: Creature, item: Id) -> Option<String> {
    items::kind(who.world, item).filter(|it| it.ammunition > 0)?;
    let pool = pools(who).into_iter().find(|it| it.id == AMMUNITION)?;
    Some(format!("{} of {} shots are left.", pool.left, pool.most.unwrap_or(0)))
}

/// Returns how many hands a creature is using to grapple. Jaws and coils have their own escape DC and use no
/// hand.
pub(super) fn grappling_hands(who: Creature) -> usize {
    let is_by_hand = |victim: &Creature| {
        victim
            .active_conditions()
            .iter()
            .any(|it| it.until == Until::Escaped && it.source == Some(who.id) && it.dc.is_none())
    };
    grapples::victims(who).filter(is_by_hand).count()
}

/// Returns how many hands a creature has free for a weapon or a grapple.
pub fn free_hands(who: Creature) -> usize {
    2_usize.saturating_sub(grappling_hands(who) + usize::from(who.has_shield()))
}

/// Whether an attack takes a second hand: to hold the weapon, or to load it.
pub fn takes_both_hands(who: Creature, attack: &AttackDef) -> bool {
    let loads = || {
        attack.range.is_some()
            && who.sheet.training.is_some()
            && supply(who, attack).is_some_and(|it| it.0 == Supply::Ammunition)
    };
    attack.is(Property::TwoHanded) || loads()
}

/// Whether an attack leaves no hand for a creature's shield.
pub fn slings_shield(who: Creature, attack: &AttackDef) -> bool {
    who.has_shield()
        && (takes_both_hands(who, attack) || (!attack.is(Property::Natural) && grappling_hands(who) > 0))
}

/// Returns the one-handed form of a versatile weapon's attack, if the other hand is grappling.
pub fn in_one_hand(who: Creature, attack: &AttackDef) -> Option<AttackDef> {
    attack.is(Property::TwoHanded).then(|| grappling_hands(who)).filter(|&hands| hands > 0)?;
    let weapon = who.weapon_of(attack)?.1.weapon.as_ref()?;
    let mut attack = attack.clone();
    attack.damage = weapon.damage.clone().plus(attack.damage.bonus() - weapon.versatile.as_ref()?.bonus());
    attack.properties.retain(|it| *it != Property::TwoHanded);
    Some(attack)
}

/// Whether a weapon listed only as thrown is also a melee weapon, and so makes a melee attack on a target
/// within 5 ft.
pub fn is_used_in_melee(who: Creature, attack: &AttackDef, target: Creature) -> bool {
    attack.is(Property::Thrown)
        && attack.name == attack.weapon()
        && who.is_beside(target)
        && is_thrown_melee_weapon(who, attack)
}

/// Whether an attack is made with a melee weapon that can be thrown, such as a javelin and unlike a dart.
pub fn is_thrown_melee_weapon(who: Creature, attack: &AttackDef) -> bool {
    who.weapon_of(attack).and_then(|it| it.1.weapon.as_ref()).is_some_and(|it| it.thrown.is_some())
}

/// Whether an attack needs its weapon drawn first. Held weapons are tracked only for heroes, and only in a
/// fight. Until its first attack, a hero counts as holding whichever weapon that attack needs.
pub fn must_draw(who: Creature, attack: &AttackDef) -> bool {
    let is_held = |held: &Vec<Tag>| held.iter().any(|it| it.is_id_of(attack.weapon()));
    !attack.is(Property::Natural)
        && who.game_state.fight().is_some()
        && who.budget().held.as_ref().is_some_and(|it| !is_held(it))
}

/// Whether a creature has been made to drop an attack's weapon.
pub fn is_dropped(who: Creature, attack: &AttackDef) -> bool {
    let mut given = who.active_conditions().iter();
    given.any(|it| it.id == conditions::DISARMED && it.weapon.as_deref() == Some(attack.weapon()))
}

/// Checks that a creature has the weapon, ammunition and free hands for an attack.
pub fn check(who: Creature, attack: &AttackDef) -> Verdict {
    attack.barred.as_ref().map_or(Ok(()), |why| Err(Refusal::CannotWield(why.to_string())))?;
    require(!is_out_of(who, attack), Refusal::NoneLeft)?;
    if is_dropped(who, attack) {
        return Err(Refusal::CannotWield("it has been dropped".into()));
    }
    if !attack.is(Property::Natural)
        && who.game_state.anyone_has(&conditions::GRAPPLED)
        && grappling_hands(who) > 0
    {
        let needs = 1 + usize::from(takes_both_hands(who, attack) && in_one_hand(who, attack).is_none());
        require(grappling_hands(who) + needs <= 2, Refusal::NoFreeHand)?;
    }
    match must_draw(who, attack) {
        true if !who.has_turn() => Err(Refusal::NotInHand),
        true if who.budget().turn.interacted => Err(Refusal::NoTimeToDraw),
        _ => Ok(()),
    }
}
