//! The signals that end the command.

use std::sync::Once;

/// Has `handler` called on a thread of its own, with the exit code that a shell has for the
/// signal. Only the first call counts.
pub fn on_termination(handler: fn(i32)) {
    static INSTALL: Once = Once::new();
    // If the system refuses, the signals keep their usual effect.
    INSTALL.call_once(|| drop(install(handler)));
}

#[cfg(unix)]
fn install(handler: fn(i32)) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // Once it is caught, a write past the limit on file sizes fails as one to a full disk does.
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM, SIGXFSZ])?;
    let wait =
        move || signals.forever().filter(|&it| it != SIGXFSZ).for_each(|it| handler(128 + it));
    std::thread::Builder::new().spawn(wait).map(drop)
}

#[cfg(not(unix))]
fn install(handler: fn(i32)) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || handler(130))
}
