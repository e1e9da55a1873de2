//! What an engine or a board on screen asks of a position.

use proptest::prelude::*;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{
    ChessPosition, Color, HashedPosition, IllegalReason, Move, Placement, Position, Role, Square,
};
use rankfile::game::{Search, StoppedKind};
use rankfile::mnk::Mnk;

use crate::support::{KIWIPETE, any_game, game_of_any_variant, position, seeded, sorted};

fn chess_game() -> impl Strategy<Value = Vec<Position>> {
    let chess = |any: VariantPosition| Position::from_setup(&any.setup()).unwrap();
    any_game(Variant::Chess).prop_map(move |game| game.into_iter().map(chess).collect())
}

fn after<P: ChessPosition>(mut position: P, legal: Move) -> P {
    position.play(legal).unwrap();
    position
}

/// The exchange on `to`, played out with real moves.
fn exchange(position: Position, to: Square) -> i32 {
    let captures = position.capturing_moves().into_iter().filter(|capture| capture.to() == to);
    let captures =
        captures.filter(|capture| capture.promotion().is_none_or(|role| role == Role::Queen));
    let least = captures.min_by_key(|capture| (capture.role(), capture.from()));
    least.map_or(0, |capture| {
        (material(position, capture) - exchange(after(position, capture), to)).max(0)
    })
}

fn material(position: Position, legal: Move) -> i32 {
    let value = |role: Role| [100, 300, 300, 500, 900][role.index()];
    position.captured(legal).map_or(0, value)
        + legal.promotion().map_or(0, |role| value(role) - 100)
}

#[test]
fn exchanges_count_x_rays_pins_and_promotions() {
    for (fen, san, gain) in [
        ("4k3/8/2p5/3p4/8/8/8/3RK3 w", "Rxd5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", -400),
        ("4k3/8/2p5/1B1p4/8/8/8/3RK3 w", "Rxd5", 100),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("3r3k/2P5/8/8/8/8/7K/8 w", "c8=Q", -100),
        ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100),
        ("4k3/8/8/8/8/8/8/4K2R w K", "O-O", 0),
    ] {
        assert_eq!(position(fen).see(position(fen).parse_san(san).unwrap()), gain, "{fen}");
    }
    let trade = position("4k3/8/2p5/3b4/8/4N3/8/4K3 w");
    assert_eq!(trade.see_with(trade.parse_san("Nxd5").unwrap(), &[100, 320, 330, 500, 900]), 10);
}

#[test]
fn two_squares_name_a_move() {
    let board = position("4k3/P7/8/8/8/8/8/4K2R w K");
    let find =
        |from, to, promotion| board.find_move(from, to, promotion).map(|found| board.san(found));
    assert_eq!(find(Square::E1, Square::G1, None).unwrap(), "O-O");
    assert_eq!(find(Square::E1, Square::H1, None).unwrap(), "O-O");
    assert_eq!(find(Square::A7, Square::A8, Some(Role::Knight)).unwrap(), "a8=N");
    let reason = |from, to| find(from, to, None).unwrap_err().reason();
    assert_eq!(reason(Square::A7, Square::A8), Some(IllegalReason::PromotionMissing));
    assert_eq!(reason(Square::B2, Square::B3), Some(IllegalReason::EmptySquare(Square::B2.into())));
    assert!(
        find(Square::A1, Square::A1, None).is_err() && find(Square::E1, Square::E1, None).is_err()
    );
}

#[test]
fn the_hash_follows_the_examples_of_the_polyglot_format() {
    for (moves, key) in [
        ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
    ] {
        let mut hashed = HashedPosition::<Position>::default();
        for san in moves.split(' ') {
            hashed.play(hashed.parse_san(san).unwrap()).unwrap();
        }
        assert_eq!(hashed.polyglot_key(), key, "{moves}");
    }
    let mut hashed = HashedPosition::new(position(KIWIPETE));
    assert!(hashed.play(Position::default().parse_san("e4").unwrap()).is_err());
    assert_eq!(hashed, position(KIWIPETE).into());
}

