//! Casters pay for spells from one pool of points, in place of slots.

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use super::stamina_points as stamina;
use super::stamina_points::Stamina;
use crate::content::{Rest, RuleId, Tag};
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{AfterCommand, Paying, Pools, RestEnd, SlotRecovery, SlotsLeft};
use crate::engine::magic::powers::price;
use crate::engine::plans::Pool;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Creatures, Priority, QueryById, WorldExt};

pub static RULE: Rule = Rule {
    id: RuleId::of("arcana-points"),
    name: "Arcana points",
    topic: RuleTopic::Resources,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Casters pay for spells from one pool of points, in place of slots.",
    clauses: &[
        "Points replace spell slots. Spell levels 1 to 9 cost {prices}.",
        "Casting higher costs the higher level's price.",
        "Each level from {once_from} up can be cast once per long rest.",
        "A long rest refills the pool; some features and items give a few back.",
    ],
    rulings: &[
        "The pool is the price of all the slots the caster would have: with the usual settings, 4, 6, 14, 17, 27...",
        "No spell is cast above the level of the highest of those slots.",
        "Whatever would give back a slot gives back its price, whichever spells the points went on.",
        "Pact slots add their price, and a warlock may cast below the pact's level for less. A smite costs its level's price.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(prices, "The price of a spell of each level, from 1st up"),
        setting!(once_from, "From this level up, one spell of each per long rest"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    prices: [u8; 9],
    once_from: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { prices: [2, 3, 5, 6, 7, 9, 10, 11, 12], once_from: 6 }
    }
}

/// The points that a caster has bought with stamina, or regained, since its last long rest.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct BoughtPoints(i32);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<BoughtPoints>("bought")
        .add_read_only_system(Priority::Normal, afford)
        .add_read_only_system(Priority::Normal, show)
        .add_system(Priority::Normal, pay)
        .add_system(Priority::Normal, refill)
        .add_system(Priority::Normal, regain)
        .add_system(Priority::Normal, cap);
}

impl Settings {
    fn price(&self, level: u8) -> i32 {
        self.prices.get(usize::from(level).wrapping_sub(1)).map_or(1, |&price| price.max(1).into())
    }

    fn worth(&self, slots: &[u8]) -> i32 {
        (1..=9).zip(slots).map(|(level, &count)| self.price(level) * i32::from(count)).sum()
    }

    /// Returns a caster's remaining points, derived from the engine's count of the slots spent at each level.
    fn left(&self, who: Creature<impl Copy>, bought: Option<&BoughtPoints>) -> i32 {
        self.worth(&who.sheet.slots) + bought.map_or(0, |it| it.0) - self.worth(&who.spent().slots)
    }
}

fn bought(who: Creature) -> i32 {
    who.world.component::<BoughtPoints>(who.id).map_or(0, |bought| bought.0)
}

fn afford(
    InMut(SlotsLeft { who, level, left }): InMut<SlotsLeft>,
    creatures: Creatures,
    bought: QueryById<BoughtPoints>,
    stamina: Stamina,
    settings: Res<Settings>,
) {
    let (who, index) = (creatures.get(*who), usize::from(*level - 1));
    let most = match who.spent().slots[index] {
        _ if who.sheet.slots[index..].iter().all(|&count| count == 0) => 0,
        cast if *level >= settings.once_from => u8::from(cast == 0),
        _ => u8::MAX,
    };
    *left = ((settings.left(who, bought.get(who.id)) + stamina.of(who).map_or(0, |(_, left)| left))
        / settings.price(*level))
    .clamp(0, most.into()) as u8;
}

fn show(
    InMut(Pools { who, pools }): InMut<Pools>,
    creatures: Creatures,
    bought: QueryById<BoughtPoints>,
    settings: Res<Settings>,
) {
    let who = creatures.get(*who);
    pools.retain(|pool| !pool.id.as_ref().starts_with("slots-"));
    if let most @ 1.. = settings.worth(&who.sheet.slots) {
        let prices: Vec<_> =
            (1..=9).take(who.sheet.slots.len()).map(|level| settings.price(level).to_string()).collect();
        let text = format!("Arcana points. From 1st level up, a spell costs {}.", prices.join(", "));
        pools.push(Pool {
            id: Tag::of("arcana"),
            name: "Arcana".into(),
            left: settings.left(who, bought.get(who.id)).max(0),
            most: Some(most),
            text,
        });
    }
}

fn pay(InMut(&mut Paying { who, ref pool, amount: level }): InMut<Paying>, world: &mut World) {
    if *pool == price::SLOT {
        let (caster, settings) = (world.creature(who), world.resource::<Settings>());
        let (price, short) = (
            settings.price(level),
            (-settings.left(caster, world.component(caster.id))).min(stamina::left(caster)),
        );
        if short > 0 {
            world.insert_component(who, BoughtPoints(bought(caster) + short));
            stamina::spend(world, who, short, Rest::Long);
        }
        world.explain(&RULE, who, message!("pays-arcana-points", "{who} pays {price} arcana points.", price));
    }
}

fn regain(InMut(SlotRecovery { who, levels }): InMut<SlotRecovery>, world: &mut World) {
    let (caster, settings) = (world.creature(*who), world.resource::<Settings>());
    let owed: i32 = (0..*levels).step_by(5).map(|paid| settings.price((*levels - paid).min(5))).sum();
    let points =
        owed.min(settings.worth(&caster.sheet.slots) - settings.left(caster, world.component(caster.id)));
    if points > 0 {
        world.insert_component(*who, BoughtPoints(bought(caster) + points));
        world.explain(
            &RULE,
            *who,
            message!("regains-arcana-points", "{who} regains {points} arcana points.", points),
        );
        *levels = 0;
    }
}

fn refill(rested: InMut<RestEnd>, world: &mut World) {
    if rested.kind == Rest::Long {
        world.remove_component::<BoughtPoints>(rested.who);
    }
}

/// Caps regained points, so that the pool never exceeds its maximum.
fn cap(_: InMut<AfterCommand>, world: &mut World) {
    for who in world.with_component::<BoughtPoints>().map(|it| it.0).collect::<Vec<_>>() {
        let spent = world.resource::<Settings>().worth(&world.creature(who).spent().slots);
        world.edit_component(who, |bought: &mut BoughtPoints| bought.0 = bought.0.min(spent));
    }
}
