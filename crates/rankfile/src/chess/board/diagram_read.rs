//! Reads a diagram as people save or paste it.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{ChessBoard, DiagramError, DiagramErrorKind as Kind};
use crate::chess::Piece;
use crate::grid::Matrix;
use crate::text::{is_blank, is_dash, lines, span_of};

/// A square or a label, with its place in the text.
struct Mark<T> {
    value: T,
    span: Range<usize>,
}

struct Row<P> {
    labels: Vec<Mark<usize>>,
    squares: Vec<Mark<Option<P>>>,
    span: Range<usize>,
}

/// A line of file letters.
struct FileLabels {
    count: usize,
    is_reversed: bool,
    span: Range<usize>,
}

type Fault = (Kind, Range<usize>);

/// The piece of a letter or a symbol, and whether a `+` before it says that it is promoted.
type PieceReader<'a, P> = &'a dyn Fn(char, bool) -> Option<P>;

pub(super) fn read(text: &str) -> Result<ChessBoard, DiagramError> {
    let piece_of =
        |mark, is_promoted: bool| Piece::from_letter_or_symbol(mark).filter(|_| !is_promoted);
    let squares = read_squares(text, &piece_of)
        .map_err(|(kind, span)| DiagramError::new(kind, span, text))?;
    Ok(ChessBoard { squares })
}

/// Reads a diagram of other pieces than those of chess.
pub(crate) fn read_pieces<P: Clone>(
    text: &str,
    piece_of: PieceReader<'_, P>,
) -> Result<Matrix<Option<P>>, DiagramError> {
    read_squares(text, piece_of).map_err(|(kind, span)| match kind {
        Kind::UnknownPiece(letter) => DiagramError::new(Kind::UndefinedPiece(letter), span, text),
        kind => DiagramError::new(kind, span, text),
    })
}

fn read_squares<P: Clone>(
    text: &str,
    piece_of: PieceReader<'_, P>,
) -> Result<Matrix<Option<P>>, Fault> {
    // Where `a` is a piece, a line such as `abc` is a row, unless the rows have numbers.
    let has_numbers = lines(text)
        .any(|line| line.trim_start_matches(is_padding).starts_with(|c: char| c.is_ascii_digit()));
    let is_row = |line: &str| {
        !has_numbers && line.chars().all(|c| is_padding(c) || piece_of(c, false).is_some())
    };
    let (mut rows, mut file_labels, mut has_ended) = (Vec::new(), Vec::new(), false);
    for line in lines(text) {
        let line = line.trim_matches(is_blank);
        let span = span_of(line, text);
        if line.is_empty() {
            has_ended = !rows.is_empty();
        } else if line.starts_with('#') || is_rule(line) {
            continue;
        } else if let Some((count, is_reversed)) = read_file_labels(line).filter(|_| !is_row(line))
        {
            file_labels.push(FileLabels { count, is_reversed, span });
        } else if has_ended {
            return Err((Kind::SecondDiagram, span));
        } else if rows.len() == ChessBoard::MAX_SIDE {
            return Err((Kind::TooLarge, span));
        } else {
            rows.push(read_row(line, text, piece_of)?);
        }
    }
    let columns = width(&rows)?;
    if let Some(labels) = file_labels
        .iter()
        .find(|labels| labels.count != columns || labels.is_reversed != file_labels[0].is_reversed)
    {
        return Err((Kind::BadLabel, labels.span.clone()));
    }
    let ranks_rise = ranks_rise(&rows)?;
    // Ranks that rise down the page, with no file labels to say more, show a board turned round.
    let files_fall = file_labels.first().map_or(ranks_rise, |labels| labels.is_reversed);
    let ranks_rise = if rows[0].labels.is_empty() { files_fall } else { ranks_rise };

    let turned = |index: i32, count: usize, is_turned| {
        if is_turned { count - 1 - index as usize } else { index as usize }
    };
    Ok(Matrix::from_fn(rows.len(), columns, |at| {
        let row = &rows[turned(at.row(), rows.len(), ranks_rise)];
        row.squares[turned(at.column(), columns, files_fall)].value.clone()
    }))
}

