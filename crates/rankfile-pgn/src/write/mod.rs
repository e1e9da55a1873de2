//! Writes the standard's export format.

mod exporter;
mod layout;
mod tags;

pub use exporter::{ExportError, Exporter};
