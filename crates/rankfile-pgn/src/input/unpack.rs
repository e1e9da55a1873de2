use std::io::{self, Read, Seek};
use std::sync::atomic::AtomicU64;

use super::streams::{Format, Text, Unpacked, decompress, sniff};
use super::zip::unzip;

/// Calls `visit` with the text of `input`, which may be plain, zstd, gzip or bzip2; or, if it
/// is a zip archive, with the name and the text of each `.pgn` file in it, or of every file
/// if none is named so.
///
/// # Errors
///
/// Damaged or truncated data is an error of the kind [`io::ErrorKind::InvalidData`], after
/// the text before it. An input that cannot seek, such as a pipe, may fail when asked to.
/// An error of `visit` is passed on.
pub fn unpack<E: From<io::Error>>(
    input: impl Read + Seek + Send,
    visit: impl FnMut(Option<&str>, Text<'_>) -> Result<(), E>,
) -> Result<(), E> {
    unpack_and_verify(input, 1, &AtomicU64::new(0), visit)
}

/// `verified` is kept at the bytes of the present text that a checksum has vouched for.
pub(super) fn unpack_and_verify<E: From<io::Error>>(
    mut input: impl Read + Seek + Send,
    threads: usize,
    verified: &AtomicU64,
    mut visit: impl FnMut(Option<&str>, Text<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (format, start) = sniff(&mut input)?;
    if format != Format::Zip {
        return visit(None, &mut decompress(format, start.chain(input), threads, verified)?);
    }
    let mut visit_member = |name: &str, member: Text<'_>| {
        let mut member = Unpacked(member);
        let (format, start) = sniff(&mut member)?;
        visit(Some(name), &mut decompress(format, start.chain(member), threads, verified)?)
    };
    if input.rewind().is_ok() {
        return unzip(&mut input, &mut visit_member);
    }
    // The list of an archive's files is at its end.
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut start.chain(input), &mut copy)?;
    unzip(&mut copy, &mut visit_member)
}

/// The whole text of an input that [`unpack`] reads, as UTF-8 unless a byte order mark names another
/// encoding. It is for lists of positions, of which only the ASCII matters.
///
/// # Errors
///
/// As [`unpack`] has, and if the text has more than 512 MiB.
#[doc(hidden)]
pub fn read_text(input: impl Read + Seek + Send) -> io::Result<String> {
    const LONGEST: u64 = 512 << 20;
    let mut all = String::new();
    unpack(input, |_, text| {
        let (room, mut bytes) = (LONGEST.saturating_sub(all.len() as u64), Vec::new());
        if text.take(room + 1).read_to_end(&mut bytes)? as u64 > room {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "its text is over the limit of 512 MiB",
            ));
        }
        all.extend([&encoding_rs::UTF_8.decode(&bytes).0, "\n"]);
        Ok(())
    })?;
    Ok(all)
}

/// Whether the first four bytes of `input` show a format that [`unpack`] decodes.
///
/// # Errors
///
/// If they cannot be read.
pub fn is_compressed(mut input: impl Read) -> io::Result<bool> {
    Ok(sniff(&mut input)?.0 != Format::Plain)
}
