//! Using a spell, a feature or an item.

mod aim;
mod price;

pub use aim::aim;
pub(super) use aim::delivery;
use bevy::prelude::World;
pub use price::{Known, Price, SLOT, bestowed, known, price, slots_left, uses_left};
pub(super) use price::{price_of, readied};

use super::attack::{Occasion, Prospect, Strike};
use super::conditions::{CHARMED, UNCONSCIOUS};
use super::journal::{Happened, Record};
use super::luck::Purpose;
use super::outcomes::Delivery;
use super::points::Aiming;
use super::zones::Zone;
use super::*;
use crate::content::{Aim, Dice, Effect, Outcome, PowerDef, PowerId, Resolve, Targets, Touch, ZoneDef};
use crate::grid::{Feet, Shape, Space};

/// Whether a power makes its user shine, and is good for nothing else.
pub fn gives_light(world: &World, power: &PowerDef) -> bool {
    let shines = |outcome: &Outcome| {
        let Outcome::Apply(id, _) = outcome else { return false };
        world.content().conditions.get(id).is_some_and(|it| matches!(it.effects[..], [Effect::Light(_)]))
    };
    power.aim == Aim::Myself && power.outcomes.iter().any(shines)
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
    aim(who, price::waived(who, power, slot)?, target)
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

impl Use {
    /// The weapon attack that it has its user make on a victim, if it is such a power.
    pub fn strike(&self, who: Creature, victim: Creature) -> Option<Result<Prospect, Refusal>> {
        let named = |outcome: &Outcome| {
            if let Outcome::Strike(name) = outcome { who.attack_named(name) } else { None }
        };
        let with = self.delivery.outcomes.iter().find_map(named)?;
        Some(Prospect::weapon(who, victim, &Strike::new(with, Occasion::Granted)))
    }

    /// The spell attack that it makes on a victim, if it makes one.
    pub fn attack(&self, who: Creature, victim: Creature) -> Option<Prospect> {
        let def = Some(&self.price.def).filter(|def| def.resolve == Resolve::Attack)?;
        let is_melee = def.melee || def.range <= Feet::SQUARE;
        let mut attack =
            Prospect::new(who, victim, &self.delivery.name, who.sheet.spell_bonus(), is_melee, None);
        for outcome in &self.delivery.outcomes {
            if let Outcome::Damage(dice, kind) = outcome {
                attack.damage.push((dice.clone(), *kind, attack.test.label.clone()));
            }
        }
        attack.explosive = def.explosive;
        Some(who.consult(Aiming { attack, verdict: Ok(()) }).attack)
    }

    /// The hit points that it can overcome, if that is how it works.
    pub fn pool(&self) -> Option<Dice> {
        let Resolve::HitPointPool(count, sides) = self.price.def.resolve else { return None };
        Some(self.price.heightened(&Dice::new(count.into(), sides.into())))
    }

    /// Those whom a pool of this many hit points overcomes, the weakest first.
    pub fn overcome(&self, world: &World, mut pool: i32) -> Vec<Id> {
        let is_open = |it: &Creature| {
            !it.has(&UNCONSCIOUS)
                && !self.delivery.conditions().chain([&CHARMED]).any(|id| conditions::is_immune(*it, id))
        };
        let mut awake: Vec<_> = self.victims.iter().map(|&id| world.creature(id)).filter(is_open).collect();
        awake.sort_by_key(|creature| creature.hp());
        let afford = |creature: &Creature| {
            pool -= creature.hp();
            pool >= 0
        };
        awake.into_iter().take_while(afford).map(|creature| creature.id).collect()
    }

    pub(super) fn carry_out(&self, world: &mut World, who: Id) {
        let (def, level) = (&self.price.def, self.price.level());
        if !self.price.pay(world, who) || (level > 0 && reactions::counter(world, who, &def.name, level)) {
            return;
        }
        if let Some(dice) = self.pool() {
            let total = luck::throw_openly(world, None, Some(who), Purpose::Other, &dice, &def.name);
            let victims = self.overcome(world, total);
            self.delivery.deliver(world, &victims);
        } else if let (Some(zone), Aim::Area(shape)) = (&def.zone, def.aim) {
            self.lay(world, who, zone, shape);
        } else if def.resolve == Resolve::Attack {
            self.victims.iter().for_each(|&victim| self.shoot(world, who, victim));
        } else if self.delivery.area.is_some() {
            self.delivery.deliver(world, &self.victims);
        } else {
            self.send(world, who);
        }
        self.bless_the_healer(world, who);
    }

    fn lay(&self, world: &mut World, who: Id, def: &ZoneDef, shape: Shape) {
        let (Some((centre, squares)), user) = (&self.delivery.area, world.creature(who)) else { return };
        let origin: Space = shape.origin(world.map(), user.space, centre.at);
        let spares = match self.price.def.targets {
            Targets::Enemies => Some(user.side()),
            Targets::Allies => Some(user.side().other()),
            Targets::Anyone => None,
        };
        let until = world.flow().clock.plus(Seconds::minutes(def.minutes));
        let (delivery, squares) = (Delivery { area: None, ..self.delivery.clone() }, squares.to_vec());
        let zone =
            Zone { def: def.clone(), delivery, shape, origin, squares, spares, until, met: Vec::new() };
        let is_caught = |id: &Id| def.on.contains(&Touch::Cast) && zone.holds(world.creature(*id).space);
        let caught: Vec<Id> = self.victims.iter().copied().filter(is_caught).collect();
        zones::lay(world, zone);
        self.delivery.deliver(world, &caught);
    }

    fn shoot(&self, world: &mut World, who: Id, id: Id) {
        let (user, victim) = (world.creature(who), world.creature(id));
        let stood = victim.space;
        if let Some(attack) =
            self.attack(user, victim).filter(|_| victim.is_present() && !user.is_incapacitated())
        {
            attack.resolve(world, |world, taken| self.delivery.follow_through(world, id, stood, taken));
        }
    }

    /// Several victims share one roll of the damage. Missiles that strike one victim do so as one blow.
    fn send(&self, world: &mut World, who: Id) {
        let has_missiles = matches!(self.price.def.aim, Aim::Missiles(_));
        for (_, &id) in
            self.victims.iter().enumerate().filter(|(index, id)| !self.victims[..*index].contains(id))
        {
            if let Some(kind) = self.delivery.kind() {
                world.record(Happened::Aimed { who, target: id, ranged: true, kind });
            }
            if has_missiles {
                let missiles = self.victims.iter().filter(|&&victim| victim == id);
                let outcomes = missiles.flat_map(|_| self.delivery.outcomes.iter().cloned()).collect();
                Delivery { outcomes, ..self.delivery.clone() }.deliver(world, &[id]);
            }
        }
        if !has_missiles {
            self.delivery.deliver(world, &self.victims);
        }
    }

    fn bless_the_healer(&self, world: &mut World, who: Id) {
        let heals = self.delivery.outcomes.iter().any(|it| matches!(it, Outcome::Heal(_)));
        let share =
            |effect: &Effect| if let Effect::BlessedHealer(more) = effect { Some(*more) } else { None };
        let share = world.creature(who).effects().find_map(share);
        if let Some((more, slot)) = share
            .zip(self.price.def.spell.map(|_| self.price.level()))
            .filter(|it| it.1 > 0 && heals && self.victims.iter().any(|&it| it != who))
        {
            damage::heal(world, who, i32::from(more) + i32::from(slot), None);
        }
    }
}
