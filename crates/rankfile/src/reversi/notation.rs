//! OBF boards and transcripts.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{Move, Reversi};
use crate::game::{Game, Player};
use crate::grid::Matrix;
use crate::stones::{self, PlaceError, PlaceErrorKind, StonesError, StonesErrorKind as Kind};
use crate::text::{is_blank, is_dash, span_of};

impl Reversi {
    /// The legal move that a text such as `f5`, `(4,5)` or `pass` names.
    ///
    /// # Errors
    /// If the text names no legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move, PlaceError> {
        let chosen = read_move(text).ok_or(PlaceErrorKind::Unreadable);
        chosen
            .and_then(|chosen| self.why_illegal(chosen).map_or(Ok(chosen), Err))
            .map_err(|kind| PlaceError::new(kind, text))
    }

    /// Plays a transcript such as `f5d6c3`, and returns its moves with the passes among them.
    ///
    /// Letters may be in either case, and passes may be left out. Spaces, commas and move
    /// numbers are passed over. After an error, the position is the one before the bad move.
    ///
    /// # Errors
    /// At the first word that names no legal move.
    pub fn play_transcript(&mut self, text: &str) -> Result<Vec<Move>, PlaceError> {
        let (mut moves, mut rest) = (Vec::new(), text);
        while let Some((word, after)) = next_word(rest) {
            let place = |error: PlaceError| error.written(word, span_of(word, text).start);
            let chosen = read_move(word)
                .ok_or_else(|| place(PlaceError::new(PlaceErrorKind::Unreadable, word)))?;
            if chosen != Move::Pass && self.play(Move::Pass).is_ok() {
                moves.push(Move::Pass);
            }
            self.play(chosen).map_err(place)?;
            moves.push(chosen);
            rest = after;
        }
        Ok(moves)
    }

    /// The transcript of some moves, which leaves the passes out.
    pub fn transcript(moves: &[Move]) -> String {
        moves.iter().filter(|&&played| played != Move::Pass).map(Move::to_string).collect()
    }
}

fn read_move(text: &str) -> Option<Move> {
    let word = text.trim_matches(is_blank).to_ascii_lowercase();
    let is_pass = matches!(word.as_str(), "pass" | "pa" | "ps")
        || (word.chars().count() == 2 && word.chars().all(is_dash));
    if is_pass { Some(Move::Pass) } else { stones::parse_cell(text).map(Move::Place) }
}

/// The next move of a transcript, or what stands in its place, and the text after it.
fn next_word(text: &str) -> Option<(&str, &str)> {
    let is_digit = |digit: char| digit.is_ascii_digit();
    let is_space = |letter: char| is_blank(letter) || letter == ',';
    let mut text = text.trim_start_matches(is_space);
    while let Some(after) = text.trim_start_matches(is_digit).strip_prefix('.') {
        text = after.trim_start_matches(is_space);
    }
    let first = text.chars().next()?;
    let digits =
        text.len() - first.len_utf8() - text[first.len_utf8()..].trim_start_matches(is_digit).len();
    let pass = ["pass", "pa", "ps", "--"]
        .into_iter()
        .find(|pass| text.get(..pass.len()).is_some_and(|start| start.eq_ignore_ascii_case(pass)));
    let length = match (first, pass) {
        (_, Some(pass)) => pass.len(),
        ('(', _) => text.find(')').map_or(text.len(), |close| close + 1),
        _ if first.is_ascii_alphabetic() && digits > 0 => 1 + digits,
        _ => text.find(is_space).unwrap_or(text.len()),
    };
    Some(text.split_at(length))
}

/// Reads an OBF line. What follows a `;` or a `%` is not looked at.
impl FromStr for Reversi {
    type Err = StonesError;

    fn from_str(text: &str) -> Result<Self, StonesError> {
        let record = text.split([';', '%']).next().unwrap_or(text).trim_matches(is_blank);
        let (board, turn) =
            record.rsplit_once(is_blank).unwrap_or((record, &record[record.len()..]));
        let mut cells = Vec::new();
        for (at, cell) in board.char_indices().filter(|&(_, cell)| !is_blank(cell) && cell != '/') {
            let span = span_of(&board[at..at + cell.len_utf8()], text);
            cells.push(
                stones::read_cell(cell).ok_or(StonesError::new(Kind::UnknownCell(cell), span))?,
            );
        }
        let size = cells.len().isqrt();
        if size * size != cells.len() || size == 0 {
            return Err(StonesError::new(Kind::BadCellCount(cells.len()), span_of(board, text)));
        }
        let turn = match turn.to_ascii_lowercase().as_str() {
            "x" | "*" | "b" | "black" => Player::First,
            "o" | "w" | "white" => Player::Second,
            _ => return Err(StonesError::new(Kind::BadTurn, span_of(turn, text))),
        };
        let stones = Matrix::from_fn(size, size, |cell| {
            cells[cell.row() as usize * size + cell.column() as usize]
        });
        Self::from_stones(stones, turn)
            .map_err(|error| StonesError::new(error.kind(), span_of(board, text)))
    }
}

impl fmt::Display for Reversi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: String = self
            .stones()
            .values()
            .map(|&stone| stone.map_or('-', |_| stones::letter(stone)))
            .collect();
        write!(f, "{cells} {}", stones::letter(Some(self.turn())))
    }
}

impl fmt::Debug for Reversi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reversi({self})")
    }
}
