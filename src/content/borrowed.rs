//! The definitions that a level or a save refers to, so that its file can carry them.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value, json};

use super::language::english;
use super::{Content, Pack};

/// Adds every string in a JSON value to `words`. Any of them may be an id.
fn collect(value: &Value, words: &mut BTreeSet<String>) {
    match value {
        Value::String(word) => _ = words.insert(word.clone()),
        Value::Array(list) => list.iter().for_each(|it| collect(it, words)),
        Value::Object(fields) => fields.values().for_each(|it| collect(it, words)),
        _ => {}
    }
}

impl Pack {
    /// Drops each definition that `content` lacks or has replaced with another.
    pub fn retain_matching(&mut self, content: &Content) {
        self.backgrounds.retain(|it| content.backgrounds.get(&it.id).is_some_and(|now| **now == *it));
        self.conditions.retain(|it| content.conditions.get(&it.id).is_some_and(|now| **now == *it));
        self.powers.retain(|it| content.powers.get(&it.id).is_some_and(|now| **now == *it));
        self.items.retain(|it| content.items.get(&it.id).is_some_and(|now| **now == *it));
        self.creatures.retain(|it| content.creatures.get(&it.id).is_some_and(|now| **now == *it));
        self.classes.retain(|it| content.classes.get(&it.id).is_some_and(|now| **now == *it));
        self.ancestries.retain(|it| content.ancestries.get(&it.id).is_some_and(|now| **now == *it));
        self.features.retain(|it| content.features.get(&it.id).is_some_and(|now| **now == *it));
        self.heroes.retain(|it| content.heroes.get(&it.id).is_some_and(|now| **now == *it));
    }

    /// Moves into this pack the definitions in `spare` that `user` refers to, directly or through others.
    pub fn take_referenced(&mut self, user: &impl Serialize, mut spare: Pack) {
        let mut named = BTreeSet::new();
        collect(&serde_json::to_value(user).unwrap_or_default(), &mut named);
        loop {
            let known = named.len();
            let is_named = |id: &str| named.contains(id);
            self.backgrounds.extend(spare.backgrounds.extract_if(.., |it| is_named(it.id.as_ref())));
            self.conditions.extend(spare.conditions.extract_if(.., |it| is_named(it.id.as_ref())));
            self.powers.extend(spare.powers.extract_if(.., |it| is_named(it.id.as_ref())));
            self.items.extend(spare.items.extract_if(.., |it| is_named(it.id.as_ref())));
            self.creatures.extend(spare.creatures.extract_if(.., |it| is_named(it.id.as_ref())));
            self.classes.extend(spare.classes.extract_if(.., |it| is_named(it.id.as_ref())));
            self.ancestries.extend(spare.ancestries.extract_if(.., |it| is_named(it.id.as_ref())));
            self.features.extend(spare.features.extract_if(.., |it| is_named(it.id.as_ref())));
            self.heroes.extend(spare.heroes.extract_if(.., |it| is_named(it.id.as_ref())));
            collect(&serde_json::to_value(&*self).unwrap_or_default(), &mut named);
            if named.len() == known {
                return;
            }
        }
    }
}

impl Content {
    /// Returns this content with the built-in definitions that a game refers to, directly or through others, as its own. Classes and
    /// the like are left out: a hero's stat block has all that they have given so far.
    pub fn adopting_for(&self, game: &impl Serialize) -> Content {
        let (mut all, mut done) = (self.clone(), BTreeSet::new());
        let own = (&self.conditions, &self.powers, &self.items, &self.creatures, &self.definitions);
        let mut waiting = vec![json!((game, own))];
        while let Some(value) = waiting.pop() {
            let words: Vec<&String> = match &value {
                Value::String(word) => vec![word],
                Value::Object(fields) => fields.keys().collect(),
                _ => Vec::new(),
            };
            for word in words.into_iter().filter(|it| it.len() < 200 && done.insert(String::clone(it))) {
                waiting.extend(all.conditions.adopt(word).map(|it| json!(it)));
                waiting.extend(all.powers.adopt(word).map(|it| json!(it)));
                waiting.extend(all.items.adopt(word).map(|it| json!(it)));
                if self.heroes.by_name(word).is_none() {
                    waiting.extend(all.creatures.adopt(word).map(|it| json!(it)));
                }
                // A word such as `ExtraDamage` has a definition for each of its cases, and an amount may name counters.
                let (id, is_word) =
                    (english::spaced(word).replace(' ', "-"), word.starts_with(char::is_uppercase));
                let meanings = self
                    .definitions
                    .keys()
                    .filter(|it| it.as_ref() == word || (is_word && it.as_ref().starts_with(&id)));
                waiting
                    .extend(meanings.filter_map(|id| Some(json!((id, all.definitions.adopt(id.as_ref())?)))));
                for name in word.split(|it: char| !it.is_alphanumeric() && it != '_').chain([word.as_str()]) {
                    waiting.extend(all.counters.adopt(&name.replace('_', "-")).map(|it| json!(it)));
                }
            }
            match value {
                Value::Array(list) => waiting.extend(list),
                Value::Object(fields) => waiting.extend(fields.into_values()),
                _ => {}
            }
        }
        all
    }
}
