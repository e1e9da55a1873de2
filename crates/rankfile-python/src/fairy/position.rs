use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rankfile::chess::Color;
use rankfile::fairy;
use rankfile_draw::Picture;
use rankfile_pgn::FairyRecord;

use super::board::FairyBoard;
use super::game::FairyGame;
use super::refusal;
use crate::chess::ColorArg;

/// A move. It prints in UCI as Fairy-Stockfish writes it.
#[pyclass(frozen, eq, hash, module = "rankfile.fairy")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct FairyMove(pub(crate) fairy::FairyMove);

#[pymethods]
impl FairyMove {
    /// The name of the square that the piece leaves. A drop has none.
    #[getter]
    fn get_from_cell(&self) -> Option<String> {
        self.0.from().map(|cell| cell.to_string())
    }

    /// The name of the square that it lands on.
    #[getter]
    fn to_cell(&self) -> String {
        self.0.to().to_string()
    }

    /// The capital letter of the piece that a pawn chooses to become, or `None`.
    #[getter]
    fn promotion(&self) -> Option<char> {
        self.0.promotion()
    }

    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("<FairyMove {}>", self.0)
    }
}

/// A position of a `FairyGame`, with the moves that led to it. It prints as its FEN. Two are equal
/// if their games and FENs are.
#[pyclass(eq, module = "rankfile.fairy")]
pub(crate) struct FairyPosition(pub(crate) fairy::FairyHistory);

impl PartialEq for FairyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.0.position() == other.0.position()
    }
}

impl FairyPosition {
    /// The legal move that a `FairyMove`, or a text in SAN or UCI, stands for.
    fn legal(&self, chosen: &Bound<'_, PyAny>) -> PyResult<fairy::FairyMove> {
        let found = match chosen.cast::<FairyMove>() {
            Ok(given) => self.0.position().parse_uci(&given.get().uci()),
            Err(_) => self.0.position().parse_san(chosen.extract()?),
        };
        found.map_err(|error| refusal(chosen.py(), &error))
    }
}

#[pymethods]
impl FairyPosition {
    /// The rules.
    #[getter]
    fn game(&self) -> FairyGame {
        FairyGame(self.0.position().game().clone())
    }

    /// `True` if White is to move.
    #[getter]
    fn turn(&self) -> bool {
        self.0.position().turn() == Color::White
    }

    /// The moves that were played, first to last.
    #[getter]
    fn moves(&self) -> Vec<FairyMove> {
        self.0.moves().iter().copied().map(FairyMove).collect()
    }

    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// A copy of where the pieces stand.
    fn board(&self) -> FairyBoard {
        FairyBoard(self.0.position().board().into())
    }

    /// The letters of one side's pieces in hand, as the FEN has them.
    fn pocket(&self, color: ColorArg) -> String {
        self.0.position().pocket(color.0)
    }

    fn legal_moves(&self) -> Vec<FairyMove> {
        self.0.position().legal_moves().into_iter().map(FairyMove).collect()
    }

    fn is_check(&self) -> bool {
        self.0.position().is_check()
    }

    #[pyo3(signature = (chosen, /))]
    fn is_capture(&self, chosen: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.position().is_capture(self.legal(chosen)?))
    }

    /// How the game has ended, or `None`.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let convert = |outcome: fairy::FairyOutcome| {
            let winner = outcome.winner().map(|winner| winner == Color::White);
            py.import("rankfile.fairy")?
                .call_method1("FairyOutcome", (winner, outcome.reason().to_string()))
        };
        self.0.outcome().map(convert).transpose()
    }

    /// The legal move that a text names in SAN or UCI. The error says why there is none.
    fn parse_san(&self, py: Python<'_>, text: &str) -> PyResult<FairyMove> {
        self.0.position().parse_san(text).map(FairyMove).map_err(|error| refusal(py, &error))
    }

    /// The same, for UCI alone.
    fn parse_uci(&self, py: Python<'_>, text: &str) -> PyResult<FairyMove> {
        self.0.position().parse_uci(text).map(FairyMove).map_err(|error| refusal(py, &error))
    }

    /// The SAN of a legal move.
    #[pyo3(signature = (chosen, /))]
    fn san(&self, chosen: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.0.position().san(self.legal(chosen)?))
    }

    /// Plays a move, or a text in SAN or UCI, and returns it. An illegal one changes nothing.
    #[pyo3(signature = (chosen, /))]
    fn play(&mut self, chosen: &Bound<'_, PyAny>) -> PyResult<FairyMove> {
        let legal = self.legal(chosen)?;
        self.0.play(legal).map(|()| FairyMove(legal)).map_err(|error| refusal(chosen.py(), &error))
    }

    /// Takes back the last move and returns it. Raises `IndexError` if there is none.
    fn undo(&mut self) -> PyResult<FairyMove> {
        self.0
            .undo()
            .map(FairyMove)
            .ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    /// The game so far as PGN, with these tags.
    #[pyo3(signature = (**tags))]
    fn pgn(&self, tags: Option<std::collections::BTreeMap<String, String>>) -> String {
        let mut record = FairyRecord::new(self.0.clone());
        tags.iter().flatten().for_each(|(name, value)| record.set_tag(name, value));
        record.to_string()
    }

    fn _repr_svg_(&self) -> String {
        let (position, board) = (self.0.position(), self.0.position().board());
        let last =
            self.0.moves().last().into_iter().flat_map(|last| [last.from(), Some(last.to())]);
        let picture =
            Picture::fairy(&board).last_move(last.filter_map(|cell| board.position_of(cell?)));
        let check = position.checked_piece().and_then(|cell| board.position_of(cell));
        check.into_iter().fold(picture, Picture::check).to_svg()
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __str__(&self) -> String {
        self.fen()
    }

    fn __repr__(&self) -> String {
        format!("<FairyPosition {} {}>", self.0.position().game().name(), self.fen())
    }
}