/// The length that most rows have. The first row of another length is the ragged one.
fn width<P>(rows: &[Row<P>]) -> Result<usize, Fault> {
    let lengths = || rows.iter().map(|row| row.squares.len());
    let commonest =
        lengths().rev().max_by_key(|&length| lengths().filter(|&other| other == length).count());
    let expected = commonest.filter(|&length| length > 0).ok_or((Kind::Empty, 0..0))?;
    match rows.iter().find(|row| row.squares.len() != expected) {
        None => Ok(expected),
        Some(row) => {
            let start = row.squares.get(expected).map_or(row.span.end, |extra| extra.span.start);
            Err((Kind::RaggedRow { found: row.squares.len(), expected }, start..row.span.end))
        }
    }
}

/// Checks the rank labels, and tells whether rank 1 is at the top.
fn ranks_rise<P>(rows: &[Row<P>]) -> Result<bool, Fault> {
    let rise = rows.len() > 1 && rows[0].labels.first().is_some_and(|label| label.value == 1);
    for (index, row) in rows.iter().enumerate() {
        let expected = if rise { index + 1 } else { rows.len() - index };
        if let Some(label) = row.labels.iter().find(|label| label.value != expected) {
            return Err((Kind::BadLabel, label.span.clone()));
        }
    }
    Ok(rise)
}

fn read_row<P: Clone>(
    line: &str,
    text: &str,
    piece_of: PieceReader<'_, P>,
) -> Result<Row<P>, Fault> {
    let mut row = Row { labels: Vec::new(), squares: Vec::new(), span: span_of(line, text) };
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let promoted = rest.strip_prefix('+').and_then(|after| after.chars().next());
        let promoted = promoted.and_then(|mark| Some((piece_of(mark, true)?, 1 + mark.len_utf8())));
        let length = promoted.as_ref().map_or(digits.max(first.len_utf8()), |&(_, length)| length);
        let (token, after) = rest.split_at(length);
        let span = span_of(token, text);
        let is_at_edge = row.squares.is_empty() || (digits > 0 && after.chars().all(is_padding));
        let mut add = |value: Option<P>, count| {
            row.squares
                .extend((0..count).map(|_| Mark { value: value.clone(), span: span.clone() }))
        };
        match first {
            _ if is_bar(first)
                && after.starts_with(is_blank)
                && after.trim_start_matches(is_blank).starts_with(is_bar) =>
            {
                add(None, 1)
            }
            '\t' if after.starts_with('\t') && !is_at_edge => {
                return Err((Kind::BlankSquare, span));
            }
            _ if is_padding(first) => {}
            '.' | '·' | '⋅' | '∙' | '•' | '⭘' => add(None, 1),
            // Word processors join three dots into one character.
            '…' => add(None, 3),
            '0'..='9' if is_at_edge => {
                row.labels.push(Mark { value: token.parse().unwrap_or(usize::MAX), span });
            }
            _ => {
                let piece = promoted.map(|(piece, _)| piece).or_else(|| piece_of(first, false));
                add(Some(piece.ok_or((Kind::UnknownPiece(first), span.clone()))?), 1)
            }
        }
        if row.squares.len() > ChessBoard::MAX_SIDE || row.labels.len() > 2 {
            return Err((
                if digits > 0 { Kind::BadLabel } else { Kind::TooLarge },
                span_of(token, text),
            ));
        }
        rest = after;
    }
    Ok(row)
}

/// What stands between squares: spaces, the bars of a frame, and the selectors that keep
/// a symbol from being drawn as an emoji.
fn is_padding(character: char) -> bool {
    is_blank(character)
        || matches!(character, '|' | '\u{2500}'..='\u{257f}' | '\u{fe0e}' | '\u{fe0f}')
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// A horizontal line of a frame, which a row of blank squares between bars is not.
fn is_rule(line: &str) -> bool {
    let is_blank_row = line.matches(is_bar).count() > 2
        && line.chars().all(|character| is_bar(character) || is_blank(character));
    !is_blank_row
        && line
            .chars()
            .all(|character| is_padding(character) || is_dash(character) || character == '+')
}

/// The number of files in a line such as `a b c`, and whether it runs backwards.
fn read_file_labels(line: &str) -> Option<(usize, bool)> {
    const FILES: &str = "abcdefghijklmnopqrstuvwxyz";
    let letters = line.chars().filter(|&letter| !is_padding(letter)).take(FILES.len() + 1);
    let letters: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
    let files = FILES.get(..letters.len())?;
    (letters == files || letters.chars().rev().eq(files.chars()))
        .then(|| (files.len(), letters != files))
}
