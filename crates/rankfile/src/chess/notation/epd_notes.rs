//! EPD lines as they are found: with timings, scores and results among or after their operations.

use alloc::string::String;
use core::ops::Range;

use super::{Epd, FenError, FenErrorKind as Kind};
use crate::chess::variant::{Variant, VariantPosition};

/// After this many notes, all the rest of a line is one. Each costs another reading of the line.
const MOST_NOTES: usize = 16;

impl Epd<VariantPosition> {
    /// As [`from_variant`](Self::from_variant), but it passes over what is no operation, up to
    /// the next `;`, and returns the place of the first such note. A fault in the position's own
    /// fields is still an error.
    pub(crate) fn with_notes(
        variant: Variant,
        text: &str,
    ) -> Result<(Self, Option<Range<usize>>), FenError> {
        let (mut line, mut first, mut notes) = (String::from(text), None, 0);
        loop {
            let error = match Self::from_variant(variant, &line) {
                Ok(epd) => return Ok((epd, first)),
                Err(error) => error,
            };
            let start = note_start(&line, &error).ok_or(error)?;
            let length = line[start..].find(';').filter(|&length| length > 0 && notes < MOST_NOTES);
            let note = start..length.map_or(line.len(), |length| start + length);
            // Spaces keep the places of later faults.
            line.replace_range(note.clone(), &" ".repeat(note.len()));
            first.get_or_insert(note);
            notes += 1;
        }
    }
}

/// Where the note starts that caused `error`, unless the cause is more likely a slip.
fn note_start(line: &str, error: &FenError) -> Option<usize> {
    let (span, field) = (error.span(), line.get(error.span())?);
    let at_mark = field.find([',', '|', '[', '(', '{', '#', '"', '=']).map(|at| span.start + at);
    match error.kind() {
        // A second position means that a line break is missing.
        _ if field.is_empty()
            || line[span.start..].split(';').next()?.matches('/').count() >= 7 =>
        {
            None
        }
        Kind::BadOpcode | Kind::UnclosedString | Kind::TrailingText => Some(span.start),
        // A mark within such a field, as in `e,3`, is a slip.
        Kind::BadEnPassant | Kind::BadCheckCounters => {
            at_mark.filter(|&at| at != span.start + 1 || field.starts_with('-'))
        }
        Kind::BadHalfmoveClock | Kind::BadFullmoveNumber if !matches!(field, "hmvc" | "fmvn") => {
            let is_result =
                matches!(field, "1-0" | "0-1" | "1/2-1/2" | "*" | "1.0" | "0.5" | "0.0");
            let is_word = field.chars().take_while(|letter| letter.is_alphabetic()).count() >= 3;
            if is_result || is_word || field.contains(':') { Some(span.start) } else { at_mark }
        }
        _ => None,
    }
}
