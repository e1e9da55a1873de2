use super::parts::*;

/// Horde: White has 36 pawns and no king, and wins by mate. Black wins by capturing them all.
/// A pawn on the first rank may step twice, but cannot then be taken en passant.
#[derive(Clone, Copy)]
pub struct Horde(State);

position_constructors!(Horde);
position_api!(Horde);

impl Default for Horde {
    fn default() -> Self {
        let mut placement = Placement::START;
        let pawns = Bitboard(0x0000_0066_ffff_ffff);
        placement.replace(pawns, pawns, Piece::new(Color::White, Role::Pawn));
        Self(State { placement, castling: placement.by_role(Role::Rook), ..State::EMPTY })
    }
}

impl Generate for Horde {
    #[inline]
    fn shared(&self) -> &State {
        &self.0
    }

    #[inline(always)]
    fn generate<const WHITE: bool>(&self, mover: Mover<'_, WHITE>, sink: &mut impl Sink) {
        if WHITE {
            let masks = MoveMasks::unpinned(!mover.us);
            mover.pawn_moves(masks, &Role::PROMOTIONS, sink);
            let stepped =
                (mover.ours(Role::Pawn) & Bitboard::rank(Rank::First)).shift(8) & !mover.occupied;
            sink.pawn_moves(Kind::plain(Role::Pawn), 16, stepped.shift(8) & !mover.occupied);
            mover.en_passant(sink, |_, _| true);
            mover.non_pawn_moves(masks, sink);
        } else if !mover.them.is_empty() {
            mover.legal_moves(sink);
        }
    }
}

impl Ruleset for Horde {
    fn which_variant(&self) -> Variant {
        Variant::Horde
    }

    #[inline(always)]
    fn apply(&mut self, played: Move) {
        self.0.play(played);
    }

    fn lacks_material(&self, color: Color) -> bool {
        color == Color::White && !horde_can_mate(&self.0.placement)
    }

    fn variant_outcome(&self) -> Option<Outcome> {
        let is_captured = self.0.placement.by_color(Color::White).is_empty();
        is_captured.then_some(Outcome::win(Color::Black, Ending::HordeCaptured))
    }
}

impl Validate for Horde {
    fn validate(setup: &Setup) -> Result<Self, PositionError> {
        let state = &setup.state;
        validate::no_extras(setup)?;
        if state.placement.king(Color::White).is_some() {
            return Err(
                PositionErrorKind::ForbiddenPiece(Piece::new(Color::White, Role::King)).into()
            );
        }
        validate::one_king(state, Color::Black)?;
        let black_on_first = Bitboard::rank(Rank::First) & state.placement.by_color(Color::Black);
        validate::no_pawns_on(state, Bitboard::rank(Rank::Eighth) | black_on_first)?;
        validate::waiting_king_is_safe(state)?;
        validate::with_coherent_rights(state).map(Self)
    }
}

/// The hordes that cannot mate a bare king, each with the least sets of Black's own pieces
/// that can hem the king in for it. `B` is a bishop on the shade of White's first bishop,
/// and `O` one on the other shade; a third white bishop on one shade adds nothing.
const SMALL_HORDES: [(&str, &str); 12] = [
    ("", ""),
    ("P", "P R BB OO NNN NNB NNO NNQ NBO NBQ NOQ"),
    (
        "N",
        "PPP PPN PPB PPO PPR PPQ PNN PNB PNO PNR PNQ PBO PBR PBQ POR POQ PRR PRQ \
         NNN NNB NNO NNR NNQ NBO NBR NBQ NOR NOQ NRR NRQ BOR BRR BRQ ORR ORQ",
    ),
    ("B", "PP PO OO"),
    ("R", "PP PN PR NR"),
    ("Q", "P R BB OO"),
    ("NN", "P N B O"),
    ("NB", "P O NN NR NQ RR RQ QQ"),
    ("BB", "PP PN PO NN NO OO"),
    ("BO", "P B O NR NQ"),
    ("BR", "P N O R Q"),
    ("NBB", "P N B O R Q"),
];

fn horde_can_mate(placement: &Placement) -> bool {
    const LETTERS: [char; 6] = ['P', 'N', 'B', 'O', 'R', 'Q'];
    let bishops = placement.by_role(Role::Bishop);
    let is_light = placement.pieces(Color::White, Role::Bishop).lowest().is_light();
    let shade = if is_light { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
    let [pawns, knights, _, rooks, queens, _] = Role::ALL.map(|role| placement.by_role(role));
    let sets = [pawns, knights, bishops & shade, bishops & !shade, rooks, queens];
    let [mut white, black] =
        Color::ALL.map(|color| sets.map(|set| (set & placement.by_color(color)).len()));
    white[2] = white[2].min(2);

    let counts = |pieces: &str| LETTERS.map(|letter| pieces.matches(letter).count());
    let black_has =
        |pieces| counts(pieces).iter().zip(black).all(|(&needed, there)| needed <= there);
    let small = SMALL_HORDES.iter().find(|(horde, _)| counts(horde) == white);
    small.is_none_or(|(_, helpers)| helpers.split_whitespace().any(black_has))
}
