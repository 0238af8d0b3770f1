//! Damage, healing, dying and death.

use std::sync::Arc;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use super::conditions::{Active, Conditions, DEAD, DYING, STABLE, Until};
use super::d20::{Kind, Test};
use super::dm::amend;
use super::journal::{Happened, Record};
use super::luck::{Purpose, Thrown};
use super::*;
use crate::content::{Ability, DamageKind, Dice, Effect};
use crate::grid::{Footprint, Square};

/// Damage of one type, and how it came to be this much.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wound {
    pub amount: i32,
    pub kind: DamageKind,
    /// The working: its dice, and whatever halved or doubled it.
    pub working: String,
}

impl Wound {
    /// The wound that these dice deal on average, for a preview.
    pub fn typical(dice: &Dice, kind: DamageKind) -> Wound {
        Wound { amount: dice.average().max(0), kind, working: String::new() }
    }

    /// The same wound at `times` halves of its size.
    pub fn scaled(mut self, halves: i32, why: &str) -> Wound {
        self.amount = self.amount * halves / 2;
        self.working += &format!(", {why}");
        self
    }
}

/// Rolls damage.
pub fn roll(world: &mut World, roller: Option<Id>, dice: &Dice, kind: DamageKind, label: &str) -> Wound {
    let thrown = luck::throw(world, roller, Purpose::Damage, dice, &format!("{label} damage"));
    Wound { amount: thrown.total().max(0), kind, working: format!("{label} {thrown}") }
}

/// Damage on its way to a creature.
#[derive(Clone, Debug)]
pub struct Blow {
    pub target: Id,
    pub wounds: Vec<Wound>,
    pub critical: bool,
    /// Who struck it, and from where. A fall, an impact or a fire has nobody.
    pub from: Option<(Id, Footprint)>,
    /// The area that it came over: its centre, and its squares.
    pub area: Option<(Footprint, Arc<[Square]>)>,
    pub explosive: bool,
    /// The DM has ruled that it throws nobody.
    pub gentle: bool,
    /// It cannot take the last hit point.
    pub spares: bool,
}

impl Blow {
    /// Damage from nobody in particular.
    pub fn new(target: Id, wounds: Vec<Wound>) -> Blow {
        Blow {
            target,
            wounds,
            critical: false,
            from: None,
            area: None,
            explosive: false,
            gentle: false,
            spares: false,
        }
    }
}

/// What a creature takes of some wounds, after immunity, resistance and vulnerability.
pub fn after_defences(target: Creature, wounds: &[Wound]) -> Vec<Wound> {
    let mut by_kind: Vec<Wound> = Vec::new();
    for wound in wounds {
        match by_kind.iter_mut().find(|same| same.kind == wound.kind) {
            Some(same) => {
                same.amount += wound.amount;
                same.working += &format!(" + {}", wound.working);
            }
            None => by_kind.push(wound.clone()),
        }
    }
    let defend = |mut wound: Wound| {
        if target.is(&Effect::Immune(wound.kind)) {
            return wound.scaled(0, "immune");
        }
        if target.is(&Effect::Resists(wound.kind)) || target.is(&Effect::ResistsAll) {
            wound = wound.scaled(1, "halved by resistance");
        }
        if target.is(&Effect::Vulnerable(wound.kind)) {
            wound.scaled(4, "doubled by vulnerability")
        } else {
            wound
        }
    };
    by_kind.into_iter().map(defend).collect()
}

/// Deals a blow, and everything that follows from it.
pub fn deal(world: &mut World, blow: Blow) {
    let (who, target) = (blow.target, world.creature(blow.target));
    if target.is_dead() || blow.wounds.is_empty() {
        return;
    }
    let mut wounds = after_defences(target, &blow.wounds);
    if let Some(amount) = amend::next_figure(world) {
        wounds = vec![Wound { amount, kind: wounds[0].kind, working: "the DM's ruling".into() }];
    }
    let mut most = if blow.spares { (target.hp() - 1).max(0) } else { i32::MAX };
    for wound in &mut wounds {
        wound.amount = wound.amount.min(most);
        most -= wound.amount;
    }
    let taken: Vec<_> = wounds.iter().map(|wound| (wound.amount, wound.kind)).collect();
    let total: i32 = taken.iter().map(|(amount, _)| amount).sum();
    let before = target.hp();
    let hp = (before - total).max(0);
    world.edit(who, |health: &mut Health| health.hp = hp);
    world.record(Happened::Damaged { who, wounds, hp });
    if total > 0 {
        conditions::remove_with(world, who, &Effect::EndsOnDamage);
        if hp == 0 {
            let holy = taken.iter().any(|&(amount, kind)| amount > 0 && kind == DamageKind::Radiant);
            run_out(world, who, total, before, blow.critical, holy);
        } else if conditions::is_concentrating(world, who) {
            let mut test = Test::save(world.creature(who), Ability::Con).against((total / 2).max(10));
            test.label = "concentration save".into();
            if !test.roll(world).success {
                conditions::end_concentration(world, who);
            }
        }
    }
    world.announce(points::AfterDamage { blow, taken });
}

