//! The DM changes a result. Its command runs again from the start, and everything follows from the new one.

use bevy::prelude::{Resource, World};

use crate::engine::commands::refusal::require;
use crate::engine::commands::{Amendment, Refusal, Verdict};
use crate::engine::events::{GameEvent, Journal};

/// The biggest figure that the DM can name.
pub const MOST: u16 = 9999;

/// The amendments of the command that is running, each by its entry in the journal.
#[derive(Resource, Default)]
pub struct Amendments(pub Vec<(usize, Amendment)>);

/// The figure in an entry that the DM could change.
pub fn figure(what: &GameEvent) -> Option<i32> {
    match what {
        GameEvent::Rolled(roll) => (!roll.faces.is_empty() || roll.fails.is_some()).then_some(roll.total),
        GameEvent::Threw { thrown, .. } => Some(thrown.total()),
        GameEvent::Damaged { wounds, .. } => Some(wounds.iter().map(|wound| wound.amount).sum()),
        GameEvent::Healed { amount, .. } => Some(*amount),
        _ => None,
    }
}

pub fn check(what: &GameEvent, to: Amendment) -> Verdict {
    let fits = match to {
        Amendment::Success(_) => matches!(what, GameEvent::Rolled(roll) if roll.needs.is_some()),
        Amendment::Figure(figure) => figure <= MOST,
    };
    require(fits && figure(what).is_some(), Refusal::NoResult)
}

/// What the DM has made of the result that is about to be written in the journal.
pub fn next(world: &World) -> Option<Amendment> {
    let entry = world.resource::<Journal>().entries.len();
    world.resource::<Amendments>().0.iter().find(|it| it.0 == entry).map(|it| it.1)
}

/// The same, of a result that is only a figure.
pub fn next_figure(world: &World) -> Option<i32> {
    if let Amendment::Figure(figure) = next(world)? { Some(figure.into()) } else { None }
}
