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

/// Whether the first four bytes of `input` show a format that [`unpack`] decodes.
///
/// # Errors
///
/// If they cannot be read.
pub fn is_compressed(mut input: impl Read) -> io::Result<bool> {
    Ok(sniff(&mut input)?.0 != Format::Plain)
}
