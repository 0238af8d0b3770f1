//! Definitions of one kind by id: those of a game's packs, over the built-in ones.
//!
//! A built-in definition is parsed when it is first asked for, so content that a game does not use costs it nothing.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use bevy::platform::collections::HashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A built-in definition.
#[derive(Debug)]
pub struct BuiltIn<K, V> {
    id: K,
    text: &'static str,
    read: fn(&K, &str) -> Option<V>,
    parsed: OnceLock<Option<Arc<V>>>,
}

impl<K, V> BuiltIn<K, V> {
    /// Creates a definition that `read` will make from its id and its RON text.
    pub fn new(id: K, text: &'static str, read: fn(&K, &str) -> Option<V>) -> Self {
        BuiltIn { id, text, read, parsed: OnceLock::new() }
    }

    fn get(&self) -> Option<&Arc<V>> {
        self.parsed.get_or_init(|| (self.read)(&self.id, self.text).map(Arc::new)).as_ref()
    }
}

/// Definitions of one kind by id. Only the game's own are serialised.
#[derive(Clone, Debug)]
pub struct Catalog<K: 'static, V: 'static> {
    own: BTreeMap<K, Arc<V>>,
    /// The built-in definitions, in the order of their ids.
    built_in: &'static [BuiltIn<K, V>],
    /// The same by id. The computer looks up spells and conditions so often that a binary search shows in a profile.
    index: Option<&'static HashMap<&'static str, &'static BuiltIn<K, V>>>,
    /// The ids of the built-in definitions that have been removed.
    removed: Vec<K>,
}

impl<K, V> Default for Catalog<K, V> {
    fn default() -> Self {
        Catalog { own: BTreeMap::new(), built_in: &[], index: None, removed: Vec::new() }
    }
}

impl<K: Ord + Clone + AsRef<str>, V> Catalog<K, V> {
    /// Creates a catalog of built-in definitions, which last as long as the process.
    pub fn of(mut built_in: Vec<BuiltIn<K, V>>) -> Self {
        built_in.sort_by(|a, b| a.id.cmp(&b.id));
        let built_in: &'static [_] = built_in.leak();
        let index = built_in.iter().map(|it| (it.id.as_ref(), it)).collect();
        Catalog { built_in, index: Some(Box::leak(Box::new(index))), ..Catalog::default() }
    }

    fn find_built_in(&self, id: &str) -> Option<&BuiltIn<K, V>> {
        self.index?.get(id).copied().filter(|it| !self.removed.contains(&it.id))
    }

    /// Returns the definition with an id.
    pub fn get(&self, id: &K) -> Option<&Arc<V>> {
        self.own.get(id).or_else(|| self.find_built_in(id.as_ref())?.get())
    }

    /// Returns the definition whose id is this text.
    pub fn by_name(&self, id: &str) -> Option<&Arc<V>> {
        self.own
            .iter()
            .find(|it| it.0.as_ref() == id)
            .map(|it| it.1)
            .or_else(|| self.find_built_in(id)?.get())
    }

    /// Whether there is a definition with an id. It need not be parsed for that.
    pub fn contains_key(&self, id: &K) -> bool {
        self.own.contains_key(id) || self.is_built_in(id)
    }

    /// Whether the game comes with a definition that has an id.
    pub fn is_built_in(&self, id: &K) -> bool {
        self.find_built_in(id.as_ref()).is_some()
    }

    /// Returns every id in order, and parses nothing.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> + Clone {
        let built_in = self
            .built_in
            .iter()
            .map(|it| &it.id)
            .filter(|id| !self.removed.contains(id) && !self.own.contains_key(id));
        let mut all: Vec<&K> = built_in.chain(self.own.keys()).collect();
        if !self.own.is_empty() {
            all.sort();
        }
        all.into_iter()
    }

    /// Returns every definition with its id, in order. This parses them all.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &Arc<V>)> + Clone {
        self.keys().filter_map(|id| Some((id, self.get(id)?)))
    }

    /// Returns every definition in order. This parses them all.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Arc<V>> + Clone {
        self.iter().map(|it| it.1)
    }

    /// Returns the definitions that come from packs or a save.
    pub fn own(&self) -> &BTreeMap<K, Arc<V>> {
        &self.own
    }

    /// Adds a definition, in place of any other with its id.
    pub fn insert(&mut self, id: K, def: Arc<V>) {
        self.own.insert(id, def);
    }

    /// Removes a definition.
    pub fn remove(&mut self, id: &K) {
        self.own.remove(id);
        self.removed.extend(self.is_built_in(id).then(|| id.clone()));
    }

    /// Adds every definition of a newer catalog.
    pub fn add_all(&mut self, newer: &Self) {
        // A built-in definition that `newer` has not replaced is as much its own as any other.
        for (id, def) in &mut self.own {
            newer.get(id).into_iter().for_each(|it| *def = it.clone());
        }
        self.own.extend(newer.own.iter().map(|(id, def)| (id.clone(), def.clone())));
        if self.built_in.is_empty() {
            (self.built_in, self.index) = (newer.built_in, newer.index);
        }
    }

    /// Makes the built-in definition whose id is this text one of the game's own. Returns it, unless it was one already.
    pub fn adopt(&mut self, id: &str) -> Option<Arc<V>> {
        let found = self.find_built_in(id).filter(|it| !self.own.contains_key(&it.id))?;
        let (id, def) = (found.id.clone(), found.get()?.clone());
        self.own.insert(id, def.clone());
        Some(def)
    }
}

impl<K: Ord + Clone + AsRef<str>, V> Index<&K> for Catalog<K, V> {
    type Output = Arc<V>;

    /// Returns a definition that has been checked to exist. Panics if there is none.
    fn index(&self, id: &K) -> &Arc<V> {
        self.get(id).expect("files are checked for ids that name nothing")
    }
}

impl<K: Serialize, V: Serialize> Serialize for Catalog<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.own.serialize(serializer)
    }
}

impl<'de, K: Ord + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Catalog<K, V> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(reader).map(|own| Catalog { own, ..Catalog::default() })
    }
}
