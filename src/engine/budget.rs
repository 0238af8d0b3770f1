//! What a creature may still do this turn: movement, action, bonus action and reaction.

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::*;
use super::{routine, weapons};
use crate::content::{AttackDef, Basic, Cost, Effect, Property};
use crate::content::{PowerId, Tag};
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
    /// The reactions that it has taken beyond its own.
    pub extra_reactions: u8,
    /// It began this fight surprised.
    pub was_surprised: bool,
    /// The weapons in its hands, once it has shown which.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<Vec<Tag>>,
    /// What it has done of the routine that it is in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub routine: Vec<String>,
    /// A power that it can use this many times for nothing, on whoever's turn this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prepaid: Option<(PowerId, u8)>,
    /// A spell that it has paid for and has yet to finish, its slot, and whether the turn for that has come.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delayed: Option<(PowerId, Option<u8>, bool)>,
    /// It is in the middle of a move or an action that it takes on another's turn, as if on its own.
    #[serde(skip)]
    pub is_interrupting: bool,
    /// Those whose spaces it has entered, on whoever's turn this is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub entered: Vec<Id>,
    /// The creatures that it has called in this fight, and that have yet to come.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub called: Vec<super::summons::Called>,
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
    /// It has used what `Effect::ExtraAttack` or `Effect::Hasted` gives.
    hurried: bool,
    /// Its last action was one that haste could have paid for. If it wants another, haste did.
    could_be_hurried: bool,
    /// It has shot with a loading weapon in this action.
    has_loaded: bool,
    /// It has made the save that an injury asks before an action.
    pub has_laboured: bool,
    /// It has had its free use of a door.
    pub interacted: bool,
    /// It has cast a spell as a bonus action.
    pub quick_spell: bool,
    /// It has cast a spell other than a cantrip that takes an action.
    pub slot_spell: bool,
    /// It has dashed at its enemies, and takes no step away from them all.
    pub charges: bool,
}

impl Turn {
    /// Whether an action is left.
    pub fn has_action(&self) -> bool {
        self.has_own_action() || self.could_be_hurried
    }

    fn has_own_action(&self) -> bool {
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
        self.struck_extra
            || self.struck_passer
            || self.was_legendary
            || self.prepaid.is_some()
            || !self.entered.is_empty()
    }

    /// Another creature's turn, or its own, has begun.
    pub(super) fn next_turn(&mut self) {
        (self.struck_extra, self.struck_passer, self.was_legendary) = (false, false, false);
        self.prepaid = None;
        self.entered.clear();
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
    unless(who, &Effect::NoActions).and_then(|()| unless(who, &Effect::OnlyFlees))
}

/// Refuses in the name of whatever gives a creature an effect.
#[inline(always)]
fn unless(who: Creature, effect: &Effect) -> Verdict {
    who.why(effect).map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))
}

/// Whether a creature has an action for getting away: to Dash, to Dodge or to escape a hold.
pub(super) fn can_flee(who: Creature) -> Verdict {
    if !who.is(&Effect::OnlyFlees) {
        return can_pay(who, Cost::Action);
    }
    require(who.has_turn(), Refusal::NotYourTurn)?;
    unless(who, &Effect::NoActions).and(require(who.budget().turn.has_action(), Refusal::NoAction))
}

/// Whether a creature has yet to use the action that haste gives it.
fn can_hurry(who: Creature) -> bool {
    !who.budget().turn.hurried && who.is(&Effect::Hasted) && !who.is(&Effect::NoAction)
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
            .and_then(|()| unless(who, &Effect::NoAction))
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
    let has_no_quarry =
        || basic == Basic::Dash && who.is(&Effect::Charges) && !who.enemies().any(|it| who.sees(it));
    if who.is(&Effect::AsBonusAction(basic)) && !has_no_quarry() && can_pay(who, Cost::BonusAction).is_ok() {
        return Ok(Cost::BonusAction);
    }
    match can_pay(who, Cost::Action) {
        Err(Refusal::NoAction) if can_hurry(who) => Ok(Cost::Action),
        Err(_) if basic == Basic::Dash => can_flee(who).map(|()| Cost::Action),
        verdict => verdict.map(|()| Cost::Action),
    }
}

/// Pays the [`price`] of a basic action, which haste can cover.
pub(super) fn pay_for_basic(world: &mut World, who: Id, cost: Cost) {
    let payer = world.creature(who);
    let is_covered = cost == Cost::Action && can_hurry(payer);
    if is_covered {
        world.edit(who, |Budget { turn, .. }: &mut Budget| {
            (turn.hurried, turn.could_be_hurried) = (true, false)
        });
    } else {
        pay(world, who, cost);
    }
}

/// Whether a power is a part that is still open of the routine that a creature is in.
pub(super) fn is_in_routine(who: Creature, power: &PowerId) -> bool {
    let Budget { turn, routine, .. } = who.budget();
    turn.attacks_left > 0
        && routine::left_after(who, routine, power.as_ref()).is_some()
        && can_act(who).is_ok()
}

/// Notes a part of a routine, which `opens` it or follows on.
fn note_part(world: &mut World, who: Id, name: &str, opens: bool) {
    let creature = world.creature(who);
    let left = routine::left_after(creature, if opens { &[] } else { &creature.budget().routine }, name);
    world.edit(who, |Budget { turn, routine, .. }: &mut Budget| {
        routine.truncate(if opens { 0 } else { usize::MAX });
        routine.push(name.into());
        turn.attacks_left = left.unwrap_or(0);
    });
}

