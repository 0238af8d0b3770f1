//! Aiming a power, and finding its targets.

use super::PowerPlan;
use super::choices::TargetChoice;
use super::price::PowerCost;
use super::scaling::{alter, outcome_set};
use crate::content::{Aim, Effect, Outcome, PowerDef, Resolve, Targets, ZoneMaterial};
use crate::engine::combat::{attack, conditions, objects};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Target, Verdict};
use crate::engine::magic::{stored_spells, zones};
use crate::engine::movement::planning;
use crate::engine::query::{explored, obstruction, powers};
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::{Area, Feet, Shape, Space, Square};

/// Aims a power whose cost can be paid.
pub fn aim(who: Creature, price: PowerCost, target: &Target) -> Result<PowerPlan, Refusal> {
    at(who, unaimed(who, price), target)
}

/// Returns a plan that has a power's numbers and no target yet, for a caller that tries many targets with [`at`].
pub fn unaimed(who: Creature, mut price: PowerCost) -> PowerPlan {
    let outcome_set = alter(who, &mut price);
    PowerPlan {
        outcome_set,
        price,
        victims: vec![who.id],
        area: None,
        pick: None,
        floats_to: None,
        object: None,
        spared: Vec::new(),
        is_level_chosen: false,
    }
}

/// Aims a plan from [`unaimed`].
pub fn at(who: Creature, mut planned: PowerPlan, target: &Target) -> Result<PowerPlan, Refusal> {
    let def = planned.price.def.clone();
    if let (true, &Target::Square(at)) =
        (def.explored && who.is_hero() && !who.game_state.is_all_in_view(), target)
    {
        require(explored::is_explored(who.world, at), Refusal::Unseen)?;
    }
    match (def.aim, target) {
        (Aim::Myself, Target::Myself) => require(
            planned.price.waived || def.needs.as_ref().is_none_or(|is| who.meets(is, None)),
            Refusal::Unaffected,
        )?,
        (Aim::Creatures(_), Target::Myself) if def.targets == Targets::Allies => {
            planned.pick(who, &[who.id])?
        }
        (Aim::Creatures(_) | Aim::Missiles(_), Target::Creatures(ids)) => planned.pick(who, ids)?,
        (Aim::Creatures(_), &Target::Square(at)) if def.outcomes.contains(&Outcome::Dispel) => {
            planned.point_at_zone(who, at)?
        }
        (Aim::Creatures(_), &Target::Square(at)) if zones::is_ended_at(who.game_state, &def.id, at) => {
            planned.point_at_zone(who, at)?
        }
        (Aim::Creatures(_) | Aim::Missiles(_), &Target::Square(at)) if def.wrecks => {
            planned.point_at_object(who, at)?
        }
        (Aim::Area(_), &Target::Ring(at)) => {
            planned.cover(who, Shape::Ring(def.ring.ok_or(Refusal::BadTarget)?), at)?
        }
        (Aim::Area(shape), &Target::Square(at))
            if def.zone.as_ref().is_some_and(|it| it.of == ZoneMaterial::Passage) =>
        {
            planned.bore(who, shape, at)?
        }
        (Aim::Area(shape), &Target::Square(at)) => planned.cover(who, shape, at)?,
        (Aim::Area(shape @ Shape::Burst(_)), Target::Myself) => planned.cover(who, shape, who.space.at)?,
        (Aim::Area(shape @ Shape::Burst(_)), Target::Creatures(ids))
            if def.most == Some(1) && ids.len() == 1 =>
        {
            planned.cover(who, shape, who.world.find(ids[0]).ok_or(Refusal::NoSuchCreature)?.space.at)?
        }
        (Aim::Square, &Target::Square(at)) => planned.point(who, at)?,
        _ => return Err(Refusal::BadTarget),
    }
    planned.price.aim(who, planned.victims == [who.id])?;
    planned.outcome_set.used = Some((planned.price.cost, planned.price.level()));
    if !def.options.is_empty() {
        let victims: Vec<_> = planned.victims.iter().map(|&id| who.other(id)).collect();
        planned.take_option(
            who,
            useful_options(&def, planned.outcome_set.spell, &victims).first().copied().unwrap_or(0),
        );
    }
    Ok(planned)
}

