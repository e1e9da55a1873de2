//! Positions for training. They stay small until Python asks for their arrays.

use std::collections::VecDeque;
use std::{io, thread};

use numpy::{PyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use rankfile::chess::Position;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile_pgn::{Game, GameResult, ReadOptions, Reader, Record, pipeline};
use rankfile_table::training::{self, MOVE_COUNT, PLANES};

use super::fault::Fault;

/// Fewer samples than this are not worth a thread.
const SMALLEST_SHARE: usize = 512;

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    position: Position,
    game: u64,
    ply: u32,
    played: u16,
    result: GameResult,
}

/// Gives a sample for each move of a sound game, but for null moves.
pub(super) fn for_each(
    game: &Game<'_>,
    number: u64,
    mut take: impl FnMut(Sample),
) -> Result<(), pipeline::Fault> {
    let (line, result) = (game.main_line_or_diagram()?, game.result());
    let variant = line.start().variant();
    if variant != Variant::Chess {
        let message = format!("the encoding is for chess and Chess960, and this game is {variant}");
        return Err(pipeline::Fault::unsupported(game, "unsupported-variant", message));
    }
    for (ply, (before, played)) in (1..).zip(line.steps()) {
        if let (VariantPosition::Chess(position), Some(played)) =
            (before, training::encode_move(played))
        {
            take(Sample { position, game: number, ply, played, result });
        }
    }
    Ok(())
}

fn read_movetext(
    movetext: &str,
    start: Option<&str>,
    number: u64,
    samples: &mut VecDeque<Sample>,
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
    let mut read = Vec::new();
    if let Ok(Some(game)) = reader.next_game() {
        for_each(&game, number, |sample| read.push(sample))
            .map_err(|fault| Fault::new(fault.code(), fault.message().into()))?;
    }
    if let Ok(Some(_)) = reader.next_game() {
        return Err(Fault::new("not-pgn", "this text holds more than one game".into()));
    }
    samples.extend(read);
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

/// A queue of samples.
#[pyclass(module = "rankfile._native")]
#[derive(Default)]
pub(super) struct Samples(pub(super) VecDeque<Sample>);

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
                self.0.push_back(Sample { position, ..Sample::default() });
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
        let samples = &self.0.make_contiguous()[..count];
        py.detach(|| encode(samples, planes, legal, threads))?;
        let score = |sample: &Sample| match sample.result {
            GameResult::WhiteWins => 1.0,
            GameResult::BlackWins => -1.0,
            GameResult::Draw => 0.0,
            GameResult::Unknown => f32::NAN,
        };
        let arrays = Arrays {
            r#move: PyArray1::from_iter(py, samples.iter().map(|sample| sample.played.into())),
            result: PyArray1::from_iter(py, samples.iter().map(score)),
            game: PyArray1::from_iter(py, samples.iter().map(|sample| sample.game as i64)),
            ply: PyArray1::from_iter(py, samples.iter().map(|sample| sample.ply as i32)),
        };
        self.0.drain(..count);
        Ok(arrays)
    }
}

fn encode(
    samples: &[Sample],
    planes: &mut [u8],
    legal: &mut [u8],
    threads: usize,
) -> io::Result<()> {
    let share = samples.len().div_ceil(threads.max(1)).max(SMALLEST_SHARE);
    let all_planes = planes.as_chunks_mut::<64>().0.as_chunks_mut::<PLANES>().0;
    let masks = legal.as_chunks_mut::<MOVE_COUNT>().0;
    let mut jobs =
        samples.chunks(share).zip(all_planes.chunks_mut(share)).zip(masks.chunks_mut(share)).map(
            |((samples, planes), masks)| {
                move || {
                    for ((sample, planes), mask) in samples.iter().zip(planes).zip(masks) {
                        training::encode_position(&sample.position, planes);
                        training::encode_legal_moves(&sample.position, mask);
                    }
                }
            },
        );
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
