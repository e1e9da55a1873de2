//! The legal move generator.
//!
//! No move is made and taken back. Checks and pins become masks that cut each piece's
//! targets down to the legal ones. Everything is inlined into one function for each colour
//! and sink, and the variants put their own generators together from the same parts.

use super::State;
use super::attacks::{self, forward};
use super::castling::CastlingPath;
use super::moves::Kind;
use super::sink::Sink;
use crate::chess::{Bitboard, Color, Piece, Rank, Role, Square};

/// What the king's safety leaves to the other pieces.
#[derive(Clone, Copy)]
pub(crate) struct MoveMasks {
    /// Where they may go.
    pub(crate) targets: Bitboard,
    /// The ranks and files from the king to a pinning piece, that piece included.
    straight_pins: Bitboard,
    /// The same for diagonals.
    diagonal_pins: Bitboard,
}

impl MoveMasks {
    /// For a side whose king needs no care.
    #[inline]
    pub(crate) fn unpinned(targets: Bitboard) -> Self {
        Self { targets, straight_pins: Bitboard::EMPTY, diagonal_pins: Bitboard::EMPTY }
    }

    /// The lines of all pins.
    #[inline]
    pub(crate) fn pins(self) -> Bitboard {
        self.straight_pins | self.diagonal_pins
    }
}

/// A position seen by the side to move, which is known at compile time.
pub struct Mover<'a, const WHITE: bool> {
    pub(crate) state: &'a State,
    pub(crate) us: Bitboard,
    pub(crate) them: Bitboard,
    pub(crate) occupied: Bitboard,
}

impl<'a, const WHITE: bool> Mover<'a, WHITE> {
    pub(crate) const COLOR: Color = if WHITE { Color::White } else { Color::Black };
    pub(crate) const ENEMY: Color = if WHITE { Color::Black } else { Color::White };
    const FORWARD: i32 = forward(Self::COLOR);

    #[inline]
    pub(crate) fn new(state: &'a State) -> Self {
        let (us, them) =
            (state.placement.by_color(Self::COLOR), state.placement.by_color(Self::ENEMY));
        Self { state, us, them, occupied: us | them }
    }

    #[inline]
    pub(crate) fn ours(&self, role: Role) -> Bitboard {
        self.us & self.state.placement.by_role(role)
    }

    #[inline]
    pub(crate) fn theirs(&self, role: Role) -> Bitboard {
        self.them & self.state.placement.by_role(role)
    }

    /// The legal moves of chess. Returns the limits that applied, for drops to obey too.
    #[inline(always)]
    pub(crate) fn legal_moves(&self, sink: &mut impl Sink) -> MoveMasks {
        let king = self.ours(Role::King).lowest();
        let masks = self.masks(king);
        self.pawn_moves(masks, &Role::PROMOTIONS, sink);
        self.en_passant(sink, |from, to| self.en_passant_is_safe(king, from, to));
        self.non_pawn_moves(masks, sink);
        if sink.origins().contains(king) {
            self.king_moves(king, sink);
        }
        masks
    }

    #[inline(always)]
    pub(crate) fn masks(&self, king: Square) -> MoveMasks {
        let placement = &self.state.placement;
        let mut checkers = attacks::knight(king) & self.theirs(Role::Knight)
            | attacks::pawn(Self::COLOR, king) & self.theirs(Role::Pawn);
        let mut blocks = Bitboard::EMPTY;
        let mut pins = Bitboard::EMPTY;
        for sniper in placement.snipers(king, Self::ENEMY) {
            let gap = attacks::between(king, sniper);
            let blockers = gap & self.occupied;
            checkers |= Bitboard::from(sniper).only_if(blockers.is_empty());
            blocks |= gap.only_if(blockers.is_empty());
            // A line with no piece of ours on it pins nothing, so it needs no test.
            pins |= (gap | sniper).only_if(!blockers.has_several());
        }
        let answers = (checkers | blocks).only_if(!checkers.has_several());
        MoveMasks {
            targets: if checkers.is_empty() { !self.us } else { answers },
            straight_pins: pins & attacks::straight_rays(king),
            diagonal_pins: pins & attacks::diagonal_rays(king),
        }
    }

