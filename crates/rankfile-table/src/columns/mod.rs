//! Every column: its name, its type and where its values come from. docs/tables.md lists them.

pub(crate) mod games;
pub(crate) mod moves;
mod tags;
pub(crate) mod time_control;

use std::borrow::Cow;

use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::input::Origin;
use rankfile_pgn::{Game, MainLine};

pub(crate) use self::tags::Tags;
use crate::cells::{Filler, Word};
use crate::plies::Ply;

/// What stands before a tag's name in that of its column.
pub(crate) const TAG_PREFIX: &str = "tag:";

#[derive(Clone)]
pub(crate) struct Column {
    pub(crate) name: Cow<'static, str>,
    pub(crate) filler: Filler,
    pub(crate) needs: Needs,
    /// Whether it appends a cell for each move, rather than one for the game.
    pub(crate) is_of_moves: bool,
    /// Whether a table has it without being asked to.
    pub(crate) is_usual: bool,
    /// Whether few of its values repeat, so that a dictionary of them would be wasted work.
    pub(crate) is_varied: bool,
}

/// What must be read of a game for a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needs {
    Tags,
    /// The main line as a whole.
    Line,
    /// That, and the name of its opening.
    Opening,
    /// Each move.
    Plies,
    /// Those, and the positions before them.
    Positions,
    /// Those, and their SAN.
    San,
    /// Those, and their comments.
    Comments,
    /// Those, and the time that their clocks show them to have taken.
    Clocks,
    /// Those, and their NAGs.
    Glyphs,
}

impl Column {
    const fn new(needs: Needs, name: &'static str, filler: Filler) -> Self {
        let is_of_moves = !matches!(needs, Needs::Tags | Needs::Line | Needs::Opening);
        Self {
            name: Cow::Borrowed(name),
            filler,
            needs,
            is_of_moves,
            is_usual: true,
            is_varied: false,
        }
    }

    pub(crate) fn of_tag(name: &str) -> Self {
        Self { name: [TAG_PREFIX, name].concat().into(), ..Self::new(Needs::Tags, "", Filler::Tag) }
    }

    const fn on_request(mut self) -> Self {
        self.is_usual = false;
        self
    }

    const fn varied(mut self) -> Self {
        self.is_varied = true;
        self
    }
}

/// What rows are made from. The parts that no chosen column needs are left empty.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a, 'g> {
    pub(crate) game: &'g Game<'g>,
    pub(crate) tags: &'a Tags<'g>,
    pub(crate) origin: &'a Origin,
    pub(crate) line: &'a MainLine,
    /// The ECO code and the name.
    pub(crate) opening: Option<(&'a str, &'a str)>,
    pub(crate) plies: &'a [Ply],
    /// The position before each of the plies, and perhaps more.
    pub(crate) positions: &'a [VariantPosition],
    pub(crate) comments: &'a str,
    pub(crate) glyphs: &'a str,
}

impl Source<'_, '_> {
    fn number(&self) -> i64 {
        self.origin.number_of(self.game).cast_signed()
    }
}

#[inline(always)]
fn uci(played: Move, is_chess960: bool) -> Word {
    #[inline(never)]
    fn in_full(played: Move, is_chess960: bool) -> Word {
        Word::new(if is_chess960 { played.uci_chess960() } else { played.uci() }.as_bytes())
    }
    // Most moves are just two squares, and those are put together in a register.
    let is_rare = played.promotion().is_some() | played.castling_side().is_some();
    if is_rare | played.is_drop() | (played == Move::NULL) {
        return in_full(played, is_chess960);
    }
    // Both squares' files and ranks are spread to their bytes at once.
    let squares = (played.from().index() | played.to().index() << 16) as u64;
    let text = (squares | squares << 5) & 0x0707_0707;
    Word { bytes: (text + u64::from_le_bytes(*b"a1a1\0\0\0\0")).to_le_bytes(), length: 4 }
}
