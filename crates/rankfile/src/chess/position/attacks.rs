//! The squares that a piece attacks, from tables built at compile time.
//!
//! A slider's attacks are found by magic multiplication, which needs no special instruction.
//! The build script writes their table.

use crate::chess::{Bitboard, Color, File, Piece, Role, Square};

const FILE_A: u64 = Bitboard::file(File::A).0;
const FILE_H: u64 = Bitboard::file(File::H).0;

/// How to find one square's entries among the sliding attacks.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Magic {
    /// The squares where a piece can block.
    mask: u64,
    multiplier: u64,
    start: u32,
    shift: u32,
}

include!(concat!(env!("OUT_DIR"), "/sliders.rs"));

/// A step as (files, ranks).
type Step = (i32, i32);

const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [Step; 8] =
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1)];

/// The squares reached from `square` by up to `range` of each step, stopping at `blockers`.
pub(crate) const fn walk(square: usize, steps: &[Step], range: u32, blockers: u64) -> u64 {
    let mut reached = 0;
    let mut direction = 0;
    while direction < steps.len() {
        let (mut file, mut rank, mut left) = (square as i32 % 8, square as i32 / 8, range);
        while left > 0 {
            (file, rank) = (file + steps[direction].0, rank + steps[direction].1);
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            let bit = 1 << (8 * rank + file);
            reached |= bit;
            left = if blockers & bit == 0 { left - 1 } else { 0 };
        }
        direction += 1;
    }
    reached
}

/// An array with `$value` for each `$index`; closures cannot be called at compile time.
macro_rules! table {
    ($empty:expr; $len:expr, |$index:ident| $value:expr) => {{
        let mut table = [$empty; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(in crate::chess) use table;

const fn reach(steps: &[Step], range: u32) -> [u64; 64] {
    table![0; 64, |square| walk(square, steps, range, 0)]
}

/// One static, so that a single base address serves every lookup.
struct Tables {
    knight: [u64; 64],
    king: [u64; 64],
    pawn: [[u64; 64]; 2],
    /// Nothing, and the squares to the left and right.
    beside: [[u64; 64]; 2],
    straight_rays: [u64; 64],
    diagonal_rays: [u64; 64],
    /// By a king's square, for knight, bishop and rook: where one could attack a square beside it.
    near: [[u64; 3]; 64],
    rooks: [Magic; 64],
    bishops: [Magic; 64],
    behind: [[u64; 64]; 64],
    between: [[u64; 64]; 64],
    /// By colour, whether it captures, role and target: where a piece could come from.
    origins: [[[[u64; 64]; 6]; 2]; 2],
}

static TABLES: Tables = Tables {
    knight: reach(&KNIGHT_STEPS, 1),
    king: reach(&KING_STEPS, 1),
    pawn: [reach(&[(-1, 1), (1, 1)], 1), reach(&[(-1, -1), (1, -1)], 1)],
    beside: [[0; 64], reach(&[(1, 0), (-1, 0)], 1)],
    straight_rays: reach(KING_STEPS.split_at(4).0, 7),
    diagonal_rays: reach(KING_STEPS.split_at(4).1, 7),
    near: table![[0; 3]; 64, |king| table![0; 3, |role| {
        let (mut steps, mut origins) = (on_empty_board(Role::King, king), 0);
        while steps != 0 {
            origins |= on_empty_board(Role::ALL[role + 1], steps.trailing_zeros() as usize);
            steps &= steps - 1;
        }
        origins
    }]],
    rooks: ROOKS,
    bishops: BISHOPS,
    behind: table![[0; 64]; 64, |from| table![0; 64, |to| onward(from, to, to, 0)]],
    between: table![[0; 64]; 64, |from| table![0; 64, |to| onward(from, to, from, 1 << to) & !(1 << to)]],
    origins: [
        [origins_by_role(pushes(-1, 3)), origins_by_role(reach(&[(-1, -1), (1, -1)], 1))],
        [origins_by_role(pushes(1, 4)), origins_by_role(reach(&[(-1, 1), (1, 1)], 1))],
    ],
};

const fn pushes(back: i32, double_step_rank: usize) -> [u64; 64] {
    table![0; 64, |to| walk(to, &[(0, back)], if to / 8 == double_step_rank { 2 } else { 1 }, 0)]
}

const fn origins_by_role(pawns: [u64; 64]) -> [[u64; 64]; 6] {
    table![pawns; 6, |role| if role == 0 { pawns } else { table![0; 64, |to| on_empty_board(Role::ALL[role], to)] }]
}

/// The attacks of any piece but a pawn, for building tables.
pub(crate) const fn on_empty_board(role: Role, square: usize) -> u64 {
    let (straight, diagonal) = KING_STEPS.split_at(4);
    match role {
        Role::Pawn => 0,
        Role::Knight => walk(square, &KNIGHT_STEPS, 1, 0),
        Role::Bishop => walk(square, diagonal, 7, 0),
        Role::Rook => walk(square, straight, 7, 0),
        Role::Queen => walk(square, &KING_STEPS, 7, 0),
        Role::King => walk(square, &KING_STEPS, 1, 0),
    }
}

/// The walk from `start` in the direction from `from` to `to`, if those share a line.
const fn onward(from: usize, to: usize, start: usize, blockers: u64) -> u64 {
    let (files, ranks) = (to as i32 % 8 - from as i32 % 8, to as i32 / 8 - from as i32 / 8);
    if from == to || (files != 0 && ranks != 0 && files.abs() != ranks.abs()) {
        return 0;
    }
    walk(start, &[(files.signum(), ranks.signum())], 7, blockers)
}

#[inline]
pub(crate) fn knight(square: Square) -> Bitboard {
    Bitboard(TABLES.knight[square.index()])
}

#[inline]
pub(crate) fn king(square: Square) -> Bitboard {
    Bitboard(TABLES.king[square.index()])
}

#[inline]
pub(crate) fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(TABLES.pawn[color.index()][square.index()])
}

/// Where a knight, a bishop and a rook could attack a square beside `king` on an empty board.
#[inline]
pub(crate) fn near(king: Square) -> [Bitboard; 3] {
    let [knights, bishops, rooks] = TABLES.near[king.index()];
    [Bitboard(knights), Bitboard(bishops), Bitboard(rooks)]
}

/// The squares to the left and right, or none. The compiler would make a branch of any other way
/// to choose.
#[inline]
pub(crate) fn beside_if(is_wanted: bool, square: Square) -> Bitboard {
    Bitboard(TABLES.beside[usize::from(is_wanted)][square.index()])
}

/// The squares that `pawns` attack towards the a-file.
#[inline]
pub(crate) fn pawns_west(color: Color, pawns: Bitboard) -> Bitboard {
    Bitboard(pawns.0 & !FILE_A).shift(forward(color) - 1)
}

/// The squares that `pawns` attack towards the h-file.
#[inline]
pub(crate) fn pawns_east(color: Color, pawns: Bitboard) -> Bitboard {
    Bitboard(pawns.0 & !FILE_H).shift(forward(color) + 1)
}

/// What a pawn's step adds to the number of its square.
#[inline]
pub(crate) const fn forward(color: Color) -> i32 {
    color.pick(8, -8)
}

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.multiplier) >> self.shift;
        Bitboard(SLIDING_ATTACKS[self.start as usize + slot as usize])
    }
}

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.bishops[square.index()].attacks(occupied)
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    TABLES.rooks[square.index()].attacks(occupied)
}

