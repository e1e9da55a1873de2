//! What the index files a position under. A key only brings candidates: replay decides.

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Placement, Role};

const ROLES: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

#[inline]
fn fold(left: u64, right: u64) -> u64 {
    let product =
        u128::from(left ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(right ^ 0x8bb8_4b93_962e_acc9);
    product as u64 ^ (product >> 64) as u64
}

/// The key of the pieces and the turn.
#[inline]
pub(crate) fn exact(placement: &Placement, turn: Color) -> u32 {
    let [pawns, knights, bishops, rooks, queens, kings] =
        Role::ALL.map(|role| placement.by_role(role).bits());
    // Three sets tell the six roles apart.
    let (first, second) = (pawns | bishops | queens, knights | bishops | kings);
    let (third, white) = (rooks | queens | kings, placement.by_color(Color::White).bits());
    (fold(fold(first, second), fold(third, white) ^ turn.index() as u64) >> 32) as u32
}

/// The key of the pawns' squares and the number of each other piece.
#[inline]
pub(crate) fn structure(placement: &Placement) -> u32 {
    structure_with(placement, Counts::of(placement))
}

/// The same from the counts, which are slow to make and seldom change.
#[inline]
pub(crate) fn structure_with(placement: &Placement, counts: Counts) -> u32 {
    let [white, black] = Color::ALL.map(|color| placement.pieces(color, Role::Pawn).bits());
    (fold(fold(white, black), u64::from_be_bytes(counts.pieces)) >> 32) as u32
}

/// The byte and the bit that tell whether a structure is crowded, among so many bytes.
#[inline]
pub(crate) fn crowded_bit(structure: u32, bytes: usize) -> (usize, u8) {
    (((u64::from(structure) * bytes as u64) >> u32::BITS) as usize, 1 << (structure % 8))
}

/// How many White and then Black have of each piece but the king.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pawns: [u8; 2],
    pieces: [u8; 8],
}

impl Counts {
    #[inline]
    pub(crate) fn of(placement: &Placement) -> Self {
        let count = |color, role| placement.pieces(color, role).len() as u8;
        let pieces = std::array::from_fn(|it| count(Color::ALL[it / 4], ROLES[1 + it % 4]));
        Self { pawns: Color::ALL.map(|color| count(color, Role::Pawn)), pieces }
    }
}

/// Whether a move only takes a pawn forward, and so leaves the material as it was.
#[inline]
pub(crate) fn is_pawn_push(played: Move) -> bool {
    played.role() == Role::Pawn
        && played.promotion().is_none()
        && !played.is_drop()
        && played.from().file() == played.to().file()
}

/// False if a move has left the pawns and the material as they were.
#[inline]
pub(crate) fn may_change_structure(played: Move, after: &VariantPosition) -> bool {
    after.halfmove_clock() == 0 || played.is_drop()
}

/// Whether these are one position, whatever their move counters.
#[inline]
pub(crate) fn is_same(left: &VariantPosition, right: &VariantPosition) -> bool {
    left.placement().occupied() == right.placement().occupied()
        && left.variant() == right.variant()
        && left.repetition_key() == right.repetition_key()
}

/// The fewest of each piece that a main line ever has, up to 7 pawns and 3 of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fewest(Counts);

impl Fewest {
    const WIDTHS: [u32; 5] = [3, 2, 2, 2, 2];
    pub(crate) const ALL: Self = Self(Counts { pawns: [7; 2], pieces: [3; 8] });

    #[inline]
    pub(crate) fn see(&mut self, counts: Counts) {
        let Counts { pawns, pieces } = self.0;
        self.0.pawns = std::array::from_fn(|it| pawns[it].min(counts.pawns[it]));
        self.0.pieces = std::array::from_fn(|it| pieces[it].min(counts.pieces[it]));
    }

    pub(crate) fn encode(self) -> u32 {
        let sides = self.0.pawns.iter().zip(self.0.pieces.chunks(4));
        let counts = sides.flat_map(|(pawns, pieces)| [pawns].into_iter().chain(pieces));
        let fields = counts.zip(Self::WIDTHS.into_iter().cycle());
        fields.fold(0, |code, (&count, width)| code << width | u32::from(count))
    }

    /// For each half of a code, Black's first, whether a line with it could show material of at
    /// most these counts.
    pub(crate) fn allowed_by(most: [[u8; 6]; 2]) -> [Vec<bool>; 2] {
        [most[1], most[0]].map(|most| {
            let allows = |mut half: u32| {
                ROLES.into_iter().zip(Self::WIDTHS).rev().all(|(role, width)| {
                    let count = half & !(u32::MAX << width);
                    half >>= width;
                    count <= most[role.index()].into()
                })
            };
            (0..1 << Self::HALF).map(allows).collect()
        })
    }

    /// The bits of one colour.
    pub(crate) const HALF: u32 = 11;
}
