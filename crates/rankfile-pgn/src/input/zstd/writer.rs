use std::fmt;
use std::io::{self, Write};

use zstd::stream::raw::{CParameter, Encoder};
use zstd::stream::zio;

use super::layout::LENGTH_NOTE;

/// Four times the window, as pzstd has it, so that few matches are lost at the ends.
const FRAME_TEXT: usize = 8 << 20;

/// Compresses in the format of pzstd: frames of 8 MiB of text with checksums, each after a note of
/// its length. Any reader of zstd takes it, and [`Collection`](crate::input::Collection) and
/// [`split_archive`](super::split_archive) can share the frames out. A shorter text is one plain frame.
///
/// The file is complete only after [`finish`](Self::finish).
pub struct ZstdWriter<W> {
    out: W,
    frame: zio::Writer<Vec<u8>, Encoder<'static>>,
    /// How much more text the frame takes.
    room: usize,
    is_first: bool,
}

impl<W: Write> ZstdWriter<W> {
    /// A writer at zstd's default level.
    ///
    /// # Errors
    ///
    /// If there is no memory for the compressor.
    pub fn new(out: W) -> io::Result<Self> {
        Ok(Self { out, frame: new_frame()?, room: FRAME_TEXT, is_first: true })
    }

    /// Ends the file, and gives back what it was written to.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.end_frame(!self.is_first)?;
        Ok(self.out)
    }

    fn end_frame(&mut self, with_note: bool) -> io::Result<()> {
        self.frame.finish()?;
        let frame = self.frame.writer();
        if with_note {
            self.out
                .write_all(&[&LENGTH_NOTE[..], &(frame.len() as u32).to_le_bytes()].concat())?;
        }
        self.out.write_all(frame)
    }
}

fn new_frame() -> io::Result<zio::Writer<Vec<u8>, Encoder<'static>>> {
    let mut encoder = Encoder::new(zstd::DEFAULT_COMPRESSION_LEVEL)?;
    encoder.set_parameter(CParameter::ChecksumFlag(true))?;
    Ok(zio::Writer::new(Vec::new(), encoder))
}

impl<W: Write> Write for ZstdWriter<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if self.room == 0 && !text.is_empty() {
            self.end_frame(true)?;
            (self.frame, self.room, self.is_first) = (new_frame()?, FRAME_TEXT, false);
        }
        let count = self.frame.write(&text[..text.len().min(self.room)])?;
        self.room -= count;
        Ok(count)
    }

    /// Only whole frames are written, so that the file does not depend on when this is called.
    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W> fmt::Debug for ZstdWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ZstdWriter").finish_non_exhaustive()
    }
}
