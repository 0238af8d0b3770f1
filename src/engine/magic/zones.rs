//! Zones, the areas that spells leave on the board: walls, clouds, webs and auras.

use bevy::prelude::World;

use super::{auras, ground, stone_walls};
use crate::content::{DamageKind, Effect, Outcome, PowerId, ZoneDef, ZoneMaterial, ZoneTrigger};
use crate::engine::combat::conditions;
use crate::engine::dungeon::doors;
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::query::reach;
use crate::engine::state::{
    ActiveCondition, Creature, GameState, Id, OutcomeSet, Position, Seconds, Until, WorldExt, Zone, zone,
};
use crate::grid::{Area, Feet, Map, Shape, Space, Square, Terrain};

/// Resolves overlapping light and darkness. Light ends darkness, unless the darkness is of a higher level.
/// Darkness ends light spells of 2nd level or lower.
fn settle_light(world: &mut World) {
    let zones = zone::all(world).to_vec();
    let meets = |zone: &Zone, of: ZoneMaterial, wins: &dyn Fn(&Zone) -> bool| {
        zones
            .iter()
            .any(|it| it.def.of == of && wins(it) && it.squares.iter().any(|at| zone.squares.contains(at)))
    };
    end_where(world, |zone| match zone.def.of {
        ZoneMaterial::Darkness => meets(zone, ZoneMaterial::Light, &|light| {
            light.outcome_set.spell.is_none_or(|level| level > 2 && zone.outcome_set.spell <= Some(level))
        }),
        ZoneMaterial::Light => {
            zone.outcome_set.spell.is_some_and(|level| level <= 2)
                && meets(zone, ZoneMaterial::Darkness, &|_| true)
        }
        _ => false,
    });
    let is_in_the_dark = |it: &Creature| {
        zone::all(world).iter().any(|zone| zone.def.of == ZoneMaterial::Darkness && zone.holds(it.space))
    };
    let content = world.content().clone();
    let is_weak_light = |it: &ActiveCondition| {
        let shines =
            content.conditions.get(&it.id).is_some_and(|it| matches!(it.effects[..], [Effect::Light(_), ..]));
        shines && it.spell.is_some_and(|level| level <= 2)
    };
    for who in world.present().filter(is_in_the_dark).map(|it| it.id).collect::<Vec<_>>() {
        conditions::remove_where(world, who, is_weak_light);
    }
}

/// Ends each zone that another one `clears`.
fn clear(world: &mut World) {
    let winds: Vec<Zone> = zone::all(world).iter().filter(|it| it.def.clears.is_some()).cloned().collect();
    let ends = |wind: &Zone, zone: &Zone| {
        wind.def.clears == Some(zone.def.of)
            && zone.def.clears.is_none()
            && zone.squares.iter().any(|it| wind.squares.contains(it))
    };
    end_where(world, |zone| winds.iter().any(|wind| ends(wind, zone)));
}

/// Puts a zone on the board.
pub(super) fn lay(world: &mut World, mut zone: Zone) {
    // A reroll, such as Empowered Spell's, is for the damage of the casting alone.
    zone.outcome_set.rerolls = (0, 0);
    if zone.def.of == ZoneMaterial::Stone {
        stone_walls::raise(world, &mut zone);
    }
    let reshapes = ground::is_changed_by(&zone);
    zone.met = world.present().filter(|it| zone.holds(it.space)).map(|it| it.id).collect();
    world.game_state_mut().zones.push(zone);
    settle_light(world);
    clear(world);
    doors::rebuild_board(world);
    if reshapes {
        ground::settle(world, None);
    }
    auras::sweep(world);
}

/// Ends each zone that `ends` picks, and frees the creatures that it holds.
pub fn end_where(world: &mut World, ends: impl Fn(&Zone) -> bool) {
    if zone::all(world).iter().any(&ends) {
        let ended: Vec<Zone> = world.game_state_mut().zones.extract_if(.., |zone| ends(zone)).collect();
        let had_a_wall = ended.iter().any(|it| it.def.of == ZoneMaterial::Stone);
        let reshaped = ended.iter().find(|it| ground::is_changed_by(it)).map(|it| it.origin.at);
        for zone in ended {
            if zone.def.on.contains(&ZoneTrigger::End) {
                let inside =
                    world.present().filter(|it| zone.spares != Some(it.side()) && zone.holds(it.space));
                let (inside, area): (Vec<Id>, _) = (
                    inside.map(|it| it.id).collect(),
                    (zone.origin.footprint(), zone.squares.as_slice().into()),
                );
                OutcomeSet { area: Some(area), concentration: false, ..zone.outcome_set.clone() }
                    .deliver(world, &inside);
            }
            let outcome_set = zone.outcome_set;
            outcome_set
                .by
                .into_iter()
                .for_each(|by| world.say(by, Note::ZoneEnded { spell: Label::new(&outcome_set.name) }));
            let is_its = |it: &ActiveCondition| it.until == Until::Escaped && it.source == outcome_set.by;
            conditions::expire(world, |active| {
                is_its(active)
                    && active.spell.is_some()
                    && active.spell == outcome_set.spell
                    && (active.power.is_none() || active.power == outcome_set.power)
            });
        }
        doors::rebuild_board(world);
        auras::sweep(world);
        if reshaped.is_some() {
            ground::settle(world, reshaped);
        }
        if had_a_wall {
            stone_walls::drop_those_on_top(world);
        }
    }
}

