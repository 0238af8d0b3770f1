//! Whether allies stand on opposite sides of an enemy. The base game ignores it, and house rules reward it.

use crate::engine::state::Creature;
use crate::grid::{Footprint, Square};

/// Returns an ally with which an attacker flanks a target.
pub fn partner<'w, W: Copy>(attacker: Creature<'w, W>, target: Creature<'w, W>) -> Option<Creature<'w, W>> {
    attacker.allies().find(|&ally| flank(attacker, ally, target))
}

/// Whether two allies flank a target.
fn flank<'w, W: Copy>(first: Creature<'w, W>, second: Creature<'w, W>, target: Creature<'w, W>) -> bool {
    let is_near = |it: Creature<W>| it.reaching_from().steps_to(target.space) <= 1;
    is_near(second)
        && is_near(first)
        && are_opposite(first, second, target)
        && threatens(second, target)
        && threatens(first, target)
}

/// Whether a creature is beside an enemy, able to act, and can see it.
fn threatens<'w, W: Copy>(creature: Creature<'w, W>, target: Creature<'w, W>) -> bool {
    creature.side() != target.side()
        && creature.is_beside(target)
        && !creature.is_incapacitated()
        && creature.sees(target)
}

/// Whether any square of one creature is across the target from any square of another.
fn are_opposite<'w, W: Copy>(
    first: Creature<'w, W>,
    second: Creature<'w, W>,
    target: Creature<'w, W>,
) -> bool {
    let [first, second, target] = [first, second, target].map(|creature| creature.space.footprint());
    first.squares().any(|a| second.squares().any(|b| crosses_opposite_sides(a, b, target)))
}

/// Whether the line between the centres of two squares meets both the left and right sides of a
/// footprint, or both its top and bottom. A side includes its corners.
fn crosses_opposite_sides(a: Square, b: Square, enemy: Footprint) -> bool {
    let (a, b) = (Footprint::from(a).centre(), Footprint::from(b).centre());
    let (corner, side) = ((2 * enemy.at.x, 2 * enemy.at.y), 2 * enemy.span);
    let crosses = |a: (i32, i32), b: (i32, i32), (left, top): (i32, i32)| {
        let (a, b) = (a.min(b), a.max(b));
        // The line's height at `x` is multiplied by its width, so that nothing is rounded.
        let (width, height_at) = (b.0 - a.0, |x: i32| a.1 * (b.0 - a.0) + (b.1 - a.1) * (x - a.0));
        let meets =
            |x: i32| a.0 < x && x < b.0 && (top * width..=(top + side) * width).contains(&height_at(x));
        meets(left) && meets(left + side)
    };
    let flip = |(x, y)| (y, x);
    crosses(a, b, corner) || crosses(flip(a), flip(b), flip(corner))
}
