//! Probes Syzygy endgame tablebases, in safe Rust.
