//! Names, swapped tags, variations, lists of positions, and where a game matches.

use proptest::prelude::*;
use proptest::sample::Index;
use rankfile::chess::Position;
use rankfile_pgn::commands::{EngineComment, Score};
use rankfile_pgn::{Filter, FilterErrorKind, ReadOptions, Tree};

use crate::filters::{lines, new, tagged, verdicts};
use crate::support::{map_games, seeded};

fn after(moves: &str) -> String {
    map_games(lines(moves), |game| game.main_line().unwrap().end().to_string()).remove(0)
}

#[test]
fn a_full_name_finds_its_initials() {
    let pgn =
        tagged("White", "Carlsen,M|Carlsen, Ma|M. Carlsen|Carlsen,H|Carlsen|Magnus|Carlsen, Mads");
    assert_eq!(verdicts(new().player("Magnus Carlsen"), &pgn), "+++----");
    assert_eq!(verdicts(new().player("Carlsen, Magnus"), &pgn), "+++----");
}

#[test]
fn exact_names_match_whole_words() {
    let pgn = tagged("White", "Tal|Tal, Mikhail|Mikhail Tal|Talbot|Vital|tal_fan|Tal,M");
    assert_eq!(verdicts(new().player("Tal"), &pgn), "+++++++");
    assert_eq!(verdicts(new().exact_names(true).player("Tal"), &pgn), "+++---+");
    assert_eq!(verdicts(new().exact_names(true).white("Mikhail Tal"), &pgn), "-++---+");
}

#[test]
fn either_color_swaps_every_tag_that_has_a_colour() {
    let pgn = r#"[White "Ann"][WhiteTeam "A"][Result "1-0"] * [Black "Ann"][BlackTeam "A"][Result "0-1"] *
        [Black "Ann"][WhiteTeam "A"][Result "1-0"] *"#;
    let either = || new().either_color(true).tag("White=Ann").unwrap();
    assert_eq!(verdicts(Ok(either()), pgn), "+++");
    assert_eq!(verdicts(either().tag("whiteteam~a"), pgn), "++-");
    assert_eq!(verdicts(either().tag("Result=1-0"), pgn), "++-");
}

#[test]
fn variations_are_searched_on_request() {
    let pgn = lines("e4 e5 (c5 Nf3 (c3 d5))|e4 c5 c3 d5|d4 (e4 c5 c3) d5");
    let filter = || new().position(&after("e4 c5 c3 d5")).unwrap();
    assert_eq!(verdicts(Ok(filter()), &pgn), "-+-");
    assert_eq!(verdicts(Ok(filter().variations(true)), &pgn), "++-");
    assert_eq!(verdicts(Ok(filter().variations(true).max_plies(2)), &pgn), "+--");
    assert_eq!(verdicts(Ok(filter().variations(true).min_plies(3)), &pgn), "-+-");
    assert_eq!(
        verdicts(filter().variations(true).opening("e4 e5", ReadOptions::new()), &pgn),
        "+--"
    );
}

#[test]
fn a_match_has_its_place() {
    let place = |filter: Filter| {
        let found = map_games(lines("e4 e5 (c5 c3) Nf3 Nc6"), |game| filter.locate(game).unwrap())
            .remove(0);
        (found.ply(), found.fen().to_owned(), found.is_in_variation())
    };
    assert_eq!(place(new()), (4, after("e4 e5 Nf3 Nc6"), false));
    assert_eq!(place(new().opening("e4", ReadOptions::new()).unwrap()), (1, after("e4"), false));
    assert_eq!(
        place(new().pattern("Nf3").unwrap().pattern("Pe4").unwrap()),
        (3, after("e4 e5 Nf3"), false)
    );
    assert_eq!(place(new().pattern("Pc3").unwrap().variations(true)), (3, after("e4 c5 c3"), true));
}

#[test]
fn a_list_of_positions_may_be_fen_epd_or_csv() {
    let (pgn, [first, second]) = (lines("e4 e5|d4|c4"), ["e4", "d4"].map(after));
    for list in [
        format!("# Two\r\n{first}\r\n\r\n{second}"),
        format!("{first} bm e5; id \"a\";\r{second} some notes"),
        format!("sep=;\nEndings 2024/25\n\nFEN;Note\n{first};a\n{second};b"),
        format!("Id,FEN,Url\n1,{first},https://example.org/a/b\n2,\"{second}\",\n"),
    ] {
        assert_eq!(verdicts(new().positions(&list), &pgn), "++-", "{list}");
    }
    let error = new().positions(&format!("{first}\n8/8/8 w")).unwrap_err();
    assert!(error.to_string().starts_with("line 2: "), "{error}");
    assert!(new().positions("\n").is_err());
}

