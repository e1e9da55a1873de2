use super::parts::*;

/// King of the Hill: chess in which a king that reaches d4, e4, d5 or e5 wins.
#[derive(Clone, Copy)]
pub struct KingOfTheHill(State);

position_constructors!(KingOfTheHill);
position_api!(KingOfTheHill);

pub(crate) const HILL: Bitboard = Bitboard(0x0000_0018_1800_0000);

impl KingOfTheHill {
    #[inline]
    fn kings_on_hill(&self) -> Bitboard {
        self.0.placement.by_role(Role::King) & HILL
    }
}

impl Default for KingOfTheHill {
    fn default() -> Self {
        Self(State::START)
    }
}

impl Generate for KingOfTheHill {
    #[inline]
    fn shared(&self) -> &State {
        &self.0
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        if self.kings_on_hill().is_empty() {
            mover.legal_moves(sink);
        }
    }
}

impl Ruleset for KingOfTheHill {
    fn which_variant(&self) -> Variant {
        Variant::KingOfTheHill
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        self.0.play(played);
    }

    /// A bare king can still walk to the centre.
    fn lacks_material(&self, _: Color) -> bool {
        false
    }

    fn variant_outcome(&self) -> Option<Outcome> {
        let king = self.piece_at(self.kings_on_hill().first()?)?;
        Some(Outcome::win(king.color(), Ending::KingOnHill))
    }
}

impl Validate for KingOfTheHill {
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        validate::no_extras(setup)?;
        validate::as_chess(setup).map(Self)
    }
}
