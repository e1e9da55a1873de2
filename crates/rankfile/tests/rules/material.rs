//! Insufficient material is a claim that no win exists, so a search for one tests it.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, Color, Move, Piece, Role, Setup, Square};

/// A position with few pieces, where the loser's own crowd their king, mostly in a corner. A side
/// with little material can win only in such a place.
fn cramped_position(variant: Variant, winner: Color, rng: &mut TestRng) -> Option<VariantPosition> {
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let corners = Bitboard::from_bits(0x8100_0000_0000_0081);
    let edges = Bitboard::from_bits(0xff81_8181_8181_81ff);
    let homes = if below(4) == 0 { edges } else { corners };
    let king = homes.into_iter().nth(below(homes.len()))?;
    let around = |square| Piece::new(winner, Role::King).attacks(square, Bitboard::EMPTY);
    let beside = around(king);
    let near = beside.into_iter().fold(beside, |near, square| near | around(square));
    let mut pieces = Vec::new();
    if variant != Variant::Antichess {
        pieces.push((Piece::new(!winner, Role::King), king.into()));
    }
    if !matches!(variant, Variant::Antichess | Variant::Horde) {
        pieces.push((Piece::new(winner, Role::King), [near, Bitboard::FULL][below(2)]));
    }
    for (color, most, squares) in [(!winner, 3, beside), (winner, 2, Bitboard::FULL)] {
        // Like pieces are the hard cases.
        let usual = [Role::Bishop, Role::Knight, Role::ALL[below(5)]][below(3)];
        for _ in 0..below(most + 1) {
            let role = if below(3) == 0 { Role::ALL[below(5)] } else { usual };
            pieces.push((Piece::new(color, role), squares));
        }
    }
    let mut setup = Setup::default();
    for (piece, squares) in pieces {
        let free = squares & !setup.placement().occupied();
        let square: Square = free.into_iter().nth(below(free.len().max(1)))?;
        setup.placement_mut().place(square, piece);
    }
    setup.set_turn([winner, winner, !winner][below(3)]);
    VariantPosition::from_setup(variant, &setup).ok()
}

/// The first move after which `winner` has won, or is no longer said to lack material. If no
/// position has one, then by induction no line of any length wins.
fn refutation(position: &VariantPosition, winner: Color) -> Option<Move> {
    position.legal_moves().into_iter().find(|&legal| {
        let mut next = *position;
        next.play_unchecked(legal);
        !next.has_insufficient_material(winner)
            || next.outcome().is_some_and(|outcome| outcome.winner() == Some(winner))
    })
}

#[test]
fn a_side_that_is_said_to_lack_material_finds_no_win() {
    let rounds = std::env::var("RANKFILE_CRAMPED_POSITIONS").map_or(60_000, |n| n.parse().unwrap());
    for &variant in Variant::ALL {
        let (mut rng, mut claims) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), 0);
        for winner in Color::ALL.into_iter().cycle().take(rounds) {
            let Some(position) = cramped_position(variant, winner, &mut rng) else { continue };
            if position.has_insufficient_material(winner) && position.legal_move_count() > 0 {
                claims += 1;
                assert_eq!(refutation(&position, winner), None, "{winner} in {position:?}");
            }
        }
        // In these two a bare king can win, so the claim is never made.
        let is_never_claimed = matches!(variant, Variant::RacingKings | Variant::KingOfTheHill);
        assert_eq!(claims == 0, is_never_claimed, "{variant}");
    }
}

#[test]
fn in_atomic_two_bishops_can_shut_their_king_in() {
    let atomic = |fen| VariantPosition::from_fen(Variant::Atomic, fen).unwrap();
    let won = atomic("kb6/b7/8/8/8/8/8/1B5K w");
    assert_eq!(won.outcome(), None);
    assert_eq!(Color::ALL.map(|color| won.has_insufficient_material(color)), [false, true]);
    assert_eq!(won.san(won.parse_uci("b1e4").unwrap()), "Be4#");
    assert!(atomic("kb6/8/8/8/8/8/8/1B5K w").outcome().is_some());
}
