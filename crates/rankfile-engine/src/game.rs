use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{History, Move, MoveError, Rules};
use rankfile_pgn::MainLine;

use crate::{Limit, Search};

/// A start and the moves from it: a game to review, or an opening of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameLine {
    pub(crate) start: VariantPosition,
    /// Each is legal or null.
    pub(crate) moves: Vec<Move>,
    pub(crate) is_chess960: bool,
}

impl GameLine {
    /// A game with no moves.
    pub fn new(start: impl Into<VariantPosition>) -> Self {
        let start = start.into();
        let is_chess960 = !start.setup().chess960_castling_rights().is_empty();
        Self { start, moves: Vec::new(), is_chess960 }
    }

    /// Says that the game is Chess960, where its castling rights do not show that.
    #[must_use]
    pub fn chess960(self, is_chess960: bool) -> Self {
        Self { is_chess960: self.is_chess960 || is_chess960, ..self }
    }

    /// Adds a legal move, or [`Move::NULL`], for each word of a text in UCI or SAN.
    ///
    /// # Errors
    ///
    /// If a word names no legal move.
    pub fn with_moves(mut self, text: &str) -> Result<Self, MoveError> {
        let mut position = self.positions().last().unwrap_or(self.start);
        for word in text.split_whitespace() {
            let played = if matches!(word, "0000" | "--") {
                position.pass().map(|()| Move::NULL)?
            } else {
                let legal = position.parse_uci(word).or_else(|_| position.parse_san(word))?;
                position.play_unchecked(legal);
                legal
            };
            self.moves.push(played);
        }
        Ok(self)
    }

    /// The first position.
    pub fn start(&self) -> &VariantPosition {
        &self.start
    }

    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every position from the start to the end: one more than there are moves.
    pub fn positions(&self) -> impl Iterator<Item = VariantPosition> {
        let later = self.moves.iter().scan(self.start, |position, &played| {
            position.play_unchecked(played);
            Some(*position)
        });
        std::iter::once(self.start).chain(later)
    }

    /// Moves of this game in UCI, with spaces between them. Chess960 has its own castling.
    pub fn uci(&self, moves: &[Move]) -> String {
        let write =
            |played: &Move| if self.is_chess960 { played.uci_chess960() } else { played.uci() };
        moves.iter().map(|played| String::from(write(played))).collect::<Vec<_>>().join(" ")
    }

    /// A search of the position after so many plies.
    pub(crate) fn search(&self, plies: usize, limit: Limit) -> Search {
        Search::new(self.start, limit).chess960(self.is_chess960).after(&self.moves[..plies])
    }
}

impl From<&MainLine> for GameLine {
    fn from(line: &MainLine) -> Self {
        Self { start: *line.start(), moves: line.moves().into(), is_chess960: line.is_chess960() }
    }
}

impl<P: Rules + Into<VariantPosition>> From<&History<P>> for GameLine {
    fn from(history: &History<P>) -> Self {
        Self { moves: history.moves().into(), ..Self::new(*history.start()) }
    }
}
