//! The computer's party between fights: it keeps a light burning, heals, and heads for the goal together.

use bevy::prelude::World;

use super::route::{self, RouteMap};
use super::trip::{Errand, Trip};
use super::{camp, packing, worth};
use crate::content::{Aim, Cost, Effect, Light, Outcome, Rest, Side};
use crate::engine::combat::{actions, injuries};
use crate::engine::commands::{Command, Interaction, ItemAction, Target};
use crate::engine::dice::Chance;
use crate::engine::dungeon::interactions;
use crate::engine::game::dispatch::check;
use crate::engine::magic::concentration;
use crate::engine::query::{powers, reach};
use crate::engine::rest::resting;
use crate::engine::state::conditions::{HANGING, INCAPACITATED};
use crate::engine::state::{ActiveCondition, Creature, Trap, TrapState, Until, WorldExt, campaign};
use crate::engine::view::preview;
use crate::grid::{Feet, Place, Square};

/// The most squares that a hero moves ahead of the rearmost hero.
const LEASH: i32 = 7;

/// Returns the party's next few commands. `trip` holds its current trip between calls.
pub fn plan(world: &World, trip: &mut Option<Trip>) -> Vec<Command> {
    // The computer does not lead a summoned creature through a dungeon.
    let summoners = world.side(Side::Party).filter_map(Creature::summoner);
    // Nor does it leave a harmful spell in its own way.
    let hazards = world.game_state().zones().iter().filter(|it| it.is_kept_up_against(Side::Party));
    let casters =
        hazards.filter_map(|it| it.outcome_set.by).filter(|&it| world.creature(it).side() == Side::Party);
    let mut dismissals =
        summoners.chain(casters).map(|by| Command::Special { by, action: concentration::END, target: None });
    if let Some(dismissal) = dismissals.find(|it| check(world, it).is_ok()) {
        return vec![dismissal];
    }
    let heroes = able_heroes(world);
    // The party retreats when no hero is able to go on.
    let is_spent = |hero: Creature| {
        hero.is_down()
            || (!heroes.iter().any(|it| it.id == hero.id) || hero.speed() == Feet::ZERO)
                && !will_recover(hero)
    };
    let retreat = || allowed(world, Command::Retreat).filter(|_| world.side(Side::Party).all(is_spent));
    let upkeep =
        first_aid(&heroes).or_else(|| restore(world, &heroes)).or_else(|| packing::plan(world, &heroes));
    if let Some(command) = upkeep.or_else(|| camp::plan(world)) {
        return vec![command];
    }
    let leave = || {
        allowed(world, Command::Retreat).filter(|_| camp::would_leave(world) && !is_loot_near(world, &heroes))
    };
    let upkeep = (mend(world, &heroes).filter(|_| !campaign::is_done_here(world)).or_else(leave))
        .or_else(|| light(world, &heroes))
        .or_else(|| disarm(world, &heroes))
        .or_else(retreat);
    upkeep
        .map(|command| vec![command])
        .or_else(|| pursue_errand(world, &heroes, trip))
        .unwrap_or(vec![Command::EndTurn])
}

fn allowed(world: &World, command: Command) -> Option<Command> {
    check(world, &command).is_ok().then_some(command)
}

/// Whether a condition that stops a hero moving or acting will end if the party waits.
fn will_recover(hero: Creature) -> bool {
    let stops = |it: &&ActiveCondition| {
        let effects = hero.game_state.content().conditions.get(&it.id).map_or(&[][..], |def| &def.effects);
        hero.game_state.content().implies(&it.id, &INCAPACITATED)
            || effects.contains(&Effect::NoSpeed)
            || it.until == Until::Escaped
    };
    hero.active_conditions().iter().filter(stops).any(|it| it.escape.is_some() || it.until != Until::Removed)
}

/// Whether the party has won a campaign's dungeon but still has a chest nearby to open.
fn is_loot_near(world: &World, heroes: &[Creature]) -> bool {
    let is_loot = |leader: &Creature| {
        let trip = Trip::choose(*leader, &RouteMap::new(*leader), &[leader.space.at], None);
        trip.is_some_and(|it| matches!(it.errand, Errand::Loot(..)))
    };
    campaign::is_done_here(world) && heroes.iter().find(|it| it.speed() > Feet::ZERO).is_some_and(is_loot)
}

