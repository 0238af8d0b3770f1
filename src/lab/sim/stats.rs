//! Means and proportions with their 95% confidence intervals, computed from integer sums.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// How many imaginary runs a mean's interval allows for at each end. Without them, a rare event that has not
/// yet occurred gets an interval of zero width. The idea is from Agresti and Coull's interval for a
/// proportion.
const UNSEEN_RUNS: f64 = 1.5;

/// A value with its 95% confidence interval.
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

/// The difference in a statistic between two rulesets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub by: Estimate,
    /// Whether the two rulesets gave the same value in every run.
    pub is_nil: bool,
}

impl Change {
    /// Whether chance alone could explain the change, because its interval includes zero.
    pub fn is_noise(self) -> bool {
        (self.by.low..=self.by.high).contains(&0.0)
    }

    /// Returns the change as seen from the other ruleset, with its sign flipped.
    pub fn reversed(self) -> Change {
        let Estimate { value, low, high } = self.by;
        Change { by: Estimate { value: 0.0 - value, low: 0.0 - high, high: 0.0 - low }, ..self }
    }

    /// Describes the change in a word or two, such as "higher" or "within noise".
    pub fn verdict(self) -> &'static str {
        match () {
            () if self.is_nil => "no difference",
            () if self.is_noise() => "within noise",
            () if self.by.value > 0.0 => "higher",
            () => "lower",
        }
    }
}

/// The running totals of a list of numbers, from which its mean and interval are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    count: u32,
    sum: i128,
    squares: i128,
    least: i64,
    most: i64,
}

/// Returns the z-score at which several intervals all hold together with 95% confidence (the Bonferroni
/// correction). The formula is 26.2.23 of Abramowitz and Stegun, and is accurate to 0.0005.
fn normal_score(comparisons: usize) -> f64 {
    let t = (-2.0 * (0.025 / comparisons as f64).ln()).sqrt();
    let (above, below) = (
        2.515_517 + t * (0.802_853 + t * 0.010_328),
        1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)),
    );
    if comparisons > 1 { t - above / below } else { Z }
}

/// Returns Student's t percentile for a z-score. Fisher's expansion is within 1% from five degrees of freedom
/// up. Below that, a table of the 97.5th percentile is scaled.
fn student(freedom: u32, z: f64) -> f64 {
    let (few, v) = ([f64::INFINITY, 12.706, 4.303, 3.182, 2.776], f64::from(freedom));
    let expanded =
        || z + (z.powi(3) + z) / (4.0 * v) + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * v * v);
    few.get(freedom as usize).map_or_else(expanded, |it| it * (z / Z).powi(3))
}

impl Sums {
    pub fn add(&mut self, number: i64) {
        let (least, most) = if self.count == 0 { (number, number) } else { (self.least, self.most) };
        (self.least, self.most) = (least.min(number), most.max(number));
        let number = i128::from(number);
        (self.count, self.sum, self.squares) =
            (self.count + 1, self.sum + number, self.squares + number * number);
    }

    pub fn count(self) -> u32 {
        self.count
    }

    /// Returns the sums with a 0 for each of some runs that they lack.
    pub fn with_zeros_up_to(self, count: u32) -> Sums {
        if self.count < count {
            Sums { count, least: self.least.min(0), most: self.most.max(0), ..self }
        } else {
            self
        }
    }

    fn average(self) -> f64 {
        self.sum as f64 / f64::from(self.count.max(1))
    }

    /// Returns Student's interval as if there had been a few more runs with the value `unseen`.
    fn with_unseen(self, unseen: i64, z: f64) -> Estimate {
        let (n, unseen) = (f64::from(self.count) + UNSEEN_RUNS, unseen as f64);
        let mean = (self.sum as f64 + UNSEEN_RUNS * unseen) / n;
        let spread = (self.squares as f64 + UNSEEN_RUNS * unseen * unseen - n * mean * mean).max(0.0);
        let margin = student(self.count.saturating_sub(1), z) * (spread / (n - 1.0) / n).sqrt();
        Estimate::around(mean, if self.count < 2 { f64::INFINITY } else { margin })
    }

    /// Returns the mean and its interval. Each end allows for imaginary runs as extreme as any so far, and at
    /// least `step` from the opposite extreme.
    fn estimate(self, step: i64, floor: i64, z: f64) -> Estimate {
        let low = self.with_unseen(self.least.min(self.most - step).max(floor), z).low;
        Estimate {
            value: self.average(),
            low,
            high: self.with_unseen(self.most.max(self.least + step), z).high,
        }
    }

    /// Returns the mean of numbers that are never negative. `step` is how far a rare run may differ from the
    /// rest. The interval holds at all of the `looks` that an experiment takes to see whether it can stop.
    pub fn mean(self, step: i64, looks: usize) -> Estimate {
        self.estimate(step, 0, normal_score(looks)).within(0.0, f64::INFINITY)
    }

