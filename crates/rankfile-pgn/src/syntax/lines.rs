//! Lines that end in LF, CRLF or CR.

use memchr::{memchr_iter, memchr2, memrchr2};

use super::characters::skip_spaces;

#[inline]
pub(crate) fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Where the line that holds `at` starts.
pub(crate) fn start(text: &[u8], at: usize) -> usize {
    memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |found| found + 1)
}

/// Where the line that holds `at` ends, before its break.
pub(crate) fn end(text: &[u8], at: usize) -> usize {
    memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |found| at + found)
}

/// Where the line after the one that holds `at` starts.
pub(crate) fn next(text: &[u8], at: usize) -> usize {
    let end = end(text, at);
    text.len().min(end + 1 + usize::from(text[end..].starts_with(b"\r\n")))
}

/// The number of line breaks.
pub(crate) fn count(text: &[u8]) -> u64 {
    let lone_returns =
        memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n')).count();
    (memchr_iter(b'\n', text).count() + lone_returns) as u64
}

/// Indentation is looked back over for this many bytes, so that no question is slow.
pub(crate) const LOOKBEHIND: usize = 256;

/// Where the line starts, if only indentation stands before `at`.
pub(crate) fn start_if_first(text: &[u8], at: usize) -> Option<usize> {
    let from = at.saturating_sub(LOOKBEHIND);
    let start = from + start(&text[from..], at - from);
    ((start > from || from == 0) && skip_spaces(&text[..at], start) == at).then_some(start)
}

/// Where the break before the line that starts at `start` begins.
pub(crate) fn previous_end(text: &[u8], start: usize) -> Option<usize> {
    start.checked_sub(1 + usize::from(text[..start].ends_with(b"\r\n")))
}

/// Whether the line that starts at `start` follows a blank one.
pub(crate) fn follows_blank(text: &[u8], start: usize) -> bool {
    previous_end(text, start).is_some_and(|end| start_if_first(text, end).is_some())
}
