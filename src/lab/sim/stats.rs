//! Means and shares with their 95% intervals, from sums of whole numbers.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A figure, and the interval that holds the true one 19 times in 20.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn around(value: f64, margin: f64) -> Estimate {
        Estimate { value, low: value - margin, high: value + margin }
    }

    fn within(self, least: f64, most: f64) -> Estimate {
        Estimate { low: self.low.max(least), high: self.high.min(most), ..self }
    }
}

/// How a figure differs between two rulesets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub by: Estimate,
    /// No run differed at all.
    pub is_nil: bool,
}

impl Change {
    /// Whether luck alone could well have made it.
    pub fn is_noise(self) -> bool {
        (self.by.low..=self.by.high).contains(&0.0)
    }

    /// The same, from the other ruleset's side.
    pub fn reversed(self) -> Change {
        let Estimate { value, low, high } = self.by;
        Change { by: Estimate { value: 0.0 - value, low: 0.0 - high, high: 0.0 - low }, ..self }
    }

    /// What to make of it.
    pub fn verdict(self) -> &'static str {
        match () {
            () if self.is_nil => "no difference",
            () if self.is_noise() => "within noise",
            () if self.by.value > 0.0 => "higher",
            () => "lower",
        }
    }
}

/// All that is kept of a list of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    count: u32,
    sum: i128,
    squares: i128,
}

/// Student's 97.5th percentile. Fisher's expansion is within 1% of it from five degrees of freedom up.
fn student(freedom: u32) -> f64 {
    let (few, v) = ([f64::INFINITY, 12.706, 4.303, 3.182, 2.776], f64::from(freedom));
    let expanded =
        || Z + (Z.powi(3) + Z) / (4.0 * v) + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * v * v);
    few.get(freedom as usize).copied().unwrap_or_else(expanded)
}

impl Sums {
    pub fn add(&mut self, number: i64) {
        let number = i128::from(number);
        *self =
            Sums { count: self.count + 1, sum: self.sum + number, squares: self.squares + number * number };
    }

    fn average(self) -> f64 {
        self.sum as f64 / f64::from(self.count.max(1))
    }

    fn estimate(self) -> Estimate {
        let n = f64::from(self.count);
        let spread = (i128::from(self.count) * self.squares - self.sum * self.sum) as f64;
        let margin = if self.count < 2 {
            f64::INFINITY
        } else {
            student(self.count - 1) * (spread / (n - 1.0)).sqrt() / n
        };
        Estimate::around(self.average(), margin)
    }

    /// The mean of numbers that are never below 0.
    pub fn mean(self) -> Estimate {
        self.estimate().within(0.0, f64::INFINITY)
    }

    /// The share of ones among ones and noughts, with Wilson's interval, which holds near 0 and 1 too.
    pub fn share(self) -> Estimate {
        let (n, p) = (f64::from(self.count), self.average());
        let centre = (n * p + Z * Z / 2.0) / (n + Z * Z);
        let margin = Z * (n * p * (1.0 - p) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Estimate { value: p, low: (centre - margin).min(p), high: (centre + margin).max(p) }.within(0.0, 1.0)
    }

    /// The mean of paired differences.
    pub fn change_in_mean(self) -> Change {
        Change { by: self.estimate(), is_nil: self.squares == 0 }
    }

    /// The same for a share, with Agresti and Min's interval: a few runs that went the other way prove nothing.
    pub fn change_in_share(self) -> Change {
        let (n, sum) = (f64::from(self.count) + 2.0, self.sum as f64);
        let margin = Z * (self.squares as f64 + 1.0 - sum * sum / n).sqrt() / n;
        let by = Estimate { value: self.average(), ..Estimate::around(sum / n, margin) }.within(-1.0, 1.0);
        Change { by, is_nil: self.squares == 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(numbers: &[(i64, usize)]) -> Sums {
        let mut sums = Sums::default();
        numbers.iter().for_each(|&(number, times)| (0..times).for_each(|_| sums.add(number)));
        sums
    }

    fn rounded(it: Estimate) -> [i64; 3] {
        [it.value, it.low, it.high].map(|figure| (figure * 1000.0).round() as i64)
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        // 0 of 10 reaches z² / (10 + z²), and 50 of 100 spreads z × √(25 + z²/4) / (100 + z²) each way.
        assert_eq!(rounded(sums(&[(0, 10)]).share()), [0, 0, 278]);
        assert_eq!(rounded(sums(&[(0, 50), (1, 50)]).share()), [500, 404, 596]);
    }

    #[test]
    fn a_mean_has_students_interval() {
        // The standard error of 4, 5 and 6 is 1/√3, and that of five 4s and five 6s is 1/3.
        assert_eq!(rounded(sums(&[(4, 1), (5, 1), (6, 1)]).mean()), [5000, 2516, 7484]);
        assert!((sums(&[(4, 5), (6, 5)]).mean().high - (5.0 + 2.262 / 3.0)).abs() < 0.002);
        assert_eq!(sums(&[(4, 1)]).mean().high, f64::INFINITY);
    }

    #[test]
    fn four_runs_that_turn_are_noise_and_twenty_are_not() {
        let verdict = |turned| sums(&[(1, turned), (0, 1000)]).change_in_share().verdict();
        assert_eq!([0, 4, 20].map(verdict), ["no difference", "within noise", "higher"]);
    }
}
