use core::fmt;

use super::{CastlingSide, attacks};
use crate::chess::{Bitboard, Color, File, Piece, Role, Square, Uci};

/// A move on the 8x8 board, in two bytes. Get one from a position's
/// [`legal_moves`](super::Position::legal_moves), [`parse_san`](super::Position::parse_san) or
/// [`parse_uci`](super::Position::parse_uci). It prints as UCI.
///
/// ```
/// use rankfile::chess::{Position, Role, Square};
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// let castling = position.parse_san("O-O")?;
/// assert_eq!((castling.role(), castling.to()), (Role::King, Square::G1));
/// assert_eq!(castling.uci(), "e1g1");
/// assert_eq!(castling.uci_chess960(), "e1h1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(u16);

/// The top four bits of a move. A move's bits are its [encoding](Move::encode), which is stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(u16);

impl Kind {
    // 0 to 5 are the plain moves of each role, and 7 to 11 the promotions to each.
    pub(crate) const DOUBLE_STEP: Self = Self(6);
    pub(crate) const EN_PASSANT: Self = Self(12);
    pub(crate) const CASTLING: Self = Self(13);
    pub(crate) const DROP: Self = Self(14);
    pub(crate) const NULL: Self = Self(15);

    #[inline]
    pub(crate) const fn plain(role: Role) -> Self {
        Self(role as u16)
    }

    /// A promotion to `role`, which is not a pawn.
    #[inline]
    pub(crate) const fn promotion(role: Role) -> Self {
        Self(6 + role as u16)
    }

    /// Whether one piece goes from the origin to the target and nothing else changes.
    #[inline]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 < Self::DOUBLE_STEP.0
    }

    /// The role that stands on the target afterwards, for all but drops and null moves.
    #[inline]
    pub(crate) const fn arriving_role(self) -> Role {
        use Role::{Bishop as B, King as K, Knight as N, Pawn as P, Queen as Q, Rook as R};
        const ROLES: &[Role; 16] = &[P, N, B, R, Q, K, P, N, B, R, Q, K, P, K, P, K];
        ROLES[self.0 as usize & 15]
    }
}

impl Move {
    /// The null move of analysis, which only passes the turn. It is never legal:
    /// see [`Position::pass`](super::Position::pass).
    pub const NULL: Self = Self::new(Kind::NULL, Square::A1, Square::A1);

    #[inline]
    pub(crate) const fn new(kind: Kind, origin: Square, target: Square) -> Self {
        Self(kind.0 << 12 | (origin.index() as u16) << 6 | target.index() as u16)
    }

    #[inline]
    pub(crate) const fn drop(role: Role, target: Square) -> Self {
        Self::new(Kind::DROP, Self::drop_origin(role), target)
    }

    #[inline]
    pub(crate) const fn drop_origin(role: Role) -> Square {
        Square::from_bits(role as u32)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    #[inline]
    pub(crate) const fn kind(self) -> Kind {
        Kind(self.0 >> 12)
    }

    #[inline]
    pub(crate) const fn origin(self) -> Square {
        Square::from_bits(self.0 as u32 >> 6)
    }

    #[inline]
    pub(crate) const fn target(self) -> Square {
        Square::from_bits(self.0 as u32)
    }

    /// The square that the piece leaves. For a drop it is the same as [`to`](Self::to).
    #[inline]
    pub const fn from(self) -> Square {
        if self.is_drop() { self.target() } else { self.origin() }
    }

    /// The square that the piece lands on; in castling, the king.
    #[inline]
    pub const fn to(self) -> Square {
        match self.castling_side() {
            Some(side) => self.origin().with_file(side.king_file()),
            None => self.target(),
        }
    }

    /// The kind of piece that moves or is dropped; in castling, the king.
    #[inline]
    pub const fn role(self) -> Role {
        if self.is_drop() {
            Role::ALL[self.origin().index() % 6]
        } else if self.promotion().is_some() {
            Role::Pawn
        } else {
            self.kind().arriving_role()
        }
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline]
    pub const fn promotion(self) -> Option<Role> {
        let kind = self.kind();
        if kind.0 > Kind::DOUBLE_STEP.0 && kind.0 < Kind::EN_PASSANT.0 {
            Some(kind.arriving_role())
        } else {
            None
        }
    }

    /// The side, if this is castling.
    #[inline]
    pub const fn castling_side(self) -> Option<CastlingSide> {
        match self.castling_rook() {
            Some(rook) => Some(CastlingSide::of(self.origin(), rook)),
            None => None,
        }
    }

    /// The square that the rook leaves, if this is castling.
    #[inline]
    pub const fn castling_rook(self) -> Option<Square> {
        if self.kind().0 == Kind::CASTLING.0 { Some(self.target()) } else { None }
    }

    /// Whether this captures a pawn en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.kind().0 == Kind::EN_PASSANT.0
    }

