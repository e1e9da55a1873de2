//! The tags of a segment, as the filters and the explorer read them.
//!
//! Each name has a dictionary of its values. A row is the number of its shape, which is its list
//! of names, and then the number of each value in as few bits as its dictionary needs.

use std::ops::Range;

use crate::format::file::{MappedFile, Section};
use crate::format::numbers::{bits_for, take, take_text, take_u32};

#[derive(Debug, Default)]
pub(crate) struct Tags {
    pub(crate) names: Vec<Name>,
    shapes: Vec<Vec<Field>>,
    rows: Section,
    row_offsets: Section,
    texts: Section,
    text_offsets: Section,
}

#[derive(Debug)]
pub(crate) struct Name {
    pub(crate) text: Box<str>,
    /// The numbers of its values among those of all names.
    values: Range<u32>,
}

#[derive(Debug)]
struct Field {
    name: usize,
    /// The bits of the row before it.
    offset: u64,
    width: u32,
}

/// The bits that tell so many things apart.
pub(crate) fn width_of(count: usize) -> u32 {
    bits_for(count.saturating_sub(1) as u64)
}

impl Tags {
    pub(super) fn new(file: &MappedFile, sections: [Section; 5]) -> Self {
        let [layout, rows, row_offsets, texts, text_offsets] = sections;
        let mut tags = Self { rows, row_offsets, texts, text_offsets, ..Self::default() };
        file.require(tags.read_layout(file.whole(layout)));
        tags
    }

    fn read_layout(&mut self, mut bytes: &[u8]) -> Option<()> {
        let mut first = 0_u32;
        for _ in 0..take(&mut bytes)? {
            let text = take_text(&mut bytes)?.into();
            let end = first.checked_add(take_u32(&mut bytes)?)?;
            self.names.push(Name { text, values: first..end });
            first = end;
        }
        let shapes = take_u32(&mut bytes)? as usize;
        for _ in 0..shapes {
            let (mut shape, mut offset) = (Vec::new(), width_of(shapes).into());
            for _ in 0..take(&mut bytes)? {
                let name = take_u32(&mut bytes)? as usize;
                let width = width_of(self.names.get(name)?.values.len());
                shape.push(Field { name, offset, width });
                offset += u64::from(width);
            }
            self.shapes.push(shape);
        }
        let has_values = self.texts.size as u64 + self.names.len() as u64 >= first.into();
        (has_values && self.text_offsets.count == first as usize + 1).then_some(())
    }

    /// How many values all names have.
    pub(crate) fn value_count(&self) -> usize {
        self.text_offsets.count.saturating_sub(1)
    }

    /// Where a row starts, and its fields.
    #[inline]
    fn shape(&self, file: &MappedFile, row: u32) -> (u64, &[Field]) {
        let start = file.number(self.row_offsets, row as usize);
        let shape = file.bits(self.rows, start, width_of(self.shapes.len()));
        (start, file.require(self.shapes.get(shape as usize)).map_or(&[], Vec::as_slice))
    }

    #[inline]
    fn value(&self, file: &MappedFile, start: u64, field: &Field) -> usize {
        self.names[field.name].values.start as usize
            + file.bits(self.rows, start + field.offset, field.width) as usize
    }

    /// The numbers of a row's names and values.
    #[inline]
    pub(crate) fn row(&self, file: &MappedFile, row: u32) -> impl Iterator<Item = (usize, usize)> {
        let (start, fields) = self.shape(file, row);
        fields.iter().map(move |field| (field.name, self.value(file, start, field)))
    }

    /// The numbers of the first values that a row has under these names, whatever their case.
    #[inline]
    pub(crate) fn find<const N: usize>(
        &self,
        file: &MappedFile,
        row: u32,
        names: [&str; N],
    ) -> [Option<usize>; N] {
        let (start, fields) = self.shape(file, row);
        names.map(|name| {
            let is_it = |field: &&Field| {
                let other = &*self.names[field.name].text;
                other.len() == name.len() && (other == name || other.eq_ignore_ascii_case(name))
            };
            fields.iter().find(is_it).map(|field| self.value(file, start, field))
        })
    }

    #[inline]
    pub(crate) fn text<'a>(&self, file: &'a MappedFile, value: usize) -> &'a str {
        let bytes = file.bytes(self.texts, file.span(self.text_offsets, value));
        file.require(str::from_utf8(bytes).ok()).unwrap_or_default()
    }
}
