use std::borrow::Cow;
use std::fmt;
use std::ops::{ControlFlow, Range};

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, San, Setup};

use crate::{Diagnostic, Game, Glyph};

/// Sees the parts of a game in their order: see [`Game::replay`]. A part that it has no
/// method for costs nothing.
///
/// ```
/// use std::ops::ControlFlow;
/// use rankfile_pgn::{Reader, Step, Visitor};
///
/// struct Captures(u32);
///
/// impl Visitor for Captures {
///     fn enters_variations(&self) -> bool {
///         false
///     }
///
///     fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
///         self.0 += u32::from(step.before().is_capture(step.played()));
///         ControlFlow::Continue(())
///     }
/// }
///
/// let mut captures = Captures(0);
/// let mut reader = Reader::new("1. e4 d5 2. exd5 (2. e5) Qxd5 *".as_bytes());
/// while let Some(game) = reader.next_game()? {
///     game.replay(&mut captures)?;
/// }
/// assert_eq!(captures.0, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables)]
pub trait Visitor {
    /// Whether variations are replayed, as they are by default, or passed over unread.
    fn enters_variations(&self) -> bool {
        true
    }

    /// The position that the game starts from. Breaking ends the replay without an error.
    fn start(&mut self, position: &VariantPosition, is_chess960: bool) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// In place of [`start`](Self::start) and [`end`](Self::end), for a game that has no moves
    /// and whose `FEN` tag is no valid position, such as a diagram without kings. Unless this
    /// returns true, such a game is refused.
    fn diagram(&mut self, setup: &Setup) -> bool {
        false
    }

    /// A legal move, or a null move. Breaking ends the replay without an error.
    fn step(&mut self, step: Step<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A comment.
    fn comment(&mut self, comment: Comment<'_>) {}

    /// A glyph, or a sign such as `!?`.
    fn glyph(&mut self, glyph: Glyph) {}

    /// A variation starts, in place of the last move. One with no moves is not announced.
    fn begin_variation(&mut self) {}

    /// The innermost variation ends.
    fn end_variation(&mut self) {}

    /// In [`Game::salvage`], an error cuts the innermost variation short. Its end comes next.
    fn error_in_variation(&mut self, error: &Diagnostic) {}

    /// The last position of the main line, once the whole game has proved sound.
    fn end(&mut self, position: &VariantPosition) {}

    /// A warning about a sound game. These come last.
    fn warning(&mut self, warning: Diagnostic) {}
}

/// One move of a replay.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub(super) played: Move,
    pub(super) before: &'a VariantPosition,
    pub(super) after: &'a VariantPosition,
    /// If it is known to be written in exact SAN.
    pub(crate) exact_text: Option<ExactText<'a>>,
}

/// All that writing a move needs. Asking the position before it would have that copied for each move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExactText<'a> {
    pub(crate) number: u32,
    pub(crate) turn: Color,
    /// Eight bytes, of which `length` are the move.
    pub(crate) bytes: &'a [u8; 8],
    pub(crate) length: usize,
}

impl<'a> ExactText<'a> {
    #[inline(always)]
    pub(crate) fn new(before: &VariantPosition, bytes: &'a [u8; 8], length: usize) -> Self {
        Self { number: before.fullmove_number(), turn: before.turn(), bytes, length }
    }
}

impl<'a> Step<'a> {
    /// The step in which `played` leads from `before` to `after`.
    #[inline]
    pub fn new(before: &'a VariantPosition, played: Move, after: &'a VariantPosition) -> Self {
        Self { played, before, after, exact_text: None }
    }

    /// The move.
    #[inline]
    pub fn played(&self) -> Move {
        self.played
    }

    /// The position that it is played in.
    #[inline]
    pub fn before(&self) -> &'a VariantPosition {
        self.before
    }

    /// The position that it leads to.
    #[inline]
    pub fn after(&self) -> &'a VariantPosition {
        self.after
    }

    /// The move in exact SAN, however it was written.
    pub fn san(&self) -> San {
        self.before.san(self.played)
    }

    /// The same as bytes of the input, which costs nothing. It is `None` if the move is written
    /// in another way, and may be so for any other move too.
    #[inline]
    pub fn raw_san(&self) -> Option<&'a [u8]> {
        self.exact_text.map(|text| &text.bytes[..text.length])
    }
}

/// One comment of a replay.
#[derive(Clone)]
pub struct Comment<'a>(pub(crate) CommentText<'a>);

#[derive(Clone)]
pub(crate) enum CommentText<'a> {
    InGame { game: &'a Game<'a>, inside: Range<usize> },
    Given(&'a str),
}

impl<'a> Comment<'a> {
    /// A comment with this text.
    pub fn new(text: &'a str) -> Self {
        Self(CommentText::Given(text))
    }

    #[inline]
    pub(super) fn in_game(game: &'a Game<'a>, inside: Range<usize>) -> Self {
        Self(CommentText::InGame { game, inside })
    }

    /// The text between the braces, without the white space around it.
    /// [`commands`](crate::commands) reads clocks and evaluations from it.
    #[inline]
    pub fn text(&self) -> Cow<'a, str> {
        match &self.0 {
            CommentText::Given(text) => text.trim_ascii().into(),
            CommentText::InGame { game, inside } => {
                let raw = self.raw();
                let start = inside.start + raw.len() - raw.trim_ascii_start().len();
                game.decode(start..start + raw.trim_ascii().len())
            }
        }
    }

    /// The bytes between the braces, which cost nothing.
    #[inline]
    pub fn raw(&self) -> &'a [u8] {
        match &self.0 {
            CommentText::Given(text) => text.as_bytes(),
            CommentText::InGame { game, inside } => &game.text()[inside.clone()],
        }
    }
}

impl fmt::Debug for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}
