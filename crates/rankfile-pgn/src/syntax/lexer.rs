//! The tokens of movetext, in every spelling that is read.

use std::ops::Range;

use memchr::memchr;
use rankfile::chess::Piece;

use super::characters::{
    char_at, is_binary, is_blank, is_dash, is_mark, skip, skip_one, skip_spaces,
};
use super::{GameResult, Glyph, lines, result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// Something that can only be a move, or else a fault.
    Word,
    /// A move number and its periods.
    Number(u64),
    /// Periods on their own, a comma, `e.p.` after a space, or a line that starts with `%`.
    Filler,
    /// A space that is not ASCII.
    OddSpace,
    Glyph(Glyph),
    /// From `{` to `}`, from `;` to the end of the line, or a remark such as `(=)`.
    Comment,
    /// A `{` with no `}`. The token runs to the end of the text.
    UnclosedComment,
    Open,
    Close,
    Result(GameResult),
    /// A `[`, which may start a tag pair.
    Bracket,
    /// A byte that no text holds.
    Binary,
}

/// The next token at or after `at`, with its place.
pub(crate) fn next(text: &[u8], at: usize) -> Option<(Token, Range<usize>)> {
    let start = skip(text, at, |character| {
        (character.is_ascii() && character.is_whitespace()) || is_mark(character)
    });
    let (first, length) = char_at(text, start)?;
    let after = start + length;
    let (token, end) = match first {
        '{' => match memchr(b'}', &text[start..]) {
            Some(close) => (Token::Comment, start + close + 1),
            None => (Token::UnclosedComment, text.len()),
        },
        ';' => (Token::Comment, lines::end(text, start)),
        '%' if lines::start_if_first(text, start).is_some() => {
            (Token::Filler, lines::end(text, start))
        }
        '(' => remark_in_parentheses(text, after)
            .map_or((Token::Open, after), |end| (Token::Comment, end)),
        ')' => (Token::Close, after),
        '[' => (Token::Bracket, after),
        '*' => (Token::Result(GameResult::Unknown), after),
        '.' | '…' => (Token::Filler, skip(text, after, is_period)),
        ',' => (Token::Filler, after),
        '$' => numeric_glyph(text, start),
        '0'..='9' | '½' => numeral(text, start),
        _ if is_binary(text[start]) => (Token::Binary, after),
        _ if is_blank(first) => (Token::OddSpace, after),
        _ if first.is_ascii_alphabetic() => word(text, start),
        _ => sign(text, start).unwrap_or_else(|| word(text, start)),
    };
    Some((token, start..end))
}

/// The tokens from `at` on.
pub(crate) fn tokens(
    text: &[u8],
    at: usize,
) -> impl Iterator<Item = (Token, Range<usize>)> + Clone {
    std::iter::successors(next(text, at), move |(_, span)| next(text, span.end))
}

/// The end of a draw offer, `(=)`, or of a chess server's time, `(0:05)`, that goes on at `at`.
fn remark_in_parentheses(text: &[u8], at: usize) -> Option<usize> {
    let end = skip(text, at, |character| matches!(character, '0'..='9' | ':' | '.' | '='));
    (text.get(end) == Some(&b')') && (text[at..end] == *b"=" || text[at..end].contains(&b':')))
        .then_some(end + 1)
}

fn is_period(character: char) -> bool {
    matches!(character, '.' | '…')
}

/// The number at `at` and its end. One that is too large for the type saturates.
fn digits(text: &[u8], at: usize) -> (u64, usize) {
    let end = skip(text, at, |digit| digit.is_ascii_digit());
    let add =
        |number: u64, digit: &u8| number.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
    (text[at..end].iter().fold(0, add), end)
}

fn numeric_glyph(text: &[u8], start: usize) -> (Token, usize) {
    let (number, end) = digits(text, start + 1);
    match u8::try_from(number) {
        Ok(number) if end > start + 1 => (Token::Glyph(Glyph::new(number)), end),
        _ => (Token::Word, end),
    }
}

/// Files and ranks as digits, and perhaps a digit for a promotion.
fn is_numeric_move(word: &[u8]) -> bool {
    matches!(word.len(), 4 | 5) && word.iter().all(|digit| matches!(digit, b'1'..=b'8'))
}

/// A result, a move number, or a move that is written with digits.
fn numeral(text: &[u8], start: usize) -> (Token, usize) {
    if let Some((result, end)) = result::at(text, start) {
        return (Token::Result(result), end);
    }
    let (number, end) = digits(text, start);
    // Only a period tells a move number from a move such as `5254`.
    let is_bare = skip_one(text, end, is_period).is_none();
    let is_move =
        (is_bare && is_numeric_move(&text[start..end])) || (number == 0 && end - start == 4);
    if is_move || end == start || skip_one(text, end, |next| is_dash(next) || next == '/').is_some()
    {
        return word(text, start);
    }
    (Token::Number(number), skip(text, end, is_period))
}

