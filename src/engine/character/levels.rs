//! Admitting a hero to the party, and levelling up.

use std::sync::Arc;

use bevy::prelude::World;

use super::gear;
use crate::content::{Advance, ClassId, CreatureDef, Due, Fault, HIGHEST_LEVEL, HeroDef, Limits, PowerId};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{Note, WriteJournal};
use crate::engine::hooks::{
    ClassSpellList, GearChanged, HeroJoined, LevelGained, MayChoose, MayJoin, RunHooks,
};
use crate::engine::state::{Creature, Health, HeroBuild, Id, Seats, StatBlock, WorldExt, campaign};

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

/// Returns a hero's choices at the level of `chosen`, under the rules in force. With `fills`, the computer makes those that are left.
pub fn due(world: &World, build: &HeroDef, chosen: &Advance, fills: bool) -> Result<Due, Fault> {
    let class = chosen.class.clone().unwrap_or(build.class.clone());
    let more_spells = &world.consult(ClassSpellList { class, more: Vec::new() }).more;
    build.due(
        chosen,
        world.content(),
        Limits { more_spells, allows: &|id| may_choose(world, &id).is_ok() },
        fills,
    )
}

/// Returns the choices of `chosen` that are open, with the computer's for the rest.
pub fn completed(world: &World, build: &HeroDef, chosen: &Advance) -> Advance {
    chosen.with_chosen(due(world, build, chosen, true).unwrap_or_default().taken())
}

/// Returns the choices that the computer would make at a level: those that the hero was written with, where they are open.
pub fn suggested(world: &World, build: &HeroDef, level: u8) -> Advance {
    completed(
        world,
        build,
        &build.chosen_at(level).cloned().unwrap_or_else(|| build.blank(level, world.content())),
    )
}

/// Returns the classes that a hero could take a level in, under the rules in force.
pub fn open_classes(world: &World, build: &HeroDef, level: u8) -> Vec<ClassId> {
    let mut open = build.open_classes(level.saturating_sub(1), world.content());
    open.retain(|id| *id == build.class || may_choose(world, id).is_ok());
    open
}

/// Returns the choices that a hero was made with, unless it was typed in or its stat block has been rewritten.
pub fn build_of(who: Creature<'_>) -> Option<&HeroDef> {
    let (sheet, content) = (who.unmodified_sheet(), who.game_state.content());
    let is_own = |build: &&Arc<HeroDef>| {
        build
            .at_level(sheet.level, content)
            .is_ok_and(|it| it.powers == sheet.powers && it.name == sheet.name)
    };
    who.world
        .component(who.id)
        .map(|HeroBuild(it)| it)
        .or_else(|| content.heroes.get(&sheet.id).filter(is_own))
        .map(|it| &**it)
}

/// Returns the level that a hero can advance to, and its current build. One is due when a campaign has given it
/// and, outside a campaign, whenever the DM says.
pub fn next_level(who: Creature<'_>) -> Option<(u8, &HeroDef)> {
    let earned = if are_the_dms(who.world) { HIGHEST_LEVEL } else { campaign::of(who.world).level };
    let level = who.unmodified_sheet().level.saturating_add(1);
    let build = (who.is_present() && level <= earned).then(|| build_of(who))??;
    (level <= who.game_state.content().classes.get(&build.class)?.top_level()).then_some((level, build))
}

/// Gives a hero a stat block that was built anew, with the DM's change to its armour class.
fn rebuild(world: &mut World, who: Id, build: HeroDef, mut sheet: CreatureDef) {
    let rulings =
        world.creature(who).unmodified_sheet().traits.iter().filter(|it| it.id() == StatBlock::RULING);
    sheet.traits.extend(rulings.cloned());
    world.insert_component(who, HeroBuild(build.into()));
    world.set(who, StatBlock(sheet.into()));
}

