//! The components of an item.

use bevy::prelude::Component;

use crate::content::ItemId;
use crate::grid::Square;

/// How one item differs from others of its kind.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ItemState {
    pub is_unknown: bool,
    /// It is packed away, and neither worn nor wielded.
    pub is_stowed: bool,
    /// The charges that are gone.
    pub drawn: u8,
    /// The uses of its power that its last bearer had spent.
    pub spent: u8,
    /// Its bearer has yet to attune to it.
    pub is_unattuned: bool,
    /// What acid has taken off its damage or its armour class.
    pub corroded: u8,
}

impl ItemState {
    /// Whether it does anything for its bearer.
    pub fn is_in_use(self) -> bool {
        !self.is_unknown && !self.is_stowed
    }
}

/// Where an item that nobody carries is.
#[derive(Component, Clone, Copy, Debug)]
pub struct OnFloor(pub Square);

/// An item, and its kind.
#[derive(Component, Clone, Debug)]
pub struct Item(pub ItemId);
