use std::fmt;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::material::Material;
use crate::table::{Budget, Metric, Table};
use crate::{TablebaseError, TablebaseErrorKind};

/// A set of tables. Each is opened when it is first needed, and many threads may probe at once.
///
/// A table of up to 16 MiB is checked against its checksum, and is kept in memory as long as all
/// such take no more than 1 GiB. Of any other, a probe reads only the few bytes that it needs.
pub struct Tablebases {
    slots: Vec<Slot>,
    /// The slot of each metric, for a table's material and for its mirror image.
    places: FxHashMap<Material, [Option<usize>; 2]>,
    max_pieces: usize,
    checksums: bool,
    budget: Budget,
}

struct Slot {
    path: PathBuf,
    table: OnceLock<Result<Table>>,
    /// Held while the table is opened, so that threads do not all read it.
    opening: Mutex<()>,
}

impl Tablebases {
    /// No tables.
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            places: FxHashMap::default(),
            max_pieces: 0,
            checksums: true,
            budget: Budget::default(),
        }
    }

    /// The tables in some folders.
    ///
    /// # Errors
    ///
    /// If a folder cannot be listed.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut tablebases = Self::new();
        folders.into_iter().try_for_each(|folder| tablebases.add_folder(folder).map(drop))?;
        Ok(tablebases)
    }

    /// Whether a table of up to 16 MiB is checked against its checksum when it is opened, as it
    /// is by default. Without that, damage may give a wrong answer, though never a panic.
    #[must_use]
    pub fn checksums(self, checksums: bool) -> Self {
        Self { checksums, ..self }
    }

    /// Adds the tables in a folder, but not those in its folders, and returns their number.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Result<usize> {
        let folder = folder.as_ref();
        let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
        let paths: io::Result<Vec<_>> = list();
        let mut paths = paths.map_err(|error| TablebaseError::unreadable(folder, error))?;
        paths.sort();
        Ok(paths.iter().filter(|path| self.add_file(path)).count())
    }

    /// Adds a file if it is named as a table is, such as `KQvKR.rtbw` or `KQvKR.rtbz`, and returns
    /// whether it is. Of two files for one table the first counts.
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let Some((material, metric)) = identify(path) else { return false };
        if self.place(material, metric).is_none() {
            for key in [material, material.mirrored()] {
                self.places.entry(key).or_default()[metric as usize] = Some(self.slots.len());
            }
            // The working directory may change before the table is opened.
            let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
            self.slots.push(Slot { path, table: OnceLock::new(), opening: Mutex::new(()) });
            self.max_pieces = self.max_pieces.max(material.pieces());
        }
        true
    }

    /// The most pieces in any table, kings included; 0 if there is none.
    pub fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    #[inline]
    fn place(&self, material: Material, metric: Metric) -> Option<usize> {
        self.places.get(&material)?[metric as usize]
    }

    #[inline]
    pub(crate) fn table(&self, material: Material, metric: Metric) -> Result<&Table> {
        match self.place(material, metric).and_then(|place| self.slots[place].table.get()) {
            Some(Ok(table)) => Ok(table),
            _ => self.open_table(material, metric),
        }
    }

    #[cold]
    fn open_table(&self, material: Material, metric: Metric) -> Result<&Table> {
        let Some(place) = self.place(material, metric) else {
            let message = format!("the table {material}.{} is missing", metric.extension());
            return Err(TablebaseError::new(TablebaseErrorKind::Missing, message));
        };
        let slot = &self.slots[place];
        let _opening = slot.opening.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = match slot.table.get() {
            Some(outcome) => outcome,
            None => match Table::open(&slot.path, material, metric, self.checksums, &self.budget) {
                // This may pass, so it is not remembered.
                Err(error) if error.kind() == TablebaseErrorKind::Unreadable => return Err(error),
                outcome => slot.table.get_or_init(|| outcome),
            },
        };
        outcome.as_ref().map_err(Clone::clone)
    }
}

fn identify(path: &Path) -> Option<(Material, Metric)> {
    let extension = path.extension()?;
    let is_named = |metric: &Metric| extension.eq_ignore_ascii_case(metric.extension());
    let metric = [Metric::Wdl, Metric::Dtz].into_iter().find(is_named)?;
    Some((Material::from_name(path.file_stem()?.to_str()?)?, metric))
}

impl Default for Tablebases {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebases({} tables of up to {} pieces)", self.slots.len(), self.max_pieces)
    }
}
