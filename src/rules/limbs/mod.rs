//! House rules about injuries to a part of the body.

pub mod aimed_strikes;
pub mod elemental_wounds;
pub mod hard_prone;
mod holy;
pub mod physical_wounds;
mod sparks;
pub mod wound_conditions;
