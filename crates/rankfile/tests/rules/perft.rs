use rankfile::chess::Position;
use rankfile::game::{Perft, PerftErrorKind, perft};

use crate::support::{KIWIPETE, position};

#[test]
fn the_well_known_positions_give_their_counts() {
    for (fen, depth, nodes) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - -", 1, 271),
        (KIWIPETE, 0, 1),
    ] {
        assert_eq!(perft(&position(fen), depth), nodes, "{fen}");
    }
    assert_eq!(position("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w").legal_moves().len(), 271);
}

#[test]
fn threads_do_not_change_the_division() {
    let divide = |threads| Perft::new(4).threads(threads).divide(&position(KIWIPETE)).unwrap();
    assert_eq!(divide(1).len(), 48);
    for threads in [0, 2, 7, usize::MAX] {
        assert_eq!(divide(threads), divide(1));
    }
}

#[test]
fn absurd_depths_are_refused_but_deep_narrow_trees_are_not() {
    let refusal = |depth| Perft::new(depth).count(&Position::default()).unwrap_err().kind();
    assert_eq!(
        (refusal(13), refusal(u32::MAX)),
        (PerftErrorKind::TooManyNodes, PerftErrorKind::TooDeep)
    );
    assert_eq!(Perft::new(60).count(&position("R5k1/8/6K1/8/8/8/8/8 b")), Ok(0));
}
