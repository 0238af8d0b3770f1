//! How fast a creature is, and how high up.

use crate::content::Effect;
use crate::engine::state::{Creature, conditions};
use crate::grid::Feet;

impl<'w, W: Copy> Creature<'w, W> {
    /// Its flying speed, by nature or by magic, before anything slows it.
    pub fn wings(self) -> Feet {
        self.sheet.fly.max(self.status.wings)
    }

    /// Its walking speed, with every effect applied.
    pub fn walking_speed(self) -> Feet {
        self.adjusted(self.sheet.speed, true)
    }

    /// Its flying speed, with every effect applied.
    pub fn flying_speed(self) -> Feet {
        if self.wings() == Feet::ZERO { Feet::ZERO } else { self.adjusted(self.wings(), false) }
    }

    /// Whether it is on the wing, as opposed to on the ground or on a wall.
    pub fn is_airborne(self) -> bool {
        self.is(&Effect::Aloft) && !self.has(&conditions::HANGING)
    }

    /// The speed at which it is moving now.
    pub fn speed(self) -> Feet {
        if self.is_airborne() { self.flying_speed() } else { self.walking_speed() }
    }

    fn adjusted(self, mut speed: Feet, on_foot: bool) -> Feet {
        let (mut halved, mut doubled, mut most) = (false, false, Feet(i32::MAX));
        for effect in self.effects() {
            match effect {
                Effect::NoSpeed => return Feet::ZERO,
                Effect::Speed(change) => speed += *change,
                Effect::HalfSpeed => halved = true,
                Effect::Lame => halved |= on_foot,
                Effect::DoubleSpeed => doubled = true,
                Effect::SpeedAtMost(limit) => most = most.min(*limit),
                _ => {}
            }
        }
        (speed * (1 + i32::from(doubled)) / (1 + i32::from(halved))).floored().min(most).max(Feet::ZERO)
    }

    /// How much movement it has left at the speed that it is using.
    pub fn movement_left(self) -> Feet {
        self.budget().left(self.speed())
    }

    /// How far it is above the ground.
    pub fn altitude(self) -> Feet {
        self.game_state.map().altitude(self.space)
    }

    /// How far it is above the floor: how far it would fall.
    pub fn drop(self) -> Feet {
        self.space.z - self.game_state.map().floor(self.space.footprint())
    }
}
