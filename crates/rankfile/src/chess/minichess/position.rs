use alloc::vec::Vec;
use core::fmt;

use super::MinichessRules;
use super::notation::MinichessContext;
use crate::chess::notation::pattern::{NormalMove, Pattern};
use crate::chess::notation::resolve;
use crate::chess::{
    Cell, ChessBoard, ChessMove, ChessPiece, Color, Ending, MoveError, Outcome, Piece,
    PositionError, PositionErrorKind as Fault, Role,
};
use crate::fairy::{FairyMove, FairyPosition};
use crate::game::{Evaluate, Game, Player, Verdict};
use crate::grid::{BoardDirection, BoardPosition, CARDINAL_DIRECTIONS};

/// A position of legal chess on any rectangle: turns, check, mate, stalemate and promotion,
/// with no castling and no en passant. Two bare kings are a draw.
///
/// ```
/// use rankfile::chess::Minichess;
///
/// let mut game = Minichess::gardner();
/// game.play(game.parse_san("Nc3")?)?;
/// assert_eq!(game.to_string(), "rnbqk/ppppp/2N2/PPPPP/R1BQK b - - 1 1");
/// assert_eq!(game.legal_moves().len(), 8);
/// # Ok::<(), rankfile::chess::MoveError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Minichess {
    /// The pieces of `position`, as the board that [`board`](Self::board) lends.
    board: ChessBoard,
    pub(super) position: FairyPosition,
    pub(super) rules: MinichessRules,
}

impl Minichess {
    /// The position with `turn` to move, if it is valid: one king each, no pawn on the first
    /// or last row, and the waiting side not in check.
    ///
    /// # Errors
    /// If the position is not valid.
    pub fn new(
        board: ChessBoard,
        turn: Color,
        rules: MinichessRules,
    ) -> Result<Self, PositionError> {
        for color in Color::ALL {
            let cells_of = |role| {
                board
                    .pieces(color)
                    .filter(move |piece| piece.piece().role() == role)
                    .map(|piece| piece.cell())
            };
            cells_of(Role::King).next().ok_or(Fault::MissingKing(color))?;
            if let Some(second) = cells_of(Role::King).nth(1) {
                return Err(Fault::TooManyKings(color, second).into());
            }
            let is_on_edge =
                |&cell: &Cell| Color::ALL.into_iter().any(|side| board.is_last_rank(side, cell));
            if let Some(cell) = cells_of(Role::Pawn).find(is_on_edge) {
                return Err(Fault::PawnOnBackRank(cell).into());
            }
        }
        let exposed = king(&board, !turn).filter(|&king| board.attacker(king, turn).is_some());
        match exposed.and_then(|king| board.cell_at(king)) {
            Some(cell) => Err(Fault::WaitingSideInCheck(cell).into()),
            None => Ok(Self::of_valid(board, turn, rules)),
        }
    }

    /// The start of Gardner's minichess, on 5x5.
    pub fn gardner() -> Self {
        Self::start("RNBQK", MinichessRules::GARDNER)
    }

    /// The start of Los Alamos chess, on 6x6.
    pub fn los_alamos() -> Self {
        Self::start("RNQKNR", MinichessRules::LOS_ALAMOS)
    }

    fn start(officers: &str, rules: MinichessRules) -> Self {
        let side = officers.len();
        let mut board = ChessBoard::blank(side, side);
        for (file, role) in officers.chars().filter_map(Role::from_letter).enumerate() {
            for (color, home, front) in [(Color::White, 0, 1), (Color::Black, side - 1, side - 2)] {
                board.put(Cell::on_board(file, home), Some(Piece::new(color, role)));
                board.put(Cell::on_board(file, front), Some(Piece::new(color, Role::Pawn)));
            }
        }
        Self::of_valid(board, Color::White, rules)
    }

    fn of_valid(board: ChessBoard, turn: Color, rules: MinichessRules) -> Self {
        let pieces = Color::ALL.into_iter().flat_map(|color| board.pieces(color));
        let pieces = pieces.map(|standing| (standing.cell(), standing.piece()));
        let position = rules.game(board.rows(), board.columns()).with_chess_pieces(pieces, turn);
        Self { board, position, rules }
    }

    /// Where the pieces stand.
    pub fn board(&self) -> &ChessBoard {
        &self.board
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position.turn()
    }

