//! House rules about travel.

pub mod wilderness_travel;