    /// All pawn moves but en passant.
    #[inline(always)]
    pub(crate) fn pawn_moves(&self, masks: MoveMasks, promotions: &[Role], sink: &mut impl Sink) {
        let pawns = self.ours(Role::Pawn);
        let MoveMasks { targets, straight_pins, diagonal_pins } = masks;
        let free = pawns & !(straight_pins | diagonal_pins);

        // A pinned pawn may move only if it stays on a line of the kind that pins it.
        let along_pin = (pawns & straight_pins).shift(Self::FORWARD) & straight_pins;
        let stepped = (free.shift(Self::FORWARD) | along_pin) & !self.occupied;
        let third_rank = Bitboard::rank(Self::COLOR.pick(Rank::Third, Rank::Sixth));
        let doubles = (stepped & third_rank).shift(Self::FORWARD) & !self.occupied & targets;
        let singles = stepped & targets;

        let (pinned, victims) = (pawns & diagonal_pins, self.them & targets);
        let west = attacks::pawns_west(Self::COLOR, pinned) & diagonal_pins;
        let west = (west | attacks::pawns_west(Self::COLOR, free)) & victims;
        let east = attacks::pawns_east(Self::COLOR, pinned) & diagonal_pins;
        let east = (east | attacks::pawns_east(Self::COLOR, free)) & victims;

        let (plain, last_rank) = (Kind::plain(Role::Pawn), Bitboard::rank(Self::ENEMY.back_rank()));
        if (singles | west | east).intersects(last_rank) {
            sink.promotions(promotions, Self::FORWARD - 1, west & last_rank);
            sink.promotions(promotions, Self::FORWARD + 1, east & last_rank);
            sink.promotions(promotions, Self::FORWARD, singles & last_rank);
        }
        if !(west | east).is_empty() {
            sink.pawn_moves(plain, Self::FORWARD - 1, west & !last_rank);
            sink.pawn_moves(plain, Self::FORWARD + 1, east & !last_rank);
        }
        sink.pawn_moves(plain, Self::FORWARD, singles & !last_rank);
        sink.pawn_moves(Kind::DOUBLE_STEP, 2 * Self::FORWARD, doubles);
    }

    /// The en passant captures that `allowed(from, to)` accepts.
    #[inline(always)]
    pub(crate) fn en_passant(
        &self,
        sink: &mut impl Sink,
        allowed: impl Fn(Square, Square) -> bool,
    ) {
        let Some(to) = self.state.en_passant else { return };
        for from in attacks::pawn(Self::ENEMY, to) & self.ours(Role::Pawn) {
            if allowed(from, to) {
                sink.piece_moves(Kind::EN_PASSANT, from, to.into());
            }
        }
    }

    /// Two pawns leave their squares at once, which the masks cannot describe.
    #[inline(always)]
    fn en_passant_is_safe(&self, king: Square, from: Square, to: Square) -> bool {
        let captured = to.offset(-Self::FORWARD);
        let occupied = self.occupied ^ from ^ captured | to;
        !self
            .state
            .placement
            .attackers_given(king, Self::ENEMY, occupied)
            .intersects(!Bitboard::from(captured))
    }

    /// The moves of knights, bishops, rooks and queens.
    #[inline(always)]
    pub(crate) fn non_pawn_moves(&self, masks: MoveMasks, sink: &mut impl Sink) {
        let MoveMasks { targets, straight_pins, diagonal_pins } = masks;
        let pinned = straight_pins | diagonal_pins;
        let free = sink.origins() & !pinned;
        self.moves_of(Role::Knight, free, targets, sink);
        self.moves_of(Role::Bishop, free, targets, sink);
        self.moves_of(Role::Rook, free, targets, sink);
        self.moves_of(Role::Queen, free, targets, sink);

        let placement = &self.state.placement;
        let can_slide = placement.diagonal_sliders() & diagonal_pins
            | placement.straight_sliders() & straight_pins;
        for from in can_slide & self.us {
            let (role, along_pin) = if diagonal_pins.contains(from) {
                (Role::Bishop, attacks::bishop(from, self.occupied) & diagonal_pins)
            } else {
                (Role::Rook, attacks::rook(from, self.occupied) & straight_pins)
            };
            let role = if self.ours(Role::Queen).contains(from) { Role::Queen } else { role };
            sink.piece_moves(Kind::plain(role), from, along_pin & targets);
        }
    }

