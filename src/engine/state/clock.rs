//! Time in the game world.

use serde::{Deserialize, Serialize};

/// Formats a number of days, such as "1 day" or "3 days".
pub fn days(count: u32) -> String {
    format!("{count} day{}", if count == 1 { "" } else { "s" })
}

/// Formats a length of time in its two largest units.
pub fn span(time: Seconds) -> String {
    match time.0.div_ceil(60) {
        _ if time.0 < 60 => format!("{} s", time.0),
        minutes @ ..60 => format!("{minutes} min"),
        minutes @ ..2880 if minutes % 60 == 0 => format!("{} h", minutes / 60),
        minutes @ ..2880 => format!("{} h {} min", minutes / 60, minutes % 60),
        minutes => format!("{} and {} h", days(minutes / 1440), minutes % 1440 / 60),
    }
}

/// A time or a duration in the game world, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seconds(pub u32);

impl Seconds {
    /// One round of combat.
    pub const ROUND: Seconds = Seconds(6);
    /// One hour.
    pub const HOUR: Seconds = Seconds::minutes(60);
    /// One day.
    pub const DAY: Seconds = Seconds::minutes(24 * 60);

    /// Creates a duration from minutes.
    pub const fn minutes(minutes: u16) -> Seconds {
        Seconds(minutes as u32 * 60)
    }

    /// Returns this duration multiplied by `count`.
    pub fn times(self, count: u32) -> Seconds {
        Seconds(self.0.saturating_mul(count))
    }

    /// Returns this time plus `more`.
    pub fn plus(self, more: Seconds) -> Seconds {
        Seconds(self.0.saturating_add(more.0))
    }

    /// Returns the time elapsed since `earlier`, or zero if `earlier` is later.
    pub fn since(self, earlier: Seconds) -> Seconds {
        Seconds(self.0.saturating_sub(earlier.0))
    }
}
