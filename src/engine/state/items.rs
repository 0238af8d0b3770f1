//! The components of an item.

use bevy::prelude::Component;

use crate::content::ItemId;
use crate::grid::Square;

/// How one item differs from others of its kind.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ItemState {
    pub is_unknown: bool,
    /// Whether the item is packed away, and neither worn nor wielded.
    pub is_stowed: bool,
    /// The number of charges that have been expended.
    pub drawn: u8,
    /// The uses of the item's power that its last bearer spent.
    pub spent: u8,
    /// Whether the item's bearer has yet to attune to it.
    pub is_unattuned: bool,
    /// The penalty from acid to the item's damage or armour class.
    pub corroded: u8,
}

impl ItemState {
    /// Whether the item is identified and not stowed, so that it works for its bearer.
    pub fn is_in_use(self) -> bool {
        !self.is_unknown && !self.is_stowed
    }
}

/// The square of an item that no creature carries.
#[derive(Component, Clone, Copy, Debug)]
pub struct OnFloor(pub Square);

/// Marks an entity as an item, and holds the id of its definition.
#[derive(Component, Clone, Debug)]
pub struct Item(pub ItemId);