    /// Returns the proportion of 1s among 1s and 0s, with Wilson's interval, which also holds near 0 and 1.
    pub fn share(self, looks: usize) -> Estimate {
        let (n, p, z) = (f64::from(self.count), self.average(), normal_score(looks));
        let centre = (n * p + z * z / 2.0) / (n + z * z);
        let margin = z * (n * p * (1.0 - p) + z * z / 4.0).sqrt() / (n + z * z);
        Estimate { value: p, low: (centre - margin).min(p), high: (centre + margin).max(p) }.within(0.0, 1.0)
    }

    /// Returns the mean of paired differences, with its interval widened for `comparisons` that are read
    /// together.
    pub fn change_in_mean(self, step: i64, comparisons: usize) -> Change {
        Change { by: self.estimate(step, i64::MIN, normal_score(comparisons)), is_nil: self.squares == 0 }
    }

    /// Returns the paired change in a proportion, with Agresti and Min's interval, so that a few changed runs
    /// prove nothing.
    pub fn change_in_share(self, comparisons: usize) -> Change {
        let (n, sum) = (f64::from(self.count) + 2.0, self.sum as f64);
        let margin = normal_score(comparisons) * (self.squares as f64 + 1.0 - sum * sum / n).sqrt() / n;
        let by = Estimate { value: self.average(), ..Estimate::around(sum / n, margin) }.within(-1.0, 1.0);
        Change { by, is_nil: self.squares == 0 }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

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
        assert_eq!(rounded(sums(&[(0, 10)]).share(1)), [0, 0, 278]);
        assert_eq!(rounded(sums(&[(0, 50), (1, 50)]).share(1)), [500, 404, 596]);
    }

    #[test]
    fn a_mean_of_many_runs_has_students_interval() {
        // Five thousand 4s and as many 6s have a standard error of 0.01.
        assert_eq!(rounded(sums(&[(4, 5000), (6, 5000)]).mean(1, 1)), [5000, 4980, 5020]);
        assert_eq!(sums(&[(4, 1)]).mean(1, 1).high, f64::INFINITY);
    }

    /// Returns the sums of 100 runs, each of which is `size` with probability `chance` and otherwise 0.
    fn rare(dice: &mut ChaCha8Rng, chance: f64, size: i64) -> Sums {
        let mut sums = Sums::default();
        (0..100).for_each(|_| {
            sums.add(size * i64::from(f64::from(dice.next_u32()) < chance * f64::from(u32::MAX)))
        });
        sums
    }

    #[test]
    fn the_interval_of_a_rare_event_holds_the_truth_19_times_in_20() {
        let dice = &mut ChaCha8Rng::seed_from_u64(1);
        for chance in [0.001, 0.004, 0.01, 0.02, 0.03, 0.05, 0.1, 0.3, 0.5, 0.97] {
            for size in [1, 4] {
                let holds = |it: Estimate| (it.low..=it.high).contains(&(chance * size as f64));
                let samples: Vec<Sums> = (0..1000).map(|_| rare(dice, chance, size)).collect();
                let means = samples.iter().filter(|it| holds(it.mean(4, 1))).count();
                let changes = samples.iter().filter(|it| holds(it.change_in_mean(4, 1).by)).count();
                assert!(means.min(changes) >= 940, "{chance} of {size}: {means} and {changes} of 1000");
            }
        }
    }

    #[test]
    fn a_ranking_of_forty_idle_rules_finds_one_no_more_than_once_in_20() {
        let dice = &mut ChaCha8Rng::seed_from_u64(2);
        let mut is_noise = || {
            let mut sums = Sums::default();
            (0..200).for_each(|_| sums.add(i64::from(dice.next_u32() % 3) - 1));
            sums.change_in_share(40).is_noise() && sums.change_in_mean(1, 40).is_noise()
        };
        let misled = (0..400).filter(|_| !(0..40).all(|_| is_noise())).count();
        assert!(misled <= 28, "{misled} of 400");
        // The tables give 3.227 for a tail of 0.025 / 40.
        assert!((normal_score(40) - 3.227).abs() < 0.002);
    }

    #[test]
    fn stopping_at_the_first_clear_look_misleads_no_more_than_once_in_20() {
        let dice = &mut ChaCha8Rng::seed_from_u64(3);
        let mut is_misled = || {
            let mut sums = Sums::default();
            [100, 100, 200, 400, 800].into_iter().any(|more| {
                (0..more).for_each(|_| sums.add(i64::from(dice.next_u32() % 3) - 1));
                !sums.change_in_share(5).is_noise()
            })
        };
        assert!((0..1000).filter(|_| is_misled()).count() <= 50);
    }

    #[test]
    fn four_runs_that_turn_are_noise_and_twenty_are_not() {
        let verdict = |turned| sums(&[(1, turned), (0, 1000)]).change_in_share(1).verdict();
        assert_eq!([0, 4, 20].map(verdict), ["no difference", "within noise", "higher"]);
    }
}
