use crate::chess::position::{Extras, State, attacks, polyglot, validate};
use crate::chess::variant::{Variant, VariantPosition};
use crate::chess::{Bitboard, Color, Piece, Placement, Position, Role, Setup, Square};

/// An 8x8 board that need not be a valid position, for a board editor or a lesson: it may have
/// any number of kings, and plays any move. Where it is valid, its answers are a position's.
///
/// The fields are public because nothing ties them together: each may be set on its own.
/// Moves are listed in the order of python-chess, whose `Board` this can stand in for.
///
/// ```
/// use rankfile::chess::variant::Variant;
/// use rankfile::chess::{Bitboard, Color, LenientBoard, LenientMove, Piece, Role, Square};
///
/// let mut board = LenientBoard::empty(Variant::Chess);
/// board.place(Square::A1, Piece::new(Color::White, Role::Knight), false);
/// assert_eq!(board.legal_moves(Bitboard::FULL, Bitboard::FULL).len(), 2);
/// assert_eq!(board.position(), None);
///
/// board.play(LenientMove::between(Square::A1, Square::H8));
/// assert_eq!(board.setup().unwrap().fen(), "7N/8/8/8/8/8/8/8 b - - 1 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LenientBoard {
    /// The squares of each role, by [`Role::index`].
    pub roles: [Bitboard; 6],
    /// The squares of each side, by [`Color::index`].
    pub colors: [Bitboard; 2],
    /// The pieces that were pawns.
    pub promoted: Bitboard,
    /// The squares that are said to hold a rook with the right to castle.
    pub castling: Bitboard,
    /// The halfmove clock.
    pub halfmove_clock: u32,
    /// The number of the move.
    pub fullmove_number: u32,
    /// The side to move.
    pub turn: Color,
    /// Set after every double step, whether or not a pawn can capture.
    pub en_passant: Option<Square>,
    /// Crazyhouse: the pieces in hand, by colour and role.
    pub pockets: [[u8; 6]; 2],
    /// Three-check: the checks that each side must still give.
    pub remaining_checks: [i8; 2],
    /// The rules. Antichess with castling rights is played as Suicide and Giveaway are.
    pub variant: Variant,
    /// Whether castling is that of Chess960, written as the king taking its rook.
    pub is_chess960: bool,
}

impl LenientBoard {
    /// A board with no pieces and White to move.
    pub fn empty(variant: Variant) -> Self {
        Self::from_setup(variant, &Setup::default())
    }

    /// The board that `setup` describes. It is Chess960 if its castling rights need that.
    #[inline]
    pub fn from_setup(variant: Variant, setup: &Setup) -> Self {
        let Setup { state, extras } = setup;
        Self {
            roles: Role::ALL.map(|role| state.placement.by_role(role)),
            colors: Color::ALL.map(|color| state.placement.by_color(color)),
            promoted: extras.promoted,
            castling: state.castling,
            halfmove_clock: state.halfmoves,
            fullmove_number: state.fullmoves.max(1),
            turn: state.turn,
            en_passant: state.en_passant,
            pockets: extras.pockets.unwrap_or_default(),
            remaining_checks: extras.remaining_checks.unwrap_or([3; 2]).map(u8::cast_signed),
            variant,
            is_chess960: setup
                .chess960_castling_rights()
                .intersects(validate::backed_castling(state)),
        }
    }

