//! What each outcome does to one creature.

use bevy::prelude::World;

use super::Delivery;
use crate::content::{ConditionId, DamageKind, Duration, Outcome};
use crate::engine::attack::{Occasion, Strike};
use crate::engine::budget::Budget;
use crate::engine::conditions::{Active, SUMMONED, Until};
use crate::engine::journal::{Manner, Record};
use crate::engine::luck::Purpose;
use crate::engine::points::{Invoked, Lasting};
use crate::engine::*;
use crate::grid::{Feet, Space};

impl Delivery {
    /// Applies everything but damage, to a victim that `stood` in a space before it was dealt `taken`.
    pub(in crate::engine) fn follow_through(
        &self,
        world: &mut World,
        victim: Id,
        stood: Space,
        taken: &[(i32, DamageKind)],
    ) {
        chain::link(world, |world| self.each(world, victim, stood, taken));
    }

    fn each(&self, world: &mut World, victim: Id, stood: Space, taken: &[(i32, DamageKind)]) {
        let user = self.by.unwrap_or(victim);
        let necrotic: i32 = taken.iter().filter(|it| it.1 == DamageKind::Necrotic).map(|it| it.0).sum();
        if self.power.is_some() {
            injuries::by_power(world, victim, self);
        }
        for outcome in &self.outcomes {
            let creature = world.creature(victim);
            match *outcome {
                Outcome::Siphon(halves) => damage::heal(world, user, necrotic * i32::from(halves) / 2, None),
                Outcome::Revive(minutes) if death::can_revive(creature, minutes) => {
                    death::revive(world, victim)
                }
                _ if creature.is_dead() => {}
                Outcome::Damage(..) | Outcome::ShareHealing(_) | Outcome::Revive(_) => {}
                Outcome::Heal(ref dice) | Outcome::HealWithAbility(ref dice) => {
                    let thrown = luck::throw(world, self.by, Purpose::Other, dice, &self.name);
                    if self.spell.is_some() || self.is_item {
                        damage::heal_by_magic(world, victim, self.by, thrown.total(), Some(thrown));
                    } else {
                        damage::heal(world, victim, thrown.total(), Some(thrown));
                    }
                }
                Outcome::Bolster(ref dice) => {
                    let amount = luck::throw(world, self.by, Purpose::Other, dice, &self.name).total();
                    damage::bolster(world, victim, amount);
                }
                Outcome::Injure(ref injury) => injuries::inflict(
                    world,
                    self.rule.as_ref(),
                    victim,
                    (**injury).clone(),
                    taken.iter().map(|it| it.0).sum(),
                ),
                Outcome::Drain => damage::drain(world, victim, necrotic),
                Outcome::Apply(ref id, duration) => self.apply(world, victim, id, duration),
                Outcome::Hold(ref id, dc) => {
                    let dc = dc.map(i32::from).or(self.save.map(|save| save.1));
                    conditions::add(world, victim, Active { dc, ..self.giving(id, Until::Escaped) });
                }
                Outcome::Cure(ref id) => {
                    let ended: Vec<_> = creature
                        .given()
                        .iter()
                        .filter(|it| conditions::cures(creature, id, it))
                        .cloned()
                        .collect();
                    conditions::remove_where(world, victim, |active| ended.contains(active));
                }
                Outcome::Lift(ref rule) => {
                    conditions::remove_where(world, victim, |active| active.rule.as_ref() == Some(rule))
                }
                Outcome::Raise(amount) => damage::heal(world, victim, amount.into(), None),
                // However far the damage has thrown it counts towards the push.
                Outcome::Push(distance) if creature.space.z == stood.z => {
                    let from =
                        self.area.as_ref().map_or(world.creature(user).space.footprint(), |area| area.0);
                    let thrown = Feet::SQUARE * stood.at.steps_to(creature.space.at);
                    falling::push(world, victim, from, distance - thrown);
                }
                Outcome::Push(_) => {}
                Outcome::Exhaust => conditions::exhaust(world, victim),
                Outcome::Stabilise => death::stabilise(world, victim),
                Outcome::Restore => {
                    let level = creature.health().exhaustion.saturating_sub(1);
                    world.edit(victim, |health: &mut Health| health.drained = 0);
                    conditions::set_exhaustion(world, victim, level);
                }
                Outcome::Dispel => self.dispel(world, user, victim),
                Outcome::Destroy(most) if creature.sheet.challenge() <= most => death::kill(world, victim),
                Outcome::Destroy(_) => {}
                Outcome::ExtraAction => world.edit(victim, |Budget { turn, .. }: &mut Budget| {
                    turn.extra_actions = turn.extra_actions.saturating_add(1);
                }),
                Outcome::RecoverSlots(levels) => rest::recover_slots(world, victim, levels),
                Outcome::Teleport => {
                    self.destination
                        .into_iter()
                        .for_each(|to| falling::place(world, victim, to, Manner::Teleport));
                }
                Outcome::Summon(ref base) => {
                    let bond = self.giving(&SUMMONED, Until::Removed);
                    self.destination
                        .into_iter()
                        .for_each(|to| summons::call(world, user, base, to, bond.clone()));
                }
                Outcome::Strike(ref name) => {
                    let strike =
                        world.creature(user).attack_named(name).map(|it| Strike::new(it, Occasion::Granted));
                    // An attack whose own rider is an attack would never end.
                    strike
                        .iter()
                        .filter(|_| !self.rides)
                        .for_each(|it| _ = attack::with_weapon(world, user, victim, it));
                }
                Outcome::Rule(ref what) => {
                    _ = world.announce(Invoked { what: what.clone(), who: victim, by: self.by })
                }
            }
        }
    }

