//! Makes outcomes happen, whether a spell, a trap, an event or a bite brings them.

mod dispel;
mod each;
mod share;

pub use share::share_out;

use std::cmp::Reverse;
use std::sync::Arc;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::conditions::POISONED;
use super::d20::Test;
use super::damage::{Blow, Wound};
use super::journal::{Happened, Record};
use super::*;
use crate::content::Targets;
use crate::content::{
    Ability, ConditionId, CreatureDef, CreatureKind, DamageKind, Effect, Harm, Outcome, RuleId,
};
use crate::content::{Is, PowerDef};
use crate::grid::Area;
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
    /// It is magic, though no spell.
    pub magical: bool,
    /// How many slot levels it was raised by.
    pub steps: u8,
    /// It goes round corners.
    pub spreads: bool,
    /// It affects only those of whom this is true.
    pub needs: Option<Is>,
    /// Where it comes from, if cover counts against it.
    #[serde(skip)]
    pub(super) origin: Option<Space>,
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
            magical: harm.magical,
            needs: harm.needs.clone(),
            ..Default::default()
        }
    }

    /// The power that it is.
    fn def<'w>(&self, scene: &'w Scene) -> Option<&'w PowerDef> {
        scene.content().powers.get(self.power.as_ref()?).map(|it| &**it)
    }

    fn is_magic(&self) -> bool {
        self.magical || self.spell.is_some()
    }

    /// Whether something that its power asks is true of a victim.
    fn finds(&self, victim: Creature, is: Option<&Is>) -> bool {
        is.is_some_and(|is| victim.meets(is, self.by.map(|by| victim.other(by))))
    }

    /// Whether it does anything to a creature such as this.
    pub fn affects(&self, other: Creature) -> bool {
        (self.only.is_empty() || self.only.contains(&other.sheet.kind))
            && !self.never.contains(&other.sheet.kind)
            && (self.needs.is_none() || self.finds(other, self.needs.as_ref()))
    }

    /// Whether a creature has something that stops it.
    pub fn is_blocked_by(&self, other: Creature) -> bool {
        other.effects().any(|it| matches!(it, Effect::Blocks(id) if Some(id) == self.power.as_ref()))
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
        let (user, def) = (self.by.map(|by| victim.other(by)), self.def(victim.scene));
        // Nobody dodges a friend's help.
        if def.is_some_and(|it| it.targets == Targets::Allies)
            && user.is_some_and(|it| it.side() == victim.side())
        {
            return None;
        }
        let mut test = Test::save(victim, ability).against(dc);
        if let Some((user, origin)) = user.zip(self.origin).filter(|_| ability == Ability::Dex) {
            let cover = attack::cover(user.supposing(origin), victim);
            test.modifiers
                .extend(cover.bonus().filter(|_| !self.spreads || cover == attack::Cover::Screened));
        }
        test.disadvantage
            .extend(self.finds(victim, def.and_then(|it| it.preys_on.as_ref())).then(|| (&self.name).into()));
        let wounds = self.typical_wounds();
        let poison = (def.is_some_and(|it| it.poison)
            || wounds.iter().any(|wound| wound.kind == DamageKind::Poison))
        .then_some(&POISONED);
        self.conditions().chain(poison).for_each(|id| test.resist(victim, id));
        test.advantage
            .extend(victim.why(&Effect::MagicResistance).filter(|_| self.is_magic()).map(Into::into));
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
        let wounds = wounds.into_iter().map(|it| Wound { magical: self.is_magic(), ..it }).collect();
        let spares = self.def(world.scene()).is_some_and(|it| it.spares);
        Blow {
            from,
            means,
            spares,
            area: self.area.clone(),
            explosive: self.explosive,
            ..Blow::new(victim, wounds)
        }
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
        self.deliver_rolled(world, victims, dealt, None);
    }

    pub(super) fn roll_damage(&self, world: &mut World) -> Vec<Wound> {
        let damage = self
            .outcomes
            .iter()
            .filter_map(|it| if let Outcome::Damage(dice, kind) = it { Some((dice, *kind)) } else { None });
        damage.map(|(dice, kind)| damage::roll(world, self.by, dice, kind, &self.name)).collect()
    }

    /// The wounds of one victim, out of those that were rolled for all.
    fn wounds_for(&self, victim: Creature, saved: bool, wounds: &[Wound]) -> Vec<Wound> {
        let is_ravaged = self.finds(victim, self.def(victim.scene).and_then(|it| it.ravages.as_ref()));
        let most = |it: &Wound| Wound {
            amount: it.most,
            working: format!("{}, at its most", self.name),
            ..it.clone()
        };
        let wounds = wounds.iter().map(|it| if is_ravaged { most(it) } else { it.clone() });
        match self.share(victim, saved) {
            (2, _) => wounds.collect(),
            (1, why) => damage::halved(wounds, why),
            (halves, why) => wounds.filter(|_| self.half).map(|it| it.scaled(halves, why)).collect(),
        }
    }

    /// The same, with any damage that has been `rolled` already.
    pub(super) fn deliver_rolled(
        &self,
        world: &mut World,
        victims: &[Id],
        dealt: &[(i32, DamageKind)],
        rolled: Option<Vec<Wound>>,
    ) {
        if let Some((_, squares)) = &self.area {
            world.record(Happened::Covered { squares: squares.to_vec(), kind: self.kind() });
        }
        for &id in victims.iter().filter(|&&it| self.is_blocked_by(world.creature(it))).collect::<Vec<_>>() {
            world.say(id, format!("{} does nothing to {{who}}.", self.name));
        }
        let is_open = |it: Creature| {
            self.affects(it) && !self.is_blocked_by(it) && (!it.is_dead() || self.raises().is_some())
        };
        let victims: Vec<Id> = victims.iter().copied().filter(|&id| is_open(world.creature(id))).collect();
        let save = |&id: &Id| (id, self.save_for(world.creature(id)).map(|it| it.roll(world)));
        let mut results: Vec<(Id, Option<d20::Roll>)> = victims.iter().map(save).collect();
        let has_saved = |roll: &Option<d20::Roll>| roll.as_ref().is_some_and(|it| it.success);
        let wrecked = self.area.as_ref().filter(|_| self.def(world.scene()).is_some_and(|it| it.wrecks));
        let is_held = |id: &Id| self.area.is_some() && objects::bond(world.creature(*id)).is_some();
        let held: Vec<Id> = victims.iter().copied().filter(is_held).collect();
        let is_felt =
            wrecked.is_some() || !held.is_empty() || results.iter().any(|it| self.half || !has_saved(&it.1));
        let wounds = rolled.unwrap_or_else(|| if is_felt { self.roll_damage(world) } else { Vec::new() });
        // The furthest go first, so that a blast does not throw anyone into a creature that it is about to move.
        if let Some((centre, _)) = self.area {
            results.sort_by_key(|&(id, _)| Reverse(world.creature(id).space.at.steps_to(centre.at)));
        }
        for (victim, roll) in results {
            let (stood, saved) = (world.creature(victim).space, has_saved(&roll));
            let mut taken = dealt.to_vec();
            if self.half || !saved {
                let blow = self.blow(world, victim, self.wounds_for(world.creature(victim), saved, &wounds));
                let botched = roll.as_ref().is_some_and(|it| it.is_natural(1) && !it.success);
                taken.extend(damage::deal(world, Blow { botched, ..blow }));
            }
            if !saved {
                self.follow_through(world, victim, stood, &taken);
            }
            let short = roll.and_then(|it| Some(it.needs? - it.total)).filter(|_| !saved);
            for outcome in &self.outcomes {
                match outcome {
                    Outcome::OnSave(then) if saved => self.also(world, victim, then, &taken),
                    Outcome::FailedBy(margin, then) if short >= Some((*margin).into()) => {
                        self.also(world, victim, then, &taken)
                    }
                    _ => {}
                }
            }
        }
        objects::damage_bonds(world, &held, &wounds);
        if let Some((_, squares)) = wrecked {
            objects::wreck(world, squares, &wounds);
        }
        if let Some((_, squares)) =
            self.area.as_ref().filter(|_| self.typical_wounds().iter().any(|it| it.kind == DamageKind::Fire))
        {
            zones::ignite(world, squares);
        }
        for outcome in &self.outcomes {
            if let Outcome::ShareHealing(pool) = outcome {
                share::heal(world, self, &victims, (*pool).into());
            }
        }
    }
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
        let area = Area::new(shape, world.map(), origin, origin);
        let squares = area.squares(world.map(), world.metric(), origin);
        victims = world
            .present()
            .filter(|it| area.catches(&squares, it.space) && !zones::walls_off(it.scene, origin, it.space))
            .map(|it| it.id)
            .collect();
        delivery.area = Some((at.into(), squares.into()));
    }
    delivery.deliver_after(world, &victims, dealt);
}
