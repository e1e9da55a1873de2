//! What a thread makes of some games.

use std::mem;

use rankfile_pgn::input::Origin;
use rankfile_pgn::{Batch, Filter, Game};
use rankfile_table::Builder;
use rankfile_table::arrow_array::RecordBatch;

use super::fault::Fault;
use super::samples::{self, Sample};

/// So many samples or faults are sent on, even in the middle of a batch.
const FULL: usize = 32 << 10;

/// It holds rows or samples, as the scan has it.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) rows: Option<RecordBatch>,
    pub(super) samples: Vec<Sample>,
    /// The rows or samples up to each game's end. The first may have begun in an earlier piece.
    pub(super) game_ends: Vec<usize>,
    /// Each with the number of games that end before it.
    pub(super) faults: Vec<(usize, Fault)>,
}

impl Piece {
    /// Drops all that comes after so many of its games.
    pub(super) fn cut_after(&mut self, games: usize) {
        self.game_ends.truncate(games);
        let end = self.game_ends.last().copied().unwrap_or(0);
        self.rows = self.rows.take().map(|rows| rows.slice(0, end));
        self.samples.truncate(end);
        self.faults.retain(|&(games_before, _)| games_before < games);
    }
}

/// Fills pieces and sends them.
pub(super) struct Packer<'a> {
    pub(super) piece: Piece,
    /// Without one, the games become samples.
    pub(super) builder: Option<&'a mut Builder>,
    pub(super) send: &'a mut dyn FnMut(Piece),
}

impl Packer<'_> {
    /// `start` is the byte of the file that it is read from.
    pub(super) fn pack(mut self, batch: &Batch, origin: &Origin, start: u64, filter: &Filter) {
        for game in batch.games() {
            let added = filter.matches(&game).map_err(Fault::from);
            match added.and_then(|is_wanted| is_wanted.then(|| self.add(&game, origin)).transpose())
            {
                Ok(end) => self.piece.game_ends.extend(end),
                Err(fault) => {
                    let games_before = self.piece.game_ends.len();
                    self.piece.faults.push((games_before, fault.in_file(origin.name(), start)));
                    self.send_if_full();
                }
            }
        }
        self.send();
    }

    /// Returns where the game ends.
    fn add(&mut self, game: &Game<'_>, origin: &Origin) -> Result<usize, Fault> {
        if let Some(builder) = &mut self.builder {
            builder.push(game, origin, |rows| {
                (self.send)(Piece { rows: Some(rows), ..mem::take(&mut self.piece) });
            })?;
            return Ok(builder.rows());
        }
        samples::for_each(game, origin.number_of(game), |sample| {
            self.send_if_full();
            self.piece.samples.push(sample);
        })?;
        Ok(self.piece.samples.len())
    }

    fn send_if_full(&mut self) {
        if self.piece.samples.len() + self.piece.faults.len() >= FULL {
            self.send();
        }
    }

    fn send(&mut self) {
        let rows = self.builder.as_deref_mut().map(Builder::take);
        (self.send)(Piece { rows, ..mem::take(&mut self.piece) });
    }
}
