use std::cell::RefCell;

use rankfile::chess::Move;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile_pgn::Filter;

use super::Report;
use crate::database::Member;
use crate::format::keys::is_same;
use crate::index::summary::{Common, Summary, Visit};
use crate::query::Sieve;
use crate::segment::Segment;
use crate::{Database, Error, parallel};

/// A segment's place and a row.
type Place = (usize, u32);

/// Explores the games of a database that pass a filter. It remembers which do, so later questions
/// are faster.
#[derive(Debug)]
pub struct Explorer(Sieve);

impl Database {
    /// What all games did in a position.
    ///
    /// # Errors
    ///
    /// If what must be read is damaged.
    pub fn explore(&self, position: &VariantPosition) -> Result<Report, Error> {
        self.explorer(&Filter::new()).explore(position)
    }

    /// An explorer of the games that pass `filter`.
    pub fn explorer(&self, filter: &Filter) -> Explorer {
        Explorer(Sieve::new(self, filter))
    }
}

impl Explorer {
    /// What its games did in a position.
    ///
    /// # Errors
    ///
    /// If what must be read is damaged.
    pub fn explore(&self, position: &VariantPosition) -> Result<Report, Error> {
        // Without a filter, starting a thread would take longer than the answer does.
        let threads = if self.0.passes_all() { 1 } else { self.0.database.threads };
        let report = self.report(position, threads);
        self.0.database.check().map(|()| report)
    }

    /// The same for many positions, on all threads.
    ///
    /// # Errors
    ///
    /// If what must be read is damaged.
    pub fn explore_many(&self, positions: &[VariantPosition]) -> Result<Vec<Report>, Error> {
        let (tasks, mut reports) = (Vec::from_iter(positions.chunks(64)), Vec::new());
        let work = |task: usize| Vec::from_iter(tasks[task].iter().map(|it| self.report(it, 1)));
        parallel::for_each(tasks.len(), self.0.database.threads, work, |some| reports.extend(some));
        self.0.database.check().map(|()| reports)
    }

    fn report(&self, position: &VariantPosition, threads: usize) -> Report {
        let (members, mut all) = (&self.0.database.members, Summary::default());
        if threads == 1 {
            (0..members.len()).for_each(|member| self.add_segment(member, position, &mut all));
        } else {
            let work = |member| {
                let mut summary = Summary::default();
                self.add_segment(member, position, &mut summary);
                summary
            };
            parallel::for_each(members.len(), threads, work, |summary| all.merge(summary));
        }
        Report::new(*position, all, |(member, row): Place| {
            let (member, Segment { tags, file, .. }) = (&members[member], &members[member].segment);
            let players = tags.find(file, row, ["White", "Black"]);
            let number = member.earlier_games + member.segment.number_of(row);
            (number, players.map(|value| value.map(|value| tags.text(file, value).into())))
        })
    }

    fn add_segment(&self, member: usize, position: &VariantPosition, summary: &mut Summary<Place>) {
        let (Member { segment, index, .. }, notes) =
            (&self.0.database.members[member], RefCell::default());
        let is_wanted = |row| segment.is_live(row) && self.0.passes_again(member, row, &notes);
        let visit =
            |(row, played)| Visit { game: (member, row), facts: segment.facts(row), played };
        let filed = index.look_up(position.placement(), position.turn());
        match filed.common.filter(|common| is_witnessed(segment, common, position)) {
            Some(common) if self.0.passes_all() && segment.entry.removed == 0 => {
                common
                    .moves
                    .iter()
                    .for_each(|&(played, tally, _)| summary.tally_of(played).merge(tally));
                let [best, latest] = &common.listed;
                best.iter().for_each(|&listed| summary.offer_as_best(&visit(listed)));
                latest.iter().for_each(|&listed| summary.offer_as_latest(&visit(listed)));
            }
            Some(common) => {
                let wanted = common.visits().filter(|&(row, _)| is_wanted(row));
                wanted.for_each(|found| summary.add(&visit(found), position.turn()));
            }
            None => {
                for row in index.postings(filed.key).filter(|&row| is_wanted(row)) {
                    if let Some(played) = first_move_in(segment, row, position) {
                        summary.add(&visit((row, played)), position.turn());
                    }
                }
            }
        }
    }
}

/// Whether a common position is this one, and not another with its key.
fn is_witnessed(segment: &Segment, common: &Common<'_>, wanted: &VariantPosition) -> bool {
    let (row, plies) = common.witness;
    segment.line(row).is_some_and(|(mut position, moves)| {
        moves.take(plies as usize).for_each(|played| position.play_unchecked(played));
        is_same(&position, wanted)
    })
}

/// `None` if a game never reaches the position, and `Some(None)` if it only ends there.
fn first_move_in(segment: &Segment, row: u32, wanted: &VariantPosition) -> Option<Option<Move>> {
    let (mut position, mut moves) = segment.line(row)?;
    let pieces = wanted.placement().occupied().len();
    while !is_same(&position, wanted) {
        position.play_unchecked(moves.next()?);
        let may_have_captured = position.halfmove_clock() == 0;
        if may_have_captured
            && position.placement().occupied().len() < pieces
            && wanted.variant() != Variant::Crazyhouse
        {
            return None;
        }
    }
    Some(moves.next())
}
