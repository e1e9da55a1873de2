//! Every game behind one interface, so that each command is written once.

mod chess;
mod minichess;
mod name;
mod scene;

use std::fmt;
use std::ops::Range;

pub use name::GameName;
use rankfile::chess::ChessBoard;
use rankfile::game::{Game, Perft, PerftError};
use rankfile::grid::BoardPosition;
pub use scene::Scene;

/// What a POSITION stands for.
pub enum Subject {
    Game(Box<dyn Match>),
    /// Pieces with no side to move.
    Diagram(ChessBoard),
}

/// A game in progress.
pub trait Match {
    /// The position on one line.
    fn text(&self) -> String;
    fn status(&self) -> Status;
    fn moves(&self) -> Vec<Listed>;
    fn scene(&self) -> Scene;
    /// Plays a move, or says why it cannot.
    fn play(&mut self, text: &str) -> Result<(), String>;
    /// The count after each first move, and the total.
    fn perft(&self, depth: u32, perft: Perft) -> Result<(Vec<(String, u64)>, u64), PerftError>;
}

/// A legal move.
pub struct Listed {
    /// As programs write it.
    pub code: String,
    /// As people write it.
    pub name: String,
    pub is_capture: bool,
    pub from: Option<BoardPosition>,
}

pub struct Status {
    pub turn: String,
    pub is_check: bool,
    pub ending: Option<Ending>,
    pub claimable: Vec<String>,
}

pub struct Ending {
    pub winner: Option<String>,
    pub reason: String,
    pub phrase: String,
}

/// A sentence such as `White to move, in check.`
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sentence = match &self.ending {
            Some(ending) => format!("{}.", ending.phrase),
            None => {
                format!("{} to move{}.", self.turn, if self.is_check { ", in check" } else { "" })
            }
        };
        sentence[..1].make_ascii_uppercase();
        if self.ending.is_none() && !self.claimable.is_empty() {
            sentence += &format!(
                " A draw may be claimed: {}.",
                self.claimable.join(", ").replace('-', " ")
            );
        }
        f.write_str(&sentence)
    }
}

/// A fault in some bytes of a text.
pub struct TextFault {
    pub message: String,
    pub span: Range<usize>,
}

impl TextFault {
    fn new(message: impl ToString, span: Range<usize>) -> Self {
        Self { message: message.to_string(), span }
    }

    /// The span in a larger text, where the faulty one starts at `offset`.
    pub fn span_from(&self, offset: usize) -> Range<usize> {
        offset + self.span.start..offset + self.span.end
    }
}

impl Subject {
    pub fn scene(&self) -> Scene {
        match self {
            Self::Game(game) => game.scene(),
            Self::Diagram(board) => Scene::of_chess(board.clone()),
        }
    }

    /// Plays moves that are parted by spaces or commas, and may have their numbers.
    pub fn play_all(&mut self, moves: &str) -> Result<(), TextFault> {
        for word in moves.split(|letter: char| letter.is_whitespace() || letter == ',') {
            let unnumbered = word.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let word = if unnumbered.starts_with(['.', '…']) {
                unnumbered.trim_start_matches(['.', '…'])
            } else {
                word
            };
            let start = word.as_ptr() as usize - moves.as_ptr() as usize;
            if !matches!(word, "" | "e.p.") {
                self.play(word)
                    .map_err(|message| TextFault::new(message, start..start + word.len()))?;
            }
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        match self {
            Self::Game(game) => game.play(text),
            Self::Diagram(board) => board
                .parse_move(text)
                .and_then(|chosen| board.move_piece(chosen))
                .map(drop)
                .map_err(|error| error.to_string()),
        }
    }
}

/// [`Match::perft`] for any game.
fn divide<G: Game + Sync>(
    game: &G,
    depth: u32,
    perft: Perft,
    name: impl Fn(G::Move) -> String,
) -> Result<(Vec<(String, u64)>, u64), PerftError> {
    let division: Vec<_> =
        perft.divide(game)?.into_iter().map(|(first, nodes)| (name(first), nodes)).collect();
    let total = if depth == 0 { 1 } else { division.iter().map(|(_, nodes)| nodes).sum() };
    Ok((division, total))
}
