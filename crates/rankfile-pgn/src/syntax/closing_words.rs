//! Words such as `Black resigns`, which people type after the last move.

use super::characters::{skip, skip_blanks};
use super::lexer::{self, Token};

/// One of the words must start so. Without one, they may as well be a mistyped move.
const STEMS: [&str; 36] = [
    "abandon",
    "adjourn",
    "adjudicat",
    "agreed",
    "aufgabe",
    "aufgegeben",
    "checkmate",
    "default",
    "draw",
    "drew",
    "flag",
    "forfeit",
    "insufficient",
    "loses",
    "loss",
    "lost",
    "mate",
    "mating",
    "matt",
    "patt",
    "patta",
    "perpetual",
    "remi",
    "repetition",
    "resign",
    "rinde",
    "stalemate",
    "tablas",
    "threefold",
    "time",
    "unfinished",
    "victory",
    "walkover",
    "win",
    "won",
    "zeit",
];
/// Keeps the answer from depending on text that is far off.
const LONGEST: usize = 200;

/// Where the closing words that start at `start` end, if some do and no move of their line follows.
pub(crate) fn end(text: &[u8], start: usize) -> Option<usize> {
    let text = &text[..text.len().min(start + super::tag_pair::LONGEST_LINE / 2)];
    let (mut end, mut has_stem) = (start, false);
    while let Some((token, span)) = lexer::next(text, end).filter(|_| end < start + LONGEST) {
        let letters = skip(text, span.start, |it| it.is_alphabetic() || matches!(it, '\'' | '’'));
        let word = text[span.start..letters].to_ascii_lowercase();
        end = match token {
            Token::Word if !lexer::looks_like_move(&text[span.clone()]) && !word.is_empty() => {
                // A first word such as `Nf` or `Nf9` is more likely a mistyped move.
                if end == start && (word.len() < 3 || letters < span.end) {
                    return None;
                }
                has_stem |= STEMS.iter().any(|stem| word.starts_with(stem.as_bytes()));
                span.end.max(letters)
            }
            // As in `mate in 3`.
            Token::Number(_) | Token::Filler if end > start => span.end,
            Token::Glyph(_) if end > start && text[span.start] == b'!' => span.end,
            _ => break,
        };
    }
    let is_annotation =
        |token: &Token| matches!(token, Token::Comment | Token::Glyph(_) | Token::OddSpace);
    let next = lexer::tokens(text, skip_blanks(text, end))
        .map(|(token, _)| token)
        .find(|it| !is_annotation(it));
    (has_stem && matches!(next, None | Some(Token::Result(_) | Token::Close))).then_some(end)
}
