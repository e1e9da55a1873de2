//! Makes a database's folder, locks it, and keeps it free of what failed changes have left.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::error::At;
use crate::format::catalog::{self, Catalog, NEXT_NAME, Part, sync_folder};
use crate::{Error, ErrorKind};

const LOCK: &str = "rankfile.lock";
/// Hidden, so that a search for Parquet files passes over it.
pub(super) const STAGING: &str = ".staging";

/// Makes an empty database where there is nothing, or an empty folder. Returns whether it has made
/// the folder.
pub(super) fn create(folder: &Path) -> Result<bool, Error> {
    if let Ok(mut entries) = fs::read_dir(folder) {
        let mut is_blank = || {
            entries
                .all(|it| it.is_ok_and(|it| it.file_name() == LOCK || it.file_name() == NEXT_NAME))
        };
        if is_blank() {
            let _lock = lock(folder)?;
            if !folder.join(catalog::NAME).exists() {
                Catalog::default().commit(folder)?;
            }
        }
        return Ok(false);
    }
    if folder.exists() {
        return Ok(false);
    }
    // It appears whole, or not at all.
    let parent = folder.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let outer = tempfile::Builder::new()
        .prefix(".rankfile-")
        .tempdir_in(parent)
        .map_err(|it| it.kind().into())
        .at(folder)?;
    let new = outer.path().join("new");
    fs::create_dir(&new).at(folder)?;
    Catalog::default().commit(&new)?;
    match fs::rename(&new, folder) {
        Err(_) if folder.exists() => Ok(false),
        renamed => renamed.and_then(|()| sync_folder(parent)).at(folder).map(|()| true),
    }
}

/// The system lets go of the lock when its process ends, in whatever way.
pub(super) fn lock(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK);
    let file = File::options().create(true).append(true).open(&path).at(&path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            let cause = "the database is locked, as another program is writing to it; try again when that is done";
            Err(Error::new(ErrorKind::Busy, folder, cause))
        }
        Err(TryLockError::Error(cause)) => Err(cause).at(&path),
    }
}

/// A new folder for segments that are not yet committed.
pub(super) fn new_staging(folder: &Path) -> Result<PathBuf, Error> {
    let staging = folder.join(STAGING);
    fs::create_dir_all(&staging).at(&staging)?;
    let own = staging.join(format!("{:016x}", super::builder::random()));
    fs::create_dir(&own).at(&own).map(|()| own)
}

/// Deletes the files of segments that the catalogue on the disk does not list. What cannot be
/// deleted does no harm, and is tried again by the next writer.
pub(super) fn sweep(folder: &Path) {
    // Were the catalogue's rename not yet durable, the old one could come back without its files.
    let (Ok(catalog), Ok(())) = (Catalog::read(folder), sync_folder(folder)) else { return };
    let parts = catalog.segments.iter().flat_map(|it| it.parts().map(|part| it.path(folder, part)));
    let listed: std::collections::HashSet<_> = parts.collect();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if is_segments(&path, catalog.next_number) && !listed.contains(&path) {
            let _ = fs::remove_file(path);
        }
    }
    let _ = fs::remove_file(folder.join(NEXT_NAME));
    let _ = fs::remove_dir_all(folder.join(STAGING));
}

/// Whether a file is named as a segment's. A user's `20240131.parquet` is not, since its number is
/// beyond any that one change could have reached.
fn is_segments(path: &Path, next_number: u64) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let Some((stem, ending)) = name.split_once('.') else { return false };
    let (number, revision) = stem.split_once('-').unwrap_or((stem, "0"));
    let is_ours = |number: &str| number.parse().is_ok_and(|it: u64| it < next_number + (1 << 20));
    number.len() >= 8
        && is_ours(number)
        && is_ours(revision)
        && Part::ALL.iter().any(|part| part.ending() == ending)
}

/// Deletes a database that has no segments, but nothing else that is in its folder.
pub(super) fn delete_empty(folder: &Path) {
    let _ = [catalog::NAME, LOCK].map(|name| fs::remove_file(folder.join(name)));
    let _ = fs::remove_dir(folder);
}
