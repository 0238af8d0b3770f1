//! Dice that have been rolled.

use serde::Serialize;

use crate::content::Dice;

/// Dice that have been rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DiceRoll {
    pub dice: Dice,
    pub faces: Vec<u32>,
}

impl DiceRoll {
    /// Returns the sum of the faces and the bonus.
    pub fn total(&self) -> i32 {
        self.faces.iter().sum::<u32>() as i32 + self.dice.bonus()
    }
}

impl std::fmt::Display for DiceRoll {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.faces.is_empty() { self.dice.fmt(f) } else { write!(f, "{} {:?}", self.dice, self.faces) }
    }
}
