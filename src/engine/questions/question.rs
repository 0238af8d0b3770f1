//! A question, and the answers that it accepts.

use serde::Serialize;

use super::RollReason;
use super::option::ChoiceOption;
use super::prompt::Prompt;
use crate::content::Dice;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Answer, Refusal, Verdict};
use crate::engine::state::Id;
use crate::grid::Square;

/// A question that the game is waiting for a person to answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Question {
    pub seat: Respondent,
    pub prompt: Prompt,
    pub answers: AnswerKind,
}

/// The seat that a question is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Respondent {
    /// The player of this creature.
    Player(Id),
    Dm,
    /// The person who rolls real dice for the dungeon, or for a creature that the computer plays.
    Table,
}

/// The kind of answer that a question accepts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum AnswerKind {
    /// A choice among options, with the index of the option that the computer would pick.
    Option(Vec<ChoiceOption>, usize),
    /// The faces rolled on these dice.
    Faces(Dice),
    Square(SquareChoice),
}

/// A choice among squares of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SquareChoice {
    pub squares: Vec<Square>,
    /// The square that the computer would pick.
    pub suggested: Square,
    /// For a move, the square to pick in order to stay still.
    pub stay: Option<Square>,
    /// For a move, the squares on the way to which the mover draws an opportunity attack.
    pub provoking: Vec<Square>,
}

impl SquareChoice {
    /// Creates a choice that is not of a move.
    pub fn new(squares: Vec<Square>, suggested: Square) -> SquareChoice {
        SquareChoice { squares, suggested, stay: None, provoking: Vec::new() }
    }
}

impl Question {
    /// Returns the answer that the computer would give.
    pub fn suggested(&self) -> Answer {
        match &self.answers {
            AnswerKind::Option(_, suggested) => Answer::Option(*suggested),
            AnswerKind::Faces(_) => Answer::Roll,
            AnswerKind::Square(choice) => Answer::Square(choice.suggested),
        }
    }

    /// Checks that an answer is valid for this question.
    pub fn accepts(&self, answer: &Answer) -> Verdict {
        match (&self.answers, answer) {
            (AnswerKind::Option(options, _), Answer::Option(index)) if *index < options.len() => Ok(()),
            (AnswerKind::Faces(_), Answer::Roll) => Ok(()),
            (AnswerKind::Faces(own), Answer::Edge(_) | Answer::MoreDice(..)) => {
                let Prompt::RealDice { reason, .. } = &self.prompt else { return Err(Refusal::NoSuchAnswer) };
                let is_few = |more: &Dice| {
                    !more.is_nothing()
                        && own.each().chain(more.each()).count() <= 100
                        && more.bonus().abs() <= 100
                };
                let fits = match (reason, answer) {
                    (RollReason::D20 { .. }, Answer::MoreDice(more, _))
                    | (RollReason::Damage(_), Answer::MoreDice(more, true)) => is_few(more),
                    (reason, _) => matches!(reason, RollReason::D20 { .. }),
                };
                require(fits, Refusal::NoSuchAnswer)
            }
            (AnswerKind::Square(SquareChoice { squares, .. }), Answer::Square(at)) => {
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
