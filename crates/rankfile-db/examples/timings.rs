//! Times the library on one thread, for `benches/database/run.py`.
//!
//!     timings explore DB < positions.fen    the seconds and the games of each position
//!     timings material DB KRPvKR            the same for a search
//!     timings replay DB-OR-PGN              the seconds, and a sum over every position

use std::error::Error;
use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::time::Instant;

use rankfile::chess::Position;
use rankfile::chess::variant::VariantPosition;
use rankfile_db::{Database, is_database};
use rankfile_pgn::input::Files;
use rankfile_pgn::pipeline::{Event, FileError, Source};
use rankfile_pgn::{Filter, ReadOptions, Record, Step, Visitor};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn timed(work: impl FnOnce() -> Outcome<u64>) -> Outcome<()> {
    let start = Instant::now();
    let answer = work()?;
    println!("{} {answer}", start.elapsed().as_secs_f64());
    Ok(())
}

/// Needs each position, so that none can be optimised away.
struct Sum(u64);

impl Visitor for Sum {
    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.0 = self.0.wrapping_add(step.after().placement().occupied().bits());
        ControlFlow::Continue(())
    }
}

fn replay<S: Source>(source: S) -> Outcome<u64> {
    let mut total = 0_u64;
    source.for_each_batch(
        |_, batch, send| {
            let mut sum = Sum(0);
            S::for_each_game(batch, |game| {
                let mut own = Sum(0);
                sum.0 = sum.0.wrapping_add(game.replay(&mut own).map_or(0, |()| own.0));
            });
            send(sum.0);
        },
        |event| {
            total = total.wrapping_add(if let Event::Made(sum) = event { sum } else { 0 });
            Ok::<_, FileError>(ControlFlow::Continue(()))
        },
    )?;
    Ok(total)
}

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let open = |path| Database::open(path).map(|database| database.threads(1));
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["explore", path] => {
            let database = open(path)?;
            io::stdin().lines().try_for_each(|fen| {
                let position = VariantPosition::from(Position::from_fen(&fen?)?);
                timed(|| Ok(database.explore(&position)?.total().games()))
            })
        }
        ["material", path, material] => {
            let (database, filter) = (open(path)?, Filter::new().material(material)?);
            timed(|| Ok(database.count(&filter)?))
        }
        ["replay", path] if is_database(path) => {
            timed(|| replay(open(path)?.games(&Filter::new())))
        }
        ["replay", path] => {
            timed(|| replay(Files::new([(path.into(), File::open(path))], ReadOptions::new(), 1)))
        }
        _ => Err("usage: timings explore|material|replay PATH [MATERIAL]".into()),
    }
}
