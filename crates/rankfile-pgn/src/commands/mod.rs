//! The commands that programs put in comments, such as `[%clk 0:05:00]`.
//!
//! Each function takes a comment's text. A command that cannot be read stays in the comment
//! and gives nothing here. Of two of one kind, the last counts.
//!
//! ```
//! use rankfile_pgn::commands::{self, Score};
//!
//! let comment = "[%eval #-3] Ouch. [%clk 0:02:59.5]";
//! assert_eq!(commands::clock(comment), Some(179.5));
//! assert_eq!(commands::eval(comment).unwrap().score(), Score::Mate(-3));
//! ```

mod engine_match;

use std::fmt;
use std::ops::Range;

#[doc(inline)]
pub use rankfile::chess::Score;
use rankfile::chess::Square;

pub use self::engine_match::EngineComment;

/// An `[%eval]` command: a score, and perhaps the depth that it was found at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Eval {
    score: Score,
    depth: Option<u32>,
}

impl Eval {
    /// An evaluation.
    pub fn new(score: Score, depth: Option<u32>) -> Self {
        Self { score, depth }
    }

    /// The score.
    pub fn score(self) -> Score {
        self.score
    }

    /// The depth of the search.
    pub fn depth(self) -> Option<u32> {
        self.depth
    }
}

/// The command's value, such as `0.17,22` or `#-3`.
impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Score::Centipawns(score) => write!(f, "{:.2}", f64::from(score) / 100.0)?,
            Score::Mate(moves) => write!(f, "#{moves}")?,
        }
        self.depth.map_or(Ok(()), |depth| write!(f, ",{depth}"))
    }
}

/// The colour of a [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MarkColor {
    /// `R`
    Red,
    /// `G`
    Green,
    /// `B`
    Blue,
    /// `Y`
    Yellow,
}

const COLORS: [(char, MarkColor); 4] = [
    ('R', MarkColor::Red),
    ('G', MarkColor::Green),
    ('B', MarkColor::Blue),
    ('Y', MarkColor::Yellow),
];

impl MarkColor {
    /// The colour that a mark starts with, and the rest of it.
    pub(crate) fn split_off(mark: &str) -> Option<(Self, &str)> {
        COLORS.iter().find_map(|&(letter, color)| Some((color, mark.strip_prefix(letter)?)))
    }
}

/// An arrow of `[%cal]`, or a square of `[%csl]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    color: MarkColor,
    from: Square,
    to: Square,
}

impl Mark {
    /// An arrow, or a marked square if its ends are the same.
    pub fn new(color: MarkColor, from: Square, to: Square) -> Self {
        Self { color, from, to }
    }

    /// The colour.
    pub fn color(self) -> MarkColor {
        self.color
    }

    /// The arrow's tail, or the marked square.
    pub fn from(self) -> Square {
        self.from
    }

    /// The arrow's head, or the marked square.
    pub fn to(self) -> Square {
        self.to
    }

    fn parse(text: &str) -> Option<Self> {
        let (color, squares) = MarkColor::split_off(text)?;
        let (from, to) = squares.split_at_checked(2)?;
        Some(Self {
            color,
            from: from.parse().ok()?,
            to: if to.is_empty() { from } else { to }.parse().ok()?,
        })
    }
}

/// The mark as a command lists it, such as `Ge2e4` or `Rd4`.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        COLORS
            .iter()
            .filter(|(_, color)| *color == self.color)
            .try_for_each(|(letter, _)| write!(f, "{letter}{}", self.from))?;
        if self.from == self.to { Ok(()) } else { write!(f, "{}", self.to) }
    }
}

/// `[%clk]`: the seconds left after the move. It is negative if a flag fell unnoticed.
#[inline]
pub fn clock(comment: &str) -> Option<f64> {
    // Servers write this after every move, as the last command.
    if let Some((start, time)) = comment.as_bytes().last_chunk::<14>().map(|it| it.split_at(6))
        && (start, time[7]) == (b"[%clk ", b']')
        && let Some(seconds) = plain_seconds(&time[..7])
    {
        return Some(seconds);
    }
    any_clock(comment)
}

fn any_clock(comment: &str) -> Option<f64> {
    find(comment, "clk").filter_map(|(_, value)| seconds(value)).last()
}

