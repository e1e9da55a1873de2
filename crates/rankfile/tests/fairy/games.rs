use rankfile::chess::Color::{Black, White};
use rankfile::fairy::*;
use rankfile::game::Search;

use crate::{below, game, played, position};

#[test]
fn an_illegal_move_has_its_reason() {
    let cannon = "3k5/9/9/9/4c4/9/9/9/R8/4K4 w";
    for (rules, fen, text, reason) in [
        ("xiangqi", "", "Cb5xb10", "there is no piece on b5"),
        ("xiangqi", "", "b3b8", "the cannon on b3 has no piece to hop over on its way to b8"),
        ("xiangqi", "", "b3b9", "the cannon on b3 is blocked by the cannon on b8"),
        ("xiangqi", "", "Hd2", "the horse on b1 is blocked by the elephant on c1"),
        ("xiangqi", "", "a4b4", "the soldier on a4 cannot reach b4"),
        ("xiangqi", "", "a7a6", "it is White's turn, and this is a move for Black"),
        ("xiangqi", "", "Rk1", "the board has no such square"),
        (
            "xiangqi",
            cannon,
            "Re2",
            "it gives the cannon on e6 a piece to hop over onto the general",
        ),
        ("xiangqi", cannon, "Kd1", "the general would face the general on d10"),
        (
            "xiangqi",
            "3k5/9/9/9/9/2B6/9/9/9/4K4 w",
            "Ee7",
            "the elephant on c5 may not leave its region for e7",
        ),
        (
            "nightrider",
            "k7/8/8/2n5/8/1R6/8/K7 w",
            "Rb4",
            "the rook on b3 is pinned by the nightrider on c5",
        ),
        (
            "grasshopper",
            "",
            "a2a5",
            "the grasshopper on a2 cannot land so far beyond the pawn on a3",
        ),
        ("berolina", "", "e2e3", "the pawn on e2 has nothing to capture on e3"),
        ("capablanca", "", "O-O", "castling is blocked by the bishop on g1"),
        (
            "capablanca",
            "k6r2/10/10/10/10/10/10/5K3R w K",
            "f1i1",
            "the king would castle through h1, which is attacked by the rook on h8",
        ),
        ("shatranj", "", "O-O", "this game has no castling"),
        ("amazon", "k7/4P3/8/8/8/8/8/K7 w", "e8", "the promotion is missing, as in e7e8a"),
        ("amazon", "k7/4P3/8/8/8/8/8/K7 w", "e8=K", "White may not have another king"),
        ("amazon", "k7/4P3/8/8/8/8/8/K7 w", "e8=P", "the pawn on e7 may not be promoted to a pawn"),
        ("amazon", "", "A@e4", "this game has no drops"),
        ("minishogi", "4k/5/5/P4/K4[P] w", "P@a3", "the a-file may not get another pawn"),
        ("minishogi", "4k/5/5/P4/K4[P] w", "P@b5", "the pawn could never move from b5"),
        ("minishogi", "4k/5/5/P4/K4[P] w", "G@b3", "there is no gold in hand"),
        ("minishogi", "", "a2a3+", "the pawn on a2 is not promoted like that by going to a3"),
        ("giveaway", "8/8/8/8/8/1p6/P7/8 w", "a3", "capturing is compulsory, as by a2b3"),
        ("racingkings", "8/8/8/8/8/8/k7/6RK w", "Rg2", "in this game a move may not give check"),
        (
            "kingofthehill",
            "k7/8/8/4K3/8/8/8/8 b",
            "Kb8",
            "the game is over: White won by reaching the goal",
        ),
    ] {
        let position = position(rules, fen);
        let error =
            if text.ends_with('+') { position.parse_uci(text) } else { position.parse_san(text) };
        assert_eq!(error.unwrap_err().to_string(), format!("illegal move {text}: {reason}"));
    }
    let kind = |text| position("xiangqi", "").parse_san(text).unwrap_err().kind();
    assert_eq!(kind("Ce3"), FairyMoveErrorKind::Ambiguous);
    for text in ["", "Qe3", "e", "é3", "+", "@", "a0", "Ra1a2a3"] {
        assert_eq!(kind(text), FairyMoveErrorKind::Unreadable, "{text}");
    }
}

