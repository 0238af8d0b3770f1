//! Squares, footprints, walls, heights, distance, paths and sight. Knows no game rule.

mod block;
mod exits;
mod map;
mod obstacle_index;
mod paths;
mod shapes;
mod sight;
mod sight_bounds;
mod space;
mod template;
mod units;

pub use block::Block;
pub use map::{Cell, Fill, Map, Place, Terrain, Thin};
pub use paths::Field;
pub use shapes::{Area, Shape};
pub use sight_bounds::SightBounds;
pub use space::{Footprint, Metric, Size, Space};
pub use template::Template;
pub use units::{Direction, Feet, Square};
