//! From version 4 to 5: what a hydra has suffered is kept in counters, and a DM's game holds many maps.

use serde_json::{Value, json};

use super::paths::for_each;

/// Leaves only the number of a creature's heads in its health, and returns the rest as counters.
fn take_heads(creature: &mut Value) -> Vec<Value> {
    let owner = json!({"Creature": creature[0]});
    let Some(heads) = creature.pointer_mut("/1/heads").filter(|it| it.is_object()) else { return Vec::new() };
    let before = std::mem::replace(heads, heads["alive"].clone());
    let counters = [
        ("head-damage", before["damage"].clone()),
        ("heads-lost", before["lost"].clone()),
        ("heads-burnt", json!(u8::from(before["is_burnt"] == true))),
    ];
    counters.into_iter().map(|(id, value)| json!([id, owner, value])).collect()
}

/// Changes the JSON of a save of version 4 to that of version 5.
pub fn migrate(save: &mut Value) {
    let mut counters = Vec::new();
    for_each(save, "state/health/*", &mut |creature| counters.extend(take_heads(creature)));
    for_each(save, "state/counters", &mut |all| {
        all.as_array_mut().into_iter().for_each(|all| all.append(&mut counters))
    });
}
