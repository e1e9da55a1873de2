//! Reads and writes an engine's pipes without ever blocking on one.

use std::io::{self, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// All that a pipe holds on Linux.
pub(super) const CHUNK: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    Output,
    Errors,
}

pub(super) trait Writer: Send {
    /// Writes as much of `unsent` as can be, and removes that. What an engine can no longer take is
    /// dropped: it is dying, or will time out.
    fn send(&mut self, unsent: &mut Vec<u8>);
}

pub(super) trait Reader: Send {
    /// Waits up to `patience` for the engine to print, and hands that over. No bytes mean the end of
    /// a stream.
    fn receive(&mut self, patience: Duration, take: &mut dyn FnMut(Stream, &[u8]));
}

pub(super) type Pipes = (Box<dyn Writer>, Box<dyn Reader>);

pub(super) fn open(
    input: ChildStdin,
    output: ChildStdout,
    errors: ChildStderr,
) -> io::Result<Pipes> {
    #[cfg(unix)]
    if std::env::var_os("RANKFILE_PORTABLE").is_none_or(|value| value != "1") {
        return super::polled::open(input, output, errors);
    }
    threaded(input, output, errors)
}

/// With a thread for each pipe, which works anywhere and costs two more switches for each line.
fn threaded(mut input: ChildStdin, output: ChildStdout, errors: ChildStderr) -> io::Result<Pipes> {
    let (writer, commands) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new()
        .spawn(move || commands.iter().try_for_each(|it| input.write_all(&it)))?;

    let (chunks, reader) = mpsc::sync_channel(4);
    let pipes: [(_, Box<dyn Read + Send>); 2] =
        [(Stream::Output, Box::new(output)), (Stream::Errors, Box::new(errors))];
    for (stream, mut pipe) in pipes {
        let (chunks, mut buffer) = (chunks.clone(), vec![0; CHUNK]);
        thread::Builder::new().spawn(move || {
            loop {
                let count = match pipe.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.unwrap_or(0),
                };
                if chunks.send((stream, buffer[..count].to_vec())).is_err() || count == 0 {
                    return;
                }
            }
        })?;
    }
    Ok((Box::new(writer), Box::new(reader)))
}

impl Writer for Sender<Vec<u8>> {
    fn send(&mut self, unsent: &mut Vec<u8>) {
        let _ = Sender::send(self, std::mem::take(unsent));
    }
}

impl Reader for Receiver<(Stream, Vec<u8>)> {
    fn receive(&mut self, patience: Duration, take: &mut dyn FnMut(Stream, &[u8])) {
        match self.recv_timeout(patience) {
            Ok(first) => {
                let chunks = std::iter::once(first).chain(self.try_iter().take(8));
                chunks.for_each(|(stream, bytes)| take(stream, &bytes));
            }
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
