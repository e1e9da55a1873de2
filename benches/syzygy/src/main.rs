//! Compares probing with shakmaty-syzygy, which is run as a black box on the same positions:
//!
//!     RANKFILE_CORPUS=DIR cargo run --release --manifest-path benches/syzygy/Cargo.toml

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use cpu_time::ProcessTime;
use fastrand::Rng;
use rankfile::chess::{Color, Piece, Position, Setup, Square};
use rankfile_syzygy::Tablebases;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};
use shakmaty_syzygy::Tablebase;

const POSITIONS: usize = 60_000;
const ROUNDS: usize = 5;

/// A position with the pieces of a table's name, unless it is invalid.
fn random_position(name: &str, random: &mut Rng) -> Option<Position> {
    let (mut setup, mut color) = (Setup::default(), Color::ALL[random.usize(..2)]);
    setup.set_turn(Color::ALL[random.usize(..2)]);
    for letter in name.chars() {
        let square = Square::from_index(random.usize(..64))?;
        match Piece::from_letter(letter).map(|piece| Piece::new(color, piece.role())) {
            Some(piece) if setup.placement_mut().place(square, piece).is_some() => return None,
            Some(_) => {}
            None => color = !color,
        }
    }
    Position::from_setup(&setup).ok()
}

/// Positions in turn from each table, as both contenders hold them.
fn sample(names: &[String], random: &mut Rng) -> (Vec<Position>, Vec<Chess>) {
    let both = |position: Position| {
        let fen: Fen = position.fen().parse().ok()?;
        Some((position, fen.into_position::<Chess>(CastlingMode::Standard).ok()?))
    };
    let candidates = names.iter().cycle().filter_map(|name| random_position(name, random));
    candidates.filter_map(both).take(POSITIONS).unzip()
}

/// Runs ours and the peer's two ways of reading in turn, and prints the ratios of their CPU time.
fn compare(title: &str, contenders: [&dyn Fn() -> Vec<i32>; 3]) {
    let mut best = [f64::MAX; 3];
    for _ in 0..ROUNDS {
        let answers: Vec<_> = (contenders.iter().zip(&mut best))
            .map(|(work, best)| {
                let start = ProcessTime::now();
                let answers = work();
                *best = best.min(start.elapsed().as_secs_f64() / answers.len() as f64);
                answers
            })
            .collect();
        assert!(answers.iter().all(|it| *it == answers[0]), "{title}: the answers differ");
    }
    let [ours, files, mapped] = best;
    println!(
        "{title:<20} {:7.0} ns   {:.2}x shakmaty-syzygy, {:.2}x with its mmap",
        1e9 * ours,
        files / ours,
        mapped / ours
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("RANKFILE_CORPUS")?).join("syzygy");
    let tables = Tablebases::open([&folder])?;
    // SAFETY: nothing changes the tables while they are mapped.
    let (mut files, mut mapped) = (Tablebase::new(), unsafe { Tablebase::with_mmap_filesystem() });
    files.add_directory(&folder)?;
    mapped.add_directory(&folder)?;

    let name =
        |entry: fs::DirEntry| Some(entry.file_name().to_str()?.strip_suffix(".rtbw")?.into());
    let mut names: Vec<String> = fs::read_dir(&folder)?.flatten().filter_map(name).collect();
    names.sort();
    let mut random = Rng::with_seed(1);
    for pieces in 3..=5 {
        let names: Vec<_> = names.iter().filter(|it| it.len() == pieces + 1).cloned().collect();
        let (ours, theirs) = sample(&names, &mut random);
        let wdl = |peer: &Tablebase<Chess>| {
            theirs.iter().map(|it| peer.probe_wdl_after_zeroing(it).unwrap() as i32).collect()
        };
        let own = || ours.iter().map(|it| tables.wdl(it).unwrap().value().into()).collect();
        compare(&format!("WDL, {pieces} pieces"), [&own, &|| wdl(&files), &|| wdl(&mapped)]);
        if pieces < 5 {
            let (ours, theirs) = (&ours[..POSITIONS / 6], &theirs[..POSITIONS / 6]);
            let dtz = |peer: &Tablebase<Chess>| {
                theirs.iter().map(|it| peer.probe_dtz(it).unwrap().ignore_rounding().0).collect()
            };
            let own = || ours.iter().map(|it| tables.dtz(it).unwrap()).collect();
            compare(&format!("DTZ, {pieces} pieces"), [&own, &|| dtz(&files), &|| dtz(&mapped)]);
        }
    }
    Ok(())
}
