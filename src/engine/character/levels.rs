//! A hero's joining the party, and gaining levels.

use bevy::prelude::World;

use super::gear;
use crate::content::{Advance, CreatureDef, Due, Fault, HeroDef};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::Note;
use crate::engine::events::WriteJournal;
use crate::engine::hooks::{ClassSpellList, GearChanged, HeroJoined, MayChoose, MayJoin, RunHooks};
use crate::engine::state::{Creature, Health, HeroBuild, Id, StatBlock, WorldExt, campaign};

pub fn welcome(world: &mut World, who: Id) {
    world.announce(HeroJoined(who));
    world.announce(GearChanged(who));
}

/// Whether the rules in force let a hero take an option, by its id.
pub fn may_choose(world: &World, option: &impl ToString) -> Verdict {
    world.consult(MayChoose { option: option.to_string(), verdict: Ok(()) }).verdict
}

/// What the rules in force say of a hero as a whole.
pub fn admission(who: Creature) -> MayJoin {
    let (world, sheet) = (who.world, who.sheet);
    let verdict = (sheet.class.iter().try_for_each(|id| may_choose(world, id)))
        .and_then(|()| sheet.ancestry.iter().try_for_each(|id| may_choose(world, id)))
        .and_then(|()| {
            sheet.background.iter().flat_map(|it| &it.id).try_for_each(|id| may_choose(world, id))
        });
    who.consult(MayJoin { who: who.id, verdict, custom: None })
}

/// Whether a hero may play.
pub fn may_join(who: Creature) -> Verdict {
    admission(who).verdict
}

/// What a hero has to choose at a level, under the rules in force.
pub fn due(world: &World, build: &HeroDef, level: u8) -> Result<Due, Fault> {
    let more = world.consult(ClassSpellList { class: build.class.clone(), more: Vec::new() }).more;
    let mut due = build.due(level, world.content(), &more)?;
    due.spells.1.retain(|id| may_choose(world, id).is_ok());
    Ok(due)
}

/// The choices that the computer would make at a level.
pub fn suggested(world: &World, build: &HeroDef, level: u8) -> Advance {
    let mut advance =
        build.suggested(level, world.content()).unwrap_or(Advance { level, ..Default::default() });
    // A spell that it had in mind may be forbidden, or learnt already. Another takes its place.
    let (count, open) = due(world, build, level).map(|it| it.spells).unwrap_or_default();
    let (planned, others): (Vec<_>, Vec<_>) = open.into_iter().partition(|id| advance.powers.contains(id));
    advance.powers = planned.into_iter().chain(others.into_iter().rev()).take(count).collect();
    advance
}

/// The level that a hero can rise to now, and its choices so far.
pub fn next_level(who: Creature<'_>) -> Option<(u8, &HeroDef)> {
    let (HeroBuild(build), level) = (who.world.component(who.id)?, who.sheet.level.saturating_add(1));
    let top =
        who.game_state.content().classes.get(&build.class)?.top_level().min(campaign::of(who.world).level);
    (who.is_present() && level <= top).then_some((level, build))
}

/// A hero's choices and its stat block, after rising a level.
pub fn risen(who: Creature, chosen: &Advance) -> Result<(HeroDef, CreatureDef), Refusal> {
    let (level, build) = next_level(who).ok_or(Refusal::NoLevelDue)?;
    let due = due(who.world, build, level).map_err(|_| Refusal::BadChoices)?;
    let is_own = build.chosen_at(level).is_some_and(|own| own.choices() == *chosen);
    require(
        is_own || (chosen.level == level && due.allows(chosen, &who.own_sheet().skills)),
        Refusal::BadChoices,
    )?;
    let mut build = build.clone();
    // A ready-made hero's later gear has to be found or bought.
    build.choose(Advance {
        traits: build.chosen_at(level).map(|it| it.traits.clone()).unwrap_or_default(),
        ..chosen.choices()
    });
    let sheet = build.at_level(level, who.game_state.content()).map_err(|_| Refusal::BadChoices)?;
    Ok((build, CreatureDef { portrait: who.sheet.portrait.clone(), ..sheet }))
}

pub fn rise(world: &mut World, who: Id, chosen: &Advance) -> Verdict {
    let ((build, sheet), before) = (risen(world.creature(who), chosen)?, world.creature(who).max_hp());
    world.say(who, Note::GainedLevel { level: sheet.level });
    world.insert_component(who, HeroBuild(build.into()));
    world.set(who, StatBlock(sheet.into()));
    gear::update_stat_block(world, who);
    let hero = world.creature(who);
    let gained = if hero.hp() > 0 { (hero.max_hp() - before).max(0) } else { 0 };
    world.edit(who, |health: &mut Health| health.hp += gained);
    Ok(())
}
