//! Cover between an attacker and a target.

use super::obstruction;
use crate::engine::events::Modifier;
use crate::engine::state::Creature;
use crate::grid::Square;

/// A target's degree of cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    None,
    /// Half cover, behind a creature.
    Screened,
    Half,
    ThreeQuarters,
}

impl Cover {
    /// Returns the cover's bonus to armour class and to Dexterity saving throws.
    pub fn bonus(self) -> Option<Modifier> {
        let (value, reason) = match self {
            Cover::None => return None,
            Cover::Screened | Cover::Half => (2, "half cover"),
            Cover::ThreeQuarters => (5, "three-quarters cover"),
        };
        Some(Modifier { value, reason: reason.into() })
    }
}

/// Returns a target's cover against an attack or effect from `from`.
pub fn cover(from: Creature, target: Creature) -> Cover {
    cover_behind(from, target, |_| true)
}

/// Returns a target's cover, where only the creatures that `counts` picks give any.
pub fn cover_behind(from: Creature, target: Creature, counts: impl Fn(Creature) -> bool) -> Cover {
    if from.space.steps_to(target.space) <= 1 {
        return Cover::None;
    }
    let map = from.game_state.map();
    let end = target.space.footprint().nearest_to(from.space.at);
    let start = from.space.footprint().nearest_to(end);
    let (eye, mark) = (from.space.z + from.space.height() / 2, target.space.z + target.space.height() / 2);
    let steps = start.steps_to(end).max(1);
    let (line, height) = (map.clear_line(start, end), |step: i32| eye + (mark - eye) * step / steps);
    let first = Square::new(start.x.min(end.x), start.y.min(end.y));
    let last = Square::new(start.x.max(end.x), start.y.max(end.y));
    let screens = |other: Creature| {
        if other.id == from.id || other.id == target.id {
            return false;
        }
        let heights = other.space.z..other.space.z + other.space.height();
        let mut crossings = other.space.footprint().squares().filter_map(|square| line?.crosses(square));
        crossings.any(|step| heights.contains(&height(step)))
            && other.is_known_to(from.side())
            && !other.is_incapacitated()
            && !other.is_joined_to(from)
            && !other.is_joined_to(target)
            && counts(other)
    };
    let behind_ledge =
        line.is_some_and(|line| steps > 1 && map.cell(line.at(steps - 1)).floor > height(steps - 1));
    match map.corners_cut(start, end) + usize::from(behind_ledge) {
        _ if obstruction::shelters(from.game_state, from.space, target.space) => Cover::ThreeQuarters,
        0 if from.present_in(None, first, last).any(screens) => Cover::Screened,
        0 => Cover::None,
        1 => Cover::Half,
        _ => Cover::ThreeQuarters,
    }
}
