//! Finds the move that a pattern describes on the 8x8 board, and the reason if there is
//! none. Reasons are worked out only after a move has failed, so none of this is tuned.

use alloc::string::{String, ToString};

use super::attacks::forward;
use super::castling::CastlingPath;
use super::moves::Kind;
use super::sink::Filter;
use super::{CastlingSide, Move, Ruleset, State};
use crate::chess::notation::pattern::{NormalMove, Pattern};
use crate::chess::notation::resolve::{self, MoveContext};
use crate::chess::{
    Bitboard, Cell, ChessBoard, Color, File, IllegalReason, Outcome, Piece, Rank, Role, Square,
};

/// A position as the reader of moves sees it.
pub(crate) struct PositionContext<'a, R>(pub(crate) &'a R);

impl<R: Ruleset> PositionContext<'_, R> {
    /// The castling that a king's move spells, as in `e1h1` or `e1g1`.
    fn castling_spelled_by(&self, normal: &NormalMove) -> Option<CastlingSide> {
        let state = self.0.state();
        let (from, to) = (normal.origin()?.square()?, normal.to.square()?);
        let is_king_at_home =
            state.ours(Role::King).contains(from) && from.rank() == state.turn.back_rank();
        if !is_king_at_home
            || to.rank() != from.rank()
            || normal.promotion.is_some()
            || !normal.allows(Role::King)
        {
            return None;
        }
        let side = CastlingSide::of(from, to);
        let is_leap =
            to.file() == side.king_file() && from.file_index().abs_diff(to.file_index()) > 1;
        let rook = state.castling_rook(state.turn, side);
        let names_rook = rook.map_or(state.ours(Role::Rook).contains(to), |rook| rook == to);
        (names_rook || (is_leap && (rook.is_some() || from.file() == File::E))).then_some(side)
    }

    fn castling(&self, side: CastlingSide) -> Option<Move> {
        let state = self.0.state();
        let rook = state.castling_rook(state.turn, side)?;
        Some(Move::new(Kind::CASTLING, state.ours(Role::King).first()?, rook))
    }

    fn normal_moves(&self, normal: &NormalMove, found: &mut impl FnMut(Move)) {
        let state = self.0.state();
        let Some(to) = normal.to.square() else { return };
        let pieces = normal.role.map_or(state.us(), |role| state.ours(role));
        let origins = pieces.into_iter().filter(|&from| normal.starts_on(from.into())).collect();
        for &legal in &self.0.some_moves(Filter::between(origins, to.into())) {
            if legal.kind() != Kind::CASTLING && legal.promotion() == normal.promotion {
                found(legal);
            }
        }
    }

    fn why_castling_is_illegal(&self, side: CastlingSide) -> IllegalReason {
        match self.castling(side) {
            _ if !self.0.which_variant().has_castling() => IllegalReason::NoCastling,
            None => IllegalReason::CastlingRightLost(side),
            Some(castling) => {
                let state = self.0.state();
                let passage = CastlingPath::new(castling.origin(), castling.target()).passage;
                match nearest(passage & state.placement.occupied(), castling.origin()) {
                    Some(at) => {
                        IllegalReason::CastlingBlocked { by: role_on(state, at), at: at.into() }
                    }
                    None => self.0.why_illegal(castling),
                }
            }
        }
    }

    fn why_drop_is_illegal(&self, role: Role, to: Square) -> IllegalReason {
        let state = self.0.state();
        if !self.0.which_variant().has_drops() {
            IllegalReason::NoDrops
        } else if self.0.to_setup().pocket(Piece::new(state.turn, role)) == 0 {
            IllegalReason::NotInPocket(role)
        } else if let Some(by) = state.placement.role_at(to) {
            IllegalReason::DropOnPiece { by, at: to.into() }
        } else if role == Role::Pawn && Bitboard::BACK_RANKS.contains(to) {
            IllegalReason::PawnDropOnBackRank
        } else {
            self.0.why_illegal(Move::drop(role, to))
        }
    }
}

