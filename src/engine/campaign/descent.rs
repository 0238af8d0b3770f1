//! An endless campaign: one floor after another, with a score.

use std::sync::Arc;

use bevy::ecs::world::World;

use super::map_change;
use crate::content::{HIGHEST_LEVEL, Level, Region, Rest, Site, SiteId};
use crate::engine::combat::turns;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, RestPlan, Verdict};
use crate::engine::dungeon::encounters;
use crate::engine::events::GameEvent;
use crate::engine::events::journal::WriteJournal;
use crate::engine::rest::resting;
use crate::engine::state::campaign::{self, of, of_mut};
use crate::engine::state::{Ending, PartyLocation, Seconds, WorldExt};

/// The points for winning a floor, times its depth.
const FLOOR_POINTS: u32 = 100;
/// The experience points of beaten monsters that make one point.
const EXPERIENCE_PER_POINT: u32 = 10;

/// Returns the number of floors that the party has won.
pub fn floors_won(world: &World) -> u32 {
    of(world).won.len() as u32
}

/// Returns the number of monsters that the party has beaten, on every floor.
pub fn monsters_beaten(world: &World) -> usize {
    super::jobs::beaten(world).count()
}

/// Returns the run's score, for the floors won and the monsters beaten.
pub fn score(world: &World) -> u32 {
    let beaten =
        super::jobs::beaten(world).map(|it| it.sheet.challenge().experience() / EXPERIENCE_PER_POINT);
    beaten.chain((1..=floors_won(world)).map(|depth| depth * FLOOR_POINTS)).fold(0, u32::saturating_add)
}

pub(super) fn check(world: &World, level: &Level) -> Verdict {
    require(campaign::is_endless(world) && level.check(world.content()).is_ok(), Refusal::NoWay)
}

/// Makes a floor the campaign's only dungeon, and puts the party at its head.
pub(super) fn add_floor(world: &mut World, level: &Level) {
    let Some(mut campaign) = campaign::region(world).map(|it| it.campaign.clone()) else { return };
    let id: SiteId = format!("floor-{}", floors_won(world) + 1).into();
    let rises_to = of(world).level.saturating_add(1).min(HIGHEST_LEVEL);
    campaign.dungeons = vec![Site { id: id.clone(), rises_to, ..Site::default() }];
    let levels = [(id.clone(), Arc::new(level.clone()))].into();
    world.game_state_mut().dungeon.region =
        Some(Region { campaign, levels, variations: Default::default() }.into());
    let journey = of_mut(world);
    journey.stored_dungeons.clear();
    journey.site = id;
}

/// Takes the party off a floor: to a long rest on the landing if the floor is won, and otherwise out of the run.
pub(super) fn leave_floor(world: &mut World) {
    if !campaign::is_won_here(world) {
        return encounters::finish(world, Ending::Retreat);
    }
    world.record(GameEvent::Chapter("The landing".into()));
    map_change::change(world, Level::camp().into(), PartyLocation::Camp);
    turns::pass_time(world, Seconds::DAY);
    resting::rest(world, &RestPlan::suggested(world, Rest::Long), &[]);
}
