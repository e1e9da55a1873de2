//! Moves as people type them, in any game.

use alloc::format;
use alloc::string::String;

use super::GameError;
use crate::chess::Cell;
use crate::grid::BoardPosition;
use crate::text::span_of;

/// Calls `play` with each move of a text, and places its error in that text.
pub(super) fn for_each_move(
    text: &str,
    has_stones: bool,
    mut play: impl FnMut(&str) -> Result<(), GameError>,
) -> Result<(), GameError> {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_separator);
        if let Some(after) = skip_annotation(rest) {
            rest = after;
        } else if rest.is_empty() {
            return Ok(());
        } else {
            let word;
            (word, rest) = rest.split_at(move_length(rest, has_stones));
            play(word).map_err(|error| error.at(span_of(word, text)))?;
        }
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// What follows the move number, comment or NAG that `text` starts with.
fn skip_annotation(text: &str) -> Option<&str> {
    let nag = text.strip_prefix('$').filter(|number| number.starts_with(is_digit));
    (text.trim_start_matches(is_digit).strip_prefix(['.', '…']))
        .or(text.strip_prefix("e.p."))
        .or(text.strip_prefix(['!', '?']))
        .or(nag.map(|number| number.trim_start_matches(is_digit)))
        .or_else(|| Some(text.strip_prefix('{')?.split_once('}')?.1))
}

/// The bytes of the move that `text` starts with: at least one.
fn move_length(text: &str, has_stones: bool) -> usize {
    // A square in brackets holds a comma. A move of chess has two squares.
    let brackets =
        text.match_indices(')').nth(usize::from(!has_stones)).filter(|_| text.starts_with('('));
    let cell = text
        .strip_prefix(|letter: char| letter.is_ascii_alphabetic())
        .filter(|after| has_stones && after.starts_with(is_digit));
    match (brackets, cell) {
        (Some((close, _)), _) if has_stones => close + 1,
        (_, Some(after)) => text.len() - after.trim_start_matches(is_digit).len(),
        (brackets, None) => {
            let from = brackets.map_or(0, |(close, _)| close);
            let is_end = |&(at, letter): &(usize, char)| {
                at > from && (is_separator(letter) || matches!(letter, '{' | '$'))
            };
            text.char_indices().find(is_end).map_or(text.len(), |(end, _)| end)
        }
    }
}

/// Rewrites a move such as `(6,4) (4,4)` as `e2e4`. Any other text stays as it is.
pub(super) fn with_named_squares(
    text: &str,
    cell_at: impl Fn(BoardPosition) -> Option<Cell>,
) -> String {
    let rewritten = || {
        let (from, rest) = BoardPosition::parse_prefix(text).ok()?;
        let (to, promotion) =
            BoardPosition::parse_prefix(rest.trim_start_matches([' ', '-'])).ok()?;
        Some(format!("{}{}{}", cell_at(from)?, cell_at(to)?, promotion.trim()))
    };
    rewritten().unwrap_or_else(|| text.into())
}
