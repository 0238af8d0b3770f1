//! The party in a campaign: when it leaves a dungeon, what it does in town, and where it goes next.

use std::sync::Arc;

use bevy::prelude::World;

use super::packing;
use crate::content::{Effect, Gold, HeroDef, ItemDef, Job, Region, Rest, Side, SiteId, Town};
use crate::engine::campaign::{descent, town};
use crate::engine::character::levels;
use crate::engine::combat::{first_aid, injuries, injury_cures};
use crate::engine::commands::{CampaignCommand, Command};
use crate::engine::dice::DiceRng;
use crate::engine::game::dispatch::check;
use crate::engine::magic::powers::{self, price};
use crate::engine::state::{
    ActiveCondition, Creature, Id, Injury, PartyLocation, Seconds, Statistics, Until, WorldExt, campaign,
    conditions, statistics,
};
use crate::generate::descent::Floor;

/// The most days that the party spends recovering: in town, and in camp outside a dungeon.
const PATIENCE: (u32, u32) = (12, 2);

/// The fewest days of rations that the party sets out with.
const MIN_RATION_DAYS: u32 = 14;

/// The days of rations wanted per day of travel, since a party that is far away goes on and does not return
/// for more.
const RATIONS_PER_TRAVEL_DAY: u32 = 7;

/// The most days that the party travels to sell its loot.
const DETOUR: u32 = 4;

/// The number of healing potions wanted per hero.
const POTIONS: usize = 3;

fn allowed(world: &World, campaign_command: CampaignCommand) -> Option<Command> {
    Some(Command::Campaign(campaign_command)).filter(|it| check(world, it).is_ok())
}

fn party(world: &World) -> impl Iterator<Item = Creature<'_>> {
    world.creatures().filter(|it| it.is_character())
}

/// Whether only a town can help a hero: it is dead, petrified or otherwise incapacitated with no end in
/// sight.
fn is_lost(who: Creature) -> bool {
    let wakes = |it: &ActiveCondition| it.escape.is_some() || it.until != Until::Removed;
    who.is_dead()
        || (who.hp() > 0
            && who.is_incapacitated()
            && !who
                .active_conditions()
                .iter()
                .any(|it| wakes(it) && who.game_state.content().implies(&it.id, &conditions::INCAPACITATED)))
}

fn slots_spent(who: Creature) -> (u32, u32) {
    let levels = |slots: &[u8]| (1..).zip(slots).map(|(level, &count)| level * u32::from(count)).sum();
    (levels(&who.spent().slots), levels(&who.sheet.slots))
}

/// Whether the party has fought since entering the dungeon and is too weak to go on.
fn is_worn_out(world: &World) -> bool {
    let has_fought = world.resource::<Statistics>().of(&statistics::FIGHTS) > campaign::of(world).arrival.1;
    let is_spent = |who: Creature| {
        let (is_hurt, (spent, all)) = (who.hp() * 2 < who.max_hp(), slots_spent(who));
        is_lost(who) || is_hurt || who.health().exhaustion >= 2 || spent * 3 > all * 2
    };
    has_fought && party(world).any(is_spent)
}

/// Whether the party should leave the map that it is on.
pub fn would_leave(world: &World) -> bool {
    let may_come_back = campaign::region(world).is_some() && !campaign::is_endless(world);
    campaign::is_done_here(world) || (may_come_back && is_worn_out(world))
}

fn rise(world: &World) -> Option<Command> {
    party(world).find_map(|who| {
        let (level, build) = levels::next_level(who)?;
        allowed(world, CampaignCommand::Rise(who.id, levels::suggested(world, build, level).choices().into()))
    })
}

/// Returns a replacement for a dead hero: a ready-made hero of the same class, named as the town's next
/// recruit.
fn successor(world: &World, dead: Creature) -> Option<HeroDef> {
    let ready_made =
        || world.content().heroes.values().filter(|it| Some(&it.class) == dead.sheet.class.as_ref());
    let like = ready_made().find(|it| it.id == dead.sheet.id).or(ready_made().next()).or(world
        .content()
        .heroes
        .values()
        .next())?;
    Some(HeroDef { name: town::next_recruit(world).unwrap_or(&like.name).into(), ..HeroDef::clone(like) })
}