    /// Whether this drops a piece from a pocket, in Crazyhouse.
    #[inline]
    pub const fn is_drop(self) -> bool {
        self.kind().0 == Kind::DROP.0
    }

    /// The move in UCI: `e2e4`, `e7e8q`, `N@f3`, `0000`. Castling is the king's two steps,
    /// `e1g1`, unless king or rook start where only Chess960 puts them.
    #[inline]
    pub fn uci(self) -> Uci {
        Uci::new(self, self.uci_target())
    }

    #[inline]
    pub(super) fn uci_target(self) -> Square {
        let is_orthodox =
            self.origin().file() == File::E && matches!(self.target().file(), File::A | File::H);
        if is_orthodox { self.to() } else { self.target() }
    }

    /// The move in UCI as Chess960 writes it: in castling the king takes its rook, `e1h1`.
    #[inline]
    pub fn uci_chess960(self) -> Uci {
        Uci::new(self, self.target())
    }

    /// The version of what [`encode`](Self::encode) writes. Store it once beside a file's moves.
    pub const ENCODING_VERSION: u8 = 1;

    /// The move in 16 bits, to store or to keep in a transposition table. Every release gives
    /// the same number for it, and no move is 0.
    ///
    /// Bits 0 to 5 are the target, and bits 6 to 11 the origin. Bits 12 to 15 are the kind:
    ///
    /// | Kind | Move |
    /// |---|---|
    /// | 0 to 5 | of a pawn, knight, bishop, rook, queen or king |
    /// | 6 | a pawn's double step from its second rank |
    /// | 7 to 11 | a promotion to a knight, bishop, rook, queen or king |
    /// | 12 | a capture en passant |
    /// | 13 | castling; the target is the rook |
    /// | 14 | a drop; the origin is the role, from 0 for a pawn to 4 for a queen |
    /// | 15 | the null move; both squares are 0 |
    ///
    /// ```
    /// use rankfile::chess::{Move, Position};
    ///
    /// let e4 = Position::default().parse_san("e4")?;
    /// assert_eq!(e4.encode(), 0x631c);
    /// assert_eq!(Move::decode(0x631c), Some(e4));
    /// assert_eq!(Move::decode(0), None);
    /// # Ok::<(), rankfile::chess::MoveError>(())
    /// ```
    #[inline]
    pub const fn encode(self) -> u16 {
        self.0
    }

    /// The move that [`encode`](Self::encode) gives this number, or `None` if no piece moves so.
    /// Ask [`is_legal`](super::Position::is_legal) whether a position has it.
    pub fn decode(code: u16) -> Option<Self> {
        let decoded = Self(code);
        let is_move = match decoded.kind() {
            Kind::NULL => decoded == Self::NULL,
            Kind::DROP => decoded.origin().index() < Role::King.index(),
            _ => Color::ALL.into_iter().any(|color| decoded.fits(color)),
        };
        is_move.then_some(decoded)
    }

    /// Whether a piece of `color` could make this move on some board.
    fn fits(self, color: Color) -> bool {
        let (from, to) = (self.origin(), self.target());
        let reach = attacks::of(Piece::new(color, self.role()), from, Bitboard::EMPTY);
        let rank = color.pick(from.rank_index(), 7 - from.rank_index());
        let advance = (to.index() as i32 - from.index() as i32) * color.pick(1, -1);
        let is_step = advance == 8 || reach.contains(to);
        match self.kind() {
            Kind::CASTLING => rank == 0 && from.rank() == to.rank() && from != to,
            Kind::DOUBLE_STEP => rank == 1 && advance == 16,
            Kind::EN_PASSANT => rank == 4 && reach.contains(to),
            _ if self.promotion().is_some() => rank == 6 && is_step,
            // In Horde a pawn may step twice from the first rank.
            _ if self.role() == Role::Pawn => (rank < 6 && is_step) || (rank, advance) == (0, 16),
            _ => reach.contains(to),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uci().fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
