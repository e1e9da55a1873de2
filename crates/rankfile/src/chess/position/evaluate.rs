//! A plain opinion of a position: enough for a computer opponent, and no engine.

use super::{Move, Ruleset};
use crate::chess::variant::Variant;
use crate::chess::{Color, Piece, Role, Square};

/// How much better the side to move stands, in hundredths of a pawn.
pub(crate) fn position(position: &impl Ruleset) -> i32 {
    let turn = position.state().turn;
    side(position, turn) - side(position, !turn)
}

fn side(position: &impl Ruleset, color: Color) -> i32 {
    let (placement, extras, variant) =
        (&position.state().placement, position.extras(), position.which_variant());
    if variant == Variant::Antichess {
        return -100 * placement.by_color(color).len() as i32;
    }
    let non_pawns = placement.by_color(!color) & !placement.by_role(Role::Pawn);
    let is_endgame = non_pawns.len() <= 3;
    let mut score = 0;
    for role in Role::ALL {
        score += role.value()
            * i32::from(extras.pockets.map_or(0, |pockets| pockets[color.index()][role.index()]));
        for square in placement.pieces(color, role) {
            score += role.value()
                + piece_square_bonus(Piece::new(color, role), square, variant, is_endgame);
        }
    }
    score - 250 * i32::from(extras.remaining_checks.map_or(0, |remaining| remaining[color.index()]))
}

/// What a piece gains by standing where it does.
fn piece_square_bonus(piece: Piece, square: Square, variant: Variant, is_endgame: bool) -> i32 {
    let (file, rank) = (square.file_index() as i32, square.rank_index() as i32);
    let (file_centrality, advance) = (file.min(7 - file), piece.color().pick(rank, 7 - rank));
    let centrality = file_centrality + rank.min(7 - rank);
    match piece.role() {
        Role::King if variant == Variant::RacingKings => 300 * rank,
        Role::King if variant == Variant::KingOfTheHill && is_endgame => 60 * centrality,
        Role::King if is_endgame => 10 * centrality,
        Role::King => -20 * advance - 15 * (file_centrality - 1).abs(),
        Role::Pawn if is_endgame => 3 * advance * advance,
        Role::Pawn => file_centrality * file_centrality * advance.min(3) + advance,
        Role::Knight => 8 * centrality,
        Role::Bishop => 5 * centrality,
        Role::Rook | Role::Queen => 2 * file_centrality,
    }
}

pub(crate) fn urgency(position: &impl Ruleset, legal: Move) -> i32 {
    let gives_check = !position.successor(legal).checking_pieces().is_empty();
    legal.role().urgency(position.state().captured(legal), legal.promotion())
        + 1500 * i32::from(gives_check)
}
