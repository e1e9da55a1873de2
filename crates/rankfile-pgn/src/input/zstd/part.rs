//! Splits an archive at its frames, so that several machines can each read a part of it.
//!
//! A frame may end anywhere in a game. So a part's text starts at the first place, a little way
//! into its own frames, where a game is sure to start, and runs to that place of the next part.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom, Take};
use std::ops::Range;

use super::Frames;
use super::layout::{LENGTH_NOTE, MAGIC, frame_length, is_skippable};
use crate::frame::{LOOKAHEAD, boundary};
use crate::input::streams::{Format, damage, sniff};
use crate::read::utf16_encoding;

/// How much text is looked back on to know that a game starts.
const REACH: usize = 64 << 10;
/// How much is looked through at a time.
const STRIDE: usize = 256 << 10;
/// The end of a longer frame is not sought, as that means reading all of it.
const LONGEST_WALKED: u64 = 256 << 20;

/// Ranges that cover a file, each of whole frames of zstd with about `text_bytes` of text, going by
/// how well the start is compressed. [`ArchivePart`] reads them.
///
/// Any other file is one range, as is one of a single frame or of UTF-16.
///
/// # Errors
///
/// If the file cannot be read. Damage is left for the reader of its part to find.
///
/// ```
/// use std::io::{Cursor, Read, Write};
///
/// use rankfile_pgn::input::{ArchivePart, ZstdWriter, split_archive};
///
/// let pgn = "[Event \"?\"]\n\n1. e4 *\n\n".repeat(500_000);
/// let mut writer = ZstdWriter::new(Vec::new())?;
/// writer.write_all(pgn.as_bytes())?;
/// let archive = writer.finish()?;
///
/// let (ranges, mut text) = (split_archive(&mut Cursor::new(&archive), 1)?, String::new());
/// assert_eq!(ranges.len(), 2);
/// for range in ranges {
///     ArchivePart::new(Cursor::new(&archive), range)?.read_to_string(&mut text)?;
///     assert!(text.ends_with("*\n\n"));
/// }
/// assert!(text == pgn);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn split_archive(
    file: &mut (impl Read + Seek),
    text_bytes: u64,
) -> io::Result<Vec<Range<u64>>> {
    let size = file.seek(SeekFrom::End(0))?;
    let (mut ranges, mut start) = (Vec::new(), 0);
    file.rewind()?;
    if sniff(file)?.0 == Format::Zstd {
        let (mut at, mut part_bytes) = (0, None);
        while let Some(end) = end_of_frame(file, at, size)?.filter(|&end| end < size) {
            at = end;
            if part_bytes.is_none() {
                let (count, is_utf16) = survey(file, at)?;
                if is_utf16 {
                    break;
                }
                part_bytes = (count >= 4).then(|| text_bytes as f64 * at as f64 / count as f64);
            }
            if part_bytes.is_some_and(|bytes| (at - start) as f64 >= bytes) {
                ranges.push(start..at);
                start = at;
            }
        }
    }
    ranges.push(start..size);
    Ok(ranges)
}

/// The length of the text of the frames before `end`, as far as they are sound, and whether it is UTF-16.
fn survey(file: &mut (impl Read + Seek), end: u64) -> io::Result<(u64, bool)> {
    file.rewind()?;
    let (mut text, mut start) = (Frames::new(file.take(end), 1)?, Vec::new());
    let read = text.by_ref().take(4).read_to_end(&mut start);
    let rest = read.and_then(|_| io::copy(&mut text, &mut io::sink())).unwrap_or(end);
    Ok((start.len() as u64 + rest, utf16_encoding(&start).is_some()))
}

