//! The board that need not be valid.

use proptest::prelude::*;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, LenientBoard, LenientMove, Setup, Square};

use crate::support::{game_of_any_variant, seeded, sorted};

fn board(fen: &str) -> LenientBoard {
    LenientBoard::from_setup(Variant::Chess, &Setup::from_fen(fen).unwrap())
}

#[test]
fn an_invalid_board_has_the_moves_that_keep_every_king_safe() {
    let legal = |fen| sorted(board(fen).legal_moves(Bitboard::FULL, Bitboard::FULL));
    assert_eq!(legal("8/8/8/8/8/8/8/N7 w"), ["a1b3", "a1c2"]);
    assert_eq!(legal("r7/8/8/8/8/8/6PP/K5BK w"), ["a1b1", "a1b2", "g1a7"]);
    assert_eq!(legal("8/8/8/8/8/8/8/P7 w"), ["a1a2", "a1a3"]);
}

#[test]
fn every_board_has_a_polyglot_key() {
    const WHITE_TO_MOVE: u64 = 0xf8d6_26aa_af27_8509;
    assert_eq!(LenientBoard::empty(Variant::Chess).polyglot_key(), WHITE_TO_MOVE);
    assert_eq!(board("8/8/8/8/8/8/8/8 b KQkq e3").polyglot_key(), 0);
    let start = board(&VariantPosition::default().fen());
    assert_eq!(start.polyglot_key(), 0x463b_9618_1691_fc9c);
    assert_eq!(start.after(LenientMove::NULL).polyglot_key(), start.polyglot_key() ^ WHITE_TO_MOVE);
}

#[test]
fn lines_run_from_edge_to_edge() {
    assert_eq!(sorted(Bitboard::line(Square::B3, Square::C2)), ["a4", "b3", "c2", "d1"]);
    assert_eq!(sorted(Bitboard::between(Square::A4, Square::D1)), ["b3", "c2"]);
    assert_eq!(Bitboard::line(Square::A1, Square::B3), Bitboard::EMPTY);
    assert_eq!(Bitboard::line(Square::A1, Square::A1), Bitboard::EMPTY);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_valid_board_plays_as_its_position(game in game_of_any_variant()) {
        for position in game {
            let mut board = LenientBoard::from_setup(position.variant(), &position.setup());
            board.is_chess960 = true;
            prop_assert_eq!(board.position(), Some(position));
            for legal in position.legal_moves() {
                let (mut next, after) = (position, board.after(LenientMove::from_move(legal, true)));
                next.play_unchecked(legal);
                prop_assert_eq!(after.placement(), Some(*next.placement()), "{} {}", position, legal);
                prop_assert_eq!(after.polyglot_key(), next.polyglot_key(), "{} {}", position, legal);
            }
        }
    }
}
