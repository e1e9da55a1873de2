//! The server behind `rankfile serve`, with its page inside.
//!
//! The page is plain modules of JavaScript, in `page/`. It knows no rules, and asks the routes
//! under `/api/` about every position.
//!
//! ```no_run
//! use rankfile_db::{Database, Input};
//! use rankfile_web::{Library, Server};
//!
//! let inputs = [Input::<std::fs::File>::Database(Database::open("my.rfdb"))];
//! let library = Library::read(inputs, Default::default(), 2, |fault| eprintln!("{fault:?}"))?;
//! Server::new(library).run(std::net::TcpListener::bind("127.0.0.1:8064")?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module imports only from those above it here.
mod refusal;

mod library;

mod state;

mod api;

mod assets;

mod guard;

mod server;

pub use library::Library;
pub use server::Server;
