//! Squares, footprints, walls, heights, distance, paths and sight. Knows no game rule.

mod block;
mod clutter;
mod map;
mod paths;
mod shapes;
mod sight;
mod space;
mod units;
mod vista;

pub use block::Block;
pub use map::{Cell, Fill, Map, Place, Terrain, Thin};
pub use paths::Field;
pub use shapes::{Area, Shape};

pub use space::{Footprint, Metric, Size, Space};
pub use units::{Direction, Feet, Square};
pub use vista::Vista;
