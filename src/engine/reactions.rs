//! What a creature can do out of turn: opportunity attacks, readied actions, and powers that answer something.

use bevy::prelude::World;

use super::ask::Proposal;
use super::attack::{Occasion, Prospect, Strike};
use super::budget::Budget;
use super::conditions::{Active, READYING, Until};
use super::d20::{Kind, Roll, Test};
use super::damage::Blow;
use super::journal::Record;
use super::points::Opportunity;
use super::powers::Price;
use super::*;
use crate::content::{Aim, Cost, Effect, Outcome, Targets, Trigger};
use crate::grid::{Feet, Shape};

/// The topic of the offer to make an opportunity attack.
pub const OPPORTUNITY: &str = "Opportunity attack";

/// What an opportunity attack would cost a creature, if it can make one on another.
pub fn opportunity(who: Creature, target: Id) -> Option<Cost> {
    let hook = Opportunity { who: who.id, target, free: false, allowed: !who.is(&Effect::NoReactions) };
    match who.consult(hook) {
        Opportunity { allowed: false, .. } => None,
        Opportunity { free: true, .. } => Some(Cost::Free),
        _ => who.can_react().then_some(Cost::Reaction),
    }
}

/// Has a creature make an opportunity attack, if it can and its player wants to. Says whether it hit.
pub fn opportunity_attack(world: &mut World, who: Id, target: Id, strike: &Strike) -> bool {
    let (attacker, other) = (world.creature(who), world.creature(target));
    let is_possible =
        attacker.is_present() && other.is_present() && Prospect::weapon(attacker, other, strike).is_ok();
    let Some(cost) = opportunity(attacker, target).filter(|_| is_possible) else { return false };
    let cost = if strike.occasion == Occasion::Riposte { Cost::Reaction } else { cost };
    // Only a creature with another use for its reaction is worth interrupting the game for.
    if cost == Cost::Reaction && powers::known(attacker).any(|power| power.def.cost == Cost::Reaction) {
        let text = format!("{} leaves {} an opening.", other.name(), attacker.name());
        if !ask::offer_against(
            world,
            Proposal { who, topic: OPPORTUNITY, text, wise: true },
            "Keep the reaction",
            true,
        ) {
            return false;
        }
    }
    world.say_of_two(who, target, "{who} gets an opportunity attack on {other}.");
    budget::pay(world, who, cost);
    world.edit(who, |budget: &mut Budget| budget.struck_passer = true);
    attack::with_weapon(world, who, target, strike) == Ok(true)
}

/// The powers that a creature could pay for now, of those that answer a trigger.
fn answers(who: Creature<'_>, trigger: Trigger) -> impl Iterator<Item = Price> {
    let fitting = powers::known(who).filter(move |power| power.def.offered_on() == Some(trigger));
    // A free answer with no limit would answer a counter to itself for ever.
    let has_end =
        move |power: &powers::Known| trigger != Trigger::Counter || power.def.cost == Cost::Reaction;
    fitting.filter(has_end).filter_map(move |power| powers::price_of(who, power, None).ok())
}

/// Offers a creature a power. If that is taken, it is paid for and its outcomes go to `on`.
fn propose(world: &mut World, who: Id, price: Price, on: Id, text: String, wise: bool) -> bool {
    let is_taken = ask::offer(world, Proposal { who, topic: &price.def.name, text, wise });
    let is_used = is_taken && price.pay(world, who);
    if is_used {
        powers::delivery(world.creature(who), &price).deliver(world, &[on]);
    }
    is_used
}

