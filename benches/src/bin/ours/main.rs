//! rankfile's side of each comparison, written against the public API as a user would.

#[cfg(feature = "ours")]
mod hashed;

use std::fs::File;
use std::hint::black_box;

use rankfile::chess::Position;
use rankfile::chess::variant::VariantPosition;
use rankfile::game;
use rankfile::reversi::Reversi;
use rankfile_benches::{arguments, lines, perft, repeat, timed};
use rankfile_pgn::{Game, Reader};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn list_leaves(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return black_box(&moves).len() as u64;
    }
    let mut nodes = 0;
    for &legal in &moves {
        let mut next = *position;
        next.play_unchecked(legal);
        nodes += list_leaves(&next, depth - 1);
    }
    nodes
}

fn play_leaves(position: &Position, depth: u32) -> u64 {
    let mut nodes = 0;
    for &legal in &position.legal_moves() {
        let mut next = *position;
        next.play_unchecked(legal);
        black_box(&next);
        nodes += if depth == 1 { 1 } else { play_leaves(&next, depth - 1) };
    }
    nodes
}

/// Times `measure` on each game of a file.
fn games(path: &str, measure: impl Fn(&Game<'_>) -> u64) {
    timed(|| {
        let (mut reader, mut games, mut sum) = (Reader::new(File::open(path).unwrap()), 0, 0_u64);
        while let Some(game) = reader.next_game().unwrap() {
            games += 1;
            sum = sum.wrapping_add(measure(&game));
        }
        format!("{games} {sum}")
    });
}

fn main() {
    match arguments().iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["list", path] => perft(path, position, list_leaves),
        ["play", path] => perft(path, position, play_leaves),
        #[cfg(feature = "ours")]
        ["hash", path] => perft(path, |fen| position(fen).into(), hashed::hash_leaves),
        #[cfg(feature = "ours")]
        ["search", path] => {
            rankfile_benches::search::search(path, |fen| hashed::Searched(position(fen).into()));
        }
        ["variant", name, path] => {
            perft(
                path,
                |fen| VariantPosition::from_fen(name.parse().unwrap(), fen).unwrap(),
                game::perft,
            );
        }
        ["reversi", depth] => {
            timed(|| game::perft(&Reversi::default(), depth.parse().unwrap()).to_string())
        }
        ["parse-fen", path] => {
            repeat(&lines(path), |fen| black_box(&position(fen)).placement().occupied().bits())
        }
        ["print-fen", path] => {
            let positions: Vec<_> = lines(path).iter().map(|fen| position(fen)).collect();
            repeat(&positions, |position| {
                black_box(String::from(position.fen())).as_bytes()[20].into()
            });
        }
        ["tags", path] => games(path, |game| {
            game.tags().map(|tag| (tag.raw_name().len() + tag.raw_value().len()) as u64).sum()
        }),
        ["replay", path] => {
            games(path, |game| game.main_line().unwrap().end().placement().occupied().bits())
        }
        ref other => panic!("unknown job {other:?}"),
    }
}
