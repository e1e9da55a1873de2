use std::collections::HashMap;
use std::ops::ControlFlow;

use rankfile::any::GameName;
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

#[test]
fn a_table_does_not_change_the_division() {
    // The second overfills the smaller table, and the third has captures en passant that pins forbid.
    for (fen, depth) in [
        (KIWIPETE, 5),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 6),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", 6),
        (KIWIPETE, 1),
    ] {
        let (perft, start) = (Perft::new(depth), position(fen));
        let expected = perft.divide(&start);
        for (megabytes, threads) in [(1, 1), (1, 4), (64, 2)] {
            assert_eq!(perft.hash(megabytes).threads(threads).divide(&start), expected, "{fen}");
        }
    }
}

#[test]
fn a_table_serves_every_kind_of_game() {
    for (name, text, depth) in [
        ("crazyhouse", "4k3/1P6/8/3p4/4P3/8/8/4K3[n] w - - 0 1", 5),
        ("three-check", "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1", 6),
        ("atomic", "r3k3/1p6/8/8/8/8/6P1/4K2R w Kq - 0 1", 6),
        ("gardner", "", 6),
        ("reversi", "", 8),
        ("tic-tac-toe", "", 9),
    ] {
        let name: GameName = name.parse().unwrap();
        let game = if text.is_empty() { name.start() } else { name.read_line(text).unwrap() };
        let perft = Perft::new(depth);
        assert_eq!(game.divide(perft.hash(1).threads(2)), game.divide(perft), "{game:?}");
    }
}

#[test]
fn a_table_reaches_depths_that_counting_cannot() {
    // The kings' own walks, by a count of the paths to each position.
    let kings = position("7k/8/8/8/8/8/8/K7 w");
    let mut paths = HashMap::from([(kings.repetition_key(), (kings, 1_u64))]);
    for _ in 0..18 {
        for (before, count) in std::mem::take(&mut paths).into_values() {
            for legal in before.legal_moves() {
                let mut next = before;
                next.play_unchecked(legal);
                paths.entry(next.repetition_key()).or_insert((next, 0)).1 += count;
            }
        }
    }
    let expected: u64 = paths.values().map(|&(_, count)| count).sum();
    assert!(expected > 1 << 40);
    assert_eq!(Perft::new(18).hash(8).threads(2).count(&kings), Ok(expected));
}

#[test]
fn a_table_that_cannot_be_had_is_refused_unless_it_is_not_needed() {
    // The deeper count could use more than any system can address.
    let count = |depth| Perft::new(depth).hash(usize::MAX).count(&position("7k/8/8/8/8/8/8/K7 w"));
    assert_eq!(count(20).unwrap_err().kind(), PerftErrorKind::OutOfMemory);
    assert_eq!(count(3), Ok(54));
}

#[test]
fn a_watcher_can_stop_the_count() {
    for perft in [Perft::new(5), Perft::new(5).hash(1)] {
        let count = |mut patience: u32| {
            perft.count_watched(&Position::default(), || {
                patience -= 1;
                if patience == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        };
        assert_eq!((count(100), count(u32::MAX)), (Ok(None), Ok(Some(4_865_609))));
    }
}
