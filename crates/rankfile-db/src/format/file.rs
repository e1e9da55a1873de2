//! A file of sections, which is mapped into memory and checked page by page as it is used.
//!
//! It holds a header, the sections, and a CRC-32 for each page of those. The checksums start from
//! a seed that the catalogue holds, so a sound file of another segment counts as damaged too.
//!
//! Reading never fails. What is damaged reads as nothing and is remembered, so whoever has read
//! must ask [`MappedFile::check`] before any result leaves the crate.

use std::fs::File;
use std::io::{Cursor, Read, Seek, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use memmap2::Mmap;

use super::VERSION;
use super::numbers::MOST_BITS;
use super::section::NewSection;
use crate::Error;
use crate::cache::prefetch;
use crate::error::At;

const MAGIC: &[u8; 12] = b"rankfile-db\n";
/// Small, since a look-up reads a few bytes in each of many places.
const PAGE: usize = 512;
/// What is written at once may stay in the system's cache as huge pages, which are quick to map.
const WRITTEN_AT_ONCE: u64 = 4 << 20;
/// The header has for each section its bytes, its count of numbers and their width.
const ENTRY: usize = 24;

fn page_hasher(seed: u32, page: usize) -> crc32fast::Hasher {
    crc32fast::Hasher::new_with_initial(seed.wrapping_add(page as u32))
}

/// Writes and syncs a new file, and returns its size.
pub(crate) fn write(path: &Path, seed: u32, sections: Vec<NewSection>) -> Result<u64, Error> {
    let mut header = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    for NewSection { size, count, width, .. } in &sections {
        header.extend([*size, *count, (*width).into()].map(u64::to_le_bytes).concat());
    }
    let header: Box<dyn Read> = Box::new(Cursor::new(header));
    let mut input = sections.into_iter().fold(header, |all, next| Box::new(all.chain(next.bytes)));
    let mut out = File::create_new(path).at(path)?;
    let (mut pages, mut checksums) = (Vec::new(), Vec::new());
    while input.by_ref().take(WRITTEN_AT_ONCE).read_to_end(&mut pages).at(path)? > 0 {
        for page in pages.chunks(PAGE) {
            let mut hasher = page_hasher(seed, checksums.len());
            hasher.update(page);
            checksums.push(hasher.finalize().to_le_bytes());
        }
        out.write_all(&pages).at(path)?;
        pages.clear();
    }
    out.write_all(checksums.as_flattened()).and_then(|()| out.sync_all()).at(path)?;
    out.stream_position().at(path)
}

/// Where a section lies in its file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Section {
    start: usize,
    pub(crate) size: usize,
    pub(crate) count: usize,
    width: u32,
}

#[derive(Debug)]
pub(crate) struct MappedFile {
    path: PathBuf,
    map: Mmap,
    seed: u32,
    /// Where the checksums start.
    end: usize,
    /// A bit for each page.
    is_verified: Box<[AtomicU32]>,
    damage: OnceLock<Error>,
}

impl MappedFile {
    pub(crate) fn open<const N: usize>(
        path: PathBuf,
        size: u64,
        seed: u32,
    ) -> Result<(Self, [Section; N]), Error> {
        let file = File::open(&path).map_err(|cause| Error::of_listed(&path, cause))?;
        let found = file.metadata().at(&path)?.len();
        if found != size {
            return Err(Error::damaged(&path, format_args!("it has {found} bytes, not {size}")));
        }
        #[allow(unsafe_code)]
        // SAFETY: No writer changes a file that a catalogue lists. It only unlinks one, which
        // leaves a mapping as it is.
        let map = unsafe { Mmap::map(&file) }.at(&path)?;
        let pages = map.len().div_ceil(PAGE + 4);
        let (end, damage) = (map.len().saturating_sub(4 * pages), OnceLock::new());
        let is_verified = (0..pages.div_ceil(32)).map(|_| AtomicU32::new(0)).collect();
        let file = Self { path, map, seed, end, is_verified, damage };
        let sections = file.read_header();
        file.check()?;
        let sections = sections.ok_or_else(|| Error::damaged(&file.path, "its header is wrong"))?;
        Ok((file, sections))
    }

    fn read_header<const N: usize>(&self) -> Option<[Section; N]> {
        let mut start = MAGIC.len() + 4 + N * ENTRY;
        let header = self.verified(0..start)?.strip_prefix(MAGIC)?;
        let (numbers, _) = header.strip_prefix(&VERSION.to_le_bytes())?.as_chunks();
        let mut sections = [Section::default(); N];
        for (section, entry) in sections.iter_mut().zip(numbers.as_chunks::<3>().0) {
            let [size, count, width] = entry.map(|it| usize::try_from(u64::from_le_bytes(it)).ok());
            let width = u32::try_from(width?).ok().filter(|&width| width <= MOST_BITS)?;
            *section = Section { start, size: size?, count: count?, width };
            start = start.checked_add(section.size)?;
            if count?.checked_mul(width as usize)? / 8 > size? || count? > u32::MAX as usize {
                return None;
            }
        }
        (start == self.end).then_some(sections)
    }

