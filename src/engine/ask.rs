//! Who plays whom, and how a rule asks them something.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::{Resource, World};
use serde::{Deserialize, Serialize};

use super::{Creature, Id, Parts, Snapshot};
use crate::content::{Side, same_name};

/// Who makes a creature's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    Person,
    #[default]
    Computer,
    /// A scenario's script, which declines every offer that it has not chosen ahead.
    Script,
}

/// Who plays whom.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats {
    pub party: Seat,
    pub foes: Seat,
    /// Creatures that are not played as the rest of their side is.
    pub exceptions: BTreeMap<Id, Seat>,
    /// People roll their creatures' dice by hand, and are asked for each face.
    pub real_dice: bool,
}

impl Seats {
    /// The same kind of player for everybody.
    pub fn all(seat: Seat) -> Seats {
        Seats { party: seat, foes: seat, ..Default::default() }
    }

    /// Who plays a creature.
    pub fn of(&self, creature: Creature) -> Seat {
        let usual = if creature.side() == Side::Party { self.party } else { self.foes };
        self.exceptions.get(&creature.id).copied().unwrap_or(usual)
    }

    pub(super) fn has_people(&self) -> bool {
        [&self.party, &self.foes]
            .into_iter()
            .chain(self.exceptions.values())
            .any(|&seat| seat == Seat::Person)
    }
}

/// A choice that a creature's player has to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub who: Id,
    pub text: String,
    pub options: Vec<String>,
    /// The option that the computer takes.
    pub suggested: usize,
    /// The option that a script takes.
    pub passive: usize,
}

/// The answers of the command that is running.
#[derive(Resource, Default)]
pub(super) struct Asking {
    /// `None` while no command runs, when there is nothing to run again.
    answers: Option<VecDeque<usize>>,
    unanswered: Option<(Question, Snapshot)>,
    pub wishes: Vec<String>,
}

impl Asking {
    pub fn begin(&mut self, answers: &[usize]) {
        self.answers = Some(answers.iter().copied().collect());
    }

    pub fn finish(&mut self) -> Option<(Question, Snapshot)> {
        self.answers = None;
        self.unanswered.take()
    }
}

/// Asks a creature's player, and gives the option chosen. If a person has not answered yet, it gives
/// the suggested one, and everything after this point is undone when the command ends.
pub fn ask(world: &mut World, question: Question) -> usize {
    let seat = world.resource::<Seats>().of(world.creature(question.who));
    let suggested = question.suggested;
    let asking = world.resource_mut::<Asking>().into_inner();
    match (seat, &mut asking.answers) {
        _ if question.options.len() < 2 => 0,
        (Seat::Script, _) => {
            let granted = |wish: &String| question.options.iter().position(|option| same_name(option, wish));
            let wish = asking.wishes.iter().position(|wish| granted(wish).is_some());
            wish.and_then(|wish| granted(&asking.wishes.remove(wish))).unwrap_or(question.passive)
        }
        (Seat::Person, Some(answers)) if asking.unanswered.is_none() => match answers.pop_front() {
            Some(answer) => answer.min(question.options.len() - 1),
            None => {
                let moment = Snapshot::of(world);
                world.resource_mut::<Asking>().unanswered = Some((question, moment));
                suggested
            }
        },
        _ => suggested,
    }
}

/// Offers something that the computer takes and a script declines.
pub fn offer(world: &mut World, who: Id, text: String, accept: &str) -> bool {
    let options = vec![accept.into(), "No".into()];
    ask(world, Question { who, text, options, suggested: 0, passive: 1 }) == 0
}