/// Returns the indices of a power's options, leaving out those of no use to any target at this spell `level`.
pub(super) fn useful_options(def: &PowerDef, level: Option<u8>, victims: &[Creature]) -> Vec<usize> {
    let is_of_use = |victim: Creature, outcome: &Outcome| match outcome {
        Outcome::Cure(id) => {
            victim.active_conditions().iter().any(|it| conditions::cures(victim, id, level, it))
        }
        Outcome::If(is, _) if def.targets == Targets::Allies => victim.meets(is, None),
        Outcome::Lift(rule) => victim.active_conditions().iter().any(|it| it.rule.as_ref() == Some(rule)),
        Outcome::Refresh => victim.health().exhaustion > 0,
        Outcome::Undrain => victim.health().drained > 0,
        _ => true,
    };
    let is_useful = |place: &usize| {
        def.options[*place]
            .1
            .iter()
            .any(|outcome| victims.is_empty() || victims.iter().any(|&it| is_of_use(it, outcome)))
    };
    (0..def.options.len()).filter(is_useful).collect()
}

/// Returns the summoned creature that can deliver a caster's touch spell to a space, if any can.
pub(super) fn deliverer(who: Creature, def: &PowerDef, to: Space) -> Option<Id> {
    let is_able = |it: &Creature| {
        it.summoner() == Some(who.id)
            && it.is(&Effect::DeliversTouch)
            && it.can_react()
            && who.distance_to(*it) <= Feet(100)
            && it.reaches(to, Feet::SQUARE)
    };
    let is_touch = def.spell.is_some() && def.range == Feet::SQUARE && who.game_state.census().is_summoned;
    is_touch.then(|| who.allies().find(is_able))?.map(|it| it.id)
}

/// Returns the cube in a square that an area is aimed at: that of the lowest known enemy there, or else of
/// any other known creature there, or else the floor.
fn aimed_cube(who: Creature, at: Square, is_low: bool) -> Space {
    let there =
        who.present_in(None, at, at).filter(|it| !is_low && it.id != who.id && it.is_known_to(who.side()));
    let mark = there.min_by_key(|it| (it.side() == who.side(), it.space.z));
    let level = |it: Creature| who.space.z.clamp(it.space.z, it.space.z + it.space.height() - Feet::SQUARE);
    Space::cube(
        at,
        mark.map_or(who.game_state.map().cell(at).floor, |it| {
            if it.drop() > Feet::ZERO { level(it) } else { it.space.z }
        }),
    )
}

impl PowerPlan {
    /// Chooses one of the power's options by index, and updates the outcomes.
    pub fn take_option(&mut self, who: Creature, option: usize) {
        self.price.option = option;
        self.outcome_set.outcomes = outcome_set(who, &self.price).outcomes;
    }

    pub(super) fn reaches(&self, who: Creature, space: Space) -> Verdict {
        let PowerCost { ref def, waived, .. } = self.price;
        let range = def.range.max(def.long_range.unwrap_or_default());
        require(waived || who.game_state.metric().reaches(who.space, space, range), Refusal::OutOfRange)?;
        let is_clear = || {
            who.game_state.has_line(who.space, space)
                && (def.outcomes.contains(&Outcome::Teleport)
                    || !obstruction::screens(who.game_state, who.space, space))
        };
        require(waived || def.through_walls || is_clear(), Refusal::NoLine)
    }

    /// Whether the power's area applies to a creature, by its side and by what the power can affect.
    fn suits(&self, who: Creature, other: Creature) -> bool {
        let is_wanted = match self.price.def.targets {
            Targets::Enemies => other.side() != who.side(),
            Targets::Allies => other.side() == who.side(),
            Targets::Anyone => true,
        };
        is_wanted && self.outcome_set.affects(other)
    }

