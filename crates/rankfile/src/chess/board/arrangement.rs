use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{
    BoardError, BoardErrorKind, ChessMove, ChessPiece, Diagram, DiagramError, diagram_read,
};
use crate::chess::notation::pattern::{NormalMove, Pattern, uci};
use crate::chess::{
    Cell, ChessSquare, Color, IllegalReason, MoveError, MoveErrorKind, Piece, Placement, Position,
    Role, Square,
};
use crate::grid::{BoardPosition, Matrix};

/// Any arrangement of pieces on any rectangle up to 26x26.
///
/// It knows how pieces move, and nothing else: no kings are needed, either side may move,
/// and there is no check, castling or en passant. White's pawns go up the board.
///
/// It is read from and printed as a diagram: a line for each row, top row first, with `.`
/// for an empty square. Reading also takes Unicode pieces, spaces between the squares, rank
/// and file labels, a frame, and the other things that [`Diagram`] can add.
///
/// ```
/// use rankfile::chess::{ChessBoard, Color};
///
/// let board: ChessBoard = "
///     .....Q..
///     ...q....
///     ......Q.
///     q.......
///     .......Q
///     .q......
///     ....Q...
///     ..q.....".parse()?;
/// assert_eq!(board.capturing_moves(Color::White).len(), 0);
/// assert_eq!(board.non_capturing_moves(Color::White).len(), 88);
/// # Ok::<(), rankfile::chess::DiagramError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ChessBoard {
    pub(super) squares: Matrix<Option<Piece>>,
}

impl ChessBoard {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = Cell::MAX_SIDE;

