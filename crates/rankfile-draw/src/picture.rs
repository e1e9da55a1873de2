use rankfile::any::{AnyBoard, AnyGame, AnyPiece, Scene};
use rankfile::chess::ChessBoard;
use rankfile::fairy::FairyBoard;
use rankfile::game::Player;
use rankfile::grid::BoardPosition;
use rankfile::mnk::Mnk;
use rankfile::reversi::Reversi;
use rankfile::stones::Stones;

use crate::svg::Document;

/// A board, and what is marked on it. Marks that are off the board are left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    pub(crate) board: Board,
    pub(crate) is_flipped: bool,
    pub(crate) has_coordinates: bool,
    pub(crate) title: Option<String>,
    pub(crate) marks: Vec<(Mark, BoardPosition)>,
    pub(crate) arrows: Vec<(BoardPosition, BoardPosition, Option<MarkColor>)>,
    pub(crate) turn: Option<Player>,
    pub(crate) pockets: Option<Vec<(AnyPiece, usize)>>,
    pub(crate) caption: Option<String>,
}

/// The colour of an arrow or a square, as annotators choose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are colours")]
pub enum MarkColor {
    Green,
    Red,
    Blue,
    Yellow,
}

impl MarkColor {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Green => "#1c7a3a",
            Self::Red => "#c81e14",
            Self::Blue => "#1d5fb0",
            Self::Yellow => "#e69f00",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Board {
    Chess(ChessBoard),
    Fairy(FairyBoard),
    /// Black and white discs on green cloth.
    Discs(Stones),
    /// Crosses and noughts on paper.
    Crosses(Stones),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    LastMove,
    Check,
    Selected,
    QuietMove,
    Capture,
    Tinted(MarkColor),
}

impl Picture {
    fn new(board: Board) -> Self {
        Self {
            board,
            is_flipped: false,
            has_coordinates: true,
            title: None,
            marks: Vec::new(),
            arrows: Vec::new(),
            turn: None,
            pockets: None,
            caption: None,
        }
    }

    /// A position of any game, with its last move, a check, the side to move and pieces in hand.
    pub fn of_game(game: &AnyGame) -> Self {
        Self::of_scene(&game.scene())
    }

    /// The same, for a diagram too.
    #[expect(clippy::missing_panics_doc, reason = "every kind of board has its arm")]
    pub fn of_scene(scene: &Scene) -> Self {
        let picture = match &scene.board {
            AnyBoard::Chess(board) => Self::chess(board),
            AnyBoard::Fairy(board) => Self::fairy(board),
            AnyBoard::Reversi(position) => Self::reversi(position),
            AnyBoard::Mnk(position) => Self::mnk(position),
            other => panic!("{other:?} is a new kind of board"),
        };
        Self { turn: scene.turn, pockets: scene.pockets.clone(), ..picture }
            .last_move(scene.last_move.iter().copied())
            .mark(Mark::Check, scene.check)
    }

    /// A chess board of any size.
    pub fn chess(board: &ChessBoard) -> Self {
        Self::new(Board::Chess(board.clone()))
    }

    /// A board of fairy pieces. Those without a symbol of chess are discs with their letters.
    pub fn fairy(board: &FairyBoard) -> Self {
        Self::new(Board::Fairy(board.clone()))
    }

    /// A position of Reversi.
    pub fn reversi(position: &Reversi) -> Self {
        Self::new(Board::Discs(position.stones()))
    }

    /// A position of tic-tac-toe, gomoku or another m,n,k game.
    pub fn mnk(position: &Mnk) -> Self {
        Self::new(Board::Crosses(position.stones().clone()))
    }

    /// Whether the board is turned round. In chess, Black is then at the bottom.
    pub fn flipped(self, is_flipped: bool) -> Self {
        Self { is_flipped, ..self }
    }

    /// Whether the rows and columns are labelled, as they are by default.
    pub fn coordinates(self, has_coordinates: bool) -> Self {
        Self { has_coordinates, ..self }
    }

    /// The SVG's title, which screen readers speak and browsers show on hovering. It is not drawn.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// A line of text under the board. Where there is no font, as in a PNG, it is spelt in ASCII.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// Tints the squares of the last move.
    pub fn last_move(self, squares: impl IntoIterator<Item = BoardPosition>) -> Self {
        self.mark(Mark::LastMove, squares)
    }

    /// Puts a red glow under a king that is in check.
    pub fn check(self, king: BoardPosition) -> Self {
        self.mark(Mark::Check, [king])
    }

    /// Tints the square of the piece whose moves are shown.
    pub fn selected(self, square: BoardPosition) -> Self {
        self.mark(Mark::Selected, [square])
    }

    /// Puts a dot on each square.
    pub fn quiet_moves(self, squares: impl IntoIterator<Item = BoardPosition>) -> Self {
        self.mark(Mark::QuietMove, squares)
    }

    /// Puts a red ring on each square. The shape tells it from a dot without colour too.
    pub fn captures(self, squares: impl IntoIterator<Item = BoardPosition>) -> Self {
        self.mark(Mark::Capture, squares)
    }

    /// Adds an arrow, or a circle if its ends are the same.
    pub fn arrow(self, from: BoardPosition, to: BoardPosition) -> Self {
        self.add_arrow(from, to, None)
    }

    /// The same in a colour.
    pub fn colored_arrow(self, from: BoardPosition, to: BoardPosition, tint: MarkColor) -> Self {
        self.add_arrow(from, to, Some(tint))
    }

    /// Fills a square with a colour.
    pub fn colored_square(self, square: BoardPosition, tint: MarkColor) -> Self {
        self.mark(Mark::Tinted(tint), [square])
    }

    fn add_arrow(
        mut self,
        from: BoardPosition,
        to: BoardPosition,
        tint: Option<MarkColor>,
    ) -> Self {
        if self.contains(from) && self.contains(to) {
            self.arrows.push((from, to, tint));
        }
        self
    }

    /// The picture as an SVG document.
    pub fn to_svg(&self) -> String {
        Document { picture: self, has_font: true }.to_string()
    }

    /// The picture as a PNG file whose longer side has so many pixels. A number outside 16 to
    /// 8,192 is taken as the nearer of those.
    #[cfg(feature = "png")]
    pub fn to_png(&self, pixels: u32) -> Vec<u8> {
        crate::png::render(&self.to_svg_without_font(), pixels.clamp(16, 8192))
    }

    #[cfg(feature = "png")]
    pub(crate) fn to_svg_without_font(&self) -> String {
        let caption = self.caption.as_deref().map(deunicode::deunicode);
        Document { picture: &Self { caption, ..self.clone() }, has_font: false }.to_string()
    }

    fn mark(mut self, mark: Mark, squares: impl IntoIterator<Item = BoardPosition>) -> Self {
        for square in squares {
            // Marks are see-through, so one that was drawn twice would be darker.
            if self.contains(square) && !self.marks.contains(&(mark, square)) {
                self.marks.push((mark, square));
            }
        }
        self
    }

    /// The rows and the columns.
    pub(crate) fn size(&self) -> (usize, usize) {
        match &self.board {
            Board::Chess(board) => (board.rows(), board.columns()),
            Board::Fairy(board) => (board.rows(), board.columns()),
            Board::Discs(stones) | Board::Crosses(stones) => (stones.rows(), stones.columns()),
        }
    }

    fn contains(&self, square: BoardPosition) -> bool {
        let (rows, columns) = self.size();
        square.in_rectangle(rows, columns)
    }
}
