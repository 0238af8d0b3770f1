//! What a creature may still do this turn: movement, action, bonus action and reaction.

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::*;
use crate::content::{AttackDef, Basic, Cost, Effect, Property};
use crate::grid::{Direction, Feet};

/// What a creature has used.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Budget {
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
    pub struck_extra: bool,
    /// It has made an opportunity attack, on whoever's turn this is.
    pub struck_passer: bool,
    /// It has taken a legendary action, on whoever's turn this is.
    pub was_legendary: bool,
    /// The legendary actions that it has spent since its own turn.
    pub legendary: u8,
    pub turn: Turn,
}

/// What a creature has used of its own turn.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub actions_taken: u8,
    pub extra_actions: u8,
    pub bonus_taken: bool,
    /// Attacks still to come of an Attack action.
    pub attacks_left: u8,
    /// It is between two of those attacks, and has not moved since the first.
    pub mid_action: bool,
    /// How often each of its first attacks has been made in that action.
    routine: [u8; 8],
    pub attacks_made: u8,
    /// The light weapon that it has attacked with, which frees the other hand to strike.
    light_hand: Option<usize>,
    /// It has made the attack that `Effect::ExtraAttack` gives.
    hurried: bool,
    /// It has made the save that an injury asks before an action.
    pub has_laboured: bool,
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

    /// Pays for a step. One that goes some `way` along the ground is part of a run.
    pub(super) fn take(&mut self, way: Option<Direction>, stride: &walk::Stride) {
        self.moved += stride.cost;
        self.turn.mid_action = false;
        self.odd_diagonals ^= stride.diagonal;
        let so_far = self.run.filter(|run| Some(run.0) == way).map_or(Feet::ZERO, |run| run.1);
        self.run = way.map(|way| (way, so_far + stride.length));
    }

    /// Whether it has used anything that it can use once in anyone's turn.
    pub(super) fn has_used_this_turn(&self) -> bool {
        self.struck_extra || self.struck_passer || self.was_legendary
    }

    /// Another creature's turn, or its own, has begun.
    pub(super) fn next_turn(&mut self) {
        (self.struck_extra, self.struck_passer, self.was_legendary) = (false, false, false);
    }

    pub(super) fn refill_movement(&mut self) {
        (self.moved, self.dashes, self.half_dashes, self.halted, self.odd_diagonals) =
            (Feet::ZERO, 0, 0, false, false);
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

/// What a cost comes to for a creature.
pub(super) fn really(who: Creature, cost: Cost) -> Cost {
    if cost == Cost::BonusAction && who.is(&Effect::SlowBonusActions) { Cost::Action } else { cost }
}

/// Whether a creature has yet to do anything with its turn.
pub fn is_fresh(who: Creature) -> bool {
    let Budget { moved, halted, turn, .. } = *who.budget();
    moved == Feet::ZERO && !halted && turn.actions_taken == 0 && !turn.bonus_taken
}

/// Spends a creature's action, its bonus action and its movement.
pub fn spend_turn(world: &mut World, who: Id) {
    world.edit(who, |Budget { turn, halted, .. }: &mut Budget| {
        (turn.actions_taken, turn.bonus_taken, *halted) = (turn.actions_taken.saturating_add(1), true, true);
    });
}

/// Whether an attack can be made at all.
pub(super) fn can_wield(attack: &AttackDef) -> Verdict {
    attack.barred.as_ref().map_or(Ok(()), |why| Err(Refusal::CannotWield(why.to_string())))
}

/// Whether a creature can pay a cost now.
pub fn can_pay(who: Creature, cost: Cost) -> Verdict {
    let turn = who.budget().turn;
    let unless_torn = |has_other: bool| match who.why(&Effect::OneOrOther).filter(|_| has_other) {
        Some(why) => Err(Refusal::Condition(why.to_string())),
        None => Ok(()),
    };
    let unless_slow = || match who
        .why(&Effect::SlowActions)
        .filter(|_| turn.bonus_taken || who.budget().moved > Feet::ZERO)
    {
        Some(why) if who.scene.fight().is_some() => Err(Refusal::WholeTurn(why.to_string())),
        _ => Ok(()),
    };
    match really(who, cost) {
        Cost::Reaction => require(who.can_react(), Refusal::NoReaction),
        Cost::Free => can_act(who),
        Cost::Action => can_act(who)
            .and_then(|()| require(turn.has_action(), Refusal::NoAction))
            .and_then(|()| unless_torn(turn.bonus_taken))
            .and_then(|()| if who.status.is_injured { unless_slow() } else { Ok(()) }),
        Cost::BonusAction => can_act(who)
            .and_then(|()| require(!turn.bonus_taken, Refusal::NoBonusAction))
            .and_then(|()| unless_torn(turn.actions_taken > 0)),
        Cost::Legendary(count) => {
            let is_open = who.scene.fight().is_some() && !who.has_turn() && !who.budget().was_legendary;
            require(is_open && who.can_act() && count <= legendary_left(who), Refusal::NotLegendary)
        }
    }
}

/// How many legendary actions a creature has left.
pub fn legendary_left(who: Creature) -> u8 {
    who.sheet.legendary.saturating_sub(who.budget().legendary)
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
    let payer = world.creature(who);
    let cost = really(payer, cost);
    if cost == Cost::Action && payer.status.is_injured && payer.is(&Effect::SlowActions) {
        return spend_turn(world, who);
    }
    world.edit(who, |budget: &mut Budget| {
        budget.turn.mid_action = false;
        match cost {
            Cost::Action => budget.turn.actions_taken = budget.turn.actions_taken.saturating_add(1),
            Cost::BonusAction => budget.turn.bonus_taken = true,
            Cost::Reaction => budget.reacted = true,
            Cost::Legendary(count) => {
                (budget.legendary, budget.was_legendary) = (budget.legendary.saturating_add(count), true)
            }
            Cost::Free => {}
        }
    });
}

/// What pays for an attack on a creature's own turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swing {
    /// Its action.
    Opening,
    /// An Attack action that is under way.
    Following,
    Hurried,
    /// Its bonus action, for the weapon in its other hand.
    OffHand,
}

