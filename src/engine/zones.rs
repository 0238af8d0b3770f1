//! What spells leave on the board: walls, clouds, webs and auras.

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::journal::Record;
use super::outcomes::Delivery;
use super::*;
use crate::content::{DamageKind, Effect, Outcome, Side, Stuff, Touch, ZoneDef};
use crate::grid::{Area, Feet, Map, Shape, Space, Square, Terrain};

/// One zone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Zone {
    pub def: ZoneDef,
    /// What it does to a creature.
    pub delivery: Delivery,
    pub shape: Shape,
    pub origin: Space,
    pub squares: Vec<Square>,
    /// The side that it leaves alone.
    pub spares: Option<Side>,
    pub(super) until: Seconds,
    /// Those who are in it.
    pub(super) met: Vec<Id>,
    /// Those who have entered it during this turn.
    #[serde(default)]
    pub(super) entered: Vec<Id>,
    /// The squares beside a wall that it scorches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fringe: Vec<Square>,
    /// The squares of each panel of a wall of stone, and the hit points that it has left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) panels: Vec<([Square; 2], u16)>,
}

/// Every zone on the board.
pub fn all(world: &World) -> &[Zone] {
    &world.scene().zones
}

impl Zone {
    pub(super) fn is_held_by(&self, who: Id) -> bool {
        self.delivery.concentration && self.delivery.by == Some(who)
    }

    fn area(&self) -> Area {
        Area { shape: self.shape, origin: self.origin, aim: None }
    }

    fn reaches(&self, squares: &[Square], space: Space) -> bool {
        let height = if self.def.low { Some(Feet::SQUARE) } else { self.def.height };
        self.area().catches(squares, space) && height.is_none_or(|height| space.z < self.origin.z + height)
    }

    /// Whether a space is in it.
    pub fn holds(&self, space: Space) -> bool {
        self.reaches(&self.squares, space)
    }

    /// Whether it would do anything to a creature in a space.
    pub fn threatens(&self, side: Side, space: Space) -> bool {
        let is_wholly_in = || space.footprint().squares().all(|it| self.squares.contains(&it));
        let is_in = || {
            (self.holds(space) && (!self.def.whole || is_wholly_in())) || self.reaches(&self.fringe, space)
        };
        !self.delivery.outcomes.is_empty()
            && !self.def.on.iter().all(|it| *it == Touch::Cast)
            && self.spares != Some(side)
            && is_in()
    }

    /// Whether it has lasted its whole time, and stays for good.
    pub(super) fn is_permanent(&self) -> bool {
        self.until == Seconds(u32::MAX)
    }

    fn strength(&self) -> (Option<u8>, Option<i32>) {
        (self.delivery.spell, self.delivery.save.map(|it| it.1))
    }

    /// Whether it is the same spell as another, so that the two do not add up.
    fn is_like(&self, other: &Zone) -> bool {
        self.delivery.power.is_some() && self.delivery.power == other.delivery.power
    }
}

/// Light ends the darkness that it meets, unless that is of a higher level. Darkness ends light spells of 2nd
/// level or lower.
fn settle_light(world: &mut World) {
    let zones = all(world).to_vec();
    let meets = |zone: &Zone, of: Stuff, wins: &dyn Fn(&Zone) -> bool| {
        zones
            .iter()
            .any(|it| it.def.of == of && wins(it) && it.squares.iter().any(|at| zone.squares.contains(at)))
    };
    end_where(world, |zone| match zone.def.of {
        Stuff::Darkness => meets(zone, Stuff::Light, &|light| {
            light.delivery.spell.is_none_or(|level| level > 2 && zone.delivery.spell <= Some(level))
        }),
        Stuff::Light => {
            zone.delivery.spell.is_some_and(|level| level <= 2) && meets(zone, Stuff::Darkness, &|_| true)
        }
        _ => false,
    });
    let is_in_the_dark =
        |it: &Creature| all(world).iter().any(|zone| zone.def.of == Stuff::Darkness && zone.holds(it.space));
    let content = world.content().clone();
    let is_weak_light = |it: &conditions::Active| {
        let shines =
            content.conditions.get(&it.id).is_some_and(|it| matches!(it.effects[..], [Effect::Light(_), ..]));
        shines && it.spell.is_some_and(|level| level <= 2)
    };
    for who in world.present().filter(is_in_the_dark).map(|it| it.id).collect::<Vec<_>>() {
        conditions::remove_where(world, who, is_weak_light);
    }
}

