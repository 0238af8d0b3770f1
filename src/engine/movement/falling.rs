//! Forced movement: falls, pushes and throws.

use bevy::prelude::World;

use super::planning::LEDGE;
use super::steps;
use crate::content::{DamageKind, Dice, Effect, ZoneTrigger};
use crate::engine::clauses::trace::{self, Subject};
use crate::engine::combat::{conditions, d20_rolls, damage, reactions};
use crate::engine::dice::throw;
use crate::engine::dungeon::{doors, traps};
use crate::engine::events::{MoveKind, Note, WriteJournal};
use crate::engine::hooks::{AfterFall, BeforeFall, LandedOnCreature, RunHooks, StaysAloft};
use crate::engine::magic::zones;
use crate::engine::plans::Damage;
use crate::engine::query::{grapples, obstruction, reach, spaces};
use crate::engine::state::conditions::{FLYING, HANGING, PRONE};
use crate::engine::state::{ActiveCondition, Creature, Id, Until, WorldExt};
use crate::grid::{Direction, Feet, Footprint, Space};

/// The most damage dice that a fall deals.
const MOST_DICE: i32 = 20;

/// Returns the damage dice of a fall from this height.
pub fn fall_dice(height: Feet) -> Dice {
    Dice::new((height.0 / 10).clamp(0, MOST_DICE) as u32, 6)
}

/// Moves a creature to a space, where it may fall, trigger traps and enter zones.
pub fn place(world: &mut World, who: Id, to: Space, manner: MoveKind) {
    carry(world, who, to, manner);
    arrive(world, who);
}

/// Teleports a creature, unless a zone stops that. Some zones give way to a Charisma saving throw.
pub fn teleport(world: &mut World, who: Id, to: Space) {
    let creature = world.creature(who);
    let (is_barred, dc) = (
        obstruction::bars_teleport(creature, creature.space, to),
        obstruction::teleport_dc(creature, creature.space, to),
    );
    if !is_barred && dc.is_none_or(|dc| d20_rolls::saves(world, who, crate::content::Ability::Cha, dc)) {
        place(world, who, to, MoveKind::Teleport);
    } else {
        world.say(who, Note::TeleportFailed);
    }
}

/// Teleports some allies to the side of a creature that has teleported `from` a space. Those within `range` of that space
/// come, the nearest first.
pub fn bring_along(world: &mut World, who: Id, from: Space, count: u8, range: Feet) {
    let (before, to) = (world.creature(who).as_if_at(from), world.creature(who).space);
    let mut near: Vec<Creature> =
        before.allies().filter(|it| from != to && before.reaches(it.space, range)).collect();
    near.sort_by_key(|&it| before.distance_to(it));
    for (ally, size) in near.iter().take(count.into()).map(|it| (it.id, it.sheet.size)).collect::<Vec<_>>() {
        reach::nearest_free(world, to.at, size, ally)
            .into_iter()
            .for_each(|space| teleport(world, ally, space));
    }
}

/// Moves a creature to a space and leaves it there, even in mid-air, until [`arrive`] is called.
pub fn carry(world: &mut World, who: Id, to: Space, manner: MoveKind) {
    let from = world.creature(who).space;
    if from != to {
        steps::relocate(world, who, to, manner);
        conditions::remove(world, who, &HANGING);
        match manner {
            MoveKind::Jump => zones::pass_through(world, who, from, Space { z: to.z + Feet::SQUARE, ..to }),
            MoveKind::Thrown => zones::pass_through(world, who, from, to),
            _ => {}
        }
        if manner == MoveKind::Thrown {
            super::riding::jolt(world, who);
        }
    }
}

/// Finishes a [`carry`]: the creature lands or falls, triggers traps and enters zones.
pub fn arrive(world: &mut World, who: Id) {
    come_to_rest(world, who);
    traps::trigger_trap_under(world, who);
    zones::touch(world, who, ZoneTrigger::Enter);
}

/// Settles a creature that has stopped moving: it lands or falls, and moves aside if it is in another's
/// space.
pub fn come_to_rest(world: &mut World, who: Id) {
    check_support(world, who);
    give_way(world, who);
}

fn give_way(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if creature.is_present()
        && spaces::intruder(creature).is_some()
        && let Some(free) = reach::nearest_free(world, creature.space.at, creature.sheet.size, who)
    {
        steps::relocate(world, who, free, MoveKind::Step);
        check_support(world, who);
    }
}

