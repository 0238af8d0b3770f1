//! Armour is worn in pieces, which add up.

use std::sync::Arc;

use bevy::prelude::{InMut, Res, Resource};
use serde::{Deserialize, Serialize};

use crate::content::{Ability, Armour, ItemDef, Piece, RuleId};
use crate::engine::events::{Log, WriteJournal, message};
use crate::engine::hooks::{BuildStatBlock, HeroJoined, ItemCard};
use crate::engine::query::Items;
use crate::engine::ruleset::rule::settings;
use crate::engine::ruleset::{Rule, RuleBuilder, RuleSource, RuleTopic, setting};
use crate::engine::state::{Creatures, Priority};

pub static RULE: Rule = Rule {
    id: RuleId::of("piecemeal-armor"),
    name: "Piecemeal armour",
    topic: RuleTopic::Gear,
    sets: &[RuleSource::ForgottenLands],
    opt_in: false,
    needs: &[],
    excludes: &[],
    summary: "Armour is worn in pieces, which add up.",
    clauses: &[
        "Armour class is {base} + Dexterity modifier + the pieces worn: one of each piece, or else an undersuit and an oversuit.",
        "Any heavy piece removes the Dexterity modifier.",
    ],
    rulings: &[
        "The pieces are ours: head, torso, arms and legs; light, medium and heavy. A full set adds 2, 5 or 8, and has the price and the weight of studded leather, half plate or plate. Halves of a point are added up and then rounded down.",
        "A suit of the base game is an oversuit, which adds what it has over 10. A gambeson is an undersuit, and adds 1.",
        "A hero puts on the best that it carries, has not packed away, and is trained in.",
        "Shields add, unarmoured formulas need no piece worn, and monsters keep their listed armour class.",
    ],
    settings: settings::<Settings>,
    fields: &[setting!(base, "Armour class before Dexterity and pieces")],
    plugin,
    file: None,
};

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    base: u8,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { base: 10 }
    }
}

/// A piece or suit of armour: the item, its armour category, and the armour class that it adds in half
/// points.
type Layer<'c> = (&'c ItemDef, Armour, i32);

fn plugin(rule: &mut RuleBuilder) {
    rule.settings::<Settings>()
        .add_read_only_system(Priority::Normal, dress)
        .add_read_only_system(Priority::Normal, examine)
        .add_system(Priority::Normal, tell);
}

/// Returns the best piece for a `place` (or the best oversuit, for `None`) that is no heavier than
/// `heaviest`.
fn best<'c>(gear: &[&'c ItemDef], place: Option<Piece>, heaviest: Armour) -> Option<Layer<'c>> {
    let layer = |def: &'_ ItemDef| match place {
        Some(place) => {
            def.piece.as_ref().filter(|it| it.on == place).map(|it| (it.weight, i32::from(it.halves)))
        }
        None => def.armour.as_ref().map(|it| (it.weight, 2 * (i32::from(it.ac) - 10))),
    };
    let all = gear.iter().filter_map(|&def| layer(def).map(|(weight, halves)| (def, weight, halves)));
    all.filter(|it| it.1 <= heaviest).max_by_key(|it| it.2)
}

fn dress(
    InMut(BuildStatBlock { who, sheet, .. }): InMut<BuildStatBlock>,
    creatures: Creatures,
    items: Items,
    settings: Res<Settings>,
) {
    let who = creatures.get(*who);
    let gear = items.used_by(who);
    if !who.is_character() || (sheet.training.is_none() && gear.iter().all(|it| it.piece.is_none())) {
        return;
    }
    let (trained, dexterity) = (
        sheet.training.as_ref().map_or(Armour::Heavy, |it| it.armour),
        sheet.abilities.modifier(Ability::Dex),
    );
    let weight = |layers: &[Layer]| layers.iter().map(|it| it.1).max().unwrap_or_default();
    let class = |layers: &[Layer]| {
        i32::from(settings.base)
            + layers.iter().map(|it| it.2).sum::<i32>() / 2
            + if weight(layers) == Armour::Heavy { 0 } else { dexterity }
    };
    let ways = [
        &[Some(Piece::Head), Some(Piece::Torso), Some(Piece::Arms), Some(Piece::Legs)][..],
        &[Some(Piece::Undersuit), None],
    ];
    let outfits = [trained.min(Armour::Medium), trained].into_iter().flat_map(|heaviest| {
        ways.map(|way| way.iter().filter_map(|&place| best(&gear, place, heaviest)).collect::<Vec<_>>())
    });
    let worn = outfits.max_by_key(|it| (class(it), it.len())).unwrap_or_default();
    let (sheet, items) = (Arc::make_mut(sheet), &who.game_state.content().items);
    sheet.worn.retain(|id| items.get(id).is_some_and(|it| it.shield.is_some()));
    let shield: i32 = sheet.worn.iter().filter_map(|id| items.get(id)?.shield).map(i32::from).sum();
    (sheet.ac, sheet.armour) = ((class(&worn) + shield).clamp(0, 255) as u8, weight(&worn));
    sheet.worn.extend(worn.iter().map(|it| it.0.id.clone()));
}

fn examine(InMut(ItemCard { item, facts, .. }): InMut<ItemCard>, items: Items) {
    let piece = items.kind(*item).and_then(|it| it.piece.as_ref());
    facts.extend(piece.map(|it| match (it.halves / 2, it.halves % 2) {
        (whole, 0) => format!("{:?} +{whole}", it.on),
        (0, _) => format!("{:?} +½", it.on),
        (whole, _) => format!("{:?} +{whole}½", it.on),
    }));
}

fn tell(InMut(&mut HeroJoined(who)): InMut<HeroJoined>, creatures: Creatures, mut log: Log) {
    let hero = creatures.get(who);
    if hero.sheet.ac != hero.unmodified_sheet().ac {
        let text = message!(
            "armour-class",
            "Piece by piece, {who}'s armour class comes to {total}.",
            total = hero.armour_class()
        );
        log.explain(&RULE, who, text);
    }
}
