//! Counts the replies to some moves of a position, for four moves at a time.
//!
//! The four positions lie in the lanes of a vector, and nothing branches on their contents.
//! Sliders are moved as sets, one direction at a time: two of them never reach the same
//! square in the same direction, so the bits of each direction can simply be counted.

use crate::chess::position::LegalMoves;
use crate::chess::position::attacks::{self, forward};
use crate::chess::position::castling::CastlingPath;
use crate::chess::position::generator::Mover;
use crate::chess::{Bitboard, Color, File, Move, Position, Rank, Role, Square};
use crate::cpu::{Lanes, Simd};

const NOT_A: u64 = !Bitboard::file(File::A).0;
const NOT_H: u64 = !Bitboard::file(File::H).0;

/// The four lines through a square, as what a step along each adds to the square's number.
const FILE: i32 = 8;
const RANK: i32 = 1;
const RISING: i32 = 9;
const FALLING: i32 = 7;

/// As [`Kernel::count_replies`](super::Kernel::count_replies).
#[inline(always)]
pub(super) fn count<const WHITE: bool>(cpu: Simd, position: &Position, moves: &[Move]) -> u64 {
    let replier = Mover::<WHITE>::new(position.state());
    let mut sums = cpu.splat(0);
    for (index, chunk) in moves.chunks(4).enumerate() {
        // The last four may reach back over moves already counted, or repeat one.
        let four = match moves[..4 * index + chunk.len()].last_chunk() {
            Some(&four) => four,
            None => [0, 1, 2, 3].map(|lane: usize| chunk[(lane + chunk.len()).saturating_sub(4)]),
        };
        let is_new = cpu.splat(0b1111_0000 >> chunk.len()) & cpu.lanes([1, 2, 4, 8]);
        let counts = Replies::after(cpu, &replier, cpu.widen(four.map(Move::bits))).count();
        sums = sums.plus(counts.without(is_new.is_zero()));
    }
    sums.to_array().iter().sum()
}

/// Four positions that differ by the enemy's last move. Our pieces stand alike in all,
/// but for one that was captured.
struct Replies<'a, const WHITE: bool> {
    cpu: Simd,
    /// The position before those moves.
    before: &'a Mover<'a, WHITE>,
    moved: (Lanes, Lanes),
    king: Lanes,
    us: Lanes,
    them: Lanes,
    empty: Lanes,
}

/// What the enemy's sliders do along one of the four lines.
#[derive(Clone, Copy)]
struct LineAttacks {
    attacked: Lanes,
    checkers: Lanes,
    /// The squares that both the king and a slider see: the gap of a check, or a pinned piece.
    shared: Lanes,
}

impl<'a, const WHITE: bool> Replies<'a, WHITE> {
    const COLOR: Color = Mover::<WHITE>::COLOR;
    const FORWARD: i32 = forward(Self::COLOR);

    #[inline(always)]
    fn after(cpu: Simd, before: &'a Mover<'a, WHITE>, moves: Lanes) -> Self {
        let from = cpu.splat(1).shift_left_by(moves.shift(-6) & cpu.splat(63));
        let to = cpu.splat(1).shift_left_by(moves & cpu.splat(63));
        let us = cpu.splat(before.us.0).without(to);
        let them = cpu.splat(before.them.0) ^ from ^ to;
        let king = cpu.splat(before.ours(Role::King).0);
        Self {
            cpu,
            before,
            moved: (from, to),
            king,
            us,
            them,
            empty: cpu.splat(!0).without(us | them),
        }
    }

    #[inline(always)]
    fn set(&self, squares: Bitboard) -> Lanes {
        self.cpu.splat(squares.0)
    }

    /// Where the enemy pieces that were among `squares` are now.
    #[inline(always)]
    fn theirs(&self, squares: Bitboard) -> Lanes {
        let (pieces, (from, to)) = (self.set(squares & self.before.them), self.moved);
        pieces ^ (from | to) & (pieces & from).equals(from)
    }

