//! A summary of a game's material, which rules it out of most searches for endings.

use rankfile::chess::{Color, Role};

/// The roles that are counted, with the bits that each takes.
const FIELDS: [(Role, u32); 5] =
    [(Role::Pawn, 3), (Role::Knight, 2), (Role::Bishop, 2), (Role::Rook, 2), (Role::Queen, 2)];

/// The fewest of each piece that a main line ever has, up to 7 pawns and 3 of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fewest([[u8; 5]; 2]);

impl Fewest {
    pub(crate) const ALL: Self = Self([[7, 3, 3, 3, 3]; 2]);
    /// The bits of one colour.
    pub(crate) const HALF: u32 = 11;

    /// Takes in a position that has so many of each piece.
    #[inline]
    pub(crate) fn see(&mut self, count: impl Fn(Color, Role) -> u8) {
        for (side, color) in self.0.iter_mut().zip(Color::ALL) {
            for (fewest, (role, _)) in side.iter_mut().zip(FIELDS) {
                *fewest = count(color, role).min(*fewest);
            }
        }
    }

    pub(crate) fn encode(self) -> u32 {
        let half = |side: [u8; 5]| {
            let fields = side.into_iter().zip(FIELDS);
            fields.fold(0, |code, (count, (_, width))| code << width | u32::from(count))
        };
        half(self.0[0]) << Self::HALF | half(self.0[1])
    }

    /// For each half of a code, Black's first, whether a line with it could show material of at
    /// most these counts.
    pub(crate) fn allowed_by(most: [[u8; 6]; 2]) -> [Vec<bool>; 2] {
        [most[1], most[0]].map(|most| {
            let allows = |mut half: u32| {
                FIELDS.into_iter().rev().all(|(role, width)| {
                    let count = half & !(u32::MAX << width);
                    half >>= width;
                    count <= most[role.index()].into()
                })
            };
            (0..1 << Self::HALF).map(allows).collect()
        })
    }
}
