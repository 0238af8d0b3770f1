//! Which scrolls a hero can copy into a book of spells, and what the copy changes.

use std::sync::Arc;

use bevy::prelude::World;

use crate::content::{Advance, Gold, HeroDef, PowerDef, Prepares, Skill, Tag, Uses};
use crate::engine::commands::Refusal;
use crate::engine::commands::refusal::require;
use crate::engine::plans::{D20Test, Offer};
use crate::engine::query::items;
use crate::engine::state::{Creature, HeroBuild, Id, WorldExt, campaign};

/// The id of the action on a scroll's card.
pub const COPY: Tag = Tag::of("copy-spell");
/// The tag of a hero whose book takes rituals from any class's list.
const COPIES_RITUALS: Tag = Tag::of("copies-rituals");
/// The price of the inks for each level of a spell.
const INK: u32 = 50;
/// The minutes that each level of a spell takes to copy.
const MINUTES: u16 = 120;

/// A spell that a hero can copy from a scroll.
pub struct Copying {
    /// The hero's build with the spell in its book.
    pub build: HeroDef,
    pub minutes: u16,
    /// The price of the inks. Outside a campaign there is no purse, and they are free.
    pub price: Gold,
    pub test: D20Test,
}

/// Returns a hero's build with a spell added to its book, if the book takes that spell and lacks it.
fn with_spell(who: Creature, build: &HeroDef, spell: &PowerDef, level: u8) -> Option<HeroDef> {
    let (content, own_level, id) = (who.game_state.content(), who.unmodified_sheet().level, &spell.id);
    let career = build.career(own_level, None, content).ok()?;
    let is_known =
        career.classes.iter().any(|it| it.learnt.contains(id)) || career.innate.iter().any(|it| it.0 == *id);
    let with_book = career.classes.iter().find(|it| {
        let choices = &it.def.choices;
        choices.prepares == Some(Prepares::Book)
            && choices.spells.contains(id)
            && level <= it.def.highest_slot(it.level)
    });
    let takes_ritual = spell.ritual && who.is_tagged(COPIES_RITUALS);
    let with_pact = career
        .classes
        .iter()
        .find(|it| takes_ritual && it.def.slots_at(it.level).is_empty() && level <= it.level.div_ceil(2));
    let class = &with_book.or(with_pact).filter(|_| !is_known)?.def.id;
    let at = (1..=own_level).rfind(|&it| build.class_at(it) == class)?;
    let mut entry = build.chosen_at(at).cloned().unwrap_or(Advance { level: at, ..Advance::default() });
    match with_book {
        Some(_) => entry.powers.push(id.clone()),
        None => entry.innate.push((id.clone(), Uses::AsRitual)),
    }
    // What is prepared is written down first, or the new spell would count as prepared too.
    let prepared = build.preparations(own_level, content).ok()?.into_iter().flat_map(|it| it.prepared);
    let mut build = HeroDef { prepared: Some(prepared.collect()), ..build.clone() };
    build.choose(entry);
    Some(build)
}

/// Plans copying the spell of a scroll that a hero carries, if its book takes that spell.
pub fn plan(who: Creature, item: Id) -> Option<Copying> {
    let HeroBuild(build) = who.world.component(who.id)?;
    let def = items::kind(who.world, item).filter(|it| it.charges.is_none() && !it.is_potion())?;
    let spell = who.game_state.content().powers.get(def.power.as_ref()?)?;
    let level = spell.spell.filter(|&it| it > 0 && !items::state(who.world, item).is_unknown)?;
    let is_savant = spell.school.is_some_and(|it| who.is_tagged(format!("savant-{it:?}").into()));
    let halves = level * if is_savant { 1 } else { 2 };
    Some(Copying {
        build: with_spell(who, build, spell, level)?,
        minutes: MINUTES / 2 * u16::from(halves),
        price: Gold(campaign::region(who.world).map_or(0, |_| INK / 2 * u32::from(halves))),
        test: D20Test::skill(who, Skill::Arcana).against(10 + level),
    })
}

/// Returns the offer to copy a scroll, for its card.
pub(super) fn offer(who: Creature, item: Id) -> Option<Offer> {
    let Copying { price, test, .. } = plan(who, item)?;
    let verdict = require(who.game_state.fight().is_none(), Refusal::InFight)
        .and(require(price <= campaign::of(who.world).gold, Refusal::NoComponent(price)));
    let text = "Copy the spell into the book, with an Arcana check. Each spell level takes 2 hours and, in a campaign, \
        50 gp. The scroll is used up either way.";
    Some(Offer { odds: test.chance().to_string(), ..Offer::new(COPY, "Copy", text, verdict) })
}

/// Gives a hero its build, if it has spells to prepare or to copy. One whose spells a file has changed gets none, since a
/// build would undo that.
pub fn attach_build(world: &mut World, who: Id) {
    let (hero, content) = (world.creature(who), world.content());
    let def = hero.unmodified_sheet();
    let is_own = |build: &Arc<HeroDef>| {
        let prepares = content.classes.get(&build.class).is_some_and(|it| it.choices.prepares.is_some());
        (prepares || hero.is_tagged(COPIES_RITUALS))
            && build
                .at_level(def.level, content)
                .is_ok_and(|it| it.powers == def.powers && it.traits == def.traits)
    };
    if let Some(build) = content.heroes.get(&def.id).cloned().filter(is_own) {
        world.insert_component(who, HeroBuild(build));
    }
}
