//! The kinds of piece that a definition can name.

use alloc::format;
use alloc::string::String;

use crate::chess::{Color, Piece, Role};
use crate::fairy::FairyPiece;
use crate::fairy::piece::{Gait, Origin};

/// The key and the moves of each predefined piece, in the order in which a FEN sorts those in hand.
const PREDEFINED: [(&str, &str); 35] = [
    ("pawn", "fmWfcFifmnDifmnH"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
];

/// `customPiece1` to `customPiece26`: one for each letter.
const CUSTOM: usize = 26;

/// The usual names of pieces that a definition can only give by their moves.
const KNOWN: [(&str, &str); 10] = [
    ("NN", "nightrider"),
    ("gQ", "grasshopper"),
    ("C", "camel"),
    ("L", "camel"),
    ("Z", "zebra"),
    ("J", "zebra"),
    ("D", "dabbaba"),
    ("NC", "gnu"),
    ("mBcpB", "vao"),
    ("mQcpQ", "leo"),
];

/// A kind of piece, by the key that defines it. Rules hold on to the key and not to the letter,
/// so a custom piece that takes the pawn's letter does not become the pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::fairy) struct Kind(pub(in crate::fairy) u8);

impl Kind {
    /// One more than the greatest index, rounded up so that a mask keeps an index in bounds.
    pub(in crate::fairy) const COUNT: usize = 64;
    pub(in crate::fairy) const PAWN: Self = Self(0);
    pub(in crate::fairy) const ROOK: Self = Self(3);
    pub(in crate::fairy) const SHOGI_PAWN: Self = Self(18);
    pub(in crate::fairy) const KING: Self = Self((PREDEFINED.len() + CUSTOM) as u8);

    #[inline(always)]
    pub(in crate::fairy) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub(super) fn of_key(key: &str) -> Option<Self> {
        if key == "king" {
            return Some(Self::KING);
        }
        let custom = (key.strip_prefix("customPiece").filter(|n| !n.starts_with(['0', '+'])))
            .and_then(|number| number.parse().ok())
            .filter(|number: &usize| (1..=CUSTOM).contains(number));
        (custom.map(|number| PREDEFINED.len() + number - 1))
            .or_else(|| PREDEFINED.iter().position(|&(name, _)| name == key))
            .map(|index| Self(index as u8))
    }

    /// The moves, unless a definition has to give them.
    pub(super) fn betza(self) -> Option<&'static str> {
        PREDEFINED
            .get(self.index())
            .map(|&(_, betza)| betza)
            .or((self == Self::KING).then_some("K"))
    }

    pub(super) fn is_predefined(self) -> bool {
        self.index() < PREDEFINED.len()
    }

    /// What a piece of this kind is called, if its definition does not say.
    pub(super) fn name(self, letter: char, betza: &str) -> String {
        let named = (PREDEFINED.get(self.index()).map(|&(key, _)| key))
            .or((self == Self::KING).then_some("king"))
            .or(KNOWN.iter().find(|&&(moves, _)| moves == betza).map(|&(_, name)| name));
        let Some(key) = named else { return format!("{} piece", letter.to_ascii_uppercase()) };
        let spaced = key.chars().flat_map(|c| [c.is_ascii_uppercase().then_some(' '), Some(c)]);
        spaced.flatten().map(|c| c.to_ascii_lowercase()).collect()
    }

    /// Adds what Betza notation cannot say of a predefined piece.
    pub(super) fn complete(self, mut piece: FairyPiece) -> FairyPiece {
        let mut restrict = |is_meant: fn(&Gait) -> bool, origin| {
            piece
                .gaits
                .iter_mut()
                .filter(|gait| is_meant(gait))
                .for_each(|gait| gait.origin = origin);
        };
        let key = PREDEFINED.get(self.index()).map(|&(key, _)| key);
        match key {
            Some("pawn") => restrict(|gait| gait.direction.row_change() == -3, Origin::TripleStep),
            Some("soldier") => restrict(|gait| gait.direction.row_change() == 0, Origin::PastRiver),
            _ => {}
        }
        let key = key.or((self == Self::KING).then_some("king"));
        let key = if key == Some("commoner") && piece.letter == 'K' { Some("king") } else { key };
        if let Some(role) = Role::ALL.into_iter().find(|role| Some(role.name()) == key) {
            piece.symbols = Some(Color::ALL.map(|color| Piece::new(color, role).symbol()));
        }
        piece
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::fairy) struct Kinds(pub(in crate::fairy) u64);

impl Kinds {
    pub(in crate::fairy) const NONE: Self = Self(0);
    pub(in crate::fairy) const ALL: Self = Self(u64::MAX);

    pub(in crate::fairy) const fn only(kind: Kind) -> Self {
        Self(1 << kind.0)
    }

    #[inline(always)]
    pub(in crate::fairy) fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    pub(in crate::fairy) fn iter(self) -> impl DoubleEndedIterator<Item = Kind> {
        let (first, end) = (self.0.trailing_zeros() as u8, 64 - self.0.leading_zeros() as u8);
        (first..end).map(Kind).filter(move |&kind| self.contains(kind))
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | Self::only(kind).0))
    }
}
