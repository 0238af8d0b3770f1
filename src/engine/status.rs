//! What a creature's traits, gear and conditions add up to.

use std::sync::Arc;

use bevy::prelude::World;
use smallvec::{SmallVec, smallvec};

use super::conditions::{Active, DEAD, INCAPACITATED};
use super::*;
use crate::content::{Ability, ConditionId, Effect, Rolls, Skill};
use crate::grid::Feet;

const EXHAUSTION: [&str; 6] =
    ["exhaustion-1", "exhaustion-2", "exhaustion-3", "exhaustion-4", "exhaustion-5", "exhaustion-6"];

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
#[derive(Default)]
pub(super) struct Status {
    pub conditions: Vec<ConditionId>,
    pub effects: Vec<Applied>,
    /// How far its bright light reaches.
    pub glow: Feet,
    /// The flying speed that magic gives it.
    pub wings: Feet,
    /// What is added to its maximum hit points.
    pub vigour: i32,
    pub mount: Option<Id>,
    /// That of its longest melee attack.
    pub reach: Feet,
    pub is_dead: bool,
    /// Or dead.
    pub is_incapacitated: bool,
}

impl Status {
    fn gather(&mut self, name: &str, effects: &[Effect], active: Option<&Active>) {
        if effects.is_empty() {
            return;
        }
        let (name, from_fear) =
            (Arc::<str>::from(name), effects.iter().any(|it| matches!(it, Effect::FearsSource)));
        self.effects.reserve(effects.len());
        for effect in effects {
            let (condition, source) = (active.map(|it| it.id.clone()), active.and_then(|it| it.source));
            match *effect {
                Effect::Light(bright) => self.glow = self.glow.max(bright),
                Effect::Flies(speed) => self.wings = self.wings.max(speed),
                Effect::MaxHitPoints(more) => self.vigour += i32::from(more),
                Effect::Rides => self.mount = source,
                _ => {}
            }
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
    let creature = world.creature(id);
    let content = creature.scene.content();
    let mut status = Status::default();
    creature.sheet.traits.iter().for_each(|it| status.gather(&it.name, &it.effects, None));
    creature.gear().for_each(|(_, item)| status.gather(&item.name, &item.effects, None));
    for item in creature.sheet.worn.iter().filter_map(|id| content.items.get(id)) {
        let Some(armour) = &item.armour else { continue };
        let is_unburdened = status.effects.iter().any(|it| it.effect == Effect::Unburdened);
        let is_weak = creature.score(Ability::Str) < armour.strength.into() && !is_unburdened;
        let effects = [
            (armour.noisy, Effect::Disadvantage(Rolls::Skill(Skill::Stealth))),
            (is_weak, Effect::Speed(Feet(-10))),
        ];
        status.gather(
            &item.name,
            &effects.into_iter().filter(|it| it.0).map(|it| it.1).collect::<Vec<_>>(),
            None,
        );
    }
    for level in EXHAUSTION.iter().take(creature.health().exhaustion.into()) {
        if let Some(def) = content.conditions.get(&ConditionId::of(level)) {
            status.gather(&def.name, &def.effects, None);
        }
    }
    for active in creature.given() {
        let mut queue: SmallVec<[_; 4]> = smallvec![&active.id];
        while let Some(next) = queue.pop() {
            if let Some(def) = content.conditions.get(next).filter(|_| !status.conditions.contains(next)) {
                status.conditions.push(next.clone());
                status.gather(&def.name, &def.effects, Some(active));
                queue.extend(&def.includes);
            }
        }
    }
    status.reach = creature
        .sheet
        .attacks
        .iter()
        .filter(|it| it.range.is_none())
        .map(|it| it.reach)
        .max()
        .unwrap_or_default();
    status.is_dead = status.conditions.contains(&DEAD);
    status.is_incapacitated = status.is_dead || status.conditions.contains(&INCAPACITATED);
    world.scene_mut().roster.set_status(id, status);
    let creature = world.creature(id);
    let most = creature.max_hp();
    if creature.hp() > most {
        world.edit(id, |health: &mut Health| health.hp = most);
    }
}
