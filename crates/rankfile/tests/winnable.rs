//! Who can still mate.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rankfile::chess::{Color, Piece, Position, Setup, Square, Winnability};
use rankfile::game::Search;

/// For each side `W` or `B` if it can mate, `-` if it cannot, and `?` if that is not known.
/// Each line is played to its mate, and the quick test must agree.
fn classify(position: &Position, most_steps: u64) -> String {
    let answers = position.winnability(&mut Search::new().max_nodes(most_steps));
    let letter = |(winner, answer): (Color, Winnability)| match answer {
        Winnability::Winnable(line) => {
            let mut last = *position;
            line.into_iter().for_each(|played| last.play(played).unwrap());
            assert!(last.is_checkmate() && last.turn() != winner, "{position}");
            assert!(!position.is_unwinnable(winner), "{position}");
            ['W', 'B'][winner.index()]
        }
        Winnability::Unwinnable => '-',
        Winnability::Unknown => '?',
    };
    Color::ALL.into_iter().zip(answers).map(letter).collect()
}

#[test]
fn positions_that_material_alone_misjudges() {
    for (expected, fen) in [
        ("WB", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"),
        ("--", "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w"),
        // The king gets through on the h-file.
        ("WB", "4k3/8/8/p2p1p2/P2P1P2/8/8/4K3 w"),
        // Only en passant opens it.
        ("WB", "4k3/8/2p3p1/pPp1p1Pp/P1P1P2P/8/8/4K3 w - a6"),
        // The queen must be taken.
        ("--", "7k/6Q1/8/8/8/8/8/K7 b"),
        ("W-", "7k/6Q1/5K2/8/8/8/8/8 b"),
        ("--", "7k/5Q2/8/8/8/8/8/K7 b"),
        ("WB", "4k3/7p/8/8/8/8/8/1N2K3 w"),
        ("-B", "3qk3/8/8/8/8/8/8/1N2K3 w"),
    ] {
        assert_eq!(classify(&fen.parse().unwrap(), 1_000_000), expected, "{fen}");
    }
}

#[test]
fn a_search_that_is_stopped_does_not_guess() {
    let crowded: Position = "1b1bk3/b1b5/8/p1p1p1p1/P1P1P1PB/8/3B4/4K3 w".parse().unwrap();
    let answers = crowded.winnability(&mut Search::new().max_nodes(0));
    assert!(!answers.contains(&Winnability::Unwinnable));
}

/// The sides that mate in some of the first positions that can follow, found with no pruning.
fn winners_by_brute_force(start: Position, most: usize) -> HashSet<Color> {
    let (mut seen, mut open, mut winners) = (HashSet::new(), vec![start], HashSet::new());
    while let Some(position) = open.pop().filter(|_| seen.len() < most) {
        winners.extend(position.is_checkmate().then(|| !position.turn()));
        for played in position.legal_moves() {
            let mut next = position;
            next.play_unchecked(played);
            open.extend(seen.insert(next.repetition_key()).then_some(next));
        }
    }
    winners
}

/// A wall of pawns with a few other pieces.
fn walled() -> impl Strategy<Value = Position> {
    // Pawns that zigzag cannot capture, so most walls are locked or nearly so.
    let gap = prop::sample::select(&[1, 1, 1, 1, 1, 1, 2][..]);
    let wall = (2..4_usize, prop::array::uniform8(prop::option::weighted(0.9, gap)));
    let extras =
        prop::collection::vec((0..64_usize, prop::sample::select(&b"BbBbBbPpNnRr"[..])), 0..4);
    (wall, extras, 0..16_usize, 48..64_usize).prop_filter_map(
        "invalid",
        |((low, gaps), extras, white, black)| {
            let pawns = gaps.into_iter().zip(0..).filter_map(|(gap, file)| {
                let rank = low + file % 2;
                gap.map(|gap| [(8 * rank + file, b'P'), (8 * (rank + gap) + file, b'p')])
            });
            let mut setup = Setup::default();
            for (at, letter) in pawns.flatten().chain(extras).chain([(white, b'K'), (black, b'k')])
            {
                setup
                    .placement_mut()
                    .place(Square::from_index(at)?, Piece::from_letter(letter.into())?);
            }
            Position::from_setup(&setup).ok()
        },
    )
}

#[test]
fn no_side_that_is_said_to_be_unable_to_mate_does() {
    let config = ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let proofs = std::cell::Cell::new(0);
    proptest!(config, |(position in walled())| {
        let answer = classify(&position, 0);
        let unable: Vec<_> = Color::ALL.into_iter().zip(answer.chars()).filter(|it| it.1 == '-').collect();
        if !unable.is_empty() {
            proofs.set(proofs.get() + 1);
            let winners = winners_by_brute_force(position, 20_000);
            prop_assert!(unable.iter().all(|(side, _)| !winners.contains(side)), "{position}");
        }
    });
    assert!(proofs.get() >= 20, "{}", proofs.get());
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn the_hard_positions_get_no_wrong_answer() {
    let path = std::path::Path::new(&std::env::var("RANKFILE_CORPUS").unwrap())
        .join("unwinnable/positions.txt");
    let text = std::fs::read_to_string(path).unwrap();
    let cases: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|it| it.split_once(' '))
        .collect();
    let mut decided = 0;
    for (expected, fen) in &cases {
        let found = classify(&fen.parse().unwrap(), 100_000);
        assert!(
            found.chars().zip(expected.chars()).all(|(own, right)| own == '?' || own == right),
            "{fen}"
        );
        decided += usize::from(!found.contains('?'));
    }
    assert!(cases.len() > 900 && 100 * decided >= 97 * cases.len(), "{decided}");
}
