use core::ops::Deref;

use super::position::moves::Kind;
use super::position::{State, play_checked, polyglot};
use super::{Bitboard, ChessPosition, Color, Move, MoveError, Piece, Position, Role};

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
        let change = match self.position.chess_state_mut() {
            Some(state) if state.turn == Color::White => play_common(state, Color::White, legal),
            Some(state) => play_common(state, Color::Black, legal),
            None => None,
        };
        match change {
            Some(change) => self.key ^= change,
            None => self.play_rare(legal),
        }
    }

    /// Finds what a move changes by comparing the positions.
    #[inline(never)]
    fn play_rare(&mut self, legal: Move) {
        let before = *self.position.state();
        self.position.apply(legal);
        let after = self.position.state();
        let changed = before.placement.differences(&after.placement);
        self.key ^= part_of_key(&before, changed) ^ part_of_key(after, changed);
    }
}

/// Plays a move of chess that carries one piece and promotes none, and returns the change to
/// the key. The key needs to know the victim anyway, so only the sets that change are touched.
/// It is inlined once for each `mover`, which is then a constant.
#[inline(always)]
fn play_common(state: &mut State, mover: Color, legal: Move) -> Option<u64> {
    let (kind, from, to) = (legal.kind(), legal.origin(), legal.target());
    let piece = Piece::new(mover, kind.arriving_role());
    // A move of another position must not leave two pieces on a square.
    if kind > Kind::DOUBLE_STEP || !state.placement.pieces(mover, piece.role()).contains(from) {
        return None;
    }
    let mut change =
        polyglot::of_turn() ^ polyglot::of_piece(piece, from) ^ polyglot::of_piece(piece, to);
    if state.placement.occupied().contains(to) {
        let is_theirs = state.placement.by_color(!mover).contains(to);
        let victim = Piece::new(!mover, state.placement.role_at(to).filter(|_| is_theirs)?);
        change ^= polyglot::of_piece(victim, to);
        state.placement.toggle(victim, to.into());
        state.count_halfmove(piece, true);
    } else {
        state.count_halfmove(piece, false);
    }
    let (touched, castling) = (Bitboard::from(from) | to, state.castling);
    if !castling.is_empty() && (castling.intersects(touched) || piece.role() == Role::King) {
        let kings = state.placement.kings();
        state.revoke_castling(piece, from, to);
        change ^= polyglot::of_castling(castling ^ state.castling, kings);
    }
    state.placement.toggle(piece, touched);
    if state.en_passant.is_some() {
        change ^= polyglot::of_en_passant(state.en_passant.take());
    }
    if kind == Kind::DOUBLE_STEP {
        state.note_double_step(mover, from, to, true);
        change ^= polyglot::of_en_passant(state.en_passant);
    }
    state.pass_turn(mover);
    Some(change)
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
