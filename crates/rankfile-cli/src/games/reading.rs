//! Starts a game of any kind from its usual start, a line of text or a diagram.

use std::ops::Range;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{
    ChessBoard, Color, Epd, FenError, FenErrorKind, Minichess, MinichessRules, Position,
    PositionError, Setup,
};
use rankfile::game::Player;
use rankfile::mnk::Mnk;
use rankfile::reversi::Reversi;
use rankfile::stones::{StoneDiagram, StonesError};

use super::chess::Chess;
use super::rules::Played;
use super::{GameName, Match, Subject};

/// A fault in some bytes of a text.
pub struct TextFault {
    pub message: String,
    pub span: Range<usize>,
}

impl TextFault {
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span }
    }

    /// The span in a larger text, where the faulty one starts at `offset`.
    pub fn span_from(&self, offset: usize) -> Range<usize> {
        offset + self.span.start..offset + self.span.end
    }
}

impl From<StonesError> for TextFault {
    fn from(error: StonesError) -> Self {
        Self::new(format!("bad board: {error}"), error.span())
    }
}

type Reading = Result<Box<dyn Match>, TextFault>;

impl GameName {
    pub fn start(self) -> Box<dyn Match> {
        const CHECKED: &str = "the size was checked with the name";
        match (self, self.variant()) {
            (_, Some(variant)) => self.chess(VariantPosition::start(variant)),
            (Self::Reversi(size), _) => Played::boxed(Reversi::new(size).expect(CHECKED)),
            (Self::Mnk { rows, columns, line_length }, _) => {
                Played::boxed(Mnk::new(rows, columns, line_length).expect(CHECKED))
            }
            (Self::LosAlamos, _) => Played::boxed(Minichess::los_alamos()),
            _ => Played::boxed(Minichess::gardner()),
        }
    }

    /// Whether a line is a whole position, rather than a row of a diagram.
    pub fn is_one_line(self, line: &str) -> bool {
        let first_word = line.split([' ', '\t', ';']).next().unwrap_or_default().chars().count();
        line.contains('/')
            || match self {
                Self::Reversi(_) => {
                    first_word > 26
                        || line.contains(';')
                        || (first_word == 16 && line.split(' ').count() == 2)
                }
                Self::Mnk { rows, columns, .. } => {
                    first_word == rows * columns
                        && line.split(' ').count() <= 2
                        && !line.starts_with('a')
                }
                Self::Chess960 if line.parse::<u32>().is_ok() => true,
                _ => line.contains(" w - -") || line.contains(" b - - 0") || line.ends_with(" w"),
            }
    }

    /// Reads a position from one line. `turn` is for a FEN that does not say whose turn it is.
    pub fn read_line(self, text: &str, turn: Option<Color>) -> Reading {
        if let (Self::Chess960, Ok(number)) = (self, text.parse()) {
            let start = Position::chess960(number).ok_or(TextFault::new(
                "the starts of Chess960 are numbered from 0 to 959",
                0..text.len(),
            ))?;
            return Ok(self.chess(start.into()));
        }
        let read = |text: &str| match (self, self.variant()) {
            (_, Some(variant)) => {
                Epd::from_variant(variant, text).map(|epd| Ok(self.chess(*epd.position())))
            }
            (Self::Reversi(_), _) => Ok(text
                .parse::<Reversi>()
                .map_err(TextFault::from)
                .and_then(|position| self.on_own_board(Played::boxed(position), text))),
            (Self::Mnk { columns, line_length, .. }, _) => {
                Ok(self.read_mnk(&with_rows(text, columns), text, line_length))
            }
            _ => Minichess::from_fen(text, self.small_rules())
                .map(|position| self.on_own_board(Played::boxed(position), text)),
        };
        let clamped = |error: FenError| {
            TextFault::new(
                format!("bad FEN: {error}"),
                error.span().start.min(text.len())..error.span().end.min(text.len()),
            )
        };
        match (read(text), turn) {
            (Err(error), Some(turn)) if error.kind() == FenErrorKind::MissingTurn => {
                read(&format!("{text} {turn}"))
            }
            (outcome, _) => outcome,
        }
        .map_err(clamped)?
    }

