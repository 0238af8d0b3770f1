//! Dice that a house rule rolls in place of the d20.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::content::Dice;
use crate::engine::events::Reason;

/// The number of rolls that odds are counted out of.
pub(super) const ROLLS: i32 = 160_000;

/// Like dice, or a flat number, in place of the d20.
#[derive(Clone, Debug)]
pub struct OtherDice {
    pub dice: Dice,
    /// The highest total that counts as a natural 1.
    pub low: i32,
    /// The lowest total that counts as a natural 20.
    pub high: i32,
    pub reason: Reason,
}

/// Returns how many of [`ROLLS`] give each total, from 0 up, when `extra` more dice are rolled and the best
/// `count` are kept.
fn best_of(count: usize, sides: usize, extra: usize) -> Rc<[i32]> {
    let (all, totals) = (count + extra, count * sides + 1);
    // Faces are dealt out from the highest down, so the first `count` dice dealt are the ones that are kept.
    let mut ways = vec![vec![0_u128; totals]; all + 1];
    ways[0][0] = 1;
    for face in (1..=sides).rev() {
        for dealt in (0..all).rev() {
            let mut picks = 1;
            for more in 1..=all - dealt {
                picks = picks * (all - dealt - more + 1) as u128 / more as u128;
                let added = face * more.min(count.saturating_sub(dealt));
                for total in 0..totals - added {
                    ways[dealt + more][total + added] += ways[dealt][total] * picks;
                }
            }
        }
    }
    let (whole, mut so_far) = (ways[all].iter().sum::<u128>(), 0);
    let scaled = |ways: u128| (ways * ROLLS as u128 / whole) as i32;
    let share = |own: &u128| {
        so_far += own;
        scaled(so_far) - scaled(so_far - own)
    };
    ways[all].iter().map(share).collect()
}

thread_local! {
    /// The results of [`best_of`], which the computer asks for thousands of times in a fight.
    static KNOWN: RefCell<BTreeMap<[usize; 3], Rc<[i32]>>> = RefCell::default();
}

impl OtherDice {
    /// Returns the dice to roll, with one more for each advantage or disadvantage.
    pub fn rolled(&self, edge: i32) -> Dice {
        let count = self.dice.each().count() as u32;
        self.dice.each().next().map_or(Dice::flat(0), |sides| Dice::new(count + edge.unsigned_abs(), sides))
    }

    /// Returns the total of the faces that are kept.
    pub fn kept(&self, faces: &[i32], edge: i32) -> i32 {
        let mut faces = faces.to_vec();
        faces.sort_by_key(|face| if edge < 0 { *face } else { -face });
        faces.iter().take(self.dice.each().count()).sum::<i32>() + self.dice.bonus()
    }

    /// Returns the face of a d20 that a total counts as, for natural 1s, natural 20s and critical ranges.
    pub fn natural(&self, total: i32) -> i32 {
        if total <= self.low { 1 } else { (total + 20 - self.high).clamp(2, 20) }
    }

    /// Returns each total, with how many of [`ROLLS`] give it.
    pub(super) fn odds(&self, edge: i32, rerolls_ones: bool) -> Vec<(i32, i32)> {
        let Some(sides) = self.dice.each().next() else { return vec![(self.dice.bonus(), ROLLS)] };
        let key @ [count, sides, extra] =
            [self.dice.each().count(), sides as usize, edge.unsigned_abs() as usize];
        let best = KNOWN.with_borrow_mut(|known| {
            known.entry(key).or_insert_with(|| best_of(count, sides, extra)).clone()
        });
        let total = |best: usize| (if edge < 0 { count * (sides + 1) - best } else { best }) as i32;
        let odds = || (count..best.len()).map(|it| (total(it), i64::from(best[it])));
        let is_rerolled = |total: i32| rerolls_ones && total <= self.low;
        let again: i64 = odds().filter(|it| is_rerolled(it.0)).map(|it| it.1).sum();
        let share = |(total, rolls)| {
            (total, if is_rerolled(total) { 0 } else { rolls } + again * rolls / i64::from(ROLLS))
        };
        odds().map(share).map(|(total, rolls)| (total, rolls as i32)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{OtherDice, ROLLS};

    #[test]
    fn the_odds_of_2d10_are_those_of_every_way_that_the_dice_can_fall() {
        let dice = OtherDice { dice: "2d10".parse().unwrap(), low: 4, high: 18, reason: "".into() };
        let rolls_of = |total, edge| dice.odds(edge, false).into_iter().find(|it| it.0 == total).unwrap().1;
        // Of 100 pairs, 10 make 11. Of 1000 triples, 28 have two tens or more, and 1 has three ones.
        assert_eq!(rolls_of(11, 0), ROLLS / 10);
        assert_eq!([rolls_of(20, 1), rolls_of(2, 1)], [ROLLS / 1000 * 28, ROLLS / 1000]);
        assert_eq!([rolls_of(2, -1), rolls_of(20, -1)], [ROLLS / 1000 * 28, ROLLS / 1000]);
    }
}
