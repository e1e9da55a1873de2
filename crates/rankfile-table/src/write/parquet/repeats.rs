//! Finds what each FEN of a page repeats of the one before it.
//!
//! A move changes a rank or two, the turn and the counters, so it is known where to look. That is
//! several times as fast as zstd's own search, and finds more. Only bytes that have been compared
//! count as repeated, so any other text is stored rightly too.

use std::hint::select_unpredictable;

use wide::u8x16;

use super::sequences::{FARTHEST, SHORTEST, Sequence};

/// A text is looked at with so many bytes before it, and twice as many from its start on. The
/// comparisons reach just that far.
const START: usize = 48;
/// A repeat that is sought at the start of a text or of a rank may begin so much earlier.
const LEAD: usize = 8;
const LONGEST_PLACEMENT: usize = 71;

/// A text in its page. Near the ends of the page none is compared.
#[derive(Clone, Copy)]
struct Text<'a> {
    around: &'a [u8; 3 * START],
    /// Where those bytes are in the page.
    base: usize,
    /// The length of the first field.
    placement: usize,
}

impl<'a> Text<'a> {
    #[inline(always)]
    fn new(page: &'a [u8], start: usize, length: usize) -> Option<Self> {
        let base = start.checked_sub(START)?;
        let mut text = Self { around: page[base..].first_chunk()?, base, placement: 0 };
        // The other fields are seldom longer than this.
        let tail = length.saturating_sub(32).min(LONGEST_PLACEMENT - 8);
        text.placement = tail + text.distance::<32>(START + tail, b' ');
        Some(text)
    }

    /// How far `byte` is from `at`, up to `N`.
    #[inline(always)]
    fn distance<const N: usize>(self, at: usize, byte: u8) -> usize {
        (alike(&self.around[at..][..N], &[byte; N]) | 1 << N).trailing_zeros() as usize
    }
}

/// The repeats among the `count` texts that `page` has from `at` on, each after its length.
pub(super) fn find<'a>(
    page: &[u8],
    mut at: usize,
    count: usize,
    room: &'a mut Vec<Sequence>,
) -> &'a [Sequence] {
    room.resize(room.len().max(4 * count), Sequence::new(0, 0, 0));
    let (mut found, mut previous) = (Found { room, count: 0, done: 0, end: 0 }, None);
    while let Some(&bytes) = page[at..].first_chunk() {
        let (start, length) = (at + bytes.len(), u32::from_le_bytes(bytes) as usize);
        (at, found.end) = (start + length, start + length);
        let text = Text::new(page, start, length);
        if let (Some(text), Some(before)) = (text, previous) {
            found.compare(text, before);
        }
        previous = text.filter(|_| length < FARTHEST / 2);
    }
    let count = found.count;
    &room[..count]
}

struct Found<'a> {
    room: &'a mut [Sequence],
    count: usize,
    /// The end of the last repeat, and that of the present text.
    done: usize,
    end: usize,
}

impl Found<'_> {
    #[inline(always)]
    fn compare(&mut self, text: Text<'_>, before: Text<'_>) {
        let pair = [text, before];
        // The ranks above the move.
        let changed = START + self.add(Comparison::new::<64>(pair, [START - LEAD; 2]), LEAD);
        // Those that it crosses.
        let slashes = pair.map(|it| changed + it.distance::<16>(changed, b'/'));
        self.add(Comparison::new::<32>(pair, slashes.map(|it| it - LEAD)), LEAD);
        // Those below it, back from the end of the placement, and then what follows the turn.
        let spaces = pair.map(|it| START + it.placement.min(LONGEST_PLACEMENT));
        let last = Comparison::new::<64>(pair, spaces.map(|it| it - START));
        self.add(last, START);
        self.add(last, START + " w".len());
    }

    /// Adds the run of like bytes around `anchor`, as far as it is new, and returns how many of them
    /// follow that. Whether it is long enough is too hard to predict for a branch.
    #[inline(always)]
    fn add(&mut self, Comparison { bits, at, offset }: Comparison, anchor: usize) -> usize {
        let back = (!(bits << (64 - anchor))).leading_zeros() as usize;
        let on = ((bits >> anchor).trailing_ones() as usize).min(64 - anchor);
        let (start, end) = (self.done.max(at + anchor - back), self.end.min(at + anchor + on));
        let is_worth_it = (start + SHORTEST <= end) & (offset > 0);
        let (literals, length) = (start - self.done, end.wrapping_sub(start));
        self.room[self.count] = Sequence::new(literals, length, offset);
        self.count += usize::from(is_worth_it);
        self.done = select_unpredictable(is_worth_it, end, self.done);
        on
    }
}

/// Which bytes from `at` on are the same as those `offset` before them.
#[derive(Clone, Copy)]
struct Comparison {
    bits: u64,
    at: usize,
    offset: usize,
}

impl Comparison {
    #[inline(always)]
    fn new<const N: usize>([text, before]: [Text<'_>; 2], [own, other]: [usize; 2]) -> Self {
        let bits = alike(&text.around[own..][..N], &before.around[other..][..N]);
        let at = text.base + own;
        Self { bits, at, offset: at.saturating_sub(before.base + other) }
    }
}

/// A bit for each byte that is the same in both.
#[inline(always)]
fn alike(one: &[u8], other: &[u8]) -> u64 {
    let pairs = one.as_chunks().0.iter().zip(other.as_chunks().0);
    pairs.rev().fold(0, |bits, (&one, &other)| {
        bits << 16 | u64::from(u8x16::new(one).simd_eq(u8x16::new(other)).to_bitmask())
    })
}
