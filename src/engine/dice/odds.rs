//! Probabilities.

use std::fmt;

use serde::Serialize;

/// A probability in ten-thousandths, so that no float decides anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Chance(pub i32);

impl Chance {
    /// A probability of 100%.
    pub const CERTAIN: Chance = Chance(10_000);

    /// Returns the complement: the chance that the event does not happen.
    pub fn not(self) -> Chance {
        Chance(Chance::CERTAIN.0 - self.0)
    }

    /// Returns `amount` multiplied by this probability, rounded towards zero.
    pub fn of(self, amount: i32) -> i32 {
        (i64::from(amount) * i64::from(self.0) / i64::from(Chance::CERTAIN.0)) as i32
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.0 + 50) / 100 {
            0 if self.0 > 0 => f.write_str("<1%"),
            100 if *self < Chance::CERTAIN => f.write_str(">99%"),
            percent => write!(f, "{percent}%"),
        }
    }
}
