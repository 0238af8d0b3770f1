//! Which creatures are grappling or riding others.

use crate::engine::state::conditions::{self, GRAPPLED, GRAPPLING};
use crate::engine::state::{ActiveCondition, Creature, GameState, Until, WorldExt};
use crate::grid::Feet;

/// Whether any creature is grappling or riding another.
pub fn are_any(game_state: &GameState) -> bool {
    game_state.census().rides || game_state.anyone_has(&GRAPPLED) || game_state.anyone_has(&GRAPPLING)
}

/// Returns the grappler behind one of a creature's conditions, if that condition is a grapple and not a
/// spell.
pub fn holder<'w>(victim: Creature<'w>, active: &ActiveCondition) -> Option<Creature<'w>> {
    let is_grip = active.until == Until::Escaped
        && active.spell.is_none()
        && victim.game_state.content().implies(&active.id, &GRAPPLED);
    victim.world.find(active.source.filter(|_| is_grip)?)
}

/// Returns the creatures that a creature is grappling.
pub fn victims(who: Creature<'_>) -> impl Iterator<Item = Creature<'_>> {
    let is_held = move |other: &Creature| {
        other.has(&GRAPPLED)
            && other.active_conditions().iter().any(|it| holder(*other, it).is_some_and(|it| it.id == who.id))
    };
    let anyone_is_held = who.game_state.anyone_has(&GRAPPLED);
    who.present().take_while(move |_| anyone_is_held).filter(is_held)
}

/// Whether a grappler can keep its grapple: it is not incapacitated, and the target is within reach.
pub fn keeps_hold(holder: Creature, victim: Creature) -> bool {
    let reaches = holder.sheet.attacks.iter().filter(|it| it.range.is_none()).map(|it| it.reach);
    holder.is_present()
        && !holder.is_incapacitated()
        && holder.reaches(victim.space, reaches.fold(Feet::SQUARE, Feet::max))
}

/// Whether a creature is grappled by a flying creature that is off the floor.
pub fn is_carried(victim: Creature) -> bool {
    let mut holders = victim.active_conditions().iter().filter_map(|it| holder(victim, it));
    holders.any(|it| it.has(&conditions::FLYING) && it.drop() > Feet::ZERO && keeps_hold(it, victim))
}

/// Whether a rider is still on its mount and is not incapacitated.
pub fn clings(rider: Creature) -> bool {
    let is_on = |mount: Creature| mount.is_present() && mount.space.overlaps(rider.space);
    (!rider.is_incapacitated() || rider.status.is_sealed)
        && rider.mount().and_then(|id| rider.world.find(id)).is_some_and(is_on)
}
