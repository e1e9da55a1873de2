//! Finds where each game starts and ends, without parsing its moves.
//!
//! [`fast`] takes the games that programs write, a vector at a time, and gives up on
//! anything else. [`careful`] takes everything, token by token. Both treat the end of
//! their text as the end of the input; see [`LOOKAHEAD`].

pub(crate) mod block;
pub(crate) mod boundary;
mod careful;
mod fast;
mod gap;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::Range;

use crate::syntax::tag_pair::{self, TagSpan};
use crate::syntax::{GameResult, lines};

/// A frame is final if this many bytes follow it: no more text could have changed it.
pub(crate) const LOOKAHEAD: usize = 2 * tag_pair::LONGEST_LINE + 512;
pub(crate) use careful::{MOST_TAGS, fault_of_oversized};
pub(crate) use gap::LONGEST_GAP;

/// Where the text that is no game's, from `start` on, ends.
pub(crate) fn first_game_start(text: &[u8], start: usize) -> usize {
    gap::read(text, start).end
}

/// One game's place in a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The game with the text around it that is no other game's.
    pub(crate) extent: Range<usize>,
    /// The game alone.
    pub(crate) bytes: Range<usize>,
    /// Where the moves start, or a comment among the tags.
    pub(crate) movetext: usize,
    /// The indices of its tags in [`Frames::tags`].
    pub(crate) tags: Range<usize>,
    /// The line breaks in the text before the extent.
    pub(crate) line: u64,
    /// The result that closes the moves.
    pub(crate) marker: Option<GameResult>,
    /// The first text in the extent that is skipped, other than `;` and `%` lines.
    pub(crate) stray: Option<Range<usize>>,
    pub(crate) fault: Option<(Fault, usize)>,
}

/// What framing finds wrong with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    BadTag,
    TooManyTags,
    TooLarge,
    NotText,
    NotPgn,
    /// Reading failed before the game had ended.
    BrokenOff,
}

/// The games of one text.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Frames {
    pub(crate) games: Vec<Frame>,
    pub(crate) tags: Vec<TagSpan>,
    /// How far the text is framed.
    pub(crate) end: usize,
    /// The line breaks up to there.
    pub(crate) lines: u64,
}

impl Frames {
    pub(crate) fn restart(&mut self, start: usize) {
        self.games.clear();
        self.tags.clear();
        (self.end, self.lines) = (start, 0);
    }

    /// Frames the games that start before `stop`, of at most `limit` bytes each.
    pub(crate) fn extend(&mut self, text: &[u8], stop: usize, limit: usize) {
        while self.end < stop {
            fast::extend(self, text, stop, limit);
            if self.end < stop {
                self.push_carefully(text, limit);
            }
        }
    }

    /// Gives up a game that was reached through the text before it, but starts at `cut` and so
    /// is the next batch's.
    pub(crate) fn end_at(&mut self, text: &[u8], cut: usize) {
        if let Some(frame) = self.games.pop_if(|frame| frame.bytes.start >= cut) {
            (self.end, self.lines) =
                (cut, frame.line + lines::count(&text[frame.extent.start..cut]));
        }
    }

    /// Frames one game, or passes over a stretch of white space and comments.
    fn push_carefully(&mut self, text: &[u8], limit: usize) {
        let start = self.end;
        match careful::frame(text, start, limit, &mut self.tags) {
            Ok(frame) => {
                self.end = frame.extent.end;
                self.games.push(Frame { line: self.lines, ..frame });
            }
            Err(skipped_to) => self.end = skipped_to,
        }
        self.lines += lines::count(&text[start..self.end]);
    }

    /// Frames as far as is final, and at least one game if it can, but not far past `stop`.
    /// Returns the frame that more text might change.
    pub(crate) fn extend_while_final(
        &mut self,
        text: &[u8],
        stop: usize,
        limit: usize,
    ) -> Option<Frame> {
        while self.end < stop.min(text.len()) {
            let (games, end, lines) = (self.games.len(), self.end, self.lines);
            self.extend(text, end + 1, limit);
            if self.end + LOOKAHEAD > text.len() {
                (self.end, self.lines) = (end, lines);
                return self.games.drain(games..).next();
            }
        }
        None
    }
}
