//! Counts the replies to a quiet move without playing it.
//!
//! The replies are counted once, as if the mover had passed. Most quiet moves change that number
//! in three ways that do not depend on each other: the square that is left opens some lines and
//! pawn moves, the square that is reached closes some, and the piece guards other squares beside
//! the king. Any move that could do more, as by checking or pinning, is handed back to be played.
//!
//! "Our" side is the one that replies.

use super::State;
use super::attacks::{self, forward, table};
use super::castling::CastlingPath;
use super::generator::Mover;
use super::kernel::Kernel;
use super::moves::Kind;
use super::sink::{Counter, Sink};
use crate::chess::{Bitboard, Color, Piece, Rank, Role, Square};

/// The replies after a pass, and how a move would change them.
pub(super) struct Baseline<const WHITE: bool> {
    /// All replies but the king's steps.
    replies: usize,
    effects: Effects,
    occupied: Bitboard,
    king: Square,
    steps: Bitboard,
    /// The squares that must be safe for a castling.
    crossed: Bitboard,
    guards: Guards,
    /// A piece that leaves one of these may change a pin, a castling, or what another piece guards.
    delicate_origins: Bitboard,
    /// One that reaches one of these may change a pin or a castling.
    delicate_targets: Bitboard,
    /// Where a bishop and a rook would check or pin.
    threats: [Bitboard; 2],
}

/// What an enemy piece does to the moves of our pawns and sliders, by standing on a square.
struct Effects {
    /// By square, the replies with a piece there less those without, plus [`BIAS`].
    by_square: [u8; 64],
    /// Where that is due to moves along a diagonal, a file and a rank. The effects of two squares on
    /// the same such line do not add up.
    seen: [Bitboard; 3],
}

/// More than the replies that one piece can take away, so that no byte borrows from the next.
const BIAS: u8 = 64;

/// Each bit of a byte in a byte of its own.
static SPREAD: [u64; 256] =
    table![0; 256, |byte| u64::from_le_bytes(table![0; 8, |bit| (byte >> bit) as u8 & 1])];

/// The enemy's attacks on the squares that our king may step on or cross.
struct Guards {
    once: Bitboard,
    twice: Bitboard,
    /// The squares on the way there of one slider or more, and of two or more.
    ways: [Bitboard; 2],
    /// The enemy's pieces that stand in such a way.
    obstacles: Bitboard,
}

impl<const WHITE: bool> Baseline<WHITE> {
    const COLOR: Color = Mover::<WHITE>::COLOR;
    const ENEMY: Color = Mover::<WHITE>::ENEMY;

    #[inline(always)]
    pub(super) fn new(state: &State) -> Self {
        let side = Mover::<WHITE>::new(state);
        let (king, occupied) = (side.ours(Role::King).lowest(), side.occupied);
        let masks = side.masks(king);
        let (mut delicate, mut screens) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for sniper in state.placement.snipers(king, Self::ENEMY) {
            let gap = attacks::between(king, sniper);
            let (ours, theirs) = (gap & side.us, gap & side.them);
            let could_matter = !ours.has_several() & !theirs.has_several();
            delicate |= (gap | sniper).only_if(could_matter & theirs.is_empty());
            screens |= theirs.only_if(could_matter);
        }

        let mut crossed = Bitboard::EMPTY;
        for rook in state.castling_rooks(Self::COLOR) {
            if !attacks::between(king, rook).intersects(side.us) {
                let path = CastlingPath::new(king, rook);
                crossed |= path.crossed | path.king_to;
                delicate |= Bitboard::rank(Self::COLOR.back_rank());
            }
        }
        let steps = attacks::king(king) & !side.us;
        let near = if crossed.is_empty() { attacks::near(king) } else { [Bitboard::FULL; 3] };
        let guards = Guards::of(&side, steps | crossed, near);

        let mut counter = Counter::default();
        side.pawn_moves(masks, &Role::PROMOTIONS, &mut counter);
        if !crossed.is_empty() {
            side.castling(king, guards.once, &mut counter, |path| {
                side.lands_safely(path, guards.once)
            });
        }
        let effects = Effects::on_pawns(&side, side.ours(Role::Pawn) & !masks.pins());
        let mut survey = Survey { side: &side, counter, effects };
        side.non_pawn_moves(masks, &mut survey);

        let mut threats = [Bitboard::EMPTY; 2];
        if state.placement.diagonal_sliders().intersects(side.them) {
            threats[0] =
                attacks::bishop(king, occupied ^ attacks::bishop(king, occupied) & side.us);
        }
        if state.placement.straight_sliders().intersects(side.them) {
            threats[1] = attacks::rook(king, occupied ^ attacks::rook(king, occupied) & side.us);
        }
        Self {
            replies: survey.counter.0,
            effects: survey.effects,
            occupied,
            king,
            steps,
            crossed,
            delicate_origins: delicate | screens | guards.obstacles,
            delicate_targets: delicate,
            guards,
            threats,
        }
    }

