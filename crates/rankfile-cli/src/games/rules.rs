//! What the commands need of one kind of game, and the [`Match`] that follows from it.

use rankfile::game::{Evaluate, Perft, PerftError, Player, Search, Stopped};

use super::{Answer, Board, Listed, Match, Scene, Status};

/// A position of some game, with its notation.
pub trait Rules: Evaluate + Sync + ToString + 'static {
    /// What the first and the second player are called.
    const SIDES: [&str; 2];

    /// The legal move that a person's text names, or why there is none.
    fn read_move(&self, text: &str) -> Result<Self::Move, String>;
    fn describe(&self, legal: Self::Move) -> Listed;
    fn board(&self) -> Board;
    /// The state of a game that started at `start` and came here by `moves`.
    fn status(&self, start: &Self, moves: &[Self::Move]) -> Status;
    /// The exact result. In chess that is a mate in up to `mate` moves, if there is one.
    fn solve(
        &self,
        mate: Option<u32>,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<Self::Move>), Stopped>;

    /// The move that is the only one, and is usually not written.
    fn forced_pass(&self) -> Option<Self::Move> {
        None
    }

    /// The game as PGN, if PGN can hold it.
    fn to_pgn(_start: &Self, _moves: &[Self::Move], _tags: &[(&str, &str)]) -> Option<String> {
        None
    }
}

/// A game of any kind, with its past.
pub struct Played<G: Rules> {
    position: G,
    /// The position before each of `moves`.
    earlier: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Rules> Played<G> {
    pub fn boxed(position: G) -> Box<dyn Match> {
        Box::new(Self { position, earlier: Vec::new(), moves: Vec::new() })
    }

    fn start(&self) -> &G {
        self.earlier.first().unwrap_or(&self.position)
    }

    fn push(&mut self, legal: G::Move) {
        self.earlier.push(self.position.clone());
        self.moves.push(legal);
        self.position.play_unchecked(legal);
    }
}

impl<G: Rules> Match for Played<G> {
    fn text(&self) -> String {
        self.position.to_string()
    }

    fn start_text(&self) -> String {
        self.start().to_string()
    }

    fn sides(&self) -> [&'static str; 2] {
        G::SIDES
    }

    fn turn(&self) -> Player {
        self.position.turn()
    }

    fn status(&self) -> Status {
        self.position.status(self.start(), &self.moves)
    }

    fn moves(&self) -> Vec<Listed> {
        self.position
            .legal_moves()
            .as_ref()
            .iter()
            .map(|&legal| self.position.describe(legal))
            .collect()
    }

    fn past(&self) -> Vec<Listed> {
        self.earlier
            .iter()
            .zip(&self.moves)
            .map(|(before, &played)| before.describe(played))
            .collect()
    }

    fn scene(&self) -> Scene {
        let last = self
            .earlier
            .last()
            .zip(self.moves.last())
            .map(|(before, &played)| before.describe(played));
        let last_move = last.into_iter().flat_map(|last| [last.from, last.to]).flatten().collect();
        Scene { board: self.position.board(), last_move, check: self.status().checked_king }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let chosen = self.position.read_move(text);
        if let (Err(_), Some(pass)) = (&chosen, self.position.forced_pass()) {
            self.push(pass);
            return self.play(text).inspect_err(|_| {
                self.undo();
            });
        }
        self.push(chosen?);
        Ok(())
    }

    fn undo(&mut self) -> bool {
        self.moves.pop();
        self.earlier.pop().map(|before| self.position = before).is_some()
    }

    fn perft(&self, depth: u32, threads: usize) -> Result<(Vec<(String, u64)>, u64), PerftError> {
        let division = Perft::new(depth).threads(threads).divide(&self.position)?;
        let total = if depth == 0 { 1 } else { division.iter().map(|(_, nodes)| nodes).sum() };
        Ok((
            division
                .into_iter()
                .map(|(first, nodes)| (self.position.describe(first).code, nodes))
                .collect(),
            total,
        ))
    }

    fn good_move(&self, plies: u32, search: &mut Search<'_>) -> Option<Listed> {
        search.good_move(&self.position, plies).map(|chosen| self.position.describe(chosen))
    }

    fn solve(
        &self,
        mate: Option<u32>,
        search: &mut Search<'_>,
    ) -> Result<(Answer, Vec<Listed>), Stopped> {
        let (answer, line) = self.position.solve(mate, search)?;
        let mut position = self.position.clone();
        let describe = |legal| {
            let listed = position.describe(legal);
            position.play_unchecked(legal);
            listed
        };
        Ok((answer, line.into_iter().map(describe).collect()))
    }

    fn to_pgn(&self, tags: &[(&str, &str)]) -> Option<String> {
        G::to_pgn(self.start(), &self.moves, tags)
    }
}

/// [`Rules::solve`] for the kinds of chess.
pub fn solve_for_mate<G: Evaluate>(
    game: &G,
    mate: Option<u32>,
    search: &mut Search<'_>,
) -> Result<(Answer, Vec<G::Move>), Stopped> {
    const USUAL_MOVES: u32 = 3;
    let most = mate.unwrap_or(USUAL_MOVES);
    Ok(match search.forced_win(game, most)? {
        Some(line) => (Answer::Mate(line.len().div_ceil(2)), line),
        None => (Answer::NoMate(most), Vec::new()),
    })
}
