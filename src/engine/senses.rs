//! Light, sight, and what each side knows.

use std::cell::LazyCell;
use std::sync::Arc;

use bevy::prelude::World;

use super::journal::{Happened, Record};
use super::roster::Stir;
use super::*;
use crate::content::{Effect, Layout, Light, Side, Stuff};
use crate::grid::{Block, Feet, Space, Square, Vista};

/// In a fight, a creature that is not hiding can be placed by ear from this far off.
const EARSHOT: Feet = Feet(30);

/// Every light: where it is, and how far it is bright.
fn lamps(world: &World) -> impl Iterator<Item = (Space, Feet)> {
    let carried = world.present().filter(|it| it.status.glow > Feet::ZERO && !it.is_hidden());
    let conjured = zones::all(world).iter().filter(|zone| zone.def.of == Stuff::Light);
    let fixed = world.level().lights.iter().map(|lamp| (on_the_floor(world.scene(), lamp.at), lamp.bright));
    fixed
        .chain(carried.map(|it| (it.space, it.status.glow)))
        .chain(conjured.map(|zone| (zone.origin, zone.shape.extent())))
}

fn on_the_floor(scene: &Scene, square: Square) -> Space {
    Space::cube(square, scene.map().cell(square).floor)
}

/// Every light, for one who asks about many squares.
pub fn lights(world: &World) -> Vec<(Space, Feet)> {
    lamps(world).collect()
}

/// The light that a square has with no lamp or torch. A doorway has the best of those beside it.
pub fn ambient_light(scene: &Scene, square: Square) -> Light {
    let of_tile =
        |square| tile_at(scene, square).map(|tile| if tile.sunlit { Light::Bright } else { tile.light });
    if scene.is_open_air() {
        return Light::Bright;
    }
    of_tile(square).or_else(|| square.neighbours().into_iter().filter_map(of_tile).max()).unwrap_or_default()
}

/// The light in a space, from some lights and from its tile. Each is dim for as far again as it is bright.
fn light_among(scene: &Scene, space: Space, lights: impl IntoIterator<Item = (Space, Feet)>) -> Light {
    let mut best = ambient_light(scene, space.at);
    for (from, bright) in lights {
        if best == Light::Bright {
            break;
        }
        let distance = scene.metric().distance(from, space);
        if distance <= bright * 2 && scene.has_line(from, space) {
            best = if distance <= bright { Light::Bright } else { Light::Dim };
        }
    }
    best
}

/// The light in a space.
pub fn light_on(world: &World, space: Space) -> Light {
    let is_dark = |zone: &zones::Zone| zone.def.of == Stuff::Darkness && zone.holds(space);
    if zones::all(world).iter().any(is_dark) {
        Light::Dark
    } else {
        light_among(world.scene(), space, lamps(world))
    }
}

/// Whether the sun shines on a space.
pub(super) fn is_sunlit(scene: &Scene, space: Space) -> bool {
    let shades =
        |zone: &zones::Zone| matches!(zone.def.of, Stuff::Darkness | Stuff::Fog) && zone.holds(space);
    space.footprint().squares().any(|it| tile_at(scene, it).is_some_and(|tile| tile.sunlit))
        && !scene.zones().iter().any(shades)
}

/// The tile that a square belongs to.
pub(super) fn tile_at(scene: &Scene, square: Square) -> Option<&crate::content::TileDef> {
    scene.level().tiles.get(scene.dungeon.layout.tile_at(square)?.0)
}

/// Whether a square's floor is lit at all, dimly or brightly, by these lights or by its tile.
pub fn is_lit_by(scene: &Scene, square: Square, lights: &[(Space, Feet)]) -> bool {
    let floor = on_the_floor(scene, square);
    let reaches = |&(from, bright): &(Space, Feet)| {
        scene.metric().distance(from, floor) <= bright * 2 && scene.has_line(from, floor)
    };
    ambient_light(scene, square) > Light::Dark || lights.iter().any(reaches)
}

/// Whether the party has a square on the table: in a laid tile, or a doorway or wall beside one.
pub fn is_charted(world: &World, square: Square) -> bool {
    world.resource::<Fog>().charts(world.layout(), square)
}

impl Fog {
    /// The same, for one who asks of many squares.
    pub fn charts(&self, layout: &Layout, square: Square) -> bool {
        let laid = |square| layout.tile_at(square).map(|tile| self.is_laid(tile));
        self.laid.is_empty()
            || laid(square)
                .unwrap_or_else(|| square.neighbours().into_iter().any(|it| laid(it) == Some(true)))
    }
}

/// What may be seen from each square that the party fills.
pub(super) fn vistas(world: &World) -> impl Iterator<Item = Arc<Vista>> {
    let eyes = world.side(Side::Party).flat_map(|hero| hero.space.footprint().squares());
    eyes.map(|eye| world.map().vista(eye))
}

