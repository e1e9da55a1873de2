use std::cell::RefCell;

use rankfile::chess::Move;
use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile_pgn::Filter;

use super::Report;
use crate::format::keys::is_same;
use crate::format::moves::play;
use crate::group::Group;
use crate::index::common::Common;
use crate::index::summary::{Summary, Visit};
use crate::query::Sieve;
use crate::segment::Segment;
use crate::{Database, Error, parallel};

/// With a filter, threads take turns at so many rows. Fewer games are not worth starting one for.
const ROWS_IN_TURN: u32 = 256;
const GAMES_FOR_A_THREAD: u64 = 2 * ROWS_IN_TURN as u64;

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
        let (Database { members, groups, .. }, mut all) = (&self.0.database, Summary::default());
        let shares = threads.min(1 + (self.0.database.len() / GAMES_FOR_A_THREAD) as usize);
        let work = |share| {
            let is_own = |row: u32| shares == 1 || (row / ROWS_IN_TURN) as usize % shares == share;
            let mut summary = Summary::default();
            groups.iter().for_each(|group| self.add_group(group, position, is_own, &mut summary));
            summary
        };
        if shares == 1 {
            all = work(0);
        } else {
            parallel::for_each(shares, shares, work, |summary| all.merge(summary));
        }
        Report::new(*position, all, |(member, row): Place| {
            let (member, Segment { tags, file, .. }) =
                (&members[member], &*members[member].segment);
            let players = tags.find(file, row, ["White", "Black"]);
            let number = member.earlier_games + member.segment.number_of(row);
            (number, players.map(|value| value.map(|value| tags.text(file, value).into())))
        })
    }

    /// `is_own` tells this thread's rows of the index, which are all if there is no filter.
    fn add_group(
        &self,
        group: &Group,
        position: &VariantPosition,
        is_own: impl Fn(u32) -> bool,
        summary: &mut Summary<Place>,
    ) {
        let segment = |member: usize| &*self.0.database.members[member].segment;
        let notes: Vec<_> = group.members().map(|_| RefCell::default()).collect();
        let is_wanted = |&(member, row): &Place| {
            segment(member).is_live(row)
                && self.0.passes_again(member, row, &notes[member - group.first_member])
        };
        let if_wanted = |row| is_own(row).then(|| group.locate_member(row))?.filter(is_wanted);
        let visit =
            |game: Place, played| Visit { game, facts: segment(game.0).facts(game.1), played };
        let filed = group.index.look_up(position.placement(), position.turn());
        match filed.common.filter(|common| is_witnessed(group, common, position)) {
            Some(common) if self.0.passes_all() && group.is_whole() => {
                for &(played, tally, _) in &common.moves {
                    summary.tally_of(played).merge(tally);
                }
                let [best, latest] = common.listed.map(|listed| {
                    listed
                        .into_iter()
                        .filter_map(|(row, played)| Some(visit(if_wanted(row)?, played)))
                });
                best.for_each(|visit| summary.offer_as_best(&visit));
                latest.for_each(|visit| summary.offer_as_latest(&visit));
            }
            Some(common) => common.visits().for_each(|(row, played)| {
                if let Some(game) = if_wanted(row) {
                    summary.add(&visit(game, played), position.turn());
                }
            }),
            None => {
                for game in group.index.postings(filed.key).filter_map(if_wanted) {
                    if let Some(played) = first_move_in(segment(game.0), game.1, position) {
                        summary.add(&visit(game, played), position.turn());
                    }
                }
            }
        }
    }
}

/// Whether a common position is this one, and not another with its key.
fn is_witnessed(group: &Group, common: &Common<'_>, wanted: &VariantPosition) -> bool {
    let ((place, row), plies) = (group.locate(common.witness.0), common.witness.1);
    group.segments[place].line(row).is_some_and(|(mut position, moves)| {
        moves.take(plies as usize).for_each(|played| play(&mut position, played));
        is_same(&position, wanted)
    })
}

/// `None` if a game never reaches the position, and `Some(None)` if it only ends there.
fn first_move_in(segment: &Segment, row: u32, wanted: &VariantPosition) -> Option<Option<Move>> {
    let (mut position, mut moves) = segment.line(row)?;
    let pieces = wanted.placement().occupied().len();
    while !is_same(&position, wanted) {
        play(&mut position, moves.next()?);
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
