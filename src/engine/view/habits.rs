//! Habits: the offers, such as reactions, that players can give a standing answer to.

use bevy::prelude::World;

use crate::engine::combat::reactions;
use crate::engine::query::powers;
use crate::engine::ruleset::{HabitTopic, RuleHabits};
use crate::engine::state::{Seat, Seats, WorldExt};

/// Returns the topic of every offer that the players could be made.
pub fn topics(world: &World) -> Vec<HabitTopic> {
    let seats = world.resource::<Seats>();
    let played = world.present().filter(|&it| seats.of(it) == Seat::Person);
    let reactions = played.flat_map(powers::known).filter(|it| it.def.offered_on().is_some());
    let mut topics: Vec<HabitTopic> = reactions.map(|it| HabitTopic::of_power(it.def)).collect();
    if !topics.is_empty() || seats.habits.contains_key(&reactions::OPPORTUNITY.id) {
        topics.push(reactions::OPPORTUNITY);
    }
    // A standing answer stays listed after its hero has gone, so that it can be changed.
    let settled = seats.habits.keys().filter_map(|id| world.content().powers.by_name(id.as_ref()));
    topics.extend(settled.map(|it| HabitTopic::of_power(it)));
    topics.extend(world.resource::<RuleHabits>().0.iter().cloned());
    topics.sort_by(|a, b| a.name.cmp(&b.name));
    topics.dedup();
    topics
}
