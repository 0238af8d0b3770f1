//! The choice that an event offers the party: who would take each option, at what odds, and what the computer makes of it.

use bevy::ecs::world::World;

use super::level_events;
use crate::content::{EventAction, EventOption, Harm, Outcome, Side};
use crate::engine::clauses;
use crate::engine::dice::Chance;
use crate::engine::events::journal::WriteJournal;
use crate::engine::events::message;
use crate::engine::plans::D20Test;
use crate::engine::questions::{Choice, ChoiceOption, ask};
use crate::engine::state::{Creature, Id, Seat, Seats, WorldExt};

/// An option that is open to the party, with the hero who would take it.
struct OpenOption<'o> {
    option: &'o EventOption,
    hero: Id,
    test: Option<D20Test>,
}

impl<'o> OpenOption<'o> {
    fn of(world: &World, option: &'o EventOption) -> Option<OpenOption<'o>> {
        let is_able = |it: &Creature| {
            it.is_character() && !it.is_incapacitated() && clauses::meets(*it, &option.requirements)
        };
        let with = |hero: Creature| OpenOption {
            option,
            hero: hero.id,
            test: option.roll.map(|(roll, dc)| D20Test::of(hero, roll).against(dc)),
        };
        world.side(Side::Party).filter(is_able).map(with).min_by_key(|it| std::cmp::Reverse(it.chance()))
    }

    fn chance(&self) -> Chance {
        self.test.as_ref().map_or(Chance::CERTAIN, D20Test::chance)
    }

    fn label(&self, world: &World) -> String {
        match &self.test {
            Some(test) => format!(
                "{} ({}, {}: {})",
                self.option.name,
                world.creature(self.hero).name(),
                test.label,
                test.chance()
            ),
            None => self.option.name.clone(),
        }
    }

    /// Returns the option's expected value, in hundredths of a hit point.
    fn worth(&self, world: &World) -> i32 {
        let [won, lost] =
            [&self.option.then, &self.option.otherwise].map(|it| 100 * worth(world.creature(self.hero), it));
        self.chance().of(won) + self.chance().not().of(lost)
    }
}

/// Returns a rough value of some actions to the party, in hit points.
fn worth(hero: Creature, actions: &[EventAction]) -> i32 {
    let (world, content) = (hero.world, hero.game_state.content());
    let of_harm = |who: Creature, harm: &Harm| {
        let effects = harm.outcomes.iter().map(|outcome| match outcome {
            Outcome::Damage(dice, _) => -dice.average(),
            Outcome::Heal(dice) => dice.average().min(who.max_hp() - who.hp()),
            Outcome::Bolster(dice) => dice.average(),
            Outcome::Apply(id, _) if !who.has(id) => {
                content.conditions.get(id).map_or(0, |it| it.worth.into())
            }
            Outcome::Exhaust => -8,
            _ => 0,
        });
        effects.sum::<i32>() / (1 + i32::from(harm.save.is_some()))
    };
    let one = |action: &EventAction| match action {
        EventAction::Monsters(id, count) => {
            content.creatures.get(id).map_or(0, |it| -i32::from(it.hp) * count.average().max(1) / 2)
        }
        EventAction::OneHero(harm) => of_harm(hero, harm),
        EventAction::EveryHero(harm) => world.side(Side::Party).map(|it| of_harm(it, harm)).sum(),
        EventAction::Find(id) => content.items.get(id).map_or(0, |it| 1 + it.price.0.isqrt().min(30) as i32),
        EventAction::Gold(gold) => gold.0.isqrt().min(30) as i32,
        EventAction::Do(effects) => clauses::worth_to_target(hero, hero, effects, 0),
        EventAction::If(requirements, then, otherwise) => {
            let is_met = world.side(Side::Party).any(|it| clauses::meets(it, requirements));
            worth(hero, if is_met { then } else { otherwise })
        }
        EventAction::Say(_) | EventAction::Choice(..) => 0,
    };
    actions.iter().map(one).sum::<i32>().clamp(-1000, 1000)
}

/// Asks the players to pick an option, and carries it out. A person answers if any plays a hero.
pub fn offer(world: &mut World, question: &str, options: &[EventOption]) {
    let mut open: Vec<_> = options.iter().filter_map(|it| OpenOption::of(world, it)).collect();
    let Some(suggested) = (0..open.len()).rev().max_by_key(|&it| open[it].worth(world)) else { return };
    let player = world.side(Side::Party).find(|&it| world.resource::<Seats>().of(it) == Seat::Person);
    let choice = Choice {
        who: player.map_or(open[suggested].hero, |it| it.id),
        prompt: message!("event-choice", "{question}", question).asked(),
        options: ChoiceOption::numbered(open.iter().map(|it| it.label(world))),
        suggested,
        passive: suggested,
    };
    let OpenOption { option, hero, test } = open.swap_remove(ask::ask(world, choice));
    world.narrate(message!("event-chosen", "The party chooses: {option}.", option = &option.name).into());
    let succeeds = test.is_none_or(|it| it.roll(world).success);
    level_events::run_for(world, if succeeds { &option.then } else { &option.otherwise }, Some(hero));
}
