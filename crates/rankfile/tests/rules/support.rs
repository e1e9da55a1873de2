use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, Color, Piece, Position, Role, Setup, Square};

pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn position(fen: &str) -> Position {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}

pub fn sorted(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut names: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    names.sort();
    names
}

pub fn any_piece() -> impl Strategy<Value = Piece> {
    (0..2_usize, 0..6_usize)
        .prop_map(|(color, role)| Piece::new(Color::ALL[color], Role::ALL[role]))
}

/// Pieces thrown on the board, with every right that they can back. Few of these could
/// arise in a game.
pub fn any_position(variant: Variant) -> impl Strategy<Value = VariantPosition> {
    let square =
        || prop_oneof![3 => 0..64_usize, 1 => 0..8_usize, 1 => 56..64_usize, 1 => 24..40_usize];
    let pieces = prop::collection::vec((square(), any_piece()), 0..24);
    (pieces, square(), square(), any::<u64>(), 0..8_usize).prop_filter_map(
        "not valid",
        move |(pieces, white_king, black_king, bits, file)| {
            let mut setup = Setup::default();
            let square = |index| Square::from_index(index).unwrap();
            for (index, piece) in pieces {
                let is_bad_pawn = piece.role() == Role::Pawn
                    && (!(8..56).contains(&index) || variant == Variant::RacingKings);
                if piece.role() != Role::King && !is_bad_pawn {
                    setup.placement_mut().place(square(index), piece);
                }
            }
            if variant != Variant::Horde {
                setup
                    .placement_mut()
                    .place(square(white_king), Piece::new(Color::White, Role::King));
            }
            setup.placement_mut().place(square(black_king), Piece::new(Color::Black, Role::King));
            setup.set_turn(Color::ALL[(bits >> 20 & 1) as usize]);
            setup.set_castling_rights(Bitboard::from_bits(bits));
            setup.set_en_passant(Some(square(
                file + if setup.turn() == Color::White { 40 } else { 16 },
            )));
            setup.drop_stale_rights();
            VariantPosition::from_setup(variant, &setup).ok()
        },
    )
}

/// The positions of a random game of `variant`, from its start or from any position.
pub fn any_game(variant: Variant) -> impl Strategy<Value = Vec<VariantPosition>> {
    let start = prop_oneof![1 => Just(VariantPosition::start(variant)), 4 => any_position(variant)];
    (start, prop::collection::vec(any::<Index>(), 0..60)).prop_map(|(mut position, choices)| {
        let mut positions = vec![position];
        for choice in choices {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                position.play(*choice.get(&moves)).unwrap();
                positions.push(position);
            }
        }
        positions
    })
}

pub fn game_of_any_variant() -> impl Strategy<Value = Vec<VariantPosition>> {
    prop_oneof![Just(Variant::Chess), prop::sample::select(Variant::ALL)].prop_flat_map(any_game)
}
