//! The offers that the people at a table can settle once and for all.

use bevy::prelude::World;

use crate::engine::combat::reactions;
use crate::engine::hooks::{RunHooks, Topics};
use crate::engine::query::powers;
use crate::engine::state::{Seat, Seats, WorldExt};

/// The topic of every offer that the people at the table could be made.
pub fn topics(world: &World) -> Vec<String> {
    let seats = world.resource::<Seats>();
    let played = world.present().filter(|&it| seats.of(it) == Seat::Person);
    let powers = played.flat_map(powers::known).filter(|it| it.def.offered_on().is_some());
    let mut topics: Vec<String> = powers.map(|it| it.def.name.clone()).collect();
    topics.extend((!topics.is_empty()).then(|| reactions::OPPORTUNITY.into()));
    topics.extend(seats.habits.keys().cloned());
    let mut topics = world.consult(Topics(topics)).0;
    topics.sort();
    topics.dedup();
    topics
}
