//! Finds the three commonest tokens, several bytes at a time.

use std::num::NonZeroU64;
use std::ops::Range;

use wide::u8x16;

use crate::syntax::move_number::{NUMBERS, Number};

const ONES: u64 = u64::MAX / 255;

/// A move number, a word and a comment, as far as they are there.
pub(super) struct Turn<'a> {
    /// Eight bytes, of which `length` are the word.
    pub(super) word: &'a [u8; 8],
    pub(super) length: usize,
    /// Where the word starts.
    pub(super) at: usize,
    pub(super) comment: Option<Range<usize>>,
}

/// The turns of a movetext up to any other token, if each word is a move.
pub(super) struct Turns<'a> {
    text: &'a [u8],
    at: usize,
    end: usize,
    ply: usize,
}

impl<'a> Turns<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a [u8], part: Range<usize>, has_result: bool, ply: usize) -> Self {
        // Where a result ends the turns, the last windows may reach into the next game.
        let reach = if has_result { WINDOW - 1 } else { 0 };
        Self { text: &text[..text.len().min(part.end + reach)], at: part.start, end: part.end, ply }
    }

    #[inline(always)]
    pub(super) fn at(&self) -> usize {
        self.at.min(self.end)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Turn<'a>> {
        let mut window = self.text.get(self.at..)?.first_chunk::<WINDOW>()?;
        while ENDS_WORD[usize::from(window[0])] {
            self.at += 1;
            window = self.text.get(self.at..)?.first_chunk()?;
        }
        let start = if window[0].is_ascii_digit() { number_length(window, self.ply)? } else { 0 };
        let (word, at) = (window[start..].first_chunk()?, self.at + start);
        let (mut length, mut end) = (0, start);
        if (b'A'..=b'h').contains(&word[0]) {
            length = word_length(word)?;
            end += length + 1;
            end += usize::from(window[end] == b'\n');
            self.ply += 1;
        }
        self.at += end;
        let mut comment = None;
        if window[end] == b'{'
            && let Some(close) = self.text.get(self.at..self.end).and_then(closing_brace)
        {
            comment = Some(self.at + 1..self.at + close);
            self.at += close + 1;
            self.at += usize::from(self.text.get(self.at) == Some(&b' '));
        } else if end == 0 {
            return None;
        }
        Some(Turn { word, length, at, comment })
    }
}

/// So many bytes hold a move number, a word, a CRLF, and the first byte after them.
const WINDOW: usize = 18;

/// How many of these eight bytes come before a space or a line break, if all of
/// those are printable ASCII.
#[inline(always)]
fn word_length(eight: &[u8; 8]) -> Option<usize> {
    let bytes = u64::from_le_bytes(*eight);
    let stops = NonZeroU64::new((bytes.wrapping_sub(ONES * 0x21) | bytes) & (ONES * 0x80))?;
    let length = stops.trailing_zeros() as usize / 8;
    ENDS_WORD[usize::from(eight[length])].then_some(length)
}

/// A table spares the line breaks a mispredicted branch.
static ENDS_WORD: [bool; 256] = {
    let mut ends = [false; 256];
    (ends[b' ' as usize], ends[b'\n' as usize], ends[b'\r' as usize]) = (true, true, true);
    ends
};

/// If these bytes start with the number of this ply, its length with the space after it.
#[inline(always)]
fn number_length(window: &[u8; WINDOW], ply: usize) -> Option<usize> {
    let &Number { text, mask, length } = NUMBERS.get(ply)?;
    let (bytes, length) = (u64::from_le_bytes(*window.first_chunk()?), usize::from(length % 8));
    (bytes & mask == text && window[length] != b'.')
        .then_some(length + usize::from(window[length] == b' '))
}

/// Where the comment that starts `text` closes, unless a `{` comes first.
#[inline(always)]
fn closing_brace(text: &[u8]) -> Option<usize> {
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
