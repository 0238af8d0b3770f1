//! First-level hit points are the hit die's maximum plus the whole Constitution score.

use crate::rules::prelude::*;
use std::sync::Arc;

pub static RULE: Rule = Rule {
    id: RuleId::of("con-starting-hp"),
    name: "Constitution for starting hit points",
    topic: Topic::Heroes,
    sets: &[Set::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "First-level hit points are the hit die's maximum plus the whole Constitution score.",
    clauses: &["First-level hit points are the hit die's maximum + the Constitution score."],
    rulings: &[
        "It is for a hero with a class. A stat block that is typed in keeps its own hit points.",
        "A better score later adds to them, as a better modifier does.",
    ],
    settings: no_settings,
    glosses: &[],
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Normal, toughen).on(Order::Normal, tell);
}

/// What the score adds, in place of its modifier.
fn gain(who: Creature) -> Option<u16> {
    let own = Some(who.own_sheet()).filter(|it| it.class.is_some() && who.is_character())?;
    (own.abilities.score(Ability::Con) - own.abilities.modifier(Ability::Con)).try_into().ok()
}

fn toughen(InMut(Outfitting { who, sheet, .. }): InMut<Outfitting>, world: &World) {
    if let Some(gain) = gain(world.creature(*who)) {
        Arc::make_mut(sheet).hp = sheet.hp.saturating_add(gain);
    }
}

fn tell(InMut(&mut Joined(who)): InMut<Joined>, world: &mut World) {
    if let Some(gain) = gain(world.creature(who)) {
        world.explain(&RULE, who, format!("Constitution gives {{who}} {gain} more hit points."));
    }
}
