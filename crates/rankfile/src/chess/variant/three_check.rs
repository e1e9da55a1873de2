use super::parts::*;

/// Three-check: chess in which the third check wins.
///
/// Its FEN has the checks that remain, `3+3`, before the move counters. The checks given,
/// `+0+0`, are read too.
#[derive(Clone, Copy)]
pub struct ThreeCheck {
    state: State,
    remaining: [u8; 2],
}

position_constructors!(ThreeCheck);
position_api!(ThreeCheck);

impl ThreeCheck {
    /// The checks that `color` must still give to win.
    pub fn remaining_checks(&self, color: Color) -> u8 {
        self.remaining[color.index()]
    }
}

impl Default for ThreeCheck {
    fn default() -> Self {
        Self { state: State::START, remaining: [3; 2] }
    }
}

impl Generate for ThreeCheck {
    #[inline]
    fn shared(&self) -> &State {
        &self.state
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        if self.remaining[0] != 0 && self.remaining[1] != 0 {
            mover.legal_moves(sink);
        }
    }
}

impl Ruleset for ThreeCheck {
    fn which_variant(&self) -> Variant {
        Variant::ThreeCheck
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        let mover = self.state.turn.index();
        self.state.play(played);
        if self.is_check() {
            self.remaining[mover] = self.remaining[mover].saturating_sub(1);
        }
    }

    /// Any piece but the king can give check.
    fn lacks_material(&self, color: Color) -> bool {
        !self.state.placement.by_color(color).has_several()
    }

    fn extras(&self) -> Extras {
        Extras { remaining_checks: Some(self.remaining), ..Extras::NONE }
    }

    fn variant_outcome(&self) -> Option<Outcome> {
        let winner = Color::ALL.into_iter().find(|&color| self.remaining_checks(color) == 0)?;
        Some(Outcome::win(winner, Ending::ThreeChecks))
    }
}

impl Validate for ThreeCheck {
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        validate::no_pockets(setup)?;
        match setup.extras.remaining_checks.unwrap_or([3; 2]) {
            [0, 0] => Err(PositionErrorKind::PastTheEnd.into()),
            remaining => Ok(Self { state: validate::as_chess(setup)?, remaining }),
        }
    }
}
