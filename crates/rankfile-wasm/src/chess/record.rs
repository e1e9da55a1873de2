//! Positions and moves as `js/src/chess` reads them. The library writes SAN only for valid
//! positions, and chess.js does for any board.

use rankfile::chess::{Bitboard, LenientBoard, LenientMove, Role, Square};

use super::board::Board;
use crate::exchange::Reply;

fn file_letter(square: Square) -> u8 {
    b'a' + square.file().index() as u8
}

fn rank_digit(square: Square) -> u8 {
    b'1' + square.rank().index() as u8
}

pub(super) fn write_square(square: Square, reply: &mut Reply) {
    reply.extend_from_slice(&[file_letter(square), rank_digit(square)]);
}

/// The FEN, with an en passant square only if the capture is legal. Any other comes after a `|`.
pub(super) fn write_state(board: &LenientBoard, reply: &mut Reply) {
    let Some(mut setup) = board.setup() else { return };
    let legal = board.en_passant.filter(|&to| {
        let mut capturers = board.en_passant_capturers().into_iter();
        capturers.any(|from| !board.is_into_check(LenientMove::between(from, to)))
    });
    setup.set_en_passant(legal);
    reply.extend_from_slice(setup.fen().as_bytes());
    if let Some(passed) = board.en_passant.filter(|_| legal.is_none()) {
        reply.push(b'|');
        write_square(passed, reply);
    }
}

/// The two squares; letters for the piece, its victim, its promotion and the kind of move; the
/// SAN, a space and the state after the move, which is also returned.
pub(super) fn write_move(
    board: &LenientBoard,
    legal: LenientMove,
    reply: &mut Reply,
) -> LenientBoard {
    let (from, to) = (legal.from(), legal.to());
    let mut after = if legal == LenientMove::NULL {
        reply.extend_from_slice(b"a8a8k..---");
        board.after(legal)
    } else {
        let (role, victim) = (board.role_at(from), board.role_at(to));
        let is_double_step = role == Some(Role::Pawn) && from.index().abs_diff(to.index()) == 16;
        let (kind, victim) = match victim {
            _ if board.is_castling(legal) => (if to > from { b'k' } else { b'q' }, None),
            _ if board.is_en_passant(legal) => (b'e', Some(Role::Pawn)),
            Some(_) => (b'c', victim),
            None => (if is_double_step { b'b' } else { b'n' }, None),
        };
        write_square(from, reply);
        write_square(to, reply);
        for role in [role, victim, legal.promotion()] {
            reply.push(role.map_or(b'.', |role| role.letter().to_ascii_lowercase() as u8));
        }
        reply.push(kind);
        write_san(board, legal, reply)
    };
    // chess.js notes the square that a pawn has passed only if another pawn attacks it.
    after.en_passant = after.en_passant.filter(|_| !after.en_passant_capturers().is_empty());
    reply.push(b' ');
    write_state(&after, reply);
    after
}

/// Returns the board after the move.
pub(super) fn write_san(
    board: &LenientBoard,
    legal: LenientMove,
    reply: &mut Reply,
) -> LenientBoard {
    let (from, to) = (legal.from(), legal.to());
    let role = board.role_at(from).unwrap_or(Role::Pawn);
    if board.is_castling(legal) {
        reply.extend_from_slice(if to > from { b"O-O" } else { b"O-O-O" });
    } else {
        let is_capture = board.is_capture(legal);
        let (needs_file, needs_rank) = match role {
            Role::Pawn => (is_capture, false),
            _ => disambiguation(board, role, legal),
        };
        for (is_needed, letter) in [
            (role != Role::Pawn, role.letter() as u8),
            (needs_file, file_letter(from)),
            (needs_rank, rank_digit(from)),
            (is_capture, b'x'),
        ] {
            if is_needed {
                reply.push(letter);
            }
        }
        write_square(to, reply);
        if let Some(promoted) = legal.promotion() {
            reply.extend_from_slice(&[b'=', promoted.letter() as u8]);
        }
    }
    let after = board.after(legal);
    if !after.checkers(after.turn).is_empty() {
        reply.push(if Board::new(after).has_moves() { b'+' } else { b'#' });
    }
    after
}

/// Whether the file and the rank of the origin are needed.
fn disambiguation(board: &LenientBoard, role: Role, legal: LenientMove) -> (bool, bool) {
    let (from, to) = (legal.from(), legal.to());
    let rivals: Bitboard = (board.pieces(board.turn, role).into_iter())
        .filter(|&other| other != from && board.attacks_from(other).contains(to))
        .filter(|&other| !board.is_into_check(LenientMove::between(other, to)))
        .collect();
    let shares_file = rivals.intersects(Bitboard::file(from.file()));
    let shares_rank = rivals.intersects(Bitboard::rank(from.rank()));
    (!rivals.is_empty() && (!shares_file || shares_rank), shares_file)
}
