//! Works out what each game is filed under.

use rankfile::chess::Move;

use super::lines::Line;
use super::plan::{Plan, posting};
use super::ranks::Rank;
use super::trace::Trace;
use crate::format::catalog::MOST_INDEXED_ROWS;
use crate::format::facts::Facts;
use crate::format::keys;

/// What some rows are filed under.
#[derive(Default)]
pub(super) struct Filing {
    /// Each a key above a row.
    pub(super) postings: Vec<u64>,
    /// Each a common position's rank above a row and its move: see [`row_and_code`].
    pub(super) visits: Vec<u64>,
    pub(super) facts: Vec<Facts>,
    pub(super) fewest: Vec<u32>,
    pub(super) diagrams: Vec<u32>,
}

/// Few positions after so many plies have a crowded structure.
const OPENING: usize = 28;

/// The code is that of the move, or 0 if the game ends there.
#[inline]
pub(super) fn row_and_code(visit: u64) -> (u32, u16) {
    ((visit >> u16::BITS) as u32 % MOST_INDEXED_ROWS, visit as u16)
}

impl Filing {
    /// The plan's tables are too large for the cache. So what a game needs of them is fetched while
    /// the next one is traced.
    pub(super) fn of(lines: &mut dyn Iterator<Item = Line<'_>>, plan: &Plan) -> Self {
        let (mut filing, mut waiting_row) = (Self::default(), None);
        let [mut trace, mut waiting] = [&mut Trace::default(), &mut Trace::default()];
        for line in lines {
            let fewest = trace.follow(&line);
            filing.facts.push(line.facts());
            filing.fewest.push(fewest.unwrap_or_default().encode());
            if fewest.is_none() {
                filing.diagrams.push(line.row);
                continue;
            }
            trace.stretches().for_each(|(structure, _)| plan.crowded.expect(structure));
            trace.keys.iter().take(OPENING).for_each(|keys| plan.ranks.expect(keys.exact()));
            if let Some(row) = waiting_row.replace(line.row) {
                filing.file(row, waiting, plan);
            }
            std::mem::swap(&mut trace, &mut waiting);
        }
        waiting_row.into_iter().for_each(|row| filing.file(row, waiting, plan));
        filing
    }

    fn file(&mut self, row: u32, trace: &Trace, plan: &Plan) {
        // The ply that a legal move leads to from the last common position.
        let (mut positions, mut next_ply) = (trace.positions(), usize::MAX);
        for (structure, plies) in trace.stretches() {
            if !plan.crowded.contains(structure) {
                self.postings.push(posting(structure, row));
                continue;
            }
            for ply in plies.map(|ply| ply as usize) {
                let key = trace.keys[ply].exact();
                let is_common = |rank: &Rank| {
                    (ply == next_ply && !rank.has_double())
                        || keys::is_same(&plan.common[rank.get()].position, positions.at(ply))
                };
                let Some(rank) = plan.ranks.get(key).filter(is_common) else {
                    self.postings.push(posting(key, row));
                    continue;
                };
                let played = trace.moves.get(ply);
                next_ply = if played == Some(&Move::NULL) { usize::MAX } else { ply + 1 };
                let (rank, code) = (rank.get() as u64, played.map_or(0, |it| it.encode().into()));
                self.visits.push(rank << plan.rank_shift | u64::from(row) << u16::BITS | code);
            }
        }
    }
}