/// Whether a power breaks the outermost layer that a zone still has.
fn breaks_layer(zone: &Zone, power: &PowerId) -> bool {
    zone.def.layers.first().is_some_and(|it| it.contains(power))
}

/// Whether a square has a zone that a power ends, or breaks a layer of.
pub fn is_ended_at(game_state: &GameState, power: &PowerId, at: Square) -> bool {
    let gives_way = |it: &Zone| it.def.ended_by.contains(power) || breaks_layer(it, power);
    game_state.zones().iter().any(|it| gives_way(it) && it.squares.contains(&at))
}

/// Ends or weakens each zone that gives way to a power, and has a square that the power touches.
pub(super) fn give_way(world: &mut World, who: Id, power: &PowerId, is_touched: impl Fn(&Square) -> bool) {
    let is_hit = |zone: &Zone| breaks_layer(zone, power) && zone.squares.iter().any(&is_touched);
    let last = zone::all(world).iter().find(|it| is_hit(it) && it.def.layers.len() == 1);
    let spent = last.map(|it| (it.outcome_set.by, it.origin));
    end_where(world, |it| {
        spent == Some((it.outcome_set.by, it.origin))
            || (it.def.ended_by.contains(power) && it.squares.iter().any(&is_touched))
    });
    if let Some(place) = zone::all(world).iter().position(is_hit) {
        let zone = &mut world.game_state_mut().zones[place];
        zone.def.layers.remove(0);
        zone.outcome_set.outcomes.drain(..zone.outcome_set.outcomes.len().min(1));
        let spell = Label::new(&zone.outcome_set.name);
        world.say(who, Note::BrokeLayer { spell });
    }
}

/// Makes permanent each zone that can be and whose time `is_up`. It then has no caster and is not a spell.
pub fn make_permanent(world: &mut World, is_up: impl Fn(&Zone) -> bool) {
    for index in 0..zone::all(world).len() {
        if zone::all(world)[index].def.permanent && is_up(&zone::all(world)[index]) {
            let Zone { outcome_set, until, .. } = &mut world.game_state_mut().zones[index];
            (outcome_set.by, outcome_set.spell, outcome_set.concentration, *until) =
                (None, None, false, Seconds(u32::MAX));
            let name = outcome_set.name.clone();
            world.narrate(Note::ZonePermanent { spell: Label::new(&name) });
        }
    }
}

/// Ends the one-round zones that a creature made in the previous round, at the end of its turn.
pub fn end_brief(world: &mut World, who: Id) {
    let game_state = world.game_state();
    if !game_state.zones.is_empty() {
        let now = game_state.progress.clock;
        end_where(world, |zone| zone.def.brief && zone.outcome_set.by == Some(who) && zone.until <= now);
    }
}

/// Sets fire to any flammable zone in some squares. Those parts burn away in a round.
pub fn ignite(world: &mut World, squares: &[Square]) {
    let (until, mut fires) = (world.progress().clock.plus(Seconds::ROUND), Vec::new());
    for zone in &mut world.game_state_mut().zones {
        let Some(dice) = zone.def.burns.clone() else { continue };
        let burning: Vec<Square> = zone.squares.extract_if(.., |it| squares.contains(it)).collect();
        let name = format!("burning {}", zone.outcome_set.name).into();
        let outcomes = vec![Outcome::Damage(dice, DamageKind::Fire)];
        let def = ZoneDef { on: vec![ZoneTrigger::TurnStart], low: zone.def.low, ..ZoneDef::default() };
        let outcome_set = OutcomeSet { name, outcomes, by: None, ..OutcomeSet::default() };
        // The fire lasts into the next round, so that it also catches creatures that have had their turn.
        let until = until.plus(Seconds(1));
        fires.extend((!burning.is_empty()).then(|| Zone {
            def,
            outcome_set,
            squares: burning,
            until,
            spares: None,
            ..zone.clone()
        }));
    }
    if !fires.is_empty() {
        world.narrate(Note::FireSpread);
        world.game_state_mut().zones.extend(fires);
        end_where(world, |zone| zone.def.burns.is_some() && zone.squares.is_empty());
        doors::rebuild_board(world);
        auras::sweep(world);
    }
}

