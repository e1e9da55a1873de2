//! Sections on their way to a file.

use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use super::numbers::{BitWriter, bits_for};

/// A spool that outgrows this goes to a file.
const MOST_HELD: usize = 32 << 20;

/// Bytes, or numbers of one width.
pub(crate) struct NewSection {
    pub(super) bytes: Box<dyn Read>,
    pub(super) size: u64,
    pub(super) count: u64,
    pub(super) width: u32,
}

impl NewSection {
    pub(crate) fn of_numbers(numbers: impl IntoIterator<Item = u64, IntoIter: Clone>) -> Self {
        let (numbers, mut bits, mut count) = (numbers.into_iter(), BitWriter::default(), 0);
        let width = bits_for(numbers.clone().fold(0, |all, number| all | number));
        for number in numbers {
            bits.push(number, width);
            count += 1;
        }
        Self { count, width, ..bits.finish().into() }
    }
}

impl From<Vec<u8>> for NewSection {
    fn from(bytes: Vec<u8>) -> Self {
        Self { size: bytes.len() as u64, bytes: Box::new(Cursor::new(bytes)), count: 0, width: 0 }
    }
}

/// A section that may be too large for memory.
pub(crate) struct Spool {
    file: SpooledTempFile,
    size: u64,
    /// What has not yet gone to the file.
    bits: BitWriter,
    count: u64,
    width: u32,
}

impl Spool {
    pub(crate) fn of_bytes(folder: &Path) -> Self {
        Self::of_numbers(folder, 0)
    }

    pub(crate) fn of_numbers(folder: &Path, width: u32) -> Self {
        let file = tempfile::spooled_tempfile_in(MOST_HELD, folder);
        Self { file, size: 0, bits: BitWriter::default(), count: 0, width }
    }

    /// The bytes so far.
    pub(crate) fn size(&self) -> u64 {
        self.size + self.bits.bits() / 8
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bits.whole_bytes().extend_from_slice(bytes);
        self.pass_on()
    }

    pub(crate) fn extend(&mut self, numbers: impl IntoIterator<Item = u64>) -> io::Result<()> {
        for number in numbers {
            self.bits.push(number, self.width);
            self.count += 1;
        }
        self.pass_on()
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let bytes = self.bits.whole_bytes();
        if bytes.len() >= 1 << 16 {
            self.file.write_all(bytes)?;
            self.size += bytes.len() as u64;
            bytes.clear();
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> io::Result<NewSection> {
        let Self { mut file, size, bits, count, width } = self;
        let rest = NewSection::from(bits.finish());
        file.rewind()?;
        let bytes = Box::new(file.chain(rest.bytes));
        Ok(NewSection { bytes, size: size + rest.size, count, width })
    }
}

#[test]
fn a_spool_holds_what_a_section_in_memory_does() {
    let numbers = (0..200_000_u64).map(|it| it * 7919 % 5003);
    let mut spool = Spool::of_numbers(&std::env::temp_dir(), 13);
    for some in Vec::from_iter(numbers.clone()).chunks(999) {
        spool.extend(some.iter().copied()).unwrap();
    }
    let [spooled, held] =
        [spool.finish().unwrap(), NewSection::of_numbers(numbers)].map(|mut it| {
            let mut bytes = Vec::new();
            it.bytes.read_to_end(&mut bytes).unwrap();
            (bytes, it.size, it.count, it.width)
        });
    assert!(spooled == held);
}
