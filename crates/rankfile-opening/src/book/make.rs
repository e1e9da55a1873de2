use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, HashedPosition, Move, Position};
use rankfile_pgn::{Diagnostic, GameResult, Step, Visitor};

use super::entry::{self, Entry};
use super::tally::{Record, Tally};

/// Moves on their way to a [`BookMaker`]. Any thread can gather them.
#[derive(Clone, Debug, Default)]
pub struct BookBatch(Vec<Record>);

impl BookBatch {
    /// No moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// The first `depth` plies of a game's main line, which is read no further. It is `None` for
    /// a game of a variant.
    ///
    /// # Errors
    ///
    /// The game's first fault, if it lies in the part that is read.
    pub fn of_game(
        game: &impl rankfile_pgn::Record,
        depth: usize,
    ) -> Result<Option<Self>, Diagnostic> {
        let moves = Vec::with_capacity(depth.min(160));
        let mut line = FirstMoves { start: VariantPosition::default(), moves, depth };
        if let Err(fault) = game.replay(&mut line) {
            // A diagram that is no position is sound, but has no moves.
            return game.main_line_or_diagram().map(|_| Some(Self::new())).map_err(|_| fault);
        }
        let VariantPosition::Chess(start) = line.start else { return Ok(None) };
        let mut scored = Self::new();
        scored.add_line(&start, &line.moves, game.result());
        Ok(Some(scored))
    }

    /// Adds the moves of a game, each legal or [`Move::NULL`]. A move of the winner scores 2 and
    /// one of the loser 0. In a drawn or unfinished game each scores 1.
    pub fn add_line(&mut self, start: &Position, moves: &[Move], result: GameResult) {
        let mut position = HashedPosition::new(*start);
        self.0.reserve(moves.len());
        for &played in moves {
            let points = match (result, position.position().turn()) {
                (GameResult::Draw | GameResult::Unknown, _) => 1,
                (GameResult::WhiteWins, Color::White) | (GameResult::BlackWins, Color::Black) => 2,
                _ => 0,
            };
            if played != Move::NULL {
                self.0.push(Record::new(position.polyglot_key(), entry::code(played), points));
            }
            position.play_unchecked(played);
        }
    }
}

struct FirstMoves {
    start: VariantPosition,
    moves: Vec<Move>,
    depth: usize,
}

impl FirstMoves {
    #[inline]
    fn flow(&self) -> ControlFlow<()> {
        if self.moves.len() < self.depth {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

impl Visitor for FirstMoves {
    fn enters_variations(&self) -> bool {
        false
    }

    fn start(&mut self, position: &VariantPosition, _is_chess960: bool) -> ControlFlow<()> {
        self.start = *position;
        self.flow()
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.moves.push(step.played());
        self.flow()
    }
}

/// Writes a Polyglot book of any number of games. Moves beyond four million wait in a temporary
/// file, so it needs some 100 MB of memory at most.
///
/// A move's weight is the sum of its points. Where that is over 65,535, the weights of the
/// position are scaled down together. A move with no points is left out.
///
/// ```
/// use rankfile::chess::Position;
/// use rankfile_opening::{Book, BookMaker, BookBatch};
/// use rankfile_pgn::GameResult;
///
/// let start = Position::default();
/// let mut moves = BookBatch::new();
/// moves.add_line(&start, &[start.parse_san("e4")?], GameResult::WhiteWins);
///
/// let (mut maker, mut bytes) = (BookMaker::new(), Vec::new());
/// maker.add(&moves)?;
/// maker.write(&mut bytes)?;
/// assert_eq!(Book::from_bytes(bytes)?.moves(&start)?[0].weight(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct BookMaker {
    min_games: u64,
    tally: Tally,
}

/// How much a [`BookMaker`] has written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BookSize {
    positions: u64,
    moves: u64,
}

impl BookSize {
    /// The positions that have a move.
    pub fn positions(self) -> u64 {
        self.positions
    }

    /// The moves, which take 16 bytes each.
    pub fn moves(self) -> u64 {
        self.moves
    }
}

impl BookMaker {
    /// A maker that keeps every move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the moves that were played less often than this.
    pub fn min_games(self, min_games: u64) -> Self {
        Self { min_games, ..self }
    }

    /// Counts moves.
    ///
    /// # Errors
    ///
    /// If the temporary file cannot be written.
    pub fn add(&mut self, moves: &BookBatch) -> io::Result<()> {
        moves.0.iter().try_for_each(|&record| self.tally.add(record))
    }

    /// Writes the book. It does not depend on the order in which the moves came.
    ///
    /// # Errors
    ///
    /// If `out` or the temporary file fails.
    pub fn write(self, out: &mut dyn Write) -> io::Result<BookSize> {
        let mut writer = Writer {
            out: BufWriter::with_capacity(1 << 18, out),
            min_games: self.min_games,
            key: 0,
            sums: Vec::new(),
            size: BookSize::default(),
        };
        self.tally.finish(|record| writer.take(record))?;
        writer.end_position()?;
        writer.out.flush()?;
        Ok(writer.size)
    }
}

/// Turns sorted records into entries, a position at a time.
struct Writer<'a> {
    out: BufWriter<&'a mut dyn Write>,
    min_games: u64,
    key: u64,
    sums: Vec<Sum>,
    size: BookSize,
}

struct Sum {
    code: u16,
    games: u64,
    points: u64,
}

impl Writer<'_> {
    #[inline]
    fn take(&mut self, record: Record) -> io::Result<()> {
        if record.key() != self.key {
            self.end_position()?;
            self.key = record.key();
        }
        let (code, games, points) = (record.code(), record.games(), record.points());
        match self.sums.last_mut() {
            Some(sum) if sum.code == code => {
                sum.games += games;
                sum.points += points;
            }
            _ => self.sums.push(Sum { code, games, points }),
        }
        Ok(())
    }

    #[inline]
    fn end_position(&mut self) -> io::Result<()> {
        self.sums.retain(|sum| sum.games >= self.min_games && sum.points > 0);
        self.sums.sort_unstable_by_key(|sum| (Reverse(sum.points), sum.code));
        let Some(most) = self.sums.first().map(|sum| sum.points) else { return Ok(()) };
        self.size.positions += 1;
        self.size.moves += self.sums.len() as u64;
        let full = u64::from(u16::MAX);
        for Sum { code, points, .. } in self.sums.drain(..) {
            let weight = if most > full { (points * full / most).max(1) } else { points } as u16;
            self.out.write_all(&Entry { key: self.key, code, weight }.to_bytes())?;
        }
        Ok(())
    }
}
