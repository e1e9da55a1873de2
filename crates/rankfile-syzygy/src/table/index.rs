//! Gives each position its place in a section's list of values.
//!
//! The board is first turned so that the leading pieces stand in a fixed part of it. Then the index
//! is a number in a mixed radix: one digit for the leading pieces, and one for each further group
//! of like pieces, which numbers their choice among the squares that are left.

use rankfile::chess::{Piece, Placement, Role};

use super::squares::{self, choose, file, is_diagonal, pawn_number, rank, transpose};
use crate::material::Material;

/// A placement, with its colours swapped and its ranks reversed if the table has them so.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    placement: &'a Placement,
    is_swapped: bool,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(placement: &'a Placement, is_swapped: bool) -> Self {
        Self { placement, is_swapped }
    }

    #[inline]
    fn squares(self, piece: Piece) -> impl Iterator<Item = usize> {
        let color = if self.is_swapped { !piece.color() } else { piece.color() };
        let flip = if self.is_swapped { 56 } else { 0 };
        self.placement.pieces(color, piece.role()).into_iter().map(move |it| it.index() ^ flip)
    }

    #[inline]
    fn leading_pawn(self, pawn: Piece) -> usize {
        self.squares(pawn).max_by_key(|&square| pawn_number(square)).unwrap_or(8)
    }

    /// How far from the edge the leading one of these pawns is.
    #[inline]
    pub(super) fn leading_file(self, pawn: Piece) -> usize {
        let file = file(self.leading_pawn(pawn));
        file.min(7 - file)
    }
}

/// A symmetry of the board.
#[derive(Clone, Copy)]
struct Turn {
    /// 7 mirrors the files, and 56 the ranks.
    mirror: usize,
    transposes: bool,
}

impl Turn {
    /// The one that brings the first square into the triangle a1-d1-d4, and the first that is not
    /// on the diagonal below it.
    #[inline]
    fn without_pawns<const N: usize>(leaders: [usize; N]) -> Self {
        let mirror = 7 * (file(leaders[0]) / 4) + 56 * (rank(leaders[0]) / 4);
        let off = leaders.into_iter().map(|it| it ^ mirror).find(|&it| !is_diagonal(it));
        Self { mirror, transposes: off.is_some_and(|square| rank(square) > file(square)) }
    }

    #[inline]
    fn of(self, square: usize) -> usize {
        if self.transposes { transpose(square ^ self.mirror) } else { square ^ self.mirror }
    }

    #[inline]
    fn set(self, squares: impl IntoIterator<Item = usize>) -> u64 {
        squares.into_iter().fold(0, |set, square| set | 1 << self.of(square))
    }
}

enum Lead {
    /// The pawns of one side, with the first digit for the leading one on each rank from the second.
    Pawns(Piece, [u64; 6]),
    /// Three pieces that are each alone of their kind.
    Triple([Piece; 3]),
    /// The kings, if no other piece is alone of its kind.
    Kings([Piece; 2]),
}

/// How one section numbers its positions.
pub(super) struct Layout {
    lead: Lead,
    lead_weight: u64,
    /// Each further kind of piece, with the weight of its digit.
    groups: Vec<(Piece, u64)>,
    positions: u64,
}

impl Layout {
    /// The layout of `pieces` in this order, for the leading pawn on `pawn_file`. `ranks` gives the
    /// place of the leading digit, from the lowest, and that of the other side's pawns if both have
    /// some. The other digits fill the remaining places in order.
    pub(super) fn new(pieces: &[Piece], ranks: &[usize], pawn_file: usize) -> Option<Self> {
        let material = Material::from_pieces(pieces.iter().copied());
        let kinds: Vec<_> = pieces.chunk_by(PartialEq::eq).map(|it| (it[0], it.len())).collect();
        let is_pawn = |&(piece, _): &(Piece, usize)| piece.role() == Role::Pawn;
        if kinds.iter().any(|&(piece, count)| material.count(piece) != count)
            || kinds.iter().take_while(|kind| is_pawn(kind)).count() != material.sides_with_pawns()
        {
            return None;
        }
        let (lead, lead_radix, rest) = match kinds[..] {
            [(pawn, count), ..] if pawn.role() == Role::Pawn => {
                let mut radix = 0;
                let starts = std::array::from_fn(|row| {
                    let start = radix;
                    radix += choose(pawn_number(8 * (row + 1) + pawn_file), count - 1);
                    start
                });
                (Lead::Pawns(pawn, starts), radix, &kinds[1..])
            }
            [(a, 1), (b, 1), ..] if material.unique_pieces() == 2 => {
                (Lead::Kings([a, b]), squares::KING_PAIRS, &kinds[2..])
            }
            [(a, 1), (b, 1), (c, 1), ..] => {
                (Lead::Triple([a, b, c]), squares::TRIPLES, &kinds[3..])
            }
            _ => return None,
        };

        let mut placed = pieces.len() - rest.iter().map(|&(_, count)| count).sum::<usize>();
        let mut radixes = vec![lead_radix];
        for kind in rest {
            radixes.push(choose(if is_pawn(kind) { 48 } else { 64 } - placed, kind.1));
            placed += kind.1;
        }
        let (mut weights, mut positions) = (vec![0; radixes.len()], 1);
        let mut unranked = ranks.len()..radixes.len();
        for place in 0..radixes.len() {
            let digit = ranks.iter().position(|&rank| rank == place).or_else(|| unranked.next())?;
            weights[digit] = positions;
            positions *= radixes[digit];
        }
        let groups = rest.iter().zip(&weights[1..]).map(|(kind, &weight)| (kind.0, weight));
        Some(Self { lead, lead_weight: weights[0], groups: groups.collect(), positions })
    }

