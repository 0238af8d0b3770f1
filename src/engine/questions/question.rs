//! A question, and the answers that it takes.

use super::option::ChoiceOption;
use super::prompt::Prompt;
use crate::content::Dice;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Answer, Refusal, Verdict};
use crate::engine::state::Id;
use crate::grid::Square;
use serde::Serialize;

/// What the game is waiting to be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Question {
    pub seat: Respondent,
    pub prompt: Prompt,
    pub answers: AnswerKind,
}

/// The seat that a question is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Respondent {
    /// Whoever plays this creature.
    Player(Id),
    Dm,
    /// Whoever rolls real dice for the dungeon, or for a creature that the computer plays.
    Table,
}

/// The kind of answer that a question takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum AnswerKind {
    /// One of these, and the one that the computer would take.
    Option(Vec<ChoiceOption>, usize),
    /// The faces of these dice.
    Faces(Dice),
    /// One of these squares, and the one that the computer would take.
    Square(Vec<Square>, Square),
}

impl Question {
    /// Whether this is an answer to it.
    pub fn accepts(&self, answer: &Answer) -> Verdict {
        match (&self.answers, answer) {
            (AnswerKind::Option(options, _), Answer::Option(index)) if *index < options.len() => Ok(()),
            (AnswerKind::Faces(_), Answer::Roll) => Ok(()),
            (AnswerKind::Square(squares, _), Answer::Square(at)) => {
                require(squares.contains(at), Refusal::NotMarked)
            }
            (AnswerKind::Faces(dice), Answer::Faces(faces)) => {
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
