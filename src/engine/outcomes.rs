//! Makes outcomes happen, whether a spell, a trap, an event or a bite brings them.

use std::cmp::Reverse;
use std::sync::Arc;

use bevy::prelude::World;

use super::budget::Budget;
use super::conditions::{Active, Until};
use super::d20::Test;
use super::damage::{Blow, Wound};
use super::journal::{Happened, Manner, Record};
use super::luck::Purpose;
use super::*;
use crate::content::{Ability, DamageKind, Duration, Harm, Outcome};
use crate::grid::{Feet, Footprint, Shape, Space, Square};

/// Some outcomes, and how they reach their victims.
#[derive(Clone, Debug, Default)]
pub struct Delivery {
    pub name: Arc<str>,
    pub by: Option<Id>,
    pub outcomes: Vec<Outcome>,
    /// The save against them, and its DC.
    pub save: Option<(Ability, i32)>,
    /// A successful save still takes half the damage.
    pub half: bool,
    /// Its centre and its squares, if it covers an area.
    pub area: Option<(Footprint, Arc<[Square]>)>,
    pub explosive: bool,
    pub concentration: bool,
    /// Where a teleport leads.
    pub destination: Option<Space>,
}

impl Delivery {
    /// The save that a victim makes against it.
    pub fn save_for(&self, victim: Creature) -> Option<Test> {
        let (ability, dc) = self.save?;
        let mut test = Test::save(victim, ability).against(dc);
        let user = self.by.map(|by| victim.world.creature(by));
        // Cover is against a thing that comes from the user's own space.
        let from_user =
            |user: &Creature| self.area.as_ref().is_some_and(|area| area.0 == user.space.footprint());
        if let Some(user) = user.filter(from_user).filter(|_| ability == Ability::Dex) {
            test.modifiers.extend(attack::cover(user, victim));
        }
        Some(test)
    }

    /// The blow that it deals to a victim.
    pub fn blow(&self, world: &World, victim: Id, wounds: Vec<Wound>) -> Blow {
        let from = self.by.map(|by| (by, world.creature(by).space.footprint()));
        Blow { from, area: self.area.clone(), explosive: self.explosive, ..Blow::new(victim, wounds) }
    }

    /// Its damage with average dice.
    pub fn typical_wounds(&self) -> Vec<Wound> {
        let damage = |outcome: &Outcome| match outcome {
            Outcome::Damage(dice, kind) => Some(Wound::typical(dice, *kind)),
            _ => None,
        };
        self.outcomes.iter().filter_map(damage).collect()
    }

    fn kind(&self) -> Option<DamageKind> {
        self.typical_wounds().first().map(|wound| wound.kind)
    }

    /// Rolls its damage once, and has each victim save and suffer.
    pub(super) fn deliver(&self, world: &mut World, victims: &[Id]) {
        if let Some((_, squares)) = &self.area {
            world.record(Happened::Covered { squares: squares.to_vec(), kind: self.kind() });
        }
        let victims: Vec<Id> = victims.iter().copied().filter(|&id| !world.creature(id).is_dead()).collect();
        let saved =
            |&id: &Id| (id, self.save_for(world.creature(id)).is_some_and(|it| it.roll(world).success));
        let mut results: Vec<(Id, bool)> = victims.iter().map(saved).collect();
        results.retain(|&(_, saved)| self.half || !saved);
        let mut wounds = Vec::new();
        for outcome in self.outcomes.iter().filter(|_| !results.is_empty()) {
            if let Outcome::Damage(dice, kind) = outcome {
                wounds.push(damage::roll(world, self.by, dice, *kind, &self.name));
            }
        }
        // The furthest go first, so that a blast does not throw anyone into a creature that it is about to move.
        if let Some((centre, _)) = self.area {
            results.sort_by_key(|&(id, _)| Reverse(world.creature(id).space.at.steps_to(centre.at)));
        }
        for &(victim, saved) in &results {
            let stood = world.creature(victim).space;
            let own = |wound: &Wound| {
                if saved { wound.clone().scaled(1, "halved by the save") } else { wound.clone() }
            };
            damage::deal(world, self.blow(world, victim, wounds.iter().map(own).collect()));
            if !saved {
                self.follow_through(world, victim, stood);
            }
        }
        for outcome in &self.outcomes {
            if let Outcome::ShareHealing(pool) = outcome {
                let shares = share_out(victims.iter().map(|&id| world.creature(id)), i32::from(*pool));
                shares.into_iter().for_each(|(who, share)| damage::heal(world, who, share, None));
            }
        }
    }