    /// Drops what a step has carried over the edge of the board.
    #[inline(always)]
    fn on_board(&self, stepped: Lanes, step: i32) -> Lanes {
        match step.rem_euclid(8) {
            1 => stepped & self.cpu.splat(NOT_A),
            7 => stepped & self.cpu.splat(NOT_H),
            _ => stepped,
        }
    }

    #[inline(always)]
    fn step(&self, pieces: Lanes, step: i32) -> Lanes {
        self.on_board(pieces.shift(step), step)
    }

    /// The attacks of `sliders` in one direction, by doubling the distance three times.
    #[inline(always)]
    fn slide(&self, mut sliders: Lanes, step: i32) -> Lanes {
        if step == RANK {
            // A rank is a byte, in which a borrow runs from each slider to the next piece.
            let occupied = self.us | self.them;
            return occupied ^ (occupied ^ sliders).minus_in_bytes(sliders);
        }
        let mut open = self.on_board(self.empty, step);
        sliders |= open & sliders.shift(step);
        open &= open.shift(step);
        sliders |= open & sliders.shift(2 * step);
        open &= open.shift(2 * step);
        sliders |= open & sliders.shift(4 * step);
        self.step(sliders, step)
    }

    #[inline(always)]
    fn pressure(&self, sliders: Lanes, line: i32, rays: Bitboard) -> LineAttacks {
        let (up, down) = (self.slide(sliders, line), self.slide(sliders, -line));
        let mut pressure = LineAttacks {
            attacked: up | down,
            checkers: self.cpu.splat(0),
            shared: self.cpu.splat(0),
        };
        if (sliders & self.set(rays)).any() {
            let (above, below) = (self.slide(self.king, line), self.slide(self.king, -line));
            pressure.checkers = (above | below) & sliders;
            pressure.shared = above & down | below & up;
            // The king cannot step back along a check. If this wraps, it is far from the king.
            pressure.attacked |= (up & self.king).shift(line) | (down & self.king).shift(-line);
        }
        pressure
    }

    /// The pressure along two lines of the enemy's sliders that were among `squares`.
    #[inline(always)]
    fn pressures(&self, squares: Bitboard, lines: [i32; 2], rays: Bitboard) -> [LineAttacks; 2] {
        if !squares.intersects(self.before.them) {
            let none = self.cpu.splat(0);
            return [LineAttacks { attacked: none, checkers: none, shared: none }; 2];
        }
        let sliders = self.theirs(squares);
        [self.pressure(sliders, lines[0], rays), self.pressure(sliders, lines[1], rays)]
    }

    /// The squares that the enemy's pawns, knights and king attack.
    #[inline(always)]
    fn steppers_attacks(&self, pawns: Lanes, knights: Lanes) -> Lanes {
        let sideways = |pieces| (self.step(pieces, -1), self.step(pieces, 1));
        let (west, east) = sideways(pawns);
        let by_pawns = (west | east).shift(-Self::FORWARD);

        let (west, east) = sideways(knights);
        let (near, far) = (west | east, self.step(west, -1) | self.step(east, 1));

        let king = self.theirs(self.before.state.placement.by_role(Role::King));
        let (west, east) = sideways(king);
        let one_rank_off = far | west | king | east;
        by_pawns
            | west
            | east
            | one_rank_off.shift(8)
            | one_rank_off.shift(-8)
            | near.shift(16)
            | near.shift(-16)
    }

