//! The text between games: white space, comments, titles and banners.

use std::ops::Range;

use super::boundary::{restart_within, starts_tags};
use crate::syntax::characters::{is_binary, skip_blanks};
use crate::syntax::lexer::{self, Token};
use crate::syntax::{lines, markup, tag_pair};

/// Text that goes on for longer than this without a game is no banner.
pub(crate) const LONGEST_GAP: usize = 64 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Game,
    /// The end of the text.
    End,
    /// The gap is over its limit.
    Limit,
    Binary,
}

pub(super) struct Gap {
    pub(super) end: usize,
    pub(super) next: Next,
    /// The first line that is no comment.
    pub(super) stray: Option<Range<usize>>,
    /// The first comment in braces that belongs to no game.
    pub(super) banner: Option<Range<usize>>,
}

/// Reads from `start` to the next game.
pub(super) fn read(whole: &[u8], start: usize) -> Gap {
    let limit = whole.len().min(start + LONGEST_GAP);
    let text = &whole[..limit];
    let (mut stray, mut banner) = (None, None::<Range<usize>>);
    // Comments that lead up to moves with no tags are that game's.
    let mut comments = None;
    let mut at = start;
    loop {
        let before = at;
        at = skip_blanks(text, at);
        let gap = |end, next| Gap {
            end,
            next,
            stray: stray.clone(),
            banner: banner.clone().filter(|banner| banner.start < end),
        };
        let Some(&first) = text.get(at) else {
            return if limit == whole.len() {
                gap(limit, Next::End)
            } else {
                gap(safe_end(text, start, before), Next::Limit)
            };
        };
        // Looking no further keeps many games on one line from taking quadratic time.
        let near_end = lines::end(&text[..limit.min(at + tag_pair::LONGEST_LINE)], at);
        let line_end = || lines::end(text, near_end);
        // A word processor's RTF is all in braces, but is no comment.
        let close = (first == b'{' && !text[at..].starts_with(b"{\\rtf"))
            .then(|| memchr::memchr(b'}', &text[at..]))
            .flatten()
            .map(|found| at + found);
        match close.filter(|&close| restart_within(whole, at, close).is_none()) {
            Some(close) => {
                comments = comments.or(Some(at));
                banner = banner.or(Some(at..close + 1));
                at = close + 1;
            }
            None if markup::end(text, at).is_some() => {
                let end = markup::end(text, at).unwrap_or(at + 1);
                stray = stray.or(Some(at..end));
                (at, comments) = (end, None);
            }
            None if first == b'[' && starts_tags(whole, at) => return gap(at, Next::Game),
            None if !matches!(first, b';' | b'%') && starts_moves(text, at, near_end) => {
                return gap(comments.unwrap_or(at), Next::Game);
            }
            None if text[at..line_end()].iter().any(|&byte| is_binary(byte)) => {
                return gap(at, Next::Binary);
            }
            None if matches!(first, b';' | b'%') => at = line_end(),
            None => {
                let line_end = line_end();
                // Where files were joined without a line break, tags follow on the same line.
                let mut brackets =
                    memchr::memchr_iter(b'[', &text[at..line_end]).map(|found| at + found);
                let end = brackets
                    .find(|&bracket| {
                        tag_pair::is_alone_on_line(whole, bracket)
                            || markup::end(text, bracket).is_some()
                    })
                    .unwrap_or(line_end);
                stray = stray.or(Some(at..end));
                (at, comments) = (end.max(at + 1), None);
            }
        }
    }
}

/// Where to stop in a gap that is over its limit: between lines, and not inside a comment.
fn safe_end(text: &[u8], start: usize, last_item_end: usize) -> usize {
    let end = text.len() - usize::from(text.ends_with(b"\r"));
    match lines::start(text, end) {
        line if line > start && (line >= last_item_end || last_item_end == text.len()) => line,
        _ => end,
    }
}

/// Whether the line from `at` is the movetext of a game with no tags.
fn starts_moves(text: &[u8], at: usize, line_end: usize) -> bool {
    let line = &text[..line_end];
    let tokens = |text, from| {
        lexer::tokens(text, from)
            .filter(|(token, _)| !matches!(token, Token::Filler | Token::OddSpace | Token::Comment))
    };
    let is_move = |(token, span): &(Token, Range<usize>)| {
        *token == Token::Word && lexer::looks_like_move(&text[span.clone()])
    };
    // The first move may be on the line after its number.
    let mut opening = tokens(&text[..text.len().min(at + tag_pair::LONGEST_LINE)], at);
    match opening.next() {
        Some((Token::Number(_), _)) if opening.next().is_some_and(|second| is_move(&second)) => {
            true
        }
        // A result alone is a game with no moves at the start of the input, and a repeat elsewhere.
        Some((Token::Result(_), span)) => {
            tokens(line, span.end).next().is_none() && lines::start_if_first(text, at) == Some(0)
        }
        Some(first) if is_move(&first) => true,
        // Words before a whole game make it faulty, which is better than losing it as a title.
        _ => {
            tokens(line, at).filter(is_move).count() >= 2
                && matches!(tokens(line, at).last(), Some((Token::Result(_), _)))
        }
    }
}
