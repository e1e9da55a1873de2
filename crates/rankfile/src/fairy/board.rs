use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::notation::explain::{self, Mover};
use super::piece::paths::{self, EMPTY, Step, Terrain, holding};
use super::position::Action;
use super::region::{Region, Size, Square};
use super::{
    FairyMove, FairyMoveError, FairyMoveErrorKind, FairyPiece, PieceError, PieceErrorKind,
};
use crate::chess::board::diagram_read;
use crate::chess::{BoardError, Cell, ChessBoard, Color, DiagramError, Reach};
use crate::grid::{BoardPosition, Matrix};

/// A piece of some colour, as a square holds it.
pub(super) type Placed = (Color, Arc<FairyPiece>);

/// Any arrangement of [`FairyPiece`]s on any rectangle up to 26x26.
///
/// Like a [`ChessBoard`] it knows how pieces move and nothing else, and it is read from and
/// printed as a diagram. White's pieces go up the board, and nothing is promoted.
///
/// ```
/// use rankfile::chess::Reach;
/// use rankfile::fairy::{FairyBoard, FairyPiece};
/// use rankfile::grid::BoardPosition;
///
/// let board = FairyBoard::from_diagram("C.c.c", &[FairyPiece::from_betza('C', "cannon", "mRcpR")?])?;
/// let cannon = board.piece_at(BoardPosition::new(0, 0)).unwrap();
/// assert_eq!(cannon.valid_move(BoardPosition::new(0, 2)), Reach::Unreachable);
/// assert_eq!(cannon.capturing_moves()[0].to_string(), "a1e1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct FairyBoard {
    pub(super) squares: Matrix<Option<Placed>>,
}

