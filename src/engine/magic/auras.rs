//! Conditions that a creature has only while it is inside a zone or an aura.

use bevy::prelude::World;

use crate::content::Effect;
use crate::engine::combat::conditions;
use crate::engine::state::{ActiveCondition, Creature, GameState, Id, Until, WorldExt};

/// Whether a creature is within `source`'s aura. An aura of 0 ft covers only its owner, and works even while
/// the owner is incapacitated.
fn is_in_aura(who: Creature, source: Creature, radius: crate::grid::Feet) -> bool {
    match radius.0 {
        ..=0 => who.id == source.id,
        _ => !source.is_incapacitated() && !source.is_hidden() && source.reaches(who.space, radius),
    }
}

/// Returns the conditions that zones and auras should give a creature where it stands.
fn due(who: Creature) -> Vec<ActiveCondition> {
    let zones = who.game_state.zones().iter().filter(|zone| {
        zone.spares != Some(who.side()) && zone.holds(who.space) && zone.outcome_set.affects(who)
    });
    let of_zones =
        zones.filter_map(|zone| Some(zone.outcome_set.giving(zone.def.inside.as_ref()?, Until::Outside)));
    let sources = who
        .present()
        .filter(|it| it.status.radiates && (it.id == who.id || (!it.is_incapacitated() && !it.is_hidden())));
    let of_auras = sources.flat_map(|source| {
        source.effects().filter_map(move |effect| match effect {
            Effect::Radiates(radius, is, id)
                if is_in_aura(who, source, *radius) && who.meets(is, Some(source)) =>
            {
                Some(ActiveCondition::new(id, Until::Outside).by(source.id))
            }
            _ => None,
        })
    });
    of_zones.chain(of_auras).filter(|it| !conditions::is_immune(who, &it.id)).collect()
}

/// Whether `hold` comes from a zone that the creature has left.
fn has_left(who: Creature, hold: &ActiveCondition) -> bool {
    let power = hold.power.as_ref().filter(|_| hold.until == Until::Escaped);
    let is_zone =
        power.and_then(|id| who.game_state.content().powers.get(id)).is_some_and(|it| it.zone.is_some());
    is_zone
        && !who
            .game_state
            .zones()
            .iter()
            .any(|zone| zone.outcome_set.power.as_ref() == power && zone.holds(who.space))
}

/// Whether there is any zone or aura, or any condition that one has given.
pub fn are_any(game_state: &GameState) -> bool {
    !game_state.zones.is_empty() || game_state.census().radiates || game_state.census().is_inside
}

/// Gives each creature the conditions of the zones and auras that it is in, and ends those of any it has
/// left.
pub fn sweep(world: &mut World) {
    if !are_any(world.game_state()) {
        return;
    }
    for who in world.present().map(|it| it.id).collect::<Vec<Id>>() {
        // A condition from an aura can have an aura of its own, which begins and ends with it.
        if update(world, who) {
            update(world, who);
        }
    }
}

/// Brings one creature's conditions from zones and auras up to date. Returns whether any changed.
fn update(world: &mut World, who: Id) -> bool {
    let creature = world.creature(who);
    let mut due = due(creature);
    let is_stale =
        |it: &&ActiveCondition| (it.until == Until::Outside && !due.contains(it)) || has_left(creature, it);
    let stale: Vec<ActiveCondition> = creature.active_conditions().iter().filter(is_stale).cloned().collect();
    due.retain(|it| !creature.active_conditions().contains(it));
    let has_changed = !due.is_empty() || !stale.is_empty();
    due.into_iter().for_each(|active| _ = conditions::add_without_consequences(world, who, active));
    conditions::remove_where(world, who, |active| stale.contains(active));
    has_changed
}
