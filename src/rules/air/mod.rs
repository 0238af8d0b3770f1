//! House rules about flight.

pub mod dragoon_attacks;
pub mod flight;
pub mod flight_limits;
pub mod gliding;