/// A blow has left a creature at 0 hit points.
fn run_out(world: &mut World, who: Id, damage: i32, before: i32, critical: bool, holy: bool) {
    let creature = world.creature(who);
    let (is_hero, massive) = (creature.is_hero(), damage - before >= creature.max_hp());
    if creature.is(&Effect::Undying)
        && !critical
        && !holy
        && d20::saves(world, who, Ability::Con, damage.saturating_add(5))
    {
        world.say(who, "{who} refuses to fall.");
        restore(world, who, 1, None);
    } else if !is_hero || massive {
        kill(world, who);
    } else {
        conditions::give(world, who, &DYING);
        conditions::remove(world, who, &STABLE);
        if before == 0 {
            mark_death_saves(world, who, 0, 1 + u8::from(critical));
        }
    }
}

/// Kills a creature outright.
pub fn kill(world: &mut World, who: Id) {
    if world.creature(who).is_dead() {
        return;
    }
    world.edit(who, |health: &mut Health| health.hp = 0);
    world.put(who, Conditions(vec![Active::new(&DEAD, Until::Removed)]));
    conditions::refresh(world, who);
    world.record(Happened::Gained { who, condition: DEAD.clone() });
    conditions::end_concentration(world, who);
    falling::check_support(world, who);
}

/// Heals a creature that can be healed.
pub fn heal(world: &mut World, who: Id, amount: i32, thrown: Option<Thrown>) {
    if !world.creature(who).is(&Effect::NoHealing) {
        restore(world, who, amount, thrown);
    }
}

fn restore(world: &mut World, who: Id, amount: i32, thrown: Option<Thrown>) {
    let creature = world.creature(who);
    let amount = amend::next_figure(world).unwrap_or(amount).min(creature.max_hp() - creature.hp()).max(0);
    let hp = creature.hp() + amount;
    world.record(Happened::Healed { who, amount, thrown, hp });
    if amount > 0 {
        world.edit(who, |health: &mut Health| {
            *health = Health { hp, exhaustion: health.exhaustion, ..Default::default() }
        });
        conditions::remove_where(world, who, |active| active.id == DYING || active.id == STABLE);
    }
}

/// Ends a dying creature's death saves.
pub fn stabilise(world: &mut World, who: Id) {
    if world.creature(who).has(&DYING) {
        world.edit(who, |health: &mut Health| (health.saves_passed, health.saves_failed) = (0, 0));
        conditions::give(world, who, &STABLE);
        conditions::remove(world, who, &DYING);
    }
}

pub(super) fn death_save(world: &mut World, who: Id) {
    let roll = Test::new(world.creature(who), Kind::DeathSave, "death save", &[]).against(10).roll(world);
    match roll.face {
        20 if !roll.amended => restore(world, who, 1, None),
        1 if !roll.amended => mark_death_saves(world, who, 0, 2),
        _ => mark_death_saves(world, who, u8::from(roll.success), u8::from(!roll.success)),
    }
}

fn mark_death_saves(world: &mut World, who: Id, passed: u8, failed: u8) {
    let health = world.creature(who).own::<Health>();
    let (passed, failed) =
        (health.saves_passed.saturating_add(passed), health.saves_failed.saturating_add(failed).min(3));
    world.edit(who, |health: &mut Health| (health.saves_passed, health.saves_failed) = (passed, failed));
    world.say(who, format!("{{who}} has passed {passed} and failed {failed} of three death saves."));
    if failed >= 3 {
        kill(world, who);
    } else if passed >= 3 {
        stabilise(world, who);
    }
}