#[test]
fn a_stopped_search_says_why() {
    let game = Mnk::new(5, 5, 4).unwrap();
    assert_eq!(
        Search::new().max_nodes(10).solve(&game).unwrap_err().kind(),
        StoppedKind::NodeLimit
    );
    let mut watched = Search::new().watch(|_| std::ops::ControlFlow::Break(()));
    assert_eq!(watched.solve(&game).unwrap_err().kind(), StoppedKind::Watcher);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_updated_hash_is_the_polyglot_key(game in game_of_any_variant()) {
        for hashed in game.into_iter().map(HashedPosition::new) {
            for legal in hashed.legal_moves() {
                let mut next = hashed;
                next.play_unchecked(legal);
                prop_assert_eq!(*next, after(*hashed, legal));
                prop_assert_eq!(next.polyglot_key(), next.position().polyglot_key(), "{} {}", *hashed, legal);
            }
            let mut passed = hashed;
            prop_assert_eq!(passed.pass().is_ok(), { *hashed }.pass().is_ok());
            prop_assert_eq!(passed.polyglot_key(), passed.position().polyglot_key());
        }
    }

    #[test]
    fn a_move_of_another_position_leaves_one_piece_on_a_square(ours in chess_game(), other in chess_game()) {
        let mut hashed = HashedPosition::new(ours[0]);
        for foreign in other.iter().flat_map(Position::legal_moves).step_by(7) {
            hashed.play_unchecked(foreign);
            let placement = hashed.placement();
            let roles = Role::ALL.map(|role| placement.by_role(role));
            prop_assert_eq!(Placement::from_bitboards(roles, placement.by_color(Color::White)), Some(*placement));
        }
    }

    #[test]
    fn an_exchange_is_what_playing_it_out_gives(game in chess_game()) {
        for position in game {
            for legal in position.legal_moves().into_iter().filter(|legal| legal.castling_side().is_none()) {
                let played_out = material(position, legal) - exchange(after(position, legal), legal.to());
                prop_assert_eq!(position.see(legal), played_out, "{} {}", position, legal);
            }
        }
    }

    #[test]
    fn moves_are_found_by_their_squares_and_known_to_check(game in chess_game()) {
        for position in game.into_iter().step_by(5) {
            for legal in position.legal_moves() {
                let to = legal.castling_rook().unwrap_or(legal.to());
                prop_assert_eq!(position.find_move(legal.from(), to, legal.promotion()), Ok(legal));
                prop_assert_eq!(position.gives_check(legal), position.san(legal).ends_with(['+', '#']));
            }
        }
    }

    #[test]
    fn a_mirrored_position_has_the_mirrored_moves(game in chess_game()) {
        for position in game {
            let (mirrored, flipped) = (position.mirror(), position.flip_horizontal());
            prop_assert_eq!((mirrored.mirror(), mirrored.setup()), (position, position.setup().mirror()));
            let moves = position.legal_moves();
            prop_assert_eq!(sorted(mirrored.legal_moves()), sorted(moves.iter().map(|legal| legal.mirror())));
            let squares = |legal: &Move| format!("{}{}", legal.from().flip_horizontal(), legal.to().flip_horizontal());
            prop_assert_eq!(
                sorted(flipped.legal_moves().iter().map(|legal| format!("{}{}", legal.from(), legal.to()))),
                sorted(moves.iter().filter(|legal| legal.castling_side().is_none()).map(squares))
            );
        }
    }

    #[test]
    fn generic_code_reads_what_it_writes(game in game_of_any_variant()) {
        fn round_trip<P: ChessPosition>(position: P) -> (P, Vec<Move>) {
            let moves = position.move_list().into_iter().map(|legal| position.parse_san(&position.san(legal)).unwrap());
            (position.with_fen(&position.fen()).unwrap(), moves.collect())
        }
        let last = game[game.len() - 1];
        prop_assert_eq!(round_trip(last), (last, last.legal_moves().to_vec()));
    }
}