    /// Applies everything but damage to a victim that `stood` in a space before the damage.
    pub(super) fn follow_through(&self, world: &mut World, victim: Id, stood: Space) {
        let user = self.by.unwrap_or(victim);
        for outcome in &self.outcomes {
            let creature = world.creature(victim);
            match *outcome {
                _ if creature.is_dead() => {}
                Outcome::Damage(..) | Outcome::ShareHealing(_) => {}
                Outcome::Heal(ref dice) | Outcome::HealWithAbility(ref dice) => {
                    let thrown = luck::throw(world, self.by, Purpose::Other, dice, &self.name);
                    damage::heal(world, victim, thrown.total(), Some(thrown));
                }
                Outcome::Apply(ref id, duration) => {
                    let until = Until::after(duration, world.flow().clock, user, victim);
                    let escape = self.save.filter(|_| matches!(duration, Duration::MinutesOrSave(_)));
                    let (source, concentration) = (self.by, self.concentration);
                    conditions::add(
                        world,
                        victim,
                        Active { source, concentration, escape, ..Active::new(id, until) },
                    );
                }
                Outcome::Cure(ref id) => conditions::remove(world, victim, id),
                // However far the damage has thrown it counts towards the push.
                Outcome::Push(distance) if creature.space.z == stood.z => {
                    let from =
                        self.area.as_ref().map_or(world.creature(user).space.footprint(), |area| area.0);
                    let thrown = Feet::SQUARE * stood.at.steps_to(creature.space.at);
                    falling::push(world, victim, from, distance - thrown);
                }
                Outcome::Push(_) => {}
                Outcome::Exhaust => conditions::exhaust(world, victim),
                Outcome::Stabilise => damage::stabilise(world, victim),
                Outcome::ExtraAction => world.edit(victim, |budget: &mut Budget| {
                    budget.turn.extra_actions = budget.turn.extra_actions.saturating_add(1);
                }),
                Outcome::Teleport => {
                    self.destination
                        .into_iter()
                        .for_each(|to| falling::place(world, victim, to, Manner::Teleport));
                }
            }
        }
    }
}

/// Shares a pool of healing a point at a time among the worst hurt, up to half their maximum.
pub fn share_out<'w>(patients: impl Iterator<Item = Creature<'w>>, pool: i32) -> Vec<(Id, i32)> {
    let mut shares: Vec<(Creature, i32)> = patients.map(|patient| (patient, 0)).collect();
    for _ in 0..pool {
        let needy = shares.iter_mut().filter(|(patient, share)| patient.hp() + share < patient.max_hp() / 2);
        let Some((_, share)) = needy.min_by_key(|(patient, share)| patient.hp() + share) else { break };
        *share += 1;
    }
    shares.into_iter().filter(|&(_, share)| share > 0).map(|(patient, share)| (patient.id, share)).collect()
}

/// Who is in an area.
pub fn caught<'w>(
    world: &'w World,
    shape: Shape,
    origin: Space,
    squares: &[Square],
) -> impl Iterator<Item = Creature<'w>> {
    world.present().filter(move |creature| shape.catches(origin, squares, creature.space))
}

/// Brings a harm on a creature, and on those around it if it has a radius.
pub fn harm(world: &mut World, harm: &Harm, name: &str, by: Option<Id>, victim: Id) {
    let space = world.creature(victim).space;
    harm_at(world, harm, name, by, victim, space.at);
}

/// Brings a harm on a creature from a square, which is the centre of its radius.
pub(super) fn harm_at(world: &mut World, harm: &Harm, name: &str, by: Option<Id>, victim: Id, at: Square) {
    let mut delivery = Delivery {
        name: name.into(),
        by,
        outcomes: harm.outcomes.clone(),
        save: harm.save.map(|(ability, dc)| (ability, dc.into())),
        half: harm.half,
        explosive: harm.explosive,
        ..Default::default()
    };
    let mut victims = vec![victim];
    if harm.radius > Feet::ZERO || harm.explosive {
        let shape = Shape::Burst(harm.radius.clamp(Feet::ZERO, Feet(500)));
        let origin = Space::cube(at, world.creature(victim).space.z);
        let squares = shape.squares(world.map(), world.metric(), origin, at);
        victims = caught(world, shape, origin, &squares).map(|creature| creature.id).collect();
        delivery.area = Some((at.into(), squares.into()));
    }
    delivery.deliver(world, &victims);
}
