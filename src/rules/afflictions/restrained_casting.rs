//! A restrained caster needs a concentration check to cast a spell with gestures.

use crate::content::PowerDef;
use crate::engine::conditions::RESTRAINED;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("restrained-casting"),
    name: "Casting while restrained",
    topic: Topic::Conditions,
    sets: &[Set::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "A restrained caster needs a concentration check to cast a spell with gestures.",
    clauses: &[
        "A restrained caster needs a concentration check against the escape DC to cast a spell with a somatic component.",
        "With no escape DC there is no check.",
    ],
    rulings: &[
        "With no escape DC it cannot cast such a spell.",
        "A failure costs the action, not the slot.",
        "The check is a Constitution save. The DC of a save that ends the restraint counts as an escape DC, and of several the highest counts.",
    ],
    settings: no_settings,
    glosses: &[],
    plugin,
};

fn plugin(plug: &mut Plug) {
    plug.advises(Order::Normal, forbid).on(Order::Normal, struggle);
}

/// The escape DC of each thing that hampers a spell, where it has one.
fn bonds(who: Creature, spell: &PowerDef) -> Vec<Option<i32>> {
    let hampers = |active: &&Active| {
        !spell.still && who.has(&RESTRAINED) && who.scene.content().implies(&active.id, &RESTRAINED)
    };
    who.given().iter().filter(hampers).map(|active| active.dc.or(active.escape.map(|save| save.1))).collect()
}

fn forbid(InMut(MayCast { who, spell, verdict }): InMut<MayCast>, world: &World) {
    if bonds(world.creature(*who), spell).contains(&None) {
        *verdict = RULE.refuse("They are held too fast for this spell's gestures.");
    }
}

fn struggle(InMut(Casting { who, spell, fails }): InMut<Casting>, world: &mut World) {
    let Some(dc) = bonds(world.creature(*who), spell).into_iter().flatten().max() else { return };
    world.explain(&RULE, *who, format!("{{who}} struggles to cast {}.", spell.name));
    let mut test = Test::save(world.creature(*who), Ability::Con).against(dc);
    test.label = "concentration check".into();
    if !test.roll(world).success {
        *fails = true;
        world.explain(&RULE, *who, "{who} loses the action, and keeps the spell.");
    }
}
