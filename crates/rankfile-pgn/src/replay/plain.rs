//! Finds the ends of the three commonest tokens, several bytes at a time.

use wide::u8x16;

const ONES: u64 = u64::MAX / 255;

/// How many of these eight bytes come before a space or a line break, if all of those are
/// printable ASCII.
#[inline(always)]
pub(super) fn word_length(bytes: u64) -> Option<usize> {
    const ENDS: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\r';
    let stops = (bytes.wrapping_sub(ONES * 0x21) | bytes) & (ONES * 0x80);
    let length = stops.trailing_zeros() / 8;
    let end = bytes.checked_shr(8 * length)? as u8;
    (ENDS.checked_shr(end.into())? & 1 != 0).then_some(length as usize)
}

/// For each move number, its digits and period as they are loaded, with their count on top.
static NUMBERS: [u64; 1000] = {
    let mut numbers = [0; 1000];
    let mut number = 0;
    while number < 1000 {
        let (mut text, mut length, mut rest) = (b'.' as u64, 1, number as u64);
        while rest > 0 {
            (text, length, rest) = (text << 8 | (b'0' as u64 + rest % 10), length + 1, rest / 10);
        }
        numbers[number] = length << 56 | text;
        number += 1;
    }
    numbers
};

/// If these eight bytes start with the `expected` move number and one or three periods,
/// their length with the space after them.
#[inline(always)]
pub(super) fn number_length(bytes: u64, expected: u64) -> Option<usize> {
    let entry = *NUMBERS.get(usize::try_from(expected).ok()?)?;
    let length = (entry >> 56) as usize;
    if (bytes ^ entry) << (64 - 8 * length) != 0 {
        return None;
    }
    let length =
        length + if (bytes >> (8 * length)) as u16 == u16::from_le_bytes(*b"..") { 2 } else { 0 };
    Some(length + usize::from((bytes >> (8 * length)) as u8 == b' '))
}

/// Where the first `}` from `at` is.
#[inline(always)]
pub(super) fn closing_brace(text: &[u8], at: usize) -> Option<usize> {
    let rest = &text[at..];
    if let Some(([first, second], _)) = rest.as_chunks::<16>().0.split_first_chunk() {
        let find =
            |bytes: &[u8; 16]| u8x16::from_array(*bytes).simd_eq(u8x16::splat(b'}')).to_bitmask();
        let found = find(first) | find(second) << 16;
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize);
        }
    }
    memchr::memchr(b'}', rest).map(|found| at + found)
}
