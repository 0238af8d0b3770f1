//! The town: its market, its healers and its recruits.

use bevy::prelude::World;

use crate::content::{CreatureDef, Gold, HeroDef, Outcome, PowerDef, Town};
use crate::engine::character::{attunement, gear, levels};
use crate::engine::combat::{conditions, death, injuries, injury_cures};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{CampaignCommand, Refusal, Verdict};
use crate::engine::dungeon::setup;
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::magic::powers::price;
use crate::engine::magic::summons;
use crate::engine::query::{items, reach};
use crate::engine::ruleset::InForce;
use crate::engine::state::campaign::{is_in_camp, of, of_mut, region};
use crate::engine::state::statistics::BURIED;
use crate::engine::state::{Creature, HeroBuild, Id, Seats, Statistics, WorldExt};

/// The price of one day's food for one hero.
pub const RATION: Gold = Gold(1);

/// Returns the town, if the party is in it.
pub fn here(world: &World) -> Option<&Town> {
    region(world)
        .filter(|it| !it.campaign.endless)
        .map(|it| &it.campaign.town)
        .filter(|town| town.id == of(world).site && is_in_camp(world))
}

/// Whether the party is in town.
pub fn is_here(world: &World) -> bool {
    here(world).is_some()
}

/// Returns the first of the town's recruit names that is not taken.
pub fn next_recruit(world: &World) -> Option<&str> {
    let is_free = |name: &&String| !is_name_taken(world, name);
    here(world)?.recruits.iter().find(is_free).map(String::as_str)
}

/// Checks that the party has enough gold for a price.
pub fn can_afford(world: &World, price: Gold) -> Verdict {
    require(price <= of(world).gold, Refusal::TooDear(price))
}

/// Takes gold from the party.
pub fn spend(world: &mut World, price: Gold) {
    let gold = &mut of_mut(world).gold;
    gold.0 = gold.0.saturating_sub(price.0);
}

/// Whether a healer's spell would have any effect on a hero.
fn would_help(who: Creature, spell: &std::sync::Arc<PowerDef>) -> bool {
    let outcome_set = price::bestowed(who, spell);
    let helps = |outcome: &Outcome| match outcome {
        Outcome::Revive(minutes) => death::can_revive(who, *minutes),
        _ if who.is_dead() => false,
        Outcome::Heal(_) => who.hp() < who.max_hp() || injuries::of(who).any(|it| it.1.severity.is_some()),
        Outcome::Cure(id) => {
            who.active_conditions().iter().any(|it| conditions::cures(who, id, spell.spell, it))
        }
        Outcome::Lift(rule) => who.active_conditions().iter().any(|it| it.rule.as_ref() == Some(rule)),
        Outcome::If(is, _) => who.meets(is, None),
        Outcome::Refresh => who.health().exhaustion > 0,
        Outcome::Undrain => who.health().drained > 0,
        Outcome::Restore => who.health().exhaustion > 0 || who.health().drained > 0,
        _ => false,
    };
    outcome_set.outcomes.iter().any(helps)
        || injuries::of(who).any(|it| injury_cures::is_cured_by(it.1, &outcome_set))
}

/// Returns a recruit's build and its stat block at the party's level.
fn recruit(world: &World, build: &HeroDef) -> Result<(HeroDef, CreatureDef), Refusal> {
    let (content, refused) =
        (world.content(), |fault: crate::content::Fault| Refusal::NotAdmitted(fault.cause));
    let top = content.classes.get(&build.class).ok_or(Refusal::NotKnown)?.top_level();
    let build = build.filled_to(top, content).map_err(refused)?;
    let sheet = build.at_level(of(world).level.clamp(1, top), content).map_err(refused)?;
    Ok((build, sheet))
}

