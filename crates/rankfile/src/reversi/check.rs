//! Checks recorded games: their moves, and their results against their last positions.
//!
//! ```
//! use rankfile::reversi::Reversi;
//! use rankfile::reversi::check::{FlawKind, Checker};
//!
//! let mut checker = Checker::new(Reversi::default());
//! assert_eq!(checker.push_line(1, "e6f4e3f6g5d6e7f5c5 64-0"), None);
//! assert_eq!(checker.push_line(2, "f5f5"), Some(Ok(())));
//! let flaw = checker.finish().unwrap().unwrap_err();
//! assert_eq!((flaw.kind(), flaw.line(), flaw.span()), (FlawKind::IllegalMove, 2, 2..4));
//! ```

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::Range;

use super::Reversi;
use super::wthor::Record;
use crate::game::{Game, Player, Verdict};
use crate::stones::PlaceErrorKind;
use crate::text::{content_of, span_of};

/// What is wrong with a recorded game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    kind: FlawKind,
    message: Box<str>,
    position: Option<Box<Reversi>>,
    line: u64,
    text: Box<str>,
    span: Range<usize>,
}

/// The cause of a [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    /// Some text is not a move.
    UnreadableMove,
    /// A move cannot be played.
    IllegalMove,
    /// The game ends otherwise than its record says.
    WrongScore,
    /// The result is `1-0` or `0-1`, and right only if White is named first, as in chess.
    ReversedResult,
    /// The game stops while there are moves.
    UnfinishedGame,
}

impl FlawKind {
    /// The name for programs, such as `illegal-move`.
    pub fn code(self) -> &'static str {
        match self {
            Self::UnreadableMove => "unreadable-move",
            Self::IllegalMove => "illegal-move",
            Self::WrongScore => "wrong-score",
            Self::ReversedResult => "result-mismatch",
            Self::UnfinishedGame => "unfinished-game",
        }
    }

    /// Whether the game is faulty, rather than only worth a warning.
    pub fn is_error(self) -> bool {
        !matches!(self, Self::ReversedResult | Self::UnfinishedGame)
    }
}

impl Flaw {
    fn new(
        kind: FlawKind,
        message: impl ToString,
        position: Option<&Reversi>,
        span: Range<usize>,
    ) -> Self {
        let (message, position) = (message.to_string().into(), position.cloned().map(Box::new));
        Self { kind, message, position, line: 1, text: "".into(), span }
    }

    /// The cause.
    pub fn kind(&self) -> FlawKind {
        self.kind
    }

    /// The position that shows it.
    pub fn position(&self) -> Option<&Reversi> {
        self.position.as_deref()
    }

    /// The number of a transcript's line.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// That line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes at fault, in that line or in a WTHOR record.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Flaw {}

/// How a record says that its game ended.
#[derive(Clone, Copy, Debug)]
enum Recorded {
    /// Black's and White's.
    Score(usize, usize),
    Result(Verdict),
}

impl Recorded {
    /// Reads a score such as `33-31`, or a result such as `0-1`.
    fn read(text: &str) -> Option<Self> {
        Some(match text.split_once(['-', '–', ':'])? {
            ("1", "0") => Self::Result(Verdict::Win(Player::First)),
            ("0", "1") => Self::Result(Verdict::Win(Player::Second)),
            ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Self::Result(Verdict::Draw),
            (black, white) => Self::Score(black.parse().ok()?, white.parse().ok()?),
        })
    }
}

fn check_ending(last: &Reversi, recorded: Option<Recorded>, at: usize) -> Result<(), Flaw> {
    let (black, white) = (last.score(Player::First), last.score(Player::Second));
    // Some records count only the discs, and give the empty cells to no one.
    let right = [(black, white), (last.discs(Player::First), last.discs(Player::Second))];
    let but = |claim: &str| format!("{claim}, but the game ends {black}-{white}");
    let (kind, message) = match (last.verdict(), recorded) {
        (None, _) => (
            FlawKind::UnfinishedGame,
            format!("the game stops with {} cells empty and moves left", last.empty_cells()),
        ),
        (_, Some(Recorded::Score(black, white))) if !right.contains(&(black, white)) => {
            (FlawKind::WrongScore, but(&format!("the score is recorded as {black}-{white}")))
        }
        (Some(verdict), Some(Recorded::Result(result))) if verdict != result => {
            match (verdict, result) {
                (Verdict::Win(_), Verdict::Win(_)) => (
                    FlawKind::ReversedResult,
                    but("a result names Black first, so this one has the other side winning"),
                ),
                (_, Verdict::Draw) => (FlawKind::WrongScore, but("the result is a draw")),
                _ => (FlawKind::WrongScore, but("the result is a win")),
            }
        }
        _ => return Ok(()),
    };
    Err(Flaw::new(kind, message, Some(last), at..at))
}

impl Record<'_> {
    /// Plays the game, and compares its end with the recorded score.
    ///
    /// # Errors
    /// The first flaw, if the game has any.
    pub fn check(self) -> Result<(), Flaw> {
        let (last, _) = (self.replay())
            .map_err(|error| Flaw::new(FlawKind::IllegalMove, &error, None, error.span()))?;
        let white = last.size().pow(2).saturating_sub(self.black_score());
        check_ending(&last, Some(Recorded::Score(self.black_score(), white)), Self::SCORE)
    }
}

