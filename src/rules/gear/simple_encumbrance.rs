//! Each item has a small Weight number, and a hero whose total exceeds its Strength is slowed.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, ConditionId, RuleId};
use crate::engine::combat::conditions;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{Encumbrance, GearChanged, ItemCard};
use crate::engine::query::{Items, items};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("simple-encumbrance"),
    name: "Simple encumbrance",
    topic: RuleTopic::Gear,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Items have a small Weight, and too much of it for a hero's Strength slows it down.",
    clauses: &[
        "An item's Weight is its pounds / 10, but at least 1 from 2 lb: a shortsword is 1 and plate is 6.",
        "Capacity is Strength + {capacity}.",
        "Over Strength + {encumbered}: encumbered, speed -10 ft.",
        "Over Strength + {heavily}: heavily so, speed -20 ft and disadvantage on attacks, checks and saves with Strength, Dexterity or Constitution.",
        "Items are shown as cards.",
    ],
    rulings: &[
        "Weight is rounded down. Only heroes count it.",
        "A hero takes nothing past its capacity. One that is past it anyway is heavily encumbered.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(encumbered, "Added to Strength, the Weight over which a hero is encumbered"),
        setting!(heavily, "The same, for heavily encumbered"),
        setting!(capacity, "The same, for the most that it can carry"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    encumbered: i8,
    heavily: i8,
    capacity: i8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { encumbered: 0, heavily: 5, capacity: 10 }
    }
}

static ENCUMBERED: ConditionId = ConditionId::of("encumbered");

static HEAVILY: ConditionId = ConditionId::of("heavily-encumbered");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .owns_condition(&ENCUMBERED)
        .owns_condition(&HEAVILY)
        .add_read_only_system(Priority::Normal, weigh_load)
        .add_read_only_system(Priority::Normal, examine)
        .add_system(Priority::Normal, slow);
}

fn weight(pounds: u16) -> i32 {
    i32::from(pounds / 10).max((pounds >= 2).into())
}

fn weigh_load(
    InMut(burden): InMut<Encumbrance>,
    creatures: Creatures,
    items: Items,
    settings: Res<Settings>,
) {
    let who = creatures.get(burden.who);
    let over = |more: i8| who.score(Ability::Str) + i32::from(more);
    (burden.unit, burden.weigh, burden.capacity) = ("Weight", weight, over(settings.capacity));
    burden.carried = items.carried_by(who).iter().map(|it| weight(it.pounds)).sum();
    burden.steps =
        vec![(over(settings.encumbered), "Encumbered"), (over(settings.heavily), "Heavily encumbered")];
}

fn examine(InMut(ItemCard { item, facts, .. }): InMut<ItemCard>, items: Items) {
    facts.splice(0..0, items.kind(*item).map(|it| format!("Weight {}", weight(it.pounds))));
}

fn slow(InMut(&mut GearChanged(who)): InMut<GearChanged>, world: &mut World) {
    let hero = world.creature(who);
    let is_slowed = hero.has(&ENCUMBERED) || hero.has(&HEAVILY);
    if !hero.is_character() || hero.is_dead() || (!is_slowed && hero.gear().next().is_none()) {
        return;
    }
    let Encumbrance { carried, steps, .. } = items::encumbrance(hero);
    let passed = steps.iter().rposition(|step| carried > step.0);
    if passed.is_some_and(|step| !hero.has([&ENCUMBERED, &HEAVILY][step.min(1)])) {
        world.explain(
            &RULE,
            who,
            message!("carries-weight", "{who} carries a Weight of {carried}.", carried),
        );
    }
    conditions::set(world, who, &ENCUMBERED, passed == Some(0));
    conditions::set(world, who, &HEAVILY, passed > Some(0));
}