/// The end of the first frame from `start` on that is not skippable, unless it cannot be found.
fn end_of_frame(
    file: &mut (impl Read + Seek),
    mut start: u64,
    size: u64,
) -> io::Result<Option<u64>> {
    let mut read_at = |at: u64, buffer: &mut [u8]| {
        file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(buffer))
    };
    let mut find = || loop {
        let mut head = [0; 16];
        read_at(start, &mut head[..(size.saturating_sub(start)).clamp(4, 16) as usize])?;
        if head[..8] == LENGTH_NOTE && head[12..] == MAGIC {
            let length = u32::from_le_bytes([head[8], head[9], head[10], head[11]]);
            let (end, mut next) = (start + 12 + u64::from(length), [0; 8]);
            // Another program may have meant something else by it.
            if end == size || (read_at(end, &mut next).is_ok() && next == LENGTH_NOTE) {
                return Ok(Some(end));
            }
        }
        match frame_length(LONGEST_WALKED, |at, buffer| read_at(start + at, buffer))? {
            Some(length) if is_skippable(&head) => start += length,
            length => return Ok(length.map(|length| start + length)),
        }
    };
    find().or_else(|error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Ok(None),
        _ => Err(error),
    })
}

/// The text of the games that a range from [`split_archive`] is responsible for. The parts of all
/// the ranges make up the archive's text, and each holds whole games.
pub struct ArchivePart<R> {
    frames: Frames<Take<R>>,
    /// Text from `offset` on, counted from the range's first frame.
    window: Vec<u8>,
    offset: u64,
    /// What of the window is ready to be read. The next stride starts at its end.
    ready: Range<usize>,
    /// Where the range's frames end, once that is known.
    own_end: Option<u64>,
    has_started: bool,
    has_ended: bool,
    failure: Option<io::Error>,
}

impl<R: Read + Seek> ArchivePart<R> {
    /// The part of `file` for `range`.
    ///
    /// # Errors
    ///
    /// If the file cannot seek. Damage is an error of reading, as with [`unpack`](crate::input::unpack).
    pub fn new(mut file: R, range: Range<u64>) -> io::Result<Self> {
        file.seek(SeekFrom::Start(range.start))?;
        Ok(Self {
            frames: Frames::new(file.take(range.end.saturating_sub(range.start)), 1)?,
            window: Vec::new(),
            offset: 0,
            ready: 0..0,
            own_end: None,
            has_started: range.start == 0,
            has_ended: range.is_empty(),
            failure: None,
        })
    }
}

impl<R: Read> ArchivePart<R> {
    /// Reads until the window has `size` bytes, and returns whether there were so many.
    fn fill(&mut self, size: usize) -> io::Result<bool> {
        loop {
            let missing = size.saturating_sub(self.window.len()) as u64;
            if self.frames.by_ref().take(missing).read_to_end(&mut self.window)? as u64 == missing {
                return Ok(true);
            }
            if self.own_end.is_some() {
                return Ok(false);
            }
            self.own_end = Some(self.offset + self.window.len() as u64);
            self.frames.resume().set_limit(u64::MAX);
        }
    }

    /// Looks through the next stride of text.
    fn advance(&mut self) {
        let dropped = self.ready.end.saturating_sub(REACH);
        self.window.drain(..dropped);
        self.offset += dropped as u64;
        let from = self.ready.end - dropped;
        let has_more = self.fill(from + STRIDE + LOOKAHEAD).unwrap_or_else(|failure| {
            self.failure = Some(damage(failure));
            false
        });
        let to = if has_more { from + STRIDE } else { self.window.len() };

        // The first cut that the frames from `boundary` on show by themselves.
        let cut_after = |boundary: u64| {
            let earliest = (boundary + REACH as u64).saturating_sub(self.offset) as usize;
            boundary::first_cut(&self.window, earliest.max(from), to, REACH)
        };
        let start = if self.has_started { Some(from) } else { cut_after(0) };
        let end = self.own_end.and_then(cut_after);
        self.ready = start.unwrap_or(to)..end.unwrap_or(to);
        // Any cut that is still to come would be the next part's too.
        let is_past = self.own_end.is_some_and(|own| self.offset + to as u64 >= own + REACH as u64);
        self.has_started = start.is_some();
        self.has_ended = end.is_some() || !has_more || (is_past && !self.has_started);
        if end.is_some() {
            self.failure = None;
        }
    }
}

impl<R: Read> Read for ArchivePart<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            if self.has_ended {
                return self.failure.take().map_or(Ok(0), Err);
            }
            self.advance();
        }
        let count = (&self.window[self.ready.clone()]).read(buffer)?;
        self.ready.start += count;
        Ok(count)
    }
}

impl<R> fmt::Debug for ArchivePart<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ArchivePart").finish_non_exhaustive()
    }
}
