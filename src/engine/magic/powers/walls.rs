//! Powers that make walls or pass them: the side of a wall of fire that burns, and where a passage runs.

use bevy::prelude::World;

use super::PowerPlan;
use crate::engine::commands::refusal::require;
use crate::engine::magic::powers::{Area, Refusal, Space, Verdict};
use crate::engine::questions::{Choice, ChoiceOption, Prompt, ask};
use crate::engine::state::{Creature, Id, WorldExt};
use crate::grid::{Block, Direction, Feet, Shape, Square};

impl PowerPlan {
    /// Asks a wall's caster which of two sides burns. Returns whether the first is chosen.
    fn picks_first_side(&self, world: &mut World, who: Id, sides: [ChoiceOption; 2]) -> bool {
        let prompt = Prompt::BurningSide { wall: (&self.outcome_set.name).into() };
        ask::ask(world, Choice { who, prompt, options: sides.into(), suggested: 0, passive: 0 }) == 0
    }

    /// Aims a passage, which runs straight away from its caster. It has its whole length whatever lies behind the wall, so
    /// that a preview gives nothing away.
    pub(super) fn bore(&mut self, who: Creature, shape: Shape, at: Square) -> Verdict {
        let (map, from) = (who.game_state.map(), who.space.footprint().nearest_to(at));
        let (across, down) = (at.x - from.x, at.y - from.y);
        let way = if across.abs() >= down.abs() {
            Direction::nearest(across, 0)
        } else {
            Direction::nearest(0, down)
        };
        let way = way.ok_or(Refusal::BadTarget)?;
        let mouth = at.along(way, -1);
        require(map.is_open(mouth), Refusal::NoLine)?;
        let origin = Space::cube(mouth, map.cell(mouth).floor);
        self.reaches(who, origin)?;
        let on_the_map =
            (-1..shape.extent().squares()).map(|it| at.along(way, it)).filter(|&it| map.index(it).is_some());
        self.victims.clear();
        self.area = Some(Area { shape, origin, aim: None });
        self.outcome_set.area = Some((origin.footprint(), on_the_map.collect()));
        Ok(())
    }

    /// Returns the squares within `depth` of a wall, on the side that its caster picks.
    pub fn fringe(&self, world: &mut World, who: Id, wall: &[Square], depth: Feet) -> Vec<Square> {
        let (Some(first), Some(last)) = (wall.first().filter(|_| depth > Feet::ZERO), wall.last()) else {
            return Vec::new();
        };
        if let Some((Shape::Ring(side), centre)) = self.area.map(|it| (it.shape, it.origin.at)) {
            let burns_inside = self.picks_first_side(
                world,
                who,
                [ChoiceOption::word("inside", "The inside"), ChoiceOption::word("outside", "The outside")],
            );
            let corner = |steps: i32| centre + Square::new(steps, steps);
            let (ring, map) =
                (Block::new(corner(-(side.squares() - 1) / 2), corner(side.squares() / 2)), world.map());
            let is_near = |at: Square| {
                wall.iter().any(|&it| it.steps_to(at) <= depth.squares() && map.has_line(it, at))
            };
            let on_that_side =
                ring.grown(depth.squares()).squares().filter(|&it| ring.contains(it) == burns_inside);
            return on_that_side
                .filter(|&it| map.is_open(it) && !wall.contains(&it) && is_near(it))
                .collect();
        }
        let side = if self.picks_first_side(
            world,
            who,
            [ChoiceOption::word("far", "The far side"), ChoiceOption::word("near", "The near side")],
        ) {
            1
        } else {
            -1
        };
        let (user, map) = (world.creature(who).space.at, world.map());
        let runs_south = if first == last {
            (first.x - user.x).abs() >= (first.y - user.y).abs()
        } else {
            first.x == last.x
        };
        let away = |from: i32, to: i32| if to < from { -side } else { side };
        let (x, y) = if runs_south { (away(user.x, first.x), 0) } else { (0, away(user.y, first.y)) };
        let beyond = |&at: &Square| {
            (1..=depth.squares())
                .map(move |step| at + Square::new(x * step, y * step))
                .filter(move |&it| map.has_line(at, it))
        };
        wall.iter().flat_map(beyond).filter(|&it| map.is_open(it)).collect()
    }
}