/// Puts a zone on the board.
pub(super) fn lay(world: &mut World, mut zone: Zone) {
    if zone.def.of == Stuff::Stone {
        stone_walls::raise(world, &mut zone);
    }
    zone.met = world.present().filter(|it| zone.holds(it.space)).map(|it| it.id).collect();
    world.scene_mut().zones.push(zone);
    settle_light(world);
    fixtures::rebuild_board(world);
    auras::sweep(world);
}

pub(super) fn end_where(world: &mut World, ends: impl Fn(&Zone) -> bool) {
    if all(world).iter().any(&ends) {
        let ended: Vec<Zone> = world.scene_mut().zones.extract_if(.., |zone| ends(zone)).collect();
        let had_a_wall = ended.iter().any(|it| it.def.of == Stuff::Stone);
        for Zone { delivery, .. } in ended {
            delivery
                .by
                .into_iter()
                .for_each(|by| world.say(by, format!("{{who}}'s {} ends.", delivery.name)));
            let is_its =
                |it: &conditions::Active| it.until == conditions::Until::Escaped && it.source == delivery.by;
            conditions::expire(world, |active| {
                is_its(active)
                    && active.spell.is_some()
                    && active.spell == delivery.spell
                    && (active.power.is_none() || active.power == delivery.power)
            });
        }
        fixtures::rebuild_board(world);
        auras::sweep(world);
        if had_a_wall {
            stone_walls::drop_those_on_top(world);
        }
    }
}

/// Has each zone stay for good that can, and whose time `is_up`. It is then no spell, and nobody's.
pub(super) fn make_permanent(world: &mut World, is_up: impl Fn(&Zone) -> bool) {
    for index in 0..all(world).len() {
        if all(world)[index].def.permanent && is_up(&all(world)[index]) {
            let Zone { delivery, until, .. } = &mut world.scene_mut().zones[index];
            (delivery.by, delivery.spell, delivery.concentration, *until) =
                (None, None, false, Seconds(u32::MAX));
            let text = format!("{} is now permanent.", delivery.name);
            world.narrate(text);
        }
    }
}

/// A creature's turn is over, and so are the brief zones that it made in the round before.
pub(super) fn end_brief(world: &mut World, who: Id) {
    let now = world.flow().clock;
    end_where(world, |zone| zone.def.brief && zone.delivery.by == Some(who) && zone.until <= now);
}

/// Fire has reached some squares. What burns there goes up in a round.
pub(super) fn ignite(world: &mut World, squares: &[Square]) {
    let (until, mut fires) = (world.flow().clock.plus(Seconds::ROUND), Vec::new());
    for zone in &mut world.scene_mut().zones {
        let Some(dice) = zone.def.burns.clone() else { continue };
        let burning: Vec<Square> = zone.squares.extract_if(.., |it| squares.contains(it)).collect();
        let name = format!("burning {}", zone.delivery.name).into();
        let outcomes = vec![Outcome::Damage(dice, DamageKind::Fire)];
        let def = ZoneDef { on: vec![Touch::TurnStart], low: zone.def.low, ..ZoneDef::default() };
        let delivery = Delivery { name, outcomes, by: None, ..Delivery::default() };
        // It burns on into the next round, so that whoever has had a turn already meets it too.
        let until = until.plus(Seconds(1));
        fires.extend((!burning.is_empty()).then(|| Zone {
            def,
            delivery,
            squares: burning,
            until,
            spares: None,
            ..zone.clone()
        }));
    }
    if !fires.is_empty() {
        world.narrate("The fire catches, and burns its way through.");
        world.scene_mut().zones.extend(fires);
        end_where(world, |zone| zone.def.burns.is_some() && zone.squares.is_empty());
        fixtures::rebuild_board(world);
        auras::sweep(world);
    }
}

/// Whether a zone makes a square hard going for a creature, as a web does not for a spider.
pub(super) fn hinders(who: Creature, square: Square) -> bool {
    let mut zones = who.scene.zones().iter().filter(|it| it.def.difficult && it.squares.contains(&square));
    zones.any(|it| !it.delivery.is_blocked_by(who))
}

/// Adds the zones' walls and hard going to a map.
pub(super) fn build(world: &World, map: &mut Map) {
    for zone in all(world) {
        if zone.def.of == Stuff::Stone {
            stone_walls::build(zone, map);
        } else if zone.def.difficult {
            let plain: Vec<Square> =
                zone.squares.iter().copied().filter(|&it| map.cell(it).terrain == Terrain::Plain).collect();
            plain.into_iter().for_each(|square| map.edit(square, |cell| cell.terrain = Terrain::Conjured));
        }
    }
}

