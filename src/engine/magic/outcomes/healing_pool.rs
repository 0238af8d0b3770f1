//! A pool of healing that its user shares out.

use bevy::prelude::World;

use crate::content::Effect;
use crate::engine::combat::healing;
use crate::engine::events::Label;
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::{Creature, Id, OutcomeSet, WorldExt};

/// Returns how much healing a creature can take from the pool, which heals nobody past half its maximum.
fn need(patient: Creature) -> i32 {
    if patient.is(&Effect::NoHealing) { 0 } else { (patient.max_hp() / 2 - patient.hp()).max(0) }
}

/// Shares out a pool of healing one point at a time, each to the creature with the fewest hit points.
pub fn share_out<'w>(patients: impl Iterator<Item = Creature<'w>>, pool: i32) -> Vec<(Id, i32)> {
    let mut shares: Vec<(Creature, i32)> = patients.map(|patient| (patient, 0)).collect();
    for _ in 0..pool {
        let needy = shares.iter_mut().filter(|(patient, share)| *share < need(*patient));
        let Some((_, share)) = needy.min_by_key(|(patient, share)| patient.hp() + share) else { break };
        *share += 1;
    }
    shares.into_iter().filter(|&(_, share)| share > 0).map(|(patient, share)| (patient.id, share)).collect()
}

/// Asks a healer for one patient and its share. Returns `None` if the rest is to be shared automatically.
fn ask_for_one(world: &mut World, who: Id, name: &str, patients: &[Id], pool: i32) -> Option<(Id, i32)> {
    let each = patients.iter().map(|&it| ChoiceOption::creature(world.creature(it)));
    let options = [ChoiceOption::word("evenly", "The worst hurt first")].into_iter().chain(each).collect();
    let prompt = Prompt::ShareHealing { power: Label::new(name), pool };
    let patient = *patients
        .get(ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 }).checked_sub(1)?)?;
    let most = need(world.creature(patient)).min(pool);
    let amounts: Vec<i32> = (1..=most).rev().filter(|&it| it == most || it == 1 || it % 5 == 0).collect();
    let prompt = Prompt::HealingAmount { patient };
    let options = amounts.iter().map(|&it| ChoiceOption::number(it, it.to_string())).collect();
    Some((patient, *amounts.get(ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 }))?))
}

/// Heals creatures from a pool. If the pool is too small for them all, its user divides it.
pub(super) fn heal(world: &mut World, outcome_set: &OutcomeSet, victims: &[Id], mut pool: i32) {
    let mut patients: Vec<Id> = victims.iter().copied().filter(|&it| need(world.creature(it)) > 0).collect();
    let mut shares = Vec::new();
    while let Some(who) = outcome_set.by.filter(|_| patients.len() > 1 && pool > 0)
        && patients.iter().map(|&it| need(world.creature(it))).sum::<i32>() > pool
        && let Some((patient, share)) = ask_for_one(world, who, &outcome_set.name, &patients, pool)
    {
        patients.retain(|&it| it != patient);
        shares.push((patient, share));
        pool -= share;
    }
    shares.extend(share_out(patients.iter().map(|&it| world.creature(it)), pool));
    shares
        .into_iter()
        .for_each(|(who, share)| healing::heal_by_magic(world, who, outcome_set.by, share, None));
}
