//! Probing, on the public tables and on small ones that are made here.

mod damage;
mod endings;
mod made;
mod proof;

use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use rankfile::chess::{Color, Move, Piece, Position, Setup, Square};
use rankfile_syzygy::Tablebases;

fn corpus() -> PathBuf {
    PathBuf::from(std::env::var_os("RANKFILE_CORPUS").expect("RANKFILE_CORPUS is set"))
        .join("syzygy")
}

fn public_tables() -> Tablebases {
    Tablebases::open([corpus()]).unwrap()
}

/// The names of the public WDL tables of so many pieces.
fn names(pieces: usize) -> Vec<String> {
    let files = fs::read_dir(corpus()).unwrap().map(|it| it.unwrap().file_name());
    let names = files.filter_map(|file| Some(file.to_str()?.strip_suffix(".rtbw")?.to_owned()));
    let mut names: Vec<_> = names.filter(|name| name.len() == pieces + 1).collect();
    names.sort();
    names
}

fn at(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn after(position: &Position, legal: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(legal);
    next
}

/// The pieces of a table's name, with `first` as the side that it names first.
fn pieces(name: &str, first: Color) -> Vec<Piece> {
    let (ours, theirs) = name.split_once('v').unwrap();
    let role = |letter| Piece::from_letter(letter).unwrap().role();
    let ours = ours.chars().map(|letter| Piece::new(first, role(letter)));
    ours.chain(theirs.chars().map(|letter| Piece::new(!first, role(letter)))).collect()
}

fn arrange(pieces: &[Piece], mut square: impl FnMut() -> usize, turn: Color) -> Option<Position> {
    let mut setup = Setup::default();
    setup.set_turn(turn);
    let mut is_placed = |&piece| {
        setup.placement_mut().place(Square::from_index(square()).unwrap(), piece).is_none()
    };
    pieces.iter().all(&mut is_placed).then(|| Position::from_setup(&setup).ok())?
}

fn random_position(name: &str, random: &mut Rng) -> Position {
    let (pieces, turn) =
        (pieces(name, Color::ALL[random.usize(..2)]), Color::ALL[random.usize(..2)]);
    std::iter::repeat_with(|| arrange(&pieces, || random.usize(..64), turn))
        .flatten()
        .next()
        .unwrap()
}
