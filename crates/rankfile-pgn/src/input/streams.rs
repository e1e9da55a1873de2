//! The decoders of zstd, gzip and bzip2. A file may hold several streams, with zeros after each.

use std::error::Error;
use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;

use super::zstd::Frames;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Plain,
    Zstd,
    Gzip,
    Bzip2,
    Zip,
}

/// The text of one file.
pub type Text<'a> = &'a mut (dyn Read + Send + 'a);

/// Reads the first bytes, and returns them with the format that they show.
pub(super) fn sniff(input: &mut impl Read) -> io::Result<(Format, Cursor<Vec<u8>>)> {
    let mut start = Vec::new();
    input.take(4).read_to_end(&mut start)?;
    let format = match start[..] {
        // The second is a skippable frame, which parallel compressors start with.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Format::Zstd,
        [0x1f, 0x8b, ..] => Format::Gzip,
        [b'B', b'Z', b'h', b'1'..=b'9'] => Format::Bzip2,
        // The last two mark an archive that could have been split.
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] | [b'P', b'K', 7, 8] | [b'P', b'K', b'0', b'0'] => {
            Format::Zip
        }
        _ => Format::Plain,
    };
    Ok((format, Cursor::new(start)))
}

/// The text of `input`. `verified` is kept at the bytes of it that a checksum has vouched for.
pub(super) fn decompress<'a>(
    format: Format,
    input: impl Read + Send + 'a,
    threads: usize,
    verified: &'a AtomicU64,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    verified.store(0, Ordering::Relaxed);
    if matches!(format, Format::Plain | Format::Zip) {
        return Ok(Box::new(input));
    }
    if format == Format::Zstd {
        let frames = Frames::new(input, threads)?;
        return Ok(Box::new(Unpacked(VerifiedFrames { frames, produced: 0, verified })));
    }
    let stream = Some(Stream::new(format, BufReader::with_capacity(128 << 10, input)));
    Ok(Box::new(Unpacked(Streams { format, stream, produced: 0, verified })))
}

struct VerifiedFrames<'a, R> {
    frames: Frames<R>,
    produced: u64,
    verified: &'a AtomicU64,
}

impl<R: Read> Read for VerifiedFrames<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            let count = self.frames.read_frame(buffer)?;
            self.produced += count as u64;
            if count > 0 {
                return Ok(count);
            }
            self.verified.store(self.produced, Ordering::Relaxed);
            if !self.frames.next_frame()? {
                break;
            }
        }
        Ok(0)
    }
}

enum Stream<R: BufRead> {
    Gzip(Box<GzDecoder<R>>),
    Bzip2(BzDecoder<R>),
}

impl<R: BufRead> Stream<R> {
    fn new(format: Format, input: R) -> Self {
        match format {
            Format::Gzip => Self::Gzip(GzDecoder::new(input).into()),
            _ => Self::Bzip2(BzDecoder::new(input)),
        }
    }

    fn into_input(self) -> R {
        match self {
            Self::Gzip(decoder) => decoder.into_inner(),
            Self::Bzip2(decoder) => decoder.into_inner(),
        }
    }
}

struct Streams<'a, R: BufRead> {
    format: Format,
    stream: Option<Stream<R>>,
    produced: u64,
    verified: &'a AtomicU64,
}

impl<R: BufRead> Read for Streams<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let verify = |bytes| self.verified.store(bytes, Ordering::Relaxed);
        while let Some(stream) = self.stream.as_mut().filter(|_| !buffer.is_empty()) {
            let count = match stream {
                Stream::Gzip(decoder) => decoder.read(buffer),
                // It takes in a block only after the checksum of the one before has held.
                Stream::Bzip2(decoder) => {
                    let (taken, read) = (decoder.total_in(), decoder.read(buffer));
                    let is_cut =
                        read.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::UnexpectedEof);
                    if is_cut || decoder.total_in() > taken {
                        verify(self.produced);
                    }
                    read
                }
            }?;
            self.produced += count as u64;
            if count > 0 {
                return Ok(count);
            }
            verify(self.produced);
            if let Some(mut input) = self.stream.take().map(Stream::into_input)
                && skip_zeros(&mut input)?
            {
                self.stream = Some(Stream::new(self.format, input));
            }
        }
        Ok(0)
    }
}

/// Passes over the padding that tapes and some downloads have. Returns whether anything follows.
pub(super) fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let available = input.fill_buf()?;
        match available.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!available.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}

/// A decoder's complaint, inside an error of the kind [`io::ErrorKind::InvalidData`].
#[derive(Debug)]
struct Damaged(io::Error);

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the archive is truncated or damaged: {}", self.0)
    }
}

impl Error for Damaged {}

fn complaint(error: &io::Error) -> Option<&io::Error> {
    Some(&error.get_ref()?.downcast_ref::<Damaged>()?.0)
}

pub(super) fn is_truncation(error: &io::Error) -> bool {
    complaint(error).is_some_and(|cause| cause.kind() == io::ErrorKind::UnexpectedEof)
}

/// Tells a decoder's complaint from a failure of the system.
pub(super) fn damage(error: io::Error) -> io::Error {
    if error.raw_os_error().is_some() || complaint(&error).is_some() {
        return error;
    }
    io::Error::new(io::ErrorKind::InvalidData, Damaged(error))
}

/// A decoder whose errors say that the data is at fault.
pub(super) struct Unpacked<R>(pub(super) R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(damage)
    }
}
