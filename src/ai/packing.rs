//! The party's gear between fights: who carries what, and what is studied or repaired.

use bevy::prelude::World;

use crate::content::{Content, CreatureDef, ItemDef, Skill};
use crate::engine::character::gear;
use crate::engine::commands::{Command, ItemAction};
use crate::engine::game::dispatch::check;
use crate::engine::hooks::ItemCard;
use crate::engine::query::{budget, items};
use crate::engine::state::{Creature, Id, WorldExt};

/// Returns a score for how well armed and armoured a hero would be with some items in use.
fn strength(who: Creature, gear: &[&ItemDef]) -> i32 {
    let mut sheet = CreatureDef::clone(who.unmodified_sheet());
    sheet.outfit(gear);
    let worth = |it: &crate::content::AttackDef| {
        let more: i32 = it.plus.iter().map(|it| it.0.average()).sum();
        it.damage.least() + it.damage.most() + 2 * (i32::from(it.to_hit) + more)
            - 10 * i32::from(it.is(crate::content::Property::TwoHanded) && who.has_shield())
    };
    let best = |is_ranged: bool| {
        sheet.attacks.iter().filter(|it| it.range.is_some() == is_ranged).map(worth).max().unwrap_or(0)
    };
    // A caster seldom attacks with a weapon, and armour that slows its wearer is worth less.
    let is_too_heavy = |it: &&ItemDef| {
        sheet.worn.contains(&it.id)
            && it
                .armour
                .as_ref()
                .is_some_and(|it| i32::from(it.strength) > who.score(crate::content::Ability::Str))
    };
    let arms = (best(false).max(best(true)) * 2 + best(false).min(best(true)))
        / if sheet.slots.is_empty() { 1 } else { 3 };
    10 * i32::from(sheet.ac) + arms - 15 * i32::from(gear.iter().any(is_too_heavy))
}

/// Returns what a weapon or armour adds to the score of a hero's gear in use, leaving out the item `except`.
pub fn merit(who: Creature, def: &ItemDef, except: Option<Id>) -> i32 {
    let mut gear: Vec<&ItemDef> =
        who.gear_in_use().filter(|it| Some(it.0) != except).map(|it| &**it.1).collect();
    let without = strength(who, &gear);
    gear.push(def);
    strength(who, &gear) - without
}

/// Whether an item is a weapon, armour or a shield.
pub fn is_arms(def: &ItemDef) -> bool {
    def.weapon.is_some() || def.armour.is_some() || def.shield.is_some()
}

/// Whether an item heals without casting a spell.
pub fn is_potion(content: &Content, def: &ItemDef) -> bool {
    let power = def.power.as_ref().and_then(|id| content.powers.get(id));
    power.is_some_and(|it| {
        it.spell.is_none() && it.outcomes.iter().any(|it| matches!(it, crate::content::Outcome::Heal(_)))
    })
}

/// Whether a hero could carry an item without becoming encumbered.
pub fn has_room(who: Creature, def: &ItemDef) -> bool {
    let burden = items::encumbrance(who);
    let more = (burden.weigh)(def.pounds);
    more == 0 || burden.carried + more <= burden.steps.first().map_or(burden.capacity, |it| it.0)
}

fn allowed(who: Creature, item: Id, deed: ItemAction) -> Option<Command> {
    Some(Command::Item { by: who.id, item, deed }).filter(|it| check(who.world, it).is_ok())
}

/// Returns a command that gives an item to the hero who would use it best: if unidentified, the best at
/// Arcana.
fn pass_on(who: Creature, (item, def): (Id, &ItemDef), heroes: &[Creature]) -> Option<Command> {
    let is_unknown = items::state(who.world, item).is_unknown;
    let use_to =
        |it: Creature| if is_unknown { it.sheet.skill(Skill::Arcana) } else { merit(it, def, Some(item)) };
    (is_unknown || (def.rarity.is_some() && is_arms(def))).then_some(())?;
    let others = heroes.iter().copied().filter(|it| it.id != who.id && has_room(*it, def));
    let best = others.map(|it| (use_to(it), it.id)).max().filter(|it| it.0 > use_to(who))?;
    allowed(who, item, ItemAction::Give(best.1))
}

/// Returns a command for an encumbered hero to give away a spare item, or else drop the cheapest.
fn lighten(who: Creature, heroes: &[Creature]) -> Option<Command> {
    let burden = items::encumbrance(who);
    burden.steps.first().filter(|it| burden.carried > it.0)?;
    let is_spare = |&(item, def): &(Id, &std::sync::Arc<ItemDef>)| {
        let is_useful = who.sheet.worn.contains(&def.id) || (is_arms(def) && merit(who, def, Some(item)) > 0);
        (burden.weigh)(def.pounds) > 0 && !is_useful && !items::state(who.world, item).is_unknown
    };
    let mut spares: Vec<_> = who.gear().filter(is_spare).collect();
    spares.sort_by_key(|it| it.1.price);
    let give = |&(item, def): &(Id, &std::sync::Arc<ItemDef>)| {
        heroes
            .iter()
            .filter(|it| has_room(**it, def))
            .find_map(|it| allowed(who, item, ItemAction::Give(it.id)))
    };
    let drop =
        || spares.iter().find(|it| it.1.price.0 > 0).and_then(|it| allowed(who, it.0, ItemAction::Drop));
    spares.iter().find_map(give).or_else(drop)
}

/// Returns the party's next item command, if any.
pub fn plan(world: &World, heroes: &[Creature]) -> Option<Command> {
    let is_examined = world.game_state().has_read_only_systems::<ItemCard>();
    // Gear changes hands only as a turn begins, which avoids scoring it before every step.
    let is_new_turn = heroes.iter().all(|&it| budget::is_fresh(it));
    let with_item = |who: Creature, item: Id, def: &ItemDef| {
        let may_offer = is_examined && (def.weapon.is_some() || items::state(world, item).is_unknown);
        let offer = || {
            let offers = may_offer.then(|| gear::card(who, item).offers)?.into_iter();
            let best = offers.filter(|it| it.worth > 0 && it.verdict.is_ok()).max_by_key(|it| it.worth)?;
            allowed(who, item, ItemAction::Special(best.id))
        };
        let gift = is_new_turn.then(|| pass_on(who, (item, def), heroes)).flatten();
        gift.or_else(offer)
    };
    heroes.iter().find_map(|&who| {
        let sort_out = || who.gear().find_map(|(item, def)| with_item(who, item, def));
        budget::is_fresh(who).then(|| sort_out().or_else(|| lighten(who, heroes)))?
    })
}
