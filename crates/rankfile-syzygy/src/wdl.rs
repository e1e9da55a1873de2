use std::fmt;
use std::ops::Neg;

/// How a position ends with best play, for the side to move. `-wdl` is that for the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// It is mated.
    Loss = -2,
    /// It would be mated, but the fifty-move rule saves it.
    BlessedLoss = -1,
    /// Neither side can force mate.
    Draw = 0,
    /// It could force mate, but not within the fifty-move rule.
    CursedWin = 1,
    /// It mates.
    Win = 2,
}

impl Wdl {
    pub(crate) const ALL: [Self; 5] =
        [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// The usual number for it: from -2 for a loss to 2 for a win.
    pub const fn value(self) -> i8 {
        self as i8
    }

    pub(crate) fn sign(self) -> i32 {
        self.value().signum().into()
    }

    /// The DTZ of a position with this result whose best move zeroes.
    pub(crate) fn dtz_by_zeroing(self) -> i32 {
        self.sign() * if self.value().abs() == 1 { 101 } else { 1 }
    }
}

impl Neg for Wdl {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ALL[(2 - self.value()) as usize]
    }
}

/// `win`, `cursed win`, `draw`, `blessed loss` or `loss`.
impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::BlessedLoss => "blessed loss",
            Self::Draw => "draw",
            Self::CursedWin => "cursed win",
            Self::Win => "win",
        })
    }
}
