//! Gathers the tags of a new segment, in the form that [`Tags`](crate::segment::tags::Tags) reads.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::format::numbers::{BitWriter, put, put_bytes, take_bytes};
use crate::format::section::NewSection;
use crate::segment::tags::width_of;

/// Numbers things in the order that they are first met.
struct Dictionary<T>(FxHashMap<Box<[T]>, u32>);

impl<T> Default for Dictionary<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Copy + Eq + Hash> Dictionary<T> {
    /// Adds about the bytes that a new one takes to `size`.
    #[inline]
    fn number_of(&mut self, thing: &[T], size: &mut usize) -> u32 {
        if let Some(&number) = self.0.get(thing) {
            return number;
        }
        *size += 64 + size_of_val(thing);
        let number = self.0.len() as u32;
        self.0.insert(thing.into(), number);
        number
    }

    fn in_order(&self) -> Vec<&[T]> {
        let mut things = vec![&[][..]; self.0.len()];
        self.0.iter().for_each(|(thing, &number)| things[number as usize] = thing.borrow());
        things
    }
}

#[derive(Default)]
pub(super) struct TagsBuilder {
    names: Dictionary<u8>,
    /// For each name, its text and its values.
    texts: Vec<Box<[u8]>>,
    values: Vec<Dictionary<u8>>,
    shapes: Dictionary<u32>,
    /// That of the last row.
    shape: Vec<u32>,
    /// For each row its values, and apart from them its shape.
    cells: Vec<u32>,
    row_shapes: Vec<u32>,
    dictionary_bytes: usize,
}

impl TagsBuilder {
    pub(super) fn push(&mut self, mut tags: &[u8]) {
        let size = &mut self.dictionary_bytes;
        let mut count = 0;
        while let (Some(text), Some(value)) = (take_bytes(&mut tags), take_bytes(&mut tags)) {
            // Most games have the tags of the one before.
            let is_alike = |&name: &u32| self.texts[name as usize].iter().eq(text);
            let name = self.shape.get(count).copied().filter(is_alike).unwrap_or_else(|| {
                self.shape.truncate(count);
                self.shape.push(self.names.number_of(text, size));
                self.shape[count]
            });
            if name as usize == self.values.len() {
                self.values.push(Dictionary::default());
                self.texts.push(text.into());
            }
            count += 1;
            self.cells.push(self.values[name as usize].number_of(value, size));
        }
        self.shape.truncate(count);
        self.row_shapes.push(self.shapes.number_of(&self.shape, size));
    }

    /// About the memory that it takes.
    pub(super) fn size(&self) -> usize {
        self.dictionary_bytes + size_of_val(&self.cells[..])
    }

    pub(super) fn finish(self) -> [NewSection; 5] {
        let (mut layout, mut texts, mut text_offsets) = (Vec::new(), Vec::new(), vec![0]);
        put(&mut layout, self.values.len() as u64);
        for (name, values) in self.texts.iter().zip(&self.values) {
            put_bytes(&mut layout, name);
            put(&mut layout, values.0.len() as u64);
            for value in values.in_order() {
                texts.extend_from_slice(value);
                text_offsets.push(texts.len() as u64);
            }
        }
        let shapes = self.shapes.in_order();
        put(&mut layout, shapes.len() as u64);
        for shape in &shapes {
            put(&mut layout, shape.len() as u64);
            shape.iter().for_each(|&name| put(&mut layout, name.into()));
        }

        let widths: Vec<_> = self.values.iter().map(|values| width_of(values.0.len())).collect();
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
