//! A file that takes its name only once it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::signals;

/// The temporary files that are being written. Dropping one deletes it.
static UNFINISHED: Mutex<Vec<Option<TempPath>>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<Option<TempPath>>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Staged {
    /// The place in [`UNFINISHED`].
    index: usize,
    pub target: PathBuf,
}

impl Staged {
    /// Creates a temporary file beside `target`, with the permissions that that has or would get.
    pub fn create(target: &Path) -> io::Result<(Self, File)> {
        // Without the handler a signal leaves a hidden temporary file, but still no output.
        signals::on_termination(|exit_code| {
            let mut unfinished = unfinished();
            unfinished.clear();
            std::process::exit(exit_code);
        });
        // Writing through a link leaves the link in place.
        let target = fs::canonicalize(target).unwrap_or_else(|_| target.into());
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let mut unfinished = unfinished();
        let (file, path) = tempfile::Builder::new()
            .prefix(".rankfile-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Ok(metadata) = target.metadata() {
            file.set_permissions(metadata.permissions())?;
        }
        unfinished.push(Some(path));
        Ok((Self { index: unfinished.len() - 1, target }, file))
    }

    /// Gives the files their names, with no interruption between them.
    pub fn commit(files: &[Self]) -> io::Result<()> {
        let mut unfinished = unfinished();
        for file in files {
            if let Some(path) = unfinished[file.index].take() {
                path.persist(&file.target)?;
            }
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        unfinished()[self.index] = None;
    }
}
