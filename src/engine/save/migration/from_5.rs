//! From version 5 to 6: each side has its tactics.

use serde_json::{Value, json};

use super::paths::{fill, for_each};

/// Changes the JSON of a save of version 5 to that of version 6.
pub fn migrate(save: &mut Value) {
    for_each(save, "state/flow", &mut |flow| {
        let foes = if flow["difficulty"] == "Easy" { "Plain" } else { "Sharp" };
        fill(flow, "", &json!({"tactics": {"party": "Sharp", "foes": foes}}));
    });
}
