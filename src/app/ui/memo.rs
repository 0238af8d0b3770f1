//! A cache of one value.

/// A cached value that is recomputed only when its key changes.
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// Returns the cached value, calling `work_out` first if the key has changed.
    pub fn get(&mut self, key: K, work_out: impl FnOnce() -> V) -> &V {
        let kept = self.0.take().filter(|(old, _)| *old == key);
        &self.0.insert(kept.unwrap_or_else(|| (key, work_out()))).1
    }
}
