//! The town: its market, its healers, and those who would join a party.

use bevy::prelude::World;

use super::{Venture, is_in_camp, of, of_mut, region};
use crate::content::{CreatureDef, Gold, HeroDef, Outcome, PowerDef, Town};
use crate::engine::journal::Record;
use crate::engine::*;

/// What one hero's food for a day costs.
pub const RATION: Gold = Gold(1);

/// How many heroes have been buried, in the [`Tally`].
pub const BURIED: crate::content::Tag = crate::content::Tag::of("buried");

/// The town, if the party is in it.
pub fn here(world: &World) -> Option<&Town> {
    region(world).map(|it| &it.campaign.town).filter(|town| town.id == of(world).site && is_in_camp(world))
}

/// Whether the party is in town.
pub fn is_here(world: &World) -> bool {
    here(world).is_some()
}

/// The first of the town's names that no hero has had.
pub fn next_recruit(world: &World) -> Option<&str> {
    let is_free = |name: &&String| world.all::<Identity>().all(|it| *it.1.name != ***name);
    here(world)?.recruits.iter().find(is_free).map(String::as_str)
}

/// Whether the party has so much.
pub fn can_afford(world: &World, price: Gold) -> Verdict {
    require(price <= of(world).gold, Refusal::TooDear(price))
}

/// Takes gold from the party.
pub fn spend(world: &mut World, price: Gold) {
    let gold = &mut of_mut(world).gold;
    gold.0 = gold.0.saturating_sub(price.0);
}

/// Whether a spell would do anything for a hero.
fn would_help(who: Creature, spell: &std::sync::Arc<PowerDef>) -> bool {
    let delivery = powers::bestowed(who, spell);
    let helps = |outcome: &Outcome| match outcome {
        Outcome::Revive(minutes) => death::can_revive(who, *minutes),
        _ if who.is_dead() => false,
        Outcome::Heal(_) => who.hp() < who.max_hp() || injuries::of(who).any(|it| it.1.severity.is_some()),
        Outcome::Cure(id) => who.given().iter().any(|it| conditions::cures(who, id, spell.spell, it)),
        Outcome::Lift(rule) => who.given().iter().any(|it| it.rule.as_ref() == Some(rule)),
        Outcome::If(is, _) => who.meets(is, None),
        Outcome::Refresh => who.health().exhaustion > 0,
        Outcome::Undrain => who.health().drained > 0,
        Outcome::Restore => who.health().exhaustion > 0 || who.health().drained > 0,
        _ => false,
    };
    delivery.outcomes.iter().any(helps) || injuries::of(who).any(|it| injuries::is_cured_by(it.1, &delivery))
}

/// A recruit's choices and its stat block, at the party's level.
fn recruit(world: &World, build: &HeroDef) -> Result<(HeroDef, CreatureDef), Refusal> {
    let (content, refused) =
        (world.content(), |fault: crate::content::Fault| Refusal::NotAdmitted(fault.cause));
    let top = content.classes.get(&build.class).ok_or(Refusal::NotKnown)?.top_level();
    let build = build.filled_to(top, content).map_err(refused)?;
    let sheet = build.at_level(of(world).level.clamp(1, top), content).map_err(refused)?;
    Ok((build, sheet))
}

