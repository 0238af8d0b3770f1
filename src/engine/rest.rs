//! Short and long rests.

use bevy::prelude::World;

use super::conditions::Until;
use super::fixtures::{Door, Leaf};
use super::journal::Record;
use super::luck::Purpose;
use super::points::{Rested, Resting};
use super::*;
use crate::content::{Ability, Dice, Effect, Rest, Side};
use crate::grid::{Place, Square};

const DAY: Seconds = Seconds::minutes(24 * 60);

/// Whether every hero is in one secure tile, with all its doors shut.
pub fn is_secure(world: &World) -> bool {
    let tile_at = |square: Square| world.layout().tile_at(square);
    let Some(tile) = world.side(Side::Party).next().and_then(|hero| tile_at(hero.space.at)) else {
        return false;
    };
    let borders = |door: &Door| match door.def.place() {
        Place::In(square) => square.around(1).any(|it| tile_at(it) == Some(tile)),
        Place::Between(a, b) => [a, b].into_iter().any(|it| tile_at(it) == Some(tile)),
    };
    world.level().tiles[tile.0].secure
        && world.side(Side::Party).all(|hero| tile_at(hero.space.at) == Some(tile))
        && world.all::<Door>().all(|(_, door)| door.leaf == Leaf::Shut || !borders(door))
}

pub(super) fn check(world: &World, kind: Rest) -> Verdict {
    require(world.fight().is_none(), Refusal::InFight)?;
    let aloft = world.side(Side::Party).find_map(|hero| hero.why(&Effect::Aloft));
    aloft.map_or(Ok(()), |why| Err(Refusal::Condition(format!("a hero is {why}"))))?;
    if kind == Rest::Long {
        require(is_secure(world) || world.level().tiles.is_empty(), Refusal::Insecure)?;
        let flow = world.flow();
        require(flow.last_long_rest.is_none_or(|last| flow.clock.since(last) >= DAY), Refusal::RestedToday)?;
    }
    Ok(())
}

pub(super) fn rest(world: &mut World, kind: Rest) {
    let (name, lasts) =
        if kind == Rest::Long { ("long", Seconds::minutes(8 * 60)) } else { ("short", Seconds::HOUR) };
    world.narrate(format!("The party settles down for a {name} rest."));
    world.announce(Resting { kind });
    if world.fight().is_some() || !encounter::is_decided(world) {
        return world.narrate("The rest is spoilt.");
    }
    turns::pass_time(world, lasts);
    for who in world.heroes() {
        if world.creature(who).hp() == 0 {
            damage::heal(world, who, 1, None);
        }
        let powers = world.content().clone();
        let rests_enough =
            |id: &_| powers.powers.get(id).and_then(|it| it.limit()).is_none_or(|(_, needs)| needs <= kind);
        world.edit(who, |spent: &mut Spent| spent.uses.retain(|id, _| !rests_enough(id)));
        match kind {
            Rest::Short => rest_briefly(world, who),
            Rest::Long => sleep(world, who),
        }
        world.announce(Rested { who, kind });
    }
    if kind == Rest::Long {
        let now = world.flow().clock;
        world.scene_mut().flow.last_long_rest = Some(now);
    }
    turns::begin_lull(world);
}

/// How many hit dice a hero has left.
pub fn hit_dice_left(who: Creature) -> u8 {
    who.sheet.level.saturating_sub(who.own::<Spent>().hit_dice)
}

/// The hit die that a hero would spend next: while it has one, and lacks half of its average.
pub fn next_hit_die(who: Creature) -> Option<Dice> {
    let die = Dice::new(1, who.sheet.hit_die.into()).plus(who.modifier(Ability::Con));
    (hit_dice_left(who) > 0 && who.max_hp() - who.hp() > (die.average() / 2).max(0)).then_some(die)
}

fn rest_briefly(world: &mut World, who: Id) {
    while let Some(die) = next_hit_die(world.creature(who)) {
        world.edit(who, |spent: &mut Spent| spent.hit_dice += 1);
        world.resource_mut::<Tally>().add(Tally::HIT_DICE);
        let thrown = luck::throw(world, Some(who), Purpose::Other, &die, "hit die");
        damage::heal(world, who, thrown.total(), Some(thrown));
    }
    let hero = world.creature(who);
    let spent = hero.own::<Spent>();
    if hero.is(&Effect::RecoversSlots) && !spent.slot_recovery && spent.slots != [0; 9] {
        let levels = hero.sheet.level.div_ceil(2);
        world.edit(who, |spent: &mut Spent| spent.slot_recovery = true);
        recover_slots(world, who, levels);
    }
}

/// Gives back spent slots up to 5th level, the highest first, of this many levels in all.
pub(super) fn recover_slots(world: &mut World, who: Id, levels: u8) {
    let (mut levels, mut regained) = (usize::from(levels), Vec::new());
    world.edit(who, |spent: &mut Spent| {
        while let Some(level) = (1..=levels.min(5)).rev().find(|level| spent.slots[level - 1] > 0) {
            spent.slots[level - 1] -= 1;
            levels -= level;
            regained.push(format!("level {level}"));
        }
    });
    let list = if regained.is_empty() { "nothing".into() } else { regained.join(", ") };
    world.say(who, format!("{{who}} recovers spent magic: {list}."));
}

fn sleep(world: &mut World, who: Id) {
    let hero = world.creature(who);
    let hit_dice = hero.own::<Spent>().hit_dice.saturating_sub((hero.sheet.level / 2).max(1));
    let exhaustion = hero.health().exhaustion.saturating_sub(1);
    world.put(who, Spent { hit_dice, ..Default::default() });
    world.edit(who, |health: &mut Health| (health.drained, health.temporary) = (0, 0));
    conditions::remove_where(world, who, |active| active.until == Until::LongRest);
    conditions::set_exhaustion(world, who, exhaustion);
    damage::heal(world, who, i32::MAX, None);
}
