use pyo3::prelude::*;
use rankfile::chess::Cell;
use rankfile::fairy;

use crate::chess::ColorArg;
use crate::games::grid::BoardDirection;

pyo3::import_exception!(rankfile.fairy, PieceError);

pub(super) fn piece_error(error: impl ToString) -> PyErr {
    PieceError::new_err(error.to_string())
}

/// One way in which a piece moves: some directions, and how it goes along them. The directions
/// are White's, for whom north is forward. Each method returns a new movement.
#[pyclass(frozen, eq, module = "rankfile.fairy")]
#[derive(PartialEq)]
pub(super) struct Movement(fairy::Movement);

fn directions(list: &Bound<'_, PyAny>) -> PyResult<Vec<rankfile::grid::BoardDirection>> {
    list.try_iter()?.map(|item| Ok(item?.cast::<BoardDirection>()?.get().0)).collect()
}

#[pymethods]
impl Movement {
    /// One step in any of the directions, over whatever is in between.
    #[staticmethod]
    fn leap(directions: &Bound<'_, PyAny>) -> PyResult<Self> {
        self::directions(directions).map(fairy::Movement::leap).map(Self)
    }

    /// Any number of steps in one of the directions, up to the first piece.
    #[staticmethod]
    fn ride(directions: &Bound<'_, PyAny>) -> PyResult<Self> {
        self::directions(directions).map(fairy::Movement::ride).map(Self)
    }

    /// At most so many steps.
    fn range(&self, steps: usize) -> Self {
        Self(self.0.clone().range(steps))
    }

    fn capturing_only(&self) -> Self {
        Self(self.0.clone().capturing_only())
    }

    fn non_capturing_only(&self) -> Self {
        Self(self.0.clone().non_capturing_only())
    }

    /// Blocked by a piece on the way, which is straight first and then diagonal.
    fn lame(&self) -> Self {
        Self(self.0.clone().lame())
    }

    /// Over exactly one piece, as the cannon captures.
    fn hopping(&self) -> Self {
        Self(self.0.clone().hopping())
    }

    /// Over exactly one piece, to the square right behind it.
    fn grasshopping(&self) -> Self {
        Self(self.0.clone().grasshopping())
    }

    /// Only from the second row.
    fn first_move_only(&self) -> Self {
        Self(self.0.clone().first_move_only())
    }
}

/// A kind of piece. Its `moves` are a text in Betza notation, or `Movement`s.
#[pyclass(frozen, eq, module = "rankfile.fairy")]
#[derive(PartialEq)]
pub(super) struct FairyPiece(pub(super) fairy::FairyPiece);

#[pymethods]
impl FairyPiece {
    #[new]
    #[pyo3(signature = (letter, name, moves, *, symbols = None))]
    fn new(
        letter: char,
        name: &str,
        moves: &Bound<'_, PyAny>,
        symbols: Option<&str>,
    ) -> PyResult<Self> {
        let piece = match moves.extract::<&str>() {
            Ok(betza) => fairy::FairyPiece::from_betza(letter, name, betza),
            Err(_) => {
                let movements =
                    moves.try_iter()?.map(|item| Ok(item?.cast::<Movement>()?.get().0.clone()));
                fairy::FairyPiece::new(letter, name, movements.collect::<PyResult<Vec<_>>>()?)
            }
        };
        let piece = piece.map_err(piece_error)?;
        match symbols.map(|pair| pair.chars().collect::<Vec<_>>()).as_deref() {
            None => Ok(Self(piece)),
            Some(&[white, black]) => Ok(Self(piece.with_symbols(white, black))),
            Some(_) => Err(piece_error("symbols are two characters: White's and Black's")),
        }
    }

    /// The same piece, which for one colour may end its moves only on these squares.
    fn confined(&self, color: ColorArg, squares: &Bound<'_, PyAny>) -> PyResult<Self> {
        let cell = |name: PyResult<Bound<'_, PyAny>>| {
            name?.extract::<&str>()?.parse::<Cell>().map_err(piece_error)
        };
        let region = squares.try_iter()?.map(cell).collect::<PyResult<Vec<_>>>()?;
        Ok(Self(self.0.clone().confined(color.0, region)))
    }

    /// The capital letter.
    #[getter]
    fn letter(&self) -> char {
        self.0.letter()
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Whether it is promoted as in shogi, and so has `+` before its letter.
    #[getter]
    fn is_promoted(&self) -> bool {
        self.0.is_promoted()
    }

    /// The symbol of one colour's piece, or its letter.
    fn symbol(&self, color: ColorArg) -> char {
        self.0.symbol(color.0)
    }

    fn __hash__(&self) -> u64 {
        self.0.letter().into()
    }

    fn __repr__(&self) -> String {
        format!("<FairyPiece {} {}>", self.0.letter(), self.0.name())
    }
}
