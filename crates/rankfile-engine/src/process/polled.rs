//! The pipes on Unix, where the thread that waits for an answer can read it itself.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use super::pipes::{CHUNK, Pipes, Reader, Stream, Writer};

struct Polled {
    /// Each goes once it has ended.
    pipes: [(Stream, Option<File>); 2],
    buffer: Vec<u8>,
}

pub(super) fn open(
    input: ChildStdin,
    output: ChildStdout,
    errors: ChildStderr,
) -> io::Result<Pipes> {
    let (output, errors) = (unblocked(output)?, unblocked(errors)?);
    let pipes = [(Stream::Output, Some(output)), (Stream::Errors, Some(errors))];
    Ok((Box::new(unblocked(input)?), Box::new(Polled { pipes, buffer: vec![0; CHUNK] })))
}

fn unblocked(pipe: impl Into<OwnedFd>) -> io::Result<File> {
    let pipe = File::from(pipe.into());
    // SAFETY: the descriptor is open, and this request takes one integer.
    match unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(pipe),
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

impl Writer for File {
    fn send(&mut self, unsent: &mut Vec<u8>) {
        match self.write(unsent) {
            Ok(count) => drop(unsent.drain(..count)),
            Err(error) if is_passing(&error) => {}
            Err(_) => unsent.clear(),
        }
    }
}

impl Reader for Polled {
    fn receive(&mut self, patience: Duration, take: &mut dyn FnMut(Stream, &[u8])) {
        // `poll` passes over a negative descriptor.
        let mut polled = self.pipes.each_ref().map(|(_, pipe)| libc::pollfd {
            fd: pipe.as_ref().map_or(-1, File::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        });
        let milliseconds =
            patience.as_micros().div_ceil(1000).try_into().unwrap_or(libc::c_int::MAX);
        // SAFETY: the array has two entries, and lives through the call. A failure, as from a signal,
        // leaves them with no events, and the caller comes again.
        unsafe { libc::poll(polled.as_mut_ptr(), 2, milliseconds) };

        for ((stream, pipe), polled) in self.pipes.iter_mut().zip(polled) {
            let Some(file) = pipe.as_mut().filter(|_| polled.revents != 0) else { continue };
            match file.read(&mut self.buffer) {
                Ok(count @ 1..) => take(*stream, &self.buffer[..count]),
                Err(error) if is_passing(&error) => {}
                Ok(0) | Err(_) => {
                    *pipe = None;
                    take(*stream, &[]);
                }
            }
        }
    }
}
