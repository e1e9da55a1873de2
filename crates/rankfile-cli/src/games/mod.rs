//! Every game behind one interface, so that each command is written once.

mod chess;
mod minichess;
mod name;
mod reading;
mod rules;
mod scene;
mod status;
mod stones;
mod subject;

pub use name::GameName;
use rankfile::game::{PerftError, Player, Search, Stopped};
use rankfile::grid::BoardPosition;
pub use reading::TextFault;
pub use scene::{Board, Scene};
pub use status::{Ending, Status, side_name};
pub use subject::Subject;

/// A game in progress, of any kind.
pub trait Match {
    /// The position on one line.
    fn text(&self) -> String;
    /// The position that the game started from.
    fn start_text(&self) -> String;
    /// What the first and the second player are called.
    fn sides(&self) -> [&'static str; 2];
    fn turn(&self) -> Player;
    fn status(&self) -> Status;
    /// The legal moves.
    fn moves(&self) -> Vec<Listed>;
    /// The moves that were played.
    fn past(&self) -> Vec<Listed>;
    fn scene(&self) -> Scene;
    /// Plays a move, after a forced pass if that was left out; or says why it cannot.
    fn play(&mut self, text: &str) -> Result<(), String>;
    /// Takes back a move, if there is one.
    fn undo(&mut self) -> bool;
    /// The count after each first move, and the total.
    fn perft(&self, depth: u32, threads: usize) -> Result<(Vec<(String, u64)>, u64), PerftError>;
    fn good_move(&self, plies: u32, search: &mut Search<'_>) -> Option<Listed>;
    /// The exact result with its line. In chess that is a mate in up to `mate` moves, if there is one.
    fn solve(
        &self,
        mate: Option<u32>,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<Listed>), Stopped>;
    /// The game with these tags, if PGN can hold it.
    fn to_pgn(&self, tags: &[(&str, &str)]) -> Option<String>;
}

/// A legal move.
pub struct Listed {
    /// As programs write it.
    pub code: String,
    /// As people write it.
    pub name: String,
    pub is_capture: bool,
    pub from: Option<BoardPosition>,
    pub to: Option<BoardPosition>,
}

/// What solving a position found, for the side to move.
pub enum Answer {
    Score(i32),
    Mate(usize),
    /// There is no mate in so many moves.
    NoMate(u32),
}
