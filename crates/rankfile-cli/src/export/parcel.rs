//! What a thread makes of a batch, in pieces of bounded size.

use std::io::{self, Write};
use std::mem;
use std::ops::ControlFlow;

use rankfile_pgn::input::Origin;
use rankfile_pgn::{Diagnostic, Game};
use rankfile_table::arrow_array::RecordBatch;
use rankfile_table::{Builder, Table};

/// A parcel of text is sent on when it has this many bytes.
const FULL: usize = 384 << 10;

/// It holds text or rows, as the format has it.
#[derive(Default)]
pub struct Parcel {
    pub text: Vec<u8>,
    pub rows: Option<RecordBatch>,
    /// The games that end here. The first may have begun in an earlier parcel.
    pub games: Vec<Written>,
    pub faults: Vec<Fault>,
    /// About how many bytes those hold.
    fault_bytes: usize,
    /// More of an earlier parcel's last faulty game, if rejects are kept.
    pub overflow: Vec<u8>,
}

pub struct Written {
    /// The bytes or the rows up to the game's end.
    pub end: usize,
    pub warnings: usize,
}

pub struct Fault {
    pub message: String,
    /// The game's bytes, if rejects are kept.
    pub game: Vec<u8>,
    games_before: usize,
}

impl Parcel {
    /// Its bytes or its rows.
    pub fn size(&self) -> usize {
        self.rows.as_ref().map_or(self.text.len(), RecordBatch::num_rows)
    }

    /// If it has so many games, drops all that comes after them and breaks.
    pub fn cut_after(&mut self, games: u64) -> ControlFlow<()> {
        if (self.games.len() as u64) < games {
            return ControlFlow::Continue(());
        }
        self.games.truncate(games as usize);
        let end = self.games.last().map_or(0, |game| game.end);
        self.text.truncate(end);
        self.rows = self.rows.take().map(|rows| rows.slice(0, end));
        let kept = self.faults.partition_point(|fault| fault.games_before < self.games.len());
        self.faults.truncate(kept);
        ControlFlow::Break(())
    }
}

/// Fills parcels and sends them.
pub struct Packer<'a> {
    parcel: Parcel,
    builder: Option<Builder>,
    send: &'a mut dyn FnMut(Parcel),
    keeps_rejects: bool,
}

impl<'a> Packer<'a> {
    pub fn new(send: &'a mut dyn FnMut(Parcel), keeps_rejects: bool) -> Self {
        Self { parcel: Parcel::default(), builder: None, send, keeps_rejects }
    }

    /// Adds a game's rows, and returns its warnings.
    pub fn add_rows(
        &mut self,
        table: &Table,
        game: &Game<'_>,
        origin: &Origin,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.builder.get_or_insert_with(|| table.builder()).push(game, origin, |rows| {
            (self.send)(Parcel { rows: Some(rows), ..mem::take(&mut self.parcel) });
        })
    }

    pub fn end_game(&mut self, warnings: usize) {
        let end = self.builder.as_ref().map_or(self.parcel.text.len(), Builder::rows);
        self.parcel.games.push(Written { end, warnings });
    }

    pub fn reject(&mut self, message: String, bytes: &[u8]) {
        let game = if self.keeps_rejects { bytes.to_vec() } else { Vec::new() };
        self.parcel.fault_bytes += size_of::<Fault>() + message.len() + game.len();
        self.parcel.faults.push(Fault { message, game, games_before: self.parcel.games.len() });
        self.send_if_full();
    }

    pub fn continue_reject(&mut self, bytes: &[u8]) {
        if self.keeps_rejects {
            self.parcel.overflow.extend_from_slice(bytes);
        }
    }

    #[inline]
    fn send_if_full(&mut self) {
        if self.parcel.text.len() + self.parcel.fault_bytes >= FULL {
            self.send_parcel();
        }
    }

    fn send_parcel(&mut self) {
        let rows = self.builder.as_mut().map(Builder::take);
        (self.send)(Parcel { rows, ..mem::take(&mut self.parcel) });
    }

    pub fn finish(mut self) {
        self.send_parcel();
    }
}

impl Write for Packer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.send_if_full();
        self.parcel.text.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
