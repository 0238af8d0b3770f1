//! A use of a spell, a feature or an item.

use std::sync::Arc;

use crate::content::{Cost, PowerDef};
use crate::engine::state::Id;

/// A use of a spell, a feature or an item, as house rules see it.
#[derive(Clone, Debug)]
pub struct PowerUse {
    pub who: Id,
    pub power: Arc<PowerDef>,
    pub is_item: bool,
    /// Whether the item has "potion" in its name.
    pub is_potion: bool,
    /// Whether the user is the only target.
    pub is_on_self: bool,
    pub cost: Cost,
    /// How many creatures or missiles it can be aimed at.
    pub targets: u8,
    /// The level that a spell is cast at.
    pub level: u8,
}
