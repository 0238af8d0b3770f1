//! Weapons wear down from fight to fight, and are mended with a spare.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::{Component, InMut, Res, Resource, World};
use serde::{Deserialize, Serialize};

use crate::content::{AttackDef, Cost, Effect, Gold, Property, RuleId, Skill, Tag};
use crate::engine::campaign::town;
use crate::engine::character::gear;
use crate::engine::combat::{d20_rolls, spending};
use crate::engine::commands::Refusal;
use crate::engine::commands::refusal::require;
use crate::engine::events::{WriteJournal, message};
use crate::engine::hooks::{
    BeforeAttack, BuildStatBlock, DmActions, FightOver, ItemCard, OfferTaken, RuleTriggered,
};
use crate::engine::plans::{D20Test, DmAction, Offer};
use crate::engine::query::{budget, items};
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creature, Id, Planner, Priority, WorldExt};
use crate::grid::Feet;

pub static RULE: Rule = Rule {
    id: RuleId::of("weapon-condition"),
    name: "Weapon condition",
    topic: RuleTopic::Gear,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Weapons wear down from fight to fight, and are mended with a spare.",
    clauses: &[
        "A weapon is pristine, degraded, poor, damaged or broken. It is then worth all, 3/4, 2/3, 1/2 or none of its price. Degraded, poor and damaged lose {range} ft of range and {damage} damage, in that order.",
        "After each fight, and when the weapon is harmed, its wielder makes a DC {wear_dc} Arcana check or it drops a tier.",
        "With a second weapon of the kind, or parts, a DC {repair_dc} Arcana check raises it a tier.",
    ],
    rulings: &[
        "Only weapons used in the fight are checked, and only those of heroes. The DM, or `Rule(\"harm-weapon\")`, harms the first weapon.",
        "Ranges stop at 5 ft and melee reach is untouched.",
        "A repair takes an action between fights, and uses up the spare only on a success. In town a smith raises a weapon a tier for a tenth of its price.",
        "Of several weapons of a kind, the best is used.",
    ],
    settings: settings::<Settings>,
    fields: &[
        setting!(wear_dc, "The Arcana check that keeps a weapon from dropping a tier"),
        setting!(repair_dc, "The Arcana check that raises it one"),
        setting!(range, "The feet of range that a degraded, poor and damaged weapon loses"),
        setting!(damage, "The damage that each loses"),
    ],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    wear_dc: u8,
    repair_dc: u8,
    range: [u8; 3],
    damage: [u8; 3],
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { wear_dc: 12, repair_dc: 15, range: [5, 10, 20], damage: [0, 2, 4] }
    }
}

const TIERS: [&str; 5] = ["pristine", "degraded", "poor", "damaged", "broken"];

const BROKEN: usize = TIERS.len() - 1;

const SHARES: [(u8, u8); 5] = [(1, 1), (3, 4), (2, 3), (1, 2), (0, 1)];

const HARM: Tag = Tag::of("harm-weapon");

const REPAIR: Tag = Tag::of("repair");

const SMITH: Tag = Tag::of("smith");

/// How many tiers each weapon has dropped, by weapon name. The component is on the item, or on the wielder if
/// the attack has no item.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Wear(BTreeMap<String, usize>);

/// A weapon: the entity that holds its [`Wear`], and its name.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Weapon(Id, String);

/// The weapons that a hero has used in this fight.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct WeaponsUsed(Vec<Weapon>);

impl Weapon {
    fn of(who: Creature, attack: &AttackDef) -> Option<Weapon> {
        let name = attack.weapon().to_lowercase();
        let items = who
            .gear_in_use()
            .filter(|it| it.1.name.to_lowercase() == name)
            .map(|it| Weapon(it.0, name.clone()));
        let best = items.min_by_key(|it| it.tier(who.world)).unwrap_or(Weapon(who.id, name));
        (who.is_character() && !attack.is(Property::Natural)).then_some(best)
    }

    fn item(world: &World, item: Id) -> Option<Weapon> {
        items::kind(world, item)
            .filter(|it| it.weapon.is_some())
            .map(|it| Weapon(item, it.name.to_lowercase()))
    }

    fn tier(&self, world: &World) -> usize {
        world.component::<Wear>(self.0).and_then(|it| it.0.get(&self.1)).map_or(0, |&tier| tier.min(BROKEN))
    }

    fn shift(&self, world: &mut World, who: Id, change: isize) {
        let (mut wear, tier) = (
            world.component::<Wear>(self.0).cloned().unwrap_or_default(),
            self.tier(world).saturating_add_signed(change).min(BROKEN),
        );
        wear.0.insert(self.1.clone(), tier);
        world.insert_component(self.0, wear);
        world.explain(
            &RULE,
            who,
            message!(
                "condition-changes",
                "{who}'s {weapon} is now {condition}.",
                weapon = &self.1,
                condition = TIERS[tier]
            ),
        );
        gear::refresh(world, who);
    }

    fn strain(&self, world: &mut World, who: Id) {
        world.explain(&RULE, who, message!("looks-over", "{who} looks over the {weapon}.", weapon = &self.1));
        if !d20_rolls::passes(world, who, Skill::Arcana, world.resource::<Settings>().wear_dc) {
            self.shift(world, who, 1);
        }
    }
}

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .save_component::<Wear>("wear")
        .save_component::<WeaponsUsed>("used")
        .add_read_only_system(Priority::Normal, blunt)
        .add_read_only_system(Priority::Normal, examine)
        .add_read_only_system(Priority::Normal, offer)
        .add_system(Priority::Normal, note_use)
        .add_system(Priority::Late, wear)
        .add_system(Priority::Normal, harm)
        .add_system(Priority::Normal, repair);
}

