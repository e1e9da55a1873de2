use std::fmt;
use std::ops::Range;
use std::sync::Mutex;

use super::Game;
use crate::ReadOptions;
use crate::frame::{Fault, Frames};

/// Some games that follow each other in the input: see [`Reader::for_each_batch`](crate::Reader::for_each_batch).
pub struct Batch {
    /// Longer than the text, so that it can be read into again without being cleared.
    pub(crate) buffer: Vec<u8>,
    /// The length of the text.
    pub(crate) filled: usize,
    /// The part of the text that is this batch's. The rest is there to be looked at.
    pub(crate) own: Range<usize>,
    pub(crate) is_overflow: bool,
    /// Whether reading failed at the end of the text.
    pub(crate) is_broken_off: bool,
    /// Whether the text was made from input in another encoding.
    pub(crate) is_transcoded: bool,
    pub(crate) frames: Frames,
    pub(crate) options: ReadOptions,
    /// The bytes of input before the text.
    pub(crate) offset: u64,
    /// The characters before the batch's own part on its first line.
    pub(crate) column: u64,
    /// A later place and the characters before it on its line. Counting on from there keeps many
    /// games on one line from taking quadratic time.
    pub(super) known_column: Mutex<Option<(usize, u64)>>,
    pub(crate) before: Progress,
}

/// How many games and line breaks come before some place.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub(crate) games: u64,
    pub(crate) lines: u64,
}

impl Batch {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self {
            buffer: Vec::new(),
            filled: 0,
            own: 0..0,
            is_overflow: false,
            is_broken_off: false,
            is_transcoded: false,
            frames: Frames::default(),
            options,
            offset: 0,
            column: 0,
            known_column: Mutex::default(),
            before: Progress::default(),
        }
    }

    /// The games, in order.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Game<'_>> {
        (0..self.frames.games.len()).map(|index| Game::new(self, index))
    }

    /// More bytes of the last game of an earlier batch, which was too large to hold.
    /// A batch that has them has no games.
    pub fn overflow(&self) -> &[u8] {
        if self.is_overflow { &self.buffer[self.own.clone()] } else { &[] }
    }

    #[inline]
    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }

    /// Finds the games that the source has not found already.
    pub(crate) fn frame(&mut self) {
        self.known_column = Mutex::default();
        self.frames.extend(&self.buffer[..self.filled], self.own.end, self.options.max_game_bytes);
        self.frames.end_at(&self.buffer[..self.filled], self.own.end);
        if self.is_broken_off
            && let Some(last) = self.frames.games.last_mut().filter(|last| last.marker.is_none())
        {
            last.fault = Some((Fault::BrokenOff, last.bytes.end));
        }
    }

    /// Gives the batch its place, and moves `progress` past it.
    pub(crate) fn number(&mut self, progress: &mut Progress) {
        self.before = *progress;
        progress.games += self.frames.games.len() as u64;
        progress.lines += self.frames.lines;
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.games()).finish()
    }
}
