//! Dice expressions such as `2d6+3`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

const MOST_DICE: u32 = 1000;
const MOST_SIDES: u32 = 1000;
const MOST_BONUS: i32 = 1_000_000;

/// A dice expression: groups of dice and a flat bonus.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    /// The groups of dice, each as a count and a number of sides.
    groups: SmallVec<[(u32, u32); 2]>,
    bonus: i32,
}

// A derived `Clone` would clone the groups one by one.
impl Clone for Dice {
    fn clone(&self) -> Dice {
        Dice { groups: SmallVec::from_slice(&self.groups), bonus: self.bonus }
    }
}

impl Dice {
    /// Creates `count` dice with `sides` sides.
    pub fn new(count: u32, sides: u32) -> Dice {
        Dice { groups: smallvec![(count, sides.max(1))], bonus: 0 }
    }

    /// Creates a flat number with no dice.
    pub fn flat(bonus: i32) -> Dice {
        Dice { groups: SmallVec::new(), bonus }
    }

    /// Returns the expression with `bonus` added.
    pub fn plus(mut self, bonus: i32) -> Dice {
        self.bonus += bonus;
        self
    }

    /// Returns the expression with `more` added `times` times.
    pub fn and(mut self, more: &Dice, times: u32) -> Dice {
        for &(count, sides) in more.groups.iter().filter(|_| times > 0) {
            match self.groups.iter_mut().find(|group| group.1 == sides) {
                Some(group) => group.0 += count * times,
                None => self.groups.push((count * times, sides)),
            }
        }
        self.plus(more.bonus * times as i32)
    }

    /// Returns the dice without their bonus.
    pub fn bare(&self) -> Dice {
        Dice { bonus: 0, ..self.clone() }
    }

    /// Returns half as many dice, rounded up, with the same bonus.
    pub fn halved(&self) -> Dice {
        let groups = self.groups.iter().map(|&(count, sides)| (count.div_ceil(2), sides)).collect();
        Dice { groups, bonus: self.bonus }
    }

    /// Returns the number of sides of each die.
    pub fn each(&self) -> impl Iterator<Item = u32> {
        self.groups.iter().flat_map(|&(count, sides)| (0..count).map(move |_| sides))
    }

    /// Whether the expression has no dice and no bonus.
    pub fn is_nothing(&self) -> bool {
        self.groups.is_empty() && self.bonus == 0
    }

    /// Returns the flat bonus.
    pub fn bonus(&self) -> i32 {
        self.bonus
    }

    /// Returns the lowest possible total.
    pub fn least(&self) -> i32 {
        self.groups.iter().map(|&(count, _)| count as i32).sum::<i32>() + self.bonus
    }

    /// Returns the highest possible total.
    pub fn most(&self) -> i32 {
        self.groups.iter().map(|&(count, sides)| (count * sides) as i32).sum::<i32>() + self.bonus
    }

    /// Returns faces that add up to `sum` without the bonus, as near to the middle of each die as they can be.
    pub fn faces_for(&self, sum: u32) -> Option<Vec<u32>> {
        let mut dice: Vec<(u32, u32)> = self.each().map(|sides| (1, sides)).collect();
        for _ in 0..sum.checked_sub(dice.len() as u32)? {
            dice.iter_mut().filter(|it| it.0 < it.1).min_by_key(|it| 1000 * (it.0 + 1) / it.1)?.0 += 1;
        }
        Some(dice.into_iter().map(|it| it.0).collect())
    }

    /// Returns the mean total, rounded down.
    pub fn average(&self) -> i32 {
        (self.least() + self.most()) / 2
    }
}

/// The reason that text could not be parsed as a dice expression.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("\"{0}\" is not a dice expression such as \"2d6+3\"")]
    Unreadable(String),
    #[error(
        "\"{0}\" is past the limit of {MOST_DICE} dice of 1 to {MOST_SIDES} sides and a bonus of {MOST_BONUS}"
    )]
    TooBig(String),
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Dice, DiceError> {
        let quoted = || text.chars().take(40).collect();
        let unreadable = || DiceError::Unreadable(quoted());
        let terms = text.to_lowercase().replace(['-', '−', '–'], "+-");
        let mut dice = Dice::default();
        let mut total_dice = 0;
        for term in terms.trim().strip_prefix('+').unwrap_or(&terms).split('+') {
            if let Some((count, sides)) = term.split_once('d') {
                let count = if count.trim().is_empty() { Ok(1) } else { count.trim().parse::<u32>() };
                let count = count.map_err(|_| unreadable())?;
                let sides = sides.trim().parse::<u32>().map_err(|_| unreadable())?;
                total_dice = count.max(1).saturating_add(total_dice);
                if total_dice > MOST_DICE || !(1..=MOST_SIDES).contains(&sides) {
                    return Err(DiceError::TooBig(quoted()));
                }
                dice.groups.push((count, sides));
            } else {
                let (sign, digits) = term.strip_prefix('-').map_or((1, term), |digits| (-1, digits));
                let bonus = i64::from(digits.trim().parse::<u32>().map_err(|_| unreadable())?);
                let bonus = i32::try_from(i64::from(dice.bonus) + sign * bonus).ok();
                let bonus = bonus.filter(|bonus| (-MOST_BONUS..=MOST_BONUS).contains(bonus));
                dice.bonus = bonus.ok_or_else(|| DiceError::TooBig(quoted()))?;
            }
        }
        Ok(dice)
    }
}

impl TryFrom<String> for Dice {
    type Error = DiceError;
    fn try_from(text: String) -> Result<Dice, DiceError> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> String {
        dice.to_string()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (place, (count, sides)) in self.groups.iter().enumerate() {
            write!(f, "{}{count}d{sides}", if place == 0 { "" } else { "+" })?;
        }
        match self.bonus {
            bonus if self.groups.is_empty() => write!(f, "{bonus}"),
            0 => Ok(()),
            bonus => write!(f, "{bonus:+}"),
        }
    }
}

impl schemars::JsonSchema for Dice {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Dice".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "format": "Dice"})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_read_as_people_type_them() {
        for (typed, clean) in
            [(" 2D6 + 3", "2d6+3"), ("d4 − 1", "1d4-1"), ("1d8+1d6", "1d8+1d6"), ("-2", "-2")]
        {
            assert_eq!(typed.parse::<Dice>().map(String::from), Ok(clean.to_string()));
        }
    }

    #[test]
    fn nonsense_and_giants_are_refused() {
        for typed in ["", "2d", "d", "1d6+", "1d6-1d4", "1d6 3", "1d0", "1001d6", "1d6+4000000000"] {
            assert!(typed.parse::<Dice>().is_err(), "{typed}");
        }
    }
}
