//! What a thread makes of a batch, in pieces of bounded size.

use std::io::{self, Write};
use std::mem;

/// A parcel is sent on when it has this many bytes.
const FULL: usize = 384 << 10;

#[derive(Default)]
pub struct Parcel {
    pub text: Vec<u8>,
    /// Where each game ends in the text. One may have begun in an earlier parcel.
    pub game_ends: Vec<usize>,
    /// A line about each faulty game.
    pub faults: Vec<String>,
    pub rejects: Vec<u8>,
    pub warnings: u64,
}

/// Fills parcels and sends them.
pub struct Packer<'a> {
    parcel: Parcel,
    send: &'a mut dyn FnMut(Parcel),
    keeps_rejects: bool,
}

impl<'a> Packer<'a> {
    pub fn new(send: &'a mut dyn FnMut(Parcel), keeps_rejects: bool) -> Self {
        Self { parcel: Parcel::default(), send, keeps_rejects }
    }

    pub fn end_game(&mut self, warnings: usize) {
        self.parcel.game_ends.push(self.parcel.text.len());
        self.parcel.warnings += warnings as u64;
    }

    pub fn reject(&mut self, fault: String, bytes: &[u8]) {
        self.parcel.faults.push(fault);
        self.continue_reject(b"\n\n");
        self.continue_reject(bytes);
        self.send_if_full();
    }

    pub fn continue_reject(&mut self, bytes: &[u8]) {
        if self.keeps_rejects {
            self.parcel.rejects.extend_from_slice(bytes);
        }
    }

    fn send_if_full(&mut self) {
        if self.parcel.text.len() + self.parcel.rejects.len() + 200 * self.parcel.faults.len()
            >= FULL
        {
            (self.send)(mem::take(&mut self.parcel));
        }
    }

    pub fn finish(self) {
        (self.send)(self.parcel);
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