/// Adds the zones' walls and difficult terrain to a map.
pub fn build(world: &World, map: &mut Map) {
    for zone in zone::all(world) {
        ground::build(zone, map);
        if zone.def.of == ZoneMaterial::Stone {
            stone_walls::build(zone, map);
        } else if zone.def.difficult {
            let plain: Vec<Square> =
                zone.squares.iter().copied().filter(|&it| map.cell(it).terrain == Terrain::Plain).collect();
            plain.into_iter().for_each(|square| map.edit(square, |cell| cell.terrain = Terrain::Conjured));
        }
    }
}

/// Moves a zone. Creatures that it moves over do not count as entering it.
fn shift(world: &mut World, index: usize, origin: Space) {
    let zone = &zone::all(world)[index];
    let spreads = zone.outcome_set.spreads;
    let (area, map) = (Area { origin, ..zone.area() }, world.map());
    let squares = if spreads {
        area.spread(map, world.metric(), origin)
    } else {
        area.squares(map, world.metric(), origin)
    };
    let is_carried =
        |it: &Creature| zone.holds(it.space) && zone.def.carries.as_ref().is_some_and(|id| it.has(id));
    let (east, south) = (origin.at.x - zone.origin.at.x, origin.at.y - zone.origin.at.y);
    let carried: Vec<_> = world
        .present()
        .filter(is_carried)
        .map(|it| (it.id, it.space.at + Square::new(east, south), it.sheet.size))
        .collect();
    let zone = &mut world.game_state_mut().zones[index];
    (zone.origin, zone.squares) = (origin, squares);
    for (who, at, size) in carried {
        let to = reach::nearest_free(world, if world.map().is_open(at) { at } else { origin.at }, size, who);
        // Nothing else may happen until the zone has moved, so the creature is put down without entering anything.
        to.into_iter().for_each(|to| world.set(who, Position(to)));
    }
    let met = world.present().filter(|it| zone::all(world)[index].holds(it.space)).map(|it| it.id).collect();
    world.game_state_mut().zones[index].met = met;
    if zone::all(world)[index].def.difficult {
        doors::rebuild_board(world);
    }
}

/// Returns the index of the latest zone that a creature has made with a power.
pub fn own(who: Creature, power: &PowerId) -> Option<usize> {
    who.game_state
        .zones()
        .iter()
        .rposition(|it| it.outcome_set.by == Some(who.id) && it.outcome_set.power.as_ref() == Some(power))
}

/// Moves the zone that a creature has made with a power.
pub(super) fn move_own(world: &mut World, who: Id, power: &PowerId, to: Space) {
    if let Some(index) = own(world.creature(who), power) {
        shift(world, index, to);
        doors::rebuild_board(world);
        auras::sweep(world);
    }
}

/// Moves any zone that is centred on a creature along with that creature.
pub fn follow(world: &mut World, who: Id) {
    let is_its = |zone: &Zone| {
        matches!(zone.shape, Shape::Burst(_))
            && zone.outcome_set.by == Some(who)
            && zone.def.of != ZoneMaterial::Stone
            && !zone.def.fixed
    };
    let (origin, own) = (world.creature(who).space, (0..).zip(zone::all(world)).filter(|it| is_its(it.1)));
    own.map(|it| it.0).collect::<Vec<_>>().into_iter().for_each(|index| shift(world, index, origin));
}

/// Updates zones as a creature's turn starts: its drifting zones move, and anyone can enter a zone afresh.
pub fn next_turn(world: &mut World, who: Id) {
    for index in 0..zone::all(world).len() {
        let (zone, map) = (&zone::all(world)[index], world.map());
        let way = world.creature(who).space.footprint().towards(zone.origin.footprint());
        if let Some(way) = way.filter(|_| zone.outcome_set.by == Some(who) && zone.def.drifts > Feet::ZERO) {
            let onward = |&at: &Square| Some(at.along(way, 1)).filter(|&it| map.can_shift(at.into(), it));
            let at = std::iter::successors(Some(zone.origin.at), onward)
                .take(1 + zone.def.drifts.squares() as usize)
                .last();
            let origin = at.map_or(zone.origin, |at| Space::cube(at, map.cell(at).floor));
            shift(world, index, origin);
        }
        let met =
            world.present().filter(|it| zone::all(world)[index].holds(it.space)).map(|it| it.id).collect();
        let zone = &mut world.game_state_mut().zones[index];
        (zone.met, zone.entered) = (met, Vec::new());
    }
    clear(world);
}

