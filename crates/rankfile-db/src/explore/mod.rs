//! What is played in a position, and how it scores: from the index, or by reading games.

mod arrow;
mod explorer;
mod merge;
mod report;
mod scan;

pub use self::arrow::reports_as_arrow;
pub use self::explorer::Explorer;
pub use self::report::{ListedGame, Report};
pub use self::scan::{Scan, Sightings, Survey};
