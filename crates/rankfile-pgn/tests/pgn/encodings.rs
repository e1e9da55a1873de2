//! Games that are not UTF-8.

use encoding_rs::Encoding;
use rankfile::chess::Language;
use rankfile_pgn::{Code, ReadOptions};

use crate::support::{NEXT, map_games, map_games_with, outline};

/// In the last three, some second bytes are a backslash, a brace or a bracket.
const TEXTS: [(&str, &str); 7] = [
    ("windows-1251", "Пётр Иванов сыграл лучший ход в этой позиции"),
    ("koi8-r", "Первенство города по шахматам среди школьников"),
    ("windows-1250", "Świątek zagrał najlepszy ruch, Łódź, Częstochowa"),
    ("windows-1253", "Πανελλήνιο πρωτάθλημα σκακιού ανδρών"),
    ("gbk", "全国象棋锦标赛 这是最好的一步 乗 亇 亄"),
    ("shift_jis", "日本選手権のマボソ表、これは最善の手ですゾ"),
    ("big5", "許功蓋參加全國西洋棋錦標賽，這是最好的一步"),
];

fn game(text: &str) -> String {
    format!("[Event \"{text}\"]\n[Site \"?\"]\n\n1. e4 {{{text}}} e5 *\n\n")
}

fn encoded(label: &str, text: &str) -> Vec<u8> {
    let (bytes, _, is_lossy) = Encoding::for_label(label.as_bytes()).unwrap().encode(text);
    assert!(!is_lossy);
    bytes.into()
}

fn named(label: &str) -> ReadOptions {
    ReadOptions::new().encoding(label).unwrap()
}

#[test]
fn a_named_encoding_reads_the_games_that_are_not_utf8() {
    for (label, text) in TEXTS {
        let pgn = [encoded(label, &game(text)), game(text).into(), encoded(label, &game(text))];
        let read = map_games_with(&pgn.concat(), named(label), |game| {
            let tree = game.tree().unwrap();
            let comment = tree[tree.main_line().next().unwrap()].comments().concat();
            (game.tag("Event").unwrap().into_owned(), comment, game.check().len())
        });
        assert_eq!(read, vec![(text.to_owned(), text.to_owned(), 0); 3], "{label}");
    }
    assert!(ReadOptions::new().encoding("klingon").is_none());
}

#[test]
fn another_encoding_is_named_in_a_warning() {
    for (label, text) in TEXTS {
        let pgn = encoded(label, &format!("[Event \"{text}.\"]\n\n1. e4 *\n\n{NEXT}"));
        let found = map_games(pgn, |game| game.check()).concat();
        let doubt = found.iter().find(|it| it.code() == Code::DoubtfulEncoding).expect(label);
        let guess = doubt.message().rsplit(' ').next().unwrap();
        // KOI8-U has the Russian letters in the same places.
        assert_eq!(guess.replace("koi8-u", "koi8-r"), label);
    }
    let pgn = encoded("windows-1251", &game(TEXTS[0].1));
    let found = map_games_with(&pgn, named("utf-8"), |game| game.check()).concat();
    assert!(found[0].message().ends_with("windows-1251"));
}

#[test]
fn western_text_gets_no_warning() {
    for text in
        ["Réti, Richard", "Hübner", "São Paulo", "Peña Gómez", "très bien joué", "½ – “best”"]
    {
        assert_eq!(
            map_games(encoded("windows-1252", &game(text)), |it| it.check()),
            [[]],
            "{text}"
        );
    }
}

#[test]
fn russian_moves_are_read_in_their_encodings() {
    for label in ["windows-1251", "koi8-r", "ibm866"] {
        let pgn = encoded(
            label,
            "[Event \"?\"] 1. e4 e5 2. Кf3 Фe7 3. Крe2 Кc6 4. Лg1 a6 5. Крe1 h6 6. С:a6 *",
        );
        let moves = map_games_with(&pgn, named(label).language(Language::Russian), outline);
        assert_eq!(moves, ["e2e4 e7e5 g1f3 d8e7 e1e2 b8c6 h1g1 a7a6 e2e1 h7h6 f1a6"], "{label}");
    }
}