/// Returns the command for the most valuable action that the rules offer, such as first aid.
fn first_aid(heroes: &[Creature]) -> Option<Command> {
    let offers =
        heroes.iter().flat_map(|&hero| actions::offers(hero).into_iter().map(move |it| (hero.id, it)));
    let offers = offers.filter(|(_, it)| it.worth > 0 && it.cost == Cost::Action && it.verdict.is_ok());
    offers.max_by_key(|it| it.1.worth).map(|(by, offer)| Command::taking(by, &offer))
}

fn light(world: &World, heroes: &[Creature]) -> Option<Command> {
    let shines = |hero: &Creature| hero.effects().any(|effect| matches!(effect, Effect::Light(_)));
    if heroes.iter().any(shines) || world.level().tiles.iter().all(|tile| tile.light > Light::Dark) {
        return None;
    }
    let lights = heroes.iter().flat_map(|&hero| powers::known(hero).map(move |power| (hero.id, power.def)));
    let mut lights = lights.filter(|(_, def)| crate::engine::magic::powers::gives_light(world, def));
    lights.find_map(|(by, def)| {
        allowed(world, Command::Use { by, power: def.id.clone(), target: Target::Myself, slot: None })
    })
}

/// Returns a command that revives, cures or frees a hero, or a short rest to wait out an incapacitating
/// condition.
fn restore(world: &World, heroes: &[Creature]) -> Option<Command> {
    let is_stuck = |hero: Creature| hero.hp() > 0 && (hero.is_incapacitated() || hero.speed() == Feet::ZERO);
    let is_ailing = |hero: &Creature| {
        hero.is_dead()
            || is_stuck(*hero)
            || hero.health().exhaustion > 2
            || injuries::of(*hero).next().is_some()
    };
    let mut patients = world.creatures().filter(|it| it.is_hero()).filter(is_ailing);
    let lifts = |it: &Outcome| {
        matches!(it, Outcome::Revive(_) | Outcome::Restore | Outcome::Cure(_) | Outcome::HealWithAbility(_))
    };
    // Healing that would only restore hit points is left to a rest.
    let is_cure = |patient: Creature, command: &Command| match command {
        Command::Use { by, power, target, .. } => {
            crate::engine::magic::powers::plan(world.creature(*by), power, target, None).is_ok_and(|it| {
                !it.outcome_set.outcomes.iter().any(|it| matches!(it, Outcome::Heal(_)))
                    || worth::mending(patient, &it.outcome_set) > 0
            })
        }
        _ => false,
    };
    let cure = |patient| treatments(heroes, patient, lifts).map(|it| it.1).find(|it| is_cure(patient, it));
    let escape = || heroes.iter().find_map(|hero| allowed(world, Command::Escape { by: hero.id }));
    let passes = |hero: Creature| {
        is_stuck(hero)
            && hero.is_incapacitated()
            && hero.active_conditions().iter().any(|it| {
                matches!(it.until, Until::Time(_))
                    && it.escape.is_none()
                    && world.content().implies(&it.id, &INCAPACITATED)
            })
    };
    let wait = || allowed(world, Command::Rest(Rest::Short)).filter(|_| world.side(Side::Party).any(passes));
    patients.find_map(cure).or_else(escape).or_else(wait)
}

fn mend(world: &World, heroes: &[Creature]) -> Option<Command> {
    let party = || world.side(Side::Party);
    let is_low = |hero: Creature| hero.hp() * 5 < hero.max_hp() * 3;
    if !party().any(is_low) {
        return None;
    }
    let can_gain =
        |hero: &Creature| !hero.is(&Effect::NoHealing) && resting::benefits(*hero, Rest::Short).is_ok();
    let rest_would_help = party()
        .filter(can_gain)
        .any(|hero| hero.hp() == 0 || (is_low(hero) && resting::next_hit_die(hero).is_some()));
    let short = || allowed(world, Command::Rest(Rest::Short)).filter(|_| rest_would_help);
    allowed(world, Command::Rest(Rest::Long)).or_else(short).or_else(|| heal(world, heroes))
}

/// Returns the best healing for the worst hurt of the party, if any is worth its price.
fn heal(world: &World, heroes: &[Creature]) -> Option<Command> {
    let patient = world.side(Side::Party).min_by_key(|hero| hero.hp() * 100 / hero.max_hp())?;
    let heals = |outcome: &Outcome| {
        matches!(outcome, Outcome::Heal(_) | Outcome::HealWithAbility(_) | Outcome::ShareHealing(_))
    };
    treatments(heroes, patient, heals).max_by_key(|it| it.0).map(|it| it.1)
}

