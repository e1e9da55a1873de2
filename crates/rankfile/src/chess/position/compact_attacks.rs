//! Sliding attacks by arithmetic, for code that needs only a few of them.
//!
//! The generator's tables fill most of a megabyte. A search keeps them in the cache, but the text
//! of recorded games pushes them out, and then each lookup costs more than this does.

use super::Placement;
use super::attacks::{table, walk};
use crate::chess::{Bitboard, Color, Square};

/// By square: its file and its two diagonals, without the square itself.
static LINES: [[u64; 3]; 64] = table![[0; 3]; 64, |square| [
    walk(square, &[(0, 1), (0, -1)], 7, 0),
    walk(square, &[(1, 1), (-1, -1)], 7, 0),
    walk(square, &[(1, -1), (-1, 1)], 7, 0),
]];

/// By file, and by the occupation of a rank's six inner squares: the attacks along that rank.
static ALONG_RANK: [[u8; 64]; 8] = table![[0; 64]; 8, |file| table![0; 64, |inner| {
    walk(file, &[(1, 0), (-1, 0)], 7, (inner as u64) << 1) as u8
}]];

/// The squares that a bishop and that a rook would attack from `square`.
#[inline(always)]
pub(crate) fn of_sliders(square: Square, occupied: Bitboard) -> (Bitboard, Bitboard) {
    let piece = Bitboard::from(square).0;
    // Subtracting the piece flips the bits up to the first blocker above it. With the ranks
    // reversed, the same finds the first below it.
    let along = |line: u64| {
        let blockers = occupied.0 & line;
        let downward = blockers.swap_bytes().wrapping_sub(piece.swap_bytes()).swap_bytes();
        (blockers.wrapping_sub(piece) ^ downward) & line
    };
    let [file, diagonal, antidiagonal] = LINES[square.index()];
    let rank_start = square.index() & 56;
    let inner = (occupied.0 >> rank_start >> 1) as usize & 63;
    let rank = u64::from(ALONG_RANK[square.file().index()][inner]) << rank_start;
    (Bitboard(along(diagonal) | along(antidiagonal)), Bitboard(along(file) | rank))
}

/// As [`Placement::attackers_given`].
#[inline(always)]
pub(crate) fn attackers(
    placement: &Placement,
    square: Square,
    by: Color,
    occupied: Bitboard,
) -> Bitboard {
    placement.attackers_along(square, by, of_sliders(square, occupied))
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::chess::position::attacks;
    use crate::game::next_random;

    pub(crate) fn agree_with_the_tables() {
        let mut state = 1;
        let mut random = || next_random(&mut state) << 32 | next_random(&mut state);
        for square in Square::all().cycle().take(64 * 500) {
            let occupied = Bitboard(random() & random());
            let expected = (attacks::bishop(square, occupied), attacks::rook(square, occupied));
            assert_eq!(of_sliders(square, occupied), expected);
        }
    }
}
