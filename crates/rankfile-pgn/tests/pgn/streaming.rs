//! The games do not depend on how the input is cut, or on who reads it.

use std::io::{self, Read};

use proptest::prelude::*;
use rankfile_pgn::{Code, Game, ReadOptions, Reader};

use crate::support::{NEXT, any_collection, map_games, map_games_with, outline, seeded};

fn everything(game: &Game<'_>) -> String {
    let found: Vec<_> =
        game.check().into_iter().map(|found| (game.excerpt(&found), found)).collect();
    format!("{game:?} {} {} {found:?}", game.offset(), game.line())
}

fn on_threads<T: Send>(
    input: impl Read + Send,
    options: ReadOptions,
    threads: usize,
    map: impl Fn(&Game<'_>) -> T + Sync,
) -> (Vec<T>, io::Result<()>) {
    let mut results = Vec::new();
    let outcome = Reader::with_options(input, options).for_each_batch(
        threads,
        |batch, send| batch.games().for_each(|game| send(map(&game))),
        |result| {
            results.push(result);
            Ok(())
        },
    );
    (results, outcome)
}

/// Gives out a few bytes at a time, and then fails or ends.
struct Trickle<'a>(&'a [u8], Option<io::ErrorKind>);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(7);
        match (self.0.read(&mut buffer[..length])?, self.1) {
            (0, Some(kind)) => Err(kind.into()),
            (count, _) => Ok(count),
        }
    }
}

#[test]
fn a_failing_input_gives_its_games_and_then_the_error() {
    let pgn = format!("{}[Event \"Cut\"]\n\n1. e4 e5", NEXT.repeat(1000));
    let input = Trickle(pgn.as_bytes(), Some(io::ErrorKind::InvalidData));
    let (codes, outcome) = on_threads(input, ReadOptions::new().batch_bytes(500), 3, |game| {
        game.main_line().err().map(|error| error.code())
    });
    assert_eq!(codes, [vec![None; 1000], vec![Some(Code::Truncated)]].concat());
    assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::InvalidData);
}

#[test]
fn an_error_of_the_consumer_stops_an_endless_input() {
    struct Endless(usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = (&NEXT.as_bytes()[self.0..]).read(buffer)?;
            self.0 = (self.0 + count) % NEXT.len();
            Ok(count)
        }
    }
    let outcome = Reader::new(Endless(0)).for_each_batch(
        4,
        |_, send| send(()),
        |()| Err(io::Error::other("enough")),
    );
    assert_eq!(outcome.unwrap_err().to_string(), "enough");
}

#[test]
#[should_panic]
fn a_panic_in_the_work_is_passed_on_rather_than_waited_for() {
    let pgn = NEXT.repeat(2000);
    let _ = on_threads(pgn.as_bytes(), ReadOptions::new().batch_bytes(100), 4, |game| {
        assert_ne!(game.number(), 700)
    });
}

#[test]
fn threads_go_on_where_the_reader_was() {
    let pgn = NEXT.repeat(3);
    let (mut reader, mut numbers) = (Reader::new(pgn.as_bytes()), Vec::new());
    reader.next_game().unwrap();
    let consume = |number| {
        numbers.push(number);
        io::Result::Ok(())
    };
    reader
        .for_each_batch(
            2,
            |batch, send| batch.games().for_each(|game| send((game.number(), game.line()))),
            consume,
        )
        .unwrap();
    assert_eq!(numbers, [(2, 5), (3, 9)]);
}

#[test]
fn a_game_over_the_limit_is_passed_on_in_pieces() {
    let large =
        format!("[Event \"Large\"]\r\n\r\n1. e4 {{{}}} *\r\n\r\n", "é word\r\n".repeat(100_000));
    let pgn = format!("{large}1. d4 Ke7 *");
    let options = ReadOptions::new().max_game_bytes(1000).batch_bytes(999);
    assert_eq!(
        map_games_with(pgn.as_bytes(), options, outline),
        ["game-too-large 1:1", "illegal-move 100005:7"]
    );

    let mut pieces = Vec::new();
    let consume = |piece| {
        pieces.push(piece);
        io::Result::Ok(())
    };
    let work = |batch: &rankfile_pgn::Batch, send: &mut dyn FnMut(Vec<u8>)| {
        send(batch.overflow().to_vec());
        batch.games().for_each(|game| send(game.bytes().to_vec()));
    };
    Reader::with_options(pgn.as_bytes(), options).for_each_batch(2, work, consume).unwrap();
    assert!(pieces.iter().all(|piece| piece.len() < pgn.len() / 50));
    assert_eq!(pieces.concat(), pgn.as_bytes());
}

#[test]
fn long_stretches_of_space_and_remarks_are_no_games() {
    let pgn =
        format!("{NEXT}{}{NEXT}{}{NEXT}", "\r\n".repeat(100_000), "; a remark\n".repeat(20_000));
    assert_eq!(
        map_games(pgn, |game| (game.line(), game.check().len())),
        [(1, 0), (100_005, 0), (120_009, 0)]
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_batch_size_and_any_threads_give_the_same(
        pgn in any_collection(150..300, 150),
        batch_bytes in prop_oneof![1..200_usize, 200..20_000_usize],
        threads in 1..5_usize,
        limit in prop_oneof![Just(16 << 20), 100..300_usize],
        is_one_line in prop::bool::weighted(0.1),
    ) {
        let pgn: Vec<u8> = pgn.into_iter().map(|byte| if is_one_line && matches!(byte, b'\n' | b'\r' | b';' | 0) { b' ' } else { byte }).collect();
        let whole = ReadOptions::new().max_game_bytes(limit).batch_bytes(1 << 20);
        let expected = map_games_with(&pgn, whole, everything);
        let (found, outcome) = on_threads(Trickle(&pgn, None), whole.batch_bytes(batch_bytes), threads, everything);
        prop_assert!(outcome.is_ok());
        prop_assert_eq!(found.iter().zip(&expected).find(|(found, expected)| found != expected), None);
        prop_assert_eq!(found.len(), expected.len());
    }
}

#[test]
fn a_title_that_ends_like_a_game_does_not_double_the_next() {
    let long = format!("[Event \"Long\"]\n\n1. e4 {{{}}} *\n\n", "word ".repeat(60_000));
    for lead in [String::new(), format!("{NEXT}{}", "\n".repeat(70_000))] {
        let pgn = format!("{lead}*** Club games ***\n\n{long}{NEXT}");
        let places = |bytes| {
            let options = ReadOptions::new().batch_bytes(bytes);
            map_games_with(pgn.as_bytes(), options, |game| (game.offset(), game.line()))
        };
        assert_eq!(places(256 << 10), places(1 << 20));
    }
}
