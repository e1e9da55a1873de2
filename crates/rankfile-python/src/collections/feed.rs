//! The bytes of a Python file object. Python reads them and hands them over, so that the reading
//! threads never need the GIL, and the file's exceptions reach the caller as they are.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

/// So many blocks may wait to be read.
const ROOM: usize = 4;

#[pyclass(module = "rankfile._native", frozen)]
pub(super) struct Feed {
    #[pyo3(get)]
    pub(super) name: String,
    sender: SyncSender<Vec<u8>>,
    receiver: Mutex<Option<Receiver<Vec<u8>>>>,
}

#[pymethods]
impl Feed {
    #[new]
    fn new(name: String) -> Self {
        let (sender, receiver) = sync_channel(ROOM);
        Self { name, sender, receiver: Mutex::new(Some(receiver)) }
    }

    /// Hands over a block, or the end if it is empty. Returns false if there is no room for it.
    fn offer(&self, block: &[u8]) -> bool {
        !matches!(self.sender.try_send(block.into()), Err(TrySendError::Full(_)))
    }
}

impl Feed {
    /// The other end, which can be taken once.
    pub(super) fn reader(&self) -> Option<FeedReader> {
        let receiver = self.receiver.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        Some(FeedReader { receiver: Some(receiver), block: Cursor::default() })
    }
}

pub(crate) struct FeedReader {
    receiver: Option<Receiver<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
}

impl Read for FeedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(receiver) = &self.receiver
            && self.block.position() == self.block.get_ref().len() as u64
        {
            self.block = Cursor::new(receiver.recv().map_err(io::Error::other)?);
            self.receiver.take_if(|_| self.block.get_ref().is_empty());
        }
        self.block.read(buffer)
    }
}
