use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

/// Runs the `rankfile` command and returns its exit code. It takes over the signals of the
/// process, and may end it.
#[pyfunction]
pub(super) fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| rankfile_cli::run(arguments));
    // Only a program with Rust's own `main` does this as it ends. A failure was reported already.
    let _ = io::stdout().flush();
    code
}
