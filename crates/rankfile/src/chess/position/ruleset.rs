//! What a set of rules must say about itself. The public methods of every position type
//! are written once, in `api`, against these traits.

use core::fmt::Debug;

use super::generator::Mover;
use super::kernel::{Filled, Unfilled};
use super::moves::Kind;
use super::sink::{Counter, Filter, Filtered, Finder, Sink};
use super::{Extras, Move, MoveList, Setup, State, attacks, explain, perft};
use crate::chess::notation::{resolve, san_write};
use crate::chess::outcome::SEVENTY_FIVE_MOVES;
use crate::chess::variant::Variant;
use crate::chess::{
    Bitboard, Color, Ending, IllegalReason, Language, MoveError, Outcome, PositionError, Role, San,
    Square,
};
use crate::cpu::{Portable, on_best_cpu};

/// A move generator. Implementing it gives a type its [`LegalMoves`].
pub trait Generate {
    /// The shared part of the position.
    fn shared(&self) -> &State;

    /// Hands every legal move to `sink`. A finished game has none.
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink);

    #[inline(always)]
    fn generate_into(&self, sink: &mut impl Sink) {
        let state = self.shared();
        match state.turn {
            Color::White => self.generate(Mover::<true>::new(state), sink),
            Color::Black => self.generate(Mover::<false>::new(state), sink),
        }
    }
}

/// The questions that the generator answers, each compiled for every kind of processor.
pub trait LegalMoves {
    fn state(&self) -> &State;
    fn all_moves(&self) -> MoveList;
    fn some_moves(&self, filter: Filter) -> MoveList;
    fn count_moves(&self) -> usize;
    fn allows(&self, wanted: Move) -> bool;
}

impl<G: Generate> LegalMoves for G {
    #[inline]
    fn state(&self) -> &State {
        self.shared()
    }

    #[inline]
    fn all_moves(&self) -> MoveList {
        #[inline(never)]
        fn fill<'a>(position: &impl Generate, buffer: Unfilled<'a>) -> Filled<'a> {
            on_best_cpu!([Avx512, Avx2, Neon], |cpu| buffer.fill(
                cpu,
                #[inline(always)]
                |writer| position.generate_into(writer)
            ))
        }
        MoveList::build(|buffer| fill(self, buffer))
    }

    fn some_moves(&self, filter: Filter) -> MoveList {
        #[inline(never)]
        fn fill<'a>(position: &impl Generate, filter: Filter, buffer: Unfilled<'a>) -> Filled<'a> {
            buffer.fill(Portable, |sink| position.generate_into(&mut Filtered { filter, sink }))
        }
        MoveList::build(|buffer| fill(self, filter, buffer))
    }

    #[inline]
    fn count_moves(&self) -> usize {
        on_best_cpu!(|_cpu| {
            let mut counter = Counter::default();
            self.generate_into(&mut counter);
            counter.0
        })
    }

    #[inline(never)]
    fn allows(&self, wanted: Move) -> bool {
        let mut finder = Finder { wanted, found: false };
        self.generate_into(&mut finder);
        finder.found
    }
}

/// The rules of one kind of 8x8 chess. The defaults are those of chess itself.
pub trait Ruleset: LegalMoves + Revalidate + Copy + Debug {
    fn which_variant(&self) -> Variant;

    /// Plays a legal move or the null move.
    fn apply(&mut self, played: Move);

    /// Whether `color` cannot win by any series of legal moves, judging by material alone.
    fn lacks_material(&self, color: Color) -> bool;

    /// The state, if a move changes it just as in chess and changes nothing else.
    #[inline]
    fn chess_state_mut(&mut self) -> Option<&mut State> {
        None
    }

    /// What the position holds beyond its [`State`].
    fn extras(&self) -> Extras {
        Extras::NONE
    }

    /// The pieces that give check to the side to move.
    #[inline(always)]
    fn checking_pieces(&self) -> Bitboard {
        self.state().attackers_of_king(self.state().turn)
    }

    /// The outcome by a rule of the variant's own, which leaves no legal moves.
    #[inline]
    fn variant_outcome(&self) -> Option<Outcome> {
        None
    }

