//! Asking a creature's player, or the DM, to make a choice.

use bevy::prelude::{Resource, World};

use super::answer_log::{answer_to, scripted_choice};
use super::option::{ChoiceOption, OptionId};
use super::prompt::Prompt;
use super::question::{AnswerKind, Question, Respondent, SquareChoice};
use crate::engine::commands::Answer;
use crate::engine::ruleset::HabitTopic;
use crate::engine::state::{Dm, Habit, Id, Seat, Seats, WorldExt};
use crate::grid::Square;

const NO: ChoiceOption = ChoiceOption::word("no", "No");
const ALWAYS: ChoiceOption = ChoiceOption::word("always", "Always");
const NEVER: ChoiceOption = ChoiceOption::word("never", "Never");

/// A choice that a creature's player has to make.
pub struct Choice {
    pub who: Id,
    pub prompt: Prompt,
    pub options: Vec<ChoiceOption>,
    /// The index of the option that the computer picks.
    pub suggested: usize,
    /// The index of the option that a script picks, unless it has chosen another in advance.
    pub passive: usize,
}

/// The questions that a script has been asked during its latest step, each with the option that it took as the
/// suggested one. A game keeps them only if it has this resource.
#[derive(Resource, Default)]
pub struct ScriptQuestions(pub Vec<Question>);

/// Asks a person to pick an option, and returns its index.
pub fn ask_person(
    world: &mut World,
    seat: Respondent,
    prompt: Prompt,
    options: Vec<ChoiceOption>,
    suggested: usize,
) -> usize {
    match answer_to(world, Question { seat, prompt, answers: AnswerKind::Option(options, suggested) }) {
        Some(Answer::Option(index)) => index,
        _ => suggested,
    }
}

/// Asks a creature's player to pick an option, and returns its index.
pub fn ask(world: &mut World, Choice { who, prompt, options, suggested, passive }: Choice) -> usize {
    match world.resource::<Seats>().of(world.creature(who)) {
        _ if options.len() < 2 => 0,
        Seat::Script => {
            let taken = scripted_choice(world, &options).unwrap_or(passive);
            if let Some(mut asked) = world.get_resource_mut::<ScriptQuestions>() {
                asked.0.push(Question {
                    seat: Respondent::Player(who),
                    prompt,
                    answers: AnswerKind::Option(options, taken),
                });
            }
            taken
        }
        Seat::Person => ask_person(world, Respondent::Player(who), prompt, options, suggested),
        Seat::Computer => suggested,
    }
}

/// Asks a creature's player to pick a square. A script picks the first, unless it has chosen one, such as
/// "(3, 4)".
pub fn ask_square(world: &mut World, who: Id, prompt: Prompt, choice: SquareChoice) -> Square {
    let (squares, suggested) = (&choice.squares, choice.suggested);
    match world.resource::<Seats>().of(world.creature(who)) {
        Seat::Script => {
            let options = ChoiceOption::numbered(squares.iter().map(Square::to_string));
            squares.get(scripted_choice(world, &options).unwrap_or(0)).copied().unwrap_or(suggested)
        }
        Seat::Person if squares.len() > 1 => {
            let answers = AnswerKind::Square(choice);
            match answer_to(world, Question { seat: Respondent::Player(who), prompt, answers }) {
                Some(Answer::Square(at)) => at,
                _ => suggested,
            }
        }
        Seat::Person | Seat::Computer => suggested,
    }
}

/// An offer that a creature's player may accept or decline.
pub struct Proposal {
    pub who: Id,
    pub topic: HabitTopic,
    pub prompt: Prompt,
    /// Whether the computer accepts the offer.
    pub computer_accepts: bool,
}

/// Makes an offer that a script declines by default. Returns whether it was accepted.
pub fn offer(world: &mut World, proposal: Proposal) -> bool {
    offer_with_decline(world, proposal, NO, false)
}

/// Makes an offer with a custom option for declining. Returns whether it was accepted, which for a script
/// defaults to `passive`.
pub fn offer_with_decline(
    world: &mut World,
    Proposal { who, topic, prompt, computer_accepts }: Proposal,
    leave: ChoiceOption,
    passive: bool,
) -> bool {
    let (seats, suggested) = (world.resource::<Seats>(), usize::from(!computer_accepts));
    let mut options =
        vec![ChoiceOption { id: OptionId::Word(topic.id.clone()), label: topic.name.into() }, leave];
    if seats.of(world.creature(who)) != Seat::Person {
        return ask(world, Choice { who, prompt, options, suggested, passive: usize::from(!passive) }) == 0;
    }
    let habit = match seats.habits.get(&topic.id).copied().unwrap_or_default() {
        Habit::Ask => {
            options.extend([ALWAYS, NEVER]);
            match ask_person(world, Respondent::Player(who), prompt, options, suggested) {
                once @ (0 | 1) => return once == 0,
                2 => Habit::Always,
                _ => Habit::Never,
            }
        }
        habit => habit,
    };
    world.resource_mut::<Seats>().habits.insert(topic.id, habit);
    habit == Habit::Always
}

/// Asks the DM to pick one of two options, and returns whether it was the first. With no DM to ask, the first
/// is the default.
pub fn dm_allows(world: &mut World, prompt: Prompt, options: [ChoiceOption; 2]) -> bool {
    match world.resource::<Seats>().dm {
        Dm::Asked => ask_person(world, Respondent::Dm, prompt, options.into(), 0) == 0,
        Dm::Absent | Dm::Unasked => scripted_choice(world, &options) != Some(1),
    }
}
