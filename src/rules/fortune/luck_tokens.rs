//! Fortune gives +1 on d20 rolls and misfortune -1, and the two cancel out.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{ConditionId, Rest, RuleId, Tag};
use crate::engine::combat::conditions;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{DmActions, Pools, RestEnd, RuleTriggered};
use crate::engine::plans::{D20Test, DmAction, Pool};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, only_if, setting};
use crate::engine::state::{Creature, Creatures, Id, Priority, QueryById, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("luck-tokens"),
    name: "Luck tokens",
    topic: RuleTopic::Fortune,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Fortune gives +{bonus} on d20 rolls and misfortune -{bonus}, and the two cancel out.",
    clauses: &[
        "Fortune and misfortune tokens cancel out.",
        "Any fortune left makes a creature lucky: +{bonus} on attacks, saves and checks. Any misfortune makes it unlucky: -{bonus}.",
        "A long rest clears both.",
    ],
    rulings: &[
        "Tokens come from the DM, and from whatever has `Rule(\"fortune\")` or `Rule(\"misfortune\")`: a Lucky Coin, an event, a row of a table.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(bonus, "Added for the lucky, and taken from the unlucky")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    bonus: i8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { bonus: 1 }
    }
}

static LUCKY: ConditionId = ConditionId::of("lucky");

static UNLUCKY: ConditionId = ConditionId::of("unlucky");

const FORTUNE: Tag = Tag::of("fortune");

const MISFORTUNE: Tag = Tag::of("misfortune");

/// A creature's fortune tokens minus its misfortune tokens.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Tokens(i32);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<Tokens>("tokens")
        .owns_condition(&LUCKY)
        .owns_condition(&UNLUCKY)
        .add_read_only_system(Priority::Normal, add_bonus)
        .add_read_only_system(Priority::Normal, show)
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, gain)
        .add_system(Priority::Normal, clear);
}

/// Returns a creature's net tokens. A creature that was given the condition directly counts as having one.
fn balance(who: Creature<impl Copy>, tokens: Option<&Tokens>) -> i32 {
    tokens.map_or_else(|| i32::from(who.has(&LUCKY)) - i32::from(who.has(&UNLUCKY)), |it| it.0)
}

fn set(world: &mut World, who: Id, balance: i32) {
    world.insert_component(who, Tokens(balance));
    conditions::set(world, who, &LUCKY, balance > 0);
    conditions::set(world, who, &UNLUCKY, balance < 0);
}

fn add_bonus(
    mut test: InMut<D20Test>,
    creatures: Creatures,
    tokens: QueryById<Tokens>,
    settings: Res<Settings>,
) -> Applies {
    let sign = balance(creatures.get(test.who), tokens.get(test.who)).signum();
    only_if(sign != 0, "the creature holds a token")?;
    test.add(sign * i32::from(settings.bonus), RULE.reason(if sign > 0 { "lucky" } else { "unlucky" }));
    Ok(())
}

fn show(mut shown: InMut<Pools>, creatures: Creatures, tokens: QueryById<Tokens>) {
    let balance = balance(creatures.get(shown.who), tokens.get(shown.who));
    let (id, name) = if balance > 0 { (FORTUNE, "Fortune") } else { (MISFORTUNE, "Misfortune") };
    let text = "Fortune and misfortune cancel out, and a long rest clears both.";
    shown.pools.extend((balance != 0).then(|| Pool {
        id,
        name: name.into(),
        left: balance.abs(),
        most: None,
        text: text.into(),
    }));
}

fn offer(mut asked: InMut<DmActions>) {
    asked.list.push(DmAction { id: FORTUNE, name: "Fortune", text: "Give it a token of fortune." });
    asked.list.push(DmAction { id: MISFORTUNE, name: "Misfortune", text: "Give it a token of misfortune." });
}

fn gain(InMut(&mut RuleTriggered { ref what, who, .. }): InMut<RuleTriggered>, world: &mut World) {
    if let change @ (1 | -1) = i32::from(*what == FORTUNE) - i32::from(*what == MISFORTUNE) {
        world.explain(&RULE, who, message!("gains-token", "{who} gains a token of {what}.", what));
        set(world, who, balance(world.creature(who), world.component(who)) + change);
    }
}

fn clear(rested: InMut<RestEnd>, world: &mut World) {
    if rested.kind == Rest::Long {
        set(world, rested.who, 0);
    }
}
