//! Where a table's bytes come from. No file is mapped into memory, since one that shrinks would
//! then kill the process.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Fault, checksum};

const MOST_BYTES_HELD: u64 = 1 << 30;

/// Some systems let a process open only 256 files, and a full set has over 3,000.
const MOST_FILES_OPEN: u64 = 192;

/// What the tables of one set have used.
#[derive(Default)]
pub(crate) struct Budget {
    bytes: AtomicU64,
    files: AtomicU64,
}

fn claim(used: &AtomicU64, amount: u64, limit: u64) -> bool {
    let is_granted = used.fetch_add(amount, Ordering::Relaxed) + amount <= limit;
    if !is_granted {
        used.fetch_sub(amount, Ordering::Relaxed);
    }
    is_granted
}

pub(super) enum Storage {
    Held(Vec<u8>),
    Open {
        file: File,
        length: u64,
    },
    /// The file is opened for each read.
    Closed {
        path: PathBuf,
        length: u64,
    },
}

impl Storage {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        match metadata.len() {
            ..=checksum::LARGEST_FILE => fs::read(path).map(Self::Held),
            length => Ok(Self::Open { file: File::open(path)?, length }),
        }
    }

    /// The fastest storage of the same file that the budget still allows.
    pub(super) fn within(self, budget: &Budget, path: &Path) -> io::Result<Self> {
        let length = self.len();
        Ok(if self.whole().is_some() && claim(&budget.bytes, length, MOST_BYTES_HELD) {
            self
        } else if claim(&budget.files, 1, MOST_FILES_OPEN) {
            Self::Open { file: File::open(path)?, length }
        } else {
            Self::Closed { path: path.into(), length }
        })
    }

    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Held(bytes) => bytes.len() as u64,
            Self::Open { length, .. } | Self::Closed { length, .. } => *length,
        }
    }

    pub(super) fn whole(&self) -> Option<&[u8]> {
        if let Self::Held(bytes) = self { Some(bytes) } else { None }
    }

    #[inline(always)]
    pub(super) fn read(&self, start: u64, length: usize) -> Result<Cow<'_, [u8]>, Fault> {
        match self {
            Self::Held(bytes) => {
                let rest = usize::try_from(start).ok().and_then(|start| bytes.get(start..));
                Ok(rest.and_then(|rest| rest.get(..length)).ok_or(Fault::CUT_OFF)?.into())
            }
            Self::Open { file, .. } => Ok(read_at(file, start, length)?.into()),
            Self::Closed { path, .. } => Ok(read_at(&File::open(path)?, start, length)?.into()),
        }
    }
}

#[cfg(unix)]
fn read_at(file: &File, start: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    std::os::unix::fs::FileExt::read_exact_at(file, &mut bytes, start)?;
    Ok(bytes)
}

#[cfg(not(unix))]
fn read_at(mut file: &File, start: u64, length: usize) -> io::Result<Vec<u8>> {
    use std::io::{Read, Seek};

    // Threads share a file's place, so they must take turns.
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    let mut bytes = vec![0; length];
    file.seek(io::SeekFrom::Start(start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_changes_only_where_the_bytes_come_from() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, b"abcdef").unwrap();
        for (bytes, files) in [(0, 0), (MOST_BYTES_HELD, 0), (MOST_BYTES_HELD, MOST_FILES_OPEN)] {
            let budget = Budget { bytes: bytes.into(), files: files.into() };
            let storage = Storage::open(file.path()).unwrap().within(&budget, file.path()).unwrap();
            assert_eq!(storage.whole().is_some(), bytes == 0);
            assert_eq!(matches!(storage, Storage::Closed { .. }), files > 0);
            assert_eq!(*storage.read(2, 3).unwrap(), *b"cde");
            assert!(matches!(storage.read(4, 3), Err(Fault::Damaged(_))));
        }
    }
}
