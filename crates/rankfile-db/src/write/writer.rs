use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rankfile_pgn::pipeline::{Fault, Pipeline};
use rustc_hash::FxHashSet;

use super::builder::{Builder, is_large, should_take_in};
use super::{Digest, Stage, Staged, copies, folder, parquet};
use crate::database::{all_cores, verify_part};
use crate::error::At;
use crate::format::catalog::{Catalog, Entry, Part, groups};
use crate::format::file;
use crate::query::Sieve;
use crate::segment::Segment;
use crate::{Database, Error, ErrorKind, Input};

/// The one program that may change a database, for as long as this lives.
///
/// Each change is all or nothing, even if the process is killed or the disk is full.
#[derive(Debug)]
pub struct Writer {
    folder: PathBuf,
    threads: usize,
    /// Whether it has made the database, and has committed nothing to it.
    is_provisional: bool,
    lock: File,
}

/// What became of the sound games of an import that passed its filters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// They were added.
    pub added: u64,
    /// They had been imported from the same file before.
    pub known: u64,
    /// They were left out as copies.
    pub duplicates: u64,
}

impl Writer {
    /// Opens a database to change it.
    ///
    /// # Errors
    ///
    /// If the path is no sound database, or another writer is at work.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = path.as_ref();
        Catalog::read(folder)?;
        let lock = folder::lock(folder)?;
        folder::sweep(folder);
        Ok(Self { folder: folder.into(), threads: all_cores(), is_provisional: false, lock })
    }

    /// The same, but it makes the database if there is none. Unless something is committed to that,
    /// it is deleted again.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open) has, and if the folder cannot be made.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let is_new = folder::create(path.as_ref())?;
        let mut writer = Self::open(path)?;
        writer.is_provisional = is_new && Catalog::read(&writer.folder)? == Catalog::default();
        Ok(writer)
    }

    /// How many threads it uses; all cores by default.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Adds the sound games of some PGN files, and returns the faults of the others too. A
    /// [`Stage`] has more options.
    ///
    /// # Errors
    ///
    /// As [`Stage::read`] and [`commit`](Self::commit) have.
    pub fn import(
        &mut self,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(Imported, Vec<Fault>), Error> {
        let (paths, mut faults) = (Vec::from_iter(files), Vec::new());
        let paths = || paths.iter().map(AsRef::as_ref);
        let digests = paths().map(|path| File::open(path).and_then(Digest::of_file).at(path));
        let inputs = paths().map(|path| Input::Pgn(path.display().to_string(), File::open(path)));
        let stage = Stage::new(&self.folder).threads(self.threads);
        let (staged, _) =
            stage.read(&digests.collect::<Result<Vec<_>, _>>()?, inputs, |chunk| {
                faults.extend(chunk.faults().cloned());
                Ok::<_, Error>(())
            })?;
        Ok((self.commit(vec![staged], false)?, faults))
    }

    /// Adds staged games in one step, in this order. With `dedupe`, it leaves out those that are
    /// copies, by the default [`CopyRule`](rankfile_pgn::CopyRule), of others or of games that are
    /// there.
    ///
    /// # Errors
    ///
    /// If the database has changed since they were staged, is damaged, or cannot be written.
    pub fn commit(&mut self, staged: Vec<Staged>, dedupe: bool) -> Result<Imported, Error> {
        let mut catalog = Catalog::read(&self.folder)?;
        if staged.iter().any(|staged| staged.base != catalog.next_number) {
            let cause = "the database was changed while games were being staged for it";
            return Err(Error::new(ErrorKind::Busy, &self.folder, cause));
        }
        let mut new = self.open_staged(&staged)?;
        let live =
            |new: &[(_, Segment)]| new.iter().map(|(_, it)| u64::from(it.len())).sum::<u64>();
        let unknown = live(&new);
        let repeated: u64 = new.iter().map(|(_, it)| u64::from(it.entry.removed)).sum();
        if dedupe {
            let old = Database::open(&self.folder)?;
            let old: Vec<_> = old.members.iter().map(|member| &*member.segment).collect();
            copies::mark(
                &old,
                &mut Vec::from_iter(new.iter_mut().map(|(_, it)| it)),
                self.threads,
            )?;
        }
        let known = repeated + staged.iter().map(|staged| staged.known).sum::<u64>();
        let imported = Imported { added: live(&new), known, duplicates: unknown - live(&new) };

        let (mut ready, mut new) = (Vec::new(), new.into_iter());
        for group in staged.iter().flat_map(|staged| groups(&staged.entries)) {
            let group: Vec<_> = new.by_ref().take(group.len()).collect();
            if group.iter().all(|(_, segment)| segment.entry.removed == 0) {
                ready.extend(group.into_iter().map(|(staging, segment)| (staging, segment.entry)));
            } else {
                ready.extend(self.rewrite(group.into_iter().map(|(_, segment)| Ok(segment)))?);
            }
        }
        self.adopt(ready, &mut catalog)?;
        self.finish(catalog).map(|()| imported)
    }

    /// Each with its folder. The games of a file that an earlier stage has read are marked removed.
    fn open_staged(&self, staged: &[Staged]) -> Result<Vec<(PathBuf, Segment)>, Error> {
        let (mut segments, mut earlier) = (Vec::new(), FxHashSet::default());
        for Staged { name, entries, .. } in staged {
            let (staging, mut sources) = (self.folder.join(folder::STAGING).join(name), Vec::new());
            for entry in entries {
                let mut segment = Segment::open(&staging, entry)?;
                sources.extend(segment.runs().iter().map(|run| run.source));
                if sources.iter().any(|source| earlier.contains(source)) {
                    let again =
                        segment.provenance().filter(|(_, (source, _))| earlier.contains(source));
                    segment.remove(again.map(|(row, _)| row).collect::<Vec<_>>());
                }
                segment.check()?;
                segments.push((staging.clone(), segment));
            }
            earlier.extend(sources);
        }
        Ok(segments)
    }

    /// Removes the games that a pipeline takes, and returns how many they were. Their room is given
    /// back by [`compact`](Self::compact).
    ///
    /// # Errors
    ///
    /// If the database is damaged or cannot be written.
    pub fn remove(&mut self, pipeline: &Pipeline) -> Result<u64, Error> {
        let mut catalog = Catalog::read(&self.folder)?;
        let mut doomed = vec![Vec::new(); catalog.segments.len()];
        let (limit, mut count) = (pipeline.most_games().unwrap_or(u64::MAX), 0);
        let database = Database::open(&self.folder)?.threads(self.threads);
        Sieve::new(&database, pipeline.filter()).for_each_passing(|member, mut rows| {
            rows.truncate((limit - count).try_into().unwrap_or(usize::MAX));
            count += rows.len() as u64;
            doomed[member].extend(rows);
            if count == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        drop(database);

        let (staging, revision) = (folder::new_staging(&self.folder)?, catalog.take_number());
        let mut moves = Vec::new();
        for (entry, rows) in catalog.segments.iter_mut().zip(doomed).filter(|it| !it.1.is_empty()) {
            let mut segment = Segment::open(&self.folder, entry)?;
            segment.remove(rows);
            *entry = Entry { revision, ..segment.entry };
            let [list, tags] = [Part::Removed, Part::Tags].map(|part| entry.path(&staging, part));
            let mut bytes = Vec::new();
            segment.removed.serialize_into(&mut bytes).at(&list)?;
            entry.removed_bytes =
                file::write(&list, entry.seed ^ entry.removed, vec![bytes.into()])?;
            (entry.tags_bytes, entry.tags_checksum) = parquet::write(&segment, &tags)?;
            moves.extend([
                (list, entry.path(&self.folder, Part::Removed)),
                (tags, entry.path(&self.folder, Part::Tags)),
            ]);
        }
        moves.iter().try_for_each(|(from, to)| fs::rename(from, to).at(to))?;
        self.finish(catalog).map(|()| count)
    }

    /// Gives back the room of removed games, and merges small segments and indices. It also writes anew an index
    /// or a table of tags that is damaged.
    ///
    /// # Errors
    ///
    /// If the games themselves are damaged, or the database cannot be written.
    pub fn compact(&mut self) -> Result<(), Error> {
        let mut catalog = Catalog::read(&self.folder)?;
        let (all, mut first) = (&catalog.segments, 0);
        for group in groups(all) {
            let is_flawed = |entry: &Entry| {
                entry.removed > 0
                    || entry
                        .parts()
                        .any(|part| verify_part(&self.folder, group, entry, part).is_err())
            };
            if !group.iter().rev().skip(1).all(is_large)
                || should_take_in(group, &all[first + group.len()..])
                || group.iter().any(is_flawed)
            {
                break;
            }
            first += group.len();
        }
        // All that follow are written anew too, so that the names go on sorting as the games do.
        let old = catalog.segments.split_off(first);
        let new = self.rewrite(old.iter().map(|entry| Segment::open(&self.folder, entry)))?;
        self.adopt(new, &mut catalog)?;
        self.finish(catalog)
    }

    /// Stages the rows of these segments that are not removed.
    fn rewrite(
        &self,
        segments: impl IntoIterator<Item = Result<Segment, Error>>,
    ) -> Result<Vec<(PathBuf, Entry)>, Error> {
        let staging = folder::new_staging(&self.folder)?;
        let mut builder = Builder::new(&staging, self.threads);
        segments.into_iter().try_for_each(|segment| builder.copy(&segment?))?;
        Ok(builder.finish()?.into_iter().map(|entry| (staging.clone(), entry)).collect())
    }

    /// Moves staged segments into the database's folder, and lists them.
    fn adopt(&self, staged: Vec<(PathBuf, Entry)>, catalog: &mut Catalog) -> Result<(), Error> {
        for (staging, entry) in staged {
            let adopted = Entry { number: catalog.take_number(), ..entry };
            for part in entry.parts() {
                let to = adopted.path(&self.folder, part);
                fs::rename(entry.path(&staging, part), &to).at(&to)?;
            }
            catalog.segments.push(adopted);
        }
        Ok(())
    }

    fn finish(&mut self, catalog: Catalog) -> Result<(), Error> {
        let is_changed = catalog.segments != Catalog::read(&self.folder)?.segments;
        self.is_provisional = false;
        let committed = if is_changed { catalog.commit(&self.folder) } else { Ok(()) };
        folder::sweep(&self.folder);
        committed
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        folder::sweep(&self.folder);
        if self.is_provisional {
            folder::delete_empty(&self.folder);
        }
        // A forked child shares the lock, and closing the file would leave it with that child.
        let _ = self.lock.unlock();
    }
}
