//! Gathers the tags of a new segment, in the form that [`Tags`](crate::segment::tags::Tags) reads.

use rustc_hash::FxHashMap;

use crate::format::numbers::{BitWriter, put, put_bytes, take_bytes};
use crate::format::section::NewSection;
use crate::segment::tags::width_of;

/// A text, with a form that is quick to compare if it is short, as most are.
#[derive(Clone, Copy)]
struct Text<'a> {
    bytes: &'a [u8],
    short: Option<Short>,
}

/// A length, and up to fifteen bytes.
type Short = [u64; 2];

impl<'a> Text<'a> {
    /// Takes a text after its length from the front.
    #[inline(always)]
    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let (all, bytes) = (*rest, take_bytes(rest)?);
        let short = (bytes.len() < 16).then(|| {
            let word = match all.first_chunk() {
                Some(&sixteen) => u128::from_le_bytes(sixteen),
                None => all.iter().rev().fold(0, |word, &byte| word << 8 | u128::from(byte)),
            } & u128::MAX >> (8 * (15 - bytes.len()));
            [word as u64, (word >> 64) as u64]
        });
        Some(Self { bytes, short })
    }
}

/// Numbers texts in the order that they are first met.
#[derive(Default)]
struct Dictionary {
    short: FxHashMap<Short, u32>,
    long: FxHashMap<Box<[u8]>, u32>,
    texts: Vec<u8>,
    ends: Vec<usize>,
}

impl Dictionary {
    /// Adds about the bytes that a new one takes to `size`.
    #[inline(always)]
    fn number_of(&mut self, text: Text<'_>, size: &mut usize) -> u32 {
        let known = match &text.short {
            Some(short) => self.short.get(short),
            None => self.long.get(text.bytes),
        };
        known.copied().unwrap_or_else(|| self.add(text, size))
    }

    #[inline(never)]
    fn add(&mut self, Text { bytes, short }: Text<'_>, size: &mut usize) -> u32 {
        let number = self.ends.len() as u32;
        match short {
            Some(short) => self.short.insert(short, number),
            None => self.long.insert(bytes.into(), number),
        };
        self.texts.extend_from_slice(bytes);
        self.ends.push(self.texts.len());
        *size += 48 + 2 * bytes.len();
        number
    }

    fn in_order(&self) -> impl Iterator<Item = &[u8]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.texts[start..end])
    }
}

#[derive(Default)]
pub(super) struct TagsBuilder {
    names: Dictionary,
    /// For each name, its values.
    values: Vec<Dictionary>,
    shapes: FxHashMap<Box<[u32]>, u32>,
    /// That of the last row, with the short forms of its names.
    shape: Vec<u32>,
    short_names: Vec<Option<Short>>,
    /// For each row its values, and apart from them its shape.
    cells: Vec<u32>,
    row_shapes: Vec<u32>,
    dictionary_bytes: usize,
}

impl TagsBuilder {
    pub(super) fn push(&mut self, mut tags: &[u8]) {
        let size = &mut self.dictionary_bytes;
        // Most games have the tags of the one before.
        let (mut count, mut is_alike) = (0, true);
        while let Some((name, value)) = Text::take(&mut tags).zip(Text::take(&mut tags)) {
            if name.short.is_none() || self.short_names.get(count) != Some(&name.short) {
                self.shape.truncate(count);
                self.short_names.truncate(count);
                self.shape.push(self.names.number_of(name, size));
                self.short_names.push(name.short);
                self.values.resize_with(self.names.ends.len(), Dictionary::default);
                is_alike = false;
            }
            self.cells.push(self.values[self.shape[count] as usize].number_of(value, size));
            count += 1;
        }
        let last = self.row_shapes.last().filter(|_| is_alike && count == self.shape.len());
        self.shape.truncate(count);
        self.short_names.truncate(count);
        let known = last.or_else(|| self.shapes.get(&self.shape[..])).copied();
        self.row_shapes.push(known.unwrap_or_else(|| {
            let number = self.shapes.len() as u32;
            self.shapes.insert(self.shape[..].into(), number);
            *size += 64 + size_of_val(&self.shape[..]);
            number
        }));
    }

    /// About the memory that it takes.
    pub(super) fn size(&self) -> usize {
        self.dictionary_bytes + size_of_val(&self.cells[..])
    }

    pub(super) fn finish(self) -> [NewSection; 5] {
        let (mut layout, mut texts, mut text_offsets) = (Vec::new(), Vec::new(), vec![0]);
        put(&mut layout, self.values.len() as u64);
        for (name, values) in self.names.in_order().zip(&self.values) {
            put_bytes(&mut layout, name);
            put(&mut layout, values.ends.len() as u64);
            text_offsets.extend(values.ends.iter().map(|end| (texts.len() + end) as u64));
            texts.extend_from_slice(&values.texts);
        }
        let mut shapes = vec![&[][..]; self.shapes.len()];
        self.shapes.iter().for_each(|(shape, &number)| shapes[number as usize] = &shape[..]);
        put(&mut layout, shapes.len() as u64);
        for shape in &shapes {
            put(&mut layout, shape.len() as u64);
            shape.iter().for_each(|&name| put(&mut layout, name.into()));
        }

        let widths: Vec<_> = self.values.iter().map(|values| width_of(values.ends.len())).collect();
        let (mut rows, mut row_offsets, mut cells) =
            (BitWriter::default(), Vec::new(), self.cells.iter());
        for &shape in &self.row_shapes {
            row_offsets.push(rows.bits());
            rows.push(shape.into(), width_of(shapes.len()));
            for (&name, &value) in shapes[shape as usize].iter().zip(&mut cells) {
                rows.push(value.into(), widths[name as usize]);
            }
        }
        [
            layout.into(),
            rows.finish().into(),
            NewSection::of_numbers(row_offsets.iter().copied()),
            texts.into(),
            NewSection::of_numbers(text_offsets.iter().copied()),
        ]
    }
}
