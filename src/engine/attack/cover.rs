//! What stands between an attacker and a target.

use crate::engine::d20::Modifier;
use crate::engine::*;

/// How much of a target is out of an attacker's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    None,
    /// Half cover, behind a creature.
    Screened,
    Half,
    ThreeQuarters,
}

impl Cover {
    /// What it adds to armour class and to Dexterity saves.
    pub fn bonus(self) -> Option<Modifier> {
        let (value, reason) = match self {
            Cover::None => return None,
            Cover::Screened | Cover::Half => (2, "half cover"),
            Cover::ThreeQuarters => (5, "three-quarters cover"),
        };
        Some(Modifier { value, reason: reason.into() })
    }
}

/// A target's cover against something from `from`.
pub fn cover(from: Creature, target: Creature) -> Cover {
    if from.space.steps_to(target.space) <= 1 {
        return Cover::None;
    }
    let (world, map) = (from.world, from.world.map());
    let end = target.space.footprint().nearest_to(from.space.at);
    let start = from.space.footprint().nearest_to(end);
    let (eye, mark) = (from.space.z + from.space.height() / 2, target.space.z + target.space.height() / 2);
    let steps = start.steps_to(end).max(1);
    let between = map.clear_line(start, end).into_iter().flatten().zip(1..steps);
    let line: Vec<_> = between.map(|(square, step)| (square, eye + (mark - eye) * step / steps)).collect();
    let screens = |other: Creature| {
        let heights = other.space.z..other.space.z + other.space.height();
        other.id != from.id
            && other.id != target.id
            && line.iter().any(|(square, z)| other.space.footprint().contains(*square) && heights.contains(z))
            && other.is_known_to(from.side())
            && !other.is_incapacitated()
            && !other.is_joined_to(from)
            && !other.is_joined_to(target)
    };
    let behind_ledge = line.last().is_some_and(|&(square, z)| map.cell(square).floor > z);
    match map.corners_cut(start, end) + usize::from(behind_ledge) {
        0 if world.present().any(screens) => Cover::Screened,
        0 => Cover::None,
        1 => Cover::Half,
        _ => Cover::ThreeQuarters,
    }
}
