use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::chess::{NameError, NameKind, Role};

/// A set of rules for the 8x8 board. It prints as in Lichess's `Variant` tag.
///
/// Chess960 is not among them: it is [`Chess`](Self::Chess) from another start.
///
/// ```
/// use rankfile::chess::variant::Variant;
///
/// assert_eq!("3check".parse(), Ok(Variant::ThreeCheck));
/// assert_eq!(Variant::ThreeCheck.to_string(), "Three-check");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Chess by the FIDE Laws.
    #[default]
    Chess,
    /// See [`Crazyhouse`](super::Crazyhouse).
    Crazyhouse,
    /// See [`Atomic`](super::Atomic).
    Atomic,
    /// See [`Antichess`](super::Antichess).
    Antichess,
    /// See [`Horde`](super::Horde).
    Horde,
    /// See [`RacingKings`](super::RacingKings).
    RacingKings,
    /// See [`ThreeCheck`](super::ThreeCheck).
    ThreeCheck,
    /// See [`KingOfTheHill`](super::KingOfTheHill).
    KingOfTheHill,
}

impl Variant {
    /// Chess and the seven variants.
    pub const ALL: &[Self] = &[
        Self::Chess,
        Self::Crazyhouse,
        Self::Atomic,
        Self::Antichess,
        Self::Horde,
        Self::RacingKings,
        Self::ThreeCheck,
        Self::KingOfTheHill,
    ];

    /// The name that the command and the tables use, such as `chess` or `three-check`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chess => "chess",
            Self::Crazyhouse => "crazyhouse",
            Self::Atomic => "atomic",
            Self::Antichess => "antichess",
            Self::Horde => "horde",
            Self::RacingKings => "racing-kings",
            Self::ThreeCheck => "three-check",
            Self::KingOfTheHill => "king-of-the-hill",
        }
    }

    pub(crate) fn has_drops(self) -> bool {
        self == Self::Crazyhouse
    }

    pub(crate) fn has_castling(self) -> bool {
        !matches!(self, Self::Antichess | Self::RacingKings)
    }

    #[inline]
    pub(crate) fn promotions(self) -> &'static [Role] {
        match self {
            Self::Antichess => &[Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::King],
            _ => &Role::PROMOTIONS,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chess => "Standard",
            Self::Crazyhouse => "Crazyhouse",
            Self::Atomic => "Atomic",
            Self::Antichess => "Antichess",
            Self::Horde => "Horde",
            Self::RacingKings => "Racing Kings",
            Self::ThreeCheck => "Three-check",
            Self::KingOfTheHill => "King of the Hill",
        })
    }
}

/// Reads the usual spellings, whatever their case, spaces and hyphens.
impl FromStr for Variant {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let name: String = text.chars().filter(|letter| letter.is_alphanumeric()).collect();
        let name = name.to_ascii_lowercase();
        Ok(match name.strip_suffix("chess").unwrap_or(&name) {
            "" if name == "chess" => Self::Chess,
            "standard" | "normal" | "classical" | "classic" | "orthodox" | "fromposition" => {
                Self::Chess
            }
            "crazyhouse" | "zh" | "house" => Self::Crazyhouse,
            "atomic" | "atom" => Self::Atomic,
            "anti" | "giveaway" => Self::Antichess,
            "horde" => Self::Horde,
            "racingkings" | "racing" | "race" => Self::RacingKings,
            "threecheck" | "3check" | "threechecks" | "3checks" => Self::ThreeCheck,
            "kingofthehill" | "koth" => Self::KingOfTheHill,
            _ => return Err(NameError::new(NameKind::Variant, text)),
        })
    }
}
