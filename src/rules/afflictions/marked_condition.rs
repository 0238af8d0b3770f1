//! A marked creature has disadvantage on attacks against anyone but its markers.

use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("marked-condition"),
    name: "The marked condition",
    topic: Topic::Conditions,
    sets: &[Set::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A marked creature has disadvantage on attacks against anyone but its markers.",
    clauses: &[
        "A marked creature has disadvantage on attacks against anyone who has not marked it.",
        "With several markers it attacks any of them freely.",
    ],
    rulings: &[
        "`melee-mark` applies it, while that mark lasts. So do monsters and the DM.",
        "The DM's mark names one of the creature's enemies as the marker, and lasts through that one's next turn.",
    ],
    settings: no_settings,
    glosses: &[],
    plugin,
};

/// The condition of a creature that has been marked. Its source is the marker.
pub static MARKED: ConditionId = ConditionId::of("marked");
const MARK: Tag = Tag::of("mark");

fn plugin(plug: &mut Plug) {
    plug.owns(&MARKED)
        .advises(Order::Normal, allow)
        .advises(Order::Early, aim)
        .advises(Order::Normal, offer)
        .on(Order::Normal, invoked);
}

fn allow(mut gain: InMut<Gaining>) {
    if gain.wanted == MARKED {
        (gain.given, gain.changed_by) = (Some(MARKED.clone()), Some(&RULE));
    }
}

fn aim(InMut(Aiming { attack, .. }): InMut<Aiming>, world: &World) {
    let who = world.creature(attack.test.who);
    if who.has(&MARKED) && !who.has_from(&MARKED, attack.target) {
        attack.test.disadvantage.push(RULE.reason("marked by another"));
    }
}

fn offer(mut asked: InMut<Invocations>, world: &World) {
    if world.creature(asked.who).enemies().next().is_some() {
        asked.list.push(Invocation { id: MARK, name: "Mark", text: "One of its enemies marks it." });
    }
}

fn invoked(InMut(&mut Invoked { ref what, who, by }): InMut<Invoked>, world: &mut World) {
    if *what != MARK {
        return;
    }
    let creature = world.creature(who);
    let (ids, names): (Vec<Id>, Vec<String>) =
        creature.enemies().map(|it| (it.id, it.name().to_string())).unzip();
    let text = format!("Who marks {}?", creature.name());
    if let Some(marker) = by.or_else(|| ids.get(ask::dm_picks(world, &RULE, text, names)).copied()) {
        world.explain_of_two(&RULE, marker, who, "{who} marks {other}.");
        conditions::add(world, who, Active::new(&MARKED, Until::NextTurnEnds(marker)).by(marker));
    }
}