/// The squares that `piece` attacks from `square`.
#[inline(always)]
pub(crate) fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => bishop(square, occupied) | rook(square, occupied),
        Role::King => king(square),
    }
}

/// The squares from which a piece could move or capture to `to` on an empty board.
#[inline]
pub(crate) fn origins(color: Color, role: Role, is_capture: bool, to: Square) -> Bitboard {
    Bitboard(TABLES.origins[color.index()][usize::from(is_capture)][role.index()][to.index()])
}

/// A rook's attacks on an empty board.
#[inline]
pub(crate) fn straight_rays(square: Square) -> Bitboard {
    Bitboard(TABLES.straight_rays[square.index()])
}

/// A bishop's attacks on an empty board.
#[inline]
pub(crate) fn diagonal_rays(square: Square) -> Bitboard {
    Bitboard(TABLES.diagonal_rays[square.index()])
}

/// A queen's attacks on an empty board, but for the last square in each direction.
#[inline]
pub(crate) fn inner_rays(square: Square) -> Bitboard {
    Bitboard(TABLES.rooks[square.index()].mask | TABLES.bishops[square.index()].mask)
}

/// The squares strictly between two that share a line, and none if they share none.
#[inline]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(TABLES.between[from.index()][to.index()])
}

/// The squares that `square` hides from `viewer`, if the two share a line.
#[inline]
pub(crate) fn behind(viewer: Square, square: Square) -> Bitboard {
    Bitboard(TABLES.behind[viewer.index()][square.index()])
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// For every set of blockers.
    pub(crate) fn lookups_agree_with_walking() {
        type Lookup = fn(Square, Bitboard) -> Bitboard;
        let (straight, diagonal) = KING_STEPS.split_at(4);
        for square in Square::all() {
            for (steps, lookup) in [(straight, rook as Lookup), (diagonal, bishop as Lookup)] {
                let rays = walk(square.index(), steps, 7, 0);
                let mut blockers = 0_u64;
                loop {
                    let expected = walk(square.index(), steps, 7, blockers);
                    assert_eq!(lookup(square, Bitboard(blockers)).0, expected);
                    assert_eq!(lookup(square, Bitboard(blockers | !rays)).0, expected);
                    blockers = blockers.wrapping_sub(rays) & rays;
                    if blockers == 0 {
                        break;
                    }
                }
            }
        }
    }
}
