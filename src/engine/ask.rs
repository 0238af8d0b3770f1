//! How a rule asks a person something: a player's choice, the DM's, or the faces of real dice.

use bevy::prelude::{Resource, World};
use serde::{Deserialize, Serialize};

use super::luck::{self, Purpose};
use super::points::Topics;
use super::{Dm, Habit, Hooks, Id, Parts, Refusal, Rule, Seat, Seats, Snapshot, Verdict, require};
use crate::content::{Dice, same_name};
use crate::grid::Square;

/// What the game is waiting to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub text: String,
    pub wants: Wants,
}

/// The kind of answer that a question takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wants {
    /// One of these, and the one that the computer would take.
    Option(Vec<String>, usize),
    /// The faces of these dice.
    Faces(Dice),
    /// One of these squares, and the one that the computer would take.
    Square(Vec<Square>, Square),
}

/// What a person says to a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// Counting from 0.
    Option(usize),
    /// One for each die.
    Faces(Vec<u32>),
    Square(Square),
    /// The game is to roll these dice itself.
    Roll,
}

impl Question {
    /// Whether this is an answer to it.
    pub fn accepts(&self, answer: &Answer) -> Verdict {
        match (&self.wants, answer) {
            (Wants::Option(options, _), Answer::Option(index)) if *index < options.len() => Ok(()),
            (Wants::Faces(_), Answer::Roll) => Ok(()),
            (Wants::Square(squares, _), Answer::Square(at)) => {
                require(squares.contains(at), Refusal::NotMarked)
            }
            (Wants::Faces(dice), Answer::Faces(faces)) => {
                let count = dice.each().count();
                require(faces.len() == count, Refusal::FaceCount(count))?;
                let mut pairs = faces.iter().copied().zip(dice.each());
                pairs.try_for_each(|(face, sides)| {
                    require((1..=sides).contains(&face), Refusal::NoSuchFace { face, sides })
                })
            }
            _ => Err(Refusal::NoSuchAnswer),
        }
    }
}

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

/// Answers, each with the text of its question.
pub(super) type Answers = Vec<(String, Answer)>;

/// The answers of the command that is running.
#[derive(Resource, Default)]
pub(super) struct Asking {
    /// `None` while no command runs, when there is nothing to run again.
    unused: Option<Answers>,
    used: Answers,
    unanswered: Option<(Question, Snapshot)>,
    pub wishes: Vec<String>,
    /// Every option that a script has been offered, to tell a misspelt wish by.
    offered: Vec<String>,
}

impl Asking {
    pub fn begin(&mut self, answers: Answers) {
        self.unused = Some(answers);
    }

    /// Gives the answers that were used, and the first question that had none.
    pub fn finish(&mut self) -> (Answers, Option<(Question, Snapshot)>) {
        self.unused = None;
        (std::mem::take(&mut self.used), self.unanswered.take())
    }
}

/// A person's answer. If there is none yet, everything after this point is undone when the command ends.
pub(super) fn answer_to(world: &mut World, question: Question) -> Option<Answer> {
    let asking = world.resource_mut::<Asking>().into_inner();
    let unused = asking.unused.as_mut().filter(|_| asking.unanswered.is_none())?;
    // Once the DM has changed a result, a command may ask other things than it did the first time.
    let fits = |(text, answer): &(String, Answer)| *text == question.text && question.accepts(answer).is_ok();
    let Some((text, answer)) = unused.iter().position(fits).map(|index| unused.remove(index)) else {
        let moment = Snapshot::of(world);
        world.resource_mut::<Asking>().unanswered = Some((question, moment));
        return None;
    };
    asking.used.push((text, answer.clone()));
    Some(answer)
}

fn option_of(world: &mut World, text: String, options: Vec<String>, suggested: usize) -> usize {
    match answer_to(world, Question { text, wants: Wants::Option(options, suggested) }) {
        Some(Answer::Option(index)) => index,
        _ => suggested,
    }
}

/// The option that a script has chosen ahead, if it is among these.
fn wished(world: &mut World, options: &[String]) -> Option<usize> {
    let Asking { wishes, offered, .. } = world.resource_mut::<Asking>().into_inner();
    offered.extend(options.iter().filter(|_| !wishes.is_empty()).cloned());
    let granted = |wish: &String| {
        options.iter().position(|option| same_name(&option.replace(", ", ","), &wish.replace(", ", ",")))
    };
    granted(&wishes.remove(wishes.iter().position(|wish| granted(wish).is_some())?))
}

/// The options that have been offered while a script had a choice waiting.
pub fn options_offered(world: &World) -> &[String] {
    &world.resource::<Asking>().offered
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
pub(super) fn ask_square(
    world: &mut World,
    who: Id,
    text: String,
    squares: &[Square],
    suggested: Square,
) -> Square {
    match world.resource::<Seats>().of(world.creature(who)) {
        Seat::Script => {
            let names: Vec<String> = squares.iter().map(Square::to_string).collect();
            squares.get(wished(world, &names).unwrap_or(0)).copied().unwrap_or(suggested)
        }
        Seat::Person if squares.len() > 1 => {
            match answer_to(world, Question { text, wants: Wants::Square(squares.to_vec(), suggested) }) {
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
pub(super) fn offer_against(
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

/// The topic of every offer that the people at the table could be made.
pub fn topics(world: &World) -> Vec<String> {
    let seats = world.resource::<Seats>();
    let played = world.present().filter(|&it| seats.of(it) == Seat::Person);
    let powers = played.flat_map(super::powers::known).filter(|it| it.def.offered_on().is_some());
    let mut topics: Vec<String> = powers.map(|it| it.def.name.clone()).collect();
    topics.extend((!topics.is_empty()).then(|| super::reactions::OPPORTUNITY.into()));
    topics.extend(seats.habits.keys().cloned());
    let mut topics = world.consult(Topics(topics)).0;
    topics.sort();
    topics.dedup();
    topics
}

/// Has the DM choose for a rule, and gives the option's place. With no DM to ask, a die chooses.
pub fn dm_picks(world: &mut World, rule: &Rule, text: String, mut options: Vec<String>) -> usize {
    let count = options.len();
    let picked = match world.resource::<Seats>().dm {
        _ if count < 2 => Some(0),
        Dm::Asked => {
            options.push("Let a die choose".into());
            Some(option_of(world, text, options, count)).filter(|&index| index < count)
        }
        Dm::Absent | Dm::Unasked => wished(world, &options),
    };
    picked.unwrap_or_else(|| {
        let face = luck::throw_openly(
            world,
            Some(rule),
            None,
            Purpose::Table,
            &Dice::new(1, count as u32),
            "A die chooses",
        );
        (face.max(1) as usize).min(count) - 1
    })
}

/// Whether the DM lets something happen. With no DM to ask, it does.
pub fn dm_allows(world: &mut World, text: impl FnOnce(&World) -> String, options: [&str; 2]) -> bool {
    let options = options.map(String::from).to_vec();
    match world.resource::<Seats>().dm {
        Dm::Asked => option_of(world, text(world), options, 0) == 0,
        Dm::Absent | Dm::Unasked => wished(world, &options) != Some(1),
    }
}
