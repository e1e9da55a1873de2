//! The places where a game is known to start, whatever came before.

use memchr::{memchr2_iter, memrchr_iter};

use crate::syntax::characters::{skip_blanks, skip_spaces};
use crate::syntax::lexer::{self, Token};
use crate::syntax::tag_pair::{LONGEST_LINE, is_alone_on_line, opening};
use crate::syntax::{lines, result};

/// Whether the `[` at `at` starts a game even inside a comment: its line holds only a tag
/// pair, and either follows a blank line or precedes another such line.
pub(crate) fn is_restart(text: &[u8], at: usize) -> bool {
    lines::start_if_first(text, at).is_some_and(|start| {
        is_alone_on_line(text, at)
            && (lines::follows_blank(text, start)
                || is_alone_on_line(text, skip_spaces(text, lines::next(text, at))))
    })
}

/// The first restart from `from` up to `to`.
pub(crate) fn restart_within(text: &[u8], from: usize, to: usize) -> Option<usize> {
    memchr::memchr_iter(b'[', &text[from..to])
        .map(|found| from + found)
        .find(|&at| is_restart(text, at))
}

/// Where reading goes on after text that cannot be followed: at a restart, or at a line that
/// starts with move 1 after one that ends in a result.
pub(crate) fn recovery(text: &[u8], from: usize) -> Option<usize> {
    let mut candidates = memchr2_iter(b'[', b'1', &text[from..]).map(|found| from + found);
    candidates.find(|&at| {
        if text[at] == b'[' { is_restart(text, at) } else { starts_after_result(text, at) }
    })
}

/// Whether tags or move 1 start a line at `at`, after a line that ends in a result.
fn starts_after_result(text: &[u8], at: usize) -> bool {
    let starts_moves = || {
        let first = lexer::next(&text[..text.len().min(at + 32)], at + 2);
        first.is_some_and(|(token, span)| {
            token == Token::Word && lexer::looks_like_move(&text[span])
        })
    };
    (if text[at..].starts_with(b"1.") { starts_moves() } else { opening(text, at).is_some() })
        && lines::start_if_first(text, at)
            .is_some_and(|start| line_ending_in_result(text, start).is_some())
}

/// Where the next game starts inside what would be the comment `from..to`, if one does.
///
/// Besides a restart, that is a result, a blank line and the start of a game, if what
/// follows shows that no `}` was ever meant for this comment.
pub(crate) fn end_of_open_comment(text: &[u8], from: usize, to: usize) -> Option<usize> {
    let is_left_open = |at: usize| {
        let reach = text.len().min(at + LONGEST_LINE / 2);
        let brace = memchr::memchr2(b'{', b'}', &text[at..reach]).map(|found| at + found);
        restart_within(text, at, brace.unwrap_or(reach)).is_some()
            || brace.map_or(reach == text.len(), |brace| text[brace] == b'{')
    };
    let is_next_game = |at: usize| {
        lines::is_break(text[at - 1])
            && lines::follows_blank(text, at)
            && starts_after_result(text, at)
            && is_left_open(at)
    };
    let mut candidates = memchr2_iter(b'[', b'1', &text[from..to]).map(|found| from + found);
    candidates.find(|&at| (text[at] == b'[' && is_restart(text, at)) || is_next_game(at))
}

/// The end of the last line before `start` that is not blank, if it ends in a result.
fn line_ending_in_result(text: &[u8], start: usize) -> Option<usize> {
    let from = start.saturating_sub(lines::LOOKBEHIND);
    let end = from + text[from..start].trim_ascii_end().len();
    let ends_in = |length: usize| {
        end.checked_sub(length)
            .and_then(|at| result::standard_at(text, at))
            .is_some_and(|(_, found)| found == end)
    };
    [1, 3, 7].into_iter().any(ends_in).then_some(end)
}

/// Whether the text can be cut at the `[` at `at` so that each part is framed as the whole
/// would be: it is a restart that cannot be in the middle of a game's tags. The line that shows
/// this must not start before `earliest`.
fn is_cut(text: &[u8], earliest: usize, at: usize) -> bool {
    let follows_moves = || {
        line_ending_in_result(text, at).is_some_and(|end| {
            let start = lines::start(text, end);
            let line = &text[skip_blanks(text, start).min(end)..end];
            start >= earliest
                && !matches!(line.first(), Some(b'[' | b'%'))
                && memchr::memchr2(b'"', b';', line).is_none()
        })
    };
    // Most brackets are in comments, and the byte before them tells so at once.
    at > earliest && lines::is_break(text[at - 1]) && follows_moves() && is_restart(text, at)
}

/// The last cut in `from..to`.
pub(crate) fn last_cut(text: &[u8], from: usize, to: usize) -> Option<usize> {
    let mut candidates = memrchr_iter(b'[', text.get(from..to)?).map(|found| from + found);
    candidates.find(|&at| is_cut(text, from, at))
}

/// The first cut in `from..to` that less than `reach` bytes before it show. With that much
/// text before `from`, the answer does not depend on where the text starts.
pub(crate) fn first_cut(text: &[u8], from: usize, to: usize, reach: usize) -> Option<usize> {
    let mut candidates = memchr::memchr_iter(b'[', text.get(from..to)?).map(|found| from + found);
    candidates.find(|&at| is_cut(text, (at + 1).saturating_sub(reach), at))
}

/// Whether the `[` at `at`, outside a comment, starts a game's tags, even if it is broken.
pub(crate) fn starts_tags(text: &[u8], at: usize) -> bool {
    if opening(text, at).is_some() {
        return true;
    }
    let text = &text[..text.len().min(at + super::LOOKAHEAD / 2)];
    let (name, next_line) =
        (&text[skip_spaces(text, at + 1)..], skip_spaces(text, lines::next(text, at)));
    let is_cut_short =
        name.iter().all(|byte| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace());
    let is_well_known = ["Event ", "White ", "Black ", "FEN ", "Variant "]
        .iter()
        .any(|known| name.starts_with(known.as_bytes()));
    let precedes_tag =
        name.first().is_some_and(u8::is_ascii_alphabetic) && opening(text, next_line).is_some();
    lines::start_if_first(text, at).is_some() && (is_cut_short || is_well_known || precedes_tag)
}
