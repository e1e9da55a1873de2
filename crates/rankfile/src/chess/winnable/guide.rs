//! Guesses at how far a position is from a helpmate. They only order the search, so each may be
//! wrong; they differ so that where one is stuck another is not.

use crate::chess::{Bitboard, Color, Piece, Placement, Role, Square};

pub(super) const GUIDES: usize = 3;

fn distance(a: Square, b: Square) -> usize {
    a.file().index().abs_diff(b.file().index()).max(a.rank().index().abs_diff(b.rank().index()))
}

fn nearest(from: Square, squares: Bitboard) -> usize {
    squares.into_iter().map(|to| distance(from, to)).min().unwrap_or(0)
}

fn steps_to_promote(color: Color, pawn: Square) -> usize {
    if color == Color::White { 7 - pawn.rank().index() } else { pawn.rank().index() }
}

/// The steps of the pawn that is nearest to promotion, with more for each piece in its way.
fn promotion_distance(placement: &Placement, color: Color) -> Option<usize> {
    let cost = |pawn: Square| {
        let below = (1_u64 << pawn.index()) - 1;
        let ahead = Bitboard::file(pawn.file())
            & Bitboard::from_bits(if color == Color::White { !below << 1 } else { below });
        steps_to_promote(color, pawn)
            + 2 * (ahead & placement.by_role(Role::Pawn)).len()
            + (ahead & placement.occupied()).len()
    };
    placement.pieces(color, Role::Pawn).into_iter().map(cost).min()
}

/// `targets` are the squares where the king might be mated.
pub(super) fn estimates(
    placement: &Placement,
    winner: Color,
    targets: Bitboard,
) -> [usize; GUIDES] {
    let (Some(our_king), Some(king)) = (placement.king(winner), placement.king(!winner)) else {
        return [0; GUIDES];
    };
    let (ours, theirs) = (placement.by_color(winner), placement.by_color(!winner));
    let officers =
        placement.occupied() & !placement.by_role(Role::Pawn) & !placement.by_role(Role::King);
    let heavy = ours & (placement.by_role(Role::Queen) | placement.by_role(Role::Rook));

    let blockers = placement.occupied() & !Bitboard::from(king);
    let mut attacked = Bitboard::EMPTY;
    for role in Role::ALL {
        for from in placement.pieces(winner, role) {
            attacked |= Piece::new(winner, role).attacks(from, blockers);
        }
    }
    let around = Piece::new(winner, Role::King).attacks(king, blockers);
    let flights = (around & !theirs & !attacked).len();
    let kings = distance(our_king, king).max(2) - 2;
    let sum = |pieces: Bitboard| pieces.into_iter().map(|it| distance(it, king)).sum::<usize>();
    let edge = [king.file().index(), king.rank().index()].map(|at| at.min(7 - at));

    // Queen or rook, and a bare king at the edge.
    let force = match heavy.len() {
        0 => 4 + promotion_distance(placement, winner).unwrap_or(0),
        _ => 0,
    };
    let with_force =
        4 * force + 2 * flights + kings + edge[0].min(edge[1]) + 2 * (theirs & officers).len();

    // A king in a corner, hemmed in by its own pieces.
    let goal = nearest(king, targets);
    let helpers = theirs & officers & !placement.by_role(Role::Queen);
    let help = match helpers.len() {
        0 => 8 + promotion_distance(placement, !winner).unwrap_or(0),
        count => sum(helpers) / count,
    };
    let hemmed_in = 2 * goal + 2 * flights + kings + help + nearest(king, ours & officers) / 2;

    // Any pawn that moves or is captured may open a locked position.
    let pawn_steps = |color| {
        placement
            .pieces(color, Role::Pawn)
            .into_iter()
            .map(|it| steps_to_promote(color, it))
            .sum::<usize>()
    };
    let unlocking = pawn_steps(winner) + pawn_steps(!winner) + flights;
    [with_force, hemmed_in, unlocking]
}
