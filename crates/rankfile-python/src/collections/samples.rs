//! Positions for training. They stay small until Python asks for their arrays.

use std::{io, thread};

use numpy::{PyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use rankfile::chess::Position;
use rankfile_pgn::{GameResult, ReadOptions, Reader};
use rankfile_table::training::{self, MOVE_COUNT, PLANES};

use super::fault::Fault;
use super::runs::{Queue, Run};

/// Fewer samples than this are not worth a thread.
const SMALLEST_SHARE: usize = 512;

fn read_movetext(
    movetext: &str,
    start: Option<&str>,
    number: u64,
    samples: &mut Queue,
) -> Result<(), Fault> {
    // With a tag before it, any text is taken for moves and none for a title.
    let tags = match start.map(|fen| fen.replace(['"', '\\', '\n', '\r'], " ")) {
        Some(fen) => format!("[Variant \"Chess960\"][FEN \"{fen}\"]\n"),
        None if movetext.trim_start().starts_with('[') => String::new(),
        None => "[Event \"?\"]\n".into(),
    };
    let pgn = tags + movetext;
    let mut reader =
        Reader::with_options(pgn.as_bytes(), ReadOptions::new().batch_bytes(pgn.len()));
    let mut read = Queue::default();
    if let Ok(Some(game)) = reader.next_game() {
        Run::for_each_in(&game, number, |run| read.push(run))
            .map_err(|fault| Fault::new(fault.code(), fault.message().into()))?;
    }
    if let Ok(Some(_)) = reader.next_game() {
        return Err(Fault::new("not-pgn", "this text holds more than one game".into()));
    }
    samples.append(&mut read);
    Ok(())
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The arrays that have one number for each sample.
#[derive(IntoPyObject)]
struct Arrays<'py> {
    r#move: Array<'py, i64>,
    result: Array<'py, f32>,
    game: Array<'py, i64>,
    ply: Array<'py, i32>,
}

impl<'py> Arrays<'py> {
    fn new(py: Python<'py>, shares: &[Vec<Run>], count: usize) -> Self {
        let (mut played, mut game) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (mut result, mut ply) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for run in shares.iter().flatten() {
            let numbers = run.moves.iter().map(|&it| training::encode_move(it).unwrap_or(0));
            played.extend(numbers.map(i64::from));
            result.resize(played.len(), score(run.result));
            game.resize(played.len(), run.game as i64);
            ply.extend((1..=run.moves.len() as i32).map(|it| run.plies as i32 + it));
        }
        Self {
            r#move: PyArray1::from_vec(py, played),
            result: PyArray1::from_vec(py, result),
            game: PyArray1::from_vec(py, game),
            ply: PyArray1::from_vec(py, ply),
        }
    }
}

/// A queue of samples.
#[pyclass(module = "rankfile._native")]
#[derive(Default)]
pub(super) struct Samples(pub(super) Queue);

#[pymethods]
impl Samples {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    /// Moves those of `later` to the end.
    fn absorb(&mut self, later: &mut Self) {
        self.0.append(&mut later.0);
    }

    /// Adds games that are given as movetext and perhaps a FEN, and returns their faults.
    fn add_games(
        &mut self,
        py: Python<'_>,
        games: Vec<(Option<PyBackedStr>, Option<PyBackedStr>)>,
        first_number: u64,
    ) -> Vec<Fault> {
        py.detach(|| {
            let read = (first_number..).zip(&games).filter_map(|(number, (movetext, start))| {
                let fault =
                    read_movetext(movetext.as_ref()?, start.as_deref(), number, &mut self.0)
                        .err()?;
                Some(Fault { game: number.try_into().ok(), ..fault })
            });
            read.collect()
        })
    }

    /// Adds positions with no move. Rows are counted from 1, and on from those that are held.
    fn add_positions(&mut self, py: Python<'_>, fens: Vec<Option<PyBackedStr>>) -> PyResult<()> {
        py.detach(|| {
            fens.iter().try_for_each(|fen| {
                let position = fen.as_deref().ok_or("it is null".to_owned());
                let position =
                    position.and_then(|fen| Position::from_fen(fen).map_err(|it| it.to_string()));
                let row = self.0.len() + 1;
                let position = position.map_err(|cause| {
                    PyValueError::new_err(format!("row {row} is no position: {cause}"))
                })?;
                self.0.push(Run::of_position(position));
                Ok(())
            })
        })
    }

    /// Takes as many from the front as `planes` and `legal` have room for, and overwrites those.
    /// NumPy makes them, since it need not clear them first.
    fn take<'py>(
        &mut self,
        py: Python<'py>,
        mut planes: PyReadwriteArrayDyn<'py, u8>,
        mut legal: PyReadwriteArrayDyn<'py, u8>,
        threads: usize,
    ) -> PyResult<Arrays<'py>> {
        let (planes, legal) = (planes.as_slice_mut()?, legal.as_slice_mut()?);
        let count = self.0.len().min(legal.len() / MOVE_COUNT);
        let share = count.div_ceil(threads.max(1)).max(SMALLEST_SHARE);
        let shares = Vec::from_iter(
            (0..count).step_by(share).map(|done| self.0.take(share.min(count - done))),
        );
        py.detach(|| encode(&shares, share, planes, legal))?;
        Ok(Arrays::new(py, &shares, count))
    }
}

fn score(result: GameResult) -> f32 {
    match result {
        GameResult::WhiteWins => 1.0,
        GameResult::BlackWins => -1.0,
        GameResult::Draw => 0.0,
        GameResult::Unknown => f32::NAN,
    }
}

/// Each share has `size` samples, but the last, and a thread.
fn encode(shares: &[Vec<Run>], size: usize, planes: &mut [u8], legal: &mut [u8]) -> io::Result<()> {
    let all_planes = planes.as_chunks_mut::<64>().0.as_chunks_mut::<PLANES>().0;
    let masks = legal.as_chunks_mut::<MOVE_COUNT>().0;
    let rooms = all_planes.chunks_mut(size).zip(masks.chunks_mut(size));
    let mut jobs = shares.iter().zip(rooms).map(|(runs, (planes, masks))| {
        move || {
            let mut rows = planes.iter_mut().zip(masks);
            for run in runs {
                run.for_each_position(|position| {
                    if let Some((planes, mask)) = rows.next() {
                        training::encode_position(position, planes);
                        training::encode_legal_moves(position, mask);
                    }
                });
            }
        }
    });
    thread::scope(|scope| {
        let own = jobs.next();
        jobs.try_for_each(|job| thread::Builder::new().spawn_scoped(scope, job).map(drop))?;
        own.into_iter().for_each(|job| job());
        Ok(())
    })
}

#[pyfunction]
pub(super) fn decode_planes(planes: &[u8]) -> PyResult<String> {
    let planes = planes.as_chunks::<64>().0.try_into().ok();
    let setup = planes.and_then(training::decode_position);
    setup
        .map(|setup| setup.to_string())
        .ok_or_else(|| PyValueError::new_err("the planes contradict each other"))
}

#[pyfunction]
pub(super) fn move_texts() -> Vec<&'static str> {
    (0..).map_while(training::decode_move).collect()
}