    /// The first damage that any reading has met.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.damage.get().map_or(Ok(()), |damage| Err(damage.clone()))
    }

    pub(crate) fn verify_all(&self) -> Result<(), Error> {
        self.verified(0..self.end);
        self.check()
    }

    /// Passes on what a decoder has read, and notes damage if that is nothing.
    #[inline]
    pub(crate) fn require<T>(&self, decoded: Option<T>) -> Option<T> {
        if decoded.is_none() {
            self.note_damage("what it holds makes no sense");
        }
        decoded
    }

    #[cold]
    fn note_damage(&self, cause: &str) {
        self.damage.get_or_init(|| Error::damaged(&self.path, cause));
    }

    #[inline]
    fn verified(&self, range: Range<usize>) -> Option<&[u8]> {
        let bytes = self.map[..self.end].get(range.clone())?;
        for page in range.start / PAGE..range.end.div_ceil(PAGE) {
            if self.is_verified[page / 32].load(Ordering::Relaxed) >> (page % 32) & 1 == 0 {
                self.verify(page)?;
            }
        }
        Some(bytes)
    }

    #[cold]
    fn verify(&self, page: usize) -> Option<()> {
        let (start, mut hasher) = (page * PAGE, page_hasher(self.seed, page));
        // A page that a look-up meets is seldom in the cache, and nor is its checksum.
        prefetch(&self.map, self.end + 4 * page);
        (start..start + PAGE).step_by(64).for_each(|line| prefetch(&self.map, line));
        hasher.update(&self.map[start..self.end.min(start + PAGE)]);
        // A fuzzer would get no further than the checksums.
        if !self.map[self.end + 4 * page..].starts_with(&hasher.finalize().to_le_bytes())
            && !cfg!(fuzzing)
        {
            self.note_damage(&format!("the checksum of the bytes from {start} on is wrong"));
            return None;
        }
        self.is_verified[page / 32].fetch_or(1 << (page % 32), Ordering::Relaxed);
        Some(())
    }

    #[inline]
    pub(crate) fn bytes(&self, section: Section, range: Range<u64>) -> &[u8] {
        let is_inside = range.start <= range.end && range.end <= section.size as u64;
        let place = || section.start + range.start as usize..section.start + range.end as usize;
        self.require(is_inside.then(place).and_then(|it| self.verified(it))).unwrap_or_default()
    }

    pub(crate) fn whole(&self, section: Section) -> &[u8] {
        self.bytes(section, 0..section.size as u64)
    }

    /// The number of `width` bits that starts at bit `start`.
    #[inline]
    pub(crate) fn bits(&self, section: Section, start: u64, width: u32) -> u64 {
        let eight = self.bytes(section, start / 8..start / 8 + 8).first_chunk();
        eight.map_or(0, |&eight| u64::from_le_bytes(eight) >> (start % 8) & !(u64::MAX << width))
    }

    #[inline]
    pub(crate) fn number(&self, section: Section, index: usize) -> u64 {
        self.require((index < section.count).then_some(())).map_or(0, |()| {
            self.bits(section, index as u64 * u64::from(section.width), section.width)
        })
    }

    /// From one number of a section of offsets to the next.
    #[inline]
    pub(crate) fn span(&self, offsets: Section, index: usize) -> Range<u64> {
        self.number(offsets, index)..self.number(offsets, index + 1)
    }

    /// How many numbers of a sorted section are below `limit`.
    pub(crate) fn count_below(&self, section: Section, limit: u64) -> usize {
        self.search(section, 0..section.count, limit)
    }

    /// The first place in `range` whose number is not below `limit`, or its end.
    fn search(&self, section: Section, range: Range<usize>, limit: u64) -> usize {
        let Range { start: mut low, end: mut high } = range;
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.number(section, middle) < limit {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        low
    }

    /// Where a key is in a sorted section of keys. Keys are spread evenly, so the search starts
    /// around where it should be, and touches a page or two.
    pub(crate) fn find_key(&self, section: Section, key: u32) -> Option<usize> {
        let (key, count) = (u64::from(key), section.count);
        let (guess, reach) = (((key * count as u64) >> u32::BITS) as usize, count.isqrt());
        let near = guess.saturating_sub(reach)..count.min(guess + reach);
        let place = match self.search(section, near.clone(), key) {
            place if place == near.start => self.search(section, 0..place, key),
            place if place == near.end => self.search(section, place..count, key),
            place => place,
        };
        (place < count && self.number(section, place) == key).then_some(place)
    }
}
