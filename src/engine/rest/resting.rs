//! Taking a rest: its requirements, and what it restores.

use bevy::prelude::World;

use super::plan::can_tend;
use crate::content::{Ability, Dice, Effect, PowerId, Rest, Side};
use crate::engine::character::{attunement, gear};
use crate::engine::combat::{conditions, first_aid, healing, injury_cures, turns};
use crate::engine::commands::refusal::require;
use crate::engine::commands::{Care, Refusal, RestPlan, Verdict};
use crate::engine::dice::{RollPurpose, throw};
use crate::engine::dungeon::encounters;
use crate::engine::events::{GameEvent, Note, WriteJournal};
use crate::engine::hooks::{LongRestRecovery, RestEnd, RestStart, RestTerms, RunHooks, SlotRecovery};
use crate::engine::query::powers;
use crate::engine::state::{
    Creature, Door, DoorState, Health, Id, Seconds, Spent, Statistics, Until, WorldExt, campaign,
};
use crate::grid::{Place, Square};

/// Whether every hero is in one secure tile, with all its doors shut, or the party is not in a dungeon at all.
pub fn is_secure(world: &World) -> bool {
    if campaign::is_outdoors(world) {
        return true;
    }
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
        && world
            .with_component::<Door>()
            .all(|(_, door)| door.door_state == DoorState::Shut || !borders(door))
}

pub fn check(world: &World, kind: Rest) -> Verdict {
    require(world.fight().is_none(), Refusal::InFight)?;
    let aloft = world.side(Side::Party).find_map(|hero| hero.why(&Effect::Aloft));
    aloft.map_or(Ok(()), |why| Err(Refusal::Condition(format!("a hero is {why}"))))?;
    terms(world, kind, None).verdict?;
    if kind == Rest::Long && !campaign::is_in_camp(world) {
        require(is_secure(world) || world.level().tiles.is_empty(), Refusal::Insecure)?;
        let progress = world.progress();
        require(
            progress.last_long_rest.is_none_or(|last| progress.clock.since(last) >= Seconds::DAY),
            Refusal::RestedToday,
        )?;
    }
    Ok(())
}

/// Returns how long a rest takes under the rules in force.
pub fn length(world: &World, kind: Rest) -> Seconds {
    terms(world, kind, None).lasts
}

fn terms(world: &World, kind: Rest, who: Option<Id>) -> RestTerms {
    let lasts = if kind == Rest::Long { Seconds::minutes(8 * 60) } else { Seconds::HOUR };
    world.consult(RestTerms { kind, who, lasts, verdict: Ok(()) })
}

/// Checks that the rules in force let a hero benefit from a rest.
pub fn benefits(who: Creature, kind: Rest) -> Verdict {
    who.why(&Effect::NoRest).map_or(Ok(()), |why| Err(Refusal::Condition(why.to_string())))?;
    terms(who.world, kind, Some(who.id)).verdict
}

