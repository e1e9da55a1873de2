//! The order in which chess.js lists moves, which a seeded program depends on.

use rankfile::chess::{Bitboard, Color, LenientMove, Role, Square};

use super::board::Board;

/// The squares from a8 to h1.
pub(super) fn from_the_top(squares: Bitboard) -> impl Iterator<Item = Square> {
    let flipped = Bitboard::from_bits(squares.bits().swap_bytes());
    flipped.into_iter().filter_map(|square| Square::from_index(square.index() ^ 56))
}

/// The legal moves of the pieces on `origins`.
pub(super) fn in_order(board: &Board, origins: Bitboard) -> impl Iterator<Item = LenientMove> {
    let mut sorted: Vec<(u32, LenientMove)> = Vec::with_capacity(64);
    // The lists are short, and the standard sort is several kilobytes of code.
    board.each_move(origins, &mut |legal| {
        let place = place(board, legal);
        sorted.insert(sorted.partition_point(|&(other, _)| other < place), (place, legal));
    });
    sorted.into_iter().map(|(_, legal)| legal)
}

/// Pieces come from a8 to h1, and castling last. Each piece's directions go clockwise.
fn place(board: &Board, legal: LenientMove) -> u32 {
    let (from, to) = (legal.from(), legal.to());
    let east = to.file().index() as i32 - from.file().index() as i32;
    let north = to.rank().index() as i32 - from.rank().index() as i32;
    let direction = match board.pieces.role_at(from) {
        Some(Role::King) if east.abs() == 2 => return u32::MAX - u32::from(east > 0),
        Some(Role::Pawn) if east == 0 => 0,
        Some(Role::Pawn) => 1 + u32::from((east > 0) == (board.pieces.turn == Color::White)),
        Some(Role::Knight) if north > 0 => (east + 2) as u32,
        Some(Role::Knight) => (7 - east) as u32,
        _ => [[6, 7, 0], [5, 0, 1], [4, 3, 2]][(east.signum() + 1) as usize]
            [(north.signum() + 1) as usize],
    };
    let distance = east.unsigned_abs().max(north.unsigned_abs());
    let promotion = legal.promotion().map_or(0, Role::index) as u32;
    (from.index() as u32 ^ 56) << 12 | direction << 8 | distance << 4 | promotion
}
