//! The proofs that are cheap enough to try on the last position of every game.

use super::Winnability;
use super::helpmate::HelpmateSearch;
use crate::chess::{Bitboard, Color, Piece, Position, Role};

/// The longest forced sequence that is followed.
const FORCED_PLIES: u32 = 8;
/// The positions that a search may reach, in the rare position that looks closed.
const MOST_NODES: usize = 20_000;

pub(super) fn is_unwinnable(position: &Position, winner: Color) -> bool {
    every_line_ends(position, winner, FORCED_PLIES)
        || (looks_closed(position) && search(position, winner))
}

/// Whether every line comes to an end with no mate. In most positions the first line shows that it
/// does not.
fn every_line_ends(position: &Position, winner: Color, plies: u32) -> bool {
    if position.has_insufficient_material(winner) {
        return true;
    }
    let moves = position.legal_moves();
    if moves.is_empty() {
        return position.turn() == winner || !position.is_check();
    }
    let ends_after = |&played| {
        let mut next = *position;
        next.play_unchecked(played);
        every_line_ends(&next, winner, plies - 1)
    };
    plies > 0 && moves.iter().all(ends_after)
}

/// Whether pawns stand against each other, none is free to promote, and only kings and bishops
/// have room to move.
fn looks_closed(position: &Position) -> bool {
    let placement = position.placement();
    let [white, black] = Color::ALL.map(|color| placement.pieces(color, Role::Pawn).bits());
    let has_room = |role| {
        let moves = |from| {
            Piece::new(Color::White, role).attacks(from, placement.occupied())
                & !placement.occupied()
        };
        placement.by_role(role).into_iter().any(|from| moves(from).len() > 2)
    };
    if (white << 8 & black).count_ones() < 2
        || [Role::Queen, Role::Rook, Role::Knight].into_iter().any(has_room)
    {
        return false;
    }
    let below = |squares: u64| (1..8).fold(0, |all, ranks| all | squares >> (8 * ranks));
    let above = |squares: u64| (1..8).fold(0, |all, ranks| all | squares << (8 * ranks));
    let unopposed =
        Bitboard::from_bits(white & !below(white | black) | black & !above(white | black));
    unopposed.is_empty()
}

fn search(position: &Position, winner: Color) -> bool {
    let (mut search, mut answer) = HelpmateSearch::new(position, winner);
    while answer == Winnability::Unknown && search.size() < MOST_NODES {
        answer = search.step();
    }
    answer == Winnability::Unwinnable
}