fn blunt(
    InMut(BuildStatBlock { who, sheet, .. }): InMut<BuildStatBlock>,
    planner: Planner,
    settings: Res<Settings>,
) {
    let who = planner.get(*who);
    for place in 0..sheet.attacks.len() {
        let Some(tier @ 1..) = Weapon::of(who, &sheet.attacks[place]).map(|it| it.tier(who.world)) else {
            continue;
        };
        let attack = &mut Arc::make_mut(sheet).attacks[place];
        if tier == BROKEN {
            attack.barred = Some("it is broken".into());
        } else {
            let shorten = |range: Feet| (range - Feet(settings.range[tier - 1].into())).max(Feet::SQUARE);
            attack.range = attack.range.map(|(normal, long)| (shorten(normal), shorten(long)));
            attack.damage = attack.damage.clone().plus(-i32::from(settings.damage[tier - 1]));
        }
    }
}

fn note_use(InMut(BeforeAttack(attack)): InMut<BeforeAttack>, world: &mut World) {
    let who = world.creature(attack.test.who);
    let weapon = attack.strike.as_ref().and_then(|it| Weapon::of(who, who.sheet.attacks.get(it.with)?));
    let mut used = world.component::<WeaponsUsed>(who.id).cloned().unwrap_or_default();
    if let Some(weapon) = weapon.filter(|it| !used.0.contains(it)) {
        used.0.push(weapon);
        world.insert_component(attack.test.who, used);
    }
}

fn wear(_: InMut<FightOver>, world: &mut World) {
    for who in world.heroes() {
        let WeaponsUsed(used) = world.remove_component(who).unwrap_or_default();
        used.iter().for_each(|weapon| weapon.strain(world, who));
    }
}

fn first_weapon(who: Creature) -> Option<Weapon> {
    who.sheet.attacks.iter().filter_map(|it| Weapon::of(who, it)).find(|it| it.tier(who.world) < BROKEN)
}

fn offer(mut asked: InMut<DmActions>, planner: Planner) {
    let invocation = DmAction {
        id: HARM,
        name: "Harm weapon",
        text: "An Arcana check, or its first weapon drops a tier.",
    };
    let has_weapon = first_weapon(planner.get(asked.who)).is_some();
    asked.list.extend(has_weapon.then_some(invocation));
}

fn harm(call: InMut<RuleTriggered>, world: &mut World) {
    if let Some(weapon) = first_weapon(world.creature(call.who)).filter(|_| call.what == HARM) {
        weapon.strain(world, call.who);
    }
}

/// Returns the item that a repair would use up: parts, or else the most worn other non-magical weapon of the
/// kind.
fn spare(who: Creature, item: Id) -> Option<Id> {
    let def = items::kind(who.world, item)?;
    let kind = def.weapon.as_ref()?.like.as_ref().map_or(def.id.as_ref(), AsRef::as_ref);
    let parts = who.gear().find(|it| it.1.effects.contains(&Effect::Tag(Tag::of("parts"))));
    let twins = who.gear().filter(|it| it.0 != item && it.1.id.as_ref() == kind && it.1.rarity.is_none());
    parts
        .or_else(|| twins.max_by_key(|it| Weapon::item(who.world, it.0).map(|it| it.tier(who.world))))
        .map(|it| it.0)
}

fn fee(world: &World, item: Id) -> Gold {
    items::kind(world, item).map_or(Gold(1), |it| it.price.share((1, 10)).max(Gold(1)))
}

fn examine(
    InMut(ItemCard { who, item, facts, offers, share }): InMut<ItemCard>,
    planner: Planner,
    settings: Res<Settings>,
) {
    let who = planner.get(*who);
    let Some(tier) = Weapon::item(who.world, *item).map(|it| it.tier(who.world)) else { return };
    facts.push(crate::content::words::capitalised(TIERS[tier]));
    *share = SHARES[tier];
    if tier > 0 {
        let is_in_town = town::is_here(who.world);
        let verdict =
            require(planner.game().fight().is_none(), Refusal::InFight)
                .and(RULE.require(
                    spare(who, *item).is_some(),
                    "That takes parts, or a second weapon of the kind.",
                ))
                .and(budget::can_pay(who, Cost::Action));
        let chance = D20Test::skill(who, Skill::Arcana).against(settings.repair_dc).chance();
        let (worth, text) = (
            i32::from(tier > 1 && chance.0 >= 1500 && !is_in_town),
            "An Arcana check raises it a tier, and then uses up the spare.",
        );
        offers.push(Offer { odds: chance.to_string(), worth, ..Offer::new(REPAIR, "Repair", text, verdict) });
        let (fee, text) = (fee(who.world, *item), "The town's smith raises it a tier.");
        let smith = Offer {
            odds: fee.to_string(),
            worth: 2,
            ..Offer::new(SMITH, "To the smith", text, town::can_afford(who.world, fee))
        };
        offers.extend(is_in_town.then_some(smith));
    }
}

fn repair(InMut(&mut OfferTaken { who, ref action, target }): InMut<OfferTaken>, world: &mut World) {
    let Some(weapon) =
        target.filter(|_| [REPAIR, SMITH].contains(action)).and_then(|it| Weapon::item(world, it))
    else {
        return;
    };
    if *action == SMITH {
        town::spend(world, fee(world, weapon.0));
        return weapon.shift(world, who, -1);
    }
    spending::pay(world, who, Cost::Action);
    world.explain(&RULE, who, message!("works", "{who} works on the {weapon}.", weapon = &weapon.1));
    if d20_rolls::passes(world, who, Skill::Arcana, world.resource::<Settings>().repair_dc) {
        spare(world.creature(who), weapon.0).into_iter().for_each(|spare| gear::consume(world, who, spare));
        weapon.shift(world, who, -1);
    }
}
