//! Static exchange evaluation: what the captures on one square win or lose.

use super::{Move, Placement, Position};
use crate::chess::{Bitboard, Color, Role, Square};

impl Position {
    /// The material that a legal move wins, in centipawns, if both sides then capture on its
    /// target for as long as that pays. A pawn is 100, a knight or a bishop 300, a rook 500
    /// and a queen 900.
    ///
    /// Each side captures with its least valuable piece that may do so legally, so pins and
    /// checks count, and a pawn becomes a queen. Captures en passant are not among the answers.
    ///
    /// ```
    /// let position: rankfile::chess::Position = "4k3/8/2p5/3p4/4P3/8/8/3QK3 w".parse()?;
    /// assert_eq!(position.see(position.parse_san("exd5")?), 100);
    /// assert_eq!(position.see(position.parse_san("Qxd5")?), -700);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "static_exchange_evaluation")]
    pub fn see(&self, legal: Move) -> i32 {
        self.see_with(legal, &[100, 300, 300, 500, 900])
    }

    /// As [`see`](Self::see), with your own values, from the pawn to the queen.
    pub fn see_with(&self, legal: Move, values: &[i16; 5]) -> i32 {
        if legal == Move::NULL || legal.castling_side().is_some() {
            return 0;
        }
        let (state, to) = (&self.0, legal.to());
        let mut occupied = state.placement.occupied() & !Bitboard::from(legal.from()) | to;
        if legal.is_en_passant() {
            occupied ^= Square::new(to.file(), legal.from().rank());
        }
        let exchange = Exchange { placement: &state.placement, to, values };
        let arriving = legal.promotion().unwrap_or(legal.role());
        state.captured(legal).map_or(0, |victim| exchange.value(victim))
            + (exchange.value(arriving) - exchange.value(legal.role()))
            - exchange.gain(!state.turn, arriving, occupied)
    }
}

struct Exchange<'a> {
    /// The pieces before the first move. Those that have captured since are no longer `occupied`.
    placement: &'a Placement,
    to: Square,
    values: &'a [i16; 5],
}

impl Exchange<'_> {
    fn value(&self, role: Role) -> i32 {
        self.values.get(role.index()).map_or(0, |&value| value.into())
    }

    /// What `side` wins by taking the `victim` on the square, or 0 if it does better not to.
    fn gain(&self, side: Color, victim: Role, occupied: Bitboard) -> i32 {
        let Some((role, from)) = self.least_attacker(side, occupied) else { return 0 };
        let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.contains(self.to);
        let arriving = if promotes { Role::Queen } else { role };
        let won = self.value(victim) + self.value(arriving) - self.value(role);
        (won - self.gain(!side, arriving, occupied ^ from)).max(0)
    }

    fn least_attacker(&self, side: Color, occupied: Bitboard) -> Option<(Role, Square)> {
        let attackers = |square, by, occupied: Bitboard| {
            self.placement.attackers_given(square, by, occupied)
                & occupied
                & !Bitboard::from(self.to)
        };
        let ours = attackers(self.to, side, occupied);
        let king = self.placement.pieces(side, Role::King).lowest();
        Role::ALL.into_iter().find_map(|role| {
            let king = if role == Role::King { self.to } else { king };
            let is_legal = |&from: &Square| attackers(king, !side, occupied ^ from).is_empty();
            Some((role, (ours & self.placement.by_role(role)).into_iter().find(is_legal)?))
        })
    }
}
