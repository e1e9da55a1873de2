use std::sync::LazyLock;

use rankfile::chess::{File, Move, Position, Rank, Square};

/// The number of different moves: those of a queen or a knight, and the promotions.
pub const MOVE_COUNT: usize = 1968;

static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let by_name =
        || File::ALL.into_iter().flat_map(|file| Rank::ALL.map(|rank| Square::new(file, rank)));
    let mut texts = Vec::with_capacity(MOVE_COUNT);
    for (from, to) in by_name().flat_map(|from| by_name().map(move |to| (from, to))) {
        let files = from.file().index().abs_diff(to.file().index());
        let ranks = from.rank().index().abs_diff(to.rank().index());
        if from != to && (files == ranks || matches!(files * ranks, 0 | 2)) {
            texts.push(format!("{from}{to}"));
            if files <= 1 && ranks == 1 && matches!(to.rank().index(), 0 | 7) {
                texts.extend(['b', 'n', 'q', 'r'].map(|letter| format!("{from}{to}{letter}")));
            }
        }
    }
    texts
});

/// The number of a move. A null move, a drop and a promotion to a king have none.
#[inline]
pub fn encode_move(played: Move) -> Option<u16> {
    played.uci_number()
}

/// The UCI text of the move with this number, which [`Position::parse_uci`] reads.
pub fn decode_move(number: u16) -> Option<&'static str> {
    TEXTS.get(usize::from(number)).map(String::as_str)
}

/// Overwrites `mask` so that it is 1 at the numbers of the legal moves, and 0 elsewhere.
#[inline]
pub fn encode_legal_moves(position: &Position, mask: &mut [u8; MOVE_COUNT]) {
    position.mark_legal_moves(mask);
}
