use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString, PyTuple};
use rankfile::chess::{self, Color, Ending};
use rankfile::game::Game;
use rankfile_draw::Picture;

use super::chess_board::{BoardError, ChessBoard, move_error};
use super::chess_piece::ChessMove;
use super::grid::column_of;
use super::stones;
use crate::chess::color_of;

/// The rules that differ between the games on small boards.
#[pyclass(frozen, eq, hash, get_all, from_py_object, module = "rankfile.board")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MinichessRules {
    /// Whether a pawn may step twice from its second row.
    double_step: bool,
    /// Whether a pawn may become a bishop.
    bishop_promotion: bool,
}

#[pymethods]
impl MinichessRules {
    #[classattr]
    const GARDNER: Self = Self { double_step: false, bishop_promotion: true };
    #[classattr]
    const LOS_ALAMOS: Self = Self { double_step: false, bishop_promotion: false };

    #[new]
    #[pyo3(signature = (*, double_step = true, bishop_promotion = true))]
    fn new(double_step: bool, bishop_promotion: bool) -> Self {
        Self { double_step, bishop_promotion }
    }

    fn __repr__(&self) -> String {
        let [step, bishop] = [self.double_step, self.bishop_promotion]
            .map(|flag| if flag { "True" } else { "False" });
        format!("MinichessRules(double_step={step}, bishop_promotion={bishop})")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let flags =
            [("double_step", self.double_step), ("bishop_promotion", self.bishop_promotion)];
        let arguments = (py.get_type::<Self>(), PyTuple::empty(py), flags.into_py_dict(py)?);
        (py.import("copyreg")?.getattr("__newobj_ex__")?, arguments).into_pyobject(py)
    }
}

impl From<MinichessRules> for chess::MinichessRules {
    fn from(rules: MinichessRules) -> Self {
        Self::default().double_step(rules.double_step).bishop_promotion(rules.bishop_promotion)
    }
}

/// A position of legal chess on any rectangle: turns, check, mate, stalemate and promotion, with
/// no castling and no en passant. It prints as its FEN.
#[pyclass(eq, module = "rankfile.board")]
#[derive(Clone, PartialEq)]
pub(super) struct Minichess(pub(super) chess::Minichess, MinichessRules);

#[pymethods]
impl Minichess {
    #[new]
    #[pyo3(signature = (board, turn = true, rules = None))]
    fn new(board: &ChessBoard, turn: bool, rules: Option<MinichessRules>) -> PyResult<Self> {
        let rules = rules.unwrap_or(MinichessRules::new(true, true));
        chess::Minichess::new(board.0.clone(), color_of(turn), rules.into())
            .map(|position| Self(position, rules))
            .map_err(|error| BoardError::new_err(error.to_string()))
    }

    /// The position of a FEN of any size, in which a run of empty squares may have two digits.
    #[staticmethod]
    #[pyo3(signature = (fen, rules = None))]
    fn from_fen(fen: &str, rules: Option<MinichessRules>) -> PyResult<Self> {
        let rules = rules.unwrap_or(MinichessRules::new(true, true));
        chess::Minichess::from_fen(fen, rules.into()).map(|position| Self(position, rules)).map_err(
            |error| {
                BoardError::new_err(format!(
                    "character {}: {error}",
                    column_of(fen, error.span().start)
                ))
            },
        )
    }

    /// The start of Gardner's minichess, on 5x5.
    #[staticmethod]
    fn gardner() -> Self {
        Self(chess::Minichess::gardner(), MinichessRules::GARDNER)
    }

    /// The start of Los Alamos chess, on 6x6.
    #[staticmethod]
    fn los_alamos() -> Self {
        Self(chess::Minichess::los_alamos(), MinichessRules::LOS_ALAMOS)
    }

    /// A copy of the pieces.
    #[getter]
    fn board(&self) -> ChessBoard {
        ChessBoard(self.0.board().clone())
    }

    /// The side to move, as a colour of `rankfile.chess`.
    #[getter]
    fn turn(&self) -> bool {
        self.0.turn() == Color::White
    }

    #[getter]
    fn rules(&self) -> MinichessRules {
        self.1
    }

    /// The legal moves.
    fn legal_moves(&self) -> Vec<ChessMove> {
        self.0.legal_moves().into_iter().map(ChessMove).collect()
    }

    /// Whether a legal move captures.
    fn is_capture(&self, legal: &ChessMove) -> bool {
        self.0.is_capture(legal.0)
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    /// How the game has ended, as a `rankfile.chess.Outcome`, or `None`.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let name = match outcome.reason() {
            Ending::Checkmate => "CHECKMATE",
            Ending::Stalemate => "STALEMATE",
            _ => "INSUFFICIENT_MATERIAL",
        };
        let module = py.import("rankfile.chess")?;
        let winner = outcome.winner().map(|winner| winner == Color::White);
        module
            .call_method1("Outcome", (module.getattr("Termination")?.getattr(name)?, winner))
            .map(Some)
    }

    /// The same as a `Verdict`, in which White is the first player.
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        stones::verdict(py, self.0.verdict())
    }

    /// The legal move that `text` names, in SAN or as people write it instead.
    fn parse_san(&self, py: Python<'_>, text: &str) -> PyResult<ChessMove> {
        self.0.parse_san(text).map(ChessMove).map_err(|error| move_error(py, error))
    }

    /// The legal move that a text such as `a2a3` or `b9b10q` names.
    fn parse_uci(&self, py: Python<'_>, text: &str) -> PyResult<ChessMove> {
        self.0.parse_uci(text).map(ChessMove).map_err(|error| move_error(py, error))
    }

    /// The SAN of a legal move.
    fn san(&self, py: Python<'_>, legal: &ChessMove) -> PyResult<String> {
        self.0.clone().play(legal.0).map_err(|error| move_error(py, error))?;
        Ok(self.0.san(legal.0))
    }

    /// Plays a move or the text of one. An illegal one changes nothing, and the error says why.
    fn play(&mut self, py: Python<'_>, chosen: &Bound<'_, PyAny>) -> PyResult<()> {
        let chosen = match chosen.cast::<PyString>() {
            Ok(text) => self.parse_san(py, text.to_str()?)?.0,
            Err(_) => chosen.cast::<ChessMove>()?.get().0,
        };
        self.0.play(chosen).map_err(|error| move_error(py, error))
    }

    /// The board as a picture.
    fn to_svg(&self) -> String {
        Picture::chess(self.0.board()).to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Minichess.from_fen('{}', {})", self.0, self.1.__repr__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("from_fen")?, (self.__str__(), self.1)).into_pyobject(py)
    }
}
