//! Ties a process to ours, with no signal handler and no process to watch over it.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;

/// On Linux, the kernel kills a process or a group when this is dropped or our process ends, in
/// whatever way. Elsewhere it does nothing.
///
/// It is a pipe whose ends are both ours. Each is set to send `SIGKILL` when it becomes ready,
/// which is when the other is closed. Unlike `PR_SET_PDEATHSIG`, that reaches the children of a
/// script around the engine too, and does not depend on the thread that started it.
#[derive(Debug)]
pub struct Lifeline {
    _ends: Option<(PipeReader, PipeWriter)>,
}

impl Lifeline {
    /// Ties a child of ours, or with `is_group` the group that it leads.
    ///
    /// # Errors
    ///
    /// If the system has no pipe left to give.
    pub fn new(child: u32, is_group: bool) -> io::Result<Self> {
        let owner = i32::try_from(child).map_err(io::Error::other)?;
        Ok(Self { _ends: arm(if is_group { -owner } else { owner })? })
    }

    /// Puts a program in a group of its own, where that group can be tied. Elsewhere it stays
    /// in ours, so that Ctrl-C reaches it.
    pub(super) fn prepare(command: &mut Command) -> &mut Command {
        #[cfg(target_os = "linux")]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command
    }
}

#[cfg(target_os = "linux")]
fn arm(owner: i32) -> io::Result<Option<(PipeReader, PipeWriter)>> {
    use std::os::fd::AsRawFd;

    /// The `libc` crate has this for only some targets.
    const F_SETSIG: libc::c_int = 10;

    let (reader, writer) = io::pipe()?;
    for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
        let steps =
            [(libc::F_SETOWN, owner), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)];
        for (request, argument) in steps {
            // SAFETY: the descriptor is open, and each of these requests takes one integer.
            if unsafe { libc::fcntl(end, request, argument) } == -1 {
                // The child has ended already, or a sandbox does not have these requests.
                return Ok(None);
            }
        }
    }
    Ok(Some((reader, writer)))
}

#[cfg(not(target_os = "linux"))]
fn arm(_owner: i32) -> io::Result<Option<(PipeReader, PipeWriter)>> {
    Ok(None)
}
