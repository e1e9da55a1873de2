use std::time::Duration;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move};
use rankfile_pgn::commands::Score;

use crate::outlook::Outlook;
use crate::search::{read_line, read_move};
use crate::wire::Report;

/// Whether a score is the search's result, or only a bound on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// It is the result.
    Exact,
    /// The result is this or more.
    Lower,
    /// The result is this or less.
    Upper,
}

/// What an engine has said about one line of its search. Scores are for White.
#[derive(Clone, Debug, PartialEq)]
pub struct Info {
    pub(crate) report: Report,
    turn: Color,
    pub(crate) moves: Vec<Move>,
    current_move: Option<Move>,
}

impl Info {
    pub(crate) fn new(report: Report, position: &VariantPosition) -> Self {
        Self {
            turn: position.turn(),
            moves: read_line(*position, report.pv.as_deref().unwrap_or_default()),
            current_move: report.currmove.as_deref().and_then(|word| read_move(position, word)),
            report,
        }
    }

    /// A line of one move that the engine did not give.
    pub(crate) fn of_move(played: Move, position: &VariantPosition) -> Self {
        Self { moves: vec![played], ..Self::new(Report::default(), position) }
    }

    pub(crate) fn overrule(&mut self, rank: u32, outlook: Outlook) {
        (self.report.multipv, self.report.score) = (Some(rank), Some((outlook, Bound::Exact)));
        self.report.wdl = None;
    }

    /// The score for the side to move.
    pub(crate) fn outlook(&self) -> Option<Outlook> {
        self.report.score.map(|(outlook, _)| outlook)
    }

    /// The rank of the line among the best, from 1.
    pub fn rank(&self) -> u32 {
        self.report.multipv.unwrap_or(1).max(1)
    }

    /// The score. Some engines give none where there is only one move.
    pub fn score(&self) -> Option<Score> {
        self.outlook().map(|outlook| outlook.score(self.turn))
    }

    /// Whether [`score`](Self::score) is only a bound, for White.
    pub fn bound(&self) -> Bound {
        match (self.report.score.map_or(Bound::Exact, |(_, bound)| bound), self.turn) {
            (Bound::Lower, Color::Black) => Bound::Upper,
            (Bound::Upper, Color::Black) => Bound::Lower,
            (bound, _) => bound,
        }
    }

    /// White's wins, the draws and White's losses, usually in a thousand games.
    pub fn wdl(&self) -> Option<[u32; 3]> {
        let [wins, draws, losses] = self.report.wdl?;
        Some(if self.turn == Color::White { [wins, draws, losses] } else { [losses, draws, wins] })
    }

    /// The line, as far as it is legal.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The depth in plies.
    pub fn depth(&self) -> Option<u32> {
        self.report.depth
    }

    /// The depth of the longest line that was looked at.
    pub fn selective_depth(&self) -> Option<u32> {
        self.report.seldepth
    }

    /// The positions searched so far.
    pub fn nodes(&self) -> Option<u64> {
        self.report.nodes
    }

    /// The positions searched in a second.
    pub fn nodes_per_second(&self) -> Option<u64> {
        self.report.nps
    }

    /// The time taken so far.
    pub fn time(&self) -> Option<Duration> {
        self.report.time
    }

    /// How full the hash table is, in thousandths.
    pub fn hash_full(&self) -> Option<u32> {
        self.report.hashfull
    }

    /// The positions that were found in tablebases.
    pub fn tablebase_hits(&self) -> Option<u64> {
        self.report.tbhits
    }

    /// The move that is being searched.
    pub fn current_move(&self) -> Option<Move> {
        self.current_move
    }

    /// The engine's own words, from `info string`.
    pub fn text(&self) -> Option<&str> {
        self.report.string.as_deref()
    }
}

/// The result of a search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    pub(crate) best: Option<Move>,
    pub(crate) ponder: Option<Move>,
    pub(crate) lines: Vec<Info>,
    pub(crate) resigns: bool,
    pub(crate) elapsed: Duration,
}

impl Analysis {
    /// The engine's move, which is legal. There is none if the game is over or the engine resigns.
    pub fn best(&self) -> Option<Move> {
        self.best
    }

    /// The reply that it expects, if that is legal.
    pub fn ponder(&self) -> Option<Move> {
        self.ponder
    }

    /// The last word on each line, best first. If there is a best move, there is a line.
    pub fn lines(&self) -> &[Info] {
        &self.lines
    }

    /// The score of the best line, for White.
    pub fn score(&self) -> Option<Score> {
        self.lines.first()?.score()
    }

    /// Whether the engine resigns, as only those of XBoard can.
    pub fn resigns(&self) -> bool {
        self.resigns
    }

    /// The time from the order to search until the answer.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
