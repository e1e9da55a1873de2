use std::fmt;
use std::str::FromStr;

use rankfile::chess::variant::Variant;
use rankfile::mnk::Mnk;
use rankfile::reversi::Reversi;

/// The value of `--game`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameName {
    Chess(Variant),
    Chess960,
    Minichess,
    Gardner,
    LosAlamos,
    /// With the side of the board that it starts on.
    Reversi(usize),
    Mnk {
        rows: usize,
        columns: usize,
        line_length: usize,
    },
}

const NAMES: [(&str, GameName); 15] = [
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
    ("reversi", GameName::Reversi(8)),
    ("tic-tac-toe", GameName::Mnk { rows: 3, columns: 3, line_length: 3 }),
    ("gomoku", GameName::Mnk { rows: 15, columns: 15, line_length: 5 }),
];

impl GameName {
    fn list() -> String {
        NAMES.map(|(name, _)| name).join(", ") + ", reversi:SIZE, mnk:ROWS,COLUMNS,K"
    }

    pub fn help() -> String {
        format!("The rules: {}", Self::list())
    }

    pub fn has_stones(self) -> bool {
        matches!(self, Self::Reversi(_) | Self::Mnk { .. })
    }
}

impl FromStr for GameName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = |name: &str| {
            name.to_ascii_lowercase().replace(['-', '_', ' '], "").replace("othello", "reversi")
        };
        let Some((family, sizes)) = text.split_once(':') else {
            let listed = NAMES
                .iter()
                .find(|(name, _)| letters(name) == letters(text))
                .map(|&(_, game)| game);
            return listed
                .or(text.parse().ok().map(Self::Chess))
                .ok_or_else(|| format!("the games are {}", Self::list()));
        };
        let sizes: Option<Vec<usize>> =
            sizes.split(',').map(|size| size.trim().parse().ok()).collect();
        match (letters(family).as_str(), sizes.as_deref()) {
            ("reversi", Some(&[size])) => {
                Reversi::new(size).map(|_| Self::Reversi(size)).map_err(|error| error.to_string())
            }
            ("mnk", Some(&[rows, columns, line_length])) => Mnk::new(rows, columns, line_length)
                .map(|_| Self::Mnk { rows, columns, line_length })
                .map_err(|error| error.to_string()),
            _ => Err("sizes are given as in reversi:6 or mnk:4,4,3".into()),
        }
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, game)| game == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Reversi(size)) => write!(f, "reversi:{size}"),
            (None, Self::Mnk { rows, columns, line_length }) => {
                write!(f, "mnk:{rows},{columns},{line_length}")
            }
            (None, _) => Err(fmt::Error),
        }
    }
}
