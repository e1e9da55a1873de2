use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::adapters::Adapter;
use super::status::capitalised;
use super::{AnyBoard, GameError, GameName, Scene, Status, movetext};
use crate::chess::variant::{Variant, VariantPosition};
use crate::chess::{ChessMove, History, Minichess};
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
    pub code: String,
    /// As people write it; in chess, SAN.
    pub name: String,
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
pub enum Answer {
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
        Self { name: code.clone(), code, is_capture, from, to }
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
    pub fn start_text(&self) -> String {
        with_line!(&self.line, |line| line.start().to_string())
    }

    /// Who is to move.
    pub fn turn(&self) -> Player {
        with_line!(&self.line, |line| Game::turn(&line.position))
    }

    /// What the game calls a player: `white`, `black`, `x` or `o`.
    pub fn side(&self, player: Player) -> &'static str {
        with_line!(&self.line, |line| line.side(player))
    }

    /// The same as it starts a sentence.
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

    /// The board, with the last move and a king in check.
    pub fn scene(&self) -> Scene {
        let last = self.played_moves().pop();
        let last_move = last.into_iter().flat_map(|last| [last.from, last.to]).flatten().collect();
        Scene { board: self.board(), last_move, check: self.status().checked_king }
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

    /// The [`code`](AnyMove::code) of each legal move, with the sequences that start with it.
    ///
    /// # Errors
    /// As [`Perft::divide`].
    pub fn divide(&self, perft: Perft) -> Result<Vec<(String, u64)>, PerftError> {
        with_line!(&self.line, |line| Ok((perft.divide(&line.position)?.into_iter())
            .map(|(first, nodes)| (line.position.describe(first, self.is_chess960).code, nodes))
            .collect()))
    }

    /// As [`Search::good_move`].
    pub fn good_move(&self, plies: u32, search: &mut Search<'_>) -> Option<AnyMove> {
        with_line!(&self.line, |line| (search.good_move(&line.position, plies))
            .map(|chosen| line.position.describe(chosen, self.is_chess960)))
    }

    /// The exact result, with its line. In chess that is a mate in up to `mate` moves, if there is one.
    ///
    /// # Errors
    /// If the search meets its limit first.
    pub fn solve(
        &self,
        mate: u32,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<AnyMove>), Stopped> {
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
