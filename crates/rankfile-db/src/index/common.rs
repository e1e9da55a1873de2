//! The stored form of a position that many games share.

use std::ops::Range;

use rankfile::chess::Move;

use super::Index;
use super::summary::take_move;
use crate::Tally;
use crate::format::numbers::{take, take_u32};
use crate::format::rice;

/// A common position as it is stored.
pub(crate) struct Common<'a> {
    index: &'a Index,
    /// A row that has it, and the plies before it there.
    pub(crate) witness: (u32, u32),
    /// With the place of the list of its rows.
    pub(crate) moves: Vec<(Option<Move>, Tally, Range<u64>)>,
    /// The rows and the moves of the best games, and of the latest.
    pub(crate) listed: [Vec<(u32, Option<Move>)>; 2],
}

impl<'a> Common<'a> {
    pub(super) fn decode(index: &'a Index, mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let mut place = take(bytes)?;
        let witness = (index.row(take(bytes)?)?, take_u32(bytes)?);
        let mut common = Self { index, witness, moves: Vec::new(), listed: Default::default() };
        for _ in 0..take(bytes)? {
            let played = take_move(bytes)?;
            let (tally, end) = (Tally::decode(bytes)?, place.checked_add(take(bytes)?)?);
            common.moves.push((played, tally, place..end));
            place = end;
        }
        let count = take(bytes)?;
        for listed in &mut common.listed {
            for _ in 0..count {
                let row = index.row(take(bytes)?)?;
                listed.push((row, common.moves.get(take_u32(bytes)? as usize)?.0));
            }
        }
        Some(common)
    }

    /// Each row that has it, with the move that was first played there.
    pub(crate) fn visits(&self) -> impl Iterator<Item = (u32, Option<Move>)> {
        let Index { file, lists, rows, .. } = self.index;
        self.moves.iter().flat_map(move |(played, tally, place)| {
            let low_bits = rice::low_bits(tally.games(), (*rows).into());
            let rows = rice::take_all(file.bytes(*lists, place.clone()), low_bits);
            rows.map_while(|row| Some((self.index.row(row)?, *played)))
        })
    }
}
