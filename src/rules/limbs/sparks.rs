//! The part of `elemental-wounds` in which lightning charges weapons and raises the dead.

use super::elemental_wounds::{RULE, revives_on};
use crate::content::{Cost, DamageKind, Outcome};
use crate::engine::journal::Happened;
use crate::engine::luck::Purpose;
use crate::rules::prelude::*;

const ELECTRICAL: Tag = Tag::of("electrical");
const SHOCK: Tag = Tag::of("shock");
static CHARGED: ConditionId = ConditionId::of("charged");

/// Lightning can do nothing for this corpse: it has had its try, or necrotic damage killed it.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Inert;

pub(super) fn plugin(plug: &mut Plug) {
    plug.keeps::<Inert>("inert")
        .advises(Order::Normal, offer)
        .on(Order::Normal, charge)
        .on(Order::Normal, perform)
        .on(Order::Normal, pass_over);
}

fn charge(InMut(after): InMut<AfterDamage>, world: &mut World) {
    let (who, victim) = (after.blow.target, world.creature(after.blow.target));
    // The bolt that kills is no try at raising.
    if victim.is_dead() && after.of(DamageKind::Necrotic) > 0 {
        world.put(who, Inert);
    } else if after.blow.wounds.iter().any(|it| it.kind == DamageKind::Lightning)
        && victim.is_tagged(ELECTRICAL)
        && !victim.is_dead()
    {
        world.explain(&RULE, who, "The lightning charges {who}'s weapon.");
        conditions::set(world, who, &CHARGED, true);
    }
}

fn could_rise(body: Creature) -> bool {
    body.is_dead()
        && body.sheet.is_living()
        && death::can_revive(body, u16::MAX)
        && body.world.part::<Inert>(body.id).is_none()
}

fn shock(world: &mut World, who: Id) {
    let face = luck::throw_openly(
        world,
        Some(&RULE),
        Some(who),
        Purpose::Other,
        &Dice::new(1, 20),
        "rolling for the lightning to start the heart",
    );
    let short = revives_on(world) - face;
    if short > 1 {
        return world.put(who, Inert);
    }
    world.explain(
        &RULE,
        who,
        if short == 1 { "{who} jerks stiffly back to life." } else { "{who}'s heart starts again." },
    );
    death::revive(world, who);
    if short == 1 {
        (0..2).for_each(|_| conditions::exhaust(world, who));
    }
}

fn offer(InMut(Offers { who, list }): InMut<Offers>, world: &World) {
    let by = world.creature(*who);
    let is_lightning = |it: &Outcome| matches!(it, Outcome::Damage(_, DamageKind::Lightning));
    let has_spark = || {
        let by_weapon = by.sheet.attacks.iter().any(|it| it.kind == DamageKind::Lightning);
        by_weapon
            || by.is_tagged(ELECTRICAL)
            || powers::known(by).any(|it| it.def.spell == Some(0) && it.def.outcomes.iter().any(is_lightning))
    };
    for body in world.creatures().filter(|&it| it.side() == by.side() && could_rise(it) && has_spark()) {
        let verdict = budget::can_pay(by, Cost::Action).and(injuries::aid::is_at_hand(by, body));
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

fn perform(InMut(&mut Perform { who, ref action, .. }): InMut<Perform>, world: &mut World) {
    let by = world.creature(who);
    let is_near = |it: &Creature| {
        *action == SHOCK
            && it.side() == by.side()
            && could_rise(*it)
            && injuries::aid::is_at_hand(by, *it).is_ok()
    };
    let body = world.creatures().find(is_near).map(|it| it.id);
    if let Some(body) = body {
        budget::pay(world, who, Cost::Action);
        shock(world, body);
    }
}

/// Lightning over an area tries each corpse that lay there before it struck.
fn pass_over(acted: InMut<Acted>, world: &mut World) {
    let news = journal::since(world, acted.since);
    let is_struck = |body: Creature| {
        let covers = |it: &journal::Entry| matches!(&it.what, Happened::Covered { squares, kind: Some(DamageKind::Lightning) } if squares.contains(&body.space.at));
        let killed = Happened::Gained { who: body.id, condition: conditions::DEAD.clone(), hurt: None };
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
