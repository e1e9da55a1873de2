use std::fmt;

use rankfile::chess::Color;

/// A numeric annotation glyph (NAG), written `$1`. Signs such as `!?` and `+-` are read as these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Glyph(u8);

/// The signs for each glyph. Beyond 139 the numbers are those that ChessBase uses.
const SIGNS: &[(u8, &[&str])] = &[
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼", "!!!"]),
    (4, &["??", "⁇", "???"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["=", "=="]),
    (13, &["∞", "~", "~~"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "±"]),
    (17, &["-/+", "∓"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (20, &["+--"]),
    (21, &["--+"]),
    (22, &["⨀"]),
    (26, &["○"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/∞", "=∞", "~=", "=/~"]),
    (132, &["⇆", "⇄"]),
    (138, &["⨁"]),
    (140, &["∆", "Δ"]),
    (142, &["⌓"]),
];

impl Glyph {
    /// `!`
    pub const GOOD_MOVE: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT_MOVE: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const SPECULATIVE_MOVE: Self = Self(5);
    /// `?!`
    pub const DUBIOUS_MOVE: Self = Self(6);

    /// The glyph of this number.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The sign that books print for it, such as `!?` or `±`.
    pub fn sign(self) -> Option<&'static str> {
        // Black's NAG follows White's, and has the same sign.
        let whites = Self(self.0.saturating_sub(1));
        let number = if whites.for_mover(Color::Black) == self { whites.0 } else { self.0 };
        match number {
            14..=17 => Some(["⩲", "⩱", "±", "∓"][usize::from(number) - 14]),
            146 => Some("N"),
            201 | 220 | 221 => Some("D"),
            _ => SIGNS.iter().find(|&&(other, _)| other == number).map(|(_, signs)| signs[0]),
        }
    }

    /// Whether it asks for a diagram, as `$201` does in Scid and `$220` and `$221` in ChessPad.
    pub fn is_diagram(self) -> bool {
        matches!(self.0, 201 | 220 | 221)
    }

    /// Scid writes `D` for a diagram and `N` for a novelty.
    pub(crate) fn from_letter(word: &[u8]) -> Option<Self> {
        match word {
            b"D" => Some(Self(201)),
            b"N" => Some(Self(146)),
            _ => None,
        }
    }

    /// A sign such as `↑` serves both sides, but its NAG is White's, and the next is Black's.
    pub(crate) fn for_mover(self, mover: Color) -> Self {
        let has_sides = matches!(self.0, 22 | 26 | 32 | 36 | 40 | 44 | 132 | 138);
        Self(self.0 + u8::from(has_sides && mover == Color::Black))
    }

    pub(crate) fn from_sign(sign: &str) -> Option<Self> {
        SIGNS.iter().find(|(_, signs)| signs.contains(&sign)).map(|&(number, _)| Self(number))
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}
