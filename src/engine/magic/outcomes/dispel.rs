//! Dispelling the spells on a creature, or a zone on the board.

use bevy::prelude::World;

use crate::engine::combat::{conditions, reactions};
use crate::engine::magic::zones;
use crate::engine::movement::falling;
use crate::engine::state::{ActiveCondition, Id, OutcomeSet, Until, WorldExt, Zone, zone};
use crate::grid::Space;

impl OutcomeSet {
    /// Dispels each spell on a creature separately. If there are none, or if the target is a square, dispels
    /// the latest zone there instead.
    pub fn dispel(&self, world: &mut World, user: Id, victim: Id) {
        let (creature, strength) = (world.creature(victim), self.spell.unwrap_or(0));
        let is_of_a_zone = |it: &ActiveCondition| {
            let def = it.power.as_ref().and_then(|id| world.content().powers.get(id));
            it.until == Until::Outside || def.is_some_and(|def| def.zone.is_some())
        };
        let casting = |it: &ActiveCondition| Some((it.spell?, it.source, it.power.clone()));
        let own =
            creature.active_conditions().iter().filter(|it| self.destination.is_none() && !is_of_a_zone(it));
        let mut spells: Vec<_> = own.filter_map(casting).collect();
        spells.sort();
        spells.dedup();
        if spells.is_empty() {
            return self.dispel_zone(world, user, self.destination.unwrap_or(creature.space));
        }
        spells.retain(|it| reactions::beats_spell_level(world, user, strength, it.0));
        conditions::remove_where(world, victim, |active| {
            casting(active).is_some_and(|it| spells.contains(&it))
        });
        falling::check_support(world, victim);
    }

    /// Ends the one spell on a creature that is worst for it.
    pub(super) fn end_worst_spell(world: &mut World, who: Id) {
        let worth = |it: &&ActiveCondition| world.content().conditions.get(&it.id).map_or(0, |def| def.worth);
        let worst = world
            .creature(who)
            .active_conditions()
            .iter()
            .filter(|it| it.spell.is_some() && it.until != Until::Outside)
            .min_by_key(worth);
        if let Some(ActiveCondition { source, power, .. }) = worst.cloned() {
            conditions::remove_where(world, who, |it| {
                it.spell.is_some() && (it.source, &it.power) == (source, &power)
            });
            falling::check_support(world, who);
        }
    }

    fn dispel_zone(&self, world: &mut World, user: Id, space: Space) {
        let zone = zone::all(world)
            .iter()
            .rfind(|it| it.outcome_set.spell.is_some() && it.holds(space) && !it.def.undispellable);
        let key = |zone: &Zone| {
            (zone.outcome_set.spell, zone.outcome_set.by, zone.origin, zone.outcome_set.power.clone())
        };
        if let Some(found @ (Some(level), ..)) = zone.map(key)
            && reactions::beats_spell_level(world, user, self.spell.unwrap_or(0), level)
        {
            zones::end_where(world, |zone| key(zone) == found);
        }
    }
}
