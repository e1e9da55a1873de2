use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::adapters::Adapter;
use super::status::capitalised;
use super::{AnyBoard, AnyPiece, GameError, GameName, Look, Scene, Status, movetext};
use crate::chess::variant::{Variant, VariantPosition};
use crate::chess::{ChessMove, Color, History, Minichess, Piece};
use crate::fairy::{FairyHistory, FairyPosition};
use crate::game::{Game, Perft, PerftError, Player, Search, Stopped, after};
use crate::grid::BoardPosition;
use crate::mnk::Mnk;
use crate::reversi::Reversi;

/// A game in progress, of any kind. It prints as its position, on one line.
///
/// Get one from [`GameName::start`], [`GameName::read_line`] or [`AnyGame::from_chess`].
#[derive(Clone)]
pub struct AnyGame {
    name: GameName,
    is_chess960: bool,
    line: AnyLine,
}

/// A legal move of an [`AnyGame`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnyMove {
    /// As programs write it; in chess, UCI.
    pub uci: String,
    /// As people write it; in chess, SAN.
    pub san: String,
    /// Whether it captures.
    pub is_capture: bool,
    /// The square that a piece leaves. A drop and a stone have none.
    pub from: Option<BoardPosition>,
    /// The square that it ends on. A pass has none.
    pub to: Option<BoardPosition>,
}

/// What [`AnyGame::solve`] found, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveResult {
    /// It wins by so much, or loses if this is negative.
    Score(i32),
    /// It mates in so many moves.
    Mate(usize),
    /// It has no mate in so many moves.
    NoMate(u32),
}

/// A position with its past.
#[derive(Clone)]
pub(super) struct Line<G: Game> {
    position: G,
    /// The position before each of `moves`.
    earlier: Vec<G>,
    moves: Vec<G::Move>,
}

#[derive(Clone)]
pub(super) enum AnyLine {
    Chess(Line<VariantPosition>),
    Minichess(Line<Minichess>),
    Fairy(Line<FairyPosition>),
    Reversi(Line<Reversi>),
    Mnk(Line<Mnk>),
}

/// Evaluates `$body` with `$line` as the [`Line`] inside, whatever its game.
macro_rules! with_line {
    ($any:expr, |$line:ident| $body:expr) => {
        match $any {
            AnyLine::Chess($line) => $body,
            AnyLine::Minichess($line) => $body,
            AnyLine::Fairy($line) => $body,
            AnyLine::Reversi($line) => $body,
            AnyLine::Mnk($line) => $body,
        }
    };
}

impl AnyMove {
    pub(super) fn on_board(played: ChessMove, is_capture: bool) -> Self {
        let (code, from, to) = (played.to_string(), Some(played.from()), Some(played.to()));
        Self { san: code.clone(), uci: code, is_capture, from, to }
    }
}

impl<G: Adapter> Line<G> {
    fn start(&self) -> &G {
        self.earlier.first().unwrap_or(&self.position)
    }

    fn side(&self, player: Player) -> &'static str {
        G::side(player)
    }

    fn push(&mut self, legal: G::Move) {
        self.earlier.push(self.position.clone());
        self.moves.push(legal);
        self.position.play_unchecked(legal);
    }

    fn play(&mut self, text: &str) -> Result<(), GameError> {
        let mut chosen = self.position.read_move(text);
        if let (Err(_), Some(pass)) = (&chosen, self.position.forced_pass()) {
            chosen = Ok(after(&self.position, pass).read_move(text)?);
            self.push(pass);
        }
        self.push(chosen?);
        Ok(())
    }
}

impl AnyGame {
    pub(super) fn new<G: Game>(name: GameName, kind: fn(Line<G>) -> AnyLine, position: G) -> Self {
        let line = kind(Line { position, earlier: Vec::new(), moves: Vec::new() });
        Self { name, is_chess960: false, line }
    }

    /// A game of chess or of a variant from `start`. Castling is written as the king taking its
    /// rook if `is_chess960`, or if the castling rights need that.
    pub fn from_chess(start: VariantPosition, is_chess960: bool) -> Self {
        let name = match start.variant() {
            Variant::Chess if is_chess960 => GameName::Chess960,
            variant => GameName::Chess(variant),
        };
        let is_chess960 = is_chess960 || !start.setup().chess960_castling_rights().is_empty();
        Self { is_chess960, ..Self::new(name, AnyLine::Chess, start) }
    }