/// The cubes on the line between two spaces, from one end to the other. It is drawn from the same end whoever
/// looks, so that sight stays symmetric.
fn cubes_between(scene: &Scene, from: Space, to: Space) -> Vec<Space> {
    let level = to.z.clamp(from.z, from.z + from.height() - Feet::SQUARE);
    let from = Space::cube(from.footprint().nearest_to(to.at), level);
    let to = Space::cube(to.footprint().nearest_to(from.at), to.z);
    let (a, b) = if from.at <= to.at { (from, to) } else { (to, from) };
    let steps = a.at.steps_to(b.at).max(1);
    let cube = |at: Square| Space::cube(at, (a.z + (b.z - a.z) * a.at.steps_to(at) / steps).floored());
    let line = scene.map().clear_line(a.at, b.at).into_iter().flat_map(|it| it.squares());
    [a].into_iter().chain(line.filter(|&it| it != a.at && it != b.at).map(cube)).chain([b]).collect()
}

/// Whether one of the zones that `counts` picks lies between two spaces, or with `at_ends` on either.
fn lies_between(
    scene: &Scene,
    from: Space,
    to: Space,
    at_ends: bool,
    counts: impl Fn(&Zone) -> bool,
) -> bool {
    scene.zones.iter().filter(|it| counts(it)).any(|zone| {
        let cubes = cubes_between(scene, from, to);
        cubes[if at_ends { 0..cubes.len() } else { 1..cubes.len() - 1 }].iter().any(|&it| zone.holds(it))
    })
}

/// Whether fog, darkness or a wall that is opaque keeps a creature from seeing a cube.
pub fn obscures(viewer: Creature, to: Space) -> bool {
    let is_murky = |zone: &Zone| {
        zone.def.of == Stuff::Fog
            || (zone.def.of == Stuff::Darkness && !viewer.is(&Effect::SeesThroughDarkness))
    };
    lies_between(viewer.scene, viewer.space, to, true, is_murky)
        || lies_between(viewer.scene, viewer.space, to, false, |zone| zone.def.opaque)
}

/// Whether a wall of stone that stops short of the ceiling lies between two spaces.
pub(super) fn walls_off(scene: &Scene, from: Space, to: Space) -> bool {
    lies_between(scene, from, to, false, |zone| zone.def.of == Stuff::Stone && zone.def.height.is_some())
}

/// Whether a zone that gives cover lies between two spaces.
pub(super) fn shelters(scene: &Scene, from: Space, to: Space) -> bool {
    lies_between(scene, from, to, false, |zone| zone.def.cover)
}

/// Whether a zone makes a space hard to fly through.
pub(super) fn hinders_flight(scene: &Scene, space: Space) -> bool {
    scene.zones.iter().any(|zone| zone.def.difficult && !zone.def.low && zone.holds(space))
}

/// Moves a zone. Those whom it comes over have not entered it.
fn shift(world: &mut World, index: usize, origin: Space) {
    let zone = &all(world)[index];
    let spreads = zone.delivery.spreads;
    let (area, map) = (Area { origin, ..zone.area() }, world.map());
    let squares = if spreads {
        area.spread(map, world.metric(), origin)
    } else {
        area.squares(map, world.metric(), origin)
    };
    let zone = &mut world.scene_mut().zones[index];
    (zone.origin, zone.squares) = (origin, squares);
    let met = world.present().filter(|it| all(world)[index].holds(it.space)).map(|it| it.id).collect();
    world.scene_mut().zones[index].met = met;
    if all(world)[index].def.difficult {
        fixtures::rebuild_board(world);
    }
}

/// A creature has moved, and any zone that is centred on it goes along.
pub(super) fn follow(world: &mut World, who: Id) {
    let is_its = |zone: &Zone| {
        matches!(zone.shape, Shape::Burst(_)) && zone.delivery.by == Some(who) && zone.def.of != Stuff::Stone
    };
    let (origin, own) = (world.creature(who).space, (0..).zip(all(world)).filter(|it| is_its(it.1)));
    own.map(|it| it.0).collect::<Vec<_>>().into_iter().for_each(|index| shift(world, index, origin));
}