/// Returns the first aid or the healing that a party between fights needs most.
pub fn treatment(world: &World) -> Option<Command> {
    let heroes = able_heroes(world);
    first_aid(&heroes).or_else(|| heal(world, &heroes))
}

fn able_heroes(world: &World) -> Vec<Creature<'_>> {
    world.side(Side::Party).filter(|hero| hero.hp() > 0 && !hero.is_incapacitated()).collect()
}

/// Returns a value and a command for each power with a `wanted` outcome that is worth using on a patient.
fn treatments(
    heroes: &[Creature],
    patient: Creature,
    wanted: fn(&Outcome) -> bool,
) -> impl Iterator<Item = (i32, Command)> {
    let known = heroes.iter().flat_map(|&hero| powers::known(hero).map(move |power| (hero, power.def)));
    known.filter(move |(_, def)| def.outcomes.iter().any(wanted)).filter_map(move |(hero, def)| {
        let target = if matches!(def.aim, Aim::Creatures(_)) {
            Target::Creatures(vec![patient.id])
        } else {
            Target::Myself
        };
        let worth = worth::power(
            hero,
            &crate::engine::magic::powers::plan(hero, &def.id, &target, None).ok()?,
            worth::USUAL_THRIFT,
        );
        (worth > 0).then(|| (worth, Command::Use { by: hero.id, power: def.id.clone(), target, slot: None }))
    })
}

fn disarm(world: &World, heroes: &[Creature]) -> Option<Command> {
    let is_near = |trap: &Trap| heroes.iter().any(|&hero| reach::within_reach(hero, Place::In(trap.def.at)));
    let mut found =
        world.with_component::<Trap>().filter(|(_, trap)| trap.state == TrapState::Found && is_near(trap));
    found.find_map(|(thing, _)| {
        let is_likely = |hero: &&Creature| {
            let test = interactions::plan(**hero, thing, Interaction::Disarm).ok().and_then(|it| it.test);
            test.is_some_and(|test| test.chance() > Chance(6000))
        };
        heroes.iter().find(is_likely).map(|hero| Command::Handle {
            by: hero.id,
            thing,
            how: Interaction::Disarm,
        })
    })
}

fn pursue_errand(world: &World, heroes: &[Creature], trip: &mut Option<Trip>) -> Option<Vec<Command>> {
    let leader = *heroes.iter().find(|hero| hero.speed() > Feet::ZERO)?;
    let chart = RouteMap::new(leader);
    let squares: Vec<Square> = heroes.iter().map(|hero| hero.space.at).collect();
    *trip = Trip::choose(leader, &chart, &squares, trip.take());
    let &Trip { errand, ref field, .. } = trip.as_ref()?;
    let deed = |&hero: &Creature| match errand {
        Errand::Go(_) => None,
        Errand::Loot(chest, _) => route::open(hero, chest),
        Errand::Search(tile, _) if world.layout().tile_at(hero.space.at) == Some(tile) => {
            allowed(world, Command::Search { by: hero.id })
        }
        Errand::Search(..) => None,
        Errand::Recover(item, _) => {
            allowed(world, Command::Item { by: hero.id, item, deed: ItemAction::Take })
        }
    };
    if let Some(command) = heroes.iter().find_map(deed) {
        return Some(vec![command]);
    }
    let mut file: Vec<Creature> =
        heroes.iter().copied().filter(|hero| field.at(hero.space.at).is_some()).collect();
    file.sort_by_key(|hero| field.at(hero.space.at));
    let hindmost = *file.iter().rev().find(|hero| hero.speed() > Feet::ZERO)?;
    file.iter().find_map(|&hero| {
        let slack = LEASH.max(hero.space.at.steps_to(hindmost.space.at));
        let may_stop = |at: Square| {
            hero.id == hindmost.id || hero.has(&HANGING) || at.steps_to(hindmost.space.at) <= slack
        };
        let remedy = || {
            preview::turn_end(hero)
                .remedy
                .and_then(|action| allowed(world, Command::Special { by: hero.id, action, target: None }))
        };
        let plan = chart.advance(hero, field, may_stop);
        let is_sound = plan.first().is_some_and(|first| check(world, first).is_ok());
        if is_sound { Some(plan) } else { remedy().map(|command| vec![command]) }
    })
}
