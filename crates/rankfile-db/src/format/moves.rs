//! A main line in about a byte a move, which is decoded without generating moves.
//!
//! Each side has sixteen slots, and each slot holds a piece and its square. A byte's high half
//! names a slot, and its low half one of the fifteen shortest moves of that piece from there.
//! Otherwise the low half is [`ESCAPE`], and the move follows in two bytes. A captured piece keeps
//! its slot and merely never moves again, so no rule of any variant is needed here.

use std::sync::LazyLock;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{CastlingSide, Color, File, Move, Placement, Role, Setup, Square};

use super::facts::Facts;
use super::numbers::{put_bytes, take_text};

const ESCAPE: u8 = 15;
/// What a slot holds: a role, or this for a black pawn, times 64, and a square.
const BLACK_PAWN: usize = 6;
const STATES: usize = 512;
const _: () = assert!(Move::ENCODING_VERSION == 1);

struct Tables {
    /// For each state and low half, the move.
    moves: [[Move; 16]; STATES],
    /// For each move's code, its low half.
    halves: [u8; 1 << 16],
}

static TABLES: LazyLock<Box<Tables>> = LazyLock::new(|| {
    let (moves, halves) = ([[Move::NULL; 16]; STATES], [ESCAPE; 1 << 16]);
    let mut tables = Box::new(Tables { moves, halves });
    let is_usual = |it: &Move| !it.is_drop() && *it != Move::NULL && it.castling_rook().is_none();
    let (mut all, others): (Vec<_>, Vec<_>) =
        (0..=u16::MAX).filter_map(Move::decode).partition(is_usual);
    all.sort_by_cached_key(|it| {
        let files = it.from().file().index().abs_diff(it.to().file().index());
        files.max(it.from().rank().index().abs_diff(it.to().rank().index()))
    });
    let is_orthodox = |it: &Move| it.castling_rook().is_some() && it.uci() != it.uci_chess960();
    all.extend(others.into_iter().filter(is_orthodox));
    let mut counts = [0; STATES];
    for played in all {
        let mover =
            if played.to().index() > played.from().index() { Color::White } else { Color::Black };
        let from = usize::from(state(mover, played.role(), played.from()));
        if counts[from] < ESCAPE {
            tables.moves[from][usize::from(counts[from])] = played;
            tables.halves[usize::from(played.encode())] = counts[from];
            counts[from] += 1;
        }
    }
    tables
});

#[inline]
fn state(color: Color, role: Role, square: Square) -> u16 {
    let kind = if (color, role) == (Color::Black, Role::Pawn) { BLACK_PAWN } else { role.index() };
    (64 * kind + square.index()) as u16
}

#[inline]
fn state_after(mover: Color, played: Move) -> u16 {
    state(mover, played.promotion().unwrap_or(played.role()), played.to())
}

/// The origin and the target, if a move only carries one piece from the one to the other.
#[inline(always)]
pub(crate) fn plain_squares(played: Move) -> Option<(Square, Square)> {
    const FIRST_PROMOTION: usize = 7 << 12;
    let code = Some(usize::from(played.encode())).filter(|&code| code < FIRST_PROMOTION)?;
    Square::from_index(code / 64 % 64).zip(Square::from_index(code % 64))
}

/// Where a castling puts its rook.
pub(crate) fn rook_target(castling: Move) -> Square {
    let is_kingside = castling.castling_side() == Some(CastlingSide::Kingside);
    Square::new(if is_kingside { File::F } else { File::D }, castling.from().rank())
}

/// The slots of the side that moves first, and then of the other.
#[derive(Clone, Copy)]
struct Slots {
    states: [u16; 32],
    first_mover: Color,
}

static USUAL_SLOTS: LazyLock<Slots> = LazyLock::new(|| Slots::of(&VariantPosition::default()));

impl Slots {
    #[inline]
    fn new(start: &VariantPosition) -> Self {
        let is_usual = *start.placement() == Placement::START;
        if is_usual && start.turn() == Color::White { *USUAL_SLOTS } else { Self::of(start) }
    }

