use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::ops::{ControlFlow, Range};

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Position, Processor};
use rankfile_pgn::{Date, Diagnostic, Exporter, GameResult, Record, Step, Visitor};

use super::Segment;
use crate::format::facts::Facts;
use crate::format::moves::{Decoder, Start, play};
use crate::format::notes;
use crate::format::numbers::take_bytes;

/// A game in a database. Its moves and its annotations come from [`Record::replay`].
#[derive(Clone, Copy)]
pub struct StoredGame<'a> {
    pub(crate) segment: &'a Segment,
    pub(crate) row: u32,
    pub(crate) facts: Facts,
    pub(crate) notes: Option<&'a RefCell<NotesCache>>,
    pub(crate) earlier_games: u64,
}

/// The block of a segment's notes that was last unpacked.
#[derive(Default)]
pub(crate) struct NotesCache {
    rows: Range<u64>,
    bytes: Vec<u8>,
    places: Vec<Range<usize>>,
}

impl NotesCache {
    fn load(&mut self, segment: &Segment, row: u32) -> Option<()> {
        let (file, [blocks, offsets, first_rows]) = (&segment.file, segment.notes);
        let block = file.count_below(first_rows, u64::from(row) + 1).checked_sub(1)?;
        *self = Self::default();
        self.bytes = zstd::decode_all(file.bytes(blocks, file.span(offsets, block))).ok()?;
        let mut rest = &self.bytes[..];
        while !rest.is_empty() {
            let length = take_bytes(&mut rest)?.len();
            let end = self.bytes.len() - rest.len();
            self.places.push(end - length..end);
        }
        self.rows = file.span(first_rows, block);
        Some(())
    }

    pub(crate) fn notes_of(&mut self, segment: &Segment, row: u32) -> &[u8] {
        if !segment.facts(row).has(Facts::HAS_NOTES) {
            return &[];
        }
        if !self.rows.contains(&row.into()) {
            segment.file.require(self.load(segment, row));
        }
        let place = self.places.get(u64::from(row).wrapping_sub(self.rows.start) as usize);
        segment.file.require(place).map_or(&[], |place| &self.bytes[place.clone()])
    }
}

impl<'a> StoredGame<'a> {
    /// Its number in the database, from 1. Removing an earlier game lowers it.
    pub fn number(&self) -> u64 {
        self.earlier_games + self.segment.number_of(self.row)
    }

    /// The tag pairs, in their order.
    pub fn tags(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let Segment { tags, file, .. } = self.segment;
        tags.row(file, self.row)
            .map(|(name, value)| (&*tags.names[name].text, tags.text(file, value)))
    }

    /// Appends the game as PGN, with its tags as they were imported.
    pub fn write_pgn(&self, out: &mut Vec<u8>) {
        // A stored game has no faults.
        let _ = Exporter::new().write_record(self.tags(), self, out);
    }

    fn show(&self, visitor: &mut impl Visitor) -> ControlFlow<()> {
        let (mut position, is_chess960, moves) = match self.segment.start(self.row) {
            (Start::Position { position, is_chess960 }, moves) => (position, is_chess960, moves),
            (Start::Diagram(setup), _) => {
                visitor.diagram(&setup);
                return self.show_notes(&mut Default::default(), &mut std::iter::empty(), visitor);
            }
        };
        visitor.start(&position, is_chess960)?;
        let mut moves = Decoder::new(&position, moves);
        if self.notes.is_some() && self.facts.has(Facts::HAS_NOTES) {
            self.show_notes(&mut position, &mut moves, visitor)?;
        }
        if let VariantPosition::Chess(chess) = &mut position {
            *chess = Processor::run(
                #[inline(always)]
                |_| show_chess(*chess, &mut moves, visitor),
            )?;
        }
        for played in moves {
            let before = position;
            play(&mut position, played);
            visitor.step(Step::new(&before, played, &position))?;
        }
        visitor.end(&position);
        ControlFlow::Continue(())
    }

    fn show_notes(
        &self,
        position: &mut VariantPosition,
        moves: &mut impl Iterator<Item = Move>,
        visitor: &mut impl Visitor,
    ) -> ControlFlow<()> {
        let Some(shared) = self.notes else { return ControlFlow::Continue(()) };
        // It is taken out, since a visitor may itself replay the game.
        let mut cache = shared.take();
        let flow = notes::replay(cache.notes_of(self.segment, self.row), position, moves, visitor);
        shared.replace(cache);
        self.segment.file.require(flow).unwrap_or(ControlFlow::Break(()))
    }
}

/// A position of chess alone is small enough for the compiler to spare each move its copy.
#[inline(always)]
fn show_chess(
    mut position: Position,
    moves: &mut Decoder<'_>,
    visitor: &mut impl Visitor,
) -> ControlFlow<(), Position> {
    for played in moves {
        let before = VariantPosition::Chess(position);
        position.play_unchecked(played);
        visitor.step(Step::new(&before, played, &VariantPosition::Chess(position)))?;
    }
    ControlFlow::Continue(position)
}

/// A game that is only a diagram is shown to [`Visitor::diagram`], and is never refused.
impl Record for StoredGame<'_> {
    #[inline]
    fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        let Segment { tags, file, .. } = self.segment;
        tags.find(file, self.row, [name])[0].map(|value| tags.text(file, value).into())
    }

    #[inline]
    fn result(&self) -> GameResult {
        self.facts.result()
    }

    #[inline]
    fn replay(&self, visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
        let _ = self.show(visitor);
        Ok(())
    }

    fn date(&self) -> Date {
        self.facts.date()
    }

    #[inline]
    fn elo(&self, player: Color) -> Option<u32> {
        if !self.facts.has_huge_rating(player) {
            return self.facts.rating(player);
        }
        let text = self.tag(["WhiteElo", "BlackElo"][player.index()])?;
        text.trim().trim_end_matches('?').parse().ok()
    }
}

impl fmt::Debug for StoredGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.tags()).finish()
    }
}
