//! Finds the sections and the keys of an INI text.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use crate::fairy::{DefinitionError, DefinitionErrorKind as Kind};
use crate::text::{Quoted, is_blank, lines, span_of};

/// A piece of the text, with its line.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::fairy) struct Place {
    pub(super) line: usize,
    span: Range<usize>,
}

impl Place {
    pub(super) fn of<'a>(&self, text: &'a str) -> &'a str {
        &text[self.span.clone()]
    }

    pub(super) fn error(&self, kind: Kind, message: impl fmt::Display) -> DefinitionError {
        DefinitionError::new(kind, Some(self.line), self.span.clone(), message)
    }
}

/// `[name]` or `[name:parent]`, and the lines under it.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub(super) name: Place,
    pub(super) parent: Option<Place>,
    /// Keys and values. A line with no `=` has no value, and is a fault of this section alone.
    pub(super) entries: Vec<(Place, Option<Place>)>,
}

pub(super) fn read(text: &str) -> Result<Vec<Section>, DefinitionError> {
    let mut sections = Vec::<Section>::new();
    for (index, line) in lines(text).enumerate() {
        let place = |part: &str| Place {
            line: index + 1,
            span: span_of(part.trim_matches(is_blank), text),
        };
        let halves = |part: &str, sign| match part.split_once(sign) {
            Some((first, second)) => (place(first), Some(place(second))),
            None => (place(part), None),
        };
        let line = line.trim_matches(is_blank);
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        if let Some(heading) = line.strip_prefix('[') {
            let is_comment = |rest: &str| {
                rest.trim_start_matches(is_blank).chars().next().is_none_or(|c| "#;".contains(c))
            };
            let is_name = |name: &Place| {
                !name.span.is_empty()
                    && !name.of(text).contains(|c: char| c.is_control() || c == ':')
            };
            let (name, parent) = (heading.split_once(']').filter(|(_, rest)| is_comment(rest)))
                .map(|(inner, _)| halves(inner, ':'))
                .filter(|(name, parent)| is_name(name) && parent.as_ref().is_none_or(is_name))
                .ok_or_else(|| {
                    place(line).error(Kind::Syntax, "expected [name] or [name:parent]")
                })?;
            sections.push(Section { name, parent, entries: Vec::new() });
        } else {
            let section = sections.last_mut().ok_or_else(|| {
                let message = format!("`{}` comes before any [name] of a game", Quoted(line));
                place(line).error(Kind::Syntax, message)
            })?;
            section.entries.push(halves(line, '='));
        }
    }
    Ok(sections)
}
