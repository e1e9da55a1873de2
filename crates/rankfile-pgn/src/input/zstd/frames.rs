//! Decompresses frames ahead of the reader, side by side.
//!
//! While one thread keeps up, and where a frame is too large for that or is damaged, it is decompressed as it
//! is read instead, which keeps the text in the cache. Both ways give the same text.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use zstd::stream::raw::{DParameter, Decoder, InBuffer, Operation, OutBuffer};

use super::layout::{frame_length, has_checksum};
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
    /// Whether frames go to workers.
    is_shared: bool,
    started: Instant,
    /// How much of the time since then went to giving text.
    busy: Duration,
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
        Ok(Self {
            input: BufReader::with_capacity(128 << 10, input),
            failure: None,
            decoder: new_decoder()?,
            current: Current::None,
            ahead: VecDeque::new(),
            threads: threads.clamp(1, MOST_THREADS),
            spare: Vec::new(),
            has_text: false,
            is_shared: threads > 2,
            started: Instant::now(),
            busy: Duration::ZERO,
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
        // Two threads that replay games and take turns to decompress are both kept busy, and do
        // a tenth less work than with workers, whose text has left the cache when it is read.
        // So workers pay only once decompression hardly ever pauses.
        self.is_shared |=
            self.has_text && self.threads == 2 && self.busy > self.started.elapsed().mul_f32(0.95);
        if !(self.has_text && self.is_shared) {
            let has_more = skip_zeros(&mut self.input)?;
            if has_more {
                self.current = Current::Streamed(Cursor::default());
            }
            return Ok(has_more);
        }
        self.read_ahead();
        let Some(Held { bytes, worker, .. }) = self.ahead.pop_front() else {
            return self.failure.take().map_or(Ok(false), Err);
        };
        self.current = match worker.and_then(|worker| worker.join().ok().flatten()) {
            Some(text) => Current::Text(Cursor::new(text)),
            None => Current::Streamed(Cursor::new(Arc::unwrap_or_clone(bytes))),
        };
        Ok(true)
    }

    fn read_ahead(&mut self) {
        // Skippable and small frames have no workers.
        while self.ahead.len() < 4 * self.threads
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
            let is_shared = is_whole && bytes.len() >= WORTH_A_THREAD;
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
        let started = Instant::now();
        self.take_text(buffer).inspect(|_| self.busy += started.elapsed())
    }

    fn take_text(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let held = match &mut self.current {
            Current::None => return Ok(0),
            Current::Text(text) => return text.read(buffer),
            Current::Streamed(held) => held,
        };
        // A call that fails loses the text that it has made. So one call takes input and the next
        // gives text, and what comes before any damage does not depend on how the input arrives.
        loop {
            let given = self.decoder.run_on_buffers(&[], buffer)?.bytes_written;
            if given > 0 {
                self.has_text = true;
                return Ok(given);
            }
            let source: &mut dyn BufRead = match held.fill_buf()? {
                [] => self.failure.take().map_or(Ok(&mut self.input), Err)?,
                _ => held,
            };
            let available = source.fill_buf()?;
            if available.is_empty() {
                return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "incomplete frame"));
            }
            // It leaves a frame's last byte unread until it has given all of the text.
            let step = self.decoder.run_on_buffers(available, &mut [])?;
            source.consume(step.bytes_read);
            if step.remaining == 0 {
                self.current = Current::None;
                return Ok(0);
            }
        }
    }
}

fn new_decoder() -> io::Result<Decoder<'static>> {
    let mut decoder = Decoder::new()?;
    // Lichess's dumps may have the longest window that the format allows.
    decoder.set_parameter(DParameter::WindowLogMax(if usize::BITS < 64 { 30 } else { 31 }))?;
    Ok(decoder)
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
    if has_checksum(frame) {
        zstd::bulk::Decompressor::new().ok()?.decompress_to_buffer(frame, &mut text).ok()?;
        return Some(text);
    }
    // Damage may go unnoticed here, and must then make the same text as it does in a stream. With
    // no room for text at first, the decoder keeps to its window.
    let (mut decoder, mut input) = (new_decoder().ok()?, InBuffer::around(frame));
    decoder.run(&mut input, &mut OutBuffer::around(&mut [][..])).ok()?;
    let remaining = decoder.run(&mut input, &mut OutBuffer::around(&mut text)).ok()?;
    (remaining == 0).then_some(text)
}
