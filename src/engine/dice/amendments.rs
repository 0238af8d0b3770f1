//! The DM's changes to results. The amended command is rerun from the start with the new result.

use bevy::prelude::{Resource, World};

use crate::engine::commands::refusal::require;
use crate::engine::commands::{Amendment, Refusal, Verdict};
use crate::engine::events::{GameEvent, Journal};

/// The largest number that the DM can set as a result.
pub const MOST: u16 = 9999;

/// The amendments to the running command, each with the index of its journal entry.
#[derive(Resource, Default)]
pub struct Amendments(pub Vec<(usize, Amendment)>);

/// Returns the number in an event that the DM could change.
pub fn figure(what: &GameEvent) -> Option<i32> {
    match what {
        GameEvent::Rolled(roll) => (!roll.faces.is_empty() || roll.fails.is_some()).then_some(roll.total),
        GameEvent::Threw { thrown, .. } => Some(thrown.total()),
        GameEvent::Damaged { wounds, .. } => Some(wounds.iter().map(|wound| wound.amount).sum()),
        GameEvent::Healed { amount, .. } => Some(*amount),
        _ => None,
    }
}

/// Checks that an amendment can apply to an event.
pub fn check(what: &GameEvent, to: Amendment) -> Verdict {
    let fits = match to {
        Amendment::Success(_) => matches!(what, GameEvent::Rolled(roll) if roll.needs.is_some()),
        Amendment::Figure(figure) => figure <= MOST,
    };
    require(fits && figure(what).is_some(), Refusal::NoResult)
}

/// Returns the DM's amendment to the next journal entry, if there is one.
pub fn next(world: &World) -> Option<Amendment> {
    let is_next = |it: &&(usize, Amendment)| it.0 == world.resource::<Journal>().entries.len();
    world.resource::<Amendments>().0.iter().find(is_next).map(|it| it.1)
}

/// Returns the number that the DM has set for the next journal entry, if there is one.
pub fn next_figure(world: &World) -> Option<i32> {
    if let Amendment::Figure(figure) = next(world)? { Some(figure.into()) } else { None }
}
