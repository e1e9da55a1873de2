use core::fmt;

use super::attacks::{self, table};
use crate::chess::notation::fen_write;
use crate::chess::{Bitboard, ChessSquare, Color, Piece, Role, Square};

/// Where the pieces stand on the 8x8 board, in any arrangement. It prints as the first
/// field of a FEN.
///
/// ```
/// use rankfile::chess::{Color, Position, Role, Square};
///
/// let position = Position::default();
/// let placement = position.placement();
/// assert_eq!(placement.role_at(Square::D1), Some(Role::Queen));
/// assert_eq!(placement.pieces(Color::Black, Role::Pawn).len(), 8);
/// assert_eq!(placement.attackers(Square::F3, Color::White).len(), 3);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The six roles, then the two colours.
    sets: [u64; 8],
}

const COLORS: usize = 6;

/// For each piece, all ones in the two sets that it belongs to. With these a move updates
/// every set alike, without a branch, which compiles to a few vector instructions.
static MEMBERSHIP: [[[u64; 8]; 6]; 2] = table![[[0; 8]; 6]; 2, |color| table![[0; 8]; 6, |role| {
    table![0; 8, |set| if set == role || set == COLORS + color { !0 } else { 0 }]
}]];

impl Placement {
    /// The board with no pieces.
    pub const EMPTY: Self = Self { sets: [0; 8] };

    /// The pieces as a game of chess starts.
    pub const START: Self = Self {
        sets: [
            0x00ff_0000_0000_ff00,
            0x4200_0000_0000_0042,
            0x2400_0000_0000_0024,
            0x8100_0000_0000_0081,
            0x0800_0000_0000_0008,
            0x1000_0000_0000_0010,
            0x0000_0000_0000_ffff,
            0xffff_0000_0000_0000,
        ],
    };

    pub(crate) const START_ROOKS: Bitboard = Bitboard(Self::START.sets[Role::Rook.index()]);

    /// The placement with these squares for each role, in the order of [`Role::ALL`]. The pieces
    /// on `white` are White's and the others Black's. It is `None` if two roles share a square.
    ///
    /// ```
    /// use rankfile::chess::{Bitboard, Color, Placement, Role};
    ///
    /// let start = Placement::START;
    /// let (roles, white) = (Role::ALL.map(|role| start.by_role(role)), start.by_color(Color::White));
    /// assert_eq!(Placement::from_bitboards(roles, white), Some(start));
    /// assert_eq!(Placement::from_bitboards([Bitboard::FULL; 6], white), None);
    /// ```
    #[inline]
    pub fn from_bitboards(roles: [Bitboard; 6], white: Bitboard) -> Option<Self> {
        let (mut seen, mut shared) = (0, 0);
        for role in roles {
            shared |= seen & role.0;
            seen |= role.0;
        }
        (shared == 0).then(|| Self::from_sets(roles.map(|role| role.0), white.0))
    }

