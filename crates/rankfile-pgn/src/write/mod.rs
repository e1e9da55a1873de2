//! Writes the standard's export format.

mod error;
mod exporter;
mod fairy;
mod layout;
mod movetext;
mod record;
mod tags;
mod transcript;

pub use error::{ExportError, ExportErrorKind};
pub use exporter::Exporter;
