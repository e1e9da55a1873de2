//! Random games against other generators, and against misuse.

use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::chess::variant::Variant;
use rankfile::chess::*;
use rankfile::game::perft;

use crate::support::{any_game, game_of_any_variant, seeded, sorted};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn games_agree_with_cozy_chess(number in 0..960_u32, choices in prop::collection::vec(any::<Index>(), 150)) {
        let (mut ours, mut theirs) = (Position::chess960(number).unwrap(), cozy_chess::Board::chess960_startpos(number));
        for choice in choices {
            let mut their_moves = Vec::new();
            theirs.generate_moves(|moves| {
                their_moves.extend(moves);
                false
            });
            let our_moves = ours.legal_moves();
            prop_assert_eq!(sorted(our_moves.iter().map(|legal| legal.uci_chess960())), sorted(their_moves));
            prop_assert_eq!(ours.checkers().bits(), theirs.checkers().0);
            // Its halfmove clock stops at 100.
            if our_moves.is_empty() || ours.halfmove_clock() == 100 {
                break;
            }
            let chosen = *choice.get(&our_moves);
            ours.play(chosen).unwrap();
            theirs.play(chosen.uci_chess960().parse().unwrap());
            prop_assert_eq!(format!("{theirs:#}").parse(), Ok(ours));
        }
    }

    /// The two share no generator: one walks a matrix, and the other shifts bitboards.
    #[test]
    fn positions_agree_with_the_walked_board(game in any_game(Variant::Chess)) {
        for position in game {
            let board = ChessBoard::from(position.placement());
            prop_assert_eq!(board.to_placement(), Some(*position.placement()));
            let walked = Minichess::new(board, position.turn(), MinichessRules::default()).unwrap();
            let mut moves = position.legal_moves();
            moves.retain(|legal| !legal.is_en_passant() && legal.castling_side().is_none());
            prop_assert_eq!(sorted(&moves), sorted(walked.legal_moves()));
            prop_assert_eq!(position.is_check(), walked.is_check());
        }
    }

    #[test]
    fn the_parts_of_the_legal_moves_add_up(game in game_of_any_variant()) {
        for position in game {
            let all = position.legal_moves();
            let those = |wanted: &dyn Fn(Move) -> bool| all.iter().copied().filter(|&legal| wanted(legal)).collect::<Vec<_>>();
            prop_assert_eq!(position.legal_move_count(), all.len());
            prop_assert_eq!(position.capturing_moves().to_vec(), those(&|legal| position.is_capture(legal)));
            prop_assert_eq!(position.non_capturing_moves().to_vec(), those(&|legal| !position.is_capture(legal)));
            for square in Square::all() {
                prop_assert_eq!(position.moves_from(square).to_vec(), those(&|legal| !legal.is_drop() && legal.from() == square));
            }
            let replies = all.iter().map(|&legal| {
                let mut next = position;
                next.play_unchecked(legal);
                next.legal_moves().len() as u64
            });
            prop_assert_eq!(perft(&position, 2), replies.sum::<u64>(), "{:?}", position);
        }
    }

    #[test]
    fn foreign_moves_are_refused_or_harmless(game in game_of_any_variant(), other in game_of_any_variant(), choice: Index) {
        let mut abused = game[0];
        for (position, other) in game.iter().zip(&other) {
            let (legal, foreign) = (position.legal_moves(), other.legal_moves());
            for &candidate in &foreign {
                prop_assert_eq!({ *position }.play(candidate).is_ok(), legal.contains(&candidate));
            }
            if !foreign.is_empty() {
                let _ = abused.san(*choice.get(&foreign));
                abused.play_unchecked(*choice.get(&foreign));
                let _ = (abused.fen(), abused.outcome(), perft(&abused, 2), abused.parse_san("O-O"));
                prop_assert_eq!(abused.legal_moves().len(), abused.legal_move_count());
            }
        }
    }
}
