use std::fmt::{self, Write};

use rankfile::chess::{Color, Piece, Placement, Role};

pub(crate) const MOST_PIECES: usize = 7;

/// How many pieces of each kind there are: four bits for each role, White's below Black's.
/// It prints as the name of its table, such as `KQvKR`, which has the stronger side first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Material(u64);

impl Material {
    pub(crate) const KINGS: Self = Self(1 << 20 | 1 << 52);

    /// The material of a board with two kings and no more than 15 pieces.
    #[inline]
    pub(crate) fn of(placement: &Placement) -> Self {
        let others = placement.occupied() ^ placement.by_role(Role::King);
        let pieces = others.into_iter().filter_map(|square| placement.piece_at(square));
        Self(Self::KINGS.0 + Self::from_pieces(pieces).0)
    }

    #[inline]
    pub(crate) fn from_pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self(pieces.into_iter().map(|piece| 1 << shift(piece)).sum())
    }

    /// The material of a table's name, with White first.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_uppercase();
        let (white, black) = name.split_once('V').filter(|_| name.len() <= MOST_PIECES + 1)?;
        let letters = format!("{white}{}", black.to_ascii_lowercase());
        let pieces: Option<Vec<_>> = letters.chars().map(Piece::from_letter).collect();
        let material = Self::from_pieces(pieces?);
        let has_king = |color| material.count(Piece::new(color, Role::King)) == 1;
        (Color::ALL.into_iter().all(has_king) && material != Self::KINGS).then_some(material)
    }

    /// The same with the colours swapped.
    pub(crate) fn mirrored(self) -> Self {
        Self(self.0.rotate_left(32))
    }

    pub(crate) fn count(self, piece: Piece) -> usize {
        (self.0 >> shift(piece) & 15) as usize
    }

    fn counts(self) -> impl Iterator<Item = usize> {
        (0..16).map(move |digit| (self.0 >> (4 * digit) & 15) as usize)
    }

    pub(crate) fn pieces(self) -> usize {
        self.counts().sum()
    }

    /// The pieces that are alone of their colour and role.
    pub(crate) fn unique_pieces(self) -> usize {
        self.counts().filter(|&count| count == 1).count()
    }

    /// The number of sides that have a pawn.
    pub(crate) fn sides_with_pawns(self) -> usize {
        Color::ALL
            .into_iter()
            .filter(|&color| self.count(Piece::new(color, Role::Pawn)) > 0)
            .count()
    }
}

#[inline]
fn shift(piece: Piece) -> usize {
    32 * piece.color().index() + 4 * piece.role().index()
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = [self.0 & 0xffff_ffff, self.0 >> 32].map(Self);
        sides.sort_by_key(|side| std::cmp::Reverse((side.pieces(), side.0)));
        for (side, separator) in sides.into_iter().zip(["v", ""]) {
            for piece in Role::ALL.into_iter().rev().map(|role| Piece::new(Color::White, role)) {
                (0..side.count(piece)).try_for_each(|_| f.write_char(piece.letter()))?;
            }
            f.write_str(separator)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_has_one_name_for_both_colours() {
        for name in ["KPvK", "KRvKB", "KNPvKQ", "KQPvKRR", "KRBvKRN", "KPPPvKQR"] {
            let material = Material::from_name(name).unwrap();
            assert_eq!([material.to_string(), material.mirrored().to_string()], [name; 2]);
        }
        for name in ["KvK", "KQK", "QvK", "KKvK", "KXvK", "KQQQvKQQQ", "KQvKvK", "KévK"] {
            assert_eq!(Material::from_name(name), None, "{name}");
        }
    }
}
