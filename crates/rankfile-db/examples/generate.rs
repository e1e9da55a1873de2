//! Writes any number of games with the openings and the tags of a smaller collection, for
//! `benches/database/run.py`.
//!
//!     generate SEEDS.pgn COUNT > games.pgn
//!
//! Each follows a real game to between ply 8 and 31, and then makes a random move. From there it
//! plays the real game's moves where they are legal, and random ones where they are not.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use rankfile::chess::{Move, Position};
use rankfile_pgn::Reader;

struct Seed {
    tags: Vec<u8>,
    moves: Vec<Move>,
    result: &'static str,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, count] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: generate SEEDS.pgn COUNT".into());
    };
    let (mut reader, mut seeds) = (Reader::new(File::open(path)?), Vec::new());
    while let Some(game) = reader.next_game()? {
        if let (Ok(line), None, None) = (game.main_line(), game.tag("FEN"), game.tag("Variant")) {
            let pairs = game
                .tags()
                .map(|it| [b"[", it.raw_name(), b" \"", it.raw_value(), b"\"]\n"].concat());
            let (moves, result) = (line.moves().into(), game.result().as_str());
            seeds.push(Seed { tags: pairs.flatten().collect(), moves, result });
        }
    }

    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((state >> 32) * limit as u64) >> 32) as usize
    };
    let mut out = BufWriter::with_capacity(1 << 20, io::stdout().lock());
    for seed in seeds.iter().cycle().take(count.parse()?) {
        let (mut position, departure) = (Position::default(), 8 + below(24));
        out.write_all(&seed.tags)?;
        for (ply, &real) in seed.moves.iter().enumerate() {
            let played = if ply != departure && position.is_legal(real) {
                real
            } else {
                let moves = position.legal_moves();
                let Some(&any) = moves.get(below(moves.len())) else { break };
                any
            };
            out.write_all(if ply % 12 == 0 { b"\n" } else { b" " })?;
            if ply % 2 == 0 {
                write!(out, "{}.", ply / 2 + 1)?;
            }
            out.write_all(position.san(played).as_bytes())?;
            position.play_unchecked(played);
        }
        writeln!(out, " {}\n", seed.result)?;
    }
    Ok(out.flush()?)
}
