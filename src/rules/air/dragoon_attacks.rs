//! A creature that falls onto an enemy may attack, and add the falling damage.

use bevy::prelude::{Component, InMut, World};
use serde::{Deserialize, Serialize};

use super::gliding;
use crate::content::{DamageKind, RuleId, Tag};
use crate::engine::combat::{attack_rolls, damage, spending};
use crate::engine::commands::Refusal;
use crate::engine::commands::refusal::require;
use crate::engine::events::{DamagePart, MoveKind, WriteJournal, message};
use crate::engine::hooks::{LandedOnCreature, OfferTaken, Offers};
use crate::engine::movement::{falling, planning};
use crate::engine::plans::{AttackOccasion, AttackPlan, Damage, Offer, WeaponAttack};
use crate::engine::query::{budget, reach};
use crate::engine::questions::{Proposal, ask};
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{HabitTopic, Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::{Creature, Planner, Priority, WorldExt};
use crate::grid::{Feet, Space};

pub static RULE: Rule = Rule {
    id: RuleId::of("dragoon-attacks"),
    name: "Dragoon attacks",
    topic: RuleTopic::Flight,
    sets: &[RuleSource::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A creature that falls onto an enemy may attack, and add the falling damage.",
    clauses: &[
        "A creature that falls onto an enemy may make a melee attack.",
        "On a hit the target also takes the falling damage rolled.",
    ],
    rulings: &[
        "One free attack per fall, none from a glide.",
        "The faller takes its damage too, and lands adjacent.",
        "A creature can dive on purpose, for 5 ft of movement: onto an enemy 10 ft or more below it, and at most one square aside, with room to land beside it.",
        "The fall is rolled before the attack.",
    ],
    settings: no_settings,
    fields: &[],
    plugin,
    file: None,
};

const DIVE: Tag = Tag::of("dive");

const TOPIC: HabitTopic = HabitTopic::new("dragoon-attack", "Dragoon attack");

fn plugin(rule: &mut RuleBuilder) {
    rule.save_component::<Diving>("diving")
        .add_read_only_system(Priority::Normal, offer)
        .add_habit_topic(TOPIC)
        .add_system(Priority::Normal, dive)
        .add_system(Priority::Normal, land);
}

/// Returns the most damaging melee attack that a creature could make on a target.
fn best_melee_attack(who: Creature, target: Creature) -> Option<(WeaponAttack, AttackPlan)> {
    let strikes = (0..who.sheet.attacks.len()).map(|with| WeaponAttack::new(with, AttackOccasion::Granted));
    let prospects =
        strikes.filter_map(|strike| AttackPlan::weapon(who, target, &strike).ok().map(|it| (strike, it)));
    prospects
        .filter(|it| it.1.is_melee() && !who.sheet.attacks[it.0.with].is(crate::content::Property::Unlisted))
        .min_by_key(|it| -who.sheet.attacks[it.0.with].damage.average())
}

/// Returns the space that a creature would dive from and the space on the floor beneath it, if the target is
/// there.
fn line_of_dive(who: Creature, target: Creature) -> Option<(Space, Space)> {
    let map = who.game_state.map();
    [who.space.at].into_iter().chain(who.space.at.neighbours()).find_map(|at| {
        let (top, floor) = (who.space.moved_to(at), map.standing(at, who.sheet.size)?);
        let is_clear = (at == who.space.at || map.can_shift(who.space.footprint(), at))
            && floor.span == top.span
            && top.z + top.height() <= map.ceiling(top.footprint());
        (is_clear && top.z - floor.z >= planning::LEDGE && floor.overlaps(target.space))
            .then_some((top, floor))
    })
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, planner: Planner) {
    let who = planner.get(*who);
    for target in who
        .enemies()
        .filter(|it| it.space.z < who.space.z && it.is_known_to(who.side()) && !it.is_joined_to(who))
    {
        let Some((top, floor)) = line_of_dive(who, target) else { continue };
        let landing = reach::nearest_free(who.world, floor.at, who.sheet.size, who.id);
        let Some((_, attack_plan)) = landing.and_then(|it| best_melee_attack(who.as_if_at(it), target))
        else {
            continue;
        };
        let is_gliding = who.has(&gliding::GLIDING);
        let can_move =
            planning::may_move(who).and(require(who.movement_left() >= Feet::SQUARE, Refusal::NoMovement));
        let text = "Fall onto an enemy and attack it for no action. A hit adds the falling damage, which you take too.";
        let (dice, chance) = (falling::fall_dice(top.z - floor.z), attack_plan.chance());
        let (fall, blow) =
            (DamagePart::typical(&dice, DamageKind::Bludgeoning).amount, attack_plan.average_damage(who));
        let dealt = chance.of((fall + blow.wounds.iter().map(|it| it.amount).sum::<i32>()).min(target.hp()));
        list.push(Offer {
            target: Some(target.id),
            odds: format!("{chance} to hit, and {dice} for the fall"),
            worth: if dice.most() < who.hp() && !planner.game().map().cell(floor.at).is_pit() {
                dealt - fall - if who.is_airborne() { who.hp() / 8 + 4 } else { 2 }
            } else {
                0
            },
            ..Offer::new(
                DIVE,
                "Dive",
                text,
                budget::can_act(who)
                    .and(can_move)
                    .and(RULE.require(!is_gliding, "Nobody dives from a glide.")),
            )
        });
    }
}

fn dive(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    let Some(target) = target.filter(|_| *action == DIVE) else { return };
    if let Some((top, _)) = line_of_dive(world.creature(who), world.creature(target)) {
        world.explain_of_two(&RULE, who, target, message!("dives", "{who} dives at {other}."));
        spending::spend_movement(world, who, Feet::SQUARE);
        world.insert_component(who, Diving);
        falling::carry(world, who, top, MoveKind::Step);
        falling::fall_to_floor(world, who, Feet::ZERO);
        world.remove_component::<Diving>(who);
        falling::arrive(world, who);
    }
}

/// Marks a creature that is falling on purpose, and so need not be asked whether it attacks.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Diving;

fn land(InMut(&mut LandedOnCreature { who, on, ref wound }): InMut<LandedOnCreature>, world: &mut World) {
    let (faller, target) = (world.creature(who), world.creature(on));
    let Some((strike, _)) =
        best_melee_attack(faller, target).filter(|_| faller.can_act() && faller.side() != target.side())
    else {
        return;
    };
    let prompt = message!("falling-onto", "{who} is falling onto {other}.").about_two(who, on);
    if world.remove_component::<Diving>(who).is_some()
        || ask::offer(world, Proposal { who, topic: TOPIC, prompt, computer_accepts: true })
    {
        world.explain_of_two(
            &RULE,
            who,
            on,
            message!("comes-down-strikes", "{who} comes down on {other}, and strikes."),
        );
        if attack_rolls::with_weapon(world, who, on, &strike) == Ok(true) {
            damage::deal(world, Damage::new(on, vec![wound.clone()]));
        }
    }
}
