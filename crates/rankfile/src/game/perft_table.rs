//! The counts of subtrees, shared among threads without locks.

use alloc::vec::Vec;
use core::array;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::key::mix;
use super::{Game, after};

/// Counting one ply is cheaper than a miss of the cache.
const LEAST_DEPTH: u32 = 2;
/// Subtrees this deep are soon counted, so the watcher is not asked within them.
const UNWATCHED_DEPTH: u32 = 3;

/// A count, and all 128 bits of its key with the count mixed into both halves. An entry that is
/// read while another thread writes it then matches no key. The words have 32 bits because some
/// processors have no wider atomics.
#[derive(Default)]
struct Entry([AtomicU32; 6]);

impl Entry {
    fn read(&self) -> (u128, u64) {
        let [low, high, count]: [u64; 3] = array::from_fn(|word| {
            let half = |index: usize| u64::from(self.0[2 * word + index].load(Relaxed));
            half(0) | half(1) << 32
        });
        (u128::from(low ^ count) | u128::from(high ^ count) << 64, count)
    }

    fn write(&self, key: u128, count: u64) {
        let words = [key as u64 ^ count, (key >> 64) as u64 ^ count, count];
        for (index, half) in self.0.iter().enumerate() {
            half.store((words[index / 2] >> (32 * (index % 2))) as u32, Relaxed);
        }
    }
}

/// The first entry keeps the largest count, which saves the most work, and the second the latest.
type Bucket = [Entry; 2];

pub(super) struct PerftTable(Vec<Bucket>);

/// Asked now and then whether the count should go on.
pub(super) type Watcher<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

impl PerftTable {
    /// A table of up to `bytes`, with no more room than `positions` need, if the memory is there.
    pub(super) fn new(bytes: usize, positions: usize) -> Option<Self> {
        let len = (bytes / size_of::<Bucket>()).min(positions);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(len).ok()?;
        buckets.resize_with(len, Bucket::default);
        Some(Self(buckets))
    }

    /// As [`perft`](super::perft), but stops at `u64::MAX`, which a table makes it possible to reach.
    pub(super) fn count<G: Game>(
        &self,
        game: &G,
        depth: u32,
        watcher: Watcher<'_>,
    ) -> ControlFlow<(), u64> {
        let slot = self.slot(game, depth);
        match slot.and_then(find) {
            Some(count) => ControlFlow::Continue(count),
            None => self.count_anew(game, depth, slot, watcher),
        }
    }

    fn count_anew<G: Game>(
        &self,
        game: &G,
        depth: u32,
        slot: Option<Slot<'_>>,
        watcher: Watcher<'_>,
    ) -> ControlFlow<(), u64> {
        if depth >= UNWATCHED_DEPTH {
            watcher()?;
        }
        let count = if depth <= slot.map_or(UNWATCHED_DEPTH, |_| LEAST_DEPTH) {
            game.count_leaves(depth)
        } else {
            self.count_children(game, depth - 1, watcher)?
        };
        if let Some((key, [largest, latest])) = slot {
            if count >= largest.read().1 { largest } else { latest }.write(key, count);
        }
        ControlFlow::Continue(count)
    }

    /// Looks up several children in a row, so that their misses of the cache overlap.
    fn count_children<G: Game>(
        &self,
        game: &G,
        depth: u32,
        watcher: Watcher<'_>,
    ) -> ControlFlow<(), u64> {
        const AT_ONCE: usize = 32;
        let mut total = 0_u64;
        for moves in game.legal_moves().as_ref().chunks(AT_ONCE) {
            let (mut slots, mut known) = ([None; AT_ONCE], [None; AT_ONCE]);
            for (slot, &legal) in slots.iter_mut().zip(moves) {
                *slot = self.slot(&after(game, legal), depth);
            }
            for (known, slot) in known.iter_mut().zip(&slots[..moves.len()]) {
                *known = slot.and_then(find);
            }
            for (index, &legal) in moves.iter().enumerate() {
                total = total.saturating_add(match known[index] {
                    Some(count) => count,
                    None => self.count_anew(&after(game, legal), depth, slots[index], watcher)?,
                });
            }
        }
        ControlFlow::Continue(total)
    }

    #[inline]
    fn slot(&self, game: &impl Game, depth: u32) -> Option<Slot<'_>> {
        if depth < LEAST_DEPTH || self.0.is_empty() {
            return None;
        }
        // A game's own keys may be small numbers, which the depth must not be confused with.
        let key =
            mix(mix(game.transposition_key()?) ^ MULTIPLE_OF_DEPTH.wrapping_mul(depth.into()));
        Some((key, &self.0[(((key >> 64) * self.0.len() as u128) >> 64) as usize]))
    }
}

/// The first 128 bits of the fraction of pi.
const MULTIPLE_OF_DEPTH: u128 = 0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344;

/// The key of a position and a depth, and where its count belongs.
type Slot<'a> = (u128, &'a Bucket);

#[inline]
fn find((key, bucket): Slot<'_>) -> Option<u64> {
    let [first, second] = [bucket[0].read(), bucket[1].read()];
    let (found, count) = core::hint::select_unpredictable(first.0 == key, first, second);
    (found == key).then_some(count)
}
