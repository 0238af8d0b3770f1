//! The statistics of a breakable object, such as a web, a net or a panel of a conjured wall.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::DamageKind;

/// An object's armour class, hit points and defences. Every object is immune to poison and psychic damage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ObjectDef {
    /// The object's name in the log, such as "web".
    pub name: String,
    pub ac: u8,
    pub hp: u16,
    /// The only damage types that the object takes. Empty means no such limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<DamageKind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub immune: Vec<DamageKind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub vulnerable: Vec<DamageKind>,
    /// The item that the object is. Whoever used it loses it when the object is destroyed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<super::ItemId>,
}

impl ObjectDef {
    /// Returns the damage that the object takes after its immunities and vulnerabilities.
    pub fn takes(&self, amount: i32, kind: DamageKind) -> i32 {
        let is_immune = matches!(kind, DamageKind::Poison | DamageKind::Psychic)
            || self.immune.contains(&kind)
            || !(self.only.is_empty() || self.only.contains(&kind));
        if is_immune { 0 } else { amount * (1 + i32::from(self.vulnerable.contains(&kind))) }
    }
}
