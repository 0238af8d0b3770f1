//! What allows, limits or hinders a creature's movement, wherever it goes.

use crate::content::Effect;
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Refusal, Verdict};
use crate::engine::hooks::{MayMove, TakeOff};
use crate::engine::state::conditions::{self, SURPRISED};
use crate::engine::state::{Creature, WorldExt};
use crate::grid::{Feet, Space};

/// More movement than any map can use.
pub(super) const UNLIMITED: Feet = Feet(1_000_000);

/// Whether a creature has to squeeze in a space. A creature that is immune to squeezing never does.
pub fn is_squeezed(who: Creature, space: Space) -> bool {
    space.span < who.sheet.size.span() && !who.is(&Effect::ImmuneTo(conditions::SQUEEZING.clone()))
}

/// Checks that a creature may move at all at this moment.
pub fn may_move(who: Creature) -> Verdict {
    cost_multiplier(who).map(drop)
}

/// Whether the rules in force let a creature move on other creatures' turns in this fight.
pub fn may_move_off_turn(who: Creature) -> bool {
    let hook = || MayMove { who: who.id, cost_multiplier: 1, off_turn: false, verdict: Ok(()) };
    who.game_state.has_read_only_systems::<MayMove>() && who.consult(hook()).off_turn
}

/// Returns the multiplier on the cost of a creature's steps, if it may move.
pub(super) fn cost_multiplier(who: Creature) -> Result<i32, Refusal> {
    let verdict = require(who.has_turn(), Refusal::NotYourTurn);
    let MayMove { verdict, cost_multiplier, .. } =
        who.consult(MayMove { who: who.id, cost_multiplier: 1, off_turn: false, verdict });
    verdict?;
    if let Some(why) = [&SURPRISED, &conditions::RIDING].into_iter().find(|it| who.has(it)) {
        return Err(Refusal::Condition(why.to_string()));
    }
    who.why(&Effect::NoSpeed).map_or(Ok(cost_multiplier), |why| Err(Refusal::Condition(why.to_string())))
}

/// Returns the spaces of the creatures that a frightened creature cannot move closer to.
pub(super) fn feared(who: Creature) -> Vec<Space> {
    let fears = who
        .effects_if_any(&Effect::FearsSource)
        .iter()
        .filter(|applied| applied.effect == Effect::FearsSource);
    fears
        .filter_map(|applied| who.world.find(applied.source?))
        .filter(|it| it.is_present())
        .map(|it| it.space)
        .collect()
}

/// Returns the space and radius of each other creature's aura of difficult terrain.
pub(super) fn difficult_auras(who: Creature) -> Vec<(Space, Feet)> {
    let others = who.present().take_while(|_| who.game_state.census().radiates);
    let others = others.filter(|it| it.id != who.id && !it.is_hidden());
    let of = |other: Creature| {
        other.effects().find_map(|it| {
            if let Effect::DifficultGround(radius) = *it { Some((other.space, radius)) } else { None }
        })
    };
    others.filter_map(of).collect()
}

/// Checks that a jump or a teleport would not end nearer to a source of the creature's fear.
pub fn check_fear(who: Creature, to: Space) -> Verdict {
    let metric = who.game_state.metric();
    require(
        feared(who).into_iter().all(|it| metric.distance(to, it) >= metric.distance(who.space, it)),
        Refusal::Afraid,
    )
}

/// Checks that a creature can start flying from where it is.
pub fn can_take_off(who: Creature) -> Verdict {
    require(who.wings() > Feet::ZERO, Refusal::CannotFly)?;
    let grounded = who.why(&Effect::Crawls).or(who.why(&Effect::Underground));
    grounded.map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))?;
    let weighed_down =
        who.effects().any(|it| matches!(it, Effect::NoFlightIn(armour) if who.sheet.armour >= *armour));
    let verdict = require(!weighed_down, Refusal::ArmourTooHeavy);
    who.consult(TakeOff { who: who.id, from: who.space, verdict }).verdict
}

/// Returns the movement that a creature has left at a speed. Unmetered exploration has no limit.
pub fn allowance(who: Creature, speed: Feet) -> Feet {
    let free = who.game_state.fight().is_none() && !who.game_state.options().metered_exploring;
    if free && speed > Feet::ZERO { UNLIMITED } else { who.budget().left(speed) }
}
