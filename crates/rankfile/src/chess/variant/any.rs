use alloc::vec::Vec;

use super::parts::*;
use super::{Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck};
use crate::chess::notation::{fen_read, fen_write, san_write};
use crate::chess::{FenError, Language, MoveError, MoveList, Position, San};

/// A position of a variant that is chosen at run time. The default is the start of chess.
///
/// ```
/// use rankfile::chess::variant::VariantPosition;
///
/// let position = VariantPosition::start("Racing Kings".parse()?);
/// assert_eq!(position.legal_moves().len(), 21);
/// # Ok::<(), rankfile::chess::NameError>(())
/// ```
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum VariantPosition {
    /// A position of [`Variant::Chess`].
    Chess(Position),
    /// A position of [`Variant::Crazyhouse`].
    Crazyhouse(Crazyhouse),
    /// A position of [`Variant::Atomic`].
    Atomic(Atomic),
    /// A position of [`Variant::Antichess`].
    Antichess(Antichess),
    /// A position of [`Variant::Horde`].
    Horde(Horde),
    /// A position of [`Variant::RacingKings`].
    RacingKings(RacingKings),
    /// A position of [`Variant::ThreeCheck`].
    ThreeCheck(ThreeCheck),
    /// A position of [`Variant::KingOfTheHill`].
    KingOfTheHill(KingOfTheHill),
}

macro_rules! constructors {
    ($($variant:ident($name:ident)),*) => {
        impl VariantPosition {
            /// The position that a game of `variant` starts from.
            pub fn start(variant: Variant) -> Self {
                match variant {
                    $(Variant::$variant => $name::default().into(),)*
                }
            }

            /// The position of `variant` that `setup` describes, if it is valid.
            ///
            /// # Errors
            /// If it is not valid; the error says why.
            pub fn from_setup(variant: Variant, setup: &Setup) -> Result<Self, PositionError> {
                match variant {
                    $(Variant::$variant => $name::from_setup(setup).map(Self::from),)*
                }
            }
        }

        $(impl From<$name> for VariantPosition {
            #[inline]
            fn from(position: $name) -> Self {
                Self::$variant(position)
            }
        })*
    };
}

constructors!(
    Chess(Position),
    Crazyhouse(Crazyhouse),
    Atomic(Atomic),
    Antichess(Antichess),
    Horde(Horde),
    RacingKings(RacingKings),
    ThreeCheck(ThreeCheck),
    KingOfTheHill(KingOfTheHill)
);

/// Implements methods by calling them on the position inside.
macro_rules! delegate {
    (#[$inlining:meta] $(fn $method:ident($this:ident: $receiver:ty $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {$(
        #[$inlining]
        fn $method($this: $receiver $(, $argument: $kind)*) $(-> $result)? {
            match $this {
                Self::Chess(position) => position.$method($($argument),*),
                Self::Crazyhouse(position) => position.$method($($argument),*),
                Self::Atomic(position) => position.$method($($argument),*),
                Self::Antichess(position) => position.$method($($argument),*),
                Self::Horde(position) => position.$method($($argument),*),
                Self::RacingKings(position) => position.$method($($argument),*),
                Self::ThreeCheck(position) => position.$method($($argument),*),
                Self::KingOfTheHill(position) => position.$method($($argument),*),
            }
        }
    )*};
}

impl VariantPosition {
    /// The position of `variant` that a FEN describes.
    ///
    /// # Errors
    /// If a field cannot be read, or the position is not valid.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Self, FenError> {
        fen_read::position(text, |setup| Self::from_setup(variant, setup))
    }

    #[inline(never)]
    fn play_if_san_matches(&mut self, text: &[u8]) -> Option<Move> {
        san_write::play_if_san_matches(self, text)
    }

    /// Appends the [`fen`](Self::fen) of each position to `out`, and where it ends there to `ends`.
    #[doc(hidden)]
    pub fn append_fens(positions: &[Self], out: &mut Vec<u8>, ends: &mut Vec<i32>) {
        fen_write::append_each(positions, out, ends);
    }

    /// The rules that the position is played by.
    #[inline]
    pub fn variant(&self) -> Variant {
        Ruleset::which_variant(self)
    }
}

position_api!(VariantPosition);

impl Default for VariantPosition {
    #[inline]
    fn default() -> Self {
        Self::Chess(Position::default())
    }
}

impl Revalidate for VariantPosition {
    fn revalidate(&self, setup: &Setup) -> Result<Self, PositionError> {
        Self::from_setup(self.variant(), setup)
    }
}

impl LegalMoves for VariantPosition {
    delegate! {
        #[inline]
        fn state(self: &Self) -> &State;
    }

    // Inlining these would compile the generators of all variants again in each user's crate.
    delegate! {
        #[inline(never)]
        fn all_moves(self: &Self) -> MoveList;
        fn some_moves(self: &Self, filter: Filter) -> MoveList;
        fn count_moves(self: &Self) -> usize;
        fn allows(self: &Self, wanted: Move) -> bool;
    }
}

impl Ruleset for VariantPosition {
    /// Most games are of chess, which a test finds sooner than a table of jumps does.
    #[inline]
    fn play_if_exact(&mut self, text: &[u8]) -> Option<Move> {
        match self {
            Self::Chess(position) => position.play_if_exact(text),
            _ => self.play_if_san_matches(text),
        }
    }

    delegate! {
        #[inline]
        fn which_variant(self: &Self) -> Variant;
        fn apply(self: &mut Self, played: Move);
        fn chess_state_mut(self: &mut Self) -> Option<&mut State>;
        fn extras(self: &Self) -> Extras;
        fn checking_pieces(self: &Self) -> Bitboard;
        fn variant_outcome(self: &Self) -> Option<Outcome>;
    }

    delegate! {
        #[inline(never)]
        fn lacks_material(self: &Self, color: Color) -> bool;
        fn has_moves(self: &Self) -> bool;
        fn why_illegal(self: &Self, refused: Move) -> IllegalReason;
        fn read_move(self: &Self, text: &str, language: Language) -> Result<Move, MoveError>;
        fn play_with_san(self: &mut Self, played: Move) -> San;
        fn perft_nodes(self: &Self, depth: u32) -> u64;
    }
}
