//! Pages of a sorted list of games.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

use rankfile_pgn::Filter;

use super::Sieve;
use crate::{Database, Error, StoredGame};

/// What [`Database::list`] sorts by. Games that lack it come last, and equal ones keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SortKey<'a> {
    /// The order in which they were imported.
    Number,
    /// The date.
    Date,
    /// The sum of the ratings.
    Rating,
    /// The value of a tag, whatever the case of its ASCII letters.
    Tag(&'a str),
}

/// One page of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// How many games the whole list has.
    pub total: u64,
    /// The numbers of those on the page, for [`Database::with_game`].
    pub numbers: Vec<u64>,
}

/// A game with what it is sorted by: a text, or a number of which 0 is unknown.
#[derive(Clone, Copy)]
struct Ranked<'a> {
    text: &'a str,
    value: u64,
    number: u64,
}

impl Ranked<'_> {
    fn compare(&self, other: &Self, is_descending: bool) -> Ordering {
        let is_unknown = |it: &Self| it.value == 0 && matches!(it.text, "" | "?");
        let folded = |it: &Self| it.text.bytes().map(|byte| byte.to_ascii_lowercase());
        let order = self.value.cmp(&other.value).then_with(|| folded(self).cmp(folded(other)));
        (is_unknown(self).cmp(&is_unknown(other)))
            .then(if is_descending { order.reverse() } else { order })
            .then(self.number.cmp(&other.number))
    }
}

impl Database {
    /// Sorts the games that pass `filter`, and gives those at these `places`, from 0. It takes
    /// memory for twice `places.end` games.
    ///
    /// # Errors
    ///
    /// If what must be read is damaged.
    pub fn list(
        &self,
        filter: &Filter,
        key: SortKey<'_>,
        is_descending: bool,
        places: Range<usize>,
    ) -> Result<Listing, Error> {
        let sieve = Sieve::new(self, filter);
        if sieve.passes_all() && key == SortKey::Number {
            let (total, places) = (self.len(), places.start as u64..places.end as u64);
            let number = |place| if is_descending { total - place } else { place + 1 };
            let numbers = (places.start..places.end.min(total)).map(number).collect();
            return Ok(Listing { total, numbers });
        }
        let compare = |one: &Ranked<'_>, other: &Ranked<'_>| one.compare(other, is_descending);
        let (mut total, mut best, mut bar) = (0, Vec::new(), None);
        sieve.for_each_passing(|member, rows| {
            total += rows.len() as u64;
            let ranked = rows.into_iter().map(|row| self.ranked(member, row, key));
            best.extend(ranked.filter(|it| bar.is_none_or(|bar| compare(it, &bar).is_lt())));
            if best.len() > places.end.saturating_mul(2) {
                bar = Some(*best.select_nth_unstable_by(places.end, compare).1);
                best.truncate(places.end);
            }
            ControlFlow::Continue(())
        })?;
        best.sort_unstable_by(compare);
        let numbers = best.iter().take(places.end).skip(places.start).map(|it| it.number).collect();
        self.check().map(|()| Listing { total, numbers })
    }

    #[inline]
    fn ranked(&self, member: usize, row: u32, key: SortKey<'_>) -> Ranked<'_> {
        let member = &self.members[member];
        let (segment, file) = (&member.segment, &member.segment.file);
        let number = member.earlier_games + segment.number_of(row);
        let (text, value) = match key {
            SortKey::Number => ("", number),
            SortKey::Date => ("", segment.facts(row).recency().into()),
            SortKey::Rating => ("", segment.facts(row).strength().into()),
            SortKey::Tag(name) => {
                let [value] = segment.tags.find(file, row, [name]);
                (value.map_or("", |value| segment.tags.text(file, value)), 0)
            }
        };
        Ranked { text, value, number }
    }

    /// What `read` makes of the game of this number, from 1, if there is one.
    ///
    /// # Errors
    ///
    /// If what was read is damaged.
    pub fn with_game<T>(
        &self,
        number: u64,
        read: impl FnOnce(&StoredGame<'_>) -> T,
    ) -> Result<Option<T>, Error> {
        let member = self.members.iter().rfind(|member| member.earlier_games < number);
        let Some(member) = member.filter(|_| number <= self.len()) else { return Ok(None) };
        let (earlier_games, segment) = (member.earlier_games, &member.segment);
        let place = (number - earlier_games - 1) as u32;
        let row = if segment.entry.removed == 0 {
            Some(place)
        } else {
            segment.live_rows().nth(place as usize)
        };
        let notes = RefCell::default();
        let made =
            row.map(|row| read(&StoredGame { earlier_games, ..segment.game(row, Some(&notes)) }));
        member.check().map(|()| made)
    }
}
