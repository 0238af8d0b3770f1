//! What a creature has used of its turn and its round.

use bevy::prelude::Component;

use super::clock::Seconds;
use super::id::Id;
use crate::content::{CreatureId, PowerId, Tag};
use crate::grid::{Direction, Feet};

/// The movement, actions and reactions that a creature has used this round.
#[derive(Component, Clone, Debug, Default)]
pub struct TurnBudget {
    /// Movement spent since it was last refilled.
    pub moved: Feet,
    pub dashes: u8,
    /// The number of `dashes` that gave only half the creature's speed.
    pub half_dashes: u8,
    /// Whether the creature's movement has ended, however much was left.
    pub halted: bool,
    /// Whether the creature has taken an odd number of diagonal steps.
    pub odd_diagonals: bool,
    /// The direction and length of the creature's current straight run this turn.
    pub run: Option<(Direction, Feet)>,
    pub reacted: bool,
    /// The `once_per_turn` ids that the creature's clauses have used in the current turn, its own or another's.
    pub once: Vec<Tag>,
    /// Whether the creature has made an opportunity attack in the current turn, its own or another's.
    pub made_opportunity_attack: bool,
    /// Whether the creature has taken a legendary action in the current turn.
    pub was_legendary: bool,
    /// The number of legendary actions that the creature has spent since its own turn.
    pub legendary: u8,
    pub turn: TurnActions,
    /// The number of extra reactions that the creature has taken.
    pub extra_reactions: u8,
    /// Whether the creature began this fight surprised.
    pub was_surprised: bool,
    /// The weapons in the creature's hands, or `None` until it has shown which it holds.
    pub held: Option<Vec<Tag>>,
    /// The names of the parts of the current Multiattack that the creature has used.
    pub routine: Vec<String>,
    /// A power that the creature can use at no cost in the current turn, and the number of uses left.
    pub prepaid: Option<(PowerId, u8)>,
    /// A delayed spell that is paid for but unfinished, its slot, and whether the turn to finish it has come.
    pub delayed: Option<(PowerId, Option<u8>, bool)>,
    /// Whether the creature is moving or acting during another creature's turn, as if on its own.
    pub is_interrupting: bool,
    /// The creatures whose spaces this creature has entered in the current turn.
    pub entered: Vec<Id>,
    /// The reinforcements that the creature has called in this fight and that have not arrived.
    pub called: Vec<Called>,
}

/// The actions and attacks that a creature has used on its own turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TurnActions {
    pub actions_taken: u8,
    pub extra_actions: u8,
    pub bonus_taken: bool,
    /// The number of attacks left in the current Attack action.
    pub attacks_left: u8,
    /// Whether the creature is between two attacks of an Attack action, and has not moved since the last.
    pub mid_action: bool,
    /// How often each of the stat block's first eight attacks has been made in the current Attack action.
    pub(in crate::engine) routine: [u8; 8],
    pub attacks_made: u8,
    /// The index of the light weapon that the creature has attacked with, which allows an off-hand attack.
    pub(in crate::engine) light_hand: Option<usize>,
    /// Whether the creature has used what `Effect::ExtraAttack` or `Effect::Hasted` grants.
    pub(in crate::engine) used_haste_action: bool,
    /// Whether haste could have paid for the last action. If the creature takes another, haste did.
    pub(in crate::engine) haste_could_pay: bool,
    /// Whether the creature has fired a loading weapon in this action.
    pub(in crate::engine) has_loaded: bool,
    /// Whether `TakingAction` has been announced for the creature.
    pub has_tried_to_act: bool,
    /// Whether the creature has used its free object interaction on a door.
    pub interacted: bool,
    /// Whether the creature has cast a spell as a bonus action.
    pub quick_spell: bool,
    /// Whether the creature has cast any spell but a one-action cantrip, which rules out a bonus action
    /// spell.
    pub slot_spell: bool,
    /// Whether the creature has dashed towards its enemies, and so cannot step away from all of them.
    pub charges: bool,
}

impl TurnActions {
    /// Whether the creature has an action left.
    pub fn has_action(&self) -> bool {
        self.has_own_action() || self.haste_could_pay
    }

    /// Whether the creature has an action left, not counting one from haste.
    pub fn has_own_action(&self) -> bool {
        self.actions_taken <= self.extra_actions
    }
}

impl TurnBudget {
    /// Returns the total movement for a turn at this speed, including Dashes.
    pub fn pool(&self, speed: Feet) -> Feet {
        let whole = speed * (1 + i32::from(self.dashes));
        if self.half_dashes == 0 {
            whole
        } else {
            whole - (speed - (speed / 2).floored()) * i32::from(self.half_dashes)
        }
    }

    /// Returns the movement left at this speed.
    pub fn left(&self, speed: Feet) -> Feet {
        if self.halted { Feet::ZERO } else { (self.pool(speed) - self.moved).max(Feet::ZERO) }
    }

    /// Whether the creature has used anything that resets at the start of every creature's turn.
    pub fn has_used_this_turn(&self) -> bool {
        !self.once.is_empty()
            || self.made_opportunity_attack
            || self.was_legendary
            || self.prepaid.is_some()
            || !self.entered.is_empty()
    }

    /// Resets the once-per-turn state when any creature's turn begins.
    pub fn next_turn(&mut self) {
        (self.made_opportunity_attack, self.was_legendary) = (false, false);
        self.once.clear();
        self.prepaid = None;
        self.entered.clear();
    }

    pub fn refill_movement(&mut self) {
        (self.moved, self.dashes, self.half_dashes, self.halted, self.odd_diagonals) =
            (Feet::ZERO, 0, 0, false, false);
    }
}

/// Reinforcements that have been called and have not arrived.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Called {
    pub(in crate::engine) base: CreatureId,
    pub(in crate::engine) count: i32,
    /// The earliest time of arrival. The creatures arrive at the start of the caller's first turn from then
    /// on.
    pub(in crate::engine) due: Seconds,
    pub(in crate::engine) power: Option<PowerId>,
}
