//! Admitting a hero to the party, and levelling up.

use bevy::prelude::World;

use super::gear;
use crate::content::{Advance, CreatureDef, Due, Fault, HeroDef};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::hooks::{
    ClassSpellList, GearChanged, HeroJoined, LevelGained, MayChoose, MayJoin, RunHooks,
};
use crate::engine::state::{Creature, Health, HeroBuild, Id, StatBlock, WorldExt, campaign};

/// Runs the hooks for a hero that has just joined the party.
pub fn welcome(world: &mut World, who: Id) {
    world.announce(HeroJoined(who));
    world.announce(GearChanged(who));
}

/// Checks that the rules in force let a hero take the option with this id.
pub fn may_choose(world: &World, option: &impl ToString) -> Verdict {
    world.consult(MayChoose { option: option.to_string(), verdict: Ok(()) }).verdict
}

/// Returns the verdict of the rules in force on a whole hero, including its class, ancestry and background.
pub fn admission(who: Creature) -> MayJoin {
    let (world, sheet) = (who.world, who.sheet);
    let verdict = (sheet.class.iter().try_for_each(|id| may_choose(world, id)))
        .and_then(|()| sheet.ancestry.iter().try_for_each(|id| may_choose(world, id)))
        .and_then(|()| {
            sheet.background.iter().flat_map(|it| &it.id).try_for_each(|id| may_choose(world, id))
        });
    who.consult(MayJoin { who: who.id, verdict, custom: None })
}

/// Checks that the rules in force let a hero join the party.
pub fn may_join(who: Creature) -> Verdict {
    admission(who).verdict
}

/// Returns the choices that a hero must make at a level, under the rules in force.
pub fn due(world: &World, build: &HeroDef, level: u8) -> Result<Due, Fault> {
    let more = world.consult(ClassSpellList { class: build.class.clone(), more: Vec::new() }).more;
    let mut due = build.due(level, world.content(), &more)?;
    due.spells.1.retain(|id| may_choose(world, id).is_ok());
    Ok(due)
}

/// Returns the choices that the computer would make at a level.
pub fn suggested(world: &World, build: &HeroDef, level: u8) -> Advance {
    let mut advance =
        build.suggested(level, world.content()).unwrap_or(Advance { level, ..Default::default() });
    // A suggested spell may be forbidden or already known, in which case another replaces it.
    let (count, open) = due(world, build, level).map(|it| it.spells).unwrap_or_default();
    let (planned, others): (Vec<_>, Vec<_>) = open.into_iter().partition(|id| advance.powers.contains(id));
    advance.powers = planned.into_iter().chain(others.into_iter().rev()).take(count).collect();
    advance
}

/// Returns the level that a hero can advance to, if one is due, and its current build.
pub fn next_level(who: Creature<'_>) -> Option<(u8, &HeroDef)> {
    let (HeroBuild(build), level) = (who.world.component(who.id)?, who.sheet.level.saturating_add(1));
    let top =
        who.game_state.content().classes.get(&build.class)?.top_level().min(campaign::of(who.world).level);
    (who.is_present() && level <= top).then_some((level, build))
}

/// Returns a hero's build and stat block as they would be after levelling up with these choices.
pub fn levelled_up(who: Creature, chosen: &Advance) -> Result<(HeroDef, CreatureDef), Refusal> {
    let (level, build) = next_level(who).ok_or(Refusal::NoLevelDue)?;
    let due = due(who.world, build, level).map_err(|_| Refusal::BadChoices)?;
    let is_own = build.chosen_at(level).is_some_and(|own| own.choices() == *chosen);
    require(
        is_own || (chosen.level == level && due.allows(chosen, &who.unmodified_sheet().skills)),
        Refusal::BadChoices,
    )?;
    let mut build = build.clone();
    // A ready-made hero does not gain its later gear by levelling up: that has to be found or bought.
    build.choose(Advance {
        traits: build.chosen_at(level).map(|it| it.traits.clone()).unwrap_or_default(),
        ..chosen.choices()
    });
    let sheet = build.at_level(level, who.game_state.content()).map_err(|_| Refusal::BadChoices)?;
    Ok((build, CreatureDef { portrait: who.sheet.portrait.clone(), ..sheet }))
}

/// Levels a hero up with these choices.
pub fn rise(world: &mut World, who: Id, chosen: &Advance) -> Verdict {
    let ((build, sheet), before) = (levelled_up(world.creature(who), chosen)?, world.creature(who).max_hp());
    world.say(who, Note::GainedLevel { level: sheet.level });
    world.insert_component(who, HeroBuild(build.into()));
    world.set(who, StatBlock(sheet.into()));
    gear::update_stat_block(world, who);
    let hero = world.creature(who);
    let gained = if hero.hp() > 0 { (hero.max_hp() - before).max(0) } else { 0 };
    world.edit(who, |health: &mut Health| health.hp += gained);
    world.announce(LevelGained(who));
    Ok(())
}
