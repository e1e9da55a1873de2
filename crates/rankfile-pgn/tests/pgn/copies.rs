use rankfile_pgn::{CopyRule, Deduplicator};

use crate::support::map_games;

const LONG: &str =
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5";

fn first(plies: usize) -> String {
    LONG.split(' ').take(plies).collect::<Vec<_>>().join(" ")
}

fn game(white: &str, black: &str, date: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n\n{moves}\n\n")
}

fn played(moves: &str) -> String {
    game("Ann", "Bo", "2020.01.02", moves)
}

/// A `+` for each game that is kept, and a `-` for each duplicate.
fn kept_by(rule: CopyRule, games: &[String]) -> String {
    let mut deduplicator = Deduplicator::new(rule).unwrap();
    let numbers = map_games(games.concat(), |game| {
        deduplicator.add(&rule.fingerprint(game, game.number()).unwrap()).unwrap();
        game.number()
    });
    let duplicates = deduplicator.finish(|_| {}).unwrap();
    numbers.into_iter().map(|number| if duplicates.contains(number) { '-' } else { '+' }).collect()
}

fn kept(games: &[String]) -> String {
    kept_by(CopyRule::new(), games)
}

fn are_one_player(left: &str, right: &str) -> bool {
    let copies = |names: [&str; 2]| kept(&names.map(|name| game("Ann", name, "?", "e4 *"))) != "++";
    assert_eq!(copies([left, right]), copies([right, left]), "{left} {right}");
    copies([left, right])
}

#[test]
fn spellings_of_one_name_agree() {
    for names in [
        "Carlsen, Magnus|CARLSEN,MAGNUS|Carlsen,M|Carlsen, M.|M. Carlsen|Magnus Carlsen|Carlsen|Carlsen,Ma|?||NN|N.N.",
        "Hübner, Robert|Hubner,R|Huebner, Robert|Dr. Robert Hübner",
        "Vachier-Lagrave, Maxime|Vachier Lagrave,M|Maxime Vachier-Lagrave",
        "O'Kelly de Galway, A|OKelly de Galway, Alberic|O’Kelly",
        "Fischer, Robert James|Fischer, R.J.|Fischer, Robert J|R. Fischer|Fischer,RJ",
        "van der Wiel|VanDerWiel",
        "Карпов, Анатолий|КАРПОВ А.",
        "Li, Chao|Li,C|Li Chao",
    ] {
        let mut names = names.split('|');
        let full = names.next().unwrap();
        for name in names {
            assert!(are_one_player(full, name), "{full} and {name}");
        }
    }
}

#[test]
fn other_people_do_not() {
    for (left, right) in [
        ("Polgar, Judit", "Polgar, Sofia"),
        ("Polgar,J", "Polgar,S"),
        ("Li, Chao", "Liu, Chao"),
        ("Smith, John", "Jones, S"),
        ("Smith, John", "Jones, John"),
        ("Stockfish 15", "Stockfish 16"),
        ("john", "john_123"),
        ("Player A", "Player B"),
        ("A", "Ann"),
        ("王 皓", "王 玥"),
        ("Ann", "Anna"),
        ("Xue, Li", "Xu, Li"),
    ] {
        assert!(!are_one_player(left, right), "{left} and {right}");
    }
    assert_eq!(kept(&[game("Ann", "Bo", "?", "e4 *"), game("Bo", "Ann", "?", "e4 *")]), "++");
}

#[test]
fn dates_disagree_only_where_both_are_known() {
    let dated = |dates: [&str; 2]| kept(&dates.map(|date| game("Ann", "Bo", date, "e4 *")));
    assert_eq!(dated(["2020.01.02", "2020-1-2"]), "+-");
    assert_eq!(dated(["2020.??.??", "2020.01.02"]), "-+");
    assert_eq!(dated(["2020.01.02", "????.??.??"]), "+-");
    assert_eq!(dated(["2020.01.02", "2020.01.03"]), "++");
    assert_eq!(dated(["2020.01.02", "2021.??.??"]), "++");
}

#[test]
fn the_start_and_the_main_line_must_be_the_same() {
    let start = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"] e2-e4 *";
    let others = [
        "d4 *",
        "[Variant \"Atomic\"] e4 *",
        "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1\"] e4 *",
        "[FEN \"k7/4P3/8/8/8/8/8/K7 w\"] e8=Q+ *",
        "[FEN \"k7/4P3/8/8/8/8/8/K7 w\"] e8=R+ *",
    ];
    let games: Vec<_> = ["e4 *", start].iter().chain(&others).map(|moves| played(moves)).collect();
    assert_eq!(kept(&games), "+-+++++");
}

#[test]
fn a_cut_off_copy_counts_once_enough_moves_agree() {
    let cut = |plies, result| played(&format!("{} {result}", first(plies)));
    assert_eq!(kept(&[cut(20, "*"), cut(24, "1-0"), cut(22, "1-0"), cut(19, "*")]), "-+-+");
    assert_eq!(kept(&[cut(20, "0-1"), cut(24, "1-0")]), "++");
    assert_eq!(kept(&[cut(24, "0-1"), cut(24, "1-0")]), "+-");
    assert_eq!(kept(&[cut(24, "*"), played(&format!("{} a4 *", first(20)))]), "++");
    assert_eq!(
        kept_by(CopyRule::new().cut_off(4), &[cut(3, "*"), cut(4, "*"), cut(9, "*")]),
        "+-+"
    );
}

