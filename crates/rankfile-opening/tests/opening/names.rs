use std::fs;

use rankfile::chess::Position;
use rankfile::chess::variant::VariantPosition;
use rankfile_opening::{Names, NamesErrorKind};

use crate::{corpus, for_each_game};

fn name(names: &Names, pgn: &str) -> Option<String> {
    let mut found = None;
    for_each_game(pgn, |game| {
        let (opening, line) = (names.of_game(game).unwrap(), game.main_line().unwrap());
        assert_eq!(opening, names.of_line(*line.start(), line.moves().iter().copied()));
        found = opening.map(ToString::to_string);
    });
    found
}

#[test]
fn a_game_has_the_last_name_on_its_way() {
    let builtin = |pgn| name(Names::built_in(), pgn);
    assert_eq!(
        builtin("1. e4 c5 2. Ke2 Qa5 *").unwrap(),
        "B20 Sicilian Defense: King David's Opening"
    );
    assert_eq!(builtin("1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 *").unwrap(), "E20 Nimzo-Indian Defense");
    assert_eq!(builtin("1. e4 (1. d4 f5) 1... e6 *").unwrap(), "C00 French Defense");
    let late = format!("{} e4 e6 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(30));
    assert_eq!(builtin(&late).unwrap(), "C00 French Defense");
    assert_eq!(builtin("[Variant \"Atomic\"]\n\n1. e4 e6 *"), None);
    assert_eq!(Names::built_in().of_position(&Position::default()), None);
}

#[test]
fn the_builtin_list_has_every_code() {
    let mut codes: Vec<_> = Names::built_in().openings().iter().map(|it| it.eco()).collect();
    assert!(codes.len() > 3500 && codes.is_sorted());
    codes.dedup();
    assert!(codes.len() > 490);
}

#[test]
fn searches_forgive_spelling() {
    let find = |text| Names::built_in().openings().iter().find(|it| it.matches(text));
    for text in ["NAJDORF", "gruenfeld", "Grünfeld", "kings indian samisch", "caro kann defence"] {
        assert!(find(text).is_some(), "{text}");
    }
    assert_eq!(find("queen’s gambit").unwrap().name().matches("Queen").count(), 1);
    assert_eq!(find("french najdorf"), None);
}

#[test]
fn lists_are_read_in_each_form() {
    let lists = [
        "eco\tname\tpgn\nX1\tMine: Sharp\t1. e4 c5\nX2\tLater\t1. e4 c5\n",
        "X1\tMine: Sharp\t1.e4 c7-c5 *\r\n\r\n",
        "\u{feff}Name\tUCI\tECO\n\"Mine: Sharp\"\te2e4 c7c5\tX1",
        "eco\tname\tepd\nX1\tMine: Sharp\trnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -",
        "{ A list. }\n\n[ECO \"X1\"]\n[Opening \"Mine\"]\n[Variation \"Sharp\"]\n\n1. e4 c5 *",
    ];
    for list in lists {
        let names = Names::read(list.as_bytes()).unwrap();
        assert_eq!(name(&names, "1. e4 c5 2. Nf3 *").unwrap(), "X1 Mine: Sharp", "{list}");
        assert_eq!(name(&names, "1. e4 e5 *"), None);
    }
}

#[test]
fn a_faulty_list_is_refused_with_its_line() {
    for (list, line, cause) in [
        ("eco\tname\tpgn\nA00\tOdd\t1. e5", Some(2), "e5"),
        ("A00,Odd,1. e4", Some(1), "tabs"),
        ("A00\tO\u{1b}dd\t1. e4", Some(1), "control"),
        ("[ECO \"A00\"]\n\n1. e4 Ke7 *", Some(3), "Ke7"),
        ("[White \"Someone\"]\n\n1. e4 *", Some(1), "neither"),
        ("", None, "no opening"),
    ] {
        let error = Names::read(list.as_bytes()).unwrap_err();
        assert_eq!((error.kind(), error.line()), (NamesErrorKind::Faulty, line), "{list}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn every_line_of_the_public_list_gets_its_name() {
    let read = |volume| fs::read_to_string(corpus(&format!("openings/{volume}.tsv"))).unwrap();
    let list = ["a", "b", "c", "d", "e"].map(read).concat();
    let names = Names::read(list.as_bytes()).unwrap();
    for row in list.lines().filter(|row| !row.starts_with("eco")) {
        let (label, moves) = row.rsplit_once('\t').unwrap();
        assert_eq!(name(&names, moves).unwrap(), label.replace('\t', " "));
        assert!(name(Names::built_in(), moves).is_some());
    }
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn stopping_early_misses_no_name() {
    let names = Names::built_in();
    let named = |position| match position {
        VariantPosition::Chess(position) => names.of_position(&position),
        _ => None,
    };
    let mut games = 0;
    for file in fs::read_dir(corpus("pgn-otb")).unwrap() {
        for_each_game(fs::read(file.unwrap().path()).unwrap(), |game| {
            let Ok(line) = game.main_line() else { return };
            let positions = line.steps().map(|(position, _)| position).chain([*line.end()]);
            assert_eq!(names.of_game(game).unwrap(), positions.filter_map(named).last());
            games += 1;
        });
    }
    assert!(games > 1000);
}
