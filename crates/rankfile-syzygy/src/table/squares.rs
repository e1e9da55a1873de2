//! The numberings of squares that an index is made of. Squares count from a1 = 0 to h8 = 63.

use std::sync::LazyLock;

/// `BINOMIALS[k][n]` is the number of ways to choose `k` of `n`.
static BINOMIALS: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    table[0] = [1; 64];
    let mut cell = 64;
    while cell < 8 * 64 {
        let (k, n) = (cell / 64, cell % 64);
        if n > 0 {
            table[k][n] = table[k - 1][n - 1] + table[k][n - 1];
        }
        cell += 1;
    }
    table
};

#[inline]
pub(super) fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[k % 8][n % 64]
}

#[inline]
pub(super) fn file(square: usize) -> usize {
    square % 8
}

#[inline]
pub(super) fn rank(square: usize) -> usize {
    square / 8
}

/// Whether a square is on the diagonal from a1 to h8.
#[inline]
pub(super) fn is_diagonal(square: usize) -> bool {
    file(square) == rank(square)
}

/// The mirror image in that diagonal.
#[inline]
pub(super) fn transpose(square: usize) -> usize {
    8 * file(square) + rank(square)
}

/// The number of one of the 28 squares below the diagonal: b1 to h1, c2 to h2, and so on.
#[inline]
pub(super) fn below_diagonal(square: usize) -> usize {
    square - (rank(square) + 1) * (rank(square) + 2) / 2
}

/// The number of one of the 6 of those in the triangle a1-d1-d4.
#[inline]
pub(super) fn in_triangle(square: usize) -> usize {
    below_diagonal(square) - 4 * rank(square)
}

/// The number of a pawn's square, from 47 down: a2, h2, a3, h3 and so on, then b2, g2, and inwards.
/// The pawn with the highest number leads.
#[inline]
pub(super) fn pawn_number(square: usize) -> usize {
    let from_edge = file(square).min(7 - file(square));
    47 - 12 * from_edge - 2 * (rank(square) - 1) - file(square) / 4
}

/// The ways to place two kings, up to symmetry.
pub(super) const KING_PAIRS: u64 = 462;

/// The number of a pair of kings, of which the first is in the triangle, and the first that is not
/// on the diagonal is below it. The pairs with both on the diagonal come last.
#[inline]
pub(super) fn king_pair(first: usize, second: usize) -> u64 {
    static NUMBERS: LazyLock<[[u16; 64]; 28]> = LazyLock::new(|| {
        let triangle = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
        let mut pairs: Vec<_> = (triangle.into_iter())
            .flat_map(|a| (0..64).map(move |b| (a, b)))
            .filter(|&(a, b)| file(a).abs_diff(file(b)) > 1 || rank(a).abs_diff(rank(b)) > 1)
            .filter(|&(a, b)| !is_diagonal(a) || rank(b) <= file(b))
            .collect();
        pairs.sort_by_key(|&(a, b)| is_diagonal(a) && is_diagonal(b));
        let mut numbers = [[0; 64]; 28];
        (0..).zip(pairs).for_each(|(number, (a, b))| numbers[a][b] = number);
        numbers
    });
    NUMBERS[first][second].into()
}

/// The ways to place three different pieces, up to symmetry.
pub(super) const TRIPLES: u64 = 31_332;

/// The number of such a placement, under the conditions of [`king_pair`]. They are ordered by how
/// many pieces stand on the diagonal before one does not.
#[inline]
pub(super) fn triple([a, b, c]: [usize; 3]) -> u64 {
    const WITH_NONE: usize = 6 * 63 * 62;
    const WITH_ONE: usize = 4 * 28 * 62;
    const WITH_TWO: usize = 4 * 7 * 28;

    // A piece is numbered among the squares that the earlier ones leave.
    let (before_b, before_c) = (usize::from(a < b), usize::from(a < c) + usize::from(b < c));
    let number = if !is_diagonal(a) {
        (in_triangle(a) * 63 + b - before_b) * 62 + c - before_c
    } else if !is_diagonal(b) {
        WITH_NONE + (rank(a) * 28 + below_diagonal(b)) * 62 + c - before_c
    } else if !is_diagonal(c) {
        WITH_NONE + WITH_ONE + (rank(a) * 7 + rank(b) - before_b) * 28 + below_diagonal(c)
    } else {
        let first_two = rank(a) * 7 + rank(b) - before_b;
        WITH_NONE + WITH_ONE + WITH_TWO + first_two * 6 + rank(c) - before_c
    };
    number as u64
}
