//! Finds the ends of the three commonest tokens, several bytes at a time.

use rankfile::chess::Color;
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

/// A move number with its periods, as eight bytes are loaded.
#[derive(Clone, Copy)]
struct Number {
    text: u64,
    length: u8,
}

/// Each number before a move of White's, and before one of Black's.
static NUMBERS: [[Number; 2]; 1000] = {
    let mut numbers =
        [[Number { text: b'.' as u64, length: 1 }, Number { text: 0x2e2e2e, length: 3 }]; 1000];
    let mut index = 0;
    while index < 2000 {
        let (number, mut rest) = (&mut numbers[index / 2][index % 2], index as u64 / 2);
        while rest > 0 {
            *number = Number {
                text: number.text << 8 | (b'0' as u64 + rest % 10),
                length: number.length + 1,
            };
            rest /= 10;
        }
        index += 1;
    }
    numbers
};

/// If these eight bytes start with the `expected` move number and the periods for `turn`,
/// their length with the space after them.
#[inline(always)]
pub(super) fn number_length(bytes: u64, expected: u64, turn: Color) -> Option<usize> {
    let Number { text, length } = NUMBERS.get(usize::try_from(expected).ok()?)?[turn.index()];
    let rest = bytes ^ text;
    let after = rest >> (8 * length);
    (after << (8 * length) == rest && after as u8 != b'.')
        .then_some(usize::from(length) + usize::from(after as u8 == b' '))
}

/// Where the comment that opens at `open` closes, unless a `{` comes first.
#[inline(always)]
pub(super) fn closing_brace(text: &[u8], open: usize) -> Option<usize> {
    let rest = &text[open + 1..];
    let near = rest.first_chunk::<32>().map(|bytes| {
        let find = |bytes: &[u8; 16]| {
            let bytes = u8x16::from_array(*bytes);
            (bytes.simd_eq(u8x16::splat(b'}')) | bytes.simd_eq(u8x16::splat(b'{'))).to_bitmask()
        };
        let (halves, _) = bytes.as_chunks();
        find(&halves[0]) | find(&halves[1]) << 16
    });
    let brace = match near {
        Some(found @ 1..) => found.trailing_zeros() as usize,
        _ => memchr::memchr2(b'{', b'}', rest)?,
    };
    (rest[brace] == b'}').then_some(open + 1 + brace)
}