    fn of(start: &VariantPosition) -> Self {
        let (mut states, first_mover) = ([STATES as u16 - 1; 32], start.turn());
        for (slots, color) in states.chunks_mut(16).zip([first_mover, !first_mover]) {
            let pieces = start.placement().iter().filter(|(_, piece)| piece.color() == color);
            for (slot, (square, piece)) in slots.iter_mut().zip(pieces) {
                *slot = state(color, piece.role(), square);
            }
        }
        Self { states, first_mover }
    }

    /// `side` is the mover's first slot.
    fn mover(&self, side: usize) -> Color {
        if side == 0 { self.first_mover } else { !self.first_mover }
    }

    #[inline]
    fn find(&self, side: usize, wanted: u16) -> Option<usize> {
        (side..side + 16).find(|&slot| self.states[slot % 32] == wanted)
    }

    #[cold]
    fn move_rook(&mut self, side: usize, castling: Move, rook: Square) {
        let mover = self.mover(side);
        if let Some(slot) = self.find(side, state(mover, Role::Rook, rook)) {
            self.states[slot] = state(mover, Role::Rook, rook_target(castling));
        }
    }

    #[inline]
    fn note(&mut self, slot: usize, played: Move, after: u16) {
        self.states[slot] = after;
        if let Some(rook) = played.castling_rook() {
            self.move_rook(slot & 16, played, rook);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Encoder {
    slots: Slots,
    /// For each square, the slot of the piece that last moved there.
    last_slots: [u8; 64],
    side: usize,
    /// By side and by the kind in a plain move's code: the state of its piece on the first square.
    first_states: [[u16; 8]; 2],
    tables: &'static Tables,
}

impl Default for Encoder {
    fn default() -> Self {
        static USUAL: LazyLock<Encoder> = LazyLock::new(|| Encoder::new(&Default::default()));
        USUAL.clone()
    }
}

impl Encoder {
    pub(crate) fn new(start: &VariantPosition) -> Self {
        let (slots, mut last_slots) = (Slots::new(start), [0; 64]);
        (0..)
            .zip(slots.states)
            .for_each(|(slot, state)| last_slots[usize::from(state) % 64] = slot);
        let first_states = [start.turn(), !start.turn()]
            .map(|color| std::array::from_fn(|kind| state(color, Role::ALL[kind % 6], Square::A1)));
        Self { slots, last_slots, side: 0, first_states, tables: &TABLES }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, played: Move, out: &mut Vec<u8>) {
        let (code, side) = (usize::from(played.encode()), self.side & 16);
        if let Some((from, to)) = plain_squares(played) {
            let (first, half) =
                (self.first_states[side / 16][code >> 12], self.tables.halves[code]);
            let slot = side | usize::from(self.last_slots[from.index()] % 16);
            if self.slots.states[slot] == first + from.index() as u16 && half != ESCAPE {
                self.slots.states[slot] = first + to.index() as u16;
                (self.last_slots[to.index()], self.side) = (slot as u8, side ^ 16);
                return out.push((slot << 4) as u8 | half);
            }
        }
        self.push_any(played, out);
    }

    #[inline(never)]
    fn push_any(&mut self, played: Move, out: &mut Vec<u8>) {
        let (side, mover) = (self.side, self.slots.mover(self.side));
        let from = state(mover, played.role(), played.from());
        let half = self.tables.halves[usize::from(played.encode())];
        let after = state_after(mover, played);
        let likely = side & 16 | usize::from(self.last_slots[played.from().index()] % 16);
        let found = Some(likely).filter(|&slot| self.slots.states[slot] == from);
        match found.or_else(|| self.slots.find(side, from)) {
            Some(slot) if half != ESCAPE => {
                out.push((slot << 4) as u8 | half);
                self.last_slots[played.to().index()] = slot as u8;
                self.slots.note(slot, played, after);
            }
            found => {
                // A piece that has no slot takes any.
                let slot = found.unwrap_or(side + played.to().index() % 16);
                out.push((slot << 4) as u8 | ESCAPE);
                out.extend(played.encode().to_le_bytes());
                self.slots.note(slot, played, after);
            }
        }
        self.side ^= 16;
    }
}

/// The moves of some bytes. It ends early at any that are no move.
pub(crate) struct Decoder<'a> {
    bytes: &'a [u8],
    slots: Slots,
    side: usize,
    tables: &'static Tables,
}

impl<'a> Decoder<'a> {
    #[inline]
    pub(crate) fn new(start: &VariantPosition, bytes: &'a [u8]) -> Self {
        Self { bytes, slots: Slots::new(start), side: 0, tables: &TABLES }
    }

    #[inline(never)]
    fn next_rare(&mut self, byte: u8) -> Option<Move> {
        let slot = self.side & 16 | usize::from(byte >> 4);
        let played = if byte & 15 == ESCAPE {
            let code = self.bytes.split_off(..2)?;
            Move::decode(u16::from_le_bytes([code[0], code[1]]))?
        } else {
            self.tables.moves[usize::from(self.slots.states[slot]) % STATES][usize::from(byte & 15)]
        };
        self.slots.note(slot, played, state_after(self.slots.mover(self.side), played));
        self.side ^= 16;
        Some(played)
    }
}

impl Iterator for Decoder<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let byte = *self.bytes.split_off_first()?;
        let state = &mut self.slots.states[self.side & 16 | usize::from(byte >> 4)];
        let played = self.tables.moves[usize::from(*state) % STATES][usize::from(byte & 15)];
        let Some((_, to)) = plain_squares(played) else { return self.next_rare(byte) };
        (*state, self.side) = (*state & !63 | to.index() as u16, self.side ^ 16);
        Some(played)
    }
}

