use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple};
use rankfile::chess::variant::Variant;
use rankfile::chess::{Bitboard, Color, LenientBoard, Piece, Position, Role, Setup};

use super::arguments::{ColorArg, Flag, Mask, RoleArg, SquareArg, piece_type};
use super::by_color::{ByColorView, Field};
use super::square_set::SquareSet;

/// Where the pieces stand. `rankfile.chess.BaseBoard` completes it.
#[pyclass(subclass, module = "rankfile._native")]
pub(crate) struct BaseBoard {
    pub(crate) state: LenientBoard,
}

/// Pieces cannot be changed, so the same twelve objects serve every board.
pub(crate) fn piece_object(py: Python<'_>, piece: Piece) -> PyResult<&Bound<'_, PyAny>> {
    static PIECES: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let pieces = PIECES.get_or_try_init(py, || {
        let class = py.import("rankfile.chess")?.getattr("Piece")?;
        let make = |index: usize| Ok(class.call1((index % 6 + 1, index < 6))?.unbind());
        (0..12).map(make).collect::<PyResult<_>>()
    })?;
    Ok(pieces[6 * piece.color().index() + piece.role().index()].bind(py))
}

/// The first field of a FEN, or what is wrong with it in python-chess's terms.
fn read_board_fen(text: &str) -> Result<Setup, String> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(format!("expected 8 rows, found {ranks},"));
    }
    if let Some(stray) = text.chars().find(|&c| !"pnbrqkPNBRQK12345678/~".contains(c)) {
        return Err(format!("invalid character {stray:?}"));
    }
    Setup::from_fen(&format!("{text} w"))
        .map_err(|error| format!("{error}, at column {}", error.span().start + 1))
}

impl BaseBoard {
    pub(crate) fn placement(&self) -> Option<rankfile::chess::Placement> {
        self.state.placement()
    }
}