fn is_light(who: Creature, attack: &AttackDef) -> bool {
    let heft = points::Heft { natural: attack.is(Property::Natural), light: attack.is(Property::Light) };
    !attack.is(Property::Loading) && who.consult(heft).light
}

/// What would pay for a creature's next attack: with one of its weapons, or with none for a shove.
pub fn swing(who: Creature, with: Option<usize>) -> Result<Swing, Refusal> {
    can_act(who)?;
    let turn = who.budget().turn;
    if let Some(why) = who.why(&Effect::OneAttack).filter(|_| turn.attacks_made > 0) {
        return Err(Refusal::Condition(why.to_string()));
    }
    let weapon = with.and_then(|index| Some((index, who.sheet.attacks.get(index)?)));
    weapon.iter().try_for_each(|it| can_wield(it.1))?;
    let is_due = weapon.is_none_or(|(index, attack)| {
        let made = turn.routine.get(index).copied().unwrap_or(0);
        !attack.is(Property::Loading) && attack.most.is_none_or(|most| made < most)
    });
    let is_off_hand = |((index, attack), first): ((usize, &AttackDef), usize)| {
        (index != first || attack.is(Property::Paired))
            && is_light(who, attack)
            && !who.has_shield()
            && who.status.grip.hindrance().is_none()
    };
    match can_pay(who, Cost::Action) {
        _ if turn.attacks_left > 0 && is_due => Ok(Swing::Following),
        Ok(()) => Ok(Swing::Opening),
        _ if !turn.hurried && who.is(&Effect::ExtraAttack) => Ok(Swing::Hurried),
        _ if weapon.zip(turn.light_hand).is_some_and(is_off_hand) => {
            can_pay(who, Cost::BonusAction).map(|()| Swing::OffHand)
        }
        _ if turn.attacks_left > 0 => Err(Refusal::NotInRoutine),
        Err(Refusal::NoAction) if with.and(turn.light_hand).is_some() && !turn.bonus_taken => {
            Err(Refusal::NoOffHand)
        }
        Err(refusal) => Err(refusal),
    }
}

/// Whether a creature could attack now with anything.
pub fn can_attack(who: Creature) -> Verdict {
    let any_weapon = || (0..who.sheet.attacks.len()).any(|with| swing(who, Some(with)).is_ok());
    swing(who, None).map(drop).or_else(|refusal| require(any_weapon(), refusal))
}

pub(super) fn pay_for_attack(world: &mut World, who: Id, with: Option<usize>) {
    let creature = world.creature(who);
    let (swing, weapon) =
        (swing(creature, with).unwrap_or(Swing::Opening), with.and_then(|it| creature.sheet.attacks.get(it)));
    let holds =
        if weapon.is_some_and(|it| it.is(Property::Loading)) { 1 } else { creature.sheet.multiattack.max(1) };
    // A monster's Multiattack is not the Attack action, and has its other hand counted in.
    let is_attack_action = creature.sheet.class.is_some() || creature.sheet.multiattack <= 1;
    let light = with.filter(|_| is_attack_action && weapon.is_some_and(|it| is_light(creature, it)));
    pay(
        world,
        who,
        match swing {
            Swing::Opening => Cost::Action,
            Swing::OffHand => Cost::BonusAction,
            Swing::Following | Swing::Hurried => Cost::Free,
        },
    );
    world.edit(who, |Budget { turn, .. }: &mut Budget| {
        turn.attacks_made = turn.attacks_made.saturating_add(1);
        match swing {
            Swing::Opening => (turn.attacks_left, turn.routine) = (holds, [0; 8]),
            Swing::Following => {}
            Swing::Hurried => return turn.hurried = true,
            Swing::OffHand => return,
        }
        turn.attacks_left -= 1;
        (turn.mid_action, turn.light_hand) = (turn.attacks_left > 0, turn.light_hand.or(light));
        with.and_then(|index| turn.routine.get_mut(index)).into_iter().for_each(|made| *made += 1);
    });
}

/// Everything that a creature has a number of: its slots and legendary actions, and what the rules add.
pub fn pools(who: Creature) -> Vec<points::Pool> {
    let pool = |id: String, name: String, left: u8, most: u8, text: String| points::Pool {
        id: id.into(),
        name,
        left: left.into(),
        most: Some(most.into()),
        text,
    };
    let slots = (1..=9).zip(&who.sheet.slots).filter(|it| *it.1 > 0).map(|(level, &most)| {
        let text = format!("Spell slots of level {level}.");
        pool(format!("slots-{level}"), format!("L{level}"), powers::slots_left(who, level), most, text)
    });
    let legendary = (who.sheet.legendary > 0).then(|| {
        let text = "Legendary actions, for others' turns.".into();
        pool("legendary".into(), "Legendary".into(), legendary_left(who), who.sheet.legendary, text)
    });
    who.consult(points::Purse { who: who.id, pools: slots.chain(legendary).collect() }).pools
}
