//! The DM changes a result. Its command runs again from the start, and everything follows from the new one.

use bevy::prelude::{Resource, World};
use serde::{Deserialize, Serialize};

use crate::engine::journal::{Happened, Journal};
use crate::engine::{Refusal, Verdict, require};

/// The biggest figure that the DM can name.
pub const MOST: u16 = 9999;

/// What a result is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amendment {
    /// Whether an attack hits, or a check or save is made.
    Success(bool),
    /// The total of a roll, or an amount of damage or healing.
    Figure(u16),
}

/// The amendments of the command that is running, each by its entry in the journal.
#[derive(Resource, Default)]
pub(in crate::engine) struct Amendments(pub Vec<(usize, Amendment)>);

/// The figure in an entry that the DM could change.
pub fn figure(what: &Happened) -> Option<i32> {
    match what {
        Happened::Rolled(roll) => (!roll.faces.is_empty() || roll.fails.is_some()).then_some(roll.total),
        Happened::Threw { thrown, .. } => Some(thrown.total()),
        Happened::Damaged { wounds, .. } => Some(wounds.iter().map(|wound| wound.amount).sum()),
        Happened::Healed { amount, .. } => Some(*amount),
        _ => None,
    }
}

pub(in crate::engine) fn check(what: &Happened, to: Amendment) -> Verdict {
    let fits = match to {
        Amendment::Success(_) => matches!(what, Happened::Rolled(roll) if roll.needs.is_some()),
        Amendment::Figure(figure) => figure <= MOST,
    };
    require(fits && figure(what).is_some(), Refusal::NoResult)
}

/// What the DM has made of the result that is about to be written in the journal.
pub(in crate::engine) fn next(world: &World) -> Option<Amendment> {
    let entry = world.resource::<Journal>().entries.len();
    world.resource::<Amendments>().0.iter().find(|it| it.0 == entry).map(|it| it.1)
}

/// The same, of a result that is only a figure.
pub(in crate::engine) fn next_figure(world: &World) -> Option<i32> {
    if let Amendment::Figure(figure) = next(world)? { Some(figure.into()) } else { None }
}
