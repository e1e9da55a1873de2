use super::parts::*;

/// Racing Kings: the first king on the eighth rank wins, and no move may give check.
/// If Black's king arrives on the move after White's, the game is drawn.
#[derive(Clone, Copy)]
pub struct RacingKings(State);

position_constructors!(RacingKings);
position_api!(RacingKings);

const GOAL: Bitboard = Bitboard::rank(Rank::Eighth);

impl Default for RacingKings {
    fn default() -> Self {
        let placement = Placement::from_sets([0, 0x1818, 0x2424, 0x4242, 0x0081, 0x8100], 0xf0f0);
        Self(State { placement, ..State::EMPTY })
    }
}

impl RacingKings {
    #[inline]
    fn has_arrived(&self, color: Color) -> bool {
        self.0.placement.pieces(color, Role::King).intersects(GOAL)
    }

    /// Whether a king has arrived and Black cannot answer by arriving too.
    #[inline]
    fn is_finished(&self) -> bool {
        self.0.placement.by_role(Role::King).intersects(GOAL) && !self.black_can_follow()
    }

    fn black_can_follow(&self) -> bool {
        let state = &self.0;
        let steps = attacks::king(state.ours(Role::King).lowest()) & GOAL & !state.us();
        state.turn == Color::Black
            && !self.has_arrived(Color::Black)
            && steps
                .into_iter()
                .any(|square| state.placement.attackers(square, Color::White).is_empty())
    }
}

/// Passes on the moves that give no check.
struct NoChecks<'a, S> {
    sink: &'a mut S,
    enemy_king: Square,
    diagonal_checks: Bitboard,
    straight_checks: Bitboard,
    /// The pieces that stand alone between a slider of ours and the enemy's king.
    slider_blockers: Bitboard,
    placement: &'a Placement,
    color: Color,
}

impl<S: Sink> Sink for NoChecks<'_, S> {
    #[inline]
    fn origins(&self) -> Bitboard {
        self.sink.origins()
    }

    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, mut targets: Bitboard) {
        targets &= !match kind.arriving_role() {
            Role::Knight => attacks::knight(self.enemy_king),
            Role::Bishop => self.diagonal_checks,
            Role::Rook => self.straight_checks,
            Role::Queen => self.diagonal_checks | self.straight_checks,
            Role::Pawn | Role::King => Bitboard::EMPTY,
        };
        if self.slider_blockers.contains(origin) {
            let snipers = self.placement.snipers(self.enemy_king, self.color).into_iter();
            let gaps = snipers.map(|sniper| attacks::between(self.enemy_king, sniper));
            targets =
                gaps.filter(|gap| gap.contains(origin)).fold(targets, |targets, gap| targets & gap);
        }
        self.sink.piece_moves(kind, origin, targets);
    }

    /// The game has no pawns.
    #[inline]
    fn pawn_moves(&mut self, _: Kind, _: i32, _: Bitboard) {}
}

impl Generate for RacingKings {
    #[inline]
    fn shared(&self) -> &State {
        &self.0
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        if self.is_finished() {
            return;
        }
        let (color, enemy_king) = (Mover::<WHITE>::COLOR, mover.theirs(Role::King).lowest());
        mover.legal_moves(&mut NoChecks {
            sink,
            enemy_king,
            diagonal_checks: attacks::bishop(enemy_king, mover.occupied),
            straight_checks: attacks::rook(enemy_king, mover.occupied),
            slider_blockers: self.0.placement.slider_blockers(enemy_king, color),
            placement: &self.0.placement,
            color,
        });
    }
}

impl Ruleset for RacingKings {
    fn which_variant(&self) -> Variant {
        Variant::RacingKings
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        self.0.play(played);
    }

    /// A bare king can still win the race.
    fn lacks_material(&self, _: Color) -> bool {
        false
    }

    fn variant_outcome(&self) -> Option<Outcome> {
        self.is_finished().then(|| match Color::ALL.map(|color| self.has_arrived(color)) {
            [true, true] => Outcome::draw(Ending::RaceFinished),
            [true, false] => Outcome::win(Color::White, Ending::RaceFinished),
            [false, _] => Outcome::win(Color::Black, Ending::RaceFinished),
        })
    }

    fn why_illegal(&self, refused: Move) -> IllegalReason {
        match explain::king_safety(&self.0, refused) {
            IllegalReason::OtherPosition if self.successor(refused).is_check() => {
                IllegalReason::GivesCheck
            }
            reason => reason,
        }
    }
}

impl Validate for RacingKings {
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        validate::no_extras(setup)?;
        let state = validate::as_chess(&Setup {
            state: State { castling: Bitboard::EMPTY, ..setup.state },
            ..*setup
        })?;
        if let Some((_, pawn)) =
            state.placement.iter().find(|(_, piece)| piece.role() == Role::Pawn)
        {
            return Err(PositionErrorKind::ForbiddenPiece(pawn).into());
        }
        if !state.attackers_of_king(state.turn).is_empty() {
            return Err(
                PositionErrorKind::KingInCheck(state.ours(Role::King).lowest().into()).into()
            );
        }
        Ok(Self(state))
    }
}
