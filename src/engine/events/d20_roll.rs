//! A d20 roll as the journal records it.

use serde::Serialize;

use super::label::Label;
use super::reason::{Modifier, Reason};
use crate::content::Dice;
use crate::engine::commands::Amendment;
use crate::engine::state::Id;

/// A d20 that has been rolled, with everything that went into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct D20Roll {
    pub who: Id,
    /// The target, if the roll is an attack roll.
    pub against: Option<Id>,
    pub label: Label,
    pub faces: Vec<i32>,
    /// The face that counts, after advantage or disadvantage.
    pub face: i32,
    /// The dice that were rolled in place of the d20, and the face of a d20 that they count as.
    pub other_dice: Option<Box<(Dice, i32)>>,
    pub modifiers: Vec<Modifier>,
    pub advantage: Vec<Reason>,
    pub disadvantage: Vec<Reason>,
    pub fails: Option<Reason>,
    pub total: i32,
    pub needs: Option<i32>,
    pub raised: Vec<Modifier>,
    pub success: bool,
    pub critical: bool,
    /// Whether the DM changed the result, so that the face does not count as a natural roll.
    pub amended: bool,
}

impl D20Roll {
    /// Whether the die itself showed this face, as in a natural 1 or 20.
    pub fn is_natural(&self, face: i32) -> bool {
        self.natural() == face && !self.amended
    }

    /// Returns the face of the d20, or the one that other dice count as.
    pub fn natural(&self) -> i32 {
        self.other_dice.as_ref().map_or(self.face, |it| it.1)
    }

    fn bonus(&self) -> i32 {
        self.modifiers.iter().map(|it| it.value).sum()
    }

    /// Returns the faces to show the players, or none if the DM set a total that no face gives.
    pub fn faces_shown(&self) -> &[i32] {
        if self.amended && self.face + self.bonus() != self.total { &[] } else { &self.faces }
    }

    /// Replaces the result with the DM's, and changes the faces to match.
    pub fn amend(&mut self, to: Amendment) {
        let needs = self.needs.unwrap_or(i32::MIN);
        self.total = match to {
            Amendment::Success(true) => self.total.max(needs),
            Amendment::Success(false) => self.total.min(needs.saturating_sub(1)),
            Amendment::Figure(total) => total.into(),
        };
        (self.success, self.critical, self.amended) = (self.total >= needs, false, true);
        if self.other_dice.take().is_some() {
            self.faces.clear();
        }
        // The players are shown the dice, so they have to give the new total, with no natural 1 or 20 and no doubles.
        if !self.faces.is_empty() {
            let face = (self.total - self.bonus()).clamp(2, 19);
            let is_lowest = self.disadvantage.len() > self.advantage.len();
            let passed_over = |old: i32| match is_lowest {
                true if old <= face => face + 1 + old % (20 - face),
                false if old >= face => 1 + old % (face - 1),
                _ => old,
            };
            self.faces.iter_mut().for_each(|it| *it = passed_over(*it));
            (self.faces[0], self.face) = (face, face);
        }
    }
}
