use super::parts::*;

/// Atomic: a capture explodes, taking the capturer and every piece but a pawn next to it.
/// Exploding the enemy's king wins. Kings cannot capture, so touching kings are never in check.
#[derive(Clone, Copy)]
pub struct Atomic(State);

position_constructors!(Atomic);
position_api!(Atomic);

impl Default for Atomic {
    fn default() -> Self {
        Self(State::START)
    }
}

/// The squares that a capture on `target` empties, apart from the capturer's origin.
#[inline]
fn explosion(placement: &Placement, target: Square) -> Bitboard {
    attacks::king(target) & !placement.by_role(Role::Pawn) | target
}

/// The squares where the king of `color` is safe because it touches the other king.
#[inline]
fn king_contact(placement: &Placement, color: Color) -> Bitboard {
    placement.king(!color).map_or(Bitboard::FULL, attacks::king)
}

fn checkers(state: &State, color: Color) -> Bitboard {
    let is_safe =
        king_contact(&state.placement, color).intersects(state.placement.pieces(color, Role::King));
    state.attackers_of_king(color).only_if(!is_safe)
}

/// Passes on the captures after which the king is safe.
struct Explosions<'a, S, const WHITE: bool> {
    mover: &'a Mover<'a, WHITE>,
    sink: &'a mut S,
}

impl<S, const WHITE: bool> Explosions<'_, S, WHITE> {
    #[inline(always)]
    fn is_safe(mover: &Mover<'_, WHITE>, vacated: Bitboard, target: Square) -> bool {
        let placement = &mover.state.placement;
        let (king, enemy_king) = (mover.ours(Role::King).lowest(), mover.theirs(Role::King));
        let gone = explosion(placement, target) | vacated;
        !gone.contains(king)
            && (enemy_king.intersects(gone | attacks::king(king))
                || !placement
                    .attackers_given(king, !Mover::<WHITE>::COLOR, mover.occupied & !gone)
                    .intersects(!gone))
    }

    #[inline(always)]
    fn safe_targets(&self, targets: Bitboard, origin_of: impl Fn(Square) -> Square) -> Bitboard {
        let mut safe = Bitboard::EMPTY;
        for target in targets {
            safe |= Bitboard::from(target).only_if(Self::is_safe(
                self.mover,
                origin_of(target).into(),
                target,
            ));
        }
        safe
    }
}

impl<S: Sink, const WHITE: bool> Sink for Explosions<'_, S, WHITE> {
    #[inline]
    fn origins(&self) -> Bitboard {
        self.sink.origins()
    }

    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        self.sink.piece_moves(kind, origin, self.safe_targets(targets, |_| origin));
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        self.sink.pawn_moves(kind, step, self.safe_targets(targets, |target| target.offset(-step)));
    }
}

impl Generate for Atomic {
    #[inline]
    fn shared(&self) -> &State {
        &self.0
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        let (Some(king), Some(enemy_king)) =
            (mover.ours(Role::King).first(), mover.theirs(Role::King).first())
        else {
            return;
        };
        let (color, king_contact) = (Mover::<WHITE>::COLOR, attacks::king(enemy_king));

        // Checks and pins do not bind a capture, which may blow up the attacker.
        let captures = MoveMasks::unpinned(mover.them & !attacks::king(king));
        let explosions = &mut Explosions { mover: &mover, sink };
        mover.pawn_moves(captures, &Role::PROMOTIONS, explosions);
        mover.non_pawn_moves(captures, explosions);
        mover.en_passant(sink, |from, to| {
            let vacated = Bitboard::from(from) | to.offset(-attacks::forward(color));
            Explosions::<(), WHITE>::is_safe(&mover, vacated, to)
        });

        let mut quiet = if king_contact.contains(king) {
            MoveMasks::unpinned(Bitboard::FULL)
        } else {
            mover.masks(king)
        };
        quiet.targets &= !mover.occupied;
        mover.pawn_moves(quiet, &Role::PROMOTIONS, sink);
        mover.non_pawn_moves(quiet, sink);

        let attacked = mover.attacked(king, [Bitboard::FULL; 3]) & !king_contact;
        sink.piece_moves(
            Kind::plain(Role::King),
            king,
            attacks::king(king) & !(mover.occupied | attacked),
        );
        mover.castling(king, attacked, sink, |path| {
            let occupied = mover.occupied ^ path.toggled;
            king_contact.contains(path.king_to)
                || self.0.placement.attackers_given(path.king_to, !color, occupied).is_empty()
        });
    }
}

impl Ruleset for Atomic {
    fn which_variant(&self) -> Variant {
        Variant::Atomic
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        let is_capture = self.0.is_capture(played);
        self.0.play(played);
        if is_capture {
            self.0.placement.clear(explosion(&self.0.placement, played.target()));
            self.0.castling = validate::backed_castling(&self.0);
        }
    }

    fn lacks_material(&self, color: Color) -> bool {
        let placement = &self.0.placement;
        let (kings, bishops) = (placement.by_role(Role::King), placement.by_role(Role::Bishop));
        let (ours, theirs) =
            (placement.by_color(color) & !kings, placement.by_color(!color) & !kings);
        if placement.king(!color).is_none() {
            false
        } else if ours.is_empty() {
            true
        } else if !theirs.is_empty() {
            // Any piece of theirs can be blown up beside their king, if one of ours can reach it.
            let on = |pieces: Bitboard, shade: Bitboard| !pieces.intersects(!(bishops & shade));
            let (light, dark) = (Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES);
            let never_meet =
                (on(ours, light) && on(theirs, dark)) || (on(ours, dark) && on(theirs, light));
            // Two such bishops still shut their king in a corner, where one of ours mates it.
            never_meet && !theirs.has_several()
        } else {
            // A bare king must be mated, and our king cannot help.
            let has_queen =
                ours.intersects(placement.by_role(Role::Queen) | placement.by_role(Role::Pawn));
            let most = if ours == placement.by_role(Role::Knight) { 2 } else { 1 };
            !has_queen && ours.len() <= most
        }
    }

    fn checking_pieces(&self) -> Bitboard {
        checkers(&self.0, self.0.turn)
    }

    fn variant_outcome(&self) -> Option<Outcome> {
        let loser = Color::ALL.into_iter().find(|&color| self.0.placement.king(color).is_none())?;
        Some(Outcome::win(!loser, Ending::KingExploded))
    }

    fn why_illegal(&self, refused: Move) -> IllegalReason {
        let (mover, after) = (self.0.turn, self.successor(refused).0);
        if refused.kind() == Kind::CASTLING {
            explain::castling_safety(&self.0, refused, king_contact(&self.0.placement, mover))
        } else if after.placement.king(mover).is_some() {
            explain::king_exposure(&self.0, &after, refused)
        } else if refused.role() == Role::King {
            IllegalReason::KingCannotCapture
        } else {
            IllegalReason::ExplodesOwnKing
        }
    }
}

impl Validate for Atomic {
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        let state = &setup.state;
        validate::no_extras(setup)?;
        validate::one_king(state, !state.turn)?;
        // The side to move may just have lost its king.
        if !state.ours(Role::King).is_empty() {
            validate::one_king(state, state.turn)?;
        }
        validate::no_pawns_on(state, Bitboard::BACK_RANKS)?;
        if !checkers(state, !state.turn).is_empty() {
            validate::waiting_king_is_safe(state)?;
        }
        validate::with_coherent_rights(state).map(Self)
    }
}