    pub fn read_diagram(self, text: &str, turn: Option<Color>) -> Result<Subject, TextFault> {
        match (self, turn) {
            (Self::Mnk { line_length, .. }, _) => {
                self.read_mnk(&format!("{text}\n#"), text, line_length).map(Subject::Game)
            }
            (Self::Reversi(_), _) => {
                let player =
                    if turn == Some(Color::White) { Player::Second } else { Player::First };
                let position = Reversi::from_stones(StoneDiagram::parse(text)?, player)?;
                turn.ok_or(TextFault::new(
                    "a diagram has no side to move: add --turn black or --turn white",
                    0..0,
                ))?;
                self.on_own_board(Played::boxed(position), text).map(Subject::Game)
            }
            _ => self.read_chess_diagram(text, turn),
        }
    }

    fn read_chess_diagram(self, text: &str, turn: Option<Color>) -> Result<Subject, TextFault> {
        let board = text.parse::<ChessBoard>().map_err(|error| {
            TextFault::new(format!("bad diagram: {}", error.kind()), error.span())
        })?;
        let invalid = |error: PositionError| {
            TextFault::new(format!("the diagram is not a valid position: {error}"), 0..text.len())
        };
        Ok(Subject::Game(match (self.variant(), turn) {
            (Some(_), None) => return Ok(Subject::Diagram(board)),
            (Some(_), Some(_)) if board.to_placement().is_none() => {
                return Err(TextFault::new(
                    "the diagram is not 8x8; --game minichess plays on any size",
                    0..text.len(),
                ));
            }
            (Some(variant), Some(turn)) => {
                let setup = Setup::from_board(&board, turn).map_err(invalid)?;
                self.chess(VariantPosition::from_setup(variant, &setup).map_err(invalid)?)
            }
            (None, turn) => {
                let position =
                    Minichess::new(board, turn.unwrap_or(Color::White), self.small_rules())
                        .map_err(invalid)?;
                self.on_own_board(Played::boxed(position), text)?
            }
        }))
    }

    /// Reads `rows`, which is `text` or was made from it.
    fn read_mnk(self, rows: &str, text: &str, line_length: usize) -> Reading {
        let position = Mnk::parse(rows, line_length).map_err(|error| {
            let fault = TextFault::from(error);
            if rows.starts_with(text) && fault.span.end <= text.len() {
                fault
            } else {
                TextFault { span: 0..text.len(), ..fault }
            }
        })?;
        self.on_own_board(Played::boxed(position), text)
    }

    /// The 8x8 rules, if the game has such.
    fn variant(self) -> Option<Variant> {
        match self {
            Self::Chess(variant) => Some(variant),
            Self::Chess960 => Some(Variant::Chess),
            _ => None,
        }
    }

    fn chess(self, position: VariantPosition) -> Box<dyn Match> {
        Played::boxed(Chess::new(position, self == Self::Chess960))
    }

    fn small_rules(self) -> MinichessRules {
        match self {
            Self::Gardner => MinichessRules::GARDNER,
            Self::LosAlamos => MinichessRules::LOS_ALAMOS,
            _ => MinichessRules::default(),
        }
    }

    /// Refuses a board of another size than the game's name gives.
    fn on_own_board(self, game: Box<dyn Match>, text: &str) -> Reading {
        let ((rows, columns), own) = (game.scene().size(), self.start().scene().size());
        if matches!(self, Self::Minichess | Self::Reversi(8)) || (rows, columns) == own {
            return Ok(game);
        }
        let other = match self {
            Self::Reversi(_) => "reversi",
            Self::Mnk { .. } => "mnk:ROWS,COLUMNS,K",
            _ => "minichess",
        };
        let message = format!(
            "{self} is played on {}x{}, not {rows}x{columns}; --game {other} takes any size",
            own.0, own.1
        );
        Err(TextFault::new(message, 0..text.len()))
    }
}

/// Parts cells that are run together, as in `X.O.X....`, into rows.
fn with_rows(text: &str, columns: usize) -> String {
    let (cells, turn) = text.split_at(text.find(' ').unwrap_or(text.len()));
    if text.contains('/') {
        return text.into();
    }
    cells
        .chars()
        .collect::<Vec<_>>()
        .chunks(columns)
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join("/")
        + turn
}