/// Offers the target of a hit by `margin` a reaction that would make it a miss. Says whether it took one.
pub(super) fn ward_off(world: &mut World, attack: &Prospect, margin: i32) -> bool {
    let target = world.creature(attack.target);
    let armour = |outcome: &Outcome| {
        let Outcome::Apply(id, _) = outcome else { return 0 };
        let def = world.content().conditions.get(id).filter(|_| !target.has(id));
        let effects = def.into_iter().flat_map(|it| &it.effects);
        effects.map(|it| if let Effect::ArmourClass(bonus) = it { i32::from(*bonus) } else { 0 }).sum()
    };
    let mut wards =
        answers(target, Trigger::Hit).chain(answers(target, Trigger::MeleeHit).filter(|_| attack.is_melee()));
    let Some(ward) = wards.find(|it| it.def.outcomes.iter().map(armour).sum::<i32>() > margin) else {
        return false;
    };
    drop(wards);
    let (who, text) =
        (target.id, format!("{} is hit. {} would turn the blow aside.", target.name(), ward.def.name));
    let is_taken = propose(world, who, ward, who, text, true);
    if is_taken {
        world.say(who, "The attack on {who} misses after all.");
        conditions::remove_with(world, who, &Effect::SpentBy(crate::content::Rolls::AttacksAgainst));
    }
    is_taken
}

/// Offers the target of a blow a reaction that halves it.
pub(super) fn soften(world: &mut World, attacker: Id, blow: &mut Blow) {
    let (target, total) = (world.creature(blow.target), blow.wounds.iter().map(|it| it.amount).sum::<i32>());
    let Some(price) = answers(target, Trigger::HalveDamage).next() else { return };
    let (text, why) =
        (format!("{} is hit for {total}.", target.name()), format!("halved by {}", price.def.name));
    let wise = total >= 6 || total >= target.hp();
    if total > 0
        && target.sees(world.creature(attacker))
        && propose(world, blow.target, price, blow.target, text, wise)
    {
        blow.wounds =
            std::mem::take(&mut blow.wounds).into_iter().map(|wound| wound.scaled(1, &why)).collect();
    }
}

/// Offers a creature that has failed a save whatever would change that, and gives the roll that stands.
pub(super) fn defy(world: &mut World, test: &Test, mut roll: Roll) -> Roll {
    for trigger in [Trigger::RerollSave, Trigger::PassSave] {
        let creature = world.creature(test.who);
        let could_help = !roll.success && (trigger == Trigger::PassSave || test.fails.is_none());
        let Some(price) = answers(creature, trigger).next().filter(|_| could_help) else { continue };
        let text = format!("{} has failed a {}.", creature.name(), test.label);
        match (propose(world, test.who, price, test.who, text, test.grave), trigger) {
            (false, _) => {}
            (true, Trigger::RerollSave) => roll = test.throw(world),
            (true, _) => {
                world.say(test.who, "{who} makes the save after all.");
                roll.success = true;
            }
        }
    }
    roll
}

/// Offers a faller's side whatever would break the fall.
pub(super) fn catch(world: &mut World, who: Id, height: Feet) {
    let faller = world.creature(who);
    let reaches = |(catcher, price): &(Creature, Price)| {
        catcher.id == who || catcher.reaches(faller.space, price.def.range)
    };
    let able =
        world.side(faller.side()).flat_map(|it| answers(it, Trigger::Fall).map(move |price| (it, price)));
    let Some((catcher, price)) = { able }.find(reaches).map(|(catcher, price)| (catcher.id, price)) else {
        return;
    };
    let wise = height >= Feet(20) || falling::fall_dice(height).most() >= faller.hp();
    propose(world, catcher, price, who, format!("{} is falling {height}.", faller.name()), wise);
}

/// Offers a caster's enemies a counter to a spell of this level. Says whether that stopped it.
pub(super) fn counter(world: &mut World, who: Id, spell: &str, level: u8) -> bool {
    let caster = world.creature(who);
    let reaches = |(enemy, price): &(Creature, Price)| {
        enemy.reaches(caster.space, price.def.range) && enemy.sees(caster)
    };
    let able = caster.enemies().flat_map(|it| answers(it, Trigger::Counter).map(move |price| (it, price)));
    let Some((enemy, price)) = { able }.find(reaches).map(|(enemy, price)| (enemy.id, price)) else {
        return false;
    };
    let (text, strength) =
        (format!("{} is casting {spell}, at level {level}.", caster.name()), price.level());
    let def = price.def.clone();
    let is_stopped = propose(world, enemy, price, enemy, text, level >= 2)
        && !(def.spell.is_some() && counter(world, enemy, &def.name, strength))
        && overcomes(world, enemy, strength, level);
    if is_stopped {
        world.say(who, format!("{{who}}'s {spell} is countered."));
    }
    is_stopped
}

