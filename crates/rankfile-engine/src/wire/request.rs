//! What an engine can be asked.

use std::time::Duration;

use rankfile::chess::Color;

use crate::option::is_one_line;
use crate::{Error, ErrorKind, Limit, Result, Value};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// One exchange with an engine.
#[derive(Clone, Debug)]
pub enum Command {
    /// The handshake.
    Start,
    /// Waits until the engine has read all that came before.
    Ping,
    /// Ends what the engine is doing, and asks nothing more.
    Settle,
    /// Sets options for good.
    Configure(Vec<(String, Value)>),
    /// Names the opponent of the games to come, and the engine's own rating.
    Introduce(Option<Opponent>, Option<i64>),
    /// A search.
    Search(Box<Request>),
    /// The end of a game, such as `1-0 {White mates}`.
    Result(Root, String),
}

/// A game so far, as the engine's protocol writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    /// The name of the rules: `chess` or `normal` for chess.
    pub variant: String,
    /// Whether castling is that of Chess960.
    pub is_chess960: bool,
    /// The position that the moves start from.
    pub fen: String,
    /// The moves, with a space between each two.
    pub moves: String,
    /// The side to move after them.
    pub turn: Color,
}

impl Root {
    pub(super) fn is_chess(&self) -> bool {
        matches!(self.variant.as_str(), "chess" | "normal")
    }

    pub(super) fn is_usual_start(&self) -> bool {
        self.is_chess() && !self.is_chess960 && self.fen == START
    }

    pub(super) fn push(&mut self, played: &str) {
        self.moves.extend([if self.moves.is_empty() { "" } else { " " }, played]);
        self.turn = !self.turn;
    }

    fn texts(&self) -> [&str; 3] {
        [&self.variant, &self.fen, &self.moves]
    }
}

/// Whom the engine plays against.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opponent {
    /// The name.
    pub name: Option<String>,
    /// A title such as `GM`.
    pub title: Option<String>,
    /// The Elo rating.
    pub rating: Option<i64>,
    /// Whether it is an engine too.
    pub is_engine: bool,
}

/// A search, with all that goes with it.
#[derive(Clone, Debug)]
pub struct Request {
    /// The position and its past.
    pub root: Root,
    /// When the search ends; or `None` if only `stop` ends it.
    pub limit: Option<Limit>,
    /// A change in this number starts a new game.
    pub game: u64,
    /// While this number stays the same, an XBoard engine is not told the time control again.
    pub clock: Option<u64>,
    /// Whether the engine analyses, rather than plays a move in a game.
    pub is_analysis: bool,
    /// The number of lines.
    pub lines: u32,
    /// The only moves to look at.
    pub moves: Option<Vec<String>>,
    /// Options for this search alone.
    pub options: Vec<(String, Value)>,
    /// The opponent, if it is not the one that was introduced.
    pub opponent: Option<Opponent>,
    /// Whether the engine goes on thinking after its move.
    pub ponders: bool,
    /// Whether the opponent offers a draw.
    pub offers_draw: bool,
    /// Whether anyone wants to know what the engine thinks.
    pub wants_reports: bool,
    /// Whether each report is kept until it is read, and not only the last word on each line.
    pub streams: bool,
    /// Whether the engine must first show that it has no more to say about the last search.
    pub syncs: bool,
    /// How long after its time an answer is still waited for, in place of the usual timeout.
    pub grace: Option<Duration>,
}

impl Request {
    /// An analysis of one line.
    pub fn new(root: Root, limit: Option<Limit>) -> Self {
        Self {
            root,
            limit,
            game: 0,
            clock: None,
            is_analysis: true,
            lines: 1,
            moves: None,
            options: Vec::new(),
            opponent: None,
            ponders: false,
            offers_draw: false,
            wants_reports: true,
            streams: false,
            syncs: false,
            grace: None,
        }
    }
}

impl Command {
    /// Refuses text that would put a second command on the engine's line. Options are checked
    /// with their types.
    pub(super) fn check(&self) -> Result<()> {
        let mut texts = Vec::new();
        let opponent = match self {
            Self::Introduce(opponent, _) => opponent.as_ref(),
            Self::Search(request) => {
                texts.extend(request.root.texts());
                texts.extend(request.moves.iter().flatten().map(String::as_str));
                request.opponent.as_ref()
            }
            Self::Result(root, result) => {
                texts.extend(root.texts().into_iter().chain([result.as_str()]));
                None
            }
            _ => None,
        };
        texts
            .extend(opponent.iter().flat_map(|it| [&it.name, &it.title]).flatten().map(|it| &**it));
        match texts.into_iter().find(|text| !is_one_line(text)) {
            Some(text) => Err(Error::new(
                ErrorKind::Unsupported,
                format!("an engine cannot be sent {text:?}, which is not one line of text"),
            )),
            None => Ok(()),
        }
    }
}
