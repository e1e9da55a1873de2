//! The formats that users store. The numbers here are promised, and never change.

use proptest::prelude::*;
use rankfile::chess::variant::{Atomic, Variant, VariantPosition};
use rankfile::chess::{Move, PackErrorKind, PackedPosition, Position};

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

/// The bytes of fields that are written as the format's table has them, first bit first.
fn bytes_of(occupied: u64, fields: &str) -> Vec<u8> {
    let bits: Vec<u8> =
        fields.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let rest = bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit));
    [1].into_iter().chain(occupied.to_le_bytes()).chain(rest).collect()
}

#[test]
fn packed_positions_are_those_of_version_1() {
    assert_eq!(PackedPosition::VERSION, 1);
    for (variant, fen, occupied, fields) in [
        (
            Variant::Chess,
            "r3k3/8/8/3pP3/8/8/8/RNBQK3 w Q d6 0 6",
            0x1100_0018_0000_001f,
            "0000 0  0110 1 0100 0101 01110 01111 10 00 1110 0 11111  1 110  1 00101  1",
        ),
        (
            Variant::Crazyhouse,
            "k7/8/8/8/8/8/8/KN~6[PPq] b - - 2 1",
            1 << 56 | 3,
            "1000 1  01111 0100 1 11111  0  001 1 1 1 1 1 1 1 1 01  011 1  1",
        ),
        (
            Variant::Atomic,
            "k7/8/8/8/8/8/8/K7 w - - 0 1",
            1 << 56 | 1,
            "0100 0  01111 11111  0  1 1  1",
        ),
        (
            Variant::Antichess,
            "k7/8/8/8/8/8/8/K7 w - - 0 1",
            1 << 56 | 1,
            "1100 0  01111 11111  0  1 1  1",
        ),
        (Variant::Horde, "k7/8/8/8/8/8/8/P7 w - - 0 1", 1 << 56 | 1, "0010 0  00 11111  0  1 1  1"),
        (
            Variant::RacingKings,
            "k7/8/8/8/8/8/8/K7 w - - 0 1",
            1 << 56 | 1,
            "1010 0  01111 11111  0  1 1  1",
        ),
        (
            Variant::ThreeCheck,
            "k7/8/8/8/8/8/8/K7 w - - 1+2 0 1",
            1 << 56 | 1,
            "0110 0  01111 11111  0  10 01  1 1  1",
        ),
        (
            Variant::KingOfTheHill,
            "k7/8/8/8/8/8/8/K7 w - - 0 1",
            1 << 56 | 1,
            "1110 0  01111 11111  0  1 1  1",
        ),
    ] {
        let (position, bytes) =
            (VariantPosition::from_fen(variant, fen).unwrap(), bytes_of(occupied, fields));
        assert_eq!(position.pack().unwrap().as_bytes(), bytes, "{fen}");
        assert_eq!(PackedPosition::unpack(&bytes), Ok(position));
    }
    assert_eq!(Position::default().pack().unwrap().as_bytes().len(), 24);
}

#[test]
fn the_fullest_boards_of_a_game_fit_and_fuller_ones_are_refused() {
    for fen in [
        "rnbqkbnr/qqqqqq2/8/8/8/8/QQQQQQ2/RNBQKBNR w KQkq - 150 8849",
        "kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - - 0 1",
        "k7/8/8/8/8/8/8/K7 w - - 4294967295 4294967295",
    ] {
        let position: Position = fen.parse().unwrap();
        assert_eq!(Position::unpack(position.pack().unwrap().as_bytes()), Ok(position));
    }
    let full: Position =
        "kbnnnnnn/bbnnnnnn/bbbnnnnn/nnnnnnnn/NNNNNNNN/NNNNNBBB/NNNNNNBB/NNNNNNBK w"
            .parse()
            .unwrap();
    assert_eq!(full.pack().unwrap_err().kind(), PackErrorKind::TooLarge);
}

#[test]
fn other_bytes_are_refused_with_their_cause() {
    let bytes = Position::default().pack().unwrap().as_bytes().to_vec();
    let refusal = |bytes: &[u8]| Position::unpack(bytes).unwrap_err().kind();
    for length in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..length]), PackErrorKind::Damaged);
    }
    assert_eq!(refusal(&[&bytes[..], &[1]].concat()), PackErrorKind::Damaged);
    assert_eq!(refusal(&[&[2], &bytes[1..]].concat()), PackErrorKind::UnknownVersion(2));
    assert_eq!(Atomic::unpack(&bytes).unwrap_err().kind(), PackErrorKind::OtherVariant);
    assert!(matches!(refusal(&bytes_of(1, "0000 0 01111 0 1 1 1")), PackErrorKind::Invalid(_)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_position_is_unpacked_and_no_damage_panics(game in game_of_any_variant()) {
        for position in &game {
            prop_assert_eq!(PackedPosition::unpack(position.pack().unwrap().as_bytes()), Ok(*position));
        }
        for bit in 0..256 {
            let mut bytes = game[0].pack().unwrap().to_array();
            bytes[bit / 8] ^= 1 << (bit % 8);
            if let Ok(other) = PackedPosition::unpack(&bytes) {
                prop_assert_eq!(VariantPosition::from_fen(other.variant(), &other.fen()), Ok(other));
            }
        }
    }

    #[test]
    fn every_legal_move_is_decoded(game in game_of_any_variant()) {
        for legal in game.iter().flat_map(VariantPosition::legal_moves) {
            prop_assert_eq!(Move::decode(legal.encode()), Some(legal));
        }
    }
}
