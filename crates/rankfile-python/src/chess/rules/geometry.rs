use rankfile::chess::{Bitboard, Color, Piece, Rank, Role, Square};

/// The attacks of a piece whose colour does not matter.
#[inline]
pub(super) fn reach(role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    Piece::new(Color::White, role).attacks(square, occupied)
}

#[inline]
pub(super) fn back_rank(color: Color) -> Bitboard {
    Bitboard::rank(color.back_rank())
}

pub(super) fn back_ranks() -> Bitboard {
    Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth)
}

/// The square one rank further, as a pawn of `color` goes.
#[inline]
pub(super) fn ahead(color: Color, square: Square) -> Option<Square> {
    Square::from_index(square.index().wrapping_add_signed(if color == Color::White {
        8
    } else {
        -8
    }))
}

/// The slider that goes from one square to the other on an empty board.
fn slider_joining(a: Square, b: Square) -> Option<Role> {
    [Role::Rook, Role::Bishop].into_iter().find(|&role| reach(role, a, Bitboard::EMPTY).contains(b))
}

/// The whole rank, file or diagonal through two squares.
pub(crate) fn ray(a: Square, b: Square) -> Bitboard {
    slider_joining(a, b).map_or(Bitboard::EMPTY, |role| {
        reach(role, a, Bitboard::EMPTY) & reach(role, b, Bitboard::EMPTY) | a | b
    })
}

/// The squares strictly between two on one line.
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    slider_joining(a, b)
        .map_or(Bitboard::EMPTY, |role| reach(role, a, b.into()) & reach(role, b, a.into()))
}
