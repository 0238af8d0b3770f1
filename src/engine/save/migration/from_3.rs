//! From version 3 to 4: a game has a difficulty, and a step has a cost.

use serde_json::{Value, json};

use super::paths::fill;

/// Changes the JSON of a save of version 3 to that of version 4.
pub fn migrate(save: &mut Value) {
    fill(save, "state/flow", &json!({"difficulty": "Normal"}));
    fill(save, "journal/*/what/Moved", &json!({"cost": 0}));
}
