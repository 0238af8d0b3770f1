//! What the party has found, and how an item compares with what each hero uses now.

use serde::Serialize;

use super::{Client, ItemView, gear};
use crate::ai;
use crate::content::{AttackDef, CreatureDef, ItemDef, Side, same_name};
use crate::engine::commands::{Command, ItemAction};
use crate::engine::query::items;
use crate::engine::state::{Creature, Id, WorldExt, tally};

/// What an item would change for one hero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Comparison {
    pub hero: Id,
    pub name: String,
    pub text: String,
    /// How much better off the hero would be. It is 0 or less if the item is no gain.
    pub gain: i32,
}

/// An item that has been found.
#[derive(Clone, Debug, Serialize)]
pub struct FindView {
    pub card: ItemView,
    /// Where the item is now, in words.
    pub whereabouts: String,
    pub comparisons: Vec<Comparison>,
    /// The words and the command that give the item to the hero whom it suits best, unless that hero has it.
    pub gift: Option<(String, Command)>,
}

fn figures(attack: &AttackDef) -> String {
    format!("{:+}, {}", attack.to_hit, attack.damage)
}

/// Compares a weapon, armour or a shield with a hero's other gear.
fn compare(hero: Creature, def: &ItemDef, item: Id) -> Option<Comparison> {
    let others = || hero.gear_in_use().filter(|it| it.0 != item).map(|it| &**it.1);
    let outfitted = |gear: Vec<&ItemDef>| {
        let mut sheet = CreatureDef::clone(hero.unmodified_sheet());
        sheet.outfit(&gear);
        sheet
    };
    let (without, with) = (outfitted(others().collect()), outfitted(others().chain([def]).collect()));
    let text = match with.attacks.iter().find(|it| def.weapon.is_some() && same_name(&it.name, &def.name)) {
        Some(new) => {
            let like = without.attacks.iter().filter(|it| it.range.is_some() == new.range.is_some());
            match like.max_by_key(|it| it.damage.average() + i32::from(it.to_hit)) {
                Some(old) => format!("{}, against {} with the {}", figures(new), figures(old), old.name),
                None => figures(new),
            }
        }
        None if def.weapon.is_some() || !ai::is_arms(def) => return None,
        None if with.ac > without.ac => format!("armour class {}, up from {}", with.ac, without.ac),
        None => format!("no gain on armour class {}", without.ac),
    };
    Some(Comparison {
        hero: hero.id,
        name: hero.name().to_string(),
        text,
        gain: ai::merit(hero, def, Some(item)),
    })
}

impl Client<'_> {
    /// What an item would change for each hero. Nothing is known of one that is unidentified.
    pub fn compare_item(self, item: Id) -> Vec<Comparison> {
        let def = items::kind(self.world(), item).filter(|_| !items::state(self.world(), item).is_unknown);
        let heroes = self.world().side(Side::Party).filter(|it| it.is_character());
        heroes.filter_map(|hero| compare(hero, def?, item)).collect()
    }

    /// The items that the party has found in this dungeon, in order.
    pub fn finds(self) -> Vec<Id> {
        tally::finds(self.world()).collect()
    }

    /// An item that the party has found, unless it is gone.
    pub fn find(self, item: Id) -> Option<FindView> {
        let world = self.world();
        let def = items::kind(world, item).filter(|_| tally::finds(world).any(|it| it == item))?;
        let bearer = world.side(Side::Party).find(|it| it.gear().any(|it| it.0 == item));
        let comparisons = self.compare_item(item);
        let best = comparisons
            .iter()
            .filter(|it| it.gain > 0)
            .max_by_key(|it| (it.gain, Some(it.hero) == bearer.map(|it| it.id)));
        let gift = bearer.zip(best).filter(|(bearer, best)| bearer.id != best.hero).map(|(bearer, best)| {
            (
                format!("Give to {}", best.name),
                Command::Item { by: bearer.id, item, deed: ItemAction::Give(best.hero) },
            )
        });
        Some(FindView {
            card: gear::card(bearer.or(world.side(Side::Party).next())?, item, def),
            whereabouts: bearer.map_or("Left on the floor".into(), |it| format!("{} has it", it.name())),
            gift: gift.filter(|it| self.check(&it.1).is_ok()),
            comparisons,
        })
    }
}