/// `[%emt]`: the seconds that the move took.
pub fn elapsed(comment: &str) -> Option<f64> {
    find(comment, "emt").filter_map(|(_, value)| seconds(value)).last()
}

/// `[%eval]`. A score is in pawns, but a whole number with a depth is in centipawns, as
/// ChessBase writes it.
pub fn eval(comment: &str) -> Option<Eval> {
    let evals = find(comment, "eval").filter_map(|(_, value)| {
        let (score, depth) = match value.split_once(',') {
            Some((score, depth)) => (score.trim_end(), Some(depth.trim_start().parse().ok()?)),
            None => (value, None),
        };
        let score = match score.strip_prefix('#') {
            Some(moves) => Score::Mate(moves.parse().ok()?),
            None if depth.is_some() && !score.contains('.') => {
                Score::Centipawns(score.parse().ok()?)
            }
            None => pawns(score)?,
        };
        Some(Eval { score, depth })
    });
    evals.last()
}

fn pawns(text: &str) -> Option<Score> {
    let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e7)?;
    Some(Score::Centipawns((100.0 * pawns).round() as i32))
}

/// `[%csl]` and `[%cal]`: the marked squares, then the arrows.
pub fn marks(comment: &str) -> Vec<Mark> {
    listed_marks(comment).filter_map(Mark::parse).collect()
}

pub(crate) fn listed_marks(comment: &str) -> impl Iterator<Item = &str> {
    let lists = find(comment, "csl").chain(find(comment, "cal"));
    lists.flat_map(|(_, list)| list.split(',')).map(str::trim)
}

/// Each command of this name: where it stands, and its value.
#[inline(always)]
pub(crate) fn find<'a>(
    comment: &'a str,
    name: &'a str,
) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    let starts = comment.bytes().enumerate().filter(|&(_, byte)| byte == b'[');
    starts.filter_map(move |(start, _)| {
        let rest = comment[start..]
            .strip_prefix("[%")?
            .strip_prefix(name)
            .filter(|rest| rest.starts_with(char::is_whitespace))?;
        let length = rest
            .bytes()
            .position(|byte| matches!(byte, b'[' | b']'))
            .filter(|&end| rest[end..].starts_with(']'))?;
        Some((start..comment.len() - rest.len() + length + 1, rest[..length].trim()))
    })
}

/// Reads exactly `h:mm:ss`.
#[inline(always)]
fn plain_seconds(text: &[u8]) -> Option<f64> {
    let [hours, b':', m0, m1, b':', s0, s1] = *text else { return None };
    let digits @ [hours, m0, m1, s0, s1] =
        [hours, m0, m1, s0, s1].map(|byte| u32::from(byte.wrapping_sub(b'0')));
    (digits.iter().all(|&digit| digit < 10))
        .then(|| (3600 * hours + 600 * m0 + 60 * m1 + 10 * s0 + s1).into())
}

/// Reads `h:mm:ss`, `m:ss` or `s`, where the seconds may have a fraction.
fn seconds(text: &str) -> Option<f64> {
    if let Some(seconds) = plain_seconds(text.as_bytes()) {
        return Some(seconds);
    }
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let (whole, fraction) =
        text.split_at(text.bytes().position(|byte| byte == b'.').unwrap_or(text.len()));
    let mut total = 0_u64;
    for (index, part) in whole.split(':').enumerate() {
        total = total * 60 + u64::from(part.parse::<u32>().ok().filter(|_| index < 3)?);
    }
    let seconds = match fraction.strip_prefix('.') {
        None => total as f64,
        Some(digits) if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            format!("{total}{fraction}").parse().ok()?
        }
        Some(_) => return None,
    };
    Some(sign * seconds)
}

/// Writes `h:mm:ss`, with up to three decimals.
#[doc(hidden)]
pub fn format_seconds(seconds: f64) -> String {
    let millis = (seconds.abs() * 1000.0).round() as u64;
    let (sign, whole) = (if seconds < 0.0 { "-" } else { "" }, millis / 1000);
    let fraction = format!(".{:03}", millis % 1000);
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{sign}{}:{:02}:{:02}{fraction}", whole / 3600, whole / 60 % 60, whole % 60)
}
