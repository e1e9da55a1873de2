//! Finds a common position by its key, in one miss of the cache that can be started early.

use crate::cache::prefetch;

/// The place of a common position, above a flag.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rank(u32);

impl Rank {
    const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn get(self) -> usize {
        self.0 as usize / 2
    }

    /// Whether a legal move leads from a common position to another position with this one's key.
    /// If none does, then a game that comes from a common position needs only the key as proof.
    #[inline]
    pub(super) fn has_double(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Keys in their order, each at or soon after its share of the way. Gaps hold the greatest key.
pub(super) struct Ranks {
    slots: Vec<(u32, Rank)>,
    homes: u64,
}

impl Ranks {
    /// The keys must rise.
    pub(super) fn new(keys: impl ExactSizeIterator<Item = u32>) -> Self {
        const GAP: (u32, Rank) = (u32::MAX, Rank::NONE);
        let mut ranks = Self { slots: Vec::new(), homes: 2 * keys.len() as u64 };
        for (key, rank) in keys.zip(0..) {
            ranks.slots.resize(ranks.slots.len().max(ranks.home(key)), GAP);
            ranks.slots.push((key, Rank(2 * rank)));
        }
        ranks.slots.resize(ranks.slots.len().max(ranks.homes as usize) + 1, GAP);
        ranks
    }

    #[inline]
    fn home(&self, key: u32) -> usize {
        ((u64::from(key) * self.homes) >> u32::BITS) as usize
    }

    #[inline]
    fn slot(&self, key: u32) -> usize {
        let mut slot = self.home(key);
        // Nearly every search ends within these steps, which need no branch.
        (0..3).for_each(|_| slot += usize::from(self.slots[slot].0 < key));
        slot + self.slots[slot..].iter().take_while(|it| it.0 < key).count()
    }

    #[inline]
    pub(super) fn expect(&self, key: u32) {
        prefetch(&self.slots, self.home(key));
    }

    #[inline]
    pub(super) fn get(&self, key: u32) -> Option<Rank> {
        let (found, rank) = self.slots[self.slot(key)];
        (found == key && rank != Rank::NONE).then_some(rank)
    }

    /// The key must be here.
    pub(super) fn note_double(&mut self, key: u32) {
        let slot = self.slot(key);
        self.slots[slot].1.0 |= 1;
    }
}

#[test]
fn each_key_has_its_rank_however_they_crowd() {
    for keys in [vec![], vec![0, 1, 2, 3, 4, 5, 1 << 31], Vec::from_iter(u32::MAX - 9..=u32::MAX)] {
        let ranks = Ranks::new(keys.iter().copied());
        for key in (0..9).chain((1 << 31) - 1..(1 << 31) + 2).chain(u32::MAX - 12..=u32::MAX) {
            assert_eq!(ranks.get(key).map(Rank::get), keys.iter().position(|&it| it == key));
        }
    }
}
