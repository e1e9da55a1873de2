//! Lists of positions as people keep them: one on each line, or diagrams parted by blank lines.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{AnyGame, GameError, GameErrorKind as Kind, GameName, GameOrDiagram};
use crate::chess::notation::fen_placement;
use crate::chess::notation::fen_read::Fields;
use crate::chess::{ChessBoard, Color, DiagramErrorKind, Epd, FenErrorKind, Operation};
use crate::fairy::FairyFenErrorKind;
use crate::stones::StonesErrorKind;
use crate::text::{content_of, span_of};

/// More lines than the largest diagram has, with a frame between all of its rows.
const MOST_DIAGRAM_LINES: usize = 3 * ChessBoard::MAX_SIDE;

/// Reads a list of positions, which is given to it a line at a time.
///
/// ```
/// use rankfile::any::PositionList;
///
/// let mut list = PositionList::new("chess".parse()?);
/// assert_eq!(list.push_line(1, "# Endings").count(), 0);
/// let entry = list.push_line(2, "4k3/8/8/8/8/8/8/3K3R w - - bm Rh8+; 00:01;").next().unwrap();
/// assert_eq!(entry.position?.into_game()?.to_string(), "4k3/8/8/8/8/8/8/3K3R w - - 0 1");
/// assert_eq!(entry.operations[0].operands(), ["Rh8+"]);
/// assert_eq!(&entry.text[entry.note.unwrap()], "00:01");
/// assert!(list.finish().is_none());
/// # Ok::<(), rankfile::any::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionList {
    name: GameName,
    turn: Option<Color>,
    takes_any_placement: bool,
    is_eager: bool,
    /// The lines of a diagram that has not ended, with their numbers.
    rows: Vec<(u64, String)>,
}

/// A position of a [`PositionList`], or what is wrong in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListEntry {
    /// The number of its line: in a diagram the first, or the one at fault.
    pub line: u64,
    /// That line. The error's span and the note are places in it.
    pub text: String,
    /// The position.
    pub position: Result<GameOrDiagram, GameError>,
    /// The operations of an EPD line.
    pub operations: Vec<Operation>,
    /// The first text after the position that is no EPD operation, and was passed over.
    pub note: Option<Range<usize>>,
    /// Why a FEN is taken as a diagram, under [`any_placement`](PositionList::any_placement).
    pub invalidity: Option<GameError>,
}

impl ListEntry {
    /// The puzzle of a row of Lichess's table. It starts after the first of the row's `moves`, and
    /// the others, which solve it, become the operation `pv`.
    #[doc(hidden)]
    #[must_use]
    pub fn with_solution(mut self, moves: &str) -> Self {
        let mut moves = moves.split_whitespace();
        if let (Ok(position), Some(first)) = (&mut self.position, moves.next())
            && let Err(error) = position.play_all(first)
        {
            (self.position, self.text) = (Err(error), first.into());
        }
        self.operations.extend(Operation::new("pv", moves));
        self
    }

    fn new(line: u64, text: &str, position: Result<GameOrDiagram, GameError>) -> Self {
        Self {
            line,
            text: text.into(),
            position,
            operations: Vec::new(),
            note: None,
            invalidity: None,
        }
    }
}

impl PositionList {
    /// A reader for the positions of this game.
    pub fn new(name: GameName) -> Self {
        Self { name, turn: None, takes_any_placement: false, is_eager: false, rows: Vec::new() }
    }

    /// The part of a line that is read: all but the space, and the quotes and empty cells, that
    /// a spreadsheet puts around it.
    #[doc(hidden)]
    pub fn content(line: &str) -> Range<usize> {
        span_of(content_of(line), line)
    }

    /// The side to move, in a diagram and in a FEN that does not say it.
    #[must_use]
    pub fn turn(self, turn: Option<Color>) -> Self {
        Self { turn, ..self }
    }

    /// Whether a FEN that is no valid position, or has no side to move, is taken as a diagram.
    #[must_use]
    pub fn any_placement(self, takes_any_placement: bool) -> Self {
        Self { takes_any_placement, ..self }
    }

    /// Whether a line that cannot start a diagram is an error on its own and at once, for a
    /// program that waits for each answer. Otherwise it is one error with the lines after it.
    #[must_use]
    #[doc(hidden)]
    pub fn eager(self, is_eager: bool) -> Self {
        Self { is_eager, ..self }
    }

    /// Takes the next line, and returns what it completes: a diagram before it, and its own position.
    pub fn push_line(
        &mut self,
        number: u64,
        text: &str,
    ) -> impl Iterator<Item = ListEntry> + use<> {
        let content = content_of(text);
        let entries = if content.starts_with(['#', '%']) || content.starts_with("//") {
            [None, None]
        } else if content.is_empty() {
            [self.finish(), None]
        } else if self.is_one_line(content) {
            [self.finish(), Some(self.read_one(number, text))]
        } else {
            self.rows.extend((self.rows.len() < MOST_DIAGRAM_LINES).then(|| (number, text.into())));
            let is_hopeless = self.is_eager && self.rows.len() == 1 && !self.may_be_row(content);
            [if is_hopeless { self.finish() } else { None }, None]
        };
        entries.into_iter().flatten()
    }

    /// Ends the list, and returns the diagram that its last lines are, if they are one.
    pub fn finish(&mut self) -> Option<ListEntry> {
        let rows = core::mem::take(&mut self.rows);
        let (number, first) = rows.first()?;
        let contents: Vec<_> = rows.iter().map(|(_, row)| content_of(row)).collect();
        let error = match self.name.read_diagram(&contents.join("\n"), self.turn) {
            Ok(position) => return Some(ListEntry::new(*number, first, Ok(position))),
            Err(error) => error,
        };
        let mut span = error.span();
        for ((number, row), content) in rows.iter().zip(contents) {
            if span.start <= content.len() {
                let error = error.at(span.start..span.end.min(content.len()));
                return Some(ListEntry::new(
                    *number,
                    row,
                    Err(error.shifted(span_of(content, row).start)),
                ));
            }
            span = span.start - content.len() - 1..span.end - content.len() - 1;
        }
        Some(ListEntry::new(*number, first, Err(error.at(0..0))))
    }

