//! Checks and carries out the campaign commands, which the party gives between dungeons.

use bevy::prelude::World;

use super::road::roles;
use super::{map_change, road, rumour, town};
use crate::content::{Gold, Level, Rest, SiteId};
use crate::engine::campaign::jobs::JobState;
use crate::engine::campaign::{descent, jobs};
use crate::engine::character::{levels, typed_levels};
use crate::engine::combat::turns;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{CampaignCommand, Refusal, RestPlan, Verdict};
use crate::engine::dungeon::tiles;
use crate::engine::events::{GameEvent, Note, WriteJournal};
use crate::engine::rest::resting;
use crate::engine::state::tally::TallySpan;
use crate::engine::state::{Id, PartyLocation, Seconds, StoredDungeon, WorldExt, campaign, tally};

/// The time that it takes to walk out of a dungeon.
const EXIT_TIME: Seconds = Seconds::minutes(10);

/// Whether a loaded campaign is consistent: each stored dungeon's fog fits its level, and each stored monster
/// exists.
pub fn is_whole(world: &World) -> bool {
    let fits = |(site, stored): (&SiteId, &StoredDungeon)| {
        let tiles = campaign::region(world).and_then(|it| it.levels.get(site)).map(|it| it.tiles.len());
        [stored.fog.laid.len(), stored.fog.searches.len()].map(Some) == [tiles; 2]
    };
    campaign::of(world).stored_dungeons.iter().all(fits)
        && campaign::of(world).monsters_elsewhere().all(|id| world.find(id).is_some())
}

pub fn check(world: &World, campaign_command: &CampaignCommand) -> Verdict {
    require(world.fight().is_none(), Refusal::InFight)?;
    let hero = |id: &Id| {
        world.creatures().find(|it| it.id == *id && it.is_character()).ok_or(Refusal::NoSuchCreature)
    };
    if let CampaignCommand::Role(who, _) = campaign_command {
        return hero(who).map(drop);
    } else if let CampaignCommand::Prepare(who, spells) = campaign_command {
        return levels::with_prepared(hero(who)?, spells).map(drop);
    } else if let CampaignCommand::Rise(who, chosen) = campaign_command
        && campaign::region(world).is_none()
    {
        return levels::levelled_up(hero(who)?, chosen).map(drop);
    }
    let (region, journey) = (campaign::region(world).ok_or(Refusal::NoCampaign)?, campaign::of(world));
    require(campaign::is_in_camp(world), Refusal::NotInCamp)?;
    match campaign_command {
        CampaignCommand::Travel(to) => require(
            region.campaign.ways(&journey.site, &journey.won).iter().any(|it| it.0 == to),
            Refusal::NoWay,
        ),
        CampaignCommand::Enter if region.campaign.endless => Err(Refusal::OneLife),
        CampaignCommand::Enter => require(region.levels.contains_key(&journey.site), Refusal::NoWay),
        CampaignCommand::Rumour(level) => rumour::check(world, level),
        CampaignCommand::Descend(level) => descent::check(world, level),
        CampaignCommand::TakeJob(id) => jobs::check(world, id, JobState::Offered).map(drop),
        CampaignCommand::FinishJob(id) => jobs::check(world, id, JobState::Taken).map(drop),
        CampaignCommand::Rise(who, chosen) => levels::levelled_up(hero(who)?, chosen).map(drop),
        _ => town::price(world, campaign_command).and_then(|price| town::can_afford(world, price)),
    }
}

pub fn execute(world: &mut World, campaign_command: &CampaignCommand) -> Verdict {
    match *campaign_command {
        CampaignCommand::Role(who, role) => {
            // In a campaign, the other heroes' default roles are fixed too, so that they stay as the player
            // saw them.
            let all = roles(world)
                .into_iter()
                .filter(|_| campaign::region(world).is_some())
                .chain([(who, role)])
                .collect::<Vec<_>>();
            campaign::of_mut(world).roles.extend(all);
        }
        CampaignCommand::Travel(ref to) => road::set_out(world, to),
        CampaignCommand::Enter => enter(world)?,
        CampaignCommand::Descend(ref level) => {
            descent::add_floor(world, level);
            enter(world)?
        }
        CampaignCommand::TakeJob(ref id) => jobs::take(world, id)?,
        CampaignCommand::FinishJob(ref id) => jobs::finish(world, id)?,
        CampaignCommand::Rumour(ref level) => rumour::hear(world, level),
        CampaignCommand::Prepare(who, ref spells) => levels::prepare(world, who, spells)?,
        CampaignCommand::Rise(who, ref chosen) => levels::rise(world, who, chosen)?,
        _ => town::trade(world, campaign_command)?,
    }
    Ok(())
}

/// Takes the party into the dungeon that it is camped at.
fn enter(world: &mut World) -> Verdict {
    let site = &campaign::of(world).site;
    let level = campaign::region(world).and_then(|it| it.levels.get(site)).ok_or(Refusal::NoWay)?.clone();
    if !campaign::of(world).stored_dungeons.contains_key(site) {
        tally::reset(world, TallySpan::Dungeon);
    }
    world.record(GameEvent::Chapter(level.name.clone()));
    map_change::change(world, level, PartyLocation::Below);
    Ok(())
}

/// Takes the party from a dungeon to the camp outside it, or from a battlefield back to its journey.
pub fn leave(world: &mut World) {
    tiles::describe_waiting(world);
    if campaign::is_endless(world) {
        return descent::leave_floor(world);
    }
    let was_below = campaign::of(world).location == PartyLocation::Below;
    world.record(GameEvent::Chapter(
        if was_below { "Back in the daylight" } else { "On the road again" }.into(),
    ));
    map_change::change(world, Level::camp().into(), PartyLocation::Camp);
    if was_below { turns::pass_time(world, EXIT_TIME) } else { road::continue_trip(world) }
}

/// Records that the map's goal is met, and grants its reward. Returns whether that ends the game.
pub fn win(world: &mut World) -> bool {
    let Some(region) = campaign::region(world).cloned() else { return true };
    let journey = campaign::of_mut(world);
    let Some(site) =
        region.campaign.dungeon(&journey.site).filter(|_| journey.location == PartyLocation::Below)
    else {
        return false;
    };
    if !journey.won.insert(site.id.clone()) {
        return false;
    }
    (journey.gold.0, journey.level) =
        (journey.gold.0.saturating_add(site.reward.0), journey.level.max(site.rises_to));
    for text in [world.level().ending.clone(), site.news.clone()].into_iter().filter(|it| !it.is_empty()) {
        world.record(GameEvent::Proclaimed(text));
    }
    if site.reward > Gold(0) {
        world.narrate(Note::Earned { gold: site.reward });
    }
    typed_levels::catch_up(world);
    region.campaign.last() == Some(&site.id)
}

/// Has the party take a rest. In camp, a long rest takes a whole day.
pub fn take(world: &mut World, plan: &RestPlan) {
    if plan.kind == Rest::Long && campaign::is_in_camp(world) {
        road::stay_a_day(world, plan)
    } else {
        resting::rest(world, plan, &[])
    }
}
