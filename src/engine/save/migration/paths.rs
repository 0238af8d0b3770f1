//! Changing the parts of a save's JSON that a path names.

use serde_json::Value;

/// Calls `change` on each value at a path, in which `*` is every item of a list or an object.
pub fn for_each(value: &mut Value, path: &str, change: &mut dyn FnMut(&mut Value)) {
    if path.is_empty() {
        return change(value);
    }
    let (step, rest) = path.split_once('/').unwrap_or((path, ""));
    match (step, value) {
        ("*", Value::Array(items)) => items.iter_mut().for_each(|it| for_each(it, rest, change)),
        ("*", Value::Object(fields)) => fields.values_mut().for_each(|it| for_each(it, rest, change)),
        (_, value) => {
            value.pointer_mut(&format!("/{step}")).into_iter().for_each(|it| for_each(it, rest, change))
        }
    }
}

/// Adds any of `fields` that are missing to each object at a path.
pub fn fill(save: &mut Value, path: &str, fields: &Value) {
    for_each(save, path, &mut |object| {
        if let Some((object, fields)) = object.as_object_mut().zip(fields.as_object()) {
            fields.iter().for_each(|(key, value)| _ = object.entry(key).or_insert_with(|| value.clone()));
        }
    });
}
