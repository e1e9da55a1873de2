//! The `rankfile` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    rankfile_cli::run(std::env::args_os()).into()
}
