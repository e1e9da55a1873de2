//! The members of a zip archive.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use zip::read::{ZipReadOptions, read_zipfile_from_stream, read_zipfile_from_stream_with_options};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::streams::{Text, damage};

/// The archive, as one type, so that the library's code is compiled once.
pub(super) trait Archive: Read + Seek + Send {}

impl<T: Read + Seek + Send> Archive for T {}

type Visit<'a, E> = &'a mut dyn FnMut(&str, Text<'_>) -> Result<(), E>;

pub(super) fn unzip<E: From<io::Error>>(
    input: &mut dyn Archive,
    visit: Visit<'_, E>,
) -> Result<(), E> {
    let mut archive = match ZipArchive::new(BufReader::new(&mut *input)) {
        Ok(archive) => archive,
        Err(ZipError::InvalidArchive(cause)) => {
            read_in_order(input, &is_pgn, true, visit)?;
            return Err(damage(io::Error::new(io::ErrorKind::UnexpectedEof, cause)).into());
        }
        Err(error) => return Err(zip_error(error).into()),
    };
    let names: Vec<String> = archive
        .file_names()
        .map(|name| Ok(name.map_err(zip_error)?.into()))
        .collect::<io::Result<_>>()?;
    let has_pgn = names.iter().any(|name| is_pgn(name));
    let is_wanted = |name: &str| if has_pgn { is_pgn(name) } else { is_file(name) };
    if archive.has_duplicate_names() {
        // The list at the end gives only one member for each name.
        drop(archive);
        return read_in_order(input, &is_wanted, false, visit);
    }
    for (index, name) in names.iter().enumerate().filter(|(_, name)| is_wanted(name)) {
        check_method(name, archive.by_index_raw(index).map_err(zip_error)?.compression())?;
        visit(name, &mut archive.by_index(index).map_err(zip_error)?)?;
    }
    Ok(())
}

/// Reads the members by their own headers. `is_salvage` says that the list at the end is lost.
fn read_in_order<E: From<io::Error>>(
    input: &mut dyn Archive,
    is_wanted: &dyn Fn(&str) -> bool,
    is_salvage: bool,
    visit: Visit<'_, E>,
) -> Result<(), E> {
    const SIZE_COMES_LAST: u8 = 8;
    let (mut input, mut header) = (BufReader::new(input), [0; 8]);
    input.rewind()?;
    input.read_exact(&mut header).map_err(damage)?;
    // An archive that could have been split has a mark before its first member.
    input.seek(SeekFrom::Start(if header.starts_with(b"PK\x03\x04") { 0 } else { 4 }))?;
    while input.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x03\x04") {
        input.seek_relative(-8)?;
        // Without its size, no member after this one can be found.
        let has_size = header[6] & SIZE_COMES_LAST == 0;
        if !has_size && !is_salvage {
            let cause =
                "two of its members have the same name, and only one can be found; unzip it first";
            return Err(io::Error::new(io::ErrorKind::Unsupported, cause).into());
        }
        let to_the_end =
            ZipReadOptions::new().override_compressed_size(u64::MAX / 2).ignore_crc32(true);
        let member = match has_size {
            true => read_zipfile_from_stream(&mut input),
            false => read_zipfile_from_stream_with_options(
                &mut input,
                to_the_end.override_uncompressed_size(u64::MAX / 2).override_crc(0),
            ),
        };
        let Some(mut member) = member.map_err(zip_error)? else { break };
        let name = member.name().map_err(zip_error)?.into_owned();
        if is_wanted(&name) {
            check_method(&name, member.compression())?;
            visit(&name, &mut member)?;
        }
        if !has_size {
            break;
        }
    }
    Ok(())
}

fn check_method(name: &str, method: CompressionMethod) -> io::Result<()> {
    use CompressionMethod as Method;
    if [Method::STORE, Method::DEFLATE, Method::DEFLATE64, Method::BZIP2].contains(&method) {
        return Ok(());
    }
    let names = [
        (Method::LZMA, "LZMA"),
        (Method::XZ, "xz"),
        (Method::ZSTD, "zstd"),
        (Method::PPMD, "PPMd"),
    ];
    let method =
        names.iter().find(|(known, _)| *known == method).map_or("another method", |it| it.1);
    let cause = format!(
        "{name} is compressed with {method}, which is unsupported in a zip archive; unzip it first"
    );
    Err(io::Error::new(io::ErrorKind::Unsupported, cause))
}

/// Whether a name in an archive is neither a folder nor what macOS adds beside each file.
fn is_file(name: &str) -> bool {
    !(name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store"))
}

pub(super) fn is_pgn(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    is_file(name)
        && [".pgn", ".pgn.zst", ".pgn.gz", ".pgn.bz2"].iter().any(|ending| lower.ends_with(ending))
}

fn zip_error(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => damage(error),
        ZipError::InvalidArchive(_) => damage(io::Error::other(error)),
        _ => io::Error::new(io::ErrorKind::Unsupported, error),
    }
}