#[test]
fn games_end_as_their_definitions_say() {
    use FairyEnding::*;
    let (checks, shuffle) = ("Ra10+ Kd9 Ra9+ Kd10 ".repeat(2), "Re2 Ra4 Re1 Ra5 ".repeat(3));
    for (rules, fen, moves, winner, reason) in [
        ("xiangqi", "3k5/R8/9/9/9/9/9/9/9/4K4 w", &*checks, Some(Black), PerpetualCheck),
        ("xiangqi", "3k5/R8/9/9/9/9/9/9/9/4K4 b", "", Some(White), Stalemate),
        ("minishogi", "", &*shuffle, Some(Black), Repetition),
        ("minishogi", "3rk/5/3G1/5/K4[P] w", "P@e4", Some(Black), PawnDropMate),
        ("minishogi", "3rk/5/3GP/5/K4[] w", "Pe4", Some(White), Checkmate),
        ("shatranj", "k7/8/8/8/8/8/8/KR6 b", "Ka7", Some(White), Extinction),
        ("amazon", "k7/8/8/8/8/8/8/KR6 w - - 99 80", "Rc1", None, MoveRule),
        ("amazon", "k7/1R6/8/8/8/8/8/K7 b", "Kxb7", None, InsufficientMaterial),
        ("3check", "k7/8/8/8/8/8/8/K6R w - - 1+3", "Rh8+", Some(White), Checks),
        ("racingkings", "8/1k4K1/8/8/8/8/8/8 w", "Kg8 Kb8", None, RegionReached),
        ("chess\nconnectN = 3", "k7/8/8/8/8/8/7R/KR6 w", "Rc2 Ka7 Rcc1", Some(White), Line),
    ] {
        let outcome = played(rules, fen, moves).outcome().expect(fen);
        assert_eq!((outcome.winner(), outcome.reason()), (winner, reason), "{rules} {fen}");
    }
    // A bare king that can bare the other at once has drawn.
    assert_eq!(
        played("shatranj", "k7/1R6/8/8/8/8/8/K7 b", "Kxb7").outcome().map(|it| it.winner()),
        Some(None)
    );
}

#[test]
fn a_fault_in_a_fen_has_its_place() {
    use FairyFenErrorKind::*;
    for (rules, fen, kind, marked) in [
        ("minishogi", "4k/5/5/5/K3Q w", UnknownPiece, "Q"),
        ("minishogi", "4k/5/5/5/K3+G w", UnknownPiece, "+G"),
        ("minishogi", "4k/5/5/K4 w", WrongSize, "4k/5/5/K4"),
        ("minishogi", "4k/99999999999999999999999/5/5/K4 w", WrongSize, "99999999999999999999999"),
        ("minishogi", "4k/5/5/5/K4[P w", BadPockets, "P"),
        ("minishogi", "4k/5/5/5/K4", MissingTurn, ""),
        ("minishogi", "4k/5/5/5/K4 x", BadTurn, "x"),
        ("minishogi", "4k/5/5/5/K4 w K", BadCastling, "K"),
        ("minishogi", "4k/5/5/5/K4 w - c3", BadEnPassant, "c3"),
        ("minishogi", "4k/5/5/5/K4 w - - 0 1x", BadCounter, "1x"),
        ("minishogi", "4k/5/5/5/K4 w - - 0 1 2", TrailingText, "2"),
        ("minishogi", "4k/5/5/5/5 w", Invalid, "4k/5/5/5/5"),
        ("minishogi", "4k/5/5/5/K3R w", Invalid, "4k/5/5/5/K3R"),
        ("gardner", "4k/5/5/5/K4[Q] w", BadPockets, "Q"),
    ] {
        let error = game(rules).position(fen).unwrap_err();
        assert_eq!((error.kind(), &fen[error.span()]), (kind, marked), "{error}");
    }
}

#[test]
fn notation_survives_in_every_built_in_game() {
    let mut random = 4;
    for game in FairyGame::BUILT_IN.iter().map(|name| FairyGame::built_in(name).unwrap()) {
        let mut position = game.start();
        for _ in 0..120 {
            let moves = position.legal_moves();
            for &legal in &moves {
                assert_eq!(position.parse_san(&position.san(legal)), Ok(legal), "{position}");
                assert_eq!(position.parse_san(&legal.to_string()), Ok(legal), "{position}");
                assert_eq!(position.parse_uci(&legal.to_string()), Ok(legal), "{position}");
            }
            assert_eq!(game.position(&position.to_string()).as_ref(), Ok(&position));
            let Some(&chosen) = moves.get(below(&mut random, moves.len().max(1))) else { break };
            position.play(chosen).unwrap();
        }
    }
}

#[test]
fn a_promotion_and_a_demotion_to_one_piece_are_told_apart() {
    let position =
        position("minishogi\npieceDemotion = true\npromotedPieceType = g:s", "G1+S2/5/4k/5/K4 w");
    assert_eq!(position.san(position.parse_uci("a5b5+").unwrap()), "Gab5=S");
}

#[test]
fn a_search_finds_the_amazons_mate() {
    let position = position("amazon", "4k3/8/8/8/8/8/8/K3A3 b");
    let mut history = FairyHistory::new(position);
    history.play(history.position().parse_san("Kf8").unwrap()).unwrap();
    for legal in Search::new().forced_win(history.position(), 4).unwrap().unwrap() {
        history.play(legal).unwrap();
    }
    assert_eq!(history.outcome().unwrap().to_string(), "White won by checkmate");
}
