use std::sync::LazyLock;

use rankfile::chess::{File, Move, Position, Rank, Role, Square};

/// The number of different moves: those of a queen or a knight, and the promotions.
pub const MOVE_COUNT: usize = 1968;

/// In the order of their letters, which is that of the list.
const PROMOTIONS: [Role; 4] = [Role::Bishop, Role::Knight, Role::Queen, Role::Rook];

struct Vocabulary {
    texts: Vec<String>,
    /// By origin and target, the place of the move. Its promotions follow it.
    places: [[u16; 64]; 64],
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let by_name =
        || File::ALL.into_iter().flat_map(|file| Rank::ALL.map(|rank| Square::new(file, rank)));
    let mut all = Vocabulary { texts: Vec::with_capacity(MOVE_COUNT), places: [[0; 64]; 64] };
    for (from, to) in by_name().flat_map(|from| by_name().map(move |to| (from, to))) {
        let files = from.file().index().abs_diff(to.file().index());
        let ranks = from.rank().index().abs_diff(to.rank().index());
        if from != to && (files == ranks || matches!(files * ranks, 0 | 2)) {
            all.places[from.index()][to.index()] = all.texts.len() as u16;
            all.texts.push(format!("{from}{to}"));
            if files <= 1 && ranks == 1 && matches!(to.rank().index(), 0 | 7) {
                let letters = PROMOTIONS.map(|role| role.letter().to_ascii_lowercase());
                all.texts.extend(letters.map(|letter| format!("{from}{to}{letter}")));
            }
        }
    }
    all
});

impl Vocabulary {
    #[inline(always)]
    fn number(&self, played: Move) -> Option<u16> {
        // An encoding is a kind, an origin and a target. The first kinds only carry a piece.
        const PLAIN_KINDS: u16 = 7;
        let code = played.encode();
        if code >> 12 >= PLAIN_KINDS {
            return self.rare_number(played);
        }
        Some(self.places.as_flattened()[usize::from(code & 0xfff)])
    }

    #[inline(never)]
    fn rare_number(&self, played: Move) -> Option<u16> {
        let text = played.uci();
        let (from, to): (Square, Square) = (text[..2].parse().ok()?, text[2..4].parse().ok()?);
        let promotion = match played.promotion() {
            Some(role) => 1 + PROMOTIONS.iter().position(|&it| it == role)? as u16,
            None => 0,
        };
        Some(self.places[from.index()][to.index()] + promotion)
    }
}

/// The number of a move. A null move, a drop and a promotion to a king have none.
#[inline]
pub fn encode_move(played: Move) -> Option<u16> {
    VOCABULARY.number(played)
}

/// The UCI text of the move with this number, which [`Position::parse_uci`] reads.
pub fn decode_move(number: u16) -> Option<&'static str> {
    VOCABULARY.texts.get(usize::from(number)).map(String::as_str)
}

/// Overwrites `mask` so that it is 1 at the numbers of the legal moves, and 0 elsewhere.
pub fn encode_legal_moves(position: &Position, mask: &mut [u8; MOVE_COUNT]) {
    let (moves, vocabulary) = (position.legal_moves(), &*VOCABULARY);
    mask.fill(0);
    for number in moves.iter().filter_map(|&legal| vocabulary.number(legal)) {
        mask[usize::from(number)] = 1;
    }
}
