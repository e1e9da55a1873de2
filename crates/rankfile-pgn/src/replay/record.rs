use std::borrow::Cow;
use std::fmt;
use std::panic::RefUnwindSafe;

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move};

use super::{MainLine, Visitor, plan, start};
use crate::{Date, Diagnostic, Game, GameResult};

/// A game with tags and moves, wherever it is stored. A [`Filter`](crate::Filter) and the
/// [pipeline](crate::pipeline) need no more of one.
pub trait Record {
    /// The value of the tag of this name, whatever its case.
    fn tag(&self, name: &str) -> Option<Cow<'_, str>>;

    /// The result.
    fn result(&self) -> GameResult;

    /// Plays through the game and shows each part to `visitor`.
    ///
    /// # Errors
    ///
    /// The first error in what was replayed.
    fn replay(&self, visitor: &mut impl Visitor) -> Result<(), Diagnostic>;

    /// Finds out whether the tags can be relied on.
    ///
    /// # Errors
    ///
    /// If the game is so damaged that they cannot.
    fn check_tags(&self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// What its user must be told about the parts that were read, though they were not refused:
    /// a doubtful encoding, and the errors that were [salvaged](crate::ReadOptions::salvage).
    fn notices(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The text that it was read from, if it has one.
    fn bytes(&self) -> &[u8] {
        &[]
    }

    /// When it was played: its `Date` tag, or its `UTCDate` if that tells more.
    fn date(&self) -> Date {
        let read = |name| self.tag(name).map_or(Date::UNKNOWN, |text| Date::sure_parts(&text));
        match read("Date") {
            whole if whole.day().is_some() => whole,
            partial => Some(read("UTCDate")).filter(|utc| utc.refines(partial)).unwrap_or(partial),
        }
    }

    /// A player's rating, unless it is unknown or 0.
    fn elo(&self, player: Color) -> Option<u32> {
        let text = match player {
            Color::White => self.tag("WhiteElo"),
            Color::Black => self.tag("BlackElo"),
        }?;
        let text = text.trim();
        text.strip_suffix('?').unwrap_or(text).parse().ok().filter(|&rating| rating > 0)
    }

    /// The main line, or the [diagram](MainLine::diagram) of a game that is nothing else.
    ///
    /// # Errors
    ///
    /// The first error in the tags or the main line.
    fn main_line_or_diagram(&self) -> Result<MainLine, Diagnostic> {
        MainLine::read(self, true)
    }
}

/// Names the openings of games. The crate `rankfile-opening` has one.
pub trait Classifier: fmt::Debug + Send + Sync + RefUnwindSafe {
    /// The ECO code and the name of the opening that these moves play, if it has one.
    fn classify(&self, start: &VariantPosition, moves: &[Move]) -> Option<(&str, &str)>;

    /// The names that a person who searches for `text` means.
    fn names_matching(&self, text: &str) -> Vec<&str>;
}

impl<C: Classifier> Classifier for &C {
    fn classify(&self, start: &VariantPosition, moves: &[Move]) -> Option<(&str, &str)> {
        C::classify(self, start, moves)
    }

    fn names_matching(&self, text: &str) -> Vec<&str> {
        C::names_matching(self, text)
    }
}

impl Record for Game<'_> {
    #[inline(always)]
    fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        self.find_tag(name).map(|tag| tag.value())
    }

    fn result(&self) -> GameResult {
        self.result()
    }

    #[inline]
    fn replay(&self, visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
        self.replay(visitor)
    }

    #[inline]
    fn check_tags(&self) -> Result<(), Diagnostic> {
        start::framing(self)
    }

    #[inline]
    fn notices(&self) -> Vec<Diagnostic> {
        self.encoding_doubt().into_iter().chain(plan::salvaged(self).iter().cloned()).collect()
    }

    fn bytes(&self) -> &[u8] {
        self.bytes()
    }
}

impl Game<'_> {
    /// When the game was played: its `Date` tag, or its `UTCDate` if that tells more.
    ///
    /// Of a date that does not exist, or that could be read in two ways, as `03/04/1992`
    /// can, only the parts that are sure are kept.
    pub fn date(&self) -> Date {
        Record::date(self)
    }

    /// A player's rating: the `WhiteElo` or `BlackElo` tag. A rating of 0 is unknown, and the
    /// `?` after a provisional one is ignored.
    pub fn elo(&self, player: Color) -> Option<u32> {
        Record::elo(self, player)
    }
}
