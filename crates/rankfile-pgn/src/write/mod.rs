//! Writes the standard's export format.

mod exporter;
mod layout;
mod scribe;
mod tags;

pub use exporter::{ExportError, Exporter};
