//! Exhaustion has ten levels, and each is -1 on every d20.

use crate::content::Trait;
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: RuleId::of("ten-step-exhaustion"),
    name: "Ten-step exhaustion",
    topic: Topic::Rest,
    sets: &[Set::Lynx],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Exhaustion has {most} levels, and each is -1 on every d20.",
    clauses: &[
        "It replaces the six levels. The level comes off every d20 roll and the creature's spell save DC.",
        "Above {most} it dies.",
        "A long rest removes one.",
    ],
    rulings: &["Death saves and initiative are d20 rolls too. A power with a DC of its own keeps that."],
    settings: settings::<Settings>,
    glosses: &[("most", "The highest level that a creature lives through")],
    plugin,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    most: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { most: 10 }
    }
}

fn plugin(plug: &mut Plug) {
    plug.settings::<Settings>()
        .advises(Order::Normal, rescale)
        .advises(Order::Normal, tire)
        .advises(Order::Normal, weaken_spells);
}

fn rescale(mut table: InMut<Conventions>, settings: Res<Settings>) {
    table.fatal_exhaustion = Some(settings.most.saturating_add(1));
}

fn tire(mut test: InMut<Test>, world: &World) {
    let level = world.creature(test.who).exhaustion();
    test.add(-i32::from(level), RULE.reason("exhaustion"));
}

fn weaken_spells(InMut(Outfitting { exhaustion, traits, .. }): InMut<Outfitting>) {
    let effects = || vec![Effect::SpellDc(0_i8.saturating_sub_unsigned(*exhaustion))];
    traits.extend((*exhaustion > 0).then(|| Trait {
        name: "Exhaustion".into(),
        text: String::new(),
        effects: effects(),
    }));
}
