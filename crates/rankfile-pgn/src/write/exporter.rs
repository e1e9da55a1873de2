use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Move, Setup};

use super::ExportError;
use super::movetext::{LARGEST_HELD, MovetextWriter};
use super::tags::TagSection;
use crate::replay::{Diagnostics, start, verdict};
use crate::{Classifier, Diagnostic, Game, GameResult, Record, Step, Tree, Visitor};

/// Writes games in the standard's export format, as UTF-8: the seven-tag roster first, exact
/// SAN, NAGs as numbers, and lines of under 80 bytes. What it writes is read back as the
/// same game, and is then written the same.
///
/// ```
/// use rankfile_pgn::{Exporter, Reader};
///
/// let mut reader = Reader::new("1.e2-e4! {best by test} e5 2.♘f3 1/2".as_bytes());
/// let mut pgn = Vec::new();
/// Exporter::new().keep_tags(["Result"]).write_game(&reader.next_game()?.unwrap(), &mut pgn)?;
/// assert_eq!(
///     String::from_utf8(pgn)?,
///     "[Result \"1/2-1/2\"]\n\n1. e4 $1 { best by test } 1... e5 2. Nf3 1/2-1/2\n\n"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter {
    pub(super) comments: bool,
    pub(super) variations: bool,
    pub(super) glyphs: bool,
    pub(super) fen_comments: bool,
    pub(super) kept_tags: Option<Vec<String>>,
    pub(super) normalizes: bool,
    classifier: Option<Arc<dyn Classifier>>,
}

impl Exporter {
    /// An exporter that keeps everything.
    pub fn new() -> Self {
        Self {
            comments: true,
            variations: true,
            glyphs: true,
            fen_comments: false,
            kept_tags: None,
            normalizes: false,
            classifier: None,
        }
    }

    /// Whether comments are written.
    pub fn comments(self, comments: bool) -> Self {
        Self { comments, ..self }
    }

    /// Whether variations are written. If not, they are not looked into either.
    pub fn variations(self, variations: bool) -> Self {
        Self { variations, ..self }
    }

    /// Whether glyphs are written.
    pub fn glyphs(self, glyphs: bool) -> Self {
        Self { glyphs, ..self }
    }

    /// Whether each move is followed by a comment with the FEN that it leads to.
    pub fn fen_comments(self, fen_comments: bool) -> Self {
        Self { fen_comments, ..self }
    }

    /// Writes only the tags of these names, and `FEN`, `SetUp` and `Variant`, which the
    /// moves cannot be read without.
    pub fn keep_tags(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { kept_tags: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Whether dates are written as the standard has them, and a result that the last position
    /// contradicts is corrected. What that would lose goes into a tag such as `OriginalDate`.
    pub fn normalize(self, normalizes: bool) -> Self {
        Self { normalizes, ..self }
    }

    /// Sets the tags `ECO` and `Opening` of each game whose opening has a name.
    pub fn classify(self, classifier: Arc<dyn Classifier>) -> Self {
        Self { classifier: Some(classifier), ..self }
    }

    /// Writes a game without building its tree, and returns its warnings.
    ///
    /// # Errors
    ///
    /// If the output fails, or if the game is faulty. Of a faulty game nothing is written.
    pub fn write_game(
        &self,
        game: &Game<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, ExportError> {
        let start = match start::read(game, &mut Diagnostics::default()) {
            Ok(start) => start,
            Err(refusal) => return self.write_fairy_game(game, refusal, out),
        };
        let is_large = game.bytes().len() > LARGEST_HELD;
        let mut trial = Trial::new(self.variations && is_large);
        if is_large || self.normalizes {
            game.replay(&mut trial)?;
        }
        let mut section = TagSection::of_game(game);
        section.set_variant(start.position.variant());
        if start.is_chess960 && (game.options().is_chess960 || self.normalizes) {
            section.set_chess960();
        }
        let lacks_fen =
            self.normalizes && (start.is_chess960 || section.get("SetUp") == Some(b"1"));
        if start.is_set_up || lacks_fen {
            section.set_start(&start.position, start.is_set_up && !start.is_repaired);
        }
        let last = trial.last.filter(|_| start.has_own_endings);
        let result = self.set_result(&mut section, game.result(), last);

        // A game that is held can be named from the moves that are written, with no second replay.
        let mut text = Vec::with_capacity(2 * game.bytes().len().min(LARGEST_HELD) + 256);
        let is_named_late = self.classifier.is_some() && !is_large;
        if !is_named_late {
            self.write_tags(&mut section, &start.position, &trial.moves, &mut text);
        }
        let mut writer = MovetextWriter::new(self, &mut text, out, is_large);
        if is_named_late {
            writer.main_line = Some(Vec::with_capacity(160));
        }
        game.replay(&mut writer)?;
        let mut late_tags = Vec::new();
        if let Some(moves) = writer.main_line.take() {
            let moves = if start.diagram.is_some() { &[] } else { &moves[..] };
            late_tags.reserve(1024);
            self.write_tags(&mut section, &start.position, moves, &mut late_tags);
        }
        Ok(writer.finish(&late_tags, result)?)
    }

    /// Writes a tree.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write_tree(&self, tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
        let pairs =
            tree.tags().map(|(name, value)| (name.as_bytes().into(), Cow::from(value.as_bytes())));
        let (mut section, start) = (TagSection(pairs.collect()), tree[tree.root()].position());
        section.describe(start);
        let mut trial = Trial::new(false);
        // Nothing in a tree is faulty.
        let _ = tree.replay(&mut trial);
        let result = self.set_result(&mut section, tree.result(), trial.last);
        let mut text = Vec::new();
        self.write_tags(&mut section, start, &trial.moves, &mut text);
        let mut writer = MovetextWriter::new(self, &mut text, out, true);
        let _ = tree.visit(&mut writer);
        writer.finish(&[], result).map(drop)
    }

    /// Returns the result that is written.
    fn set_result(
        &self,
        section: &mut TagSection<'_>,
        recorded: GameResult,
        last: Option<VariantPosition>,
    ) -> GameResult {
        let is_checked = self.normalizes && recorded != GameResult::Unknown;
        let shown = last.filter(|_| is_checked).and_then(|last| verdict::final_outcome(&last));
        let result = shown.map_or(recorded, GameResult::from);
        section.set_result(recorded, result);
        result
    }

    fn write_tags<'a>(
        &'a self,
        section: &mut TagSection<'a>,
        start: &VariantPosition,
        moves: &[Move],
        out: &mut Vec<u8>,
    ) {
        if self.normalizes {
            section.normalize_dates();
        }
        if let Some((eco, name)) = self.classifier.as_ref().and_then(|it| it.classify(start, moves))
        {
            section.set_opening(eco, name);
        }
        section.write(self.kept_tags.as_deref(), out);
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        Exporter::new().write_tree(self, &mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl Default for Exporter {
    fn default() -> Self {
        Self::new()
    }
}

/// A replay that finds out whether the game is sound, and what its tags depend on.
struct Trial {
    variations: bool,
    depth: usize,
    moves: Vec<Move>,
    last: Option<VariantPosition>,
}

impl Trial {
    fn new(variations: bool) -> Self {
        Self { variations, depth: 0, moves: Vec::new(), last: None }
    }
}

impl Visitor for Trial {
    fn enters_variations(&self) -> bool {
        self.variations
    }

    fn diagram(&mut self, _: &Setup) -> bool {
        true
    }

    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        self.moves.extend((self.depth == 0).then(|| step.played()));
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }

    fn end(&mut self, position: &VariantPosition) {
        self.last = Some(*position);
    }
}