    /// Reads a text that must be one whole position, as a cell of a table is.
    #[doc(hidden)]
    pub fn read_one(&self, number: u64, text: &str) -> ListEntry {
        let record = without_wrapping(content_of(text));
        let offset = span_of(record, text).start;
        let is_missing_turn = |error: &GameError| match error.kind() {
            Kind::Fen(cause) => cause.kind() == FenErrorKind::MissingTurn,
            Kind::FairyFen(cause) => cause.kind() == FairyFenErrorKind::MissingTurn,
            _ => false,
        };
        let read = match (self.read_record(record), self.turn) {
            (Err(error), Some(turn)) if is_missing_turn(&error) => {
                self.read_record(&format!("{record} {}", turn.pick('w', 'b')))
            }
            (read, _) => read,
        };
        let error = match read {
            Ok((game, operations, note)) => {
                let note = note.map(|note| offset + note.start..offset + note.end);
                let entry = ListEntry::new(number, text, Ok(GameOrDiagram::Game(game)));
                return ListEntry { operations, note, ..entry };
            }
            Err(error) => {
                let span = error.span().start.min(record.len())..error.span().end.min(record.len());
                error.at(span).shifted(offset)
            }
        };
        let is_invalid = matches!(error.kind(), Kind::Fen(cause) if matches!(cause.kind(), FenErrorKind::Invalid(_)));
        let is_diagram = self.takes_any_placement && (is_invalid || is_missing_turn(&error));
        match is_diagram.then(|| self.placement_of(record)).flatten() {
            Some(board) => ListEntry {
                invalidity: is_invalid.then_some(error),
                ..ListEntry::new(number, text, Ok(GameOrDiagram::Diagram(board)))
            },
            None => ListEntry::new(number, text, Err(error)),
        }
    }

    fn read_record(&self, text: &str) -> Result<Record, GameError> {
        let variant = self.name.variant().filter(|_| text.parse::<u32>().is_err());
        if variant.is_none() && !matches!(self.name, GameName::Fairy(_)) {
            return Ok((self.name.read_line(text)?, Vec::new(), None));
        }
        // UCI's `position` command may go on with moves.
        let with_moves = text.split_once(" moves ").filter(|(fen, _)| !fen.contains([';', '"']));
        let (fen, moves) = with_moves.unwrap_or((text, ""));
        let (mut game, operations, note) = match variant {
            Some(variant) => {
                let (epd, note) = Epd::with_notes(variant, fen)?;
                (self.name.chess(*epd.position()), epd.operations().into(), note)
            }
            None => (self.name.read_line(fen)?, Vec::new(), None),
        };
        game.play_all(moves).map_err(|error| error.shifted(text.len() - moves.len()))?;
        Ok((game, operations, note))
    }

    /// The pieces of a FEN's first field, without any pockets.
    fn placement_of(&self, fen: &str) -> Option<ChessBoard> {
        let field = Fields::new(fen)
            .next()
            .filter(|_| !matches!(self.name, GameName::Fairy(_)))?
            .split('[')
            .next()?;
        let ninth_rank = field.match_indices('/').nth(7).filter(|_| self.name.variant().is_some());
        let ranks = &field[..ninth_rank.map_or(field.len(), |(at, _)| at)];
        Some(fen_placement::read(ranks, fen, None).ok()?.board())
    }

    /// Whether a line is a whole position, rather than a row of a diagram.
    fn is_one_line(&self, line: &str) -> bool {
        let first_word = line.split([' ', '\t', ';']).next().unwrap_or_default().chars().count();
        let words = line.split(' ').count();
        line.contains('/')
            || match self.name {
                GameName::Reversi { .. } => {
                    first_word > 26 || line.contains(';') || (first_word == 16 && words == 2)
                }
                GameName::Mnk { rows, columns, .. } => {
                    first_word == rows * columns && words <= 2 && !line.starts_with('a')
                }
                GameName::Chess960 if line.parse::<u32>().is_ok() => true,
                // A row of a diagram may end in a piece named w, or have no `/` on a board of one rank.
                GameName::Fairy(_) => line.contains(" - ") || self.name.read_line(line).is_ok(),
                _ => line.contains(" w - -") || line.contains(" b - - 0") || line.ends_with(" w"),
            }
    }

    fn may_be_row(&self, line: &str) -> bool {
        match self.name.read_diagram(line, self.turn).as_ref().map_err(GameError::kind) {
            Err(Kind::Diagram(cause)) => !matches!(
                cause.kind(),
                DiagramErrorKind::UnknownPiece(_) | DiagramErrorKind::UndefinedPiece(_)
            ),
            Err(Kind::Stones(cause)) => !matches!(cause.kind(), StonesErrorKind::UnknownCell(_)),
            _ => true,
        }
    }
}

/// A position, its operations, and its first note.
type Record = (AnyGame, Vec<Operation>, Option<Range<usize>>);

/// A FEN without what PGN, engines and people put around it.
fn without_wrapping(line: &str) -> &str {
    [("[FEN \"", "\"]"), ("position fen ", ""), ("FEN: ", ""), ("Fen: ", "")]
        .into_iter()
        .find_map(|(before, after)| line.strip_prefix(before)?.strip_suffix(after))
        .unwrap_or(line)
}