    /// Checks that a target is in range and, if the power needs it, in sight.
    fn can_pick(&self, who: Creature, other: Creature) -> Verdict {
        let def = &self.price.def;
        self.reaches(who, other.space)
            .or_else(|refusal| require(deliverer(who, def, other.space).is_some(), refusal))?;
        let strike = self.strike(who, other).transpose()?;
        let by_touch = def.range <= Feet::SQUARE || def.resolve == Resolve::Attack || strike.is_some();
        let needs_sight = def.sight.unwrap_or(!by_touch);
        require(self.price.waived || !needs_sight || other.id == who.id || who.sees(other), Refusal::Unseen)
    }

    /// Moves a floating weapon towards a target. Returns whether the target is then within its reach.
    fn float(&mut self, who: Creature, target: Creature, from: Space, most: Feet) -> bool {
        let (map, mut to) = (who.game_state.map(), from);
        for _ in 0..most.squares() {
            let level = to.z + (target.space.z - to.z).clamp(-Feet::SQUARE, Feet::SQUARE);
            let steps = to
                .at
                .around(1)
                .filter(|&it| map.is_open(it) && map.has_line(to.at, it))
                .map(|it| Space::cube(it, level));
            let gap = |it: &Space| (it.at.x - target.space.at.x).abs() + (it.at.y - target.space.at.y).abs();
            let next = steps.min_by_key(|it| (it.steps_to(target.space), gap(it)));
            to = next.filter(|_| to.steps_to(target.space) > 1).unwrap_or(to);
        }
        self.floats_to = Some(to);
        to.steps_to(target.space) <= 1
    }

    fn pick(&mut self, who: Creature, ids: &[Id]) -> Verdict {
        let (def, waived, count) = (self.price.def.clone(), self.price.waived, self.price.count());
        require((1..=count.into()).contains(&ids.len()), Refusal::TargetCount(count))?;
        let floating = powers::granting(who, &def.id).and_then(|it| it.at).zip(def.floats);
        let is_attack =
            def.resolve == Resolve::Attack || def.outcomes.iter().any(|it| matches!(it, Outcome::Strike(_)));
        for (index, &id) in ids.iter().enumerate() {
            let other =
                who.world.find(id).filter(|other| other.is_present()).ok_or(Refusal::NoSuchCreature)?;
            let repeats = matches!(def.aim, Aim::Creatures(_)) && ids[..index].contains(&id);
            require(!(repeats || (is_attack && id == who.id)), Refusal::BadTarget)?;
            require(waived || self.outcome_set.affects(other), Refusal::Unaffected)?;
            require(waived || !def.willing || other.side() == who.side(), Refusal::Unwilling)?;
            let is_cut_off = obstruction::is_cut_off(who, other);
            require(waived || !is_cut_off || other.is(&Effect::EndedBy(def.id.clone())), Refusal::NoLine)?;
            if !waived && !is_cut_off && def.targets != Targets::Allies {
                attack::may_harm(who, other)?;
            }
            let earlier =
                ids[..if def.leaps.is_some() { index.min(1) } else { index }].iter().map(|&it| who.other(it));
            if let Some(most) = def.leaps.or(def.together).filter(|_| !waived) {
                require(
                    earlier.into_iter().all(|it| it.reaches(other.space, most)),
                    Refusal::TooFarApart(most),
                )?;
            }
            if floating.is_none() && (index == 0 || def.leaps.is_none()) {
                self.can_pick(who, other)?;
            }
            if !waived {
                stored_spells::may_release(who, &def, other)?;
            }
        }
        let count = if matches!(def.aim, Aim::Missiles(_)) { count.into() } else { ids.len() };
        self.victims = ids.iter().copied().cycle().take(count).collect();
        self.outcome_set.origin = Some(who.space).filter(|_| !def.ignores_cover && def.leaps.is_none());
        // On first use, a floating weapon appears beside its target, as if it had flown there from its user.
        let start = def.floats.map(|_| (Space::cube(who.space.at, who.space.z), def.range + def.range));
        if floating.or(start).is_some_and(|(from, most)| !self.float(who, who.other(ids[0]), from, most))
            && floating.is_some()
        {
            self.victims.clear();
        }
        Ok(())
    }

