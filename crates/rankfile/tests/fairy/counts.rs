use std::path::PathBuf;
use std::{env, fs};

use rankfile::chess::{ChessBoard, Color, Minichess, MinichessRules, Position};
use rankfile::fairy::{Definitions, FairyGame};
use rankfile::game::perft;

use crate::{below, game, position};

fn corpus(name: &str) -> String {
    let folder = env::var_os("RANKFILE_CORPUS").expect("RANKFILE_CORPUS is set");
    fs::read_to_string(PathBuf::from(folder).join(name)).expect(name)
}

/// Larger counts are left to `rankfile perft --suite`.
const MOST_NODES: u64 = 5_000_000;

#[test]
fn the_built_in_games_have_their_known_counts() {
    for (name, depth, count) in [
        ("capablanca", 4, 805_128),
        ("gothic", 3, 25_283),
        ("grand", 3, 259_514),
        ("courier", 4, 500_337),
        ("shatranj", 4, 68_122),
        ("amazon", 4, 318_185),
        ("nightrider", 4, 419_019),
        ("grasshopper", 4, 635_298),
        ("berolina", 3, 28_328),
        ("xiangqi", 3, 79_666),
        ("minishogi", 4, 35_401),
    ] {
        assert_eq!(perft(&FairyGame::built_in(name).unwrap().start(), depth), count, "{name}");
    }
}

#[test]
fn chess_as_a_definition_is_chess() {
    let (chess, mut random) = (game("chess"), 1);
    for _ in 0..40 {
        let (mut defined, mut usual) = (chess.start(), Position::default());
        for _ in 0..200 {
            let mut ours: Vec<_> =
                defined.legal_moves().iter().map(|&it| (it.to_string(), defined.san(it))).collect();
            let mut theirs: Vec<_> = usual
                .legal_moves()
                .iter()
                .map(|&it| (it.uci().to_string(), usual.san(it).to_string()))
                .collect();
            ours.sort();
            theirs.sort();
            assert_eq!(ours, theirs, "{defined}");
            let Some((uci, _)) = ours.get(below(&mut random, ours.len().max(1))) else { break };
            defined.play(defined.parse_uci(uci).unwrap()).unwrap();
            usual.play(usual.parse_uci(uci).unwrap()).unwrap();
        }
    }
}

/// The board walks its own directions, so it is an oracle for the generator and for its order.
#[test]
fn minichess_lists_the_safe_moves_of_its_board_in_order() {
    let mut random = 2;
    for fen in [
        "rnbqk/ppppp/5/PPPPP/RNBQK w",
        "k3/p3/1PP1/3K w",
        "k2r1n/1pp1p1/6/3b2/6/2Q3/6/PP2PP/1N1K1R w",
    ] {
        let mut game = Minichess::from_fen(fen, MinichessRules::default()).unwrap();
        for _ in 0..80 {
            let mut expected = Vec::new();
            for standing in game.board().pieces(game.turn()) {
                let is_safe = |&candidate: &_| {
                    let mut board: ChessBoard = game.board().clone();
                    board.move_piece(candidate).unwrap();
                    Minichess::new(board, !game.turn(), MinichessRules::default()).is_ok()
                };
                expected.push(
                    [standing.non_capturing_moves(), standing.capturing_moves()]
                        .map(|moves| moves.into_iter().filter(is_safe).collect::<Vec<_>>()),
                );
            }
            let moves = game.legal_moves();
            for captures in [false, true] {
                let listed = moves.iter().copied().filter(|&it| {
                    game.is_capture(it) == captures
                        && it.promotion().is_none_or(|role| role.letter() == 'Q')
                });
                assert!(
                    listed.eq(expected.iter().flat_map(|both| both[usize::from(captures)].clone())),
                    "{game}"
                );
            }
            let Some(&chosen) = moves.get(below(&mut random, moves.len().max(1))) else { break };
            game.play(chosen).unwrap();
        }
    }
}

#[test]
fn the_largest_board_is_played() {
    let fen = format!("k23r1/{}1A23K w", "26/".repeat(24));
    let start =
        position(&format!("chess\nmaxRank = 26\nmaxFile = z\namazon = a\nstartFen = {fen}"), "");
    // The amazon has 24 + 25 + 25 moves as a queen and 3 as a knight; the king has only z2.
    assert_eq!((start.legal_moves().len(), start.turn()), (78, Color::White));
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn the_published_counts_hold_for_every_game_that_is_built_in_or_a_parent() {
    let mut checked = Vec::new();
    for row in corpus("fairy/perft.tsv").lines().skip(1) {
        let [name, fen, depth, count, "false"] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let Ok(game) = Definitions::parse(&format!("[own:{name}]")).unwrap().game("own") else {
            continue;
        };
        let count: u64 = count.parse().unwrap();
        if count <= MOST_NODES {
            assert_eq!(
                perft(&game.position(fen).expect(row), depth.parse().unwrap()),
                count,
                "{row}"
            );
            checked.push(name.to_owned());
        }
    }
    let missing = FairyGame::BUILT_IN.iter().filter(|&name| !checked.iter().any(|it| it == name));
    assert_eq!(missing.collect::<Vec<_>>(), [&"gothic"]);
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn chess_as_a_definition_passes_the_perft_suites() {
    let (chess, mut checked) = (game("chess"), 0);
    let mut check = |fen: &str, pair: &str| {
        let (depth, count) = pair.trim().split_once(' ').unwrap();
        // One file ends with a control character.
        let count: u64 = count.trim_matches(|c: char| c <= ' ').parse().unwrap();
        if count <= MOST_NODES / 10 {
            assert_eq!(
                perft(&chess.position(fen).expect(fen), depth.parse().unwrap()),
                count,
                "{fen}"
            );
            checked += 1;
        }
    };
    for line in
        (corpus("perft/standard-whittington.epd") + &corpus("perft/enpassant-mosca.epd")).lines()
    {
        let mut fields = line.split(';');
        let fen = fields.next().unwrap();
        fields.filter_map(|field| field.trim().strip_prefix('D')).for_each(|pair| check(fen, pair));
    }
    let (tricky, mut fen) = (corpus("perft/tricky.perft"), "");
    for line in tricky.lines() {
        fen = line.strip_prefix("epd ").unwrap_or(fen);
        line.strip_prefix("perft ").into_iter().for_each(|pair| check(fen, pair));
    }
    assert!(checked > 500, "{checked}");
}
