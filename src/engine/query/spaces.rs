//! Which creatures can share a space: swarms, and elementals that can enter an enemy's space.

use crate::engine::state::Creature;

/// Whether one creature can end a move in another's space.
#[inline]
pub fn can_stop_in(mover: Creature, other: Creature) -> bool {
    mover.status.shares_spaces
        || other.status.shares_spaces
        || other.status.is_enterable
        || (mover.status.enters_spaces && mover.side() != other.side())
}

/// Whether a creature can end a move in an enemy's space.
pub fn enters_spaces(who: Creature) -> bool {
    who.status.shares_spaces || who.status.enters_spaces
}

/// Returns another creature in this creature's space, if the two cannot share it.
pub fn intruder(who: Creature<'_>) -> Option<Creature<'_>> {
    who.present_near(None, who.space, 0).find(|&other| {
        let can_stay = other.id == who.id
            || (who.status.is_sealed && who.mount().is_some() && who.mount() == other.mount())
            || who.is_joined_to(other)
            || can_stop_in(who, other)
            || can_stop_in(other, who);
        other.space.overlaps(who.space) && !can_stay
    })
}