/// Returns a command that buys a cure that rest would not bring, or replaces a hero who cannot be raised.
fn mend_in_town(world: &World, town: &Town) -> Option<Command> {
    party(world).find_map(|who| {
        let cures = |spell: &_| {
            let outcome_set = price::bestowed(who, spell);
            let is_bad = |it: &(_, &Injury)| {
                first_aid::worth(who, *it) >= 3 && injury_cures::is_cured_by(it.1, &outcome_set)
            };
            is_lost(who) || injuries::of(who).any(|it| is_bad(&it))
        };
        let spells = town.healing.iter().filter(|it| world.content().powers.get(&it.0).is_some_and(cures));
        let heal =
            spells.into_iter().find_map(|it| allowed(world, CampaignCommand::Heal(who.id, it.0.clone())));
        heal.or_else(|| allowed(world, CampaignCommand::Replace(who.id, successor(world, who)?.into())))
    })
}

fn job(world: &World, region: &Region) -> Option<Command> {
    let steps =
        |it: &Job| [CampaignCommand::FinishJob(it.id.clone()), CampaignCommand::TakeJob(it.id.clone())];
    region.campaign.jobs().flat_map(steps).find_map(|it| allowed(world, it))
}

/// Returns the command that takes the party down to the next floor of an endless campaign.
pub fn descend(world: &World) -> Option<Command> {
    let floor = Floor {
        seed: world.resource::<DiceRng>().seed,
        depth: descent::floors_won(world) + 1,
        party_level: campaign::of(world).level,
        heroes: party(world).count() as u8,
    };
    allowed(world, CampaignCommand::Descend(floor.level(world.content()).ok()?.into()))
}

fn sell(world: &World) -> Option<Command> {
    let is_surplus = |who: Creature, item: Id, def: &ItemDef| {
        let is_outdone = packing::is_arms(def)
            && def.effects.is_empty()
            && def.clauses.is_empty()
            && packing::merit(who, def, Some(item)) <= 0;
        def.valuable || (is_outdone && def.weapon.as_ref().is_none_or(|it| it.thrown.is_none()))
    };
    world.side(Side::Party).find_map(|who| {
        who.gear()
            .filter(|it| is_surplus(who, it.0, it.1))
            .find_map(|it| allowed(world, CampaignCommand::Sell { by: who.id, item: it.0 }))
    })
}

fn buy_food(world: &World, region: &Region) -> Option<Command> {
    let journey = campaign::of(world);
    let (_, days) = region.campaign.way(&journey.site, destination(world, region)?, &journey.won)?;
    let wanted = MIN_RATION_DAYS
        .max(days.saturating_mul(RATIONS_PER_TRAVEL_DAY))
        .saturating_mul(world.heroes().len() as u32);
    let food = wanted.saturating_sub(journey.rations).min(journey.gold.0 / town::RATION.0);
    (food > 0 && journey.rations < wanted / 2).then_some(())?;
    allowed(world, CampaignCommand::Rations(food.try_into().unwrap_or(u16::MAX)))
}

