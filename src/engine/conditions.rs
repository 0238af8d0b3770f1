//! Conditions: gaining them, losing them, and the effects that they add up to.

use std::sync::Arc;

use bevy::prelude::{Component, World};
use serde::{Deserialize, Serialize};

use super::journal::{Happened, Record};
use super::*;
use crate::content::{Ability, ConditionId, Duration, Effect};
use crate::grid::Feet;

macro_rules! named {
    ($($name:ident = $id:literal),* $(,)?) => {$(
        #[doc = concat!("The condition `", $id, "`.")]
        pub static $name: ConditionId = ConditionId::of($id);
    )*};
}

named! {
    CHARMED = "charmed", DEAD = "dead", DISENGAGED = "disengaged", DISTRACTED = "distracted", DODGING = "dodging", DYING = "dying",
    FLYING = "flying", HANGING = "hanging", HELPED = "helped", INCAPACITATED = "incapacitated", PRONE = "prone",
    RESTRAINED = "restrained", SQUEEZING = "squeezing", STABLE = "stable", SURPRISED = "surprised",
    UNCONSCIOUS = "unconscious",
}

/// The level of exhaustion that kills.
pub const FATAL_EXHAUSTION: u8 = 6;

/// When a condition ends by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Until {
    Removed,
    Time(Seconds),
    TurnStarts(Id),
    TurnEnds(Id),
    /// Becomes `TurnEnds` when that creature's turn next starts.
    NextTurnEnds(Id),
    LongRest,
}

/// A condition on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Active {
    pub id: ConditionId,
    pub until: Until,
    /// Who caused it.
    pub source: Option<Id>,
    /// It ends with its source's concentration.
    pub concentration: bool,
    /// The save and DC that end it, tried as each of the victim's turns ends.
    pub escape: Option<(Ability, i32)>,
}

impl Active {
    /// A condition with no source.
    pub fn new(id: &ConditionId, until: Until) -> Active {
        Active { id: id.clone(), until, source: None, concentration: false, escape: None }
    }
}

impl Until {
    /// When a duration that starts now is over.
    pub fn after(duration: Duration, now: Seconds, user: Id, victim: Id) -> Until {
        match duration {
            Duration::Lasting => Until::Removed,
            Duration::Minutes(count) | Duration::MinutesOrSave(count) => {
                Until::Time(now.plus(Seconds::minutes(count)))
            }
            Duration::UsersNextTurn => Until::TurnStarts(user),
            Duration::ThroughUsersNextTurn => Until::NextTurnEnds(user),
            Duration::ThroughNextTurn => Until::NextTurnEnds(victim),
            Duration::LongRest => Until::LongRest,
        }
    }
}

/// The conditions that a creature has been given.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conditions(pub Vec<Active>);

/// An effect on a creature, and where it comes from.
#[derive(Clone, Debug)]
pub(super) struct Applied {
    pub effect: Effect,
    pub name: Arc<str>,
    pub condition: Option<ConditionId>,
    pub source: Option<Id>,
    /// It comes from fear, which tells only while its source is in sight.
    from_fear: bool,
}

impl Applied {
    pub fn counts_for(&self, owner: Creature) -> bool {
        let feared = self.source.filter(|_| self.from_fear).and_then(|source| owner.world.find(source));
        feared.is_none_or(|feared| feared.is_present() && owner.sees(feared))
    }
}

/// What a creature's traits, gear and conditions add up to. Worked out again whenever they change.
#[derive(Component, Clone, Debug, Default)]
pub(super) struct Status {
    pub conditions: Vec<ConditionId>,
    pub effects: Vec<Applied>,
    /// How far its bright light reaches.
    pub glow: Feet,
}

impl Status {
    fn gather(&mut self, name: &str, effects: &[Effect], active: Option<&Active>) {
        let (name, from_fear) = (Arc::<str>::from(name), effects.contains(&Effect::FearsSource));
        for effect in effects {
            if let Effect::Light(bright) = effect {
                self.glow = self.glow.max(*bright);
            }
            let (condition, source) = (active.map(|it| it.id.clone()), active.and_then(|it| it.source));
            self.effects.push(Applied {
                effect: effect.clone(),
                name: name.clone(),
                condition,
                source,
                from_fear,
            });
        }
    }
}

pub(super) fn refresh(world: &mut World, id: Id) {
    if world.part::<Status>(id).is_none() {
        world.put(id, Status::default());
    }
    let (creature, content) = (world.creature(id), world.content());
    let mut status = Status::default();
    creature.sheet.traits.iter().for_each(|it| status.gather(&it.name, &it.effects, None));
    creature.gear().for_each(|(_, item)| status.gather(&item.name, &item.effects, None));
    for level in 1..=creature.own::<Health>().exhaustion {
        if let Some(def) = content.conditions.get(&format!("exhaustion-{level}").into()) {
            status.gather(&def.name, &def.effects, None);
        }
    }
    for active in &creature.own::<Conditions>().0 {
        let mut queue = vec![&active.id];
        while let Some(next) = queue.pop() {
            if let Some(def) = content.conditions.get(next).filter(|_| !status.conditions.contains(next)) {
                status.conditions.push(next.clone());
                status.gather(&def.name, &def.effects, Some(active));
                queue.extend(&def.includes);
            }
        }
    }
    world.edit(id, |own| *own = status);
}

