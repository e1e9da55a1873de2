use alloc::format;
use alloc::string::String;

use crate::chess::{ChessBoard, Role};
use crate::fairy::{Definitions, FairyGame};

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

    /// These rules on a board of some size. With the feature `std` each is compiled only once.
    pub(super) fn game(self, rows: usize, columns: usize) -> FairyGame {
        let compile = || {
            let definitions = Definitions::parse(&self.definition(rows, columns));
            definitions.and_then(|all| all.game("minichess")).expect("a sound definition")
        };
        #[cfg(feature = "std")]
        {
            use std::sync::OnceLock;
            const COUNT: usize = 4 * ChessBoard::MAX_SIDE * ChessBoard::MAX_SIDE;
            static GAMES: [OnceLock<FairyGame>; COUNT] = [const { OnceLock::new() }; COUNT];
            let size = (rows - 1) * ChessBoard::MAX_SIDE + columns - 1;
            let choices = 2 * usize::from(self.double_step) + usize::from(self.bishop_promotion);
            GAMES[4 * size + choices].get_or_init(compile).clone()
        }
        #[cfg(not(feature = "std"))]
        compile()
    }

    fn definition(self, rows: usize, columns: usize) -> String {
        debug_assert!(rows.max(columns) <= ChessBoard::MAX_SIDE);
        let promotions: String = self.promotions().iter().map(|role| role.letter()).collect();
        format!(
            "[minichess:chess]
             maxRank = {rows}
             maxFile = {columns}
             startFen = {columns}{}
             promotionRegionWhite = *{rows}
             promotionPieceTypes = {promotions}
             doubleStep = {}
             doubleStepRegionBlack = *{}
             enPassantRegion = -
             castling = false",
            format!("/{columns}").repeat(rows - 1),
            self.double_step,
            (rows - 1).max(1),
        )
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
