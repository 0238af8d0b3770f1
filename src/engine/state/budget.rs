//! What a creature has used of its turn and its round.

use bevy::prelude::Component;

use super::clock::Seconds;
use super::id::Id;
use crate::content::{CreatureId, PowerId, Tag};
use crate::grid::{Direction, Feet};

/// What a creature has used.
#[derive(Component, Clone, Debug, Default)]
pub struct TurnBudget {
    /// Movement spent since it was last refilled.
    pub moved: Feet,
    pub dashes: u8,
    /// How many of those gave only half.
    pub half_dashes: u8,
    /// Its movement has ended, however much was left.
    pub halted: bool,
    /// It has taken an odd number of diagonal steps.
    pub odd_diagonals: bool,
    /// The straight run that it is on, this turn.
    pub run: Option<(Direction, Feet)>,
    pub reacted: bool,
    /// It has dealt its once-a-turn extra damage, on whoever's turn this is.
    pub dealt_extra_damage: bool,
    /// It has made an opportunity attack, on whoever's turn this is.
    pub made_opportunity_attack: bool,
    /// It has taken a legendary action, on whoever's turn this is.
    pub was_legendary: bool,
    /// The legendary actions that it has spent since its own turn.
    pub legendary: u8,
    pub turn: TurnActions,
    /// The reactions that it has taken beyond its own.
    pub extra_reactions: u8,
    /// It began this fight surprised.
    pub was_surprised: bool,
    /// The weapons in its hands, once it has shown which.
    pub held: Option<Vec<Tag>>,
    /// What it has done of the routine that it is in.
    pub routine: Vec<String>,
    /// A power that it can use this many times for nothing, on whoever's turn this is.
    pub prepaid: Option<(PowerId, u8)>,
    /// A spell that it has paid for and has yet to finish, its slot, and whether the turn for that has come.
    pub delayed: Option<(PowerId, Option<u8>, bool)>,
    /// It is in the middle of a move or an action that it takes on another's turn, as if on its own.
    pub is_interrupting: bool,
    /// Those whose spaces it has entered, on whoever's turn this is.
    pub entered: Vec<Id>,
    /// The creatures that it has called in this fight, and that have yet to come.
    pub called: Vec<Called>,
}

/// What a creature has used of its own turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnActions {
    pub actions_taken: u8,
    pub extra_actions: u8,
    pub bonus_taken: bool,
    /// Attacks still to come of an Attack action.
    pub attacks_left: u8,
    /// It is between two of those attacks, and has not moved since the first.
    pub mid_action: bool,
    /// How often each of its first attacks has been made in that action.
    pub(in crate::engine) routine: [u8; 8],
    pub attacks_made: u8,
    /// The light weapon that it has attacked with, which frees the other hand to strike.
    pub(in crate::engine) light_hand: Option<usize>,
    /// It has used what `Effect::ExtraAttack` or `Effect::Hasted` gives.
    pub(in crate::engine) used_haste_action: bool,
    /// Its last action was one that haste could have paid for. If it wants another, haste did.
    pub(in crate::engine) haste_could_pay: bool,
    /// It has shot with a loading weapon in this action.
    pub(in crate::engine) has_loaded: bool,
    /// It has made the save that an injury asks before an action.
    pub has_saved_to_act: bool,
    /// It has had its free use of a door.
    pub interacted: bool,
    /// It has cast a spell as a bonus action.
    pub quick_spell: bool,
    /// It has cast a spell other than a cantrip that takes an action.
    pub slot_spell: bool,
    /// It has dashed at its enemies, and takes no step away from them all.
    pub charges: bool,
}

impl TurnActions {
    /// Whether an action is left.
    pub fn has_action(&self) -> bool {
        self.has_own_action() || self.haste_could_pay
    }

    pub fn has_own_action(&self) -> bool {
        self.actions_taken <= self.extra_actions
    }
}

impl TurnBudget {
    /// All the movement of a turn at this speed.
    pub fn pool(&self, speed: Feet) -> Feet {
        let whole = speed * (1 + i32::from(self.dashes));
        if self.half_dashes == 0 {
            whole
        } else {
            whole - (speed - (speed / 2).floored()) * i32::from(self.half_dashes)
        }
    }

    /// The movement left at this speed.
    pub fn left(&self, speed: Feet) -> Feet {
        if self.halted { Feet::ZERO } else { (self.pool(speed) - self.moved).max(Feet::ZERO) }
    }

    /// Whether it has used anything that it can use once in anyone's turn.
    pub fn has_used_this_turn(&self) -> bool {
        self.dealt_extra_damage
            || self.made_opportunity_attack
            || self.was_legendary
            || self.prepaid.is_some()
            || !self.entered.is_empty()
    }

    /// Another creature's turn, or its own, has begun.
    pub fn next_turn(&mut self) {
        (self.dealt_extra_damage, self.made_opportunity_attack, self.was_legendary) = (false, false, false);
        self.prepaid = None;
        self.entered.clear();
    }

    pub fn refill_movement(&mut self) {
        (self.moved, self.dashes, self.half_dashes, self.halted, self.odd_diagonals) =
            (Feet::ZERO, 0, 0, false, false);
    }
}

/// Creatures that have been called, and are on their way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Called {
    pub(in crate::engine) base: CreatureId,
    pub(in crate::engine) count: i32,
    /// They come as the caller's first turn starts from this time on.
    pub(in crate::engine) due: Seconds,
    pub(in crate::engine) power: Option<PowerId>,
}