/// A quick test of whether a hero might have a line to a square, which spares drawing lines across the map.
pub(super) fn horizon(world: &World) -> impl Fn(Square) -> bool {
    let bounds = LazyCell::new(|| vistas(world).map(|it| it.bounds).reduce(Block::with));
    move |square| bounds.is_some_and(|it| it.contains(square))
}

/// Whether a square is in a tile that the DM has taken back.
pub fn is_withheld(world: &World, square: Square) -> bool {
    world.layout().tile_at(square).is_some_and(|tile| world.resource::<Fog>().withheld.contains(&tile))
}

impl Creature<'_> {
    /// Whether its blindsight reaches a space.
    pub(super) fn senses(self, space: Space) -> bool {
        self.sheet.blindsight > Feet::ZERO
            && self.scene.metric().distance(self.space, space) <= self.sheet.blindsight
            && !self.is_oblivious()
            && !self.is(&Effect::NoBlindsight)
    }

    fn is_oblivious(self) -> bool {
        self.has(&conditions::UNCONSCIOUS) || self.has(&conditions::PETRIFIED) || self.is_dead()
    }

    #[inline]
    fn faces_cube(self, cube: Space) -> bool {
        let has_eyes =
            || !self.is(&Effect::Blind) && (self.scene.zones().is_empty() || !zones::obscures(self, cube));
        self.scene.has_line(self.space, cube) && (has_eyes() || self.senses(cube))
    }

    /// Whether it has eyes for, and a clear line to, a square, however dark that is.
    #[inline]
    pub fn faces(self, square: Square) -> bool {
        self.faces_cube(on_the_floor(self.scene, square))
    }

    fn has_darkvision_to(self, space: Space) -> bool {
        self.sheet.darkvision > Feet::ZERO
            && self.scene.metric().distance(self.space, space) <= self.sheet.darkvision
    }

    /// Whether it could make out a square in the dark.
    pub fn darkvision_reaches(self, square: Square) -> bool {
        let floor = on_the_floor(self.scene, square);
        self.has_darkvision_to(floor) || self.senses(floor) || self.space.overlaps(floor)
    }

    /// Whether a space is no better than dim to it. Darkvision makes darkness dim, and dim light bright.
    pub(super) fn sees_dimly(self, space: Space) -> bool {
        let least = if self.has_darkvision_to(space) { Light::Dim } else { Light::Bright };
        let is_hazy = |zone: &zones::Zone| zone.def.hazy && zone.holds(space);
        !self.senses(space) && (light_on(self.world, space) < least || self.scene.zones().iter().any(is_hazy))
    }

    #[inline]
    fn sees_cube(self, cube: Space) -> bool {
        let is_lit = || light_among(self.scene, cube, lamps(self.world)) > Light::Dark;
        self.faces_cube(cube)
            && (self.scene.is_open_air()
                || self.has_darkvision_to(cube)
                || self.space.overlaps(cube)
                || self.senses(cube)
                || is_lit())
    }

    /// Whether it sees a square.
    #[inline]
    pub fn sees_square(self, square: Square) -> bool {
        self.sees_cube(on_the_floor(self.scene, square))
    }

    /// Whether it sees another creature, or senses it as well as if it did.
    pub fn sees(self, other: Creature) -> bool {
        (other.side() == self.side() || !other.is(&Effect::Concealed)) && self.would_see(other)
    }

    fn hears(self, other: Creature) -> bool {
        let listens = !self.has(&conditions::DEAFENED) && !self.is_oblivious();
        self.scene.fight().is_some()
            && listens
            && !other.is(&Effect::Concealed)
            && self.reaches(other.space, EARSHOT)
    }

    /// Whether it would see another that was not hiding.
    pub(super) fn would_see(self, other: Creature) -> bool {
        let footprint = other.space.footprint();
        if other.is_hidden() {
            return false;
        }
        if self.senses(other.space) {
            return self.scene.has_line(self.space, other.space);
        }
        let averts = |it: &super::status::Applied| {
            matches!(it.effect, Effect::BlindToSource) && it.source == Some(other.id)
        };
        if self.status.effects.iter().any(averts) {
            return false;
        }
        let nearest = self.space.z.clamp(other.space.z, other.space.z + other.space.height() - Feet::SQUARE);
        // A light that it carries shows it, wherever a preview supposes it to be.
        let shows = |square| {
            let cube = Space::cube(square, nearest);
            if other.status.glow > Feet::ZERO { self.faces_cube(cube) } else { self.sees_cube(cube) }
        };
        (!other.is(&Effect::Invisible) || self.is(&Effect::SeesInvisible))
            && if footprint.span == 1 { shows(footprint.at) } else { footprint.squares().any(shows) }
    }
}

