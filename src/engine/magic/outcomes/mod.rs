//! Applies outcomes, whether they come from a spell, a trap, an event or an attack.

mod any_spell;
mod apply;
mod dispel;
mod fixtures;
pub mod healing_pool;

use std::cmp::Reverse;

use bevy::prelude::World;

use super::zones;
use crate::content::{Ability, DamageKind, Dice, Effect, Harm, Is, Outcome, Targets, interned};
use crate::engine::clauses;
use crate::engine::combat::{damage, death, objects};
use crate::engine::events::{
    D20Roll, DamagePart, DamageStep, DamageSteps, GameEvent, Label, Note, WriteJournal, damage_part,
};
use crate::engine::hooks::DamageDice;
use crate::engine::plans::d20_test::SaveCause;
use crate::engine::plans::{D20Test, Damage, DamageSource};
use crate::engine::query::{Cover, cover, obstruction};
use crate::engine::state::conditions::POISONED;
use crate::engine::state::{Creature, Id, OutcomeSet, WorldExt};
use crate::grid::{Area, Feet, Shape, Space, Square};

/// The `worth` at or below which a condition is bad enough to spend a resource on avoiding.
const SERIOUS_WORTH: i8 = -5;

impl OutcomeSet {
    /// Creates the outcomes of a harm, under a name for the log.
    pub fn of(harm: &Harm, name: &str, by: Option<Id>) -> OutcomeSet {
        let (outcomes, save) = (harm.outcomes.clone(), harm.save.map(|(ability, dc)| (ability, dc.into())));
        OutcomeSet {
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

    /// Whether a predicate is given and is true of a target.
    fn finds(&self, victim: Creature, is: Option<&Is>) -> bool {
        is.is_some_and(|is| victim.meets(is, self.by.map(|by| victim.other(by))))
    }

    /// Whether these outcomes can affect a creature, by its type and the power's requirements.
    pub fn affects(&self, other: Creature) -> bool {
        (self.only.is_empty() || self.only.contains(&other.sheet.kind))
            && !self.never.contains(&other.sheet.kind)
            && (self.needs.is_none() || self.finds(other, self.needs.as_ref()))
    }

    /// Whether these outcomes can revive a creature, if it died within this many minutes.
    pub fn can_revive(&self, who: Creature, minutes: u16) -> bool {
        death::can_revive(who, minutes)
            || (who.is_dead() && self.def(who.game_state).is_some_and(|it| it.needs_no_body))
    }

    /// Returns how many halves of the damage a target takes, and the reason if that is fewer than two.
    pub fn share(&self, victim: Creature, saved: bool) -> (i32, &'static str) {
        let own =
            victim.status.effects.iter().filter(|_| self.half).filter_map(|applied| match applied.effect {
                Effect::DamageOnSave(ability, success, failure)
                    if self.save.is_some_and(|it| it.0 == ability) =>
                {
                    Some((if saved { success } else { failure }.min(2), &applied.name))
                }
                _ => None,
            });
        match own.min_by_key(|it| it.0) {
            Some((halves @ ..2, name)) => (
                halves.into(),
                interned(&format!("{} by {name}", ["avoided", "halved"][usize::from(halves)])),
            ),
            None if saved => (self.half.into(), "halved by the save"),
            _ => (2, ""),
        }
    }

    /// Returns the saving throw that a target makes against these outcomes, if any.
    pub fn save_for(&self, victim: Creature) -> Option<D20Test> {
        let (ability, dc) = self.save?;
        let (user, def) = (self.by.map(|by| victim.other(by)), self.def(victim.game_state));
        // A creature makes no saving throw against an ally's helpful power.
        if def.is_some_and(|it| it.targets == Targets::Allies || it.allies_submit)
            && user.is_some_and(|it| it.side() == victim.side())
        {
            return None;
        }
        let cause = SaveCause { by: self.by, is_magic: self.is_magic(), is_spell: self.spell.is_some() };
        let mut test = D20Test::save_from(victim, ability, cause).against(dc);
        test.advantage.extend(
            self.finds(victim, def.and_then(|it| it.resisted_by.as_ref())).then(|| (&self.name).into()),
        );
        if let Some((user, origin)) = user.zip(self.origin).filter(|_| ability == Ability::Dex) {
            let cover = cover::cover(user.as_if_at(origin), victim);
            test.modifiers.extend(cover.bonus().filter(|_| !self.spreads || cover == Cover::Screened));
        }
        test.disadvantage
            .extend(self.finds(victim, def.and_then(|it| it.preys_on.as_ref())).then(|| (&self.name).into()));
        let wounds = self.typical_wounds();
        let poison = (def.is_some_and(|it| it.poison)
            || wounds.iter().any(|wound| wound.kind == DamageKind::Poison))
        .then_some(&POISONED);
        self.conditions().chain(poison).for_each(|id| test.resist(victim, id));
        if self.is_magic() {
            test.against_magic(victim);
        }
        let is_grave =
            |id| victim.game_state.content().conditions.get(id).is_some_and(|def| def.worth <= SERIOUS_WORTH);
        test.is_serious = self.conditions().any(is_grave)
            || 3 * wounds.iter().map(|it| it.amount).sum::<i32>() >= victim.hp();
        Some(test)
    }

    /// Builds the `Damage` that these outcomes deal to a target.
    pub fn blow(&self, world: &World, victim: Id, wounds: Vec<DamagePart>) -> Damage {
        let from = self.by.map(|by| (by, world.creature(by).space.footprint()));
        let means = match self.spell {
            Some(_) => DamageSource::Spell,
            None if self.by.is_some() && !self.is_item => DamageSource::Power,
            None => DamageSource::Other,
        };
        let wounds = wounds.into_iter().map(|it| DamagePart { magical: self.is_magic(), ..it }).collect();
        let spares = self.def(world.game_state()).is_some_and(|it| it.spares);
        Damage {
            from,
            means,
            spares,
            spell_level: self.spell.unwrap_or(0),
            area: self.area.clone(),
            explosive: self.explosive,
            ..Damage::new(victim, wounds)
        }
    }

    /// Returns the damage with average rolls.
    pub fn typical_wounds(&self) -> Vec<DamagePart> {
        let damage = |outcome: &Outcome| match outcome {
            Outcome::Damage(dice, kind) => Some(DamagePart::typical(dice, *kind)),
            _ => None,
        };
        self.outcomes.iter().filter_map(damage).collect()
    }

    /// Returns the first damage type among the outcomes.
    pub fn kind(&self) -> Option<DamageKind> {
        self.typical_wounds().first().map(|wound| wound.kind)
    }

    /// Rolls the damage once, then has each target make its saving throw and take the outcomes.
    pub fn deliver(&self, world: &mut World, victims: &[Id]) {
        self.deliver_after(world, victims, &[]);
    }

    /// Applies the outcomes as [`Self::deliver`] does, after a hit that has already `dealt` some damage.
    pub fn deliver_after(&self, world: &mut World, victims: &[Id], dealt: &[(i32, DamageKind)]) {
        self.deliver_rolled(world, victims, dealt, None);
    }

    pub fn roll_damage(&self, world: &mut World) -> Vec<DamagePart> {
        let damage = self
            .outcomes
            .iter()
            .filter_map(|it| if let Outcome::Damage(dice, kind) = it { Some((dice, *kind)) } else { None });
        let with_rerolls =
            |dice: &Dice| DamageDice { dice: dice.clone(), rerolls: self.rerolls, ..Default::default() };
        damage
            .map(|(dice, kind)| {
                damage::roll_as(world, self.by, &with_rerolls(dice), kind, &(&self.name).into())
            })
            .collect()
    }

    /// Returns one target's share of the damage that is rolled for all.
    pub fn damage_for(&self, victim: Creature, saved: bool, wounds: &[DamagePart]) -> Vec<DamagePart> {
        let is_ravaged = self.finds(victim, self.def(victim.game_state).and_then(|it| it.ravages.as_ref()));
        let most = |it: &DamagePart| DamagePart {
            amount: it.most,
            working: DamageSteps(vec![DamageStep::Source((&self.name).into()), "at its most".into()]),
            ..it.clone()
        };
        let wounds = wounds.iter().map(|it| if is_ravaged { most(it) } else { it.clone() });
        match self.share(victim, saved) {
            (2, _) => wounds.collect(),
            (1, why) => damage_part::halved(wounds, why.into()),
            (halves, why) => wounds.filter(|_| self.half).map(|it| it.scaled(halves, why.into())).collect(),
        }
    }

    /// Applies the outcomes as [`Self::deliver_after`] does, using any damage that is already `rolled`.
    pub fn deliver_rolled(
        &self,
        world: &mut World,
        victims: &[Id],
        dealt: &[(i32, DamageKind)],
        rolled: Option<Vec<DamagePart>>,
    ) {
        if let Some((_, squares)) = &self.area {
            world.record(GameEvent::Covered { squares: squares.to_vec(), kind: self.kind() });
        }
        for &id in victims.iter().filter(|&&it| self.is_blocked_by(world.creature(it))).collect::<Vec<_>>() {
            world.say(id, Note::Blocked { power: Label::new(&self.name) });
        }
        let is_open = |it: Creature| {
            self.affects(it)
                && !self.is_blocked_by(it)
                && self.by.is_none_or(|by| !obstruction::is_sealed_from(it.other(by), it))
                && (!it.is_dead() || self.raises().is_some())
        };
        let victims: Vec<Id> = victims.iter().copied().filter(|&id| is_open(world.creature(id))).collect();
        let save = |&id: &Id| (id, self.save_for(world.creature(id)).map(|it| it.roll(world)));
        let mut results: Vec<(Id, Option<D20Roll>)> = victims.iter().map(save).collect();
        let has_saved = |roll: &Option<D20Roll>| roll.as_ref().is_some_and(|it| it.success);
        let wrecked = self.area.as_ref().filter(|_| self.def(world.game_state()).is_some_and(|it| it.wrecks));
        let is_held = |id: &Id| self.area.is_some() && objects::bond(world.creature(*id)).is_some();
        let held: Vec<Id> = victims.iter().copied().filter(is_held).collect();
        let is_felt =
            wrecked.is_some() || !held.is_empty() || results.iter().any(|it| self.half || !has_saved(&it.1));
        let wounds = rolled.unwrap_or_else(|| if is_felt { self.roll_damage(world) } else { Vec::new() });
        // The furthest targets go first, so that a blast throws nobody into a creature that it is about to
        // move.
        if let Some((centre, _)) = self.area {
            results.sort_by_key(|&(id, _)| Reverse(world.creature(id).space.at.steps_to(centre.at)));
        }
        for (victim, roll) in results {
            let (stood, saved) = (world.creature(victim).space, has_saved(&roll));
            let mut taken = dealt.to_vec();
            if self.half || !saved {
                let blow = self.blow(world, victim, self.damage_for(world.creature(victim), saved, &wounds));
                let botched = roll.as_ref().is_some_and(|it| it.is_natural(1) && !it.success);
                taken.extend(damage::deal(world, Damage { botched, saved, ..blow }));
            }
            if !saved {
                self.apply_effects(world, victim, stood, &taken);
            }
            let short = roll.and_then(|it| Some(it.needs? - it.total)).filter(|_| !saved);
            for outcome in &self.outcomes {
                match outcome {
                    Outcome::Do(effects) if saved && self.half => {
                        clauses::apply_outcome(world, self, victim, effects, true)
                    }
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
            if let (Outcome::Clear(of), Some((_, squares))) = (outcome, &self.area) {
                zones::end_where(world, |it| {
                    it.def.of == *of && it.squares.iter().any(|at| squares.contains(at))
                });
            } else if let Outcome::ShareHealing(pool) = outcome {
                healing_pool::heal(world, self, &victims, (*pool).into());
            }
        }
    }
}

/// Applies a `Harm` to a creature, and to those around it if the harm has a radius.
pub fn harm(world: &mut World, harm: &Harm, name: &str, by: Option<Id>, victim: Id) {
    let space = world.creature(victim).space;
    harm_at(world, harm, name, by, victim, space.at);
}

/// Applies a `Harm` to a creature, with any radius centred on the square `at`.
pub fn harm_at(world: &mut World, harm: &Harm, name: &str, by: Option<Id>, victim: Id, at: Square) {
    spread(world, OutcomeSet::of(harm, name, by), harm, victim, at, &[]);
}

/// Applies the rider of a hit that has `dealt` some damage.
pub fn ride(world: &mut World, harm: &Harm, name: &str, by: Id, victim: Id, dealt: &[(i32, DamageKind)]) {
    let (outcome_set, creature) =
        (OutcomeSet { rides: true, ..OutcomeSet::of(harm, name, Some(by)) }, world.creature(victim));
    let space = creature.space;
    if creature.is_dead() {
        outcome_set.apply_effects(world, victim, space, dealt);
    }
    spread(world, outcome_set, harm, victim, space.at, dealt);
}

fn spread(
    world: &mut World,
    mut outcome_set: OutcomeSet,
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
            .filter(|it| {
                area.catches(&squares, it.space) && !obstruction::walls_off(it.game_state, origin, it.space)
            })
            .map(|it| it.id)
            .collect();
        outcome_set.area = Some((at.into(), squares.into()));
    }
    outcome_set.deliver_after(world, &victims, dealt);
}