/// Plays a stored move. That of chess is inlined, which the choice among all variants is too large for.
#[inline(always)]
pub(crate) fn play(position: &mut VariantPosition, played: Move) {
    match position {
        VariantPosition::Chess(position) => position.play_unchecked(played),
        _ => play_variant(position, played),
    }
}

#[inline(never)]
fn play_variant(position: &mut VariantPosition, played: Move) {
    position.play_unchecked(played);
}

/// How many moves some bytes hold.
pub(crate) fn count_moves(bytes: &[u8]) -> usize {
    let (mut at, mut moves) = (0, 0);
    while let Some(escape) =
        bytes.get(at..).and_then(|it| it.iter().position(|byte| byte & 15 == ESCAPE))
    {
        (at, moves) = (at + escape + 3, moves + escape + 1);
    }
    moves + bytes.len().saturating_sub(at)
}

/// What a game starts from. Unless it is the usual, it is stored before the moves.
pub(crate) enum Start {
    Position { position: VariantPosition, is_chess960: bool },
    Diagram(Setup),
}

impl Start {
    const DIAGRAM: &str = "diagram";

    #[inline]
    pub(crate) fn usual() -> Self {
        Self::Position { position: VariantPosition::default(), is_chess960: false }
    }

    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        let (rules, is_chess960, fen) = match self {
            Self::Position { position, is_chess960 } => {
                (position.variant().name(), *is_chess960, position.fen())
            }
            Self::Diagram(setup) => (Self::DIAGRAM, false, setup.fen()),
        };
        out.push(is_chess960.into());
        put_bytes(out, rules.as_bytes());
        put_bytes(out, fen.as_bytes());
    }

    pub(crate) fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let is_chess960 = *bytes.split_off_first()? != 0;
        let (rules, fen) = (take_text(bytes)?, take_text(bytes)?);
        if rules == Self::DIAGRAM {
            return Setup::from_fen(fen).ok().map(Self::Diagram);
        }
        let position = VariantPosition::from_fen(rules.parse::<Variant>().ok()?, fen).ok()?;
        Some(Self::Position { position, is_chess960 })
    }
}

/// Parts a stored line into its start and the bytes of its moves.
#[inline]
pub(crate) fn split_line(facts: Facts, mut bytes: &[u8]) -> Option<(Start, &[u8])> {
    let start =
        if facts.has(Facts::HAS_OWN_START) { Start::decode(&mut bytes)? } else { Start::usual() };
    Some((start, bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tables are worked out from `Move::decode`, and stored games rely on every entry.
    #[test]
    fn the_tables_are_those_of_version_1() {
        let bytes = TABLES.moves.iter().flatten().flat_map(|played| played.encode().to_le_bytes());
        assert_eq!(crc32fast::hash(&bytes.collect::<Vec<_>>()), 1_014_514_471);
    }
}
