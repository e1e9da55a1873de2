//! The public methods that every type of 8x8 position has.
//!
//! They are stamped out by a macro, so that they need no import, stand on each type's own page,
//! and are compiled here, whatever the settings of the crate that calls them. The trait `ChessPosition`
//! only forwards to them.

/// The names that the macros below use.
pub(crate) mod names {
    pub(crate) use alloc::string::ToString;
    pub(crate) use core::fmt;
    pub(crate) use core::hash::{Hash, Hasher};
    pub(crate) use core::str::FromStr;

    pub(crate) use crate::chess::notation::{fen_read, fen_write, resolve};
    pub(crate) use crate::chess::position::sink::Filter;
    pub(crate) use crate::chess::position::{
        LegalMoves, Revalidate, Ruleset, Validate, evaluate, explain, perft, play_checked, polyglot,
    };
    pub(crate) use crate::chess::*;
    pub(crate) use crate::game::{Evaluate, Game, Player, Verdict};
}

macro_rules! position_api {
    ($name:ident) => {
        const _: () = {
            use $crate::chess::position::api::names::*;

            impl $name {
                /// Where the pieces stand. It also answers about attacks and pins.
                #[inline]
                pub fn placement(&self) -> &Placement {
                    &self.state().placement
                }

                /// The piece on a square.
                #[inline]
                pub fn piece_at(&self, square: Square) -> Option<Piece> {
                    self.placement().piece_at(square)
                }

                /// The side to move.
                #[inline]
                pub fn turn(&self) -> Color {
                    self.state().turn
                }

                /// The square of the rook that `color` still has the right to castle with.
                pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
                    self.state().castling_rook(color, side)
                }

                /// The square where a pawn can legally capture en passant.
                pub fn en_passant(&self) -> Option<Square> {
                    self.legal_en_passant()
                }

                /// The halfmoves since the last capture or pawn move.
                #[inline]
                pub fn halfmove_clock(&self) -> u32 {
                    self.state().halfmoves
                }

                /// The number of the move, which starts at 1 and grows after Black's.
                #[inline]
                pub fn fullmove_number(&self) -> u32 {
                    self.state().fullmoves
                }

                /// The legal moves, in an order that is the same on every processor.
                /// A draw by material or by counting moves does not empty them.
                #[inline(never)]
                pub fn legal_moves(&self) -> MoveList {
                    self.all_moves()
                }

                /// The legal moves that capture, en passant included.
                pub fn capturing_moves(&self) -> MoveList {
                    self.some_moves(Filter::captures(self.state()))
                }

                /// The legal moves that do not capture.
                pub fn non_capturing_moves(&self) -> MoveList {
                    self.some_moves(Filter::quiet(self.state()))
                }

                /// The legal moves of the piece on `square`. Castling is the king's move.
                pub fn moves_from(&self, square: Square) -> MoveList {
                    self.some_moves(Filter::between(square.into(), Bitboard::FULL))
                }

                /// The number of legal moves, found without making a list.
                pub fn legal_move_count(&self) -> usize {
                    self.count_moves()
                }

                /// Whether a move is legal here.
                pub fn is_legal(&self, candidate: Move) -> bool {
                    self.allows(candidate)
                }

                /// Whether a legal move captures.
                #[inline]
                pub fn is_capture(&self, legal: Move) -> bool {
                    self.state().is_capture(legal)
                }

                /// The kind of piece that a legal move captures.
                #[inline]
                pub fn captured(&self, legal: Move) -> Option<Role> {
                    self.state().captured(legal)
                }

                /// Whether a legal move gives check.
                #[inline]
                pub fn gives_check(&self, legal: Move) -> bool {
                    self.successor(legal).is_check()
                }

                /// The pieces that give check.
                #[inline]
                pub fn checkers(&self) -> Bitboard {
                    self.checking_pieces()
                }

                /// Whether the side to move is in check.
                #[inline]
                pub fn is_check(&self) -> bool {
                    !self.checkers().is_empty()
                }

                /// Whether the side to move is mated.
                pub fn is_checkmate(&self) -> bool {
                    self.is_check() && self.count_moves() == 0 && self.variant_outcome().is_none()
                }

                /// Whether `color` lacks the pieces to win, even with the other side's help.
                /// A blocked position that only a search could prove dead is not detected.
                pub fn has_insufficient_material(&self, color: Color) -> bool {
                    self.lacks_material(color)
                }

                /// How the game has ended, if it has. Repetition needs a [`History`].
                pub fn outcome(&self) -> Option<Outcome> {
                    self.find_outcome()
                }

                /// Plays a move. An illegal one changes nothing, and the error says why.
                ///
                /// # Errors
                /// If the move is illegal.
                pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
                    play_checked(self, chosen)
                }

                /// Plays a move that is known to be legal. Any other leaves a meaningless
                /// position, though never a panic or undefined behaviour.
                #[inline(always)]
                pub fn play_unchecked(&mut self, legal: Move) {
                    self.apply(legal);
                }

                /// Hands the turn to the other side, as a null move does in analysis.
                ///
                /// # Errors
                /// In check, and after a variant's own ending.
                pub fn pass(&mut self) -> Result<(), MoveError> {
                    if let Some(reason) = explain::why_passing_is_illegal(self) {
                        return Err(MoveError::illegal(reason, "--"));
                    }
                    self.apply(Move::NULL);
                    Ok(())
                }

                /// The legal move that `text` names. Besides SAN this reads what people
                /// write instead: figurines, long algebraic, UCI, lower-case piece letters,
                /// `0-0`, `e8Q`, `e.p.`, and missing or needless `x`, `+` and disambiguation.
                ///
                /// # Errors
                /// If the text names no legal move, or several.
                pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
                    self.parse_san_in(text, Language::English)
                }

                /// As [`parse_san`](Self::parse_san), with the piece letters of `language`.
                ///
                /// # Errors
                /// If the text names no legal move, or several.
                pub fn parse_san_in(
                    &self,
                    text: &str,
                    language: Language,
                ) -> Result<Move, MoveError> {
                    self.read_move(text, language)
                }

                /// The legal move that `text` names in UCI. Castling may be `e1g1` or `e1h1`.
                ///
                /// # Errors
                /// If the text names no legal move.
                pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
                    resolve::read_uci(&explain::PositionContext(self), text)
                }

                /// The legal move between two squares, as a board on screen gets it. To castle,
                /// the king goes to its destination or onto its rook.
                ///
                /// # Errors
                /// If there is none. The reason is [`IllegalReason::PromotionMissing`] when the
                /// player has yet to choose a piece.
                pub fn find_move(
                    &self,
                    from: Square,
                    to: Square,
                    promotion: Option<Role>,
                ) -> Result<Move, MoveError> {
                    self.parse_uci(&LenientMove::new(from, to, promotion, None).to_string())
                }

                /// Plays `text` if it is, to the letter and with its `+` or `#`, the SAN of
                /// a legal move. Otherwise it changes nothing, and
                /// [`parse_san`](Self::parse_san) has the reading or the reason.
                /// This is the fastest way to replay a game.
                #[inline(always)]
                pub fn play_exact_san(&mut self, text: impl AsRef<[u8]>) -> Option<Move> {
                    self.play_if_exact(text.as_ref())
                }

                /// The SAN of a legal move, with `+` or `#`. The null move is `--`.
                pub fn san(&self, legal: Move) -> San {
                    { *self }.play_with_san(legal)
                }

                /// The FEN, with X-FEN castling rights, and an en passant square only if
                /// the capture is legal. The position prints as this too.
                pub fn fen(&self) -> Fen {
                    fen_write::x_fen(&self.to_setup())
                }

                /// A copy to edit, or to write in another notation.
                pub fn setup(&self) -> Setup {
                    self.to_setup()
                }

                /// A value that is equal for two positions if one repeats the other.
                #[inline]
                pub fn repetition_key(&self) -> RepetitionKey {
                    self.key()
                }

                /// The Zobrist hash under which Polyglot opening books hold this position.
                /// Pockets and check counters are not part of it. It is worked out anew each time:
                /// a search takes it from a [`HashedPosition`].
                pub fn polyglot_key(&self) -> u64 {
                    polyglot::key(self.state())
                }

                /// The position in at most 32 bytes, to store.
                ///
                /// # Errors
                /// If it does not fit, which takes far more pieces than a game of chess has.
                pub fn pack(&self) -> Result<PackedPosition, PackError> {
                    PackedPosition::new(self.which_variant(), &self.to_setup())
                }
            }

            /// Positions are equal if their variants and FENs are.
            impl PartialEq for $name {
                fn eq(&self, other: &Self) -> bool {
                    Ruleset::which_variant(self) == Ruleset::which_variant(other)
                        && self.to_setup() == other.to_setup()
                }
            }

            impl Eq for $name {}

            impl Hash for $name {
                fn hash<H: Hasher>(&self, hasher: &mut H) {
                    self.to_setup().hash(hasher);
                }
            }

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.pad(&self.fen())
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    write!(f, "{}({self})", Ruleset::which_variant(self))
                }
            }

            impl Evaluate for $name {
                fn evaluate(&self) -> i32 {
                    evaluate::position(self)
                }

                fn urgency(&self, legal: Move) -> i32 {
                    evaluate::urgency(self, legal)
                }

                fn is_forcing(&self, legal: Move) -> bool {
                    self.is_capture(legal) || legal.promotion() == Some(Role::Queen)
                }
            }

            impl Game for $name {
                type Move = Move;

                #[inline]
                fn turn(&self) -> Player {
                    self.turn().into()
                }

                #[inline]
                fn legal_moves(&self) -> impl AsRef<[Move]> {
                    self.legal_moves()
                }

                #[inline(always)]
                fn play_unchecked(&mut self, legal: Move) {
                    self.apply(legal);
                }

                fn verdict(&self) -> Option<Verdict> {
                    self.outcome().map(Verdict::from)
                }

                fn count_leaves(&self, depth: u32) -> u64 {
                    self.perft_nodes(depth)
                }

                #[inline]
                fn transposition_key(&self) -> Option<u128> {
                    Some(perft::key(self))
                }
            }
        };
    };
}
pub(crate) use position_api;

