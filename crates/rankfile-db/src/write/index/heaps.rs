//! Numbers that are dealt into heaps by their highest bits. What outgrows memory goes to a file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::cache::prefetch;
use crate::format::numbers::bits_for;

/// The numbers that all heaps together keep in memory.
const MOST_HELD: usize = 1 << 23;

pub(super) struct Heaps {
    folder: PathBuf,
    /// So many bits choose a heap.
    pub(super) bits: u32,
    /// The numbers that a heap holds before they go to the file, as one block.
    block: usize,
    heaps: Vec<Heap>,
    file: Option<Mutex<File>>,
    blocks: u64,
}

struct Heap {
    /// The places of its blocks in the file.
    blocks: Vec<u64>,
    held: Vec<[u8; 8]>,
}

impl Heaps {
    /// Heaps for the postings of so many games: each small enough to be sorted in the cache, but
    /// few enough that the ends of all stay there.
    pub(super) fn new(folder: &Path, games: u32) -> Self {
        let bits = bits_for(games.into()).saturating_sub(12).clamp(8, 10);
        let block = MOST_HELD >> bits;
        // To grow would copy them, and touch twice the pages. Those that are not used cost nothing.
        let room = block.min((64 * games as usize) >> bits);
        let new = |_| Heap { blocks: Vec::new(), held: Vec::with_capacity(room) };
        let heaps = (0..1 << bits).map(new).collect();
        Self { folder: folder.into(), bits, block, heaps, file: None, blocks: 0 }
    }

    pub(super) fn count(&self) -> usize {
        self.heaps.len()
    }

    /// How many numbers all heaps have.
    pub(super) fn numbers(&self) -> u64 {
        (0..self.count()).map(|heap| self.numbers_in(heap) as u64).sum()
    }

    pub(super) fn numbers_in(&self, heap: usize) -> usize {
        self.heaps[heap].blocks.len() * self.block + self.heaps[heap].held.len()
    }

    pub(super) fn extend(&mut self, numbers: &[u64]) -> io::Result<()> {
        for number in numbers {
            let heap = (number >> (u64::BITS - self.bits)) as usize;
            let held = &mut self.heaps[heap].held;
            held.push(number.to_ne_bytes());
            // The processor cannot follow so many streams by itself.
            prefetch(held, held.len() + 8);
            if held.len() == self.block {
                self.spill(heap)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn spill(&mut self, heap: usize) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile_in(&self.folder)?.into()),
        };
        let Heap { blocks, held } = &mut self.heaps[heap];
        file.get_mut().unwrap_or_else(PoisonError::into_inner).write_all(held.as_flattened())?;
        held.clear();
        blocks.push(self.blocks);
        self.blocks += 1;
        Ok(())
    }

    /// Gives `visit` the numbers of a heap, in the order that they came and a block at a time.
    pub(super) fn for_each(&self, heap: usize, mut visit: impl FnMut(&[u64])) -> io::Result<()> {
        let (Heap { blocks, held }, mut bytes, mut numbers) = (&self.heaps[heap], vec![], vec![]);
        let mut show = |bytes: &[[u8; 8]]| {
            numbers.clear();
            numbers.extend(bytes.iter().map(|&number| u64::from_ne_bytes(number)));
            visit(&numbers);
        };
        for (block, shared) in blocks.iter().zip(self.file.iter().cycle()) {
            bytes.resize(self.block, [0; 8]);
            let mut file = shared.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(block * size_of_val(&bytes[..]) as u64))?;
            file.read_exact(bytes.as_flattened_mut())?;
            drop(file);
            show(&bytes);
        }
        show(held);
        Ok(())
    }

    /// The numbers of a heap, in the order that they came.
    pub(super) fn read(&self, heap: usize) -> io::Result<Vec<u64>> {
        let mut numbers = Vec::with_capacity(self.numbers_in(heap));
        self.for_each(heap, |some| numbers.extend_from_slice(some)).map(|()| numbers)
    }
}

#[test]
fn what_went_to_the_file_comes_back_in_order() {
    let mut heaps = Heaps { block: 7, ..Heaps::new(&std::env::temp_dir(), 1) };
    let numbers: Vec<_> = (0..9000_u64).map(|it| it.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
    heaps.extend(&numbers).unwrap();
    assert!(heaps.blocks > 1000 && heaps.numbers() == 9000);
    for heap in 0..heaps.count() {
        let own = numbers.iter().filter(|&number| number >> 56 == heap as u64);
        assert!(heaps.read(heap).unwrap().iter().eq(own));
    }
}