/// Has the party take a rest. The `hungry` heroes have not eaten, and recover no exhaustion.
pub fn rest(world: &mut World, plan: &RestPlan, hungry: &[Id]) {
    let (kind, lasts) = (plan.kind, length(world, plan.kind));
    world.narrate(Note::RestBegan { kind });
    world.announce(RestStart { kind });
    if world.fight().is_some() || !encounters::is_decided(world) {
        return world.narrate(Note::RestSpoilt);
    }
    let is_on = |it: &Care| can_tend(world.creature(it.healer)) && world.creature(it.patient).is_present();
    let (care, mut resters): (Vec<Care>, _) = (plan.care.iter().copied().filter(is_on).collect(), Vec::new());
    care.iter().for_each(|&it| first_aid::bind(world, it));
    for who in world.heroes() {
        match benefits(world.creature(who), kind) {
            Err(Refusal::Rule { rule, why }) => {
                let note = Note::RestWasted { why: why.into() };
                world.write(Some(rule), GameEvent::Note { who: Some(who), other: None, note });
            }
            Err(refusal) => world.say(who, Note::RestWasted { why: refusal.to_string().into() }),
            Ok(()) => resters.push(who),
        }
    }
    resters.iter().for_each(|&who| injury_cures::by_rest(world, who, kind));
    care.iter().for_each(|&it| first_aid::nurse(world, it, lasts.0 / Seconds::HOUR.0));
    turns::pass_time(world, lasts);
    for who in resters {
        if world.creature(who).hp() == 0 {
            healing::heal(world, who, 1, None);
        }
        let hero = world.creature(who);
        let kept: Vec<PowerId> =
            hero.spent().uses.keys().filter(|id| powers::restored_by(hero, id) > kind).cloned().collect();
        let pact = hero.sheet.pact_slots;
        let unspent = pact.map_or(0, |(count, level)| {
            count.saturating_sub(
                hero.spent().slots.get(usize::from(level).wrapping_sub(1)).copied().unwrap_or(0),
            )
        });
        world.edit(who, |spent: &mut Spent| {
            spent.uses.retain(|id, _| kept.contains(id));
            if let Some((count, slots)) = pact.and_then(|(count, level)| {
                Some((count, spent.slots.get_mut(usize::from(level).checked_sub(1)?)?))
            }) {
                *slots = slots.saturating_sub(count);
            }
        });
        // A rule that pools slots may have spent a pact slot's worth on lower spells.
        for (_, levels) in (0..unspent).filter_map(|_| pact).filter(|_| kind == Rest::Short) {
            world.announce(SlotRecovery { who, levels });
        }
        let is_hungry = hungry.contains(&who);
        conditions::remove_where(world, who, |active| active.until == Until::Rest);
        attunement::rest(world, who, lasts.0 / Seconds::HOUR.0);
        match kind {
            Rest::Short => finish_short_rest(world, who, plan.hit_dice.get(&who).copied()),
            Rest::Long => sleep(world, who, care.iter().copied().find(|it| it.patient == who), is_hungry),
        }
        world.announce(RestEnd { who, kind, is_hungry });
    }
    if kind == Rest::Long {
        let now = world.progress().clock;
        world.game_state_mut().progress.last_long_rest = Some(now);
    }
    turns::begin_exploring(world);
}

/// Returns the number of hit dice that a hero has left.
pub fn hit_dice_left(who: Creature) -> u8 {
    who.sheet.level.saturating_sub(who.spent().hit_dice)
}

/// Returns a hero's hit die, if it has one left and could regain hit points.
fn hit_die(who: Creature) -> Option<Dice> {
    let is_of_use = hit_dice_left(who) > 0 && who.hp() < who.max_hp() && !who.is(&Effect::NoHealing);
    is_of_use.then(|| Dice::new(1, who.next_hit_die().into()).plus(who.modifier(Ability::Con)))
}

/// Returns the hit die that a hero would spend by default: it does so while it is missing over half of the
/// die's average.
pub fn next_hit_die(who: Creature) -> Option<Dice> {
    hit_die(who).filter(|die| who.max_hp() - who.hp() > die.average() / 2)
}

fn finish_short_rest(world: &mut World, who: Id, most: Option<u8>) {
    for _ in 0..most.unwrap_or(u8::MAX) {
        let Some(die) = (if most.is_some() { hit_die } else { next_hit_die })(world.creature(who)) else {
            break;
        };
        world.edit(who, |spent: &mut Spent| spent.hit_dice += 1);
        world.resource_mut::<Statistics>().add(Statistics::HIT_DICE);
        let thrown = throw::roll(world, Some(who), RollPurpose::Other, &die, "hit die");
        let times = 1 + i32::from(world.creature(who).is(&Effect::DoubleHitDice));
        healing::heal(world, who, thrown.total() * times, Some(thrown));
    }
}

fn sleep(world: &mut World, who: Id, care: Option<Care>, is_hungry: bool) {
    let hit_dice = (world.creature(who).sheet.level / 2).max(1);
    let gains = world.announce(LongRestRecovery {
        who,
        care,
        hit_dice,
        is_hungry,
        exhaustion: (!is_hungry).into(),
        hit_points: i32::MAX,
    });
    let hero = world.creature(who);
    let hit_dice = hero.spent().hit_dice.saturating_sub(gains.hit_dice);
    let exhaustion = hero.health().exhaustion.saturating_sub(gains.exhaustion);
    let lost_shots = hero.spent().lost_shots;
    world.set(who, Spent { hit_dice, lost_shots, ..Default::default() });
    conditions::fade(world, who);
    gear::recharge(world, who);
    world.edit(who, |health: &mut Health| (health.drained, health.temporary) = (0, 0));
    conditions::remove_where(world, who, |active| active.until == Until::LongRest);
    conditions::set_exhaustion(world, who, exhaustion);
    healing::heal(world, who, gains.hit_points, None);
}