    /// One more than the highest index.
    pub(super) fn positions(&self) -> u64 {
        self.positions
    }

    /// The first piece.
    #[inline]
    pub(super) fn leader(&self) -> Piece {
        match self.lead {
            Lead::Pawns(piece, _) | Lead::Triple([piece, ..]) | Lead::Kings([piece, _]) => piece,
        }
    }

    /// The index of a valid position that has this layout's pieces, and its leading pawn's file.
    #[inline]
    pub(super) fn index(&self, view: View<'_>) -> u64 {
        let only = |piece| view.squares(piece).next().unwrap_or(0);
        let (turn, lead_digit, mut taken) = match self.lead {
            Lead::Pawns(pawn, starts) => {
                let leader = view.leading_pawn(pawn);
                let turn = Turn { mirror: 7 * (file(leader) / 4), transposes: false };
                let others = view.squares(pawn).filter(|&square| square != leader);
                let numbers = others.fold(0, |set, it| set | 1 << pawn_number(turn.of(it)));
                let digit = starts[rank(leader) - 1] + combination(numbers, 0);
                (turn, digit, turn.set(view.squares(pawn)))
            }
            Lead::Triple(pieces) => {
                let squares = pieces.map(only);
                let turn = Turn::without_pawns(squares);
                (turn, squares::triple(squares.map(|it| turn.of(it))), turn.set(squares))
            }
            Lead::Kings(kings) => {
                let [a, b] = kings.map(only);
                let turn = Turn::without_pawns([a, b]);
                (turn, squares::king_pair(turn.of(a), turn.of(b)), turn.set([a, b]))
            }
        };
        let mut index = lead_digit * self.lead_weight;
        for &(piece, weight) in &self.groups {
            let group = turn.set(view.squares(piece));
            let first_rank = if piece.role() == Role::Pawn { 0xff } else { 0 };
            index += combination(group, taken | first_rank) * weight;
            taken |= group;
        }
        index
    }
}

/// The number of a set among all of its size that avoid `taken`, in the combinatorial number system.
#[inline]
fn combination(mut set: u64, taken: u64) -> u64 {
    let (mut number, mut size) = (0, 0);
    while set != 0 {
        let free_below = !set & (set - 1) & !taken;
        size += 1;
        number += choose(free_below.count_ones() as usize, size);
        set &= set - 1;
    }
    number
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rankfile::chess::Square;

    use super::*;

    /// No tables of six or seven pieces are at hand, so their indices are tested by themselves.
    #[test]
    fn only_mirror_images_share_an_index() {
        let mut random = fastrand::Rng::with_seed(7);
        for (letters, ranks) in [
            ("kKQQrr", &[1][..]),
            ("KkNNNNN", &[0]),
            ("QKkrbnn", &[2]),
            ("PPPPPKk", &[2]),
            ("ppPPPkK", &[3, 0]),
            ("PpKkRRq", &[1, 4]),
        ] {
            let pieces: Vec<_> = letters.chars().filter_map(Piece::from_letter).collect();
            let has_pawns = pieces[0].role() == Role::Pawn;
            let layouts = [0, 1, 2, 3].map(|file| Layout::new(&pieces, ranks, file).unwrap());
            let mut seen = HashMap::new();
            for _ in 0..30_000 {
                // Few squares, so that nearly equal positions are common.
                let mut squares = [9, 10, 14, 18, 27, 28, 45, 49, 54];
                random.shuffle(&mut squares);
                let place = |turn: Turn| {
                    let mut placement = Placement::EMPTY;
                    for (&piece, square) in pieces.iter().zip(squares) {
                        placement.place(Square::from_index(turn.of(square)).unwrap(), piece);
                    }
                    placement
                };
                let turns = [false, true].into_iter().flat_map(|transposes| {
                    [0, 7, 56, 63].map(|mirror| Turn { mirror, transposes })
                });
                let images: Vec<_> = turns.take(if has_pawns { 2 } else { 8 }).map(place).collect();
                let kings = images[0].by_role(Role::King);
                if images[0].attacks_from(kings.first().unwrap()).intersects(kings) {
                    continue;
                }
                let view = View::new(&images[0], false);
                let file = if has_pawns { view.leading_file(pieces[0]) } else { 0 };
                let index = layouts[file].index(view);
                assert!(index < layouts[file].positions(), "{letters}");
                assert!(
                    images.contains(seen.entry((file, index)).or_insert(images[0])),
                    "{letters}"
                );
            }
        }
    }
}