/// Gives a creature a condition, unless it is immune, along with all that follows from it.
pub fn add(world: &mut World, who: Id, active: Active) {
    if put_on(world, who, active) {
        follow_up(world, who);
    }
}

/// Gives a creature a condition and no more. Each source keeps its own duration. Says whether it is new.
pub(super) fn put_on(world: &mut World, who: Id, active: Active) -> bool {
    let creature = world.creature(who);
    if creature.is_dead() {
        return false;
    }
    if creature.is(&Effect::ImmuneTo(active.id.clone())) {
        world.say(who, format!("{{who}} cannot be {}.", active.id));
        return false;
    }
    let condition = active.id.clone();
    let is_new = creature.own::<Conditions>().0.iter().all(|own| own.id != condition);
    let outlasts = |own: Until| match (active.until, own) {
        (Until::Time(new), Until::Time(old)) => new >= old,
        (new, old) => new == old,
    };
    world.edit(who, |Conditions(list)| {
        list.retain(|own| own.id != condition || own.source != active.source || !outlasts(own.until));
        list.push(active.clone());
    });
    refresh(world, who);
    if is_new {
        world.record(Happened::Gained { who, condition });
    }
    is_new
}

fn follow_up(world: &mut World, who: Id) {
    let creature = world.creature(who);
    let (out_cold, helpless) = (creature.has(&UNCONSCIOUS), creature.is_incapacitated());
    if helpless || creature.walking_speed().max(creature.flying_speed()) == Feet::ZERO {
        remove_with(world, who, &Effect::NeedsFooting);
    }
    if helpless {
        end_concentration(world, who);
    }
    if out_cold {
        knock_prone(world, who);
    }
    falling::check_support(world, who);
}

/// Gives a creature a condition that lasts until something ends it.
pub fn give(world: &mut World, who: Id, condition: &ConditionId) {
    add(world, who, Active::new(condition, Until::Removed));
}

/// Puts a creature on the floor, if it can be put there.
pub fn knock_prone(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if !creature.has(&PRONE) && !creature.is(&Effect::ImmuneTo(PRONE.clone())) {
        give(world, who, &PRONE);
    }
}

/// Ends a creature's conditions that `ends` picks.
pub fn remove_where(world: &mut World, who: Id, ends: impl Fn(&Active) -> bool) {
    if !world.part::<Conditions>(who).is_some_and(|Conditions(list)| list.iter().any(&ends)) {
        return;
    }
    let mut ended = Vec::new();
    world.edit(who, |Conditions(list)| ended.extend(list.extract_if(.., |active| ends(active))));
    refresh(world, who);
    let mut lost: Vec<ConditionId> = Vec::new();
    for Active { id, .. } in ended {
        if !lost.contains(&id) && world.creature(who).own::<Conditions>().0.iter().all(|kept| kept.id != id) {
            lost.push(id);
        }
    }
    lost.into_iter().for_each(|condition| world.record(Happened::Lost { who, condition }));
}

/// Ends one condition.
pub fn remove(world: &mut World, who: Id, condition: &ConditionId) {
    remove_where(world, who, |active| active.id == *condition);
}

/// Ends every condition that gives a creature this effect.
pub fn remove_with(world: &mut World, who: Id, effect: &Effect) {
    let givers = world.creature(who).status.effects.iter().filter(|applied| applied.effect == *effect);
    let givers: Vec<ConditionId> = givers.filter_map(|applied| applied.condition.clone()).collect();
    remove_where(world, who, |active| givers.contains(&active.id));
}

/// Ends everybody's conditions that `ends` picks.
pub fn expire(world: &mut World, ends: impl Fn(&Active) -> bool) {
    let touched = world.creatures().filter(|it| it.own::<Conditions>().0.iter().any(&ends)).map(|it| it.id);
    for who in touched.collect::<Vec<_>>() {
        remove_where(world, who, &ends);
        falling::check_support(world, who);
    }
}

/// Whether a creature is concentrating on something.
pub fn is_concentrating(world: &World, who: Id) -> bool {
    let mut all = world.present().flat_map(|creature| &creature.own::<Conditions>().0);
    all.any(|active| active.concentration && active.source == Some(who))
}

/// Ends whatever a creature is concentrating on.
pub fn end_concentration(world: &mut World, who: Id) {
    expire(world, |active| active.concentration && active.source == Some(who));
}

/// Adds a level of exhaustion.
pub fn exhaust(world: &mut World, who: Id) {
    if world.creature(who).is(&Effect::ImmuneTo(ConditionId::of("exhaustion-1"))) {
        return;
    }
    let level = world.creature(who).own::<Health>().exhaustion.saturating_add(1).min(FATAL_EXHAUSTION);
    world.say(who, format!("{{who}} is at level {level} of exhaustion."));
    set_exhaustion(world, who, level);
}

pub(super) fn set_exhaustion(world: &mut World, who: Id, level: u8) {
    world.edit(who, |health: &mut Health| health.exhaustion = level.min(FATAL_EXHAUSTION));
    refresh(world, who);
    let most = world.creature(who).max_hp();
    world.edit(who, |health: &mut Health| health.hp = health.hp.min(most));
    if level >= FATAL_EXHAUSTION {
        damage::kill(world, who);
    }
    follow_up(world, who);
}