fn buy(world: &World, town: &Town) -> Option<Command> {
    let journey = campaign::of(world);
    let gives_light = |def: &ItemDef| {
        def.power
            .as_ref()
            .and_then(|id| world.content().powers.get(id))
            .is_some_and(|it| powers::gives_light(world, it))
    };
    let want = |who: Creature, def: &ItemDef| {
        let count = |is: &dyn Fn(&ItemDef) -> bool| who.gear().filter(|it| is(it.1)).count();
        match def {
            _ if packing::is_arms(def) => 100 * (packing::merit(who, def, None) - 2),
            _ if gives_light(def) && count(&gives_light) < 3 => 5000,
            _ if packing::is_potion(world.content(), def)
                && count(&|it| packing::is_potion(world.content(), it)) < POTIONS =>
            {
                100 + def.price.min(Gold(journey.gold.0 / 8)).0 as i32 / 2
            }
            _ => 0,
        }
    };
    let stock: Vec<&Arc<ItemDef>> = town
        .stock
        .iter()
        .filter_map(|id| world.content().items.get(id))
        .filter(|it| it.price <= journey.gold)
        .collect();
    // New armour needs no spare capacity, since the old armour is then sold.
    let fits = |who: Creature, def: &ItemDef| def.armour.is_some() || packing::has_room(who, def);
    let scripted_choices = world
        .side(Side::Party)
        .flat_map(|who| stock.iter().filter(move |def| fits(who, def)).map(move |def| (who, *def)));
    let mut scripted_choices: Vec<_> =
        scripted_choices.map(|(who, def)| (want(who, def), who.id, def)).filter(|it| it.0 > 0).collect();
    scripted_choices.sort_by_key(|it| (-it.0, it.2.price));
    scripted_choices
        .into_iter()
        .find_map(|(_, who, def)| allowed(world, CampaignCommand::Buy(who, def.id.clone())))
}

fn stay(world: &World) -> Option<Command> {
    let (journey, in_town) = (campaign::of(world), town::is_here(world));
    let days = world.progress().clock.since(journey.arrival.0).0 / Seconds::DAY.0;
    let is_mending = |who: Creature| {
        injuries::of(who).any(|it| {
            first_aid::worth(who, it) >= 3
                && (it.1.severity.is_some() || first_aid::needs_care(who, Rest::Long))
        })
    };
    let is_tired = |who: Creature| {
        let is_hurt =
            who.hp() * 10 < who.max_hp() * 8 && !who.effects().any(|it| matches!(it, Effect::Festers(_)));
        is_hurt || who.hp() == 0 || who.health().exhaustion > 0 || slots_spent(who).0 > 0 || is_mending(who)
    };
    let can_stay = if in_town {
        days < PATIENCE.0
    } else {
        days < PATIENCE.1 && (days == 0 || journey.rations as usize >= world.heroes().len())
    };
    let rest = |kind| Some(Command::Rest(kind)).filter(|it| check(world, it).is_ok());
    rest(Rest::Long).filter(|_| can_stay && world.side(Side::Party).any(is_tired))
}

/// Returns the site to travel to: the town if the party needs it, or else the first reachable dungeon not yet
/// won.
fn destination<'r>(world: &World, region: &'r Region) -> Option<&'r SiteId> {
    let (journey, campaign) = (campaign::of(world), &region.campaign);
    let next = campaign
        .dungeons
        .iter()
        .map(|it| &it.id)
        .find(|id| !journey.won.contains(id) && campaign.way(&journey.site, id, &journey.won).is_some());
    let can_be_helped = party(world).any(|it| it.is_dead() || it.has(&conditions::PETRIFIED));
    let is_near =
        campaign.way(&journey.site, &campaign.town.id, &journey.won).is_some_and(|it| it.1 <= DETOUR);
    let has_loot = is_near
        && journey.won.contains(&journey.site)
        && world.side(Side::Party).flat_map(Creature::gear).any(|it| it.1.valuable);
    if (can_be_helped || has_loot) && !town::is_here(world) { Some(&campaign.town.id) } else { next }
}

/// Returns the party's next command, if it is in town or in camp.
pub fn plan(world: &World) -> Option<Command> {
    let (region, journey) = (campaign::region(world)?, campaign::of(world));
    (journey.location == PartyLocation::Camp).then_some(())?;
    if region.campaign.endless {
        return rise(world).or_else(|| descend(world));
    }
    let business = || {
        let town = town::here(world)?;
        let mend = || mend_in_town(world, town);
        job(world, region)
            .or_else(|| sell(world))
            .or_else(mend)
            .or_else(|| buy_food(world, region))
            .or_else(|| buy(world, town))
    };
    let go = || match &region.campaign.way(&journey.site, destination(world, region)?, &journey.won)?.0[..] {
        [_, next, ..] => allowed(world, CampaignCommand::Travel(next.clone())),
        _ => allowed(world, CampaignCommand::Enter),
    };
    rise(world).or_else(business).or_else(|| stay(world)).or_else(go)
}