/// A creature's turn has begun. Anyone can enter a zone afresh, and those of its own that drift do.
pub(super) fn next_turn(world: &mut World, who: Id) {
    for index in 0..all(world).len() {
        let (zone, map) = (&all(world)[index], world.map());
        let way = world.creature(who).space.footprint().towards(zone.origin.footprint());
        if let Some(way) = way.filter(|_| zone.delivery.by == Some(who) && zone.def.drifts > Feet::ZERO) {
            let onward = |&at: &Square| Some(at.along(way, 1)).filter(|&it| map.can_shift(at.into(), it));
            let at = std::iter::successors(Some(zone.origin.at), onward)
                .take(1 + zone.def.drifts.squares() as usize)
                .last();
            let origin = at.map_or(zone.origin, |at| Space::cube(at, map.cell(at).floor));
            shift(world, index, origin);
        }
        let met = world.present().filter(|it| all(world)[index].holds(it.space)).map(|it| it.id).collect();
        let zone = &mut world.scene_mut().zones[index];
        (zone.met, zone.entered) = (met, Vec::new());
    }
}

/// Has each zone that a creature is in do what it does at this moment. `Enter` stands for every kind of entry.
pub(super) fn touch(world: &mut World, who: Id, moment: Touch) {
    touch_at(world, who, world.creature(who).space, moment);
}

/// A creature has jumped or been thrown in a straight line, and has entered each zone on the way.
pub(super) fn pass_through(world: &mut World, who: Id, from: Space, to: Space) {
    let line = from.at.straight_to(to.at).filter(|_| !all(world).is_empty());
    for at in line.into_iter().flat_map(|(way, steps)| (1..steps).map(move |step| from.at.along(way, step))) {
        touch_at(world, who, Space { at, ..to }, Touch::Enter);
    }
}

/// The moment of a zone's that a creature in a space has come to, if any. `others` are the zones that are like it.
fn moment_of(zone: &Zone, others: &[&Zone], who: Creature, space: Space, moment: Touch) -> Option<Touch> {
    let is_new = zone.holds(space) && others.iter().all(|it| !it.met.contains(&who.id));
    let is_first = is_new && others.iter().all(|it| !it.entered.contains(&who.id));
    let is_now = |own: &Touch| match (moment, *own) {
        (Touch::Enter, Touch::Enter) => is_first,
        (Touch::Enter, Touch::EnterOnItsTurn) => is_new && who.has_turn(),
        (Touch::Enter, Touch::EveryEntry) => is_new,
        (Touch::TurnStart, Touch::TurnStart) => zone.holds(space),
        (moment, own) => moment == own,
    };
    zone.def
        .on
        .iter()
        .copied()
        .find(is_now)
        .filter(|_| zone.threatens(who.side(), space) && zone.delivery.affects(who))
}

fn touch_at(world: &mut World, who: Id, space: Space, moment: Touch) {
    let creature = world.creature(who);
    let zones = creature.scene.zones();
    if zones.is_empty() || !creature.is_present() {
        return;
    }
    let mut due = Vec::<(&Zone, Touch)>::new();
    for zone in zones {
        let others: Vec<&Zone> =
            zones.iter().filter(|it| std::ptr::eq(*it, zone) || it.is_like(zone)).collect();
        let Some(moment) = moment_of(zone, &others, creature, space, moment) else { continue };
        // Of two castings of one spell, only the stronger counts.
        match due.iter_mut().find(|it| it.0.is_like(zone)) {
            Some(weaker) if weaker.0.strength() < zone.strength() => *weaker = (zone, moment),
            Some(_) => {}
            None => due.push((zone, moment)),
        }
    }
    let worked_out = |(zone, moment): (&Zone, Touch)| {
        let mut delivery = zone.delivery.clone();
        // One whom it holds already has nothing to dodge.
        let is_held = |it: &Outcome| matches!(it, Outcome::Hold(id, _) if creature.has(id));
        if delivery.outcomes.extract_if(.., |it| is_held(it)).count() > 0
            || zone.def.no_save.contains(&moment)
        {
            delivery.save = None;
        }
        (!delivery.outcomes.is_empty()).then_some(delivery)
    };
    let due: Vec<Delivery> = due.into_iter().filter_map(worked_out).collect();
    for zone in &mut world.scene_mut().zones {
        let (was_in, is_in) = (zone.met.contains(&who), zone.holds(space));
        zone.met.retain(|&it| it != who);
        zone.met.extend(is_in.then_some(who));
        zone.entered.extend((is_in && !was_in).then_some(who));
    }
    for delivery in due {
        world.say(who, format!("{{who}} is caught in the area of {}.", delivery.name));
        delivery.deliver(world, &[who]);
    }
    auras::sweep(world);
}
