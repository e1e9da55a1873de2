//! Perft and search. They let other threads run, and stop at Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use rankfile::game::{self, Evaluate, Game, Perft, PerftErrorKind, Solution};
use rankfile::{chess, fairy, mnk, reversi};

use super::chess_piece::ChessMove;
use super::grid::BoardPosition;
use super::minichess::Minichess;
use super::mnk::Mnk;
use super::reversi::{Reversi, ReversiMove};
use crate::fairy::{FairyMove, FairyPosition};

pyo3::import_exception!(rankfile.game, Stopped);

type Solver<G> =
    fn(&G, &mut game::Search<'_>) -> Result<Solution<<G as Game>::Move>, game::Stopped>;

/// A game whose moves Python can hold.
trait Exposed: Evaluate<Move: Send> + Send + Sync {
    fn object(py: Python<'_>, legal: Self::Move) -> PyResult<Py<PyAny>>;

    /// The solver, for a game that always ends.
    const SOLVER: Option<Solver<Self>>;

    fn objects(&self, py: Python<'_>, line: &[Self::Move]) -> PyResult<Vec<Py<PyAny>>> {
        line.iter().map(|&legal| Self::object(py, legal)).collect()
    }
}

impl Exposed for reversi::Reversi {
    fn object(py: Python<'_>, legal: Self::Move) -> PyResult<Py<PyAny>> {
        ReversiMove(legal).into_py_any(py)
    }

    const SOLVER: Option<Solver<Self>> = Some(Self::solve);
}

impl Exposed for mnk::Mnk {
    fn object(py: Python<'_>, legal: Self::Move) -> PyResult<Py<PyAny>> {
        BoardPosition(legal).into_py_any(py)
    }

    const SOLVER: Option<Solver<Self>> = Some(|game, search| search.solve(game));
}

impl Exposed for chess::Minichess {
    fn object(py: Python<'_>, legal: Self::Move) -> PyResult<Py<PyAny>> {
        ChessMove(legal).into_py_any(py)
    }

    const SOLVER: Option<Solver<Self>> = None;
}

impl Exposed for fairy::FairyPosition {
    fn object(py: Python<'_>, legal: Self::Move) -> PyResult<Py<PyAny>> {
        FairyMove(legal).into_py_any(py)
    }

    const SOLVER: Option<Solver<Self>> = None;
}

fn solver_of<G: Exposed>(_: &G) -> PyResult<Solver<G>> {
    G::SOLVER.ok_or_else(|| PyTypeError::new_err("this game need not end; ask for forced_win"))
}

/// Runs `$work` with `$game` rebound to a copy of the Rust position that it holds.
macro_rules! on_any_game {
    ($game:ident, $work:expr) => {
        if let Ok(object) = $game.cast::<Reversi>() {
            let $game = object.try_borrow()?.0.clone();
            $work
        } else if let Ok(object) = $game.cast::<Mnk>() {
            let $game = object.try_borrow()?.0.clone();
            $work
        } else if let Ok(object) = $game.cast::<Minichess>() {
            let $game = object.try_borrow()?.0.clone();
            $work
        } else if let Ok(object) = $game.cast::<FairyPosition>() {
            let $game = object.try_borrow()?.0.position().clone();
            $work
        } else {
            Err(PyTypeError::new_err(format!(
                "expected a Reversi or an Mnk or a Minichess or a FairyPosition, got {:?}",
                $game
            )))
        }
    };
}

/// Looks for signals now and then, as looking means waiting for the interpreter.
pub(super) struct Signals(pub(super) Instant);

impl Signals {
    pub(super) fn check(&mut self) -> PyResult<()> {
        if self.0.elapsed() > Duration::from_millis(50) {
            Python::attach(|py| py.check_signals())?;
            self.0 = Instant::now();
        }
        Ok(())
    }
}

fn count<G: Game>(position: &G, depth: u32, signals: &mut Signals) -> PyResult<u64> {
    const UNINTERRUPTED_DEPTH: u32 = 3;
    if depth <= UNINTERRUPTED_DEPTH {
        signals.check()?;
        return Ok(game::perft(position, depth));
    }
    let below = |&legal| {
        let mut next = position.clone();
        next.play_unchecked(legal);
        count(&next, depth - 1, signals)
    };
    position.legal_moves().as_ref().iter().map(below).sum()
}

fn count_with_table<G: Game>(position: &G, perft: Perft) -> PyResult<u64> {
    let (mut signals, mut watched) = (Signals(Instant::now()), Ok(()));
    let counted = perft.count_watched(position, || {
        watched = signals.check();
        if watched.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    watched?;
    counted.map(Option::unwrap_or_default).map_err(|error| match error.kind() {
        PerftErrorKind::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    })
}

/// The number of sequences of `depth` legal moves. With `hash`, the counts of subtrees are kept in
/// a table of up to so many MiB.
#[pyfunction]
#[pyo3(signature = (game, depth, *, hash = 0))]
pub(super) fn perft(
    py: Python<'_>,
    game: &Bound<'_, PyAny>,
    depth: u32,
    hash: usize,
) -> PyResult<u64> {
    if depth > Perft::MAX_DEPTH {
        return Err(PyValueError::new_err(format!("the depth is at most {}", Perft::MAX_DEPTH)));
    }
    on_any_game!(
        game,
        py.detach(|| match hash {
            0 => count(&game, depth, &mut Signals(Instant::now())),
            _ => count_with_table(&game, Perft::new(depth).hash(hash)),
        })
    )
}

/// Looks ahead in Reversi, m,n,k games, minichess and fairy games. Each call gives up after about
/// `max_nodes` positions. `seed` decides between moves that are equally good.
#[pyclass(frozen, module = "rankfile.game")]
pub(super) struct Search {
    max_nodes: u64,
    seed: u64,
}

impl Search {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut game::Search<'_>) -> Result<T, game::Stopped> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let (mut signals, mut interruption) = (Signals(Instant::now()), None);
            let watcher = |_| {
                interruption = interruption.take().or_else(|| signals.check().err());
                if interruption.is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let answer = work(
                &mut game::Search::new().max_nodes(self.max_nodes).seed(self.seed).watch(watcher),
            );
            interruption
                .map_or(answer.map_err(|stopped| Stopped::new_err(stopped.to_string())), Err)
        })
    }
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (*, max_nodes = None, seed = 0))]
    fn new(max_nodes: Option<u64>, seed: u64) -> Self {
        Self { max_nodes: max_nodes.unwrap_or(u64::MAX), seed }
    }

    /// The move that looks best `plies` ahead, or `None` if the game is over.
    fn good_move(
        &self,
        py: Python<'_>,
        game: &Bound<'_, PyAny>,
        plies: u32,
    ) -> PyResult<Option<Py<PyAny>>> {
        on_any_game!(game, {
            let found = self.run(py, |search| Ok(search.good_move(&game, plies)))?;
            Ok(game.objects(py, found.as_slice())?.pop())
        })
    }

    /// A line by which the side to move wins within so many of its moves, or `None`.
    fn forced_win(
        &self,
        py: Python<'_>,
        game: &Bound<'_, PyAny>,
        moves: u32,
    ) -> PyResult<Option<Vec<Py<PyAny>>>> {
        on_any_game!(game, {
            let found = self.run(py, |search| search.forced_win(&game, moves))?;
            found.map(|line| game.objects(py, &line)).transpose()
        })
    }

    /// The result of best play to the end. Raises `Stopped` at `max_nodes`.
    fn solve<'py>(&self, py: Python<'py>, game: &Bound<'_, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        on_any_game!(game, {
            let solve = solver_of(&game)?;
            let solution = self.run(py, |search| solve(&game, search))?;
            let fields = (solution.score(), game.objects(py, solution.line())?);
            py.import("rankfile.game")?.call_method1("Solution", fields)
        })
    }
}