    /// Returns the creatures that an area catches, including offstage ones.
    fn caught<'w>(&self, who: Creature<'w>, area: Area, squares: &[Square]) -> Vec<Creature<'w>> {
        let (def, raises) = (&self.price.def, self.outcome_set.raises());
        let lurks =
            |it: Creature| it.is_offstage() && !it.is_down() && def.zone.is_none() && def.most.is_none();
        let is_open = |it: Creature| {
            raises.map_or(it.is_present() || lurks(it), |minutes| self.outcome_set.can_revive(it, minutes))
        };
        // An area that spreads from its user leaves the user out, unless it is for allies.
        let is_source =
            |it: Creature| it.id == who.id && def.targets != Targets::Allies && !area.shape.is_placed();
        let is_seen = |it: Creature| def.sight != Some(true) || area.shape.is_placed() || who.sees(it);
        let inside = who.world.creatures().filter(|&it| is_open(it) && area.catches(squares, it.space));
        let inside =
            inside.filter(|it| def.spreads || !obstruction::walls_off(who.game_state, area.origin, it.space));
        let is_reached = |it: Creature| {
            !obstruction::is_sealed_from(who, it)
                && !obstruction::screens(who.game_state, area.origin, it.space)
        };
        inside.filter(|&it| self.suits(who, it) && is_reached(it) && !is_source(it) && is_seen(it)).collect()
    }

    /// Removes the targets that the user spares or that exceed the power's limit. A player may choose
    /// differently later.
    fn narrow(&mut self, who: Creature, mut caught: Vec<Creature>, at: Square) {
        let def = &self.price.def;
        self.victims = caught.iter().map(|it| it.id).collect();
        let spared = self.outcome_set.spared_allies;
        let (count, is_spared) = match def.most {
            Some(most) => (most, false),
            None if spared > 0 && self.outcome_set.kind().is_some() => (spared, true),
            None => return,
        };
        caught.retain(|&it| !is_spared || (it.side() == who.side() && it.id != who.id && who.sees(it)));
        let need = |it: &Creature| {
            if is_spared {
                it.hp()
            } else if it.side() == who.side() {
                it.hp() - it.max_hp()
            } else {
                0
            }
        };
        caught.sort_by_key(|it| {
            (count != 1 || !it.space.footprint().contains(at), !it.is_known_to(who.side()), need(it))
        });
        let among: Vec<Id> = caught.iter().map(|it| it.id).collect();
        let is_settled =
            among.len() <= count.into() || (count == 1 && caught[0].space.footprint().contains(at));
        let pick = TargetChoice { all: self.victims.clone(), among, count: count.into(), is_spared };
        self.victims = pick.victims(&pick.among[..pick.count.min(pick.among.len())]);
        self.spared = pick.spared(&self.victims);
        self.pick = (!is_settled).then_some(pick);
    }

    fn cover(&mut self, who: Creature, shape: Shape, at: Square) -> Verdict {
        let (world, map, def) = (who.world, who.game_state.map(), self.price.def.clone());
        require(map.index(at).is_some(), Refusal::BadTarget)?;
        let shape = match (shape, def.wider * self.price.raised.into()) {
            (Shape::Sphere(radius), more) => Shape::Sphere(radius + more),
            (Shape::Block(side), more) => Shape::Block(side + more),
            _ => shape,
        };
        let cube = aimed_cube(who, at, def.zone.as_ref().is_some_and(|it| it.low && !it.brief));
        let area = Area::new(shape, map, who.space, cube);
        if let Some((power, most)) = &def.moves_zone {
            let zone =
                zones::own(who, power).map(|it| &who.game_state.zones()[it]).ok_or(Refusal::BadTarget)?;
            require(
                world.metric().reaches(zone.origin, Space { z: zone.origin.z, ..cube }, *most),
                Refusal::OutOfRange,
            )?;
        }
        if shape.is_placed() {
            require(map.is_open(at), Refusal::NoLine).and(self.reaches(who, cube))?;
            require(self.price.waived || def.sight != Some(true) || who.sees_square(at), Refusal::Unseen)?;
        } else {
            require(matches!(shape, Shape::Burst(_)) || !who.space.overlaps(cube), Refusal::BadTarget)?;
        }
        let squares = if def.spreads {
            area.spread(map, world.metric(), who.space)
        } else {
            area.squares(map, world.metric(), who.space)
        };
        self.narrow(who, self.caught(who, area, &squares), at);
        require(self.outcome_set.raises().is_none() || !self.victims.is_empty(), Refusal::NobodyToRaise)?;
        let comes_from_above = matches!(shape, Shape::Cylinder(..));
        self.outcome_set.origin =
            Some(area.origin).filter(|_| !def.ignores_cover && !comes_from_above && def.zone.is_none());
        (self.area, self.outcome_set.area) = (Some(area), Some((area.origin.footprint(), squares.into())));
        Ok(())
    }

    fn point(&mut self, who: Creature, at: Square) -> Verdict {
        let (world, summoned) = (who.world, self.outcome_set.summons(who.world));
        require(
            (summoned.is_none()
                && !self.price.def.every_outcome().any(|it| matches!(it, Outcome::Conjure(..))))
                || self.price.def.lasts.is_some()
                || world.fight().is_some(),
            Refusal::NoFight,
        )?;
        let space =
            world.map().standing(at, summoned.unwrap_or(who.sheet).size).ok_or(Refusal::Blocked(at))?;
        self.reaches(who, space)?;
        require(
            self.price.waived || self.price.def.sight == Some(false) || who.sees_square(at),
            Refusal::Unseen,
        )?;
        if !self.price.waived && self.outcome_set.outcomes.contains(&Outcome::Teleport) {
            planning::check_fear(who, space)?;
            require(!obstruction::bars_teleport(who, who.space, space), Refusal::Blocked(at))?;
        }
        let is_in_the_way =
            |it: Creature| (it.id != who.id || summoned.is_some()) && it.is_known_to(who.side());
        require(
            !world.present().any(|it| it.space.overlaps(space) && is_in_the_way(it)),
            Refusal::Occupied(at),
        )?;
        self.outcome_set.destination = Some(space);
        Ok(())
    }

    /// Aims every missile at the object in a square.
    fn point_at_object(&mut self, who: Creature, at: Square) -> Verdict {
        let object = objects::at(who.world, who.side(), at).ok_or(Refusal::NoObject)?;
        if !self.price.waived {
            object.is_within(who, self.price.def.range, Refusal::OutOfRange)?;
        }
        (self.victims, self.object) = (Vec::new(), Some(object));
        Ok(())
    }

    /// Aims a dispel at the zone that a spell has left on a square.
    fn point_at_zone(&mut self, who: Creature, at: Square) -> Verdict {
        let zone = who
            .game_state
            .zones()
            .iter()
            .rfind(|it| it.outcome_set.spell.is_some() && it.squares.contains(&at));
        let space = Space::cube(at, zone.ok_or(Refusal::BadTarget)?.origin.z);
        require(
            self.price.waived || who.game_state.metric().reaches(who.space, space, self.price.def.range),
            Refusal::OutOfRange,
        )?;
        // A wall of stone blocks the line to itself, so a line to any square beside it counts.
        let is_in_line =
            at.around(1).any(|it| who.game_state.map().has_line_between(who.space.footprint(), it.into()));
        self.outcome_set.destination = Some(space);
        require(self.price.waived || is_in_line, Refusal::NoLine)
    }
}
