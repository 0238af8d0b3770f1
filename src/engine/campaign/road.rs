//! Overland travel: rations, nightly rests, encounters and the house rules' travel hooks.

use std::collections::VecDeque;

use bevy::prelude::World;

use super::{map_change, threats, town};
use crate::content::{Ability, CreatureId, Leg, Level, Rest, Role, Side, SiteId, Skill, Tag};
use crate::engine::character::gear;
use crate::engine::combat::{conditions, d20_rolls, turns};
use crate::engine::commands::RestPlan;
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::dungeon::{encounters, level_events, setup};
use crate::engine::events::{GameEvent, Label, Note, WriteJournal, journal};
use crate::engine::hooks::{RunHooks, Travelling};
use crate::engine::query::reach;
use crate::engine::rest::resting;
use crate::engine::state::campaign::{of, of_mut, region};
use crate::engine::state::{Creature, Id, Offstage, PartyLocation, Seconds, Trip, WorldExt};

/// The DC of the Constitution saving throw after a day without food.
const HUNGER_DC: u8 = 10;

/// The number of heroes that the Wanderer feature finds food for.
const WANDERER_FEEDS: usize = 6;

/// A group of monsters encountered on the road.
struct Threat {
    base: CreatureId,
    count: i32,
    is_surprised: bool,
}

/// Returns each hero's travel role. An unassigned role goes to the hero best at it, and the rest of the party
/// forages.
pub fn roles(world: &World) -> Vec<(Id, Role)> {
    let mut free: Vec<Creature> =
        world.side(Side::Party).filter(|it| it.is_character() && !it.is_incapacitated()).collect();
    let chosen = |hero: &Creature| of(world).roles.get(&hero.id).map(|&role| (hero.id, role));
    let mut roles: Vec<(Id, Role)> = free.iter().filter_map(chosen).collect();
    free.retain(|it| chosen(it).is_none());
    for role in Role::ALL {
        let skill = if role == Role::Scout { Skill::Perception } else { Skill::Survival };
        let best = (0..free.len()).rev().max_by_key(|&place| free[place].sheet.skill(skill));
        let is_open = roles.iter().all(|it| it.1 != role);
        roles.extend(best.filter(|_| is_open).map(|place| (free.remove(place).id, role)));
    }
    roles.extend(free.iter().map(|it| (it.id, Role::Forager)));
    roles.sort_by_key(|&(who, role)| (role as u8, who));
    roles
}

/// Whether any rule in force uses travel roles.
pub fn has_roles(world: &World) -> bool {
    world.game_state().has_systems::<Travelling>()
}

/// Feeds the party for a day. Returns the heroes that go hungry.
fn feed(world: &mut World) -> Vec<Id> {
    let mut heroes = world.heroes();
    heroes.retain(|&it| !world.creature(it).is_tagged(Tag::of("needs-no-food")));
    let has_wanderer =
        world.side(Side::Party).any(|it| it.is_tagged(Tag::of("wanderer")) && !it.is_incapacitated());
    let free = if has_wanderer && !world.options().wanderers_forage { WANDERER_FEEDS } else { 0 };
    let (journey, free) = (of_mut(world), free.min(heroes.len()));
    let eaten = journey.rations.min((heroes.len() - free) as u32);
    journey.rations -= eaten;
    let left = journey.rations;
    if free > 0 {
        world.narrate(Note::FoundFood { free });
    }
    if eaten > 0 {
        world.narrate(Note::AteRations { eaten, left });
    }
    heroes.split_off(free + eaten as usize)
}

/// Passes a day that ends in a rest. A hungry hero recovers no exhaustion, and may gain a level of it.
fn pass_day(world: &mut World, plan: &RestPlan, hungry: &[Id]) {
    turns::pass_time(world, Seconds::DAY.since(resting::length(world, plan.kind)));
    resting::rest(world, plan, hungry);
    for &who in hungry {
        if world.creature(who).is_present() {
            world.say(who, Note::WentHungry);
            if !d20_rolls::saves(world, who, Ability::Con, HUNGER_DC) {
                conditions::exhaust(world, who);
            }
        }
    }
}

/// Has the party stay where it is for a day. In town it uses no rations, as the inn feeds it.
pub(super) fn stay_a_day(world: &mut World, plan: &RestPlan) {
    let hungry = if town::is_here(world) { Vec::new() } else { feed(world) };
    pass_day(world, plan, &hungry);
}

