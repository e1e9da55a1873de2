//! Finds the ends of the three commonest tokens, several bytes at a time.

use std::num::NonZeroU64;

use rankfile::chess::Color;
use wide::u8x16;

const ONES: u64 = u64::MAX / 255;

/// So many bytes hold a move number, a word, a CRLF, and the first byte after them.
pub(super) const WINDOW: usize = 18;

/// The eight bytes at `at`, and how many of them come before a space or a line break, if all of
/// those are printable ASCII.
#[inline(always)]
pub(super) fn word(window: &[u8; WINDOW], at: usize) -> Option<(&[u8; 8], usize)> {
    let eight = window[at..].first_chunk()?;
    let bytes = u64::from_le_bytes(*eight);
    let stops = NonZeroU64::new((bytes.wrapping_sub(ONES * 0x21) | bytes) & (ONES * 0x80))?;
    let length = stops.trailing_zeros() as usize / 8;
    ENDS_WORD[usize::from(window[at + length])].then_some((eight, length))
}

/// A table spares the line breaks a mispredicted branch.
static ENDS_WORD: [bool; 256] = {
    let mut ends = [false; 256];
    (ends[b' ' as usize], ends[b'\n' as usize], ends[b'\r' as usize]) = (true, true, true);
    ends
};

/// A move number with its periods, as eight bytes are loaded.
#[derive(Clone, Copy)]
struct Number {
    text: u64,
    mask: u64,
    length: u8,
}

/// Each number before a move of White's, and then before one of Black's.
static NUMBERS: [Number; 2000] = {
    let mut numbers = [Number { text: 0, mask: 0, length: 0 }; 2000];
    let mut index = 0;
    while index < numbers.len() {
        let (mut text, mut length) = if index % 2 == 0 { (0x2e, 1) } else { (0x2e2e2e, 3) };
        let mut rest = index as u64 / 2;
        while rest > 0 {
            (text, length) = (text << 8 | (b'0' as u64 + rest % 10), length + 1);
            rest /= 10;
        }
        numbers[index] = Number { text, mask: !(u64::MAX << (8 * length)), length };
        index += 1;
    }
    numbers
};

/// A move's place among [`NUMBERS`], which may be past their end.
#[inline(always)]
pub(super) fn ply(number: u64, turn: Color) -> usize {
    2 * number.min(NUMBERS.len() as u64) as usize + turn.index()
}

/// If these bytes start with the number of this [`ply`], its length with the space after it.
#[inline(always)]
pub(super) fn number_length(window: &[u8; WINDOW], ply: usize) -> Option<usize> {
    let &Number { text, mask, length } = NUMBERS.get(ply)?;
    let (bytes, length) = (u64::from_le_bytes(*window.first_chunk()?), usize::from(length % 8));
    (bytes & mask == text && window[length] != b'.').then_some(length + usize::from(window[length] == b' '))
}

/// Where the comment that starts `text` closes, unless a `{` comes first.
#[inline(always)]
pub(super) fn closing_brace(text: &[u8]) -> Option<usize> {
    let rest = text.get(1..)?;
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
    (rest[brace] == b'}').then_some(1 + brace)
}
