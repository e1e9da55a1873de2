//! Rising numbers in Rice's code: each gap's high part in unary, and then its low bits.

use super::numbers::{BitWriter, MOST_BITS};

pub(crate) const MOST_LOW_BITS: u32 = 28;

/// The low bits that suit so many numbers below `limit`.
pub(crate) fn low_bits(count: u64, limit: u64) -> u32 {
    (limit / count.max(1)).max(1).ilog2().min(MOST_LOW_BITS)
}

/// Appends the numbers, one that repeats only once, and fills the last byte.
#[inline]
pub(crate) fn put_all(writer: &mut BitWriter, numbers: impl Iterator<Item = u64>, low: u32) {
    // Taken out of its place, it can stay in registers.
    let (mut next, mut out) = (0, std::mem::take(writer));
    for number in numbers {
        let Some(gap) = number.checked_sub(next) else { continue };
        let mut high = gap >> low;
        while high >= (MOST_BITS - low).into() {
            let zeros = high.min(MOST_BITS.into());
            out.push(0, zeros as u32);
            high -= zeros;
        }
        out.push((gap % (1 << low) * 2 + 1) << high, high as u32 + 1 + low);
        next = number + 1;
    }
    out.push(0, (out.bits().wrapping_neg() % 8) as u32);
    *writer = out;
}

/// What [`put_all`] wrote.
#[inline]
pub(crate) fn take_all(bytes: &[u8], low: u32) -> impl Iterator<Item = u64> {
    let bits_at = move |bit: usize| {
        let rest = bytes.get(bit / 8..).unwrap_or_default();
        let last = || rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let word = rest.first_chunk().map_or_else(last, |&eight| u64::from_le_bytes(eight));
        (word >> (bit % 8)) % (1 << MOST_BITS)
    };
    let (mut bit, mut next) = (0, 0_u64);
    std::iter::from_fn(move || {
        let start = bit;
        while bits_at(bit) == 0 {
            bit = Some(bit + MOST_BITS as usize).filter(|bit| bit / 8 < bytes.len())?;
        }
        bit += bits_at(bit).trailing_zeros() as usize;
        let gap = ((bit - start) as u64) << low | (bits_at(bit + 1) % (1 << low));
        (bit, next) = (bit + 1 + low as usize, next.checked_add(gap)?.checked_add(1)?);
        Some(next - 1)
    })
}

#[test]
fn numbers_come_back_whatever_their_gaps() {
    for (low, scale) in (0..=MOST_LOW_BITS).flat_map(|low| [0, 1, 5, 200].map(|it| (low, it))) {
        for count in [0, 1, 2, 9, 150_u64] {
            let gaps =
                (0..count).map(|it| it * 7919 % 13 * (scale << low) / 12 + u64::from(it > 0));
            let numbers: Vec<_> = gaps
                .scan(0, |sum, gap| {
                    *sum += gap;
                    Some(*sum)
                })
                .collect();
            let mut out = BitWriter::default();
            put_all(&mut out, numbers.iter().copied(), low);
            assert!(take_all(out.whole_bytes(), low).eq(numbers), "{low} {scale} {count}");
        }
    }
}