/// The constructors of a type that holds the positions of one variant.
macro_rules! position_constructors {
    ($name:ident) => {
        const _: () = {
            use $crate::chess::position::api::names::*;

            impl $name {
                /// The position that `setup` describes, if it is valid.
                ///
                /// # Errors
                /// If it is not valid; the error says why.
                pub fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
                    Self::validate(setup)
                }

                /// The position of a FEN, X-FEN or Shredder-FEN. The fields after the side
                /// to move may be left out. `str::parse` does the same.
                ///
                /// # Errors
                /// If a field cannot be read, or the position is not valid.
                pub fn from_fen(text: &str) -> Result<Self, FenError> {
                    fen_read::position(text, Self::validate)
                }

                /// The position that [`pack`](Self::pack) gave these bytes.
                ///
                /// # Errors
                /// As [`PackedPosition::unpack`], and for a position of another variant.
                pub fn unpack(bytes: &[u8]) -> Result<Self, PackError> {
                    let position = PackedPosition::unpack(bytes)?;
                    let is_ours = position.variant() == Self::default().which_variant();
                    let ours = is_ours.then(|| Self::validate(&position.setup()).ok()).flatten();
                    Ok(ours.ok_or(PackErrorKind::OtherVariant)?)
                }
            }

            impl Revalidate for $name {
                fn revalidate(&self, setup: &Setup) -> Result<Self, PositionError> {
                    Self::validate(setup)
                }
            }

            impl FromStr for $name {
                type Err = FenError;

                fn from_str(text: &str) -> Result<Self, FenError> {
                    Self::from_fen(text)
                }
            }
        };
    };
}
pub(crate) use position_constructors;