/// The longest annotation sign at `start`, or a null move written with dashes.
fn sign(text: &[u8], start: usize) -> Option<(Token, usize)> {
    const LONGEST: usize = 3;
    let usual = |glyph, length| Some((Token::Glyph(glyph), start + length));
    // Analysed games have many of these, and they need no search among all signs.
    match text[start..] {
        [b'+' | b'#', b' ' | b'\r' | b'\n', ..] => return None,
        [b'?', b' ', ..] => return usual(Glyph::MISTAKE, 1),
        [b'?', b'?', b' ', ..] => return usual(Glyph::BLUNDER, 2),
        [b'?', b'!', b' ', ..] => return usual(Glyph::DUBIOUS_MOVE, 2),
        [b'+', b':', b'-', ..] => return Some((Token::Result(GameResult::WhiteWins), start + 3)),
        [b'-', b':', b'+', ..] => return Some((Token::Result(GameResult::BlackWins), start + 3)),
        [b'-', b':' | b'/', b'-', ..] => {
            return Some((Token::Result(GameResult::Unknown), start + 3));
        }
        _ => {}
    }
    let (mut sign, mut at, mut longest) = (String::new(), start, None);
    for _ in 0..LONGEST {
        let Some((character, length)) = char_at(text, at) else { break };
        sign.push(if is_dash(character) { '-' } else { character });
        at += length;
        match Glyph::from_sign(&sign) {
            Some(glyph) => longest = Some((Token::Glyph(glyph), at)),
            None if sign == "--" || sign == "---" => longest = Some((Token::Word, at)),
            None => {}
        }
    }
    longest
}

fn is_letter(character: char) -> bool {
    (character.is_alphanumeric() && character != '½' && character != 'Δ')
        || Piece::from_symbol(character).is_some()
}

/// A move with its check sign, but without the annotation signs after that.
fn word(text: &[u8], start: usize) -> (Token, usize) {
    if let Some(end) = en_passant_suffix(text, start) {
        return (Token::Filler, check_sign(text, end));
    }
    let mut at = start + char_at(text, start).map_or(1, |(_, length)| length);
    loop {
        at = skip(text, at, |character| {
            is_letter(character) || matches!(character, '@' | '×' | '\u{fe0e}' | '\u{fe0f}')
        });
        let joined = skip_one(text, at, |joint| is_dash(joint) || matches!(joint, '=' | '/' | ':'));
        match (joined.and_then(|after| skip_one(text, after, is_letter)), &text[at..]) {
            (Some(after), _) => at = after,
            (None, [b'(', b'A'..=b'Z', b')', ..]) => at += 3,
            (None, [b'.', b'p', ..]) if text[at - 1] == b'e' => {
                at = en_passant_suffix(text, at - 1).unwrap_or(at + 2)
            }
            (None, _) => {
                return (
                    Token::Word,
                    joined_result(text, start, at).unwrap_or_else(|| check_sign(text, at)),
                );
            }
        }
    }
}

/// Where a result starts that has no space before it, as in `Qh40-1`.
#[inline]
fn joined_result(text: &[u8], start: usize, end: usize) -> Option<usize> {
    const LONGEST_MOVE: usize = 12;
    (start + 2..end.saturating_sub(2).min(start + LONGEST_MOVE)).find(|&at| {
        matches!(text[at], b'0' | b'1')
            && result::at(text, at).is_some_and(|(_, result_end)| result_end == end)
            && looks_like_move(&text[start..at])
    })
}

fn en_passant_suffix(text: &[u8], at: usize) -> Option<usize> {
    let end = match &text[at..] {
        [b'e', b'.', ..] => skip_one(text, skip_spaces(text, at + 2), |letter| letter == 'p')?,
        [b'e', b'p', ..] => at + 2,
        _ => return None,
    };
    skip_one(text, end, is_letter).is_none().then(|| skip_one(text, end, is_period).unwrap_or(end))
}

/// The end of the check signs at `at`. The `+` of `+-` or `+=` is none.
fn check_sign(text: &[u8], mut at: usize) -> usize {
    while let Some(after) = skip_one(text, at, |sign| matches!(sign, '+' | '#' | '†' | '‡'))
        && sign(text, at).is_none()
    {
        at = after;
    }
    at
}

/// Whether a word has the shape of a move, in any language.
pub(crate) fn looks_like_move(word: &[u8]) -> bool {
    let has_square = word.windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let is_castling = matches!(word, [b'O' | b'o' | b'0', .., b'O' | b'o' | b'0' | b'+' | b'#'])
        && word.contains(&b'-');
    let letters = word.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    (has_square && letters <= 5 && word.len() <= 12) || is_castling || is_numeric_move(word)
}
