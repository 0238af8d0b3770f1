//! Levels for a hero that was typed in as a stat block, and so has no choices to build on.

use bevy::prelude::World;

use super::{gear, levels};
use crate::content::HIGHEST_LEVEL;
use crate::engine::events::{Note, WriteJournal};
use crate::engine::hooks::{LevelGained, RunHooks};
use crate::engine::state::{Creature, Health, Id, StatBlock, WorldExt, campaign};

/// Whether a creature is a typed hero with a level still to gain.
pub fn can_rise(who: Creature) -> bool {
    who.is_character()
        && !who.is_dead()
        && levels::build_of(who).is_none()
        && who.unmodified_sheet().level < HIGHEST_LEVEL
}

/// Has a typed hero gain one level.
pub fn rise(world: &mut World, who: Id) {
    let hero = world.creature(who);
    let (sheet, before) = (hero.unmodified_sheet().one_level_up(world.content()), hero.max_hp());
    world.say(who, Note::GainedLevel { level: sheet.level });
    world.set(who, StatBlock(sheet.into()));
    gear::update_stat_block(world, who);
    let hero = world.creature(who);
    let gained = if hero.hp() > 0 { (hero.max_hp() - before).max(0) } else { 0 };
    world.edit(who, |health: &mut Health| health.hp += gained);
    world.announce(LevelGained(who));
}

/// Raises each typed hero to the level that the campaign's party has earned.
pub fn catch_up(world: &mut World) {
    let is_behind =
        |it: &Creature| can_rise(*it) && it.unmodified_sheet().level < campaign::of(it.world).level;
    while let Some(who) = { world.present().find(is_behind).map(|it| it.id) } {
        rise(world, who);
    }
}
