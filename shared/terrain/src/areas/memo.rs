//! Work that many marches share. What is kept changes no answer.

use std::{hash::Hash, sync::RwLock};

use rustc_hash::FxHashMap;

/// It is emptied when it has so many answers, which keeps it to a few megabytes.
const MOST: usize = 1 << 15;

/// The answers of a pure function, for all threads.
#[derive(Debug)]
pub(super) struct Memo<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(RwLock::default())
    }
}

/// A copy starts empty, for it may be mended.
impl<K, V> Clone for Memo<K, V> {
    fn clone(&self) -> Self {
        Memo::default()
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        const SOUND: &str = "nothing panics with the lock";
        if let Some(known) = self.0.read().expect(SOUND).get(&key) {
            return known.clone();
        }
        let answer = work_out();
        let mut answers = self.0.write().expect(SOUND);
        if answers.len() >= MOST {
            answers.clear();
        }
        answers.insert(key, answer.clone());
        answer
    }
}
