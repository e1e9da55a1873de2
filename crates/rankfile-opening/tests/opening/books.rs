use rankfile::chess::Position;
use rankfile::chess::variant::VariantPosition;
use rankfile_opening::{Book, BookBatch, BookErrorKind, BookMaker};

use crate::{corpus, for_each_game};

fn make(pgn: &str, mut maker: BookMaker) -> Vec<u8> {
    let (mut moves, mut bytes) = (BookBatch::new(), Vec::new());
    for_each_game(pgn, |game| {
        let line = game.main_line().unwrap();
        let VariantPosition::Chess(start) = line.start() else { panic!("not chess") };
        moves.add_line(start, line.moves(), game.result());
    });
    maker.add(&moves).unwrap();
    assert_eq!(maker.write(&mut bytes).unwrap().moves() * 16, bytes.len() as u64);
    bytes
}

fn listed(book: &Book, position: &Position) -> Vec<String> {
    let moves = book.moves(position).unwrap();
    moves.iter().map(|it| format!("{} {}", position.san(it.played()), it.weight())).collect()
}

fn entry(key: u64, code: u16, weight: u16) -> Vec<u8> {
    [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn wins_weigh_two_and_draws_one() {
    let pgn = "1. d4 1/2-1/2  1. e4 e5 1-0  1. e4 c5 0-1  1. c4 0-1  1. e4 *";
    let start = Position::default();
    let book = Book::from_bytes(make(pgn, BookMaker::new())).unwrap();
    assert_eq!(listed(&book, &start), ["e4 3", "d4 1"]);
    let chosen = (0..4).map(|random| book.choose(&start, random).unwrap().unwrap().to_string());
    assert_eq!(chosen.collect::<Vec<_>>(), ["e2e4", "e2e4", "e2e4", "d2d4"]);
    assert_eq!(make(pgn, BookMaker::new().min_games(3)), entry(0x463b_9618_1691_fc9c, 0o1434, 3));
}

#[test]
fn heavy_weights_are_scaled_together() {
    let pgn = ["1. e4 1-0\n".repeat(80_000), "1. d4 1-0\n".repeat(40_000), "1. a3 *".into()];
    let book = Book::from_bytes(make(&pgn.concat(), BookMaker::new())).unwrap();
    assert_eq!(listed(&book, &Position::default()), ["e4 65535", "d4 32767", "a3 1"]);
}

#[test]
fn castling_and_promotion_have_the_codes_of_the_format() {
    let fen = "4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1";
    let position: Position = fen.parse().unwrap();
    let key = position.polyglot_key();
    for (san, code) in [("O-O", 0o0407), ("O-O-O", 0o0400), ("b8=N", 0o16171)] {
        let bytes = make(&format!("[FEN \"{fen}\"]\n\n1. {san} *"), BookMaker::new());
        assert_eq!(bytes, entry(key, code, 1));
        assert_eq!(listed(&Book::from_bytes(bytes).unwrap(), &position), [format!("{san} 1")]);
    }
    let odd = [entry(key, 0o0406, 5), entry(key, 0o0477, 9), entry(key, 0o0405, 0)].concat();
    assert_eq!(listed(&Book::from_bytes(odd).unwrap(), &position), ["O-O 5"]);
}

#[test]
fn what_is_no_book_is_refused() {
    for bytes in [vec![0; 17], [entry(2, 1, 1), entry(1, 1, 1)].concat()] {
        assert_eq!(Book::from_bytes(bytes).unwrap_err().kind(), BookErrorKind::Damaged);
    }
    assert_eq!(Book::open("no-such-book.bin").unwrap_err().kind(), BookErrorKind::Unreadable);
    assert_eq!(
        Book::from_bytes(Vec::new()).unwrap().choose(&Position::default(), 7).unwrap(),
        None
    );
}

#[test]
fn a_large_book_is_searched_on_the_disk() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let bytes = [vec![0; 17 << 20], make("1. e4 1-0", BookMaker::new()), vec![0xff; 160]];
    std::fs::write(&file, bytes.concat()).unwrap();
    let book = Book::open(&file).unwrap();
    assert_eq!(listed(&book, &Position::default()), ["e4 2"]);
    file.as_file().set_len(160).unwrap();
    assert!(book.moves(&Position::default()).is_err());
}

#[test]
#[ignore = "needs RANKFILE_CORPUS"]
fn a_public_book_is_read() {
    let book = Book::open(corpus("polyglot/performance.bin")).unwrap();
    assert_eq!(listed(&book, &Position::default()), ["e4 1", "d4 1", "c4 1"]);
}
