//! Pointing a power: whom it reaches, and what it brings them.

use super::{Price, Use};
use crate::content::{Aim, Effect, Outcome, Resolve, Targets};
use crate::engine::outcomes::Delivery;
use crate::engine::*;
use crate::grid::{Feet, Shape, Space, Square};

/// Points a power that can be paid for.
pub fn aim(who: Creature, price: Price, target: &Target) -> Result<Use, Refusal> {
    let mut planned = Use { delivery: delivery(who, &price), price, victims: vec![who.id] };
    match (planned.price.def.aim, target) {
        (Aim::Myself, Target::Myself) => {}
        (Aim::Creatures(_) | Aim::Missiles(_), Target::Creatures(ids)) => planned.pick(who, ids)?,
        (Aim::Area(shape), &Target::Square(at)) => planned.cover(who, shape, at)?,
        (Aim::Area(shape @ Shape::Burst(_)), Target::Myself) => planned.cover(who, shape, who.space.at)?,
        (Aim::Square, &Target::Square(at)) => planned.point(who, at)?,
        _ => return Err(Refusal::BadTarget),
    }
    Ok(planned)
}

impl Use {
    fn reaches(&self, who: Creature, space: Space) -> Verdict {
        let Price { ref def, waived, .. } = self.price;
        require(waived || who.scene.metric().reaches(who.space, space, def.range), Refusal::OutOfRange)?;
        require(
            waived || who.scene.map().has_line_between(who.space.footprint(), space.footprint()),
            Refusal::NoLine,
        )
    }

    fn suits(&self, who: Creature, other: Creature) -> bool {
        let is_wanted = match self.price.def.targets {
            Targets::Enemies => other.side() != who.side(),
            Targets::Allies => other.side() == who.side(),
            Targets::Anyone => true,
        };
        is_wanted && self.delivery.affects(other)
    }

    fn pick(&mut self, who: Creature, ids: &[Id]) -> Verdict {
        let (Price { def, waived, .. }, count) = (&self.price, self.price.count());
        require((1..=count.into()).contains(&ids.len()), Refusal::TargetCount(count))?;
        for (index, &id) in ids.iter().enumerate() {
            let other =
                who.world.find(id).filter(|other| other.is_present()).ok_or(Refusal::NoSuchCreature)?;
            let repeats = matches!(def.aim, Aim::Creatures(_)) && ids[..index].contains(&id);
            require(*waived || self.delivery.affects(other), Refusal::Unaffected)?;
            require((*waived || self.suits(who, other)) && !repeats, Refusal::BadTarget)?;
            attack::may_harm(who, other).or_else(|why| require(*waived, why))?;
            self.reaches(who, other.space)?;
            let strike = self.strike(who, other).transpose()?;
            let by_touch = def.range <= Feet::SQUARE || def.resolve == Resolve::Attack || strike.is_some();
            require(*waived || by_touch || id == who.id || who.sees(other), Refusal::Unseen)?;
        }
        let count = if matches!(def.aim, Aim::Missiles(_)) { count.into() } else { ids.len() };
        self.victims = ids.iter().copied().cycle().take(count).collect();
        Ok(())
    }

    fn cover(&mut self, who: Creature, shape: Shape, at: Square) -> Verdict {
        let (world, map, def) = (who.world, who.scene.map(), &self.price.def);
        let origin = shape.origin(map, who.space, at);
        match shape {
            Shape::Sphere(_) | Shape::Wall(_) => {
                require(map.is_open(at), Refusal::NoLine).and(self.reaches(who, origin))?
            }
            Shape::Burst(_) => {}
            _ => require(map.index(at).is_some() && !who.space.footprint().contains(at), Refusal::BadTarget)?,
        }
        let squares = shape.squares(map, world.metric(), who.space, at);
        let raises = self.delivery.raises();
        let is_open = |it: Creature| raises.map_or(it.is_present(), |minutes| death::can_revive(it, minutes));
        // What bursts or streams from its user is not turned on the user, unless it is for allies.
        let is_source = |it: Creature| {
            it.id == who.id
                && origin == who.space
                && def.targets != Targets::Allies
                && !matches!(shape, Shape::Sphere(_) | Shape::Wall(_))
        };
        let sculpts = def.is_evocation()
            && def.zone.is_none()
            && who.is(&Effect::SculptsSpells)
            && self.delivery.kind().is_some();
        let (mut to_spare, mut victims) = (if sculpts { 1 + self.price.level() } else { 0 }, Vec::new());
        for other in world.creatures().filter(|&it| is_open(it) && shape.catches(origin, &squares, it.space))
        {
            if !self.suits(who, other) || is_source(other) {
            } else if to_spare > 0 && other.side() == who.side() && other.id != who.id {
                to_spare -= 1;
            } else {
                victims.push(other.id);
            }
        }
        require(raises.is_none() || !victims.is_empty(), Refusal::NobodyToRaise)?;
        (self.victims, self.delivery.area) = (victims, Some((origin.footprint(), squares.into())));
        Ok(())
    }