    /// A game by a definition, from `start`.
    #[cfg(feature = "std")]
    pub fn from_fairy(start: FairyPosition) -> Self {
        Self::new(GameName::of_fairy(start.game()), AnyLine::Fairy, start)
    }

    /// The rules.
    pub fn name(&self) -> GameName {
        self.name
    }

    /// Whether castling is written as the king taking its rook.
    pub fn is_chess960(&self) -> bool {
        self.is_chess960
    }

    /// The start and the moves, if this is chess or a variant on 8x8.
    pub fn chess_history(&self) -> Option<History<VariantPosition>> {
        let AnyLine::Chess(line) = &self.line else { return None };
        Some(History::of_legal_moves(*line.start(), &line.moves))
    }

    /// The start and the moves, if this is a game from a definition.
    pub fn fairy_history(&self) -> Option<FairyHistory> {
        let AnyLine::Fairy(line) = &self.line else { return None };
        Some(FairyHistory::of_legal_moves(line.start(), &line.moves))
    }

    /// The position that the game started from, on one line.
    pub(crate) fn start_text(&self) -> String {
        with_line!(&self.line, |line| line.start().to_string())
    }

    /// Who is to move.
    pub fn turn(&self) -> Player {
        with_line!(&self.line, |line| Game::turn(&line.position))
    }

    /// The number that the next move is written with.
    pub fn fullmove_number(&self) -> u32 {
        match &self.line {
            AnyLine::Chess(line) => line.position.fullmove_number(),
            AnyLine::Fairy(line) => line.position.fullmove_number(),
            other => with_line!(other, |line| {
                let is_late = Game::turn(line.start()) == Player::Second;
                1 + (line.moves.len() as u32 + u32::from(is_late)) / 2
            }),
        }
    }

