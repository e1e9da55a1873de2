//! Makes a transcript of a game of PGN, whatever its rules.

use std::ops::ControlFlow;

use rankfile::any::{AnyGame, GameError, GameOrDiagram};
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{ChessBoard, Move, Setup};

use super::Transcript;
use crate::replay::Diagnostics;
use crate::{Code, Comment, Diagnostic, Game, GameResult, Glyph, Step, Visitor, fairy};

impl Game<'_> {
    /// The game with all of its comments and variations.
    ///
    /// # Errors
    ///
    /// The first error in its tags or in any line.
    pub fn transcript(&self) -> Result<Transcript, Diagnostic> {
        self.transcribe(None)
    }

    /// The first `plies` of the main line, with their comments.
    ///
    /// # Errors
    ///
    /// The first error in its tags or in those plies.
    pub fn main_line_transcript(&self, plies: usize) -> Result<Transcript, Diagnostic> {
        self.transcribe(Some(plies))
    }

    fn transcribe(&self, plies_left: Option<usize>) -> Result<Transcript, Diagnostic> {
        let unread = GameOrDiagram::Diagram(Setup::default().placement().into());
        let mut builder = Builder {
            transcript: Transcript::starting(unread),
            plies_left,
            is_done: false,
            refusal: None,
        };
        let replayed = match fairy::rules(self).transpose()? {
            None => self.replay(&mut builder),
            Some(rules) => {
                let (mut diagnostics, goes_in) = (Diagnostics::default(), plies_left.is_none());
                let start = fairy::start_of(self, &rules, &mut diagnostics)?;
                builder.transcript.start = GameOrDiagram::Game(AnyGame::from_fairy(start));
                let mut take = |part: fairy::Part<'_>| builder.take_fairy(part);
                fairy::replay(self, &rules, goes_in, &mut diagnostics, &mut take).map(drop)
            }
        };
        let Builder { mut transcript, plies_left, refusal, .. } = builder;
        if let Some(error) = refusal {
            let first = self.frame.bytes.start;
            return Err(self.diagnostic(Code::IllegalMove, first..first + 1, error.to_string()));
        }
        if plies_left != Some(0) || matches!(transcript.start, GameOrDiagram::Diagram(_)) {
            replayed?;
        }
        for tag in self.tags().filter(|tag| !tag.is_repeat()) {
            transcript.add_tag(tag.name(), &tag.value());
        }
        if self.tag("Result").is_none() && self.result() != GameResult::Unknown {
            transcript.add_tag("Result", self.result().as_str());
        }
        Ok(transcript)
    }
}

struct Builder {
    transcript: Transcript,
    /// With a number, only so much of the main line is wanted.
    plies_left: Option<usize>,
    is_done: bool,
    /// Why a move of the replay could not be played again.
    refusal: Option<GameError>,
}

impl Builder {
    fn play(&mut self, code: &str) {
        self.is_done = self.plies_left == Some(0);
        if !self.is_done {
            self.plies_left = self.plies_left.map(|plies| plies - 1);
            self.refusal = self.transcript.play(code).err();
            self.is_done = self.refusal.is_some();
        }
    }

    fn take_fairy(&mut self, part: fairy::Part<'_>) {
        match part {
            _ if self.is_done => {}
            fairy::Part::Move { played, .. } => self.play(&played.to_string()),
            fairy::Part::Comment(text) => self.transcript.add_comment(&text),
            fairy::Part::Glyph(glyph) => self.glyph(glyph),
            fairy::Part::Open => self.begin_variation(),
            fairy::Part::Close => self.end_variation(),
        }
    }
}

impl Visitor for Builder {
    fn enters_variations(&self) -> bool {
        self.plies_left.is_none()
    }

    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        self.transcript.start = GameOrDiagram::Game(AnyGame::from_chess(*position, is_chess960));
        ControlFlow::Continue(())
    }

    fn diagram(&mut self, setup: &Setup) -> bool {
        self.transcript.start = GameOrDiagram::Diagram(ChessBoard::from(setup.placement()));
        true
    }

    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        if step.played() == Move::NULL {
            self.play(Transcript::NULL_MOVE);
        } else {
            self.play(&step.san());
        }
        if self.is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn comment(&mut self, comment: Comment<'_>) {
        self.transcript.add_comment(&comment.text());
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.transcript.add_glyph(glyph);
    }

    fn begin_variation(&mut self) {
        self.transcript.begin_variation();
    }

    fn end_variation(&mut self) {
        self.transcript.end_variation();
    }
}