/// Checks a file of transcripts, which is given to it a line at a time. A game is one line, or
/// has tags or move numbers as in PGN; its score or result may follow it.
#[derive(Clone, Debug)]
pub struct Checker {
    start: Reversi,
    open: Option<OpenGame>,
}

/// A game that may go on in the next line.
#[derive(Clone, Debug)]
struct OpenGame {
    position: Reversi,
    recorded: Option<Recorded>,
    /// The last line with moves, or the first with a tag.
    line: (u64, String),
    has_tags: bool,
    has_moves: bool,
    flaw: Option<Flaw>,
}

impl Checker {
    /// A checker for games from `start`.
    pub fn new(start: Reversi) -> Self {
        Self { start, open: None }
    }

    /// Takes the next line. If it starts a game, this returns the verdict on the one before.
    pub fn push_line(&mut self, number: u64, line: &str) -> Option<Result<(), Flaw>> {
        let text = content_of(line);
        if text.is_empty() || text.starts_with(['#', ';', '%']) {
            return None;
        }
        let is_tag = text.starts_with('[');
        let move_number = text.split_once('.').and_then(|(number, _)| number.parse::<u32>().ok());
        let goes_on = self.open.as_ref().is_some_and(|game| {
            !game.has_moves || (!is_tag && move_number.map_or(game.has_tags, |number| number > 1))
        });
        let ended = if goes_on { None } else { self.finish() };
        let game = self.open.get_or_insert_with(|| OpenGame {
            position: self.start.clone(),
            recorded: None,
            line: (number, line.into()),
            has_tags: is_tag,
            has_moves: false,
            flaw: None,
        });
        if let Some(result) = text.strip_prefix("[Result \"") {
            game.recorded = Recorded::read(result.trim_end_matches([']', '"']));
        } else if !is_tag && game.flaw.is_none() {
            (game.line, game.has_moves) = ((number, line.into()), true);
            game.play(text, span_of(text, line).start);
        }
        ended
    }

    /// Ends the file, and returns the verdict on its last game.
    pub fn finish(&mut self) -> Option<Result<(), Flaw>> {
        let OpenGame { position, recorded, line: (line, text), flaw, .. } = self.open.take()?;
        let end = span_of(content_of(&text), &text).end;
        let checked = flaw.map_or_else(|| check_ending(&position, recorded, end), Err);
        Some(checked.map_err(|flaw| Flaw { line, text: text.into(), ..flaw }))
    }
}

impl OpenGame {
    fn play(&mut self, text: &str, offset: usize) {
        let (before, last_word) = text.rsplit_once([' ', '\t', ',']).unwrap_or(("", text));
        let recorded = Recorded::read(last_word);
        self.recorded = recorded.or(self.recorded);
        let moves = if recorded.is_some() || last_word == "*" { before } else { text };
        let Err(error) = self.position.play_transcript(moves) else { return };
        let span = offset + error.span().start..offset + error.span().end;
        self.flaw = Some(match error.kind() {
            PlaceErrorKind::Unreadable => Flaw::new(FlawKind::UnreadableMove, error, None, span),
            _ => Flaw::new(FlawKind::IllegalMove, error, Some(&self.position), span),
        });
    }
}