/// What a piece of business costs, if it can be done.
pub fn price(world: &World, venture: &Venture) -> Result<Gold, Refusal> {
    let town = here(world).ok_or(Refusal::NotInTown)?;
    let hero = |id: &Id| {
        world.creatures().find(|it| it.id == *id && it.is_character()).ok_or(Refusal::NoSuchCreature)
    };
    let living = |id: &Id| hero(id).and_then(|it| require(!it.is_dead(), Refusal::NoUse).map(|()| it));
    match venture {
        Venture::Buy(who, item) => {
            let def = world
                .content()
                .items
                .get(item)
                .filter(|_| town.stock.contains(item))
                .ok_or(Refusal::NotTraded)?;
            heroes::vet(world, item).and(gear::has_room(living(who)?, def)).map(|()| def.price)
        }
        Venture::Sell { by, item } => {
            require(living(by)?.gear().any(|it| it.0 == *item), Refusal::NoSuchItem)?;
            require(!gear::state(world, *item).is_unknown, Refusal::Unidentified)?;
            require(gear::worth(hero(by)?, *item) > Gold(0), Refusal::NotTraded).map(|()| Gold(0))
        }
        Venture::Rations(count) => Ok(Gold(RATION.0 * u32::from(*count))),
        Venture::Heal(who, id) => {
            let listed = town.healing.iter().find(|it| it.0 == *id).zip(world.content().powers.get(id));
            let ((_, price), spell) = listed.ok_or(Refusal::NotTraded)?;
            require(would_help(hero(who)?, spell), Refusal::NoUse).map(|()| *price)
        }
        Venture::Replace(who, build) => {
            require(
                hero(who)?.is_dead() || hero(who)?.has(&conditions::PETRIFIED),
                Refusal::NotAdmitted("Only the dead are replaced.".into()),
            )?;
            let (sheet, rules) = (recruit(world, build)?.1, world.resource::<rule::InForce>().0.clone());
            let room = Game::fitting_room(sheet, world.content().clone(), rules)
                .map_err(|it| Refusal::NotAdmitted(it.cause))?;
            room.world().present().try_for_each(heroes::admit).map(|()| Gold(0))
        }
        Venture::Travel(_) | Venture::Rumour(_) | Venture::Enter | Venture::Role(..) | Venture::Rise(..) => {
            Err(Refusal::NotTraded)
        }
    }
}

pub(super) fn trade(world: &mut World, venture: &Venture) -> Verdict {
    let price = price(world, venture)?;
    spend(world, price);
    match *venture {
        Venture::Buy(who, ref item) => {
            let name = world.content().items.get(item).map(|it| it.name.clone()).unwrap_or_default();
            world.say(who, format!("{{who}} buys {name} for {price}."));
            gear::grant(world, who, item);
        }
        Venture::Sell { by, item } => {
            let worth = gear::worth(world.creature(by), item);
            world.say(by, format!("{{who}} sells {} for {worth}.", gear::name(world, item)));
            gear::consume(world, by, item);
            of_mut(world).gold.0 = of(world).gold.0.saturating_add(worth.0);
        }
        Venture::Rations(count) => {
            of_mut(world).rations = of(world).rations.saturating_add(count.into());
            world.narrate(format!("The party buys {count} rations for {price}."));
        }
        Venture::Heal(who, ref id) => {
            let spell = world.content().powers.get(id).ok_or(Refusal::NotTraded)?.clone();
            world.say(who, format!("The party pays {price} for {} on {{who}}.", spell.name));
            powers::bestowed(world.creature(who), &spell).deliver(world, &[who]);
        }
        Venture::Replace(dead, ref build) => replace(world, dead, build)?,
        Venture::Travel(_) | Venture::Rumour(_) | Venture::Enter | Venture::Role(..) | Venture::Rise(..) => {}
    }
    Ok(())
}

/// The recruit brings its own gear, and takes over the magic and the treasure of the dead.
fn replace(world: &mut World, dead: Id, build: &HeroDef) -> Verdict {
    let ((build, sheet), body) = (recruit(world, build)?, world.creature(dead));
    let is_heirloom = |def: &crate::content::ItemDef| {
        (def.rarity.is_some() || def.valuable) && !sheet.gear.contains(&def.id)
    };
    let heirlooms: Vec<Id> = body.gear().filter(|it| is_heirloom(it.1)).map(|it| it.0).collect();
    let seat = world.resource::<Seats>().of(body);
    let space = falling::nearest_free(world, body.space.at, sheet.size, dead).ok_or(Refusal::NoRoom)?;
    world.say(dead, "{who} is buried.");
    summons::remove(world, dead);
    world.resource_mut::<Tally>().add(BURIED);
    let who = heroes::enlist(world, sheet.into(), space);
    world.say(who, "{who} joins the party.");
    world.put(who, heroes::Build(build.into()));
    world.resource_mut::<Seats>().exceptions.insert(who, seat);
    for item in heirlooms {
        gear::part_with(world, dead, item);
        gear::receive(world, who, item);
    }
    Ok(())
}