/// Whether magic of some `strength` undoes a spell of a level: outright, or else by a check.
pub(super) fn overcomes(world: &mut World, who: Id, strength: u8, level: u8) -> bool {
    let (creature, ability) = (world.creature(who), world.creature(who).sheet.casting);
    let test = Test::new(
        creature,
        Kind::Check(ability, None),
        "spellcasting check",
        &[(ability.name(), creature.modifier(ability))],
    );
    strength >= level || test.against(10 + level).roll(world).success
}

pub(super) fn check_ready(who: Creature, with: &Readied) -> Verdict {
    require(who.scene.fight().is_some(), Refusal::NoFight)?;
    budget::can_pay(who, Cost::Action)?;
    match with {
        Readied::Attack(index) => require(*index < who.sheet.attacks.len(), Refusal::NotKnown),
        Readied::Power(id) => {
            let def = powers::price(who, id, None)?.def;
            let is_aimed = !matches!(def.aim, Aim::Myself | Aim::Square | Aim::Area(Shape::Burst(_)));
            require(
                def.cost == Cost::Action && is_aimed && def.targets != Targets::Allies,
                Refusal::CannotReady,
            )
        }
    }
}

pub(super) fn ready(world: &mut World, who: Id, with: &Readied) {
    budget::pay(world, who, Cost::Action);
    let name = match with {
        Readied::Attack(index) => world.creature(who).sheet.attacks.get(*index).map(|it| it.name.clone()),
        Readied::Power(id) => world.content().powers.get(id).map(|it| it.name.clone()),
    };
    world.say(who, format!("{{who}} holds ready: {}.", name.unwrap_or_default()));
    world.put(who, with.clone());
    conditions::add(world, who, Active::new(&READYING, Until::TurnStarts(who)));
}

/// A creature has taken a step, and each enemy that is ready for it and can now strike does.
pub(super) fn spring(world: &mut World, mover: Id) {
    let waiting: Vec<Id> =
        world.creature(mover).enemies().filter(|it| it.has(&READYING)).map(|it| it.id).collect();
    for who in waiting {
        let (creature, target) = (world.creature(who), world.creature(mover));
        let Some(with) = world
            .part::<Readied>(who)
            .filter(|_| creature.can_react() && target.hp() > 0 && creature.sees(target))
        else {
            continue;
        };
        let release = |world: &mut World| {
            world.say_of_two(who, mover, "{who} was ready for {other}.");
            conditions::remove(world, who, &READYING);
        };
        match *with {
            Readied::Attack(index) => {
                let strike = Strike::new(index, Occasion::Granted);
                let range = creature.sheet.attacks.get(index).and_then(|it| it.range);
                if range.is_none_or(|it| creature.distance_to(target) <= it.0)
                    && Prospect::weapon(creature, target, &strike).is_ok()
                {
                    release(world);
                    budget::pay(world, who, Cost::Reaction);
                    _ = attack::with_weapon(world, who, mover, &strike);
                }
            }
            Readied::Power(ref id) => {
                let aims = [Target::Creatures(vec![mover]), Target::Square(target.space.at)];
                let planned = powers::readied(creature, id).ok().and_then(|price| {
                    aims.iter()
                        .filter_map(|aim| powers::aim(creature, price.clone(), aim).ok())
                        .find(|it| it.victims.contains(&mover))
                });
                if let Some(planned) = planned {
                    release(world);
                    planned.carry_out(world, who);
                }
            }
        }
    }
}