    /// The number of legal moves in each lane.
    #[inline(always)]
    fn count(&self) -> Lanes {
        let placement = &self.before.state.placement;
        let king = self.before.ours(Role::King).lowest();
        let [file, rank] = self.pressures(
            placement.straight_sliders(),
            [FILE, RANK],
            attacks::straight_rays(king),
        );
        let [rising, falling] = self.pressures(
            placement.diagonal_sliders(),
            [RISING, FALLING],
            attacks::diagonal_rays(king),
        );
        let pawns = self.theirs(placement.by_role(Role::Pawn));
        let knights = self.theirs(placement.by_role(Role::Knight));

        let attacked = self.steppers_attacks(pawns, knights)
            | file.attacked
            | rank.attacked
            | rising.attacked
            | falling.attacked;
        let checkers = file.checkers
            | rank.checkers
            | rising.checkers
            | falling.checkers
            | pawns & self.set(attacks::pawn(Self::COLOR, king))
            | knights & self.set(attacks::knight(king));
        let shared = file.shared | rank.shared | rising.shared | falling.shared;
        let answers =
            (checkers | shared & self.empty) & (checkers & checkers.minus_one()).is_zero();
        let targets = answers | checkers.is_zero().without(self.us);
        let free = self.us.without(shared);
        // A pinned piece is still free along the line that pins it.
        let free_along = |pressure: LineAttacks| free | pressure.shared & self.us;

        // Counts are kept for each byte. The sum of all that is added here stays below 256.
        let mut counts = self.king_moves(king, attacked, free);
        let (west, east) = if WHITE { (falling, rising) } else { (rising, falling) };
        counts = counts
            .plus(self.pawn_moves([free_along(west), free_along(file), free_along(east)], targets));
        if placement.straight_sliders().intersects(self.before.us) {
            let sliders = self.set(placement.straight_sliders());
            counts = counts.plus(self.slider_moves(sliders & free_along(file), FILE, targets));
            counts = counts.plus(self.slider_moves(sliders & free_along(rank), RANK, targets));
        }
        if placement.diagonal_sliders().intersects(self.before.us) {
            let sliders = self.set(placement.diagonal_sliders());
            counts = counts.plus(self.slider_moves(sliders & free_along(rising), RISING, targets));
            counts =
                counts.plus(self.slider_moves(sliders & free_along(falling), FALLING, targets));
        }
        for knight in self.before.ours(Role::Knight) {
            let is_stuck = (free & self.set(knight.into())).is_zero();
            counts = counts.plus(
                (self.set(attacks::knight(knight)) & targets).without(is_stuck).count_in_bytes(),
            );
        }
        counts.sum_bytes()
    }

    #[inline(always)]
    fn slider_moves(&self, sliders: Lanes, line: i32, targets: Lanes) -> Lanes {
        let (up, down) =
            (self.slide(sliders, line) & targets, self.slide(sliders, -line) & targets);
        up.count_in_bytes().plus(down.count_in_bytes())
    }

    #[inline(always)]
    fn pawn_moves(&self, [free_west, free_ahead, free_east]: [Lanes; 3], targets: Lanes) -> Lanes {
        let pawns = self.before.ours(Role::Pawn);
        let stepped = (self.set(pawns) & free_ahead).shift(Self::FORWARD) & self.empty;
        let third_rank = self.set(Bitboard::rank(Self::COLOR.pick(Rank::Third, Rank::Sixth)));
        let pushes = stepped | (stepped & third_rank).shift(Self::FORWARD) & self.empty;
        // Pushes land on empty squares and captures on taken ones, so one count serves both.
        let first = (pushes
            | self.step(self.set(pawns) & free_west, Self::FORWARD - 1) & self.them)
            & targets;
        let second =
            self.step(self.set(pawns) & free_east, Self::FORWARD + 1) & self.them & targets;
        let counts = first.count_in_bytes().plus(second.count_in_bytes());
        if !pawns.shift(Self::FORWARD).intersects(Bitboard::BACK_RANKS) {
            return counts;
        }
        // Each byte counts one rank, and on the last each move is four.
        let promotions = counts & self.set(Bitboard::BACK_RANKS);
        counts.plus(promotions).plus(promotions.shift(1))
    }

    #[inline(always)]
    fn king_moves(&self, king: Square, attacked: Lanes, free: Lanes) -> Lanes {
        let mut counts = self.set(attacks::king(king)).without(self.us | attacked).count_in_bytes();
        for rook in self.before.state.castling_rooks(Self::COLOR) {
            // If the enemy captures a piece of ours in the way, its own stands there instead.
            if (attacks::between(king, rook) & self.before.us).is_empty() {
                let path = CastlingPath::new(king, rook);
                // A pinned rook shields the square that the king would land on.
                let obstacles = self.set(path.passage).without(self.empty)
                    | self.set(path.crossed | path.king_to) & attacked
                    | self.set(rook.into()).without(free);
                counts = counts.plus(obstacles.is_zero() & self.cpu.splat(1));
            }
        }
        counts
    }
}
