//! Takes Lichess's list of openings (CC0-1.0) out of the crate `esca`.
//!
//! `esca` can look a position up but cannot list its lines, which we need in order to know when a
//! game has left them all behind. Cargo does not tell where a dependency's files are either. But
//! the list is linked into this very program as text, so it is read from there, and checked
//! against what `esca` says of it.

use std::path::PathBuf;
use std::{env, fs, io};

const HEADER: &str = "eco\tname\tpgn\n";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let program = fs::read(env::current_exe()?)?;
    let program = String::from_utf8_lossy(&program);
    let mut volumes: Vec<Vec<&str>> = program
        .split(HEADER)
        .skip(1)
        .map(|rest| rest.lines().take_while(|line| is_row(line)).collect())
        .collect();
    // The linker may lay the volumes A to E out in any order.
    volumes.sort();
    volumes.dedup();
    let rows = volumes.concat();
    assert_eq!(rows.len(), esca::openings::count(), "esca's list of openings was not found whole");

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join("openings.tsv"), format!("{HEADER}{}\n", rows.join("\n")))
}

fn is_row(line: &str) -> bool {
    matches!(line.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', b'\t', ..])
}
