//! Turns UTF-16 into UTF-8 as it is read. Other input passes through.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The input with the bytes that were looked at put back.
type Sniffed<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) enum Transcoder<R> {
    /// Nothing is read until something is asked for.
    Unopened(Option<R>),
    Plain(Sniffed<R>),
    Utf16(Box<DecodeReaderBytes<Sniffed<R>, Vec<u8>>>),
}

/// The kind of UTF-16 that the first four bytes of a file show, if any.
pub(super) fn utf16_encoding(start: &[u8]) -> Option<&'static Encoding> {
    // Without a byte order mark, the zeros beside the first letters show the order.
    match start {
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => Some(UTF_16BE),
        _ => None,
    }
}

impl<R: Read> Transcoder<R> {
    fn open(mut input: R) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let encoding = utf16_encoding(&start);
        let input = Cursor::new(start).chain(input);
        Ok(match encoding {
            None => Self::Plain(input),
            Some(_) => Self::Utf16(Box::new(
                DecodeReaderBytesBuilder::new().encoding(encoding).build(input),
            )),
        })
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Utf16(input) => input.read(buffer),
            Self::Unopened(input) => {
                let Some(input) = input.take() else { return Ok(0) };
                *self = Self::open(input)?;
                self.read(buffer)
            }
        }
    }
}