    /// The moves to `targets` of our pieces of `role` that stand on `origins`.
    #[inline(always)]
    pub(crate) fn moves_of(
        &self,
        role: Role,
        origins: Bitboard,
        targets: Bitboard,
        sink: &mut impl Sink,
    ) {
        for from in self.ours(role) & origins {
            let reach = attacks::of(Piece::new(Self::COLOR, role), from, self.occupied);
            sink.piece_moves(Kind::plain(role), from, reach & targets);
        }
    }

    #[inline(always)]
    fn king_moves(&self, king: Square, sink: &mut impl Sink) {
        let steps = attacks::king(king) & !self.us;
        let enemy_king = self.theirs(Role::King);
        let opposition = attacks::king(enemy_king.lowest()).only_if(!enemy_king.is_empty());
        let is_clear = |rook| !attacks::between(king, rook).intersects(self.occupied);
        if !self.state.castling_rooks(Self::COLOR).into_iter().any(is_clear) {
            if !steps.is_empty() {
                let attacked = self.attacked(king, attacks::near(king)) | opposition;
                sink.piece_moves(Kind::plain(Role::King), king, steps & !attacked);
            }
            return;
        }
        let attacked = self.attacked(king, [Bitboard::FULL; 3]) | opposition;
        sink.piece_moves(Kind::plain(Role::King), king, steps & !attacked);
        self.castling(king, attacked, sink, |path| self.lands_safely(path, attacked));
    }

    /// Whether a castling leaves the king out of check.
    #[inline(always)]
    pub(crate) fn lands_safely(&self, path: &CastlingPath, attacked: Bitboard) -> bool {
        // In Chess960 the rook may have been shielding the king's destination.
        let snipers = self.them
            & self.state.placement.straight_sliders()
            & Bitboard::rank(Self::COLOR.back_rank());
        !attacked.contains(path.king_to)
            && (snipers.is_empty()
                || !attacks::rook(path.king_to, self.occupied ^ path.toggled).intersects(snipers))
    }

    /// The castlings whose way is clear and free of `attacked`, and where the king `lands_safely`.
    #[inline(always)]
    pub(crate) fn castling(
        &self,
        king: Square,
        attacked: Bitboard,
        sink: &mut impl Sink,
        lands_safely: impl Fn(&CastlingPath) -> bool,
    ) {
        for rook in self.state.castling_rooks(Self::COLOR) {
            let path = CastlingPath::new(king, rook);
            if (path.passage & self.occupied | path.crossed & attacked).is_empty()
                && lands_safely(&path)
            {
                sink.piece_moves(Kind::CASTLING, king, rook.into());
            }
        }
    }

    /// The squares attacked by the enemy's pawns, and by those of its knights, diagonal and
    /// straight sliders that stand in `among`. Our king is looked through, since it cannot hide
    /// behind itself.
    #[inline(always)]
    pub(crate) fn attacked(&self, king: Square, among: [Bitboard; 3]) -> Bitboard {
        let (pawns, occupied) = (self.theirs(Role::Pawn), self.occupied ^ king);
        let mut attacked =
            attacks::pawns_west(Self::ENEMY, pawns) | attacks::pawns_east(Self::ENEMY, pawns);
        for from in self.theirs(Role::Knight) & among[0] {
            attacked |= attacks::knight(from);
        }
        for from in self.them & self.state.placement.diagonal_sliders() & among[1] {
            attacked |= attacks::bishop(from, occupied);
        }
        for from in self.them & self.state.placement.straight_sliders() & among[2] {
            attacked |= attacks::rook(from, occupied);
        }
        attacked
    }
}