    fn giving(&self, id: &ConditionId, until: Until) -> Active {
        // What a spell has done for good, such as knocking a creature down, is not magic any more.
        let spell = self.spell.filter(|_| until != Until::Removed || self.concentration);
        Active {
            source: self.by,
            concentration: self.concentration,
            spell,
            rule: self.rule.clone(),
            ..Active::new(id, until)
        }
    }

    fn apply(&self, world: &mut World, victim: Id, id: &ConditionId, duration: Duration) {
        let until = Until::after(duration, world.flow().clock, self.by.unwrap_or(victim), victim);
        let escape = self.save.filter(|_| matches!(duration, Duration::MinutesOrSave(_)));
        let active = Active { escape, ..self.giving(id, until) };
        let Lasting { active, changed_by, .. } =
            world.consult(Lasting { duration, save: self.save, active, changed_by: None });
        conditions::add(world, victim, active.clone());
        let is_on = world.creature(victim).given().iter().any(|own| own.escape == active.escape);
        if let Some((rule, (ability, dc))) = changed_by.zip(active.escape).filter(|_| is_on) {
            world.explain(
                rule,
                victim,
                format!("It lasts until {{who}} makes a DC {dc} {} save.", ability.name()),
            );
        }
    }

    fn dispel(&self, world: &mut World, user: Id, victim: Id) {
        let creature = world.creature(victim);
        let (space, strength) = (creature.space, self.spell.unwrap_or(0));
        let around =
            zones::all(world).iter().filter(|zone| zone.holds(space)).map(|zone| zone.delivery.spell);
        let mut levels: Vec<u8> =
            creature.given().iter().map(|it| it.spell).chain(around).flatten().collect();
        levels.sort();
        levels.dedup();
        levels.retain(|&level| reactions::overcomes(world, user, strength, level));
        let ends = |spell: Option<u8>| spell.is_some_and(|level| levels.contains(&level));
        conditions::remove_where(world, victim, |active| ends(active.spell));
        zones::end_where(world, |zone| zone.holds(space) && ends(zone.delivery.spell));
        falling::check_support(world, victim);
    }
}
