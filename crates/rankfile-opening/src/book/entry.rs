use rankfile::chess::Move;

/// A book is a list of these, sorted by key. The last four bytes, for learning, are not used.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) code: u16,
    pub(super) weight: u16,
}

impl Entry {
    pub(super) const BYTES: usize = 16;

    pub(super) fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let bits = u128::from_be_bytes(bytes);
        Self { key: (bits >> 64) as u64, code: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
    }

    pub(super) fn to_bytes(self) -> [u8; Self::BYTES] {
        let Self { key, code, weight } = self;
        (u128::from(key) << 64 | u128::from(code) << 48 | u128::from(weight) << 32).to_be_bytes()
    }

    /// Whether this stands for a move. Some books have castling as the king's two steps.
    pub(super) fn is(self, legal: Move) -> bool {
        self.code == code(legal)
            || legal.castling_rook().is_some()
                && legal.uci() != legal.uci_chess960()
                && usize::from(self.code) == legal.from().index() << 6 | legal.to().index()
    }
}

/// A move as a book has it. In castling, the king takes its rook.
#[inline]
pub(super) fn code(played: Move) -> u16 {
    let target = played.castling_rook().unwrap_or(played.to());
    let promotion = played.promotion().map_or(0, |role| role.index());
    (promotion << 12 | played.from().index() << 6 | target.index()) as u16
}
