use core::ops::Deref;

use super::position::moves::Kind;
use super::position::{State, play_checked, polyglot};
use super::variant::Variant;
use super::{Bitboard, ChessPosition, Move, MoveError, Piece, Position};

/// A position with its Zobrist hash, which each move updates. The hash is the Polyglot key.
///
/// It is used as the position inside. That has no hash of its own, so those who need none pay
/// for none. In Crazyhouse and Three-check, the key leaves out the pockets and the counters.
///
/// ```
/// use rankfile::chess::{HashedPosition, Position};
///
/// let mut position = HashedPosition::new(Position::default());
/// assert_eq!(position.polyglot_key(), 0x463b_9618_1691_fc9c);
/// position.play(position.parse_san("e4")?)?;
/// assert_eq!(position.polyglot_key(), 0x823c_9b50_fd11_4196);
/// # Ok::<(), rankfile::chess::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "Zobrist")]
pub struct HashedPosition<P = Position> {
    position: P,
    key: u64,
}

impl<P: ChessPosition> HashedPosition<P> {
    /// Works out the hash of a position.
    pub fn new(position: P) -> Self {
        Self { position, key: position.polyglot_key() }
    }

    /// The position without its hash.
    #[inline]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The Zobrist hash, which costs nothing here.
    #[inline]
    pub fn polyglot_key(&self) -> u64 {
        self.key
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If it is illegal. Nothing changes, and the error says why.
    pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
        play_checked(&mut { self.position }, chosen)?;
        self.play_unchecked(chosen);
        Ok(())
    }

    /// Plays the null move, as [`Position::pass`] does.
    ///
    /// # Errors
    /// In check, and after a variant's own ending.
    pub fn pass(&mut self) -> Result<(), MoveError> {
        { self.position }.pass()?;
        self.play_unchecked(Move::NULL);
        Ok(())
    }

    /// Plays a move that is known to be legal. Any other leaves a meaningless position and hash.
    #[inline(always)]
    pub fn play_unchecked(&mut self, legal: Move) {
        let (kind, before) = (legal.kind(), self.position.state());
        if kind > Kind::DOUBLE_STEP || self.position.variant() == Variant::Atomic {
            // By value, so that the common path can keep the position in registers.
            *self = self.after_rare(legal);
            return;
        }
        let (mover, to) = (before.turn, legal.target());
        let piece = Piece::new(mover, kind.arriving_role());
        let mut key = self.key
            ^ polyglot::of_turn()
            ^ polyglot::of_piece(piece, legal.origin())
            ^ polyglot::of_piece(piece, to)
            ^ polyglot::of_en_passant(before.en_passant);
        if before.placement.occupied().contains(to)
            && let Some(victim) = before.placement.role_at(to)
        {
            key ^= polyglot::of_piece(Piece::new(!mover, victim), to);
        }
        let (castling, kings) = (before.castling, before.placement.kings());

        self.position.apply(legal);
        let after = self.position.state();
        if after.castling != castling {
            key ^= polyglot::of_castling(castling ^ after.castling, kings);
        }
        self.key = key ^ polyglot::of_en_passant(after.en_passant);
    }

    /// Finds what a move changes by comparing the positions.
    #[inline(never)]
    fn after_rare(self, legal: Move) -> Self {
        let position = self.position.successor(legal);
        let (before, after) = (self.position.state(), position.state());
        let changed = before.placement.differences(&after.placement);
        Self {
            position,
            key: self.key ^ part_of_key(before, changed) ^ part_of_key(after, changed),
        }
    }
}

/// The key with only the pieces on `squares`.
#[inline]
fn part_of_key(state: &State, squares: Bitboard) -> u64 {
    let of_square = |square| Some(polyglot::of_piece(state.placement.piece_at(square)?, square));
    let pieces = (squares & state.placement.occupied()).into_iter().filter_map(of_square);
    pieces.fold(polyglot::of_rights(state), |key, piece| key ^ piece)
}

impl<P> Deref for HashedPosition<P> {
    type Target = P;

    #[inline]
    fn deref(&self) -> &P {
        &self.position
    }
}

impl<P: ChessPosition> From<P> for HashedPosition<P> {
    fn from(position: P) -> Self {
        Self::new(position)
    }
}

impl<P: ChessPosition + Default> Default for HashedPosition<P> {
    fn default() -> Self {
        Self::new(P::default())
    }
}