/// Lands a creature that is on the floor, and starts the fall of one that nothing holds up.
pub fn check_support(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if creature.is_offstage()
        || grapples::clings(creature)
        || (creature.drop() > Feet::ZERO && grapples::is_carried(creature))
    {
        return;
    }
    if creature.drop() <= Feet::ZERO {
        return conditions::remove_with(world, who, &Effect::Aloft);
    }
    let holds = if creature.has(&FLYING) {
        creature.is(&Effect::Hovers)
            || creature.status.wings > Feet::ZERO
            || (!creature.has(&PRONE) && creature.flying_speed() > Feet::ZERO)
    } else if creature.has(&HANGING) {
        !creature.has(&PRONE) && !creature.is_incapacitated()
    } else {
        creature.is(&Effect::Aloft)
    };
    if !world.consult(StaysAloft { who, holds }).holds {
        start_falling(world, who);
    }
}

/// Ends whatever holds a creature up, and drops it unless a rule defers the fall.
pub fn start_falling(world: &mut World, who: Id) {
    conditions::remove_with(world, who, &Effect::Aloft);
    if !world.announce(BeforeFall { who, deferred: false }).deferred {
        fall_to_floor(world, who, Feet::ZERO);
    }
}

/// Drops a creature to the floor and deals falling damage. `already` is the distance that it has fallen so
/// far.
pub fn fall_to_floor(world: &mut World, who: Id, already: Feet) {
    let creature = world.creature(who);
    let (space, drop) = (creature.space, creature.drop());
    let (height, floor) = (drop + already, Space { z: space.z - drop, ..space });
    let hurts = |world: &World| {
        let is_safe = |it: &Effect| {
            matches!(it, Effect::FallsSoftly) || matches!(*it, Effect::SafeFall(most) if height <= most)
        };
        height >= LEDGE && !world.creature(who).is_dead() && !world.creature(who).effects().any(is_safe)
    };
    if hurts(world) {
        reactions::offer_fall_reaction(world, who, height);
    }
    // The reaction may have applied a condition, which has already finished the fall.
    if world.creature(who).space != space {
        return;
    }
    let beneath = reach::occupant(world, floor, who).map(|it| it.id);
    steps::relocate(world, who, floor, MoveKind::Fall);
    conditions::remove_with(world, who, &Effect::Aloft);
    give_way(world, who);
    if hurts(world) {
        world.say(who, Note::Fell { height });
        let wound = damage::roll(world, Some(who), &fall_dice(height), DamageKind::Bludgeoning, "fall");
        beneath
            .into_iter()
            .for_each(|on| _ = world.announce(LandedOnCreature { who, on, wound: wound.clone() }));
        damage::deal(world, Damage { is_fall: true, ..Damage::new(who, vec![wound]) });
        conditions::knock_prone(world, who);
        trace::after(world, who, Subject::Damage, AfterFall { who, height });
    }
    conditions::remove_with(world, who, &Effect::EndsOnLanding);
    traps::trigger_trap_under(world, who);
    zones::touch(world, who, ZoneTrigger::Enter);
}

/// The obstacle that ends a push early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Wall,
    Door(Id),
    Creature(Id),
}

/// The outcome of a push or a throw: where it ends and what stops it.
#[derive(Clone, Copy, Debug)]
pub struct PushPath {
    pub to: Space,
    pub travelled: Feet,
    pub obstacle: Option<Obstacle>,
    /// The distance that the creature falls at the end.
    pub fall: Feet,
}

/// Plans a horizontal push of up to `distance`. Only creatures for which `counts` is true block it.
pub fn trajectory(
    who: Creature,
    way: Direction,
    distance: Feet,
    counts: impl Fn(Creature) -> bool,
) -> PushPath {
    let (world, map, metric) = (who.world, who.game_state.map(), who.game_state.metric());
    let (mut to, mut steps, mut obstacle) = (who.space, 0, None);
    let distance = if who.is(&Effect::Immovable) { Feet::ZERO } else { distance };
    while obstacle.is_none() && metric.line(way, steps + 1) <= distance {
        let next = to.moved_to(to.at.along(way, 1));
        let footprint: Footprint = next.footprint();
        let roomy = map.floor(footprint) <= next.z && next.z + next.height() <= map.ceiling(footprint);
        obstacle = if !map.can_shift(to.footprint(), next.at) || !map.fits(footprint) || !roomy {
            Some(doors::door_between(world, to.footprint(), footprint).map_or(Obstacle::Wall, Obstacle::Door))
        } else {
            let mut others = world
                .present()
                .filter(|&other| other.id != who.id && !other.is_joined_to(who) && counts(other));
            others.find(|other| other.space.overlaps(next)).map(|other| Obstacle::Creature(other.id))
        };
        if obstacle.is_none() {
            (to, steps) = (next, steps + 1);
        }
    }
    let fall = if who.is_airborne() { Feet::ZERO } else { to.z - map.floor(to.footprint()) };
    PushPath { to, travelled: metric.line(way, steps), obstacle, fall }
}

