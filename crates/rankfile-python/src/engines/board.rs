//! A Python board as an engine is told it, and the engine's words about it as Python's objects.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyType};
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Role};
use rankfile_engine::wire::{self, Outlook, Report, Root};

/// The members of `chess.engine.Info`.
const SCORE: u32 = 2;
const PV: u32 = 4;
const REFUTATION: u32 = 8;
const CURRLINE: u32 = 16;

/// A class of `rankfile.chess`, which is looked up once.
macro_rules! class {
    ($py:expr, $module:literal, $name:literal) => {{
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import($py, $module, $name)?
    }};
}

/// A game as an engine is told it, which can check the engine's moves.
#[pyclass(frozen, module = "rankfile._native")]
pub(crate) struct EngineBoard {
    pub(super) root: Root,
    rules: Rules,
}

enum Rules {
    Native(VariantPosition),
    /// A function from words to the moves that they name, as far as those are legal.
    Python(Py<PyAny>),
}

#[pymethods]
impl EngineBoard {
    /// `root` is the variant, whether it is Chess960, the first FEN, the moves and the turn.
    /// `rules` is the name of ours and the last FEN, and `read` stands in where they do not hold.
    #[new]
    fn new(
        root: (String, bool, String, String, bool),
        rules: Option<(String, String)>,
        read: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (variant, is_chess960, fen, moves, is_white) = root;
        let turn = if is_white { Color::White } else { Color::Black };
        let position =
            rules.and_then(|(name, fen)| VariantPosition::from_fen(name.parse().ok()?, &fen).ok());
        let rules = match position {
            Some(position) => Rules::Native(position),
            None => Rules::Python(read.call0()?.unbind()),
        };
        Ok(Self { root: Root { variant, is_chess960, fen, moves, turn }, rules })
    }

    /// The moves that the words of a text name one after the other, as far as they are legal.
    pub(super) fn line<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyList>> {
        match &self.rules {
            Rules::Native(position) => {
                let moves =
                    wire::read_line(*position, text).into_iter().map(|it| self.object(py, it));
                PyList::new(py, moves.collect::<PyResult<Vec<_>>>()?)
            }
            Rules::Python(read) => {
                let words =
                    text.split_ascii_whitespace().map(|it| wire::coordinates(it).unwrap_or(it));
                Ok(read.bind(py).call1((words.collect::<Vec<_>>(),))?.cast_into()?)
            }
        }
    }

    /// What a line of UCI says after `info`.
    fn read_info<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        wanted: u32,
    ) -> PyResult<Bound<'py, PyDict>> {
        self.info(py, &Report::from_uci(text), wanted)
    }
}

impl EngineBoard {
    /// Whether an engine may say that it has no move. Only our own rules can tell that it may not.
    pub(super) fn may_be_over(&self) -> bool {
        match &self.rules {
            Rules::Native(position) => wire::may_be_drawn(position),
            Rules::Python(_) => true,
        }
    }

    fn object<'py>(&self, py: Python<'py>, legal: Move) -> PyResult<Bound<'py, PyAny>> {
        let piece_type = |role: Role| role.index() + 1;
        let to = legal.castling_rook().filter(|_| self.root.is_chess960).unwrap_or(legal.to());
        let dropped = legal.is_drop().then(|| piece_type(legal.role()));
        let fields = (legal.from().index(), to.index(), legal.promotion().map(piece_type), dropped);
        class!(py, "rankfile.chess", "Move").call1(fields)
    }

    fn score<'py>(&self, py: Python<'py>, outlook: Outlook) -> PyResult<Bound<'py, PyAny>> {
        let mate = class!(py, "rankfile.chess.engine", "Mate");
        let relative = match outlook {
            Outlook::Centipawns(lead) => class!(py, "rankfile.chess.engine", "Cp").call1((lead,)),
            Outlook::Wins(0) => mate.call1((0,))?.neg(),
            Outlook::Wins(moves) => mate.call1((moves,)),
            Outlook::Loses(moves) => mate.call1((-i64::from(moves),)),
        };
        class!(py, "rankfile.chess.engine", "PovScore")
            .call1((relative?, self.root.turn == Color::White))
    }

    /// The `InfoDict` of a report, with the fields that `wanted` selects.
    pub(super) fn info<'py>(
        &self,
        py: Python<'py>,
        report: &Report,
        wanted: u32,
    ) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        if wanted == 0 {
            return Ok(info);
        }
        macro_rules! copy {
            ($($field:ident)*) => {$(
                if let Some(value) = &report.$field {
                    info.set_item(intern!(py, stringify!($field)), value)?;
                }
            )*};
        }
        copy!(depth seldepth multipv);
        if let Some((outlook, bound)) = report.score.filter(|_| wanted & SCORE != 0) {
            info.set_item(intern!(py, "score"), self.score(py, outlook)?)?;
            match bound {
                rankfile_engine::Bound::Lower => info.set_item(intern!(py, "lowerbound"), true)?,
                rankfile_engine::Bound::Upper => info.set_item(intern!(py, "upperbound"), true)?,
                rankfile_engine::Bound::Exact => {}
            }
        }
        if let Some([wins, draws, losses]) = report.wdl {
            let wdl = class!(py, "rankfile.chess.engine", "Wdl").call1((wins, draws, losses))?;
            let of_side = class!(py, "rankfile.chess.engine", "PovWdl");
            info.set_item(
                intern!(py, "wdl"),
                of_side.call1((wdl, self.root.turn == Color::White))?,
            )?;
        }
        copy!(nodes nps hashfull tbhits cpuload ebf movesleft currmovenumber string);
        if let Some(time) = report.time {
            info.set_item(intern!(py, "time"), time.as_millis() as f64 / 1000.0)?;
        }
        if let Some(line) = report.pv.as_ref().filter(|_| wanted & PV != 0) {
            info.set_item(intern!(py, "pv"), self.line(py, line)?)?;
        }
        if let Some(word) = &report.currmove
            && let Some(current) = self.line(py, word)?.iter().next()
        {
            info.set_item(intern!(py, "currmove"), current)?;
        }
        if let Some(text) = report.refutation.as_ref().filter(|_| wanted & REFUTATION != 0) {
            let (line, refutation) = (self.line(py, text)?, PyDict::new(py));
            if let Some(refuted) = line.iter().next() {
                refutation.set_item(refuted, line.get_slice(1, line.len()))?;
            }
            info.set_item("refutation", refutation)?;
        }
        if let Some((processor, text)) = report.currline.as_ref().filter(|_| wanted & CURRLINE != 0)
        {
            let lines = PyDict::new(py);
            lines.set_item(processor, self.line(py, text)?)?;
            info.set_item("currline", lines)?;
        }
        Ok(info)
    }
}
