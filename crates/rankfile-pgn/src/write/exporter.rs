use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use super::scribe::{LARGEST_HELD, Scribe};
use super::tags::Section;
use crate::replay::{Notes, start};
use crate::{Diagnostic, Game, NodeId, Tree, Visitor};

/// Writes games in the standard's export format, as UTF-8: the seven-tag roster first, exact
/// SAN, numeric glyphs, and lines of under 80 bytes. What it writes is read back as the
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
    kept_tags: Option<Vec<String>>,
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

    /// Writes a game without building its tree, and returns its warnings.
    /// Of a faulty game nothing is written.
    pub fn write_game(
        &self,
        game: &Game<'_>,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, ExportError> {
        let start = start::read(game, &mut Notes::default())?;
        let is_large = game.bytes().len() > LARGEST_HELD;
        if is_large {
            game.replay(&mut Trial { variations: self.variations })?;
        }
        let pairs = game.tags().map(|tag| match tag.raw_value() {
            plain if plain.is_ascii() && !tag.span.is_escaped => {
                (tag.raw_name(), Cow::Borrowed(plain))
            }
            _ => (tag.raw_name(), tag.value().into_owned().into_bytes().into()),
        });
        let (mut section, result) = (Section(pairs.collect()), game.result());
        section.set_result(result);
        section.set_variant(start.position.variant());
        if start.is_chess960 && game.options().is_chess960 {
            section.set_chess960();
        }
        if start.is_set_up {
            section.set_start(&start.position, !start.is_repaired);
        }
        let mut text = Vec::with_capacity(2 * game.bytes().len().min(LARGEST_HELD) + 256);
        section.write(self.kept_tags.as_deref(), &mut text);

        let mut scribe = Scribe::new(self, &mut text, out, is_large);
        game.replay(&mut scribe)?;
        Ok(scribe.finish(result)?)
    }

    /// Writes a tree.
    pub fn write_tree(&self, tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
        let mut section = Section(
            tree.tags().map(|(name, value)| (name.as_bytes(), value.as_bytes().into())).collect(),
        );
        section.set_result(tree.result());
        section.describe(tree[tree.root()].position());
        let mut text = Vec::new();
        section.write(self.kept_tags.as_deref(), &mut text);

        let mut scribe = Scribe::new(self, &mut text, out, true);
        scribe.write_node(tree, tree.root());
        let mut tasks = vec![Task::After(tree.root())];
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(node) => {
                    let Some((&main, variations)) = tree[node].children().split_first() else {
                        continue;
                    };
                    scribe.write_node(tree, main);
                    tasks.push(Task::After(main));
                    tasks.extend(
                        variations
                            .iter()
                            .rev()
                            .filter(|_| self.variations)
                            .map(|&other| Task::Variation(other)),
                    );
                }
                Task::Variation(node) => {
                    scribe.begin_variation();
                    scribe.write_node(tree, node);
                    tasks.extend([Task::Close, Task::After(node)]);
                }
                Task::Close => scribe.end_variation(),
            }
        }
        scribe.finish(tree.result()).map(drop)
    }
}

impl Default for Exporter {
    fn default() -> Self {
        Self::new()
    }
}

/// What is left to write of a tree. A list of these stands in for recursion.
enum Task {
    After(NodeId),
    Variation(NodeId),
    Close,
}

/// A replay that only finds out whether the game is sound.
struct Trial {
    variations: bool,
}

impl Visitor for Trial {
    fn enters_variations(&self) -> bool {
        self.variations
    }
}

/// Why a game was not written.
#[derive(Debug)]
#[non_exhaustive]
pub enum ExportError {
    /// The game is faulty.
    Faulty(Diagnostic),
    /// The output failed.
    Io(io::Error),
}

impl From<Diagnostic> for ExportError {
    fn from(fault: Diagnostic) -> Self {
        Self::Faulty(fault)
    }
}

impl From<io::Error> for ExportError {
    fn from(failure: io::Error) -> Self {
        Self::Io(failure)
    }
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Faulty(fault) => fault.fmt(f),
            Self::Io(failure) => failure.fmt(f),
        }
    }
}

impl std::error::Error for ExportError {}
