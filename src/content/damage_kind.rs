//! The damage types.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the thirteen damage types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum DamageKind {
    Acid,
    #[default]
    Bludgeoning,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Piercing,
    Poison,
    Psychic,
    Radiant,
    Slashing,
    Thunder,
}

impl DamageKind {
    /// All thirteen damage types.
    pub const ALL: [DamageKind; 13] = {
        [
            Self::Acid,
            Self::Bludgeoning,
            Self::Cold,
            Self::Fire,
            Self::Force,
            Self::Lightning,
            Self::Necrotic,
            Self::Piercing,
            Self::Poison,
            Self::Psychic,
            Self::Radiant,
            Self::Slashing,
            Self::Thunder,
        ]
    };

    /// Whether the damage type is bludgeoning, piercing or slashing.
    pub fn is_physical(self) -> bool {
        matches!(self, DamageKind::Bludgeoning | DamageKind::Piercing | DamageKind::Slashing)
    }
}

impl fmt::Display for DamageKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
