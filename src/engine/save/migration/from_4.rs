//! From version 4 to 5: what a hydra has suffered is kept in counters, and a DM's game holds many maps.

use serde_json::{Value, json};

use super::paths::{fill, for_each};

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
    let maps = json!({"current": 0, "others": {}, "goals": [], "left_at": {}, "variations": {}});
    fill(save, "state", &json!({"maps": maps, "drawings": [], "markers": []}));
    fill(save, "state/journey/shelves/*", &json!({"drawings": []}));
    for_each(save, "state/identity/*/1", &mut |it| {
        fill(it, "", &json!({"is_monster": it["side"] == "Foes", "is_neutral": false}))
    });
    // A DM's game had its level's goal, unless the DM was playing on past it.
    if save.pointer("/state/seats/dm").is_some_and(|it| it != "Absent")
        && save.pointer("/state/flow/endless") == Some(&json!(false))
    {
        for_each(save, "state/maps/goals", &mut |it| *it = json!([0]));
    }
    let mut counters = Vec::new();
    for_each(save, "state/health/*", &mut |creature| counters.extend(take_heads(creature)));
    for_each(save, "state/counters", &mut |all| {
        all.as_array_mut().into_iter().for_each(|all| all.append(&mut counters))
    });
}
