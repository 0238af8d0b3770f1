//! The DM's named markers on creatures.

use super::{Id, Seconds};

/// A reminder on a creature, such as "Cursed". It changes no rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    pub who: Id,
    pub name: String,
    pub is_secret: bool,
    /// When the marker ends, and on whose turn if it was put on in a fight.
    pub until: Option<(Seconds, Option<Id>)>,
}
