//! One tag pair, as careful and as careless programs write it.

use std::ops::Range;

use super::characters::{char_at, is_binary, skip_blanks, skip_one, skip_spaces};
use super::lines;

/// The seven tags that every exported game has, in their order.
pub(crate) const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// The longest start of a tag pair, up to its opening quote, that is looked for.
const LONGEST_OPENING: usize = 512;
/// A value may be broken over this many lines.
const MOST_LINES: usize = 4;

/// Where a tag pair's parts are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TagSpan {
    pub(crate) name: Range<u32>,
    pub(crate) value: Range<u32>,
    /// Whether the value has escapes or line breaks, and so is not its own bytes.
    pub(crate) is_escaped: bool,
    pub(crate) oddity: Option<Oddity>,
}

/// How a tag pair that can be read breaks the standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oddity {
    BareQuote,
    CurlyQuotes,
    BareBackslash,
    LineBreak,
    Repeated,
}

impl TagSpan {
    #[inline]
    pub(crate) fn plain(name: Range<usize>, value: Range<usize>) -> Self {
        let narrow = |range: Range<usize>| range.start as u32..range.end as u32;
        Self { name: narrow(name), value: narrow(value), is_escaped: false, oddity: None }
    }

    #[inline]
    pub(crate) fn name(&self) -> Range<usize> {
        self.name.start as usize..self.name.end as usize
    }

    #[inline]
    pub(crate) fn value(&self) -> Range<usize> {
        self.value.start as usize..self.value.end as usize
    }
}

pub(crate) fn is_name(name: &[u8]) -> bool {
    name.first().is_some_and(u8::is_ascii_alphanumeric)
        && name.len() <= 255
        && name.iter().all(|&byte| is_name_byte(byte))
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-' | b'.')
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

/// The name of the tag pair whose `[` is at `at`, and where its opening quote is.
pub(crate) fn opening(text: &[u8], at: usize) -> Option<(Range<usize>, usize)> {
    let text = &text[..text.len().min(at + LONGEST_OPENING)];
    let start = skip_blanks(text, skip_one(text, at, |bracket| bracket == '[')?);
    let end = start + text[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let quote = skip_blanks(text, end);
    (is_name(&text[start..end]) && skip_one(text, quote, is_quote).is_some())
        .then_some((start..end, quote))
}

/// The tag pair whose `[` is at `at`, and its end.
pub(crate) fn read(text: &[u8], at: usize) -> Option<(TagSpan, usize)> {
    let (name, quote) = opening(text, at)?;
    let (opener, width) = char_at(text, quote)?;
    let start = quote + width;
    let mut tag = TagSpan::plain(name, start..start);
    tag.oddity = (opener != '"').then_some(Oddity::CurlyQuotes);
    let closing =
        |after_quote| skip_one(text, skip_blanks(text, after_quote), |bracket| bracket == ']');

    // A `"]` that the standard would not end the value with, in case no better one follows.
    let mut fallback = None;
    let (mut at, mut line_count) = (start, 1);
    while let Some((character, length)) = char_at(text, at) {
        let mut after = at + length;
        let ending_here = |end| (TagSpan { value: tag.value.start..at as u32, ..tag.clone() }, end);
        match character {
            '\\' if matches!(text.get(after), Some(b'"' | b'\\')) => {
                if let Some(end) = closing(after + 1).filter(|_| text[after] == b'"') {
                    let value = tag.value.start..after as u32;
                    fallback = Some((
                        TagSpan { value, oddity: Some(Oddity::BareBackslash), ..tag.clone() },
                        end,
                    ));
                }
                tag.is_escaped = true;
                after += 1;
            }
            '\n' | '\r' => {
                after = lines::next(text, at);
                let next = text.get(skip_spaces(text, after));
                let continues = next.is_some_and(|&byte| {
                    byte != b'[' && !lines::is_break(byte) && !is_binary(byte)
                });
                if fallback.is_some()
                    || tag.oddity == Some(Oddity::BareQuote)
                    || !continues
                    || line_count == MOST_LINES
                {
                    break;
                }
                (tag.is_escaped, tag.oddity, line_count) =
                    (true, Some(Oddity::LineBreak), line_count + 1);
            }
            _ if character == '"' || (opener != '"' && is_quote(character)) => {
                if let Some(end) = closing(after) {
                    let next = skip_spaces(text, end);
                    let is_clear = text.get(next).is_none_or(|&byte| lines::is_break(byte))
                        || opening(text, next).is_some();
                    if is_clear || tag.oddity != Some(Oddity::BareQuote) {
                        return Some(ending_here(end));
                    }
                    fallback = Some(ending_here(end));
                } else if opening(text, skip_spaces(text, after)).is_some() {
                    // The `]` is missing, and the next tag is not part of this value.
                    break;
                }
                tag.oddity = Some(Oddity::BareQuote);
            }
            _ => {}
        }
        at = after;
    }
    fallback
}

/// A value without its escapes, and with a space for each line break.
pub(crate) fn unescape(value: &str) -> String {
    let mut plain = String::with_capacity(value.len());
    let mut characters = value.chars().peekable();
    while let Some(character) = characters.next() {
        plain.push(match character {
            '\\' => characters.next_if(|&next| matches!(next, '"' | '\\')).unwrap_or('\\'),
            '\r' if characters.peek() == Some(&'\n') => continue,
            '\r' | '\n' => ' ',
            _ => character,
        });
    }
    plain
}

/// The longest line that [`is_alone_on_line`] looks at.
pub(crate) const LONGEST_LINE: usize = 4096;

/// Whether a tag pair, and nothing else, stands from `at` to the end of its line.
pub(crate) fn is_alone_on_line(text: &[u8], at: usize) -> bool {
    if text.get(at) != Some(&b'[') {
        return false;
    }
    let window = &text[..text.len().min(at + LONGEST_LINE)];
    let line = &window[..lines::end(window, at)];
    read(line, at).is_some_and(|(_, end)| skip_spaces(line, end) == line.len())
}

/// Whether the standard allows a tag this name.
pub(crate) fn is_standard_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
}
