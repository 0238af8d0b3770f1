//! A creature's speed and altitude.

use crate::content::{Ability, Effect};
use crate::engine::state::{Creature, conditions};
use crate::grid::Feet;

impl<'w, W: Copy> Creature<'w, W> {
    /// Returns the creature's natural or magical flying speed, before anything slows it.
    pub fn wings(self) -> Feet {
        self.sheet.fly.max(self.status.wings)
    }

    /// Returns the creature's speed on foot, or in the water or the ground that it is in, with every effect applied.
    pub fn walking_speed(self) -> Feet {
        let swims = self.status.swim_speed > Feet::ZERO && self.is_in_water();
        let burrows = || {
            self.effects()
                .find_map(|it| if let Effect::BurrowSpeed(speed) = it { Some(*speed) } else { None })
        };
        let other = if self.status.is_sealed && self.is(&Effect::Underground) {
            burrows()
        } else {
            swims.then_some(self.status.swim_speed)
        };
        self.adjusted(other.unwrap_or(self.sheet.speed), true)
    }

    /// Whether the creature stands or swims in water.
    pub fn is_in_water(self) -> bool {
        self.drop() == Feet::ZERO
            && self.space.footprint().squares().any(|at| self.game_state.map().cell(at).terrain.is_water())
    }

    /// Whether the creature is in deep water, with no part of it ashore and nothing to keep it on the surface.
    pub fn is_underwater(self) -> bool {
        self.game_state.map().is_underwater(self.space)
            && !self.is(&Effect::Suppresses(conditions::UNDERWATER.clone()))
    }

    /// Returns how high the creature can jump, with or without a run-up.
    pub fn high_jump(self, run_up: bool) -> Feet {
        let listed =
            self.effects().filter_map(|it| if let Effect::HighJump(feet) = *it { Some(feet) } else { None });
        listed.fold(
            Feet(
                (3 + self.modifier(Ability::Str)).max(0) * self.jump_multiplier()
                    / if run_up { 1 } else { 2 },
            ),
            Feet::max,
        )
    }

    /// Returns the height of a ledge that the creature can catch: its high jump, and one and a half times its own height.
    pub fn jumping_reach(self, run_up: bool) -> Feet {
        self.high_jump(run_up) + Feet([1, 4, 9, 15, 22, 30][self.sheet.size as usize])
    }

    /// Returns how many times its usual distance the creature jumps, as under the Jump spell.
    pub fn jump_multiplier(self) -> i32 {
        let times = self.effects().map(|it| if let Effect::JumpsFurther(times) = *it { times } else { 1 });
        times.max().unwrap_or(1).into()
    }

    /// Returns the creature's flying speed, with every effect applied.
    #[inline]
    pub fn flying_speed(self) -> Feet {
        if self.wings() == Feet::ZERO { Feet::ZERO } else { self.adjusted(self.wings(), false) }
    }

    /// Whether the creature is in the air, rather than on the ground or on a wall.
    pub fn is_airborne(self) -> bool {
        self.is(&Effect::Aloft) && !self.has(&conditions::HANGING)
    }

    /// Returns the creature's flying speed if it is airborne, or else its walking speed.
    pub fn speed(self) -> Feet {
        if self.is_airborne() { self.flying_speed() } else { self.walking_speed() }
    }

    fn adjusted(self, mut speed: Feet, on_foot: bool) -> Feet {
        let (mut halved, mut doubled, mut most) = (false, false, Feet(i32::MAX));
        for effect in self.effects().take_while(|_| self.status.is_speed_changed) {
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

    /// Returns the movement that the creature has left at its current speed.
    pub fn movement_left(self) -> Feet {
        self.budget().left(self.speed())
    }

    /// Returns the creature's height above ground level.
    pub fn altitude(self) -> Feet {
        self.game_state.map().altitude(self.space)
    }

    /// Returns the creature's height above the floor, which is how far it would fall.
    pub fn drop(self) -> Feet {
        self.space.z - self.game_state.map().floor(self.space.footprint())
    }
}
