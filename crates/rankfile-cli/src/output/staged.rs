//! A file that takes its name only once it is complete.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::TempPath;

/// The temporary files that are being written. Dropping one deletes it.
static UNFINISHED: Mutex<Vec<Option<TempPath>>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<Option<TempPath>>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Staged {
    /// The place in [`UNFINISHED`].
    index: usize,
    target: PathBuf,
}

impl Staged {
    /// Creates a temporary file beside `target`, with the permissions that that has or would get.
    pub fn create(target: &Path) -> io::Result<(Self, File)> {
        clean_up_on_signals();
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

fn clean_up_on_signals() {
    static INSTALL: Once = Once::new();
    // Without these handlers a signal leaves a hidden temporary file, but still no output.
    INSTALL.call_once(|| {
        let _ = ctrlc::set_handler(|| {
            let mut unfinished = unfinished();
            unfinished.clear();
            std::process::exit(130);
        });
        // A write past the limit on file sizes then fails as one to a full disk does.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(
            signal_hook::consts::SIGXFSZ,
            std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
        );
    });
}
