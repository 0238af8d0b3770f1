//! Copying a scroll's spell into a hero's book.

use bevy::prelude::World;

use crate::content::CreatureDef;
use crate::engine::character::gear;
use crate::engine::character::spellbook::{self, Copying};
use crate::engine::combat::turns;
use crate::engine::events::{Label, Note, WriteJournal};
use crate::engine::query::items;
use crate::engine::state::{HeroBuild, Id, Seconds, StatBlock, WorldExt, campaign};

/// Has a hero try to copy a scroll, which is used up whether or not it succeeds.
pub fn copy_scroll(world: &mut World, who: Id, item: Id) {
    let Some(Copying { build, minutes, price, test }) = spellbook::plan(world.creature(who), item) else {
        return;
    };
    let scroll = Label::new(items::name(world, item));
    let purse = &mut campaign::of_mut(world).gold;
    purse.0 = purse.0.saturating_sub(price.0);
    gear::consume(world, who, item);
    let is_copied = test.roll(world).success;
    world.say(who, Note::CopiedScroll { scroll, is_copied });
    let own = CreatureDef::clone(world.creature(who).unmodified_sheet());
    if let Some(new) = build.at_level(own.level, world.content()).ok().filter(|_| is_copied) {
        world.insert_component(who, HeroBuild(build.into()));
        world.set(who, StatBlock(CreatureDef { powers: new.powers, traits: new.traits, ..own }.into()));
        gear::refresh(world, who);
    }
    turns::pass_time(world, Seconds::minutes(minutes));
}