    /// The squares that hold a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// The squares of both sides' pieces of one kind.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.roles[role.index()]
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The kind of piece on a square.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        let bit = |role: Role| (self.by_role(role).bits() >> square.index() & 1) << role.index();
        let held: u64 = Role::ALL.into_iter().map(bit).sum();
        Role::ALL.get(held.trailing_zeros() as usize).copied()
    }

    /// Whose piece is on a square.
    pub fn color_at(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.by_color(color).contains(square))
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        Some(Piece::new(self.color_at(square)?, self.role_at(square)?))
    }

    /// Empties these squares.
    #[inline]
    pub fn clear(&mut self, squares: Bitboard) {
        self.roles = self.roles.map(|set| set & !squares);
        self.colors = self.colors.map(|set| set & !squares);
        self.promoted &= !squares;
    }

    /// Puts `piece` on `square`, in place of whatever stood there.
    #[inline]
    pub fn place(&mut self, square: Square, piece: Piece, is_promoted: bool) {
        self.clear(square.into());
        self.roles[piece.role().index()] |= square;
        self.colors[piece.color().index()] |= square;
        if is_promoted {
            self.promoted |= square;
        }
    }

    /// Replaces all the pieces, and leaves the rest.
    pub fn set_placement(&mut self, placement: &Placement, promoted: Bitboard) {
        self.roles = Role::ALL.map(|role| placement.by_role(role));
        self.colors = Color::ALL.map(|color| placement.by_color(color));
        self.promoted = promoted;
    }

    /// The kings that can be in check.
    #[inline]
    pub(super) fn royals(&self, color: Color) -> Bitboard {
        self.pieces(color, Role::King) & !self.effective_promoted()
    }

    /// The king of a side that has exactly one.
    #[inline]
    pub fn king(&self, color: Color) -> Option<Square> {
        let kings = self.royals(color);
        kings.first().filter(|&king| kings == king.into())
    }

    /// The squares that the piece on `square` attacks or defends.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        self.piece_at(square)
            .map_or(Bitboard::EMPTY, |piece| piece.attacks(square, self.occupied()))
    }

    /// The pieces of `by` that attack `square`, if sliders are stopped by `occupied`.
    pub fn attackers(&self, by: Color, square: Square, occupied: Bitboard) -> Bitboard {
        Placement::unchecked(self.roles, self.colors).attackers_given(square, by, occupied)
    }

    /// The line that `square` is pinned to, or the whole board.
    pub fn pin(&self, color: Color, square: Square) -> Bitboard {
        let line_to = |king| {
            let (line, occupied) = (Bitboard::line(king, square), self.occupied() | square);
            (self.attackers(!color, king, Bitboard::EMPTY) & line)
                .into_iter()
                .any(|sniper| attacks::between(king, sniper) & occupied == square.into())
                .then_some(line)
        };
        let kings =
            if self.variant == Variant::Antichess { Bitboard::EMPTY } else { self.royals(color) };
        kings.into_iter().filter_map(line_to).fold(Bitboard::FULL, |all, line| all & line)
    }

    /// Where the pieces stand, unless `roles` and `colors` contradict each other.
    #[inline]
    pub fn placement(&self) -> Option<Placement> {
        Placement::from_bitboards(self.roles, self.by_color(Color::White))
            .filter(|placement| placement.by_color(Color::Black) == self.by_color(Color::Black))
    }

    /// What the FEN would say, with only the castling rights that have their king and rook.
    /// It is `None` as [`placement`](Self::placement) is. To learn why a board is not valid,
    /// give this to [`VariantPosition::from_setup`].
    #[inline]
    pub fn setup(&self) -> Option<Setup> {
        let Self {
            halfmove_clock: halfmoves, fullmove_number: fullmoves, turn, en_passant, ..
        } = *self;
        let (placement, castling) = (self.placement()?, self.clean_castling_rights());
        let state =
            State { placement, castling, halfmoves, fullmoves, turn, en_passant, ..State::EMPTY };
        let mut extras = Extras::NONE;
        match self.variant {
            Variant::Crazyhouse => {
                (extras.pockets, extras.promoted) = (Some(self.pockets), self.promoted);
            }
            Variant::ThreeCheck => {
                extras.remaining_checks = Some(self.remaining_checks.map(|n| n.clamp(0, 3) as u8));
            }
            _ => {}
        }
        Some(Setup { state, extras })
    }

    /// The position, if this is valid chess or Chess960.
    #[inline]
    pub fn chess(&self) -> Option<Position> {
        (self.variant == Variant::Chess).then(|| Position::from_setup(&self.setup()?).ok())?
    }

    /// The position, if this is a valid one of its variant.
    pub fn position(&self) -> Option<VariantPosition> {
        let setup = self.setup()?;
        let is_suicide = self.variant == Variant::Antichess && !setup.castling_rights().is_empty();
        VariantPosition::from_setup(self.variant, &setup).ok().filter(|_| !is_suicide)
    }

    /// The Zobrist hash of Polyglot opening books. Pockets and check counters are not part of it.
    pub fn polyglot_key(&self) -> u64 {
        let kings = Color::ALL.map(|color| self.royals(color));
        let en_passant = self.en_passant.filter(|&to| {
            attacks::pawn(!self.turn, to).intersects(self.pieces(self.turn, Role::Pawn))
        });
        polyglot::of_placement(&Placement::unchecked(self.roles, self.colors))
            ^ polyglot::of_castling(self.clean_castling_rights(), kings)
            ^ polyglot::of_en_passant(en_passant)
            ^ self.turn.pick(polyglot::of_turn(), 0)
    }

    /// What two positions share when one repeats the other.
    #[must_use]
    pub fn repetition_key(&self) -> Self {
        Self {
            promoted: self.effective_promoted(),
            castling: self.clean_castling_rights(),
            en_passant: self.legal_en_passant(),
            halfmove_clock: 0,
            fullmove_number: 1,
            is_chess960: false,
            ..*self
        }
    }
}