/// Travels the next leg, or as much of it as the party covers before getting lost. Returns any threat
/// encountered, and whether the party has gone astray.
fn cross(world: &mut World, trip: &mut Trip) -> (Option<Threat>, bool) {
    let Some(mut leg) = trip.legs.pop_front() else { return (None, false) };
    leg.trail.take_if(|trail| of(world).trails.contains(&trail.text));
    let threats = threats::on(world, &leg);
    let threat = throw::pick(world, &threats.iter().collect::<Vec<_>>()).cloned();
    let stealth = threat
        .as_ref()
        .and_then(|it| world.content().creatures.get(&it.0))
        .map(|it| 10 + it.skill(Skill::Stealth));
    world.narrate(Note::LegAhead { days: leg.days, land: leg.terrain });
    let (days, lost) = (leg.days, trip.lost);
    let [is_astray, meets_threat, surprises_threat, follows_trail] = [false; 4];
    let way = world.announce(Travelling {
        leg,
        stealth,
        lost,
        days,
        left: None,
        is_astray,
        meets_threat,
        surprises_threat,
        follows_trail,
    });
    for _ in 0..way.days {
        // A long rest of over half a day leaves no time for walking, so the party takes a short rest instead.
        let kind = if resting::length(world, Rest::Long).times(2) <= Seconds::DAY {
            Rest::Long
        } else {
            Rest::Short
        };
        if world.fight().is_none() && !encounters::party_is_down(world) {
            let hungry = feed(world);
            pass_day(world, &RestPlan::suggested(world, kind), &hungry);
        }
    }
    let tracker = roles(world).into_iter().find(|it| it.1 == Role::Tracker).filter(|_| way.follows_trail);
    if let Some(((who, _), trail)) = tracker.zip(way.leg.trail.as_ref()) {
        world.record(GameEvent::Proclaimed(trail.text.clone()));
        trail.finds.iter().for_each(|item| gear::find(world, who, item));
        of_mut(world).trails.insert(trail.text.clone());
    }
    trip.lost = way.left.map_or(0, |_| lost.saturating_add(1));
    way.left.into_iter().for_each(|days| trip.legs.push_front(Leg { days: days.max(1), ..way.leg.clone() }));
    let threat =
        threat.filter(|_| way.meets_threat && !encounters::party_is_down(world)).map(|(base, dice)| {
            let count = journal::in_secret(world, |world| {
                throw::roll(world, None, RollPurpose::Other, &dice, "").total()
            });
            Threat { base, count: count.max(1), is_surprised: way.surprises_threat }
        });
    (threat, way.is_astray)
}

/// Starts a fight with the monsters that `place` spawns.
fn meet(world: &mut World, threat: &Threat, place: impl FnOnce(&mut World)) {
    let before = world.creatures().count();
    place(world);
    let monsters: Vec<Id> = world.creatures().skip(before).map(|it| it.id).collect();
    monsters.iter().for_each(|&who| {
        world.set_offstage(who, Some(Offstage { unwary: threat.is_surprised, ..Default::default() }))
    });
    world.narrate(Note::MetThreat { is_surprised: threat.is_surprised });
    encounters::start_fight_with(world, &monsters);
}

/// Travels one leg without changing the map. Stops early at a threat.
pub fn travel_in_place(world: &mut World, leg: &Leg) {
    let mut trip = Trip { to: SiteId::default(), legs: [leg.clone()].into(), lost: 0 };
    while !trip.legs.is_empty() {
        match cross(world, &mut trip) {
            (Some(it), _) => {
                return meet(world, &it, |world| level_events::spawn_wanderers(world, &it.base, it.count));
            }
            (None, true) => return world.narrate(Note::WentAstray),
            (None, false) => {}
        }
    }
    world.narrate(Note::Arrived);
}

pub(super) fn set_out(world: &mut World, to: &SiteId) {
    let Some(region) = region(world).cloned() else { return };
    let journey = of_mut(world);
    let ways = region.campaign.ways(&journey.site, &journey.won);
    let Some((_, route)) = ways.into_iter().filter(|it| it.0 == to).min_by_key(|it| it.1.days()) else {
        return;
    };
    let legs = route.legs.iter().cloned();
    journey.trip = Some(Trip {
        to: to.clone(),
        legs: if route.to == *to { legs.collect() } else { legs.rev().collect() },
        lost: 0,
    });
    world.record(GameEvent::Chapter(format!("The road to {}", region.name(to))));
    continue_trip(world);
}

/// Continues the trip until the party arrives somewhere or encounters a threat.
pub(super) fn continue_trip(world: &mut World) {
    let Some((mut trip, region)) = of_mut(world).trip.take().zip(region(world).cloned()) else { return };
    // Reloading the camp map leaves behind whatever was dropped in the last camp.
    map_change::change(world, world.level().clone(), PartyLocation::Camp);
    while let Some(land) =
        trip.legs.front().map(|leg| leg.terrain).filter(|_| !encounters::party_is_down(world))
    {
        let (threat, is_astray) = cross(world, &mut trip);
        if is_astray {
            let journey = of(world);
            let others = region
                .campaign
                .ways(&journey.site, &journey.won)
                .into_iter()
                .map(|it| it.0)
                .filter(|it| **it != trip.to);
            let (others, start): (Vec<_>, _) = (others.collect(), journey.site.clone());
            (trip.to, trip.legs) = (throw::pick(world, &others).cloned().unwrap_or(start), VecDeque::new());
        }
        if let Some(threat) = threat.filter(|_| world.fight().is_none()) {
            of_mut(world).trip = Some(trip);
            map_change::change(world, land.battlefield().into(), PartyLocation::Road);
            return meet(world, &threat, |world| {
                let Some(def) = world.content().creatures.get(&threat.base).cloned() else { return };
                let space = reach::nearest_free(world, Level::AMBUSH, def.size, Id(u32::MAX));
                space
                    .into_iter()
                    .cycle()
                    .take(threat.count as usize)
                    .for_each(|it| _ = setup::spawn_monster(world, def.clone(), None, it));
            });
        }
    }
    world.narrate(Note::ArrivedAt { place: Label::new(region.name(&trip.to)) });
    let now = world.progress().clock;
    let journey = of_mut(world);
    (journey.site, journey.arrival.0) = (trip.to, now);
}
