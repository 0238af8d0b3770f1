//! Unarmed strikes and natural weapons are light, and so serve for two-weapon fighting.

use crate::content::Property;
use crate::engine::attack::Occasion;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("light-unarmed"),
    name: "Light unarmed strikes",
    topic: Topic::Combat,
    sets: &[Set::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Unarmed strikes and natural weapons are light, and so serve for two-weapon fighting.",
    clauses: &[
        "Unarmed strikes and natural weapons are light weapons, and everyone is proficient with them.",
        "So they serve for two-weapon fighting.",
    ],
    rulings: &[
        "A stat block's attack is such a weapon if it has the property `Natural`. Its `to_hit` has the proficiency in it.",
        "A Multiattack is not the Attack action, and gives no off-hand attack.",
    ],
    settings: no_settings,
    glosses: &[],
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Normal, |mut heft: InMut<Heft>| heft.light |= heft.natural)
        .on(Order::Normal, explain);
}

fn explain(InMut(Attacking(attack)): InMut<Attacking>, world: &mut World) {
    let is_natural =
        matches!(&attack.test.kind, Kind::Attack { weapon: Some(it), .. } if it.contains(&Property::Natural));
    if is_natural && attack.occasion() == Some(Occasion::OffHand) {
        world.explain(
            &RULE,
            attack.test.who,
            format!("{{who}}'s {} serves as a second weapon.", attack.test.label),
        );
    }
}
