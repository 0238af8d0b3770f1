//! Asking a person something in the middle of a command: a choice, or the faces of real dice.

pub mod answer_log;
pub mod ask;
mod question;

pub use answer_log::{AnswerLog, Answers};
pub use ask::{Choice, Proposal};
pub use question::{AnswerKind, Question, Respondent, SquareChoice};
mod option;
mod prompt;

pub use option::{ChoiceOption, OptionId};
pub use prompt::{Prompt, RollReason};