    /// The squares that hold a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color(Color::White) | self.by_color(Color::Black)
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        Bitboard(self.sets[COLORS + color.index()])
    }

    /// The squares of both sides' pieces of one kind.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        Bitboard(self.sets[role.index()])
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The square of a side's king; the first, if it has several.
    #[inline]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.pieces(color, Role::King).first()
    }

    /// The kind of piece on a square.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        let bit = |role: Role| self.sets[role.index()] >> square.index() & 1;
        let number: u64 = Role::ALL.into_iter().map(|role| bit(role) * (role as u64 + 1)).sum();
        Role::ALL.get((number as usize).wrapping_sub(1)).copied()
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let is_white = self.by_color(Color::White).contains(square);
        Some(Piece::new(if is_white { Color::White } else { Color::Black }, self.role_at(square)?))
    }

    /// Puts `piece` on `square`, and returns what stood there.
    pub fn place(&mut self, square: Square, piece: Piece) -> Option<Piece> {
        let replaced = self.piece_at(square);
        self.replace(square.into(), square.into(), piece);
        replaced
    }

    /// Empties `square`, and returns what stood there.
    pub fn remove(&mut self, square: Square) -> Option<Piece> {
        let removed = self.piece_at(square);
        self.clear(square.into());
        removed
    }

    /// Every piece with its square, from a1 to h8.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// All 64 squares with the kind of piece on each, from a1 to h8.
    pub fn squares(&self) -> impl Iterator<Item = ChessSquare> {
        Square::all()
            .map(|square| ChessSquare::new(square.file(), square.rank(), self.role_at(square)))
    }

    /// The squares that the piece on `square` attacks or defends.
    #[inline]
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        self.piece_at(square)
            .map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, self.occupied()))
    }

    /// The pieces of `by` that attack or defend `square`, pinned ones included.
    #[inline]
    pub fn attackers(&self, square: Square, by: Color) -> Bitboard {
        self.attackers_given(square, by, self.occupied())
    }

    /// The pieces of `color` that stand alone between their king and an enemy's line.
    pub fn pinned(&self, color: Color) -> Bitboard {
        self.king(color).map_or(Bitboard::EMPTY, |king| {
            self.slider_blockers(king, !color) & self.by_color(color)
        })
    }

    /// The enemy piece that pins the piece on `square` to its king.
    pub fn pinner(&self, square: Square) -> Option<Square> {
        let color = self.piece_at(square)?.color();
        let king = self.king(color)?;
        (self.snipers(king, !color).into_iter())
            .find(|&sniper| attacks::between(king, sniper) & self.occupied() == square.into())
    }

    /// Whether `color` lacks the pieces to give mate in chess, even with the other side's help.
    ///
    /// ```
    /// use rankfile::chess::{Color, Placement};
    ///
    /// assert!(Placement::EMPTY.has_insufficient_material(Color::White));
    /// assert!(!Placement::START.has_insufficient_material(Color::White));
    /// ```
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        super::material::cannot_mate(self, color)
    }

    /// The attackers of `square` if the sliders were stopped by `occupied` instead.
    #[inline(always)]
    pub(crate) fn attackers_given(
        &self,
        square: Square,
        by: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        let reach = (attacks::bishop(square, occupied), attacks::rook(square, occupied));
        self.attackers_along(square, by, reach)
    }

    /// The attackers of `square`, given what a bishop and a rook would attack from there.
    #[inline(always)]
    pub(crate) fn attackers_along(
        &self,
        square: Square,
        by: Color,
        (diagonal, straight): (Bitboard, Bitboard),
    ) -> Bitboard {
        let attackers = attacks::pawn(!by, square) & self.by_role(Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King)
            | diagonal & self.diagonal_sliders()
            | straight & self.straight_sliders();
        attackers & self.by_color(by)
    }

    /// The sliders of `by` that would attack `square` on an empty board.
    #[inline]
    pub(crate) fn snipers(&self, square: Square, by: Color) -> Bitboard {
        self.by_color(by)
            & (attacks::diagonal_rays(square) & self.diagonal_sliders()
                | attacks::straight_rays(square) & self.straight_sliders())
    }

    /// The pieces of either side that stand alone between `square` and a slider of `by`.
    #[inline]
    pub(crate) fn slider_blockers(&self, square: Square, by: Color) -> Bitboard {
        let mut slider_blockers = Bitboard::EMPTY;
        for sniper in self.snipers(square, by) {
            let blockers = attacks::between(square, sniper) & self.occupied();
            slider_blockers |= blockers.only_if(!blockers.has_several());
        }
        slider_blockers
    }

    #[inline]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// Empties `cleared`, then puts `piece` on `filled`, which lies within it.
    #[inline(always)]
    pub(crate) fn replace(&mut self, cleared: Bitboard, filled: Bitboard, piece: Piece) {
        let membership = &MEMBERSHIP[piece.color().index()][piece.role().index()];
        for (set, member) in self.sets.iter_mut().zip(membership) {
            *set = *set & !cleared.0 | filled.0 & member;
        }
    }

    /// Takes `piece` off those of `squares` that hold it, and puts it on the others, which are empty.
    #[inline]
    pub(crate) fn toggle(&mut self, piece: Piece, squares: Bitboard) {
        self.sets[piece.role().index()] ^= squares.0;
        self.sets[COLORS + piece.color().index()] ^= squares.0;
    }

    #[inline]
    pub(crate) fn clear(&mut self, squares: Bitboard) {
        for set in &mut self.sets {
            *set &= !squares.0;
        }
    }

    /// White's kings and Black's.
    #[inline]
    pub(crate) fn kings(&self) -> [Bitboard; 2] {
        [self.pieces(Color::White, Role::King), self.pieces(Color::Black, Role::King)]
    }

    /// The squares that do not hold the same in both.
    #[inline]
    pub(crate) fn differences(&self, other: &Self) -> Bitboard {
        Bitboard(
            self.sets.iter().zip(other.sets).fold(0, |all, (ours, theirs)| all | ours ^ theirs),
        )
    }

    /// Sets that may contradict each other, to ask about attacks alone.
    #[inline]
    pub(crate) fn unchecked(roles: [Bitboard; 6], colors: [Bitboard; 2]) -> Self {
        let ([pawns, knights, bishops, rooks, queens, kings], [white, black]) = (roles, colors);
        let sets = [pawns, knights, bishops, rooks, queens, kings, white, black];
        Self { sets: sets.map(Bitboard::bits) }
    }

    /// The placement with these squares for each role, which do not overlap, and for White.
    #[inline]
    pub(crate) fn from_sets(roles: [u64; 6], white: u64) -> Self {
        let occupied = roles.iter().fold(0, |all, role| all | role);
        let [pawns, knights, bishops, rooks, queens, kings] = roles;
        Self {
            sets: [
                pawns,
                knights,
                bishops,
                rooks,
                queens,
                kings,
                occupied & white,
                occupied & !white,
            ],
        }
    }
}

/// For vector code: pawns, knights, bishops and rooks; then queens, kings, White and Black.
#[cfg(x86_simd)]
impl Placement {
    #[inline(always)]
    pub(crate) fn sets(&self) -> &[[u64; 4]] {
        self.sets.as_chunks().0
    }

    /// All ones in the sets that a piece belongs to.
    #[inline(always)]
    pub(crate) fn sets_of(piece: Piece) -> &'static [[u64; 4]] {
        MEMBERSHIP[piece.color().index()][piece.role().index()].as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn with_sets([[a, b, c, d], [e, f, g, h]]: [[u64; 4]; 2]) -> Self {
        Self { sets: [a, b, c, d, e, f, g, h] }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fen_write::placement(self).fmt(f)
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Placement({self})")
    }
}