    fn point(&mut self, who: Creature, at: Square) -> Verdict {
        let (world, summoned) = (who.world, self.delivery.summons(who.world));
        require(summoned.is_none() || world.fight().is_some(), Refusal::NoFight)?;
        let space =
            world.map().standing(at, summoned.unwrap_or(who.sheet).size).ok_or(Refusal::Blocked(at))?;
        self.reaches(who, space)?;
        require(self.price.waived || who.sees_square(at), Refusal::Unseen)?;
        let is_in_the_way =
            |it: Creature| (it.id != who.id || summoned.is_some()) && it.is_known_to(who.side());
        require(
            !world.present().any(|it| it.space.overlaps(space) && is_in_the_way(it)),
            Refusal::Occupied(at),
        )?;
        self.delivery.destination = Some(space);
        Ok(())
    }
}

/// A power's outcomes, with all that its slot and its user add to them.
fn outcomes_of(who: Creature, price: &Price) -> Vec<Outcome> {
    let (def, modifier) = (&price.def, who.modifier(who.sheet.casting));
    let times = if def.per_level { who.sheet.level } else { 1 };
    let gift =
        who.effects().find_map(|it| if let Effect::BetterHealing(more) = it { Some(*more) } else { None });
    let gift = gift
        .zip(def.spell.filter(|&it| it > 0).map(|_| price.level()))
        .map_or(0, |(more, slot)| i32::from(more) + i32::from(slot));
    let is_empowered =
        def.is_evocation() && who.is(&Effect::Empowered) && !matches!(def.aim, Aim::Missiles(_));
    let mut is_first = true;
    let mut worked_out = |outcome: &Outcome| match outcome {
        Outcome::Damage(dice, kind) if std::mem::take(&mut is_first) => {
            let more = modifier * (i32::from(def.with_ability) + i32::from(is_empowered));
            Outcome::Damage(price.heightened(dice).plus(more), *kind)
        }
        Outcome::Heal(dice) | Outcome::HealWithAbility(dice) => {
            let dice = if std::mem::take(&mut is_first) { price.heightened(dice) } else { dice.clone() };
            let ability = if matches!(outcome, Outcome::HealWithAbility(_)) { modifier } else { 0 };
            Outcome::Heal(dice.bare().plus(dice.bonus() * i32::from(times) + gift + ability))
        }
        Outcome::ShareHealing(pool) => Outcome::ShareHealing(pool.saturating_mul(times.into())),
        other => other.clone(),
    };
    let added = who.effects().filter_map(|effect| match effect {
        Effect::Improves(id, outcome) if *id == def.id => Some(outcome),
        _ => None,
    });
    def.outcomes.iter().chain(added).map(&mut worked_out).collect()
}

/// What a power brings, wherever it is aimed.
pub(in crate::engine) fn delivery(who: Creature, price: &Price) -> Delivery {
    let def = &price.def;
    let dc = def.dc.map_or_else(|| who.spell_dc(), i32::from);
    let (save, half) = match def.resolve {
        Resolve::Save(ability) => {
            (Some((ability, dc)), def.spell == Some(0) && who.is(&Effect::PotentCantrips))
        }
        Resolve::SaveForHalf(ability) => (Some((ability, dc)), true),
        _ => (None, false),
    };
    Delivery {
        name: def.name.as_str().into(),
        by: Some(who.id),
        outcomes: outcomes_of(who, price),
        save,
        half,
        explosive: def.explosive,
        concentration: def.concentration,
        spell: def.spell.map(|_| price.level()),
        only: def.only.clone(),
        power: Some(def.id.clone()),
        is_item: price.item.is_some(),
        never: def.never.clone(),
        ..Default::default()
    }
}
