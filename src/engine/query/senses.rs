//! What a creature sees and hears.

use bevy::prelude::World;

use super::light::{lamps, light_on, on_the_floor};
use super::obstruction;
use crate::content::{Effect, Light};
use crate::engine::state::{ActiveEffect, Creature, WorldExt, Zone, conditions};
use crate::grid::{Feet, Space, Square};

/// The distance within which a creature that is not hiding can be located by sound, in a fight.
pub const EARSHOT: Feet = Feet(30);

impl<W: Copy> Creature<'_, W> {
    /// Whether the creature's blindsight or tremorsense reaches a space.
    #[inline]
    pub fn senses(self, space: Space) -> bool {
        self.sheet.blindsight.max(self.status.tremorsense) > Feet::ZERO && self.senses_reach(space)
    }

    fn senses_reach(self, space: Space) -> bool {
        let is_within =
            |range: Feet| range > Feet::ZERO && self.game_state.metric().distance(self.space, space) <= range;
        let feels = || {
            is_within(self.status.tremorsense)
                && self.drop() == Feet::ZERO
                && self.as_if_at(space).drop() == Feet::ZERO
        };
        ((is_within(self.sheet.blindsight) && !self.is(&Effect::NoBlindsight)) || feels())
            && !self.is_oblivious()
    }

    /// Whether the creature's truesight reaches a space.
    pub fn sees_truly(self, space: Space) -> bool {
        self.status.truesight > Feet::ZERO
            && self.game_state.metric().distance(self.space, space) <= self.status.truesight
    }

    fn is_oblivious(self) -> bool {
        self.has(&conditions::UNCONSCIOUS) || self.has(&conditions::PETRIFIED) || self.is_dead()
    }

    #[inline]
    fn faces_cube(self, cube: Space) -> bool {
        let has_eyes = || {
            !self.is(&Effect::Blind)
                && (self.game_state.zones().is_empty() || !obstruction::obscures(self, cube))
        };
        self.game_state.has_line(self.space, cube) && (has_eyes() || self.senses(cube))
    }

    /// Whether the creature would see a square if the square were lit.
    #[inline]
    pub fn faces(self, square: Square) -> bool {
        self.faces_cube(on_the_floor(self.game_state, square))
    }

    fn has_darkvision_to(self, space: Space) -> bool {
        let range = self.sheet.darkvision.max(self.status.truesight);
        range > Feet::ZERO && self.game_state.metric().distance(self.space, space) <= range
    }

    /// Whether the creature could see a square in the dark.
    pub fn darkvision_reaches(self, square: Square) -> bool {
        let floor = on_the_floor(self.game_state, square);
        self.has_darkvision_to(floor) || self.senses(floor) || self.space.overlaps(floor)
    }

    /// Whether a space is lightly obscured or worse for the creature. Darkvision makes darkness dim, and dim
    /// light bright.
    pub fn sees_dimly(self, space: Space) -> bool {
        let least = if self.has_darkvision_to(space) { Light::Dim } else { Light::Bright };
        let is_clear = |light: Light| {
            let reaches = |it: &Effect| matches!(*it, Effect::SeesClearlyInDarkness(range) if self.game_state.metric().distance(self.space, space) <= range);
            light >= least || (light == Light::Dark && self.effects().any(reaches))
        };
        let is_hazy = |zone: &Zone| zone.def.hazy && zone.holds(space);
        !self.senses(space)
            && (!is_clear(light_on(self.game_state, space)) || self.game_state.zones().iter().any(is_hazy))
    }

    #[inline]
    fn sees_cube(self, cube: Space) -> bool {
        let is_lit = || super::light::is_lit(self.game_state, cube, lamps(self.game_state));
        self.faces_cube(cube)
            && (self.game_state.is_open_air()
                || self.has_darkvision_to(cube)
                || self.space.overlaps(cube)
                || self.senses(cube)
                || is_lit())
    }

    /// Whether the creature sees a square.
    #[inline]
    pub fn sees_square(self, square: Square) -> bool {
        self.sees_cube(on_the_floor(self.game_state, square))
    }

    /// Whether the creature sees another, by sight or by blindsight.
    pub fn sees(self, other: Self) -> bool {
        (other.side() == self.side() || !other.is(&Effect::Concealed)) && self.would_see(other)
    }

    pub fn hears(self, other: Self) -> bool {
        let listens = !self.has(&conditions::DEAFENED) && !self.is_oblivious();
        self.game_state.fight().is_some()
            && listens
            && !other.is(&Effect::Concealed)
            && self.reaches(other.space, EARSHOT)
            && !obstruction::muffles(self.game_state, self.space, other.space)
    }

    /// Whether the other side sees the creature wherever anybody stands, as on bare ground in daylight.
    pub fn is_in_the_open(self) -> bool {
        let game_state = self.game_state;
        game_state.map().is_all_bare()
            && game_state.is_all_in_view()
            && game_state.zones().is_empty()
            && game_state.census().has_eyes(self.side().other())
            && !self.is_hidden()
            && !self.is(&Effect::Invisible)
            && !self.is(&Effect::Concealed)
    }

    /// Whether the creature would see another if that one were not hiding.
    pub fn would_see(self, other: Self) -> bool {
        let footprint = other.space.footprint();
        if other.is_hidden() {
            return false;
        }
        let game_state = self.game_state;
        let is_in_daylight =
            game_state.is_open_air() && game_state.zones().is_empty() && game_state.map().is_all_bare();
        let is_unveiled =
            || !self.is(&Effect::Blind) && !self.is(&Effect::BlindToSource) && !other.is(&Effect::Invisible);
        if (is_in_daylight && is_unveiled()) || self.senses(other.space) {
            return self.game_state.has_line(self.space, other.space);
        }
        let averts =
            |it: &ActiveEffect| matches!(it.effect, Effect::BlindToSource) && it.source == Some(other.id);
        if self.effects_if_any(&Effect::BlindToSource).iter().any(averts) {
            return false;
        }
        let nearest = self.space.z.clamp(other.space.z, other.space.z + other.space.height() - Feet::SQUARE);
        // A creature that carries a light is lit, wherever a preview places it.
        let shows = |square| {
            let cube = Space::cube(square, nearest);
            if other.status.light_radius > Feet::ZERO { self.faces_cube(cube) } else { self.sees_cube(cube) }
        };
        (!other.is(&Effect::Invisible)
            || self.is(&Effect::SeesInvisible)
            || other.is(&Effect::Visible)
            || self.sees_truly(other.space))
            && if footprint.span == 1 { shows(footprint.at) } else { footprint.squares().any(shows) }
    }
}

/// Whether any creature sees or hears an enemy, ignoring those that are down and incapacitated.
pub fn are_sides_in_touch(world: &World) -> bool {
    let counts = |it: &Creature| (!it.is_down() || !it.is_incapacitated()) && !it.is_neutral();
    let is_watched = |it: Creature| {
        world.side(it.side().other()).filter(counts).any(|enemy| enemy.sees(it) || enemy.hears(it))
    };
    world.present().filter(counts).any(|it| it.sighting().seen && is_watched(it))
}
