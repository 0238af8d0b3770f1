//! Putting a choice to whoever plays a creature, or to the DM.

use bevy::prelude::World;

use super::answer_log::{answer_to, wished};
use super::question::{AnswerKind, Question};
use crate::engine::commands::Answer;
use crate::engine::state::{Dm, Habit, Id, Seat, Seats, WorldExt};
use crate::grid::Square;

/// A choice that a creature's player has to make.
pub struct Choice {
    pub who: Id,
    pub text: String,
    pub options: Vec<String>,
    /// The option that the computer takes.
    pub suggested: usize,
    /// The option that a script takes.
    pub passive: usize,
}

pub fn option_of(world: &mut World, text: String, options: Vec<String>, suggested: usize) -> usize {
    match answer_to(world, Question { text, wants: AnswerKind::Option(options, suggested) }) {
        Some(Answer::Option(index)) => index,
        _ => suggested,
    }
}

/// Asks a creature's player, and gives the option chosen.
pub fn ask(world: &mut World, Choice { who, text, options, suggested, passive }: Choice) -> usize {
    match world.resource::<Seats>().of(world.creature(who)) {
        _ if options.len() < 2 => 0,
        Seat::Script => wished(world, &options).unwrap_or(passive),
        Seat::Person => option_of(world, text, options, suggested),
        Seat::Computer => suggested,
    }
}

/// Asks a creature's player for one of some squares. A script takes the first, unless it has chosen one as "(3, 4)".
pub fn ask_square(world: &mut World, who: Id, text: String, squares: &[Square], suggested: Square) -> Square {
    match world.resource::<Seats>().of(world.creature(who)) {
        Seat::Script => {
            let names: Vec<String> = squares.iter().map(Square::to_string).collect();
            squares.get(wished(world, &names).unwrap_or(0)).copied().unwrap_or(suggested)
        }
        Seat::Person if squares.len() > 1 => {
            match answer_to(world, Question { text, wants: AnswerKind::Square(squares.to_vec(), suggested) })
            {
                Some(Answer::Square(at)) => at,
                _ => suggested,
            }
        }
        Seat::Person | Seat::Computer => suggested,
    }
}

/// Something that a creature's player may take or leave.
pub struct Proposal<'t> {
    pub who: Id,
    /// Its name: on the button that takes it, in a script's `Choose`, and among people's habits.
    pub topic: &'t str,
    pub text: String,
    /// Whether the computer takes it.
    pub wise: bool,
}

/// Offers something that a script declines, and says whether it was taken.
pub fn offer(world: &mut World, proposal: Proposal) -> bool {
    offer_against(world, proposal, "No", false)
}

/// The same, with other words for leaving it, and with what a script does.
pub fn offer_against(
    world: &mut World,
    Proposal { who, topic, text, wise }: Proposal,
    leave: &str,
    passive: bool,
) -> bool {
    let (seats, suggested) = (world.resource::<Seats>(), usize::from(!wise));
    let mut options = vec![topic.into(), leave.into()];
    if seats.of(world.creature(who)) != Seat::Person {
        return ask(world, Choice { who, text, options, suggested, passive: usize::from(!passive) }) == 0;
    }
    let habit = match seats.habits.get(topic).copied().unwrap_or_default() {
        Habit::Ask => {
            options.extend(["Always".into(), "Never".into()]);
            match option_of(world, text, options, suggested) {
                once @ (0 | 1) => return once == 0,
                2 => Habit::Always,
                _ => Habit::Never,
            }
        }
        habit => habit,
    };
    world.resource_mut::<Seats>().habits.insert(topic.into(), habit);
    habit == Habit::Always
}

/// Whether the DM lets something happen. With no DM to ask, it does.
pub fn dm_allows(world: &mut World, text: impl FnOnce(&World) -> String, options: [&str; 2]) -> bool {
    let options = options.map(String::from).to_vec();
    match world.resource::<Seats>().dm {
        Dm::Asked => option_of(world, text(world), options, 0) == 0,
        Dm::Absent | Dm::Unasked => wished(world, &options) != Some(1),
    }
}
