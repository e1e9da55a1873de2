//! How each piece moves, as walks along directions.

use super::{ChessBoard, Reach};
use crate::chess::{Cell, Color, IllegalReason, Piece, Role};
use crate::grid::{BoardDirection as Direction, BoardPosition, CARDINAL_DIRECTIONS};

const STRAIGHT: [Direction; 4] =
    [Direction::NORTH, Direction::EAST, Direction::SOUTH, Direction::WEST];
const DIAGONAL: [Direction; 4] =
    [Direction::NORTH_EAST, Direction::SOUTH_EAST, Direction::SOUTH_WEST, Direction::NORTH_WEST];
const JUMPS: [Direction; 8] = [
    Direction::new(-2, 1),
    Direction::new(-1, 2),
    Direction::new(1, 2),
    Direction::new(2, 1),
    Direction::new(2, -1),
    Direction::new(1, -2),
    Direction::new(-1, -2),
    Direction::new(-2, -1),
];

/// Some directions that a piece walks in, how far, and what it may end on.
#[derive(Clone, Copy)]
struct Gait {
    directions: &'static [Direction],
    range: usize,
    moves: bool,
    captures: bool,
}

impl Gait {
    const fn free(directions: &'static [Direction], range: usize) -> Self {
        Self { directions, range, moves: true, captures: true }
    }

    /// A piece's gaits. The second is empty for all but pawns and queens.
    fn of(piece: Piece, may_step_twice: bool) -> [Self; 2] {
        const NONE: Gait = Gait::free(&[], 0);
        const ROOK: Gait = Gait::free(&STRAIGHT, usize::MAX);
        const BISHOP: Gait = Gait::free(&DIAGONAL, usize::MAX);
        match piece.role() {
            Role::King => [Self::free(&CARDINAL_DIRECTIONS, 1), NONE],
            Role::Queen => [ROOK, BISHOP],
            Role::Rook => [ROOK, NONE],
            Role::Bishop => [BISHOP, NONE],
            Role::Knight => [Self::free(&JUMPS, 1), NONE],
            Role::Pawn => {
                let (ahead, aslant): (&[_], &[_]) = match piece.color() {
                    Color::White => {
                        (&[Direction::NORTH], &[Direction::NORTH_WEST, Direction::NORTH_EAST])
                    }
                    Color::Black => {
                        (&[Direction::SOUTH], &[Direction::SOUTH_WEST, Direction::SOUTH_EAST])
                    }
                };
                let range = if may_step_twice { 2 } else { 1 };
                [
                    Self { captures: false, ..Self::free(ahead, range) },
                    Self { moves: false, ..Self::free(aslant, 1) },
                ]
            }
        }
    }
}

impl ChessBoard {
    fn gaits(&self, from: BoardPosition, piece: Piece, double_step: bool) -> [Gait; 2] {
        let second_row = piece.color().pick(self.rows() as i32 - 2, 1);
        Gait::of(piece, double_step && from.row() == second_row)
    }

    fn walk(
        &self,
        from: BoardPosition,
        direction: Direction,
        gait: Gait,
    ) -> impl Iterator<Item = BoardPosition> + Clone {
        from.ray(direction, self.rows(), self.columns()).take(gait.range)
    }

    /// Reports each square that `piece` can go to from `from`.
    pub(crate) fn visit_targets(
        &self,
        from: BoardPosition,
        piece: Piece,
        double_step: bool,
        mut visit: impl FnMut(BoardPosition, Reach),
    ) {
        for gait in self.gaits(from, piece, double_step) {
            for &direction in gait.directions {
                for target in self.walk(from, direction, gait) {
                    match self.matrix()[target] {
                        None if gait.moves => visit(target, Reach::Empty),
                        None => {}
                        Some(other) => {
                            if gait.captures && other.color() != piece.color() {
                                visit(target, Reach::Capture);
                            }
                            break;
                        }
                    }
                }
            }
        }
    }

    /// A piece of `by` that could capture on `target`.
    pub(crate) fn attacker(&self, target: BoardPosition, by: Color) -> Option<(Role, Cell)> {
        // It is found by walking each piece's captures backwards from the target.
        Role::ALL.into_iter().find_map(|role| {
            let piece = Piece::new(by, role);
            let gaits = Gait::of(piece, false).into_iter().filter(|gait| gait.captures);
            let mut first_met = gaits
                .flat_map(|gait| gait.directions.iter().map(move |&direction| (gait, -direction)))
                .filter_map(|(gait, back)| {
                    self.walk(target, back, gait).find(|&square| self.matrix()[square].is_some())
                });
            Some((
                role,
                self.cell_at(first_met.find(|&square| self.matrix()[square] == Some(piece))?)?,
            ))
        })
    }

    /// Why the piece on `from` cannot go to `to`, or `None` if it can.
    pub(crate) fn obstacle(
        &self,
        from: Cell,
        to: Cell,
        double_step: bool,
    ) -> Option<IllegalReason> {
        let Some(piece) = self.piece_on(from) else {
            return Some(IllegalReason::EmptySquare(from));
        };
        let (role, origin, target) = (piece.role(), self.locate(from), self.locate(to));
        let mut paths = self.gaits(origin, piece, double_step).into_iter().flat_map(|gait| {
            gait.directions.iter().map(move |&direction| (gait, self.walk(origin, direction, gait)))
        });
        let Some((gait, mut path)) =
            paths.find(|(_, path)| path.clone().any(|square| square == target))
        else {
            return Some(IllegalReason::CannotReach { role, from, to });
        };
        let stop = path.find(|&square| square == target || self.matrix()[square].is_some())?;
        let at = self.cell_at(stop)?;
        match self.matrix()[stop] {
            None => (!gait.moves).then_some(IllegalReason::NothingToCapture(to)),
            Some(other) if stop != target || !gait.captures => {
                Some(IllegalReason::Blocked { role, from, by: other.role(), at })
            }
            Some(other) => (other.color() == piece.color())
                .then_some(IllegalReason::OwnPiece { by: other.role(), at }),
        }
    }
}