impl<R: Ruleset> MoveContext for PositionContext<'_, R> {
    type Move = Move;

    fn turn(&self) -> Color {
        self.0.state().turn
    }

    fn board(&self) -> ChessBoard {
        ChessBoard::from(&self.0.state().placement)
    }

    fn columns(&self) -> usize {
        8
    }

    fn promotions(&self) -> &[Role] {
        self.0.which_variant().promotions()
    }

    fn final_outcome(&self) -> Option<Outcome> {
        self.0.final_outcome()
    }

    fn name(&self, legal: Move) -> String {
        { *self.0 }.play_with_san(legal).to_string()
    }

    fn matching_moves(&self, pattern: &Pattern, found: &mut impl FnMut(Move)) {
        let only = match *pattern {
            Pattern::Null => None,
            Pattern::Castling(side) => self.castling(side),
            Pattern::Drop(role, to) => to.square().map(|to| Move::drop(role, to)),
            Pattern::Normal(ref normal) => match self.castling_spelled_by(normal) {
                Some(side) => self.castling(side),
                None => return self.normal_moves(normal, found),
            },
        };
        only.into_iter().filter(|&candidate| self.0.allows(candidate)).for_each(found);
    }

    fn why_special_is_illegal(&self, pattern: &Pattern) -> Option<IllegalReason> {
        match *pattern {
            Pattern::Null => None,
            Pattern::Castling(side) => Some(self.why_castling_is_illegal(side)),
            Pattern::Drop(role, to) => Some(
                to.square()
                    .map_or(IllegalReason::OffBoard, |to| self.why_drop_is_illegal(role, to)),
            ),
            Pattern::Normal(ref normal) => {
                self.castling_spelled_by(normal).map(|side| self.why_castling_is_illegal(side))
            }
        }
    }

    fn obstacle(&self, board: &ChessBoard, from: Cell, to: Cell) -> Option<IllegalReason> {
        let state = self.0.state();
        let obstacle = board.obstacle(from, to, true)?;
        let (from, to) = (from.square()?, to.square()?);
        let behind = to.offset(-forward(state.turn));
        match obstacle {
            IllegalReason::NothingToCapture(_) if state.en_passant == Some(to) => None,
            IllegalReason::NothingToCapture(_)
                if to.rank() == state.turn.pick(Rank::Sixth, Rank::Third)
                    && state.theirs(Role::Pawn).contains(behind) =>
            {
                Some(IllegalReason::EnPassantNotAllowed(behind.into()))
            }
            // Only Horde has pawns on the first rank, and there they may step twice.
            IllegalReason::CannotReach { role: role @ Role::Pawn, .. }
                if from.rank() == Rank::First && behind == from.offset(8) =>
            {
                let at = ((Bitboard::from(behind) | to) & state.placement.occupied()).first()?;
                Some(IllegalReason::Blocked {
                    role,
                    from: from.into(),
                    by: role_on(state, at),
                    at: at.into(),
                })
            }
            other => Some(other),
        }
    }

    fn why_illegal(&self, from: Cell, to: Cell, promotion: Option<Role>) -> IllegalReason {
        let state = self.0.state();
        let (Some(from), Some(to)) = (from.square(), to.square()) else {
            return IllegalReason::OffBoard;
        };
        let kind = match (role_on(state, from), promotion) {
            (_, Some(promoted)) => Kind::promotion(promoted),
            (Role::Pawn, _) if state.en_passant == Some(to) && from.file() != to.file() => {
                Kind::EN_PASSANT
            }
            (role, _) => Kind::plain(role),
        };
        self.0.why_illegal(Move::new(kind, from, to))
    }
}

/// Why a move that is not among the legal ones is refused.
#[cold]
pub(crate) fn illegal_reason(position: &impl Ruleset, refused: Move) -> IllegalReason {
    let pattern = match refused.castling_side() {
        _ if refused == Move::NULL => Pattern::Null,
        _ if refused.is_drop() => Pattern::Drop(refused.role(), refused.to().into()),
        Some(side) => Pattern::Castling(side),
        None => Pattern::Normal(NormalMove {
            role: Some(refused.role()),
            ..NormalMove::between(refused.from().into(), refused.to().into(), refused.promotion())
        }),
    };
    resolve::reason(&PositionContext(position), &pattern)
}

pub(crate) fn why_passing_is_illegal(position: &impl Ruleset) -> Option<IllegalReason> {
    let checker = position.checking_pieces().first();
    if checker.is_none() && position.variant_outcome().is_none() {
        return None;
    }
    position.final_outcome().map(IllegalReason::GameOver).or_else(|| {
        checker.map(|at| IllegalReason::LeavesKingInCheck {
            by: role_on(position.state(), at),
            at: at.into(),
        })
    })
}

/// How a move that its piece could make endangers the mover's king.
pub(crate) fn king_safety(state: &State, refused: Move) -> IllegalReason {
    if refused.kind() == Kind::CASTLING {
        return castling_safety(state, refused, Bitboard::EMPTY);
    }
    king_exposure(state, &state.after(refused), refused)
}

/// As [`king_safety`], for a variant that works out the state `after` the move itself.
pub(crate) fn king_exposure(state: &State, after: &State, refused: Move) -> IllegalReason {
    let (checkers, attackers) =
        (state.attackers_of_king(state.turn), after.attackers_of_king(state.turn));
    let Some(attacker) = (attackers & checkers).first().or(attackers.first()) else {
        return IllegalReason::OtherPosition;
    };
    let (by, at) = (role_on(after, attacker), attacker.into());
    if checkers.contains(attacker) {
        IllegalReason::LeavesKingInCheck { by, at }
    } else if state.placement.pinner(refused.from()) == Some(attacker) {
        IllegalReason::Pinned { role: refused.role(), from: refused.from().into(), by, at }
    } else {
        IllegalReason::PutsKingInCheck { by, at }
    }
}

/// Which attack forbids a castling whose way is clear. Attacks on `immune` squares do not count.
pub(crate) fn castling_safety(state: &State, castling: Move, immune: Bitboard) -> IllegalReason {
    let king = castling.origin();
    let path = CastlingPath::new(king, castling.target());
    let occupied = state.placement.occupied();
    let attacker_of = |square: Square, occupied| {
        state
            .placement
            .attackers_given(square, !state.turn, occupied)
            .only_if(!immune.contains(square))
            .first()
    };
    let attacked =
        path.crossed.into_iter().filter(|&square| attacker_of(square, occupied ^ king).is_some());
    let (square, occupied) = match nearest(attacked.collect(), king) {
        Some(square) => (square, occupied ^ king),
        None => (path.king_to, occupied ^ path.toggled),
    };
    let Some(at) = attacker_of(square, occupied) else { return IllegalReason::OtherPosition };
    let (by, is_check) = (role_on(state, at), state.attackers_of_king(state.turn).contains(at));
    if square == king && is_check {
        IllegalReason::CastlingOutOfCheck { by, at: at.into() }
    } else if square == path.king_to {
        IllegalReason::PutsKingInCheck { by, at: at.into() }
    } else {
        IllegalReason::CastlingThroughAttack { square: square.into(), by, at: at.into() }
    }
}

fn nearest(squares: Bitboard, to: Square) -> Option<Square> {
    squares.into_iter().min_by_key(|square| square.index().abs_diff(to.index()))
}

/// The role on a square that is known to be occupied.
fn role_on(state: &State, square: Square) -> Role {
    state.placement.role_at(square).unwrap_or(Role::Pawn)
}