    /// Adds to `total` the replies to the moves of one piece, as far as it can, and returns the
    /// targets of the others.
    #[inline(always)]
    pub(super) fn count_piece_moves(
        &self,
        cpu: impl Kernel,
        role: Role,
        origin: Square,
        targets: Bitboard,
        total: &mut usize,
    ) -> Bitboard {
        let piece = Piece::new(Self::ENEMY, role);
        let reach = attacks::of(piece, origin, self.occupied);
        let guarded_alone = reach & !self.guards.twice;
        if self.delicate_origins.contains(origin) || guarded_alone.intersects(self.crossed) {
            return targets;
        }
        let threats = match role {
            Role::Pawn => Bitboard::FULL,
            Role::Knight => attacks::knight(self.king),
            Role::Bishop => self.threats[0],
            Role::Rook => self.threats[1],
            Role::Queen => self.threats[0] | self.threats[1],
            Role::King => Bitboard::EMPTY,
        };
        let [diagonal, file, rank] = self.effects.seen;
        let in_line = attacks::diagonal_rays(origin).only_if(diagonal.contains(origin))
            | Bitboard::file(origin.file()).only_if(file.contains(origin))
            | Bitboard::rank(origin.rank()).only_if(rank.contains(origin));
        let [mut ways, shared_ways] = self.guards.ways;
        if matches!(role, Role::Bishop | Role::Rook | Role::Queen) {
            // A slider is not in its own way.
            let guarded = reach & (self.steps | self.crossed);
            let own = attacks::between(origin, guarded.lowest()).only_if(!guarded.is_empty());
            ways = ways & !own | shared_ways;
        }
        let mut quiet =
            targets & !(self.occupied | self.delicate_targets | ways | threats | in_line);

        let unguarded = !self.guards.once | guarded_alone;
        let (steps, crossed) = (self.steps & unguarded, self.crossed & unguarded);
        // The king has fewer steps than the piece has targets, so the attacks are seen from those.
        let occupied = self.occupied ^ origin;
        for square in crossed {
            quiet &= !attacks::of(piece, square, occupied);
        }
        let mut replies = quiet.len() * (self.replies + steps.len())
            + cpu.sum_over(&self.effects.by_square, quiet);
        for step in steps {
            replies -= (quiet & attacks::of(piece, step, occupied)).len();
        }
        // Only a position that was broken by a move of another can fall below zero.
        *total += replies
            .saturating_sub(quiet.len() * usize::from(self.effects.by_square[origin.index()]));
        targets ^ quiet
    }

    /// The same for the pawns that go `step` ahead to `targets`, but for captures en passant.
    #[inline(always)]
    pub(super) fn count_pushes(&self, step: i32, targets: Bitboard, total: &mut usize) -> Bitboard {
        let zone = self.steps | self.crossed | self.king;
        let near = attacks::pawns_west(Self::COLOR, zone) | attacks::pawns_east(Self::COLOR, zone);
        let origins = self.delicate_origins | near | self.effects.seen[1];
        let quiet =
            targets & !(self.delicate_targets | self.guards.ways[0] | near | origins.shift(step));
        let steps = (self.steps & !self.guards.once).len();
        for target in quiet {
            *total += self.replies_after(target.offset(-step), target) + steps;
        }
        targets ^ quiet
    }

    #[inline(always)]
    fn replies_after(&self, origin: Square, target: Square) -> usize {
        let effect = |square: Square| usize::from(self.effects.by_square[square.index()]);
        // Only a position that was broken by a move of another can fall below zero.
        (self.replies + effect(target)).saturating_sub(effect(origin))
    }
}

