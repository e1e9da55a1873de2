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
struct Movement {
    directions: &'static [Direction],
    range: usize,
    moves: bool,
    captures: bool,
}

impl Movement {
    const fn free(directions: &'static [Direction], range: usize) -> Self {
        Self { directions, range, moves: true, captures: true }
    }

    /// A piece's ways to move. The second is empty for all but pawns and queens.
    fn of(piece: Piece, may_step_twice: bool) -> [Self; 2] {
        const NONE: Movement = Movement::free(&[], 0);
        const ROOK: Movement = Movement::free(&STRAIGHT, usize::MAX);
        const BISHOP: Movement = Movement::free(&DIAGONAL, usize::MAX);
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
    fn movements(&self, from: BoardPosition, piece: Piece, double_step: bool) -> [Movement; 2] {
        let second_row = piece.color().pick(self.rows() as i32 - 2, 1);
        Movement::of(piece, double_step && from.row() == second_row)
    }

    fn walk(
        &self,
        from: BoardPosition,
        direction: Direction,
        movement: Movement,
    ) -> impl Iterator<Item = BoardPosition> + Clone {
        from.ray(direction, self.rows(), self.columns()).take(movement.range)
    }

    /// Reports each square that `piece` can go to from `from`.
    pub(crate) fn visit_targets(
        &self,
        from: BoardPosition,
        piece: Piece,
        double_step: bool,
        mut visit: impl FnMut(BoardPosition, Reach),
    ) {
        for movement in self.movements(from, piece, double_step) {
            for &direction in movement.directions {
                for target in self.walk(from, direction, movement) {
                    match self.matrix()[target] {
                        None if movement.moves => visit(target, Reach::Empty),
                        None => {}
                        Some(other) => {
                            if movement.captures && other.color() != piece.color() {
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
            let movements =
                Movement::of(piece, false).into_iter().filter(|movement| movement.captures);
            let mut first_met = movements
                .flat_map(|movement| {
                    movement.directions.iter().map(move |&direction| (movement, -direction))
                })
                .filter_map(|(movement, back)| {
                    self.walk(target, back, movement)
                        .find(|&square| self.matrix()[square].is_some())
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
        let mut paths =
            self.movements(origin, piece, double_step).into_iter().flat_map(|movement| {
                movement
                    .directions
                    .iter()
                    .map(move |&direction| (movement, self.walk(origin, direction, movement)))
            });
        let Some((movement, mut path)) =
            paths.find(|(_, path)| path.clone().any(|square| square == target))
        else {
            return Some(IllegalReason::CannotReach { role, from, to });
        };
        let stop = path.find(|&square| square == target || self.matrix()[square].is_some())?;
        let at = self.cell_at(stop)?;
        match self.matrix()[stop] {
            None => (!movement.moves).then_some(IllegalReason::NothingToCapture(to)),
            Some(other) if stop != target || !movement.captures => {
                Some(IllegalReason::Blocked { role, from, by: other.role(), at })
            }
            Some(other) => (other.color() == piece.color())
                .then_some(IllegalReason::OwnPiece { by: other.role(), at }),
        }
    }
}
