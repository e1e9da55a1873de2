use std::sync::Arc;

use arrow_array::ArrayRef;
use rankfile::chess::variant::VariantPosition;

use super::nulls::Nulls;
use super::string_array::string_array;
use super::{Buffer, take_leaving_room};

/// A column of text. It takes bytes, whose encoding is checked once for all cells.
pub(crate) struct Texts {
    bytes: Vec<u8>,
    /// Where each cell starts, and the last one ends. A batch is far too small to overflow them.
    offsets: Vec<i32>,
    nulls: Nulls,
}

/// Up to eight bytes, which are copied several times as fast as a slice is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Word {
    pub(crate) bytes: [u8; 8],
    pub(crate) length: u8,
}

impl Word {
    #[inline]
    pub(crate) fn new(text: &[u8]) -> Self {
        let mut bytes = [0; 8];
        if let 2..=8 = text.len() {
            // Pairs that overlap need neither a call nor a branch on the length.
            let pair =
                |at: usize| u64::from(u16::from_le_bytes([text[at], text[at + 1]])) << (8 * at);
            let word = [0, 2, 4, 6].iter().fold(0, |word, &at| word | pair(at.min(text.len() - 2)));
            bytes = word.to_le_bytes();
        } else {
            bytes[..text.len()].copy_from_slice(text);
        }
        Self { bytes, length: text.len() as u8 }
    }
}

impl Texts {
    #[inline]
    pub(crate) fn push(&mut self, text: impl AsRef<str>) {
        self.bytes.extend_from_slice(text.as_ref().as_bytes());
        self.end_cell();
    }

    pub(crate) fn push_fens(&mut self, positions: &[VariantPosition]) {
        VariantPosition::append_fens(positions, &mut self.bytes, &mut self.offsets);
    }

    #[inline]
    pub(crate) fn push_option(&mut self, text: Option<impl AsRef<str>>) {
        match text {
            Some(text) => self.push(text),
            None => {
                self.nulls.mark(self.offsets.len() - 1, 1);
                self.end_cell();
            }
        }
    }

    /// Appends a cell for each word.
    #[inline]
    pub(crate) fn push_each(&mut self, words: impl ExactSizeIterator<Item = Word>) {
        let mut end = self.make_room(words.len());
        let bytes = &mut self.bytes[..];
        self.offsets.extend(words.map(|word| {
            bytes[end..end + 8].copy_from_slice(&word.bytes);
            end += usize::from(word.length);
            end as i32
        }));
        self.bytes.truncate(end);
    }

    /// Appends one cell, with spaces between the words. None may have more than seven bytes.
    #[inline]
    pub(crate) fn push_joined(&mut self, count: usize, words: impl Iterator<Item = Word>) {
        let (start, mut length) = (self.make_room(count), 0);
        let room = &mut self.bytes[start..];
        for word in words {
            room[length..][..8].copy_from_slice(&word.bytes);
            length += usize::from(word.length) + 1;
            room[length - 1] = b' ';
        }
        self.bytes.truncate(start + length.saturating_sub(1));
        self.end_cell();
    }

    /// Returns where the room starts.
    fn make_room(&mut self, words: usize) -> usize {
        let start = self.bytes.len();
        self.bytes.resize(start + 8 * words, 0);
        start
    }

    #[inline]
    fn end_cell(&mut self) {
        self.offsets.push(self.bytes.len() as i32);
    }
}

impl Buffer for Texts {
    fn new() -> Self {
        Self { bytes: Vec::new(), offsets: vec![0], nulls: Nulls::new() }
    }

    fn take(&mut self) -> ArrayRef {
        let nulls = self.nulls.take(self.offsets.len() - 1);
        let (offsets, bytes) =
            (take_leaving_room(&mut self.offsets), take_leaving_room(&mut self.bytes));
        self.offsets.push(0);
        Arc::new(string_array(offsets, bytes, nulls))
    }
}
