//! A transposition table for any game. `alloc` has no hash map, and a search needs none: it can
//! afford to forget a position.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

const FIRST_SLOTS: usize = 1 << 8;
const MOST_SLOTS: usize = 1 << 20;

/// Each key has one slot, which it takes over from any other.
pub(super) struct TranspositionTable<K, V> {
    /// Their number is a power of two.
    slots: Vec<Option<(K, V)>>,
    filled: usize,
}

impl<K: Hash + Eq, V: Copy> TranspositionTable<K, V> {
    pub(super) fn new() -> Self {
        Self::with_slots(FIRST_SLOTS)
    }

    fn with_slots(count: usize) -> Self {
        Self { slots: (0..count).map(|_| None).collect(), filled: 0 }
    }

    pub(super) fn get(&self, key: &K) -> Option<V> {
        let (held, value) = self.slots[self.index(key)].as_ref()?;
        (held == key).then_some(*value)
    }

    pub(super) fn insert(&mut self, key: K, value: V) {
        // Growing early keeps small searches from forgetting much.
        if 4 * self.filled > self.slots.len() && self.slots.len() < MOST_SLOTS {
            let larger = Self::with_slots(4 * self.slots.len());
            for (key, value) in core::mem::replace(self, larger).slots.into_iter().flatten() {
                self.insert(key, value);
            }
        }
        let index = self.index(&key);
        self.filled += usize::from(self.slots[index].replace((key, value)).is_none());
    }

    fn index(&self, key: &K) -> usize {
        let mut hasher = MultiplyHasher(0);
        key.hash(&mut hasher);
        (hasher.finish() >> (u64::BITS - self.slots.len().ilog2())) as usize
    }
}

/// Fibonacci hashing, whose high bits are the good ones.
struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