    /// Why a move is illegal that its piece could make.
    fn why_illegal(&self, refused: Move) -> IllegalReason {
        explain::king_safety(self.state(), refused)
    }

    /// The move that `text` names in any notation that people use.
    fn read_move(&self, text: &str, language: Language) -> Result<Move, MoveError> {
        resolve::read(&explain::PositionContext(self), text, language)
    }

    /// Plays `text` if it is exactly the SAN of a legal move.
    fn play_if_exact(&mut self, text: &[u8]) -> Option<Move> {
        san_write::play_if_san_matches(self, text)
    }

    /// Plays a legal move or the null move, and returns its SAN.
    #[inline]
    fn play_with_san(&mut self, played: Move) -> San {
        san_write::play_with_san(self, played)
    }

    /// The number of sequences of `depth` legal moves.
    fn perft_nodes(&self, depth: u32) -> u64 {
        perft::by_counting(self, depth)
    }

    #[inline(always)]
    fn successor(&self, played: Move) -> Self {
        let mut next = *self;
        next.apply(played);
        next
    }

    fn has_moves(&self) -> bool {
        self.count_moves() > 0
    }

    /// The outcome of a position that has no legal move.
    fn final_outcome(&self) -> Option<Outcome> {
        self.variant_outcome().or_else(|| {
            (!self.has_moves()).then(|| {
                Outcome::without_moves(self.state().turn, !self.checking_pieces().is_empty())
            })
        })
    }

    /// Any outcome that needs no history.
    fn find_outcome(&self) -> Option<Outcome> {
        let last = self.final_outcome();
        if last.is_some_and(|outcome| outcome != Outcome::draw(Ending::Stalemate)) {
            last
        } else if Color::ALL.into_iter().all(|color| self.lacks_material(color)) {
            // This comes before stalemate, as the position was dead a move earlier.
            Some(Outcome::draw(Ending::InsufficientMaterial))
        } else {
            last.or(self
                .halfmove_clock_reached(SEVENTY_FIVE_MOVES)
                .then_some(Outcome::draw(Ending::SeventyFiveMoves)))
        }
    }

    /// Whether so many halfmoves count towards a draw. With drops, none do.
    fn halfmove_clock_reached(&self, halfmoves: u32) -> bool {
        self.state().halfmoves >= halfmoves && !self.which_variant().has_drops()
    }

    #[inline]
    fn legal_en_passant(&self) -> Option<Square> {
        let state = self.state();
        state.en_passant.filter(|&to| {
            let capturers = attacks::pawn(!state.turn, to) & state.ours(Role::Pawn);
            capturers.into_iter().any(|from| self.allows(Move::new(Kind::EN_PASSANT, from, to)))
        })
    }

    /// The position as a FEN states it.
    #[inline]
    fn to_setup(&self) -> Setup {
        Setup {
            state: State {
                en_passant: self.legal_en_passant(),
                known_not_in_check: false,
                ..*self.state()
            },
            extras: self.extras(),
        }
    }

    fn key(&self) -> RepetitionKey {
        let mut setup = self.to_setup();
        (setup.state.halfmoves, setup.state.fullmoves) = (0, 1);
        RepetitionKey(setup)
    }
}

/// A type for the positions of one variant.
pub trait Validate: Ruleset {
    fn validate(setup: &Setup) -> Result<Self, PositionError>;
}

/// Makes another position under the same rules, even if those were chosen at run time.
pub trait Revalidate: Sized {
    fn revalidate(&self, setup: &Setup) -> Result<Self, PositionError>;
}

/// What two positions share when one repeats the other: the pieces, the turn and the
/// possible moves, but not the move counters. It is exact, not a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RepetitionKey(Setup);

pub(crate) fn play_checked(position: &mut impl Ruleset, chosen: Move) -> Result<(), MoveError> {
    if !position.allows(chosen) {
        return Err(MoveError::illegal(explain::illegal_reason(position, chosen), chosen));
    }
    position.apply(chosen);
    Ok(())
}
