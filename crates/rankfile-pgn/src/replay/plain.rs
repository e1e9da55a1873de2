//! Finds the three commonest tokens, several bytes at a time.

use std::num::{NonZeroU32, NonZeroU64};
use std::ops::Range;

use wide::u8x16;

use crate::syntax::move_number::{NUMBERS, Number};

const ONES: u64 = u64::MAX / 255;

/// So many bytes hold a move number, and then a move with a short comment and the byte after it.
const WINDOW: usize = 8 + NEAR + 2;
const NEAR: usize = 32;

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
    rest: &'a [u8],
    end: usize,
    ply: usize,
}

impl<'a> Turns<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a [u8], part: Range<usize>, has_result: bool, ply: usize) -> Self {
        // Where a result ends the turns, the last windows may reach into the next game.
        let reach = if has_result { WINDOW - 1 } else { 0 };
        let text = &text[..text.len().min(part.end + reach)];
        Self { text, rest: &text[part.start..], end: part.end, ply }
    }

    #[inline(always)]
    pub(super) fn at(&self) -> usize {
        (self.text.len() - self.rest.len()).min(self.end)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Turn<'a>> {
        let (mut window, mut start) = (self.rest.first_chunk::<WINDOW>()?, 0);
        while window[0] <= b'9' {
            if let Some(length) = number_length(window, self.ply) {
                start = length;
                break;
            }
            self.rest = ENDS_WORD[usize::from(window[0])].then(|| &self.rest[1..])?;
            window = self.rest.first_chunk()?;
        }
        let (near, place) =
            (window[start..].first_chunk::<NEAR>()?, self.text.len() - self.rest.len());
        let (word, at) = (near.first_chunk()?, place + start);
        let (mut length, mut end) = (0, start);
        if (b'A'..=b'h').contains(&word[0]) {
            length = word_length(word)?;
            end += length + 1;
            end += usize::from(window[end] == b'\n');
            self.ply += 1;
        }
        if window[end] == b'{' {
            // It is sought from the word's start, so as not to wait for the word's length.
            if let Some(close) = second_brace(near).map(|close| start + close)
                && window[close] == b'}'
                && place + close < self.end
            {
                self.rest = &self.rest[close + 1 + usize::from(window[close + 1] == b' ')..];
                return Some(Turn {
                    word,
                    length,
                    at,
                    comment: Some(place + end + 1..place + close),
                });
            }
            if let Some(close) = closing_brace(&self.text[..self.end], place + end) {
                self.rest = &self.text[close + 1..];
                return Some(Turn { word, length, at, comment: Some(place + end + 1..close) });
            }
        }
        self.rest = &self.rest[end..];
        (end > 0).then_some(Turn { word, length, at, comment: None })
    }
}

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

#[inline(always)]
fn second_brace(bytes: &[u8; NEAR]) -> Option<usize> {
    let find = |bytes: &[u8; 16]| {
        let bytes = u8x16::new(*bytes);
        (bytes.simd_eq(u8x16::splat(b'}')) | bytes.simd_eq(u8x16::splat(b'{'))).to_bitmask()
    };
    let (halves, _) = bytes.as_chunks();
    let braces = find(&halves[0]) | find(&halves[1]) << 16;
    NonZeroU32::new(braces & braces.wrapping_sub(1)).map(|later| later.trailing_zeros() as usize)
}

/// Where the comment that opens at `open` closes, unless a `{` comes first.
#[inline(never)]
fn closing_brace(text: &[u8], open: usize) -> Option<usize> {
    let brace = open + 1 + memchr::memchr2(b'{', b'}', text.get(open + 1..)?)?;
    (text[brace] == b'}').then_some(brace)
}
