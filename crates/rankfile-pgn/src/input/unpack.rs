//! The decoders.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Plain,
    Zstd,
    Gzip,
    Bzip2,
    Zip,
}

/// The text of one file.
pub type Text<'a> = &'a mut (dyn Read + Send + 'a);

/// Calls `visit` with the text of `input`, which may be plain, zstd, gzip or bzip2; or, if it
/// is a zip archive, with the name and the text of each `.pgn` file in it, or of every file
/// if none is named so.
///
/// Damaged or truncated data is an error of the kind [`io::ErrorKind::InvalidData`], after
/// the text before it. An input that cannot seek, such as a pipe, may fail when asked to.
pub fn unpack<E: From<io::Error>>(
    mut input: impl Read + Seek + Send,
    mut visit: impl FnMut(Option<&str>, Text<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (format, start) = sniff(&mut input)?;
    if format != Format::Zip {
        return visit(None, &mut decompress(format, start.chain(input))?);
    }
    if input.rewind().is_ok() {
        return unzip(input, visit);
    }
    // The list of an archive's files is at its end.
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut start.chain(input), &mut copy)?;
    unzip(copy, visit)
}

/// Whether the first four bytes of `input` show a format that [`unpack`] decodes.
pub fn is_compressed(mut input: impl Read) -> io::Result<bool> {
    Ok(sniff(&mut input)?.0 != Format::Plain)
}

/// Reads the first bytes, and returns them with the format that they show.
fn sniff(input: &mut impl Read) -> io::Result<(Format, Cursor<Vec<u8>>)> {
    let mut start = Vec::new();
    input.take(4).read_to_end(&mut start)?;
    let format = match start[..] {
        // The second is a skippable frame, which parallel compressors start with.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Format::Zstd,
        [0x1f, 0x8b, ..] => Format::Gzip,
        [b'B', b'Z', b'h', b'1'..=b'9'] => Format::Bzip2,
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => Format::Zip,
        _ => Format::Plain,
    };
    Ok((format, Cursor::new(start)))
}

fn decompress<'a>(
    format: Format,
    input: impl Read + Send + 'a,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    Ok(match format {
        Format::Zstd => {
            let mut decoder = zstd::Decoder::new(input)?;
            // Lichess's dumps may have the longest window that the format allows.
            decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
            Box::new(Unpacked(decoder))
        }
        Format::Gzip => Box::new(Unpacked(MultiGzDecoder::new(input))),
        Format::Bzip2 => Box::new(Unpacked(MultiBzDecoder::new(input))),
        Format::Plain | Format::Zip => Box::new(input),
    })
}

fn unzip<E: From<io::Error>>(
    mut input: impl Read + Seek + Send,
    mut visit: impl FnMut(Option<&str>, Text<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut visit_member = |name: &str, member: Text<'_>| {
        let mut member = Unpacked(member);
        let (format, start) = sniff(&mut member)?;
        visit(Some(name), &mut decompress(format, start.chain(member))?)
    };
    let mut archive = match ZipArchive::new(BufReader::new(&mut input)) {
        Ok(archive) => archive,
        Err(error) => {
            return salvage(input, visit_member).and_then(|()| Err(zip_error(error).into()));
        }
    };
    let names: Vec<String> = archive
        .file_names()
        .map(|name| Ok(name.map_err(zip_error)?.into()))
        .collect::<io::Result<_>>()?;
    let has_pgn = names.iter().any(|name| is_file(name) && is_pgn(name));
    for (index, name) in
        names.iter().enumerate().filter(|(_, name)| is_file(name) && (is_pgn(name) || !has_pgn))
    {
        visit_member(name, &mut archive.by_index(index).map_err(zip_error)?)?;
    }
    Ok(())
}

/// Reads what it can of an archive whose list of files is lost, from each file's own header.
fn salvage<E: From<io::Error>>(
    mut input: impl Read + Seek + Send,
    mut visit: impl FnMut(&str, Text<'_>) -> Result<(), E>,
) -> Result<(), E> {
    const STORED: u16 = 0;
    const DEFLATED: u16 = 8;
    const HAS_TRAILER: u16 = 8;

    input.rewind()?;
    let mut header = [0; 30];
    while input.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x03\x04") {
        let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let mut name = Vec::new();
        input.by_ref().take(field(26).into()).read_to_end(&mut name)?;
        let name = String::from_utf8_lossy(&name);
        let start = input.seek(SeekFrom::Current(field(28).into()))?;
        // With a trailer the size is not known, so no later file can be found.
        let size = (field(6) & HAS_TRAILER == 0)
            .then(|| u64::from(field(18)) | u64::from(field(20)) << 16);
        let mut data = Exactly(input.by_ref().take(size.unwrap_or(u64::MAX)));
        match field(8) {
            STORED if is_file(&name) && is_pgn(&name) => visit(&name, &mut data)?,
            DEFLATED if is_file(&name) && is_pgn(&name) => {
                visit(&name, &mut flate2::read::DeflateDecoder::new(data))?
            }
            _ => {}
        }
        let Some(size) = size else { break };
        input.seek(SeekFrom::Start(start + size))?;
    }
    Ok(())
}

/// Whether a name in an archive is neither a folder nor what macOS adds beside each file.
fn is_file(name: &str) -> bool {
    !(name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store"))
}

fn is_pgn(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".pgn", ".pgn.zst", ".pgn.gz", ".pgn.bz2"].iter().any(|ending| name.ends_with(ending))
}

fn zip_error(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => damage(error),
        ZipError::InvalidArchive(_) => damage(io::Error::other(error)),
        _ => io::Error::other(error),
    }
}

/// Tells a decoder's complaint from a failure of the system.
fn damage(error: io::Error) -> io::Error {
    const PREFIX: &str = "the archive is truncated or damaged";
    if error.raw_os_error().is_some() || error.to_string().starts_with(PREFIX) {
        return error;
    }
    io::Error::new(io::ErrorKind::InvalidData, format!("{PREFIX}: {error}"))
}

/// A decoder whose errors say that the data is at fault.
struct Unpacked<R>(R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(damage)
    }
}

/// A stretch of the input that must be all there.
struct Exactly<R>(io::Take<R>);

impl<R: Read> Read for Exactly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => {
                Err(io::ErrorKind::UnexpectedEof.into())
            }
            count => Ok(count),
        }
    }
}
