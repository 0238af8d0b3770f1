//! The part of `elemental-wounds` in which lightning charges weapons and raises the dead.

use bevy::prelude::{Component, InMut, World};
use serde::{Deserialize, Serialize};

use super::elemental_wounds::{RULE, revives_on};
use crate::content::{ConditionId, Cost, DamageKind, Dice, Outcome, Tag};
use crate::engine::combat::{conditions, death, first_aid, spending};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::events::{GameEvent, JournalEntry, WriteJournal, journal, message};
use crate::engine::hooks::{AfterCommand, AfterDamage, OfferTaken, Offers};
use crate::engine::plans::Offer;
use crate::engine::query::{budget, powers};
use crate::engine::ruleset::{Applies, RuleBuilder};
use crate::engine::state::{Creature, Id, Planner, Priority, WorldExt};

const ELECTRICAL: Tag = Tag::of("electrical");

const SHOCK: Tag = Tag::of("shock");

static CHARGED: ConditionId = ConditionId::of("charged");

/// Marks a corpse that lightning cannot revive: it has had its one attempt, or necrotic damage killed it.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct CannotBeRevived;

pub(super) fn plugin(rule: &mut RuleBuilder) {
    rule.save_component::<CannotBeRevived>("inert")
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, charge)
        .add_system(Priority::Normal, perform)
        .add_system(Priority::Normal, pass_over);
}

fn charge(InMut(after): InMut<AfterDamage>, world: &mut World) -> Applies {
    let (who, victim) = (after.blow.target, world.creature(after.blow.target));
    // The lightning that kills a creature does not count as an attempt to revive it.
    if victim.is_dead() && after.of(DamageKind::Necrotic) > 0 {
        world.insert_component(who, CannotBeRevived);
    } else if after.blow.wounds.iter().any(|it| it.kind == DamageKind::Lightning)
        && victim.is_tagged(ELECTRICAL)
        && !victim.is_dead()
    {
        world.explain(
            &RULE,
            who,
            message!("lightning-charges-weapon", "The lightning charges {who}'s weapon."),
        );
        conditions::set(world, who, &CHARGED, true);
    } else {
        return Err("lightning strikes a living creature that is electrical");
    }
    Ok(())
}

fn could_rise(body: Creature) -> bool {
    body.is_dead()
        && body.sheet.is_living()
        && death::can_revive(body, u16::MAX)
        && body.world.component::<CannotBeRevived>(body.id).is_none()
}

fn shock(world: &mut World, who: Id) {
    let face = throw::roll_and_record(
        world,
        Some(&RULE),
        Some(who),
        RollPurpose::Other,
        &Dice::new(1, 20),
        "rolling for the lightning to start the heart",
    );
    let short = revives_on(world) - face;
    if short > 1 {
        return world.insert_component(who, CannotBeRevived);
    }
    world.explain(
        &RULE,
        who,
        if short == 1 {
            message!("revives-stiffly", "{who} jerks stiffly back to life.")
        } else {
            message!("revives", "{who}'s heart starts again.")
        },
    );
    death::revive(world, who);
    if short == 1 {
        (0..2).for_each(|_| conditions::exhaust(world, who));
    }
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, planner: Planner) {
    let by = planner.get(*who);
    let is_lightning = |it: &Outcome| matches!(it, Outcome::Damage(_, DamageKind::Lightning));
    let has_spark = || {
        let by_weapon = by.sheet.attacks.iter().any(|it| it.kind == DamageKind::Lightning);
        by_weapon
            || by.is_tagged(ELECTRICAL)
            || powers::known(by).any(|it| it.def.spell == Some(0) && it.def.outcomes.iter().any(is_lightning))
    };
    for body in by.world.creatures().filter(|&it| it.side() == by.side() && could_rise(it) && has_spark()) {
        let verdict = budget::can_pay(by, Cost::Action).and(first_aid::check_can_treat(by, body));
        let (name, text) =
            ("Shock the dead", "Send lightning through a friend's corpse. It gets one try at living again.");
        list.push(Offer {
            cost: Cost::Action,
            worth: 30,
            odds: body.name().to_string(),
            ..Offer::new(SHOCK, name, text, verdict)
        });
    }
    list.sort_by_key(|it| it.id == SHOCK && it.verdict.is_err());
}

fn perform(InMut(&mut OfferTaken { who, ref action, .. }): InMut<OfferTaken>, world: &mut World) {
    let by = world.creature(who);
    let is_near = |it: &Creature| {
        *action == SHOCK
            && it.side() == by.side()
            && could_rise(*it)
            && first_aid::check_can_treat(by, *it).is_ok()
    };
    let body = world.creatures().find(is_near).map(|it| it.id);
    if let Some(body) = body {
        spending::pay(world, who, Cost::Action);
        shock(world, body);
    }
}

/// Rolls to revive each corpse that already lay in an area of lightning when it struck.
fn pass_over(acted: InMut<AfterCommand>, world: &mut World) {
    let news = journal::since(world, acted.since);
    let is_struck = |body: Creature| {
        let covers = |it: &JournalEntry| matches!(&it.what, GameEvent::Covered { squares, kind: Some(DamageKind::Lightning) } if squares.contains(&body.space.at));
        let killed = GameEvent::Gained {
            who: body.id,
            condition: crate::engine::state::conditions::DEAD.clone(),
            hurt: None,
        };
        news.iter().any(covers) && news.iter().all(|it| it.what != killed)
    };
    for who in world
        .creatures()
        .filter(|&it| it.is_dead() && is_struck(it) && could_rise(it))
        .map(|it| it.id)
        .collect::<Vec<_>>()
    {
        shock(world, who);
    }
}
