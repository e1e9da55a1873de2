//! The traits for code that is generic over chess and its variants.

use core::fmt::Display;
use core::hash::Hash;

use super::notation::fen_read;
use super::position::Ruleset;
use super::variant::{
    Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck, Variant,
    VariantPosition,
};
use super::{
    Bitboard, CastlingSide, Color, Fen, FenError, Move, MoveError, MoveList, Outcome, PackError,
    PackedPosition, Piece, Placement, Position, PositionError, RepetitionKey, Role, San, Setup,
    Square,
};
use crate::game::{Evaluate, Game};

/// A position under some rules of 8x8 chess: [`Position`] or a type of
/// [`variant`](super::variant). No other type can implement it.
///
/// It is all that [`History`](super::History) and [`Epd`](super::Epd) ask for; [`ChessPosition`]
/// adds the methods. Those of the private supertrait are not part of the API, and may change in
/// any release.
pub trait Rules: Game<Move = Move> + Ruleset {}

impl<R: Game<Move = Move> + Ruleset> Rules for R {}

/// Declares [`ChessPosition`] with these methods, which each type answers with its own of the same name.
macro_rules! chess_position {
    ($($name:ty),*; $methods:tt) => {
        chess_position!(@declare $methods);
        $(chess_position!(@implement $name, $methods);)*
    };
    (@declare {$($(#[$doc:meta])* fn $method:ident $arguments:tt -> $result:ty;)*}) => {
        /// The methods that [`Position`] shares with the types of [`variant`](super::variant), for
        /// generic code. No other type can implement it.
        ///
        /// Such code has the methods of [`Game`] too, among them `play_unchecked`.
        ///
        /// ```
        /// use rankfile::chess::variant::{Atomic, ThreeCheck};
        /// use rankfile::chess::{ChessPosition, MoveError, Position};
        ///
        /// fn after<P: ChessPosition>(mut position: P, moves: &str) -> Result<P, MoveError> {
        ///     for san in moves.split(' ') {
        ///         position.play(position.parse_san(san)?)?;
        ///     }
        ///     Ok(position)
        /// }
        ///
        /// let moves = "Nf3 a6 Ne5 a5 Nxf7";
        /// assert!(after(Position::default(), moves)?.outcome().is_none());
        /// assert!(after(Atomic::default(), moves)?.outcome().is_some());
        /// assert!(after(ThreeCheck::default(), moves)?.fen().contains("3+3"));
        /// # Ok::<(), MoveError>(())
        /// ```
        #[allow(clippy::needless_arbitrary_self_type, reason = "the macro has to name `self`")]
        pub trait ChessPosition:
            Rules + Evaluate + Eq + Hash + Display + Default + Send + Sync
        {
            /// The rules that the position is played by.
            #[inline]
            fn variant(&self) -> Variant {
                self.which_variant()
            }

            /// The side to move, where [`Game::turn`] gives a player.
            #[inline]
            fn side_to_move(&self) -> Color {
                self.state().turn
            }

            /// The legal moves as a list to sort or filter, where [`Game::legal_moves`] gives a slice.
            fn move_list(&self) -> MoveList;

            /// Another position under the same rules.
            ///
            /// # Errors
            /// If `setup` is not valid under them.
            fn with_setup(&self, setup: &Setup) -> Result<Self, PositionError> {
                self.revalidate(setup)
            }

            /// The position of a FEN under the same rules, as in `P::default().with_fen(text)`.
            ///
            /// # Errors
            /// If the text is not the FEN of a valid position.
            fn with_fen(&self, text: &str) -> Result<Self, FenError> {
                fen_read::position(text, |setup| self.revalidate(setup))
            }

            $(
                #[doc = concat!("As [`Position::", stringify!($method), "`].")]
                $(#[$doc])*
                fn $method $arguments -> $result;
            )*
        }
    };
    (@implement $name:ty, {$($(#[$doc:meta])* fn $method:ident($this:ident: $receiver:ty $(, $argument:ident: $kind:ty)*) -> $result:ty;)*}) => {
        #[allow(clippy::needless_arbitrary_self_type, reason = "the macro has to name `self`")]
        impl ChessPosition for $name {
            #[inline]
            fn move_list(&self) -> MoveList {
                self.legal_moves()
            }

            $(
                #[inline]
                fn $method($this: $receiver $(, $argument: $kind)*) -> $result {
                    Self::$method($this $(, $argument)*)
                }
            )*
        }
    };
}

chess_position!(
    Position, Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck, VariantPosition;
    {
        fn placement(self: &Self) -> &Placement;
        fn piece_at(self: &Self, square: Square) -> Option<Piece>;
        fn castling_rook(self: &Self, color: Color, side: CastlingSide) -> Option<Square>;
        fn en_passant(self: &Self) -> Option<Square>;
        fn halfmove_clock(self: &Self) -> u32;
        fn fullmove_number(self: &Self) -> u32;
        fn capturing_moves(self: &Self) -> MoveList;
        fn moves_from(self: &Self, square: Square) -> MoveList;
        fn is_legal(self: &Self, candidate: Move) -> bool;
        fn is_capture(self: &Self, legal: Move) -> bool;
        fn captured(self: &Self, legal: Move) -> Option<Role>;
        fn gives_check(self: &Self, legal: Move) -> bool;
        fn checkers(self: &Self) -> Bitboard;
        fn is_check(self: &Self) -> bool;
        fn is_checkmate(self: &Self) -> bool;
        fn has_insufficient_material(self: &Self, color: Color) -> bool;
        fn outcome(self: &Self) -> Option<Outcome>;
        fn san(self: &Self, legal: Move) -> San;
        fn fen(self: &Self) -> Fen;
        fn setup(self: &Self) -> Setup;
        fn repetition_key(self: &Self) -> RepetitionKey;
        fn polyglot_key(self: &Self) -> u64;
        /// # Errors
        /// If the move is illegal.
        fn play(self: &mut Self, chosen: Move) -> Result<(), MoveError>;
        /// # Errors
        /// In check, and after a variant's own ending.
        fn pass(self: &mut Self) -> Result<(), MoveError>;
        /// # Errors
        /// If the text names no legal move, or several.
        fn parse_san(self: &Self, text: &str) -> Result<Move, MoveError>;
        /// # Errors
        /// If the text names no legal move.
        fn parse_uci(self: &Self, text: &str) -> Result<Move, MoveError>;
        /// # Errors
        /// If there is no such legal move.
        fn find_move(self: &Self, from: Square, to: Square, promotion: Option<Role>) -> Result<Move, MoveError>;
        /// # Errors
        /// If the position does not fit.
        fn pack(self: &Self) -> Result<PackedPosition, PackError>;
    }
);
