//! A column of numbers or short words, of which few differ.

use std::collections::HashMap;

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int32Type, Int64Type};
use arrow_schema::DataType;
use bytes::Bytes;
use parquet::basic::Type;
use parquet::column::writer::ColumnCloseResult;
use parquet::data_type::ByteArray;
use parquet::errors::Result;
use parquet::file::statistics::{Statistics, ValueStatistics};
use parquet::schema::types::ColumnDescPtr;

use super::pages::{Pages, Values, Workspace};
use super::{runs, texts};

const PAGE_ROWS: usize = 32 << 10;
const RECENT_BITS: u32 = 13;

pub(super) struct DictionaryColumn {
    pages: Pages,
    dictionary: Dictionary,
    /// The places of the next page's values.
    places: Vec<u32>,
}

/// Values are known by keys of 64 bits.
struct Dictionary {
    /// As the dictionary's page has them.
    values: Vec<u8>,
    size: u32,
    places: HashMap<u64, u32>,
    /// Nearly all keys are found here. The map's hash is slower, but no input can make it crawl.
    recent: Box<[(u64, u32); 1 << RECENT_BITS]>,
}

impl Dictionary {
    fn new() -> Self {
        let mut recent = Box::new([(0, 0); 1 << RECENT_BITS]);
        // Each slot starts with a key that does not belong there.
        recent[0].0 = 1;
        Self { values: Vec::new(), size: 0, places: HashMap::new(), recent }
    }

    /// The place of a value. If it is new, `write` appends it.
    #[inline]
    fn place(&mut self, key: u64, write: impl FnOnce(&mut Vec<u8>)) -> u32 {
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize;
        if self.recent[slot].0 != key {
            self.recent[slot] = (key, self.find_or_add(key, write));
        }
        self.recent[slot].1
    }

    #[cold]
    fn find_or_add(&mut self, key: u64, write: impl FnOnce(&mut Vec<u8>)) -> u32 {
        let place = *self.places.entry(key).or_insert(self.size);
        if place == self.size { self.add(write) } else { place }
    }

    #[cold]
    fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> u32 {
        write(&mut self.values);
        self.size += 1;
        self.size - 1
    }

    /// The place of the `length` bytes that `text` starts with.
    #[inline]
    fn place_of_text(&mut self, text: &[u8], length: usize) -> u32 {
        let write = |out: &mut Vec<u8>| texts::write_plain(&text[..length], out);
        match text.first_chunk() {
            Some(&word) if length < 8 => {
                let letters = u64::from_le_bytes(word) & ((1 << (8 * length)) - 1);
                self.place(letters | (length as u64) << 56, write)
            }
            None => {
                let mut word = [0, 0, 0, 0, 0, 0, 0, length as u8];
                word[..length].copy_from_slice(&text[..length]);
                self.place(u64::from_le_bytes(word), write)
            }
            // No column of ours has such a word, and a dictionary may hold one twice.
            Some(_) => self.add(write),
        }
    }

    fn statistics(&self, kind: Type, nulls: u64) -> Statistics {
        fn of<T: PartialOrd + Copy, V>(
            values: impl Iterator<Item = T> + Clone,
            nulls: u64,
            [least, most]: [fn(T) -> V; 2],
        ) -> ValueStatistics<V> {
            let min = values.clone().reduce(|min, next| if next < min { next } else { min });
            let max = values.reduce(|max, next| if next > max { next } else { max });
            ValueStatistics::new(min.map(least), max.map(most), None, Some(nulls), false)
        }
        let (fours, eights) = (self.values.as_chunks().0.iter(), self.values.as_chunks().0.iter());
        match kind {
            Type::INT32 => of(fours.map(|&it| i32::from_le_bytes(it)), nulls, [|it| it; 2]).into(),
            Type::INT64 => of(eights.map(|&it| i64::from_le_bytes(it)), nulls, [|it| it; 2]).into(),
            Type::DOUBLE => {
                let numbers = eights.map(|&it| f64::from_le_bytes(it));
                let has_nan = numbers.clone().any(f64::is_nan);
                // The format asks for bounds that take in both zeros.
                let bounds: [fn(f64) -> f64; 2] = [|it| -(0.0 - it), |it| it + 0.0];
                let statistics = of(numbers.filter(|_| !has_nan), nulls, bounds);
                statistics.with_nan_count((!has_nan).then_some(0)).into()
            }
            _ => of(texts::read_plain(&self.values), nulls, [ByteArray::from; 2]).into(),
        }
    }
}

impl DictionaryColumn {
    pub(super) fn new() -> Self {
        let pages = Pages::new(Values::Places);
        Self { pages, dictionary: Dictionary::new(), places: Vec::new() }
    }

    /// Takes an array of text, of `f64`, or of signed integers.
    pub(super) fn write(&mut self, array: &dyn Array, workspace: &mut Workspace) -> Result<()> {
        match array.data_type() {
            DataType::Int32 => {
                self.add_numbers(
                    array,
                    array.as_primitive::<Int32Type>().values(),
                    i32::to_le_bytes,
                );
            }
            DataType::Int64 => {
                self.add_numbers(
                    array,
                    array.as_primitive::<Int64Type>().values(),
                    i64::to_le_bytes,
                );
            }
            DataType::Float64 => {
                self.add_numbers(
                    array,
                    array.as_primitive::<Float64Type>().values(),
                    f64::to_le_bytes,
                );
            }
            _ => self.add_texts(array),
        }
        if self.pages.pending_rows() >= PAGE_ROWS { self.end_page(workspace) } else { Ok(()) }
    }

    fn add_numbers<T: Copy, const N: usize>(
        &mut self,
        array: &dyn Array,
        numbers: &[T],
        to_bytes: impl Fn(T) -> [u8; N],
    ) {
        self.pages.add_rows(array.len(), array.nulls(), |rows| {
            self.places.extend(numbers[rows].iter().map(|&number| {
                let (bytes, mut key) = (to_bytes(number), [0; 8]);
                key[..N].copy_from_slice(&bytes);
                self.dictionary.place(u64::from_le_bytes(key), move |out| out.extend(bytes))
            }));
        });
    }

    fn add_texts(&mut self, array: &dyn Array) {
        let texts = array.as_string::<i32>();
        let (offsets, bytes) = (texts.value_offsets(), texts.value_data());
        self.pages.add_rows(array.len(), array.nulls(), |rows| {
            self.places.extend(offsets[rows.start..=rows.end].windows(2).map(|ends| {
                self.dictionary
                    .place_of_text(&bytes[ends[0] as usize..], (ends[1] - ends[0]) as usize)
            }));
        });
    }

    fn end_page(&mut self, workspace: &mut Workspace) -> Result<()> {
        self.pages.end_page(workspace, |page| {
            runs::write_places(&self.places, self.dictionary.size, page);
            self.places.clear();
        })
    }

    pub(super) fn close(
        mut self,
        column: ColumnDescPtr,
        workspace: &mut Workspace,
    ) -> Result<(Bytes, ColumnCloseResult)> {
        self.end_page(workspace)?;
        let statistics =
            self.dictionary.statistics(column.physical_type(), self.pages.null_count());
        let dictionary = (&self.dictionary.values[..], self.dictionary.size);
        self.pages.close(workspace, column, Some(dictionary), statistics)
    }
}
