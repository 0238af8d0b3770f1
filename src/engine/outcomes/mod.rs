//! Makes outcomes happen, whether a spell, a trap, an event or a bite brings them.

mod each;

use std::cmp::Reverse;
use std::sync::Arc;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::conditions::POISONED;
use super::d20::Test;
use super::damage::{Blow, Wound};
use super::journal::{Happened, Record};
use super::*;
use crate::content::{
    Ability, ConditionId, CreatureDef, CreatureKind, DamageKind, Effect, Harm, Outcome, RuleId,
};
use crate::grid::{Feet, Footprint, Shape, Space, Square};

/// A condition that is worth this or less is worth spending something to avoid.
const GRAVE: i8 = -5;

/// Some outcomes, and how they reach their victims.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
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
    /// Where a teleport or a summons leads.
    pub destination: Option<Space>,
    /// The level of the spell that it is.
    pub spell: Option<u8>,
    /// The power that it is.
    pub power: Option<crate::content::PowerId>,
    /// It comes from an item.
    pub is_item: bool,
    /// With any kind listed, it affects no others.
    pub only: Vec<CreatureKind>,
    pub never: Vec<CreatureKind>,
    /// The house rule whose table it is from.
    pub(super) rule: Option<RuleId>,
    /// It follows from an attack's hit.
    pub(super) rides: bool,
}

impl Delivery {
    fn of(harm: &Harm, name: &str, by: Option<Id>) -> Delivery {
        let (outcomes, save) = (harm.outcomes.clone(), harm.save.map(|(ability, dc)| (ability, dc.into())));
        Delivery {
            name: name.into(),
            by,
            outcomes,
            save,
            half: harm.half,
            explosive: harm.explosive,
            ..Default::default()
        }
    }

    /// Whether it does anything to a creature of this kind.
    pub fn affects(&self, other: Creature) -> bool {
        (self.only.is_empty() || self.only.contains(&other.sheet.kind))
            && !self.never.contains(&other.sheet.kind)
    }

    /// The conditions that it gives.
    pub fn conditions(&self) -> impl Iterator<Item = &ConditionId> {
        self.outcomes.iter().filter_map(|it| {
            if let Outcome::Apply(id, _) | Outcome::Hold(id, _) = it { Some(id) } else { None }
        })
    }

    /// For how many minutes after a death it can undo that, if it raises the dead.
    pub fn raises(&self) -> Option<u16> {
        self.outcomes
            .iter()
            .find_map(|it| if let Outcome::Revive(minutes) = it { Some(*minutes) } else { None })
    }

