//! How zones obstruct sight, attacks and movement.

use crate::content::{Effect, ZoneMaterial};
use crate::engine::state::{Creature, GameState, Zone};
use crate::grid::{Feet, Space, Square};

impl GameState {
    /// Whether no wall lies between two spaces. A conjured one may be low enough to see and shoot over.
    #[inline]
    pub fn has_line(&self, from: Space, to: Space) -> bool {
        self.map.has_line_between(from.footprint(), to.footprint())
            && (self.zones.is_empty() || !walls_off(self, from, to))
    }
}

/// Whether a zone makes a square difficult terrain for a creature. A web does not for a spider.
pub fn hinders(who: Creature, square: Square) -> bool {
    let mut zones =
        who.game_state.zones().iter().filter(|it| it.def.difficult && it.squares.contains(&square));
    zones.any(|it| !(it.outcome_set.is_blocked_by(who) || (it.def.icy && who.is(&Effect::SureOnIce))))
}

/// Returns the cubes on the line between two spaces, ends included. The line is drawn from the same end
/// whoever looks, so that sight is symmetric.
fn cubes_between(game_state: &GameState, from: Space, to: Space) -> Vec<Space> {
    let level = to.z.clamp(from.z, from.z + from.height() - Feet::SQUARE);
    let from = Space::cube(from.footprint().nearest_to(to.at), level);
    let to = Space::cube(to.footprint().nearest_to(from.at), to.z);
    let (a, b) = if from.at <= to.at { (from, to) } else { (to, from) };
    let steps = a.at.steps_to(b.at).max(1);
    let cube = |at: Square| Space::cube(at, (a.z + (b.z - a.z) * a.at.steps_to(at) / steps).floored());
    let line = game_state.map().clear_line(a.at, b.at).into_iter().flat_map(|it| it.squares());
    [a].into_iter().chain(line.filter(|&it| it != a.at && it != b.at).map(cube)).chain([b]).collect()
}

/// Whether a zone that `counts` picks lies between two spaces or, if `at_ends` is set, on either of them.
fn lies_between(
    game_state: &GameState,
    from: Space,
    to: Space,
    at_ends: bool,
    counts: impl Fn(&Zone) -> bool,
) -> bool {
    game_state.zones.iter().filter(|it| counts(it)).any(|zone| {
        let cubes = cubes_between(game_state, from, to);
        cubes[if at_ends { 0..cubes.len() } else { 1..cubes.len() - 1 }].iter().any(|&it| zone.holds(it))
    })
}

/// Whether fog, darkness or an opaque wall keeps a creature from seeing a cube.
pub fn obscures(viewer: Creature<impl Copy>, to: Space) -> bool {
    let is_seen_through = |zone: &Zone| {
        let is_own = zone.outcome_set.by.is_some_and(|by| viewer.other(by).side() == viewer.side());
        zone.def
            .illusion
            .as_ref()
            .is_some_and(|id| is_own || viewer.has(id) || viewer.sees_truly(zone.origin))
    };
    let is_murky = |zone: &Zone| {
        (zone.def.of == ZoneMaterial::Fog && !is_seen_through(zone))
            || (zone.def.of == ZoneMaterial::Darkness
                && !viewer.is(&Effect::SeesThroughDarkness)
                && !viewer.sees_truly(to))
    };
    lies_between(viewer.game_state, viewer.space, to, true, is_murky)
        || lies_between(viewer.game_state, viewer.space, to, false, |zone| {
            zone.def.opaque && !is_seen_through(zone)
        })
}

/// Whether a wall of stone that stops short of the ceiling lies between two spaces.
pub fn walls_off(game_state: &GameState, from: Space, to: Space) -> bool {
    lies_between(game_state, from, to, false, |zone| {
        zone.def.of == ZoneMaterial::Stone && zone.def.height.is_some()
    })
}

/// Whether a zone that gives cover lies between two spaces.
pub(super) fn shelters(game_state: &GameState, from: Space, to: Space) -> bool {
    lies_between(game_state, from, to, false, |zone| zone.def.cover)
}

