//! The first field of a FEN, for the 8x8 board and for any other.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::{FenError, FenErrorKind as Kind};
use crate::chess::{Cell, ChessBoard, Piece};
use crate::text::span_of;

/// A piece that the field names.
pub(crate) struct Entry {
    pub(crate) cell: Cell,
    pub(crate) piece: Piece,
    pub(crate) is_promoted: bool,
    pub(crate) span: Range<usize>,
}

pub(crate) struct Layout {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) entries: Vec<Entry>,
}

impl Layout {
    pub(crate) fn board(&self) -> ChessBoard {
        let mut board = ChessBoard::blank(self.rows, self.columns);
        for entry in &self.entries {
            board.put(entry.cell, Some(entry.piece));
        }
        board
    }
}

/// Reads `field`, a slice of `text`. Without a fixed `side`, the first rank sets the width.
pub(crate) fn read(field: &str, text: &str, side: Option<usize>) -> Result<Layout, FenError> {
    let rows = field.split('/').count();
    let whole = |kind| Err(FenError::new(kind, span_of(field, text)));
    match side {
        Some(side) if rows != side => return whole(Kind::WrongRankCount(rows)),
        None if rows > Cell::MAX_SIDE => return whole(Kind::TooLarge),
        _ => {}
    }
    let (mut columns, mut entries) = (side, Vec::new());
    for (rank, rank_text) in (0..rows).rev().zip(field.split('/')) {
        let (mut file, mut rest) = (0, rank_text);
        while let Some(first) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (token, after) = rest.split_at(digits.max(first.len_utf8()));
            let fail = |kind| FenError::new(kind, span_of(token, text));
            if first == '0' || (digits > 1 && side.is_some()) {
                return Err(fail(Kind::BadEmptyCount));
            }
            let piece = (digits == 0)
                .then(|| Piece::from_letter(first).ok_or(fail(Kind::UnknownPiece(first))))
                .transpose()?;
            let width = if digits == 0 { 1 } else { token.parse().unwrap_or(usize::MAX) };
            if width > columns.unwrap_or(Cell::MAX_SIDE) - file {
                return Err(fail(if columns.is_some() {
                    Kind::RankTooLong
                } else {
                    Kind::TooLarge
                }));
            }
            rest = after;
            if let Some(piece) = piece {
                let is_promoted = after.starts_with('~');
                rest = &after[usize::from(is_promoted)..];
                entries.push(Entry {
                    cell: Cell::on_board(file, rank),
                    piece,
                    is_promoted,
                    span: span_of(token, text),
                });
            }
            file += width;
        }
        if file < (*columns.get_or_insert(file)).max(1) {
            return Err(FenError::new(Kind::RankTooShort, span_of(rank_text, text)));
        }
    }
    Ok(Layout { rows, columns: columns.unwrap_or(0), entries })
}

/// Writes the field for any board. `text_at` gives what stands for the piece on a cell.
pub(crate) fn write<T: ToString>(
    rows: usize,
    columns: usize,
    text_at: impl Fn(Cell) -> Option<T>,
) -> String {
    let write_rank = |rank| {
        let cells: Vec<_> = (0..columns).map(|file| text_at(Cell::on_board(file, rank))).collect();
        let runs = cells.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].as_ref().map_or_else(|| run.len().to_string(), T::to_string))
            .collect::<String>()
    };
    (0..rows).rev().map(write_rank).collect::<Vec<_>>().join("/")
}