    /// The legal moves, with one for each piece that a pawn may become.
    pub fn legal_moves(&self) -> Vec<ChessMove> {
        let on_board = |legal: FairyMove| {
            let standing = self.board.piece_at(self.board.locate(legal.from()?))?;
            let plain = standing.move_to(self.board.locate(legal.to()));
            Some(
                legal
                    .promotion()
                    .and_then(Role::from_letter)
                    .map_or(plain, |role| plain.promoting_to(role)),
            )
        };
        let mut moves: Vec<_> =
            self.position.legal_moves().into_iter().filter_map(on_board).collect();
        moves.sort_by_cached_key(|&legal| (legal.from(), walking_order(legal)));
        moves
    }

    /// Whether a legal move captures.
    pub fn is_capture(&self, legal: ChessMove) -> bool {
        self.board.piece_at(legal.to()).is_some()
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.position.is_check()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        // On a narrow board even a lone knight or bishop can mate.
        if self.board.matrix().values().flatten().count() == 2 {
            return Some(Outcome::draw(Ending::InsufficientMaterial));
        }
        self.final_outcome()
    }

    pub(super) fn final_outcome(&self) -> Option<Outcome> {
        self.position
            .legal_moves()
            .is_empty()
            .then(|| Outcome::without_moves(self.turn(), self.is_check()))
    }

    /// Plays a move. An illegal one changes nothing, and the error says why.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn play(&mut self, chosen: ChessMove) -> Result<(), MoveError> {
        if !self.legal_moves().contains(&chosen) {
            let (from, to) = chosen.cells();
            let normal = NormalMove {
                role: Some(chosen.piece().role()),
                ..NormalMove::between(from, to, chosen.promotion())
            };
            return Err(MoveError::illegal(
                resolve::reason(&MinichessContext(self), &Pattern::Normal(normal)),
                chosen,
            ));
        }
        self.play_unchecked(chosen);
        Ok(())
    }

    /// Plays a move that is known to be legal. Any other leaves a meaningless position.
    pub fn play_unchecked(&mut self, legal: ChessMove) {
        let (from, to) = legal.cells();
        self.board.carry(legal);
        self.position.play_chess_move(from, to, legal.promotion());
    }
}

/// Sorts one piece's moves as a [`ChessBoard`] lists them: direction by direction, near to far.
fn walking_order(legal: ChessMove) -> (bool, usize, i32) {
    let (rows, columns) =
        (legal.to().row() - legal.from().row(), legal.to().column() - legal.from().column());
    let way = BoardDirection::new(rows.signum(), columns.signum());
    let clockwise = CARDINAL_DIRECTIONS.iter().position(|&known| known == way).unwrap_or(0);
    let distance = rows.abs().max(columns.abs());
    match legal.piece().role() {
        Role::King => (false, clockwise, 0),
        Role::Pawn => (columns != 0, usize::from(columns > 0), distance),
        Role::Knight => {
            (false, clockwise, if rows * columns < 0 { columns.abs() } else { rows.abs() })
        }
        _ => (rows != 0 && columns != 0, clockwise, distance),
    }
}

fn king(board: &ChessBoard, color: Color) -> Option<BoardPosition> {
    board
        .pieces(color)
        .find(|standing| standing.piece().role() == Role::King)
        .map(|king| king.position())
}

/// A piece that attacks the king of `color`.
pub(super) fn checker(board: &ChessBoard, color: Color) -> Option<(Role, Cell)> {
    board.attacker(king(board, color)?, !color)
}

impl Game for Minichess {
    type Move = ChessMove;

    fn turn(&self) -> Player {
        self.turn().into()
    }

    fn legal_moves(&self) -> impl AsRef<[ChessMove]> {
        self.legal_moves()
    }

    fn play_unchecked(&mut self, legal: ChessMove) {
        self.play_unchecked(legal);
    }

    fn verdict(&self) -> Option<Verdict> {
        self.outcome().map(Verdict::from)
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        self.position.count_leaves(depth)
    }

    fn transposition_key(&self) -> Option<u128> {
        self.position.transposition_key()
    }
}

impl Evaluate for Minichess {
    fn evaluate(&self) -> i32 {
        let value = |color: Color| -> i32 {
            let home = color.pick(self.board.rows() as i32 - 1, 0);
            let of = |standing: ChessPiece<'_>| match standing.piece().role() {
                Role::King => 0,
                role => role.value() + 4 * (standing.position().row() - home).abs(),
            };
            self.board.pieces(color).map(of).sum()
        };
        value(self.turn()) - value(!self.turn())
    }

    fn urgency(&self, legal: ChessMove) -> i32 {
        let captured = self.board.piece_at(legal.to()).map(|victim| victim.piece().role());
        legal.piece().role().urgency(captured, legal.promotion())
    }

    fn is_forcing(&self, legal: ChessMove) -> bool {
        self.is_capture(legal)
    }
}

impl fmt::Debug for Minichess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Minichess({self})")
    }
}
