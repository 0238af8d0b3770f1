//! Heroes as the players' own: letting one in, trying one out, and gaining levels.

use std::sync::Arc;

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::journal::Record;
use super::points::{Admission, Curriculum, Vetting};
use super::*;
use crate::content::{Advance, Content, CreatureDef, Due, Fault, HeroDef, Layout, Level, Side};
use crate::grid::Space;

/// The choices that a hero was made with, which a new level adds to.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Build(pub Arc<HeroDef>);

/// Puts a hero on the board, under a name that is free.
pub(super) fn enlist(world: &mut World, def: Arc<CreatureDef>, space: Space) -> Id {
    let name = names::numbered(world, &def.name, |_| true);
    let who = setup::spawn(world, def, &name, Side::Party, space);
    welcome(world, who);
    who
}

pub(super) fn welcome(world: &mut World, who: Id) {
    world.announce(points::Joined(who));
    world.announce(points::Refitted(who));
}

/// Whether the rules in force let a hero take an option, by its id.
pub fn vet(world: &World, option: &impl ToString) -> Verdict {
    world.consult(Vetting { option: option.to_string(), verdict: Ok(()) }).verdict
}

/// What the rules in force say of a hero as a whole.
pub fn admission(who: Creature) -> Admission {
    let (world, sheet) = (who.world, who.sheet);
    let verdict = (sheet.class.iter().try_for_each(|id| vet(world, id)))
        .and_then(|()| sheet.ancestry.iter().try_for_each(|id| vet(world, id)))
        .and_then(|()| sheet.background.iter().flat_map(|it| &it.id).try_for_each(|id| vet(world, id)));
    who.consult(Admission { who: who.id, verdict, custom: None })
}

/// Whether a hero may play.
pub fn admit(who: Creature) -> Verdict {
    admission(who).verdict
}

/// What a hero has to choose at a level, under the rules in force.
pub fn due(world: &World, build: &HeroDef, level: u8) -> Result<Due, Fault> {
    let more = world.consult(Curriculum { class: build.class.clone(), more: Vec::new() }).more;
    let mut due = build.due(level, world.content(), &more)?;
    due.spells.1.retain(|id| vet(world, id).is_ok());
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
    let (Build(build), level) = (who.world.part(who.id)?, who.sheet.level.saturating_add(1));
    let top = who.scene.content().classes.get(&build.class)?.top_level().min(journey::of(who.world).level);
    (who.is_present() && level <= top).then_some((level, build))
}

/// A hero's choices and its stat block, after rising a level.
pub(super) fn risen(who: Creature, chosen: &Advance) -> Result<(HeroDef, CreatureDef), Refusal> {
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
    let sheet = build.at_level(level, who.scene.content()).map_err(|_| Refusal::BadChoices)?;
    Ok((build, CreatureDef { portrait: who.sheet.portrait.clone(), ..sheet }))
}

pub(super) fn rise(world: &mut World, who: Id, chosen: &Advance) -> Verdict {
    let ((build, sheet), before) = (risen(world.creature(who), chosen)?, world.creature(who).max_hp());
    world.say(who, format!("{{who}} rises to level {}.", sheet.level));
    world.put(who, (Build(build.into()), Sheet(sheet.into())));
    gear::refit(world, who);
    let hero = world.creature(who);
    let gained = if hero.hp() > 0 { (hero.max_hp() - before).max(0) } else { 0 };
    world.edit(who, |health: &mut Health| health.hp += gained);
    Ok(())
}

impl Game {
    /// A game with one hero in it and nothing to do, to show what some rules make of that hero.
    pub fn fitting_room(def: CreatureDef, content: Arc<Content>, rules: Arc<Ruleset>) -> Result<Game, Fault> {
        let level = Level::camp();
        let layout = Layout::new(&level)?.into();
        let mut world =
            setup::empty(Dungeon { level: level.into(), layout, content, region: None }, rules, 0);
        let space = setup::starting_space(&world, 0, &def)?;
        enlist(&mut world, def.into(), space);
        Ok(Game::new(world))
    }
}
