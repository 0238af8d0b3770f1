//! A hero who fails by 1 to 3 may succeed instead, and roll a cost.

use bevy::prelude::{Component, InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{RuleId, Table};
use crate::engine::combat::tables;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterChange, AfterRoll};
use crate::engine::plans::{D20Kind, D20Test};
use crate::engine::questions::{Proposal, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{
    Applies, HabitTopic, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting,
};
use crate::engine::state::{Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("success-at-a-cost"),
    name: "Success at a cost",
    topic: RuleTopic::Fortune,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A hero who fails by {within} or less may succeed instead, and roll a cost.",
    clauses: &[
        "A hero who fails a check, save or attack by {within} or less may succeed instead and roll a cost, on one table in combat and another outside it.",
        "Damage and other numbers are then rolled afresh.",
        "Asking commits the player.",
        "Monsters cannot; a hero's summons, companions, spell effects and controlled constructs can, and the hero pays.",
    ],
    rulings: &[
        "The two usual tables are ours, in `assets/tables`. The cost is rolled once the action is over.",
        "Not on a natural 1 or a death save; it earns no boon.",
        "In a contest, only the side that rolls second has a number to fail by.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(within, "The most that a roll can fail by"),
        setting!(in_combat, "The table of costs in a fight"),
        setting!(outside_combat, "The table of costs outside one"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    within: u8,
    in_combat: Table,
    outside_combat: Table,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            within: 3,
            in_combat: Table::of("costs-in-combat"),
            outside_combat: Table::of("costs-outside-combat"),
        }
    }
}

const TOPIC: HabitTopic = HabitTopic::new("succeed-at-a-cost", "Succeed at a cost");

/// How many costs a hero has yet to roll.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CostsOwed {
    #[serde(rename = "in_combat")]
    in_combat: u8,
    #[serde(rename = "outside_combat")]
    outside_combat: u8,
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<CostsOwed>("owed")
        .add_habit_topic(TOPIC)
        .add_system(Priority::Normal, offer)
        .add_system(Priority::Late, collect);
}

fn offer(
    InMut(AfterRoll { test: D20Test { kind, .. }, roll }): InMut<AfterRoll>,
    world: &mut World,
) -> Applies {
    let (who, short) = (world.creature(roll.who), roll.needs.unwrap_or(roll.total) - roll.total);
    let is_near = (1..=world.resource::<Settings>().within.into()).contains(&short) && !roll.success;
    let is_barred = roll.is_natural(1) || roll.amended || roll.fails.is_some() || *kind == D20Kind::DeathSave;
    only_if(who.is_hero(), "the roller is a hero")?;
    only_if(is_near, "the roll fails, and only just")?;
    only_if(!is_barred, "the roll is no natural 1, death save or sure failure")?;
    let (payer, is_fighting) = (who.summoner().map_or(who, |id| world.creature(id)), world.fight().is_some());
    let computer_accepts = matches!(kind, D20Kind::Save(_) | D20Kind::Concentration)
        || (is_fighting && 3 * payer.hp() > payer.max_hp());
    let prompt = message!("just-short", "{who}'s {roll} is {short} short.", roll = roll.label.clone(), short);
    let (payer, prompt) = (payer.id, prompt.about(who.id));
    only_if(
        ask::offer(world, Proposal { who: payer, topic: TOPIC, prompt, computer_accepts }),
        "the offer is taken",
    )?;
    (roll.success, roll.total) = (true, roll.total + short);
    world.explain(&RULE, roll.who, message!("succeeds-after-all", "{who} succeeds after all, at a cost."));
    let mut owed = world.remove_component::<CostsOwed>(payer).unwrap_or_default();
    let count = if is_fighting { &mut owed.in_combat } else { &mut owed.outside_combat };
    *count = count.saturating_add(1);
    world.insert_component(payer, owed);
    Ok(())
}

fn collect(_: InMut<AfterChange>, world: &mut World) {
    for who in world
        .creatures()
        .map(|it| it.id)
        .filter(|&who| world.component::<CostsOwed>(who).is_some())
        .collect::<Vec<_>>()
    {
        let (owed, settings) = (
            world.remove_component::<CostsOwed>(who).unwrap_or_default(),
            world.resource::<Settings>().clone(),
        );
        for (count, table) in
            [(owed.in_combat, settings.in_combat), (owed.outside_combat, settings.outside_combat)]
        {
            (0..count).for_each(|_| tables::roll_and_apply(world, &RULE, who, "the cost", &table));
        }
    }
}