/// What the other side now knows of a creature, if that is news.
fn sighting(creature: Creature) -> Option<Trace> {
    let (trace, at) = (*creature.trace(), creature.space.at);
    // A body that has been seen stays where it was seen.
    if (creature.is_dead() && trace.seen) || trace.hidden || creature.is_offstage() {
        return None;
    }
    // The players watch on through the eyes of heroes who are down.
    let watches = |enemy: Creature| {
        let downed = enemy.is_hero() && enemy.hp() == 0;
        enemy.sees(creature)
            || enemy.hears(creature)
            || (downed && enemy.has(&conditions::UNCONSCIOUS) && enemy.reaches(creature.space, EARSHOT))
    };
    let is_withheld = !creature.is_hero() && !creature.scene.is_open_air() && is_withheld(creature.world, at);
    let seen = !is_withheld
        && Creature::on_the_board(creature.world, creature.scene, Some(creature.side().other())).any(watches);
    let now = if seen { Trace { seen, met: true, last: Some(at), ..trace } } else { Trace { seen, ..trace } };
    (now != trace).then_some(now)
}

fn take_in(world: &mut World, who: Id, news: Trace) {
    let mut was_seen = true;
    world.edit(who, |trace: &mut Trace| was_seen = std::mem::replace(trace, news).seen);
    if news.seen && !was_seen {
        names::introduce(world, who);
    }
}

/// Brings what the other side knows of one creature up to date, and says whether they see it.
pub(super) fn look_for(world: &mut World, who: Id) -> bool {
    let creature = world.creature(who);
    let (was_seen, news) = (creature.trace().seen, sighting(creature));
    news.into_iter().for_each(|news| take_in(world, who, news));
    news.map_or(was_seen, |it| it.seen)
}

/// Brings what each side knows up to date.
pub(super) fn look_around(world: &mut World) {
    let stir = std::mem::replace(&mut world.scene_mut().roster.stir, Stir::Nothing);
    // Those who move see the other side anew, and have been looked for step by step.
    let is_in_doubt = |it: &Creature| match stir {
        _ if !it.scene.zones().is_empty() => true,
        Stir::Nothing => false,
        Stir::Moves(side) => it.side() != side,
        Stir::Anything => true,
    };
    #[cfg(test)]
    assert!(
        world.creatures().all(|it| is_in_doubt(&it) || sighting(it).is_none()),
        "{stir:?} is not all that changed"
    );
    look_for_those(world, is_in_doubt);
}

/// Whether anyone sees or hears an enemy, leaving out those who are down and can do nothing.
pub(super) fn are_sides_in_touch(world: &World) -> bool {
    let counts = |it: &Creature| !it.is_down() || !it.is_incapacitated();
    let is_watched = |it: Creature| {
        world.side(it.side().other()).filter(counts).any(|enemy| enemy.sees(it) || enemy.hears(it))
    };
    world.present().filter(counts).any(|it| it.trace().seen && is_watched(it))
}

/// Notes who has come into sight.
pub(super) fn glimpse(world: &mut World) {
    look_for_those(world, |it| !it.trace().seen);
}

fn look_for_those(world: &mut World, is_wanted: impl Fn(&Creature) -> bool) {
    let (scene, mut news) = (world.scene(), Vec::new());
    let everyone =
        scene.roster.glances.iter().filter(|it| !it.is_gone).map(|it| Creature::new(world, scene, it));
    everyone.filter(is_wanted).for_each(|it| news.extend(sighting(it).map(|trace| (it.id, trace))));
    let has_doors = !scene.dungeon.layout.doors.is_empty();
    news.into_iter().for_each(|(who, news)| take_in(world, who, news));
    if has_doors {
        fixtures::look_at_doors(world);
    }
}

/// Something that sight or hearing depends on has changed, other than a creature.
pub(super) fn stir(world: &mut World) {
    world.scene_mut().roster.stir = Stir::Anything;
}

/// A monster that the DM was hiding comes out, wherever the party can see it.
pub(super) fn unhide(world: &mut World, who: Id) {
    if world.creature(who).is_hidden() {
        world.edit(who, |trace: &mut Trace| trace.hidden = false);
        look_for(world, who);
        world.record(Happened::Appeared { who });
    }
}

/// A creature gives its place away by noise.
pub(super) fn betray(world: &mut World, who: Id) {
    let at = world.creature(who).space.at;
    if world.creature(who).trace().last != Some(at) {
        world.edit(who, |trace: &mut Trace| trace.last = Some(at));
    }
}

/// A creature attacks or casts a spell, which ends its hiding and any invisibility that is as fragile.
pub(super) fn reveal(world: &mut World, who: Id) {
    let creature = world.creature(who);
    if creature.is(&Effect::EndsOnDeed)
        || !creature.trace().seen
        || creature.trace().last != Some(creature.space.at)
    {
        betray(world, who);
        conditions::remove_with(world, who, &Effect::EndsOnDeed);
        look_for(world, who);
    }
}
