//! Gathers the moves of a main line, so that each column can go through them in a loop of its own.

use std::ops::{ControlFlow, Range};
use std::slice;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Setup};
use rankfile_pgn::{Comment, Diagnostic, Game, Glyph, Step, Visitor, commands};

use crate::cells::Word;
use crate::columns::Needs;
use crate::columns::time_control::Clock;

/// So many moves of a game that is known to be sound are handed over at a time.
const CHUNK: usize = 1024;

pub(crate) struct Ply {
    /// Counted from 1.
    pub(crate) number: i32,
    pub(crate) mover: Color,
    pub(crate) played: Move,
    pub(crate) is_chess960: bool,
    pub(crate) san: Word,
    /// The comments after the move, with spaces between them, in the text that comes with it.
    pub(crate) comments: Range<usize>,
    /// The same for its NAGs.
    pub(crate) glyphs: Range<usize>,
    pub(crate) time_taken: Option<f64>,
}

/// Takes some moves, the positions before them, and the text of their comments and of their NAGs.
type Take<'a> = &'a mut dyn FnMut(&[Ply], &[VariantPosition], &str, &str);

/// Buffers that serve one game after another.
pub(crate) struct Plies {
    plies: Vec<Ply>,
    /// The position before each move, and after the last.
    positions: Vec<VariantPosition>,
    comments: String,
    glyphs: String,
    keeps_glyphs: bool,
    keeps_time: bool,
    keeps_positions: bool,
    keeps_san: bool,
    keeps_comments: bool,
}

impl Plies {
    pub(crate) fn new(needs: impl Fn(Needs) -> bool) -> Self {
        Self {
            plies: Vec::new(),
            positions: Vec::new(),
            comments: String::new(),
            glyphs: String::new(),
            keeps_glyphs: needs(Needs::Glyphs),
            keeps_time: needs(Needs::Clocks),
            keeps_positions: needs(Needs::Positions),
            keeps_san: needs(Needs::San),
            keeps_comments: needs(Needs::Comments) || needs(Needs::Clocks),
        }
    }

    /// Gives the moves to `take` and returns the warnings. Unless the game `is_sound`, they are
    /// held until it has proved so.
    pub(crate) fn replay(
        &mut self,
        game: &Game<'_>,
        is_sound: bool,
        take: Take<'_>,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.clear();
        self.positions.clear();
        let (number, is_chess960, warnings) = Default::default();
        let most = if is_sound { CHUNK } else { usize::MAX };
        let control = self.keeps_time.then(|| game.tag("TimeControl")).flatten();
        let clocks = control.map(|control| Color::ALL.map(|_| Clock::new(&control)));
        let mut collector =
            Collector { held: self, clocks, most, take, number, is_chess960, warnings };
        game.replay(&mut collector)?;
        collector.hand_over();
        Ok(collector.warnings)
    }

    fn clear(&mut self) {
        self.plies.clear();
        self.comments.clear();
        self.glyphs.clear();
    }
}

struct Collector<'a, 't> {
    held: &'a mut Plies,
    clocks: Option<[Clock; 2]>,
    most: usize,
    take: Take<'t>,
    number: i32,
    is_chess960: bool,
    warnings: Vec<Diagnostic>,
}

impl Collector<'_, '_> {
    #[inline(never)]
    fn hand_over(&mut self) {
        let Plies { plies, positions, comments, glyphs, .. } = self.held;
        if let Some(clocks) = &mut self.clocks {
            for ply in plies.iter_mut() {
                let left = commands::clock(&comments[ply.comments.clone()]);
                ply.time_taken = clocks[ply.mover.index()].press(left);
            }
        }
        (self.take)(plies, positions, comments, glyphs);
        self.held.positions.drain(..self.held.positions.len().saturating_sub(1));
        self.held.clear();
    }
}

impl Visitor for Collector<'_, '_> {
    fn enters_variations(&self) -> bool {
        false
    }

    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        self.held.positions.push(*position);
        self.is_chess960 = is_chess960;
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        if self.held.plies.len() >= self.most {
            self.hand_over();
        }
        self.number += 1;
        let (san, at) = (self.held.keeps_san.then(|| san(step)), self.held.comments.len());
        self.held.plies.push(Ply {
            number: self.number,
            mover: !step.after().turn(),
            played: step.played(),
            is_chess960: self.is_chess960,
            san: san.unwrap_or_default(),
            comments: at..at,
            glyphs: self.held.glyphs.len()..self.held.glyphs.len(),
            time_taken: None,
        });
        // To look at the position before the move would have the replay copy it, needed or not.
        if self.held.keeps_positions {
            // `push` would copy it twice, and the second copy would wait for the first.
            self.held.positions.extend_from_slice(slice::from_ref(step.after()));
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn comment(&mut self, comment: Comment<'_>) {
        let Plies { plies, comments, keeps_comments: true, .. } = self.held else { return };
        if let Some(last) = plies.last_mut() {
            comments.extend((!last.comments.is_empty()).then_some(' '));
            comments.push_str(&comment.text());
            last.comments.end = comments.len();
        }
    }

    fn glyph(&mut self, glyph: Glyph) {
        let Plies { plies, glyphs, keeps_glyphs: true, .. } = self.held else { return };
        if let Some(last) = plies.last_mut() {
            glyphs.extend((!last.glyphs.is_empty()).then_some(' '));
            glyphs.push_str(&glyph.to_string());
            last.glyphs.end = glyphs.len();
        }
    }

    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }
}

#[inline(always)]
fn san(step: Step<'_>) -> Word {
    step.raw_san().map_or_else(|| Word::new(step.san().as_bytes()), Word::new)
}
