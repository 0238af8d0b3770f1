//! A hero who is out of danger can give up a turn to be placed next to a friend.

use bevy::prelude::{Component, InMut, World};
use serde::{Deserialize, Serialize};

use crate::content::{ConditionId, Cost, Resolve, RuleId, Tag};
use crate::engine::combat::turns;
use crate::engine::commands::Verdict;
use crate::engine::events::{MoveKind, WriteJournal, message};
use crate::engine::hooks::{OfferTaken, Offers, TurnEnd};
use crate::engine::movement::falling;
use crate::engine::plans::Offer;
use crate::engine::query::{budget, powers, reach};
use crate::engine::questions::{ChoiceOption, ask};
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{Creature, Planner, Priority, WorldExt};
use crate::grid::{Feet, Space};

pub static RULE: Rule = Rule {
    id: RuleId::of("catch-up"),
    name: "Catching up",
    topic: RuleTopic::Movement,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A hero who is out of danger can give up a turn to be placed next to a friend.",
    clauses: &[
        "In combat a hero may give up its turn to be placed next to an allied hero.",
        "Its speed is not 0, no enemy is adjacent or has it within the range of a ranged attack, and it has no harmful condition.",
        "The DM may forbid it, or allow it regardless.",
    ],
    rulings: &[
        "The turn has to be unused, and the hero takes the nearest free square.",
        "Long range counts, and so do spell attacks, given a clear line. Exhaustion is a harmful condition.",
        "The DM allows it regardless by overruling the refusal.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

const CATCH_UP: Tag = Tag::of("catch-up");

/// Marks a hero that the DM has forbidden to catch up this turn.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct CatchUpForbidden;

fn plugin(rule: &mut RuleBuilder) {
    rule.save_component::<CatchUpForbidden>("forbidden")
        .add_system(Priority::Normal, |InMut(TurnEnd(who)): InMut<TurnEnd>, world: &mut World| {
            _ = world.remove_component::<CatchUpForbidden>(*who)
        })
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, perform);
}

fn has_in_range(enemy: Creature, who: Creature) -> bool {
    let weapons =
        enemy.sheet.attacks.iter().filter_map(|attack| attack.range).map(|(normal, long)| normal.max(long));
    let spells = powers::known(enemy)
        .filter(|it| it.def.resolve == Resolve::Attack && !it.def.melee)
        .map(|it| it.def.range);
    enemy.reaches(who.space, weapons.chain(spells).fold(Feet::SQUARE, Feet::max))
}

fn may_leave(who: Creature) -> Verdict {
    let (world, budget) = (who.world, who.budget());
    let is_harmful = |id: &ConditionId| world.content().conditions.get(id).is_some_and(|def| def.worth < 0);
    let is_ailing = who.conditions().iter().any(is_harmful) || who.exhaustion() > 0;
    let is_unused = budget.turn.actions_taken == 0 && !budget.turn.bonus_taken && budget.moved == Feet::ZERO;
    let threatens = |enemy: Creature| enemy.is_met() && !enemy.is_down() && has_in_range(enemy, who);
    budget::can_act(who)
        .and(RULE.require(world.component::<CatchUpForbidden>(who.id).is_none(), "The DM has said no."))
        .and(RULE.require(is_unused, "Catching up takes the whole turn."))
        .and(RULE.require(who.speed() > Feet::ZERO, "Their speed is 0."))
        .and(RULE.require(!is_ailing, "They have a harmful condition."))
        .and_then(|()| {
            RULE.require(!who.enemies().any(threatens), "An enemy is beside them, or has them in range.")
        })
}

fn place_beside(who: Creature, ally: Creature) -> Option<Space> {
    let spaces = ally
        .space
        .at
        .around(ally.space.span.max(who.space.span))
        .filter_map(|at| who.game_state.map().standing(at, who.sheet.size));
    let suits = |&space: &Space| {
        who.as_if_at(space).is_beside(ally) && reach::occupant(who.world, space, who.id).is_none()
    };
    spaces.filter(suits).min_by_key(|it| {
        (
            who.game_state.map().cell(it.at).is_pit(),
            it.at.x.abs_diff(who.space.at.x) + it.at.y.abs_diff(who.space.at.y),
        )
    })
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, planner: Planner) {
    let who = planner.get(*who);
    if !who.is_character() || planner.game().fight().is_none() {
        return;
    }
    let verdict = may_leave(who);
    let from_the_fight = |hero: Creature| {
        hero.enemies()
            .filter(|it| it.is_known_to(who.side()) && !it.is_down())
            .map(|it| hero.distance_to(it))
            .min()
    };
    for ally in who.allies().filter(|&ally| ally.is_character() && !who.is_beside(ally)) {
        let has_room = || RULE.require(place_beside(who, ally).is_some(), "There is no room beside them.");
        // Catching up is worthwhile when it gains more ground than a Dash would.
        let gain = from_the_fight(who).zip(from_the_fight(ally)).map_or(Feet::ZERO, |(own, its)| own - its);
        let text = "Give up your turn, and be placed next to a friend.";
        list.push(Offer {
            target: Some(ally.id),
            cost: Cost::Action,
            worth: (gain - who.speed() * 2).squares().min(6),
            ..Offer::new(CATCH_UP, "Catch up", text, verdict.clone().and_then(|()| has_room()))
        });
    }
}

fn perform(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    let Some(ally) = target.filter(|_| *action == CATCH_UP) else { return };
    let prompt = message!("may-catch-up", "{who} wants to catch up with {other}.").about_two(who, ally);
    if !ask::dm_allows(
        world,
        prompt,
        [ChoiceOption::word("yes", "Allow it"), ChoiceOption::word("no", "Forbid it")],
    ) {
        world.insert_component(who, CatchUpForbidden);
        return world.explain(&RULE, who, message!("dm-does-not", "The DM does not let {who} catch up."));
    }
    if let Some(space) = place_beside(world.creature(who), world.creature(ally)) {
        world.explain_of_two(&RULE, who, ally, message!("catches-up", "{who} catches up with {other}."));
        falling::place(world, who, space, MoveKind::Teleport);
        if world.fight().is_some_and(|fight| fight.current == who) {
            turns::end_turn(world);
        }
    }
}