#[test]
fn a_filter_says_what_cannot_be_meant() {
    let name = new().opening("Sicilian Defense", ReadOptions::new()).unwrap_err();
    assert_eq!(name.kind(), FilterErrorKind::OpeningName);
    assert!(new().since("2021").unwrap().until("2020").unwrap().contradiction().is_some());
    assert!(new().since("2020-12").unwrap().until("2020").unwrap().contradiction().is_none());
    assert!(new().max_elo(1999).min_elo(2000).contradiction().is_some());
    assert!(new().max_elo(2000).min_elo(2000).contradiction().is_none());
}

#[test]
fn the_comments_of_engine_matches_are_from_the_movers_side() {
    use rankfile::chess::Color::{Black, White};
    for (comment, mover, score, seconds) in [
        ("+0.30/15 0.5s", White, Some(Score::Centipawns(30)), Some(0.5)),
        (
            "-1.25/9 12s, White wins by adjudication",
            Black,
            Some(Score::Centipawns(125)),
            Some(12.0),
        ),
        ("(Nf3) 0.00/20 1:05", Black, Some(Score::Centipawns(0)), Some(65.0)),
        ("+M5/30 0.010s", Black, Some(Score::Mate(-3)), Some(0.01)),
        ("-M4/30", Black, Some(Score::Mate(2)), None),
        ("0.002s", White, None, Some(0.002)),
        ("d=30, mt=1500, wv=-0.42, tl=9", Black, Some(Score::Centipawns(-42)), Some(1.5)),
        ("ev=0.10, d=1, mt=00:01:00,", White, Some(Score::Centipawns(10)), Some(60.0)),
        ("book", White, None, None),
        ("1/2 a point", White, None, None),
        ("1990s", White, None, None),
    ] {
        let read = EngineComment::parse(comment, mover);
        assert_eq!(
            (read.eval().map(|it| it.score()), read.elapsed()),
            (score, seconds),
            "{comment}"
        );
    }
}

fn random_game(choices: &[Index]) -> Tree {
    let mut tree = Tree::new(Position::default());
    choices.iter().try_fold(tree.root(), |node, choice| {
        let moves = tree[node].position().legal_moves();
        tree.play(node, *moves.get(choice.index(moves.len().max(1)))?).ok()
    });
    tree
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_list_finds_what_its_positions_find_one_by_one(
        games in prop::collection::vec(prop::collection::vec(any::<Index>(), 1..120), 8),
        picks in prop::collection::vec(any::<(Index, Index, bool)>(), 1..6),
        either: bool,
    ) {
        let trees: Vec<_> = games.iter().map(|choices| random_game(choices)).collect();
        let pick = |(game, ply, is_mirrored): &(Index, Index, bool)| {
            let tree = game.get(&trees);
            let fen = tree[*ply.get(&tree.main_line().collect::<Vec<_>>())].position().to_string();
            let swap = |sign: char| if sign.is_uppercase() { sign.to_ascii_lowercase() } else { sign.to_ascii_uppercase() };
            let mirrored = fen.split(' ').next().unwrap().rsplit('/').collect::<Vec<_>>().join("/");
            if *is_mirrored { mirrored.chars().map(swap).collect() } else { fen }
        };
        let fens: Vec<String> = picks.iter().map(pick).collect();
        let list = new().either_color(either).positions(&fens.join("\n")).unwrap();
        for tree in &trees {
            let alone = |fen: &String| new().either_color(either).position(fen).unwrap().accepts(tree).unwrap();
            let as_pgn = map_games(tree.to_string(), |game| list.matches(game).unwrap());
            prop_assert_eq!([list.accepts(tree).unwrap(), as_pgn[0]], [fens.iter().any(alone); 2]);
        }
    }
}

#[test]
fn dead_positions_and_unfair_timeouts_are_found() {
    let game = |fen: &str, termination: &str, result: &str| {
        format!("[FEN \"{fen}\"][Termination \"{termination}\"] {result}\n")
    };
    let (locked, lone_king) = ("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", "4k3/8/8/8/8/8/4P3/4K3 w");
    let pgn = [
        game(locked, "Time forfeit", "1-0"),
        game(locked, "Normal", "1-0"),
        game(locked, "Time forfeit", "1/2-1/2"),
        game(lone_king, "Ann won on time", "0-1"),
        game(lone_king, "Time forfeit", "1-0"),
        game("7k/6Q1/8/8/8/8/8/K7 b", "Time forfeit", "1-0"),
        game("7k/5Q2/8/8/8/8/8/K7 b", "Normal", "1/2-1/2"),
    ];
    assert_eq!(verdicts(new().ends("unfair-timeout"), &pgn.concat()), "+--+-+-");
    assert_eq!(verdicts(new().ends("dead-position"), &pgn.concat()), "+++--+-");
}
