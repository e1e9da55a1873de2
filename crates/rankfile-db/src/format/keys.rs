//! What the index files a position under. A key only brings candidates: replay decides.

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Bitboard, Color, Piece, Placement, Role, Square};

/// The two keys of a position. They are the sum of a number for each piece on its square, so a
/// move changes both with a few additions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys(u64);

/// What a square holds: nothing, or one of twelve pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Occupant(u8);

impl Occupant {
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) const fn new(color: Color, role: Role) -> Self {
        Self((8 * color.index() + role.index() + 1) as u8)
    }

    #[inline]
    pub(crate) fn of(piece: Option<Piece>) -> Self {
        piece.map_or(Self::NONE, |piece| Self::new(piece.color(), piece.role()))
    }

    #[inline]
    fn number(self, square: Square) -> u64 {
        NUMBERS[usize::from(self.0 % 16)][square.index()]
    }
}

/// By occupant and square. Only a pawn's square counts in the low half.
static NUMBERS: [[u64; 64]; 16] = {
    const fn split_mix(seed: usize) -> u64 {
        let state = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
    let (mut numbers, mut index) = ([[0; 64]; 16], 64);
    while index < 16 * 64 {
        let (occupant, square) = (index / 64, index % 64);
        let low = split_mix(if occupant % 8 == 1 { index } else { occupant }) as u32;
        numbers[occupant][square] = split_mix(index) >> 32 << 32 | low as u64;
        index += 1;
    }
    numbers
};

impl Keys {
    pub(crate) fn of(placement: &Placement, turn: Color) -> Self {
        let keys = Self::default().with_changes(&Placement::EMPTY, placement);
        if turn == Color::White { keys } else { keys.passed() }
    }

    /// The key of the pieces and the turn.
    #[inline]
    pub(crate) fn exact(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The key of the pawns' squares and the number of each other piece.
    #[inline]
    pub(crate) fn structure(self) -> u32 {
        self.0 as u32
    }

    /// With the other side to move.
    #[inline]
    pub(crate) fn passed(self) -> Self {
        Self(self.0 ^ 1 << 63)
    }

    /// With another occupant on a square.
    #[inline]
    pub(crate) fn replaced(self, square: Square, old: Occupant, new: Occupant) -> Self {
        Self(self.0.wrapping_add(new.number(square).wrapping_sub(old.number(square))))
    }

    /// With the pieces of `after`, if it has those of `before`.
    #[inline]
    pub(crate) fn with_changes(self, before: &Placement, after: &Placement) -> Self {
        let in_roles = Role::ALL.map(|role| before.by_role(role) ^ after.by_role(role));
        let in_white: Bitboard = before.by_color(Color::White) ^ after.by_color(Color::White);
        let changed = in_roles.into_iter().fold(in_white, |all, some| all | some);
        changed.into_iter().fold(self, |keys, square| {
            let [old, new] = [before, after].map(|it| Occupant::of(it.piece_at(square)));
            keys.replaced(square, old, new)
        })
    }
}

/// The byte and the bit that tell whether a structure is crowded, among so many bytes.
#[inline]
pub(crate) fn crowded_bit(structure: u32, bytes: usize) -> (usize, u8) {
    (((u64::from(structure) * bytes as u64) >> u32::BITS) as usize, 1 << (structure % 8))
}

/// Whether these are one position, whatever their move counters.
#[inline]
pub(crate) fn is_same(left: &VariantPosition, right: &VariantPosition) -> bool {
    left.placement().occupied() == right.placement().occupied()
        && left.variant() == right.variant()
        && left.repetition_key() == right.repetition_key()
}

#[test]
fn the_keys_are_those_of_version_1() {
    let keys = Keys::of(&Placement::START, Color::Black);
    assert_eq!((keys.exact(), keys.structure()), (1_732_909_442, 3_603_946_932));
}
