//! A guess at who stands better, from nothing but the definition.

use super::{Action, FairyMove, FairyPosition};
use crate::chess::Color;
use crate::fairy::definition::catalog::Kind;
use crate::fairy::definition::rules::Value;
use crate::fairy::region::Square;
use crate::game::Evaluate;

impl FairyPosition {
    fn value(&self, kind: Kind, color: Color) -> i32 {
        if kind == Kind::KING { 0 } else { self.tables().moves(kind, color).value }
    }

    fn value_on(&self, square: Square) -> i32 {
        self.state.man(square).map_or(0, |man| self.value(man.kind(), man.color()))
    }

    fn worth(&self, color: Color) -> i32 {
        let (rules, hand) = (&self.tables().rules, self.state.hand(color));
        let placing = |square: Square| {
            let is_king = Some(square) == self.state.king(color);
            let advance = color.pick(square.rank(), rules.size.rows - 1 - square.rank());
            let centrality = square.file().min(rules.size.columns - 1 - square.file());
            if is_king { 0 } else { (4 * advance + 2 * centrality) as i32 }
        };
        let on_board =
            self.state.side(color).iter().map(|square| self.value_on(square) + placing(square));
        let in_hand =
            hand.kinds().iter().map(|kind| self.value(kind, color) * hand.count(kind) as i32);
        on_board.chain(in_hand).fold(0, i32::saturating_add)
    }
}

impl Evaluate for FairyPosition {
    fn evaluate(&self) -> i32 {
        let lead = self
            .worth(self.turn())
            .saturating_sub(self.worth(!self.turn()))
            .clamp(-999_999, 999_999);
        if self.tables().rules.extinction_value == Some(Value::Win) { -lead } else { lead }
    }

    fn urgency(&self, legal: FairyMove) -> i32 {
        let gain = match legal.action {
            Action::Choose { kind, .. } => self.value(kind, self.turn()),
            Action::Promote => 200,
            _ => 0,
        };
        let captures = self.is_capture(legal);
        gain + if captures { 10 * self.value_on(legal.to) - self.value_on(legal.from) } else { 0 }
    }

    fn is_forcing(&self, legal: FairyMove) -> bool {
        self.is_capture(legal)
    }
}