    /// An empty board.
    ///
    /// # Errors
    /// Unless both sizes are from 1 to 26.
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&columns) {
            Ok(Self::blank(rows, columns))
        } else {
            Err(BoardErrorKind::BadSize(rows, columns).into())
        }
    }

    /// An empty board of a size that is known to be allowed.
    pub(crate) fn blank(rows: usize, columns: usize) -> Self {
        Self { squares: Matrix::new(rows, columns, None) }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.squares.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.squares.columns()
    }

    /// What stands on each square.
    pub fn matrix(&self) -> &Matrix<Option<Piece>> {
        &self.squares
    }

    /// The grid position of a named square, if the board has it.
    pub fn position_of(&self, cell: Cell) -> Option<BoardPosition> {
        Some(self.locate(cell)).filter(|&position| self.squares.contains(position))
    }

    /// The name of the square at a grid position, if the board has it.
    pub fn cell_at(&self, position: BoardPosition) -> Option<Cell> {
        self.squares.contains(position).then(|| cell_of(position, self.rows()))
    }

    /// The piece that stands at `position`, to ask about its moves.
    pub fn piece_at(&self, position: BoardPosition) -> Option<ChessPiece<'_>> {
        Some(ChessPiece::new(self, position, (*self.squares.get(position)?)?))
    }

    /// One side's pieces, row by row.
    pub fn pieces(&self, color: Color) -> impl Iterator<Item = ChessPiece<'_>> {
        (self.squares.iter())
            .filter_map(move |(position, &piece)| Some(ChessPiece::new(self, position, piece?)))
            .filter(move |standing| standing.piece().color() == color)
    }

    /// Every square with the kind of piece on it, from a1 upwards. It is `None` for a board
    /// that goes beyond h8, which a [`ChessSquare`] cannot name.
    pub fn squares(&self) -> Option<Vec<ChessSquare>> {
        let listed = self.squares.iter().map(|(position, piece)| {
            let square = self.cell_at(position)?.square()?;
            Some(ChessSquare::new(square.file(), square.rank(), piece.map(Piece::role)))
        });
        let mut squares = listed.collect::<Option<Vec<_>>>()?;
        squares.sort();
        Some(squares)
    }

    /// Puts `piece` at `position`, and returns what stood there.
    ///
    /// # Errors
    /// If the board has no such square.
    pub fn place(
        &mut self,
        position: BoardPosition,
        piece: Piece,
    ) -> Result<Option<Piece>, BoardError> {
        Ok(self.squares.get_mut(position).ok_or(BoardErrorKind::OffBoard(position))?.replace(piece))
    }

    /// Empties `position`, and returns what stood there.
    pub fn remove(&mut self, position: BoardPosition) -> Option<Piece> {
        self.squares.get_mut(position)?.take()
    }

    /// One side's captures.
    pub fn capturing_moves(&self, color: Color) -> Vec<ChessMove> {
        self.pieces(color).flat_map(|piece| piece.capturing_moves()).collect()
    }

    /// One side's moves to empty squares.
    pub fn non_capturing_moves(&self, color: Color) -> Vec<ChessMove> {
        self.pieces(color).flat_map(|piece| piece.non_capturing_moves()).collect()
    }

    /// The move of the piece at `from` to `to`, or the reason why it has none.
    ///
    /// # Errors
    /// If the square is empty, or its piece cannot move so.
    pub fn find_move(
        &self,
        from: BoardPosition,
        to: BoardPosition,
    ) -> Result<ChessMove, MoveError> {
        let (Some(from_cell), Some(to_cell)) = (self.cell_at(from), self.cell_at(to)) else {
            return Err(MoveError::illegal(IllegalReason::OffBoard, format_args!("{from}{to}")));
        };
        let refuse = |reason| MoveError::illegal(reason, format_args!("{from_cell}{to_cell}"));
        let piece =
            self.piece_at(from).ok_or_else(|| refuse(IllegalReason::EmptySquare(from_cell)))?;
        self.obstacle(from_cell, to_cell, true)
            .map_or_else(|| Ok(piece.move_to(to)), |reason| Err(refuse(reason)))
    }

    /// The move of either side that a text such as `a8d8` or `b7b8n` names.
    ///
    /// # Errors
    /// If the text names no move that a piece can make.
    pub fn parse_move(&self, text: &str) -> Result<ChessMove, MoveError> {
        let normal = match uci(text) {
            Some(Pattern::Normal(normal)) => normal.origin().map(|from| (from, normal)),
            _ => None,
        };
        let (from, NormalMove { to, promotion, .. }) =
            normal.ok_or_else(|| MoveError::new(MoveErrorKind::Unreadable, text))?;
        let found = self.find_move(self.locate(from), self.locate(to));
        let found = found.map_err(|error| MoveError::new(error.kind().clone(), text))?;
        let chosen = promotion.map_or(found, |role| found.promoting_to(role));
        self.check(chosen).map(|()| chosen)
    }

    /// Makes a move, and returns the piece that it captures. An impossible move changes nothing.
    ///
    /// # Errors
    /// If its piece cannot make it.
    pub fn move_piece(&mut self, chosen: ChessMove) -> Result<Option<Piece>, MoveError> {
        self.check(chosen)?;
        Ok(self.carry(chosen))
    }

    /// The board as text, with a choice of how.
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram::new(self)
    }

    /// The same pieces as bitboards, if the board is 8x8.
    pub fn to_placement(&self) -> Option<Placement> {
        let mut placement = Placement::EMPTY;
        for (position, &piece) in self.squares.iter() {
            if let Some(piece) = piece {
                placement.place(Square::from_position(position)?, piece);
            }
        }
        (self.rows() == 8 && self.columns() == 8).then_some(placement)
    }

    fn check(&self, chosen: ChessMove) -> Result<(), MoveError> {
        let found = self.find_move(chosen.from(), chosen.to())?;
        let reason = match (found.promotion(), chosen.promotion()) {
            _ if found.piece() != chosen.piece() => IllegalReason::NoSuchPiece(chosen.piece()),
            (None, Some(_)) => IllegalReason::NotAPromotion,
            (Some(_), None) => IllegalReason::PromotionMissing,
            (_, Some(role)) if !Role::PROMOTIONS.contains(&role) => {
                IllegalReason::PromotionForbidden(role)
            }
            _ => return Ok(()),
        };
        Err(MoveError::illegal(reason, chosen))
    }

    /// Makes a move without checking it.
    pub(crate) fn carry(&mut self, chosen: ChessMove) -> Option<Piece> {
        let piece = chosen.piece();
        self.remove(chosen.from());
        self.place(
            chosen.to(),
            Piece::new(piece.color(), chosen.promotion().unwrap_or(piece.role())),
        )
        .ok()?
    }

    /// The grid position of a cell, which may be off the board.
    pub(crate) fn locate(&self, cell: Cell) -> BoardPosition {
        BoardPosition::new(
            self.rows() as i32 - 1 - cell.rank_index() as i32,
            cell.file_index() as i32,
        )
    }

    pub(crate) fn piece_on(&self, cell: Cell) -> Option<Piece> {
        *self.squares.get(self.locate(cell))?
    }

    /// Sets what stands on a cell of the board.
    pub(crate) fn put(&mut self, cell: Cell, piece: Option<Piece>) {
        let position = self.locate(cell);
        self.squares[position] = piece;
    }

    pub(crate) fn is_last_rank(&self, color: Color, cell: Cell) -> bool {
        cell.rank_index() == color.pick(self.rows() - 1, 0)
    }
}

/// The name of a position on a board of `rows`.
pub(super) fn cell_of(position: BoardPosition, rows: usize) -> Cell {
    Cell::on_board(position.column() as usize, rows - 1 - position.row() as usize)
}

impl From<&Placement> for ChessBoard {
    fn from(placement: &Placement) -> Self {
        Self {
            squares: Matrix::from_fn(8, 8, |position| {
                placement.piece_at(Square::from_position(position)?)
            }),
        }
    }
}

impl From<&Position> for ChessBoard {
    fn from(position: &Position) -> Self {
        position.placement().into()
    }
}

impl FromStr for ChessBoard {
    type Err = DiagramError;

    fn from_str(text: &str) -> Result<Self, DiagramError> {
        diagram_read::read(text)
    }
}

impl fmt::Display for ChessBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagram().fmt(f)
    }
}

impl fmt::Debug for ChessBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ChessBoard({})", self.to_string().trim_end().replace('\n', "/"))
    }
}