/// Triggers each zone that a creature is in and that acts at this `moment`. `Enter` stands for every kind of
/// entry.
pub fn touch(world: &mut World, who: Id, moment: ZoneTrigger) {
    touch_at(world, who, world.creature(who).space, moment);
}

/// Triggers entry to each zone on the straight line along which a creature jumps or is thrown.
pub fn pass_through(world: &mut World, who: Id, from: Space, to: Space) {
    let line = from.at.straight_to(to.at).filter(|_| !zone::all(world).is_empty());
    for at in line.into_iter().flat_map(|(way, steps)| (1..steps).map(move |step| from.at.along(way, step))) {
        touch_at(world, who, Space { at, ..to }, ZoneTrigger::Enter);
    }
}

/// Returns which of a zone's triggers a creature in a space sets off, if any. `others` are the zones like it.
fn triggered_by(
    zone: &Zone,
    others: &[&Zone],
    who: Creature,
    space: Space,
    moment: ZoneTrigger,
) -> Option<ZoneTrigger> {
    let is_new = zone.holds(space) && others.iter().all(|it| !it.met.contains(&who.id));
    let is_first = is_new && others.iter().all(|it| !it.entered.contains(&who.id));
    let is_now = |own: &ZoneTrigger| match (moment, *own) {
        (ZoneTrigger::Enter, ZoneTrigger::Enter) => is_first,
        (ZoneTrigger::Enter, ZoneTrigger::EnterOnItsTurn) => is_new && who.has_turn(),
        (ZoneTrigger::Enter, ZoneTrigger::EveryEntry) => is_new,
        (ZoneTrigger::Enter, ZoneTrigger::EveryStep) => zone.holds(space),
        (ZoneTrigger::TurnStart, ZoneTrigger::TurnStart) => zone.holds(space),
        (moment, own) => moment == own,
    };
    zone.def
        .on
        .iter()
        .copied()
        .find(is_now)
        .filter(|_| zone.threatens(who.side(), space) && zone.outcome_set.affects(who))
}

fn touch_at(world: &mut World, who: Id, space: Space, moment: ZoneTrigger) {
    let creature = world.creature(who);
    let zones = creature.game_state.zones();
    if zones.is_empty() || !creature.is_present() {
        return;
    }
    let mut due = Vec::<(&Zone, ZoneTrigger)>::new();
    for zone in zones {
        let others: Vec<&Zone> =
            zones.iter().filter(|it| std::ptr::eq(*it, zone) || it.is_like(zone)).collect();
        let Some(moment) = triggered_by(zone, &others, creature, space, moment) else { continue };
        // Of two castings of one spell, only the stronger counts.
        match due.iter_mut().find(|it| it.0.is_like(zone)) {
            Some(weaker) if weaker.0.strength() < zone.strength() => *weaker = (zone, moment),
            Some(_) => {}
            None => due.push((zone, moment)),
        }
    }
    let worked_out = |(zone, moment): (&Zone, ZoneTrigger)| {
        let mut outcome_set = zone.outcome_set.clone();
        // A creature that the zone already holds makes no saving throw.
        let is_held = |it: &Outcome| matches!(it, Outcome::Hold(id, _) if creature.has(id));
        if outcome_set.outcomes.extract_if(.., |it| is_held(it)).count() > 0
            || zone.def.no_save.contains(&moment)
        {
            outcome_set.save = None;
        }
        (!outcome_set.outcomes.is_empty()).then_some(outcome_set)
    };
    let due: Vec<OutcomeSet> = due.into_iter().filter_map(worked_out).collect();
    for zone in &mut world.game_state_mut().zones {
        let (was_in, is_in) = (zone.met.contains(&who), zone.holds(space));
        zone.met.retain(|&it| it != who);
        zone.met.extend(is_in.then_some(who));
        zone.entered.extend((is_in && !was_in).then_some(who));
    }
    for outcome_set in due {
        world.say(who, Note::CaughtInZone { spell: Label::new(&outcome_set.name) });
        outcome_set.deliver(world, &[who]);
    }
    auras::sweep(world);
}
