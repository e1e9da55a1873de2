//! What the class `Chess` asks. The first argument of most calls is a FEN.

mod board;
mod listing;
mod record;

use rankfile::chess::variant::Variant;
use rankfile::chess::{Bitboard, Color, LenientBoard, Piece, Role, Square};

use self::board::Board;
use crate::exchange::{Arguments, Fault, Reply, answer, export};

fn with_board(work: &mut dyn FnMut(Board, &Arguments<'_>, &mut Reply) -> Result<(), Fault>) -> i32 {
    answer(&mut |arguments, reply| work(Board::read(arguments.text(0))?, arguments, reply))
}

/// Any number past h8 stands for the whole board.
fn squares(index: usize) -> Bitboard {
    Square::from_index(index).map_or(Bitboard::FULL, Bitboard::from)
}

export!(
    /// The FEN, as we write it.
    fn load() -> i32 {
        with_board(&mut |board, _, reply| {
            record::write_state(&board.pieces, reply);
            Ok(())
        })
    }

    /// A line for each move from a square: its SAN, or its record if `is_verbose`. A second
    /// argument is the letter of the only kind of piece that is wanted.
    fn legal_moves(from: usize, is_verbose: u32) -> i32 {
        with_board(&mut |board, arguments, reply| {
            let mut origins = squares(from);
            if let Some(letter) = arguments.text(1).chars().next() {
                let role = Role::from_letter(letter.to_ascii_uppercase());
                origins &= role.map_or(Bitboard::EMPTY, |role| board.pieces.by_role(role));
            }
            for legal in listing::in_order(&board, origins) {
                if is_verbose == 0 {
                    record::write_san(&board.pieces, legal, reply);
                } else {
                    record::write_move(&board.pieces, legal, reply);
                }
                reply.push(b'\n');
            }
            reply.pop();
            Ok(())
        })
    }

    /// The record of the move whose exact SAN or UCI is the second argument, or else nothing.
    fn play() -> i32 {
        with_board(&mut |board, arguments, reply| {
            if let Some(legal) = board.find(arguments.text(1)) {
                record::write_move(&board.pieces, legal, reply);
            }
            Ok(())
        })
    }

    /// A line with the record of each word of the second argument, as far as they are exact SAN.
    fn play_line() -> i32 {
        with_board(&mut |Board { mut pieces, valid }, arguments, reply| {
            let Some(mut position) = valid else { return Ok(()) };
            for word in arguments.text(1).as_bytes().split(|&byte| byte == b' ') {
                let Some(legal) = board::play_exact_san(&mut position, word) else { break };
                pieces = record::write_move(&pieces, legal, reply);
                reply.push(b'\n');
            }
            reply.pop();
            Ok(())
        })
    }

    /// The record of the last word of the second argument, if all of them are exact SAN.
    fn skim_line() -> i32 {
        with_board(&mut |board, arguments, reply| {
            let Some(mut position) = board.valid else { return Ok(()) };
            let mut last = None;
            for word in arguments.text(1).as_bytes().split(|&byte| byte == b' ') {
                let before = position;
                let Some(legal) = board::play_exact_san(&mut position, word) else { return Ok(()) };
                last = Some((before, legal));
            }
            if let Some((before, legal)) = last {
                let pieces = LenientBoard::from_setup(Variant::Chess, &before.setup());
                record::write_move(&pieces, legal, reply);
            }
            Ok(())
        })
    }

    /// Why the second argument is refused as a move.
    fn explain() -> i32 {
        with_board(&mut |board, arguments, reply| {
            reply.extend(board.explain(arguments.text(1)).bytes());
            Ok(())
        })
    }

    /// A letter for each that holds: check, no moves, insufficient material.
    fn status() -> i32 {
        with_board(&mut |board, _, reply| {
            let is_dead = board.pieces.placement().is_some_and(|placement| {
                Color::ALL.iter().all(|&color| placement.has_insufficient_material(color))
            });
            let facts = [(b'c', board.is_check()), (b'n', !board.has_moves()), (b'i', is_dead)];
            reply.extend(facts.iter().filter(|fact| fact.1).map(|fact| fact.0));
            Ok(())
        })
    }

    /// The squares of one side's pieces that attack a square.
    fn attackers(target: usize, is_white: u32) -> i32 {
        with_board(&mut |board, _, reply| {
            let by = if is_white == 0 { Color::Black } else { Color::White };
            for target in squares(target) {
                let found = board.pieces.attackers(by, target, board.pieces.occupied());
                for square in listing::from_the_top(found) {
                    record::write_square(square, reply);
                }
            }
            Ok(())
        })
    }

    /// The FEN with the piece of this letter on a square, or with none.
    fn put(square: usize, letter: u32) -> i32 {
        with_board(&mut |Board { mut pieces, .. }, _, reply| {
            let piece = char::from_u32(letter).and_then(Piece::from_letter);
            match (Square::from_index(square), piece) {
                (Some(square), Some(piece)) => pieces.place(square, piece, false),
                _ => pieces.clear(squares(square)),
            }
            record::write_state(&Board::new(pieces).pieces, reply);
            Ok(())
        })
    }

    /// The FEN before a move, with what was put or removed since. The arguments are the FENs of
    /// now, of before the move and of after it.
    fn take_back() -> i32 {
        with_board(&mut |now, arguments, reply| {
            let (before, after) =
                (Board::read(arguments.text(1))?, Board::read(arguments.text(2))?);
            record::write_state(&before.with_edits(&after, &now).pieces, reply);
            Ok(())
        })
    }

    /// The number of sequences of so many moves.
    fn perft(depth: u32) -> i32 {
        with_board(&mut |board, _, reply| {
            reply.extend(board.perft(depth).to_string().bytes());
            Ok(())
        })
    }
);
