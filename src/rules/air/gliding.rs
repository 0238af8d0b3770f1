//! A flyer can trade height for distance.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use super::flight;
use super::flight::FALLING;
use crate::content::{Ability, ConditionId, Cost, Effect, RuleId, Tag};
use crate::engine::combat::{conditions, spending};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::events::{MoveKind, WriteJournal, message};
use crate::engine::hooks::{
    BeforeFall, MayMove, OfferTaken, Offers, PreviewFall, RulesChanging, StepCost, Stepped, TimePassed,
    TurnEnd,
};
use crate::engine::movement::{falling, planning};
use crate::engine::plans::Offer;
use crate::engine::query::budget;
use crate::engine::questions::{Proposal, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{HabitTopic, Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::conditions::{FLYING, PRONE};
use crate::engine::state::{
    Creature, Creatures, GameState, Id, Planner, Priority, QueryById, Seconds, WorldExt,
};
use crate::grid::{Feet, Space};

pub static RULE: Rule = Rule {
    id: RuleId::of("gliding"),
    name: "Gliding",
    topic: RuleTopic::Flight,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[RuleId::of("flight")],
    excludes: &[],
    summary: "A flyer or faller may glide {ratio} ft across for every foot that it sinks, and land unhurt.",
    clauses: &[
        "Unless restrained or incapacitated, a flyer may start to glide on its turn, for no action, and a faller with its reaction. A creature that can hover cannot glide.",
        "Each turn a glider sinks {sinks} x its flying speed, paying 5 ft of movement per 10 ft, and may travel {ratio} ft across per foot sunk. Dash sinks it as much again.",
        "Landing from a glide does no damage.",
        "On its turn it may pay half its flying speed to fly again. It can do that as often as its Dexterity modifier (at least once), and then needs a minute without flying.",
    ],
    rulings: &[
        "Only height really lost buys distance: with the usual settings, from 20 ft up, 40 ft across.",
        "A path is glided or walked, never both. Landing ends the glide, on its feet.",
        "Sinking not used for travel happens as the turn ends.",
        "Gliding out of a fall removes the prone condition.",
        "Nobody glides off turn, and a glider sinks even with no movement left.",
        "A minute of gliding counts as a minute without flying.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(ratio, "The feet across that one foot of height buys"),
        setting!(sinks, "How many times its flying speed a glider sinks each turn"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    ratio: u8,
    sinks: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { ratio: 2, sinks: 2 }
    }
}

impl Settings {
    /// Returns the height lost by gliding this far, in whole squares: rounded down, and rounded up.
    fn height_for(&self, across: Feet) -> (Feet, Feet) {
        let per_square = i32::from(self.ratio.max(1));
        (
            Feet::SQUARE * (across.squares() / per_square),
            Feet::SQUARE * ((across.squares() + per_square - 1) / per_square),
        )
    }
}

/// Returns the movement that sinking costs: 5 ft for each 10 ft or part of it.
fn sink_cost(sunk: Feet) -> Feet {
    Feet::SQUARE * ((sunk.0 + 9) / 10)
}

/// A creature's recent gliding and flying.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wings {
    /// How far the creature has glided this turn.
    #[serde(rename = "across")]
    across: Feet,
    /// How often the creature has gone from gliding to flying since it last spent a minute without flying.
    #[serde(rename = "recoveries")]
    recoveries: i32,
    /// How long the creature has gone without flying.
    #[serde(rename = "rested")]
    rested: Seconds,
}

/// The condition of a glider.
pub static GLIDING: ConditionId = ConditionId::of("gliding");

/// The action that starts a glide.
pub const GLIDE: Tag = Tag::of("glide");

/// The action that ends a glide and resumes flying.
pub const FLY: Tag = Tag::of("fly");
const TOPIC: HabitTopic = HabitTopic::new("glide", "Glide");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<Wings>("wings")
        .add_habit_topic(TOPIC)
        .add_read_only_system(Priority::Normal, offer)
        .add_read_only_system(Priority::Normal, mention_in_a_preview)
        .add_system(Priority::Normal, perform)
        .add_system(Priority::Normal, offer_to_a_faller)
        .add_system(Priority::Normal, sink)
        .add_system(Priority::Normal, rest_wings)
        .add_system(Priority::Normal, switched_off);
    rule.while_anyone_has([&GLIDING])
        .add_read_only_system(Priority::Normal, only_on_its_turn)
        .add_read_only_system(Priority::Normal, slope)
        .add_system(Priority::Normal, count_step);
}

fn wings(world: &World, who: Id) -> Wings {
    world.component(who).copied().unwrap_or_default()
}

fn can_glide(who: Creature) -> Verdict {
    if who.is(&Effect::Hovers) {
        RULE.refuse("A creature that can hover cannot glide.")
    } else if !flight::is_free(who) {
        RULE.refuse("They cannot glide while restrained or incapacitated.")
    } else if who.has(&FALLING) {
        budget::can_pay(who, Cost::Reaction)
    } else if who.has(&FLYING) {
        require(who.has_turn(), Refusal::NotYourTurn)
    } else {
        RULE.refuse("Only a creature that is flying or falling can start to glide.")
    }
}

fn can_fly_again(who: Creature) -> Verdict {
    let (needs, left) = (who.flying_speed() / 2, who.movement_left());
    require(who.has(&GLIDING), Refusal::NotKnown).and(planning::may_move(who))?;
    if wings(who.world, who.id).recoveries >= who.modifier(Ability::Dex).max(1) {
        return RULE.refuse("Their wings need a minute without flying.");
    }
    require(needs <= left, Refusal::TooFar { needs, left })
}

fn offer(mut offers: InMut<Offers>, planner: Planner) {
    let who = planner.get(offers.who);
    if who.has(&GLIDING) {
        let text = "Stop gliding and fly, for half your flying speed.";
        offers.list.push(Offer { key: Some('G'), ..Offer::new(FLY, "Fly again", text, can_fly_again(who)) });
    } else if who.wings() > Feet::ZERO {
        let text = "Glide across as you sink, and land unhurt. It takes no action.";
        offers.list.push(Offer { key: Some('G'), ..Offer::new(GLIDE, "Glide", text, can_glide(who)) });
    }
}

fn perform(InMut(&mut OfferTaken { who, ref action, .. }): InMut<OfferTaken>, world: &mut World) {
    if *action == GLIDE {
        start(world, who);
    } else if *action == FLY {
        let used = wings(world, who);
        spending::spend_movement(world, who, world.creature(who).flying_speed() / 2);
        world.insert_component(who, Wings { recoveries: used.recoveries + 1, ..Default::default() });
        take_to_flying(world, who);
        // An odd square of the glide has not been paid for in height yet.
        let (flyer, (sunk, needed)) =
            (world.creature(who), world.resource::<Settings>().height_for(used.across));
        let to = Space { z: flyer.space.z - (needed - sunk).min(flyer.drop()), ..flyer.space };
        falling::place(world, who, to, MoveKind::Step);
    }
}

fn take_to_flying(world: &mut World, who: Id) {
    conditions::remove(world, who, &GLIDING);
    conditions::give(world, who, &FLYING);
}

fn start(world: &mut World, who: Id) {
    RULE.count(world);
    if world.creature(who).has(&FALLING) {
        spending::pay(world, who, Cost::Reaction);
        conditions::remove(world, who, &PRONE);
    }
    conditions::remove_with(world, who, &Effect::Aloft);
    conditions::give(world, who, &GLIDING);
}

fn offer_to_a_faller(fall: InMut<BeforeFall>, world: &mut World) {
    let faller = world.creature(fall.who);
    if faller.has(&FALLING) && can_glide(faller).is_ok() {
        let prompt = message!(
            "may-glide",
            "{who} is falling from {height}. Gliding takes a reaction.",
            height = faller.drop()
        )
        .about(fall.who);
        if ask::offer(world, Proposal { who: fall.who, topic: TOPIC, prompt, computer_accepts: true }) {
            start(world, fall.who);
        }
    }
}

fn mention_in_a_preview(mut fall: InMut<PreviewFall>, planner: Planner) {
    let who = planner.get(fall.who);
    if who.wings() > Feet::ZERO && !who.is(&Effect::Hovers) && flight::is_free(who) && who.can_react() {
        fall.lines.push("Gliding, as a reaction, lands unhurt".into());
    }
}

fn only_on_its_turn(mut asked: InMut<MayMove>, creatures: Creatures) {
    let who = creatures.get(asked.who);
    if who.has(&GLIDING) && !who.has_turn() {
        asked.verdict = RULE.refuse("Nobody glides off turn.");
    }
}

/// Returns how far a glider sinks this turn.
fn descent(who: Creature<impl Copy>, settings: &Settings) -> Feet {
    who.budget().pool(who.flying_speed()) * settings.sinks.into()
}

fn slope(
    mut step: InMut<StepCost>,
    wings: QueryById<Wings>,
    creatures: Creatures,
    game: Res<GameState>,
    settings: Res<Settings>,
) {
    let who = creatures.get(step.who);
    if !who.has(&GLIDING) {
        return;
    }
    let before = wings.get(who.id).map_or(Feet::ZERO, |it| it.across) + step.travelled;
    let ((sunk_before, _), (sunk, needed)) =
        (settings.height_for(before), settings.height_for(before + step.length));
    step.to.z = step.from.z - (sunk - sunk_before);
    step.cost = sink_cost(sunk) - sink_cost(sunk_before);
    let floor = |space: Space| game.map().floor(space.footprint());
    if step.from.z <= floor(step.from) {
        step.verdict = RULE.refuse("The glide ends where it lands: a path is glided or walked, never both.");
    } else if step.from.z - (needed - sunk_before) < floor(step.to) {
        step.verdict = RULE.refuse("There is not the height to glide that far.");
    } else if needed > descent(who, &settings)
        || sink_cost(needed) - sink_cost(settings.height_for(before - step.travelled).0) > who.movement_left()
    {
        step.verdict = RULE.refuse("That is further than this turn's glide.");
    }
}

fn count_step(InMut(&mut Stepped { who, length }): InMut<Stepped>, world: &mut World) {
    if world.creature(who).has(&GLIDING) {
        let used = wings(world, who);
        world.insert_component(who, Wings { across: used.across + length, ..used });
    }
}

fn sink(InMut(&mut TurnEnd(who)): InMut<TurnEnd>, world: &mut World) {
    let (glider, settings) = (world.creature(who), world.resource::<Settings>());
    if glider.has(&GLIDING) {
        let (sunk, _) = settings.height_for(wings(world, who).across);
        let more = (descent(glider, settings) - sunk).min(glider.drop()).max(Feet::ZERO);
        let to = Space { z: glider.space.z - more, ..glider.space };
        spending::spend_movement(world, who, sink_cost(sunk + more) - sink_cost(sunk));
        world.explain(&RULE, who, message!("glides-down", "{who} glides down {more}.", more));
        falling::place(world, who, to, MoveKind::Step);
    }
    world.edit_component(who, |wings: &mut Wings| wings.across = Feet::ZERO);
}

fn rest_wings(InMut(&mut TimePassed(time)): InMut<TimePassed>, world: &mut World) {
    let tired: Vec<_> =
        world.with_component::<Wings>().map(|(who, _)| (who, world.creature(who).has(&FLYING))).collect();
    for (who, flying) in tired {
        world.edit_component(who, |wings: &mut Wings| {
            wings.rested = if flying { Seconds(0) } else { wings.rested.plus(time) };
            if wings.rested >= Seconds::minutes(1) {
                wings.recoveries = 0;
            }
        });
    }
}

fn switched_off(InMut(RulesChanging(rules)): InMut<RulesChanging>, world: &mut World) {
    let gliders: Vec<Id> =
        world.present().filter(|it| it.has(&GLIDING) && !rules.has(&RULE)).map(|it| it.id).collect();
    gliders.into_iter().for_each(|who| take_to_flying(world, who));
}
