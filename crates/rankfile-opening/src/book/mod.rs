//! Opening books in the Polyglot format, as the `book_format.html` of that program describes it.

mod entry;
mod error;
mod make;
mod read;
mod tally;

pub use error::{BookError, BookErrorKind};
pub use make::{BookBatch, BookMaker, BookSize};
pub use read::{Book, BookMove};
