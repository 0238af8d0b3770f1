//! The computer's players. They send the same commands as a person, score them with the engine's own
//! previews, and use only what their side knows.

mod autopilot;
mod camp;
pub mod clicks;
mod crossing;
mod delve;
mod fight;
mod formation;
mod judgement;
mod march;
mod nearest_legal;
mod off_turn;
mod packing;
mod route;
mod trip;
mod worth;

pub use autopilot::{Autopilot, suggestion};
pub use camp::descend;
pub use delve::treatment;
pub use march::{March, MarchKind};
pub use nearest_legal::nearest_legal;
pub use off_turn::is_worth_moving;
pub use packing::{is_arms, merit};
#[cfg(test)]
pub use {route::RouteMap, trip::Trip, worth::hazard};
