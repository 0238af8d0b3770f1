//! Planning a rest: which hero tends which patient.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bevy::prelude::World;

use crate::content::{Rest, Side, Skill};
use crate::engine::combat::{first_aid, injuries};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Care, Refusal, RestPlan, Verdict};
use crate::engine::state::{Creature, Id, Seat, Seats, WorldExt};

/// Whether a hero is fit to tend another.
pub fn can_tend(who: Creature) -> bool {
    who.is_present() && who.is_character() && !who.is_incapacitated()
}

/// Whether a hero is fit to assist a healer, which takes proficiency in Medicine.
pub fn can_help(who: Creature) -> bool {
    can_tend(who) && who.sheet.training(Skill::Medicine) > 0
}

impl RestPlan {
    /// Returns the default plan, in which the worst injured get the best healers. A scripted hero is tended
    /// only if its script says so.
    pub fn suggested(world: &World, kind: Rest) -> RestPlan {
        let is_patient = |it: &Creature| {
            first_aid::needs_care(*it, kind) && world.resource::<Seats>().of(*it) != Seat::Script
        };
        let mut patients: Vec<Creature> =
            world.side(Side::Party).filter(|it| it.is_character()).filter(is_patient).collect();
        patients
            .sort_by_key(|&who| Reverse(injuries::of(who).map(|it| first_aid::worth(who, it)).sum::<i32>()));
        let mut free: Vec<Creature> = world.side(Side::Party).filter(|&it| can_tend(it)).collect();
        let mut take = |merit: &dyn Fn(Creature) -> Option<i32>| {
            let best = free.iter().enumerate().filter_map(|(place, &it)| Some((merit(it)?, place))).max()?;
            Some(free.remove(best.1).id)
        };
        let mut care = Vec::new();
        for patient in patients {
            let skill =
                |it: Creature| Some(it.sheet.skill(Skill::Medicine) - 5 * i32::from(it.id == patient.id));
            care.extend(take(&skill).map(|healer| Care { healer, patient: patient.id, helper: None }));
        }
        for it in &mut care {
            it.helper = take(&|other| (can_help(other) && other.id != it.patient).then_some(0));
        }
        RestPlan { kind, hit_dice: BTreeMap::new(), care }
    }

    /// Checks that each hero has one job at most, and is fit for it.
    pub fn check(&self, world: &World) -> Verdict {
        let is = |id: Id, fit: fn(Creature) -> bool| world.find(id).is_some_and(fit);
        let (mut workers, mut patients) = (Vec::new(), Vec::new());
        for &Care { healer, patient, helper } in &self.care {
            let is_fit = is(healer, can_tend) && helper.is_none_or(|it| is(it, can_help) && it != patient);
            require(
                is_fit
                    && is(patient, |it| it.is_present() && it.is_character())
                    && !patients.contains(&patient),
                Refusal::BadCare,
            )?;
            patients.push(patient);
            for worker in [healer].into_iter().chain(helper) {
                require(!workers.contains(&worker), Refusal::BadCare)?;
                workers.push(worker);
            }
        }
        Ok(())
    }
}