/// Returns a hero's build and stat block as they would be after levelling up with these choices.
pub fn levelled_up(who: Creature, chosen: &Advance) -> Result<(HeroDef, CreatureDef), Refusal> {
    let (level, build) = next_level(who).ok_or(Refusal::NoLevelDue)?;
    let is_own = build.chosen_at(level).is_some_and(|own| own.choices() == *chosen);
    let is_open = || {
        *chosen == Advance { level, gear: chosen.gear.clone(), ..chosen.choices() }
            && chosen.class.as_ref().is_none_or(|id| open_classes(who.world, build, level).contains(id))
            && due(who.world, build, chosen, false).is_ok_and(|it| it.strays.is_empty())
    };
    require(is_own || is_open(), Refusal::BadChoices)?;
    let mut build = build.clone();
    // What a ready-made hero was to choose later may not suit another class.
    if chosen.class != build.chosen_at(level).and_then(|it| it.class.clone()) {
        build.levels.retain(|it| it.level < level);
    }
    // A ready-made hero does not gain its later gear by levelling up: that has to be found or bought.
    build.choose(Advance {
        traits: build.chosen_at(level).map(|it| it.traits.clone()).unwrap_or_default(),
        ..chosen.choices()
    });
    let sheet = build.at_level(level, who.game_state.content()).map_err(|_| Refusal::BadChoices)?;
    Ok((build, CreatureDef { portrait: who.unmodified_sheet().portrait.clone(), ..sheet }))
}

/// Levels a hero up with these choices.
pub fn rise(world: &mut World, who: Id, chosen: &Advance) -> Verdict {
    let ((build, sheet), before) = (levelled_up(world.creature(who), chosen)?, world.creature(who).max_hp());
    world.say(who, Note::GainedLevel { level: sheet.level });
    rebuild(world, who, build, sheet);
    gear::update_stat_block(world, who);
    let hero = world.creature(who);
    let gained = if hero.hp() > 0 { (hero.max_hp() - before).max(0) } else { 0 };
    world.edit(who, |health: &mut Health| health.hp += gained);
    world.announce(LevelGained(who));
    Ok(())
}

/// Returns a hero's build and stat block as they would be with these spells prepared.
pub fn with_prepared(who: Creature, spells: &[PowerId]) -> Result<(HeroDef, CreatureDef), Refusal> {
    let (HeroBuild(build), own) =
        (who.world.component(who.id).ok_or(Refusal::BadChoices)?, who.unmodified_sheet());
    require(who.is_present() && who.spent().slots == [0; 9], Refusal::TooLateToPrepare)?;
    let (build, content) =
        (HeroDef { prepared: Some(spells.into()), ..HeroDef::clone(build) }, who.game_state.content());
    let lists = build.preparations(own.level, content).map_err(|_| Refusal::BadChoices)?;
    let is_prepared =
        |id: &PowerId| lists.iter().any(|it| it.prepared.contains(id)) && may_choose(who.world, id).is_ok();
    require(!lists.is_empty() && spells.iter().all(is_prepared), Refusal::BadChoices)?;
    let new = build.at_level(own.level, content).map_err(|_| Refusal::BadChoices)?;
    Ok((build, CreatureDef { powers: new.powers, traits: new.traits, ..CreatureDef::clone(own) }))
}

/// Has a hero prepare these spells.
pub fn prepare(world: &mut World, who: Id, spells: &[PowerId]) -> Verdict {
    let (build, sheet) = with_prepared(world.creature(who), spells)?;
    world.say(who, Note::PreparedSpells);
    take_up_spells(world, who, build, sheet);
    Ok(())
}

/// Has a hero that lists its spells, and has never prepared any, prepare as many of them as it may.
pub fn prepare_first_list(world: &mut World, who: Id) {
    let first_list = || {
        let (hero, HeroBuild(build)) = (world.creature(who), world.component(who)?);
        let lists = build
            .preparations(hero.sheet.level, world.content())
            .ok()
            .filter(|_| build.prepared.is_none())?;
        let spells = lists.into_iter().flat_map(|it| it.prepared).filter(|id| may_choose(world, id).is_ok());
        with_prepared(hero, &spells.collect::<Vec<_>>()).ok()
    };
    if let Some((build, sheet)) = first_list() {
        take_up_spells(world, who, build, sheet);
    }
}

fn take_up_spells(world: &mut World, who: Id, build: HeroDef, sheet: CreatureDef) {
    rebuild(world, who, build, sheet);
    gear::refresh(world, who);
}

/// Whether heroes gain levels whenever the DM says, as they do outside a campaign.
pub fn are_the_dms(world: &World) -> bool {
    campaign::region(world).is_none() && world.resource::<Seats>().has_dm()
}
