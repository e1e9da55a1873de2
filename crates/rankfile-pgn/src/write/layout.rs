//! Lays movetext out in lines of under 80 bytes.

use std::borrow::Cow;
use std::ops::Range;

use rankfile::chess::Color;
use wide::i8x16;

use crate::Glyph;
use crate::replay::ExactText;
use crate::syntax::characters::is_blank;
use crate::syntax::move_number::{self, NUMBERS, Number};

const WIDTH: usize = 79;
/// A comment of up to this length is kept on one line, so that no command in it is broken.
const SHORT_COMMENT: usize = 48;

pub(super) struct Layout<'a> {
    pub(super) out: &'a mut Vec<u8>,
    column: usize,
    /// Whether a `(` waits to be joined to the next token.
    is_opening: bool,
    /// Whether a move of Black's needs its number.
    is_interrupted: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, column: 0, is_opening: false, is_interrupted: true }
    }

    /// Makes room for a token of `length` bytes, which the caller then appends.
    #[inline(always)]
    fn begin(&mut self, length: usize) {
        let length = length + usize::from(self.is_opening);
        if self.column > 0 {
            let fits = self.column + 1 + length <= WIDTH;
            self.out.push(if fits { b' ' } else { b'\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        if self.is_opening {
            self.out.push(b'(');
            self.is_opening = false;
        }
        self.column += length;
    }

    #[inline]
    pub(super) fn word(&mut self, word: &[u8]) {
        self.begin(word.len());
        self.out.extend_from_slice(word);
    }

    /// Appends the first `length` of some bytes. A copy of a fixed size needs no call.
    #[inline(always)]
    fn append_prefix<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        let end = self.out.len() + length;
        self.out.extend_from_slice(bytes);
        self.out.truncate(end);
    }

    /// A move, with its number where the format wants one.
    #[inline(always)]
    pub(super) fn step(&mut self, ExactText { number, turn, bytes, length }: ExactText<'_>) {
        let is_whites = turn == Color::White;
        if is_whites || self.is_interrupted {
            match NUMBERS.get(move_number::ply(number.into(), turn)).filter(|_| number > 0) {
                Some(&Number { text, length: width, .. }) => {
                    let (width, spaced) =
                        (usize::from(width) + 1, text | u64::from(b' ') << (8 * width));
                    self.begin(width + length);
                    self.append_prefix(&spaced.to_le_bytes(), width);
                }
                None => self.unlisted_number(number, is_whites, length),
            }
        } else {
            self.begin(length);
        }
        self.append_prefix(bytes, length);
        self.is_interrupted = false;
    }

    /// A move number, with room for so many bytes after it.
    #[cold]
    fn unlisted_number(&mut self, number: u32, is_whites: bool, room: usize) {
        let text = format!("{number}{} ", if is_whites { "." } else { "..." });
        self.begin(text.len() + room);
        self.out.extend_from_slice(text.as_bytes());
    }

    pub(super) fn glyph(&mut self, glyph: Glyph) {
        self.word(glyph.to_string().as_bytes());
        self.is_interrupted = true;
    }

    pub(super) fn open(&mut self) {
        (self.is_opening, self.is_interrupted) = (true, true);
    }

    pub(super) fn close(&mut self) {
        if self.column >= WIDTH {
            self.end_line();
        }
        self.out.push(b')');
        self.column += 1;
        self.is_interrupted = true;
    }

    pub(super) fn end_line(&mut self) {
        self.out.push(b'\n');
        self.column = 0;
    }

    /// Writes the comment that is `inside` of `text`, if it is short ASCII that needs no care,
    /// as nearly all are.
    #[inline(always)]
    pub(super) fn plain_comment(&mut self, text: &[u8], inside: Range<usize>) -> bool {
        let start = inside.start + usize::from(text.get(inside.start) == Some(&b' '));
        let length = (inside.end - usize::from(text[inside.end - 1] == b' ')).saturating_sub(start);
        match length {
            0 => false,
            1..=16 => self.comment_within::<16>(&text[start..], length),
            _ => {
                length <= SHORT_COMMENT
                    && self.comment_within::<SHORT_COMMENT>(&text[start..], length)
            }
        }
    }

    /// The same for a comment that is the first `length` of the first `N` bytes of `text`.
    #[inline(always)]
    fn comment_within<const N: usize>(&mut self, text: &[u8], length: usize) -> bool {
        let Some(window) = text.first_chunk::<N>() else { return false };
        let (mut spaces, mut others) = (0, 0);
        for (index, &part) in window.as_chunks::<16>().0.iter().enumerate() {
            let part = i8x16::new(part.map(u8::cast_signed));
            let is = |byte: u8| part.simd_eq(i8x16::splat(byte.cast_signed()));
            spaces |= u64::from(is(b' ').to_bitmask()) << (16 * index);
            others |= u64::from((is(b'}') | part.simd_lt(i8x16::splat(0x20))).to_bitmask())
                << (16 * index);
        }
        let needless_spaces = spaces & (spaces << 1 | 1 | 1 << (length - 1));
        if (needless_spaces | others).trailing_zeros() < length as u32 {
            return false;
        }
        self.begin(length + 4);
        self.out.extend_from_slice(b"{ ");
        self.append_prefix(window, length);
        self.out.extend_from_slice(b" }");
        self.is_interrupted = true;
        true
    }

    #[inline]
    fn unbroken_comment(&mut self, text: &[u8]) {
        let opening: &[u8] = if text.is_empty() { b"{" } else { b"{ " };
        self.begin(opening.len() + text.len() + 2);
        self.out.extend_from_slice(opening);
        self.out.extend_from_slice(text);
        self.out.extend_from_slice(b" }");
        self.is_interrupted = true;
    }

    /// Any comment. Its white space becomes single spaces and the layout's own line breaks.
    pub(super) fn comment(&mut self, text: &str) {
        let spaced = single_spaced(text);
        self.is_interrupted = true;
        if memchr::memchr(b'}', spaced.as_bytes()).is_some() {
            // Braces cannot hold this, but the kind of comment that runs to the line's end can.
            self.begin(2 + spaced.len());
            self.out.extend_from_slice(b"; ");
            self.out.extend_from_slice(spaced.as_bytes());
            self.end_line();
        } else if spaced.len() <= SHORT_COMMENT {
            self.unbroken_comment(spaced.as_bytes());
        } else {
            let braced = String::with_capacity(spaced.len() + 4) + "{ " + &spaced + " }";
            match memchr::memchr2(b'[', b'%', braced.as_bytes()) {
                None => self.long_prose(braced.as_bytes()),
                Some(_) => self.long_comment(&braced),
            }
        }
    }

    /// A comment in braces that may be broken between any two words, a line at a time.
    fn long_prose(&mut self, text: &[u8]) {
        // The spaces next to the braces are no places to break.
        let is_break = |&at: &usize| text[at] == b' ' && at != 1 && at != text.len() - 2;
        let mut start = 0;
        loop {
            let taken = self.column + usize::from(self.column > 0) + usize::from(self.is_opening);
            let reach = start + WIDTH.saturating_sub(taken);
            let end = (reach < text.len()).then(|| {
                (start..=reach).rfind(is_break).or_else(|| (reach..text.len()).find(is_break))
            });
            let Some(end) = end.flatten() else {
                return self.word(&text[start..]);
            };
            self.word(&text[start..end]);
            start = end + 1;
        }
    }

    /// A comment in braces that may hold commands, a word at a time.
    fn long_comment(&mut self, text: &str) {
        let mut start = 0;
        let mut is_in_command = false;
        for (at, _) in text.match_indices(' ') {
            let (word, next) = (text[..at].rsplit(' ').next().unwrap_or_default(), &text[at + 1..]);
            is_in_command = word.starts_with("[%") && !word.contains(']') && !is_in_command;
            // A line that started with `%` or with a tag would be taken for something else.
            let visible = next.trim_start_matches(is_blank);
            let is_unsafe = visible.starts_with('%')
                || (visible.starts_with('[') && !visible.starts_with("[%"));
            if !(is_unsafe || is_in_command || at == 1 || next == "}") {
                self.word(&text.as_bytes()[start..at]);
                start = at + 1;
            }
        }
        self.word(&text.as_bytes()[start..]);
    }
}

/// The words of `text`, with one space between each two.
fn single_spaced(text: &str) -> Cow<'_, str> {
    let text = text.trim_ascii();
    // With no early exit, this is compiled to vector code.
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    let is_uneven = pairs.fold(false, |found, (&byte, &next)| {
        found | (byte < b' ') | (byte == b' ') & (next == b' ')
    });
    if is_uneven {
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_is_broken_where_any_comment_would_be() {
        for (column, word_length) in (0..=85).flat_map(|column| (1..90).map(move |n| (column, n))) {
            let word = "w".repeat(word_length);
            let text = format!("{{ {word} a bb {word} {word} ccc {word} }}");
            let lay_out = |write: &dyn Fn(&mut Layout<'_>)| {
                let mut out = Vec::new();
                let is_opening = word_length % 2 == 0;
                write(&mut Layout { column, is_opening, ..Layout::new(&mut out) });
                String::from_utf8(out).unwrap()
            };
            assert_eq!(
                lay_out(&|layout| layout.long_prose(text.as_bytes())),
                lay_out(&|layout| layout.long_comment(&text))
            );
        }
    }
}
