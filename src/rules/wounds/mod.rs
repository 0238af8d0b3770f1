//! House rules about wounds, injuries and dying.

pub mod bleeding;
pub mod crit_tables;
pub mod deaths_door;
pub mod deaths_door_injury;
pub mod healers_kit;
pub mod infection;
pub mod limb_loss;
pub mod lingering_injuries;