impl Effects {
    #[inline(always)]
    fn on_pawns<const WHITE: bool>(side: &Mover<'_, WHITE>, pawns: Bitboard) -> Self {
        let color = Mover::<WHITE>::COLOR;
        let (west, east) = (attacks::pawns_west(color, pawns), attacks::pawns_east(color, pawns));
        let (ahead, third) = (forward(color), color.pick(Rank::Third, Rank::Sixth));
        let singles = pawns.shift(ahead);
        let first_halves = singles & Bitboard::rank(third);
        let pushes = singles | (first_halves & !side.occupied).shift(ahead);
        let stops_two = first_halves & !side.occupied.shift(-ahead);

        // The two bits of the sum of the captures there and of 1 where no push is stopped.
        let (free, either) = (!pushes, west ^ east);
        let (ones, twos) = (either ^ free, west & east | either & free);

        let mut by_square = [BIAS; 64];
        for advance in 2..8 {
            let rank = color.pick(advance, 7 - advance);
            let spread = |set: Bitboard| SPREAD[usize::from((set.0 >> (8 * rank)) as u8)];
            let weight = if advance == 7 { Role::PROMOTIONS.len() as u8 } else { 1 };
            let gained = u64::from(weight) * (spread(ones) + 2 * spread(twos));
            let lost = if advance == 2 { spread(stops_two) } else { 0 };
            let row = u64::from_le_bytes([BIAS - weight; 8]) + gained - lost;
            by_square.as_chunks_mut().0[rank] = row.to_le_bytes();
        }
        Self { by_square, seen: [Bitboard::EMPTY, pushes, Bitboard::EMPTY] }
    }
}

impl Guards {
    /// Only the knights, bishops and rooks that stand `near` can attack the `zone`.
    #[inline(always)]
    fn of<const WHITE: bool>(side: &Mover<'_, WHITE>, zone: Bitboard, near: [Bitboard; 3]) -> Self {
        let none = Bitboard::EMPTY;
        let mut guards = Self { once: none, twice: none, ways: [none; 2], obstacles: none };
        if zone.is_empty() {
            return guards;
        }
        let (enemy, pawns) = (Mover::<WHITE>::ENEMY, side.theirs(Role::Pawn));
        guards.add(attacks::pawns_west(enemy, pawns));
        guards.add(attacks::pawns_east(enemy, pawns));
        guards.add(attacks::king(side.theirs(Role::King).lowest()));
        for knight in side.theirs(Role::Knight) & near[0] {
            guards.add(attacks::knight(knight));
        }
        let placement = &side.state.placement;
        for slider in side.them & placement.diagonal_sliders() & near[1] {
            guards.add_slider(side, Role::Bishop, slider, zone);
        }
        for slider in side.them & placement.straight_sliders() & near[2] {
            guards.add_slider(side, Role::Rook, slider, zone);
        }
        guards
    }

    #[inline(always)]
    fn add(&mut self, attacked: Bitboard) {
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }

    #[inline(always)]
    fn add_slider<const WHITE: bool>(
        &mut self,
        side: &Mover<'_, WHITE>,
        role: Role,
        origin: Square,
        zone: Bitboard,
    ) {
        let piece = Piece::new(Mover::<WHITE>::ENEMY, role);
        let reach = attacks::of(piece, origin, side.occupied);
        self.add(reach);
        let mut ways = Bitboard::EMPTY;
        for guarded in attacks::of(piece, origin, side.occupied ^ reach & side.them) & zone {
            let way = attacks::between(origin, guarded);
            self.obstacles |= way & side.them;
            ways |= way.only_if(reach.contains(guarded));
        }
        self.ways = [self.ways[0] | ways, self.ways[1] | self.ways[0] & ways];
    }
}

/// Counts the moves of our pieces, and notes how many of a slider's lie behind each square.
struct Survey<'a, const WHITE: bool> {
    side: &'a Mover<'a, WHITE>,
    counter: Counter,
    effects: Effects,
}

impl<const WHITE: bool> Sink for Survey<'_, WHITE> {
    #[inline(always)]
    fn piece_moves(&mut self, kind: Kind, origin: Square, targets: Bitboard) {
        self.counter.piece_moves(kind, origin, targets);
        let (side, role) = (self.side, kind.arriving_role());
        if role == Role::Knight {
            return;
        }
        self.effects.seen[0] |= targets & attacks::diagonal_rays(origin);
        self.effects.seen[1] |= targets & Bitboard::file(origin.file());
        self.effects.seen[2] |= targets & Bitboard::rank(origin.rank());
        let (piece, captures) = (Piece::new(Mover::<WHITE>::COLOR, role), targets & side.them);
        let uncovered = attacks::of(piece, origin, side.occupied ^ captures) & !side.us;
        for square in targets & attacks::inner_rays(origin) {
            let moves = if captures.contains(square) { uncovered } else { targets };
            let hidden = (attacks::behind(origin, square) & moves).len();
            self.effects.by_square[square.index()] -= hidden as u8;
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, kind: Kind, step: i32, targets: Bitboard) {
        self.counter.pawn_moves(kind, step, targets);
    }
}
