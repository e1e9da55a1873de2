use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{IllegalReason, Position};

use crate::support::position;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn assert_refused(variant: Variant, cases: &[(&str, &str, &str)]) {
    for (fen, text, reason) in cases {
        let error =
            VariantPosition::from_fen(variant, fen).expect(fen).parse_san(text).expect_err(text);
        assert_eq!(error.to_string(), format!("illegal move {text}: {reason}"));
    }
}

#[test]
fn each_rule_of_chess_has_its_sentence() {
    assert_refused(
        Variant::Chess,
        &[
            (START, "Nf6", "it is White's turn, and this is a move for Black"),
            (START, "e7e5", "it is White's turn, and this is a move for Black"),
            (START, "e3e4", "there is no piece on e3"),
            (START, "Nd4", "no white knight can reach d4"),
            (START, "Ke3", "the king on e1 cannot reach e3"),
            (START, "Qh5", "the queen on d1 is blocked by the pawn on e2"),
            (START, "Nd2", "the pawn on d2 belongs to the same side"),
            (START, "exd3", "the pawn has nothing to capture on d3"),
            (START, "e4=Q", "only a pawn that reaches the last rank is promoted"),
            (START, "e9", "the board has no such square"),
            (START, "O-O", "castling is blocked by the bishop on f1"),
            (START, "--", "a player may not pass"),
            (START, "N@f3", "pieces are dropped only in Crazyhouse"),
            ("k7/8/8/8/8/8/8/K7 w", "Qd4", "White has no such queen"),
            ("k7/8/8/8/8/4n3/4P3/K7 w", "e4", "the pawn on e2 is blocked by the knight on e3"),
            ("4k3/8/2n5/1B6/8/8/8/K7 b", "Nd4", "the knight on c6 is pinned by the bishop on b5"),
            ("k3r3/8/8/8/8/8/P7/4K3 w", "a3", "it leaves the king in check from the rook on e8"),
            ("k2r4/8/8/8/8/8/8/4K3 w", "Kd1", "it puts the king in check from the rook on d8"),
            (
                "k7/8/8/K2pP2r/8/8/8/8 w - d6",
                "exd6",
                "it puts the king in check from the rook on h5",
            ),
            (
                "k7/8/8/3pP3/8/8/8/K7 w",
                "exd6",
                "the pawn on d5 has not just stepped twice, so it cannot be taken en passant",
            ),
            (
                "k4r2/8/8/8/8/8/8/4K2R w K",
                "O-O",
                "the king would castle through f1, which is attacked by the rook on f8",
            ),
            ("k5r1/8/8/8/8/8/8/4K2R w K", "O-O", "it puts the king in check from the rook on g8"),
            (
                "k3r3/8/8/8/8/8/8/4K2R w K",
                "e1g1",
                "the king may not castle while in check from the rook on e8",
            ),
            ("k7/8/8/8/8/8/8/4K2R w -", "e1g1", "the right to castle kingside is lost"),
            ("k7/8/8/8/8/8/8/qR2K3 w B", "O-O-O", "it puts the king in check from the queen on a1"),
            ("7k/P7/8/8/8/8/8/K7 w", "a8", "the promotion piece is missing"),
            ("7k/P7/8/8/8/8/8/K7 w", "a8=K", "a pawn may not be promoted to a king"),
            ("R5k1/8/6K1/8/8/8/8/8 b", "Kh8", "the game is over: White won by checkmate"),
        ],
    );
}

#[test]
fn each_rule_of_a_variant_has_its_sentence() {
    assert_refused(
        Variant::Crazyhouse,
        &[
            ("k7/8/8/8/8/8/8/K7[Pn] w", "N@f3", "there is no knight in the pocket"),
            (
                "k7/8/8/8/8/8/8/K7[P] w",
                "P@e8",
                "a pawn may not be dropped on the first or the last rank",
            ),
            ("k7/8/8/8/8/8/8/K7[N] w", "N@a8", "a piece cannot be dropped onto the king on a8"),
            ("k7/8/8/8/8/8/8/K6r[N] w", "N@e4", "it leaves the king in check from the rook on h1"),
        ],
    );
    assert_refused(
        Variant::Atomic,
        &[
            ("k7/8/8/8/8/8/n7/K7 w", "Kxa2", "a king may not capture, since it would explode"),
            ("k7/8/8/8/8/8/n6R/K7 w", "Rxa2", "the explosion would take the mover's own king"),
            ("k3r3/8/8/3pN3/8/8/8/3RK3 w", "Rxd5", "it puts the king in check from the rook on e8"),
        ],
    );
    assert_refused(
        Variant::Antichess,
        &[
            ("8/8/8/8/8/1p6/P7/8 w", "a3", "capturing is compulsory, and a2 can take b3"),
            ("k7/8/8/8/8/8/8/4K2R w K", "O-O", "this game has no castling"),
        ],
    );
    assert_refused(
        Variant::RacingKings,
        &[("8/8/8/8/8/8/k7/6RK w", "Rg2", "it gives check, which Racing Kings forbids")],
    );
    assert_refused(
        Variant::Horde,
        &[("k7/8/8/8/8/8/P7/P7 w", "a1a3", "the pawn on a1 is blocked by the pawn on a2")],
    );
    assert_refused(
        Variant::KingOfTheHill,
        &[("k7/8/8/8/4K3/8/8/8 b", "Kb8", "the game is over: White won by reaching the centre")],
    );
}

#[test]
fn ambiguous_and_foreign_moves_name_the_choices() {
    let message =
        |text| position("k7/8/8/8/8/5N2/8/KN6 w").parse_san(text).unwrap_err().to_string();
    assert_eq!(message("Nd2"), "ambiguous move Nd2: it could be Nbd2 or Nfd2");
    assert_eq!(
        message("Cd4"),
        "unknown piece letter C in Cd4: it may be French, Spanish, Italian or Portuguese"
    );
    assert_eq!(
        message("sd4"),
        "unknown piece letter s in sd4: it may be German, Swedish, Polish or Czech"
    );
    assert_eq!(message("Nf"), "`Nf` is not a move");
}

#[test]
fn a_move_of_another_position_is_refused_and_changes_nothing() {
    let mut start = Position::default();
    let rook_move = position("k7/8/8/8/8/8/4R3/K7 w").parse_uci("e2e4").unwrap();
    assert!(matches!(
        start.play(rook_move).unwrap_err().reason(),
        Some(IllegalReason::NoSuchPiece(_))
    ));
    assert_eq!(start, Position::default());
}