#[pymethods]
impl BaseBoard {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self { state: LenientBoard::empty(Variant::Chess) }
    }

    /// The mask of all pieces.
    #[getter]
    fn occupied(&self) -> u64 {
        self.state.occupied().bits()
    }

    /// It follows from `occupied_co`, which whoever sets the masks one by one sets too.
    #[setter]
    fn set_occupied(&self, _mask: Mask) {}

    /// The mask of each side's pieces, by colour.
    #[getter]
    fn occupied_co(slf: Py<Self>) -> ByColorView {
        ByColorView { board: slf, field: Field::Occupied }
    }

    #[setter]
    fn set_occupied_co(slf: Py<Self>, masks: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::occupied_co(slf).assign(masks)
    }

    /// The mask of the pieces that were pawns.
    #[getter]
    fn promoted(&self) -> u64 {
        self.state.promoted.bits()
    }

    #[setter]
    fn set_promoted(&mut self, mask: Mask) {
        self.state.promoted = mask.0;
    }

    /// The number of pieces on the board.
    fn piece_count(&self) -> usize {
        self.state.occupied().len()
    }

    /// The mask of one side's pieces of one type.
    fn pieces_mask(&self, piece_type: RoleArg, color: ColorArg) -> u64 {
        self.state.pieces(color.0, piece_type.0).bits()
    }

    /// The squares of one side's pieces of one type.
    fn pieces(&self, piece_type: RoleArg, color: ColorArg) -> SquareSet {
        SquareSet::of(self.state.pieces(color.0, piece_type.0))
    }

    /// The piece on a square, or `None`.
    fn piece_at<'py>(
        &self,
        py: Python<'py>,
        square: SquareArg,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.state.piece_at(square.0).map(|piece| piece_object(py, piece).cloned()).transpose()
    }

    /// The type of the piece on a square, or `None`.
    fn piece_type_at(&self, square: SquareArg) -> Option<usize> {
        self.state.role_at(square.0).map(piece_type)
    }

    /// The colour of the piece on a square, or `None`.
    fn color_at(&self, square: SquareArg) -> Option<bool> {
        self.state.color_at(square.0).map(|color| color == Color::White)
    }

    /// The pieces by their squares, from h8 down.
    #[pyo3(signature = (*, mask = Mask::ALL))]
    fn piece_map<'py>(&self, py: Python<'py>, mask: Mask) -> PyResult<Bound<'py, PyDict>> {
        let map = PyDict::new(py);
        for square in (self.state.occupied() & mask.0).into_iter().rev() {
            map.set_item(square.index(), self.piece_at(py, SquareArg(square))?)?;
        }
        Ok(map)
    }

    /// The square of a side's king, if it has exactly one.
    fn king(&self, color: ColorArg) -> Option<usize> {
        self.state.king(color.0).map(|king| king.index())
    }

    /// As `attacks`, as a mask.
    fn attacks_mask(&self, square: SquareArg) -> u64 {
        self.state.attacks_from(square.0).bits()
    }

    /// The squares that the piece on a square attacks or defends, even if it is pinned.
    fn attacks(&self, square: SquareArg) -> SquareSet {
        SquareSet::of(self.state.attacks_from(square.0))
    }

    /// As `attackers`, as a mask.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers_mask(&self, color: ColorArg, square: SquareArg, occupied: Option<Mask>) -> u64 {
        let occupied = occupied.map_or(self.state.occupied(), |mask| mask.0);
        self.state.attackers(color.0, square.0, occupied).bits()
    }

    /// A side's pieces that attack a square, pinned ones too. `occupied` replaces the blockers.
    #[pyo3(signature = (color, square, occupied = None))]
    fn attackers(&self, color: ColorArg, square: SquareArg, occupied: Option<Mask>) -> SquareSet {
        SquareSet::of(Bitboard::from_bits(self.attackers_mask(color, square, occupied)))
    }

    /// Whether a square has any `attackers`.
    #[pyo3(signature = (color, square, occupied = None))]
    fn is_attacked_by(&self, color: ColorArg, square: SquareArg, occupied: Option<Mask>) -> bool {
        self.attackers_mask(color, square, occupied) != 0
    }

    /// As `pin`, as a mask.
    fn pin_mask(&self, color: ColorArg, square: SquareArg) -> u64 {
        self.state.pin(color.0, square.0).bits()
    }

    /// The line on which a square is pinned to a side's king, or else the whole board.
    fn pin(&self, color: ColorArg, square: SquareArg) -> SquareSet {
        SquareSet::of(self.state.pin(color.0, square.0))
    }

    /// Whether a square is pinned to a side's king.
    fn is_pinned(&self, color: ColorArg, square: SquareArg) -> bool {
        self.state.pin(color.0, square.0) != Bitboard::FULL
    }

    /// The first field of the FEN. `promoted` puts `~` after each piece that was a pawn;
    /// by default that is done where the variant needs it.
    #[pyo3(signature = (*, promoted = None))]
    pub(super) fn board_fen(&self, promoted: Option<Flag>) -> String {
        self.state.board_fen(match promoted {
            None => self.state.effective_promoted(),
            Some(Flag(true)) => self.state.promoted,
            Some(Flag(false)) => Bitboard::EMPTY,
        })
    }

    fn _effective_promoted(&self) -> u64 {
        self.state.effective_promoted().bits()
    }

    fn _place(&mut self, square: SquareArg, piece_type: RoleArg, color: ColorArg, promoted: bool) {
        self.state.place(square.0, Piece::new(color.0, piece_type.0), promoted);
    }

    fn _clear_squares(&mut self, mask: Mask) {
        self.state.clear(mask.0);
    }

    fn _read_board_fen(&mut self, fen: &Bound<'_, PyString>) -> PyResult<()> {
        match read_board_fen(fen.to_string_lossy().trim()) {
            Ok(setup) => {
                self.state.set_placement(setup.placement(), setup.promoted());
                Ok(())
            }
            Err(fault) => Err(PyValueError::new_err(format!(
                "{fault} in position part of fen: {}",
                fen.repr()?
            ))),
        }
    }

    fn _place_chess960(&mut self, number: i64) -> PyResult<()> {
        let start = u32::try_from(number).ok().and_then(Position::chess960).ok_or_else(|| {
            PyValueError::new_err(format!("chess960 position index not 0 <= {number} <= 959"))
        })?;
        self.state.set_placement(start.placement(), Bitboard::EMPTY);
        Ok(())
    }

    fn _chess960_number(&self) -> Option<u32> {
        let is_full = self.state.by_role(Role::Pawn).len() == 16 && self.piece_count() == 32;
        let placement =
            self.state.placement().filter(|_| is_full && self._effective_promoted() == 0)?;
        (0..960).find(|&number| {
            Position::chess960(number).is_some_and(|start| *start.placement() == placement)
        })
    }

    fn _has_same_pieces(&self, other: &Self) -> bool {
        (self.state.roles, self.state.colors) == (other.state.roles, other.state.colors)
    }
}

/// Gives each piece type its mask as an attribute.
macro_rules! role_masks {
    ($($role:ident: $getter:ident, $setter:ident;)*) => {
        #[pymethods]
        impl BaseBoard {$(
            /// The mask of both sides' pieces of this type.
            #[getter]
            fn $getter(&self) -> u64 {
                self.state.by_role(Role::$role).bits()
            }

            #[setter]
            fn $setter(&mut self, mask: Mask) {
                self.state.roles[Role::$role.index()] = mask.0;
            }
        )*}
    };
}

role_masks! {
    Pawn: pawns, set_pawns;
    Knight: knights, set_knights;
    Bishop: bishops, set_bishops;
    Rook: rooks, set_rooks;
    Queen: queens, set_queens;
    King: kings, set_kings;
}
