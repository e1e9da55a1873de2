//! Cuts the input into batches. This is the part that threads must take in turn, so where it
//! can it only looks for a place to cut, and leaves the framing to them.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::transcode::Transcoder;
use crate::frame::{Frame, LONGEST_GAP, LOOKAHEAD, boundary, fault_of_oversized, first_game_start};
use crate::syntax::characters::count_columns;
use crate::syntax::lines;
use crate::{Batch, ReadOptions};

/// The bytes of one batch that the next starts with, for the questions that look back.
const CONTEXT: usize = 4 * lines::LOOKBEHIND;

pub(super) struct Source<R> {
    input: Transcoder<R>,
    pub(super) options: ReadOptions,
    /// What was read for an earlier batch and is needed again: context, then unused text.
    returned: VecDeque<u8>,
    context: usize,
    /// The bytes of input before `returned`.
    offset: u64,
    column: u64,
    /// Whether the text goes on with a game that is over the limit.
    is_skipping: bool,
    has_ended: bool,
    failure: Option<io::Error>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R, options: ReadOptions) -> Self {
        Self {
            input: Transcoder::Unopened(Some(input), options.encoding),
            options,
            returned: VecDeque::new(),
            context: 0,
            offset: 0,
            column: 0,
            is_skipping: false,
            has_ended: false,
            failure: None,
        }
    }

    /// Refills `batch`, or returns `false` at the end. A failure to read is returned only
    /// after all that was read before it.
    pub(super) fn next(&mut self, batch: &mut Batch) -> io::Result<bool> {
        let usual = self.context + self.options.batch_bytes + LOOKAHEAD;
        if batch.buffer.len() > 4 * usual {
            *batch = Batch::new(self.options);
        }
        batch.filled = 0;
        batch.frames.restart(self.context);
        self.fill(batch, usual);
        if batch.filled == self.context {
            self.context = 0;
            return self.failure.take().map_or(Ok(false), Err);
        }
        (batch.offset, batch.column, batch.is_overflow) =
            (self.offset, self.column, self.is_skipping);
        let end = if self.is_skipping { self.skip(batch) } else { self.cut(batch) };
        (batch.own, batch.is_transcoded) = (self.context..end, self.input.is_active());
        batch.is_broken_off = self.failure.is_some() && end == batch.filled && self.is_drained();
        self.give_back(batch);
        Ok(true)
    }

    /// Whether any text may follow the last batch.
    pub(super) fn has_more(&self) -> bool {
        !self.has_ended || self.returned.len() > self.context
    }

    fn is_drained(&self) -> bool {
        self.has_ended && self.returned.is_empty()
    }

    /// Reads until the batch has `size` bytes or the input has ended.
    fn fill(&mut self, batch: &mut Batch, size: usize) {
        if batch.buffer.len() < size {
            batch.buffer.reserve_exact(size + CONTEXT - batch.buffer.len());
            batch.buffer.resize(size + CONTEXT, 0);
        }
        while batch.filled < size && !self.is_drained() {
            let input: &mut dyn Read =
                if self.returned.is_empty() { &mut self.input } else { &mut self.returned };
            match input.read(&mut batch.buffer[batch.filled..size]) {
                Ok(0) => self.has_ended = true,
                Ok(count) => batch.filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.has_ended) = (Some(error), true),
            }
        }
    }

    /// Finds where the batch ends, reading more if a single game needs it.
    fn cut(&mut self, batch: &mut Batch) -> usize {
        let (start, limit) = (self.context, self.options.max_game_bytes);
        let stop = start + self.options.batch_bytes;
        if self.is_drained() {
            return batch.filled;
        }
        // A title may end as moves do, in a `*`, but it belongs with the game after it.
        if let Some(cut) = boundary::last_cut(batch.text(), start, stop)
            && first_game_start(batch.text(), start) < cut
        {
            return cut;
        }
        // With this much text, a frame that is not final is of a game that is over the limit.
        let enough = start + limit + 2 * (LONGEST_GAP + LOOKAHEAD);
        loop {
            let text = &batch.buffer[..batch.filled];
            if self.is_drained() {
                batch.frames.extend(text, stop.min(text.len()), limit);
                return batch.frames.end;
            }
            let unfinished = batch.frames.extend_while_final(text, stop, limit);
            match unfinished {
                _ if batch.frames.end > start => return batch.frames.end,
                Some(frame) if text.len() >= enough => return self.begin_skipping(batch, frame),
                _ => {
                    batch.frames.restart(start);
                    self.fill(batch, enough.min(2 * batch.filled));
                }
            }
        }
    }

    /// Ends the batch with the start of a game that is over the limit.
    fn begin_skipping(&mut self, batch: &mut Batch, frame: Frame) -> usize {
        let (start, limit) = (frame.bytes.start, self.options.max_game_bytes);
        let end = between_lines(batch.text(), start + limit);
        batch.frames.games.push(Frame {
            extent: frame.extent.start..end,
            bytes: start..end,
            fault: Some(fault_of_oversized(frame.fault, start, limit)),
            ..frame
        });
        self.is_skipping = true;
        Self::pass_over(batch, end)
    }

    /// Ends the batch where the game that is being skipped does, if that is in reach.
    fn skip(&mut self, batch: &mut Batch) -> usize {
        let text = batch.text();
        let reach = if self.is_drained() {
            text.len()
        } else {
            between_lines(text, text.len() - LOOKAHEAD)
        };
        let recovery = boundary::recovery(text, self.context).filter(|&at| at < reach);
        self.is_skipping = recovery.is_none();
        Self::pass_over(batch, recovery.unwrap_or(reach))
    }

    fn pass_over(batch: &mut Batch, end: usize) -> usize {
        batch.frames.lines += lines::count(&batch.text()[batch.frames.end..end]);
        batch.frames.end = end;
        end
    }

    /// Keeps what follows the batch's own text, and some of that as context.
    fn give_back(&mut self, batch: &Batch) {
        let (text, end) = (batch.text(), batch.own.end);
        let line_start = lines::start(text, end).max(batch.own.start);
        let continues_line = line_start == batch.own.start
            && !text[..line_start].last().is_some_and(|&byte| lines::is_break(byte));
        self.column =
            count_columns(&text[line_start..end]) + if continues_line { self.column } else { 0 };

        self.context = end.min(CONTEXT);
        let kept = &text[end - self.context..];
        self.offset += (end - self.context) as u64;
        self.returned.extend(kept);
        self.returned.rotate_right(kept.len());
    }
}

/// `at`, or the place after it if it is inside a CRLF or a character.
fn between_lines(text: &[u8], at: usize) -> usize {
    let is_inside = |at: usize| text[at - 1..].starts_with(b"\r\n") || text[at] & 0xc0 == 0x80;
    (at..at + 3).find(|&at| !is_inside(at)).unwrap_or(at + 3)
}

#[test]
fn a_small_input_is_known_to_end_with_its_first_batch() {
    let has_more = |text: &[u8]| {
        let options = ReadOptions::new().batch_bytes(100);
        let mut source = Source::new(text, options);
        source.next(&mut Batch::new(options)).unwrap() && source.has_more()
    };
    assert!(!has_more(b"1. e4 *\n") && has_more(&b"1. e4 *\n".repeat(5000)));
}
