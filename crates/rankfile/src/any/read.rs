//! Starts a game of any kind from its usual start, a line of text or a diagram.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::game::AnyLine;
use super::{AnyGame, GameError, GameErrorKind as Kind, GameName, GameOrDiagram};
use crate::chess::variant::VariantPosition;
use crate::chess::{ChessBoard, Color, Epd, Minichess, MinichessRules, Position, Setup};
use crate::fairy::FairyBoard;
use crate::game::Player;
use crate::mnk::Mnk;
use crate::reversi::Reversi;
use crate::stones::StoneDiagram;

impl GameName {
    /// A game from the usual start.
    #[expect(clippy::missing_panics_doc, reason = "a name's sizes were checked when it was read")]
    pub fn start(self) -> AnyGame {
        match self {
            Self::Chess(variant) => self.chess(VariantPosition::start(variant)),
            Self::Chess960 => self.chess(VariantPosition::default()),
            Self::Minichess | Self::Gardner => {
                AnyGame::new(self, AnyLine::Minichess, Minichess::gardner())
            }
            Self::LosAlamos => AnyGame::new(self, AnyLine::Minichess, Minichess::los_alamos()),
            Self::Fairy(name) => AnyGame::new(self, AnyLine::Fairy, name.game().start()),
            Self::Reversi { size } => {
                AnyGame::new(self, AnyLine::Reversi, Reversi::new(size).expect("a checked size"))
            }
            Self::Mnk { rows, columns, line_length } => {
                let position = Mnk::new(rows, columns, line_length).expect("checked sizes");
                AnyGame::new(self, AnyLine::Mnk, position)
            }
        }
    }

    /// A game from a position on one line: FEN, EPD, OBF, rows of stones parted by `/`, or the
    /// number of a Chess960 start. [`PositionList`](super::PositionList) takes more.
    ///
    /// # Errors
    /// If the text is not a valid position of this game.
    pub fn read_line(self, text: &str) -> Result<AnyGame, GameError> {
        let game = match (self, self.variant(), text.parse()) {
            (Self::Chess960, _, Ok(number)) => {
                let start = Position::chess960(number);
                self.chess(start.ok_or(GameError::new(Kind::BadStartNumber, 0..text.len()))?.into())
            }
            (_, Some(variant), _) => {
                return Ok(self.chess(*Epd::from_variant(variant, text)?.position()));
            }
            (Self::Fairy(name), ..) => {
                return Ok(AnyGame::new(self, AnyLine::Fairy, name.game().position(text)?));
            }
            (Self::Reversi { .. }, ..) => AnyGame::new(self, AnyLine::Reversi, text.parse()?),
            (Self::Mnk { columns, line_length, .. }, ..) => {
                self.read_mnk(&with_rows(text, columns), text, line_length)?
            }
            _ => AnyGame::new(
                self,
                AnyLine::Minichess,
                Minichess::from_fen(text, self.small_rules())?,
            ),
        };
        self.on_own_board(game, text)
    }

    /// Reads a diagram, which has a line for each row. With no `turn`, one of 8x8 chess stays a
    /// diagram, and in the smaller kinds White is to move.
    ///
    /// # Errors
    /// If the text is no diagram, or no valid position where it has to be one.
    pub(crate) fn read_diagram(
        self,
        text: &str,
        turn: Option<Color>,
    ) -> Result<GameOrDiagram, GameError> {
        let invalid = |cause| GameError::new(Kind::InvalidDiagram(cause), 0..text.len());
        let game = match (self, self.variant(), turn) {
            (Self::Mnk { line_length, .. }, ..) => {
                self.read_mnk(&format!("{text}\n#"), text, line_length)?
            }
            (Self::Reversi { .. }, ..) => {
                let player =
                    if turn == Some(Color::White) { Player::Second } else { Player::First };
                let position = Reversi::from_stones(StoneDiagram::parse(text)?, player)?;
                turn.ok_or(GameError::new(Kind::MissingTurn, 0..0))?;
                AnyGame::new(self, AnyLine::Reversi, position)
            }
            (Self::Fairy(name), ..) => {
                let board = FairyBoard::from_diagram(text, &name.game().pieces())?;
                self.check_size((board.rows(), board.columns()), text)?;
                let fen = format!(
                    "{} {}",
                    board.placement(),
                    turn.map_or('w', |turn| turn.pick('w', 'b'))
                );
                self.read_line(&fen).map_err(|error| error.at(0..text.len()))?
            }
            (_, Some(_), None) => return Ok(GameOrDiagram::Diagram(text.parse()?)),
            (_, Some(variant), Some(turn)) => {
                let board: ChessBoard = text.parse()?;
                self.check_size((board.rows(), board.columns()), text)?;
                let setup = Setup::from_board(&board, turn).map_err(invalid)?;
                self.chess(VariantPosition::from_setup(variant, &setup).map_err(invalid)?)
            }
            (_, None, _) => {
                let position =
                    Minichess::new(text.parse()?, turn.unwrap_or(Color::White), self.small_rules());
                AnyGame::new(self, AnyLine::Minichess, position.map_err(invalid)?)
            }
        };
        self.on_own_board(game, text).map(GameOrDiagram::Game)
    }

    /// Reads `rows`, which is `text` or was made from it.
    fn read_mnk(self, rows: &str, text: &str, line_length: usize) -> Result<AnyGame, GameError> {
        match Mnk::parse(rows, line_length).map_err(GameError::from) {
            Ok(position) => Ok(AnyGame::new(self, AnyLine::Mnk, position)),
            Err(error) if rows.starts_with(text) && error.span().end <= text.len() => Err(error),
            Err(error) => Err(error.at(0..text.len())),
        }
    }

    pub(super) fn chess(self, position: VariantPosition) -> AnyGame {
        AnyGame::from_chess(position, self.is_chess960())
    }

    fn small_rules(self) -> MinichessRules {
        match self {
            Self::Gardner => MinichessRules::GARDNER,
            Self::LosAlamos => MinichessRules::LOS_ALAMOS,
            _ => MinichessRules::default(),
        }
    }

    fn on_own_board(self, game: AnyGame, text: &str) -> Result<AnyGame, GameError> {
        self.check_size(game.board().size(), text).map(|()| game)
    }

    /// Refuses a board of another size than the game's name gives.
    fn check_size(self, size: (usize, usize), text: &str) -> Result<(), GameError> {
        let takes_any = matches!(self, Self::Minichess | Self::Reversi { size: 8 });
        if takes_any || size == self.start().board().size() {
            return Ok(());
        }
        Err(GameError::new(Kind::WrongSize(self, size), 0..text.len()))
    }
}

/// Parts cells that are run together, as in `X.O.X....`, into rows.
fn with_rows(text: &str, columns: usize) -> String {
    if text.contains('/') {
        return text.into();
    }
    let (cells, turn) = text.split_at(text.find(' ').unwrap_or(text.len()));
    let cells: Vec<char> = cells.chars().collect();
    cells.chunks(columns).map(String::from_iter).collect::<Vec<_>>().join("/") + turn
}
