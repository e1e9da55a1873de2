//! What a thread makes of a batch, in chunks of bounded size.

use std::io::{self, Write};
use std::{fmt, mem};

use super::{Fault, FaultKind, Origin, Totals};
use crate::{Record, Severity};

/// A chunk of text or values is sent on when it has this many bytes, and so is one of faults.
const FULL: usize = 384 << 10;

/// Gathers what is made of games: text, values, or the rows of a table.
pub trait Buffer: Send {
    /// What it gives.
    type Output: Send;

    /// How much it holds, in the units that [`truncate`](Self::truncate) takes.
    fn size(&self) -> usize;

    /// All that it holds, which leaves it empty.
    fn take(&mut self) -> Self::Output;

    /// Drops all that comes after `size`.
    fn truncate(output: &mut Self::Output, size: usize);
}

impl<T: Send> Buffer for Vec<T> {
    type Output = Self;

    fn size(&self) -> usize {
        self.len()
    }

    fn take(&mut self) -> Self {
        mem::take(self)
    }

    fn truncate(output: &mut Self, size: usize) {
        output.truncate(size);
    }
}

/// What was made of some games, with the faults that were met among them.
#[derive(Debug)]
pub struct Chunk<O> {
    output: O,
    contents: Contents,
}

#[derive(Debug, Default)]
struct Contents {
    /// For each game that ends here, the size up to its end, and its warnings.
    games: Vec<(usize, usize)>,
    /// Each with the number of games that end before it.
    faults: Vec<(usize, Fault)>,
    /// About how many bytes those hold.
    fault_bytes: usize,
    overflow: Vec<u8>,
}

impl<O> Chunk<O> {
    /// What was made.
    pub fn output(&self) -> &O {
        &self.output
    }

    /// The same, to keep.
    pub fn into_output(self) -> O {
        self.output
    }

    /// What was made, and apart from it the faults.
    #[doc(hidden)]
    pub fn split_output(self) -> (O, Chunk<()>) {
        (self.output, Chunk { output: (), contents: self.contents })
    }

    /// Where each game ends in the output. The first may have begun in an earlier chunk.
    #[doc(hidden)]
    pub fn game_ends(&self) -> impl ExactSizeIterator<Item = usize> {
        self.contents.games.iter().map(|&(end, _)| end)
    }

    /// The faults, in order.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.contents.faults.iter().map(|(_, fault)| fault)
    }

    /// More bytes of an earlier chunk's last faulty game, if rejects are kept.
    pub fn overflow(&self) -> &[u8] {
        &self.contents.overflow
    }

    /// If it has so many games, drops all that comes after them and returns true.
    pub(super) fn cut_after(&mut self, games: u64, truncate: fn(&mut O, usize)) -> bool {
        let Contents { games: held, faults, .. } = &mut self.contents;
        if (held.len() as u64) < games {
            return false;
        }
        held.truncate(games as usize);
        truncate(&mut self.output, held.last().map_or(0, |&(end, _)| end));
        faults.retain(|&(games_before, _)| games_before < held.len());
        true
    }

    pub(super) fn retain_faults(&mut self, mut keep: impl FnMut(&Fault) -> bool) {
        self.contents.faults.retain(|(_, fault)| keep(fault));
    }

    pub(super) fn add_to(&self, totals: &mut Totals) {
        let count = |kind| self.faults().filter(|fault| fault.kind() == kind).count() as u64;
        totals.games += self.contents.games.len() as u64;
        totals.warnings += self.contents.games.iter().map(|&(_, it)| it as u64).sum::<u64>();
        totals.left_out += count(FaultKind::LeftOut);
        totals.salvaged += count(FaultKind::Salvaged);
    }
}

/// A [`Buffer`] that is sent on whenever it is full, even in the middle of a game.
pub struct Sink<'a, B: Buffer> {
    buffer: B,
    contents: Contents,
    keeps_rejects: bool,
    has_doubt: bool,
    send: &'a mut dyn FnMut(Chunk<B::Output>),
}

impl<'a, B: Buffer> Sink<'a, B> {
    pub(super) fn new(
        buffer: B,
        keeps_rejects: bool,
        send: &'a mut dyn FnMut(Chunk<B::Output>),
    ) -> Self {
        Self { buffer, contents: Contents::default(), keeps_rejects, has_doubt: false, send }
    }

    /// Lends the buffer, and a function that sends on what was taken from it to make room.
    pub fn fill<R>(&mut self, fill: impl FnOnce(&mut B, &mut dyn FnMut(B::Output)) -> R) -> R {
        fill(&mut self.buffer, &mut |output| {
            (self.send)(Chunk { output, contents: mem::take(&mut self.contents) });
        })
    }

    /// `warnings` is `None` for a game that did not pass.
    #[inline]
    pub(super) fn end_game(
        &mut self,
        game: &impl Record,
        origin: &Origin,
        warnings: Result<Option<usize>, Fault>,
    ) {
        let mut bytes = Some(game.bytes());
        for notice in game.notices() {
            if notice.severity() == Severity::Warning {
                if !mem::replace(&mut self.has_doubt, true) {
                    self.add_fault(Fault::from(notice).of(FaultKind::Doubt, game, origin), None);
                }
            } else if warnings.is_ok() {
                self.add_fault(
                    Fault::from(notice).of(FaultKind::Salvaged, game, origin),
                    bytes.take(),
                );
            }
        }
        match warnings {
            Ok(None) => {}
            Ok(Some(warnings)) => self.contents.games.push((self.buffer.size(), warnings)),
            Err(fault) => self.add_fault(fault.of(FaultKind::LeftOut, game, origin), bytes),
        }
        if self.contents.fault_bytes >= FULL {
            self.send_chunk();
        }
    }

    #[cold]
    fn add_fault(&mut self, mut fault: Fault, bytes: Option<&[u8]>) {
        fault.0.bytes = bytes.filter(|_| self.keeps_rejects).unwrap_or_default().to_vec();
        self.contents.fault_bytes += 256 + fault.message().len() + fault.bytes().len();
        self.contents.faults.push((self.contents.games.len(), fault));
    }

    pub(super) fn continue_reject(&mut self, bytes: &[u8]) {
        if self.keeps_rejects {
            self.contents.overflow.extend_from_slice(bytes);
        }
    }

    fn send_chunk(&mut self) {
        self.fill(|buffer, send| send(buffer.take()));
    }

    pub(super) fn finish(mut self) -> B {
        self.send_chunk();
        self.buffer
    }
}

impl<T: Send> Sink<'_, Vec<T>> {
    /// Adds a value.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.send_if_full();
        self.buffer.push(value);
    }

    #[inline]
    fn send_if_full(&mut self) {
        if size_of_val(&self.buffer[..]) >= FULL {
            self.send_chunk();
        }
    }
}

/// Writing never fails, and what is written in one call stays in one chunk.
impl Write for Sink<'_, Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.send_if_full();
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<B: Buffer> fmt::Debug for Sink<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").field("size", &self.buffer.size()).finish_non_exhaustive()
    }
}
