//! Treating a wound takes a Medicine check and a healer's kit, and is much harder with none.

use bevy::prelude::{InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Effect, RuleId, Tag};
use crate::engine::character::gear;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{BeforeTreatment, MayUse, TreatmentCheck};
use crate::engine::query::Items;
use crate::engine::questions::{ChoiceOption, ask};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Creatures, Id, Priority, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("healers-kit"),
    name: "Healer's kits",
    topic: RuleTopic::Wounds,
    sets: &[RuleSource::Legacy],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Treating a wound takes a Medicine check and a healer's kit, and is much harder with none.",
    clauses: &[
        "Treating wounds is a DC {dc} Medicine check and uses a healer's kit.",
        "With makeshift material: disadvantage.",
        "With nothing: the lowest of three d20s, or no check at all if the DM says so.",
    ],
    rulings: &[
        "Stabilising is this check; a kit never stabilises by itself.",
        "First aid and care take a use of the kit too, at their own DCs. The kit is the healer's or, between fights, any hero's.",
        "Makeshift material is whatever has `Tag(\"makeshift\")`: bandages, a pack or a satchel.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(dc, "The check to stabilise")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dc: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { dc: 10 }
    }
}

const KIT: Tag = Tag::of("healers-kit");

const MAKESHIFT: Tag = Tag::of("makeshift");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, hinder)
        .add_read_only_system(Priority::Normal, no_short_cut)
        .add_system(Priority::Normal, use_up);
}

/// Returns the creatures whose supplies a healer can use: itself and, between fights, its allies.
fn suppliers<W: Copy>(by: Creature<'_, W>) -> impl Iterator<Item = Creature<'_, W>> {
    [by].into_iter().chain(by.allies().filter(move |_| by.game_state.fight().is_none()))
}

/// Returns the bearer and the id of the first item with a tag that a healer could use.
fn supply(by: Creature, tag: Tag) -> Option<(Id, Id)> {
    let mut items =
        suppliers(by).flat_map(|who| who.gear_in_use().map(move |(item, def)| (who.id, item, def)));
    items.find(|it| it.2.effects.contains(&Effect::Tag(tag.clone()))).map(|it| (it.0, it.1))
}

fn hinder(
    InMut(TreatmentCheck { test, is_ordinary }): InMut<TreatmentCheck>,
    creatures: Creatures,
    items: Items,
    settings: Res<Settings>,
) {
    let by = creatures.get(test.who);
    test.needs = if *is_ordinary { Some(settings.dc.into()) } else { test.needs };
    let has = |tag: Tag| {
        suppliers(by)
            .flat_map(|it| items.used_by(it))
            .any(|it| it.effects.contains(&Effect::Tag(tag.clone())))
    };
    if !has(KIT) {
        let has_nothing = !has(MAKESHIFT);
        test.disadvantage.push(RULE.reason(if has_nothing {
            "nothing to work with"
        } else {
            "makeshift material"
        }));
        test.handicap += i32::from(has_nothing);
    }
}

fn no_short_cut(InMut(MayUse { item, verdict, .. }): InMut<MayUse>, items: Items) {
    if item.and_then(|it| items.kind(it)).is_some_and(|it| it.effects.contains(&Effect::Tag(KIT))) {
        *verdict = RULE.refuse("A kit does nothing by itself: give first aid with it.");
    }
}

fn use_up(InMut(BeforeTreatment { by, is_barred, .. }): InMut<BeforeTreatment>, world: &mut World) {
    let healer = world.creature(*by);
    if let Some((bearer, kit)) = supply(healer, KIT) {
        world.explain(&RULE, *by, message!("opens-healer-kit", "{who} opens a healer's kit."));
        gear::use_charges(world, bearer, kit, 1);
    } else if supply(healer, MAKESHIFT).is_none() {
        let prompt = message!("no-supplies", "{who} has nothing to treat a wound with.").about(*by);
        *is_barred = !ask::dm_allows(
            world,
            prompt,
            [ChoiceOption::word("yes", "Let them try"), ChoiceOption::word("no", "No check")],
        );
        if *is_barred {
            world.explain(&RULE, *by, message!("can-do-nothing", "{who} can do nothing with bare hands."));
        }
    }
}