impl FairyBoard {
    /// An empty board.
    ///
    /// # Errors
    /// If the rows and the columns are not both from 1 to 26.
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        ChessBoard::new(rows, columns).map(|_| Self { squares: Matrix::new(rows, columns, None) })
    }

    /// Reads a diagram, in any form that a [`ChessBoard`] is read from, whose letters and symbols
    /// are those of `pieces`. Of two pieces with one letter, the first is taken.
    ///
    /// # Errors
    /// If the text is no such diagram.
    pub fn from_diagram(text: &str, pieces: &[FairyPiece]) -> Result<Self, DiagramError> {
        let pieces: Vec<_> = pieces.iter().cloned().map(Arc::new).collect();
        let piece_of = |mark: char, is_promoted: bool| {
            let colored = pieces.iter().flat_map(|piece| Color::ALL.map(|color| (color, piece)));
            (colored.filter(|(_, piece)| piece.is_promoted == is_promoted))
                .find(|&(color, piece)| {
                    [piece.letter_of(color), piece.symbol(color)].contains(&mark)
                })
                .map(|(color, piece)| (color, Arc::clone(piece)))
        };
        diagram_read::read_pieces(text, &piece_of).map(|squares| Self { squares })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.squares.rows()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.squares.columns()
    }

    /// The grid position of a named square, if the board has it.
    pub fn position_of(&self, cell: Cell) -> Option<BoardPosition> {
        self.size().contains(cell.into()).then(|| self.size().position(cell.into()))
    }

    /// The name of the square at a grid position, if the board has it.
    pub fn cell_at(&self, position: BoardPosition) -> Option<Cell> {
        self.size().square(position).map(Square::cell)
    }

    /// The piece that stands at `position`, to ask about its moves.
    pub fn piece_at(&self, position: BoardPosition) -> Option<StandingPiece<'_>> {
        let (color, piece) = self.squares.get(position)?.as_ref()?;
        Some(StandingPiece {
            board: self,
            square: self.size().square(position)?,
            color: *color,
            piece,
        })
    }

    /// One side's pieces, row by row.
    pub fn pieces(&self, color: Color) -> impl Iterator<Item = StandingPiece<'_>> {
        let pieces = self.squares.positions().filter_map(|position| self.piece_at(position));
        pieces.filter(move |standing| standing.color == color)
    }

    /// Puts a piece at `position`, in place of whatever stood there.
    ///
    /// # Errors
    /// If the board has no such square, or holds another kind of piece with the same letter,
    /// which a diagram could not tell apart.
    pub fn place(
        &mut self,
        position: BoardPosition,
        color: Color,
        piece: &FairyPiece,
    ) -> Result<(), PieceError> {
        let others = self.squares.iter().filter(|&(at, _)| at != position);
        let namesake = (others.filter_map(|(_, held)| Some(&held.as_ref()?.1)))
            .find(|other| (other.letter, other.is_promoted) == (piece.letter, piece.is_promoted));
        let shared = match namesake {
            None => Arc::new(piece.clone()),
            Some(other) if **other == *piece => Arc::clone(other),
            Some(other) => {
                let message = format!("the letter {} is the {}'s", other.letter, other.name);
                return Err(PieceError::new(PieceErrorKind::LetterTaken, 0..0, message));
            }
        };
        *self.squares.get_mut(position).ok_or_else(|| {
            PieceError::new(PieceErrorKind::OffBoard, 0..0, format!("{position} is off the board"))
        })? = Some((color, shared));
        Ok(())
    }

    /// Empties `position`, and says whether a piece stood there.
    pub fn remove(&mut self, position: BoardPosition) -> bool {
        self.squares.get_mut(position).and_then(Option::take).is_some()
    }

    /// One side's captures.
    pub fn capturing_moves(&self, color: Color) -> Vec<FairyMove> {
        self.pieces(color).flat_map(StandingPiece::capturing_moves).collect()
    }

    /// One side's moves to empty squares.
    pub fn non_capturing_moves(&self, color: Color) -> Vec<FairyMove> {
        self.pieces(color).flat_map(StandingPiece::non_capturing_moves).collect()
    }

    /// Moves the piece at `from` to `to`, and says whether it captured.
    ///
    /// # Errors
    /// With the reason, if the piece has no such move. Nothing then changes.
    pub fn move_piece(
        &mut self,
        from: BoardPosition,
        to: BoardPosition,
    ) -> Result<bool, FairyMoveError> {
        let (Some(origin), Some(target)) = (self.size().square(from), self.size().square(to))
        else {
            return Err(explain::illegal(&format!("{from}{to}"), explain::off_board()));
        };
        let refuse = |reason| explain::illegal(&format!("{origin}{target}"), reason);
        let standing = self.piece_at(from).ok_or_else(|| {
            refuse((FairyMoveErrorKind::NoSuchPiece, format!("there is no piece on {origin}")))
        })?;
        let steps = standing.steps();
        let mover =
            Mover { piece: standing.piece, color: standing.color, from: origin, steps: &steps };
        let occupant = |square| self.held(square).map(|(color, piece)| (*color, piece.name()));
        if let Some(reason) = mover.obstacle(target, &occupant) {
            return Err(refuse(reason));
        }
        let moved = self.squares[from].take();
        Ok(core::mem::replace(&mut self.squares[to], moved).is_some())
    }

    /// The board as text with its labels, which [`from_diagram`](Self::from_diagram) reads back.
    /// Pieces are letters or their `symbols`, and Black is at the bottom if it is `flipped`.
    pub fn diagram(&self, symbols: bool, flipped: bool) -> String {
        let order = |count: usize, is_reversed: bool| {
            (0..count).map(move |index| if is_reversed { count - 1 - index } else { index })
        };
        let margin = self.rows().to_string().len();
        let mut text = String::new();
        for rank in order(self.rows(), !flipped) {
            text += &format!("{:>margin$}", rank + 1);
            for file in order(self.columns(), flipped) {
                text.extend(self.marks(Square::new(file, rank), symbols));
            }
            text.push('\n');
        }
        text += &" ".repeat(margin);
        let files =
            order(self.columns(), flipped).map(|file| Cell::on_board(file, 0).file_letter());
        text.extend(files.flat_map(|letter| [' ', letter]));
        text + "\n"
    }

    /// A square in a diagram, after a space or the `+` of a promoted piece.
    fn marks(&self, square: Square, symbols: bool) -> [char; 2] {
        let Some((color, piece)) = self.held(square) else {
            return [' ', if symbols { '·' } else { '.' }];
        };
        let mark = if symbols { piece.symbol(*color) } else { piece.letter_of(*color) };
        [if piece.is_promoted { '+' } else { ' ' }, mark]
    }

    /// The first field of a FEN.
    pub(crate) fn placement(&self) -> String {
        let rank = |row: &str| {
            let runs = row.split_inclusive(|mark| mark != '.').map(|run| {
                let piece = run.trim_start_matches('.');
                match run.len() - piece.len() {
                    0 => piece.into(),
                    empty => format!("{empty}{piece}"),
                }
            });
            runs.collect::<String>()
        };
        self.to_string().lines().map(rank).collect::<Vec<_>>().join("/")
    }

    pub(super) fn size(&self) -> Size {
        Size { rows: self.rows(), columns: self.columns() }
    }

    fn held(&self, square: Square) -> Option<&Placed> {
        self.squares[self.size().position(square)].as_ref()
    }
}

