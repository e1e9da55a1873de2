//! The formats that users store. The numbers here are promised, and never change.

use proptest::prelude::*;
use rankfile::chess::Move;
use rankfile::chess::variant::{Variant, VariantPosition};

use crate::support::{game_of_any_variant, seeded};

#[test]
fn the_encoding_of_moves_is_that_of_version_1() {
    assert_eq!(Move::ENCODING_VERSION, 1);
    let chess = "r3k2r/1P6/8/3pP3/8/8/2P5/RNBQK2R w KQkq d6";
    for (variant, fen, san, code) in [
        (Variant::Chess, chess, "c3", 0x0292),
        (Variant::Chess, chess, "Nc3", 0x1052),
        (Variant::Chess, chess, "Bd2", 0x208b),
        (Variant::Chess, chess, "Ra2", 0x3008),
        (Variant::Chess, chess, "Qd2", 0x40cb),
        (Variant::Chess, chess, "Kd2", 0x510b),
        (Variant::Chess, chess, "c4", 0x629a),
        (Variant::Chess, chess, "b8=N", 0x7c79),
        (Variant::Chess, chess, "bxa8=Q", 0xac78),
        (Variant::Antichess, "8/1P6/8/8/8/8/8/7k w", "b8=K", 0xbc79),
        (Variant::Chess, chess, "exd6", 0xc92b),
        (Variant::Chess, chess, "O-O", 0xd107),
        (Variant::Crazyhouse, "k7/8/8/8/8/8/8/K7[Q] w", "Q@h1", 0xe107),
    ] {
        let legal = VariantPosition::from_fen(variant, fen).unwrap().parse_san(san).unwrap();
        assert_eq!((legal.encode(), Move::decode(code)), (code, Some(legal)), "{san}");
    }
    assert_eq!((Move::NULL.encode(), Move::decode(0xf000)), (0xf000, Some(Move::NULL)));
}

#[test]
fn only_the_numbers_of_possible_moves_are_decoded() {
    let officers = 336 + 560 + 896 + 1456 + 420;
    // For each colour: 22 steps and captures from a rank, and two kinds of double step.
    let pawns = 2 * (6 * 22 + 8 + 8 + 5 * 22 + 14);
    let (castlings, drops) = (2 * 56, 5 * 64);
    let decoded = (0..=u16::MAX).filter_map(Move::decode).count();
    assert_eq!(decoded, officers + pawns + castlings + drops + 1);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_legal_move_is_decoded(game in game_of_any_variant()) {
        for legal in game.iter().flat_map(VariantPosition::legal_moves) {
            prop_assert_eq!(Move::decode(legal.encode()), Some(legal));
        }
    }
}
