//! Decompresses frames ahead of the reader, side by side.
//!
//! A frame that is too large for that, or is damaged, is decompressed as it is read instead. Which
//! way a frame takes does not depend on the threads, so neither does the text before any damage.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use zstd::stream::raw::{DParameter, Decoder, Operation};

use super::layout::frame_length;
use crate::input::streams::skip_zeros;

/// The largest frame that is held, and the most text of one. pzstd makes frames of up to 32 MiB
/// of text, unless it is given `--ultra`.
const LARGEST_FRAME: u64 = 24 << 20;
const LARGEST_TEXT: usize = 64 << 20;
/// A smaller frame is decompressed sooner than a thread is started.
const WORTH_A_THREAD: usize = 16 << 10;
/// So many make text as fast as the one reader can copy it.
const MOST_THREADS: usize = 8;

pub(in crate::input) struct Frames<R> {
    input: BufReader<R>,
    /// Why reading ahead stopped. It is told when the text has got that far.
    failure: Option<io::Error>,
    decoder: Decoder<'static>,
    current: Current,
    ahead: VecDeque<Held>,
    threads: usize,
    /// Buffers whose pages the system has already mapped.
    spare: Vec<Vec<u8>>,
    /// Until a frame has given text, none is held: most files have only one.
    has_text: bool,
}

enum Current {
    None,
    Text(Cursor<Vec<u8>>),
    /// The frame's bytes that were read ahead. The input has any others.
    Streamed(Cursor<Vec<u8>>),
}

/// A frame that was read ahead, or the start of one.
struct Held {
    bytes: Arc<Vec<u8>>,
    is_whole: bool,
    worker: Option<JoinHandle<Option<Vec<u8>>>>,
}

impl<R: Read> Frames<R> {
    pub(in crate::input) fn new(input: R, threads: usize) -> io::Result<Self> {
        let mut decoder = Decoder::new()?;
        // Lichess's dumps may have the longest window that the format allows.
        decoder.set_parameter(DParameter::WindowLogMax(if usize::BITS < 64 { 30 } else { 31 }))?;
        Ok(Self {
            input: BufReader::with_capacity(128 << 10, input),
            failure: None,
            decoder,
            current: Current::None,
            ahead: VecDeque::new(),
            threads: threads.clamp(1, MOST_THREADS),
            spare: Vec::new(),
            has_text: false,
        })
    }

    /// The input, once it has ended. If it is made to go on, so does the text.
    pub(super) fn resume(&mut self) -> &mut R {
        self.has_text = false;
        self.input.get_mut()
    }

    /// Goes on to the next frame, and returns whether there is one.
    pub(in crate::input) fn next_frame(&mut self) -> io::Result<bool> {
        if let Current::Text(text) = std::mem::replace(&mut self.current, Current::None) {
            self.spare.push(text.into_inner());
        }
        if !self.has_text {
            self.current = Current::Streamed(Cursor::default());
            return skip_zeros(&mut self.input)
                .inspect(|&has_more| self.current.end_unless(has_more));
        }
        self.read_ahead();
        let Some(Held { bytes, is_whole, worker }) = self.ahead.pop_front() else {
            return self.failure.take().map_or(Ok(false), Err);
        };
        let text = match worker {
            Some(worker) => worker.join().ok().flatten(),
            None if is_whole && bytes.len() >= WORTH_A_THREAD => {
                decompress(&bytes, self.spare.pop().unwrap_or_default())
            }
            None => None,
        };
        self.current = match text {
            Some(text) => Current::Text(Cursor::new(text)),
            None => Current::Streamed(Cursor::new(Arc::unwrap_or_clone(bytes))),
        };
        Ok(true)
    }

    fn read_ahead(&mut self) {
        let wanted = if self.threads == 1 { 1 } else { 4 * self.threads };
        while self.ahead.len() < wanted
            && self.ahead.iter().filter(|held| held.worker.is_some()).count() < self.threads
            && self.ahead.back().is_none_or(|held| held.is_whole)
            && self.failure.is_none()
        {
            let mut bytes = Vec::new();
            let is_whole = match skip_zeros(&mut self.input) {
                Ok(false) => return,
                Ok(true) => read_frame(&mut self.input, &mut bytes),
                Err(failure) => return self.failure = Some(failure),
            };
            let is_whole = is_whole.unwrap_or_else(|failure| {
                // The decoder finds an end for itself.
                self.failure = Some(failure).filter(|it| it.kind() != io::ErrorKind::UnexpectedEof);
                false
            });
            let bytes = Arc::new(bytes);
            let is_shared = self.threads > 1 && is_whole && bytes.len() >= WORTH_A_THREAD;
            // If the system refuses a thread, the reader does the work.
            let worker = is_shared.then(|| {
                let (bytes, text) = (Arc::clone(&bytes), self.spare.pop().unwrap_or_default());
                thread::Builder::new().spawn(move || decompress(&bytes, text)).ok()
            });
            self.ahead.push_back(Held { bytes, is_whole, worker: worker.flatten() });
        }
    }

    /// Reads from the present frame, and gives nothing at its end.
    pub(in crate::input) fn read_frame(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let held = match &mut self.current {
            Current::None => return Ok(0),
            Current::Text(text) => return text.read(buffer),
            Current::Streamed(held) => held,
        };
        loop {
            // The decoder leaves a frame's last byte unread until it has given all of its text.
            let source: &mut dyn BufRead = match held.fill_buf()? {
                [] => self.failure.take().map_or(Ok(&mut self.input), Err)?,
                _ => held,
            };
            let available = source.fill_buf()?;
            let (has_ended, step) =
                (available.is_empty(), self.decoder.run_on_buffers(available, buffer)?);
            source.consume(step.bytes_read);
            self.has_text |= step.bytes_written > 0;
            if step.remaining == 0 || step.bytes_written > 0 {
                self.current.end_unless(step.remaining > 0);
                return Ok(step.bytes_written);
            }
            if has_ended {
                return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "incomplete frame"));
            }
        }
    }
}

impl Current {
    fn end_unless(&mut self, goes_on: bool) {
        if !goes_on {
            *self = Self::None;
        }
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            let count = self.read_frame(buffer)?;
            if count > 0 || !self.next_frame()? {
                return Ok(count);
            }
        }
        Ok(0)
    }
}

impl<R> Drop for Frames<R> {
    fn drop(&mut self) {
        self.ahead.drain(..).filter_map(|held| held.worker).for_each(|worker| drop(worker.join()));
    }
}

/// Appends a frame to `bytes` and returns true, or only a start of it.
fn read_frame(input: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<bool> {
    let mut read_at = |at: u64, buffer: &mut [u8]| {
        let missing = at + buffer.len() as u64 - bytes.len() as u64;
        if input.by_ref().take(missing).read_to_end(bytes)? as u64 != missing {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        buffer.copy_from_slice(&bytes[at as usize..]);
        Ok(())
    };
    let Some(length) = frame_length(LARGEST_FRAME, &mut read_at)? else { return Ok(false) };
    read_at(length, &mut []).map(|()| true)
}

/// The text of a frame, in place of what `text` held, unless it is damaged or too long.
fn decompress(frame: &[u8], mut text: Vec<u8>) -> Option<Vec<u8>> {
    text.clear();
    text.try_reserve_exact(LARGEST_TEXT).ok()?;
    zstd::bulk::Decompressor::new().ok()?.decompress_to_buffer(frame, &mut text).ok()?;
    Some(text)
}
