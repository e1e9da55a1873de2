//! Keeps a file's text from acting on the terminal.

use std::borrow::Cow;

/// `text` with a visible stand-in for each character that could move the cursor, change
/// colours or reorder the line. Line breaks stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let stand_in = |letter: char| match letter {
        '\n' => None,
        '\t' => Some(' '),
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(letter)),
        '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => None,
    };
    if text.chars().all(|letter| stand_in(letter).is_none()) {
        return text.into();
    }
    text.chars().map(|letter| stand_in(letter).unwrap_or(letter)).collect()
}
