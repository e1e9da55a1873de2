//! Every column: its name, its type and where its values come from. docs/tables.md lists them.

pub(crate) mod games;
pub(crate) mod moves;
mod tags;
mod time_control;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Move, Uci};
use rankfile_pgn::input::Origin;
use rankfile_pgn::{Game, MainLine};

pub(crate) use self::tags::Tags;
use crate::cells::Getter;

pub(crate) struct Column {
    pub(crate) name: &'static str,
    pub(crate) getter: Getter,
    pub(crate) needs: Needs,
    /// Whether a table has it without being asked to.
    pub(crate) is_usual: bool,
    /// Whether few of its values repeat, so that a dictionary of them would be wasted work.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) is_varied: bool,
}

/// How much of a game must be read for a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    Tags,
    Moves,
    Comments,
}

impl Column {
    const fn new(needs: Needs, name: &'static str, getter: Getter) -> Self {
        Self { name, getter, needs, is_usual: true, is_varied: false }
    }

    const fn on_request(self) -> Self {
        Self { is_usual: false, ..self }
    }

    const fn varied(self) -> Self {
        Self { is_varied: true, ..self }
    }
}

/// What one row is made from. The parts that no chosen column needs are left at their defaults.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a, 'g> {
    pub(crate) game: &'g Game<'g>,
    pub(crate) tags: &'a Tags<'g>,
    pub(crate) origin: &'a Origin,
    pub(crate) line: &'a MainLine,
    pub(crate) ply: &'a Ply,
}

impl Row<'_, '_> {
    fn uci(&self, played: Move) -> Uci {
        if self.line.is_chess960() { played.uci_chess960() } else { played.uci() }
    }
}

pub(crate) struct Ply {
    /// Counted from 1.
    pub(crate) number: i32,
    pub(crate) before: VariantPosition,
    pub(crate) played: Move,
    /// The comments after the move, with spaces between them.
    pub(crate) comments: String,
}

impl Default for Ply {
    fn default() -> Self {
        Self { number: 0, before: Default::default(), played: Move::NULL, comments: String::new() }
    }
}
