//! A monster's challenge rating.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A challenge rating, stored in eighths and written as `"1/4"` or `"5"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Challenge(u16);

impl Challenge {
    /// Creates a challenge rating from a whole number.
    pub fn whole(rating: u8) -> Challenge {
        Challenge(8 * u16::from(rating))
    }

    /// Returns the challenge rating nearest to a number, such as 0.25.
    pub fn nearest(rating: f64) -> Challenge {
        let eighths = (rating * 8.0).round() as u16;
        if eighths < 6 {
            Challenge([0, 1, 2, 2, 4, 4][usize::from(eighths)])
        } else {
            Challenge::whole(rating.round() as u8)
        }
    }

    /// Returns the experience points that a monster of this rating is worth.
    pub fn experience(self) -> u32 {
        const WHOLE: [u32; 30] = [
            200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000,
            15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000,
            120_000, 135_000, 155_000,
        ];
        match self.0 {
            0 => 10,
            eighths @ 1..8 => 25 * u32::from(eighths),
            eighths => WHOLE[usize::from(eighths / 8 - 1).min(WHOLE.len() - 1)],
        }
    }

    /// Returns the experience points of a fair encounter for one hero of a level.
    pub fn fair_for_hero(level: u8) -> u32 {
        const FAIR: [u32; 20] = [
            44, 100, 205, 280, 700, 860, 1150, 1500, 2000, 2300, 2700, 3100, 3600, 4100, 4700, 5300, 6300,
            7000, 7800, 8800,
        ];
        FAIR[usize::from(level.clamp(1, 20)) - 1]
    }

    /// Returns what a group's experience points count for in an encounter, where more monsters make a harder fight.
    pub fn of_group(experience: u32, count: usize) -> u32 {
        let halves = match count {
            0 | 1 => 2,
            2 => 3,
            3..=6 => 4,
            _ => 5,
        };
        experience * halves / 2
    }

    /// Returns the rating rounded down to a whole number.
    pub fn floor(self) -> i32 {
        (self.0 / 8).into()
    }
}

impl TryFrom<String> for Challenge {
    type Error = String;
    fn try_from(text: String) -> Result<Challenge, String> {
        match text.replace(' ', "").as_str() {
            "1/8" => Ok(Challenge(1)),
            "1/4" => Ok(Challenge(2)),
            "1/2" => Ok(Challenge(4)),
            whole => whole
                .parse()
                .map(Challenge::whole)
                .map_err(|_| r#"a challenge is "1/8", "1/4", "1/2" or a whole number"#.into()),
        }
    }
}

impl From<Challenge> for String {
    fn from(challenge: Challenge) -> String {
        challenge.to_string()
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if (1..8).contains(&self.0) { write!(f, "1/{}", 8 / self.0) } else { self.floor().fmt(f) }
    }
}

impl schemars::JsonSchema for Challenge {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Challenge".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "format": "Challenge"})
    }
}

#[cfg(test)]
mod tests {
    use super::Challenge;

    #[test]
    fn experience_follows_the_srds_table_to_its_end() {
        let experience = [1, 20, 21, 30].map(|rating| Challenge::whole(rating).experience());
        assert_eq!(experience, [200, 25_000, 33_000, 155_000]);
    }
}
