use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::chess::{NameError, NameKind, Role};

/// A language whose piece letters moves may be written in.
///
/// ```
/// use rankfile::chess::{Language, Position};
///
/// let knight_move = Position::default().parse_san_in("Sf3", Language::German)?;
/// assert_eq!(knight_move.uci(), "g1f3");
/// # Ok::<(), rankfile::chess::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// K Q R B N
    #[default]
    English,
    /// K D T L S
    German,
    /// R D T F C
    French,
    /// R D T A C
    Spanish,
    /// R D T A C
    Italian,
    /// K D T L P
    Dutch,
    /// K D T L S
    Swedish,
    /// R D T B C
    Portuguese,
    /// K H W G S
    Polish,
    /// K D V S J
    Czech,
    /// K V B F H
    Hungarian,
    /// Кр Ф Л С К
    Russian,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[
        Self::English,
        Self::German,
        Self::French,
        Self::Spanish,
        Self::Italian,
        Self::Dutch,
        Self::Swedish,
        Self::Portuguese,
        Self::Polish,
        Self::Czech,
        Self::Hungarian,
        Self::Russian,
    ];

    /// The name, the ISO 639-1 code, and the letters from pawn to king.
    fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::English => ("English", "en", "PNBRQK"),
            // `B` for Bauer and bonde is left out, so that an English bishop is never a pawn.
            Self::German => ("German", "de", "PSLTDK"),
            Self::French => ("French", "fr", "PCFTDR"),
            Self::Spanish => ("Spanish", "es", "PCATDR"),
            Self::Italian => ("Italian", "it", "PCATDR"),
            Self::Dutch => ("Dutch", "nl", "OPLTDK"),
            Self::Swedish => ("Swedish", "sv", "PSLTDK"),
            Self::Portuguese => ("Portuguese", "pt", "PCBTDR"),
            Self::Polish => ("Polish", "pl", "PSGWHK"),
            Self::Czech => ("Czech", "cs", "PJSVDK"),
            Self::Hungarian => ("Hungarian", "hu", "PHFBVK"),
            Self::Russian => ("Russian", "ru", "ПКСЛФ♔"),
        }
    }

    /// The role of a letter in either case.
    pub(super) fn role(self, letter: char) -> Option<Role> {
        let capital = letter.to_uppercase().next()?;
        self.facts().2.chars().position(|own| own == capital).map(|index| Role::ALL[index])
    }

    /// A move with one character for its piece. Russian has two for the king, and is typed with
    /// whichever of two Latin and Cyrillic letters that look alike is at hand.
    pub(super) fn respell(self, text: &str) -> Cow<'_, str> {
        if self != Self::Russian {
            return text.into();
        }
        let respell = |letter| match letter {
            'K' => 'К',
            'C' => 'С',
            'p' | 'P' | 'Р' => 'р',
            'а' => 'a',
            'с' => 'c',
            'е' => 'e',
            'х' => 'x',
            other => other,
        };
        match text.chars().map(respell).collect::<String>() {
            text if text.starts_with("Кр") => text.replacen("Кр", "♔", 1).into(),
            text => text.into(),
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.facts().0)
    }
}

/// Reads the English name or the two-letter code, in either case.
impl FromStr for Language {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let is_named = |language: &&Self| {
            let (name, code, _) = language.facts();
            text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(code)
        };
        Self::ALL
            .iter()
            .find(is_named)
            .copied()
            .ok_or_else(|| NameError::new(NameKind::Language, text))
    }
}