#[test]
fn the_longest_then_the_best_annotated_is_kept() {
    let best = |games: &[&str]| kept(&games.iter().map(|moves| played(moves)).collect::<Vec<_>>());
    let short = format!("{} ! {{[%clk 0:01:00]}} *", first(22));
    assert_eq!(best(&[&short, &format!("{LONG} *")]), "-+");
    assert_eq!(best(&["e4 e5 *", "e4 {[%clk 0:01:00]} e5 *"]), "-+");
    assert_eq!(best(&["e4 {[%clk 0:01:00]} e5 {[%clk 0:01:00]} *", "e4! e5 *"]), "-+");
    assert_eq!(best(&["e4! e5 *", "e4 e5 (c5 Nf3) *", "e4 e5 *"]), "-+-");
    assert_eq!(best(&["e4 *", "e4 1-0"]), "-+");
    assert_eq!(best(&["e4 {so so} *", "1. e4 {  so\n so } *"]), "+-");
}

#[test]
fn games_without_moves_are_copies_only_if_all_else_is_the_same() {
    let games = [
        "[Round \"1\"] 1-0",
        "[Round \"2\"] 1-0",
        "[Round \"1\"]\n1-0",
        "{One} *",
        "{Two} *",
        "{ One } *",
    ];
    assert_eq!(kept(&games.map(played)), "++-++-");
}

#[test]
fn a_nameless_copy_does_not_stand_in_for_two_pairs() {
    let games = [
        game("?", "?", "?", "e4 {notes} *"),
        game("Ann", "Bo", "?", "e4 *"),
        game("Cy", "Di", "?", "e4 *"),
    ];
    assert_eq!(kept(&games), "+-+");
    assert_eq!(kept_by(CopyRule::new().by_moves(true), &games), "+--");
}

#[test]
fn copies_are_found_among_thousands_of_games_with_the_same_moves() {
    let mate = "f3 e5 g4 Qh4# 0-1";
    let mut games: Vec<_> =
        (0..5000).map(|index| game("Fool", &format!("Surname{index}, Given"), "?", mate)).collect();
    games
        .extend([game("?", "G. Surname4321", "?", mate), game("FOOL", "surname4999,g", "?", mate)]);
    assert_eq!(kept(&games), "+".repeat(5000) + "--");
}

#[test]
fn a_copy_goes_only_if_the_kept_game_has_all_its_variations_and_words() {
    for rule in [CopyRule::new(), CopyRule::new().by_moves(true)] {
        let best = |games: [&str; 2]| kept_by(rule, &games.map(played));
        for different in [
            ["e4 e5 (c5) *", "e4 e5 (e6 d4) *"],
            ["e4 e5 (c5 Nf3 (c3)) *", "e4 e5 (c5 Nf3 d6 d4 cxd4) *"],
            ["e4 {good} e5 *", "e4 e5 {good} *"],
            ["e4 {good} e5 *", "e4 {bad, and more} e5 *"],
            ["{Chapter one} e4 *", "{Chapter two} e4 *"],
            ["e4 ({or} d4) *", "e4 (d4 d5 c4) *"],
            ["e4 (d4) e5 *", "e4 e5 (d5) *"],
            [&format!("{} {{an essay}} *", first(22)), &format!("{LONG} *")],
        ] {
            assert_eq!(best(different), "++", "{different:?}");
        }
        for covered in [
            ["e4 e5 (c5) *", "e4 e5 (e6) (c5 Nf3) *"],
            ["e4 {good [%clk 0:01:00]} e5 *", "e4 {good} {and sound} e5 *"],
            ["e4 {[%clk 0:01:00]} e5 {[%eval 1]} *", "e4 {good} e5 *"],
        ] {
            assert_eq!(best(covered), "-+", "{covered:?}");
        }
    }
}

#[test]
fn games_whose_identifiers_disagree_are_not_copies() {
    let tagged = |tags: &[&str]| {
        kept(&tags.iter().map(|it| played(&format!("{it} e4 *"))).collect::<Vec<_>>())
    };
    for name in ["Link", "Site", "GameURL", "ChapterURL"] {
        let [one, same, other] =
            ["https://example.org/1", "http://www.example.org/1/", "https://example.org/2"]
                .map(|address| format!("[{name} \"{address}\"]"));
        assert_eq!(tagged(&[&one, &same, &other, ""]), "+-+-", "{name}");
    }
    assert_eq!(tagged(&["[UTCTime \"10:00:00\"]", "[UTCTime \"10:05:00\"]"]), "++");
    assert_eq!(
        tagged(&["[Link \"https://example.org/1\"]", "[Site \"https://example.org/2\"]"]),
        "++"
    );
    assert_eq!(
        tagged(&["[Site \"Wien\"]", "[Site \"Vienna AUT\"]", "[Site \"https://example.org\"]"]),
        "+--"
    );
    assert_eq!(tagged(&["", "[GameId \"1\"]", "[GameId \"2\"]"]), "+-+");

    let rematches: Vec<_> =
        (0..600).map(|it| played(&format!("[GameId \"{}\"] e4 *", it % 300))).collect();
    assert_eq!(kept(&rematches), "+".repeat(300) + &"-".repeat(300));
}
