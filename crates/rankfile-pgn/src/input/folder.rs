use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::zip::is_pgn;
use crate::pipeline::FileError;

/// The game files under a folder, in the order of their names; or `path` alone, if it is no folder.
///
/// They are those that end in `.pgn`, perhaps compressed, in `.zip`, or in one of `other_endings`.
/// Hidden files and folders are passed over, and links are followed.
///
/// # Errors
///
/// If a folder cannot be read, links to itself, or has no game file under it.
#[doc(hidden)]
pub fn files_under(path: &Path, other_endings: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let failure = |at: &Path, cause| FileError::new(at.display().to_string(), cause);
    let is_game_file = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        is_pgn(&name) || [".zip"].iter().chain(other_endings).any(|ending| name.ends_with(ending))
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in entries
        .filter_entry(|it| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b"."))
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_game_file(entry.path()) => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            // A broken link costs no game unless it is named as a game file is.
            Err(error) if error.path().is_some_and(|it| !it.exists() && !is_game_file(it)) => {}
            Err(error) => {
                let at = error.path().unwrap_or(path).to_owned();
                return Err(failure(&at, error.into()));
            }
        }
    }
    if files.is_empty() {
        let cause = "this folder holds no game file: none that ends in .pgn, perhaps compressed, or in .zip";
        return Err(failure(path, io::Error::new(io::ErrorKind::NotFound, cause)));
    }
    Ok(files)
}
