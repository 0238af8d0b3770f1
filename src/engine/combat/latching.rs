//! Carrying along the creatures that cling to a victim, as a stirge does.

use bevy::prelude::World;

use crate::content::Effect;
use crate::engine::events::MoveKind;
use crate::engine::movement::falling;
use crate::engine::query::reach;
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::Space;

/// Whether another creature is attached to this one.
fn is_host(who: Creature) -> bool {
    who.is(&Effect::CarriesSource)
}

/// Moves each creature attached to a victim that has moved, to a free square beside the victim.
pub fn carry(world: &mut World, victim: Id, from: Space) {
    let clinging =
        world.creature(victim).status.effects.iter().filter(|it| matches!(it.effect, Effect::CarriesSource));
    for who in clinging.filter_map(|it| it.source).collect::<Vec<_>>() {
        let host = world.creature(victim);
        let Some(rider) =
            world.find(who).filter(|it| it.is_present() && !it.is_beside(host) && !is_host(*it))
        else {
            continue;
        };
        let squares = [from.at].into_iter().chain(host.space.at.neighbours());
        let mut spaces = squares.filter_map(|it| world.map().standing(it, rider.sheet.size));
        let is_free =
            |it: &Space| reach::occupant(world, *it, who).is_none() && rider.as_if_at(*it).is_beside(host);
        spaces.find(is_free).into_iter().for_each(|space| falling::place(world, who, space, MoveKind::Step));
    }
}
