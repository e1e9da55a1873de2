use super::parts::*;

/// Antichess: capturing is compulsory, and the side that cannot move wins. The king is an
/// ordinary piece that a pawn may become, and there is no castling.
#[derive(Clone, Copy)]
pub struct Antichess(State);

position_constructors!(Antichess);
position_api!(Antichess);

impl Default for Antichess {
    fn default() -> Self {
        Self(State { castling: Bitboard::EMPTY, ..State::START })
    }
}

/// Passes moves on, and notes whether there were any.
struct TargetTracker<'a, S> {
    sink: &'a mut S,
    targets: Bitboard,
}

impl<S: Sink> Sink for TargetTracker<'_, S> {
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        self.targets |= targets;
        self.sink.piece_moves(kind, origin, targets);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        self.targets |= targets;
        self.sink.pawn_moves(kind, step, targets);
    }
}

#[inline(always)]
fn moves_to<const WHITE: bool>(mover: &Mover<'_, WHITE>, targets: Bitboard, sink: &mut impl Sink) {
    let masks = MoveMasks::unpinned(targets);
    mover.pawn_moves(masks, Variant::Antichess.promotions(), sink);
    mover.non_pawn_moves(masks, sink);
    mover.moves_of(Role::King, Bitboard::FULL, targets, sink);
}

impl Generate for Antichess {
    #[inline]
    fn shared(&self) -> &State {
        &self.0
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        if mover.them.is_empty() {
            return;
        }
        let mut captures = TargetTracker { sink, targets: Bitboard::EMPTY };
        mover.en_passant(&mut captures, |_, _| true);
        moves_to(&mover, mover.them, &mut captures);
        if captures.targets.is_empty() {
            moves_to(&mover, !mover.occupied, sink);
        }
    }
}

impl Ruleset for Antichess {
    fn which_variant(&self) -> Variant {
        Variant::Antichess
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        self.0.play(played);
    }

    fn lacks_material(&self, color: Color) -> bool {
        let placement = &self.0.placement;
        let (ours, theirs) = (placement.by_color(color), placement.by_color(!color));
        if ours.is_empty() || theirs.is_empty() {
            !ours.is_empty()
        } else if placement.occupied() == placement.by_role(Role::Bishop) {
            // One of our bishops is out of reach of all of theirs.
            let shades = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES];
            shades.into_iter().any(|shade| ours.intersects(shade) && !theirs.intersects(shade))
        } else if placement.occupied() == placement.by_role(Role::Knight)
            && placement.occupied().len() == 2
        {
            // Knights change shade with every move, so it is always the same one that can capture.
            let mover_captures = ours.lowest().is_light() != theirs.lowest().is_light();
            mover_captures == (self.0.turn == color)
        } else {
            false
        }
    }

    fn checking_pieces(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    fn variant_outcome(&self) -> Option<Outcome> {
        let turn = self.0.turn;
        match [turn, !turn].into_iter().find(|&color| self.0.placement.by_color(color).is_empty()) {
            Some(winner) => Some(Outcome::win(winner, Ending::AllPiecesLost)),
            None => (self.count_moves() == 0).then_some(Outcome::win(turn, Ending::Stalemate)),
        }
    }

    fn why_illegal(&self, refused: Move) -> IllegalReason {
        match self.capturing_moves().first() {
            Some(capture) if !self.is_capture(refused) => IllegalReason::CaptureIsCompulsory {
                from: capture.from().into(),
                to: capture.to().into(),
            },
            _ => IllegalReason::OtherPosition,
        }
    }
}

impl Validate for Antichess {
    /// Castling rights are ignored, as programs write the FEN of chess for this game too.
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        validate::no_extras(setup)?;
        validate::no_pawns_on(&setup.state, Bitboard::BACK_RANKS)?;
        if setup.placement().occupied().is_empty() {
            return Err(PositionErrorKind::PastTheEnd.into());
        }
        validate::with_coherent_rights(&State { castling: Bitboard::EMPTY, ..setup.state })
            .map(Self)
    }
}
