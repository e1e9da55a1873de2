//! Cuts an engine's bytes into lines, and remembers the last of them.

use std::collections::VecDeque;

/// The rest of a longer line is dropped. A line of 256 moves takes a tenth of this.
const LONGEST_LINE: usize = 16 << 10;
const KEPT_LINES: usize = 5;
const LONGEST_KEPT: usize = 200;

/// Cuts bytes into lines as they come, in bounded memory.
#[derive(Debug, Default)]
pub(super) struct Splitter {
    unfinished: Vec<u8>,
}

impl Splitter {
    /// Calls `take` for each line that `bytes` complete and that is not blank.
    pub(super) fn feed(&mut self, bytes: &[u8], mut take: impl FnMut(&str)) {
        let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        for piece in bytes.split_inclusive(is_end) {
            let room = LONGEST_LINE - self.unfinished.len();
            self.unfinished.extend_from_slice(&piece[..piece.len().min(room)]);
            if piece.last().is_some_and(is_end) {
                let text = String::from_utf8_lossy(&self.unfinished);
                let line = text.trim_matches(|letter| letter <= ' ' || letter == '\u{feff}');
                if !line.is_empty() {
                    take(line);
                }
                self.unfinished.clear();
            }
        }
    }

    /// The start of a line whose end has not come.
    pub(super) fn unfinished(&self) -> Option<String> {
        let text = String::from_utf8_lossy(self.unfinished.trim_ascii());
        (!text.is_empty()).then(|| shortened(&text).into())
    }
}

/// The last lines of a stream.
#[derive(Debug, Default)]
pub(super) struct Tail(VecDeque<String>);

impl Tail {
    pub(super) fn push(&mut self, line: &str) {
        let oldest = (self.0.len() == KEPT_LINES).then(|| self.0.pop_front()).flatten();
        let mut kept = oldest.unwrap_or_default();
        kept.clear();
        kept.push_str(shortened(line));
        self.0.push_back(kept);
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().cloned()
    }
}

fn shortened(line: &str) -> &str {
    (0..=LONGEST_KEPT).rev().find_map(|end| line.get(..end.min(line.len()))).unwrap_or_default()
}
