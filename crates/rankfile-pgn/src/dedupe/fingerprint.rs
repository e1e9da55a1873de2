//! What is taken from a game to compare it with others.

use std::ops::ControlFlow;

use rankfile::chess::Setup;
use rankfile::chess::variant::VariantPosition;

use super::annotations::Annotations;
use super::identifiers::Identifiers;
use super::record::{self, Facts};
use crate::facts::hash;
use crate::facts::player::Player;
use crate::{Comment, Diagnostic, Game, GameResult, Glyph, Step, Visitor};

/// When two games are copies of each other.
///
/// They must have the same start and main line, and their players, dates and identifiers,
/// such as `Link` and `UTCTime`, must not disagree.
/// Case, accents, punctuation, initials and unknown values make no difference. A game that
/// stops early is a copy of a longer one if enough moves agree and the results do not disagree.
/// A game with no moves and the usual start is a copy only of one with the same tags and comments.
/// A copy counts only if the game that is kept holds all of its variations and written comments.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CopyRule {
    is_by_moves: bool,
    pub(super) cut_off: u32,
}

/// What a [`Deduplicator`](super::Deduplicator) needs of a game.
#[derive(Clone, Debug)]
pub struct Fingerprint {
    pub(super) record: Vec<u8>,
    /// A hash that all copies of a game share.
    pub(super) group: u32,
    pub(super) plies: u32,
    /// Of copies of one length, that with the most merit is kept.
    pub(super) merit: u32,
}

impl CopyRule {
    /// Players and dates count, and a cut-off copy needs 20 plies.
    pub fn new() -> Self {
        Self { is_by_moves: false, cut_off: 20 }
    }

    /// Whether the start and the moves alone decide.
    pub fn by_moves(self, is_by_moves: bool) -> Self {
        Self { is_by_moves, ..self }
    }

    /// The fewest plies that a game must have to be a cut-off copy of a longer one; at least 1.
    pub fn cut_off(self, plies: u32) -> Self {
        Self { cut_off: plies.max(1), ..self }
    }

    /// The fingerprint of a game that is to be known by `number`.
    ///
    /// # Errors
    ///
    /// A fault in any line. Such a game is best kept.
    pub fn fingerprint(&self, game: &Game<'_>, number: u64) -> Result<Fingerprint, Diagnostic> {
        let mut reading = Reading { line: Vec::with_capacity(400), ..Reading::default() };
        game.replay(&mut reading)?;
        let player = |tag| game.tag(tag).map(|name| Player::from_tag(&name)).unwrap_or_default();
        let facts = Facts {
            players: ["White", "Black"].map(player),
            date: game.date(),
            result: game.result(),
            identifiers: Identifiers::of(game),
        };
        let known = facts.players.iter().filter(|player| player.is_known()).count()
            + facts.date.known_parts()
            + usize::from(facts.result != GameResult::Unknown);
        // Having no moves is no sign of being one game: forfeits and chapters of text all share it.
        if (reading.line == b"\n" || reading.is_diagram) && !self.is_by_moves {
            let mut tags: Vec<_> = game.tags().map(|tag| (tag.name(), tag.value())).collect();
            tags.sort();
            reading
                .line
                .extend(format!("{tags:?}").bytes().chain(reading.first_comments.drain(..)));
            reading.start_size = reading.line.len();
        }

        let opening = reading.start_size + 2 * reading.plies.min(self.cut_off) as usize;
        let facts = if self.is_by_moves { Facts::default() } else { facts };
        Ok(Fingerprint {
            record: record::encode(number, &facts, &reading.annotations.into_text(), &reading.line),
            group: hash(&reading.line[..opening]) as u32,
            plies: reading.plies,
            merit: (reading.notes.min(0x3_ffff) << 14 | reading.commands.min(0x7ff) << 3 | known)
                as u32,
        })
    }
}

impl Fingerprint {
    /// The same game, to be kept before any copy of its length.
    #[must_use]
    #[doc(hidden)]
    pub fn preferred(self) -> Self {
        Self { merit: u32::MAX, ..self }
    }
}

impl Default for CopyRule {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Default)]
struct Reading {
    /// The start, a line break, and two bytes for each move.
    line: Vec<u8>,
    start_size: usize,
    plies: u32,
    is_diagram: bool,
    /// The comments before the first move, without their white space.
    first_comments: Vec<u8>,
    annotations: Annotations,
    /// About the characters that a person has added: words, glyphs and variations.
    notes: usize,
    /// Clocks and the like, which count for less than any of those.
    commands: usize,
}

impl Visitor for Reading {
    fn start(&mut self, position: &VariantPosition, _: bool) -> ControlFlow<()> {
        if position.repetition_key() != VariantPosition::default().repetition_key()
            || position.variant() != Default::default()
        {
            self.line.extend(format!("{} {}", position.variant(), position.setup().epd()).bytes());
        }
        self.line.push(b'\n');
        self.start_size = self.line.len();
        ControlFlow::Continue(())
    }

    /// As with any game of no moves, its tags will tell it from others.
    fn diagram(&mut self, setup: &Setup) -> bool {
        (self.line, self.is_diagram) = (format!("{}\n", setup.epd()).into(), true);
        self.start_size = self.line.len();
        true
    }

    #[inline]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.annotations.step(step.played());
        if !self.annotations.is_in_variation() {
            self.line.extend(step.played().encode().to_le_bytes());
            self.plies += 1;
        } else {
            self.notes += 4;
        }
        ControlFlow::Continue(())
    }

    fn comment(&mut self, comment: Comment<'_>) {
        if self.plies == 0 {
            self.first_comments.extend(comment.text().split_whitespace().flat_map(str::bytes));
        }
        // Neither the layout nor the encoding may make one copy seem the better.
        let (mut rest, notes_before) = (comment.raw().trim_ascii(), self.notes);
        while let Some((&first, after)) = rest.split_first() {
            let command = rest.starts_with(b"[%").then(|| memchr::memchr(b']', rest));
            rest = match command {
                Some(end) => {
                    self.commands += 1;
                    end.map_or(&[], |end| &rest[end + 1..])
                }
                None => {
                    self.notes += usize::from(!first.is_ascii_whitespace() && first & 0xc0 != 0x80);
                    after
                }
            };
        }
        if self.notes > notes_before {
            self.annotations.comment(&comment.text());
        }
    }

    fn glyph(&mut self, _: Glyph) {
        self.notes += 2;
    }

    fn begin_variation(&mut self) {
        self.annotations.begin_variation();
    }

    fn end_variation(&mut self) {
        self.annotations.end_variation();
    }
}
