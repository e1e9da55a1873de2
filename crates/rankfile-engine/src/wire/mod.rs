//! The protocols as text, with neither input and output nor the rules of chess.
//!
//! This is public for the Python package alone, and may change in any release. There, asyncio
//! may own the process, and a board may be one that is no valid position.

mod desk;
mod mailbox;
mod report;
mod request;
mod session;
mod settings;
mod transcript;
mod uci;
mod xboard;

pub use desk::Timeouts;
pub use mailbox::{Answer, Mailbox, Ticket};
pub use report::{Report, coordinates, is_no_move};
pub use request::{Command, Opponent, Request, Root};
pub use session::{Protocol, Session};
pub use settings::{Settings, Values};

pub use crate::outlook::Outlook;
pub use crate::process::{Connection, Lifeline};
pub use crate::search::{may_be_drawn, read_line, read_move};
