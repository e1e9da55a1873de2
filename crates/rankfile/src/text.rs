//! Helpers for the text that parsers read and errors quote.

use core::fmt::{self, Write};
use core::ops::Range;

/// Shows a user's text in a message: shortened, with invisible characters spelled out.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 40;
        let mut characters = self.0.chars();
        for character in characters.by_ref().take(LONGEST) {
            match character {
                '\'' | '"' | '\\' => f.write_char(character)?,
                _ => write!(f, "{}", character.escape_debug())?,
            }
        }
        if characters.next().is_some() { f.write_str("...") } else { Ok(()) }
    }
}

/// White space, and the invisible marks that editors and web pages leave in text.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}')
}

/// The hyphen, and what word processors turn it into.
#[inline]
pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Where `part`, which must be a slice of `whole`, lies in it.
#[inline]
pub(crate) fn span_of(part: &str, whole: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}

/// The character that `text` consists of, if it is exactly one.
pub(crate) fn only_char(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}

/// The lines of a text, which may end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// A line without the space, and the quotes and empty cells, that a spreadsheet puts around it.
pub(crate) fn content_of(line: &str) -> &str {
    let content =
        line.trim_start_matches(is_blank).trim_end_matches(|end| is_blank(end) || end == ',');
    let unquoted =
        content.strip_prefix(['"', '“']).and_then(|inner| inner.strip_suffix(['"', '”']));
    unquoted.unwrap_or(content)
}
