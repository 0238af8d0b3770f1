//! What a creature may still do this turn: movement, action, bonus action and reaction.

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::*;
use crate::content::{Basic, Cost, Effect};
use crate::grid::{Direction, Feet};

/// What a creature has used.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Budget {
    /// Movement spent since it was last refilled.
    pub moved: Feet,
    pub dashes: u8,
    /// Its movement has ended, however much was left.
    pub halted: bool,
    /// It has taken an odd number of diagonal steps.
    pub odd_diagonals: bool,
    /// The straight run that it is on, this turn.
    pub run: Option<(Direction, Feet)>,
    pub reacted: bool,
    /// It has dealt its once-a-turn extra damage, on whoever's turn this is.
    pub struck_extra: bool,
    pub turn: Turn,
}

/// What a creature has used of its own turn.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    pub actions_taken: u8,
    pub extra_actions: u8,
    pub bonus_taken: bool,
    /// Attacks still to come of an Attack action.
    pub attacks_left: u8,
    /// It is between two of those attacks, and has not moved since the first.
    pub mid_action: bool,
    /// It has had its free use of a door.
    pub interacted: bool,
    /// It has cast a spell as a bonus action.
    pub quick_spell: bool,
    /// It has cast a spell that took a slot.
    pub slot_spell: bool,
}

impl Turn {
    /// Whether an action is left.
    pub fn has_action(&self) -> bool {
        self.actions_taken <= self.extra_actions
    }
}

impl Budget {
    /// All the movement of a turn at this speed.
    pub fn pool(&self, speed: Feet) -> Feet {
        speed * (1 + i32::from(self.dashes))
    }

    /// The movement left at this speed.
    pub fn left(&self, speed: Feet) -> Feet {
        if self.halted { Feet::ZERO } else { (self.pool(speed) - self.moved).max(Feet::ZERO) }
    }

    /// Pays for a step. One that goes some `way` along the ground is part of a run.
    pub(super) fn take(&mut self, way: Option<Direction>, stride: &walk::Stride) {
        self.moved += stride.cost;
        self.turn.mid_action = false;
        self.odd_diagonals ^= stride.diagonal;
        let so_far = self.run.filter(|run| Some(run.0) == way).map_or(Feet::ZERO, |run| run.1);
        self.run = way.map(|way| (way, so_far + stride.length));
    }

    pub(super) fn refill_movement(&mut self) {
        (self.moved, self.dashes, self.halted, self.odd_diagonals) = (Feet::ZERO, 0, false, false);
    }
}

/// Spends movement.
pub fn spend_movement(world: &mut World, who: Id, feet: Feet) {
    world.edit(who, |budget: &mut Budget| budget.moved += feet);
}

/// Ends a creature's movement until it is refilled.
pub fn halt(world: &mut World, who: Id) {
    world.edit(who, |budget: &mut Budget| budget.halted = true);
}

/// Whether it is a creature's turn, and it is fit to use it.
pub fn can_act(who: Creature) -> Verdict {
    require(who.has_turn(), Refusal::NotYourTurn)?;
    who.why(&Effect::NoActions).map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))
}

/// Whether a creature can pay a cost now.
pub fn can_pay(who: Creature, cost: Cost) -> Verdict {
    let turn = who.budget().turn;
    match cost {
        Cost::Reaction => require(who.can_react(), Refusal::NoReaction),
        Cost::Free => can_act(who),
        Cost::Action => can_act(who).and(require(turn.has_action(), Refusal::NoAction)),
        Cost::BonusAction => can_act(who).and(require(!turn.bonus_taken, Refusal::NoBonusAction)),
    }
}

/// What a basic action costs a creature now: its bonus action if a feature allows, or its action.
pub fn price(who: Creature, basic: Basic) -> Result<Cost, Refusal> {
    if who.is(&Effect::AsBonusAction(basic)) && can_pay(who, Cost::BonusAction).is_ok() {
        return Ok(Cost::BonusAction);
    }
    can_pay(who, Cost::Action).map(|()| Cost::Action)
}

/// Pays a cost.
pub fn pay(world: &mut World, who: Id, cost: Cost) {
    world.edit(who, |budget: &mut Budget| budget.turn.mid_action = false);
    world.edit(who, |budget: &mut Budget| match cost {
        Cost::Action => budget.turn.actions_taken = budget.turn.actions_taken.saturating_add(1),
        Cost::BonusAction => budget.turn.bonus_taken = true,
        Cost::Reaction => budget.reacted = true,
        Cost::Free => {}
    });
}

/// Whether a creature has an attack left, or an action to start one with.
pub fn can_attack(who: Creature) -> Verdict {
    can_pay(who, if who.budget().turn.attacks_left > 0 { Cost::Free } else { Cost::Action })
}

pub(super) fn pay_for_attack(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let mut left = creature.budget().turn.attacks_left;
    if left == 0 {
        left = creature.sheet.multiattack.max(1);
        pay(world, who, Cost::Action);
    }
    world.edit(who, |budget: &mut Budget| {
        (budget.turn.attacks_left, budget.turn.mid_action) = (left - 1, left > 1)
    });
}
