use alloc::vec;

use super::{Placement, State};
use crate::chess::{Bitboard, Color, File, Piece, Role, Square};

/// The start position of this number, in Scharnagl's numbering.
pub(super) fn start(number: u32) -> Option<State> {
    const KNIGHT_PAIRS: [(usize, usize); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

    let number = number as usize;
    let &(first_knight, second_knight) = KNIGHT_PAIRS.get(number / 96)?;
    let (light_bishop, dark_bishop) = (2 * (number % 4) + 1, 2 * (number / 4 % 4));

    // Each piece's place counts the squares left free by those chosen before it, so the
    // rank is built from the last choice to the first.
    let mut rank = vec![Role::Rook, Role::King, Role::Rook];
    rank.insert(first_knight, Role::Knight);
    rank.insert(second_knight, Role::Knight);
    rank.insert(number / 16 % 6, Role::Queen);
    rank.insert(light_bishop.min(dark_bishop), Role::Bishop);
    rank.insert(light_bishop.max(dark_bishop), Role::Bishop);

    let mut placement = Placement::START;
    placement.clear(Bitboard::BACK_RANKS);
    for (file, role) in File::ALL.into_iter().zip(rank) {
        for color in Color::ALL {
            placement.place(Square::new(file, color.back_rank()), Piece::new(color, role));
        }
    }
    Some(State { placement, castling: placement.by_role(Role::Rook), ..State::EMPTY })
}
