//! A smaller creature can cling to a big one, ride it, and attack it with advantage.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{ConditionId, Cost, Effect, RuleId, Skill, Tag};
use crate::engine::combat::{conditions, d20_rolls, grappling, spending};
use crate::engine::commands::Refusal;
use crate::engine::commands::refusal::require;
use crate::engine::dice::Chance;
use crate::engine::events::{MoveKind, WriteJournal, message};
use crate::engine::hooks::{BeforeAttack, OfferTaken, Offers, PlanAttack};
use crate::engine::movement::{falling, planning};
use crate::engine::plans::{D20Test, Offer, d20_test};
use crate::engine::query::budget;
use crate::engine::questions::{ChoiceOption, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Applies, Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{ActiveCondition, Creature, Creatures, Planner, Priority, Until, WorldExt};
use crate::grid::Space;

pub static RULE: Rule = Rule {
    id: RuleId::of("climb-creature"),
    name: "Climbing creatures",
    topic: RuleTopic::Combat,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A smaller creature can cling to a big one, ride it, and attack it with advantage.",
    clauses: &[
        "Once in position, as an action, a smaller creature pits Athletics or Acrobatics against a big one's Acrobatics to cling to it.",
        "It is then mounted: it shares that space, moves with it, attacks it with advantage, and crosses it as difficult terrain.",
        "The big one can use an action to dislodge it: Athletics against the rider's Athletics or Acrobatics.",
    ],
    rulings: &[
        "The big one is {sizes} or more sizes bigger, and in position means within 5 ft.",
        "It attacks its rider with disadvantage unless the DM says otherwise.",
        "The defender wins a tie, and one that is incapacitated does not resist.",
        "A rider gets off by walking off. One that is dislodged, incapacitated or left without a mount takes the nearest free square, or falls.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(sizes, "How many sizes bigger the mount has to be")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    sizes: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { sizes: 2 }
    }
}

static MOUNTED: ConditionId = ConditionId::of("mounted");

const CLIMB_ON: Tag = Tag::of("climb-on");

const DISLODGE: Tag = Tag::of("dislodge");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .owns_condition(&MOUNTED)
        .add_read_only_system(Priority::Normal, offer)
        .add_read_only_system(Priority::Early, aim)
        .add_system(Priority::Normal, let_it_reach)
        .add_system(Priority::Normal, perform);
}

/// Returns the two checks of a contest to climb on or to dislodge, or `None` if the defender is
/// incapacitated.
fn contest(action: &Tag, who: Creature, other: Creature) -> Option<(D20Test, D20Test)> {
    let hands = |rider| D20Test::either_skill(rider, Skill::Athletics, Skill::Acrobatics);
    match () {
        () if other.is_incapacitated() => None,
        () if *action == CLIMB_ON => Some((hands(who), D20Test::skill(other, Skill::Acrobatics))),
        () => Some((D20Test::skill(who, Skill::Athletics), hands(other))),
    }
}

/// Returns the nearest space on a mount that no other rider occupies.
fn perch(who: Creature, mount: Creature) -> Option<Space> {
    let spaces = mount.space.footprint().squares().map(|at| Space { at, z: mount.space.z, ..who.space });
    let is_free = |&space: &Space| {
        space.footprint().squares().all(|it| mount.space.footprint().contains(it))
            && who.present().all(|it| [who.id, mount.id].contains(&it.id) || !it.space.overlaps(space))
    };
    spaces
        .filter(is_free)
        .min_by_key(|it| (it.at.x - who.space.at.x).abs() + (it.at.y - who.space.at.y).abs())
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, planner: Planner, settings: Res<Settings>) {
    let who = planner.get(*who);
    let sizes = i32::from(settings.sizes.max(1));
    for other in who.present().filter(|it| it.is_known_to(who.side())) {
        let can_act = || budget::can_pay(who, Cost::Action);
        let (offer, prize) = if other.mount() == Some(who.id) {
            let text = "Throw a rider off: your Athletics against its Athletics or Acrobatics.";
            (Offer::new(DISLODGE, "Dislodge", text, can_act()), 12 + falling::fall_dice(who.drop()).average())
        } else if who.mount().is_none() && other.sheet.size.steps_above(who.sheet.size) >= sizes {
            let text =
                "Cling to a much bigger creature: your Athletics or Acrobatics against its Acrobatics.";
            let is_placed = require(who.is_beside(other), Refusal::OutOfReach)
                .and(RULE.require(perch(who, other).is_some(), "There is no room on it."));
            // A rider keeps up with a flyer, and has advantage for as long as its mount lasts.
            let prize = other.hp() / if other.wings() > who.wings() { 4 } else { 8 };
            let is_wanted = other.side() != who.side() && who.sheet.slots.is_empty();
            (
                Offer::new(CLIMB_ON, "Climb on", text, can_act().and(planning::may_move(who)).and(is_placed)),
                if is_wanted { prize } else { 0 },
            )
        } else {
            continue;
        };
        let chance = contest(&offer.id, who, other)
            .map_or(Chance::CERTAIN, |(own, its)| d20_test::contest_chance(&own, &its));
        let odds = format!("{chance} to win the contest");
        list.push(Offer {
            target: Some(other.id),
            cost: Cost::Action,
            odds,
            worth: chance.of(prize),
            ..offer
        });
    }
}

fn perform(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    let Some(other) = target.filter(|_| [CLIMB_ON, DISLODGE].contains(action)) else { return };
    spending::pay(world, who, Cost::Action);
    let text = match *action == CLIMB_ON {
        true => message!("climbs-on", "{who} tries to climb onto {other}."),
        false => message!("throws-off", "{who} tries to throw {other} off."),
    };
    world.explain_of_two(&RULE, who, other, text);
    let tests = contest(action, world.creature(who), world.creature(other));
    if !tests.is_none_or(|(own, its)| d20_rolls::contest(world, own, its)) {
    } else if *action == DISLODGE {
        grappling::dismount(world, other);
    } else if let Some(space) = perch(world.creature(who), world.creature(other)) {
        falling::carry(world, who, space, MoveKind::Step);
        conditions::remove_with(world, who, &Effect::Aloft);
        conditions::add(world, who, ActiveCondition::new(&MOUNTED, Until::Removed).by(other));
    }
}

fn aim(InMut(PlanAttack { attack, .. }): InMut<PlanAttack>, creatures: Creatures) -> Applies {
    let (who, target) = (creatures.get(attack.test.who), creatures.get(attack.target));
    if who.mount() == Some(target.id) {
        attack.test.advantage.push(RULE.reason("riding it"));
    } else if target.mount() == Some(who.id) {
        attack.test.disadvantage.push(RULE.reason("at its own rider"));
    } else {
        return Err("the attacker or its target is riding the other");
    }
    Ok(())
}

fn let_it_reach(InMut(BeforeAttack(attack)): InMut<BeforeAttack>, world: &mut World) {
    let who = attack.test.who;
    let prompt = message!("attacks-rider", "{who} is attacking its own rider.").about(who);
    if world.creature(attack.target).mount() == Some(who)
        && !ask::dm_allows(
            world,
            prompt,
            [ChoiceOption::word("yes", "With disadvantage"), ChoiceOption::word("no", "Without")],
        )
    {
        attack.test.disadvantage.retain(|reason| reason.rule.as_ref() != Some(&RULE.id));
    }
}