    /// What the game calls a player: `white`, `black`, `x` or `o`.
    pub fn side(&self, player: Player) -> &'static str {
        with_line!(&self.line, |line| line.side(player))
    }

    /// The same as it starts a sentence.
    #[doc(hidden)]
    pub fn side_title(&self, player: Player) -> String {
        capitalised(self.side(player))
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        with_line!(&self.line, |line| line.position.status(line.start(), &line.moves))
    }

    /// The board.
    pub fn board(&self) -> AnyBoard {
        with_line!(&self.line, |line| line.position.any_board())
    }

    /// The board, with all else that there is to draw.
    pub fn scene(&self) -> Scene {
        let squares = self.last_move().into_iter().flat_map(|last| [last.from, last.to]);
        Scene {
            board: self.board(),
            last_move: squares.flatten().collect(),
            check: self.status().checked_king,
            turn: Some(self.turn()),
            pockets: with_line!(&self.line, |line| line.position.pockets()),
        }
    }

    /// Each kind of piece that the game has, for both sides.
    #[doc(hidden)]
    pub fn piece_set(&self) -> Vec<AnyPiece> {
        let stones = |look| [Player::First, Player::Second].map(|it| AnyPiece::stone(it, look));
        match &self.line {
            AnyLine::Chess(_) | AnyLine::Minichess(_) => Piece::all().map(AnyPiece::from).collect(),
            AnyLine::Fairy(line) => {
                let kinds = line.position.game().pieces();
                let of = |color| kinds.iter().map(move |kind| AnyPiece::fairy(color, kind));
                Color::ALL.into_iter().flat_map(of).collect()
            }
            AnyLine::Reversi(_) => stones(Look::Disc).into(),
            AnyLine::Mnk(_) => stones(Look::Mark).into(),
        }
    }

    /// The move that led here.
    pub fn last_move(&self) -> Option<AnyMove> {
        with_line!(&self.line, |line| (line.earlier.last().zip(line.moves.last()))
            .map(|(before, &played)| before.describe(played, self.is_chess960)))
    }

    /// A game that starts at this position.
    #[must_use]
    pub fn without_history(&self) -> Self {
        let mut game = self.clone();
        with_line!(&mut game.line, |line| {
            line.earlier.clear();
            line.moves.clear();
        });
        game
    }

    /// In chess, a game that starts after the side to move has passed, as annotators have it do.
    /// There is none in check.
    pub fn after_null_move(&self) -> Option<Self> {
        let AnyLine::Chess(Line { mut position, .. }) = self.line else { return None };
        position.pass().ok()?;
        Some(Self::from_chess(position, self.is_chess960))
    }

    /// The legal moves.
    pub fn legal_moves(&self) -> Vec<AnyMove> {
        with_line!(&self.line, |line| (Game::legal_moves(&line.position).as_ref().iter())
            .map(|&legal| line.position.describe(legal, self.is_chess960))
            .collect())
    }

    /// The moves that were played, first to last.
    pub fn played_moves(&self) -> Vec<AnyMove> {
        with_line!(&self.line, |line| (line.earlier.iter().zip(&line.moves))
            .map(|(before, &played)| before.describe(played, self.is_chess960))
            .collect())
    }

    /// Plays a move in the game's notation or by `(row,column)`, after a forced pass if that
    /// was left out.
    ///
    /// # Errors
    /// If the text names no legal move. Nothing is then played.
    pub fn play(&mut self, text: &str) -> Result<(), GameError> {
        with_line!(&mut self.line, |line| line.play(text)).map_err(|error| error.at(0..text.len()))
    }

    /// Plays moves that are parted by spaces or commas. Move numbers, `{comments}` and NAGs are
    /// passed over, and moves with stones may be run together, as in `f5d6c3`.
    ///
    /// # Errors
    /// At the first word that names no legal move. Those before it stay played.
    pub fn play_all(&mut self, moves: &str) -> Result<(), GameError> {
        movetext::for_each_move(moves, self.name.has_stones(), |word| self.play(word))
    }

    /// Takes back a move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        with_line!(&mut self.line, |line| {
            line.moves.pop();
            line.earlier.pop().map(|before| line.position = before).is_some()
        })
    }

    /// The [`uci`](AnyMove::uci) of each legal move, with the sequences that start with it.
    ///
    /// # Errors
    /// As [`Perft::divide`].
    pub fn divide(&self, perft: Perft) -> Result<Vec<(String, u64)>, PerftError> {
        with_line!(&self.line, |line| Ok((perft.divide(&line.position)?.into_iter())
            .map(|(first, nodes)| (line.position.describe(first, self.is_chess960).uci, nodes))
            .collect()))
    }

    /// As [`Search::good_move`].
    pub fn good_move(&self, plies: u32, search: &mut Search<'_>) -> Option<AnyMove> {
        with_line!(&self.line, |line| (search.good_move(&line.position, plies))
            .map(|chosen| line.position.describe(chosen, self.is_chess960)))
    }

    /// The move of the built-in player at a `level` from 1 to 5. From 3 on it is perfect at
    /// tic-tac-toe. The same `seed` gives the same move.
    pub fn choose_move(&self, level: u8, seed: u64) -> Option<AnyMove> {
        /// The plies and the positions that each level may look at.
        const LEVELS: [(u32, u64); 5] =
            [(1, 2_000), (2, 10_000), (9, 40_000), (16, 300_000), (64, 2_000_000)];
        let (plies, nodes) = LEVELS[usize::from(level.clamp(1, 5)) - 1];
        self.good_move(plies, &mut Search::new().max_nodes(nodes).seed(seed))
    }

    /// The exact result, with its line. In chess that is a mate in up to `mate` moves, if there is one.
    ///
    /// # Errors
    /// If the search meets its limit first.
    pub fn solve(
        &self,
        mate: u32,
        search: &mut Search<'_>,
    ) -> Result<(SolveResult, Vec<AnyMove>), Stopped> {
        let mut solved = Self { line: self.line.clone(), ..*self };
        let (answer, known) = with_line!(&mut solved.line, |line| {
            let ((answer, best), known) = (line.position.answer(mate, search)?, line.moves.len());
            best.into_iter().for_each(|legal| line.push(legal));
            (answer, known)
        });
        Ok((answer, solved.played_moves().split_off(known)))
    }
}

impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_line!(&self.line, |line| fmt::Display::fmt(&line.position, f))
    }
}

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyGame({}, {self})", self.name)
    }
}
