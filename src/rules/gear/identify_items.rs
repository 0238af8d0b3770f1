//! A magic item is unidentified until a hero spends an Exploration Turn studying it.

use bevy::prelude::{InMut, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{Cost, RuleId, Side, Skill, Tag};
use crate::engine::character::gear;
use crate::engine::combat::spending;
use crate::engine::commands::Refusal;
use crate::engine::commands::refusal::require;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{ItemCard, ItemFound, OfferTaken, RulesChanging};
use crate::engine::plans::{D20Test, Offer};
use crate::engine::query::{budget, items};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Id, ItemState, Planner, Priority, WorldExt, campaign};

pub static RULE: Rule = Rule {
    id: RuleId::of("identify-items"),
    name: "Identifying items",
    topic: RuleTopic::Gear,
    sets: &[RuleSource::Overworld],
    opt_in: false,
    needs: &[RuleId::of("exploration-turns")],
    excludes: &[],
    summary: "A magic item is a mystery until a hero spends an Exploration Turn studying it.",
    clauses: &[
        "Studying an item takes a hero's whole Exploration Turn and an Arcana check.",
        "The DC for a common, uncommon, rare, very rare or legendary item is {dcs}, in that order.",
    ],
    rulings: &[
        "An item that is found does nothing, and cannot be sold, until it is identified. What a hero starts with or buys is known, and so is one like any known item that the party carries.",
        "A failure can be tried again in a later turn.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(dcs, "The Arcana DC for each rarity, from common up")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    dcs: [u8; 5],
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { dcs: [5, 10, 15, 20, 25] }
    }
}

const STUDY: Tag = Tag::of("study");

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, veil)
        .add_system(Priority::Normal, study)
        .add_system(Priority::Normal, switched_off);
}

/// Returns the bearer and the id of each of the party's items of the same kind as `item`.
fn twins(world: &World, item: Id) -> Vec<(Id, Id)> {
    let kind = items::kind(world, item).map(|it| &it.id);
    world
        .side(Side::Party)
        .flat_map(|who| who.gear().filter(|it| Some(&it.1.id) == kind).map(move |it| (who.id, it.0)))
        .collect()
}

fn veil(InMut(&mut ItemFound { item, .. }): InMut<ItemFound>, world: &mut World) {
    let is_magic = items::kind(world, item).is_some_and(|it| it.rarity.is_some());
    if is_magic && twins(world, item).iter().all(|it| items::state(world, it.1).is_unknown) {
        RULE.count(world);
        world.insert_component(item, ItemState { is_unknown: true, ..items::state(world, item) });
    }
}

fn test(who: Creature, item: Id) -> Option<D20Test> {
    let rarity = items::kind(who.world, item)?.rarity.filter(|_| items::state(who.world, item).is_unknown)?;
    Some(D20Test::skill(who, Skill::Arcana).against(who.world.resource::<Settings>().dcs[rarity as usize]))
}

fn offer(InMut(ItemCard { who, item, offers, .. }): InMut<ItemCard>, planner: Planner) {
    let who = planner.get(*who);
    let Some(chance) = test(who, *item).map(|it| it.chance()) else { return };
    let verdict = require(planner.game().fight().is_none(), Refusal::InFight)
        .and(budget::can_pay(who, Cost::Action))
        .and(RULE.require(
            budget::is_fresh(who) || campaign::is_outdoors(who.world),
            "Studying takes a whole Exploration Turn.",
        ));
    // In a dungeon each attempt costs another roll of the event die, so the computer wants better odds.
    let worth = i32::from(chance.0 >= if campaign::is_in_camp(who.world) { 500 } else { 5000 });
    offers.push(Offer {
        worth,
        ..Offer::new(STUDY, "Study", "A whole turn and an Arcana check, to learn what it is.", verdict)
    });
}

fn reveal(world: &mut World, who: Id, item: Id) {
    gear::set_state(world, who, item, ItemState { is_unknown: false, ..items::state(world, item) });
}

fn study(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    let Some((item, test)) =
        target.filter(|_| *action == STUDY).and_then(|it| Some((it, test(world.creature(who), it)?)))
    else {
        return;
    };
    spending::spend_turn(world, who);
    world.explain(&RULE, who, message!("studies", "{who} studies: {name}.", name = items::name(world, item)));
    if test.roll(world).success {
        twins(world, item).into_iter().for_each(|(bearer, twin)| reveal(world, bearer, twin));
        world.explain(
            &RULE,
            who,
            message!("knows-now", "{who} knows it now: {name}.", name = items::name(world, item)),
        );
    }
}

fn switched_off(InMut(RulesChanging(rules)): InMut<RulesChanging>, world: &mut World) {
    let unknown =
        world.with_component::<ItemState>().filter(|it| it.1.is_unknown && !rules.has(&RULE)).map(|it| it.0);
    for item in unknown.collect::<Vec<_>>() {
        world.edit_component(item, |state: &mut ItemState| state.is_unknown = false);
        twins(world, item)
            .into_iter()
            .filter(|it| it.1 == item)
            .for_each(|(bearer, _)| gear::update_stat_block(world, bearer));
    }
}
