//! What each hero has done and what the party has found, for the summaries of a fight and of a dungeon.

use bevy::ecs::world::World;

use super::statistics::DamageDealt;
use super::{CounterOwner, Counters, Creature, Id, WorldExt, campaign};
use crate::content::Tag;

/// Something that is added up for each hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contribution {
    DamageDealt,
    DamageTaken,
    Healing,
    FoesFelled,
}

/// What a tally covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TallySpan {
    /// The current fight, or else the last.
    Fight,
    /// The dungeon that the party is in, or else the last.
    Dungeon,
}

const OF_FIGHT: [Tag; 4] =
    [Tag::of(":fight-dealt"), Tag::of(":fight-taken"), Tag::of(":fight-healing"), Tag::of(":fight-felled")];
const OF_DUNGEON: [Tag; 4] = [
    Tag::of(":dungeon-dealt"),
    Tag::of(":dungeon-taken"),
    Tag::of(":dungeon-healing"),
    Tag::of(":dungeon-felled"),
];
/// Marks an item that has been found in this dungeon. Its owner is the item's id.
const FOUND: Tag = Tag::of(":found");

impl TallySpan {
    fn counters(self) -> [Tag; 4] {
        if self == TallySpan::Fight { OF_FIGHT } else { OF_DUNGEON }
    }
}

/// Returns a hero's tally.
pub fn of(world: &World, span: TallySpan, who: Id, what: Contribution) -> i32 {
    world.resource::<Counters>().get(span.counters()[what as usize].clone(), CounterOwner::Creature(who))
}

/// Adds to the tally of a hero, or of the hero that has summoned a creature. A scenario's fight has no summary.
pub fn add(world: &mut World, who: Id, what: Contribution, amount: i32) {
    let creature = world.creature(who);
    if creature.game_state.progress.arena || !creature.is_hero() || amount == 0 {
        return;
    }
    let owner = CounterOwner::Creature(creature.summoner().unwrap_or(who));
    let spans =
        [(TallySpan::Fight, world.fight().is_some()), (TallySpan::Dungeon, !campaign::is_outdoors(world))];
    for (span, _) in spans.into_iter().filter(|it| it.1) {
        let counters = &mut world.resource_mut::<Counters>().into_inner().0;
        let total = counters.entry((span.counters()[what as usize].clone(), owner)).or_default();
        *total = total.saturating_add(amount);
    }
}

/// Returns the enemy that gets the credit for harm to a creature. If nobody has dealt it, as with a fall, that is the one whose turn it is.
fn credited(by: Option<Id>, target: Creature) -> Option<Id> {
    let by = target.game_state.find((), by.or(target.game_state.fight().map(|it| it.current))?)?;
    (by.side() != target.side()).then_some(by.id)
}

/// Tallies some damage.
pub fn add_damage(world: &mut World, by: Option<Id>, victim: Id, dealt: i32, lost: i32) {
    let target = world.creature(victim);
    let (enemy, is_character, is_hero) = (credited(by, target), target.is_character(), target.is_hero());
    if let Some((by, mut totals)) = enemy.zip(world.get_resource_mut::<DamageDealt>()) {
        *totals.0.entry(by).or_default() += i64::from(dealt);
    }
    if is_character {
        add(world, victim, Contribution::DamageTaken, lost);
    } else if let Some(by) = enemy.filter(|_| !is_hero) {
        add(world, by, Contribution::DamageDealt, lost);
    }
}

/// Tallies a foe that a blow has put out of the fight. One that was summoned is not counted, as it is not listed as beaten.
pub fn add_felled(world: &mut World, by: Option<Id>, victim: Id) {
    let target = world.creature(victim);
    if let Some(by) =
        credited(by, target).filter(|_| target.is_down() && !target.is_hero() && target.summoner().is_none())
    {
        add(world, by, Contribution::FoesFelled, 1);
    }
}

/// Notes that the party has found an item.
pub fn add_find(world: &mut World, item: Id) {
    world.resource_mut::<Counters>().0.insert((FOUND, CounterOwner::Creature(item)), 1);
}

/// Returns the items that have been found in this dungeon, in order.
pub fn finds(world: &World) -> impl Iterator<Item = Id> {
    world.resource::<Counters>().0.keys().filter_map(|key| match *key {
        (ref id, CounterOwner::Creature(item)) if *id == FOUND => Some(item),
        _ => None,
    })
}

/// Starts a span's tallies afresh.
pub fn reset(world: &mut World, span: TallySpan) {
    let mut counters = world.resource_mut::<Counters>();
    counters.clear(&span.counters());
    if span == TallySpan::Dungeon {
        counters.clear(&[FOUND]);
    }
}
