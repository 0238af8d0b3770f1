//! From version 6 to 7: each side counts the hit points that it has seen an enemy lose.

use serde_json::{Value, json};

use super::paths::fill;

/// Changes the JSON of a save of version 6 to that of version 7.
pub fn migrate(save: &mut Value) {
    fill(save, "state/trace/*/1", &json!({"lost": 0}));
}