/// Pays the cost of a power, which may be a part of a routine or the use of an object.
pub(super) fn pay_for_power(world: &mut World, who: Id, power: &PowerId, cost: Cost, is_object: bool) {
    let creature = world.creature(who);
    let (has_routines, follows) = (!creature.sheet.routines.is_empty(), is_in_routine(creature, power));
    if is_object {
        pay_for_basic(world, who, cost)
    } else {
        pay(world, who, cost)
    }
    if has_routines && (follows || cost == Cost::Action) {
        note_part(world, who, power.as_ref(), !follows);
    }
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
            Cost::Action if !budget.turn.has_own_action() && budget.turn.could_be_hurried => {
                let turn = &mut budget.turn;
                (turn.hurried, turn.could_be_hurried, turn.attacks_left) = (true, false, 0);
            }
            Cost::Action => budget.turn.actions_taken = budget.turn.actions_taken.saturating_add(1),
            Cost::BonusAction => budget.turn.bonus_taken = true,
            Cost::Reaction if budget.reacted => {
                budget.extra_reactions = budget.extra_reactions.saturating_add(1)
            }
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

/// Whether a creature's several attacks are a hero's Attack action, and not a monster's Multiattack.
fn has_attack_action(who: Creature) -> bool {
    who.sheet.class.is_some()
        || (who.sheet.routines.is_empty() && (who.sheet.multiattack <= 1 || who.is_character()))
}

/// Whether an attack, or with none a shove, is all that its action holds.
pub fn takes_whole_action(who: Creature, attack: Option<&AttackDef>) -> bool {
    let is_listed = |it: &AttackDef| !it.is(Property::Loading) && !it.is(Property::Unlisted);
    attack.is_some_and(|it| it.is(Property::Sole))
        || (!has_attack_action(who) && !attack.is_some_and(is_listed))
}

/// What would pay for a creature's next attack: with one of its weapons, or with none for a shove.
pub fn swing(who: Creature, with: Option<usize>) -> Result<Swing, Refusal> {
    can_act(who)?;
    let turn = who.budget().turn;
    if let Some(why) = who.why(&Effect::OneAttack).filter(|_| turn.attacks_made > 0) {
        return Err(Refusal::Condition(why.to_string()));
    }
    let weapon = with.and_then(|index| Some((index, who.sheet.attacks.get(index)?)));
    weapon.iter().try_for_each(|it| weapons::check(who, it.1))?;
    let is_due = || match weapon {
        Some((_, attack)) if !who.sheet.routines.is_empty() => {
            routine::left_after(who, &who.budget().routine, &attack.name).is_some()
        }
        _ if takes_whole_action(who, weapon.map(|it| it.1)) => false,
        Some((index, attack)) => {
            let made = turn.routine.get(index).copied().unwrap_or(0);
            !(attack.is(Property::Loading) && turn.has_loaded) && attack.most.is_none_or(|most| made < most)
        }
        None => true,
    };
    let is_off_hand = |((_, attack), first): ((usize, &AttackDef), usize)| {
        let is_another = who.sheet.attacks.get(first).is_some_and(|it| it.weapon() != attack.weapon());
        (is_another || attack.is(Property::Paired))
            && weapons::hands_on_victims(who) == 0
            && is_light(who, attack)
            && !who.has_shield()
            && who.status.grip.hindrance().is_none()
    };
    match can_pay(who, Cost::Action) {
        _ if turn.attacks_left > 0 && is_due() => Ok(Swing::Following),
        Ok(()) => Ok(Swing::Opening),
        _ if can_hurry(who) || (!turn.hurried && who.is(&Effect::ExtraAttack)) => Ok(Swing::Hurried),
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
    let holds = if takes_whole_action(creature, weapon) { 1 } else { creature.sheet.multiattack.max(1) };
    let (loads, turn) = (weapon.is_some_and(|it| it.is(Property::Loading)), creature.budget().turn);
    let is_quick = can_hurry(creature) || (!turn.hurried && creature.is(&Effect::ExtraAttack));
    let part = weapon.filter(|_| !creature.sheet.routines.is_empty()).map(|it| it.name.clone());
    // A monster's Multiattack is not the Attack action, and has its other hand counted in.
    let light =
        with.filter(|_| has_attack_action(creature) && weapon.is_some_and(|it| is_light(creature, it)));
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
            Swing::Opening => {
                (turn.attacks_left, turn.routine, turn.has_loaded) = (holds, [0; 8], false);
                turn.could_be_hurried = is_quick && !turn.hurried;
            }
            Swing::Following => turn.could_be_hurried = false,
            Swing::Hurried => return (turn.hurried, turn.could_be_hurried) = (true, false),
            Swing::OffHand => return,
        }
        turn.attacks_left -= 1;
        turn.has_loaded |= loads;
        (turn.mid_action, turn.light_hand) = (turn.attacks_left > 0, turn.light_hand.or(light));
        with.and_then(|index| turn.routine.get_mut(index)).into_iter().for_each(|made| *made += 1);
    });
    if let Some(name) = part.filter(|_| matches!(swing, Swing::Opening | Swing::Following)) {
        note_part(world, who, &name, swing == Swing::Opening);
    }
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
    who.consult(points::Purse {
        who: who.id,
        pools: slots.chain(legendary).chain(weapons::pools(who)).chain(super::heads::pool(who)).collect(),
    })
    .pools
}
