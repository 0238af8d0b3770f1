//! A hero who would die can spend a fate point, and be only taken for dead.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{ConditionId, RuleId, Tag};
use crate::engine::combat::{conditions, death, healing};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterChange, BeforeDeath, FightOver, Pools, RulesChanging};
use crate::engine::plans::Pool;
use crate::engine::questions::{Proposal, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{HabitTopic, Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::conditions::{DYING, STABLE};
use crate::engine::state::{Creature, Creatures, Health, Priority, QueryById, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("fate-points"),
    name: "Fate points",
    topic: RuleTopic::Fortune,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A hero who would die can spend a fate point, and be only taken for dead.",
    clauses: &[
        "A hero who spends one is out of the scene: taken for dead by all, and immune to damage.",
        "When the scene ends it wakes with 1 hit point and no failed death saves.",
        "Heroes start with {start}; more come only from beating a monster marked as fated.",
    ],
    rulings: &[
        "It is offered when the hero would die.",
        "The scene is the fight. It also ends when the whole party is down, and the monsters are then still about.",
        "Heroes start with the setting `start`. Each living hero gains one for a beaten monster with `Tag(\"fated\")`.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(start, "The points that a hero starts with")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    start: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { start: 1 }
    }
}

static TAKEN_FOR_DEAD: ConditionId = ConditionId::of("taken-for-dead");

const TOPIC: HabitTopic = HabitTopic::new("spend-a-fate-point", "Spend a fate point");

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Fate(u8);

/// Marks a fated monster whose fate points have been awarded.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct FatePointsAwarded;

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<Fate>("fate")
        .save_component::<FatePointsAwarded>("claimed")
        .add_habit_topic(TOPIC)
        .add_read_only_system(Priority::Normal, show)
        .add_system(Priority::Normal, cheat_death)
        .add_system(Priority::Late, notice)
        .add_system(Priority::Normal, |_: InMut<FightOver>, world: &mut World| wake(world))
        .add_system(Priority::Normal, switched_off);
}

/// Returns a creature's fate points. A creature that has neither spent nor gained any has no `Fate`
/// component.
fn points_of(who: Creature<impl Copy>, fate: Option<&Fate>, settings: &Settings) -> u8 {
    fate.map_or(if who.is_character() { settings.start } else { 0 }, |fate| fate.0)
}

fn points(who: Creature) -> u8 {
    points_of(who, who.world.component(who.id), who.world.resource())
}

fn show(mut shown: InMut<Pools>, creatures: Creatures, fate: QueryById<Fate>, settings: Res<Settings>) {
    let who = creatures.get(shown.who);
    let text = "Fate points. A hero who would die can spend one, and be only taken for dead.";
    shown.pools.extend(who.is_character().then(|| Pool {
        id: Tag::of("fate"),
        name: "Fate".into(),
        left: points_of(who, fate.get(who.id), &settings).into(),
        most: None,
        text: text.into(),
    }));
}

fn cheat_death(InMut(BeforeDeath { who, averted }): InMut<BeforeDeath>, world: &mut World) {
    let (who, hero) = (*who, world.creature(*who));
    let (points, prompt) = (points(hero), message!("about-to-die", "{who} is about to die.").about(who));
    if !hero.has(&TAKEN_FOR_DEAD) {
        if *averted
            || points == 0
            || !ask::offer(world, Proposal { who, topic: TOPIC, prompt, computer_accepts: true })
        {
            return;
        }
        world.insert_component(who, Fate(points - 1));
        world.explain(
            &RULE,
            who,
            message!("spends-fate-point", "{who} spends a fate point, and is taken for dead."),
        );
    }
    *averted = true;
    let bearable = world.creature(who).bearable_exhaustion();
    world.edit(who, |health: &mut Health| {
        (health.hp, health.exhaustion) = (0, health.exhaustion.min(bearable))
    });
    conditions::give(world, who, &TAKEN_FOR_DEAD);
    conditions::remove_where(world, who, |active| active.id == DYING || active.id == STABLE);
    death::stabilise(world, who);
}

fn wake(world: &mut World) {
    for who in world.present().filter(|it| it.has(&TAKEN_FOR_DEAD)).map(|it| it.id).collect::<Vec<_>>() {
        world.explain(&RULE, who, message!("was-not-dead", "{who} was not dead after all."));
        conditions::remove(world, who, &TAKEN_FOR_DEAD);
        healing::restore(world, who, 1, None);
    }
}

fn notice(_: InMut<AfterChange>, world: &mut World) {
    if world.fight().is_none() {
        wake(world);
    }
    let is_prize = |it: &Creature| {
        it.is_down()
            && !it.is_hero()
            && it.is_tagged(Tag::of("fated"))
            && world.component::<FatePointsAwarded>(it.id).is_none()
    };
    for monster in world.creatures().filter(is_prize).map(|it| it.id).collect::<Vec<_>>() {
        world.insert_component(monster, FatePointsAwarded);
        for who in world.heroes() {
            world.insert_component(who, Fate(points(world.creature(who)).saturating_add(1)));
            world.explain_of_two(
                &RULE,
                who,
                monster,
                message!("gains-fate-point", "{who} gains a fate point from {other}."),
            );
        }
    }
}

fn switched_off(InMut(RulesChanging(rules)): InMut<RulesChanging>, world: &mut World) {
    if !rules.has(&RULE) {
        wake(world);
    }
}
