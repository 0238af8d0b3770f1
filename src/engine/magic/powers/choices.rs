//! The choices that a power's user makes as it is used: which option and which targets.

use bevy::prelude::World;

use super::price::PowerCost;
use super::{PowerPlan, aim, scaling};
use crate::content::Aim;
use crate::engine::events::{Label, message};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::{Id, WorldExt};

/// A choice of some of the creatures in a power's area.
#[derive(Clone)]
pub struct TargetChoice {
    /// Every creature in the area.
    pub all: Vec<Id>,
    /// The creatures that can be picked, the likeliest first.
    pub among: Vec<Id>,
    pub count: usize,
    /// Whether the picked creatures are spared. Otherwise they are the only ones affected.
    pub is_spared: bool,
}

impl TargetChoice {
    /// Returns the creatures that are affected, given the `picked` ones.
    pub fn victims(&self, picked: &[Id]) -> Vec<Id> {
        self.all.iter().copied().filter(|it| picked.contains(it) != self.is_spared).collect()
    }

    /// Returns the creatures that are spared, given the affected `victims`.
    pub fn spared(&self, victims: &[Id]) -> Vec<Id> {
        self.among.iter().copied().filter(|it| self.is_spared && !victims.contains(it)).collect()
    }

    /// Asks the user to pick creatures one at a time, or to name those left out if they are fewer. Returns
    /// the picked creatures.
    fn ask(&self, world: &mut World, who: Id, power: &str) -> Vec<Id> {
        let side = world.creature(who).side();
        let mut open: Vec<Id> =
            self.among.iter().copied().filter(|&it| world.creature(it).is_known_to(side)).collect();
        let (spare, mut named) = (open.len().saturating_sub(self.count), Vec::new());
        let is_reversed = spare < self.count;
        if is_reversed {
            open.reverse();
        }
        let is_left_out = is_reversed != self.is_spared;
        let count = spare.min(self.count);
        for number in 1..=count {
            let options = open.iter().map(|&it| ChoiceOption::creature(world.creature(it))).collect();
            let prompt = Prompt::PickTarget { power: Label::new(power), is_left_out, number, count };
            named.push(
                open.remove(ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 })),
            );
        }
        if is_reversed { open } else { named }
    }
}

impl PowerPlan {
    /// Asks the user of an item which level to cast at, up to `highest`, and returns the plan at that level.
    pub(super) fn upcast(&self, world: &mut World, who: Id, highest: u8) -> PowerPlan {
        let (mut planned, lowest) = (PowerPlan { is_level_chosen: true, ..self.clone() }, self.price.level());
        let options = (lowest..=highest).map(|it| ChoiceOption::number(it, format!("Level {it}"))).collect();
        let prompt =
            message!("charges", "Each level above the lowest takes one more of {who}'s charges.").about(who);
        let more = ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 }) as u8;
        (planned.price.fixed_level, planned.price.raised) = (Some(lowest + more), self.price.raised + more);
        (planned.outcome_set.spell, planned.outcome_set.steps) = (Some(lowest + more), planned.price.raised);
        planned.take_option(world.creature(who), self.price.option);
        if let Aim::Missiles(_) = self.price.def.aim {
            planned.victims =
                self.victims.iter().copied().cycle().take(planned.price.count().into()).collect();
        }
        planned
    }

    /// Asks the user for any targets and option still to be chosen, and returns the plan with those choices.
    pub fn chosen(&self, world: &mut World, who: Id) -> PowerPlan {
        let (mut planned, def) = (self.clone(), &self.price.def);
        if let Some(pick) = &self.pick {
            planned.victims = pick.victims(&pick.ask(world, who, &def.name));
            planned.spared = pick.spared(&planned.victims);
        }
        let (user, victims) = (world.creature(who), planned.victims.iter().map(|&it| world.creature(it)));
        let mut open = aim::useful_options(def, self.outcome_set.spell, &victims.collect::<Vec<_>>());
        let brought =
            |option: usize| scaling::later_outcomes(user, &PowerCost { option, ..self.price.clone() });
        // Options that differ only in what a higher slot improves count as one at the lowest slot.
        open.dedup_by(|a, b| brought(*a).iter().all(|it| brought(*b).contains(it)));
        if open.len() > 1 {
            let options =
                open.iter().map(|&it| ChoiceOption::number(it as i32, &def.options[it].0)).collect();
            let prompt = Prompt::PowerOption { who, power: (&def.name).into() };
            let option = open[ask::ask(world, Choice { who, prompt, options, suggested: 0, passive: 0 })];
            planned.take_option(world.creature(who), option);
        }
        planned
    }
}
