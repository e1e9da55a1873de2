use super::parts::*;

/// Crazyhouse: a captured piece changes sides, and may be dropped back instead of a move.
/// A promoted piece is captured as a pawn. There is no 50- or 75-move rule.
///
/// Its FEN has the pockets in brackets, and `~` after a promoted piece. Pockets as a ninth
/// rank are read too. A drop is `N@f3`.
#[derive(Clone, Copy)]
pub struct Crazyhouse {
    state: State,
    pockets: [[u8; 6]; 2],
    promoted: Bitboard,
}

position_constructors!(Crazyhouse);
position_api!(Crazyhouse);

impl Crazyhouse {
    /// How many such pieces their side has in hand.
    #[inline]
    pub fn pocket(&self, piece: Piece) -> u8 {
        self.pockets[piece.color().index()][piece.role().index()]
    }

    /// The pieces that were pawns.
    pub fn promoted(&self) -> Bitboard {
        self.promoted
    }

    /// How many pieces of a kind there are, on the board and in both pockets.
    fn total(&self, role: Role) -> usize {
        let in_hand: usize =
            self.pockets.iter().map(|pocket| usize::from(pocket[role.index()])).sum();
        in_hand + self.state.placement.by_role(role).len()
    }
}

impl Default for Crazyhouse {
    fn default() -> Self {
        Self { state: State::START, pockets: Default::default(), promoted: Bitboard::EMPTY }
    }
}

impl Generate for Crazyhouse {
    #[inline]
    fn shared(&self) -> &State {
        &self.state
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        let open = mover.legal_moves(sink).targets & !mover.occupied;
        let pocket = self.pockets[Mover::<WHITE>::COLOR.index()];
        if pocket == [0; 6] {
            return;
        }
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let targets = open & !Bitboard::BACK_RANKS.only_if(role == Role::Pawn);
            sink.piece_moves(
                Kind::DROP,
                Move::drop_origin(role),
                targets.only_if(pocket[role.index()] > 0),
            );
        }
    }
}

impl Ruleset for Crazyhouse {
    fn which_variant(&self) -> Variant {
        Variant::Crazyhouse
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        let pocket = &mut self.pockets[self.state.turn.index()];
        let (from, to) = (played.origin(), played.target());
        if played.is_drop() {
            let count = &mut pocket[played.role().index()];
            *count = count.saturating_sub(1);
            return self.state.play_drop(played);
        }
        if played != Move::NULL {
            if let Some(captured) = self.state.captured(played) {
                let count = &mut pocket
                    [if self.promoted.contains(to) { Role::Pawn } else { captured }.index()];
                *count = count.saturating_add(1);
            }
            let was_pawn = self.promoted.contains(from) || played.promotion().is_some();
            self.promoted =
                self.promoted & !(Bitboard::from(from) | to) | Bitboard::from(to).only_if(was_pawn);
            // A rook that a FEN marks as promoted may yet have the right to castle.
            if played.kind() == Kind::CASTLING {
                self.promoted &= !Bitboard::from(to);
            }
        }
        self.state.play(played);
    }

    /// Pieces never leave the game, so only a start with one minor piece at most is a draw.
    fn lacks_material(&self, _: Color) -> bool {
        self.promoted.is_empty()
            && [Role::Pawn, Role::Rook, Role::Queen].into_iter().all(|role| self.total(role) == 0)
            && self.total(Role::Knight) + self.total(Role::Bishop) <= 1
    }

    fn extras(&self) -> Extras {
        Extras { pockets: Some(self.pockets), promoted: self.promoted, ..Extras::NONE }
    }
}

impl Validate for Crazyhouse {
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        validate::no_check_counters(setup)?;
        let state = validate::as_chess(setup)?;
        let never_promoted =
            state.placement.by_role(Role::Pawn) | state.placement.by_role(Role::King);
        let promoted = setup.promoted() & state.placement.occupied() & !never_promoted;
        let position = Self { state, pockets: setup.extras.pockets.unwrap_or_default(), promoted };
        let kings = Color::ALL.map(|color| Piece::new(color, Role::King));
        if let Some(king) = kings.into_iter().find(|&king| position.pocket(king) > 0) {
            return Err(PositionErrorKind::ForbiddenPiece(king).into());
        }
        if Role::ALL.into_iter().map(|role| position.total(role)).sum::<usize>() > 64 {
            return Err(PositionErrorKind::TooManyPieces.into());
        }
        Ok(position)
    }
}