/// Returns the price of a town command, or why it is refused.
pub fn price(world: &World, campaign_command: &CampaignCommand) -> Result<Gold, Refusal> {
    let town = here(world).ok_or(Refusal::NotInTown)?;
    let hero = |id: &Id| {
        world.creatures().find(|it| it.id == *id && it.is_character()).ok_or(Refusal::NoSuchCreature)
    };
    let living = |id: &Id| hero(id).and_then(|it| require(!it.is_dead(), Refusal::NoUse).map(|()| it));
    match campaign_command {
        CampaignCommand::Buy(who, item) => {
            let def = world
                .content()
                .items
                .get(item)
                .filter(|_| town.stock.contains(item))
                .ok_or(Refusal::NotTraded)?;
            levels::may_choose(world, item).and(items::has_room(living(who)?, def)).map(|()| def.price)
        }
        CampaignCommand::Sell { by, item } => {
            require(living(by)?.gear().any(|it| it.0 == *item), Refusal::NoSuchItem)?;
            require(!attunement::is_bound(hero(by)?, *item), Refusal::Condition("Cursed".into()))?;
            require(!items::state(world, *item).is_unknown, Refusal::Unidentified)?;
            require(gear::worth(hero(by)?, *item) > Gold(0), Refusal::NotTraded).map(|()| Gold(0))
        }
        CampaignCommand::Rations(count) => Ok(Gold(RATION.0 * u32::from(*count))),
        CampaignCommand::Heal(who, id) => {
            let listed = town.healing.iter().find(|it| it.0 == *id).zip(world.content().powers.get(id));
            let ((_, price), spell) = listed.ok_or(Refusal::NotTraded)?;
            require(would_help(hero(who)?, spell), Refusal::NoUse).map(|()| *price)
        }
        CampaignCommand::Replace(who, build) => {
            require(
                hero(who)?.is_dead() || hero(who)?.has(&crate::engine::state::conditions::PETRIFIED),
                Refusal::NotAdmitted("Only the dead are replaced.".into()),
            )?;
            let (sheet, rules) = (recruit(world, build)?.1, world.resource::<InForce>().0.clone());
            let room = setup::with_one_hero(sheet, world.content().clone(), rules)
                .map_err(|it| Refusal::NotAdmitted(it.cause))?;
            room.present().try_for_each(levels::may_join).map(|()| Gold(0))
        }
        CampaignCommand::Travel(_)
        | CampaignCommand::Rumour(_)
        | CampaignCommand::Descend(_)
        | CampaignCommand::TakeJob(_)
        | CampaignCommand::FinishJob(_)
        | CampaignCommand::Enter
        | CampaignCommand::Role(..)
        | CampaignCommand::Rise(..)
        | CampaignCommand::Prepare(..) => Err(Refusal::NotTraded),
    }
}

pub(super) fn trade(world: &mut World, campaign_command: &CampaignCommand) -> Verdict {
    let price = price(world, campaign_command)?;
    spend(world, price);
    match *campaign_command {
        CampaignCommand::Buy(who, ref item) => {
            let name = world.content().items.get(item).map(|it| it.name.clone()).unwrap_or_default();
            world.say(who, Note::BoughtPoints { name: Label::new(&name), price });
            gear::grant(world, who, item);
        }
        CampaignCommand::Sell { by, item } => {
            let worth = gear::worth(world.creature(by), item);
            world.say(by, Note::Sold { item: Label::new(items::name(world, item)), worth });
            gear::consume(world, by, item);
            of_mut(world).gold.0 = of(world).gold.0.saturating_add(worth.0);
        }
        CampaignCommand::Rations(count) => {
            of_mut(world).rations = of(world).rations.saturating_add(count.into());
            world.narrate(Note::BoughtRations { count, price });
        }
        CampaignCommand::Heal(who, ref id) => {
            let spell = world.content().powers.get(id).ok_or(Refusal::NotTraded)?.clone();
            world.say(who, Note::PaidForSpell { price, spell: Label::new(&spell.name) });
            price::bestowed(world.creature(who), &spell).deliver(world, &[who]);
        }
        CampaignCommand::Replace(dead, ref build) => replace(world, dead, build)?,
        CampaignCommand::Travel(_)
        | CampaignCommand::Rumour(_)
        | CampaignCommand::Descend(_)
        | CampaignCommand::TakeJob(_)
        | CampaignCommand::FinishJob(_)
        | CampaignCommand::Enter
        | CampaignCommand::Role(..)
        | CampaignCommand::Rise(..)
        | CampaignCommand::Prepare(..) => {}
    }
    Ok(())
}

/// Replaces a dead hero with a recruit, who brings its own gear and inherits the magic items and valuables.
fn replace(world: &mut World, dead: Id, build: &HeroDef) -> Verdict {
    let ((build, sheet), body) = (recruit(world, build)?, world.creature(dead));
    let is_heirloom = |def: &crate::content::ItemDef| {
        (def.rarity.is_some() || def.valuable) && !sheet.gear.contains(&def.id)
    };
    let heirlooms: Vec<Id> = body.gear().filter(|it| is_heirloom(it.1)).map(|it| it.0).collect();
    let seat = world.resource::<Seats>().of(body);
    let space = reach::nearest_free(world, body.space.at, sheet.size, dead).ok_or(Refusal::NoRoom)?;
    world.say(dead, Note::Buried);
    summons::remove(world, dead);
    world.resource_mut::<Statistics>().add(BURIED);
    let who = setup::enlist(world, sheet.into(), space);
    world.say(who, Note::JoinedParty);
    world.insert_component(who, HeroBuild(build.into()));
    levels::prepare_first_list(world, who);
    world.resource_mut::<Seats>().exceptions.insert(who, seat);
    for item in heirlooms {
        gear::remove_item(world, dead, item);
        gear::receive(world, who, item);
    }
    Ok(())
}

/// Whether any creature in the game has this name, including buried heroes.
pub fn is_name_taken(world: &World, name: &str) -> bool {
    world.game_state().roster.all().iter().any(|it| *it.identity.name == *name)
}
