//! A restrained caster needs a concentration check to cast a spell with a somatic component.

use bevy::prelude::{InMut, World};

use crate::content::{Ability, PowerDef, RuleId};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{BeforeCast, MayUse};
use crate::engine::plans::D20Test;
use crate::engine::ruleset::rule::no_settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic};
use crate::engine::state::conditions::RESTRAINED;
use crate::engine::state::{ActiveCondition, Creature, Creatures, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("restrained-casting"),
    name: "Casting while restrained",
    topic: RuleTopic::Conditions,
    sets: &[RuleSource::Lynx],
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
    fields: &[],
    plugin,
    file: None,
};

fn plugin(rule: &mut RuleBuilder) {
    rule.add_read_only_system(Priority::Normal, forbid).add_system(Priority::Normal, struggle);
}

/// Returns the escape DC, if any, of each restraint that hinders casting a spell.
fn bonds(who: Creature<impl Copy>, spell: &PowerDef) -> Vec<Option<i32>> {
    let hampers = |active: &&ActiveCondition| {
        !spell.still && who.has(&RESTRAINED) && who.game_state.content().implies(&active.id, &RESTRAINED)
    };
    who.active_conditions()
        .iter()
        .filter(hampers)
        .map(|active| active.dc.or(active.escape.map(|save| save.1)))
        .collect()
}

fn forbid(InMut(MayUse { who, power, verdict, .. }): InMut<MayUse>, creatures: Creatures) {
    if power.spell.is_some() && bonds(creatures.get(*who), power).contains(&None) {
        *verdict = RULE.refuse("They are held too fast for this spell's gestures.");
    }
}

fn struggle(InMut(BeforeCast { who, spell, fails }): InMut<BeforeCast>, world: &mut World) {
    let Some(dc) = bonds(world.creature(*who), spell).into_iter().flatten().max() else { return };
    world.explain(
        &RULE,
        *who,
        message!("struggles-cast", "{who} struggles to cast {name}.", name = &spell.name),
    );
    let mut test = D20Test::save(world.creature(*who), Ability::Con).against(dc);
    test.label = "concentration check".into();
    if !test.roll(world).success {
        *fails = true;
        world.explain(
            &RULE,
            *who,
            message!("loses-action-keeps", "{who} loses the action, and keeps the spell."),
        );
    }
}
