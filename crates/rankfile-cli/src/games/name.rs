use std::str::FromStr;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{
    ChessBoard, Color, Epd, FenError, FenErrorKind, Minichess, MinichessRules, PositionError, Setup,
};

use super::chess::ChessMatch;
use super::minichess::MinichessMatch;
use super::{Match, Subject, TextFault};

/// The value of `--game`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameName {
    Chess(Variant),
    Chess960,
    Minichess,
    Gardner,
    LosAlamos,
}

const NAMES: [(&str, GameName); 12] = [
    ("chess", GameName::Chess(Variant::Chess)),
    ("chess960", GameName::Chess960),
    ("crazyhouse", GameName::Chess(Variant::Crazyhouse)),
    ("atomic", GameName::Chess(Variant::Atomic)),
    ("antichess", GameName::Chess(Variant::Antichess)),
    ("horde", GameName::Chess(Variant::Horde)),
    ("racing-kings", GameName::Chess(Variant::RacingKings)),
    ("three-check", GameName::Chess(Variant::ThreeCheck)),
    ("king-of-the-hill", GameName::Chess(Variant::KingOfTheHill)),
    ("minichess", GameName::Minichess),
    ("gardner", GameName::Gardner),
    ("los-alamos", GameName::LosAlamos),
];

impl FromStr for GameName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let listed =
            NAMES.iter().find(|(name, _)| letters(name) == letters(text)).map(|&(_, game)| game);
        listed
            .or(text.parse().ok().map(Self::Chess))
            .ok_or_else(|| format!("the games are {}", Self::list()))
    }
}

impl GameName {
    fn list() -> String {
        NAMES.map(|(name, _)| name).join(", ")
    }

    pub fn help() -> String {
        format!("The rules: {}", Self::list())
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
        Box::new(ChessMatch::new(position, self == Self::Chess960))
    }

    fn small_start(self) -> Minichess {
        if self == Self::LosAlamos { Minichess::los_alamos() } else { Minichess::gardner() }
    }

    fn small_rules(self) -> MinichessRules {
        match self {
            Self::Gardner => MinichessRules::GARDNER,
            Self::LosAlamos => MinichessRules::LOS_ALAMOS,
            _ => MinichessRules::default(),
        }
    }

    /// A preset is played on its own board only.
    fn small(self, position: Minichess, text: &str) -> Result<Box<dyn Match>, TextFault> {
        let size = |position: &Minichess| {
            format!("{}x{}", position.board().rows(), position.board().columns())
        };
        let (own, given) = (size(&self.small_start()), size(&position));
        if self != Self::Minichess && own != given {
            return Err(TextFault::new(
                format!(
                    "this game is played on {own}, not {given}; --game minichess takes any size"
                ),
                0..text.len(),
            ));
        }
        Ok(Box::new(MinichessMatch::new(position)))
    }

    pub fn start(self) -> Box<dyn Match> {
        match self.variant() {
            Some(variant) => self.chess(VariantPosition::start(variant)),
            None => Box::new(MinichessMatch::new(self.small_start())),
        }
    }

    /// Whether a line is a whole position, rather than a row of a diagram.
    pub fn is_one_line(self, line: &str) -> bool {
        line.contains('/') || line.contains(" - -") || line.ends_with(" w")
    }

    /// Reads a position from one line. `turn` is for one that does not say whose turn it is.
    pub fn read_line(self, text: &str, turn: Option<Color>) -> Result<Box<dyn Match>, TextFault> {
        let read = |text: &str| match self.variant() {
            Some(variant) => {
                Epd::from_variant(variant, text).map(|epd| Ok(self.chess(*epd.position())))
            }
            None => Minichess::from_fen(text, self.small_rules())
                .map(|position| self.small(position, text)),
        };
        let clamped = |error: FenError| {
            let span = error.span().start.min(text.len())..error.span().end.min(text.len());
            TextFault::new(format!("bad FEN: {error}"), span)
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
            (None, turn) => self.small(
                Minichess::new(board, turn.unwrap_or(Color::White), self.small_rules())
                    .map_err(invalid)?,
                text,
            )?,
        }))
    }
}
