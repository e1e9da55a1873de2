use std::ops::ControlFlow;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, DrawClaim, Fen, History, Move, Outcome, Setup, Uci};

use super::{Record, Step, Visitor};
use crate::Diagnostic;

/// The moves that were played in a game, without comments or variations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MainLine {
    start: VariantPosition,
    end: VariantPosition,
    moves: Vec<Move>,
    is_chess960: bool,
    diagram: Option<Box<Setup>>,
    warnings: Vec<Diagnostic>,
}

impl MainLine {
    pub(super) fn read(
        game: &(impl Record + ?Sized),
        takes_diagram: bool,
    ) -> Result<Self, Diagnostic> {
        let line = Self { moves: Vec::with_capacity(160), ..Self::default() };
        let mut collector = Collector(line, takes_diagram);
        game.replay(&mut collector)?;
        Ok(collector.0)
    }

    /// What the `FEN` tag shows, if that is no valid position and the game has no moves. Then
    /// [`start`](Self::start) and [`end`](Self::end) are the usual start, and mean nothing.
    /// Only [`Record::main_line_or_diagram`] gives such a line.
    pub fn diagram(&self) -> Option<&Setup> {
        self.diagram.as_deref()
    }

    /// The FEN of the last position, or of the diagram.
    #[inline]
    pub fn last_fen(&self) -> Fen {
        self.diagram().map_or_else(|| self.end.fen(), Setup::fen)
    }

    /// The first position.
    pub fn start(&self) -> &VariantPosition {
        &self.start
    }

    /// The last position.
    pub fn end(&self) -> &VariantPosition {
        &self.end
    }

    /// The moves. Each is legal or is [`Move::NULL`].
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position that it is played in.
    pub fn steps(&self) -> impl Iterator<Item = (VariantPosition, Move)> {
        self.moves.iter().scan(self.start, |position, &played| {
            let before = *position;
            position.play_unchecked(played);
            Some((before, played))
        })
    }

    /// How the rules end the game in its last position, if they do. Most games are ended by the
    /// players or the clock instead.
    pub fn outcome(&self) -> Option<Outcome> {
        self.recent_history(5).outcome()
    }

    /// The draws that may be claimed in the last position.
    pub fn claimable_draws(&self) -> Vec<DrawClaim> {
        self.recent_history(3).claimable_draws()
    }

    /// Enough of the game's end to tell whether its last position has occurred so many `times`.
    fn recent_history(&self, times: usize) -> History<VariantPosition> {
        /// More than the longest game that the 75-move rule allows.
        const MOST_PLIES: usize = 20_000;

        let reach = match self.end.variant() {
            Variant::Crazyhouse => MOST_PLIES,
            _ => MOST_PLIES.min(self.end.halfmove_clock() as usize),
        };
        // A position comes back after four plies at the soonest.
        if reach < 4 * (times - 1) {
            return History::new(self.end);
        }
        let since_pass = self.moves.iter().rev().take(reach).take_while(|&&it| it != Move::NULL);
        let first = self.moves.len() - since_pass.count();
        let recent = &self.moves[first..];
        // The same squares are occupied again only where the moves since then cancel out.
        let changes = recent.iter().rev().scan(Bitboard::EMPTY, |changed, played| {
            *changed ^= Bitboard::from(played.from()) ^ played.to();
            Some(*changed)
        });
        let may_repeat = self.end.variant() == Variant::Crazyhouse
            || changes.filter(|changed| changed.is_empty()).count() >= times - 1;
        let start = may_repeat.then(|| self.steps().nth(first)).flatten();
        let replay = |(start, _)| {
            let mut history = History::new(start);
            recent.iter().try_for_each(|&played| history.play(played)).ok().map(|()| history)
        };
        start.and_then(replay).unwrap_or_else(|| History::new(self.end))
    }

    /// Whether the game is Chess960, by its `Variant` tag or by its castling rights.
    pub fn is_chess960(&self) -> bool {
        self.is_chess960
    }

    /// The moves in UCI. In Chess960, castling is written as the king taking its rook.
    pub fn uci(&self) -> impl Iterator<Item = Uci> {
        self.moves
            .iter()
            .map(|played| if self.is_chess960 { played.uci_chess960() } else { played.uci() })
    }

    /// The warnings about the tags and the main line.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// The line so far, and whether a diagram will do.
struct Collector(MainLine, bool);

impl Visitor for Collector {
    fn enters_variations(&self) -> bool {
        false
    }

    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        (self.0.start, self.0.is_chess960) = (*position, is_chess960);
        ControlFlow::Continue(())
    }

    fn diagram(&mut self, setup: &Setup) -> bool {
        self.0.diagram = Some(Box::new(*setup));
        self.1
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.0.moves.push(step.played());
        ControlFlow::Continue(())
    }

    fn end(&mut self, position: &VariantPosition) {
        self.0.end = *position;
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.0.warnings.push(warning);
    }
}