    /// The creature that it summons.
    pub fn summons<'w>(&self, world: &'w World) -> Option<&'w CreatureDef> {
        let base =
            self.outcomes.iter().find_map(|it| if let Outcome::Summon(id) = it { Some(id) } else { None })?;
        world.content().creatures.get(base).map(|def| &**def)
    }

    /// How many halves of its damage a victim takes, and why if that is not both.
    pub fn share(&self, victim: Creature, saved: bool) -> (i32, &'static str) {
        let evades =
            self.half && self.save.is_some_and(|it| it.0 == Ability::Dex) && victim.is(&Effect::Evasion);
        match (saved, evades) {
            (false, false) => (2, ""),
            (false, true) => (1, "halved by Evasion"),
            (true, false) => (self.half.into(), "halved by the save"),
            (true, true) => (0, "avoided by Evasion"),
        }
    }

    /// The save that a victim makes against it.
    pub fn save_for(&self, victim: Creature) -> Option<Test> {
        let (ability, dc) = self.save?;
        let mut test = Test::save(victim, ability).against(dc);
        let user = self.by.map(|by| victim.other(by));
        // Cover is against a thing that comes from the user's own space.
        let from_user =
            |user: &Creature| self.area.as_ref().is_some_and(|area| area.0 == user.space.footprint());
        if let Some(user) = user.filter(from_user).filter(|_| ability == Ability::Dex) {
            test.modifiers.extend(attack::cover(user, victim).bonus());
        }
        let wounds = self.typical_wounds();
        let poison = wounds.iter().any(|wound| wound.kind == DamageKind::Poison).then_some(&POISONED);
        self.conditions().chain(poison).for_each(|id| test.resist(victim, id));
        test.advantage
            .extend(victim.why(&Effect::MagicResistance).filter(|_| self.spell.is_some()).map(Into::into));
        let is_grave = |id| victim.scene.content().conditions.get(id).is_some_and(|def| def.worth <= GRAVE);
        test.grave = self.conditions().any(is_grave)
            || 3 * wounds.iter().map(|it| it.amount).sum::<i32>() >= victim.hp();
        Some(test)
    }

    /// The blow that it deals to a victim.
    pub fn blow(&self, world: &World, victim: Id, wounds: Vec<Wound>) -> Blow {
        let from = self.by.map(|by| (by, world.creature(by).space.footprint()));
        let means = match self.spell {
            Some(_) => damage::Means::Spell,
            None if self.by.is_some() && !self.is_item => damage::Means::Power,
            None => damage::Means::Other,
        };
        Blow { from, means, area: self.area.clone(), explosive: self.explosive, ..Blow::new(victim, wounds) }
    }

    /// Its damage with average dice.
    pub fn typical_wounds(&self) -> Vec<Wound> {
        let damage = |outcome: &Outcome| match outcome {
            Outcome::Damage(dice, kind) => Some(Wound::typical(dice, *kind)),
            _ => None,
        };
        self.outcomes.iter().filter_map(damage).collect()
    }

    /// The type of its first damage.
    pub fn kind(&self) -> Option<DamageKind> {
        self.typical_wounds().first().map(|wound| wound.kind)
    }

    /// Rolls its damage once, and has each victim save and suffer.
    pub(super) fn deliver(&self, world: &mut World, victims: &[Id]) {
        self.deliver_after(world, victims, &[]);
    }

    /// The same, after a hit that has dealt some damage already.
    pub(super) fn deliver_after(&self, world: &mut World, victims: &[Id], dealt: &[(i32, DamageKind)]) {
        if let Some((_, squares)) = &self.area {
            world.record(Happened::Covered { squares: squares.to_vec(), kind: self.kind() });
        }
        let is_open = |it: Creature| self.affects(it) && (!it.is_dead() || self.raises().is_some());
        let victims: Vec<Id> = victims.iter().copied().filter(|&id| is_open(world.creature(id))).collect();
        let (mut results, mut botchers) = (Vec::new(), Vec::new());
        for &id in &victims {
            let roll = self.save_for(world.creature(id)).map(|it| it.roll(world));
            botchers.extend(roll.as_ref().filter(|it| it.is_natural(1) && !it.success).map(|_| id));
            results.push((id, roll.is_some_and(|it| it.success)));
        }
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
            let (halves, why) = self.share(world.creature(victim), saved);
            let own =
                |wound: &Wound| if halves == 2 { wound.clone() } else { wound.clone().scaled(halves, why) };
            let blow = self.blow(world, victim, wounds.iter().map(own).collect());
            let taken = damage::deal(world, Blow { botched: botchers.contains(&victim), ..blow });
            if !saved {
                self.follow_through(world, victim, stood, &[dealt, &taken].concat());
            }
        }
        for outcome in &self.outcomes {
            if let Outcome::ShareHealing(pool) = outcome {
                let shares = share_out(victims.iter().map(|&id| world.creature(id)), i32::from(*pool));
                shares
                    .into_iter()
                    .for_each(|(who, share)| damage::heal_by_magic(world, who, self.by, share, None));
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
    spread(world, Delivery::of(harm, name, by), harm, victim, at, &[]);
}

/// Brings on the harm that rides on a hit, which has `dealt` some damage.
pub(super) fn ride(
    world: &mut World,
    harm: &Harm,
    name: &str,
    by: Id,
    victim: Id,
    dealt: &[(i32, DamageKind)],
) {
    let (delivery, creature) =
        (Delivery { rides: true, ..Delivery::of(harm, name, Some(by)) }, world.creature(victim));
    let space = creature.space;
    if creature.is_dead() {
        delivery.follow_through(world, victim, space, dealt);
    }
    spread(world, delivery, harm, victim, space.at, dealt);
}

fn spread(
    world: &mut World,
    mut delivery: Delivery,
    harm: &Harm,
    victim: Id,
    at: Square,
    dealt: &[(i32, DamageKind)],
) {
    let mut victims = vec![victim];
    if harm.radius > Feet::ZERO || harm.explosive {
        let shape = Shape::Burst(harm.radius.clamp(Feet::ZERO, Feet(500)));
        let origin = Space::cube(at, world.creature(victim).space.z);
        let squares = shape.squares(world.map(), world.metric(), origin, at);
        victims = caught(world, shape, origin, &squares).map(|creature| creature.id).collect();
        delivery.area = Some((at.into(), squares.into()));
    }
    delivery.deliver_after(world, &victims, dealt);
}
