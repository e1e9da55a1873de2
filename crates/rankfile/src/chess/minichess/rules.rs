use crate::chess::Role;

/// The rules that differ between the games on small boards. By default a pawn may step twice
/// from its second row, and may become a queen, rook, bishop or knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct MinichessRules {
    pub(super) double_step: bool,
    bishop_promotion: bool,
}

impl MinichessRules {
    /// Gardner's minichess: no double step.
    pub const GARDNER: Self = Self { double_step: false, bishop_promotion: true };
    /// Los Alamos chess: no double step, and no promotion to a bishop.
    pub const LOS_ALAMOS: Self = Self { double_step: false, bishop_promotion: false };

    /// Whether a pawn may step twice from its second row.
    pub fn double_step(self, allowed: bool) -> Self {
        Self { double_step: allowed, ..self }
    }

    /// Whether a pawn may become a bishop.
    pub fn bishop_promotion(self, allowed: bool) -> Self {
        Self { bishop_promotion: allowed, ..self }
    }

    pub(super) fn promotions(self) -> &'static [Role] {
        if self.bishop_promotion {
            &Role::PROMOTIONS
        } else {
            &[Role::Queen, Role::Rook, Role::Knight]
        }
    }
}

impl Default for MinichessRules {
    fn default() -> Self {
        Self::GARDNER.double_step(true)
    }
}