/// Pushes a creature straight away from a footprint. One that is inside the pusher goes by any way that leads out.
pub fn push(world: &mut World, who: Id, from: Footprint, distance: Feet) {
    let creature = world.creature(who);
    let is_inside = creature.present_near(None, creature.space, 0).any(|it| {
        it.status.is_enterable
            && it.id != who
            && it.space.footprint() == from
            && it.space.overlaps(creature.space)
    });
    let ways_out = Direction::ALL.into_iter().filter(|_| is_inside);
    let ways = from
        .towards(creature.space.footprint())
        .into_iter()
        .chain(ways_out)
        .filter(|_| creature.is_present());
    let flight =
        ways.map(|way| trajectory(creature, way, distance, |_| true)).find(|it| it.travelled > Feet::ZERO);
    if let Some(flight) = flight {
        world.say(who, Note::Pushed { distance: flight.travelled });
        place(world, who, flight.to, MoveKind::Thrown);
    }
}

/// Flings a creature in a random direction, past the creature that flings it. A creature in the way makes a
/// Dexterity saving throw against `dc`, or takes the same damage and falls prone.
pub fn fling(world: &mut World, who: Id, by: Id, distance: Feet, dc: i32) {
    let way = Direction::ALL[throw::roll_among(world, who, 8, "a direction") % 8];
    let flight = trajectory(world.creature(who), way, distance, |other| other.id != by);
    if flight.travelled > Feet::ZERO {
        world.say(who, Note::Flung { distance: flight.travelled });
        place(world, who, flight.to, MoveKind::Thrown);
    }
    let Some(obstacle) = flight.obstacle else { return };
    let impact = (flight.travelled >= LEDGE).then(|| {
        damage::roll(world, Some(who), &fall_dice(flight.travelled), DamageKind::Bludgeoning, "impact")
    });
    damage::deal(world, Damage::new(who, impact.iter().cloned().collect()));
    if let Obstacle::Creature(other) = obstacle
        && !d20_rolls::saves(world, other, crate::content::Ability::Dex, dc)
    {
        damage::deal(world, Damage::new(other, impact.into_iter().collect()));
        conditions::knock_prone(world, other);
    }
}

/// Teleports a creature some distance in a random direction, or less if there is no floor there.
pub fn scatter(world: &mut World, who: Id, distance: Feet) {
    let way = Direction::ALL[throw::roll_among(world, who, 8, "a direction") % 8];
    let creature = world.creature(who);
    let spaces = (1..=distance.squares().min(100))
        .rev()
        .filter_map(|steps| world.map().standing(creature.space.at.along(way, steps), creature.sheet.size));
    if let Some(to) = { spaces }.find(|&it| reach::occupant(world, it, who).is_none()) {
        teleport(world, who, to);
    }
}

/// Pulls a creature straight towards a space, and stops at least `short` steps from it.
pub fn pull_to(world: &mut World, who: Id, other: Space, distance: Feet, short: i32) {
    let own = world.creature(who).space;
    if let Some(way) = other.footprint().towards(own.footprint()) {
        let gap = Feet::SQUARE * (own.steps_to(other) - short);
        push(world, who, own.moved_to(own.at.along(way, own.span)).footprint(), distance.min(gap));
    }
}

/// Moves a creature straight up, or down if `height` is negative, as far as there is room. It falls unless it hovers.
pub fn hoist(world: &mut World, who: Id, height: Feet) {
    let (space, map) = (world.creature(who).space, world.map());
    let (lowest, highest) = (map.floor(space.footprint()), map.ceiling(space.footprint()) - space.height());
    let to = Space { z: (space.z + height.clamp(Feet(-500), Feet(500))).min(highest).max(lowest), ..space };
    if to != space && reach::occupant(world, to, who).is_none() {
        if world.creature(who).is(&Effect::Hovers) && to.z > lowest {
            conditions::add_without_consequences(world, who, ActiveCondition::new(&FLYING, Until::Removed));
        }
        place(world, who, to, MoveKind::Step);
    }
}
