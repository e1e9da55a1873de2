//! Splits a file between games, so that several machines can each read a part of it.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::transcode::utf16_encoding;
use crate::frame::{LOOKAHEAD, boundary};

/// How much is looked through at a time, and how much before it is looked back on.
const STRIDE: u64 = 64 << 10;

/// The bytes of a plain file that hold the games which `range` is responsible for.
///
/// Each end is moved on to the next place where a game is sure to start. So if ranges cover a
/// file without overlap, their parts do too, and reading each gives the file's games exactly
/// once. A file with no such places, as one in UTF-16, all goes to the range that starts at 0.
///
/// # Errors
///
/// If the file cannot be read.
///
/// ```
/// use std::io::Cursor;
///
/// let mut pgn = Cursor::new("[Round \"1\"]\n\n1. e4 *\n\n[Round \"2\"]\n\n1. d4 *\n");
/// assert_eq!(rankfile_pgn::part_of_file(&mut pgn, 0..10)?, 0..22);
/// assert_eq!(rankfile_pgn::part_of_file(&mut pgn, 10..99)?, 22..43);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn part_of_file(file: &mut (impl Read + Seek), range: Range<u64>) -> io::Result<Range<u64>> {
    let size = file.seek(SeekFrom::End(0))?;
    let can_be_cut = utf16_encoding(&read(file, 0..4)?).is_none();
    let mut next_cut = |from: u64, to: u64| {
        for start in (from..to.min(size)).step_by(STRIDE as usize).filter(|_| can_be_cut) {
            let first = start.saturating_sub(STRIDE);
            let text = read(file, first..start + STRIDE + LOOKAHEAD as u64)?;
            let (from, to) =
                ((start - first) as usize, ((start + STRIDE).min(to) - first) as usize);
            if let Some(cut) = boundary::first_cut(&text, from, to.min(text.len()), STRIDE as usize)
            {
                return io::Result::Ok(Some(first + cut as u64));
            }
        }
        Ok(None)
    };
    let start = if range.start == 0 { Some(0) } else { next_cut(range.start, range.end)? };
    match start.filter(|_| !range.is_empty()) {
        Some(start) => Ok(start..next_cut(range.end, size)?.unwrap_or(size)),
        None => Ok(size..size),
    }
}

fn read(file: &mut (impl Read + Seek), range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(range.start))?;
    file.take(range.end - range.start).read_to_end(&mut bytes)?;
    Ok(bytes)
}
