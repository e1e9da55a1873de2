//! Lines and columns, which are worked out only for a diagnostic.

use std::ops::Range;
use std::sync::PoisonError;

use super::Game;
use crate::diagnostic::Details;
use crate::syntax::characters::count_columns;
use crate::syntax::lines;
use crate::{Code, Diagnostic};

impl Game<'_> {
    /// The text around a diagnostic of this game, to show it: part of one line, and where in
    /// that the fault is. It may hold control characters.
    pub fn excerpt(&self, diagnostic: &Diagnostic) -> (String, Range<usize>) {
        const REACH: usize = 60;
        let (text, extent) = (&self.text()[..self.frame.extent.end], &self.frame.extent);
        let place = |offset: u64| {
            (offset.saturating_sub(self.batch.offset) as usize).clamp(extent.start, extent.end)
        };
        let start = place(diagnostic.span().start);
        let (line_start, line_end) = (self.line_start(start), lines::end(text, start));
        let boundary =
            |at: usize| (at..line_end).take(4).find(|&at| text[at] & 0xc0 != 0x80).unwrap_or(at);
        let from = boundary(start.saturating_sub(REACH)).clamp(line_start, start);
        let end = place(diagnostic.span().end).min(boundary(start + REACH)).min(line_end);
        let to = boundary(end + REACH).min(line_end);

        let mut excerpt = String::from(if from > line_start { "..." } else { "" });
        excerpt += &self.decode(from..start);
        let marked = excerpt.len();
        excerpt += &self.decode(start..end);
        let marked = marked..excerpt.len();
        excerpt += &self.decode(end..to);
        excerpt += if to < line_end { "..." } else { "" };
        (excerpt, marked)
    }

    pub(super) fn line_of(&self, at: usize) -> u64 {
        self.batch.before.lines
            + self.frame.line
            + lines::count(&self.text()[self.frame.extent.start..at])
            + 1
    }

    /// Where the line of `at` starts, or the game's extent if that is later.
    fn line_start(&self, at: usize) -> usize {
        let first = self.frame.extent.start;
        first + lines::start(&self.text()[first..], at - first)
    }

    /// The characters before `at` on its line.
    fn column_of(&self, at: usize) -> u64 {
        let (text, first) = (self.text(), self.frame.extent.start);
        let count_from = |(from, column): (usize, u64), to: usize| match lines::start(
            &text[from..],
            to - from,
        ) {
            0 => column + count_columns(&text[from..to]),
            line_start => count_columns(&text[from + line_start..to]),
        };
        let mut known = self.batch.known_column.lock().unwrap_or_else(PoisonError::into_inner);
        let from = known.filter(|&(place, _)| place <= first);
        let from = from.unwrap_or((self.batch.own.start, self.batch.column));
        count_from(*known.insert((first, count_from(from, first))), at)
    }

    #[cold]
    pub(crate) fn diagnostic(
        &self,
        code: Code,
        span: Range<usize>,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic(Box::new(Details {
            code,
            message: message.into(),
            game: self.number,
            line: self.line_of(span.start),
            column: self.column_of(span.start) + 1,
            span: self.batch.offset + span.start as u64..self.batch.offset + span.end as u64,
            occurrences: 1,
            refusal: None,
        }))
    }

    /// Where one of its diagnostics starts in the batch's text.
    pub(crate) fn place_of(&self, diagnostic: &Diagnostic) -> usize {
        (diagnostic.span().start - self.batch.offset) as usize
    }
}
