//! Sums up the visits of common positions, in the form that
//! [`Common`](crate::index::common::Common) reads.

use rankfile::chess::{Color, Move};
use rustc_hash::FxHashMap;

use super::filing::row_and_code;
use super::plan::CommonPosition;
use crate::Tally;
use crate::format::catalog::MOST_INDEXED_ROWS;
use crate::format::facts::Facts;
use crate::format::numbers::{BitWriter, put};
use crate::format::rice;
use crate::index::summary::{LISTED, put_move};

/// The bits of a visit that hold its row and its move.
const VISIT_BITS: u32 = MOST_INDEXED_ROWS.ilog2() + u16::BITS;
/// With these bits flipped, an earlier row is the greater.
const EARLIER_FIRST: u64 = (MOST_INDEXED_ROWS as u64 - 1) << u16::BITS;

/// Those of some common positions.
pub(super) struct Summaries {
    summaries: Vec<Summary>,
    /// By a position's place here above a move's code: the place among its branches.
    branches: FxHashMap<u64, u32>,
}

struct Summary {
    witness: (u32, u32),
    mover: Color,
    next_row: u32,
    branches: Vec<Branch>,
    best: Greatest,
    latest: Greatest,
}

/// The games in which one move was played.
#[derive(Default)]
struct Branch {
    code: u16,
    tally: Tally,
    rows: Vec<u32>,
}

/// The greatest of some numbers above 0, in falling order.
#[derive(Default)]
struct Greatest([u64; LISTED]);

impl Greatest {
    #[inline]
    fn offer(&mut self, mut number: u64) {
        if number > self.0[LISTED - 1] {
            for kept in &mut self.0 {
                (*kept, number) = (number.max(*kept), number.min(*kept));
            }
        }
    }

    fn numbers(&self) -> impl Iterator<Item = u64> {
        self.0.into_iter().take_while(|&number| number > 0)
    }
}

impl Summaries {
    pub(super) fn new(positions: &[CommonPosition]) -> Self {
        let summary = |it: &CommonPosition| {
            let (branches, best, latest) = Default::default();
            let (witness, mover) = (it.witness, it.position.turn());
            Summary { witness, mover, next_row: 0, branches, best, latest }
        };
        Self { summaries: positions.iter().map(summary).collect(), branches: Default::default() }
    }

    /// Takes a visit of the position at `place`. Rows must come in order, and each counts once.
    #[inline]
    pub(super) fn add(&mut self, place: usize, visit: u64, facts: Facts) {
        let (summary, (row, code)) = (&mut self.summaries[place], row_and_code(visit));
        if row < summary.next_row {
            return;
        }
        summary.next_row = row + 1;
        let key = (place as u64) << u16::BITS | u64::from(code);
        let branch = *self.branches.entry(key).or_insert_with(|| {
            summary.branches.push(Branch { code, ..Branch::default() });
            summary.branches.len() as u32 - 1
        });
        let Branch { tally, rows, .. } = &mut summary.branches[branch as usize];
        tally.add(facts, summary.mover);
        rows.push(row);
        // The top bit tells it from an empty place.
        let ranked = |by: u32| 1 << 63 | u64::from(by) << VISIT_BITS | (visit % (1 << VISIT_BITS));
        summary.best.offer(ranked(facts.strength()) ^ EARLIER_FIRST);
        summary.latest.offer(ranked(facts.recency()));
    }

    /// For each position its summary, and the lists of its moves' rows, of which the index has so
    /// many. In the index, the place of those lists goes before the summary.
    pub(super) fn encode(self, rows: u32) -> Vec<(Vec<u8>, Vec<u8>)> {
        self.summaries.into_iter().map(|summary| summary.encode(rows)).collect()
    }
}

impl Summary {
    fn encode(self, rows: u32) -> (Vec<u8>, Vec<u8>) {
        let Self { witness, branches, best, latest, .. } = self;
        let (mut out, mut bits) = (Vec::with_capacity(256), BitWriter::default());
        for number in [witness.0, witness.1, branches.len() as u32] {
            put(&mut out, number.into());
        }
        for Branch { code, tally, rows: list } in &branches {
            let (start, low_bits) = (bits.bits(), rice::low_bits(tally.games(), rows.into()));
            rice::put_all(&mut bits, list.iter().copied().map(u64::from), low_bits);
            put_move(&mut out, Move::decode(*code));
            tally.encode(&mut out);
            put(&mut out, (bits.bits() - start) / 8);
        }
        put(&mut out, best.numbers().count() as u64);
        let listed = best.numbers().map(|it| it ^ EARLIER_FIRST).chain(latest.numbers());
        for (row, code) in listed.map(row_and_code) {
            put(&mut out, row.into());
            put(&mut out, branches.iter().take_while(|it| it.code != code).count() as u64);
        }
        (out, std::mem::take(bits.whole_bytes()))
    }
}
