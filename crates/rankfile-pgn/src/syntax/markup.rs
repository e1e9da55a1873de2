//! The markup that forums and blogs put around games: `[pgn]`, perhaps with options, and `[/pgn]`.

use super::tag_pair::{self, LONGEST_LINE};

/// The end of the markup that starts at `at`, if some does.
pub(crate) fn end(text: &[u8], at: usize) -> Option<usize> {
    let rest = text[at..text.len().min(at + LONGEST_LINE / 2)].strip_prefix(b"[")?;
    let (name, options) = rest.strip_prefix(b"/").unwrap_or(rest).split_at_checked(3)?;
    let is_markup = name.eq_ignore_ascii_case(b"pgn")
        && matches!(options.first(), Some(b']' | b' ' | b'='))
        && tag_pair::opening(text, at).is_none();
    is_markup.then(|| memchr::memchr(b']', rest)).flatten().map(|close| at + close + 2)
}
