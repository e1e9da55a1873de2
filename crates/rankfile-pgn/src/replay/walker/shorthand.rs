//! The ways to write a move that only files of games have: the digits of correspondence chess,
//! a pawn's capture by its files alone, and a null move of three dashes.

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Language, Role};

use crate::diagnostic::quoted;
use crate::syntax::characters::is_dash;

/// The usual text of a move that is written in one of those ways, or why it is ambiguous.
pub(super) fn expand(
    text: &str,
    position: &VariantPosition,
    language: Language,
) -> Option<Result<String, String>> {
    if text.chars().count() == 3 && text.chars().all(is_dash) {
        return Some(Ok("--".into()));
    }
    let text = text.trim_end_matches(['+', '#']);
    numeric(text).map(Ok).or_else(|| short_capture(text, position, language))
}

/// `5254` is `e2e4`, and a fifth digit promotes.
fn numeric(text: &str) -> Option<String> {
    let digits: Vec<u8> = text.bytes().filter(|byte| !matches!(byte, b'-' | b'x' | b':')).collect();
    let (squares, promotion) = digits.split_first_chunk::<4>()?;
    let promotion = match promotion {
        [] => "",
        &[digit @ b'1'..=b'4'] => ["q", "r", "b", "n"][usize::from(digit - b'1')],
        _ => return None,
    };
    let square = |digits: &[u8]| match *digits {
        [file @ b'1'..=b'8', rank @ b'1'..=b'8'] => {
            Some(String::from_iter([file - b'1' + b'a', rank].map(char::from)))
        }
        _ => None,
    };
    Some(square(&squares[..2])? + &square(&squares[2..])? + promotion)
}

/// `ed`, `exd` or `e:d`, perhaps with a promotion or `e.p.` after it.
fn short_capture(
    text: &str,
    position: &VariantPosition,
    language: Language,
) -> Option<Result<String, String>> {
    let is_file = |letter: char| matches!(letter, 'a'..='h');
    let after_from = text.strip_prefix(is_file)?;
    let before_to = after_from.strip_prefix(['x', ':', '×']).unwrap_or(after_from);
    let rest = before_to.strip_prefix(is_file).filter(|rest| !rest.contains(char::is_numeric))?;
    let (from, to) = (&text[..1], &before_to[..1]);
    let captures = (1..=8).filter_map(|rank| {
        let usual = format!("{from}x{to}{rank}{rest}");
        let played = position.parse_san_in(&usual, language).ok()?;
        (played.role() == Role::Pawn && position.is_capture(played)).then_some(usual)
    });
    match &captures.collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(Ok(only.clone())),
        several => Some(Err(format!("{} could be {}", quoted(text), several.join(" or ")))),
    }
}
