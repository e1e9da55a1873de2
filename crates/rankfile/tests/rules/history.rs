use rankfile::chess::variant::Crazyhouse;
use rankfile::chess::*;

use crate::support::position;

fn played(fen: &str, moves: &str) -> History {
    let mut game = History::new(position(fen));
    for san in moves.split_whitespace() {
        game.play(game.position().parse_san(san).unwrap()).unwrap();
    }
    game
}

const ROOK: &str = "k7/8/8/8/8/8/8/4K2R w - -";

#[test]
fn undo_goes_back_to_the_start() {
    let mut game = played(ROOK, "Rh2 Kb8");
    assert_eq!(game.positions().count(), 3);
    assert_eq!(game.undo().unwrap().uci(), "a8b8");
    assert_eq!(game, played(ROOK, "Rh2"));
    game.undo();
    assert_eq!(
        (game.undo(), game.position(), game.start()),
        (None, &position(ROOK), &position(ROOK))
    );
}

#[test]
fn five_repetitions_end_the_game_but_leave_its_moves() {
    let game = played(ROOK, &"Rh2 Kb8 Rh1 Ka8 ".repeat(4));
    assert_eq!(
        (game.repetitions(), game.outcome().unwrap().reason()),
        (5, Ending::FivefoldRepetition)
    );
    assert!(!game.position().legal_moves().is_empty());
}

#[test]
fn fifty_moves_may_be_claimed_and_seventy_five_end_the_game() {
    assert_eq!(played(&format!("{ROOK} 99 80"), "").claimable_draws(), []);
    assert_eq!(played(&format!("{ROOK} 99 80"), "Rh2").claimable_draws(), [DrawClaim::FiftyMoves]);
    assert_eq!(played(&format!("{ROOK} 149 80"), "").outcome(), None);
    assert_eq!(
        played(&format!("{ROOK} 149 80"), "Rh2").outcome().unwrap().reason(),
        Ending::SeventyFiveMoves
    );
}

#[test]
fn a_crazyhouse_position_repeats_across_captures() {
    let mut game = History::new(Crazyhouse::from_fen("k7/8/8/8/8/8/8/K7[N] w").unwrap());
    for san in "N@b8 Kxb8 Kb1 N@a1 Kxa1 Ka8".split(' ') {
        game.play(game.position().parse_san(san).unwrap()).unwrap();
    }
    assert_eq!(game.repetitions(), 2);
}

#[test]
fn pins_and_checkers_are_found() {
    let position = position("k3r3/8/8/b7/7b/8/3NP3/4K3 w - -");
    assert_eq!(position.checkers(), Square::H4.into());
    assert_eq!(position.placement().pinned(Color::White), Bitboard::from(Square::D2) | Square::E2);
    assert_eq!(position.placement().pinner(Square::D2), Some(Square::A5));
    assert!({ position }.pass().is_err());
}

#[test]
fn a_pinned_pawn_is_no_way_out_of_stalemate() {
    for (pawns, ending) in [("8", Some(Ending::Stalemate)), ("7p", None)] {
        let fen = format!("5N1k/5Kp1/8/8/{pawns}/8/8/2B5 w - - 0 1");
        let mut position: Position = fen.parse().unwrap();
        position.play_exact_san("Bb2").unwrap();
        assert_eq!(position.outcome().map(|outcome| outcome.reason()), ending);
    }
}
