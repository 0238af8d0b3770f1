//! The bodies that magic can raise as undead.

use crate::content::{CreatureKind, Tag};
use crate::engine::state::{CounterOwner, Counters, Creature, Seconds, WorldExt};
use crate::grid::{Feet, Size};

/// The counter that marks a body as one that has risen already.
pub const ANIMATED: Tag = Tag::of(":animated");

/// Returns the humanoid bodies within `range` of a creature that have been dead for `minutes` at most, the nearest first.
/// 65535 minutes means no limit. The party leaves its own dead alone, since they may yet be revived.
pub fn near(who: Creature<'_>, range: Feet, minutes: u16) -> Vec<Creature<'_>> {
    let (now, counters) = (who.game_state.progress().clock, &who.world.resource::<Counters>().0);
    // `Preserve` puts off the time of death, so a body whose time is yet to come cannot rise.
    let is_fresh =
        |died: Seconds| died <= now && (minutes == u16::MAX || now.since(died) <= Seconds::minutes(minutes));
    let is_usable = |body: &Creature| {
        body.is_dead()
            && body.health().died.is_none_or(is_fresh)
            && body.sheet.kind == CreatureKind::Humanoid
            && body.sheet.size <= Size::Medium
            && !body.health().is_beyond_recall
            && !(who.is_hero() && body.is_character())
            && !counters.contains_key(&(ANIMATED, CounterOwner::Creature(body.id)))
            && who.reaches(body.space, range)
            && !who.game_state.zones().iter().any(|it| it.def.no_undead && it.holds(body.space))
    };
    let mut bodies: Vec<Creature> = who.world.creatures().filter(is_usable).collect();
    bodies.sort_by_key(|&it| who.distance_to(it));
    bodies
}
