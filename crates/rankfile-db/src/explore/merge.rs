//! Reports of parts of a collection, which other processes may have made, add up to the whole's.

use rankfile::chess::variant::VariantPosition;

use super::report::{Identity, Report};
use crate::Tally;
use crate::format::facts::Facts;
use crate::format::numbers::{put, put_bytes, take, take_text};
use crate::index::summary::{Summary, Visit, put_move, take_move};

impl Report {
    /// The report of no games.
    #[doc(hidden)]
    pub fn empty(position: VariantPosition) -> Self {
        Self::new(position, Summary::default(), |game: Identity| game)
    }

    /// Adds the report of the same position in games that come after `earlier_games` others.
    #[doc(hidden)]
    pub fn merge(&mut self, later: Self, earlier_games: u64) {
        let (mut sum, mut later) = (self.summary(), later.summary());
        later.best.iter_mut().chain(&mut later.latest).for_each(|it| it.game.0 += earlier_games);
        sum.merge(later);
        *self = Self::new(*self.position(), sum, |game| game);
    }

    /// All but the position, for another process of the same release.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let (summary, mut out) = (self.summary(), Vec::new());
        put(&mut out, summary.moves.len() as u64);
        for (played, tally) in summary.moves {
            put_move(&mut out, played);
            tally.encode(&mut out);
        }
        put(&mut out, summary.best.len() as u64);
        for Visit { game: (number, players), facts, played } in
            summary.best.into_iter().chain(summary.latest)
        {
            [number, facts.0].into_iter().for_each(|it| put(&mut out, it));
            put_move(&mut out, played);
            for name in players {
                out.push(name.is_some().into());
                put_bytes(&mut out, name.unwrap_or_default().as_bytes());
            }
        }
        out
    }

    /// What [`to_bytes`](Self::to_bytes) was called on.
    #[doc(hidden)]
    pub fn from_bytes(position: VariantPosition, mut bytes: &[u8]) -> Option<Self> {
        let (bytes, mut summary) = (&mut bytes, Summary::default());
        for _ in 0..take(bytes)? {
            summary.moves.push((take_move(bytes)?, Tally::decode(bytes)?));
        }
        let listed = take(bytes)?;
        for list in [&mut summary.best, &mut summary.latest] {
            for _ in 0..listed {
                let (number, facts, played) =
                    (take(bytes)?, Facts(take(bytes)?), take_move(bytes)?);
                let mut name = || Some((take(bytes)? == 1).then_some(take_text(bytes)?.to_owned()));
                list.push(Visit { game: (number, [name()?, name()?]), facts, played });
            }
        }
        bytes.is_empty().then(|| Self::new(position, summary, |game| game))
    }
}
