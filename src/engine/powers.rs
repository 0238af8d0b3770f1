//! Using a spell, a feature or an item.

use std::sync::Arc;

use bevy::prelude::World;

use super::attack::Prospect;
use super::budget::Budget;
use super::conditions::{CHARMED, UNCONSCIOUS};
use super::journal::{Happened, Record};
use super::luck::Purpose;
use super::outcomes::Delivery;
use super::*;
use crate::content::{Aim, Basic, Cost, Dice, Effect, Outcome, PowerDef, PowerId, Resolve, Targets};
use crate::grid::{Feet, Shape, Space};

/// A power that a creature has.
#[derive(Clone, Copy)]
pub struct Known<'w> {
    pub def: &'w Arc<PowerDef>,
    /// The item that using it uses up.
    pub item: Option<Id>,
}

/// A creature's spells and features, and then the powers of its items.
pub fn known(who: Creature<'_>) -> impl Iterator<Item = Known<'_>> {
    let own = who.sheet.powers.iter().map(|id| (id, None));
    let carried = who.gear().filter_map(|(item, def)| Some((def.power.as_ref()?, Some(item))));
    own.chain(carried)
        .filter_map(move |(id, item)| Some(Known { def: who.world.content().powers.get(id)?, item }))
}

/// How many slots of a spell level a creature has left.
pub fn slots_left(who: Creature, level: u8) -> u8 {
    let index = usize::from(level).wrapping_sub(1);
    let (most, spent) = (who.sheet.slots.get(index), who.own::<Spent>().slots.get(index));
    most.zip(spent).map_or(0, |(most, spent)| most.saturating_sub(*spent))
}

/// How many more times a power can be used before a rest, if that is limited.
pub fn uses_left(who: Creature, def: &PowerDef) -> Option<u8> {
    let id = def.shares.as_ref().unwrap_or(&def.id);
    let (most, _) = who.world.content().powers.get(id)?.uses?;
    Some(most.saturating_sub(who.own::<Spent>().uses.get(id).copied().unwrap_or(0)))
}

/// Whether a power makes its user shine.
pub fn gives_light(world: &World, power: &PowerDef) -> bool {
    let shines = |outcome: &Outcome| {
        let Outcome::Apply(id, _) = outcome else { return false };
        world
            .content()
            .conditions
            .get(id)
            .is_some_and(|it| it.effects.iter().any(|it| matches!(it, Effect::Light(_))))
    };
    power.aim == Aim::Myself && power.outcomes.iter().any(shines)
}

/// What using a power takes.
#[derive(Clone)]
pub struct Price {
    pub def: Arc<PowerDef>,
    pub cost: Cost,
    pub slot: Option<u8>,
    pub item: Option<Id>,
    /// The DM has waived its range, and the need to see.
    waived: bool,
}

impl Price {
    /// How many levels above its own it is cast at.
    fn raised(&self) -> u8 {
        self.slot.zip(self.def.spell).map_or(0, |(slot, level)| slot - level)
    }

    /// How many creatures or missiles it takes.
    pub fn count(&self) -> u8 {
        match self.def.aim {
            Aim::Creatures(count) | Aim::Missiles(count) if self.def.higher.is_none() => {
                count.saturating_add(self.raised())
            }
            Aim::Creatures(count) | Aim::Missiles(count) => count,
            _ => 0,
        }
    }

    fn heightened(&self, dice: &Dice) -> Dice {
        self.def.higher.as_ref().map_or(dice.clone(), |more| dice.clone().and(more, self.raised().into()))
    }
}

fn price_of(who: Creature, power: Known, slot: Option<u8>) -> Result<Price, Refusal> {
    let (def, turn) = (power.def, who.budget().turn);
    let cost = match def.cost {
        Cost::Action if power.item.is_some() => budget::price(who, Basic::Handle)?,
        cost => budget::can_pay(who, cost).map(|()| cost)?,
    };
    require(uses_left(who, def) != Some(0), Refusal::UsedUp)?;
    let slot = match def.spell.filter(|&level| level > 0 && power.item.is_none()) {
        Some(level) => {
            let mut levels = (level..=9).filter(|&level| slot.is_none_or(|slot| slot == level));
            Some(levels.find(|&level| slots_left(who, level) > 0).ok_or(Refusal::NoSlot)?)
        }
        None => None,
    };
    let clashes = (turn.quick_spell && slot.is_some()) || (turn.slot_spell && cost == Cost::BonusAction);
    require(!(def.spell.is_some() && who.has_turn() && clashes), Refusal::TwoSpells)?;
    Ok(Price { def: def.clone(), cost, slot, item: power.item, waived: false })
}

/// Whether a creature can use a power now, wherever it is aimed.
pub fn price(who: Creature, power: &PowerId, slot: Option<u8>) -> Result<Price, Refusal> {
    let power = known(who).find(|known| known.def.id == *power).ok_or(Refusal::NotKnown)?;
    require(power.def.cost != Cost::Reaction, Refusal::OnlyAsReaction)?;
    price_of(who, power, slot)
}

/// A use of a power, worked out and ready.
#[derive(Clone)]
pub struct Use {
    pub price: Price,
    pub delivery: Delivery,
    /// Whom it reaches. One that draws several missiles is listed for each.
    pub victims: Vec<Id>,
}

/// Works out a use of a power, if it is allowed.
pub fn plan(who: Creature, power: &PowerId, target: &Target, slot: Option<u8>) -> Result<Use, Refusal> {
    aim(who, price(who, power, slot)?, target)
}

/// Works out a use of a power that the DM allows, whether or not it can be paid for or reaches.
pub(super) fn regardless(
    who: Creature,
    power: &PowerId,
    target: &Target,
    slot: Option<u8>,
) -> Result<Use, Refusal> {
    let power = known(who).find(|known| known.def.id == *power).ok_or(Refusal::NotKnown)?;
    let lowest = power.def.spell.filter(|&level| level > 0 && power.item.is_none());
    let slot =
        lowest.and_then(|level| (slot.unwrap_or(level).max(level)..=9).find(|&it| slots_left(who, it) > 0));
    aim(
        who,
        Price { def: power.def.clone(), cost: power.def.cost, slot, item: power.item, waived: true },
        target,
    )
}

/// Points a power that can be paid for.
pub fn aim(who: Creature, price: Price, target: &Target) -> Result<Use, Refusal> {
    let (world, map, def, waived) = (who.world, who.world.map(), price.def.clone(), price.waived);
    let in_range = |space: Space| {
        require(waived || world.metric().reaches(who.space, space, def.range), Refusal::OutOfRange)?;
        require(waived || map.has_line_between(who.space.footprint(), space.footprint()), Refusal::NoLine)
    };
    let suits = |other: Creature| {
        let wanted = match def.targets {
            Targets::Enemies => other.side() != who.side(),
            Targets::Allies => other.side() == who.side(),
            Targets::Anyone => true,
        };
        let kind = other.sheet.kind;
        wanted && (def.only.is_empty() || def.only.contains(&kind)) && !def.never.contains(&kind)
    };
    let mut delivery = delivery(who, &price);
    let victims = match (def.aim, target) {
        (Aim::Myself, Target::Myself) => vec![who.id],
        (Aim::Creatures(_) | Aim::Missiles(_), Target::Creatures(ids)) => {
            require((1..=price.count().into()).contains(&ids.len()), Refusal::TargetCount(price.count()))?;
            for (index, &id) in ids.iter().enumerate() {
                let other =
                    world.find(id).filter(|other| other.is_present()).ok_or(Refusal::NoSuchCreature)?;
                let repeats = matches!(def.aim, Aim::Creatures(_)) && ids[..index].contains(&id);
                require((waived || suits(other)) && !repeats, Refusal::BadTarget)?;
                attack::may_harm(who, other).or_else(|why| require(waived, why))?;
                in_range(other.space)?;
                let by_touch = def.range <= Feet::SQUARE || def.resolve == Resolve::Attack;
                require(waived || by_touch || id == who.id || who.sees(other), Refusal::Unseen)?;
            }
            let count = if matches!(def.aim, Aim::Missiles(_)) { price.count().into() } else { ids.len() };
            ids.iter().copied().cycle().take(count).collect()
        }
        (Aim::Area(shape), Target::Square(_)) | (Aim::Area(shape @ Shape::Burst(_)), Target::Myself) => {
            let at = if let Target::Square(at) = *target { at } else { who.space.at };
            let origin = shape.origin(map, who.space, at);
            match shape {
                Shape::Sphere(_) => require(map.is_open(at), Refusal::NoLine).and(in_range(origin))?,
                Shape::Burst(_) => {}
                _ => require(
                    map.index(at).is_some() && !who.space.footprint().contains(at),
                    Refusal::BadTarget,
                )?,
            }
            let squares = shape.squares(map, world.metric(), who.space, at);
            let hurts = def.outcomes.iter().any(|outcome| matches!(outcome, Outcome::Damage(..)));
            let sculpts = hurts && def.spell.is_some() && who.is(&Effect::SculptsSpells);
            let mut to_spare = if sculpts { 1 + price.slot.unwrap_or(0) } else { 0 };
            let mut victims = Vec::new();
            for other in outcomes::caught(world, shape, origin, &squares).filter(|&other| suits(other)) {
                if to_spare > 0 && other.side() == who.side() && other.id != who.id {
                    to_spare -= 1;
                } else {
                    victims.push(other.id);
                }
            }
            delivery.area = Some((origin.footprint(), squares.into()));
            victims
        }
        (Aim::Square, &Target::Square(at)) => {
            let space = map.standing(at, who.sheet.size).ok_or(Refusal::Blocked(at))?;
            in_range(space)?;
            require(waived || who.sees_square(at), Refusal::Unseen)?;
            let taken = falling::occupant(world, space, who.id).is_some_and(|it| it.is_known_to(who.side()));
            require(!taken, Refusal::Occupied(at))?;
            delivery.destination = Some(space);
            vec![who.id]
        }
        _ => return Err(Refusal::BadTarget),
    };
    Ok(Use { price, delivery, victims })
}

fn delivery(who: Creature, price: &Price) -> Delivery {
    let def = &price.def;
    let gift =
        who.effects().find_map(|it| if let Effect::BetterHealing(more) = it { Some(*more) } else { None });
    let gift = gift.zip(price.slot).map_or(0, |(more, slot)| i32::from(more) + i32::from(slot));
    let worked_out = |outcome: &Outcome| match outcome {
        Outcome::Damage(dice, kind) => Outcome::Damage(price.heightened(dice), *kind),
        Outcome::Heal(dice) => Outcome::Heal(price.heightened(dice).plus(gift)),
        Outcome::HealWithAbility(dice) => {
            Outcome::Heal(price.heightened(dice).plus(gift + who.modifier(who.sheet.casting)))
        }
        other => other.clone(),
    };
    let save = match def.resolve {
        Resolve::Save(ability) | Resolve::SaveForHalf(ability) => {
            Some((ability, 8 + who.sheet.spell_bonus()))
        }
        _ => None,
    };
    Delivery {
        name: def.name.as_str().into(),
        by: Some(who.id),
        outcomes: def.outcomes.iter().map(worked_out).collect(),
        save,
        half: matches!(def.resolve, Resolve::SaveForHalf(_)),
        explosive: def.explosive,
        concentration: def.concentration,
        ..Default::default()
    }
}

impl Use {
    /// The spell attack that it makes on a victim, if it makes one.
    pub fn attack(&self, who: Creature, victim: Creature) -> Option<Prospect> {
        let def = &self.price.def;
        (def.resolve == Resolve::Attack).then(|| {
            let mut it = Prospect::new(
                who,
                victim,
                &def.name,
                who.sheet.spell_bonus(),
                def.range <= Feet::SQUARE,
                None,
            );
            for outcome in &self.delivery.outcomes {
                if let Outcome::Damage(dice, kind) = outcome {
                    it.damage.push((dice.clone(), *kind, self.delivery.name.clone()));
                }
            }
            it.explosive = def.explosive;
            it
        })
    }

    /// The hit points that it can overcome, if that is how it works.
    pub fn pool(&self) -> Option<Dice> {
        let Resolve::HitPointPool(count, sides) = self.price.def.resolve else { return None };
        Some(self.price.heightened(&Dice::new(count.into(), sides.into())))
    }

    /// Those whom a pool of this many hit points overcomes, the weakest first.
    pub fn overcome(&self, world: &World, mut pool: i32) -> Vec<Id> {
        let is_open = |it: &Creature| !it.has(&UNCONSCIOUS) && !it.is(&Effect::ImmuneTo(CHARMED.clone()));
        let mut awake: Vec<_> = self.victims.iter().map(|&id| world.creature(id)).filter(is_open).collect();
        awake.sort_by_key(|creature| creature.hp());
        let afford = |creature: &Creature| {
            pool -= creature.hp();
            pool >= 0
        };
        awake.into_iter().take_while(afford).map(|creature| creature.id).collect()
    }

    pub(super) fn carry_out(&self, world: &mut World, who: Id) {
        self.pay(world, who);
        if let Some(dice) = self.pool() {
            let total =
                luck::throw_openly(world, None, Some(who), Purpose::Other, &dice, &self.price.def.name);
            let victims = self.overcome(world, total);
            return self.delivery.deliver(world, &victims);
        }
        if self.delivery.area.is_some() && self.price.def.resolve != Resolve::Attack {
            return self.delivery.deliver(world, &self.victims);
        }
        for (index, &id) in self.victims.iter().enumerate() {
            let (victim, stood) = (world.creature(id), world.creature(id).space);
            match self.attack(world.creature(who), victim) {
                _ if victim.is_dead() => {}
                Some(attack) => {
                    _ = attack.resolve(world).then(|| self.delivery.follow_through(world, id, stood))
                }
                // Missiles that need no roll strike together, as one blow.
                None if self.victims[..index].contains(&id) => {}
                None => {
                    if let Some(wound) = self.delivery.typical_wounds().first() {
                        world.record(Happened::Aimed { who, target: id, ranged: true, kind: wound.kind });
                    }
                    let missiles = self.victims.iter().filter(|&&victim| victim == id);
                    let outcomes = missiles.flat_map(|_| self.delivery.outcomes.iter().cloned()).collect();
                    Delivery { outcomes, ..self.delivery.clone() }.deliver(world, &[id]);
                }
            }
        }
    }

    fn pay(&self, world: &mut World, who: Id) {
        let Price { ref def, cost, slot, item, .. } = self.price;
        budget::pay(world, who, cost);
        let limited = uses_left(world.creature(who), def).is_some();
        world.edit(who, |spent: &mut Spent| {
            slot.into_iter().for_each(|level| spent.slots[usize::from(level) - 1] += 1);
            if limited {
                let uses = spent.uses.entry(def.shares.clone().unwrap_or(def.id.clone())).or_default();
                *uses = uses.saturating_add(1);
            }
        });
        if def.spell.is_some() && world.creature(who).has_turn() {
            world.edit(who, |Budget { turn, .. }: &mut Budget| {
                turn.quick_spell |= cost == Cost::BonusAction;
                turn.slot_spell |= slot.is_some();
            });
        }
        if let Some(item) = item {
            world.edit(who, |Gear(gear)| gear.retain(|&carried| carried != item));
            world.take::<Item>(item);
            conditions::refresh(world, who);
        }
        senses::betray(world, who);
        let verb = if def.spell.is_some() { "casts" } else { "uses" };
        let level = slot
            .filter(|_| self.price.raised() > 0)
            .map(|slot| format!(" at level {slot}"))
            .unwrap_or_default();
        world.say(who, format!("{{who}} {verb} {}{level}.", def.name));
        if def.concentration {
            conditions::end_concentration(world, who);
        }
    }
}

pub(super) fn invoke(
    world: &mut World,
    who: Id,
    power: &PowerId,
    target: &Target,
    slot: Option<u8>,
) -> Verdict {
    plan(world.creature(who), power, target, slot).map(|it| it.carry_out(world, who))
}

/// Offers a creature a reaction that would turn a hit by `margin` into a miss. Says whether it took one.
pub(super) fn ward_off(world: &mut World, who: Id, margin: i32) -> bool {
    let creature = world.creature(who);
    let armour = |outcome: &Outcome| {
        let Outcome::Apply(id, _) = outcome else { return 0 };
        let effects = world
            .content()
            .conditions
            .get(id)
            .filter(|_| !creature.has(id))
            .into_iter()
            .flat_map(|it| &it.effects);
        effects.map(|it| if let Effect::ArmourClass(bonus) = it { i32::from(*bonus) } else { 0 }).sum()
    };
    let serves = |power: &Known| {
        power.def.cost == Cost::Reaction && power.def.outcomes.iter().map(armour).sum::<i32>() > margin
    };
    let ward = known(creature)
        .filter(serves)
        .find_map(|power| aim(creature, price_of(creature, power, None).ok()?, &Target::Myself).ok());
    let Some(ward) = ward else { return false };
    let text = format!("{} is hit. {} would turn the blow aside.", creature.name(), ward.price.def.name);
    let taken = ask::offer(world, who, text, &ward.price.def.name);
    if taken {
        ward.carry_out(world, who);
        world.say(who, "The attack on {who} misses after all.");
    }
    taken
}