impl fmt::Display for FairyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows()).rev().try_for_each(|rank| {
            let marks =
                (0..self.columns()).flat_map(|file| self.marks(Square::new(file, rank), false));
            writeln!(f, "{}", marks.filter(|&mark| mark != ' ').collect::<String>())
        })
    }
}

impl fmt::Debug for FairyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FairyBoard({})", self.to_string().trim_end().replace('\n', "/"))
    }
}

/// A piece standing on a [`FairyBoard`]. It answers what a
/// [`ChessPiece`](crate::chess::ChessPiece) does.
#[derive(Clone, Copy, Debug)]
pub struct StandingPiece<'a> {
    board: &'a FairyBoard,
    square: Square,
    color: Color,
    piece: &'a FairyPiece,
}

impl<'a> StandingPiece<'a> {
    /// Its kind.
    pub fn piece(self) -> &'a FairyPiece {
        self.piece
    }

    /// Its colour.
    pub fn color(self) -> Color {
        self.color
    }

    /// Where it stands.
    pub fn position(self) -> BoardPosition {
        self.board.size().position(self.square)
    }

    /// The name of its square.
    pub fn cell(self) -> Cell {
        self.square.cell()
    }

    /// Whether it can go to `to`, and what it finds there.
    pub fn valid_move(self, to: BoardPosition) -> Reach {
        match self.board.size().square(to).filter(|&to| self.targets().contains(to)) {
            None => Reach::Unreachable,
            Some(to) if self.board.held(to).is_none() => Reach::Empty,
            Some(_) => Reach::Capture,
        }
    }

    /// Whether it can capture on `to`.
    pub fn capturing_move(self, to: BoardPosition) -> bool {
        self.valid_move(to) == Reach::Capture
    }

    /// Whether it can go to `to` without capturing.
    pub fn non_capturing_move(self, to: BoardPosition) -> bool {
        self.valid_move(to) == Reach::Empty
    }

    /// Its captures.
    pub fn capturing_moves(self) -> Vec<FairyMove> {
        self.moves(true)
    }

    /// Its moves to empty squares.
    pub fn non_capturing_moves(self) -> Vec<FairyMove> {
        self.moves(false)
    }

    fn moves(self, captures: bool) -> Vec<FairyMove> {
        (self.targets().iter().filter(|&to| self.board.held(to).is_some() == captures))
            .map(|to| FairyMove { from: self.square, to, action: Action::Plain })
            .collect()
    }

    fn steps(self) -> Vec<Step> {
        let (size, color) = (self.board.size(), self.color);
        let terrain = Terrain {
            size,
            color,
            first_move: Region::rank(color.pick(1, size.rows.saturating_sub(2))),
            triple_step: Region::EMPTY,
            past_river: Region::ranks(
                color.pick(size.rows.div_ceil(2), 0)..color.pick(size.rows, size.rows / 2),
            ),
        };
        let mut steps = Vec::new();
        for &gait in &self.piece.gaits {
            terrain.add_line(self.piece, gait, self.square, &mut steps);
        }
        steps
    }

    fn targets(self) -> Region {
        let holds = |square| self.board.held(square).map_or(EMPTY, |&(color, _)| holding(color));
        let mut targets = Region::EMPTY;
        paths::lines(&self.steps())
            .for_each(|line| paths::walk(line, holds, |to| targets.insert(to)));
        targets
    }
}
