//! Characters in text that may be UTF-8 or Windows-1252.

use std::borrow::Cow;

/// The text of bytes that are not UTF-8. Windows-1252 agrees with Latin-1 on all that prints.
pub(crate) fn from_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// Whether this character's UTF-8 is unlikely to be Windows-1252 that happens to look like it:
/// Latin, Greek and Cyrillic letters, punctuation and chess symbols.
pub(crate) fn is_likely_utf8(character: char) -> bool {
    matches!(character, '\0'..='\u{17f}' | '\u{370}'..='\u{4ff}' | '\u{2000}'..='\u{27ff}')
}

/// The character at `at` and its length: UTF-8 if it can be, and otherwise Windows-1252.
#[inline]
pub(crate) fn char_at(text: &[u8], at: usize) -> Option<(char, usize)> {
    let &first = text.get(at)?;
    if first.is_ascii() { Some((first.into(), 1)) } else { wide_char(&text[at..]) }
}

fn wide_char(text: &[u8]) -> Option<(char, usize)> {
    match text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next() {
        Some(character) => Some((character, character.len_utf8())),
        None => Some((from_windows_1252(&text[..1]).chars().next()?, 1)),
    }
}

/// White space, byte order marks, and the Ctrl-Z that old programs end a file with.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_mark(character)
}

/// An invisible mark that stands where files were joined or ended.
#[inline]
pub(crate) fn is_mark(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The hyphen, and what word processors turn it into.
pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// A byte that no text holds.
#[inline]
pub(crate) fn is_binary(byte: u8) -> bool {
    byte < 0x20 && !matches!(byte, b'\t'..=b'\r' | 0x1a | 0x1b)
}

/// The end of the run of `wanted` characters that starts at `at`.
#[inline]
pub(crate) fn skip(text: &[u8], mut at: usize, wanted: impl Fn(char) -> bool) -> usize {
    while let Some((character, length)) = char_at(text, at)
        && wanted(character)
    {
        at += length;
    }
    at
}

/// The end of the character at `at`, if it is `wanted`.
#[inline]
pub(crate) fn skip_one(text: &[u8], at: usize, wanted: impl Fn(char) -> bool) -> Option<usize> {
    char_at(text, at).filter(|&(character, _)| wanted(character)).map(|(_, length)| at + length)
}

#[inline]
pub(crate) fn skip_blanks(text: &[u8], at: usize) -> usize {
    skip(text, at, is_blank)
}

/// As [`skip_blanks`], but not past the end of the line.
#[inline]
pub(crate) fn skip_spaces(text: &[u8], at: usize) -> usize {
    skip(text, at, |character| is_blank(character) && !matches!(character, '\n' | '\r'))
}

/// The number of characters, not counting byte order marks.
pub(crate) fn count_columns(text: &[u8]) -> u64 {
    let count = |chunk: std::str::Utf8Chunk<'_>| {
        chunk.valid().chars().count() - chunk.valid().matches('\u{feff}').count()
            + chunk.invalid().len()
    };
    text.utf8_chunks().map(count).sum::<usize>() as u64
}
