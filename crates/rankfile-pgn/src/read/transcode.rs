//! Turns the encodings that cannot be framed as they are into UTF-8. Other input passes through.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The input with the bytes that were looked at put back.
type Sniffed<R> = Chain<Cursor<Vec<u8>>, R>;

pub(super) enum Transcoder<R> {
    /// Nothing is read until something is asked for. The encoding is the one that was named.
    Unopened(Option<R>, Option<&'static Encoding>),
    Plain(Sniffed<R>),
    Whole(Box<DecodeReaderBytes<Sniffed<R>, Vec<u8>>>),
    ByGame(Box<GameDecoder<Sniffed<R>>>),
}

/// The kind of UTF-16 that the first four bytes of a file show, if any.
pub(crate) fn utf16_encoding(start: &[u8]) -> Option<&'static Encoding> {
    // Without a byte order mark, the zeros beside the first letters show the order.
    match start {
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => Some(UTF_16LE),
        [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => Some(UTF_16BE),
        _ => Encoding::for_bom(start).map(|(marked, _)| marked).filter(|&marked| marked != UTF_8),
    }
}

impl<R: Read> Transcoder<R> {
    fn open(mut input: R, named: Option<&'static Encoding>) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let encoding = utf16_encoding(&start).or(named);
        let input = Cursor::new(start).chain(input);
        Ok(match encoding.filter(|&it| !it.is_single_byte() && it != UTF_8) {
            None => Self::Plain(input),
            Some(encoding) if encoding.is_ascii_compatible() => {
                Self::ByGame(Box::new(GameDecoder {
                    input: BufReader::new(input),
                    encoding,
                    game: Cursor::default(),
                }))
            }
            wide => Self::Whole(DecodeReaderBytesBuilder::new().encoding(wide).build(input).into()),
        })
    }

    /// Whether places in the text are not those in the input.
    pub(super) fn is_active(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::ByGame(_))
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Whole(input) => input.read(buffer),
            Self::ByGame(input) => input.read(buffer),
            Self::Unopened(input, named) => {
                let Some(input) = input.take() else { return Ok(0) };
                *self = Self::open(input, *named)?;
                self.read(buffer)
            }
        }
    }
}

/// Decodes the games that are not UTF-8. In GBK, Big5 and Shift_JIS the second byte of a
/// character may be a brace or a backslash, so that must happen before games are framed.
pub(super) struct GameDecoder<R> {
    input: BufReader<R>,
    encoding: &'static Encoding,
    game: Cursor<Vec<u8>>,
}

impl<R: Read> GameDecoder<R> {
    /// Reads up to the next line that starts some tags. No character holds a line break.
    fn read_game(&mut self) -> io::Result<Vec<u8>> {
        const LONGEST: usize = 1 << 20;
        let mut bytes = Vec::new();
        loop {
            let start = bytes.len();
            self.input.by_ref().take(LONGEST as u64).read_until(b'\n', &mut bytes)?;
            if bytes.len() - start == LONGEST {
                // Nor does any hold a space.
                self.input.by_ref().take(LONGEST as u64).read_until(b' ', &mut bytes)?;
            }
            let is_among_tags = bytes.get(start) == Some(&b'[');
            match self.input.fill_buf()?.first() {
                Some(&next) if bytes.len() < LONGEST && (is_among_tags || next != b'[') => {}
                _ => return Ok(bytes),
            }
        }
    }
}

impl<R: Read> Read for GameDecoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.game.fill_buf()?.is_empty() {
            let bytes = self.read_game()?;
            // A malformed game stays as it is, and gets its warning when it is read.
            let decoded = str::from_utf8(&bytes)
                .is_err()
                .then(|| self.encoding.decode_without_bom_handling_and_without_replacement(&bytes));
            let text = decoded.flatten().map(|text| text.into_owned().into_bytes());
            self.game = Cursor::new(text.unwrap_or(bytes));
        }
        self.game.read(buffer)
    }
}
