//! A small least-recently-used cache.

use std::cell::RefCell;

/// The `CAPACITY` most recently used values.
pub struct Recent<Key, Value, const CAPACITY: usize>(RefCell<Vec<(Key, Value)>>);

impl<Key, Value, const CAPACITY: usize> Default for Recent<Key, Value, CAPACITY> {
    fn default() -> Self {
        Recent(RefCell::default())
    }
}

impl<Key: PartialEq, Value: Clone, const CAPACITY: usize> Recent<Key, Value, CAPACITY> {
    pub fn find(&self, key: &Key) -> Option<Value> {
        let mut entries = self.0.borrow_mut();
        let position = entries.iter().position(|(known, _)| known == key)?;
        let entry = entries.remove(position);
        entries.push(entry);
        entries.last().map(|(_, value)| value.clone())
    }

    pub fn keep(&self, key: Key, value: Value) -> Value {
        let mut entries = self.0.borrow_mut();
        if entries.len() == CAPACITY {
            entries.remove(0);
        }
        entries.push((key, value.clone()));
        value
    }

    pub fn or_make(&self, key: Key, make: impl FnOnce() -> Value) -> Value {
        self.find(&key).unwrap_or_else(|| self.keep(key, make()))
    }
}
