//! An area of effect that is laid on the map by hand.

use serde::{Deserialize, Serialize};

use super::{Area, Feet, Map, Metric, Shape, Space, Square};

/// A shape, with the space that it starts from and the cube that it points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Template {
    pub shape: Shape,
    pub from: Space,
    pub aim: Space,
}

impl Template {
    /// The greatest radius, length or side of a template.
    pub const LONGEST: Feet = Feet(150);

    pub fn area(self, map: &Map) -> Area {
        Area::new(self.shape, map, self.from, self.aim)
    }

    /// Returns the open squares that the template covers. Walls block it.
    pub fn squares(self, map: &Map, metric: Metric) -> Vec<Square> {
        self.area(map).squares(map, metric, self.from)
    }

    /// Returns the template moved by some squares, at the same height above the ground.
    pub fn moved(self, by: Square, map: &Map) -> Template {
        let rise = map.cell(self.from.at + by).ground - map.cell(self.from.at).ground;
        let [from, aim] = [self.from, self.aim].map(|it| Space { at: it.at + by, z: it.z + rise, ..it });
        Template { from, aim, ..self }
    }

    /// Whether the template starts on a map, and is within the limits of size and height.
    pub fn fits(self, map: &Map) -> bool {
        let is_sound = |it: Space| {
            let is_near = |along: i32| (-1000..=1000).contains(&along);
            (1..=4).contains(&it.span) && [it.at.x, it.at.y, it.z.squares()].into_iter().all(is_near)
        };
        matches!(self.shape, Shape::Sphere(_) | Shape::Cone(_) | Shape::Line(_) | Shape::Cube(_))
            && (Feet::ZERO..=Template::LONGEST).contains(&self.shape.extent())
            && map.index(self.from.at).is_some()
            && is_sound(self.from)
            && is_sound(self.aim)
    }
}
