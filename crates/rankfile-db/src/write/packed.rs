//! A game in its stored form, on its way from the thread that read it to a segment.

use std::ops::ControlFlow;

use rankfile::chess::Setup;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::{Comment, Diagnostic, Game, Glyph, Step, Visitor};

use crate::format::facts::Facts;
use crate::format::moves::{Encoder, Start};
use crate::format::notes::{MAIN_MOVE, Note};
use crate::format::numbers::put_bytes;
use crate::segment::{NotesCache, Segment};

pub(super) struct Packed {
    pub(super) facts: Facts,
    /// The digest of the file that it came from, and its number there.
    pub(super) provenance: (u64, u64),
    /// The line, and from `tags_start` on each tag's name and value after their lengths.
    bytes: Vec<u8>,
    tags_start: usize,
    pub(super) notes: Vec<u8>,
}

impl Packed {
    /// Also returns the number of the game's warnings.
    pub(super) fn of_pgn(
        game: &Game<'_>,
        provenance: (u64, u64),
    ) -> Result<(Self, usize), Diagnostic> {
        let mut packer = Packer { line: Vec::with_capacity(400), ..Packer::default() };
        game.replay(&mut packer)?;
        let Packer { line: mut bytes, notes, warnings, own_start, .. } = packer;
        let (tags_start, mut facts) = (bytes.len(), Facts::of(game));
        facts.0 |= if notes.is_empty() { 0 } else { Facts::HAS_NOTES };
        if own_start {
            facts.0 |= Facts::HAS_OWN_START;
            game.standalone_tags()?
                .iter()
                .for_each(|(name, value)| put_tag(&mut bytes, name, value));
        } else {
            game.tags().for_each(|tag| put_tag(&mut bytes, tag.name(), &tag.value()));
        }
        Ok((Self { facts, provenance, bytes, tags_start, notes }, warnings))
    }

    pub(super) fn of_row(
        segment: &Segment,
        row: u32,
        provenance: (u64, u64),
        cache: &mut NotesCache,
    ) -> Self {
        let (mut bytes, game) = (segment.line_bytes(row).to_vec(), segment.game(row, None));
        let tags_start = bytes.len();
        game.tags().for_each(|(name, value)| put_tag(&mut bytes, name, value));
        Self {
            facts: game.facts,
            provenance,
            bytes,
            tags_start,
            notes: cache.notes_of(segment, row).into(),
        }
    }

    pub(super) fn line(&self) -> &[u8] {
        &self.bytes[..self.tags_start]
    }

    pub(super) fn tags(&self) -> &[u8] {
        &self.bytes[self.tags_start..]
    }
}

#[inline]
fn put_tag(out: &mut Vec<u8>, name: &str, value: &str) {
    put_bytes(out, name.as_bytes());
    put_bytes(out, value.as_bytes());
}

#[derive(Default)]
struct Packer {
    encoder: Encoder,
    own_start: bool,
    line: Vec<u8>,
    notes: Vec<u8>,
    /// The moves of the main line since the last note.
    unnoted_moves: usize,
    depth: usize,
    warnings: usize,
}

impl Packer {
    #[inline(never)]
    fn note(&mut self, note: Note<'_>) {
        self.notes.resize(self.notes.len() + std::mem::take(&mut self.unnoted_moves), MAIN_MOVE);
        note.encode(&mut self.notes);
    }
}

impl Visitor for Packer {
    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        self.own_start = is_chess960 || *position != VariantPosition::default();
        if self.own_start {
            Start::Position { position: *position, is_chess960 }.encode(&mut self.line);
            self.encoder = Encoder::new(position);
        }
        ControlFlow::Continue(())
    }

    fn diagram(&mut self, setup: &Setup) -> bool {
        Start::Diagram(*setup).encode(&mut self.line);
        self.own_start = true;
        true
    }

    #[inline(always)]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        if self.depth == 0 {
            self.encoder.push(step.played(), &mut self.line);
            self.unnoted_moves += 1;
        } else {
            self.note(Note::SideMove(step.played()));
        }
        ControlFlow::Continue(())
    }

    fn comment(&mut self, comment: Comment<'_>) {
        self.note(Note::Comment(&comment.text()));
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.note(Note::Glyph(glyph));
    }

    fn begin_variation(&mut self) {
        self.note(Note::Begin);
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.note(Note::End);
        self.depth -= 1;
    }

    fn warning(&mut self, _: Diagnostic) {
        self.warnings += 1;
    }
}