/// Whether a zone makes a space difficult terrain for a flying creature.
pub fn hinders_flight(game_state: &GameState, space: Space) -> bool {
    game_state.zones.iter().any(|zone| zone.def.difficult && !zone.def.low && zone.holds(space))
}

/// Whether one of two creatures is sealed away from the other.
pub fn is_sealed_from(who: Creature, other: Creature) -> bool {
    (who.status.is_sealed || other.status.is_sealed) && who.id != other.id && !who.is_joined_to(other)
}

/// Whether a zone that `counts` picks has one of two spaces in it and not the other, or lies between them.
fn divides(game_state: &GameState, from: Space, to: Space, counts: fn(&Zone) -> bool) -> bool {
    !game_state.zones.is_empty()
        && lies_between(game_state, from, to, true, |zone| {
            counts(zone) && !(zone.holds(from) && zone.holds(to))
        })
}

/// Whether a zone stops attacks and powers between two spaces.
pub fn screens(game_state: &GameState, from: Space, to: Space) -> bool {
    divides(game_state, from, to, |zone| zone.def.screens)
}

/// Whether a zone stops ranged weapons between two spaces.
pub fn stops_missiles(game_state: &GameState, from: Space, to: Space) -> bool {
    divides(game_state, from, to, |zone| zone.def.stops_missiles)
}

/// Whether a zone stops sound between two spaces.
pub fn muffles(game_state: &GameState, from: Space, to: Space) -> bool {
    divides(game_state, from, to, |zone| zone.def.muffles)
}

/// Whether a creature knows of a zone. It knows of a `hidden` one that its side has made, that it is in or that it spots.
pub fn knows_of(who: Creature, zone: &Zone) -> bool {
    !zone.def.hidden
        || zone.outcome_set.by.is_none_or(|by| who.other(by).side() == who.side())
        || zone.holds(who.space)
        || Some(who.passive_perception()) >= zone.dc(who.game_state)
}

/// Whether nothing that one creature does can reach another.
pub fn is_cut_off(who: Creature, other: Creature) -> bool {
    is_sealed_from(who, other) || screens(who.game_state, who.space, other.space)
}

/// Whether a zone keeps a creature from going straight from one space to another.
pub fn bars(who: Creature, from: Space, to: Space) -> bool {
    barring(who, from, to, false).next().is_some()
}

/// Whether a zone keeps a creature from teleporting from one space to another.
pub fn bars_teleport(who: Creature, from: Space, to: Space) -> bool {
    against_teleport(who, from, to).any(|it| !it.def.teleport_save)
}

/// Returns the zones that oppose a creature's teleporting from one space to another.
fn against_teleport(who: Creature<'_>, from: Space, to: Space) -> impl Iterator<Item = &Zone> {
    let is_sealed = move |it: &&Zone| {
        it.spares != Some(who.side())
            && ((it.def.no_teleport_in && it.holds(to)) || (it.def.no_teleport_out && it.holds(from)))
    };
    who.game_state.zones.iter().filter(is_sealed).chain(barring(who, from, to, true))
}

/// Returns the DC of the Charisma saving throw that a zone asks of a creature that teleports across its edge, if any does.
pub fn teleport_dc(who: Creature, from: Space, to: Space) -> Option<i32> {
    against_teleport(who, from, to).filter_map(|it| it.dc(who.game_state)).max()
}

/// Returns the zones that bar a creature's way from one space to another.
fn barring(who: Creature<'_>, from: Space, to: Space, teleports: bool) -> impl Iterator<Item = &Zone> {
    let game_state = who.game_state;
    game_state.zones.iter().filter(move |it| !teleports || it.def.stops_teleports).filter(move |zone| {
        let user = zone.outcome_set.by.map(|by| who.other(by));
        let is_barred =
            zone.spares != Some(who.side()) && zone.def.bars.as_ref().is_some_and(|is| who.meets(is, user));
        is_barred
            && match zone.holds(from) {
                true => zone.def.traps && !zone.holds(to),
                false => {
                    zone.holds(to)
                        || (!teleports
                            && cubes_between(game_state, from, to).iter().any(|&it| zone.holds(it)))
                }
            }
    })
}
